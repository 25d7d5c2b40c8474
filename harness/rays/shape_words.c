#include "harness/rays/shape_words.h"

#include <math.h>

#define BOX_FACES(owner)                                                                           \
    owner " face x = lox", owner " face x = hix", owner " face y = loy", owner " face y = hiy",    \
        owner " face z = loz", owner " face z = hiz"

static const struct {
    const char *extent; // of a solid, or of the part of F = 0 that a surface keeps
    const char *part[MAX_FORMS];
} words[SHAPES] = {
    [SHAPE_triangle] = {"within its edges",
                        {"the plane", "the edge ab", "the edge bc", "the edge ca"}},
    [SHAPE_disc] = {"where |P - c| <= |r|", {"the plane", "the rim"}},
    [SHAPE_clipped_quadric] = {"where lo <= P <= hi", {"the quadric", BOX_FACES("the box's")}},
    [SHAPE_box] = {"lo <= P <= hi", {BOX_FACES("the")}},
    [SHAPE_capsule] = {"all within |r| of the segment ab",
                       {"the side", "the round end at a", "the round end at b", "the seam at a",
                        "the seam at b"}},
    [SHAPE_capped_cylinder] = {"radius |r|, with flat ends at a and b",
                               {"the side", "the cap at a", "the cap at b"}},
    [SHAPE_capped_cone] = {"radius |ra| at a and |rb| at b, with flat ends",
                           {"the side", "the cap at a", "the cap at b"}},
};

void shape_add_definition(struct text *out, const struct shape *shape) {
    text_add(out, shape->kind == KIND_SOLID ? "solid" : shape->forms[0].equation);
    if (shape_is_bounded(shape)) {
        text_add_format(out, ", %s", words[shape->id].extent);
    }
}

void shape_add_parts(struct text *out, const struct shape *shape, unsigned forms) {
    for (const char *joint = ""; forms != 0; joint = (forms & (forms - 1)) != 0 ? ", " : " and ") {
        text_add_format(out, "%s%s", joint, words[shape->id].part[__builtin_ctz(forms)]);
        forms &= forms - 1;
    }
}

static bool is_zero_vector(const double v[3]) {
    return v[0] == 0 && v[1] == 0 && v[2] == 0;
}

const char *invalid_case_reason(const struct ray_case *one) {
    const struct shape *shape = one->shape;
    for (int column = 0; column < shape_case_columns(shape); column++) {
        if (!column_is_bound(column) && !isfinite(one->value[column])) {
            return "a number is NaN or infinite";
        }
    }
    return is_zero_vector(&one->value[COLUMN_D]) ? "the direction is zero"
           : shape->axis_column != NO_COLUMN     ? "the normal or axis is zero"
           : shape->corner_column != NO_COLUMN   ? "lo is above hi on an axis"
           : shape->point_count == 3             ? "a, b and c lie in one line, so it has no area"
                                                 : "a equals b, so it has no axis";
}
