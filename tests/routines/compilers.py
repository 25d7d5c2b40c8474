"""rayulp.h under old and new compilers: it is quiet, and either right or refused."""

import os
import platform
import re
import shutil
import subprocess
from pathlib import Path

from command import SOURCE, CommandTest

HEADER = SOURCE / "harness/routines/rayulp.h"
STRICT = "-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wdouble-promotion -Wundef -Werror"
GCC = ["gcc", "gcc-12", "g++", "g++-12"]
CLANG = ["clang-14", "clang-22", "clang++-14", "clang++-22"]
REFUSAL = "-ffast-math and its parts break"
IS_X86 = platform.machine() == "x86_64"

INCLUDE = '#include "rayulp.h"\n'
# The ray starts 2^-40 inside the sphere, which only the error terms can tell.
CALLER = """int is_wrong(float x, float nan) {
    const float o[3] = {x, 0, 0}, d[3] = {1, 0, 0}, c[3] = {x / 1099511627776.0F, 0, 0};
    float t = 0;
    return !ROUTINE(o, d, c, 1, 0, 9, &t) || t != c[0] || ROUTINE(o, d, c, 1, 0, nan, &t);
}
"""
MAIN = """int main(void) {
    volatile float one = 1, zero = 0;
    return is_wrong(one, zero / zero);
}
"""
LOOP = """void cast(const float *__restrict x, float *__restrict y) {
    for (int i = 0; i < 256; i++) {
        float o[3] = {x[i], x[i + 256], x[i + 512]}, d[3] = {x[i + 768], 1, 2}, t = 0;
        const float c[3] = {1, 2, 3};
        rayulp_cylinder_compensated_f32(o, d, c, o, 1, 0, 9, &t);
        y[i] = t;
    }
}
"""


class Compilers(CommandTest):
    def setUp(self):
        super().setUp()
        shutil.copy(HEADER, self.dir)

    def installed(self, compilers):
        found = list(filter(shutil.which, compilers))
        if not found:
            self.skipTest(f"none of {compilers} is installed")
        return found

    def compile(self, compiler, flags, source):
        language = "-xc++ -std=c++11" if "+" in compiler else "-xc -std=c99"
        command = [compiler, *language.split(), *flags.split(), "-", "-I."]
        return subprocess.run(command, input=source, cwd=self.dir, capture_output=True, text=True)

    def verdict(self, compiler, flags, source, routine="exact"):
        flags += f" -DROUTINE=rayulp_sphere_{routine}_f32 -o program -Wl,--no-as-needed -lm"
        done = self.compile(compiler, flags, source + MAIN)
        if done.returncode != 0:
            self.assertRegex(done.stderr, REFUSAL + "|target specific option mismatch")
            return "refused"
        return "wrong" if subprocess.call(self.dir / "program") else "right"

    def assert_never_wrong(self, compilers, levels, sources):
        for compiler in self.installed(compilers):
            for level in levels:
                for source in sources:
                    verdict = self.verdict(compiler, level, source, "compensated")
                    self.assertNotEqual(verdict, "wrong", (compiler, level, source))

    def test_the_header_is_current(self):
        built = Path(os.environ["RAYULP_GLSL"]).with_name("rayulp.h")
        if HEADER.read_text() != built.read_text():
            self.fail(f"rayulp.h differs from its parts. To refresh it: cp {built} {HEADER}")

    def test_it_may_be_renamed_and_included_twice(self):
        (self.dir / "rayulp.h").rename(self.dir / "rays.h")
        self.assertEqual(self.compile("cc", "-fsyntax-only", '#include "rays.h"\n' * 2).stderr, "")

    def test_it_is_c99_and_cpp11_without_warnings(self):
        source = (SOURCE / "tests/routines/drop_in.c").read_text()
        for compiler in self.installed(GCC + CLANG):
            for flags in ["-O0 -DRAYULP_USE_FMA=0", "-O2 -DRAYULP_USE_FMA=1"]:
                done = self.compile(compiler, f"-fsyntax-only {flags} {STRICT}", source)
                self.assertEqual(done.stderr, "")

    def test_ordinary_builds_are_not_refused(self):
        for compiler in self.installed(GCC + CLANG):
            fussy = (
                "-fsignaling-nans -fnon-call-exceptions" if compiler in GCC else "-ftrapping-math"
            )
            for flags in ["-O0", f"-O1 {fussy}", "-O2 -ffast-math -fno-fast-math"]:
                self.assertEqual(self.verdict(compiler, flags, INCLUDE + CALLER), "right", compiler)

    def test_a_loop_over_compensated_vectorises(self):
        if not IS_X86:
            self.skipTest("this is not x86-64")
        for compiler in self.installed(["gcc", "clang-22"]):
            flags = "-O3 -mavx2 -mfma -fno-math-errno -fno-trapping-math -S -o -"
            code = self.compile(compiler, flags, INCLUDE + LOOP).stdout
            self.assertTrue(re.search(r"vsqrtps.*ymm", code), compiler)

    def test_fast_math_flags_are_refused(self):
        for compiler in self.installed(GCC + CLANG):
            unsafe = ["-funsafe-math-optimizations"] * (IS_X86 or compiler in GCC)
            for flags in ["-ffast-math", "-Ofast", "-ffinite-math-only", *unsafe]:
                done = self.compile(compiler, "-fsyntax-only " + flags, INCLUDE)
                self.assertNotEqual(done.returncode, 0, (compiler, flags))
                self.assertIn(REFUSAL, done.stderr)

    def test_gcc_pragmas_and_attributes(self):
        self.assert_never_wrong(GCC, ["-O0", "-O2"], gcc_sources('optimize("Ofast")'))

    def test_gcc_pragmas_for_one_part_of_fast_math(self):
        reordering = 'optimize("associative-math,no-signed-zeros,no-trapping-math")'
        for option in [reordering, 'optimize("finite-math-only")']:
            for compiler in self.installed(["gcc", "g++-12"]):
                for source in gcc_sources(option):
                    self.assertEqual(self.verdict(compiler, "-O1", source), "refused", source)

    def test_gcc_pragmas_for_x87(self):
        if not IS_X86:
            self.skipTest("this is not x86-64")
        source = gcc_sources('target("fpmath=387")')[0]
        for compiler in self.installed(["gcc", "g++-12"]):
            done = self.compile(compiler, "-O2 -S -DROUTINE=rayulp_sphere_exact_f32", source)
            self.assertIn("target specific option mismatch", done.stderr)

    def test_clang_pragmas(self):
        pragmas = ["#pragma float_control(precise, off)\n", "#pragma clang fp reassociate(on)\n"]
        sources = [p + INCLUDE + CALLER for p in pragmas] + [INCLUDE + p + CALLER for p in pragmas]
        self.assert_never_wrong(CLANG[::3], ["-O2"], sources)


def gcc_sources(option):
    """The option before the header, after it, around it, and on the caller alone."""
    pragma = f"#pragma GCC {option}\n"
    return [
        pragma + INCLUDE + CALLER,
        INCLUDE + pragma + CALLER,
        f"#pragma GCC push_options\n{pragma}{INCLUDE}#pragma GCC pop_options\n{CALLER}",
        f"{INCLUDE}__attribute__(({option})) {CALLER}",
    ]
