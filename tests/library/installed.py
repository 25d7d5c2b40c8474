"""The library as it is installed: its symbols, its folders, and each example."""

import os
import re
import resource
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from command import SOURCE, CommandTest, facts, rows

CALL = "hit = hit_sphere(o, d, c, r, t_min, t_max, &t)"


def has_package(name):
    return subprocess.run(["pkg-config", "--exists", name]).returncode == 0


class Installed(CommandTest):
    @classmethod
    def setUpClass(cls):
        cls.root = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.env = {key: value for key, value in os.environ.items() if not key.startswith("MESON")}
        install = ["meson", "install", "--no-rebuild", "--quiet", "--destdir", cls.root]
        subprocess.run(install, cwd=os.environ["RAYULP_BUILD"], env=cls.env, check=True)
        cls.header = next(cls.root.rglob("librayulp.h"))
        cls.prefix = cls.header.parent.parent
        cls.lib = next(cls.root.rglob("librayulp.a")).parent
        cls.examples = next(cls.root.rglob("examples/library"))
        # The copy is not where it was configured to be.
        for file in cls.root.rglob("*.pc"):
            file.write_text(re.sub("(?m)^prefix=.*", f"prefix={cls.prefix}", file.read_text()))
        cls.env["PKG_CONFIG_PATH"] = ":".join(str(pc.parent) for pc in cls.root.rglob("*.pc"))
        cls.env["LD_LIBRARY_PATH"] = str(cls.lib)
        cls.host = cls.root / "host"
        build = (
            f"cc -I{shlex.quote(str(SOURCE))} -ffp-contract=off host.c -o {cls.host} -lm"
            " $(pkg-config --cflags --libs librayulp)"
        )
        subprocess.run(build, shell=True, cwd=SOURCE / "tests/library", env=cls.env, check=True)

    def shell(self, command, status=0, env={}, **options):
        done = subprocess.run(
            command,
            shell=True,
            cwd=self.dir,
            env=self.env | env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            **options,
        )
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def symbols(self, options, name):
        lines = self.shell(f"nm --portability {options} {self.lib / name}").splitlines()
        return [(line.split()[0].split("@")[0], line.split()[1]) for line in lines if " " in line]

    def test_it_exports_what_its_header_declares(self):
        declared = set(re.findall(r"\b(rayulp_\w+)\(", self.header.read_text()))
        declared -= {"rayulp_kernel_f32", "rayulp_kernel_f64"}
        self.assertIn("rayulp_run_f32", declared)
        for options, name in ("-D", "librayulp.so"), ("-g", "librayulp.a"):
            exported = {symbol for symbol, _ in self.symbols(f"{options} --defined-only", name)}
            self.assertEqual(exported, declared)

    def test_it_links_nothing_that_exits_or_prints(self):
        forbidden = re.compile(
            r"fail(_.*)?|_?exit|(__)?v?[fd]?printf(_chk)?|f?puts|f?putc(har)?|fwrite|perror"
            r"|std(out|err).*|progress_(add|start)|sigaction|signal|raise|setlocale|G?OMP_.*|omp_.*"
        )
        linked = {symbol for symbol, _ in self.symbols("", "librayulp.a")}
        self.assertLessEqual({"folder_try_commit", "mpfr_mul"}, linked)
        self.assertEqual(list(filter(forbidden.fullmatch, linked)), [])

    def test_it_has_no_variable_that_threads_share(self):
        lines = self.shell(f"objdump --syms {self.lib}/librayulp.a").splitlines()
        self.assertTrue([line for line in lines if re.search(r"\.tbss\s.*\binnermost$", line)])
        writable = re.compile(r" O \.(bss|data(?!\.rel\.ro))")
        self.assertEqual(list(filter(writable.search, lines)), [])

    def test_the_header_is_c99_and_cpp11_beside_the_drop_in(self):
        self.write("both.c", "#include <librayulp.h>\n#include <rayulp.h>\n")
        flags = "-fsyntax-only -Wall -Wextra -pedantic -Werror $(pkg-config --cflags librayulp)"
        self.shell(f"cc -std=c99 {flags} both.c && c++ -std=c++11 -x c++ {flags} both.c")
        self.assertEqual(self.shell("pkg-config --libs rayulp").split(), ["-lm"])

    def test_its_tables_are_the_programs(self):
        contract = "faces=front,directions=unit"
        explain = self.shell(f"{self.host} ours 3 {contract}").splitlines()[1]
        self.rayulp(
            *"run --family all --rays 3000 --seed 5 --t-min 1e-9 --out theirs --kernel".split(),
            *[SOURCE / "docs/examples/sphere.c", "--call", CALL, "--name", "mine"],
            *["--contract", contract],
        )
        # Only the program can name the kernel in a command.
        for worst in self.dir.glob("*/worst.csv"):
            self.assertTrue(rows(worst))
            worst.write_text(re.sub(r'"rayulp explain.*', "", worst.read_text()))
        self.assert_same_tables("ours", "theirs")
        self.assertIn("faces=front", self.rayulp(*shlex.split(explain)[1:]))

    def test_check_and_report_read_its_folder(self):
        self.shell(f"{self.host} run 1 '' && {self.host} run 1 ''")
        self.rayulp("check", "run", "--against", "run/summary.csv")
        self.write(
            "budget.csv",
            "shape,precision,family,kernel,t_min,max_ulp\nsphere,f32,far,mine,1e-9,1\n",
        )
        printed = self.rayulp("check", "run", "--against", "budget.csv", status=1)
        self.assertIn(f"reproduce: {self.host} run 1 ''", printed)
        self.rayulp("report", "run", "--out", "report.html")
        self.assertIn("mine", (self.dir / "report.html").read_text())

    @unittest.skipUnless(Path("/usr/share/i18n/locales/de_DE").exists(), "no locales to build")
    def test_a_decimal_comma_changes_nothing(self):
        self.shell("localedef -i de_DE -f ISO-8859-1 ./decimal_comma")
        decimal_comma = {"LOCPATH": str(self.dir), "LC_ALL": "decimal_comma"}
        plain = self.shell(f"{self.host} plain 2 ''", env={"LC_ALL": "C"})
        comma = self.shell(f"{self.host} comma 2 ''", env=decimal_comma)
        self.assertEqual(comma, plain.replace("0.5\n", "0,5\n", 1))
        self.assert_same_tables("plain", "comma")
        self.assertNotIn(",", facts(self.dir / "comma")["seconds"])

    def test_a_failed_write_comes_back_and_loses_nothing(self):
        def small_files():
            resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

        self.shell(f"{self.host} old 1 '' && cp -r old copy")
        for folder in "new", "old":
            printed = self.shell(f"{self.host} {folder} 1 faces=back", 2, preexec_fn=small_files)
            self.assertRegex(printed, f"cannot write {folder}/.*csv: File too large")
        self.assertEqual(sorted(os.listdir(self.dir)), ["copy", "old"])
        self.shell("diff -r old copy")
        own = self.write("own/summary.csv", "mine")
        self.assertIn(
            "so RAYULP_REPLACE does not replace it", self.shell(f"{self.host} own 1 ''", 1)
        )
        self.assertEqual(own.read_text(), "mine")

    def test_cmocka_with_the_static_library(self):
        source = (self.examples / "sphere_test.c").read_text()
        build = (
            "cc -std=c99 test.c $(pkg-config --cflags --libs --static librayulp cmocka"
            " | sed s/-lrayulp/-l:librayulp.a/) && LD_LIBRARY_PATH= CMOCKA_MESSAGE_OUTPUT= ./a.out"
        )
        self.write("test.c", source)
        self.assertIn("PASSED", self.shell(build))
        self.write("test.c", source.replace("ray->t_max, t)", "100, t)"))
        self.assertRegex(self.shell(build, 1), "The worst is a false_miss.*\n  rayulp explain")

    @unittest.skipUnless(shutil.which("cmake"), "cmake is not installed")
    @unittest.skipUnless(has_package("gtest"), "GoogleTest is not installed")
    def test_googletest_with_cmake(self):
        shutil.copytree(self.examples, self.dir, dirs_exist_ok=True)
        lists = self.dir / "CMakeLists.txt"
        for target in "rayulp::library", "rayulp::static":
            lists.write_text(lists.read_text().replace("rayulp::library", target))
            printed = self.shell(
                f"cmake -B build -G Ninja -DCMAKE_PREFIX_PATH={self.prefix} && cmake --build build"
                " && ctest --test-dir build --verbose",
                env={"LD_LIBRARY_PATH": ""},
            )
            self.assertIn("[  PASSED  ] 2 tests", printed)

    def test_ctypes(self):
        typical, far = self.shell(f"python3 {self.examples}/judge.py").splitlines()
        self.assertRegex(typical, r"^typical true_hit=\d+ true_miss=\d+$")
        self.assertRegex(far, r"^far false_hit=\d+ false_miss=\d+ true_hit")

    @unittest.skipUnless(has_package("bullet"), "Bullet is not installed")
    def test_bullet(self):
        flags = "$(pkg-config --cflags --libs bullet librayulp)"
        self.shell(f"c++ {self.examples}/bullet.cpp {flags} && ./a.out")
        for algorithm in "subsimplex", "gjk":
            (row,) = rows(self.dir / algorithm / "summary.csv")
            self.assertGreater(min(int(row["true_hit"]), int(row["true_miss"])), 10000)
            self.assertGreater(int(row["true_hit"]) + int(row["true_miss"]), 80000)
