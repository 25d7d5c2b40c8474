#include "harness/kernels/users/ways.h"

#include "harness/kernels/users/common/source_file.h"
#include "harness/kernels/users/compiled/compiled.h"
#include "harness/kernels/users/glsl/glsl.h"
#include "harness/kernels/users/library/library.h"
#include "harness/kernels/users/program/program.h"
#include "reports/base/fail.h"

#include <string.h>

static const struct way *const ways[] = {
    &compiled_way,
    &glsl_way,
    &library_way,
    &program_way,
};

static const char *or_empty(const char *text) {
    return text != nullptr ? text : "";
}

const struct way *way_of(const struct kernel_request *request) {
    for (int i = 0; i < COUNT_OF(ways); i++) {
        const struct way *way = ways[i];
        if (strcmp(or_empty(way->option), or_empty(request->option)) == 0 &&
            (way->endings == nullptr || source_file_ends_in(request->what, way->endings) ||
             source_file_ends_in(request->what, or_empty(way->other_endings)))) {
            return way;
        }
    }
    return nullptr;
}

char *ways_endings(unsigned options) {
    struct words endings = {};
    for (int i = 0; i < COUNT_OF(ways); i++) {
        if ((ways[i]->takes & options) == options) {
            words_add_line(&endings, or_empty(ways[i]->endings), "");
        }
    }
    char *list = words_list(&endings, "or");
    words_free(&endings);
    return list;
}

void ways_list(void) {
    for (int i = 0; i < COUNT_OF(ways); i++) {
        if (ways[i]->list != nullptr) {
            ways[i]->list();
        }
    }
}

void child_main(char **argv) {
    for (int i = 0; i < COUNT_OF(ways) && argv[0] != nullptr; i++) {
        for (int j = 0; j < COUNT_OF(ways[i]->roles); j++) {
            const struct child_role *role = &ways[i]->roles[j];
            if (role->name != nullptr && strcmp(argv[0], role->name) == 0) {
                child_run(role->main, argv + 1);
            }
        }
    }
    fail(STATUS_BAD_INPUT, CHILD_FLAG " is for rayulp's own use");
}
