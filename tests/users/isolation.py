"""Whatever a user's code does, the truth stays, and nothing is left behind."""

import os
import signal
import subprocess
import time

from command import RAYULP, rows
from user_code import HEADER, SPHERE, SPHERE_CALL, UserCodeTest, processes_in

LIBRARIES = """
#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
"""

DAEMON = (
    LIBRARIES
    + """
#include <signal.h>
void start_daemon(void) {
    int ready[2];
    if (pipe(ready) == 0 && fork() == 0) {
        setsid(), fork(), setsid();
        close(ready[1]), close(1), close(2);
        sleep(100);
        _exit(0);
    }
    close(ready[1]);
    (void)!read(ready[0], ready, 1);
}
"""
)

# As it is loaded, it turns flush-to-zero on, as -ffast-math does with some compilers.
VANDAL = (
    LIBRARIES
    + """
__attribute__((constructor)) static void flush_to_zero(void) {
#ifdef __x86_64__
    __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040);
#else
    __asm__ volatile("msr fpcr, %0" : : "r"(1UL << 24));
#endif
    fesetround(FE_UPWARD);
}
int rayulp_sphere_f32(const float *o, const float *d, const float *shape, float t_min, float t_max,
                      float *t) {
    *t = shape[2] + shape[3];
    for (int i = 0; i < 3; i++) {
        ((float *)o)[i] = ((float *)d)[i] = ((float *)shape)[i] = 7;
    }
    return 1;
}
"""
)


class Isolation(UserCodeTest):
    def wait_for(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def assert_nothing_runs(self):
        self.wait_for(lambda: not processes_in(self.dir))

    def test_a_kernel_keeps_its_floating_point_state_to_itself(self):
        self.write("vandal.c", VANDAL)
        self.write("plain.c", LIBRARIES)
        kernels = ["--kernel=vandal.c", "--kernel=plain.c", "--call", "t = c[2] + r; hit = 1"]
        cases = HEADER + "0,0,0,0,0,1,0,0,0x1p-140,0x1p-140\n0,0,0,0,0,1,0,0,1,0x1p-30\n"
        answers = [float(row["t"]) for row in self.solve(*kernels, cases=cases)]
        self.assertEqual(answers, [0, 2.0**-139, 1 + 2.0**-23, 1])

    def test_a_kernel_changes_no_other_result(self):
        self.write("vandal.c", VANDAL)
        others = ["--kernel=naive", "--kernel", SPHERE, "--call", SPHERE_CALL]
        others += ["--family", "scaled,degenerate,grazing", "--threads", 2]
        self.summary(*others, out="alone")
        self.summary("--kernel=vandal.c", "--cflags=-O3 -ffast-math", *others, out="beside")
        for table in ["summary.csv", "ulp_histogram.csv", "silhouette.csv", "worst.csv"]:
            beside = [row for row in rows(self.dir / "beside" / table) if row["kernel"] != "vandal"]
            self.assertEqual(beside, rows(self.dir / "alone" / table))

    def test_a_death_names_the_kernel_and_ray_and_can_be_repeated(self):
        self.write("k.c", LIBRARIES)
        cases = "".join(f"0,0,0,0,0,1,0,0,{i},1\n" for i in range(1, 6000))
        self.write("cases.csv", HEADER + cases)
        for deed, fate in [
            ("*(volatile int *)0 = 1", "crashed (Segmentation fault)"),
            ("abort()", "crashed (Aborted)"),
            ("exit(0)", "exited (status 0)"),
            ("for (fork();;) pause()", "hung"),
        ]:
            with self.subTest(deed):
                call = f"if (c[2] == 5000) {deed}; hit = t"
                kernel = ["--kernel=k.c", "--call", call, "--name=frail"]
                patience = ["--hang-after=1"] if fate == "hung" else []
                message = self.call("run", "--input=cases.csv", *kernel, *patience, status=3).stderr
                self.assertIn(f"frail {fate}", message)
                self.assertIn("on ray 5000.", message)
                command = " ".join([message.split("To repeat it: ")[1], *patience])
                self.assertIn(fate, self.repeat(command, status=3).stderr)
                self.assertEqual(sorted(os.listdir(self.dir)), ["cases.csv", "k.c"])
                self.assert_nothing_runs()

    def test_a_death_among_batches_in_flight_names_its_own_ray(self):
        self.write("k.c", LIBRARIES)
        ray = rows(self.rayulp("generate", "--family=typical", "--rays=20077"))[-1]
        call = f"if (o[0] == {ray['ox']} && d[1] == {ray['dy']}) abort(); hit = t"
        args = ["run", "--family=typical", "--threads=1", "--kernel=k.c", "--call", call]
        self.assert_refused(args, "on ray 20077.", status=3)

    def test_a_death_while_loading(self):
        self.write("k.c", LIBRARIES + "__attribute__((constructor)) void f(void) { abort(); }")
        self.assert_refused(["run", "--kernel=k.c"], "k.c crashed", "loaded", status=3)

    def test_slow_work_is_no_hang(self):
        self.write("k.c", LIBRARIES)
        kernel = ["--kernel=k.c", "--call", "usleep(10000); hit = t", "--hang-after=1"]
        self.assertEqual(self.summary(*kernel, "--family=far", rays=150)[0]["rays"], "150")

    def test_a_kernel_neither_prints_into_the_csv_nor_reads_it(self):
        self.write("k.c", LIBRARIES)
        call = 'printf("noise,"); hit = getchar() == EOF; t = 4'
        cases = HEADER + "0,0,0,0,0,1,0,0,5,1\n" * 20000
        done = self.call("solve", "-", "--kernel=k.c", "--call", call, input=cases)
        self.assertEqual([row["outcome"] for row in rows(done.stdout)], ["true_hit"] * 20000)
        self.assertNotIn("noise", done.stdout)
        self.assertEqual(len(done.stderr), len("noise,") * 20000)

    def test_a_kernel_loads_with_any_standard_stream_closed(self):
        run = [RAYULP, "run", "--rays=9", "--force", "--out=out", "--kernel", SPHERE]
        for closing, status in [("<&-", 0), ("2>&-", 0), ("<&- 2>&-", 0), (">&-", 3)]:
            command = ["sh", "-c", f'exec "$@" {closing}', "sh", *run, "--call", SPHERE_CALL]
            done = subprocess.run(command, cwd=self.dir, capture_output=True, text=True)
            self.assertEqual(done.returncode, status, closing + done.stderr)
            if status == 0:
                self.assertEqual(rows(self.dir / "out/summary.csv")[0]["rays"], "9")
            else:
                self.assertIn("standard output", done.stderr)

    def test_a_daemon_ends_with_the_run(self):
        self.write("k.c", DAEMON)
        self.write("cc.sh", 'setsid sleep 100 >&- 2>&- & cc "$@"')
        for deed, status in [("", 0), ("abort();", 3), ("kill(0, SIGKILL);", 3)]:
            kernel = ["--kernel=k.c", "--call", f"start_daemon(); {deed} hit = t"]
            self.call(
                "explain",
                "o=0,0,0",
                "d=0,0,1",
                "c=0,0,5",
                "r=1",
                *kernel,
                "--compiler=sh cc.sh",
                status=status,
            )
            self.assert_nothing_runs()

    def test_an_interrupt_leaves_nothing(self):
        os.mkdir(self.dir / "tmp")
        self.write("k.c", DAEMON)
        self.write("slow.sh", 'setsid sleep 100 & touch "$TMPDIR/litter" started; sleep 100')
        in_kernel = ["--call", 'start_daemon(); fopen("started", "w"); for (;;) pause(); hit = t']
        for stage in [in_kernel, ["--compiler", "sh slow.sh"]]:
            for signal_number in [signal.SIGTERM, signal.SIGKILL]:
                with subprocess.Popen(
                    [RAYULP, "run", "--kernel=k.c", *stage],
                    cwd=self.dir,
                    env={**os.environ, "TMPDIR": str(self.dir / "tmp")},
                ) as run:
                    self.wait_for((self.dir / "started").exists)
                    run.send_signal(signal_number)
                self.assert_nothing_runs()
                self.assertEqual(os.listdir(self.dir / "tmp"), [])
                os.remove(self.dir / "started")
