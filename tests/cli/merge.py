"""merge gives one run's tables, or says which shard is wrong."""

import csv
import shlex

from command import SOURCE, CommandTest, facts, rows

SMALL = ["--family", "far", "--rays", 300]


class Merge(CommandTest):
    def shards(self, count, *args):
        names = [f"shard-{i}" for i in range(1, count + 1)]
        for i, name in enumerate(names, 1):
            self.rayulp("run", *args, "--shard", f"{i}/{count}", "--out", name)
        return names

    def assert_merges(self, count, *args):
        self.rayulp("run", *args, "--out", "whole")
        self.rayulp("merge", *reversed(self.shards(count, *args)), "--out", "merged")
        self.assert_same_tables("whole", "merged")

    def test_every_shape_family_and_kernel(self):
        everything = [f"--{name}=all" for name in ("shape", "precision", "family", "kernel")]
        self.assert_merges(3, *everything, "--rays", 1000)

    def test_more_shards_than_rays(self):
        self.assert_merges(5, "--rays", 3)

    def test_an_interval_a_contract_and_an_awkward_name(self):
        name = '=it\'s, "mine" o=1 --t-min=2'
        kernel = ["--kernel", "gems", "--contract", "faces=front", "--name", name]
        self.assert_merges(2, *kernel, "--t-min", "0.25", "--rays", 500)

    def test_cases_from_a_file(self):
        self.assert_merges(4, "--input", SOURCE / "tests/cases/sphere.f32.csv")

    def test_shards_with_other_answers_contracts_or_code_are_refused(self):
        header = "ox,oy,oz,dx,dy,dz,cx,cy,cz,r,result:a\n"
        for other, word in [
            ({"t": 6}, "results_hash"),
            ({"contract": "faces=back"}, "results_hash"),
            ({"hit": 1}, "source:k"),
        ]:
            for i, changes in (1, {}), (2, other):
                job = {"t": 4, "contract": "faces=both", "hit": 0, **changes}
                self.write("a.csv", header + f"0,0,0,0,0,1,0,0,5,1,{job['t']}\n" * 2)
                self.write("k.c", f"int mine(void) {{ return {job['hit']}; }}\n")
                kernels = [
                    "--kernel=k.c",
                    "--call=hit = mine(); t = 1",
                    "--kernel=a",
                    "--contract",
                    job["contract"],
                ]
                self.rayulp(
                    "run", "--input=a.csv", *kernels, f"--shard={i}/2", f"--out={i}", "--force"
                )
            self.assert_refused(["merge", 1, 2, "--out", "merged"], word)

    def test_the_same_code_may_lie_in_other_folders(self):
        for i, folder, answer in (1, "a", 4), (2, "b", 4), (2, "c", 5):
            self.write(f"{folder}/answer.h", f"#define ANSWER {answer}\n")
            self.write(f"{folder}/k.c", "#include <answer.h>\nint f(void) { return ANSWER; }\n")
            kernel = [f"--kernel={folder}/k.c", f"--cflags=-I{folder}", "--call=hit = 1; t = f()"]
            self.rayulp("run", *SMALL, *kernel, f"--shard={i}/2", f"--out=of-{folder}")
        self.rayulp("merge", "of-a", "of-b", "--out=merged")
        self.assert_refused(["merge", "of-a", "of-c"], "source:k")

    def test_a_kernel_fact_that_either_shard_lacks_is_refused(self):
        names = self.shards(2, *SMALL)
        for name in names:
            path = self.dir / name / "run.csv"
            whole = path.read_text()
            for key in "source:naive", "subnormals:naive":
                path.write_text(f"{whole}{key},x\n")
                self.assert_refused(["merge", *names, "--out", "m"], key)
            path.write_text(whole)

    def test_another_contract_is_refused_though_no_ray_hit(self):
        for i, faces in (1, "both"), (2, "front"):
            kernel = ["--kernel", "wide", "--contract", f"faces={faces}", "--t-max", "1e-30"]
            self.rayulp("run", *SMALL, *kernel, "--shard", f"{i}/2", "--out", i)
        self.assert_refused(["merge", 1, 2, "--out", "m"], "contract", "faces=front")

    def test_a_kernels_name_does_not_spoil_its_facts(self):
        names = self.shards(2, *SMALL, "--kernel", "gems", "--name", "my_shared")
        self.rayulp("merge", *names, "--out", "m")
        self.rayulp("check", "m", "--against", "m")

    def test_the_recorded_command_makes_the_whole_run(self):
        self.rayulp("merge", *self.shards(2, *SMALL, "--seed", 9, "--force"), "--out", "merged")
        recorded = facts(self.dir / "merged")
        self.assertEqual((recorded["shard"], recorded["rays_judged"]), ("1/1", "300"))
        self.rayulp(*shlex.split(recorded["command"])[1:], "--out", "again")
        self.assert_same_tables("merged", "again")

    def test_counters_hold_10_to_the_15_rays(self):
        names = self.shards(2, "--family", "typical", "--kernel", "naive", "--rays", 200)
        factor = 5 * 10**12 - 1
        counts = "rays true_hit true_miss false_hit false_miss count".split()
        for name in names:
            for table in "summary.csv", "ulp_histogram.csv", "silhouette.csv":
                scaled = rows(self.dir / name / table)
                for row in scaled:
                    row.update({key: int(row[key]) * factor for key in counts if key in row})
                with open(self.dir / name / table, "w") as file:
                    writer = csv.DictWriter(file, scaled[0], lineterminator="\n")
                    writer.writeheader()
                    writer.writerows(scaled)
        self.rayulp("merge", *names, "--out", "merged")
        [merged] = rows(self.dir / "merged/summary.csv")
        self.assertEqual(merged["rays"], str(10**15 - 200))
        hits = sum(int(rows(self.dir / name / "summary.csv")[0]["true_hit"]) for name in names)
        self.assertEqual(merged["true_hit"], str(hits))
        self.rayulp("check", "merged", "--against", "merged")

    def test_missing_and_repeated_shards_are_named(self):
        one, two, three, four = self.shards(4, *SMALL)
        self.assert_refused(["merge", one, three, "--out", "m"], "missing", "2/4, 4/4")
        self.assert_refused(["merge", one, two, two, three, four, "--out", "m"], "repeated", two)
        self.assertFalse((self.dir / "m").exists())

    def test_a_long_list_of_missing_shards_is_cut_short(self):
        self.rayulp("run", *SMALL, "--shard", "2/1000000", "--out", "one")
        self.assert_refused(["merge", "one"], "1/1000000, 3/1000000", "and 999989 more")

    def test_mismatched_shards_are_named(self):
        self.rayulp("run", *SMALL, "--kernel", "naive", "--shard", "1/2", "--out", "first")
        for change, cause in [
            (["--seed", 2], "seed"),
            (["--rays", 301], "rays"),
            (["--shard", "2/3"], "2/3"),
            (["--family", "inside"], "inside"),
            (["--kernel", "gems"], "gems"),
            (["--precision", "f64"], "f64"),
            (["--t-min", 1], "t_min"),
            (["--contract", "faces=front"], "faces=front"),
        ]:
            second = ["--kernel", "naive", "--shard", "2/2", *change]
            self.rayulp("run", *SMALL, *second, "--out", "odd", "--force")
            self.assert_refused(["merge", "first", "odd", "--out", "m"], "odd", cause)

    def test_no_shard_is_replaced(self):
        names = self.shards(2, *SMALL)
        self.assert_refused(
            ["merge", *names, "--out", "./shard-1/", "--force"], "one of the shards"
        )
