"""Stored runs: old ones open, and damaged or newer ones are refused."""

import shutil

from command import SOURCE, TABLES, CommandTest, rows


class Format1(CommandTest):
    """format-1/ is as release 0.1.0 wrote it. It must never be written again."""

    def test_every_command_opens_it(self):
        old = SOURCE / "tests/format-1"
        self.assertIn("28 limits kept", self.rayulp("check", old, "--against", old))
        self.assertIn("4 rows compared", self.rayulp("report", old, old, "--out", "report.html"))
        self.rayulp("merge", old, "--out", "new")
        for table in TABLES:
            then, now = rows(old / table), rows(self.dir / "new" / table)
            self.assertEqual(then, [{key: row[key] for key in then[0]} for row in now])

    def test_its_contracts_are_known(self):
        old = SOURCE / "tests/format-1/contracts"
        job = ["--shape=plane", "--family=typical", "--kernel=naive,one-sided", "--kernel=stable"]
        self.rayulp("run", *job, "--contract=faces=back", "--rays=4", "--out=same")
        self.rayulp("check", "same", "--against", old)
        self.rayulp("run", *job, "--rays=4", "--out=other")
        self.assertIn("faces=back", self.rayulp("check", "other", "--against", old, status=1))

    def test_its_history_is_reported_and_goes_on(self):
        shutil.copytree(SOURCE / "tests/format-1/history", self.dir / "h")
        summary = self.rayulp("report", "h", "--format=markdown").replace("\\", "")
        self.assertIn("2027-01-03 failed", summary)
        self.assertIn("Failing since 2027-01-02", summary)
        job = ["--history=h", "--shape=sphere", "--precision=f32", "--family=far", "--rays=300"]
        job += ["--date=2027-01-04"]
        printed = self.rayulp("nightly", *job, "--kernel=naive", "--name=mine", status=1)
        self.assertRegex(printed, "since: +2027-01-02")
        printed = self.rayulp("nightly", *job, "--kernel=gems", "--name=mine")
        for table in "summary.csv", "kept_summary.csv":
            self.assertIn(f"Passed against h/2027-01-01/{table}", printed)

    def test_its_analysis_is_reported(self):
        self.rayulp("report", SOURCE / "tests/format-1/sweep", "--out", "report.html")
        page = (self.dir / "report.html").read_text()
        self.assertRegex(page, 'aria-label="[^"]*distance')
        self.assertIn("rayulp sweep --over distance --kernel naive --rays 100<", page)


class Stored(CommandTest):
    def setUp(self):
        super().setUp()
        self.rayulp("run", "--family", "far,surface", "--rays", 500, "--out", "good")

    def assert_damage_refused(self, file, change, *words):
        shutil.copytree(self.dir / "good", self.dir / "bad", dirs_exist_ok=True)
        path = self.dir / "bad" / file
        changed = change(path.read_text())
        path.unlink()
        if changed is not None:
            path.write_text(changed)
        self.assert_refused(["check", "bad", "--against", "good"], "bad", *words)
        self.assert_refused(["merge", "bad", "--out", "out"], "bad", *words)

    def test_a_newer_format(self):
        self.assert_damage_refused(
            "run.csv", lambda text: text.replace("format,1", "format,2"), "version 2", "newer"
        )

    def test_a_missing_file(self):
        for file in TABLES + ["run.csv"]:
            self.assert_damage_refused(file, lambda text: None, file, "damaged")

    def test_a_file_cut_within_a_row(self):
        for file in TABLES + ["run.csv"]:
            self.assert_damage_refused(file, lambda text: text[:-2], file, "damaged")

    def test_a_file_that_lost_its_last_row(self):
        for file in TABLES + ["run.csv"]:
            self.assert_damage_refused(
                file, lambda text: "".join(text.splitlines(True)[:-1]), file, "damaged"
            )

    def test_a_changed_count(self):
        self.assert_damage_refused("summary.csv", lambda text: text.replace(",500,", ",501,", 1))

    def test_what_is_no_run(self):
        for path in "nowhere", "good/summary.csv", ".":
            self.assert_refused(["check", path, "--against", "good"], path)
