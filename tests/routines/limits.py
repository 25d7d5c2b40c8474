"""The compensated routines at the limits that docs/routines.md states for them."""

import itertools
import math
import os
import platform
import random
import struct
from fractions import Fraction

from command import SOURCE, CommandTest, rows

BITS = {"f32": 24, "f64": 53}
FAILURES = ["false_hit", "false_miss", "wrong_root", "non_finite"]
MARGIN, K = range(2)
# In log2 of radii: the distance along the ray, and along the axis, from the origin to c.
DISTANT = {
    "sphere": [(2, None), (14, None), (22, None), (28, None)],
    "cylinder": [(2, 0), (28, None), (2, 14), (2, 28), (20, 26)],
}
ON_THE_SURFACE = {"sphere": [(None, None)], "cylinder": [(None, 0), (None, 20), (None, 28)]}


def rounded(x, precision):
    x = float(x)
    return Fraction(struct.unpack("f", struct.pack("f", x))[0] if precision == "f32" else x)


def dot(u, v):
    return sum(x * y for x, y in zip(u, v))


def cross(u, v):
    return [u[i - 2] * v[i - 1] - u[i - 1] * v[i - 2] for i in range(3)]


class Scene:
    """A ray from near the world's origin, where o can be placed finely, and a shape."""

    def __init__(self, draw, shape, precision, along_ray, along_axis):
        self.shape, self.precision = shape, precision
        self.r = self.round(draw(0.5, 1))
        self.d = [self.round(draw(*span)) for span in [(-0.4, 0.4), (0.6, 1), (-0.4, 0.4)]]
        self.u = [self.round(draw(*span)) for span in [(-0.4, 0.4), (-0.4, 0.4), (0.6, 1)]]
        steps = [0 if n is None else 2**n for n in (along_ray, along_axis)]
        self.c = [self.round(dot(steps, pair)) for pair in zip(self.d, self.u)]
        if not any(steps):
            self.c = [self.round(x * self.r / 3) for x in self.u]
        self.o = [Fraction(0)] * 3
        self.reach = max(1, float(dot(self.c, self.c)) ** 0.5 / self.r)

    def round(self, x):
        return rounded(x, self.precision)

    def terms(self, o):
        """The margin, and k over its value on the axis or at the centre."""
        f, d, rr = [x - y for x, y in zip(o, self.c)], self.d, self.r**2
        if self.shape == "cylinder":
            f, d, rr = cross(f, self.u), cross(d, self.u), rr * dot(self.u, self.u)
        k = dot(f, f) - rr
        return (dot(f, d) ** 2 / dot(d, d) - k) / rr, k / rr

    def aim(self, term, target):
        """Each coordinate of o in turn takes up what the one before it could not."""
        for axis, start in enumerate([64 * self.r, 0, 0]):
            before, self.o[axis] = None, start
            for _ in range(40):
                if before == self.o[axis]:
                    break
                before = self.o[axis]
                below, here, above = (
                    self.terms([x + step * (i == axis) for i, x in enumerate(self.o)])[term]
                    for step in (-1, 0, 1)
                )
                self.o[axis] = self.round(before - 2 * (here - target) / (above - below))
        return abs(self.terms(self.o)[term] / target - 1) < 0.25

    def row(self, scale=1):
        lengths = [x * scale for x in [*self.o, *self.c, self.r]]
        u = self.u if self.shape == "cylinder" else []
        numbers = [float(x).hex() for x in lengths + self.d + u]
        return ",".join([self.shape, self.precision, *numbers, *[""] * (3 - len(u))])


def stated_margin(p, reach):
    return 2.0 ** (5 - 2 * p) + 2.0 ** (5 - 3 * p) * reach


def stated_k(p, reach):
    return 2.0 ** (6 - 3 * p) * reach


def ties(layouts, term, size, precisions=BITS, count=12):
    """Scenes on both sides of a tie, each as near to it as `size` says."""
    draw = random.Random(1).uniform
    for precision, shape in itertools.product(precisions, layouts):
        for layout in layouts[shape]:
            found = 0
            while found < count:
                scene = Scene(draw, shape, precision, *layout)
                if scene.aim(term, (-1) ** found * Fraction(size(BITS[precision], scene.reach))):
                    found += 1
                    yield scene


def tiny_scenes(shapes, precision, exponent):
    """Grazing rays whose numbers are all normal, though the low parts of o - c are not."""
    layouts = {shape: [(10, None)] for shape in shapes}
    scenes = list(ties(layouts, MARGIN, lambda p, _: 2.0 ** (6 - p), [precision]))
    for scene in scenes:
        scene.o[1:] = 0, 0
    return [scene.row(Fraction(2) ** exponent) for scene in scenes]


def drop_in(flags):
    flags += f" -I{SOURCE / 'harness/routines'}"
    return ["--kernel", SOURCE / "tests/routines/drop_in.c", "--cflags", flags]


class Limits(CommandTest):
    def judge(self, lines, *kernel):
        header = "shape,precision,ox,oy,oz,cx,cy,cz,r,dx,dy,dz,ux,uy,uz"
        self.write("cases.csv", "\n".join([header, *lines]) + "\n")
        kernel = kernel or ["--kernel", "compensated"]
        self.call("run", "--input", "cases.csv", *kernel, "--out", "out", "--force")
        summary = rows(self.dir / "out/summary.csv")
        self.assertEqual(sum(int(row["unjudged"]) for row in summary), 0)
        return summary

    def assert_right(self, summary, most_ulps):
        for row in summary:
            self.assertEqual([row[outcome] for outcome in FAILURES], ["0"] * 4, row)
            self.assertLessEqual(float(row["max_ulp"]), most_ulps, row)

    def assert_limits(self, precisions, *kernel, shapes=tuple(DISTANT)):
        def judged(layouts, term, size):
            scenes = ties({shape: layouts[shape] for shape in shapes}, term, size, precisions)
            return self.judge([scene.row() for scene in scenes], *kernel)

        self.assert_right(judged(DISTANT, MARGIN, stated_margin), 2)
        self.assert_right(judged(ON_THE_SURFACE, K, stated_k), math.inf)
        self.assert_right(judged(ON_THE_SURFACE, K, lambda p, x: stated_k(p, x) * 2**p), 1)

    def shader(self, shape):
        if "none:" in self.rayulp("list").split("for GLSL kernels:")[1]:
            self.skipTest("there is no device for GLSL")
        columns = "c, r" if shape == "sphere" else "c, u, r"
        call = f"hit = rayulp_{shape}_compensated(o, d, {columns}, t_min, t_max, t)"
        return ["--kernel", os.environ["RAYULP_GLSL"], "--call", call]

    def test_it_is_right_just_outside_the_stated_bands(self):
        self.assert_limits(BITS)

    def test_so_it_is_with_split_products(self):
        self.assert_limits(BITS, *drop_in("-O2 -DRAYULP_USE_FMA=0"))

    def test_so_it_is_in_glsl(self):
        for shape in DISTANT:
            self.assert_limits(["f32"], *self.shader(shape), shapes=[shape])

    def test_the_bands_are_real(self):
        for layouts, term, size in [
            (DISTANT, MARGIN, stated_margin),
            (ON_THE_SURFACE, K, stated_k),
        ]:
            scenes = ties(layouts, term, lambda p, x: size(p, x) / 256, ["f32"])
            for row in self.judge([scene.row() for scene in scenes]):
                self.assertNotEqual([row[outcome] for outcome in FAILURES], ["0"] * 4, row)

    def test_search_finds_no_failure_away_from_the_silhouette(self):
        shapes = ["--shape", "sphere,cylinder", "--kernel", "compensated"]
        self.rayulp("search", *shapes, "--rays", "1e5", "--out", "out")
        found = rows(self.dir / "out/search.csv")
        self.assertIn("surface+axial", {row["family"] for row in found})
        for row in found:
            if row["outcome"] in FAILURES and row["family"] != "surface+axial":
                self.assertLess(abs(float(row["margin"])), stated_margin(24, 2**30), row)

    def test_tiny_normal_scenes_are_right_under_flush_to_zero(self):
        if platform.machine() != "x86_64":
            self.skipTest("this is not x86-64")
        lines = tiny_scenes(DISTANT, "f32", -120) + tiny_scenes(DISTANT, "f64", -1016)
        self.assert_right(self.judge(lines, *drop_in("-O2 -DFLUSH_TO_ZERO")), 1)

    def test_so_they_are_in_glsl(self):
        for shape in DISTANT:
            self.assert_right(self.judge(tiny_scenes([shape], "f32", -120), *self.shader(shape)), 1)
