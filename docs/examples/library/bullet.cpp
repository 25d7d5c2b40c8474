// Judges Bullet's ray casts against a sphere, as btCollisionWorld makes them, and writes a run
// folder for each of its two algorithms.
//
//   c++ bullet.cpp $(pkg-config --cflags --libs bullet librayulp) && ./a.out
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <btBulletCollisionCommon.h>
#include <librayulp.h>

#include <cstdio>

namespace {

struct Algorithm {
    const char *name;
    unsigned flags;
};

btVector3 vector(const float *v) {
    return {v[0], v[1], v[2]};
}

btTransform at(const btVector3 &point) {
    return btTransform(btMatrix3x3::getIdentity(), point);
}

// Bullet takes a segment's two ends, and gives the fraction of the way along it.
int cast(const rayulp_case_f32 *ray, float *t, void *algorithm) {
    const btVector3 from = vector(ray->o);
    const btVector3 to = from + vector(ray->d);
    btSphereShape sphere(btFabs(ray->shape[3]));
    btCollisionObject object;
    object.setCollisionShape(&sphere);
    object.setWorldTransform(at(vector(ray->shape)));
    btCollisionWorld::ClosestRayResultCallback closest(from, to);
    closest.m_flags = static_cast<const Algorithm *>(algorithm)->flags;
    btCollisionWorld::rayTestSingle(at(from), at(to), &object, &sphere, object.getWorldTransform(),
                                    closest);
    *t = closest.m_closestHitFraction;
    return closest.hasHit();
}

bool judge(Algorithm algorithm) {
    rayulp_settings settings = {};
    settings.name = algorithm.name;
    settings.shape = "sphere";
    settings.families = "segment";
    settings.contract = "faces=front,bounds=none";
    settings.t_max = 1;
    rayulp_results *results = nullptr;
    rayulp_error error;
    const bool done = rayulp_run_f32(&settings, cast, &algorithm, &results, &error) == RAYULP_OK &&
                      rayulp_write(results, algorithm.name, RAYULP_REPLACE, &error) == RAYULP_OK;
    std::printf("%s\n\n", done ? rayulp_total(results)->summary : error.message);
    rayulp_free(results);
    return done;
}

} // namespace

int main() {
    const bool done = judge({"subsimplex", btTriangleRaycastCallback::kF_None}) &&
                      judge({"gjk", btTriangleRaycastCallback::kF_UseGjkConvexCastRaytest});
    return done ? 0 : 1;
}
