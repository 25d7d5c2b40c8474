#include "harness/kernels/users/common/call.h"

#include "harness/kernels/users/common/tokens.h"

#include <string.h>

static bool is_our_variable(struct token token, const struct shape *shape) {
    for (int column = 0; column < shape_case_columns(shape); column++) {
        if (token_is(token, shape_case_column(shape, column)->group)) {
            return true;
        }
    }
    return token_is(token, "hit") || token_is(token, "t");
}

void call_add_statements(struct text *out, const char *statements, const struct shape *shape) {
    struct token last = {TOKEN_END, statements, statements};
    for (struct token token; (token = token_next(last.end)).kind != TOKEN_END; last = token) {
        bool is_member = token_is(last, ".") || token_is(last, "->") || token_is(last, "::");
        bool is_function = token_is(token_next(token.end), "(");
        text_add_bytes(out, last.end, (size_t)(token.start - last.end));
        if (!is_member && !is_function && is_our_variable(token, shape)) {
            text_add(out, NAME_PREFIX);
        }
        text_add_bytes(out, token.start, (size_t)(token.end - token.start));
    }
    text_add(out, last.kind == TOKEN_COMMENT ? "\n;\n" : ";\n");
}

char *call_describe(const struct shape *shape, enum precision precision) {
    struct text names = {};
    text_add_format(&names, "; for an %s %s, --call sets hit and t from", precision_name(precision),
                    shape->name);
    for (int column = 0; column < shape_case_columns(shape);) {
        struct column_group group = shape_group_at(shape, column);
        text_add_format(&names, "%s %s", column > 0 ? "," : "", group.name);
        column += group.count;
    }
    text_add_format(&names, ", which hold %ss", format_of(precision)->c_type);
    return names.bytes;
}

char *call_symbol(const struct shape *shape, enum precision precision) {
    char *symbol = string_format(NAME_PREFIX "%s_%s", shape->name, precision_name(precision));
    for (char *dash; (dash = strchr(symbol, '-')) != nullptr;) {
        *dash = '_';
    }
    return symbol;
}
