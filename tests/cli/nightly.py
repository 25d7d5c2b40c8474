"""nightly keeps a history, and fails on a regression until it is mended or accepted."""

import html
import re
import resource
import shlex
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timezone

from command import CommandTest, facts, rows

JOB = ["--shape", "sphere", "--precision", "f32", "--family", "far", "--history", "h"]


class Nightly(CommandTest):
    def night(self, day, kernel, *options, rays=3000, **expected):
        mine = ["--kernel", kernel, "--name", "mine", "--rays", rays]
        return self.rayulp(
            "nightly", *JOB, *mine, "--date", f"2027-03-{day:02}", *options, **expected
        )

    def history(self):
        return {path: path.read_bytes() for path in self.dir.glob("h/**/*") if path.is_file()}

    def test_by_default_it_runs_everything_with_the_date_as_seed(self):
        before = datetime.now(timezone.utc).date().isoformat()
        self.rayulp("nightly", "--rays", 50)
        [night] = self.dir.glob("rayulp-history/2*")
        self.assertIn(night.name, (before, datetime.now(timezone.utc).date().isoformat()))
        everything = [f"--{name}=all" for name in ("shape", "precision", "family", "kernel")]
        seed = night.name.replace("-", "")
        self.rayulp("run", *everything, "--rays", 50, "--seed", seed, "--out", "run")
        self.assert_same_tables("run", night)
        self.assertIn(night.name, (self.dir / "rayulp-history/report.html").read_text())

    def test_a_regression_fails_every_night_until_it_is_mended(self):
        self.night(1, "gems")
        self.night(2, "gems")
        self.assertIn("FAIL sphere f32 far mine", self.night(3, "naive", status=1))
        self.assertIn("2027-03-02", self.night(4, "naive", status=1))
        self.assertIn("2027-03-04 failed", (self.dir / "h/report.html").read_text())
        self.assertIn("FAIL sphere", self.rayulp("report", "h", "--format", "markdown"))
        self.night(5, "gems")

    def test_an_accepted_change_is_the_new_baseline(self):
        self.night(1, "gems")
        self.night(1, "naive", status=1)
        self.night(1, "naive", "--accept")
        self.night(2, "naive")
        self.assertEqual(facts(self.dir / "h/2027-03-02")["baseline"], "2027-03-01.3")

    def test_a_budget_cannot_be_accepted_away(self):
        self.write("budget.csv", "kernel,false_hit\nmine,0\n")
        self.night(1, "naive", "--against", "budget.csv", "--accept", status=1)

    def test_old_worst_cases_catch_what_few_new_rays_cannot(self):
        self.night(1, "gems")
        self.night(2, "gems", "--accept", rays=1)
        self.night(3, "gems", rays=1)
        first = rows(self.dir / "h/2027-03-01/worst.csv")[0]
        self.assertIn(first, rows(self.dir / "h/2027-03-03/kept_worst.csv"))
        printed = self.night(4, "naive", rays=1, status=1)
        self.assertIn("Passed against h/2027-03-03/summary.csv", printed)
        self.assertIn("Failed against h/2027-03-03/kept_summary.csv", printed)
        self.assertNotIn("rayulp nightly", printed)

    def test_a_night_that_asks_less_or_something_else_is_no_baseline(self):
        self.night(1, "gems", "--family", "far,inside")
        self.assertIn("no such row", self.night(2, "gems", status=1))
        for options in ["--rays", 100], ["--contract", "ends=closed"]:
            self.night(2, "gems", "--family", "far,inside", *options, status=1)
        self.night(3, "gems", "--family", "far,inside,grazing", rays=4000)
        self.assertEqual(facts(self.dir / "h/2027-03-03")["baseline"], "2027-03-01")

    def test_a_stored_pass_on_fewer_rays_is_no_baseline(self):
        self.night(1, "gems")
        self.night(2, "gems", "--history", "other", rays=10)
        shutil.move(self.dir / "other/2027-03-02", self.dir / "h")
        self.assertIn("Passed against h/2027-03-01/summary.csv", self.night(3, "gems"))

    def test_deleting_the_baseline_mends_nothing(self):
        self.night(1, "gems")
        self.night(2, "naive", status=1)
        shutil.rmtree(self.dir / "h/2027-03-01")
        for day in 3, 4:
            self.assertIn("2027-03-01, is gone", self.night(day, "naive", status=1))
        self.night(5, "naive", "--accept")

    def verdicts(self):
        markdown = self.rayulp("report", "h", "--format", "markdown").replace("\\", "")
        return markdown, (self.dir / "h/report.html").read_text()

    def test_the_report_gives_the_nights_verdict_and_since_when(self):
        self.night(1, "gems")
        self.night(2, "naive", status=1)
        self.assertRegex(self.night(3, "naive", status=1), "since: +2027-03-02")
        shutil.rmtree(self.dir / "h/2027-03-02")
        self.night(4, "naive", status=1)
        for text in self.verdicts():
            self.assertIn("failed its check in 1 row. Its baseline is 2027-03-01", text)
            self.assertIn("Failing since 2027-03-02: false_hit is", text)
            self.assertNotIn("Nothing got worse", text)

    def test_a_repair_is_not_worse_than_the_night_that_failed(self):
        self.write("budget.csv", "kernel,max_ulp\nmine,0\n")
        self.night(1, "naive")
        self.night(2, "wide", "--against", "budget.csv", status=1)
        self.assertIn("Failing since 2027-03-02: max_ulp", self.verdicts()[0])
        self.night(3, "naive")
        for text in self.verdicts():
            self.assertIn("passed. Nothing got worse since 2027-03-01", text)
        self.night(4, "wide", "--against", "budget.csv", status=1)
        mine = ["--family=far", "--kernel=naive", "--name=mine", "--rays=3000"]
        self.rayulp("run", *mine, "--out", "run")
        self.assertIn("Nothing got worse", self.rayulp("report", "h", "run"))

    def test_a_printed_command_gives_the_night_again_and_changes_nothing(self):
        self.write("budget.csv", "kernel,max_ulp\n,inf\n")
        night = ["--hist", "h", "--acc", "--da=2027-03-01", "--ag", "budget.csv", "--rays", 20]
        self.rayulp("nightly", *night, "--kernel", "stable", "--name", "--accept")
        before = self.history()
        markdown, page = self.verdicts()
        command = markdown.strip().splitlines()[-1].strip()
        self.assertIn(command, html.unescape(page))
        self.assertIsNone(re.search("<code[^>]*>rayulp nightly", page))
        self.rayulp(*shlex.split(command)[1:])
        self.assertEqual(self.history(), before)
        [again] = self.dir.glob("rayulp-2*")
        self.assert_same_tables(again, "h/2027-03-01")

    def test_commands_that_share_a_history_take_turns(self):
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda _: self.night(1, "gems", rays=200000), range(4)))
        self.assertEqual(facts(self.dir / "h/2027-03-01.4")["baseline"], "2027-03-01.3")
        self.assertIn("2027-03-01.4", (self.dir / "h/report.html").read_text())

    def test_a_night_that_cannot_finish_leaves_the_history_as_it_was(self):
        def fill_the_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

        self.night(1, "gems")
        before = self.history()
        self.night(2, "unknown", status=2)
        self.night(2, "gems", "--against", "absent.csv", status=2)
        self.night(2, "gems", preexec_fn=fill_the_disk, status=3)
        self.assertEqual(self.history(), before)
        self.night(2, "gems")

    def test_a_date_that_does_not_exist_is_refused(self):
        for date in "2027-02-30", "tomorrow", "2027-1-2", "2027-01-02/..":
            self.assert_refused(["nightly", "--date", date], "--date")

    def test_a_file_that_only_has_the_reports_name_is_kept(self):
        mine = self.write("nights/report.html", "<p>mine")
        self.assert_refused(["nightly", "--history", "nights", "--rays", 10], "report.html")
        self.assertEqual(mine.read_text(), "<p>mine")
