#include "harness/kernels/users/glsl/device.h"

#include "harness/kernels/users/glsl/children.h"
#include "reports/base/number.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool device_enter(struct device *device, int es_version) {
    int version = es_version != 0 ? es_version : 430;
    const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION, version / 100, EGL_CONTEXT_MINOR_VERSION,
                             version / 10 % 10, EGL_NONE};
    if (!eglBindAPI(es_version != 0 ? EGL_OPENGL_ES_API : EGL_OPENGL_API)) {
        return false;
    }
    EGLContext context =
        eglCreateContext(device->display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    if (context == EGL_NO_CONTEXT ||
        !eglMakeCurrent(device->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        return false;
    }
    snprintf(device->name, sizeof device->name, "%s, %s%s", glGetString(GL_RENDERER),
             es_version != 0 ? "" : "OpenGL ", glGetString(GL_VERSION));
    return true;
}

static bool open_device(EGLDeviceEXT handle, struct device *device) {
    device->display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, handle, nullptr);
    if (!eglInitialize(device->display, nullptr, nullptr) || !device_enter(device, 0)) {
        return false;
    }
    device->is_software = strstr(device->name, "llvmpipe") != nullptr;
    eglDestroyContext(device->display, eglGetCurrentContext());
    // A context of one vendor's must be let go of before another's is entered.
    eglMakeCurrent(device->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    return true;
}

void devices_find(struct devices *devices) {
    // Unless the user says otherwise, drivers leave no cache files and do not talk of absent GPUs.
    setenv("MESA_SHADER_CACHE_DISABLE", "true", false);
    setenv("__GL_SHADER_DISK_CACHE", "0", false);
    setenv("EGL_LOG_LEVEL", "fatal", false);
    EGLDeviceEXT handle[MAX_DEVICES];
    EGLint count = 0;
    if (epoxy_has_egl() && epoxy_has_egl_extension(EGL_NO_DISPLAY, "EGL_EXT_platform_device")) {
        eglQueryDevicesEXT(MAX_DEVICES, handle, &count);
    }
    devices->count = 0;
    for (int i = 0; i < count; i++) {
        struct device found;
        if (open_device(handle[i], &found)) {
            int place = devices->count++;
            for (; place > 0 && devices->device[place - 1].is_software > found.is_software;
                 place--) {
                devices->device[place] = devices->device[place - 1];
            }
            devices->device[place] = found;
        }
    }
}

struct device *devices_pick(struct devices *devices, const char *wanted) {
    uint64_t number = 0;
    bool is_number = count_read(wanted, &number) && number <= MAX_DEVICES;
    for (int i = 0; i < devices->count; i++) {
        if (is_number ? number == (uint64_t)i + 1
                      : strcasestr(devices->device[i].name, wanted) != nullptr) {
            return &devices->device[i];
        }
    }
    return nullptr;
}

int device_list_main(int socket, char **) {
    struct devices devices;
    devices_find(&devices);
    for (int i = 0; i < devices.count; i++) {
        dprintf(socket, "  %d  %c  %s\n", i + 1, i == 0 ? '*' : ' ', devices.device[i].name);
    }
    if (devices.count == 0) {
        dprintf(socket, "  none: " NO_DEVICE "\n");
    }
    return EXIT_SUCCESS;
}
