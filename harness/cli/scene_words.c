#include "harness/cli/scene_words.h"

#include "harness/cli/choices.h"
#include "reports/base/fail.h"
#include "reports/base/number.h"

#include <stdlib.h>

// The group that a word sets. Its count is 0 if the shape has none of that name.
static struct column_group group_of_word(const struct shape *shape, const char *word) {
    size_t length = strcspn(word, "=");
    for (int column = 0; column < shape_case_columns(shape);) {
        struct column_group group = shape_group_at(shape, column);
        if (word[length] == '=' && strlen(group.name) == length &&
            strncmp(word, group.name, length) == 0) {
            return group;
        }
        column += group.count;
    }
    return (struct column_group){};
}

static const struct shape *shape_of_words(const struct options *options) {
    for (enum shape_id id = 0; id < SHAPES && options->shapes == 0; id++) {
        bool has_all = true;
        for (int i = 0; i < options->operand_count; i++) {
            has_all &= group_of_word(shape_at(id), options->operand[i]).count > 0;
        }
        if (has_all) {
            return shape_at(id);
        }
    }
    return chosen_shape(options);
}

[[noreturn]] static void refuse_word(const struct shape *shape, const char *word) {
    struct text names = {};
    for (int column = 0; column < shape_case_columns(shape);
         column += shape_group_at(shape, column).count) {
        text_add_format(&names, " %s=", shape_group_at(shape, column).name);
    }
    fail(STATUS_BAD_INPUT, "'%s' sets nothing of the %s; expected one of%s", word, shape->name,
         names.bytes);
}

static void read_word(struct scene_words *words, const char *word) {
    struct column_group group = group_of_word(words->one.shape, word);
    if (group.count == 0) {
        refuse_word(words->one.shape, word);
    }
    if ((words->given >> group.first & 1) != 0) {
        fail(STATUS_BAD_INPUT, "%s= is given twice", group.name);
    }
    char *copy = string_copy(strchr(word, '=') + 1);
    char *rest = copy;
    for (int column = group.first; column < group.first + group.count; column++) {
        const char *text = strsep(&rest, ",");
        if (text == nullptr || (column == group.first + group.count - 1 && rest != nullptr)) {
            fail(STATUS_BAD_INPUT, "%s: expected %d number%s", word, group.count,
                 group.count > 1 ? "s, with commas between" : "");
        }
        const char *fault = number_read(text, words->one.precision, &words->one.value[column]);
        if (fault != nullptr) {
            fail(STATUS_BAD_INPUT, "%s: '%s' %s", word, text, fault);
        }
        words->given |= 1U << column;
    }
    free(copy);
}

struct scene_words scene_words_read(const struct options *options) {
    struct scene_words words = {
        .one = {.shape = shape_of_words(options), .precision = chosen_precision(options)}};
    double *bounds = &words.one.value[COLUMN_T_MIN];
    interval_read(options->t_min, options->t_max, words.one.precision, bounds);
    for (int i = 0; i < options->operand_count; i++) {
        read_word(&words, options->operand[i]);
    }
    if (!(bounds[0] <= bounds[1])) {
        fail(STATUS_BAD_INPUT,
             "t_min and t_max: expected two numbers, the first not above the second");
    }
    return words;
}

void scene_words_need(const struct scene_words *words, int first_column) {
    const struct shape *shape = words->one.shape;
    for (int column = first_column; column < shape_case_columns(shape); column++) {
        if ((words->given >> column & 1) == 0 && !column_is_bound(column)) {
            struct column_group group = shape_group_at(shape, column);
            fail(STATUS_BAD_INPUT, "%s= is missing; the %s needs it, with %d number%s", group.name,
                 shape->name, group.count, group.count > 1 ? "s" : "");
        }
    }
}
