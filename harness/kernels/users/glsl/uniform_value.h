// Gives one uniform of the current program the values that --uniform spells.
#pragma once

#include <epoxy/gl.h>

// As OpenGL describes an active one.
struct uniform {
    char name[256]; // of an array, without its [0]
    bool is_array;
    GLint type, elements;
    GLint location; // outside a block
    GLint block;    // or -1; the rest say where it lies there
    GLint offset, array_stride, matrix_stride, is_row_major;
};

// Whether it holds numbers, as a sampler or an image does not.
bool uniform_holds_numbers(const struct uniform *uniform);

// The buffer of the uniform's block, if it has one, is bound to GL_UNIFORM_BUFFER. Returns nullptr,
// or what is wrong with the values, which the caller frees.
char *uniform_set(const struct uniform *uniform, const char *values);
