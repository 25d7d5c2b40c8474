"""diagnose names each fault, with its kind, and blames nothing that is sound."""

import re
import shlex

from command import facts, rows
from user_code import UserCodeTest

# Right for any direction, and nearly exact.
ROOTS = """
#include <assert.h>
#include <math.h>
#include <string.h>
static double squared(const float *v) {
    return (double)v[0] * v[0] + (double)v[1] * v[1] + (double)v[2] * v[2];
}
static int roots(const float *o, const float *d, const float *c, double r, double *x) {
    double a = squared(d), h = 0, gap = 0;
    for (int i = 0; i < 3; i++) h += ((double)o[i] - c[i]) * d[i];
    for (int i = 0; i < 3; i++) gap += pow((double)o[i] - c[i] - h / a * d[i], 2);
    x[2] = r * r - gap;
    x[0] = -h / a - sqrt(x[2] / a), x[1] = -h / a + sqrt(x[2] / a);
    return isfinite(x[0]) && isfinite(x[1]);
}
"""
SOUND = "t = x[0] > t_min ? x[0] : x[1]; hit &= t > t_min && t < t_max"


class Diagnose(UserCodeTest):
    def diagnose(self, *args, status=0):
        self.printed = self.rayulp("diagnose", "--out=out", "--force", *args, status=status)
        return rows(self.dir / "out/findings.csv")

    def mine(self, code, *args, status=0):
        """The findings on a sphere routine that ends with this code."""
        self.write("mine.c", ROOTS)
        call = f"double x[3]; hit = roots(o, d, c, r, x); {code}"
        return self.diagnose("--kernel=mine.c", "--call", call, *args, status=status)

    def assert_one(self, findings, kind, cause):
        self.assertEqual([row["kind"] for row in findings], [kind], self.printed)
        self.assertRegex(findings[0]["cause"], cause)
        return findings[0]

    def assert_explain_shows(self, finding):
        shown = self.repeat(finding["explain"]).stdout
        outcome = re.search(rf"^  {finding['kernel']} +(\w+) +\S+ *(\S*)", shown, re.MULTILINE)
        self.assertTrue(outcome[1] != "true_miss", shown)
        self.assertTrue(outcome[1] != "true_hit" or float(outcome[2]) > 1000, shown)

    def declared(self):
        return shlex.split(re.search(r"judge it with: (.*)", self.printed)[1])

    def test_a_sound_kernel_is_all_clear(self):
        self.assertEqual(self.mine(SOUND), [])
        self.assertRegex(self.printed, r"^mine \(sphere, f32\): all clear\nTried [\d,]+ rays")
        self.assertEqual(facts(self.dir / "out")["kind"], "diagnose")

    def test_bugs_are_named_once_and_shown_in_short_numbers(self):
        for code, cause in [
            ("t = x[0] > 0 || x[1] < 0 ? x[0] : x[1]", "spheres that are behind the origin"),
            ("t = x[0]; hit &= x[1] > 0", "the crossing behind the origin"),
            ("t = x[1] > 0 ? x[1] : x[0]; hit &= t > 0", "the far root"),
            (SOUND + " || (hit && x[0] < t_min && t > t_min)", "ignores t_max for the far root"),
            (SOUND + " && x[0] + x[1] < 2 * t_max", "misses .* middle lies beyond t_max"),
            (SOUND + " && (x[0] > 0 || x[0] + x[1] > 0 || t_min < 0)", "heads away"),
            (SOUND + "; t *= 2", "2 times the true t"),
            (SOUND + "; t *= d[1] / d[1]", "NaN or infinity when d.y is zero"),
            ("t = 0; hit = 0", "misses spheres that the ray hits$"),
        ]:
            with self.subTest(code):
                bugs = [row for row in self.mine(code, status=1) if row["kind"] == "bug"]
                bug = self.assert_one(bugs, "bug", cause)
                self.assert_explain_shows(bug)
                self.assertNotRegex(bug["explain"].split(" o=")[1], r"\d{4}")
                self.assertNotEqual(bug["cure"], "")

    def test_a_kernel_that_ignores_its_bounds_is_not_blamed_for_its_directions(self):
        findings = self.mine("t = x[0] > 0 ? x[0] : x[1]; (void)t_min, (void)t_max", status=1)
        causes = [row["cause"] for row in findings]
        self.assertEqual(len(causes), 2, causes)
        self.assertRegex("\n".join(causes), "behind the origin\n.* t_min or t_max")

    def test_a_bug_that_strikes_one_ray_in_a_thousand(self):
        code = SOUND + "; unsigned u; memcpy(&u, o, 4); hit &= u * 2654435761u > 1 << 22"
        self.assert_one(self.mine(code, status=1), "bug", "misses")

    def test_a_convention_is_named_and_declaring_it_clears_it(self):
        for code, terms in [
            ("t = x[0]; hit &= t > 0", "faces=front"),
            ("t = x[0] > 0 ? x[0] : x[1]; hit &= t > 0; (void)t_min, (void)t_max", "bounds=none"),
            ("t = fmax(x[0], 0); hit &= x[1] > 0 && x[0] != 0", "faces=solid"),
            ("t = x[0] >= 0 ? x[0] : x[1]; hit &= t >= 0", "ends=closed"),
            (SOUND + " && x[2] > 0", "touch=miss"),
            (SOUND + "; t *= sqrt(squared(d))", "directions=unit"),
            ("t = x[0] > t_min ? x[0] : x[1]; hit &= t > t_min; (void)t_max", "bounds=min"),
            (SOUND + "; t = 0", "answer=hit"),
            ("t = x[0] > 1e-4 ? x[0] : x[1]; hit &= t > 1e-4", "--t-min=0.0001"),
            ("t = x[0] > 0 ? x[0] : x[1]; hit &= t > 0 && t < 1", "--t-max=1"),
            ("assert(fabs(squared(d) - 1) < 1e-5 || !hit); " + SOUND, "directions=unit"),
            ("assert(!isnan(r)); " + SOUND, "inputs=valid"),
            ("assert(t_min == 0); " + SOUND, "bounds=max"),
            ("assert(isfinite(t_max)); " + SOUND, "--t-max=1e6"),
        ]:
            with self.subTest(code):
                findings = self.mine(code)
                self.assertEqual({row["kind"] for row in findings}, {"convention"})
                self.assertIn(terms, findings[0]["advice"])
                again = self.mine(code, *self.declared())
                self.assertEqual([row for row in again if "declare" in row["advice"]], [])

    def test_a_test_for_overlap_is_solid(self):
        findings = self.mine("hit &= x[0] < t_max && x[1] > t_min", "--contract=answer=hit")
        self.assertIn("faces=solid", findings[0]["advice"])

    def test_a_contract_that_was_given_can_be_the_wrong_one(self):
        findings = self.diagnose("--kernel=gems", "--contract=faces=front")
        self.assertIn("faces=both", self.assert_one(findings, "convention", "both faces")["advice"])

    def test_a_bug_is_shown_under_the_contract_that_fits(self):
        code = "t = x[0]; hit &= t > t_min && t < t_max && d[0] > -0.9"
        bug, convention, *_ = self.mine(code, "--contract=touch=either", status=1)
        self.assertIn("front faces", convention["cause"])
        self.assertIn("--contract faces=front", bug["explain"])
        self.assert_explain_shows(bug)

    def test_absolute_constants_are_limits(self):
        for code, cause in [
            (" && x[2] >= 1e-4", "absolute epsilon"),
            (" && x[2] >= 1e-12", "absolute epsilon"),
            (" && t < 100", "far plane.* t = 100$"),
            (" && t < 1e10", "far plane"),
            (" && squared(d) > 1e-6", "direction's length is about .* or less"),
            (" && squared(c) < 1e12", "size is about .* or more"),
        ]:
            with self.subTest(code):
                findings = [row for row in self.mine(SOUND + code) if row["kind"] != "convention"]
                self.assert_explain_shows(self.assert_one(findings, "limit", cause))

    def test_a_loss_has_a_range_and_a_measured_cure(self):
        loss = self.assert_one(self.diagnose("--kernel=textbook"), "loss", "discriminant cancels")
        self.assertTrue(50 < float(re.search(r"([\d.]+) radii", loss["cause"])[1]) < 400)
        self.assertEqual(loss["cure"], "gems")
        self.assert_explain_shows(loss)

    def test_an_approximate_kernel_has_a_loss_and_no_bug(self):
        findings = self.mine(SOUND + "; t *= 1 + 0.002 * d[0] / sqrt(squared(d))")
        self.assertIn("even in typical scenes", findings[-1]["cause"])

    def test_a_loss_that_no_built_in_kernel_cures_says_so(self):
        loss = self.assert_one(self.diagnose("--shape=cone", "--kernel=stable"), "loss", "beyond")
        self.assertEqual(loss["cure"], "")
        self.assertIn("No other built-in kernel", loss["advice"])

    def test_a_crash_or_a_hang_is_a_bug_with_its_ray(self):
        for code, cause in [("assert(0)", "crashed"), ("for (volatile int i = 1; i;) {}", "hung")]:
            code = f"if (hit && x[0] < 0 && x[1] > 0 && d[2] == 1) {{ {code}; }} {SOUND}"
            bug = self.assert_one(self.mine(code, "--hang-after=1", status=1), "bug", cause)
            self.assertRegex(bug["explain"], r" d=\S+,1 ")

    def test_built_in_kernels_with_a_bug(self):
        findings = self.diagnose("--shape=sphere,paraboloid,plane", "--kernel=all", status=1)
        bugs = {(row["shape"], row["kernel"]) for row in findings if row["kind"] == "bug"}
        self.assertEqual(bugs, {("sphere", "stable-unordered"), ("paraboloid", "naive")})
        self.assertFalse({"gems", "wide", "compensated", "exact"} & {r["kernel"] for r in findings})

    def test_f64(self):
        findings = self.diagnose("--precision=f64", "--kernel=textbook,gems")
        loss = self.assert_one(findings, "loss", "discriminant cancels")
        self.assertEqual((loss["precision"], loss["kernel"]), ("f64", "textbook"))

    def test_bounds_that_leave_nothing_to_hit_are_refused(self):
        self.assert_refused(["diagnose", "--t-min=1", "--t-max=1.0001"], "too few rays hit")

    def test_the_report_opens_its_folder(self):
        (loss,) = self.diagnose("--kernel=textbook")
        self.rayulp("report", "out", "--out=page.html")
        self.assertIn(loss["cause"], (self.dir / "page.html").read_text())
