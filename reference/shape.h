// The shapes: their names and columns. Each one's equation is in shapes/.
#pragma once

// The table of shapes. A whole one is all of the zeros of one form.
// clang-format off
#define EACH_WHOLE_SHAPE(X) \
    X(sphere) X(plane) X(plane_eq) X(ellipsoid) X(cylinder) X(cone) X(paraboloid) X(quadric)
#define EACH_BOUNDED_SHAPE(X) \
    X(triangle) X(box) X(disc) X(capsule) X(capped_cylinder) X(capped_cone) X(clipped_quadric)
// clang-format on
#define EACH_SHAPE(X) EACH_WHOLE_SHAPE(X) EACH_BOUNDED_SHAPE(X)

#define SHAPE_ID(name) SHAPE_##name,
enum shape_id { EACH_SHAPE(SHAPE_ID) SHAPES };
#undef SHAPE_ID

// The numbers of a case, in the order in which they are stored.
constexpr int COLUMN_O = 0;
constexpr int COLUMN_D = 3;
constexpr int COLUMN_T_MIN = 6;
constexpr int COLUMN_T_MAX = 7;
constexpr int COLUMN_SHAPE = 8;
constexpr int MAX_SHAPE_COLUMNS = 16;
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
    MARGIN_OUTLINE,  // for a bounded shape: see shapes/margins_tmpl.h
};

// A function of the point, of degree two at most. A piece of a shape is the part of one form's
// zeros that the others leave. Bit i of a set stands for form i.
struct form_facts {
    const char *equation; // for people
    bool is_flat;         // a is always zero
    unsigned within;      // its piece lies where these forms are not positive,
    unsigned beyond;      // and these are not negative
};

constexpr int MAX_FORMS = 7;

enum shape_kind {
    KIND_WHOLE,   // one form, whose inside is where it is negative
    KIND_SURFACE, // one piece, with no inside
    KIND_SOLID,   // closed and convex
};

// For a vector that a shape lacks. No column of a shape's own has this number.
constexpr int NO_COLUMN = 0;

struct shape {
    enum shape_id id;
    const char *name;
    enum shape_kind kind;
    int form_count, piece_count; // the first forms have a piece each, and the rest only clip
    struct form_facts forms[MAX_FORMS];
    enum margin_kind margin;
    // Each is the first of three columns of a case, or NO_COLUMN.
    int centre_column; // the point that formulas subtract from the origin
    int axis_column;   // a normal or an axis, which must not be zero
    int corner_column; // lo, which hi follows and must not be below
    int point_count;   // so many points come first, and must not coincide or lie in one line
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
    return shape->piece_count == 1 && shape->forms[0].is_flat;
}

static inline bool shape_is_bounded(const struct shape *shape) {
    return shape->kind != KIND_WHOLE;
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
