#include "harness/analyses/explain/explain_crossings.h"

#include "harness/analyses/explain/explain_truth.h"
#include "harness/rays/shape_words.h"
#include "reference/exact_pieces.h"
#include "reference/exact_steps.h"
#include "reports/terminal/terminal_table.h"

#include <stdio.h>

static void add_crossing(struct terminal_table *table, const struct shape *shape,
                         const struct crossings *crossings, int which, unsigned on) {
    bool is_front = crossing_has(crossings->flags, which, CROSSING_FACES_FRONT);
    bool is_back = crossing_has(crossings->flags, which, CROSSING_FACES_BACK);
    struct text place = {};
    unsigned named = shape->kind == KIND_SOLID ? on : on & ~1U;
    shape_add_parts(&place, shape, named);
    terminal_table_add(table, "%s", number_exact(crossings->t[which]).text);
    terminal_table_add(table, "%s", is_front && is_back ? "both" : is_front ? "front" : "back");
    terminal_table_add(table, "%s",
                       crossing_has(crossings->flags, which, CROSSING_IS_TOUCH) ? "yes" : "no");
    terminal_table_add(table, "%s", named != 0 ? text_string(&place) : "the surface");
    text_free(&place);
}

static void print_table(const struct shape *shape, const struct crossings *crossings,
                        const struct exact_pieces *pieces) {
    printf("Exactly, the line meets the %s at\n", shape->name);
    struct terminal_table table = {.align = "llll"};
    terminal_table_add_row(&table, "t|facing|touch|on");
    add_crossing(&table, shape, crossings, 0, pieces->on[0]);
    // A single point faces both ways, and is stored twice.
    if (!isnan(crossings->t[1]) && (crossings->flags & A_TANGENT) != A_TANGENT) {
        add_crossing(&table, shape, crossings, 1, pieces->on[1]);
    }
    terminal_table_print(&table);
}

static void add_clipped_roots(struct text *out, const struct ray_case *one,
                              const struct exact_pieces *pieces) {
    struct exact_steps exact = exact_steps(one);
    if (isnan(exact.root[0]) && shape_is_flat(one->shape) && !pieces->first_form_holds_line) {
        text_add(out, "It is parallel to the plane. ");
    }
    for (int which = 0; which < (exact.discriminant == 0 ? 1 : 2); which++) {
        if (pieces->beyond[which] != 0) {
            text_add(out, "It meets ");
            shape_add_parts(out, one->shape, 1);
            text_add_format(out, " at t = %s, but beyond ",
                            exact_text(PRECISION_F64, exact.root[which]).text);
            shape_add_parts(out, one->shape, pieces->beyond[which]);
            text_add(out, ". ");
        }
    }
}

void explain_crossings(const struct ray_case *one, const struct crossings *crossings) {
    const struct shape *shape = one->shape;
    struct exact_pieces pieces = exact_pieces(one);
    struct text out = {};
    putchar('\n');
    if (!isnan(crossings->t[0])) {
        print_table(shape, crossings, &pieces);
    } else if (shape->kind == KIND_SURFACE && pieces.first_form_holds_line) {
        text_add(&out, "Exactly, the line lies in ");
        shape_add_parts(&out, shape, 1);
        text_add_format(&out, ", and %s the %s. ",
                        (crossings->flags & LINE_IS_CONTAINED) != 0 ? "meets" : "passes by",
                        shape->name);
    } else {
        text_add_format(&out, "Exactly, the line misses the %s. ", shape->name);
    }
    if (shape->kind == KIND_SURFACE) {
        add_clipped_roots(&out, one, &pieces);
    }
    if (!isnan(crossings->margin)) {
        text_add_format(&out, "Its margin is %s, where 0 is on the outline.",
                        number_brief(crossings->margin).text);
    }
    while (out.length > 0 && out.bytes[out.length - 1] == ' ') {
        out.bytes[--out.length] = '\0';
    }
    paragraph_print(&out, 0);
}
