// GoogleTest tests of a ray-plane function. CMakeLists.txt builds them.
#include <gtest/gtest.h>
#include <librayulp.h>

#include <cmath>
#include <memory>

namespace {

// It sees only the front of the plane.
int hit_plane(const rayulp_case_f32 *ray, float *t, void *) {
    const float *point = ray->shape;
    const float *normal = ray->shape + 3;
    double height = 0;
    double descent = 0;
    for (int i = 0; i < 3; i++) {
        height += (double{ray->o[i]} - point[i]) * normal[i];
        descent -= double{ray->d[i]} * normal[i];
    }
    *t = static_cast<float>(height / descent);
    return descent > 0 && *t > ray->t_min && *t < ray->t_max;
}

TEST(Plane, IsHitAccurately) {
    rayulp_settings settings = {};
    settings.shape = "plane";
    settings.contract = "faces=front";
    settings.families = "typical,far";
    rayulp_results *results = nullptr;
    rayulp_error error;
    ASSERT_EQ(rayulp_run_f32(&settings, hit_plane, nullptr, &results, &error), RAYULP_OK)
        << error.message;
    const std::unique_ptr<rayulp_results, decltype(&rayulp_free)> owner(results, rayulp_free);
    for (size_t i = 0; const rayulp_row *row = rayulp_row_at(results, i); i++) {
        EXPECT_EQ(row->failures, 0U) << row->summary;
        EXPECT_LE(row->max_ulp, 1) << row->summary;
    }
}

TEST(Plane, IsHitByTheRayFromABugReport) {
    const rayulp_case_f32 ray = {{0, 1.7F, 0}, {1, -1e-6F, 0}, 0, INFINITY, {0, 0, 0, 0, 1, 0}};
    float t = 0;
    const int hit = hit_plane(&ray, &t, nullptr);
    rayulp_verdict verdict;
    ASSERT_EQ(rayulp_judge_f32("plane", "faces=front", 1, &ray, &hit, &t, &verdict, nullptr),
              RAYULP_OK);
    EXPECT_STREQ(rayulp_outcome_name(verdict.outcome), "true_hit");
    EXPECT_LE(verdict.ulp, 1);
}

} // namespace
