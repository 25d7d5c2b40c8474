#include "harness/kernels/users/common/tokens.h"

#include "reports/base/text.h"

#include <ctype.h>
#include <stddef.h>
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

char *token_copy(struct token token) {
    return string_format("%.*s", (int)(token.end - token.start), token.start);
}

bool token_is(struct token token, const char *spelling) {
    size_t length = (size_t)(token.end - token.start);
    return strlen(spelling) == length && memcmp(token.start, spelling, length) == 0;
}

bool token_is_mark(struct token token, const char *marks) {
    return token.kind == TOKEN_MARK && token.end == token.start + 1 &&
           strchr(marks, *token.start) != nullptr;
}

struct token token_after_brackets(struct token token) {
    for (int depth = 0; token.kind != TOKEN_END && (depth > 0 || token_is(token, "["));
         token = token_next(token.end)) {
        depth += token_is(token, "[") - token_is(token, "]");
    }
    return token;
}

bool token_equals(struct token one, struct token other) {
    size_t length = (size_t)(one.end - one.start);
    return (size_t)(other.end - other.start) == length &&
           memcmp(one.start, other.start, length) == 0;
}

bool tokens_include(const char *text, const char *name) {
    return tokens_count(text, name) > 0;
}

int tokens_count(const char *text, const char *name) {
    int count = 0;
    for (struct token token = token_next(text); token.kind != TOKEN_END;
         token = token_next(token.end)) {
        count += token_is(token, name);
    }
    return count;
}

void tokens_blank_comments(char *text) {
    for (struct token token = token_next(text); token.kind != TOKEN_END;
         token = token_next(token.end)) {
        for (ptrdiff_t i = token.start - text; token.kind == TOKEN_COMMENT && i < token.end - text;
             i++) {
            text[i] = text[i] == '\n' ? '\n' : ' ';
        }
    }
}
