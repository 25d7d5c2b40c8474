#include "harness/cli/against.h"

#include "reports/stored/stored_results.h"

#include <libgen.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool has_file(const char *folder, const char *name) {
    char *path = string_format("%s/%s", folder, name);
    bool exists = access(path, F_OK) == 0;
    free(path);
    return exists;
}

// The run that the path is, or whose summary it is. nullptr for a file that stands alone.
static char *folder_of(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
        return string_copy(path);
    }
    const char *slash = strrchr(path, '/');
    char *copy = string_copy(path);
    char *folder = string_copy(dirname(copy));
    free(copy);
    if (strcmp(slash != nullptr ? slash + 1 : path, "summary.csv") == 0 &&
        has_file(folder, FACTS_FILE) && has_file(folder, "ulp_histogram.csv")) {
        return folder;
    }
    free(folder);
    return nullptr;
}

struct summary_file against_read(const char *path) {
    char *folder = folder_of(path);
    if (folder == nullptr) {
        return summary_file_read(path);
    }
    struct stored baseline = stored_open(folder);
    struct summary_file summary = stored_baseline(&baseline);
    stored_close(&baseline);
    free(folder);
    return summary;
}
