#include "harness/kernels/users/glsl/dialect.h"

#include "harness/kernels/users/common/tokens.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

constexpr int WEBGL_1_VERSION = 100;
constexpr int FIRST_ES_WITH_COMPUTE = 310;

// WebGL 1 needs no #version. Without one, these words mean something only there.
static bool is_for_webgl_1(const char *code) {
    return tokens_include(code, "mediump") || tokens_include(code, "lowp") ||
           tokens_include(code, "GL_ES");
}

int dialect_es_version(const struct shader_text *text) {
    int version = text->version;
    if (!text->says_es && version != WEBGL_1_VERSION) {
        return 0;
    }
    return version > FIRST_ES_WITH_COMPUTE ? version : FIRST_ES_WITH_COMPUTE;
}

// Of those that the functions below return.
static bool is_type(struct token token) {
    char *word = token_copy(token);
    bool is_one =
        string_has_word("float int bool vec2 vec3 vec4 bvec2 bvec3 bvec4 mat2 mat3 mat4", word);
    free(word);
    return is_one;
}

// Unlike desktop GLSL, GLSL ES 3 lets no function have a built-in one's name.
static void rename_if_built_in(struct token name, struct text *prelude) {
    static const char added_after_webgl_1[] =
        "round roundEven trunc modf isnan isinf sinh cosh tanh asinh acosh atanh transpose inverse "
        "determinant outerProduct frexp ldexp fma bitCount findLSB findMSB";
    char *word = token_copy(name);
    if (string_has_word(added_after_webgl_1, word)) {
        text_add_format(prelude, "#define %s rayulp_own_%s\n", word, word);
    }
    free(word);
}

void dialect_adapt(struct shader_text *text, struct text *prelude) {
    if (text->version == 0 &&
        (is_for_webgl_1(text->code.bytes) || is_for_webgl_1(text_string(prelude)))) {
        text->version = WEBGL_1_VERSION;
    }
    int version = text->version;
    bool is_old_es = dialect_es_version(text) > version;
    char *code = text->code.bytes;
    struct token last = token_next("");
    for (struct token token = token_next(code); token.kind != TOKEN_END;
         last = token, token = token_next(token.end)) {
        if (version > 0 && token_is(token, "__VERSION__")) {
            char number[sizeof "__VERSION__"];
            snprintf(number, sizeof number, "%-*d", (int)sizeof number - 1, version);
            memcpy(code + (token.start - code), number, sizeof number - 1);
        }
        if (is_old_es && token_is(token_next(token.end), "(") && is_type(last)) {
            rename_if_built_in(token, prelude);
        }
    }
}
