#include "tests/support/rational_bounded.h"

#include "tests/support/rational_numbers.h"

#include <math.h>

static int box_values(const double *box, struct point p, mpq_srcptr *value) {
    for (int i = 0; i < 3; i++) {
        *value++ = minus(of(box[i]), p.at[i]);
        *value++ = minus(p.at[i], of(box[3 + i]));
    }
    return 6;
}

// The plane, and then minus each barycentric coordinate.
static int triangle_values(const double *column, struct point p, mpq_srcptr *value) {
    const struct point corner[] = {point_of(column), point_of(column + 3), point_of(column + 6)};
    struct point n = outer(from_to(corner[0], corner[1]), from_to(corner[0], corner[2]));
    value[0] = inner(from_to(corner[0], p), n);
    for (int i = 0; i < 3; i++) {
        struct point area = outer(from_to(p, corner[(i + 1) % 3]), from_to(p, corner[i]));
        value[1 + i] = over(inner(area, n), inner(n, n));
    }
    return 4;
}

// The side, the planes through a and b, and the balls there.
static int axial_values(const struct ray_case *one, struct point p, mpq_srcptr *value) {
    const double *column = &one->value[COLUMN_SHAPE];
    struct point a = point_of(column);
    struct point b = point_of(column + 3);
    mpq_srcptr ra = of(fabs(column[6]));
    mpq_srcptr rb = one->shape->id == SHAPE_capped_cone ? of(fabs(column[7])) : ra;
    mpq_srcptr length = distance_squared(a, b);
    mpq_srcptr share =
        mpq_sgn(length) != 0 ? over(inner(from_to(a, p), from_to(a, b)), length) : of(0);
    value[0] = minus(distance_squared(p, along(a, share, from_to(a, b))),
                     squared(plus(ra, times(share, minus(rb, ra)))));
    value[1] = minus(of(0), share);
    value[2] = minus(share, of(1));
    value[3] = minus(distance_squared(p, a), squared(ra));
    value[4] = minus(distance_squared(p, b), squared(ra));
    return one->shape->id == SHAPE_capsule ? 5 : 3;
}

// Returns how many there are.
static int values_at(const struct ray_case *one, double t, mpq_srcptr *value) {
    const double *column = &one->value[COLUMN_SHAPE];
    struct point p = along(point_of(&one->value[COLUMN_O]), of(t), point_of(&one->value[COLUMN_D]));
    switch (one->shape->id) {
    case SHAPE_triangle:
        return triangle_values(column, p, value);
    case SHAPE_box:
        return box_values(column, p, value);
    case SHAPE_disc:
        value[0] = inner(from_to(point_of(column), p), point_of(column + 3));
        value[1] = minus(distance_squared(p, point_of(column)), squared(of(column[6])));
        return 2;
    case SHAPE_clipped_quadric:
        value[0] = polynomial_at(column, p);
        return 1 + box_values(column + 10, p, value + 1);
    default:
        return axial_values(one, p, value);
    }
}

static bool is_invalid(const struct ray_case *one) {
    const double *column = &one->value[COLUMN_SHAPE];
    int lo = shape_find_case_column(one->shape, "lox");
    if (lo >= 0) {
        const double *box = &one->value[lo];
        return box[0] > box[3] || box[1] > box[4] || box[2] > box[5];
    }
    struct point ab = from_to(point_of(column), point_of(column + 3));
    if (one->shape->id == SHAPE_triangle) {
        struct point n = outer(ab, from_to(point_of(column), point_of(column + 6)));
        return mpq_sgn(inner(n, n)) == 0;
    }
    bool is_capped = one->shape->id == SHAPE_capped_cylinder || one->shape->id == SHAPE_capped_cone;
    return is_capped && mpq_sgn(inner(ab, ab)) == 0;
}

// A root as middle + sign sqrt(square).
struct surd {
    mpq_srcptr middle, square;
    int sign;
};

static struct surd surd_of(const struct rational_form *form, int which) {
    if (mpq_sgn(form->a) == 0) {
        return (struct surd){over(form->k, times(of(-2), form->h)), of(0), 1};
    }
    return (struct surd){minus(of(0), over(form->h, form->a)),
                         over(form->discriminant, squared(form->a)), 2 * which - 1};
}

static int sign_of_surd(struct surd x) {
    return mpq_sgn(plus(times(x.middle, size_of(x.middle)), times(of(x.sign), x.square)));
}

// The sign of x - y, from the signs and squares of x - y.middle and y - y.middle.
static int compare_surds(struct surd x, struct surd y) {
    x.middle = minus(x.middle, y.middle);
    int left = sign_of_surd(x);
    int right = y.sign * mpq_sgn(y.square);
    if (left != right) {
        return left > right ? 1 : -1;
    }
    struct surd squares = {minus(plus(squared(x.middle), x.square), y.square),
                           times(of(4), times(squared(x.middle), x.square)),
                           x.sign * mpq_sgn(x.middle)};
    return left * sign_of_surd(squares);
}

// The line falls into places: stretches have even numbers, and the roots between them odd ones.
struct line {
    const struct rational_meeting *meeting;
    int place[MAX_FORMS][2];
    int place_count;
};

static struct line line_of(const struct rational_meeting *meeting) {
    struct line line = {.meeting = meeting, .place_count = 1};
    struct surd root[2 * MAX_FORMS];
    int *place[2 * MAX_FORMS];
    int count = 0;
    for (int form = 0; form < meeting->form_count; form++) {
        for (int which = 0; which < meeting->form[form].root_count; which++) {
            struct surd next = surd_of(&meeting->form[form], which);
            int i = count++;
            for (; i > 0 && compare_surds(next, root[i - 1]) < 0; i--) {
                root[i] = root[i - 1];
                place[i] = place[i - 1];
            }
            root[i] = next;
            place[i] = &line.place[form][which];
        }
    }
    for (int i = 0; i < count; i++) {
        line.place_count += i == 0 || compare_surds(root[i], root[i - 1]) != 0 ? 2 : 0;
        *place[i] = line.place_count - 2;
    }
    return line;
}

static int sign_at(const struct line *line, int form, int place) {
    const struct rational_form *f = &line->meeting->form[form];
    int sign = rational_sign_at(f, INFINITY);
    for (int which = 0; which < f->root_count; which++) {
        sign *= (place > line->place[form][which]) - (place < line->place[form][which]);
    }
    return sign;
}

// The largest sign of the forms from `first` up to `end`.
static int highest(const struct line *line, int first, int end, int place) {
    int most = -1;
    for (int form = first; form < end; form++) {
        most = sign_at(line, form, place) > most ? sign_at(line, form, place) : most;
    }
    return most;
}

// -1 in the interior, 0 on the boundary, and 1 outside.
static int side_of_solid(const struct line *line, const struct ray_case *one, int place) {
    if (one->shape->id != SHAPE_capsule) {
        return highest(line, 0, line->meeting->form_count, place);
    }
    int side = highest(line, 1, 3, place) <= 0 ? sign_at(line, 0, place) : 1;
    for (int ball = 3; ball < 5; ball++) {
        side = sign_at(line, ball, place) < side ? sign_at(line, ball, place) : side;
    }
    return side;
}

static struct rational_crossing root_at(const struct line *line, int place) {
    for (int form = 0;; form++) {
        for (int which = 0; which < line->meeting->form[form].root_count; which++) {
            if (line->place[form][which] == place) {
                return (struct rational_crossing){.form = &line->meeting->form[form],
                                                  .which = which};
            }
        }
    }
}

static void meet_solid(struct rational_meeting *meeting, const struct line *line,
                       const struct ray_case *one) {
    int end[2] = {-1, -1};
    bool enters = false;
    for (int place = 0; place < line->place_count; place++) {
        int side = side_of_solid(line, one, place);
        end[0] = end[0] < 0 && side <= 0 ? place : end[0];
        end[1] = side <= 0 ? place : end[1];
        enters |= side < 0;
    }
    for (; meeting->count < 2 && end[0] >= 0; meeting->count++) {
        struct rational_crossing *crossing = &meeting->crossing[meeting->count];
        *crossing = root_at(line, end[meeting->count]);
        crossing->faces_front = end[meeting->count] == end[0];
        crossing->faces_back = end[meeting->count] == end[1];
        crossing->is_touch = !enters;
    }
}

static void meet_surface(struct rational_meeting *meeting, const struct line *line) {
    for (int place = 0; place < line->place_count && rational_sign_at(meeting->form, INFINITY) == 0;
         place++) {
        meeting->is_contained |= highest(line, 1, meeting->form_count, place) <= 0;
    }
    for (int which = 0; which < meeting->form->root_count; which++) {
        int place = line->place[0][which];
        int clip = highest(line, 1, meeting->form_count, place);
        int before = sign_at(line, 0, place - 1);
        int after = sign_at(line, 0, place + 1);
        if (clip <= 0) {
            meeting->crossing[meeting->count++] =
                (struct rational_crossing){meeting->form, which, after <= before, after >= before,
                                           clip == 0 || after == before};
        }
    }
}

void rational_meeting_init(struct rational_meeting *meeting, const struct ray_case *one) {
    *meeting = (struct rational_meeting){.is_invalid = is_invalid(one)};
    if (meeting->is_invalid) {
        return;
    }
    mpq_srcptr value[3][MAX_FORMS] = {};
    for (int i = 0; i < 3; i++) {
        meeting->form_count = values_at(one, i - 1, value[i]);
    }
    for (int form = 0; form < meeting->form_count; form++) {
        rational_form_through(&meeting->form[form], value[0][form], value[1][form], value[2][form]);
    }
    struct line line = line_of(meeting);
    enum shape_id id = one->shape->id;
    if (id == SHAPE_triangle || id == SHAPE_disc || id == SHAPE_clipped_quadric) {
        meet_surface(meeting, &line);
    } else {
        meet_solid(meeting, &line, one);
    }
}

void rational_meeting_clear(struct rational_meeting *meeting) {
    for (int form = 0; form < meeting->form_count; form++) {
        rational_form_clear(&meeting->form[form]);
    }
}
