#define ARITHMETIC "harness/rays/plain_arithmetic.h"

#include "harness/analyses/bounce/spawn.h"

#include "harness/rays/normals.h"
#include "reference/shapes/quadric_tmpl.h"

// p + s v, rounded after each operation as a renderer's would be.
INLINE vec working_step(enum precision precision, vec p, lanes s, vec v) {
    return vec_round(precision, vec_add(p, vec_round(precision, vec_scale(s, v))));
}

// By Snell's law. It is NaN past the critical angle. `cosine` is that of d and n.
INLINE vec refract(vec d, vec n, lanes cosine, double ior) {
    lanes ratio = lanes_select(cosine < 0, lanes_of(1 / ior), lanes_of(ior));
    lanes along = ratio * cosine;
    lanes new_cosine = lanes_times_sign(lanes_sqrt((1 - ratio * ratio) + along * along), cosine);
    return vec_step(vec_scale(ratio, d), new_cosine - along, n);
}

struct departure {
    vec point, direction, normal;
    lanes side; // its sign is that of F where the ray goes
};

// `rows` has a bit for each lane that is wanted.
INLINE void append(struct spawned *spawned, const struct cases *from, int row, uint64_t rows,
                   struct departure departure) {
    vec d = vec_round_unit(from->precision, vec_unit(departure.direction));
    lanes side = lanes_times_sign(lanes_of(1), departure.side);
    vec n = vec_round(from->precision, vec_scale(side, departure.normal));
    const lanes ray[] = {departure.point.x, departure.point.y, departure.point.z, d.x, d.y, d.z};
    for (rows &= lane_mask_bits(vec_dot(d, d) > 0); rows != 0;) {
        int lane = rows_take(&rows, 0);
        int place = spawned->cases.count;
        struct ray_case one = cases_get(from, row + lane);
        for (int column = 0; column < COLUMN_T_MIN; column++) {
            one.value[column] = ray[column][lane];
        }
        cases_append(&spawned->cases, &one, from->ray[row + lane]);
        spawned->normal.axis[0][place] = n.x[lane];
        spawned->normal.axis[1][place] = n.y[lane];
        spawned->normal.axis[2][place] = n.z[lane];
        spawned->outward.word[place / 64] |= (uint64_t)(side[lane] > 0) << place % 64;
    }
}

void VECTOR_NAME(spawn_rays)(const struct judged_batch *judged, struct contract contract,
                             double ior, struct spawned spawned[LEAVINGS]) {
    const struct cases *cases = judged->cases;
    const struct verdicts *verdicts = judged->kernel;
    struct vectors points = {};
    for (int row = 0; row < cases->count; row += LANES) {
        vec_store(&points.axis[0][row],
                  working_step(cases->precision, vec_load(&cases->column[COLUMN_O][row]),
                               lanes_load(&verdicts->answers.t[row]),
                               vec_load(&cases->column[COLUMN_D][row])));
    }
    struct vectors normals = points;
    VECTOR_NAME(normals_find)(cases, &normals);
    bool fills_inside = contract.faces == FACES_SOLID && cases->shape->kind != KIND_SURFACE;
    memset(spawned, 0, LEAVINGS * sizeof *spawned);
    for (int row = 0; row < cases->count; row += LANES) {
        uint64_t hits = (verdicts->outcome[OUTCOME_TRUE_HIT].word[row / 64] |
                         verdicts->outcome[OUTCOME_WRONG_ROOT].word[row / 64]) &
                        ~verdicts->truths->at_start.word[row / 64];
        vec point = vec_load(&points.axis[0][row]);
        vec n = vec_load(&normals.axis[0][row]);
        vec d = vec_unit_of_any(vec_load(&cases->column[COLUMN_D][row]));
        lanes cosine = vec_dot(d, n);
        const struct departure departure[LEAVINGS] = {
            [REFLECTED] = {point, vec_step(d, -2 * cosine, n), n, -cosine},
            [TRANSMITTED] = {point, refract(d, n, cosine, ior), n, cosine},
        };
        for (enum leaving leaving = 0; leaving < LEAVINGS; leaving++) {
            // Into a solid, a ray is meant to hit at once.
            lane_mask is_wanted = (departure[leaving].side > 0) | -!fills_inside;
            append(&spawned[leaving], cases, row, hits >> row % 64 & lane_mask_bits(is_wanted),
                   departure[leaving]);
        }
    }
}

// Adds a whole number to the bits of x. Near zero, where ulps are far smaller than the hit point's
// error, it moves by a fixed step instead.
INLINE lanes move_by_ulps(enum precision precision, lanes x, lanes ulps) {
    lanes steps = lanes_nearest_integer(lanes_abs(ulps));
    steps -= lanes_where(steps > lanes_abs(ulps), lanes_of(1));
    lane_bits bits = ((lane_bits)(steps + 0x1p52) & ~EXPONENT_BITS)
                     << (53 - precision_bits(precision));
    lanes moved = lanes_select(lanes_times_sign(ulps, x) > 0, (lanes)((lane_bits)x + bits),
                               (lanes)((lane_bits)x - bits));
    lanes fixed = x + ulps * format_of(precision)->unit_roundoff;
    return lanes_round(precision, lanes_select(lanes_abs(x) < 1.0 / 32, fixed, moved));
}

INLINE vec moved_origin(enum precision precision, struct cure cure, vec p, vec n) {
    if (cure.method == METHOD_ULPS) {
        return (vec){move_by_ulps(precision, p.x, cure.epsilon * n.x),
                     move_by_ulps(precision, p.y, cure.epsilon * n.y),
                     move_by_ulps(precision, p.z, cure.epsilon * n.z)};
    }
    lanes step = lanes_round(precision, lanes_of(cure.epsilon));
    step = cure.method == METHOD_SCALED ? lanes_round(precision, step * vec_largest(p)) : step;
    return working_step(precision, p, step, n);
}

double VECTOR_NAME(spawn_cure)(const struct spawned *spawned, struct cure cure,
                               struct cases *cases) {
    const struct cases *from = &spawned->cases;
    if (from->count == 0) {
        return 0;
    }
    cases->shape = from->shape;
    cases->precision = from->precision;
    cases->count = from->count;
    memcpy(cases->ray, from->ray, sizeof cases->ray);
    memcpy(cases->column, from->column,
           (size_t)shape_case_columns(from->shape) * sizeof from->column[0]);
    if (cure.method <= METHOD_T_MIN) {
        for (int row = 0; row < BATCH; row++) {
            cases->column[COLUMN_T_MIN][row] = precision_round(from->precision, cure.epsilon);
        }
        return cure.epsilon;
    }
    lanes furthest = {};
    for (int row = 0; row < from->count; row += LANES) {
        vec p = vec_load(&from->column[COLUMN_O][row]);
        vec n = vec_load(&spawned->normal.axis[0][row]);
        vec moved = moved_origin(from->precision, cure, p, n);
        vec_store(&cases->column[COLUMN_O][row], moved);
        furthest = lanes_max(vec_dot(vec_sub(moved, p), n), furthest);
    }
    return lanes_largest(furthest);
}

// The stretch of a line between its two roots.
struct chord {
    lanes middle; // NaN if there is no such stretch
    lanes last;   // the last crossing
    lane_mask is_inside;
};

INLINE struct chord chord_of_crossings(const struct judged_batch *judged, int row) {
    lane_bits flags;
    memcpy(&flags, &judged->crossings.flags[row], sizeof flags);
    lanes first = lanes_load(&judged->crossings.t[0][row]);
    lanes last = lanes_load(&judged->crossings.t[1][row]);
    // A solid with no thickness has nothing behind the face that a ray leaves.
    lane_mask is_thin = (first == last) & -(judged->cases->shape->kind == KIND_SOLID);
    return (struct chord){lanes_select(is_thin, lanes_of((double)NAN), 0.5 * first + 0.5 * last),
                          last, (flags & CROSSING_LEADS_INSIDE) != 0};
}

// Either root may be clipped away, so the middle comes from the quadric itself.
INLINE struct chord chord_of_clipped_quadric(const struct judged_batch *judged, int row) {
    number value[MAX_COLUMNS];
    for (int column = 0; column < MAX_COLUMNS; column++) {
        value[column] = lanes_load(&judged->cases->column[column][row]);
    }
    struct form form = quadric_form(triple_at(&value[COLUMN_O]), triple_at(&value[COLUMN_D]),
                                    &value[COLUMN_SHAPE]);
    lanes first = lanes_load(&judged->crossings.t[0][row]);
    lanes second = lanes_load(&judged->crossings.t[1][row]);
    return (struct chord){lanes_select(form.a != 0, -form.h / form.a, lanes_of((double)NAN)),
                          lanes_select(second >= first, second, first), form.a > 0};
}

// A ray is meant to travel on one side of the surface. If that side is what lies between its roots,
// the first root is the surface that it leaves and the second is a real hit. Any other hit is a
// self-hit. An answer is taken for the root that it is nearer to.
struct meetings VECTOR_NAME(spawn_meetings)(const struct spawned *spawned, struct contract contract,
                                            const struct judged_batch *judged) {
    const struct verdicts *verdicts = judged->kernel;
    struct meetings meetings = {};
    for (int word = 0; word < BATCH_WORDS; word++) {
        uint64_t is_inside_between = 0;
        uint64_t is_ahead = 0;
        uint64_t kernel_is_past = 0;
        uint64_t truth_is_past = 0;
        for (int i = 0; i < 64; i += LANES) {
            int row = 64 * word + i;
            struct chord chord = judged->cases->shape->id == SHAPE_clipped_quadric
                                     ? chord_of_clipped_quadric(judged, row)
                                     : chord_of_crossings(judged, row);
            lanes middle = chord.middle;
            is_inside_between |= lane_mask_bits(chord.is_inside) << i;
            is_ahead |= lane_mask_bits((chord.last > 0) & (chord.last > middle)) << i;
            kernel_is_past |= lane_mask_bits(lanes_load(&verdicts->answers.t[row]) > middle) << i;
            truth_is_past |= lane_mask_bits(lanes_load(&verdicts->truths->t[row]) > middle) << i;
        }
        uint64_t outward = spawned->outward.word[word];
        uint64_t between = (is_inside_between ^ outward) & rows_below(judged->cases->count, word);
        uint64_t counts = contract.faces == FACES_FRONT  ? outward
                          : contract.faces == FACES_BACK ? ~outward
                                                         : UINT64_MAX;
        meetings.self_hit.word[word] =
            verdicts->reported_hit.word[word] & ~(between & kernel_is_past);
        meetings.exact_self_hit.word[word] =
            verdicts->truths->hit.word[word] & ~(between & truth_is_past);
        meetings.has_real_hit.word[word] = between & is_ahead & counts;
    }
    return meetings;
}
