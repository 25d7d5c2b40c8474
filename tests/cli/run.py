"""The run folder: what its tables say, and that it appears whole or not at all."""

import itertools
import math
import os
import pty
import resource
import shlex
import shutil
import signal
import subprocess
from collections import Counter
from fractions import Fraction

from command import RAYULP, TABLES, CommandTest, facts, rows

OUTCOMES = "true_hit true_miss false_hit false_miss wrong_root non_finite unjudged".split()
SMALL = ["run", "--rays", "1000"]

# Preloaded, this kills the program at its KILL_AT'th rename. It may also deny it links, and it
# gives every process one id and one time, as containers can.
FAULTS = """
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>
int renameat2(int from, const char *a, int to, const char *b, unsigned flags) {
    static int calls;
    if (++calls == atoi(getenv("KILL_AT"))) raise(SIGKILL);
    return syscall(SYS_renameat2, from, a, to, b, flags);
}
int renameat(int from, const char *a, int to, const char *b) {
    return renameat2(from, a, to, b, 0);
}
int rename(const char *a, const char *b) { return renameat2(AT_FDCWD, a, AT_FDCWD, b, 0); }
int symlinkat(const char *a, int to, const char *b) {
    return getenv("NO_LINKS") ? (errno = EPERM, -1) : syscall(SYS_symlinkat, a, to, b);
}
pid_t getpid(void) { return 1; }
time_t time(time_t *) { return 1800000000; }
"""


def upper_edge(ulp):
    return 0.5 if ulp <= 0.5 else 2.0 ** math.ceil(math.log2(ulp))


def sphere_margin(case):
    x = {name: Fraction(float(text)) for name, text in case.items() if len(name) <= 2}
    f = [x["o" + axis] - x["c" + axis] for axis in "xyz"]
    d = [x["d" + axis] for axis in "xyz"]
    a, h = sum(v * v for v in d), sum(u * v for u, v in zip(f, d))
    return (h * h - a * (sum(v * v for v in f) - x["r"] ** 2)) / (a * x["r"] ** 2)


def band_of(margin):
    edge = Fraction(2) ** math.floor(math.log2(abs(margin)))
    edge /= 2 if edge > abs(margin) else 1
    return (edge, 2 * edge) if margin > 0 else (-2 * edge, -edge)


class Tables(CommandTest):
    def test_a_bare_run_covers_the_hard_families_in_a_dated_folder(self):
        shown = self.rayulp("run")
        (folder,) = self.dir.iterdir()
        self.assertRegex(folder.name, r"^rayulp-\d{4}-\d\d-\d\d-\d{6}$")
        self.assertEqual({path.name for path in folder.iterdir()}, {*TABLES, "run.csv"})
        covered = {(row["family"], row["kernel"]) for row in rows(folder / "summary.csv")}
        for family in "grazing", "far", "inside", "degenerate", "scaled", "behind", "t-max":
            self.assertLessEqual({(family, "naive"), (family, "stable")}, covered)
        self.assertRegex(shown, r"far +false miss +\d+% +5 of 5")
        self.assertLess(float(facts(folder)["mpfr_share"]), 0.01)
        self.assertGreater(int(facts(folder)["rays_audited"]), 100)

    def check_against_solve(self, *which):
        """Every table, counted again from the rows of generate and solve."""
        which = [*which, "--rays", "3000"]
        kernels = ["--kernel", "naive,stable-unordered,gems"]
        self.rayulp("run", *which, *kernels, "--out", "out", "--force")
        cases = self.write("cases.csv", self.rayulp("generate", *which))
        margins = [sphere_margin(case) for case in rows(cases)]
        solved = rows(self.rayulp("solve", cases, *kernels))
        for summary in rows(self.dir / "out/summary.csv"):
            name = summary["kernel"]
            own = [row for row in solved if row["kernel"] == name]
            table = {
                file: [row for row in rows(self.dir / "out" / file) if row["kernel"] == name]
                for file in TABLES
            }
            counts = Counter(row["outcome"] for row in own)
            self.assertEqual([int(summary[o]) for o in OUTCOMES], [counts[o] for o in OUTCOMES])
            self.check_errors(own, summary, table["ulp_histogram.csv"])
            self.check_silhouette(own, margins, table["silhouette.csv"])
            self.check_worst(own, margins, table["worst.csv"])
            for pair in table["pairs.csv"]:
                other = [row for row in solved if row["kernel"] == pair["other"]]
                differ = sum((x["t"] == "") != (y["t"] == "") for x, y in zip(own, other))
                self.assertEqual(int(pair["disagree"]), differ)

    def check_errors(self, own, summary, histogram):
        errors = sorted(float(row["ulp"]) for row in own if row["outcome"] == "true_hit")
        found = {float(row["ulp_hi"]): int(row["count"]) for row in histogram}
        self.assertEqual(found, Counter(map(upper_edge, errors)))
        self.assertEqual(float(summary["max_ulp"]), errors[-1])
        for percent in 50, 99:
            at_rank = errors[-(-len(errors) * percent // 100) - 1]
            self.assertEqual(float(summary[f"p{percent}_ulp"]), upper_edge(at_rank))

    def check_silhouette(self, own, margins, silhouette):
        for column in "rays", "false_hit", "false_miss":
            counted = [m for m, row in zip(margins, own) if column in ("rays", row["outcome"])]
            found = {
                (Fraction(float(row["margin_lo"])), Fraction(float(row["margin_hi"]))): int(
                    row[column]
                )
                for row in silhouette
                if row[column] != "0"
            }
            self.assertEqual(found, Counter(map(band_of, counted)))

    def check_worst(self, own, margins, worst):
        for outcome in "true_hit", "wrong_root":
            ranked = sorted(
                (-float(r["ulp"]), int(r["case"])) for r in own if r["outcome"] == outcome
            )
            kept = [int(row["ray"]) for row in worst if row["outcome"] == outcome]
            self.assertEqual(kept, [ray for _, ray in ranked[:5]])
        for outcome in "false_hit", "false_miss":
            sizes = sorted(
                (abs(m) for m, r in zip(margins, own) if r["outcome"] == outcome), reverse=True
            )
            kept = [abs(float(row["margin"])) for row in worst if row["outcome"] == outcome]
            self.assertEqual(len(kept), len(sizes[:5]))
            for found, size in zip(kept, sizes):
                self.assertAlmostEqual(found / size, 1, places=5)

    def test_the_tables_add_up_the_rows_of_solve(self):
        self.check_against_solve("--family", "far")
        self.check_against_solve("--family", "inside")
        self.check_against_solve("--family", "grazing", "--precision", "f64")
        self.check_against_solve("--family", "surface", "--precision", "f64")

    def test_generated_cases_read_back_give_the_same_counts(self):
        for shape, family in ("cone", "degenerate"), ("plane-eq", "scaled"), ("ellipsoid", "far"):
            which = ["--shape", shape, "--family", family, "--precision", "f64", "--rays", "9000"]
            which += ["--t-min", "0.25"]
            self.write("cases.csv", self.rayulp("generate", *which))
            self.rayulp("run", *which, "--out", "made", "--force")
            self.rayulp("run", "--input", "cases.csv", "--threads", "3", "--out", "read", "--force")
            for table in TABLES:
                made, read = (rows(self.dir / folder / table) for folder in ("made", "read"))
                for row in made + read:
                    row.update(family="", sample="")
                self.assertEqual(made, read)

    def test_worst_is_a_cases_file_whose_commands_run(self):
        self.rayulp(
            *SMALL, "--shape", "all", "--precision", "all", "--kernel", "naive", "--out", "out"
        )
        worst = rows(self.dir / "out/worst.csv")
        solved = rows(self.rayulp("solve", "out/worst.csv", "--kernel", "naive"))
        for column in "outcome", "t", "t_exact", "ulp":
            self.assertEqual([row[column] for row in solved], [row[column] for row in worst])
        for row in worst[::17]:
            shown = self.rayulp(*shlex.split(row["explain"])[1:])
            self.assertIn(row["outcome"].replace("_", " "), shown.replace("_", " "))

    def test_a_result_columns_command_keeps_its_contract(self):
        self.write("a.csv", "ox,oy,oz,dx,dy,dz,cx,cy,cz,r,result:a\n0,0,0,0,0,1,0,0,5,1,4\n")
        self.rayulp("run", "--input=a.csv", "--kernel=a", "--contract=faces=back", "--out=out")
        [row] = rows(self.dir / "out/worst.csv")
        self.assertRegex(self.rayulp(*shlex.split(row["explain"])[1:]), r"Truth.* t = 6\b")

    def test_a_name_stays_text_in_a_spreadsheet(self):
        self.rayulp(*SMALL, "--kernel", "naive", "--name", '=cmd|"x",1', "--out", "out")
        self.assertEqual(rows(self.dir / "out/summary.csv")[0]["kernel"], '\'=cmd|"x",1')


class Folder(CommandTest):
    def contents(self):
        return {path: path.is_file() and path.read_bytes() for path in self.dir.rglob("*")}

    def test_a_folder_that_holds_anything_is_refused(self):
        self.write("out/notes.txt", "mine")
        self.assert_refused([*SMALL, "--out", "out"], "out", "--force")
        self.assert_refused([*SMALL, "--out", "out/notes.txt", "--force"], "notes.txt")

    def test_force_replaces_an_earlier_run_and_nothing_else(self):
        self.rayulp(*SMALL, "--out", "a/b/out/")
        self.rayulp(*SMALL, "--seed", "2", "--out", "a/b/out", "--force")
        self.write("a/b/out/plots/notes.txt", "mine")
        self.rayulp(*SMALL, "--seed", "3", "--out", "a/b/out", "--force")
        self.rayulp(*SMALL, "--seed", "3", "--out", "fresh")
        self.assert_same_tables("a/b/out", "fresh")
        self.assertEqual((self.dir / "a/b/out/plots/notes.txt").read_text(), "mine")
        self.assertEqual(list(self.dir.rglob(".*")), [])

    def test_force_spares_a_file_that_only_has_our_name(self):
        self.write("out/summary.csv", "mine")
        before = self.contents()
        self.assert_refused([*SMALL, "--out", "out", "--force"], "summary.csv")
        self.assertEqual(self.contents(), before)

    def test_the_current_folder_stays_the_same_folder(self):
        inode = self.dir.stat().st_ino
        self.rayulp(*SMALL, "--out", ".")
        self.rayulp(*SMALL, "--out", ".", "--force")
        self.assertEqual(self.dir.stat().st_ino, inode)
        self.assertEqual(len(self.contents()), len(TABLES) + 1)

    def test_a_full_disk_harms_nothing(self):
        def limit_file_size():
            resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))

        def no_room():
            resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))

        self.rayulp(*SMALL, "--out", "old")
        self.rayulp(*SMALL, "--out", "mixed")
        self.write("mixed/notes.txt", "mine")
        before = self.contents()
        for out in "old", "mixed", "new":
            done = self.call(
                *SMALL, "--seed", "2", "--out", out, "--force", status=3, preexec_fn=limit_file_size
            )
            self.assertIn(f"cannot write {out}/", done.stderr)
            self.assertEqual(self.contents(), before)
        for out in "old/report.html", "report.md":
            self.call("report", "old", "--out", out, status=3, preexec_fn=no_room)
            self.assertEqual(self.contents(), before)
        self.call("render", "--out", "a.png", "c=0,0,5", "r=1", status=3, preexec_fn=no_room)
        self.assertEqual(self.contents(), before)

    def test_a_replaced_file_keeps_its_links_and_permissions(self):
        self.rayulp(*SMALL, "--out", "out")
        self.write("site/page.html", "mine").chmod(0o640)
        (self.dir / "link.html").symlink_to("site/page.html")
        self.rayulp("report", "out", "--out", "link.html", "--force")
        self.assertIn("<html", (self.dir / "site/page.html").read_text())
        self.assertEqual((self.dir / "link.html").stat().st_mode & 0o777, 0o640)

    def is_killed(self, rename, *args, **variables):
        """Runs with a kill at that rename, if it makes so many."""
        library = self.dir / "faults.so"
        if not library.exists():
            source = self.write("faults.c", FAULTS)
            subprocess.run(
                ["cc", "-std=gnu2x", "-shared", "-fPIC", source, "-o", library], check=True
            )
        variables |= {"LD_PRELOAD": str(library), "KILL_AT": str(rename)}
        variables["ASAN_OPTIONS"] = "verify_asan_link_order=0:detect_leaks=0"
        done = subprocess.run(
            [RAYULP, *args], cwd=self.dir, env=os.environ | variables, capture_output=True
        )
        self.assertIn(done.returncode, [0, -signal.SIGKILL], done.stderr)
        return done.returncode != 0

    def files_in(self, name):
        paths = (self.dir / name).iterdir()
        return {p.name: p.read_bytes() for p in paths if p.is_file() and p.name != "run.csv"}

    def each_kill(self, **variables):
        """Kills --force at each rename in turn, and checks that the next --force mends all."""
        tiny = ["run", "--rays", "50", "--family", "far", "--threads", "1"]
        self.rayulp("render", "--size", "8", "c=0,0,5", "r=1", "--out", "old")
        self.rayulp(*tiny, "--out", "new")
        for name in "old", "new":
            self.write(f"{name}/notes.txt", "mine")
        for rename in itertools.count(1):
            shutil.rmtree(self.dir / "out", ignore_errors=True)
            shutil.copytree(self.dir / "old", self.dir / "out")
            again = [*tiny, "--out", "out", "--force"]
            if not self.is_killed(rename, *again, **variables):
                return
            yield
            if self.is_killed(rename, *again, **variables):
                yield
            self.rayulp(*again)
            self.assertEqual(self.files_in("out"), self.files_in("new"))
            self.assertEqual(*(sorted(os.listdir(self.dir / name)) for name in ["out", "new"]))
            self.assertFalse(any(path.is_symlink() for path in (self.dir / "out").iterdir()))

    def whole_run_in_out(self):
        (name,) = (n for n in ["old", "new"] if self.files_in(n) == self.files_in("out"))
        self.assertEqual(facts(self.dir / "out")["files"], facts(self.dir / name)["files"])
        return name

    def test_a_kill_at_any_rename_leaves_one_whole_run(self):
        self.assertEqual({self.whole_run_in_out() for _ in self.each_kill()}, {"old", "new"})

    def test_without_links_a_mixed_folder_is_no_run_and_is_replaced(self):
        mixed = 0
        for _ in self.each_kill(NO_LINKS="1"):
            if facts(self.dir / "out")["format"] == "1":
                self.whole_run_in_out()
            else:
                self.assert_refused(["report", "out"], "damaged")
                mixed += 1
        self.assertGreater(mixed, 0)

    def test_what_a_killed_run_left_does_not_stop_the_next(self):
        self.assertTrue(self.is_killed(1, *SMALL, "--out", "a/out"))
        self.assertFalse(self.is_killed(0, *SMALL, "--out", "a/out"))
        (self.dir / "empty").mkdir()
        self.assertTrue(self.is_killed(4, *SMALL, "--out", "empty"))
        self.rayulp(*SMALL, "--out", "empty")
        self.assert_same_tables("a/out", "empty")

    def test_runs_that_race_for_a_folder_all_end_well(self):
        command = [RAYULP, *SMALL, "--family", "far", "--out", "out", "--force", "--seed"]
        quiet = {"cwd": self.dir, "stdout": subprocess.DEVNULL}
        racers = [subprocess.Popen([*command, str(seed)], **quiet) for seed in range(8)]
        self.assertEqual([racer.wait() for racer in racers], [0] * 8)
        self.rayulp(
            *SMALL, "--family", "far", "--out", "one", "--seed", facts(self.dir / "out")["seed"]
        )
        self.assert_same_tables("out", "one")

    def test_an_interrupt_or_a_kill_during_the_progress_bar_harms_nothing(self):
        self.rayulp(*SMALL, "--out", "out")
        before = self.contents()
        for number in signal.SIGINT, signal.SIGKILL:
            ours, theirs = pty.openpty()
            command = [RAYULP, "run", "--rays", "1e12", "--threads", "1", "--out", "out", "--force"]
            with subprocess.Popen(
                command,
                cwd=self.dir,
                stderr=theirs,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            ) as process:
                os.close(theirs)
                bar = os.read(ours, 1000).decode()
                process.send_signal(number)
            os.close(ours)
            self.assertRegex(bar, r"\[ +\] +0% +[\d.]+ M rays/s +\d+:\d\d:\d\d left")
            self.assertEqual(process.returncode, -number)
            self.assertEqual(self.contents(), before)
