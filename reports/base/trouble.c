#include "reports/base/trouble.h"

#include "reports/base/text.h"

#include <errno.h>
#include <string.h>

bool trouble_set(struct trouble *trouble, enum status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    *trouble = (struct trouble){status, string_format_list(format, arguments)};
    va_end(arguments);
    return false;
}

bool trouble_writing(struct trouble *trouble, const char *path) {
    return trouble_set(trouble, STATUS_TROUBLE, "cannot write %s: %s", path, strerror(errno));
}
