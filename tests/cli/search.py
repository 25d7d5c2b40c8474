"""The search command."""

import math
import shlex
from collections import defaultdict
from fractions import Fraction

from command import RAYULP, CommandTest, facts, rows
from user_code import SHAPES
from search_gain import median_worst_errors

BITS = {"f32": 24, "f64": 53}


def vector(row, name):
    return [Fraction(float(row[name + axis])) for axis in "xyz"]


def dot(u, v):
    return sum(x * y for x, y in zip(u, v))


def from_centre(row):
    """The origin's offset from the centre, in radii."""
    radius = Fraction(float(row["r"]))
    return [(o - c) / radius for o, c in zip(vector(row, "o"), vector(row, "c"))]


class Search(CommandTest):
    def search(self, *args, rays="2e4"):
        self.printed = self.rayulp("search", "--rays", rays, "--out", "out", "--force", *args)
        return rows(self.dir / "out/search.csv")

    def test_finds_ten_times_the_error_of_sampling(self):
        options = ["--family", "far", "--kernel", "gems,perpendicular"]
        found = median_worst_errors(RAYULP, "search", options)
        sampled = median_worst_errors(RAYULP, "run", options)
        for kernel in ["gems", "perpendicular"]:
            self.assertGreaterEqual(found[kernel], 10 * sampled[kernel], kernel)

    def test_aims_more_finely_than_a_draw_in_f64(self):
        # With aims 2^-32 apart, the error would level off near 2^17 ulp.
        found = self.search("--family", "far", "--kernel", "gems", "--precision", "f64", rays="4e5")
        self.assertGreater(float(found[0]["ulp"]), 2**21)

    def test_finds_false_hits_and_misses_too_rare_to_sample(self):
        found = self.search(
            "--family", "typical", "--kernel", "gems", "--precision", "f64", rays="1e6"
        )
        self.assertEqual({row["outcome"] for row in found}, {"true_hit", "false_hit", "false_miss"})

    def test_solve_confirms_every_finding(self):
        found = self.search(
            *"--shape all --precision all --family all --kernel naive".split(), rays=3000
        )
        self.assertEqual({row["shape"] for row in found}, set(SHAPES))
        self.assertEqual(list(found[0])[:4], ["shape", "precision", "family", "kernel"])
        solved = rows(self.rayulp("solve", "out/search.csv", "--kernel", "naive"))
        self.assertEqual(
            [(row["outcome"], row["ulp"]) for row in solved],
            [(row["outcome"], row["ulp"]) for row in found],
        )

    def test_findings_stay_in_their_family(self):
        families = "far,grazing,inside,planet,offset"
        found = self.search("--precision", "all", "--family", families, "--kernel", "all")
        self.assertEqual({row["family"] for row in found}, set(families.split(",")))
        for row in found:
            p, f, d = BITS[row["precision"]], from_centre(row), vector(row, "d")
            with self.subTest(row["explain"]):
                self.assertLess(abs(dot(d, d) - 1), 2 ** (2 - p))
                if row["family"] == "far":
                    self.assertTrue(2**8 <= dot(f, f) <= 4 ** (p - 2))
                    # Rounding the origin moves the line by up to an ulp of it.
                    aim = math.sqrt(1 - float(row["margin"]))
                    self.assertLessEqual(aim, 1.2 + math.sqrt(dot(f, f)) * 2**-p)
                elif row["family"] == "grazing":
                    self.assertTrue(-1.25 <= float(row["margin"]) <= 0.75)
                elif row["family"] == "inside":
                    self.assertLess(dot(f, f), 1)
                elif row["family"] == "planet":
                    self.assertTrue(1 < dot(f, f) <= (1 + 2**-4) ** 2)
                else:
                    offset = math.hypot(*vector(row, "c")) / float(row["r"])
                    self.assertTrue(4 <= offset <= 2 ** (p - 4))

    def test_combining_far_and_grazing_finds_what_neither_does(self):
        # wide rounds f x d to a double, so its band of false hits and misses grows with distance.
        widest = defaultdict(float)
        for row in self.search("--kernel", "wide", rays="1e5"):
            if row["outcome"] in ["false_hit", "false_miss"]:
                widest[row["family"]] = max(widest[row["family"]], abs(float(row["margin"])))
        for family in ["grazing+far", "grazing+far+scaled"]:
            self.assertGreater(widest[family], 2**-28)
        self.assertLess(max(widest["grazing"], widest["far"]), 2**-31)

    def test_combinations_are_what_they_say(self):
        found = self.search("--shape", "cylinder", "--precision", "all", "--kernel", "naive")
        combined = [row for row in found if "+" in row["family"]]
        self.assertEqual(len({(row["family"], row["precision"]) for row in combined}), 12)
        for row in combined:
            parts, f, u = row["family"].split("+"), from_centre(row), vector(row, "u")
            off_axis = dot(f, f) - dot(f, u) ** 2 / dot(u, u)
            with self.subTest(row["explain"]):
                self.assertEqual(dot(f, f) > 40, "far" in parts or "axial" in parts)
                if "scaled" not in parts:
                    self.assertTrue(0.5 <= float(row["r"]) <= 2)
                if "surface" in parts:
                    self.assertAlmostEqual(float(off_axis), 1, delta=0.05)
                elif "grazing" in parts:
                    self.assertTrue(-1.3 <= float(row["margin"]) <= 0.8)
        self.assertTrue(any(not 2**-50 < float(row["r"]) < 2**50 for row in combined))

    def test_prints_short_numbers_that_name_the_same_case(self):
        found = self.search("--family", "far", "--kernel", "naive")
        commands = [line for line in self.printed.splitlines() if "rayulp explain" in line]
        self.assertEqual([row["outcome"] for row in found], ["true_hit", "false_hit", "false_miss"])
        for command, row in zip(commands, found, strict=True):
            words = dict(word.split("=") for word in shlex.split(command) if "=" in word)
            self.write("one.csv", "ox,oy,oz,dx,dy,dz,cx,cy,cz,r\n" + ",".join(words.values()))
            (solved,) = rows(self.rayulp("solve", "one.csv", "--kernel", "naive"))
            for column in ["outcome", "t", "t_exact"]:
                self.assertEqual(solved[column], row[column])
        self.assertRegex(commands[1], r" r=[0-9.]{1,6}$")
        self.assertIn("lower bound", self.printed)

    def test_only_the_seed_changes_the_result(self):
        args = ["--family", "far", "--precision", "all", "--kernel", "gems"]
        first = self.search(*args, "--threads", 1, rays=400001)
        self.assertGreaterEqual(int(facts(self.dir / "out")["rays_judged"]), 2 * 400001)
        self.assertEqual(first, self.search(*args, "--threads", 3, "--vector=generic", rays=400001))
        self.assertNotEqual(first, self.search(*args, "--seed", 2, rays=400001))

    def test_other_kernels_change_nothing(self):
        alone = self.search("--family", "far", "--kernel", "gems")
        self.assertEqual(alone, self.search("--family", "far", "--kernel", "gems,naive")[:3])

    def test_keeps_the_users_scene_and_interval(self):
        found = self.search("--family", "all", "--t-max", 1000, "c=1,2,3", "r=0.123456789")
        self.assertTrue(found)
        for row in found:
            self.assertEqual(vector(row, "c"), [1, 2, 3])
            self.assertAlmostEqual(float(row["r"]), 0.123456789, 8)
            has_own = row["family"] in ("t-max", "t-min", "segment")
            self.assertTrue(float(row["t_max"]) == 1000 or has_own and float(row["t_max"]) < 1000)

    def test_one_try_is_enough_to_answer(self):
        self.assertLessEqual(len(self.search("--family", "far", "--kernel", "gems", rays=1)), 1)

    def test_refusals(self):
        self.assert_refused(["search", "o=0,0,0"], "o=")
        self.assert_refused(["search", "--family", "offset", "c=0,0,0"], "c=", "offset")
        self.assert_refused(["search", "r=nan"], "finite")
        self.assert_refused(["search", "n=0,0,0"], "zero")
        self.assert_refused(["search", "--family", "squashed"], "ellipsoid")
        self.assert_refused(["search", "--kernel", "nonesuch"], "nonesuch")
        self.assert_refused(["search", "--shape", "all", "r=1"], "--shape")
        self.assertEqual(list(self.dir.iterdir()), [])
