#include "reports/stored/rerun.h"

#include "reports/csv/case_text.h"

// The length of the first word of a line that text_add_shell_word wrote.
static size_t word_length(const char *line) {
    size_t length = 0;
    for (bool is_quoted = false; line[length] != '\0' && (is_quoted || line[length] != ' ');
         length++) {
        if (line[length] == '\'') {
            is_quoted = !is_quoted;
        } else if (line[length] == '\\' && !is_quoted && line[length + 1] != '\0') {
            length++;
        }
    }
    return length;
}

// How many words the option takes up if the line starts with it, else 0.
static int option_words(const char *line, const char *option, bool has_value) {
    line += line[0] == '\'';
    if (strncmp(line, option, strlen(option)) != 0) {
        return 0;
    }
    char next = line[strlen(option)];
    return next == '=' ? 1 : next == ' ' || next == '\0' ? 1 + has_value : 0;
}

void rerun_add_whole(struct text *out, const struct stored *stored, bool with_shard) {
    const char *separator = "";
    int to_drop = 0;
    for (const char *line = stored_fact(stored, "command"); *line != '\0';) {
        if (to_drop == 0) {
            to_drop = option_words(line, "--out", true) + option_words(line, "--force", false) +
                      (with_shard ? 0 : option_words(line, "--shard", true));
        }
        size_t length = word_length(line);
        if (to_drop > 0) {
            to_drop--;
        } else {
            text_add_format(out, "%s%.*s", separator, (int)length, line);
            separator = " ";
        }
        line += length + strspn(line + length, " ");
    }
}

// A generated sample is like gen1:seed=7:t_min=0.5:t_max=inf.
static void add_sample_option(struct text *out, const char *sample, const char *key,
                              const char *option) {
    const char *value = strstr(sample, key);
    if (value != nullptr) {
        value += strlen(key);
        text_add_format(out, " %s%.*s", option, (int)strcspn(value, ":"), value);
    }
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
    add_sample_option(out, group->sample, ":seed=", "--seed ");
    add_sample_option(out, group->sample, ":t_min=", "--t-min=");
    add_sample_option(out, group->sample, ":t_max=", "--t-max=");
    add_sample_option(out, group->sample, ":shard=", "--shard ");
}

void rerun_add_case(struct text *out, const struct group *group,
                    const struct kernel_results *kernel, const struct worst_case *worst) {
    struct ray_case one = worst_ray_case(group, worst);
    case_add_explain_command(out, &one, kernel->options);
}
