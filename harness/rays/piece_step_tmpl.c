// The filter's arithmetic would give the same steps, but takes far longer to compile.
#define ARITHMETIC "harness/rays/pair_arithmetic.h"

#include "harness/rays/piece_step.h"

#include "reference/shapes/all_tmpl.h"

lanes VECTOR_NAME(piece_step)(const struct cases *cases, int row, lanes most) {
#define ROW(name) [SHAPE_##name] = name##_forms,
    static typeof(&box_forms) const forms_of[SHAPES] = {EACH_BOUNDED_SHAPE(ROW)};
    const struct shape *shape = cases->shape;
    number value[MAX_COLUMNS];
    for (int column = 0; column < MAX_COLUMNS; column++) {
        value[column] = (number){.hi = lanes_load(&cases->column[column][row])};
    }
    struct form form[MAX_FORMS];
    forms_of[shape->id](triple_at(&value[COLUMN_O]), triple_at(&value[COLUMN_D]),
                        &value[COLUMN_SHAPE], form);
    lanes nearest = {};
    for (int i = 0; i < shape->piece_count; i++) {
        lanes step = (form[i].k.hi + form[i].k.lo) / (-2 * form[i].h.hi);
        lane_mask is_nearer = lanes_abs(step) < most;
        nearest = lanes_select(is_nearer, step, nearest);
        most = lanes_select(is_nearer, lanes_abs(step), most);
    }
    return nearest;
}
