#include "reports/stored/rerun.h"

#include "reports/base/fail.h"
#include "reports/csv/case_text.h"
#include "reports/stored/command_words.h"
#include "reports/stored/sample.h"

enum scope { SCOPE_ALL, SCOPE_NIGHT, SCOPE_SHARD };

// What says where to write, or would have the command do other work.
static const struct {
    const char *name;
    bool has_value;
    enum scope scope;
} dropped[] = {
    {"--out", true, SCOPE_ALL},       {"--force", false, SCOPE_ALL},
    {"--shard", true, SCOPE_SHARD},   {"--history", true, SCOPE_NIGHT},
    {"--date", true, SCOPE_NIGHT},    {"--against", true, SCOPE_NIGHT},
    {"--accept", false, SCOPE_NIGHT},
};

// A night takes all of each that it is not given.
static const char *const choices[] = {"--shape", "--precision", "--family", "--kernel"};

// How many words to leave out, from this one on.
static int words_dropped(struct word word, unsigned scopes) {
    for (int i = 0; i < COUNT_OF(dropped); i++) {
        if ((scopes >> dropped[i].scope & 1) != 0 && word_is_option(word, dropped[i].name)) {
            return 1 + (dropped[i].has_value && !word_holds_value(word));
        }
    }
    return 0;
}

// Such a value may itself look like an option.
static bool takes_free_text(struct word word) {
    return !word_holds_value(word) &&
           (word_is_option(word, "--name") || word_is_option(word, "--cflags") ||
            word_is_option(word, "--call") || word_is_option(word, "--program"));
}

// Returns a bit for each of the choices that the line makes.
static unsigned add_kept_words(struct text *out, const char *line, unsigned scopes) {
    unsigned chosen = 0;
    for (bool is_text = false; *line != '\0';) {
        struct word word = word_next(&line);
        int to_drop = is_text ? 0 : words_dropped(word, scopes);
        if (to_drop == 0) {
            text_add_format(out, " %.*s", word.length, word.start);
        } else if (to_drop == 2) {
            word_next(&line);
        }
        for (int i = 0; i < COUNT_OF(choices) && !is_text; i++) {
            bool is_kernel =
                strcmp(choices[i], "--kernel") == 0 && word_is_option(word, "--program");
            chosen |= (unsigned)(is_kernel || word_is_option(word, choices[i])) << i;
        }
        is_text = !is_text && takes_free_text(word);
    }
    return chosen;
}

void rerun_add_whole(struct text *out, const struct stored *stored, bool with_shard) {
    const char *line = stored_fact(stored, "command");
    struct word program = word_next(&line);
    text_add_bytes(out, program.start, (size_t)program.length);
    unsigned scopes = 1U << SCOPE_ALL | (with_shard ? 0 : 1U << SCOPE_SHARD);
    if (strcmp(stored_fact(stored, "kind"), "nightly") != 0) {
        add_kept_words(out, line, scopes);
        return;
    }
    word_next(&line);
    text_add(out, " run --seed ");
    text_add_shell_word(out, stored_fact(stored, "seed"));
    unsigned chosen = add_kept_words(out, line, scopes | 1U << SCOPE_NIGHT);
    for (int i = 0; i < COUNT_OF(choices); i++) {
        if ((chosen >> i & 1) == 0) {
            text_add_format(out, " %s all", choices[i]);
        }
    }
}

// A part that is no option is a word of the scene.
static void add_sample_part(struct text *out, const struct fact *part) {
    static const char *const options[][2] = {
        {"seed", "--seed "}, {"t_min", "--t-min="}, {"t_max", "--t-max="}, {"shard", "--shard "}};
    for (int i = 0; i < COUNT_OF(options); i++) {
        if (strcmp(part->key, options[i][0]) == 0) {
            text_add_format(out, " %s", options[i][1]);
            text_add_shell_word(out, part->value);
            return;
        }
    }
    text_add(out, " ");
    text_add_shell_word(out, part->key);
    text_add(out, "=");
    text_add_shell_word(out, part->value);
}

void rerun_add_row(struct text *out, const struct stored *stored, const struct group *group,
                   const struct kernel_results *kernel) {
    if (strstr(group->sample, ":seed=") == nullptr || kernel->options[0] == '\0') {
        rerun_add_whole(out, stored, true);
        return;
    }
    text_add_format(out, "rayulp run --shape %s --precision %s --family %s %s --rays %s",
                    group->shape->name, precision_name(group->precision), group->family,
                    kernel->options, stored_fact(stored, "rays"));
    struct facts parts = {};
    sample_add_parts(&parts, group->sample);
    for (int i = 0; i < parts.count; i++) {
        if (strcmp(parts.fact[i].key, SAMPLE_ORIGIN) != 0) {
            add_sample_part(out, &parts.fact[i]);
        }
    }
    facts_free(&parts);
}

void rerun_add_case(struct text *out, const struct group *group,
                    const struct kernel_results *kernel, const struct worst_case *worst) {
    struct ray_case one = worst_ray_case(group, worst);
    case_add_explain_command(out, &one, kernel->options);
}
