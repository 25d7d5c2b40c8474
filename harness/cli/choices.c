#include "harness/cli/choices.h"

#include "reports/base/fail.h"

unsigned chosen_shapes(const struct options *options) {
    return options->shapes != 0 ? options->shapes : 1U << SHAPE_sphere;
}

unsigned chosen_precisions(const struct options *options) {
    return options->precisions != 0 ? options->precisions : 1U << PRECISION_F32;
}

void check_family_suits(const char *option, const char *value, const struct family *family,
                        unsigned shapes) {
    struct text suited = {};
    for (enum shape_id id = 0; id < SHAPES; id++) {
        if (family_suits(family, shape_at(id))) {
            if ((shapes >> id & 1) != 0) {
                text_free(&suited);
                return;
            }
            text_add_format(&suited, "%s%s", suited.length > 0 ? ", " : "", shape_at(id)->name);
        }
    }
    fail(STATUS_BAD_INPUT, "%s %s does not suit this shape; it needs --shape %s", option, value,
         suited.bytes);
}

unsigned chosen_families(const struct options *options, const struct shape *shape) {
    unsigned families = 0;
    for (enum family_id id = 0; id < FAMILIES; id++) {
        const struct family *family = family_at(id);
        bool is_named = (options->families >> id & 1) != 0;
        if (is_named && !options->has_all_families) {
            check_family_suits("--family", family->name, family,
                               chosen_shapes(options) | 1U << shape->id);
        }
        if ((options->families == 0 || is_named) && family_suits(family, shape)) {
            families |= 1U << id;
        }
    }
    return families;
}

struct options with_core_families(const struct options *options) {
    struct options chosen = *options;
    for (enum family_id id = 0; id < FAMILIES && options->families == 0; id++) {
        chosen.families |= (unsigned)family_at(id)->is_core << id;
        chosen.has_all_families = true;
    }
    return chosen;
}

static int only_one(const struct options *options, const char *option, unsigned bits) {
    if (__builtin_popcount(bits) != 1) {
        fail(STATUS_BAD_INPUT, "%s: %s expects exactly one here; 'rayulp list' shows the names",
             option, options->command->name);
    }
    return __builtin_ctz(bits);
}

const struct shape *chosen_shape(const struct options *options) {
    return shape_at((enum shape_id)only_one(options, "--shape", chosen_shapes(options)));
}

enum precision chosen_precision(const struct options *options) {
    return (enum precision)only_one(options, "--precision", chosen_precisions(options));
}

const struct family *chosen_family(const struct options *options, const struct shape *shape,
                                   const struct family *otherwise) {
    const struct family *family =
        options->families == 0 && otherwise != nullptr
            ? otherwise
            : family_at((enum family_id)only_one(options, "--family", options->families));
    check_family_suits("--family", family->name, family, 1U << shape->id);
    return family;
}

struct generator chosen_generator(const struct options *options, const struct shape *shape,
                                  enum precision precision, const struct family *family) {
    struct generator generator =
        generator_of(shape, precision, family, options->seed, options->engine.pipeline.vector_set);
    double bounds[2];
    interval_read(options->t_min, options->t_max, precision, bounds);
    generator.t_min = bounds[0];
    generator.t_max = bounds[1];
    return generator;
}

struct case_defaults chosen_case_defaults(const struct options *options) {
    return (struct case_defaults){
        .shape = options->shapes != 0 ? chosen_shape(options) : nullptr,
        .is_precision_named = options->precisions != 0,
        .precision = chosen_precision(options),
        .t_min = options->t_min,
        .t_max = options->t_max,
    };
}
