"""run, generate and nightly on a scene that words pin."""

import re
import shlex

from command import CommandTest, facts, rows

JOB = ["--kernel=gems", "--family=typical,far", "--rays=600"]


class Pins(CommandTest):
    def test_a_pinned_run_passes_only_against_its_own_scene(self):
        self.rayulp("run", *JOB, "--out=free")
        self.rayulp("run", *JOB, "r=0.5", "c=1,2,3", "--out=pinned")
        self.rayulp("run", *JOB, "c=1,2,3.0", "r=5e-1", "--out=same", "--seed=2")
        self.rayulp("run", *JOB, "c=1,2,4", "r=0.5", "--out=moved")
        samples = {row["sample"] for row in rows(self.dir / "pinned/summary.csv")}
        self.assertEqual(samples, {"gen1:seed=1:c=1,2,3:r=0.5"})
        self.assertEqual({row["r"] for row in rows(self.dir / "pinned/worst.csv")}, {"0.5"})
        self.rayulp("check", "same", "--against=pinned")
        for run, against in ("pinned", "free"), ("free", "pinned"), ("moved", "pinned"):
            told = self.rayulp("check", run, "--against", against, status=1)
            self.assertIn("asked something else", told)

    def test_a_budget_names_the_pins_and_a_breach_repeats_them(self):
        self.rayulp("run", *JOB, "r=0.1", "--out=pinned")
        self.write("kept.csv", "family,pinned,non_finite\nfar,r=0.1,0\n")
        self.rayulp("check", "pinned", "--against=kept.csv")
        self.write("broken.csv", "family,pinned,max_ulp\nfar,r=0.1,0.1\n")
        told = self.rayulp("check", "pinned", "--against=broken.csv", status=1)
        self.rayulp(*shlex.split(re.search("reproduce: rayulp (.*)", told)[1]), "--out=again")
        again, pinned = (rows(self.dir / name / "summary.csv") for name in ("again", "pinned"))
        self.assertEqual(again, pinned[1:])

    def test_shards_must_have_the_same_pins(self):
        self.rayulp("run", *JOB, "r=2", "--out=whole")
        for name, part, words in ("a", 1, ["r=2"]), ("b", 2, ["r=2"]), ("free", 2, []):
            self.rayulp("run", *JOB, *words, f"--shard={part}/2", "--out", name)
        self.rayulp("merge", "a", "b", "--out=merged")
        self.assert_same_tables("whole", "merged")
        self.assert_refused(["merge", "a", "free"], "r=2")

    def test_it_says_which_families_are_left_out(self):
        for radius, overflows in ("6371e3", False), ("1e36", True):
            told = self.rayulp("run", f"r={radius}", "--rays=300", "--out", radius)
            left_out = set(re.search(r"Left out.*: (.*)\.", told)[1].split(", "))
            self.assertLessEqual({"degenerate", "scaled"}, left_out)
            self.assertEqual("far" in left_out, overflows)
            ran = {row["family"] for row in rows(self.dir / radius / "summary.csv")}
            self.assertFalse(ran & left_out)

    def test_a_scene_that_cannot_be_aimed_at_is_refused(self):
        for command in "run", "generate", "nightly", "search":
            for word in "r=0", "q=1,1,1,0,0,0,0,0,0,1":
                self.assert_refused([command, word], "no rays can be aimed")
        self.assert_refused(["run", "r=1e36", "--family=far"], "far", "overflow")
        self.assert_refused(["run", "r=1", "--family=scaled"], "scaled")
        self.assert_refused(["run", "r=1", "--family=parallel"], "parallel")
        self.assert_refused(["run", "r=1", "--input=cases.csv"], "r=1")
        self.assert_refused(["run", "o=1,2,3"], "o=")
        self.assertEqual(list(self.dir.iterdir()), [])

    def test_a_flat_box_can_be_pinned(self):
        self.rayulp("run", "lo=0,1,0", "hi=2,1,3", "--family=typical", "--rays=300", "--out=flat")
        for row in rows(self.dir / "flat/summary.csv"):
            self.assertGreater(int(row["true_hit"]), 150)

    def test_generate_writes_several_families_as_it_does_each(self):
        both = rows(self.rayulp("generate", "--family=far,t-max", "--rays=300", "r=3"))
        for family in "far", "t-max":
            own = [row for row in both if row["family"] == family]
            alone = rows(self.rayulp("generate", "--family", family, "--rays=300", "r=3"))
            self.assertEqual([{key: row[key] for key in alone[0]} for row in own], alone)
        self.assertEqual({row["r"] for row in both}, {"3"})
        cases = self.rayulp("generate", "--family=all", "--rays=9")
        self.rayulp("solve", "-", input=cases)

    def test_a_night_takes_its_shape_from_the_words(self):
        night = ["nightly", *JOB[1:], "--kernel=naive", "--history=h"]
        self.rayulp(*night, "n=0,1,0", "w=2", "--date=2027-01-01")
        self.rayulp(*night, "n=0,1,0", "w=2", "--date=2027-01-02")
        self.assertIn("--shape plane-eq", facts(self.dir / "h/2027-01-02")["command"])
        told = self.rayulp(*night, "n=0,1,0", "w=3", "--date=2027-01-03", status=1)
        self.assertIn("w is 3 in the run, and 2 in the limits", told)
