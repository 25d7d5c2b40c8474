#include "harness/kernels/users/glsl/mediump.h"

#include "reference/precision.h"

#include <epoxy/gl.h>
#include <math.h>

// A format of p bits tells 1 + 2^-i from 1 for i below p. The sum is multiplied by 1, since
// Mesa does a lone operation in highp.
static const char probe[] =
    "#version 310 es\n"
    "layout(local_size_x = 1) in;\n"
    "layout(std430, binding = 0) buffer Sums { highp vec4 sums[]; };\n"
    "void main() {\n"
    "    mediump vec2 medium = sums[gl_GlobalInvocationID.x].xy;\n"
    "    lowp vec2 low = sums[gl_GlobalInvocationID.x].zw;\n"
    "    sums[gl_GlobalInvocationID.x].x = (medium.x + medium.y) * medium.x;\n"
    "    sums[gl_GlobalInvocationID.x].z = (low.x + low.y) * low.x;\n"
    "}\n";

constexpr int TRIALS = 32;

struct trial {
    GLfloat medium, medium_step, low, low_step;
};

bool mediump_describe(struct text *out) {
    struct trial trials[TRIALS];
    for (int i = 0; i < TRIALS; i++) {
        trials[i] = (struct trial){1, ldexpf(1, -i), 1, ldexpf(1, -i)};
    }
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffer);
    glBufferData(GL_SHADER_STORAGE_BUFFER, sizeof trials, trials, GL_STREAM_READ);
    glUseProgram(glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, (const char *[]){probe}));
    glDispatchCompute(TRIALS, 1, 1);
    glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
    const struct trial *sums =
        glMapBufferRange(GL_SHADER_STORAGE_BUFFER, 0, sizeof trials, GL_MAP_READ_BIT);
    int medium = 0, low = 0;
    for (int i = 0; i < TRIALS && sums != nullptr; i++) {
        medium += sums[i].medium != 1;
        low += sums[i].low != 1;
    }
    glDeleteBuffers(1, &buffer);
    text_add_format(
        out, "mediump has %d bits and lowp %d%s", medium, low,
        medium == precision_bits(PRECISION_F32) ? ", though a phone may give mediump only 11" : "");
    return medium > 0 && glGetError() == GL_NO_ERROR;
}
