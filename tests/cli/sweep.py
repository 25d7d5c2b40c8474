import re

from command import CommandTest, rows
from user_code import SHAPES

FAILURES = ["false_hit", "false_miss", "wrong_root", "non_finite"]


# Right for origins outside the sphere, except where CONDITION holds.
DAMAGED = """#include <math.h>
int damaged(const double *o, const double *d, const double *c, double r, double *t) {
    double x = o[0] - c[0], y = o[1] - c[1], z = o[2] - c[2];
    double h = x * d[0] + y * d[1] + z * d[2], k = x * x + y * y + z * z - r * r;
    *t = -h - sqrt(h * h - k);
    return *t > 0 && !(CONDITION);
}"""


def wrong_share(row):
    return sum(int(row[name]) for name in FAILURES) / int(row["rays"])


class Sweep(CommandTest):
    def sweep(self, words, out="s"):
        told = self.rayulp("sweep", *words.split(), "--out", out, "--force")
        self.told = " ".join(told.split())
        self.safe = {
            (row["kernel"], row["measure"]): (row["safe_lo"], row["safe_hi"])
            for row in rows(self.dir / out / "safe_range.csv")
        }
        self.ends = {
            (row["kernel"], row["measure"]): (row["below"], row["above"])
            for row in rows(self.dir / out / "safe_range.csv")
        }
        return rows(self.dir / out / "sweep.csv")

    def sweep_damaged(self, condition, words):
        self.write("damaged.c", DAMAGED.replace("CONDITION", condition))
        return self.sweep(
            f"--precision f64 --kernel damaged.c --call hit=damaged(o,d,c,r,&t) {words}"
        )

    def limit(self, kernel, measure="wrong_share"):
        return float(self.safe[kernel, measure][1])

    def test_the_steps_cover_the_family_in_octaves(self):
        steps = self.sweep("--over distance --kernel naive --rays 2e4")
        self.assertEqual(
            ",".join(steps[0]),
            "shape,precision,family,kernel,over,severity_lo,severity_hi,rays,false_hit,false_miss,"
            "wrong_root,non_finite,p50_ulp,p99_ulp,max_ulp,"
            "floor_rays,floor_flips,floor_p50_ulp,floor_p99_ulp",
        )
        self.assertEqual(
            [(float(row["severity_lo"]), float(row["severity_hi"])) for row in steps],
            [(2.0**n, 2.0 ** (n + 1)) for n in range(4, 22)],
        )
        self.assertLess(wrong_share(steps[0]), 0.001)
        self.assertGreater(wrong_share(steps[-1]), 0.2)
        self.assertEqual(int(steps[0]["floor_flips"]), 0)
        self.assertGreater(int(steps[-1]["floor_flips"]), int(steps[-1]["floor_rays"]) / 10)

    def test_the_limit_is_where_a_finer_sweep_crosses_the_tolerance(self):
        self.sweep("--kernel naive --rays 1e5 --tolerance 1% r=2")
        limit = self.limit("naive")
        said = re.search(
            r"naive under 1% wrong hits and misses up to distance/radius (\d+) \(distance (\d+)\)",
            self.told,
        )
        self.assertTrue(0.9 * limit < int(said[1]) <= limit, self.told)
        self.assertTrue(1.8 * limit < int(said[2]) <= 2 * limit, self.told)
        for row in self.sweep("--kernel naive --rays 3e4 --steps 72 --seed 2 r=2"):
            if float(row["severity_hi"]) < limit / 1.25:
                self.assertLess(wrong_share(row), 0.01)
            if float(row["severity_lo"]) > limit * 1.25:
                self.assertGreater(wrong_share(row), 0.01)

    def test_each_kind_of_sentence(self):
        self.sweep("--kernel stable-unordered,exact --rays 2e3 --tolerance 0 --ulps 1")
        self.assertIn("stable-unordered no wrong hits and misses: not met even at", self.told)
        self.assertEqual(self.safe["stable-unordered", "wrong_share"], ("", ""))
        self.assertIn("exact no wrong hits and misses at every distance/radius tried", self.told)
        self.sweep("--rays 100")
        self.assertIn("So few rays cannot show a share of 0.1%", self.told)
        self.assertNotIn("never hit", self.told)
        self.sweep("--rays 100 --t-min 1e30")
        self.assertIn("never hit", self.told)

    def test_luck_does_not_set_the_floors_limit(self):
        # 1% is in doubt at about 110,000 radii. A step's 256 floors are too few to show that.
        for seed in range(1, 7):
            self.sweep(f"r=1 --kernel gems --rays 1e4 --tolerance 1% --seed {seed}")
            said = re.search(r"1% in doubt up to distance/radius (\d+)", self.told)
            self.assertTrue(55e3 <= int(said[1]) <= 125e3, (seed, said[1]))

    def test_a_small_sample_claims_little(self):
        self.sweep("--kernel exact --rays 1000")
        self.assertEqual(self.safe["exact", "wrong_share"], ("", ""))
        self.assertIn("misses: not shown, since the sample is too small to tell", self.told)
        # One ray in 1,200 or so is lost at every distance: under the tolerance, but not by much.
        self.sweep_damaged("fabs(d[0]) < 0.001", "--rays 1e4")
        self.assertEqual(self.ends["damaged", "wrong_share"][1], "unsure")

    def test_failures_below_scale_one_do_not_limit_those_above(self):
        self.sweep_damaged("k < 1e-12", "--over scale --rays 1e4 --tolerance 1%")
        low, high = map(float, self.safe["damaged", "wrong_share"])
        self.assertTrue(1e-7 < low < 1e-5 and 1e152 < high < 2e154, (low, high))
        self.assertEqual(self.ends["damaged", "wrong_share"], ("broken", "broken"))

    def test_a_band_of_failures_is_not_averaged_away(self):
        words = "--over scale r=1 --rays 2e4 --tolerance 2% --steps 8"
        steps = self.sweep_damaged("r == 0x1p100", words)
        self.assertLess(wrong_share(steps[4]), 0.01)
        self.assertEqual(self.limit("damaged"), 2.0**99)
        self.sweep_damaged("fabs(h) > 1000 && fabs(h) < 1050", "r=1 --rays 2e4 --tolerance 10%")
        self.assertTrue(900 < self.limit("damaged") <= 1000, self.safe)

    def test_a_failure_that_was_seen_is_never_inside_a_range_that_allows_none(self):
        for words in "--steps 40", "--over scale --steps 101":
            steps = self.sweep_damaged("fabs(d[0]) < 1e-4", f"{words} --rays 1000 --tolerance 0")
            low, high = (float(end or "nan") for end in self.safe["damaged", "wrong_share"])
            failing = [row for row in steps if wrong_share(row) > 0]
            self.assertTrue(failing)
            for row in failing:
                self.assertFalse(
                    low <= float(row["severity_lo"]) < float(row["severity_hi"]) <= high
                )

    def test_rays_that_cannot_hit_support_nothing(self):
        for steps in 1, 18:
            self.sweep(f"r=0.5 --kernel gems --t-max 100 --rays 2e4 --tolerance 1% --steps {steps}")
            self.assertNotIn("at every", self.told)
            self.assertIn("beyond that there are too few hits to tell", self.told)
            for measure in "wrong_share", "p99_ulp":
                self.assertTrue(150 < self.limit("gems", measure) < 220, self.safe)
                self.assertEqual(self.ends["gems", measure], ("not_swept", "untested"))
        self.assertIn("512 1024 - - - -", self.told)
        self.sweep("r=0.5 --kernel gems --t-min 100 --rays 2e4 --tolerance 1%")
        self.assertTrue(180 < float(self.safe["gems", "wrong_share"][0]) < 220, self.safe)
        self.assertEqual(self.ends["gems", "wrong_share"], ("untested", "broken"))
        self.sweep("--kernel gems --t-min 1e30 --rays 2e4")
        self.assertEqual(set(self.safe.values()), {("", "")})
        self.assertIn("not shown, since there are too few hits to tell", self.told)

    def test_only_the_scales_that_the_interval_admits_are_safe(self):
        for interval, least, most in [
            ("--t-max 1", 2.0**-75, 1),
            ("--t-max 100", 2.0**-75, 100),
            ("--t-min 100", 8, 2.0**64),
        ]:
            self.sweep(f"--over scale --kernel gems --rays 5e3 --tolerance 1% {interval}")
            low, high = map(float, self.safe["gems", "wrong_share"])
            self.assertTrue(least <= low <= 2**12 * least, (interval, low))
            self.assertTrue(most / 2**6 <= high <= most, (interval, high))

    def test_the_report_names_the_ratio_that_it_shows(self):
        for words, over, ratio in [
            ("r=0.01", "distance", "distance/radius"),
            ("r=100", "altitude", "radius/altitude"),
            ("--shape plane", "angle", "1/angle"),
        ]:
            self.sweep(f"--over {over} {words} --kernel naive --rays 1000")
            self.rayulp("report", "s", "--out", f"{over}.html")
            page = (self.dir / f"{over}.html").read_text()
            self.assertIn(f"ulps against {ratio}", page)
            self.assertIn(f"<td>{ratio}</td>", page)
            self.assertNotIn(f"<td>{over}</td>", page)
        self.sweep("--kernel gems --t-min 1e30 --rays 1000")
        self.rayulp("report", "s", "--out", "blind.html")
        self.assertIn("failures: nothing to measure", (self.dir / "blind.html").read_text())

    def test_scale_is_safe_between_underflow_and_overflow(self):
        self.sweep("--over scale --kernel gems --rays 2e4")
        low, high = map(float, self.safe["gems", "wrong_share"])
        # Squares leave f32's normal range at 2^-63 and 2^64, and its subnormals end at 2^-75.
        self.assertTrue(
            2.0**-75 < low <= 2.0**-63 and 2.0**58 <= high < 2.0**64,
            (low, high),
        )

    def test_near_the_ground_the_floor_grows_and_wide_does_not(self):
        steps = self.sweep("--over altitude r=6.371e6 --kernel gems,wide --rays 2e4 --ulps 16")
        for row in steps:
            self.assertTrue(
                0.25 <= float(row["floor_p50_ulp"]) / float(row["severity_hi"]) <= 4,
                row,
            )
        gems = [float(row["p99_ulp"]) for row in steps if row["kernel"] == "gems"]
        self.assertGreater(gems[-1], 1e6)
        self.assertEqual(self.limit("wide", "p99_ulp"), float(steps[-1]["severity_hi"]))

    def test_a_pinned_scene_is_the_one_that_is_swept(self):
        self.sweep("--kernel gems --rays 2e3 r=1e25")  # whose square overflows
        self.assertEqual(self.safe["gems", "wrong_share"], ("", ""))
        steps = self.sweep("--kernel gems --rays 2e3 r=1e35")  # whose far origins would
        self.assertLess(float(steps[-1]["severity_hi"]) * 1e35, 1e39)

    def test_every_shape_and_precision(self):
        for shape in SHAPES:
            overs = ["distance", "grazing", "offset", "altitude", "scale"]
            overs += {"sphere": [], "ellipsoid": ["squash"]}.get(shape, ["angle"])
            overs += ["sliver"] if shape == "triangle" else []
            for over in overs:
                for precision in ["f32", "f64"]:
                    options = f"--shape {shape} --precision {precision} --over {over}"
                    steps = self.sweep(f"{options} --rays 100 --steps 3")
                    self.assertEqual({(r["shape"], r["over"]) for r in steps}, {(shape, over)})
                    self.assertGreater(float(steps[1]["floor_p50_ulp"]), 0, options)

    def test_a_cone_may_be_pinned_to_a_point_at_one_end(self):
        steps = self.sweep("--rays 100 --steps 3 ra=0")
        self.assertEqual(steps[0]["shape"], "capped-cone")
        self.assert_refused(["sweep", "ra=0", "rb=0"], "no size")

    def test_a_users_kernel_is_swept_like_a_built_in_one(self):
        self.write(
            "mine.c",
            """#include <math.h>
            int rayulp_sphere_f32(const float *o, const float *d, const float *c, float t_min,
                                  float t_max, float *t) {
                float x = o[0] - c[0], y = o[1] - c[1], z = o[2] - c[2];
                float h = x * d[0] + y * d[1] + z * d[2];
                float s = sqrtf(h * h - (x * x + y * y + z * z - c[3] * c[3]));
                *t = -h - s > t_min ? -h - s : -h + s;
                return *t > t_min && *t < t_max;
            }""",
        )
        self.sweep("--kernel naive --kernel mine.c --cflags=-ffp-contract=off --rays 1e4")
        self.assertEqual(self.limit("mine"), self.limit("naive"))

    def test_threads_and_vectors_change_nothing(self):
        self.sweep("--rays 7e4 --steps 4 --threads 1 --vector generic", "one")
        self.sweep("--rays 7e4 --steps 4 --threads 3", "other")
        for table in ["sweep.csv", "safe_range.csv"]:
            self.assertEqual(rows(self.dir / "one" / table), rows(self.dir / "other" / table))

    def test_bad_input(self):
        for words, *message in [
            ("--over speed", "speed", "distance"),
            ("--over squash", "--shape ellipsoid"),
            ("--over offset c=1,2,3", "c=", "offset"),
            ("o=0,0,0", "o="),
            ("r=0", "r=0"),
            ("r=nan", "no rays"),
            ("--shape cylinder u=0,0,0", "no rays"),
            ("--tolerance 5", "--tolerance"),
            ("--tolerance %", "--tolerance"),
            ("--ulps 0", "--ulps"),
            ("--steps 1001", "--steps"),
            ("--shape sphere,plane", "--shape"),
        ]:
            self.assert_refused(["sweep", *words.split()], *message)
        self.assertEqual(list(self.dir.iterdir()), [])
