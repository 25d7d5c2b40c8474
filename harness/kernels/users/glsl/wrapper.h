// A user's GLSL, with what makes a compute shader of it.
#pragma once

#include "harness/kernels/lineup.h"
#include "harness/kernels/users/common/exchange.h"

// The shader's interface. It writes `stamp` plus 1 for a hit, and `stamp` for a miss.
constexpr int SHADER_GROUP_SIZE = 256;
constexpr int ES_GROUP_SIZE = 128; // all that OpenGL ES promises
constexpr int TEXEL_SIZE = 16;
constexpr int CASES_UNIT = 15; // clear of the unit that a user's samplers have by default
enum shader_buffer { BUFFER_CASES, BUFFER_T, BUFFER_HIT, SHADER_BUFFERS };
#define SHADER_COUNT "rayulp_count"
#define SHADER_STAMP "rayulp_stamp"

// Part i of the source has its lines numbered from i * PART_LINES + 1. The source string number of
// #line would say it more simply, but Mesa leaves it out of most messages.
constexpr int PART_LINES = 20'000'000;
enum shader_part { PART_FILE, PART_CALL, PART_WRAPPER, SHADER_PARTS };

struct wrapped_shader {
    // A shader_text's origins, an empty line, and then all the source but its #version line.
    // nullptr if there is no --call and the file lacks the shape's symbol. The caller frees it.
    char *text;
    int es_version; // as dialect_es_version gives it
    uint64_t hash;  // of the code, its definitions and uniforms, and the call
};

struct wrapped_shader glsl_wrap(const struct kernel_request *request, struct buffer_layout layout);
