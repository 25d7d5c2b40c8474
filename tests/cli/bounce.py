"""The bounce command."""

import math
import random
import struct

from command import CommandTest, rows
from user_code import SHAPES

FLAT = ["plane", "plane-eq", "triangle", "disc"]
METHODS = ["t_min", "fixed", "scaled", "ulps"]


def f32(x):
    return struct.unpack("f", struct.pack("f", x))[0]


def unit(v):
    length = math.hypot(*v)
    return [x / length for x in v]


def by_ulps(x, ulps):
    """One coordinate of the offset of Ray Tracing Gems, chapter 6."""
    if abs(x) < 1 / 32:
        return f32(x + ulps * 2**-24)
    (bits,) = struct.unpack("i", struct.pack("f", x))
    return struct.unpack("f", struct.pack("i", bits + (-int(ulps) if x < 0 else int(ulps))))[0]


def reflection(case, t, method, epsilon):
    """The cells of the ray that leaves a sphere's hit, worked out apart from rayulp."""
    o, d, c = ([float(case[name + axis]) for axis in "xyz"] for name in "odc")
    p = [f32(x + f32(t * y)) for x, y in zip(o, d)]
    n, d = unit([x - y for x, y in zip(p, c)]), unit(d)
    cosine = sum(x * y for x, y in zip(d, n))
    d = [f32(x) for x in unit([x - 2 * cosine * y for x, y in zip(d, n)])]
    n = [f32(x if cosine < 0 else -x) for x in n]
    if method == "ulps":
        p = [by_ulps(x, epsilon * y) for x, y in zip(p, n)]
    elif method != "t_min":
        step = f32(f32(epsilon) * (max(map(abs, p)) if method == "scaled" else 1))
        p = [f32(x + f32(step * y)) for x, y in zip(p, n)]
    return [*p, *d, *c, case["r"], epsilon if method == "t_min" else 0]


def share_that_hit_a_floor_again(distance, rays=20000):
    """For the plane z = 0 in f64, apart from rayulp. Any point off it gives one self-hit in two."""
    draw = random.Random(1)
    off = 0
    for _ in range(rays):
        height, slope = distance * draw.uniform(0.1, 2), -draw.random()
        off += height + (-height / slope) * slope != 0
    return off / (2 * rays)


def smallest_clean(table, method):
    clean = [row for row in table if row["method"] == method and row["self_hits"] == "0"]
    return min(clean, key=lambda row: float(row["epsilon"]), default=None)


class Bounce(CommandTest):
    def bounce(self, *args, rays=3000):
        self.printed = self.rayulp("bounce", "--rays", rays, "--out", "out", "--force", *args)
        return rows(self.dir / "out/bounce.csv")

    def unit_sphere_from(self, distance, kernel):
        return self.bounce("--distance", distance, "--kernel", kernel, "c=0,0,0", "r=1")

    def test_dark_rings_from_1000_but_not_from_10(self):
        def at_usual_t_min(table):
            (row,) = (row for row in table if (row["method"], row["epsilon"]) == ("t_min", "0.001"))
            return int(row["reflected_self_hits"]) / (int(row["rays"]) / 2)

        near = self.unit_sphere_from(10, "naive")
        far = self.unit_sphere_from(1000, "naive")
        self.assertLess(at_usual_t_min(near), 0.001)
        self.assertGreater(at_usual_t_min(far), 0.2)
        # The discriminant's error grows with the square of the distance.
        near_offset = float(smallest_clean(near, "fixed")["epsilon"])
        far_offset = float(smallest_clean(far, "fixed")["epsilon"])
        self.assertTrue(5e-6 <= near_offset <= 5e-5, near_offset)
        self.assertTrue(0.05 <= far_offset <= 0.5, far_offset)
        t_min = smallest_clean(far, "t_min")
        self.assertGreater(int(t_min["lost_hits"]), 0)
        self.assertRegex(self.printed, rf"t_min +{t_min['epsilon']} +[0-9.]+%")
        self.assertRegex(self.printed.splitlines()[-1], "^naive: an offset of .* gave no self-hit")
        better = self.unit_sphere_from(1000, "gems")
        self.assertLess(float(smallest_clean(better, "fixed")["epsilon"]), far_offset / 50)

    def test_counts_match_rays_spawned_by_hand(self):
        table = self.bounce("--kernel", "naive", rays=1000)
        first = self.rayulp("generate", "--rays", 1000)
        answers = rows(self.rayulp("solve", "-", "--kernel", "naive", input=first))
        hits = [
            (case, float(answer["t"]))
            for case, answer in zip(rows(first), answers)
            if answer["outcome"] == "true_hit"
        ]
        for cure in [
            ("t_min", "1e-06"),
            ("fixed", "5e-07"),
            ("scaled", "2e-07"),
            ("ulps", "8"),
        ]:
            lines = ["ox,oy,oz,dx,dy,dz,cx,cy,cz,r,t_min"]
            lines += [",".join(map(str, reflection(*hit, cure[0], float(cure[1])))) for hit in hits]
            again = rows(self.rayulp("solve", "-", "--kernel", "naive", input="\n".join(lines)))
            self_hits = sum(answer["t"] != "" for answer in again)
            (row,) = (row for row in table if (row["method"], row["epsilon"]) == cure)
            self.assertGreater(self_hits, 20, cure)
            self.assertEqual(int(row["reflected_self_hits"]), self_hits, cure)
            self.assertEqual(int(row["rays"]), 2 * len(hits))

    def share_of_self_hits(self, words):
        bare = self.bounce("--kernel", "stable", *words.split(), rays=2000)[0]
        return int(bare["self_hits"]) / int(bare["rays"])

    def test_a_floor_is_hit_again_as_often_as_by_any_rays(self):
        expected = share_that_hit_a_floor_again(1e4)
        self.assertGreater(expected, 0.04)
        for scene in (
            "p=0,0,0 n=0,0,1",
            "p=0,0,5 n=0,0,1",
            "--shape plane-eq n=0,0,1 w=0",
        ):
            share = self.share_of_self_hits(f"--precision f64 --distance 1e4 {scene}")
            self.assertAlmostEqual(share, expected, delta=0.015, msg=scene)

    def test_hit_points_are_no_luckier_in_f64_than_in_f32(self):
        for scene in [
            "p=0,0,0 n=0,0,1",
            "--shape plane --distance 100",
            "--distance 16 c=0,0,0 r=1",
            "--distance 16 --shape ellipsoid c=0,0,0 m=1,0,0,0,1,0,0,0,1",
            "--distance 16 --shape cylinder c=0,0,0 u=0,0,1 r=1",
            "--distance 16 --shape cone c=0,0,0 u=0,0,1",
            "--distance 16 --shape paraboloid c=0,0,0 u=0,0,1",
            "--distance 16 --shape quadric",
        ]:
            narrow, wide = (self.share_of_self_hits(f"--precision f{n} {scene}") for n in (32, 64))
            self.assertAlmostEqual(wide / narrow, 1, delta=0.3, msg=scene)

    def test_claims_nothing_that_it_did_not_try(self):
        self.bounce("--kernel", "stable", "--shape", "plane", rays=500)
        self.assertIn("there was no real hit to lose", self.printed)
        self.bounce("--kernel", "gems", rays=20)
        self.assertIn("too few to choose an epsilon", self.printed)

    def test_says_what_a_kernels_own_epsilon_loses(self):
        self.write(
            "own.c",
            """#include <math.h>
            int rayulp_sphere_f32(const float *o, const float *d, const float *c, float t_min,
                                  float t_max, float *t) {
                double x = o[0] - c[0], y = o[1] - c[1], z = o[2] - c[2];
                double h = x * d[0] + y * d[1] + z * d[2];
                double s = sqrt(h * h - (x * x + y * y + z * z - c[3] * c[3]));
                *t = -h - s > 1 ? -h - s : -h + s;
                return *t > 1 && *t > t_min && *t < t_max;
            }""",
        )
        self.bounce("--kernel", "own.c", "--distance", 10, "r=1", rays=1000)
        self.assertRegex(self.printed, r"no epsilon was needed.* lost 1\d% of the real hits")

    def test_a_t_min_loses_the_chords_that_are_shorter(self):
        table = self.unit_sphere_from(10, "gems")
        lost = {
            row["epsilon"]: int(row["lost_hits"]) / int(row["real_hits"])
            for row in table
            if row["method"] == "t_min"
        }
        # Rays are aimed evenly out from the centre, and a chord is 2 sqrt(1 - aim^2) long.
        self.assertAlmostEqual(lost["1"], 1 - math.sqrt(0.75), delta=0.03)
        self.assertEqual(lost["5"], 1)

    def test_refraction_lengthens_the_chords(self):
        table = self.bounce("--ior", 1.5, "--kernel", "gems", "r=1")
        (row,) = (row for row in table if (row["method"], row["epsilon"]) == ("t_min", "1"))
        self.assertGreater(int(row["real_hits"]), 2000)
        self.assertEqual(row["lost_hits"], "0")

    def test_every_shape_and_precision_has_a_small_offset(self):
        for shape in SHAPES:
            for precision, most in [("f32", 1e-3), ("f64", 1e-11)]:
                with self.subTest(shape=shape, precision=precision):
                    options = [
                        "--shape",
                        shape,
                        "--precision",
                        precision,
                        "--kernel",
                        "stable",
                    ]
                    table = self.bounce(*options, rays=500)
                    self.assertEqual(list(table[0].values())[:3], [shape, precision, "typical"])
                    self.assertGreater(int(table[0]["self_hits"]), 100)
                    self.assertEqual(int(table[0]["real_hits"]) == 0, shape in FLAT)
                    clean = smallest_clean(table, "fixed")
                    self.assertLess(float(clean["epsilon"]), most)
                    self.assertEqual(clean["lost_hits"], "0")

    def test_only_rays_into_a_solid_have_a_real_hit(self):
        for shape in ["box", "capsule", "capped-cylinder", "capped-cone"]:
            bare = self.bounce("--shape", shape, "--kernel", "stable", rays=1000)[0]
            self.assertEqual(2 * int(bare["real_hits"]), int(bare["rays"]), shape)

    def test_a_flat_box_has_nothing_behind_its_face(self):
        words = ["--kernel=stable", "o=1,2,3", "lo=-1,-1,0.3", "hi=1,1,0.3"]
        bare = self.bounce(*words)[0]
        self.assertEqual(bare["real_hits"], "0")
        self.assertEqual(bare["self_hits"], bare["exact_self_hits"])
        self.assertGreater(int(bare["self_hits"]), 0)

    def test_a_clipped_quadric_is_hit_again_only_within_its_box(self):
        words = ["--kernel=stable", "o=0,0,9", "q=1,1,1,0,0,0,0,0,0,-1", "hi=2,2,2"]
        whole = self.bounce(*words, "lo=-2,-2,-2")[0]
        self.assertEqual(2 * int(whole["real_hits"]), int(whole["rays"]))
        self.assertEqual(self.bounce(*words, "lo=-2,-2,0.5")[0]["real_hits"], "0")

    def test_a_surface_has_no_inside_to_leave_out(self):
        words = ["--shape=triangle", "--kernel=stable"]
        both = self.bounce(*words, rays=500)
        self.assertEqual(self.bounce(*words, "--contract=faces=solid", rays=500), both)

    def test_a_kernel_with_no_t_has_no_hit_point(self):
        self.assertEqual(self.bounce("--shape=box", "--kernel=conservative"), [])
        self.assertIn("no hit point to bounce from", self.printed)

    def test_a_reflection_inside_has_a_real_hit(self):
        bare = self.bounce("--kernel", "gems", "o=0.5,0,0", "c=0,0,0", "r=1")[0]
        self.assertEqual(
            (bare["family"], bare["rays"], bare["real_hits"]),
            ("camera", "6000", "3000"),
        )

    def test_the_contract_says_which_hits_are_real(self):
        front = self.bounce("--kernel", "gems", "--contract", "faces=front")[0]
        self.assertEqual(front["real_hits"], "0")
        solid = self.bounce("--kernel", "gems", "--contract", "faces=solid")[0]
        self.assertEqual(2 * int(solid["rays"]), int(front["rays"]))

    def test_says_when_no_epsilon_did(self):
        table = self.unit_sphere_from(3000, "naive")
        self.assertIsNone(smallest_clean(table, "ulps"))
        self.assertRegex(self.printed, "ulps +none did")

    def test_says_when_there_is_nothing_to_bounce_from(self):
        self.bounce("--kernel", "naive", "c=0,0,0", "r=1e30")
        self.assertIn("naive: it had no true hit", self.printed)
        self.bounce(
            "--kernel",
            "gems",
            "--contract",
            "faces=front",
            "o=0.5,0,0",
            "c=0,0,0",
            "r=1",
        )
        self.assertIn("gems: none of these rays hits the shape", self.printed)

    def test_every_family_gives_every_method_a_range(self):
        for family in [
            "degenerate",
            "scaled",
            "planet",
            "offset",
            "surface",
            "inside",
            "far",
        ]:
            table = self.bounce("--family", family, "--kernel", "gems", rays=100)
            for method in METHODS:
                epsilons = [float(row["epsilon"]) for row in table if row["method"] == method]
                self.assertGreater(len(epsilons), 20, (family, method))
                self.assertEqual(epsilons, sorted(set(epsilons)))

    def test_only_the_seed_changes_the_result(self):
        first = self.bounce("--kernel", "gems", "--threads", 1, rays=5000)
        again = self.bounce("--kernel", "gems", "--threads", 3, "--vector", "generic", rays=5000)
        self.assertEqual(first, again)
        self.assertNotEqual(first, self.bounce("--kernel", "gems", "--seed", 2, rays=5000))

    def test_refusals(self):
        self.assert_refused(["bounce", "--distance", "1"], "--distance")
        self.assert_refused(["bounce", "--distance", "10", "--family", "far"], "only one")
        self.assert_refused(["bounce", "--ior", "0"], "--ior")
        self.assert_refused(["bounce", "--family", "scaled", "r=1"], "r=", "scaled")
        self.assert_refused(["bounce", "d=0,0,1"], "d=")
        self.assert_refused(["bounce", "t_min=1"], "t_min=")
        self.assert_refused(["bounce", "o=0,0,0", "r=1"], "c= is missing")
        self.assertEqual(list(self.dir.iterdir()), [])
