#include "harness/kernels/users/common/words.h"

#include "reports/base/fail.h"
#include "reports/base/text.h"

#include <stdlib.h>
#include <string.h>

static const char spaces[] = " \t\r\n";

void words_add(struct words *words, const char *format, ...) {
    words->word = reallocate(words->word, (size_t)words->count + 2, sizeof *words->word);
    va_list arguments;
    va_start(arguments, format);
    words->word[words->count++] = string_format_list(format, arguments);
    va_end(arguments);
    words->word[words->count] = nullptr;
}

void words_add_all(struct words *words, char *const *list) {
    for (; list != nullptr && *list != nullptr; list++) {
        words_add(words, "%s", *list);
    }
}

static bool is_escape(const char *text, char quote) {
    return text[0] == '\\' && text[1] != '\0' &&
           (quote == '\0' || (quote == '"' && strchr("\"\\", text[1]) != nullptr));
}

// Returns where the word ends, or nullptr if a quote is left open.
static const char *read_word(const char *text, struct text *word) {
    char quote = '\0';
    for (; *text != '\0' && (quote != '\0' || strchr(spaces, *text) == nullptr); text++) {
        if (*text == quote) {
            quote = '\0';
        } else if (quote == '\0' && (*text == '"' || *text == '\'')) {
            quote = *text;
        } else {
            text += is_escape(text, quote);
            text_add_bytes(word, text, 1);
        }
    }
    return quote == '\0' ? text : nullptr;
}

void words_add_line(struct words *words, const char *line, const char *option) {
    for (line += strspn(line, spaces); *line != '\0'; line += strspn(line, spaces)) {
        struct text word = {};
        line = read_word(line, &word);
        if (line == nullptr) {
            fail(STATUS_BAD_INPUT, "%s: a quote is not closed", option);
        }
        words_add(words, "%s", text_string(&word));
        text_free(&word);
    }
}

char *words_list(const struct words *words, const char *conjunction) {
    struct text list = {};
    text_add(&list, "");
    for (int i = 0; i < words->count; i++) {
        if (i > 0) {
            text_add_format(&list, i + 1 < words->count ? ", " : " %s ", conjunction);
        }
        text_add(&list, words->word[i]);
    }
    return list.bytes;
}

void words_free(struct words *words) {
    for (int i = 0; i < words->count; i++) {
        free(words->word[i]);
    }
    free(words->word);
    *words = (struct words){};
}
