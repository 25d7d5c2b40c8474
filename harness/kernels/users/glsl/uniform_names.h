// What a shader's text says of its uniforms.
#pragma once

// Refuses a --uniform, NAME=VALUES, that could set nothing in this code.
void uniform_check_name(const char *code, const char *setting, const char *path);

// Whether the code gives an initial value to this uniform, or to the one that it is part of.
// OpenGL cannot tell that from having none, if it is zero.
bool uniform_has_initial_value(const char *code, const char *name);
