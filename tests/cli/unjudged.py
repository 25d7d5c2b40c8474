"""What each command makes of rays that a contract withholds or leaves open, and of answer=hit."""

from command import CommandTest, rows

TANGENT = ["o=0,1,0", "d=0,0,1", "c=0,0,5", "r=1"]
NOT_UNIT = ["o=0,0,0", "d=0,0,2", "c=0,0,5", "r=1"]
LONG_RAYS = "ox,oy,oz,dx,dy,dz,cx,cy,cz,r\n" + "0,0,0,0,0,2,0,0,5,1\n" * 9


def gems(contract):
    return ["--kernel=gems", "--contract", contract]


class Unjudged(CommandTest):
    def told(self, *args, **options):
        return " ".join(self.rayulp(*args, **options).split())

    def test_explain_says_why_and_still_names_the_right_kernels(self):
        told = self.told("explain", *NOT_UNIT, *gems("directions=unit"), "--kernel=exact")
        self.assertIn("gems unjudged not asked", told)
        self.assertIn("gems is promised unit directions, so it was not given this ray", told)
        self.assertNotIn("gems, step by step", told)
        self.assertTrue(told.endswith("ulp: exact."), told)
        told = self.told("explain", *TANGENT, *gems("touch=either"))
        self.assertIn("gems is not judged: the ray only touches", told)
        self.assertNotIn("range", told)
        self.assertIn("only touches", self.told("explain", *TANGENT, *gems("touch=miss")))

    def test_explain_judges_no_t_under_answer_hit(self):
        self.write("k.c", "int yes(void) { return 1; }\n")
        kernel = ["--kernel=k.c", "--call=hit = yes()", "--contract=answer=hit"]
        told = self.told("explain", *NOT_UNIT, *kernel)
        self.assertTrue(told.endswith("kernels: k (whose t is not judged)."), told)
        told = self.told("explain", "o=0,3,0", *NOT_UNIT[1:], *kernel)
        self.assertIn("no doubt about hit or miss", told)
        told = self.told("explain", "o=1,1e-45,0", *NOT_UNIT[1:], *kernel)
        self.assertIn("half an ulp can give this answer", told)

    def test_search_leaves_out_what_is_wholly_withheld(self):
        job = ["search", *gems("bounds=none,directions=unit"), "--rays=2000"]
        told = self.told(*job, "--kernel=naive", "--family=t-max,far,degenerate", "--out=s")
        self.assertIn("gems takes no t_max, so it was not given the rays of t-max.", told)
        self.assertRegex(told, r"not given [\d,]+ of the rays of degenerate")
        self.assertIn("t-max naive", told)
        self.assert_refused([*job, "--family=t-max"], "gems takes no t_max")

    def test_sweep_finds_no_limit_on_a_t_that_is_not_judged(self):
        told = self.told("sweep", *gems("answer=hit"), "--rays=3000", "--steps=3", "--out=s")
        self.assertIn("its t is not judged", told)
        ranges = {row["measure"]: row for row in rows(self.dir / "s/safe_range.csv")}
        self.assertEqual(ranges["p99_ulp"]["safe_hi"], "")

    def test_render_says_which_pixels_were_withheld(self):
        scene = ["c=0,0,5", "r=1", "--size=1", "--out=r"]
        told = self.told("render", *scene, "o=0,1,0", "d=0,0,1", *gems("touch=either"))
        self.assertIn("unjudged for gems, and so left blank: 1.", told)

    def test_bench_gives_failures_as_a_share_of_the_rays_asked(self):
        job = [*gems("directions=unit"), "--family=degenerate", "--rays=9000"]
        self.rayulp("run", *job, "--out=r")
        self.rayulp("bench", *job, "--seconds=0.001", "--out=b")
        [run], [bench] = rows(self.dir / "r/summary.csv"), rows(self.dir / "b/bench.csv")
        right = int(run["true_hit"]) + int(run["true_miss"])
        self.assertAlmostEqual(
            float(bench["failure_rate"]), 1 - right / (9000 - int(run["unjudged"]))
        )

    def test_rays_that_became_unjudged_do_not_pass(self):
        job = ["--family=degenerate", "--rays=9000"]
        self.rayulp("run", "--kernel=gems", *job, "--out=all")
        self.write("alone.csv", (self.dir / "all/summary.csv").read_text())
        self.write("budget.csv", "kernel,non_finite\ngems,0\n")
        self.rayulp("check", "all", "--against=budget.csv")
        for contract in "directions=unit", "inputs=valid", "touch=either":
            self.rayulp("run", *gems(contract), *job, "--out=some", "--force")
            for limits in "all", "alone.csv", "budget.csv":
                self.rayulp("check", "some", "--against", limits, status=1)
            self.write("own.csv", f"contract,non_finite\n{contract},0\n")
            for limits in "some", "own.csv":
                self.rayulp("check", "some", "--against", limits)

    def test_a_row_with_no_judged_ray_keeps_no_limit(self):
        self.write("long.csv", LONG_RAYS)
        told = self.told("run", "--input=long.csv", *gems("directions=unit"), "--out=r")
        self.assertIn("no ray was judged", told)
        self.write("budget.csv", "contract,false_miss\ndirections=unit,0\n")
        self.assertIn("unjudged", self.told("check", "r", "--against=budget.csv", status=1))
        self.assertIn("nothing was compared", self.told("check", "r", "--against=r", status=1))
        self.rayulp("report", "r", "--out=r.html")
        self.assertIn("not judged", (self.dir / "r.html").read_text())

    def test_solve_and_check_say_what_was_withheld(self):
        said = self.call("solve", "-", *gems("directions=unit"), input=LONG_RAYS).stderr
        self.assertIn("gems is promised unit directions, so it was not given 9 of", said)
        self.rayulp("run", *gems("bounds=none"), "--family=far,t-max", "--rays=99", "--out=r")
        self.write("budget.csv", "kernel,non_finite\ngems,0\n")
        self.assertIn(
            "not given the rays of t-max", self.told("check", "r", "--against=budget.csv")
        )

    def test_answer_hit_keeps_no_limit_on_ulps(self):
        self.rayulp("run", *gems("answer=hit"), "--family=typical", "--rays=500", "--out=r")
        self.write("budget.csv", "kernel,false_miss,p99_ulp\ngems,0,4\n")
        self.assertIn("judges no t", self.told("check", "r", "--against=budget.csv", status=1))

    def test_nights_pass_until_more_rays_are_withheld(self):
        night = ["nightly", "--shape=sphere", "--family=t-max,degenerate", "--rays=2000"]
        night += ["--kernel=naive"]
        for day in 1, 2:
            self.rayulp(*night, *gems("bounds=none,answer=hit"), f"--date=2027-01-0{day}")
        fussier = gems("bounds=none,answer=hit,inputs=valid")
        self.rayulp(*night, *fussier, "--date=2027-01-03", status=1)
