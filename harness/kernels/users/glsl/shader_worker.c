#include "harness/kernels/users/common/call.h"
#include "harness/kernels/users/common/child.h"
#include "harness/kernels/users/common/worker_loop.h"
#include "harness/kernels/users/glsl/children.h"
#include "harness/kernels/users/glsl/device.h"
#include "harness/kernels/users/glsl/mediump.h"
#include "harness/kernels/users/glsl/shader_text.h"
#include "harness/kernels/users/glsl/uniforms.h"
#include "harness/kernels/users/glsl/wrapper.h"
#include "reports/base/fail.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The texels of a buffer texture that OpenGL promises. A dispatch within this limit is well within
// those on storage blocks and work groups.
constexpr int MAX_TEXELS = 65536;

struct shader {
    GLuint buffer[SHADER_BUFFERS];
    GLint count_location, stamp_location;
    GLuint stamp;
    GLuint group_size;
};

// Drivers start a message with its place: "0:12(5): error", or "0(12) : error".
static void print_log(char *log, const char *origins) {
    const char *const names[SHADER_PARTS] = {[PART_CALL] = "--call",
                                             [PART_WRAPPER] = "rayulp's wrapper"};
    for (char *line; (line = strsep(&log, "\n")) != nullptr;) {
        char *rest = nullptr;
        bool has_place = line[0] == '0' && (line[1] == ':' || line[1] == '(');
        unsigned long number = has_place ? strtoul(line + 2, &rest, 10) : 0;
        unsigned long part = number / PART_LINES;
        if (has_place && part < SHADER_PARTS) {
            long place = (long)(number % PART_LINES);
            char *name =
                part == PART_FILE ? shader_text_origin(origins, &place) : string_copy(names[part]);
            fprintf(stderr, "%s%c%ld%s\n", name, line[1], place, rest);
            free(name);
        } else if (line[0] != '\0') {
            fprintf(stderr, "%s\n", line);
        }
    }
}

// Desktop GLSL is compiled as the newest that the driver has, whatever version the file names.
static GLuint compile(const struct worker_loop *loop, const char *source, const char *origins,
                      int es_version) {
    char *version = es_version != 0 ? string_format("#version %d es\n", es_version)
                                    : string_format("#version %d core\n", epoxy_glsl_version());
    GLuint program =
        glCreateShaderProgramv(GL_COMPUTE_SHADER, 2, (const char *[]){version, source});
    GLint is_linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
    if (!is_linked) {
        char log[16384] = "";
        glGetProgramInfoLog(program, sizeof log, nullptr, log);
        print_log(log, origins);
        worker_loop_refuse(loop, LOAD_BAD_INPUT, "it does not compile%s%s",
                           es_version != 0 ? " as GLSL ES" : "",
                           call_describe(shape_at(loop->layout.shape), loop->layout.precision));
    }
    free(version);
    return program;
}

static int rows_in_a_dispatch(struct buffer_layout layout) {
    return MAX_TEXELS / (int)(layout_row_size(layout) / TEXEL_SIZE);
}

static void make_buffers(struct shader *shader, struct buffer_layout layout) {
    const size_t row_size[SHADER_BUFFERS] = {layout_row_size(layout), layout_real_size(layout),
                                             sizeof(int32_t)};
    glGenBuffers(SHADER_BUFFERS, shader->buffer);
    for (GLuint i = 0; i < SHADER_BUFFERS; i++) {
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, i, shader->buffer[i]);
        glBufferData(GL_SHADER_STORAGE_BUFFER, (GLsizeiptr)row_size[i] * rows_in_a_dispatch(layout),
                     nullptr, i == BUFFER_CASES ? GL_STREAM_DRAW : GL_STREAM_READ);
    }
}

static void make_texture(const struct shader *shader) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glActiveTexture(GL_TEXTURE0 + CASES_UNIT);
    glBindTexture(GL_TEXTURE_BUFFER, texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, shader->buffer[BUFFER_CASES]);
}

static void read_buffer(GLuint buffer, size_t size, void *to) {
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, buffer);
    const void *from =
        glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, (GLsizeiptr)size, GL_MAP_READ_BIT);
    if (from == nullptr) {
        fail(STATUS_TROUBLE, "the device gave no answers (OpenGL error %#x)", glGetError());
    }
    memcpy(to, from, size);
    glUnmapBuffer(GL_SHADER_STORAGE_BUFFER);
}

// A GPU that was reset leaves old answers in the buffers. The stamp keeps them from being judged.
static void dispatch(const struct worker_loop *loop, struct shader *shader,
                     struct ray_buffer buffer, int count) {
    size_t rows = (size_t)count;
    GLuint stamp = shader->stamp += 2;
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, shader->buffer[BUFFER_CASES]);
    glBufferSubData(GL_SHADER_STORAGE_BUFFER, 0, (GLsizeiptr)(rows * layout_row_size(loop->layout)),
                    buffer.cases);
    glUniform1ui(shader->count_location, (GLuint)count);
    glUniform1ui(shader->stamp_location, stamp);
    glDispatchCompute(((GLuint)count + shader->group_size - 1) / shader->group_size, 1, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    read_buffer(shader->buffer[BUFFER_T], rows * layout_real_size(loop->layout), buffer.t);
    read_buffer(shader->buffer[BUFFER_HIT], rows * sizeof *buffer.hit, buffer.hit);
    GLuint all = 0;
    for (size_t row = 0; row < rows; row++) {
        GLuint hit = (GLuint)buffer.hit[row] ^ stamp;
        all |= hit;
        buffer.hit[row] = (int32_t)hit;
    }
    GLenum error = glGetError();
    if (all > 1 || error != GL_NO_ERROR) {
        fail(STATUS_TROUBLE, "the device left rays unanswered (OpenGL error %#x)", error);
    }
}

static void solve(const struct worker_loop *loop, void *shader, struct ray_buffer buffer,
                  int count) {
    int most = rows_in_a_dispatch(loop->layout);
    for (int first = 0; first < count; first += most) {
        dispatch(loop, shader, buffer_from(buffer, loop->layout, first),
                 count - first < most ? count - first : most);
    }
}

// Returns what run.csv says of it.
static struct text enter_device(const struct worker_loop *loop, const char *wanted,
                                int es_version) {
    struct devices devices;
    devices_find(&devices);
    if (devices.count == 0) {
        worker_loop_refuse(loop, LOAD_TROUBLE, NO_DEVICE);
    }
    struct device *device = devices_pick(&devices, wanted);
    if (device == nullptr) {
        worker_loop_refuse(loop, LOAD_BAD_INPUT, "--device '%s' is none of those in 'rayulp list'",
                           wanted);
    }
    if (!device_enter(device, es_version)) {
        worker_loop_refuse(loop, LOAD_TROUBLE, "%s cannot run %s; choose another --device",
                           device->name, es_version != 0 ? "this version of GLSL ES" : "it");
    }
    struct text name = {};
    text_add_format(&name, "%s%s", device->name, es_version != 0 ? ", where " : "");
    if (es_version != 0 && !mediump_describe(&name)) {
        worker_loop_refuse(loop, LOAD_TROUBLE, "%s fails to run a compute shader", device->name);
    }
    return name;
}

int shader_worker_main(int socket, char **arguments) {
    struct worker_loop loop = worker_loop_open(socket, arguments[0]);
    int file = (int)strtol(arguments[1], nullptr, 10);
    int es_version = (int)strtol(arguments[2], nullptr, 10);
    struct text device = enter_device(&loop, arguments[3], es_version);
    struct text text = {};
    memory_file_read(file, &text);
    const char *source = strstr(text_string(&text), "\n\n") + 2;
    GLuint program = compile(&loop, source, text.bytes, es_version);
    glUseProgram(program);
    uniforms_set(&loop, program, source, arguments + 4);
    text_free(&text);
    struct shader shader = {.count_location = glGetUniformLocation(program, SHADER_COUNT),
                            .stamp_location = glGetUniformLocation(program, SHADER_STAMP),
                            .group_size = es_version != 0 ? ES_GROUP_SIZE : SHADER_GROUP_SIZE};
    make_buffers(&shader, loop.layout);
    if (es_version == 0) {
        make_texture(&shader);
    }
    return worker_loop_run(&loop, device.bytes, solve, &shader);
}
