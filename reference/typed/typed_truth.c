#define ARITHMETIC "reference/typed/rational.h"

#include "reference/typed/typed_truth.h"

#include "reference/floor/first_hit_tmpl.h"

#include <ctype.h>
#include <strings.h>

// x is the numeral as rounded, and gives the sign. It stays as it is if there is no numeral.
static void read_numeral(const char *text, mpq_t x) {
    text += strspn(text, " \t\n\v\f\r+-");
    bool is_hex = strncasecmp(text, "0x", 2) == 0;
    text += is_hex ? 2 : 0;
    char digits[MAX_TYPED_LENGTH + 1] = "";
    long count = 0;
    long whole = -1; // digits before the point
    for (; count < MAX_TYPED_LENGTH; text++) {
        if (*text == '.') {
            whole = count;
        } else if (is_hex ? isxdigit((unsigned char)*text) : isdigit((unsigned char)*text)) {
            digits[count++] = *text;
        } else {
            break;
        }
    }
    if (count == 0) {
        return;
    }
    bool has_exponent = tolower((unsigned char)*text) == (is_hex ? 'p' : 'e');
    long exponent = (has_exponent ? strtol(text + 1, nullptr, 10) : 0) -
                    (whole < 0 ? 0 : count - whole) * (is_hex ? 4 : 1);
    bool is_negative = mpq_sgn(x) < 0;
    mpz_set_str(mpq_numref(x), digits, is_hex ? 16 : 10);
    mpz_ui_pow_ui(mpq_denref(x), is_hex ? 2 : 10, (unsigned long)labs(exponent));
    if (exponent > 0) {
        mpz_mul(mpq_numref(x), mpq_numref(x), mpq_denref(x));
        mpz_set_ui(mpq_denref(x), 1);
    }
    mpq_canonicalize(x);
    if (is_negative) {
        mpq_neg(x, x);
    }
}

static struct typed_truth truth_of_reading(struct reading hit) {
    if (!hit.is_hit) {
        bool is_contained = (hit.meeting.flags & LINE_IS_CONTAINED) != 0;
        return (struct typed_truth){.truth = is_contained ? TRUTH_CONTAINED : TRUTH_MISS,
                                    .t = (long double)NAN};
    }
    MPFR_DECL_INIT(t, 128);
    mpfr_set_q(t, hit.t.value, MPFR_RNDN);
    return (struct typed_truth){
        .truth = crossing_has(hit.flags, 0, CROSSING_IS_TOUCH) ? TRUTH_TANGENT : TRUTH_HIT,
        .t = mpfr_get_ld(t, MPFR_RNDN),
        .faces_front = crossing_has(hit.flags, 0, CROSSING_FACES_FRONT),
        .faces_back = crossing_has(hit.flags, 0, CROSSING_FACES_BACK),
    };
}

struct typed_truth typed_truth(const struct ray_case *one, const struct typed_numbers *typed,
                               struct contract contract) {
    if (case_is_invalid(one)) {
        return (struct typed_truth){.truth = TRUTH_INVALID, .t = (long double)NAN};
    }
    struct rational_cell *list = nullptr;
    number value[MAX_COLUMNS] = {};
    for (int column = 0; column < shape_case_columns(one->shape); column++) {
        double rounded = isinf(one->value[column]) ? 0 : one->value[column];
        value[column] = rational_from_double(&list, rounded);
        if (rounded != 0 && typed->text[column] != nullptr) {
            read_numeral(typed->text[column], value[column].value);
        }
    }
    const struct bound bounds[] = {{one->value[COLUMN_T_MIN], value[COLUMN_T_MIN]},
                                   {one->value[COLUMN_T_MAX], value[COLUMN_T_MAX]}};
    struct outline outline;
    outline_of(one->shape, value, &outline);
    struct typed_truth found = truth_of_reading(first_hit(&outline, bounds, contract));
    rational_free_all(list);
    return found;
}
