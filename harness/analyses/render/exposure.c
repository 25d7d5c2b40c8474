#include "harness/analyses/render/exposure.h"

#include "harness/analyses/render/paint.h"
#include "harness/engine/batch_job.h"
#include "harness/engine/totals.h"
#include "reports/base/fail.h"
#include "reports/base/progress.h"

#include <stdlib.h>

struct exposure {
    const struct camera *camera;
    const struct plate *plate;
    enum vector_set vector_set;
    uint64_t pixels;
    struct totals *totals;
};

static void fill(void *context, uint64_t index, void *, struct cases *cases) {
    const struct exposure *exposure = context;
    int width = exposure->plate->panel_width;
    int height = exposure->plate->panel_height;
    double half_pixel = 1.0 / (width < height ? width : height);
    struct film_points film = {.first_ray = 1 + index * BATCH,
                               .count = batch_rows(exposure->pixels, index)};
    for (int row = 0; row < film.count; row++) {
        int pixel = (int)index * BATCH + row;
        int y = pixel / width;
        film.x[row] = (2 * (pixel - y * width) + 1 - width) * half_pixel;
        film.y[row] = (height - 1 - 2 * y) * half_pixel;
    }
    (*VECTOR_PICK(camera_shoot, exposure->vector_set))(exposure->camera, &film, cases);
    progress_add((uint64_t)film.count);
}

static void take(void *context, uint64_t, const void *, const struct judged_batch *judged) {
    const struct exposure *exposure = context;
    totals_add(exposure->totals, judged);
    (*VECTOR_PICK(paint_batch, exposure->vector_set))(exposure->plate, exposure->camera, judged);
}

struct group *expose(struct pool *pool, const struct camera *camera, const struct plate *plate) {
    struct exposure exposure = {
        .camera = camera,
        .plate = plate,
        .vector_set = pool->settings.pipeline.vector_set,
        .pixels = (uint64_t)plate->panel_width * (uint64_t)plate->panel_height,
        .totals = totals_new(pool),
    };
    progress_start(exposure.pixels);
    batch_job_run(pool, (struct batch_job){batches_for(exposure.pixels), 0, fill, take, &exposure});
    progress_finish();
    char *sample = string_format("%dx%d", plate->panel_width, plate->panel_height);
    struct group *total = totals_finish(exposure.totals, "camera", sample);
    free(sample);
    return total;
}
