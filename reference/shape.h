// The shapes: their names and columns. Each one's equation is in shapes/.
#pragma once

// The table of shapes.
#define EACH_SHAPE(X)                                                                              \
    X(sphere) X(plane) X(plane_eq) X(ellipsoid) X(cylinder) X(cone) X(paraboloid) X(quadric)

#define SHAPE_ID(name) SHAPE_##name,
enum shape_id { EACH_SHAPE(SHAPE_ID) SHAPES };
#undef SHAPE_ID

// The numbers of a case, in the order in which they are stored.
constexpr int COLUMN_O = 0;
constexpr int COLUMN_D = 3;
constexpr int COLUMN_T_MIN = 6;
constexpr int COLUMN_T_MAX = 7;
constexpr int COLUMN_SHAPE = 8;
constexpr int MAX_SHAPE_COLUMNS = 12;
constexpr int MAX_COLUMNS = COLUMN_SHAPE + MAX_SHAPE_COLUMNS;

static inline bool column_is_bound(int column) {
    return column == COLUMN_T_MIN || column == COLUMN_T_MAX;
}

struct column {
    const char *name;  // in a file: "cx"
    const char *group; // on the command line and in --call: "c"
    int length_power;  // scaling the scene by s scales this number by s^length_power
};

enum margin_kind {
    MARGIN_SCALED,   // D over the form's margin_scale
    MARGIN_RELATIVE, // D / (h^2 + |a k|)
    MARGIN_COSINE,   // 2 h / sqrt(margin_scale); only for flat shapes, whose a is always zero
};

struct shape {
    enum shape_id id;
    const char *name;
    const char *equation; // F(P), for people
    enum margin_kind margin;
    bool has_axis; // the three columns from axis_column on must not all be zero
    int axis_column;
    int column_count;
    struct column columns[MAX_SHAPE_COLUMNS];
};

const struct shape *shape_at(enum shape_id id);

// nullptr if no shape has this name. Letter case is ignored.
const struct shape *shape_find(const char *name);

// How many numbers a case of this shape has, the ray's included.
static inline int shape_case_columns(const struct shape *shape) {
    return COLUMN_SHAPE + shape->column_count;
}

// Describes any of those numbers.
const struct column *shape_case_column(const struct shape *shape, int column);

// Which of those numbers has this name; -1 if none. Letter case is ignored.
int shape_find_case_column(const struct shape *shape, const char *name);

// Columns that share a group name stand side by side.
struct column_group {
    const char *name;
    int first, count;
};

// The group that starts at this column of a case. The next one starts at first + count.
struct column_group shape_group_at(const struct shape *shape, int column);
