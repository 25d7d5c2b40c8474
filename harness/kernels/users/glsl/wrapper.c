#include "harness/kernels/users/glsl/wrapper.h"

#include "harness/kernels/users/common/call.h"
#include "harness/kernels/users/common/source_file.h"
#include "harness/kernels/users/common/tokens.h"
#include "harness/kernels/users/common/words.h"
#include "harness/kernels/users/glsl/prune.h"
#include "reports/base/fail.h"

#include <stdlib.h>
#include <string.h>

static void add_definitions(struct text *out, const struct kernel_request *request) {
    struct words flags = {};
    words_add_line(&flags, request->cflags != nullptr ? request->cflags : "", "--cflags");
    for (int i = 0; i < flags.count; i++) {
        if (strncmp(flags.word[i], "-D", 2) != 0 || flags.word[i][2] == '\0') {
            fail(STATUS_BAD_INPUT, "--cflags: got '%s'; GLSL takes only -DNAME and -DNAME=VALUE",
                 flags.word[i]);
        }
        const char *name = flags.word[i] + 2;
        int length = (int)strcspn(name, "=");
        text_add_format(out, "#define %.*s %s\n", length, name,
                        name[length] == '=' ? name + length + 1 : "1");
    }
    words_free(&flags);
}

// The cases come as a buffer texture, which llvmpipe reads several times as fast as a storage
// buffer, and as integers, which no driver may flush or round.
static void add_interface(struct text *out, struct buffer_layout layout) {
    text_add_format(
        out,
        "layout(local_size_x = %d) in;\n"
        "layout(binding = %d) uniform usamplerBuffer rayulp_cases;\n"
        "layout(std430, binding = %d) writeonly buffer rayulp_out_t { %s rayulp_ts[]; };\n"
        "layout(std430, binding = %d) writeonly buffer rayulp_out { uint rayulp_hits[]; };\n"
        "uniform uint " SHADER_COUNT ", " SHADER_STAMP ";\n"
        "void main() {\n"
        "uint rayulp_row = gl_GlobalInvocationID[0];\n"
        "if (rayulp_row >= " SHADER_COUNT ") return;\n",
        SHADER_GROUP_SIZE, CASES_UNIT, BUFFER_T, format_of(layout.precision)->c_type, BUFFER_HIT);
    int texels = (int)(layout_row_size(layout) / TEXEL_SIZE);
    for (int i = 0; i < texels; i++) {
        text_add_format(out,
                        "uvec4 rayulp_%d = texelFetch(rayulp_cases, %d * int(rayulp_row) + %d);\n",
                        i, texels, i);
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

static void add_main(struct text *out, struct buffer_layout layout, const char *statements) {
    const struct shape *shape = shape_at(layout.shape);
    add_interface(out, layout);
    for (int column = 0; column < shape_case_columns(shape);) {
        struct column_group group = shape_group_at(shape, column);
        add_variable(out, group, layout.precision, group.count > 9);
        column += group.count;
    }
    add_variable(out, (struct column_group){"shape", COLUMN_SHAPE, shape->column_count},
                 layout.precision, true);
    text_add_format(out,
                    "%s rayulp_t = rayulp_t_max;\n"
                    "bool rayulp_hit = false;\n"
                    "{\n#line %d\n%s}\n"
                    "rayulp_ts[rayulp_row] = rayulp_t;\n"
                    "rayulp_hits[rayulp_row] = " SHADER_STAMP " + uint(rayulp_hit);\n}\n",
                    format_of(layout.precision)->c_type, PART_CALL * PART_LINES + 1, statements);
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

char *glsl_wrap(const struct kernel_request *request, struct buffer_layout layout) {
    char *content = source_file_read(request->what);
    char *statements = statements_for(request, layout, content);
    struct text out = {};
    if (statements != nullptr) {
        add_definitions(&out, request);
        char *roots = string_format("%s%s", text_string(&out), statements);
        glsl_prune(content, roots);
        // A main that the pruning was in doubt about is still there.
        text_add_format(&out, "#define main rayulp_main\n#line %d\n%s\n\n",
                        PART_FILE * PART_LINES + 1, content);
        text_add_format(&out, "#line %d\n#undef main\n", PART_WRAPPER * PART_LINES + 1);
        add_main(&out, layout, statements);
        free(roots);
    }
    free(statements);
    free(content);
    return out.bytes;
}
