#include "harness/kernels/users/compiled/compiler.h"

#include "harness/kernels/users/common/child.h"
#include "harness/kernels/users/common/source_file.h"
#include "harness/kernels/users/compiled/wrapper.h"
#include "reports/base/fail.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

// Commands make many lineups of one choice of kernels.
struct built {
    struct built *next;
    char *recipe;
    int library;
};

static struct built *all_built;
static pthread_mutex_t building = PTHREAD_MUTEX_INITIALIZER;

// Whether the flags have -x c++, or a standard of C++.
static bool flags_name_cxx(const struct kernel_request *request) {
    struct words flags = {};
    words_add_line(&flags, request->cflags != nullptr ? request->cflags : "", "--cflags");
    bool is_named = false;
    for (int i = 0; i < flags.count; i++) {
        const char *flag = flags.word[i];
        is_named |= strstr(flag, "++") != nullptr &&
                    (strncmp(flag, "-std=", 5) == 0 || strncmp(flag, "-x", 2) == 0 ||
                     (i > 0 && strcmp(flags.word[i - 1], "-x") == 0));
    }
    words_free(&flags);
    return is_named;
}

bool compiler_decides_language(const struct kernel_request *request) {
    return source_file_ends_in(request->what, ".h") && !flags_name_cxx(request);
}

static bool may_be_c(const struct kernel_request *request) {
    return source_file_ends_in(request->what, ".c") || compiler_decides_language(request);
}

const char *compiler_chosen(const struct kernel_request *request) {
    const char *chosen =
        request->compiler != nullptr ? request->compiler : getenv(may_be_c(request) ? "CC" : "CXX");
    return chosen != nullptr && strspn(chosen, " \t") < strlen(chosen) ? chosen : nullptr;
}

static void add_compiler(struct words *arguments, const struct kernel_request *request) {
    const char *chosen = compiler_chosen(request);
    const char *usual = may_be_c(request) ? "cc" : "c++";
    struct words compiler = {};
    words_add_line(&compiler, chosen != nullptr ? chosen : usual, "the compiler's name");
    words_add(arguments, "%s",
              chosen != nullptr && compiler_decides_language(request) ? LANGUAGE_OF_COMPILER
              : may_be_c(request)                                     ? "c"
                                                                      : "c++");
    words_add(arguments, "%d", compiler.count);
    words_add_all(arguments, compiler.word);
    words_free(&compiler);
}

// Out of __FILE__, that is.
static void leave_out_of_names(struct words *command, const char *folder, const char *slash) {
    if (folder != nullptr && folder[0] != '\0') {
        words_add(command, "-fmacro-prefix-map=%s%s=", folder, slash);
    }
}

// Hidden visibility lets the compiler inline as it would in a program. Dropping unused sections
// lets the file mention parts of its project that the kernel never reaches.
static void add_flags(struct words *command, const struct kernel_request *request, int source,
                      int empty_archive) {
    words_add_line(command,
                   "-O2 -fPIC -fvisibility=hidden -ffunction-sections -fdata-sections "
                   "-Wl,--gc-sections -iquote",
                   "");
    int folder_length = (int)(basename(request->what) - request->what);
    char *folder =
        string_format("%s%.*s", request->what[0] == '/' ? "" : "./", folder_length, request->what);
    words_add(command, "%s", folder);
    // An assert would put the folder into the code, which should hash alike wherever it is built.
    char *here = getcwd(nullptr, 0);
    leave_out_of_names(command, here, "/");
    leave_out_of_names(command, folder, "");
    leave_out_of_names(command, folder + (request->what[0] == '/' ? 0 : strlen("./")), "");
    free(here);
    free(folder);
    words_add(command, DESCRIPTOR_PATH, source);
    // The flags may name more files. clang complains of a -x that no file follows.
    words_add_line(command, "-x none", "");
    words_add(command, DESCRIPTOR_PATH, empty_archive);
    words_add_line(command, request->cflags != nullptr ? request->cflags : "", "--cflags");
    words_add(command, "-lm");
}

static int compile(const struct kernel_request *request, const char *text) {
    int source = memory_file_new(text);
    int library = memory_file_new("");
    int empty_archive = memory_file_new("!<arch>\n");
    struct words arguments = {};
    words_add(&arguments, "%d", library);
    add_compiler(&arguments, request);
    add_flags(&arguments, request, source, empty_archive);
    struct text error = {};
    if (!child_read_output(
            child_start(COMPILER_ROLE, &arguments, (int[]){source, library, empty_archive, -1}),
            &error)) {
        close(library);
        library = -1;
    }
    if (error.length > 0) { // its first character is the exit status
        fail((enum status)(error.bytes[0] - '0'), "cannot compile %s: %s", request->what,
             error.bytes + 1);
    }
    close(source);
    close(empty_archive);
    words_free(&arguments);
    return library;
}

int compiler_build(const struct kernel_request *request, const struct shape *shape,
                   enum precision precision) {
    char *text = c_wrap(request->what, request->call, shape, precision);
    const char *compiler = compiler_chosen(request);
    char *recipe = string_format("%s\n%s\n%s", compiler != nullptr ? compiler : "",
                                 request->cflags != nullptr ? request->cflags : "", text);
    pthread_mutex_lock(&building);
    struct built *built = all_built;
    while (built != nullptr && strcmp(built->recipe, recipe) != 0) {
        built = built->next;
    }
    if (built == nullptr) {
        built = allocate(1, sizeof *built);
        *built = (struct built){all_built, string_copy(recipe), compile(request, text)};
        all_built = built;
    }
    pthread_mutex_unlock(&building);
    free(recipe);
    free(text);
    return built->library;
}
