"""What the routines promise, as built-in kernels and as a user would build them."""

import csv
import itertools
import os
import platform
import random
import shutil
import subprocess

from command import SOURCE, CommandTest, rows

FAILURES = ["false_hit", "false_miss", "wrong_root", "non_finite"]
EXACT_SHAPES = ["sphere", "plane", "plane-eq"]
HARD = "grazing,far,inside,scaled"
CONTRACTING = "-O3 -ffp-contract=fast" + (" -march=native" * (platform.machine() == "x86_64"))
BUILDS = [
    ("gcc", "-std=c99 -O2"),
    ("gcc", CONTRACTING),
    ("clang", CONTRACTING),
    ("g++", f"-std=c++11 {CONTRACTING} -DRAYULP_USE_FMA=0"),
    ("clang++", f"-std=c++17 {CONTRACTING} -DRAYULP_USE_FMA=0"),
]


def failures(row):
    return sum(int(row[outcome]) for outcome in FAILURES)


def range_corners(shape, precision, least, most, least_radius):
    """Rays at each corner of compensated's stated range. The limits are exponents of two."""
    draw = random.Random(1).uniform
    corners = [(least, least), (least, 0), (most, most), (most, 1), (0, least), (0, -least - 2)]
    for (length, speed), radius, _ in itertools.product(corners, [-2, least_radius], range(50)):
        # L, |d| and t each come within a binade or two of these.
        length, speed = (min(max(x, least + 2), most - 1) for x in (length, speed))
        r = draw(1, 2) * 2.0 ** max(length + radius, least)
        case = dict(
            shape=shape, precision=precision, r=r, cx=0, cy=0, cz=draw(1, 2) * 2.0**length
        )
        case |= dict(ox=draw(-1.2, 1.2) * r, oy=draw(-1, 1) * r, oz=0)
        case |= dict(dx=0, dy=0, dz=draw(1, 2) * 2.0**speed)
        yield case | (dict(ux=0, uy=2.0**speed, uz=0) if shape == "cylinder" else {})


class RoutineTest(CommandTest):
    def summary(self, *args):
        self.call("run", *args, "--out", "out", "--force")
        return rows(self.dir / "out/summary.csv")

    def write_cases(self, cases):
        with open(self.dir / "cases.csv", "w") as file:
            writer = csv.DictWriter(file, list({name: 0 for case in cases for name in case}))
            writer.writeheader()
            writer.writerows(cases)
        return ["--input", "cases.csv"]

    def assert_exact(self, summary):
        for row in summary:
            self.assertEqual(failures(row), 0, row)
            if row["family"] != "behind":  # which has no hit
                self.assertLess(float(row["max_ulp"]), 0.9, row)

    def assert_compensated(self, summary):
        for row in summary:
            self.assertEqual(failures(row), 0, row)
            self.assertLessEqual(float(row["p99_ulp"]), 1, row)


class BuiltIn(RoutineTest):
    def test_exact_is_right_on_every_family(self):
        shapes = ["--shape", ",".join(EXACT_SHAPES), "--family", "all", "--rays", "2e4"]
        for interval in [[], ["--t-min", "-1", "--t-max", "1e9"]]:
            self.assert_exact(self.summary(*shapes, "--kernel", "exact", *interval))

    def test_compensated_has_a_ten_thousandth_of_the_failures_of_gems(self):
        families = ["--family", "grazing,far,inside", "--rays", "5e6"]
        summary = self.summary(*families, "--kernel", "gems,compensated")
        for gems, compensated in zip(summary[::2], summary[1::2]):
            self.assertGreater(failures(gems), 0)
            self.assertLessEqual(failures(compensated), failures(gems) / 10000)
            self.assertLessEqual(float(compensated["p99_ulp"]), 1)

    def test_compensated_holds_for_both_shapes_and_precisions(self):
        scene = ["--shape", "sphere,cylinder", "--precision", "all", "--rays", "1e5"]
        families = ["--family", HARD + ",offset,planet,parallel"]
        self.assert_compensated(self.summary(*scene, *families, "--kernel", "compensated"))

    def test_compensated_holds_over_its_stated_range(self):
        for shape in ["sphere", "cylinder"]:
            for limits in [("f32", -126, 126, -30), ("f64", -1022, 1022, -400)]:
                cases = self.write_cases(list(range_corners(shape, *limits)))
                self.assert_compensated(self.summary(*cases, "--kernel", "compensated"))

    def test_the_published_methods_do_what_they_are_known_for(self):
        kernels = ["--kernel", "naive,shifted,refined,interval", "--precision", "all"]
        summary = self.summary(*kernels, "--family", "far", "--rays", "1e5")
        for naive, shifted, refined, interval in [summary[:4], summary[4:]]:
            self.assertLess(failures(shifted), failures(naive) / 20)
            self.assertGreater(failures(refined), failures(naive) / 2)
            for mended in [shifted, refined, interval]:
                self.assertLess(float(mended["p99_ulp"]), float(naive["p99_ulp"]) / 100)
            self.assertEqual(failures(interval), int(interval["false_miss"]))

    def test_interval_allows_for_the_rounding_of_the_worlds_coordinates(self):
        # 2^22 radii out, three roundings of |o| + |c| are wider than the sphere.
        cases = [
            dict(ox=x, oy=0, oz=0, dx=0, dy=0, dz=1, cx=x, cy=0, cz=4, r=1) for x in (0, 2**22)
        ]
        (row,) = self.summary(*self.write_cases(cases), "--kernel", "interval")
        self.assertEqual((row["true_hit"], row["false_miss"]), ("1", "1"))


class DroppedIn(RoutineTest):
    """The header is copied away from the project, with nothing beside it."""

    def setUp(self):
        super().setUp()
        shutil.copy(SOURCE / "harness/routines/rayulp.h", self.dir)
        for name in ["drop_in.c", "drop_in.cpp"]:
            shutil.copy(SOURCE / "tests/routines/drop_in.c", self.dir / name)

    def installed(self, builds):
        found = [build for build in builds if shutil.which(build[0])]
        if not found:
            self.skipTest("neither gcc nor clang is installed")
        return found

    def kernels(self, define=""):
        arguments = []
        for number, (compiler, flags) in enumerate(self.installed(BUILDS)):
            arguments += ["--kernel", "drop_in.cpp" if "+" in compiler else "drop_in.c"]
            arguments += ["--name", f"{number} {compiler}", "--compiler", compiler]
            arguments += ["--cflags", f"{flags} {define}"]
        return arguments

    def test_exact_is_right_however_it_is_built(self):
        command = [os.environ["RAYULP_TIES"]]
        lines = [subprocess.check_output(command + [shape], text=True) for shape in EXACT_SHAPES]
        cases = [case for text in lines for case in rows(text)]
        # One file, so that each build is compiled once.
        summary = self.summary(*self.write_cases(cases), *self.kernels("-DEXACT"))
        self.assertEqual({row["shape"] for row in summary}, set(EXACT_SHAPES))
        self.assert_exact(summary)

    def test_compensated_holds_however_it_is_built(self):
        scene = ["--shape", "sphere,cylinder", "--precision", "all", "--rays", "2e4"]
        self.assert_compensated(self.summary(*scene, "--family", HARD, *self.kernels()))


class Shader(RoutineTest):
    """The default device is llvmpipe where there is no GPU, and its fma() is not fused."""

    def test_compensated_holds_in_glsl(self):
        if "none:" in self.rayulp("list").split("for GLSL kernels:")[1]:
            self.skipTest("there is no device for GLSL")
        for shape, columns in [("sphere", "c, r"), ("cylinder", "c, u, r")]:
            call = f"hit = rayulp_{shape}_compensated(o, d, {columns}, t_min, t_max, t)"
            kernel = ["--kernel", os.environ["RAYULP_GLSL"], "--call", call]
            rays = ["--shape", shape, "--family", "grazing,far,inside,offset", "--rays", "1e5"]
            self.assert_compensated(self.summary(*rays, *kernel))
            cases = self.write_cases(list(range_corners(shape, "f32", -126, 126, -30)))
            self.assert_compensated(self.summary(*cases, *kernel))
