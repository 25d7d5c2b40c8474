// A triangle in Embree's robust mode, through its public interface, from Debian's libembree-dev:
//
//   rayulp leaks --kernel embree_triangle.c --cflags -lembree3
//
// Every call has its own triangle, so the scene is built again for each. A kernel is called by one
// thread only, which makes the static variables safe.
#include <embree3/rtcore.h>
#include <string.h>

static RTCScene scene;
static RTCGeometry geometry;
static float *vertices;

static void make_scene(void) {
    RTCDevice device = rtcNewDevice("threads=1");
    scene = rtcNewScene(device);
    rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
    geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    vertices = rtcSetNewGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                                       3 * sizeof(float), 3);
    static const unsigned indices[4] = {0, 1, 2};
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, indices, 0,
                               3 * sizeof(unsigned), 1);
    rtcAttachGeometry(scene, geometry);
}

int rayulp_triangle_f32(const float o[3], const float d[3], const float corners[], float t_min,
                        float t_max, float *t) {
    if (scene == NULL) {
        make_scene();
    }
    memcpy(vertices, corners, 9 * sizeof(float));
    rtcUpdateGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0);
    rtcCommitGeometry(geometry);
    rtcCommitScene(scene);

    struct RTCRayHit query = {
        .ray = {o[0], o[1], o[2], t_min, d[0], d[1], d[2], .tfar = t_max, .mask = ~0U},
        .hit = {.geomID = RTC_INVALID_GEOMETRY_ID},
    };
    struct RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene, &context, &query);
    *t = query.ray.tfar;
    return query.hit.geomID != RTC_INVALID_GEOMETRY_ID;
}
