#include "harness/kernels/users/glsl/uniform_names.h"

#include "harness/kernels/users/common/tokens.h"
#include "reports/base/fail.h"

#include <stdlib.h>
#include <string.h>

struct declarations {
    int count, with_value;
    bool is_in_doubt; // a macro declares uniforms
};

static bool is_in_directive(const char *code, const char *place) {
    const char *line = memrchr(code, '\n', (size_t)(place - code));
    return token_is(token_next(line != nullptr ? line : code), "#");
}

// A block's name and its members count as declared.
static void read_declaration(struct token token, const char *name, struct declarations *found) {
    int braces = 0, brackets = 0;
    bool is_in_value = false;
    for (; token.kind != TOKEN_END && (braces > 0 || !token_is(token, ";"));
         token = token_next(token.end)) {
        braces += token_is(token, "{") - token_is(token, "}");
        brackets += token_is_mark(token, "([") - token_is_mark(token, ")]");
        is_in_value =
            brackets == 0 && token_is_mark(token, "=,") ? token_is(token, "=") : is_in_value;
        if (brackets == 0 && !is_in_value && token_is(token, name)) {
            found->count++;
            found->with_value += token_is(token_after_brackets(token_next(token.end)), "=");
        }
    }
}

// Of the first word of the name: `light`, in light[1].place.
static struct declarations declarations_of(const char *code, const char *name) {
    char *word = token_copy(token_next(name));
    struct declarations found = {};
    for (struct token token = token_next(code); token.kind != TOKEN_END;
         token = token_next(token.end)) {
        if (token_is(token, "uniform") && is_in_directive(code, token.start)) {
            found.is_in_doubt = true;
        } else if (token_is(token, "uniform")) {
            read_declaration(token, word, &found);
        }
    }
    free(word);
    return found;
}

void uniform_check_name(const char *code, const char *setting, const char *path) {
    struct declarations found = declarations_of(code, setting);
    bool is_there = found.count > 0 || found.is_in_doubt;
    const char *end = strchr(setting, '=');
    for (struct token token = token_next(setting); token.start < end;
         token = token_next(token.end)) {
        char *word = token_copy(token);
        is_there &= token.kind != TOKEN_NAME || tokens_include(code, word);
        free(word);
    }
    if (!is_there) {
        fail(STATUS_BAD_INPUT,
             "--uniform: %s declares no uniform %.*s; define one that it takes for granted, such "
             "as iTime, with --cflags -DNAME=VALUE",
             path, (int)(end - setting), setting);
    }
}

// An #if may choose between several declarations.
bool uniform_has_initial_value(const char *code, const char *name) {
    struct declarations found = declarations_of(code, name);
    return found.count > 0 && found.with_value == found.count;
}
