#include "harness/kernels/users/glsl/shader_text.h"

#include "harness/kernels/users/common/source_file.h"
#include "harness/kernels/users/common/tokens.h"
#include "reports/base/fail.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

constexpr int MAX_INCLUDES = 10'000;
constexpr int MAX_NESTING = 64;

struct open_file {
    char *path, *content;
    char *rest; // of the content; nullptr at its end
    int id;     // the same under every path
    int line;
    bool is_once;
};

struct reader {
    struct shader_text out;
    const struct words *folders;
    struct words seen; // the real paths, by id
    int lines, includes, depth;
    struct open_file open[MAX_NESTING];
};

[[gnu::format(printf, 2, 3)]]
static void add_line(struct reader *reader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *line = string_format_list(format, arguments);
    va_end(arguments);
    text_add_format(&reader->out.code, "%s\n", line);
    reader->lines++;
    free(line);
}

// Notes where the next line comes from.
static void add_origin(struct reader *reader) {
    const struct open_file *file = &reader->open[reader->depth - 1];
    text_add_format(&reader->out.origins, "%d %d ", reader->lines + 1, file->line + 1);
    for (const char *byte = file->path; *byte != '\0'; byte++) {
        text_add_bytes(&reader->out.origins, *byte == '\n' ? "?" : byte, 1);
    }
    text_add(&reader->out.origins, "\n");
}

static int id_of(struct reader *reader, const char *path) {
    char *real = realpath(path, nullptr);
    const char *name = real != nullptr ? real : path;
    int id = 0;
    while (id < reader->seen.count && strcmp(reader->seen.word[id], name) != 0) {
        id++;
    }
    if (id == reader->seen.count) {
        words_add(&reader->seen, "%s", name);
    }
    free(real);
    return id;
}

static void enter_file(struct reader *reader, const char *path) {
    int id = id_of(reader, path);
    for (int i = 0; i < reader->depth; i++) {
        if (reader->open[i].id == id) { // its guard would leave nothing of it
            add_line(reader, " ");
            return;
        }
    }
    if (reader->depth == MAX_NESTING || reader->includes++ == MAX_INCLUDES ||
        reader->out.code.length > MAX_SOURCE_MIB << 20) {
        fail(STATUS_BAD_INPUT,
             "--kernel: %s passes the limit of %d includes, %d deep and of %d MiB in all",
             reader->open[0].path, MAX_INCLUDES, MAX_NESTING, MAX_SOURCE_MIB);
    }
    char *content = source_file_read(path);
    tokens_blank_comments(content);
    reader->open[reader->depth++] =
        (struct open_file){string_copy(path), content, content, .id = id};
    add_origin(reader);
}

static void leave_file(struct reader *reader) {
    struct open_file *file = &reader->open[--reader->depth];
    if (file->is_once) {
        add_line(reader, "#endif");
    }
    free(file->path);
    free(file->content);
    if (reader->depth > 0) {
        add_origin(reader);
    }
}

// nullptr if it is nowhere.
static char *find(const struct reader *reader, const char *name) {
    const char *includer = reader->open[reader->depth - 1].path;
    char *path = string_format("%.*s%s", name[0] == '/' ? 0 : (int)(basename(includer) - includer),
                               includer, name);
    for (int i = 0; path != nullptr && access(path, F_OK) != 0; i++) {
        free(path);
        path = i < reader->folders->count ? string_format("%s/%s", reader->folders->word[i], name)
                                          : nullptr;
    }
    return path;
}

static void include(struct reader *reader, struct token first) {
    if (*first.start != '"' && *first.start != '<') {
        add_line(reader, "#error expected a file in quotes after include");
        return;
    }
    char *name = string_format("%.*s", (int)strcspn(first.start + 1, "\">"), first.start + 1);
    char *path = find(reader, name);
    if (path == nullptr) {
        add_line(reader, "#error cannot find %s; give its folder with --cflags -IFOLDER", name);
    } else if (source_file_check(path) == 0) {
        add_line(reader, " ");
    } else {
        enter_file(reader, path);
    }
    free(path);
    free(name);
}

static void read_line(struct reader *reader, struct open_file *file, const char *line) {
    struct token hash = token_next(line);
    struct token directive = token_is(hash, "#") ? token_next(hash.end) : token_next("");
    struct token first = token_next(directive.end);
    if (token_is(directive, "include")) {
        include(reader, first);
    } else if (token_is(directive, "pragma") && token_is(first, "once") && !file->is_once) {
        file->is_once = true;
        add_line(reader, "#ifndef rayulp_once_%d", file->id);
        add_line(reader, "#define rayulp_once_%d", file->id);
        add_origin(reader);
    } else if (token_is(directive, "version")) {
        if (reader->out.version == 0) {
            reader->out.version = (int)strtol(first.start, nullptr, 10);
            reader->out.says_es = token_is(token_next(first.end), "es");
        }
        add_line(reader, " ");
    } else {
        bool is_dropped =
            token_is(directive, "line") || (token_is(directive, "extension") &&
                                            (token_is(first, "GL_GOOGLE_include_directive") ||
                                             token_is(first, "GL_ARB_shading_language_include")));
        add_line(reader, "%s", is_dropped ? "" : line);
    }
}

struct shader_text shader_text_read(const char *path, const struct words *folders) {
    struct reader reader = {.folders = folders};
    enter_file(&reader, path);
    while (reader.depth > 0) {
        struct open_file *file = &reader.open[reader.depth - 1];
        if (file->rest == nullptr) {
            leave_file(&reader);
        } else {
            file->line++;
            read_line(&reader, file, strsep(&file->rest, "\n"));
        }
    }
    words_free(&reader.seen);
    return reader.out;
}

void shader_text_free(struct shader_text *text) {
    text_free(&text->code);
    text_free(&text->origins);
}

char *shader_text_origin(const char *origins, long *line) {
    const char *name = "";
    long shift = 0;
    for (char *rest; *origins != '\0' && *origins != '\n'; origins = strchr(origins, '\n') + 1) {
        long start = strtol(origins, &rest, 10);
        long start_in_file = strtol(rest, &rest, 10);
        if (start <= *line || name[0] == '\0') {
            name = rest + 1;
            shift = start_in_file - start;
        }
    }
    *line += shift;
    return string_format("%.*s", (int)strcspn(name, "\n"), name);
}
