#include "harness/kernels/users/glsl/uniform_value.h"

#include "reports/base/fail.h"
#include "reports/base/number.h"
#include "reports/base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum scalar { SCALAR_FLOAT, SCALAR_DOUBLE, SCALAR_INT, SCALAR_UINT, SCALAR_BOOL, SCALARS };

// A vector has one column. No rows if the type is not made of numbers.
struct form {
    enum scalar scalar;
    int columns, rows;
};

static struct form form_of(GLint type) {
    static const GLint types[SCALARS][4][4] = {
        // by columns and then rows, less one
        {{GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4},
         {0, GL_FLOAT_MAT2, GL_FLOAT_MAT2x3, GL_FLOAT_MAT2x4},
         {0, GL_FLOAT_MAT3x2, GL_FLOAT_MAT3, GL_FLOAT_MAT3x4},
         {0, GL_FLOAT_MAT4x2, GL_FLOAT_MAT4x3, GL_FLOAT_MAT4}},
        {{GL_DOUBLE, GL_DOUBLE_VEC2, GL_DOUBLE_VEC3, GL_DOUBLE_VEC4},
         {0, GL_DOUBLE_MAT2, GL_DOUBLE_MAT2x3, GL_DOUBLE_MAT2x4},
         {0, GL_DOUBLE_MAT3x2, GL_DOUBLE_MAT3, GL_DOUBLE_MAT3x4},
         {0, GL_DOUBLE_MAT4x2, GL_DOUBLE_MAT4x3, GL_DOUBLE_MAT4}},
        {{GL_INT, GL_INT_VEC2, GL_INT_VEC3, GL_INT_VEC4}},
        {{GL_UNSIGNED_INT, GL_UNSIGNED_INT_VEC2, GL_UNSIGNED_INT_VEC3, GL_UNSIGNED_INT_VEC4}},
        {{GL_BOOL, GL_BOOL_VEC2, GL_BOOL_VEC3, GL_BOOL_VEC4}},
    };
    for (enum scalar scalar = 0; scalar < SCALARS; scalar++) {
        for (int i = 0; i < 4 * 4; i++) {
            if (types[scalar][i / 4][i % 4] == type) {
                return (struct form){scalar, i / 4 + 1, i % 4 + 1};
            }
        }
    }
    return (struct form){};
}

bool uniform_holds_numbers(const struct uniform *uniform) {
    return form_of(uniform->type).rows > 0;
}

static int size_of(enum scalar scalar) {
    return scalar == SCALAR_DOUBLE ? sizeof(GLdouble) : sizeof(GLint);
}

// Returns nullptr, or what is wrong, in words that follow the value.
static const char *read_scalar(const char *word, enum scalar scalar, char *to) {
    if (scalar == SCALAR_BOOL) {
        memcpy(to, &(GLint){string_has_word("true 1", word)}, sizeof(GLint));
        return string_has_word("true 1 false 0", word) ? nullptr : "is neither true nor false";
    }
    double x = 0;
    const char *error =
        number_read(word, scalar == SCALAR_FLOAT ? PRECISION_F32 : PRECISION_F64, &x);
    if (scalar == SCALAR_FLOAT) {
        memcpy(to, &(GLfloat){(GLfloat)x}, sizeof(GLfloat));
    } else if (scalar == SCALAR_DOUBLE) {
        memcpy(to, &x, sizeof x);
    } else if (x == trunc(x) && x >= (scalar == SCALAR_INT ? INT32_MIN : 0) &&
               x <= (scalar == SCALAR_INT ? INT32_MAX : (double)UINT32_MAX)) {
        memcpy(to, &(GLuint){(GLuint)(int64_t)x}, sizeof(GLuint));
    } else {
        return scalar == SCALAR_INT ? "is not an int" : "is not a uint";
    }
    return error;
}

static void set_matrices(const struct uniform *uniform, struct form form, const void *data) {
    const PFNGLUNIFORMMATRIX2FVPROC floats[3][3] = {
        {glUniformMatrix2fv, glUniformMatrix2x3fv, glUniformMatrix2x4fv},
        {glUniformMatrix3x2fv, glUniformMatrix3fv, glUniformMatrix3x4fv},
        {glUniformMatrix4x2fv, glUniformMatrix4x3fv, glUniformMatrix4fv}};
    const PFNGLUNIFORMMATRIX2DVPROC doubles[3][3] = {
        {glUniformMatrix2dv, glUniformMatrix2x3dv, glUniformMatrix2x4dv},
        {glUniformMatrix3x2dv, glUniformMatrix3dv, glUniformMatrix3x4dv},
        {glUniformMatrix4x2dv, glUniformMatrix4x3dv, glUniformMatrix4dv}};
    if (form.scalar == SCALAR_FLOAT) {
        floats[form.columns - 2][form.rows - 2](uniform->location, uniform->elements, false, data);
    } else {
        doubles[form.columns - 2][form.rows - 2](uniform->location, uniform->elements, false, data);
    }
}

static void set_vectors(const struct uniform *uniform, struct form form, const void *data) {
    const PFNGLUNIFORM1FVPROC floats[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
    const PFNGLUNIFORM1DVPROC doubles[] = {glUniform1dv, glUniform2dv, glUniform3dv, glUniform4dv};
    const PFNGLUNIFORM1IVPROC ints[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
    const PFNGLUNIFORM1UIVPROC uints[] = {glUniform1uiv, glUniform2uiv, glUniform3uiv,
                                          glUniform4uiv};
    if (form.scalar == SCALAR_FLOAT) {
        floats[form.rows - 1](uniform->location, uniform->elements, data);
    } else if (form.scalar == SCALAR_DOUBLE) {
        doubles[form.rows - 1](uniform->location, uniform->elements, data);
    } else if (form.scalar == SCALAR_UINT) {
        uints[form.rows - 1](uniform->location, uniform->elements, data);
    } else {
        ints[form.rows - 1](uniform->location, uniform->elements, data);
    }
}

static void set_in_block(const struct uniform *uniform, struct form form, const char *data) {
    int size = size_of(form.scalar);
    int column_step = uniform->is_row_major && form.columns > 1 ? size : uniform->matrix_stride;
    int row_step = uniform->is_row_major && form.columns > 1 ? uniform->matrix_stride : size;
    for (int element = 0; element < uniform->elements; element++) {
        for (int i = 0; i < form.columns * form.rows; i++, data += size) {
            int offset = uniform->offset + element * uniform->array_stride +
                         i / form.rows * column_step + i % form.rows * row_step;
            glBufferSubData(GL_UNIFORM_BUFFER, offset, size, data);
        }
    }
}

char *uniform_set(const struct uniform *uniform, const char *values) {
    struct form form = form_of(uniform->type);
    int size = size_of(form.scalar);
    char *data = allocate(strlen(values) + 1, (size_t)size);
    char *copy = string_copy(values);
    char *error = nullptr;
    int count = 0;
    for (char *rest = copy, *word; error == nullptr && (word = strsep(&rest, ",")) != nullptr;) {
        word += strspn(word, " ");
        const char *fault = read_scalar(word, form.scalar, data + count++ * size);
        error = fault != nullptr ? string_format("'%s' %s", word, fault) : nullptr;
    }
    // A driver may cut an array short after the last element that is used.
    int each = form.columns * form.rows, needed = each * uniform->elements;
    if (error == nullptr && count != needed &&
        !(uniform->is_array && count > needed && count % each == 0)) {
        error =
            string_format("expected %d value%s, and got %d", needed, needed > 1 ? "s" : "", count);
    }
    if (error == nullptr && uniform->block >= 0) {
        set_in_block(uniform, form, data);
    } else if (error == nullptr) {
        (form.columns > 1 ? set_matrices : set_vectors)(uniform, form, data);
    }
    free(copy);
    free(data);
    return error;
}
