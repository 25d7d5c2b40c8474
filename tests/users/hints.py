"""The summary tells conventions from errors."""

import re
import shlex

from command import facts, rows
from user_code import HEADER, UserCodeTest

# Right for any direction, and nearly exact.
ROOTS = """
#include <math.h>
static int roots(const float *o, const float *d, const float *c, double r, double *t) {
    double a = 0, h = 0, k = -r * r;
    for (int i = 0; i < 3; i++) {
        double f = (double)o[i] - c[i];
        a += (double)d[i] * d[i], h += f * d[i], k += f * f;
    }
    t[0] = (-h - sqrt(h * h - a * k)) / a, t[1] = (-h + sqrt(h * h - a * k)) / a;
    return isfinite(t[0]) && isfinite(t[1]);
}
"""


class Hints(UserCodeTest):
    def advice(self, *args, **options):
        printed = self.rayulp("run", "--out=out", "--force", *args, **options)
        return printed.split("not a bound.\n")[1].split("Wrote")[0].strip()

    def kernel(self, choice):
        self.write("mine.c", ROOTS)
        call = f"double x[2]; hit = roots(o, d, c, r, x); {choice}"
        return ["--kernel=mine.c", "--call", call]

    def test_the_contract_is_named_and_ends_the_failures(self):
        for choice, family, terms in [
            ("t = x[0]; hit &= t > 0", "inside", "faces=front"),
            ("t = x[1]; hit &= t > 0", "typical", "faces=back"),
            ("t = fmax(x[0], 0); hit &= x[1] > 0", "inside", "faces=solid"),
            ("t = x[0] >= 0 ? x[0] : x[1]; hit &= t >= 0", "degenerate", "ends=closed"),
        ]:
            with self.subTest(terms):
                args = [*self.kernel(choice), "--rays=3000", f"--family=typical,inside,{family}"]
                advice = self.advice(*args)
                self.assertRegex(advice, rf"mine \(sphere, f32\): .* on {family} rays")
                self.assertEqual(re.findall(r"--contract (\S+)", advice), [terms])
                self.assertEqual(self.advice(*args, "--contract", terms), "")

    def test_a_contract_that_was_given_can_be_the_wrong_one(self):
        args = ["--kernel=gems", "--contract=faces=front", "--family=inside", "--rays=500"]
        self.assertIn("--contract faces=both", self.advice(*args))

    def test_errors_do_not_pass_for_conventions(self):
        hard = ["--family=typical,grazing,far,inside,surface,scaled", "--rays=3000"]
        self.assertEqual(self.advice(*hard, "--kernel=all"), "")
        for choice in [
            "t = x[0] > 0 ? x[0] : x[1]; hit &= t > 0",
            "t = x[0]; hit &= x[1] > 0",  # behind the origin, where faces=solid wants a hit too
            "t = 0; hit = 0",
        ]:
            self.assertEqual(self.advice(*hard, *self.kernel(choice)), "", choice)

    def test_misses_alone_support_no_contract(self):
        for families in ["inside", "inside,surface,degenerate"]:
            args = [*self.kernel("t = 0; hit = 0"), "--rays=1000", "--family", families]
            self.assertEqual(self.advice(*args), "")
        cases = self.rayulp("generate", "--family=inside", "--rays=100")
        self.assertEqual(self.advice("--input=-", *self.kernel("t = 0; hit = 0"), input=cases), "")

    def test_non_unit_directions_in_a_family(self):
        advice = self.advice("--kernel=naive,gems,stable", "--rays=3000")
        self.assertRegex(
            advice, r"^naive, stable \(.* on degenerate, segment rays\s+come from non-unit"
        )
        self.assertIn("--family", advice)
        self.assertNotIn("gems", advice)
        families = {row["family"] for row in rows(self.dir / "out/summary.csv")}
        self.assertEqual(int(facts(self.dir / "out")["rays_judged"]), 3000 * len(families))

    def test_hard_rays_are_not_blamed_on_their_length(self):
        for family, blamed in [("typical", ["naive"]), ("surface", [])]:
            cases = rows(self.rayulp("generate", "--family", family, "--rays=2000"))
            text = HEADER
            for case in cases:
                longer = {name: 4 * float(case[name]) for name in ["dx", "dy", "dz"]}
                text += ",".join(str({**case, **longer}[name]) for name in HEADER[:-1].split(","))
                text += "\n"
            advice = self.advice("--input=-", "--kernel=naive,gems", input=text)
            self.assertEqual(re.findall(r"^(.*) \(sphere", advice, re.M), blamed)

    def test_result_columns(self):
        text = HEADER.strip() + ",result:front only,result:unit,result:right\n"
        text += "0,0,0,0,0,1,0,0,5,1,4,4,4\n0,0,0,0,0,1,0,0,0,1,,1,1\n" * 20
        text += "0,0,0,0,0,2,0,0,5,1,2,4,2\n" * 20
        advice = self.advice("--input=-", "--kernel=gems", input=text)
        self.assertRegex(advice, r"unit \(.* input rays\s+come from non-unit directions alone")
        self.assertNotIn("right", advice)
        options = shlex.split(re.search(r"judge it with (.*)", advice)[1])
        self.assertEqual(options, ["--kernel", "front only", "--contract", "faces=front"])
        self.assertEqual(self.advice("--input=-", *options, input=text), "")
        self.assertEqual(rows(self.dir / "out/summary.csv")[0]["false_miss"], "0")
