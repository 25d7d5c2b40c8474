#include "reports/base/text.h"

#include "reference/memory.h"
#include "reports/base/number.h"

#include <stdarg.h>
#include <stdckdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *string_format_list(const char *format, va_list arguments) {
    char *string = nullptr;
    if (vasprintf(&string, format, arguments) < 0) {
        memory_exhausted();
    }
    return string;
}

char *string_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *string = string_format_list(format, arguments);
    va_end(arguments);
    return string;
}

char *string_copy(const char *string) {
    return string_format("%s", string);
}

bool string_has_word(const char *list, const char *word) {
    char *padded_list = string_format(" %s ", list);
    char *padded_word = string_format(" %s ", word);
    bool found = strchr(word, ' ') == nullptr && strstr(padded_list, padded_word) != nullptr;
    free(padded_list);
    free(padded_word);
    return found;
}

char *text_reserve(struct text *text, size_t more) {
    if (more >= text->capacity - text->length) {
        size_t needed = 0;
        if (ckd_add(&needed, text->length, more) || ckd_add(&text->capacity, needed, needed | 1)) {
            memory_exhausted();
        }
        text->bytes = reallocate(text->bytes, text->capacity, 1);
    }
    return text->bytes + text->length;
}

void text_add_bytes(struct text *text, const char *bytes, size_t length) {
    char *end = text_reserve(text, length);
    memcpy(end, bytes, length);
    end[length] = '\0';
    text->length += length;
}

void text_add(struct text *text, const char *string) {
    text_add_bytes(text, string, strlen(string));
}

void text_add_format(struct text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *string = string_format_list(format, arguments);
    va_end(arguments);
    text_add(text, string);
    free(string);
}

void text_add_number(struct text *text, double x) {
    text->length += number_write(text_reserve(text, NUMBER_CAPACITY), x);
}

void text_add_shell_word(struct text *text, const char *word) {
    static const char plain[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+=,./:@";
    if (word[0] != '\0' && word[strspn(word, plain)] == '\0') {
        text_add(text, word);
        return;
    }
    text_add(text, "'");
    for (; *word != '\0'; word++) {
        text_add_bytes(text, *word == '\'' ? "'\\''" : word, *word == '\'' ? 4 : 1);
    }
    text_add(text, "'");
}

const char *text_string(const struct text *text) {
    return text->length > 0 ? text->bytes : "";
}

void text_free(struct text *text) {
    free(text->bytes);
    *text = (struct text){};
}
