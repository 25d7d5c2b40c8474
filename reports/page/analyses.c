// Each analysis with its pictures, charts and tables.
#include "reports/base/number.h"
#include "reports/page/analysis_charts.h"
#include "reports/page/markup.h"
#include "reports/page/sections.h"
#include "reports/stored/rerun.h"

#include <stdlib.h>

constexpr int MOST_ROWS_SHOWN = 1000;

// A case's inputs are left out, since its command has them.
static bool is_shown(const struct sheet *sheet, int column) {
    bool is_input = false;
    for (enum shape_id id = 0; id < SHAPES && sheet_find_column(sheet, "explain") >= 0; id++) {
        is_input |= shape_find_case_column(shape_at(id), sheet_header(sheet)->cell[column]) >= 0;
    }
    return !is_input;
}

// A sweep's `over` names a length, such as altitude, but its figures are ratios, such as
// radius/altitude.
static const char *severity_of(const struct stored *analysis) {
    const char *severity = stored_fact(analysis, "severity");
    return severity[0] != '\0' ? severity : "severity";
}

static void add_cell(struct text *out, const struct stored *analysis, const struct sheet_row *row,
                     int column) {
    const char *name = sheet_header(row->sheet)->cell[column];
    const char *text = sheet_text(row, column);
    double x = 0;
    if (strcmp(name, "explain") == 0 || strcmp(name, "show") == 0) {
        html(out, "<td class=\"rest\"><code class=\"command\">%s</code></td>", text);
    } else if (strcmp(name, "over") == 0) {
        html(out, "<td>%s</td>", severity_of(analysis));
    } else if (column >= KEYS && strchr(text, '.') != nullptr &&
               number_read(text, PRECISION_F64, &x) == nullptr) {
        html(out, "<td>%s</td>", number_brief(x).text);
    } else {
        html(out, "<td>%s</td>", text);
    }
}

static void add_table(struct text *out, const struct stored *analysis, const char *path,
                      const char *file, bool is_open) {
    struct sheet *sheet = sheet_open(path, &keyed_table);
    const struct sheet_row *header = sheet_header(sheet);
    html(out,
         "<details%s><summary>%s</summary><div class=\"scroll short\"><table class=\"plain\"><tr>",
         is_open ? " open" : "", file);
    for (int column = 0; column < header->count; column++) {
        if (is_shown(sheet, column)) {
            html(out, "<th>%s</th>", header->cell[column]);
        }
    }
    const struct sheet_row *row = nullptr;
    for (int rows = 0; (row = sheet_next_row(sheet)) != nullptr && rows < MOST_ROWS_SHOWN; rows++) {
        html(out, "</tr>\n<tr>");
        for (int column = 0; column < row->count; column++) {
            if (is_shown(sheet, column)) {
                add_cell(out, analysis, row, column);
            }
        }
    }
    html(out, "</tr></table>%s</div></details>\n", row != nullptr ? "The file has more rows." : "");
    sheet_close(sheet);
}

static void add_file(struct text *out, const struct stored *analysis, const char *file) {
    if (strstr(file, ".png") != nullptr) {
        struct text png = {};
        stored_add_file(&png, analysis, file);
        html_add_png(out, &png, "The true scene beside each kernel's, with its errors marked");
    } else if (strstr(file, ".csv") != nullptr) {
        char *path = stored_file_path(analysis, file);
        size_t before = out->length;
        analysis_charts_add(out, path, file, severity_of(analysis));
        add_table(out, analysis, path, file, out->length == before);
        free(path);
    }
}

void section_analyses(struct text *out, const struct timeline *timeline) {
    for (int i = 0; i < timeline->analysis_count; i++) {
        const struct stored *analysis = timeline->analysis[i];
        html(out, "<h3>%s: %s</h3>", stored_fact(analysis, "kind"), stored_name(analysis));
        struct text command = {};
        rerun_add_whole(&command, analysis, true);
        html_add_command(out, &command);
        char *files = string_copy(stored_fact(analysis, "files"));
        for (char *rest = files, *file; (file = strsep(&rest, " ")) != nullptr;) {
            add_file(out, analysis, file);
        }
        free(files);
    }
}
