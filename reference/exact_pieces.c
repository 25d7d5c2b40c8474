#include "reference/exact_pieces.h"

#include "reference/exact_form.h"
#include "reference/shapes/meeting_tmpl.h"

// Those of the forms that have this sign at the root.
static unsigned forms_with_sign(const struct outline *outline, struct root root, unsigned forms,
                                int sign) {
    unsigned found = 0;
    for (int i = 0; i < outline->shape->form_count; i++) {
        if ((forms >> i & 1) != 0 &&
            sign_at_root(&outline->form[i], &outline->form[root.form], root.which) == sign) {
            found |= 1U << i;
        }
    }
    return found;
}

static unsigned pieces_at(const struct outline *outline, struct root root) {
    const struct shape *shape = outline->shape;
    unsigned zeros = forms_with_sign(outline, root, ~0U, 0);
    if (shape->kind != KIND_SOLID) {
        return zeros;
    }
    unsigned holding = forms_that_hold_the_line(outline);
    unsigned pieces = 0;
    for (int i = 0; i < shape->piece_count; i++) {
        const struct form_facts *piece = &shape->forms[i];
        bool is_empty = ((piece->within | 1U << i) & ~holding) == 0; // as `slides` has it
        if (!is_empty && clipping_of(outline, root, piece->within, piece->beyond) <= 0) {
            pieces |= 1U << i;
        }
    }
    return pieces & zeros;
}

struct exact_pieces exact_pieces(const struct ray_case *one) {
    struct exact_pool *pool = exact_pool_new();
    number value[MAX_COLUMNS];
    exact_values(pool, one, value);
    struct outline outline;
    outline_of(one->shape, value, &outline);
    struct meeting meeting = meeting_of(&outline);
    struct exact_pieces pieces = {.first_form_holds_line =
                                      (forms_that_hold_the_line(&outline) & 1) != 0};
    for (int i = 0; i < meeting.count; i++) {
        pieces.on[i] = pieces_at(&outline, meeting.crossing[i]);
    }
    for (int which = 0; which < root_count(outline.form); which++) {
        pieces.beyond[which] =
            forms_with_sign(&outline, (struct root){0, which}, one->shape->forms[0].within, 1);
    }
    exact_pool_free(pool);
    return pieces;
}
