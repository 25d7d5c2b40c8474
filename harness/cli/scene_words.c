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

// How well a shape and the words suit each other.
struct fit {
    int foreign_words;  // that set nothing of the shape
    int missing_groups; // of the shape's own, that no word sets
};

static struct fit fit_of(const struct shape *shape, const struct options *options) {
    struct fit fit = {};
    unsigned given = 0;
    for (int i = 0; i < options->operand_count; i++) {
        struct column_group group = group_of_word(shape, options->operand[i]);
        fit.foreign_words += group.count == 0;
        given |= group.count > 0 ? 1U << group.first : 0;
    }
    for (int column = COLUMN_SHAPE; column < shape_case_columns(shape);
         column += shape_group_at(shape, column).count) {
        fit.missing_groups += (given >> column & 1) == 0;
    }
    return fit;
}

// The first of those that take the most words, unless the words give all of a later one.
static const struct shape *nearest_shape(const struct options *options) {
    const struct shape *nearest = shape_at(0);
    for (enum shape_id id = 1; id < SHAPES; id++) {
        struct fit fit = fit_of(shape_at(id), options);
        struct fit best = fit_of(nearest, options);
        if (fit.foreign_words < best.foreign_words ||
            (fit.foreign_words == best.foreign_words && fit.missing_groups == 0 &&
             best.missing_groups > 0)) {
            nearest = shape_at(id);
        }
    }
    return nearest;
}

// " o= d= t_min= t_max= c= r="
static char *names_of(const struct shape *shape) {
    struct text names = {};
    for (int column = 0; column < shape_case_columns(shape);
         column += shape_group_at(shape, column).count) {
        text_add_format(&names, " %s=", shape_group_at(shape, column).name);
    }
    return names.bytes;
}

static bool sets_some_shape(const char *word) {
    for (enum shape_id id = 0; id < SHAPES; id++) {
        if (group_of_word(shape_at(id), word).count > 0) {
            return true;
        }
    }
    return false;
}

// Among the whole shapes the first is meant, as the sphere is by r=. No bounded one comes first.
static void refuse_ties(const struct options *options, const struct shape *nearest) {
    struct text others = {};
    bool is_complete = fit_of(nearest, options).missing_groups == 0;
    for (enum shape_id id = nearest->id + 1; id < SHAPES && shape_is_bounded(nearest); id++) {
        struct fit fit = fit_of(shape_at(id), options);
        if (fit.foreign_words == 0 && (fit.missing_groups == 0) == is_complete) {
            text_add_format(&others, " or --shape %s", shape_at(id)->name);
        }
    }
    if (others.length > 0) {
        fail(STATUS_BAD_INPUT, "these words fit more than one shape; give --shape %s%s",
             nearest->name, others.bytes);
    }
}

static const struct shape *shape_of_words(const struct options *options) {
    bool is_named = options->shapes != 0;
    const struct shape *shape = is_named ? chosen_shape(options) : nearest_shape(options);
    struct text foreign = {};
    for (int i = 0; i < options->operand_count; i++) {
        const char *word = options->operand[i];
        if (strchr(word, '=') == nullptr) {
            fail(STATUS_BAD_INPUT, "'%s': expected NAME=VALUE with no spaces, such as c=0,0,5",
                 word);
        }
        if (group_of_word(shape, word).count > 0) {
            continue;
        }
        if (is_named) {
            fail(STATUS_BAD_INPUT, "'%s' sets nothing of the %s; expected one of%s", word,
                 shape->name, names_of(shape));
        }
        if (!sets_some_shape(word)) {
            fail(STATUS_BAD_INPUT,
                 "'%s' sets nothing of any shape; the nearest is the %s, which takes%s", word,
                 shape->name, names_of(shape));
        }
        text_add_format(&foreign, "%s %.*s=", foreign.length > 0 ? " or" : "",
                        (int)strcspn(word, "="), word);
    }
    if (foreign.length > 0) {
        fail(STATUS_BAD_INPUT,
             "no shape has all these words; the nearest is the %s, which has no%s and takes%s",
             shape->name, foreign.bytes, names_of(shape));
    }
    if (!is_named) {
        refuse_ties(options, shape);
    }
    return shape;
}

static void read_word(struct scene_words *words, const char *word) {
    struct column_group group = group_of_word(words->one.shape, word);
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
