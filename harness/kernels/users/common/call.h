// How a user's code is called: by the statements of --call, or by a symbol of our choosing.
#pragma once

#include "reference/precision.h"
#include "reference/shape.h"
#include "reports/base/text.h"

// Generated code gives this prefix to every name of its own, so that none clashes with the user's.
#define NAME_PREFIX "rayulp_"

// The function that holds the statements, in C and C++.
#define CALL_SYMBOL NAME_PREFIX "call"

// Adds the statements and a closing semicolon, with our variables' names prefixed. Functions and
// members keep theirs, so `hit = hit(o, d, c, r, &t)` works, and so does a file that defines `r`.
void call_add_statements(struct text *out, const char *statements, const struct shape *shape);

// What a refusal should add about the variables that the statements have. The caller frees it.
char *call_describe(const struct shape *shape, enum precision precision);

// Such as "rayulp_plane_eq_f32". The caller frees it.
char *call_symbol(const struct shape *shape, enum precision precision);
