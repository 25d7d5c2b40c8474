#include "harness/analyses/render/camera.h"
#include "harness/rays/vectors.h"

void VECTOR_NAME(camera_shoot)(const struct camera *camera, const struct film_points *film,
                               struct cases *cases) {
    const struct ray_case *scene = &camera->scene;
    cases->shape = scene->shape;
    cases->precision = scene->precision;
    cases->count = film->count;
    for (int row = 0; row < BATCH; row++) {
        cases->ray[row] = film->first_ray + (uint64_t)row;
    }
    for (int column = 0; column < shape_case_columns(scene->shape); column++) {
        lanes value = lanes_of(scene->value[column]);
        for (int row = 0; row < BATCH; row += LANES) {
            lanes_store(&cases->column[column][row], value);
        }
    }
    vec forward = vec_of(camera->forward);
    vec right = vec_scale(lanes_of(camera->spread), vec_of(camera->right));
    vec up = vec_scale(lanes_of(camera->spread), vec_of(camera->up));
    for (int row = 0; row < film->count; row += LANES) {
        vec aside =
            vec_step(vec_scale(lanes_load(&film->x[row]), right), lanes_load(&film->y[row]), up);
        vec_store(&cases->column[COLUMN_D][row],
                  vec_round_unit(scene->precision, vec_unit(vec_add(forward, aside))));
    }
}
