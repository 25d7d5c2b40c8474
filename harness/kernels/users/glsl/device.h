// The devices that can run a compute shader with no display, through EGL.
#pragma once

#include "reports/base/text.h"

#include <epoxy/egl.h>

constexpr int MAX_DEVICES = 32;

#define NO_DEVICE "no EGL driver has OpenGL 4.3; on Debian, install libegl1 and libgl1-mesa-dri"

struct device {
    EGLDisplay display;

    bool is_software;
    char name[256]; // with the driver's version
};

// Those that have OpenGL 4.3, GPUs first. They are numbered from 1, and the first is the default.
struct devices {
    int count;
    struct device device[MAX_DEVICES];
};

void devices_find(struct devices *devices);

// `wanted` is a number or part of a name. nullptr if no device matches.
struct device *devices_pick(struct devices *devices, const char *wanted);

// Sends this thread's calls to the device, as OpenGL ES of this version, such as 310, or with 0 as
// desktop OpenGL. Its name then says which. False if it has no such version.
[[nodiscard]] bool device_enter(struct device *device, int es_version);
