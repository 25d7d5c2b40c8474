#include "harness/kernels/users/glsl/prune.h"

#include "harness/kernels/users/common/tokens.h"
#include "reports/base/fail.h"
#include "reports/base/text.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

// A declaration, a function or a macro at the top level. When in doubt, one is kept.
struct item {
    const char *start, *end;
    const char *head_end; // the names that it declares come before this
    bool is_macro, is_stage_variable, is_in_doubt, is_kept;
};

struct outline {
    int count;
    struct item *item;
    void *macros, *used; // sets of names, for tsearch
};

static int compare_names(const void *x, const void *y) {
    struct token one = token_next(x);
    struct token other = token_next(y);
    ptrdiff_t longer = (one.end - one.start) - (other.end - other.start);
    return longer != 0 ? (int)longer
                       : memcmp(one.start, other.start, (size_t)(one.end - one.start));
}

static void add_item(struct outline *outline, struct item item) {
    outline->item = reallocate(outline->item, (size_t)outline->count + 1, sizeof item);
    outline->item[outline->count++] = item;
}

// `text` and `copy` are the same length, and the stretch is one of `copy`.
static void blank(char *text, const char *copy, const char *start, const char *end) {
    for (; start < end; start++) {
        if (strchr(" \r\n", *start) == nullptr) {
            text[start - copy] = ' ';
        }
    }
}

static const char *directive_end(const char *text) {
    const char *end = strchrnul(text, '\n');
    while (*end != '\0' && end[end[-1] == '\r' ? -2 : -1] == '\\') {
        end = strchrnul(end + 1, '\n');
    }
    return end;
}

// Blanks the directives in `code`, a copy of the text.
static void find_macros(struct outline *outline, char *text, char *code) {
    for (const char *hash = text; (hash = strchr(hash, '#')) != nullptr;) {
        const char *end = directive_end(hash);
        struct token directive = token_next(hash + 1);
        struct token name = token_next(directive.end);
        blank(code, text, hash, end);
        if (token_is(directive, "define")) {
            add_item(outline, (struct item){name.start, end, name.end, .is_macro = true});
            tsearch(name.start, &outline->macros, compare_names);
        }
        hash = end;
    }
}

static struct item read_item(const struct outline *outline, const char *start) {
    // A precision statement declares no name, and bears on all that follows it.
    struct item item = {.start = start, .is_in_doubt = token_is(token_next(start), "precision")};
    struct token last = {TOKEN_END, start, start};
    int depth = 0;
    bool has_value = false;
    do {
        struct token token = token_next(last.end);
        if (depth == 0 && !has_value) {
            has_value = token_is_mark(token, "=");
            item.head_end =
                token_is_mark(token, "{") && token_is_mark(last, ")") ? token.start : item.head_end;
            item.is_stage_variable |= token_is(token, "in") || token_is(token, "out") ||
                                      token_is(token, "varying") || token_is(token, "attribute");
            // There is no telling what a macro declares.
            item.is_in_doubt |= token_is_mark(token, "(") &&
                                tfind(last.start, &outline->macros, compare_names) != nullptr;
        }
        depth += token_is_mark(token, "({[") - token_is_mark(token, ")}]");
        item.is_in_doubt |= token.kind == TOKEN_END || depth < 0;
        last = token;
    } while (last.kind != TOKEN_END &&
             (depth > 0 || !token_is_mark(last, item.head_end != nullptr ? "}" : ";")));
    item.end = last.end;
    item.head_end = item.head_end != nullptr ? item.head_end : item.end;
    return item;
}

static bool declares_a_used_name(const struct outline *outline, const struct item *item) {
    int depth = 0;
    bool is_in_value = false;
    for (struct token token = token_next(item->start); token.start < item->head_end;
         token = token_next(token.end)) {
        depth += token_is_mark(token, "([") - token_is_mark(token, ")]");
        is_in_value =
            depth == 0 && token_is_mark(token, "=,") ? token_is_mark(token, "=") : is_in_value;
        if (token.kind == TOKEN_NAME && depth == 0 && !is_in_value && !token_is(token, "layout") &&
            (item->is_macro || token_is_mark(token_next(token.end), ";,=[{(")) &&
            tfind(token.start, &outline->used, compare_names) != nullptr) {
            return true;
        }
    }
    return false;
}

static void use_names(struct outline *outline, const char *start, const char *end) {
    for (struct token token = token_next(start); token.start < end; token = token_next(token.end)) {
        if (token.kind == TOKEN_NAME) {
            tsearch(token.start, &outline->used, compare_names);
        }
    }
}

// Backwards, since a thing is declared before it is used. False if nothing more was kept.
static bool keep_more(struct outline *outline) {
    bool has_grown = false;
    for (int i = outline->count - 1; i >= 0; i--) {
        struct item *item = &outline->item[i];
        if (!item->is_kept && (item->is_in_doubt ||
                               (!item->is_stage_variable && declares_a_used_name(outline, item)))) {
            item->is_kept = has_grown = true;
            use_names(outline, item->start, item->end);
        }
    }
    return has_grown;
}

static void free_nothing(void *) {
}

void glsl_prune(char *text, const char *statements) {
    struct outline outline = {};
    char *code = string_copy(text);
    find_macros(&outline, text, code);
    for (const char *rest = code; token_next(rest).kind != TOKEN_END;
         rest = outline.item[outline.count - 1].end) {
        add_item(&outline, read_item(&outline, rest));
    }
    use_names(&outline, statements, strchr(statements, '\0'));
    while (keep_more(&outline)) {
    }
    for (int i = 0; i < outline.count; i++) {
        const struct item *item = &outline.item[i];
        if (!item->is_kept && !item->is_macro) {
            blank(text, code, item->start, item->end);
        }
    }
    tdestroy(outline.macros, free_nothing);
    tdestroy(outline.used, free_nothing);
    free(outline.item);
    free(code);
}
