#include "harness/kernels/users/common/tokens.h"

#include <ctype.h>
#include <string.h>

static const char *past_word(const char *text, bool is_number) {
    while (isalnum((unsigned char)*text) || *text == '_' || (is_number && *text == '.')) {
        text++;
    }
    return text;
}

static const char *past_quotation(const char *text) {
    char quote = *text++;
    while (*text != '\0' && *text != '\n' && *text != quote) {
        text += text[0] == '\\' && text[1] != '\0' ? 2 : 1;
    }
    return text + (*text == quote);
}

struct token token_next(const char *text) {
    text += strspn(text, " \t\r\n\f\v");
    if (*text == '\0') {
        return (struct token){TOKEN_END, text, text};
    }
    if (isalpha((unsigned char)*text) || *text == '_') {
        return (struct token){TOKEN_NAME, text, past_word(text, false)};
    }
    if (isdigit((unsigned char)*text)) {
        return (struct token){TOKEN_LITERAL, text, past_word(text, true)};
    }
    if (*text == '"' || *text == '\'') {
        return (struct token){TOKEN_LITERAL, text, past_quotation(text)};
    }
    if (strncmp(text, "//", 2) == 0) {
        return (struct token){TOKEN_COMMENT, text, strchrnul(text, '\n')};
    }
    if (strncmp(text, "/*", 2) == 0) {
        const char *close = strstr(text + 2, "*/");
        return (struct token){TOKEN_COMMENT, text,
                              close != nullptr ? close + 2 : strchr(text, '\0')};
    }
    bool is_pair = strncmp(text, "->", 2) == 0 || strncmp(text, "::", 2) == 0;
    return (struct token){TOKEN_MARK, text, text + 1 + is_pair};
}

bool token_is(struct token token, const char *spelling) {
    size_t length = (size_t)(token.end - token.start);
    return strlen(spelling) == length && memcmp(token.start, spelling, length) == 0;
}

bool tokens_include(const char *text, const char *name) {
    struct token token = token_next(text);
    while (token.kind != TOKEN_END && !token_is(token, name)) {
        token = token_next(token.end);
    }
    return token.kind != TOKEN_END;
}
