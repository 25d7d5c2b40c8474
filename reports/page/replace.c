#include "reports/page/report.h"
#include "reports/run/own_output.h"

bool report_may_replace(const char *path) {
    return output_may_replace(path, OUTPUT_REPORT);
}
