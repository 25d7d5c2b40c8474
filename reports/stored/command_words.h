// The words of a recorded command line, as text_add_shell_word quoted them.
#pragma once

// It points into the line, and keeps its quotes.
struct word {
    const char *start;
    int length;
};

// Takes the next word off the line. It is empty at the end.
struct word word_next(const char **line);

// Whether the word is this long option, in full or shortened as getopt allows.
bool word_is_option(struct word word, const char *option);

// As in --out=run.
bool word_holds_value(struct word word);

// The word after the first `option` in a line that gives every option in full and with a value.
// The caller frees it. nullptr if there is none.
char *words_find_value(const char *line, const char *option);
