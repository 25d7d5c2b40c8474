#include "harness/kernels/users/library/missing.h"

#include "harness/kernels/users/common/command.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static void add_once(struct words *words, const char *word) {
    for (int i = 0; i < words->count; i++) {
        if (strcmp(words->word[i], word) == 0) {
            return;
        }
    }
    words_add(words, "%s", word);
}

// Whoever has C++ code has its runtime, so the program need not be linked to it.
static char *demangle(const char *symbol) {
    void *runtime = strncmp(symbol, "_Z", 2) == 0 ? dlopen("libstdc++.so.6", RTLD_LAZY) : nullptr;
    void *address = runtime != nullptr ? dlsym(runtime, "__cxa_demangle") : nullptr;
    char *(*function)(const char *, char *, size_t *, int *);
    memcpy(&function, &address, sizeof function);
    char *name = address != nullptr ? function(symbol, nullptr, nullptr, &(int){}) : nullptr;
    return name != nullptr ? name : string_copy(symbol);
}

// ldd prints "\tlibhit.so => not found" and "undefined symbol: hit\t(./kernel.so)".
static void read_line(char *line, struct words *libraries, struct words *symbols) {
    static const char undefined[] = "undefined symbol: ";
    char *arrow = strstr(line, " => not found");
    if (arrow != nullptr) {
        *arrow = '\0';
        add_once(libraries, line + strspn(line, "\t"));
    } else if (strncmp(line, undefined, strlen(undefined)) == 0) {
        char *symbol = line + strlen(undefined);
        symbol[strcspn(symbol, ",\t")] = '\0';
        if (dlsym(RTLD_DEFAULT, symbol) == nullptr) { // ldd knows nothing of this process
            char *name = demangle(symbol);
            add_once(symbols, name);
            free(name);
        }
    }
}

static char *describe(const struct words *names, const char *one, const char *many) {
    struct text list = {};
    text_add_format(&list, "%d %s", names->count, names->count == 1 ? one : many);
    for (int i = 0; i < names->count; i++) {
        text_add_format(&list, "%s %s", i == 0 ? ":" : ";", names->word[i]);
    }
    return list.bytes;
}

char *library_missing(const char *path) {
    struct words command = {}, libraries = {}, symbols = {};
    words_add_line(&command, "ldd -r", "");
    words_add(&command, "%s", path);
    struct text output = {};
    command_run(&command, &output);
    for (char *rest = output.bytes, *line; (line = strsep(&rest, "\n")) != nullptr;) {
        read_line(line, &libraries, &symbols);
    }
    char *missing =
        libraries.count > 0 ? describe(&libraries, "library is not found (see LD_LIBRARY_PATH)",
                                       "libraries are not found (see LD_LIBRARY_PATH)")
        : symbols.count > 0 ? describe(&symbols, "symbol is undefined (link in what defines it)",
                                       "symbols are undefined (link in what defines them)")
                            : nullptr;
    text_free(&output);
    words_free(&symbols);
    words_free(&libraries);
    words_free(&command);
    return missing;
}
