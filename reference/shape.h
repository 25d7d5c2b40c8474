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

static_assert(MAX_COLUMNS <= 32, "sets of columns are the bits of an unsigned");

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
    MARGIN_COSINE,   // 2 h / sqrt(margin_scale); for a plane
};

// A part of a shape's surface, on which its form F is zero.
struct piece {
    const char *equation; // F(P), for people
    bool is_flat;         // a is always zero
};

// NAME_form gives one form, and nothing clips it.
constexpr int MAX_PIECES = 1;

// For a vector that a shape lacks. No column of a shape's own has this number.
constexpr int NO_COLUMN = 0;

struct shape {
    enum shape_id id;
    const char *name;
    struct piece pieces[MAX_PIECES];
    enum margin_kind margin;
    // Each is the first of three columns of a case, or NO_COLUMN.
    int centre_column; // the point that formulas subtract from the origin
    int axis_column;   // a normal or an axis, which must not be zero
    int column_count;
    struct column columns[MAX_SHAPE_COLUMNS];
};

// Sets the last two fields, and stops the build if there are too many.
#define COLUMNS_IN(...) (int)(sizeof((struct column[]){__VA_ARGS__}) / sizeof(struct column))
#define SHAPE_COLUMNS(...)                                                                         \
    .column_count =                                                                                \
        COLUMNS_IN(__VA_ARGS__) + 0 * (int)sizeof(struct {                                         \
                                      static_assert(COLUMNS_IN(__VA_ARGS__) <= MAX_SHAPE_COLUMNS,  \
                                                    "raise MAX_SHAPE_COLUMNS");                    \
                                      char unused;                                                 \
                                  }),                                                              \
    .columns = {__VA_ARGS__}

static inline bool shape_is_flat(const struct shape *shape) {
    return shape->pieces[0].is_flat;
}

// A ball around the shape. For an endless shape it holds the part that shows its form: a waist, an
// apex or a vertex. The radius is zero if the shape has no size, or no points.
struct bounds {
    double centre[3];
    double radius;
};

// `column` has the shape's own numbers, which must be valid.
struct bounds shape_bounds(const struct shape *shape, const double *column);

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
