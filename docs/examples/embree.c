// Embree's sphere points, through its public interface, from Debian's libembree-dev:
//
//   rayulp diagnose --kernel embree.c --cflags -lembree3
//   rayulp run --kernel embree.c --cflags -lembree3 --contract ends=closed --rays 1e5
//
// Every ray has its own sphere, so the scene is built again for each. A kernel is called by one
// thread only, which makes the static variables safe.
#include <embree3/rtcore.h>
#include <math.h>
#include <string.h>

static RTCScene scene;
static RTCGeometry geometry;
static float *point;

static void make_scene(void) {
    RTCDevice device = rtcNewDevice("threads=1");
    scene = rtcNewScene(device);
    rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
    geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_SPHERE_POINT);
    point = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT4,
                                    4 * sizeof(float), 1);
    rtcAttachGeometry(scene, geometry);
}

// Embree asks never to be given such a ray.
static int is_beyond_embree(const float v[3]) {
    return !(fabsf(v[0]) <= 1e18f && fabsf(v[1]) <= 1e18f && fabsf(v[2]) <= 1e18f);
}

int rayulp_sphere_f32(const float o[3], const float d[3], const float shape[], float t_min,
                      float t_max, float *t) {
    // Embree asserts that tnear is not negative, so such a ray starts from o + t_min d instead.
    float start = fminf(t_min, 0);
    float from[3] = {fmaf(start, d[0], o[0]), fmaf(start, d[1], o[1]), fmaf(start, d[2], o[2])};
    if (is_beyond_embree(from) || is_beyond_embree(d)) {
        return 0;
    }
    if (scene == NULL) {
        make_scene();
    }
    memcpy(point, shape, 4 * sizeof(float));
    rtcUpdateGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0);
    rtcCommitGeometry(geometry);
    rtcCommitScene(scene);

    struct RTCRayHit query = {
        .ray = {from[0], from[1], from[2], t_min - start, d[0], d[1], d[2], .tfar = t_max - start,
                .mask = ~0U},
        .hit = {.geomID = RTC_INVALID_GEOMETRY_ID},
    };
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene, &context, &query);
    *t = start + query.ray.tfar;
    return query.hit.geomID != RTC_INVALID_GEOMETRY_ID;
}
