#include "harness/library/names.h"

#include "version.h"

static_assert(+RAYULP_TRUE_HIT == OUTCOME_TRUE_HIT && +RAYULP_TRUE_MISS == OUTCOME_TRUE_MISS &&
              +RAYULP_FALSE_HIT == OUTCOME_FALSE_HIT && +RAYULP_FALSE_MISS == OUTCOME_FALSE_MISS &&
              +RAYULP_WRONG_ROOT == OUTCOME_WRONG_ROOT &&
              +RAYULP_NON_FINITE == OUTCOME_NON_FINITE && +RAYULP_UNJUDGED == OUTCOME_UNJUDGED);
static_assert(+RAYULP_INVALID == TRUTH_INVALID && +RAYULP_CONTAINED == TRUTH_CONTAINED &&
              +RAYULP_TANGENT == TRUTH_TANGENT && +RAYULP_HIT == TRUTH_HIT &&
              +RAYULP_MISS == TRUTH_MISS);

const char *rayulp_version(void) {
    return RAYULP_VERSION;
}

const char *rayulp_outcome_name(rayulp_outcome outcome) {
    return (unsigned)outcome < OUTCOMES ? outcome_name((enum outcome)outcome) : nullptr;
}

const char *rayulp_shape_name(size_t index) {
    return index < SHAPES ? shape_at((enum shape_id)index)->name : nullptr;
}

// Letter case is ignored, and in Turkish that needs the C locale.
static const struct shape *find_in_any_locale(const char *name) {
    locale_t callers = uselocale(newlocale(LC_ALL_MASK, "C", nullptr));
    const struct shape *shape = name != nullptr ? shape_find(name) : nullptr;
    uselocale(callers);
    return shape;
}

const char *rayulp_family_name(const char *shape, size_t index) {
    const struct shape *found = find_in_any_locale(shape);
    for (enum family_id id = 0; found != nullptr && id < FAMILIES; id++) {
        if (family_suits(family_at(id), found) && index-- == 0) {
            return family_at(id)->name;
        }
    }
    return nullptr;
}

const char *rayulp_column_name(const char *shape, size_t index) {
    const struct shape *found = find_in_any_locale(shape);
    return found != nullptr && index < (size_t)found->column_count ? found->columns[index].name
                                                                   : nullptr;
}

const struct shape *named_shape(struct call *call, const char *name) {
    const struct shape *shape = name != nullptr ? shape_find(name) : nullptr;
    if (shape == nullptr) {
        struct text known = {};
        for (size_t i = 0; i < SHAPES; i++) {
            text_add_format(&known, "%s%s", i > 0 ? ", " : "", rayulp_shape_name(i));
        }
        call_refuse(call, RAYULP_BAD_ARGUMENT, "'%.80s' is not a shape; expected one of %s",
                    name != nullptr ? name : "", known.bytes);
        text_free(&known);
    }
    return shape;
}

const struct family *named_family(struct call *call, const struct shape *shape, const char *name) {
    const struct family *family = name != nullptr ? family_find(name) : nullptr;
    if (family != nullptr && family_suits(family, shape)) {
        return family;
    }
    struct text known = {};
    for (size_t i = 0; rayulp_family_name(shape->name, i) != nullptr; i++) {
        text_add_format(&known, "%s%s", i > 0 ? ", " : "", rayulp_family_name(shape->name, i));
    }
    call_refuse(call, RAYULP_BAD_ARGUMENT,
                "'%.80s' is not a family for the shape %s; expected one of %s",
                name != nullptr ? name : "", shape->name, text_string(&known));
    text_free(&known);
    return nullptr;
}

bool named_contract(struct call *call, const char *text, struct contract *contract) {
    *contract = (struct contract){};
    return text == nullptr || text[0] == '\0' || contract_parse(text, contract) ||
           call_refuse(call, RAYULP_BAD_ARGUMENT,
                       "'%.200s' is not a contract; expected a comma list of " CONTRACT_TERMS,
                       text);
}
