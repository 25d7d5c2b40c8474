#include "harness/kernels/users/glsl/uniforms.h"

#include "harness/kernels/users/common/call.h"
#include "harness/kernels/users/common/tokens.h"
#include "harness/kernels/users/common/words.h"
#include "harness/kernels/users/glsl/uniform_names.h"
#include "harness/kernels/users/glsl/uniform_value.h"
#include "reports/base/fail.h"

#include <stdlib.h>
#include <string.h>

static GLuint count_of(GLuint program, GLenum kind) {
    GLint count = 0;
    glGetProgramInterfaceiv(program, kind, GL_ACTIVE_RESOURCES, &count);
    return (GLuint)count;
}

static GLint property_of(GLuint program, GLenum kind, GLuint index, GLenum property) {
    GLint value = 0;
    glGetProgramResourceiv(program, kind, index, 1, &property, 1, nullptr, &value);
    return value;
}

// Blocks are listed even if they are not.
static bool is_used(GLuint program, GLenum kind, GLuint block) {
    return property_of(program, kind, block, GL_REFERENCED_BY_COMPUTE_SHADER) != 0;
}

static struct uniform uniform_at(GLuint program, GLuint index) {
    struct uniform uniform = {
        .type = property_of(program, GL_UNIFORM, index, GL_TYPE),
        .elements = property_of(program, GL_UNIFORM, index, GL_ARRAY_SIZE),
        .location = property_of(program, GL_UNIFORM, index, GL_LOCATION),
        .block = property_of(program, GL_UNIFORM, index, GL_BLOCK_INDEX),
        .offset = property_of(program, GL_UNIFORM, index, GL_OFFSET),
        .array_stride = property_of(program, GL_UNIFORM, index, GL_ARRAY_STRIDE),
        .matrix_stride = property_of(program, GL_UNIFORM, index, GL_MATRIX_STRIDE),
        .is_row_major = property_of(program, GL_UNIFORM, index, GL_IS_ROW_MAJOR),
    };
    GLsizei length = 0;
    glGetProgramResourceName(program, GL_UNIFORM, index, sizeof uniform.name, &length,
                             uniform.name);
    uniform.is_array = length > 3 && strcmp(uniform.name + length - 3, "[0]") == 0;
    uniform.name[uniform.is_array ? length - 3 : length] = '\0';
    return uniform;
}

static bool is_ours(const char *name) {
    return strncmp(name, NAME_PREFIX, strlen(NAME_PREFIX)) == 0 || strncmp(name, "gl_", 3) == 0;
}

// A driver lists every member of a struct or block that is used. One that the code names only
// once, to declare it, is not reached.
static bool is_named_again(const char *code, const char *name) {
    const char *dot = strrchr(name, '.');
    char *member = token_copy(token_next(dot != nullptr ? dot + 1 : name));
    int count = tokens_count(code, member);
    free(member);
    return count != 1;
}

// nullptr if none of the settings is for it. One for more or less of it would be lost.
static const char *values_for(const struct worker_loop *loop, const char *name, char **settings) {
    const char *values = nullptr;
    for (; *settings != nullptr; settings++) {
        const char *given = *settings, *own = name;
        for (; *own != '\0' && *own == *given; own++) {
            given++;
        }
        if (*own == '\0' && *given == '=') {
            values = given + 1;
        } else if ((*own == '\0' && strspn(given, ".[") > 0) ||
                   (*given == '=' && strspn(own, ".[") > 0)) {
            worker_loop_refuse(loop, LOAD_BAD_INPUT,
                               "--uniform %s: name exactly one whole uniform, such as %s",
                               *settings, name);
        }
    }
    return values;
}

// Returns the buffers, by block.
static GLuint *make_block_buffers(GLuint program) {
    GLuint count = count_of(program, GL_UNIFORM_BLOCK);
    GLuint *buffers = allocate(count, sizeof *buffers);
    glGenBuffers((GLsizei)count, buffers);
    for (GLuint block = 0; block < count; block++) {
        GLint size = property_of(program, GL_UNIFORM_BLOCK, block, GL_BUFFER_DATA_SIZE);
        void *zeros = allocate((size_t)size, 1);
        glUniformBlockBinding(program, block, block);
        glBindBufferBase(GL_UNIFORM_BUFFER, block, buffers[block]);
        glBufferData(GL_UNIFORM_BUFFER, size, zeros, GL_STATIC_DRAW);
        free(zeros);
    }
    return buffers;
}

static void add_unsettable_blocks(GLuint program, struct words *names) {
    static const GLenum kinds[] = {GL_SHADER_STORAGE_BLOCK, GL_UNIFORM_BLOCK};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        for (GLuint block = 0; block < count_of(program, kinds[i]); block++) {
            char name[256] = "";
            glGetProgramResourceName(program, kinds[i], block, sizeof name, nullptr, name);
            if (!is_ours(name) && (kinds[i] != GL_UNIFORM_BLOCK || strchr(name, '[') != nullptr) &&
                is_used(program, kinds[i], block)) {
                words_add(names, "%s", name);
            }
        }
    }
}

void uniforms_set(const struct worker_loop *loop, GLuint program, const char *code,
                  char **settings) {
    struct words unset = {}, unsettable = {};
    add_unsettable_blocks(program, &unsettable);
    GLuint *buffers = make_block_buffers(program);
    for (GLuint i = 0; i < count_of(program, GL_UNIFORM); i++) {
        struct uniform uniform = uniform_at(program, i);
        if (is_ours(uniform.name) ||
            (uniform.block >= 0 && !is_used(program, GL_UNIFORM_BLOCK, (GLuint)uniform.block))) {
            continue;
        }
        const char *values = values_for(loop, uniform.name, settings);
        bool holds_numbers = uniform_holds_numbers(&uniform);
        if (values != nullptr && holds_numbers) {
            glBindBuffer(GL_UNIFORM_BUFFER, uniform.block >= 0 ? buffers[uniform.block] : 0);
            char *error = uniform_set(&uniform, values);
            if (error != nullptr) {
                worker_loop_refuse(loop, LOAD_BAD_INPUT, "--uniform %s: %s", uniform.name, error);
            }
        } else if (is_named_again(code, uniform.name) &&
                   !uniform_has_initial_value(code, uniform.name)) {
            words_add(holds_numbers ? &unset : &unsettable, "%s", uniform.name);
        }
    }
    if (unsettable.count > 0) {
        worker_loop_refuse(loop, LOAD_BAD_INPUT,
                           "the call reaches %s, and --uniform cannot fill a texture, an image, a "
                           "storage buffer or an array of blocks",
                           words_list(&unsettable, "and"));
    }
    if (unset.count > 0) {
        worker_loop_refuse(
            loop, LOAD_BAD_INPUT,
            "the call reaches the uniform%s %s, which nothing sets; add --uniform %s=VALUE%s",
            unset.count > 1 ? "s" : "", words_list(&unset, "and"), unset.word[0],
            unset.count > 1 ? ", and so on" : "");
    }
    free(buffers);
}
