#include "reports/stored/command_words.h"

#include "reports/base/text.h"

#include <string.h>

struct word word_next(const char **line) {
    const char *start = *line;
    int length = 0;
    for (bool is_quoted = false; start[length] != '\0' && (is_quoted || start[length] != ' ');
         length++) {
        if (start[length] == '\'') {
            is_quoted = !is_quoted;
        } else if (start[length] == '\\' && !is_quoted && start[length + 1] != '\0') {
            length++;
        }
    }
    *line += (size_t)length + strspn(start + length, " ");
    return (struct word){start, length};
}

bool word_is_option(struct word word, const char *option) {
    const char *name = word.start + (word.start[0] == '\'');
    size_t length = strcspn(name, "= ");
    return length > strlen("--") && strncmp(name, option, length) == 0;
}

bool word_holds_value(struct word word) {
    return memchr(word.start, '=', (size_t)word.length) != nullptr;
}

char *words_find_value(const char *line, const char *option) {
    while (*line != '\0') {
        struct word name = word_next(&line);
        struct word value = word_next(&line);
        if (word_is_option(name, option)) {
            return string_format("%.*s", value.length, value.start);
        }
    }
    return nullptr;
}
