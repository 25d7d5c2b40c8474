"""The terms touch, answer, directions, bounds and inputs."""

from command import facts, rows
from user_code import HEADER, SPHERE, SPHERE_CALL, UserCodeTest

# It stops the run on any case that it was promised not to get.
FUSSY = """
#include <math.h>
#include <stdlib.h>
int fussy(const float *o, const float *d, const float *c, float r, float *t) {
    float a = d[0] * d[0] + d[1] * d[1] + d[2] * d[2], h = 0, k = -r * r;
    for (int i = 0; i < 3; i++) {
        if (!isfinite(o[i]) || !isfinite(c[i]) || !isfinite(r) || !(fabsf(a - 1) < 1e-5f)) abort();
        h += (o[i] - c[i]) * d[i];
        k += (o[i] - c[i]) * (o[i] - c[i]);
    }
    float s = sqrtf(h * h - k);
    *t = -h - s > 0 ? -h - s : s - h;
    return *t > 0;
}
"""
FUSSY_KERNEL = ["--kernel=fussy.c", "--call", "hit = fussy(o, d, c, r, &t)"]
PROMISES = ["--contract", "directions=unit,inputs=valid"]
THROUGH, TANGENT = "0,0,0,0,0,1,0,0,5,1", "0,1,0,0,0,1,0,0,5,1"


class Contracts(UserCodeTest):
    def outcomes(self, contract, *cases):
        text = HEADER.strip() + ",result:k\n" + "".join(f"{case}\n" for case in cases)
        solved = self.solve("--kernel=k", "--contract", contract, cases=text)
        return [(row["outcome"], row["ulp"]) for row in solved]

    def test_touch(self):
        cases = [TANGENT + ",5", TANGENT + ",", THROUGH + ",4", THROUGH + ","]
        plain = [("true_hit", "0"), ("false_miss", "")]
        self.assertEqual(self.outcomes("touch=hit", *cases), plain + plain)
        passed_over = [("false_hit", ""), ("true_miss", "")]
        self.assertEqual(self.outcomes("touch=miss", *cases), passed_over + plain)
        self.assertEqual(self.outcomes("touch=either", *cases), [("unjudged", "")] * 2 + plain)
        behind = "0,1,9,0,0,1,0,0,5,1,3"
        self.assertEqual(self.outcomes("touch=either", behind), [("false_hit", "")])

    def test_answer_hit_judges_no_t(self):
        cases = [THROUGH + ",6", THROUGH + ",nan", THROUGH + ",", "0,2,0,0,0,1,0,0,5,1,nan"]
        expected = ["true_hit", "true_hit", "false_miss", "false_hit"]
        self.assertEqual(self.outcomes("answer=hit", *cases), [(name, "") for name in expected])

    def test_a_run_of_hits_alone_is_stored_and_checked(self):
        call = ["--call", "float own; hit = hit_sphere(o, d, c, r, t_min, t_max, &own)"]
        self.assert_refused(["run", "--kernel", SPHERE, *call], "answer=hit")
        kernels = ["--kernel", SPHERE, *call, "--contract=answer=hit", "--kernel=naive"]
        mine, naive = self.summary(*kernels, "--family=far")
        self.assertEqual((mine["p50_ulp"], mine["max_ulp"]), ("", ""))
        self.assertEqual(mine["false_miss"], naive["false_miss"])
        self.rayulp("check", "out", "--against", "out")
        self.rayulp("report", "out")

    def test_a_case_that_breaks_a_promise_never_reaches_the_kernel(self):
        self.write("fussy.c", FUSSY)
        self.call("run", *FUSSY_KERNEL, "--family=degenerate", status=3)
        job = [*FUSSY_KERNEL, *PROMISES, "--family=degenerate", "--rays=30000"]
        printed = self.rayulp("run", *job, "--kernel=naive", "--out=one", "--threads=1")
        self.assertRegex(
            printed, r"fussy is promised unit directions, .* of the rays of degenerate"
        )
        self.assertIn("give --contract inputs=any", printed)
        self.rayulp("run", *job, "--kernel=naive", "--out=three", "--threads=3")
        self.assert_same_tables("one", "three")
        for command in ["bench", "search", "bounce"]:
            self.rayulp(command, *job, "--rays=600")

    def test_the_other_answers_stay_with_their_rays(self):
        self.write("fussy.c", FUSSY)
        speeds = [2 if i % 3 == 0 or 256 <= i < 600 else 1 for i in range(1000)]
        cases = "".join(f"0,0,0,0,0,{speed},0,0,{i + 5},1\n" for i, speed in enumerate(speeds))
        solved = self.solve(*FUSSY_KERNEL, *PROMISES, cases=HEADER + cases)
        expected = [str(i + 4) if speed == 1 else "" for i, speed in enumerate(speeds)]
        self.assertEqual([row["t"] for row in solved], expected)
        self.assertEqual({row["outcome"] for row in solved if not row["t"]}, {"unjudged"})

    def test_bounds_follow_the_call_and_are_promised_to_be_the_runs(self):
        intervals = ["0,inf", "1,inf", "0,9", "1,9"]
        cases = HEADER.strip() + ",t_min,t_max\n" + "".join(f"{THROUGH},{x}\n" for x in intervals)
        for bounds, options, judged in [
            ("t_min, t_max", [], "1111"),
            ("t_min, 1e9f", [], "1100"),
            ("0, t_max", [], "1010"),
            ("0, 1e9f", [], "1000"),
            ("0, 1e9f", ["--t-max=9"], "0010"),
            ("0, 1e9f", ["--contract=bounds=both"], "1111"),
        ]:
            kernel = ["--kernel", SPHERE, "--call", SPHERE_CALL.replace("t_min, t_max", bounds)]
            solved = self.solve(*kernel, *options, cases=cases)
            found = "".join(str(int(row["outcome"] == "true_hit")) for row in solved)
            self.assertEqual(found, judged, (bounds, options))

    def test_bounce_tries_no_t_min_on_a_kernel_that_takes_none(self):
        self.write("fussy.c", FUSSY)
        printed = self.rayulp("bounce", *FUSSY_KERNEL, "--rays=2000", "--out=b")
        self.assertIn("it takes none", printed)
        self.assertNotIn("t_min", {row["method"] for row in rows(self.dir / "b/bounce.csv")})

    def test_a_family_that_is_wholly_withheld_is_left_out(self):
        self.write("fussy.c", FUSSY)
        job = [*FUSSY_KERNEL, "--kernel=gems", "--family=typical,t-max,segment", "--rays=999"]
        printed = self.rayulp("run", *job, "--out=whole")
        self.assertIn(
            "fussy takes no t_max, so it was not given the rays of t-max, segment", printed
        )
        found = [(row["family"], row["kernel"]) for row in rows(self.dir / "whole/summary.csv")]
        expected = ["typical fussy", "typical gems", "t-max gems", "segment gems"]
        self.assertEqual(list(map(" ".join, found)), expected)
        self.assertIn("bounds=none", facts(self.dir / "whole")["contract:sphere:fussy"])
        for part in "12":
            self.rayulp("run", *job, "--shard", f"{part}/2", "--out", part)
        self.rayulp("merge", "1", "2", "--out=merged")
        self.assert_same_tables("whole", "merged")
        self.rayulp("report", "whole")
        self.assert_refused(["run", *FUSSY_KERNEL, "--family=t-max"], "fussy takes no t_max")
