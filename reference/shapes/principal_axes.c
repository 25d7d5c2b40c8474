// In long double, whose range holds any product of a case's numbers.
#include "reference/shapes/principal_axes.h"

#include "reference/shapes/bounds.h"

typedef long double wide;

struct matrix {
    wide at[3][3];
};

struct axes {
    wide value[3];
    struct matrix vectors; // by columns
};

// Beside the largest term, a smaller one than this is taken for a zero that was rounded.
constexpr wide NEGLIGIBLE = 0x1p-20L;

static void turn_columns(struct matrix *m, int i, int j, wide cosine, wide sine) {
    for (int row = 0; row < 3; row++) {
        wide first = m->at[row][i];
        m->at[row][i] = cosine * first - sine * m->at[row][j];
        m->at[row][j] = sine * first + cosine * m->at[row][j];
    }
}

static struct matrix transposed(struct matrix m) {
    struct matrix result;
    for (int i = 0; i < 9; i++) {
        result.at[i / 3][i % 3] = m.at[i % 3][i / 3];
    }
    return result;
}

// The eigenvalues and eigenvectors of a symmetric matrix, by Jacobi's rotations.
static struct axes axes_of(struct matrix m) {
    constexpr int ROTATIONS = 24;
    struct matrix vectors = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (int rotation = 0; rotation < ROTATIONS; rotation++) {
        int i = rotation % 3;
        int j = (i + 1) % 3;
        if (m.at[i][j] != 0) {
            wide angle = atanl(2 * m.at[i][j] / (m.at[j][j] - m.at[i][i])) / 2;
            turn_columns(&m, i, j, cosl(angle), sinl(angle));
            m = transposed(m);
            turn_columns(&m, i, j, cosl(angle), sinl(angle));
            turn_columns(&vectors, i, j, cosl(angle), sinl(angle));
        }
    }
    return (struct axes){{m.at[0][0], m.at[1][1], m.at[2][2]}, vectors};
}

static wide largest_of(const wide v[3]) {
    return fmaxl(fmaxl(fabsl(v[0]), fabsl(v[1])), fabsl(v[2]));
}

static wide cofactor(const double m[9], int row, int column) {
    const double *next = &m[(row + 1) % 3 * 3];
    const double *last = &m[(row + 2) % 3 * 3];
    return (wide)next[(column + 1) % 3] * (wide)last[(column + 2) % 3] -
           (wide)next[(column + 2) % 3] * (wide)last[(column + 1) % 3];
}

// The most that the inverse of M stretches anything.
double longest_semi_axis(const double m[9]) {
    wide determinant = 0;
    struct matrix squared = {};
    for (int k = 0; k < 3; k++) {
        determinant += (wide)m[k] * cofactor(m, 0, k);
        for (int i = 0; i < 9; i++) {
            squared.at[i / 3][i % 3] += cofactor(m, i / 3, k) * cofactor(m, i % 3, k);
        }
    }
    struct axes axes = axes_of(squared);
    return determinant != 0 ? (double)(sqrtl(largest_of(axes.value)) / fabsl(determinant)) : 0;
}

// Along its axes and about its centre, a quadric is sum(curve x^2 + slope x) + constant, where each
// axis has a curve or a slope.
struct canonical {
    wide centre[3], curve[3], slope[3], constant;
};

static struct canonical complete_squares(const struct axes *axes, const double q[10]) {
    struct canonical form = {.constant = (wide)q[9]};
    wide linear[3] = {};
    for (int i = 0; i < 9; i++) {
        linear[i % 3] += axes->vectors.at[i / 3][i % 3] * (wide)q[6 + i / 3];
    }
    wide most = largest_of(axes->value);
    for (int i = 0; i < 3; i++) {
        if (fabsl(axes->value[i]) > NEGLIGIBLE * most) {
            form.curve[i] = axes->value[i];
            form.centre[i] = -linear[i] / (2 * form.curve[i]);
            form.constant += linear[i] * form.centre[i] / 2;
        } else if (fabsl(linear[i]) > NEGLIGIBLE * largest_of(linear)) {
            form.slope[i] = linear[i];
        }
    }
    return form;
}

// Moves the centre to the vertex, if it has one.
static wide radius_of(struct canonical *form) {
    const wide reach = (wide)ENDLESS_REACH;
    wide slope = hypotl(hypotl(form->slope[0], form->slope[1]), form->slope[2]);
    if (slope > 0) {
        for (int i = 0; i < 3; i++) {
            form->centre[i] -= form->constant * form->slope[i] / (slope * slope);
        }
        return largest_of(form->curve) > 0 ? reach * slope / largest_of(form->curve) : reach;
    }
    wide longest = 0;
    int real_axes = 0;
    bool is_cone = false;
    for (int i = 0; i < 3; i++) {
        is_cone |= form->constant == 0 && form->curve[i] * form->curve[(i + 1) % 3] < 0;
        if (form->curve[i] * form->constant < 0) {
            longest = fmaxl(longest, sqrtl(-form->constant / form->curve[i]));
            real_axes++;
        }
    }
    return is_cone ? reach : real_axes == 3 ? longest : reach * longest;
}

struct bounds bounds_of_polynomial(const double q[10]) {
    struct matrix second_order;
    for (int i = 0; i < 3; i++) {
        second_order.at[i][i] = (wide)q[i];
        second_order.at[i][(i + 1) % 3] = second_order.at[(i + 1) % 3][i] = (wide)q[3 + i] / 2;
    }
    struct axes axes = axes_of(second_order);
    struct canonical form = complete_squares(&axes, q);
    struct bounds bounds = {.radius = (double)radius_of(&form)};
    for (int i = 0; i < 9; i++) {
        bounds.centre[i / 3] += (double)(axes.vectors.at[i / 3][i % 3] * form.centre[i % 3]);
    }
    return bounds;
}
