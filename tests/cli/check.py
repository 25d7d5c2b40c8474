"""check holds a run to a budget or a baseline."""

import shlex

from command import SOURCE, CommandTest, rows

KINDS = ["false_hit", "false_miss", "wrong_root", "non_finite"]
FAR = ["--family", "far", "--kernel", "naive"]


class CheckTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.rayulp("run", *FAR, "--rays", 20000, "--seed", 5, "--out", "run")
        [self.row] = rows(self.dir / "run/summary.csv")

    def check(self, budget, *options, status=0, run="run"):
        if isinstance(budget, dict):
            budget = ",".join(budget) + "\n" + ",".join(map(str, budget.values())) + "\n"
        self.write("budget.csv", budget)
        return self.rayulp("check", run, "--against", "budget.csv", *options, status=status)


class HardLimits(CheckTest):
    def test_a_run_keeps_its_own_summary(self):
        self.assertIn("Passed", self.check(self.row))

    def test_the_least_rise_on_the_same_rays_fails(self):
        for column in "false_hit", "false_miss", "p50_ulp", "p99_ulp", "max_ulp":
            lower = {**self.row, column: float(self.row[column]) * (1 - 1e-9)}
            self.assertIn(f"{column} is", self.check(lower, status=1))

    def test_counts_are_rates(self):
        count = int(self.row["false_hit"])
        self.check({"kernel": "naive", "rays": 60000, "false_hit": 3 * count})
        self.check({"kernel": "naive", "rays": 60000, "false_hit": 3 * count - 1}, status=1)

    def test_a_breach_gives_row_limit_value_and_a_command_that_reproduces_it(self):
        text = self.check({"kernel": "naive", "rays": 1000, "false_hit": 7}, status=1)
        for part in "sphere f32 far naive", "7 in 1,000", f"{int(self.row['false_hit']):,}":
            self.assertIn(part, text)
        command = text.split("reproduce: ")[1].splitlines()[0]
        self.rayulp(*shlex.split(command)[1:], "--out", "again")
        self.assert_same_tables("run", "again")

    def test_a_row_with_no_counterpart_fails(self):
        text = self.check("kernel,max_ulp\nnaive,inf\ngone,1\n", status=1)
        self.assertIn("gone\n  the run has no such row", text)

    def test_comparing_nothing_fails(self):
        for budget in "kernel,max_ulp\n", "kernel,max_ulp\nnaive,\n", "kernel,true_hit\nnaive,1\n":
            self.assertIn("nothing was compared", self.check(budget, status=1))
            self.assertIn("not ok", self.check(budget, "--format", "tap", status=1))

    def test_an_ulp_limit_is_not_kept_by_never_hitting(self):
        self.write("cases.csv", "ox,oy,oz,dx,dy,dz,cx,cy,cz,r,result:blind\n0,0,0,1,0,0,3,0,0,1,\n")
        self.rayulp("run", "--input", "cases.csv", "--out", "blind")
        self.assertIn("no true hit", self.check("kernel,max_ulp\n,4\n", run="blind", status=1))
        both = "kernel,false_hit,max_ulp\n,0,4\n"
        self.assertIn("no true hit", self.check(both, run="blind", status=1))

    def test_rays_that_all_miss_need_no_true_hit(self):
        self.rayulp("run", "--family", "behind", "--rays", 100, "--out", "behind")
        self.check("kernel,false_hit,max_ulp\n,0,4\n", run="behind")

    def test_complete_wants_a_limit_for_every_row(self):
        self.rayulp("run", *FAR, "--kernel", "gems", "--rays", 100, "--out", "two")
        budget = {"kernel": "naive", "max_ulp": "inf"}
        self.check(budget, run="two")
        self.assertIn("far gems", self.check(budget, "--complete", run="two", status=1))

    def test_tap_counts_its_tests_and_no_name_makes_a_directive(self):
        self.rayulp(
            "run", *FAR, "--name", "x # SKIP", "--kernel", "gems", "--out", "two", "--rays=99"
        )
        budget = "kernel,max_ulp\nx # SKIP,0\ngems,inf\n"
        lines = self.check(budget, "--format", "tap", run="two", status=1).splitlines()
        self.assertEqual(
            [line for line in lines if not line.startswith("# ")],
            ["not ok 1 - sphere f32 far x _ SKIP", "ok 2 - sphere f32 far gems", "1..2"],
        )


class BudgetFiles(CheckTest):
    def test_a_spreadsheet_gives_the_clean_result(self):
        saved = (
            '\ufeffLimits\r\n\r\n Kernel ;RAYS;"False Hit";note\r\nnaive;1E+02;0,5;why\r\n;;;\r\n'
        )
        self.assertIn("over the limit of 0.5 in 100", self.check(saved, status=1))

    def test_what_would_be_misread_is_refused(self):
        for budget, words in [
            ("kernel,rays,false_hits\nnaive,1,0\n", ["false_hits", "expected false_hit"]),
            ("kernel,rays,flase_miss\nnaive,1,0\n", ["expected false_miss"]),
            ("kernel,rays,p90 ulp\nnaive,1,0\n", ["p90 ulp"]),
            ("kernel,rays,max\nnaive,1,0\n", ["expected max_ulp"]),
            ("kernel,false_hit\nnaive,5\n", ["row 2", "false_hit", "rays"]),
            ("kernel;rays;false_hit\nnaive;100.000;5\n", ["row 2", "rays", "thousands"]),
            ("kernel,max_ulp\nnaive,nan\n", ["row 2", "max_ulp"]),
            ("kernel,max_ulp\nnaive,-1\n", ["row 2", "max_ulp"]),
            ("kernel,max_ulp,max_ulp\nnaive,1,2\n", ["repeated"]),
            ("kernel,rays,max_ulp\nnaive,1\n", ["row 2"]),
            ("kernel,max_ulp,contract\nnaive,1,front\n", ["row 2", "contract"]),
            ("kernel,max_ulp,pinned\nnaive,1,earth\n", ["row 2", "pinned"]),
            ("kernel,median\nnaive,1\n", ["median", "p50_ulp"]),
        ]:
            self.write("budget.csv", budget)
            self.assert_refused(["check", "run", "--against", "budget.csv"], *words)

    def test_numbers_that_limit_nothing_are_refused_with_the_nearest_limit(self):
        for name, cell, nearest in [
            ("99%", "4", "p99_ulp"),
            ("Median", "0.5", "p50_ulp"),
            ("p95", "<= 8 ulp", "p99_ulp"),
            ("max_error", "inf", "max_ulp"),
            ("misses", "0.1%", "false_miss"),
            ("NaNs", "0", "non_finite"),
            ("runs", "1e5", "rays"),
        ]:
            self.write("budget.csv", f"kernel,max_ulp,{name}\n,inf,n/a\nnaive,inf,{cell}\n")
            self.assert_refused(["check", "run", "--against", "budget.csv"], name, nearest)

    def test_words_notes_and_a_row_index_may_stand_beside_the_limits(self):
        self.check(",kernel,max_ulp,why,set on,note\n0,naive,inf,infinite for now,2027-01-05,12\n")


class WhatWasAsked(CheckTest):
    def again(self, *options, rays=20000, seed=6):
        self.rayulp("run", *FAR, "--rays", rays, "--seed", seed, *options, "--out=now", "--force")

    def assert_no_pass(self, against, *words):
        text = self.rayulp("check", "now", "--against", against, status=1)
        for word in words:
            self.assertIn(word, text)

    def test_fewer_rays_get_no_pass(self):
        self.write("budget.csv", "kernel,rays,false_hit,wrong_root\nnaive,20000,20000,0\n")
        for options in ["--rays", 1], ["--rays", 19999], ["--shard", "1/1000"]:
            self.again(*options)
            for against in "run", "run/summary.csv", "budget.csv":
                self.assert_no_pass(against, "too few rays", "20,000")

    def test_more_rays_and_rows_pass_and_fewer_rows_do_not(self):
        self.again("--family", "far,inside", "--kernel", "gems", rays=30000)
        self.rayulp("check", "now", "--against", "run")
        self.assertIn("no such row", self.rayulp("check", "run", "--against", "now", status=1))

    def test_another_interval_gets_no_pass(self):
        self.write("budget.csv", "kernel,wrong_root\nnaive,0\n")
        for option, key in ("--t-max", "t_max"), ("--t-min", "t_min"):
            self.again(option, "0.1")
            for against in "run", "budget.csv":
                self.assert_no_pass(against, f"{key} is 0.1")
            budget = {"kernel": "naive", key: "1e-1", "rays": 1, "false_hit": 1}
            self.write("its.csv", ",".join(budget) + "\n" + ",".join(map(str, budget.values())))
            self.rayulp("check", "now", "--against", "its.csv")
            self.assertIn("something else", self.check(budget, status=1))

    def test_another_contract_gets_no_pass(self):
        self.write("budget.csv", "kernel,contract,wrong_root\nnaive,faces=both,0\n")
        self.rayulp("check", "run", "--against", "budget.csv")
        for seed in 5, 6:
            self.again("--contract", "ends=closed", seed=seed)
            for against in "run", "run/summary.csv", "budget.csv":
                self.assert_no_pass(against, "the contract is", "ends=closed")
        self.check("kernel,contract,wrong_root\nnaive,ends=closed,0\n", run="now")

    def test_a_summary_alone_shows_another_contract_by_its_hits(self):
        inside = ["--family", "inside", "--kernel", "gems", "--rays", 2000]
        self.rayulp("run", *inside, "--out", "both")
        [row] = rows(self.dir / "both/summary.csv")
        row.update(false_hit=2000, false_miss=2000)
        self.rayulp("run", *inside, "--contract", "faces=front", "--seed", 2, "--out", "front")
        self.assertIn("true_hit is", self.check(row, run="front", status=1))

    def test_any_other_part_of_a_sample_must_match(self):
        for sample, word in ("gen1:seed=6:r=2", "r is not set"), ("gen0:seed=6", "gen0"):
            self.assertIn(word, self.check({**self.row, "sample": sample}, status=1))
        budget = {"kernel": "naive", "pinned": "r=2", "wrong_root": 0}
        self.assertIn("r is not set", self.check(budget, status=1))

    def test_other_cases_from_a_file_get_no_pass(self):
        for name, radius, options in ("one", 1, []), ("now", 2, []), ("short", 1, ["--t-max=1"]):
            self.write("cases.csv", f"ox,oy,oz,dx,dy,dz,cx,cy,cz,r\n0,0,0,1,0,0,3,0,0,{radius}\n")
            self.rayulp("run", "--input", "cases.csv", *options, "--out", name)
        self.assert_no_pass("one", "something else")
        self.check("kernel,false_miss\n,0\n", run="now")
        self.assertIn("t_max is 1", self.check("kernel,false_miss\n,0\n", run="short", status=1))


class Tail(CheckTest):
    def run_of(self, one_in, seed, out):
        kernel = ["--kernel", SOURCE / "tests/cli/rarely_wrong.c", f"--cflags=-DONE_IN={one_in}"]
        job = ["--family", "typical", "--rays", 20000, "--seed", seed]
        self.rayulp("run", *kernel, *job, "--out", out)

    def test_large_errors_rarer_than_the_99th_percentile_fail(self):
        self.run_of(0, 1, "good")
        self.run_of(200, 2, "bad")
        [good], [bad] = (rows(self.dir / name / "summary.csv") for name in ("good", "bad"))
        self.assertEqual(good["p99_ulp"], bad["p99_ulp"])
        self.assertIn("ulp off", self.rayulp("check", "bad", "--against", "good", status=1))
        self.assertIn("ulp off", self.check(good, run="bad", status=1))
        self.assertIn("1 of 1 rows got worse", self.rayulp("report", "good", "bad"))
        self.rayulp("check", "good", "--against", "bad")


class OtherRays(CheckTest):
    def baseline(self, **changes):
        return {**self.row, "sample": "gen1:seed=6", **changes}

    def test_percentiles_have_one_bin_of_slack(self):
        median = float(self.row["p50_ulp"])
        self.check(self.baseline(p50_ulp=median / 2))
        self.assertIn("p50_ulp is", self.check(self.baseline(p50_ulp=median / 8), status=1))

    def test_the_maximum_is_reported_and_not_gated(self):
        self.assertIn("max_ulp is", self.check(self.baseline(max_ulp=1)))

    def test_another_shard_is_other_rays(self):
        self.rayulp("run", *FAR, "--rays", 40000, "--seed", 5, "--shard", "2/2", "--out", "half")
        self.assertIn("other rays", self.check(self.row, run="half"))

    def test_a_shard_as_the_baseline_is_the_same_rays_only_as_itself(self):
        self.rayulp("run", *FAR, "--rays", 20000, "--shard", "2/2", "--out", "half")
        self.rayulp("run", *FAR, "--rays", 10000, "--out", "start")
        self.assertIn("other rays", self.rayulp("check", "start", "--against", "half/summary.csv"))
        self.assertNotIn("other rays", self.rayulp("check", "half", "--against", "half"))

    def test_a_limit_on_all_failures_is_not_passed_over(self):
        self.rayulp("run", *FAR, "--rays", 100, "--out", "few")
        self.write("sum.csv", "family,rays,false_miss,failures\nfar,100,100,0\n")
        self.assert_refused(["check", "few", "--against", "sum.csv"], "failures", "false_hit")

    def test_noise_raises_no_alarm(self):
        job = ["--shape", "sphere,plane,cone", "--family", "all", "--rays", 3000, "--force"]
        for seed in range(40):
            self.rayulp("run", *job, "--seed", seed, "--out", f"seed-{seed % 2}")
            if seed > 0:
                self.rayulp("check", f"seed-{seed % 2}", "--against", f"seed-{1 - seed % 2}")

    def test_a_doubled_rate_raises_one_from_200_failures(self):
        # A baseline of about 200 failures, said to come from twice its rays, has half the rate.
        rays = 200 * 20000 // sum(int(self.row[kind]) for kind in KINDS)
        for seed in range(10, 90, 2):
            for name, count, its_seed in ("before", rays, seed), ("now", 2 * rays, seed + 1):
                self.rayulp(
                    "run", *FAR, "--rays", count, "--seed", its_seed, "--out", name, "--force"
                )
            [before] = rows(self.dir / "before/summary.csv")
            self.check(before, run="now")
            self.check({**before, "rays": 2 * rays}, run="now", status=1)
