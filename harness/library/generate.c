#include "harness/library/names.h"
#include "harness/library/numbers.h"
#include "harness/rays/generator.h"
#include "reference/memory.h"

#include <stdlib.h>

struct request {
    enum precision precision;
    const char *shape, *family;
    uint64_t seed;
    struct ray_range range;
    void *cases;
};

static bool is_sound(struct call *call, const struct request *request) {
    struct ray_range range = request->range;
    if (range.first == 0 || range.first > MOST_RAYS || range.count > MOST_RAYS + 1 - range.first) {
        return call_refuse(call, RAYULP_BAD_ARGUMENT, "rays are numbered from 1 to 1e15");
    }
    return request->cases != nullptr || range.count == 0 ||
           call_refuse(call, RAYULP_BAD_ARGUMENT, "cases is NULL");
}

static void generate(struct call *call, const void *arguments) {
    const struct request *request = arguments;
    const struct shape *shape = named_shape(call, request->shape);
    const struct family *family =
        shape != nullptr ? named_family(call, shape, request->family) : nullptr;
    if (family == nullptr || !is_sound(call, request) || request->range.count == 0) {
        return;
    }
    struct generator generator =
        generator_of(shape, request->precision, family, request->seed, vector_set_widest());
    struct cases *cases = allocate(1, sizeof *cases);
    memset(request->cases, 0,
           request->range.count * CASE_NUMBERS * format_of(request->precision)->bytes);
    for (uint64_t index = 0; index < batches_for(request->range.count); index++) {
        generator_fill_batch(&generator, request->range, index, cases);
        cases_put(request->cases, index * BATCH, cases);
    }
    free(cases);
}

rayulp_status rayulp_generate_f32(const char *shape, const char *family, uint64_t seed,
                                  uint64_t first, size_t count, rayulp_case_f32 *cases,
                                  rayulp_error *error) {
    return call_run(generate,
                    &(struct request){PRECISION_F32, shape, family, seed, {first, count}, cases},
                    error);
}

rayulp_status rayulp_generate_f64(const char *shape, const char *family, uint64_t seed,
                                  uint64_t first, size_t count, rayulp_case_f64 *cases,
                                  rayulp_error *error) {
    return call_run(generate,
                    &(struct request){PRECISION_F64, shape, family, seed, {first, count}, cases},
                    error);
}
