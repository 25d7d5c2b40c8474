// Bullet's ray test of a sphere, from Debian's libbullet-dev:
// clang-format off
//   rayulp diagnose --kernel bullet.cpp --cflags '-I/usr/include/bullet -lBulletCollision -lLinearMath'
// clang-format on
// Bullet casts a segment, here from o to o + d, and answers with a fraction of it.
#include <btBulletCollisionCommon.h>

namespace {
btTransform placed_at(const btVector3 &point) {
    return btTransform(btMatrix3x3::getIdentity(), point);
}
} // namespace

int rayulp_sphere_f32(const float o[3], const float d[3], const float shape[], float, float,
                      float *t) {
    const btVector3 from(o[0], o[1], o[2]);
    const btVector3 to = from + btVector3(d[0], d[1], d[2]);
    btSphereShape sphere(shape[3]);
    btCollisionObject object;
    btCollisionWorld::ClosestRayResultCallback result(from, to);
    btCollisionWorld::rayTestSingle(placed_at(from), placed_at(to), &object, &sphere,
                                    placed_at({shape[0], shape[1], shape[2]}), result);
    *t = result.m_closestHitFraction;
    return result.hasHit();
}
