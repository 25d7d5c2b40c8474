"""--program: its protocol, its faults, and that it is a kernel like any other."""

import shlex
import subprocess
import sys
import time

from command import RAYULP, facts, rows
from user_code import HEADER, SHAPES, UserCodeTest, processes_in

PYTHON = shlex.quote(sys.executable) + " -SE"
PROGRAM = ["--program", f"{PYTHON} mine.py"]

# `count` is the row's number in this process, and `cell` has its text by column.
LOOP = """
import os, signal, sys, time
names = sys.stdin.readline().strip().split(",")
count = 0
for line in sys.stdin:
    if line == "\\n":
        {at_empty_line}
        continue
    count += 1
    cell = dict(zip(names, line.strip().split(",")))
    {for_row}
{at_end}
"""

# The built-in kernel `naive`, in f64.
NAIVE = """o, d, c = ([float(cell[v + axis]) for axis in "xyz"] for v in "odc")
    f, r = [x - y for x, y in zip(o, c)], float(cell["r"])
    h, ff = (u[0] * v[0] + u[1] * v[1] + u[2] * v[2] for u, v in [(f, d), (f, f)])
    square = h * h - (ff - r * r)
    from math import nan, sqrt
    s, low, high = sqrt(square) if square >= 0 else nan, float(cell["t_min"]), float(cell["t_max"])
    t = -h - s if -h - s > low else -h + s
    print(t if low < t < high else "miss")"""

# Ray N has the radius N.
NUMBERED = HEADER + "".join(f"0,0,0,0,0,1,0,0,5000,{r}\n" for r in range(1, 601))


class ProgramTest(UserCodeTest):
    def script(self, for_row='print("miss")', at_empty_line="sys.stdout.flush()", at_end=""):
        self.write("mine.py", LOOP.format(**locals()))

    def fault(self, *words):
        """The message that ends a run, which leaves nothing behind."""
        self.write("cases.csv", NUMBERED)
        run = ["run", "--input=cases.csv", "--threads=1", "--hang-after=2", "--out=out"]
        message = self.call(*run, *PROGRAM, status=3).stderr.splitlines()[-1]
        for word in ["the kernel mine ", *words]:
            self.assertIn(word, message)
        self.assertFalse((self.dir / "out").exists())
        self.assertEqual(processes_in(self.dir), [])
        return message


class Protocol(ProgramTest):
    def test_it_is_sent_the_generated_cases_exactly(self):
        self.write("log.py", LOOP.format(for_row="print(1)", at_empty_line="pass", at_end=""))
        tee = shlex.join(["sh", "-c", f"tee seen.log | {PYTHON} -u log.py"])
        for shape in SHAPES:
            scene = ["--shape", shape, "--family=degenerate", "--rays=300", "--t-max=inf"]
            cases = self.rayulp("generate", *scene)
            self.rayulp("solve", "-", "--threads=1", "--program", tee, input=cases)
            seen = (self.dir / "seen.log").read_text()
            spelled = cases.replace("inf", "Infinity").replace("nan", "NaN").splitlines()
            self.assertEqual(seen.splitlines(), [*spelled[:257], "", *spelled[257:], ""])

    def test_the_ways_to_write_an_answer(self):
        lines = ["4", " 4.0\r", "0x1p2", "4.00000001", "4e0", "MISS\r", "NaN", "Infinity", "1e300"]
        self.script(f"print({lines + ['1e-300']!r}[count - 1])")
        solved = self.solve(*PROGRAM, cases=HEADER + "0,0,0,0,0,1,0,0,5,1\n" * 10)
        self.assertEqual([row["t"] for row in solved[:5]], ["4"] * 5)
        self.assertEqual(
            [row["outcome"] for row in solved[5:9]], ["false_miss"] + ["non_finite"] * 3
        )
        self.assertEqual(solved[9]["t"], "0")

    def test_hit_is_an_answer_only_where_t_is_not_judged(self):
        self.script('print("hit")')
        (solved,) = self.solve(*PROGRAM, "--contract=answer=hit")
        self.assertEqual(solved["outcome"], "true_hit")
        self.fault("printed 'hit'")

    def test_both_pipes_may_fill(self):
        self.script('print(" " * 3000, cell["ox"], flush=True)')
        cases = self.rayulp("generate", "--shape=ellipsoid", "--precision=f64", "--rays=600")
        solved = self.solve(*PROGRAM, cases=cases)
        self.assertEqual([row["t"] for row in solved], [row["ox"] for row in rows(cases)])

    def test_it_may_answer_a_batch_at_a_time_and_talk_at_the_end(self):
        answer = 'print("miss\\n" * count, end="", flush=True); count = 0'
        self.script("pass", answer, 'print("done", flush=True); sys.exit(1)')
        done = self.call("run", "--rays=1000", "--family=far", "--out=out", *PROGRAM)
        self.assertIn("done\n", done.stderr)


class Faults(ProgramTest):
    def on_ray_300(self, action):
        self.script(f'{action} if cell["r"] == "300" else print("miss")')

    def test_a_crash_names_its_ray_though_answers_were_still_buffered(self):
        self.on_ray_300("os.kill(os.getpid(), signal.SIGSEGV)")
        message = self.fault("crashed (Segmentation fault) on ray 300.", "r=300")
        again = self.repeat(message.split("To repeat it: ")[1], status=3)
        self.assertIn("crashed (Segmentation fault)", again.stderr)

    def test_an_exit(self):
        self.on_ray_300("os._exit(0)")
        self.fault("exited (status 0) on ray 300.")

    def test_an_exit_that_no_ray_causes_blames_none(self):
        self.script('os._exit(7) if count == 100 else print("miss")')
        self.fault("exited (status 7) in the batch of rays 1 to 256")

    def test_nor_does_one_at_the_empty_line(self):
        self.script(at_empty_line="break")
        cases = "".join(NUMBERED.splitlines(keepends=True)[:258])
        message = self.call("solve", "-", "--threads=1", *PROGRAM, input=cases, status=3).stderr
        self.assertIn("exited (status 0) in the batch of rays 257 to 257", message)

    def test_a_script_that_does_not_start(self):
        self.write("mine.py", "this is no Python")
        self.fault("exited (status 1) before its first answer")

    def test_a_hang(self):
        self.on_ray_300("time.sleep(1000)")
        self.fault("hung (no answer in 2 s", "on ray 300.")

    def test_buffered_output(self):
        self.script(at_empty_line="pass")
        self.fault("held its answers back", "flush")

    def test_reading_everything_first(self):
        self.write("mine.py", "import sys\nfor _ in sys.stdin.read().split()[1:]: print('miss')")
        self.fault("held its answers back", "answer as it reads")

    def test_a_skipped_row(self):
        self.on_ray_300("None")
        self.fault("too few lines (255 for 256", "on ray 300.")

    def test_rubbish(self):
        for line, shown in [
            ("4,5", "'4,5'"),
            ("", "an empty line"),
            ("4\0\x1b", "'4??'"),
            ("0" * 9999, "'" + "0" * 60 + "...'"),
        ]:
            self.on_ray_300(f"print({line!r})")
            self.fault(f"printed {shown}", "on ray 300.")

    def test_extra_lines(self):
        self.on_ray_300('print("1\\n2")')
        self.fault("more lines than")
        self.script(at_empty_line='print("miss", flush=True)')
        self.fault("more lines than")
        self.script(at_end='print("miss")')
        self.fault("more lines than")
        self.write("mine.py", "while True: print(1)")
        self.fault("more lines than")

    def test_a_command_that_cannot_run(self):
        self.script()
        self.write("bare", "echo").chmod(0o755)
        self.write("orphan", "#!/no/such/shell\n").chmod(0o755)
        for command, words in {
            "": "expected a command",
            "'open": "quote",
            "no-such-program": "not in PATH",
            "stable": "not in PATH",
            "A=1 python3": "env",
            "mine.py": "interpreter",
            "./mine.py": "not executable",
            "./absent": "No such file",
            "./bare": "#!",
            "./orphan": "interpreter that it names is missing",
        }.items():
            self.assert_refused(["run", "--rays=1", "--program", command], "--program", words)
        self.assert_refused(["run", *PROGRAM, "--call", "hit = t"], "not for --program")


class Isolation(ProgramTest):
    DAEMON = "count == 1 and os.fork() == 0 and (os.setsid(), time.sleep(1000))"

    def test_nothing_outlives_a_run(self):
        self.script(f'{self.DAEMON}; print("miss")', at_end="time.sleep(1000)")
        self.solve(*PROGRAM, "--hang-after=2")
        self.assertEqual(processes_in(self.dir), [])

    def test_nothing_outlives_a_kill(self):
        self.script(f'{self.DAEMON}; open("started", "w"); time.sleep(1000)')
        run = subprocess.Popen([RAYULP, "run", "--hang-after=100", *PROGRAM], cwd=self.dir)
        while not (self.dir / "started").exists() and run.poll() is None:
            time.sleep(0.02)
        run.kill()
        self.assertEqual(run.wait(), -9)
        for _ in range(1000):
            if processes_in(self.dir):
                time.sleep(0.02)
        self.assertEqual(processes_in(self.dir), [])


class Identity(ProgramTest):
    def source(self, arguments):
        program = ["--program", f"{PYTHON} {arguments}", "--name=k"]
        self.summary("--family=far", "--force", *program, rays=1, out="one")
        return facts(self.dir / "one")["source:k"]

    def test_the_hash_follows_the_code_and_not_its_place(self):
        self.script()
        self.write("elsewhere/copy.py", (self.dir / "mine.py").read_text())
        first = self.source("mine.py")
        self.assertEqual(self.source("elsewhere/copy.py"), first)
        self.assertNotEqual(self.source("mine.py --fast"), first)
        self.script("print(1)")
        self.assertNotEqual(self.source("mine.py"), first)

    def test_a_script_that_changes_ends_the_run_but_a_log_does_not(self):
        self.write("rays.log", "")
        self.script('print("#", file=open(sys.argv[-1], "a")); print(1)')
        self.source("mine.py rays.log")
        self.fault("has changed during the run: mine.py")


class Commands(ProgramTest):
    def setUp(self):
        super().setUp()
        self.script(NAIVE)

    def check(self, command, table, *args):
        tables = []
        for kernel in [["--kernel=naive"], [*PROGRAM, "--name=naive"]]:
            common = ["--precision=f64", "--out=out", "--force", "--threads=2"]
            self.rayulp(command, *common, *args, *kernel)
            tables.append([row | {"explain": ""} for row in rows(self.dir / f"out/{table}.csv")])
        self.assertTrue(tables[0])
        self.assertEqual(*tables)

    def test_run(self):
        self.check("run", "summary", "--family=far,inside", "--rays=5000")

    def test_sweep(self):
        self.check("sweep", "sweep", "--over=distance", "--rays=100")

    def test_search(self):
        self.check("search", "search", "--family=far", "--rays=5000")

    def test_bounce(self):
        self.check("bounce", "bounce", "--distance=1000", "--rays=100")

    def test_render(self):
        self.check("render", "render", "--size=48", "c=3e6,2e6,6e7", "r=1")

    def test_a_line_too_many_at_the_very_end_leaves_no_folder(self):
        self.script(NAIVE, at_end="print(1)")
        for command in [
            "sweep --over=distance --rays=10",
            "search --family=far --rays=300",
            "bounce --distance=1000 --rays=10",
            "render --size=16 c=0,0,5 r=1",
            "bench --family=far --rays=10 --seconds=0.01",
        ]:
            message = self.call(*command.split(), "--out=out", *PROGRAM, status=3).stderr
            self.assertIn("more lines than", message)
            self.assertFalse((self.dir / "out").exists(), command)

    def test_diagnose_outlives_a_crash(self):
        crash = 'cell["dz"] == "1" and float(cell["cx"]) < 0 < float(cell["cy"]) and os.abort()'
        self.script(f"{crash}\n    {NAIVE}")
        self.call("diagnose", "--precision=f64", "--out=out", *PROGRAM, status=1)
        (bug,) = [row for row in rows(self.dir / "out/findings.csv") if row["kind"] == "bug"]
        self.assertIn("crashed", bug["cause"])
        self.assertIn("crashed (Aborted)", self.repeat(bug["explain"], status=3).stderr)

    def test_bench(self):
        self.rayulp("bench", "--family=far", "--rays=300", "--seconds=0.01", "--out=out", *PROGRAM)
        self.assertEqual({row["kernel"] for row in rows(self.dir / "out/bench.csv")}, {"mine"})

    def test_the_worst_case_is_explained_by_the_same_program(self):
        kernel = [*PROGRAM, "--contract", "faces=front", "--name", "my own"]
        self.summary("--family=far", "--precision=f64", *kernel, rays=1000)
        command = rows(self.dir / "out/worst.csv")[0]["explain"]
        self.assertIn(shlex.join(kernel), command)
        self.assertIn("my own", self.repeat(command).stdout)
