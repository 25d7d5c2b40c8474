#include "harness/kernels/users/compiled/wrapper.h"

#include "harness/kernels/users/common/source_file.h"
#include "harness/kernels/users/library/library.h"

#include <stdlib.h>

// It includes no header, so that the file's own feature macros come first.
static const char prologue[] =
    "#line 1 \"rayulp's declarations\"\n"
    "#ifdef __cplusplus\n"
    "#define RAYULP_EXPORT extern \"C\" __attribute__((visibility(\"default\")))\n"
    "typedef bool rayulp_bool;\n"
    "#else\n"
    "#define RAYULP_EXPORT extern __attribute__((visibility(\"default\")))\n"
    "__extension__ typedef _Bool rayulp_bool;\n"
    "#endif\n"
    "RAYULP_EXPORT const char " COMPILER_SYMBOL "[];\n"
    "#if defined __GNUC__ && !defined __clang__\n"
    "const char " COMPILER_SYMBOL "[] = \"gcc \" __VERSION__;\n"
    "#else\n"
    "const char " COMPILER_SYMBOL "[] = __VERSION__;\n"
    "#endif\n";

// C would only warn of a double * passed for a float *, and the kernel would get the blame.
static const char call_prologue[] =
    "\n\n#line 1 \"rayulp's wrapper\"\n"
    "#undef XYZ\n"
    "#define XYZ(v) (v)[0], (v)[1], (v)[2]\n"
    "#ifndef __cplusplus\n"
    "#pragma GCC diagnostic error \"-Wincompatible-pointer-types\"\n"
    "#pragma GCC diagnostic error \"-Wimplicit-function-declaration\"\n"
    "#pragma GCC diagnostic error \"-Wint-conversion\"\n"
    "#endif\n"
    "#pragma GCC diagnostic ignored \"-Wunused-variable\"\n";

static void add_prototypes(struct text *out) {
    for (enum shape_id id = 0; id < SHAPES; id++) {
        for (enum precision precision = 0; precision < PRECISIONS; precision++) {
            char *symbol = call_symbol(shape_at(id), precision);
            const char *real = format_of(precision)->c_type;
            text_add_format(out,
                            "RAYULP_EXPORT int %s(const %s[3], const %s[3], const %s[], %s, %s, "
                            "%s *);\n",
                            symbol, real, real, real, real, real, real);
            free(symbol);
        }
    }
}

// The compiler's messages then give the user's own file and lines.
static void add_file(struct text *out, const char *path) {
    text_add(out, "#line 1 \"");
    for (const unsigned char *byte = (const unsigned char *)path; *byte != '\0'; byte++) {
        bool is_plain = *byte >= ' ' && *byte != '"' && *byte != '\\' && *byte != '?';
        text_add_format(out, is_plain ? "%c" : "\\%03o", *byte);
    }
    char *content = source_file_read(path);
    text_add_format(out, "\"\n%s\n", content);
    free(content);
}

static void add_array_or_scalar(struct text *out, struct column_group group) {
    const char *from = group.first == COLUMN_O   ? "origin"
                       : group.first == COLUMN_D ? "direction"
                                                 : "shape";
    int first = group.first < COLUMN_SHAPE ? 0 : group.first - COLUMN_SHAPE;
    if (group.count == 1) {
        text_add_format(out, "rayulp_real " NAME_PREFIX "%s = " NAME_PREFIX "%s[%d];\n", group.name,
                        from, first);
        return;
    }
    text_add_format(out, "__extension__ rayulp_real " NAME_PREFIX "%s[] = {", group.name);
    for (int i = 0; i < group.count; i++) {
        text_add_format(out, NAME_PREFIX "%s[%d], ", from, first + i);
    }
    text_add(out, "};\n");
}

static void add_call(struct text *out, const char *call, const struct shape *shape) {
    static const char head[] =
        "int " CALL_SYMBOL "(const rayulp_real *rayulp_origin, const rayulp_real *rayulp_direction,"
        " const rayulp_real *rayulp_shape, rayulp_real rayulp_t_min, rayulp_real rayulp_t_max,"
        " rayulp_real *rayulp_answer)";
    text_add_format(out, "%sRAYULP_EXPORT %s;\n%s {\n", call_prologue, head, head);
    for (int column = 0; column < shape_case_columns(shape);) {
        struct column_group group = shape_group_at(shape, column);
        if (!column_is_bound(column)) {
            add_array_or_scalar(out, group);
        }
        column += group.count;
    }
    text_add(out, "rayulp_real rayulp_t = rayulp_t_max;\n"
                  "rayulp_bool rayulp_hit = 0;\n"
                  "(void)rayulp_t_min;\n"
                  "{\n#line 1 \"--call\"\n");
    call_add_statements(out, call, shape);
    text_add(out, "}\n*rayulp_answer = rayulp_t;\nreturn rayulp_hit;\n}\n");
}

char *c_wrap(const char *path, const char *call, const struct shape *shape,
             enum precision precision) {
    struct text out = {};
    text_add(&out, prologue);
    if (call == nullptr) {
        add_prototypes(&out);
        add_file(&out, path);
    } else {
        text_add_format(&out, "typedef %s rayulp_real;\n", format_of(precision)->c_type);
        add_file(&out, path);
        add_call(&out, call, shape);
    }
    return out.bytes;
}
