// The tokens of C, C++ and GLSL, as far as finding names and brackets needs them.
#pragma once

enum token_kind { TOKEN_END, TOKEN_NAME, TOKEN_LITERAL, TOKEN_COMMENT, TOKEN_MARK };

struct token {
    enum token_kind kind;
    const char *start, *end;
};

// The first token at or after `text`.
struct token token_next(const char *text);

// The caller frees it.
char *token_copy(struct token token);

bool token_is(struct token token, const char *spelling);

bool token_equals(struct token one, struct token other);

// The first token from this one on that is outside [ and ].
struct token token_after_brackets(struct token token);

// Whether it is one of these characters.
bool token_is_mark(struct token token, const char *marks);

// Whether this name is among the text's tokens.
bool tokens_include(const char *text, const char *name);
int tokens_count(const char *text, const char *name);

// Turns comments into spaces. Everything else keeps its line and column.
void tokens_blank_comments(char *text);
