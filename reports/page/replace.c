#include "reports/page/report.h"

#include <stdio.h>
#include <sys/stat.h>

bool report_may_replace(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0) {
        return true; // file_replace refuses what is no ordinary file
    }
    char start[sizeof PAGE_OPENING] = "";
    FILE *file = fopen(path, "re");
    bool is_read = file != nullptr && fgets(start, sizeof start, file) != nullptr;
    if (file != nullptr) {
        fclose(file);
    }
    return is_read &&
           (strcmp(start, PAGE_OPENING) == 0 || strcmp(start, MARKDOWN_OPENING "\n") == 0);
}
