#include "harness/rays/case_file.h"

#include "harness/rays/near_miss.h"
#include "reports/base/fail.h"
#include "reports/base/number.h"

#include <limits.h>
#include <stdlib.h>
#include <strings.h>

static const char result_prefix[] = "result:";

static bool is_result_column(const char *name) {
    return strncasecmp(name, result_prefix, strlen(result_prefix)) == 0;
}

// The first shape that has a column of this name; nullptr if none does.
static const struct shape *shape_with_column(const char *name) {
    for (enum shape_id id = 0; id < SHAPES; id++) {
        if (shape_find_case_column(shape_at(id), name) >= 0) {
            return shape_at(id);
        }
    }
    return nullptr;
}

static bool is_our_column(const char *name) {
    return shape_with_column(name) != nullptr || is_result_column(name) ||
           strcasecmp(name, "shape") == 0 || strcasecmp(name, "precision") == 0;
}

static void add_result_column(struct case_file *file, const struct sheet_row *header, int column) {
    const char *name = header->cell[column] + strlen(result_prefix);
    name += strspn(name, " ");
    sheet_find_column(file->sheet, header->cell[column]); // refuses a repeat
    if (name[0] == '\0') {
        sheet_refuse(header, column, "expected a kernel's name after the colon");
    }
    if (file->result_count == MAX_KERNELS) {
        sheet_refuse(header, column, "more than the limit of %d result columns", MAX_KERNELS);
    }
    file->result_column[file->result_count] = column;
    file->result_name[file->result_count++] = name;
}

// The name of a column that the shape needs and the file lacks; nullptr if there is none.
static const char *missing_column(const struct case_file *file, const struct shape *shape) {
    for (int column = 0; column < shape_case_columns(shape); column++) {
        if (file->column[shape->id][column] < 0 && !column_is_bound(column)) {
            return shape_case_column(shape, column)->name;
        }
    }
    return nullptr;
}

static int count_missing(const struct sheet_row *header, const struct shape *shape) {
    unsigned present = 0;
    for (int column = 0; column < header->count; column++) {
        int place = shape_find_case_column(shape, header->cell[column]);
        present |= place >= 0 ? 1U << place : 0;
    }
    return shape->column_count - __builtin_popcount(present >> COLUMN_SHAPE);
}

// Lower for a shape that lacks fewer columns, and then for one that uses more.
static int misfit(const struct sheet_row *header, const struct shape *shape) {
    return count_missing(header, shape) * MAX_COLUMNS - shape->column_count;
}

// Names those of the column's shapes that fit the header best, unless one lacks more than `most`.
static void refuse_column(const struct sheet_row *header, int column, int most) {
    struct text names = {};
    int best = INT_MAX;
    for (enum shape_id id = 0; id < SHAPES; id++) {
        const struct shape *shape = shape_at(id);
        if (shape_find_case_column(shape, header->cell[column]) < 0 ||
            count_missing(header, shape) > most || misfit(header, shape) > best) {
            continue;
        }
        if (misfit(header, shape) < best) {
            text_free(&names);
        }
        best = misfit(header, shape);
        text_add_format(&names, "%s--shape %s", names.length > 0 ? " or " : "", shape->name);
    }
    if (names.length > 0) {
        sheet_refuse(header, column,
                     "this is not a column of a sphere; give %s, or add a shape column",
                     names.bytes);
    }
}

// With no shape named anywhere, a cylinder's file must not pass for a sphere's. But names such as
// ax and ra are common, and beside a complete sphere they are the file's own.
static void refuse_other_shapes(const struct sheet_row *header) {
    int sphere_lacks = count_missing(header, shape_at(SHAPE_sphere));
    for (int column = 0; column < header->count; column++) {
        const struct shape *owner = shape_with_column(header->cell[column]);
        if (owner == nullptr || owner->id == SHAPE_sphere) {
            continue;
        }
        if (!shape_is_bounded(owner)) {
            refuse_column(header, column, MAX_COLUMNS);
        } else if (sphere_lacks > 0) {
            refuse_column(header, column, sphere_lacks);
        }
    }
}

static const struct shape *default_shape(const struct case_file *file) {
    return file->defaults.shape != nullptr ? file->defaults.shape : shape_at(SHAPE_sphere);
}

static void find_columns(struct case_file *file, const struct sheet_row *header) {
    for (int column = 0; column < header->count; column++) {
        if (is_result_column(header->cell[column])) {
            add_result_column(file, header, column);
        } else if (!is_our_column(header->cell[column])) {
            near_miss_refuse(header, column);
        }
    }
    file->shape_column = sheet_find_column(file->sheet, "shape");
    file->precision_column = sheet_find_column(file->sheet, "precision");
    for (enum shape_id id = 0; id < SHAPES; id++) {
        bool may_occur = file->shape_column >= 0 || id == default_shape(file)->id;
        for (int column = 0; column < shape_case_columns(shape_at(id)) && may_occur; column++) {
            file->column[id][column] =
                sheet_find_column(file->sheet, shape_case_column(shape_at(id), column)->name);
        }
    }
}

static void need_columns(const struct case_file *file, const struct sheet_row *row,
                         const struct shape *shape) {
    const char *missing = missing_column(file, shape);
    if (missing != nullptr) {
        sheet_refuse(row, -1, "the header has no column %s, which the %s needs", missing,
                     shape->name);
    }
}

struct case_file *case_file_open(const char *path, const struct case_defaults *defaults) {
    static const struct sheet_kind kind = {is_our_column, 4, "ox,oy,oz,dx,dy,dz,cx,cy,cz,r"};
    struct case_file *file = allocate(1, sizeof *file);
    file->sheet = sheet_open(path, &kind);
    file->defaults = *defaults;
    const struct sheet_row *header = sheet_header(file->sheet);
    find_columns(file, header);
    if (file->shape_column < 0) {
        if (defaults->shape == nullptr) {
            refuse_other_shapes(header);
        }
        need_columns(file, header, default_shape(file));
    }
    return file;
}

void case_file_close(struct case_file *file) {
    sheet_close(file->sheet);
    free(file);
}

static const struct shape *shape_of_row(const struct case_file *file, const struct sheet_row *row) {
    const struct shape *named = file->defaults.shape;
    if (file->shape_column < 0) {
        return default_shape(file);
    }
    const char *text = sheet_text(row, file->shape_column);
    const struct shape *shape = text[0] == '\0' ? named : shape_find(text);
    if (shape == nullptr && text[0] == '\0') {
        sheet_refuse(row, file->shape_column,
                     "the cell is empty; name a shape in it, or with --shape");
    }
    if (shape == nullptr) {
        sheet_refuse(row, file->shape_column, "'%.60s' is not a shape; 'rayulp list' shows them",
                     text);
    }
    if (named != nullptr && shape != named) {
        sheet_refuse(row, file->shape_column, "the row says %s, but --shape says %s", shape->name,
                     named->name);
    }
    need_columns(file, row, shape);
    return shape;
}

static enum precision precision_of_row(const struct case_file *file, const struct sheet_row *row) {
    const struct case_defaults *defaults = &file->defaults;
    enum precision precision = defaults->precision;
    const char *text = sheet_text(row, file->precision_column);
    bool is_left_to_option =
        file->precision_column < 0 || (text[0] == '\0' && defaults->is_precision_named);
    if (!is_left_to_option && !precision_find(text, &precision)) {
        sheet_refuse(row, file->precision_column, "'%.60s' is not a precision; expected f32 or f64",
                     text);
    }
    if (defaults->is_precision_named && precision != defaults->precision) {
        sheet_refuse(row, file->precision_column, "the row says %s, but --precision says %s", text,
                     precision_name(defaults->precision));
    }
    return precision;
}

static double read_bound(const char *option, const char *text, enum precision precision,
                         double otherwise) {
    double bound = otherwise;
    const char *fault = text != nullptr ? number_read(text, precision, &bound) : nullptr;
    if (fault != nullptr || isnan(bound)) {
        fail(STATUS_BAD_INPUT, "%s: '%s' %s", option, text,
             fault != nullptr ? fault : "is not a number");
    }
    return bound;
}

void interval_read(const char *t_min, const char *t_max, enum precision precision,
                   double bounds[2]) {
    bounds[0] = read_bound("--t-min", t_min, precision, 0);
    bounds[1] = read_bound("--t-max", t_max, precision, INFINITY);
    if (bounds[0] > bounds[1]) {
        fail(STATUS_BAD_INPUT, "--t-min %s is above --t-max %s", number_exact(bounds[0]).text,
             number_exact(bounds[1]).text);
    }
}

static void read_interval(const struct case_file *file, const struct sheet_row *row,
                          struct ray_case *one) {
    const int *place = &file->column[one->shape->id][COLUMN_T_MIN];
    double *bounds = &one->value[COLUMN_T_MIN];
    interval_read(file->defaults.t_min, file->defaults.t_max, one->precision, bounds);
    for (int end = 0; end < 2; end++) {
        if (!sheet_is_empty(row, place[end])) {
            bounds[end] = sheet_number(row, place[end], one->precision);
            if (isnan(bounds[end])) {
                sheet_refuse(row, place[end],
                             "a bound cannot be NaN; expected a number or an empty cell");
            }
        }
    }
    if (bounds[0] > bounds[1]) {
        sheet_refuse(row, sheet_is_empty(row, place[0]) ? place[1] : place[0],
                     "t_min %s is above t_max %s", number_exact(bounds[0]).text,
                     number_exact(bounds[1]).text);
    }
}

void case_file_read_row(const struct case_file *file, const struct sheet_row *row,
                        struct ray_case *one, struct answer *results) {
    one->shape = shape_of_row(file, row);
    one->precision = precision_of_row(file, row);
    for (int column = 0; column < shape_case_columns(one->shape); column++) {
        if (!column_is_bound(column)) {
            one->value[column] =
                sheet_number(row, file->column[one->shape->id][column], one->precision);
        }
    }
    read_interval(file, row, one);
    for (int i = 0; i < file->result_count; i++) {
        bool hit = !sheet_is_empty(row, file->result_column[i]);
        results[i] = (struct answer){
            hit, hit ? sheet_number(row, file->result_column[i], one->precision) : 0};
    }
}
