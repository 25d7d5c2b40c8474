#include "reports/run/own_output.h"

#include "reports/base/fail.h"
#include "reports/base/files.h"
#include "reports/page/report.h"
#include "reports/picture/picture.h"

#include <fnmatch.h>
#include <stdio.h>
#include <sys/stat.h>

constexpr int OPENING_BYTES = 1024;

// Each pattern is for fnmatch, with a space for a NUL.
static const struct {
    const char *name, *opening;
} kinds[] = {
    [OUTPUT_REPORT] = {"a report", "@(" PAGE_OPENING "|" MARKDOWN_OPENING "\n)*"},
    // 17 bytes of header and its checksum, and 4 of length, come before the mark.
    [OUTPUT_PICTURE] = {"a picture from rayulp",
                        "?PNG????????IHDR?????????????????????tEXtSoftware " PICTURE_SOFTWARE "*"},
    // A run's summary has the same header, but other families.
    [OUTPUT_RENDER_TABLE] = {"a picture's table",
                             "shape,precision,family,kernel,sample,*,max_ulp\n*,camera,*"},
};

bool output_is_ours(const char *path, enum output_kind kind) {
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "re") : nullptr;
    if (file == nullptr) {
        return false;
    }
    char opening[OPENING_BYTES + 1] = "";
    size_t length = fread(opening, 1, OPENING_BYTES, file);
    fclose(file);
    for (size_t i = 0; i < length; i++) {
        opening[i] = (char)(opening[i] == '\0' ? ' ' : opening[i]);
    }
    return fnmatch(kinds[kind].opening, opening, FNM_EXTMATCH) == 0;
}

bool output_may_replace(const char *path, enum output_kind kind) {
    struct stat status;
    return lstat(path, &status) != 0 || (S_ISREG(status.st_mode) && status.st_size == 0) ||
           output_is_ours(path, kind);
}

void output_plan_file(const char *path, enum output_kind kind, bool force) {
    file_check_ordinary(path);
    if (!force && !output_may_replace(path, kind)) {
        fail(STATUS_BAD_INPUT, "--out %s: the file is not %s; add --force to replace it", path,
             kinds[kind].name);
    }
    file_check_can_write(path);
}
