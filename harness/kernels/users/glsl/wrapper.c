#include "harness/kernels/users/glsl/wrapper.h"

#include "harness/kernels/users/common/call.h"
#include "harness/kernels/users/common/tokens.h"
#include "harness/kernels/users/common/words.h"
#include "harness/kernels/users/glsl/dialect.h"
#include "harness/kernels/users/glsl/globals.h"
#include "harness/kernels/users/glsl/prune.h"
#include "harness/kernels/users/glsl/uniform_names.h"
#include "reports/base/fail.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static void read_flags(const struct kernel_request *request, struct text *definitions,
                       struct words *folders) {
    struct words flags = {};
    words_add_line(&flags, request->cflags != nullptr ? request->cflags : "", "--cflags");
    for (int i = 0; i < flags.count; i++) {
        const char *flag = flags.word[i];
        bool is_known = strncmp(flag, "-D", 2) == 0 || strncmp(flag, "-I", 2) == 0;
        const char *value = !is_known ? nullptr : flag[2] != '\0' ? flag + 2 : flags.word[++i];
        if (value == nullptr) {
            fail(STATUS_BAD_INPUT,
                 "--cflags: got '%s'; GLSL takes only -DNAME, -DNAME=VALUE and -IFOLDER", flag);
        }
        int length = (int)strcspn(value, "=");
        if (flag[1] == 'I') {
            words_add(folders, "%s", value);
        } else {
            text_add_format(definitions, "#define %.*s %s\n", length, value,
                            value[length] == '=' ? value + length + 1 : "1");
        }
    }
    words_free(&flags);
}

// In GLSL ES, the file's default precision goes on applying to the call, but not to what is ours.
static const char *full_precision(bool is_es) {
    return is_es ? "highp " : "";
}

// The cases come as integers, which no driver may flush or round. llvmpipe reads a buffer texture
// several times as fast as a storage buffer, but OpenGL ES 3.1 has none.
static void add_interface(struct text *out, struct buffer_layout layout, bool is_es) {
    const char *high = full_precision(is_es);
    if (is_es) {
        text_add_format(out,
                        "layout(std430, binding = %d) readonly buffer rayulp_in { highp uvec4 "
                        "rayulp_cases[]; };\n"
                        "#define rayulp_fetch(i) rayulp_cases[i]\n",
                        BUFFER_CASES);
    } else {
        text_add_format(out,
                        "layout(binding = %d) uniform usamplerBuffer rayulp_cases;\n"
                        "#define rayulp_fetch(i) texelFetch(rayulp_cases, int(i))\n",
                        CASES_UNIT);
    }
    text_add_format(
        out,
        "layout(local_size_x = %d) in;\n"
        "layout(std430, binding = %d) writeonly buffer rayulp_out_t { %s%s rayulp_ts[]; };\n"
        "layout(std430, binding = %d) writeonly buffer rayulp_out { %suint rayulp_hits[]; };\n"
        "uniform %suint " SHADER_COUNT ", " SHADER_STAMP ";\n"
        "void main() {\n"
        "%suint rayulp_row = gl_GlobalInvocationID[0];\n"
        "if (rayulp_row >= " SHADER_COUNT ") return;\n",
        is_es ? ES_GROUP_SIZE : SHADER_GROUP_SIZE, BUFFER_T, high,
        format_of(layout.precision)->c_type, BUFFER_HIT, high, high, high);
    int texels = (int)(layout_row_size(layout) / TEXEL_SIZE);
    for (int i = 0; i < texels; i++) {
        text_add_format(out, "%suvec4 rayulp_%d = rayulp_fetch(%du * rayulp_row + %du);\n", high, i,
                        texels, i);
    }
}

static void add_column(struct text *out, int column, enum precision precision) {
    if (!precision_is_wide(precision)) {
        text_add_format(out, "uintBitsToFloat(rayulp_%d[%d])", column / 4, column % 4);
    } else {
        text_add_format(out, "packDouble2x32(uvec2(rayulp_%d[%d], rayulp_%d[%d]))", column / 2,
                        column % 2 * 2, column / 2, column % 2 * 2 + 1);
    }
}

static void add_variable(struct text *out, struct column_group group, enum precision precision,
                         bool is_array) {
    const char *wide = format_of(precision)->glsl_prefix;
    bool is_matrix = !is_array && group.count == 9;
    char *type = is_array ? string_format("%s[%d]", format_of(precision)->c_type, group.count)
                 : group.count == 1 ? string_copy(format_of(precision)->c_type)
                                    : string_format("%s%s3", wide, is_matrix ? "mat" : "vec");
    text_add_format(out, "%s " NAME_PREFIX "%s = %s(", type, group.name, type);
    for (int i = 0; i < group.count; i++) {
        // A case has its matrix by rows, and GLSL builds one by columns.
        int column = group.first + (is_matrix ? i % 3 * 3 + i / 3 : i);
        text_add(out, i > 0 ? ", " : "");
        add_column(out, column, precision);
    }
    text_add(out, ");\n");
    free(type);
}

static void add_main(struct text *out, struct buffer_layout layout, bool is_es,
                     const char *statements) {
    const struct shape *shape = shape_at(layout.shape);
    add_interface(out, layout, is_es);
    for (int column = 0; column < shape_case_columns(shape);) {
        struct column_group group = shape_group_at(shape, column);
        text_add(out, full_precision(is_es));
        add_variable(out, group, layout.precision, group.count > 9);
        column += group.count;
    }
    text_add(out, full_precision(is_es));
    add_variable(out, (struct column_group){"shape", COLUMN_SHAPE, shape->column_count},
                 layout.precision, true);
    text_add_format(out,
                    "%s%s rayulp_t = rayulp_t_max;\n"
                    "bool rayulp_hit = false;\n"
                    "{\n#line %d\n%s}\n"
                    "rayulp_ts[rayulp_row] = rayulp_t;\n"
                    "rayulp_hits[rayulp_row] = " SHADER_STAMP " + uint(rayulp_hit);\n}\n",
                    full_precision(is_es), format_of(layout.precision)->c_type,
                    PART_CALL * PART_LINES + 1, statements);
}

// nullptr if there are none.
static char *statements_for(const struct kernel_request *request, struct buffer_layout layout,
                            const char *content) {
    struct text statements = {};
    char *symbol = call_symbol(shape_at(layout.shape), layout.precision);
    char *own = string_format("hit = bool(%s(o, d, rayulp_shape, t_min, t_max, t))", symbol);
    if (request->call != nullptr || tokens_include(content, symbol)) {
        call_add_statements(&statements, request->call != nullptr ? request->call : own,
                            shape_at(layout.shape));
    }
    free(own);
    free(symbol);
    return statements.bytes;
}

static uint64_t hash_more(const char *text, uint64_t hash) {
    return text != nullptr ? XXH3_64bits_withSeed(text, strlen(text), hash) : hash;
}

static uint64_t hash_of(const struct kernel_request *request, const char *prelude,
                        const struct shader_text *text) {
    uint64_t hash = (uint64_t)dialect_es_version(text);
    hash = hash_more(request->call, hash_more(prelude, hash_more(text->code.bytes, hash)));
    for (int i = 0; i < request->uniform_count; i++) {
        hash += hash_more(request->uniform[i], 0); // in any order
    }
    return hash;
}

static void prune(char *code, const char *prelude, const char *statements, const char *path) {
    char *whole = string_copy(code);
    char *roots = string_format("%s%s", prelude, statements);
    glsl_prune(code, roots);
    char *reached = string_format("%s{%s}", code, roots);
    char *unset = globals_find_unset(whole, reached);
    if (unset != nullptr) {
        fail(STATUS_BAD_INPUT,
             "%s sets its global %s only in code that the call does not run; start --call with '%s "
             "= VALUE;'",
             path, unset, unset);
    }
    free(reached);
    free(roots);
    free(whole);
}

static char *join(const struct shader_text *text, const char *prelude, const char *statements,
                  struct buffer_layout layout, bool is_es) {
    struct text out = {};
    // A main that the pruning was in doubt about is still there.
    text_add_format(&out, "%s\n%s#define main rayulp_main\n#line %d\n%s\n\n", text->origins.bytes,
                    prelude, PART_FILE * PART_LINES + 1, text->code.bytes);
    text_add_format(&out, "#line %d\n#undef main\n", PART_WRAPPER * PART_LINES + 1);
    add_main(&out, layout, is_es, statements);
    return out.bytes;
}

struct wrapped_shader glsl_wrap(const struct kernel_request *request, struct buffer_layout layout) {
    struct text prelude = {};
    struct words folders = {};
    read_flags(request, &prelude, &folders);
    struct shader_text text = shader_text_read(request->what, &folders);
    dialect_adapt(&text, &prelude);
    for (int i = 0; i < request->uniform_count; i++) {
        uniform_check_name(text.code.bytes, request->uniform[i], request->what);
    }
    struct wrapped_shader shader = {.es_version = dialect_es_version(&text),
                                    .hash = hash_of(request, text_string(&prelude), &text)};
    char *statements = statements_for(request, layout, text.code.bytes);
    if (statements != nullptr && shader.es_version != 0 && precision_is_wide(layout.precision)) {
        fail(STATUS_BAD_INPUT, "--precision: %s is GLSL ES, which has no doubles", request->what);
    }
    if (statements != nullptr) {
        prune(text.code.bytes, text_string(&prelude), statements, request->what);
        shader.text =
            join(&text, text_string(&prelude), statements, layout, shader.es_version != 0);
    }
    free(statements);
    shader_text_free(&text);
    words_free(&folders);
    text_free(&prelude);
    return shader;
}
