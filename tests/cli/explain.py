import re
import shlex
from fractions import Fraction

from command import CommandTest, rows

AHEAD = "o=0,0,0 d=0,0,1 c=0,0,5 r=1"

# The kernel, the ray, and what must be said of it.
BLAMES = [
    ("naive", "o=0,0,0 d=0,0,1 c=0,0.7,12000 r=0.5", "at D, the discriminant: cancellation"),
    ("naive", "o=0,0,0 d=0,0,2 c=0,0,5 r=1", "needs a direction of length 1, and this one has 2."),
    ("naive", "o=0,0,0 d=0,0,1 c=0,0,4e21 r=1e21", "at k: overflow"),
    ("naive", "o=0,0,0 d=0,0,1 c=0,0,4e-25 r=1e-25", "at k: underflow"),
    ("naive", "o=0,0.001,0 d=1,-5e-7,0 p=0,0,0 n=0,1,0", "in a choice"),
    ("naive", "o=10,0,-50 d=0,0,1 c=0,0,0 u=0,0,-1 width=200", "a is 0, and the formula divides"),
    ("naive", "o=1e4,0,0 d=-0.6,0.8,0 n=0.6,0,0.8 w=-5999.99", "at k: cancellation"),
    ("stable-unordered", AHEAD, "in a choice"),
    ("refined", "o=0,0,1 d=1e-30,0,0 c=0,0,0 r=2", "divides by a value that came out as 0"),
    # k loses as much in both, but only one of them divides it by q.
    ("perpendicular", "o=0,6371001.7,0 d=0.8,-0.6,0 c=0,0,0 r=6.371e6", "at the root t0: cancel"),
    ("gems", "o=0,6371001.7,0 d=0.8,-0.6,0 c=0,0,0 r=6.371e6", "at k: cancellation"),
    ("gems", "o=0,0,0 d=0,0,1 c=0,0.3,5 r=1 --t-min 4.04606056", "so near t_min or t_max"),
    ("local", "o=0,1.0001,0 d=0,-1,0 c=0,0,0 m=1,0,0,0,1,0,0,0,1", "at k: cancellation"),
]

SCENE = "can give this answer. The scene is badly conditioned"
SHARED = "The formula and the scene share the fault"
FORMULA = "The formula is at fault"
OUTWARD = "o=0,0,1 d=0,0,1 c=0,0,0 r=1"
INWARD = "o=0,0,1 d=0,0,-1 c=0,0,0 r=1"
TANGENT = "o=1,0,-7 d=0,0,1 c=0,0,0 r=1"
EARTH = "o=0,0,6371002 d=0,0,-1 c=0,0,0 r=6371000"  # t = 2, give or take 0.5

# The ray, a kernel's answer, and what must be said of it.
FAULTS = [
    (OUTWARD, "-2", f"a hit before t_min. {FORMULA}"),
    (OUTWARD, "0", f"at t_min itself, which ends=open leaves out. {FORMULA}"),
    (OUTWARD, "1e-7", SCENE),
    (OUTWARD, "3e-7", SHARED),
    (OUTWARD, "2", f"does not give this answer. {FORMULA}"),
    (INWARD, "1e-7", SCENE),
    (INWARD, "1", FORMULA),
    (INWARD, "3", FORMULA),
    (INWARD, "miss", FORMULA),
    (f"{INWARD} --contract faces=back", "1e-7", FORMULA),
    (f"{OUTWARD} --contract faces=solid", "0", SCENE),
    (TANGENT, "miss", SCENE),
    (TANGENT, "6.9997", SCENE),
    (TANGENT, "7.0003", FORMULA),  # a root of some moved case, but never its first
    (TANGENT, "INFINITY", f"not a finite number. {FORMULA}"),
    (EARTH, "2.4", SCENE),
    (EARTH, "3.5", SHARED),
    (EARTH, "4.5", FORMULA),
    (f"{EARTH} --t-max 2.25", "2.4", f"a hit beyond t_max. {FORMULA}"),
    # The far root, where the near one is tiny but in no doubt.
    ("o=0,0,1e-40 d=0,0,-1 q=1,-1,1,0,0,0,0,0,2.875,0", "2.875", FORMULA),
    ("o=2,0,-7 d=0,0,1 c=0,0,0 r=1", "7", f"no doubt about hit or miss. {FORMULA}"),
]

# The words, the truth as typed, and the truth as rounded.
ROUNDED_AWAY = [
    ("o=4500000.1,6000000.1,6 d=0,1,0 p=4500000,6000000.2,6 n=0,1,0", "hits at t = 0.1", "misses"),
    ("o=0,1e16,0 d=0,1,0 n=0,1,0 w=-10000000000000000.5 --precision f64", "t = 0.5", "misses"),
    ("o=1.00000001,0,-7 d=0,0,1 c=0,0,0 r=1", "misses", "is tangent at t = 7"),
    ("o=0x1.0000001p0,0,-7 d=0,0,1 c=0,0,0 r=1", "misses", "is tangent at t = 7"),
    ("o=+.100000001E1f,0,-7 d=0,0,1 c=0,0e999999999,0 r=1", "misses", "is tangent at t = 7"),
    ("o=0.3,0.4,-7 d=0,0,1 c=0,0,0 r=0.5 --precision f64", "is tangent at t = 7", "misses"),
    ("o=0,0,-1.00000001 d=0,0,1 c=0,0,0 r=1", "front face at t = 1e-08", "back face at t = 2"),
    ("o=0,6371001.7,0 d=0,-1,0 c=0,0,0 r=6.371e6", "t = 1.7", "t = 1.5, which is 1.68e+06 ulp"),
    (f"{AHEAD} --t-max 4.00000001", "hits at t = 4", "misses"),
    (f"{AHEAD} t_max=4.00000001", "hits at t = 4", "misses"),
    ("o=0,0,0 d=0.1,0.2,0.3 p=0,0,0 n=1,1,-1", "lies in the surface", "misses"),
]

TRIANGLE = "a=0,0,0 b=1,0,0 c=0,1,0"
TUBE = "q=1,1,0,0,0,0,0,0,0,-1 lo=-2,-2,-1 hi=2,2,1"
ROD = "a=0,0,0 b=0,0,2"

# The words, and what must be said of them.
BOUNDED = [
    (f"o=0.25,0.25,5 d=0,0,-1 {TRIANGLE}", "on 5 front no the surface Its margin is 0.25,"),
    (f"o=1,0,-5 d=0,0,1 {TRIANGLE}", "5 back yes the edge ab and the edge bc Its margin is 0,"),
    (f"o=0.5,-1,1 d=0,0,-1 {TRIANGLE}", "the plane at t = 1, but beyond the edge ab."),
    (f"o=-1,5,0 d=1,0,0 {TRIANGLE}", "lies in the plane, and passes by the triangle."),
    (f"o=-1,0.5,0 d=1,0,0 {TRIANGLE}", "and meets the triangle. Truth: contained."),
    ("o=0,0,1 d=0,0,-1 a=0,0,0 b=1,0,0 c=2,0,0", "invalid: a, b and c lie in one line"),
    ("o=0,0,1 d=0,0,-1 lo=0,1,0 hi=1,0,1", "invalid: lo is above hi"),
    ("o=0,0,1 d=0,0,-1 a=1,1,1 b=1,1,1 ra=1 rb=2", "invalid: a equals b"),
    (
        "o=-1,0,0.5 d=1,0,0 lo=0,0,0 hi=1,1,1",
        "1 front yes the face x = lox and the face y = loy 2 back yes the face x = hix and",
    ),
    (
        "o=0.5,0.5,3 d=0,0,-1 lo=0,0,1 hi=1,1,1",
        "2 both yes the face z = loz and the face z = hiz Its",
    ),
    (f"o=0,0,5 d=0,0,-1 {ROD} r=1 --shape capsule", "2 front no the round end at b 6 back no"),
    (f"o=0,0,3 d=0.5,0,-1 {ROD} ra=1 rb=1", "1 front no the cap at b 2 back no the side Its"),
    ("o=3,0,0 d=-1,0,0 a=0,0,0 b=0,0,0 r=1 --shape capsule", "2 front no the round end at a and"),
    (f"o=-3,0,0 d=1,0,0.375 {TUBE}", "the quadric at t = 4, but beyond the box's face z = hiz."),
    (f"o=-3,0,2 d=1,0,-0.5 {TUBE} t_max=3 --kernel stable --contract touch=miss", "No crossing in"),
    (
        "o=5e-5,5e-5,5 d=0,0,-1 a=0,0,0 b=2e-4,0,0 c=0,2e-4,0 --kernel threshold",
        "had the root within the interval and dropped it",
    ),
    (
        "o=0.5,0.50000006,5 d=0,0,-1 a=0,0,0 b=1,0,0 c=0,1,0",
        "kept a root that lies beyond the edge bc.",
    ),
    ("o=0,0,0 d=0,0,1 a=0,-1,12000 b=0,1,12000 ra=0.5 rb=0.2", "at D, the discriminant: cancel"),
    # The side's k has lost bits, but the answer is on an end.
    (f"o=0.3,0,-9 d=0,0,1 {ROD} r=0.5 --shape capsule", "do not show where the answer was lost"),
    # h underflows only in the trace, which scales it by u.u.
    (
        "o=-7.1011547e-22,-1.9677615e-21,-5.85632e-22 d=0.6722126,0.6676714,0.31991422 "
        "a=2.8697383e-20,-2.402879e-20,-6.1166113e-21 b=-1.2606159e-21,4.0898043e-21,2.4647834e-20 "
        "r=1.7934399e-20 --shape capped-cylinder --kernel stable",
        "do not show where the answer was lost",
    ),
    (
        "o=1e8,0,-1 d=0,0,1 a=99999999,-1,0 b=100000002,-1,0 c=1e8,2,0",
        "hits at t = 1. Once its numbers are rounded to f32, it is an invalid case.",
    ),
]


class Explain(CommandTest):
    def explain(self, words):
        return " ".join(self.rayulp("explain", *shlex.split(words)).split())

    def test_a_bounded_shape_has_crossings_on_its_pieces(self):
        for words, said in BOUNDED:
            with self.subTest(words):
                told = self.explain(words)
                self.assertIn(said, told)
                self.assertNotIn("a t^2", told)

    def test_words_that_fit_several_bounded_shapes_are_refused(self):
        ray = ["explain", "o=0,0,5", "d=0,0,-1", *ROD.split(), "r=1"]
        self.assert_refused(ray, "--shape capsule or --shape capped-cylinder")
        self.assert_refused(["sweep", "lo=0,0,0"], "--shape box or --shape clipped-quadric")

    def test_inputs_are_shown_as_rounded(self):
        told = self.explain("o=0,0,0 d=0,0,1 c=0,0.7,12000 r=0.5 --t-max 2e4")
        for shown in ["0.699999988079071", "0x1.666666p-1", "t_max 20000 0x1.388p+14"]:
            self.assertIn(shown, told)

    def test_exact_values_agree_with_rational_arithmetic(self):
        o, d, c, r = [0.1, 0.2, 0.3], [0.6, 1e-9, 0.8], [6e7, 0.3, 8e7], 0.7
        words = " ".join(f"{n}={','.join(map(repr, v))}" for n, v in zip("odcr", [o, d, c, [r]]))
        trace = self.explain(f"--precision f64 --kernel gems {words}").split("step by step")[1]
        f = [Fraction(x) - Fraction(y) for x, y in zip(o, c)]
        a = sum(Fraction(x) ** 2 for x in d)
        h = sum(x * Fraction(y) for x, y in zip(f, d))
        k = sum(x * x for x in f) - Fraction(r) ** 2
        wanted = {"a": a, "h": h, "k": k, "D": h * h - a * k, "l.x": f[0] - h / a * Fraction(d[0])}
        for name, value in wanted.items():
            shown = Fraction(re.search(rf" {name} \S+ (\S+)", trace)[1])
            self.assertLess(abs(shown / value - 1), 1e-16, name)

    def test_error_is_given_in_ulps_and_in_world_units(self):
        # The far root is 3 and the near one 2, along a direction of length 2.
        self.write(
            "far.c",
            "int rayulp_sphere_f32(const float *o, const float *d, const float *s, float a,"
            " float b, float *t) { *t = 3; return 1; }",
        )
        told = self.explain("o=0,0,0 d=0,0,2 c=0,0,5 r=1 --kernel far.c")
        self.assertIn("far wrong_root 3 4.19e+06 2 ", told)
        self.assertIn("The formula is at fault", told)
        self.assertNotIn("step by step", told)

    def test_each_kind_of_loss_is_named(self):
        for kernel, words, cause in BLAMES:
            with self.subTest(kernel=kernel, words=words):
                told = self.explain(f"--kernel {kernel} {words}")
                self.assertIn(cause, told)
                self.assertEqual(told.count("<- lost here"), 0 if "choice" in cause else 1)

    def test_the_scene_excuses_only_an_answer_that_a_nearby_case_has(self):
        self.write("empty.c", "#include <math.h>\n")
        for words, answer, fault in FAULTS:
            with self.subTest(words=words, answer=answer):
                call = "hit = 0; t = 0" if answer == "miss" else f"hit = 1; t = {answer}"
                call += "; (void)t_min; (void)t_max"
                told = self.explain(f"--kernel empty.c --call '{call}' {words}")
                self.assertIn(fault, told)
                self.assertEqual(sum(x in told for x in [SCENE, SHARED, FORMULA]), 1)

    def test_it_says_when_rounding_the_typed_numbers_changes_the_truth(self):
        for words, typed, rounded in ROUNDED_AWAY:
            with self.subTest(words):
                told = self.explain(f"{words} --kernel stable")
                said = re.search(r"As typed, the ray (.*)\. Once .* to f\d\d, it (.*)\. That", told)
                self.assertTrue(said and said[1].endswith(typed) and rounded in said[2], told)

    def test_that_goes_for_each_kernels_contract(self):
        words = "o=0,0,-1.00000001 d=0,0,-1 c=0,0,0 r=1 --kernel exact"
        self.assertNotIn("As typed", self.explain(words))
        told = self.explain(f"{words} --kernel gems --contract ends=closed")
        self.assertIn("As typed, and under faces=both,ends=closed, the ray misses.", told)

    def test_digits_that_were_printed_are_not_taken_for_the_real_scene(self):
        words = "d=0,0,1 c=0,0,0 r=1 o=1.00000001"
        self.assertNotIn("printed from", self.explain(f"{words},0,-7"))
        self.assertIn("printed from f32", self.explain(f"{words}23456789,0,-7"))

    def test_the_digits_that_rayulp_prints_are_the_number_itself(self):
        words = "o=0.6000000000000001,0,-7 d=0,0,1 c=0,0,0 --precision f64"
        self.assertIn("As typed", self.explain(f"{words} r=0.600000000000000095"))
        self.assertNotIn("As typed", self.explain(f"{words} r=0x1.3333333333334p-1"))

    def test_harmless_rounding_is_not_mentioned(self):
        for words in [AHEAD, TANGENT, "o=0.1,0.2,0.3 d=0,0,1 c=0.1,0.7,5.3 r=0.9"]:
            for precision in ["f32", "f64"]:
                self.assertNotIn("As typed", self.explain(f"{words} --precision {precision}"))

    def test_a_right_answer_is_not_blamed(self):
        told = self.explain(f"{AHEAD} --kernel naive,gems")
        self.assertEqual(told.count("step by step"), 2)
        self.assertNotIn("Lost", told)
        self.assertTrue(told.endswith("naive, gems."), told)

    def test_the_floor_says_whether_hit_and_miss_can_flip(self):
        self.assertIn("can make it a miss", self.explain("o=1,0,-7 d=0,0,1 c=0,0,0 r=1"))
        self.assertIn("can make it a hit", self.explain("o=1,1e-45,-7 d=0,0,1 c=0,0,0 r=1"))
        self.assertIn("does not make it a hit", self.explain("o=2,0,-7 d=0,0,1 c=0,0,0 r=1"))

    def test_the_truth_follows_the_contract(self):
        inside = "o=0,0,4.5 d=0,0,1 c=0,0,5 r=1 --kernel gems --contract faces=front"
        self.assertIn("Truth under faces=front,ends=open: miss", self.explain(inside))
        mixed = self.explain(f"{inside} --kernel naive")
        self.assertIn("Truth: hit at t = 1.5.", mixed)
        self.assertIn("(under faces=front,ends=open the truth is a miss)", mixed)

    def test_cases_without_an_answer(self):
        self.assertIn("Truth: invalid", self.explain("o=0,0,0 d=0,0,0 c=0,0,0 r=1"))
        self.assertIn("Truth: invalid", self.explain("o=0,0,0 d=0,0,1 c=nan,0,0 r=1"))
        self.assertIn("Truth: contained", self.explain("o=0,0,0 d=1,0,0 p=0,0,0 n=0,1,0"))
        self.assertIn("out of f32's range", self.explain("o=0,0,0 d=0,0,1e-30 c=0,0,1e30 r=1"))

    def test_csv_gives_the_case_back(self):
        words = "o=0,0,0 d=0,0,1 c=0,0.7,12000 r=0.5 --t-min 0.25".split()
        case = self.rayulp("explain", "--csv", *words)
        self.assertEqual(rows(case)[0]["t_min"], "0.25")
        solved = rows(self.rayulp("solve", "-", "--kernel", "naive", input=case))
        self.assertEqual([row["outcome"] for row in solved], ["false_hit"])

    def test_the_commands_in_worst_csv_give_the_same_outcome(self):
        options = "--shape all --precision all --family degenerate,scaled,far --kernel all"
        self.rayulp("run", *options.split(), "--rays", 1000, "--out", "r")
        worst = rows(self.dir / "r/worst.csv")
        kinds = {(r["shape"], r["precision"], r["family"], r["outcome"]): r for r in worst}
        self.assertGreater(len(kinds), 100)
        for row in kinds.values():
            told = self.explain(row["explain"].removeprefix("rayulp explain"))
            self.assertIn(f"{row['kernel']} {row['outcome']}", told, row["explain"])

    def test_bad_input(self):
        for words, *message in [
            ("o=0,0,0 d=0,0,1 c=0,0,5", "r= is missing"),
            ("o=0,0 d=0,0,1 c=0,0,5 r=1", "o=0,0", "3 numbers"),
            (f"{AHEAD}.{'0' * 2000}", "r is written with over 2000"),
            (f"{AHEAD} r=2", "twice"),
            (f"{AHEAD} radius=2", "radius=2"),
            ("o=0,0,0 d=0,0,1 c=0,0,5 r=1e39", "too large for f32"),
            (f"{AHEAD} --kernel wide --precision f64", "wide"),
        ]:
            self.assert_refused(["explain", *words.split()], *message)
