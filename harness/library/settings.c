#include "harness/library/settings.h"

#include "harness/library/names.h"
#include "harness/library/numbers.h"
#include "reference/memory.h"

#include <stdlib.h>

constexpr uint64_t DEFAULT_TEST_RAYS = 100'000;

static bool read_families(struct call *call, const char *list, struct settings *settings) {
    settings->are_families_named = list != nullptr && list[0] != '\0' && strcmp(list, "all") != 0;
    if (!settings->are_families_named) {
        for (enum family_id id = 0; id < FAMILIES; id++) {
            settings->families |= (unsigned)family_suits(family_at(id), settings->shape) << id;
        }
        return true;
    }
    char *copy = string_copy(list);
    for (char *rest = copy; rest != nullptr && call->status == RAYULP_OK;) {
        const char *name = strsep(&rest, ",");
        const struct family *family = named_family(call, settings->shape, name + strspn(name, " "));
        settings->families |= family != nullptr ? 1U << family->id : 0;
    }
    free(copy);
    return call->status == RAYULP_OK;
}

static bool read_interval(struct call *call, const rayulp_settings *given, enum precision precision,
                          double bounds[2]) {
    const double typed[] = {given->t_min, given->t_max != 0 ? given->t_max : (double)INFINITY};
    for (int end = 0; end < 2; end++) {
        bounds[end] = precision_round(precision, typed[end]);
        if ((bounds[end] == 0 || isinf(bounds[end])) && bounds[end] != typed[end]) {
            return call_refuse(call, RAYULP_BAD_ARGUMENT, "%s: %g is beyond the range of %s",
                               end == 0 ? "t_min" : "t_max", typed[end], precision_name(precision));
        }
    }
    return bounds[0] <= bounds[1] ||
           call_refuse(call, RAYULP_BAD_ARGUMENT, "expected t_min <= t_max, not %g and %g",
                       typed[0], typed[1]);
}

static const char *fault_of(const rayulp_settings *given) {
    for (int i = 0; i < COUNT_OF(given->reserved); i++) {
        if (given->reserved[i] != 0) {
            return "settings: the reserved fields are not zero; start from a zeroed struct, or use "
                   "a librayulp as new as its header";
        }
    }
    if (given->name != nullptr && !kernel_name_is_sound(given->name)) {
        return "name: expected one line of text, with no space at either end";
    }
    static_assert(MAX_THREADS == 1024);
    return given->rays > MOST_RAYS                              ? "rays: expected at most 1e15"
           : given->threads < 0 || given->threads > MAX_THREADS ? "threads: expected 0 to 1024"
                                                                : nullptr;
}

bool settings_read(struct call *call, const rayulp_settings *given, enum precision precision,
                   struct settings *settings) {
    const char *fault = given != nullptr ? fault_of(given) : "settings is NULL";
    if (fault != nullptr) {
        return call_refuse(call, RAYULP_BAD_ARGUMENT, "%s", fault);
    }
    *settings = (struct settings){
        .shape = named_shape(call, given->shape),
        .name = given->name != nullptr ? given->name : "callback",
        .rays = given->rays != 0 ? given->rays : DEFAULT_TEST_RAYS,
        .seed = given->seed != 0 ? given->seed : 1,
        .engine = {call_pipeline_settings(), given->threads != 0 ? given->threads : 1},
    };
    return settings->shape != nullptr &&
           named_contract(call, given->contract, &settings->contract) &&
           read_families(call, given->families, settings) &&
           read_interval(call, given, precision, settings->engine.pipeline.bounds[precision]);
}
