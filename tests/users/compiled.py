"""Kernels in C and C++, and shared libraries."""

import os
import shutil
import subprocess

from command import facts, rows
from user_code import HEADER, SHAPES, SPHERE, SPHERE_CALL, UserCodeTest

SYMBOLS = """
int rayulp_sphere_f32(const float o[3], const float d[3], const float shape[], float t_min,
                      float t_max, float *t) {
    *t = shape[2] - shape[3] - o[2];
    return *t > t_min && *t < t_max ? 256 * (int)d[2] : 0;
}
int rayulp_plane_eq_f64(const double o[3], const double d[3], const double shape[], double t_min,
                        double t_max, double *t) {
    *t = -(shape[3] + o[2]) / d[2];
    return *t > t_min && *t < t_max;
}
"""


def without_name(row):
    return {key: value for key, value in row.items() if key != "kernel"}


class Compiled(UserCodeTest):
    def test_the_example_answers_as_the_built_in_formula_does_on_any_threads(self):
        args = ["--kernel", "naive", "--kernel", SPHERE, "--call", SPHERE_CALL]
        args += ["--cflags", "-ffp-contract=off", "--family", "far,grazing,inside"]
        summary = self.summary(*args, "--threads", 1, rays=30001, out="one")
        self.assertEqual([row["kernel"] for row in summary], ["naive", "sphere"] * 3)
        for ours, theirs in zip(summary[::2], summary[1::2]):
            self.assertEqual(without_name(ours), without_name(theirs))
        self.assertEqual({row["disagree"] for row in rows(self.dir / "one/pairs.csv")}, {"0"})
        self.summary(*args, "--threads", 3, rays=30001, out="three")
        self.assert_same_tables("one", "three")
        self.assertRegex(facts(self.dir / "one")["compiler:sphere"], r"\d+\.\d+")

    def test_the_analyses_find_in_the_example_what_they_find_in_the_formula(self):
        example = ["--kernel", SPHERE, "--call", SPHERE_CALL, "--cflags=-ffp-contract=off"]
        for command, *more in [["sweep"], ["search", "--family=far"], ["bounce"]]:
            tables = []
            for kernel in [["--kernel=naive"], example]:
                args = ["--name=k", *more, "--rays=3000", "--out", command, "--force"]
                self.rayulp(command, *kernel, *args)
                table = rows(self.dir / command / f"{command}.csv")
                tables.append([{**row, "explain": ""} for row in table])
            self.assertTrue(tables[0])
            self.assertEqual(*tables, command)

    def test_a_kernel_has_the_state_that_its_program_would_have(self):
        function = "float halve(float x) { volatile float half = x / 2; return half; }\n"
        main = "int main(void) { volatile float x = 1.2e-38f; return halve(x) * 1e30f == 0; }\n"
        self.write("k.c", function + main)
        seen = set()
        for compiler in filter(shutil.which, ["cc", "gcc-12", "clang-22"]):
            for flags in ["-O1", "-ffast-math", "-Ofast", "-Ofast -O2", "-ffinite-math-only"]:
                command = [compiler, *flags.split(), "k.c", "-o", "program"]
                subprocess.run(command, cwd=self.dir, check=True, capture_output=True)
                flushes = subprocess.run(self.dir / "program").returncode == 1
                kernel = ["--kernel=k.c", "--compiler", compiler, "--cflags", flags]
                call = "t = 1; hit = halve(t_min + 1.2e-38f) * 1e30f == 0"
                (row,) = self.summary(*kernel, "--call", call, "--family=far", "--force", rays=9)
                hits = sum(int(row[name]) for name in ["true_hit", "false_hit", "wrong_root"])
                self.assertEqual(hits, 9 * flushes, command)
                state = facts(self.dir / "out")["subnormals:k"]
                self.assertEqual(state, "flushed" if flushes else "kept", command)
                seen.add(state)
        self.assertEqual(seen, {"flushed", "kept"})

    def test_the_wrapper_is_c99_and_cpp11(self):
        strict = "-Wall -Wextra -pedantic-errors -Werror"
        for name, standard, compilers in [
            ("k.c", "c99", ["cc", "gcc-12", "clang-14", "clang-22"]),
            ("k.cpp", "c++11", ["c++", "g++-12", "clang++-14", "clang++-22"]),
        ]:
            self.write(name, SYMBOLS)
            self.write("own_" + name, SYMBOLS.replace("rayulp_", "my_"))
            call = "float all[] = {c[0], c[1], c[2], r}; "
            call += "hit = my_sphere_f32(o, d, all, t_min, t_max, &t)"
            for compiler in filter(shutil.which, compilers):
                build = ["--compiler", compiler, "--cflags", f"-std={standard} {strict}"]
                kernels = ["--kernel", name, *build, "--kernel", "own_" + name, *build]
                solved = self.solve(*kernels, "--call", call)
                self.assertEqual([row["t"] for row in solved], ["4"] * 2, compiler)

    def test_a_call_gets_every_column_of_every_shape(self):
        self.write("nothing.c", "typedef int nothing;\n")
        for i, shape in enumerate(SHAPES):
            self.assert_gets_every_column("nothing.c", shape, ["f32", "f64"][i % 2])

    def test_symbols_choose_the_shapes_and_precisions(self):
        self.write("in_c.c", SYMBOLS)
        self.write("in_cpp.cpp", SYMBOLS)
        subprocess.run("cc -shared -fPIC in_c.c -o built.so.1".split(), cwd=self.dir, check=True)
        kernels = ["--kernel", "in_c.c,in_cpp.cpp,built.so.1"]
        self.assertEqual([row["t"] for row in self.solve(*kernels)], ["4"] * 3)
        summary = self.summary(*kernels, "--shape=all", "--precision=all", "--family=far", rays=9)
        self.assertEqual(
            [(row["shape"], row["precision"], row["kernel"]) for row in summary],
            [
                (*kind, name)
                for kind in [("sphere", "f32"), ("plane-eq", "f64")]
                for name in ["in_c", "in_cpp", "built"]
            ],
        )
        self.assert_refused(["run", "--kernel=built.so.1", "--shape=cone"], "rayulp_cone_f32")

    def test_the_files_names_may_be_ours(self):
        self.write(
            "clash.cpp",
            "#define r 1000\nint o, d; float elsewhere(); extern int data;\n"
            "struct V { float x, y, c; V(float x, float y, float z) : x(x), y(y), c(z) {} };\n"
            "bool hit(V centre, float radius, float &t) { t = centre.c - radius; return r; }\n"
            "int main() { return elsewhere() + data; }",
        )
        call = "V v(XYZ(c)); hit = hit(v, r, t); t += v.c // and a comment"
        self.assertEqual(self.solve("--kernel", "clash.cpp", "--call", call)[0]["t"], "9")

    def test_paths_and_flags_meet_no_shell_and_worst_csv_repeats_them(self):
        path = 'it\'s "a" $(touch owned), dir/my kernel.c'
        self.write(path, '\ufeff#include "near.h"\r\n#include <far.h>\r\n')
        self.write(os.path.dirname(path) + "/near.h", "#define NEAR 1\n")
        self.write("near.h", "#error the working directory is not the file's\n")
        self.write("in clude/far.h", "#define FAR 10\n")
        flags = r"""-I"in clude" '-DTEXT="`touch owned`;$HOME"' -DSUM=100\ +\ 200"""
        call = "t = NEAR + FAR + SUM + sizeof TEXT; hit = 1"
        self.summary("--kernel", path, "--call", call, "--cflags", flags, "--family=far", rays=9)
        worst = rows(self.dir / "out/worst.csv")[0]
        self.assertEqual((worst["kernel"], worst["t"]), ("my kernel", "331"))
        self.assertIn("331", self.repeat(worst["explain"]).stdout)
        self.assertFalse((self.dir / "owned").exists())

    def test_the_compiler_comes_from_the_environment_or_the_option(self):
        self.write("k.c", "typedef int nothing;\n")
        kernel = ["--kernel", "k.c", "--call", "t = WHO; hit = 1"]
        twice = [*kernel, *kernel, "--name", "other", "--compiler", "cc -DWHO=22"]
        self.summary(*twice, "--family=far", rays=1, env={**os.environ, "CC": "cc -DWHO=11"})
        worst = rows(self.dir / "out/worst.csv")
        self.assertEqual(
            [(row["kernel"], row["t"]) for row in worst], [("k", "11"), ("other", "22")]
        )
        self.repeat(worst[0]["explain"])
        self.assert_refused(["run", *kernel, "--compiler", "./absent"], "cannot run ./absent")

    def test_the_wrapper_is_clean_under_strict_flags(self):
        flags = "-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wmissing-declarations -Werror"
        for name, standard in [("k.c", "c89"), ("k.cpp", "c++98")]:
            self.write(name, "typedef int nothing;\n")
            kernel = ["--kernel", name, "--call", "t = 4; hit = 1;"]
            solved = self.solve(*kernel, "--cflags", f"{flags} -std={standard}")
            self.assertEqual(solved[0]["outcome"], "true_hit")

    def test_a_compile_error_gives_the_users_own_line(self):
        self.write("sub/bad.c", "int fine;\n\nint f(void) { return missing; }\n")
        message = self.call("run", "--kernel", "sub/bad.c", status=2).stderr
        self.assertRegex(message, r"sub/bad.c:3:\d+: error: .*missing")
        self.assertEqual(os.listdir(self.dir), ["sub"])

    def test_a_float_function_is_not_run_on_doubles(self):
        kernel = ["--kernel", SPHERE, "--call", SPHERE_CALL]
        message = self.call("run", *kernel, "--precision", "f64", status=2).stderr
        self.assertRegex(message, r"--call:1:\d+: error")
        self.assertIn("o, d, t_min, t_max, c, r, which hold doubles", message)

    def test_a_header_is_in_the_language_of_its_compiler_or_flags(self):
        self.write("k.h", "#ifdef __cplusplus\n#define WHICH 2\n#else\n#define WHICH 1\n#endif\n")
        self.write("script", 'exec c++ "$@"')
        kernel = ["--kernel=k.h", "--call", "t = WHICH; hit = 1"]
        for args, which in [
            ([], "1"),
            (["--compiler=cc"], "1"),
            (["--cflags=-I/usr/include/c++"], "1"),
            (["--compiler=c++"], "2"),
            (["--compiler=sh script", "--cflags=-Werror"], "2"),
            (["--cflags=-std=c++17"], "2"),
        ]:
            self.assertEqual(self.solve(*kernel, *args)[0]["t"], which, args)
        self.write("k.h", "namespace n {}")
        self.assertIn("add --compiler c++", self.call("run", *kernel, status=2).stderr)

    def test_all_that_is_missing_is_named_as_it_was_written(self):
        self.write(
            "k.cpp",
            "#include <math.h>\n"
            "namespace geo { struct Ball { float near(const float *) const; }; extern int far; }\n"
            'extern "C" float plain(), unused();\n'
            'extern "C" int rayulp_sphere_f32(const float *o, const float *,'
            " const float *, float, float, float *) {\n"
            "    return geo::Ball().near(o) + geo::far + plain() + sinf(*o); }",
        )
        subprocess.run("cc -shared -fPIC k.cpp -o k.so".split(), cwd=self.dir, check=True)
        names = ["3 symbols", "geo::Ball::near(float const*) const", "geo::far", " plain"]
        for kernel in ["k.cpp", "k.so"]:
            self.assert_refused(["run", "--kernel", kernel], kernel, *names)
        for name in ["libone.so", "libtwo.so"]:
            shutil.copy(self.dir / "k.so", self.dir / name)
        flags = "--cflags=-L. -Wl,--no-as-needed -lone -ltwo"
        self.assert_refused(["run", "--kernel=k.cpp", flags], "libone.so; libtwo.so")

    def test_refusals(self):
        self.write("k.c", "float absent(void);\n")
        self.write("wide.c", "int x;".encode("utf-16"))
        self.write("text.so", "This is not a library. " * 9)
        self.write("huge.c", b"")
        os.truncate(self.dir / "huge.c", 1 << 30)
        os.mkfifo(self.dir / "pipe.c")
        for args, words in [
            (["--kernel", "absent.c"], ["absent.c", "No such file"]),
            (["--kernel", "k.py"], ["k.py", ".glsl"]),
            (["--kernel", "k.c"], ["rayulp_sphere_f32", "--call"]),
            (["--kernel", "wide.c"], ["UTF-8"]),
            (["--kernel", "huge.c"], ["16 MiB"]),
            (["--kernel", "pipe.c"], ["ordinary file"]),
            (["--kernel", "text.so"], ["text.so", "ELF"]),
            (["--kernel", "k.c", "--call", "t = 1"], ["hit and t"]),
            (["--kernel", "k.c", "--call", "hit = 1; t = absent()"], ["undefined", "absent"]),
            (["--kernel", "k.c", "--cflags", "-DA='b"], ["--cflags", "quote"]),
            (["--kernel", "k.c", "--cflags", "-O1", "--cflags", "-g"], ["twice"]),
            (["--kernel", "naive", "--cflags", "-O3"], ["--cflags", "naive"]),
            (["--kernel", "text.so", "--call", "hit = t"], ["--call", "text.so"]),
            (["--call", "hit = t"], ["--kernel"]),
        ]:
            with self.subTest(args):
                self.assert_refused(["run", *args], *words)
        self.assert_refused(["--child", "library", "0"], "own use")

    def test_a_files_rows_get_their_own_answers(self):
        self.write("k.c", SYMBOLS)
        cases = HEADER + "".join(f"0,0,0,0,0,1,0,0,{i + 2},1\n" for i in range(9001))
        solved = self.solve("--kernel", "k.c", "--threads", 2, cases=cases)
        self.assertEqual([row["t"] for row in solved], [row["case"] for row in solved])
        self.assertEqual(len(solved), 9001)
