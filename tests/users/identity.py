"""run.csv's source:NAME follows the code that ran, and nothing else."""

import os
import subprocess

from command import facts
from user_code import UserCodeTest

KERNEL = """
#include <assert.h>
#include <stdlib.h>
#include "inc/value.h"
float linked(void);
#ifdef ON_LOAD
__attribute__((constructor)) static void on_load(void) { (void)!system(ON_LOAD); }
#endif
int rayulp_sphere_f32(const float *o, const float *d, const float *shape, float t_min, float t_max,
                      float *t) {
#ifdef ON_CALL
    static int calls;
    if (calls++ == 0) (void)!system(ON_CALL);
#endif
    *t = VALUE * linked();
    return 1;
}
int rayulp_plane_f32(const float *o, const float *d, const float *shape, float t_min, float t_max,
                     float *t) {
    *t = 1;
    return VALUE - 1;
}
"""


class Identity(UserCodeTest):
    def cc(self, *args, folder="."):
        subprocess.run(["cc", "-g", "-shared", "-fPIC", *args], cwd=self.dir / folder, check=True)

    def build(self, folder=".", value=1, linked=1, flags=()):
        here = (self.dir / folder).resolve()
        self.write(here / "k.c", KERNEL)
        self.write(here / "inc/value.h", f"#define VALUE {value}\n")
        self.write(here / "linked.c", f"float linked(void) {{ return {linked}; }}\n")
        self.cc(here / "linked.c", "-o", "liblinked.so", folder=folder)
        link = ["-L.", "-llinked", f"-Wl,-rpath,{here}"]
        self.cc(here / "k.c", *flags, *link, "-o", "k.so", folder=folder)

    def source(self, *args):
        self.summary(*args, "--name=k", "--family=far", "--force", rays=1)
        return facts(self.dir / "out")["source:k"]

    def test_a_change_to_any_part_shows(self):
        compiled = ["--kernel=k.c", "--cflags", f"-L. -llinked -Wl,-rpath,{self.dir}"]
        seen = []
        for change in [{}, {"value": 2}, {"linked": 2}, {}]:
            self.build(**change)
            seen.append((self.source("--kernel=k.so"), self.source(*compiled)))
        for hashes in zip(*seen):
            self.assertEqual(len(set(hashes)), 3)
            self.assertEqual(hashes[0], hashes[3])

    def test_flags_calls_and_the_functions_called_show(self):
        self.write("k.c", "#include <math.h>\n")
        hashes = [
            self.source("--kernel=k.c", "--call", f"t = {t}; hit = 1", "--cflags", flags)
            for t, flags in [
                ("F(r)", "-DF=sinf"),
                ("F(r)", "-DF=tanf"),
                ("r / 3", "-O2"),
                ("r / 3", "-ffast-math"),
                ("r / 5", "-O2"),
            ]
        ]
        self.assertEqual(len(set(hashes)), len(hashes))

    def test_a_change_that_only_the_first_precision_sees_shows(self):
        call = ["--call", "t = sizeof r == 4 ? VALUE : 1; hit = 1", "--precision=all"]
        self.write("k.c", "typedef int nothing;\n")
        one, two = (self.source("--kernel=k.c", *call, f"--cflags=-DVALUE={i}") for i in (1, 2))
        self.assertNotEqual(one, two)

    def test_the_folder_and_the_time_do_not_show(self):
        seen = []
        for folder in ["a", "a/much/longer one"]:
            self.build(folder)
            self.write(f"{folder}/checks.c", '#include "inc/check.h"\nvoid g(int x) { assert(x); }')
            self.write(
                f"{folder}/inc/check.h",
                "#include <assert.h>\nvoid f(int x) { assert(x && *(volatile char *)__TIME__); }",
            )
            call = ["--call", "f(r != 0); g(r != 0); hit = t", "--cflags=-g"]
            seen.append(
                [
                    self.source(f"--kernel={folder}/k.so"),
                    self.source(f"--kernel={folder}/checks.c", *call),
                    self.source(f"--kernel={self.dir / folder}/checks.c", *call),
                ]
            )
        self.assertEqual(*seen)

    def test_a_library_that_changes_during_a_run_ends_it(self):
        self.build("new", value=2, linked=2)
        renamed = "cp new/k.so copy; mv copy k.so"
        for when, command in [
            ("CALL", "cp new/k.so k.so"),
            ("CALL", "cp new/liblinked.so liblinked.so"),
            ("LOAD", renamed),
        ]:
            with self.subTest(f"{when}: {command}"):
                self.build(flags=[f'-DON_{when}="{command}"'])
                run = ["run", "--kernel=k.so", "--family=far", "--rays=9", "--threads=1"]
                self.assertIn("changed", self.call(*run, "--out=out", status=3).stderr)
                self.assertFalse(os.path.exists(self.dir / "out"))

    def test_a_library_that_is_replaced_once_loaded_serves_to_the_end(self):
        self.build("new", value=2)
        self.build(flags=['-DON_CALL="cp new/k.so copy; mv copy k.so"'])
        job = ["--kernel=k.so", "--family=far", "--threads=1", "--shape=sphere,plane", "--force"]
        # Only the new library hits planes, and the second run starts with it.
        misses = []
        for _ in range(2):
            _, plane = self.summary(*job, rays=9)
            misses.append(int(plane["true_miss"]) + int(plane["false_miss"]))
        self.assertEqual(misses, [9, 0])

    def test_an_edit_to_the_source_during_a_run_changes_nothing(self):
        self.write("k.c", "#include <stdlib.h>\n")
        call = '(void)!system("echo nonsense > k.c"); hit = t'
        summary = self.summary(
            "--kernel=k.c", "--call", call, "--precision=all", "--family=far", rays=1
        )
        self.assertEqual([row["precision"] for row in summary], ["f32", "f64"])
