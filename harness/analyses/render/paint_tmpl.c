#include "harness/analyses/render/paint.h"

#include "harness/rays/normals.h"

// Lights each ray's point at t by the normal there, so that a wrong t shows as it would in a
// renderer. Most of the light is from over the viewer's left shoulder, and the rest from the eye.
static void light(const struct camera *camera, const struct cases *cases, const double *t,
                  uint8_t *ink) {
    struct vectors normals;
    for (int row = 0; row < cases->count; row += LANES) {
        vec_store(&normals.axis[0][row],
                  vec_step(vec_load(&cases->column[COLUMN_O][row]), lanes_load(&t[row]),
                           vec_load(&cases->column[COLUMN_D][row])));
    }
    VECTOR_NAME(normals_find)(cases, &normals);
    vec lamp = vec_step(vec_scale(lanes_of(-0.48), vec_of(camera->right)), lanes_of(0.64),
                        vec_of(camera->up));
    lamp = vec_step(lamp, lanes_of(-0.6), vec_of(camera->forward));
    for (int row = 0; row < cases->count; row += LANES) {
        vec n = vec_load(&normals.axis[0][row]);
        lanes facing = -vec_dot(n, vec_load(&cases->column[COLUMN_D][row]));
        lanes lit = lanes_max(lanes_times_sign(vec_dot(n, lamp), facing), lanes_of(0));
        lanes brightness = lanes_max(0.8 * lit + 0.25 * lanes_abs(facing), lanes_of(0));
        int_lanes shade = __builtin_convertvector(
            lanes_min(brightness * SHADES, lanes_of(SHADES - 1)), int_lanes);
        for (int lane = 0; lane < LANES; lane++) {
            ink[row + lane] = (uint8_t)(INK_SHADE + shade[lane]);
        }
    }
}

static void set_ink(uint8_t *ink, const struct row_set *set, bool is_inverted, int value) {
    for (int word = 0; word < BATCH_WORDS; word++) {
        for (uint64_t rows = is_inverted ? ~set->word[word] : set->word[word]; rows != 0;) {
            ink[rows_take(&rows, word)] = (uint8_t)value;
        }
    }
}

static void put_pixels(const struct plate *plate, struct box panel, const struct cases *cases,
                       const uint8_t *ink) {
    int first = (int)(cases->ray[0] - 1);
    for (int done = 0; done < cases->count;) {
        int x = (first + done) % panel.width;
        int y = (first + done) / panel.width;
        int length = cases->count - done < panel.width - x ? cases->count - done : panel.width - x;
        memcpy(picture_at(plate->picture, panel.x + x, panel.y + y), ink + done, (size_t)length);
        done += length;
    }
}

void VECTOR_NAME(paint_batch)(const struct plate *plate, const struct camera *camera,
                              const struct judged_batch *judged) {
    const struct cases *cases = judged->cases;
    uint8_t ink[BATCH];
    light(camera, cases, judged->kernel->truths->t, ink);
    set_ink(ink, &judged->kernel->truths->hit, true, INK_NOTHING);
    put_pixels(plate, plate_panel(plate, -1, false), cases, ink);
    for (int kernel = 0; kernel < judged->kernel_count; kernel++) {
        const struct verdicts *verdicts = &judged->kernel[kernel];
        bool has_t = !verdicts->truths->contract.judges_only_hit;
        light(camera, cases, has_t ? verdicts->answers.t : verdicts->truths->t, ink);
        set_ink(ink, &verdicts->outcome[OUTCOME_TRUE_HIT], true, INK_NOTHING);
        for (int outcome = FIRST_FAILURE; outcome <= LAST_FAILURE; outcome++) {
            set_ink(ink, &verdicts->outcome[outcome], false, INK_FAILURE + outcome - FIRST_FAILURE);
        }
        put_pixels(plate, plate_panel(plate, kernel, false), cases, ink);
        for (int row = 0; row < BATCH; row++) {
            int bin = ulp_bin(verdicts->true_hit_ulp[row]);
            ink[row] = (uint8_t)(bin >= ULP_BINS ? INK_NOTHING
                                                 : INK_HEAT + (bin < HEATS ? bin : HEATS - 1));
        }
        put_pixels(plate, plate_panel(plate, kernel, true), cases, ink);
    }
}
