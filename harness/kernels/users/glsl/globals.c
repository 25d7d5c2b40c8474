#include "harness/kernels/users/glsl/globals.h"

#include "harness/kernels/users/common/tokens.h"

constexpr int MAX_NESTED_CALLS = 64;

// Whether a name after this token is being declared or defined.
static bool may_be_type(struct token token) {
    return token.kind == TOKEN_NAME && !token_is(token, "return") && !token_is(token, "else");
}

// Whether the name, with any members and indices, is followed by = and not by ==.
static bool is_assigned(struct token name) {
    struct token next = token_after_brackets(token_next(name.end));
    while (token_is(next, ".")) {
        next = token_after_brackets(token_next(token_next(next.end).end));
    }
    return token_is(next, "=") && *next.end != '=';
}

struct uses {
    int all, declarations, assignments;
};

static struct uses uses_of(const char *code, struct token name) {
    struct uses uses = {};
    struct token last = token_next("");
    for (struct token token = token_next(code); token.kind != TOKEN_END;
         last = token, token = token_next(token.end)) {
        if (token_equals(token, name) && !token_is(last, ".")) {
            uses.all++;
            uses.declarations += may_be_type(last);
            uses.assignments += is_assigned(token);
        }
    }
    return uses;
}

// Whether it is an argument of one of the code's own functions or macros, which may set it.
static bool is_passed_on(const char *code, struct token name) {
    struct token callee[MAX_NESTED_CALLS];
    int depth = 0;
    struct token last = token_next("");
    for (struct token token = token_next(code); token.kind != TOKEN_END;
         last = token, token = token_next(token.end)) {
        if (token_is(token, "(")) {
            if (depth == MAX_NESTED_CALLS) {
                return true;
            }
            callee[depth++] = last;
        } else if (token_is(token, ")") && depth > 0) {
            depth--;
        } else if (depth > 0 && token_equals(token, name) && token_is_mark(last, "(,") &&
                   uses_of(code, callee[depth - 1]).declarations > 0) {
            return true;
        }
    }
    return false;
}

// A second declaration is of something else with that name, and leaves it in doubt.
static bool is_unset(const char *whole, const char *reached, struct token name, bool follows_type) {
    struct uses uses = uses_of(reached, name);
    return uses.all > 1 && uses.declarations == follows_type && uses.assignments == 0 &&
           uses_of(whole, name).assignments > 0 && !is_passed_on(reached, name);
}

char *globals_find_unset(const char *whole, const char *reached) {
    int depth = 0;
    bool is_plain = true; // so far, in this declaration
    struct token last = token_next("");
    for (struct token token = token_next(reached); token.kind != TOKEN_END;
         last = token, token = token_next(token.end)) {
        depth += token_is_mark(token, "({[") - token_is_mark(token, ")}]");
        if (depth != 0) {
            continue;
        }
        is_plain = token_is(token, ";") ||
                   (is_plain && !token_is(token, "uniform") && !token_is(token, "buffer"));
        if (is_plain && token.kind == TOKEN_NAME && (may_be_type(last) || token_is(last, ",")) &&
            token_is_mark(token_after_brackets(token_next(token.end)), ";,") &&
            is_unset(whole, reached, token, may_be_type(last))) {
            return token_copy(token);
        }
    }
    return nullptr;
}
