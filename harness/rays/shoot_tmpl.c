#include "harness/rays/families/all.h"
#include "harness/rays/scenes/all.h"
#include "harness/rays/vector_steps.h"

// The three steps each go over a strip of rays. Apart, their loops are short enough for the
// processor to overlap their divisions and square roots.
constexpr int STRIP = 32;
constexpr int STRIP_VECTORS = STRIP / LANES;

struct strip {
    struct layout layout[STRIP_VECTORS];
    struct patch patch[STRIP_VECTORS];
};

typedef void strip_step(const struct generator *generator, const struct draws *draws,
                        struct cases *cases, int row, struct strip *strip);

// `restrict` tells the compiler that writing a ray does not change the generator.
#define STRIP_STEP(function, statement)                                                            \
    static void function(const struct generator *restrict generator,                               \
                         const struct draws *restrict draws, struct cases *restrict cases,         \
                         int row, struct strip *restrict strip) {                                  \
        struct shot shot = {generator, scenes[generator->shape->id], draws, cases, row};           \
        for (int i = 0; i < STRIP_VECTORS; i++, shot.row += LANES) {                               \
            statement;                                                                             \
        }                                                                                          \
    }

#define FAMILY_STEPS(name)                                                                         \
    STRIP_STEP(lay_out_##name, name##_lay_out(&shot, &strip->layout[i]))                           \
    STRIP_STEP(aim_##name, name##_aim(&shot, &strip->patch[i]))
#define SHAPE_STEP(name)                                                                           \
    STRIP_STEP(place_##name, name##_place(&shot, &strip->layout[i], &strip->patch[i]))
EACH_FAMILY(FAMILY_STEPS)
EACH_SHAPE(SHAPE_STEP)

void VECTOR_NAME(rays_shoot)(const struct generator *generator, const struct draws *draws,
                             struct cases *cases) {
#define FAMILY_ROW(name) {lay_out_##name, aim_##name},
#define SHAPE_ROW(name) place_##name,
    static const struct {
        strip_step *lay_out, *aim;
    } family_steps[FAMILIES] = {EACH_FAMILY(FAMILY_ROW)};
    static strip_step *const place[SHAPES] = {EACH_SHAPE(SHAPE_ROW)};

    cases->shape = generator->shape;
    cases->precision = generator->precision;
    cases->count = draws->count;
    memcpy(cases->ray, draws->ray, sizeof cases->ray);
    for (int row = 0; row < BATCH; row += LANES) {
        lanes_store(&cases->column[COLUMN_T_MIN][row], lanes_of(generator->t_min));
        lanes_store(&cases->column[COLUMN_T_MAX][row], lanes_of(generator->t_max));
    }
    for (int row = 0; row < draws->count; row += STRIP) {
        struct strip strip;
        family_steps[generator->family->id].lay_out(generator, draws, cases, row, &strip);
        place[generator->shape->id](generator, draws, cases, row, &strip);
        family_steps[generator->family->id].aim(generator, draws, cases, row, &strip);
    }
}
