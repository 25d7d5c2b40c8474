// The words of a command that is run without a shell.
#pragma once

// All zero is empty. Once a word has been added, `word` ends with nullptr.
struct words {
    int count;
    char **word;
};

[[gnu::format(printf, 2, 3)]]
void words_add(struct words *words, const char *format, ...);

// `list` ends with nullptr.
void words_add_all(struct words *words, char *const *list);

// Splits the line at spaces. Quotes and backslashes group as in a shell, and nothing is expanded.
// `option` names the line in a refusal.
void words_add_line(struct words *words, const char *line, const char *option);

// Such as "a, b or c". The caller frees it.
char *words_list(const struct words *words, const char *conjunction);

void words_free(struct words *words);
