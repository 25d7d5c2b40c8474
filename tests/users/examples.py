"""The examples in docs/examples/, by the commands at their heads, and results from elsewhere."""

import re
import shlex
import shutil
import subprocess
import sys

from command import SOURCE, rows
from user_code import EXAMPLES, HEADER, UserCodeTest

FAILURES = ["false_hit", "false_miss", "wrong_root", "non_finite"]


def failure_rate(row):
    return sum(int(row[outcome]) for outcome in FAILURES) / int(row["rays"])


class Examples(UserCodeTest):
    def need_header(self, header, package):
        command = "c++ -E -I/usr/include/bullet -x c++ -".split()
        probe = subprocess.run(
            command, input=f"#include <{header}>", text=True, capture_output=True
        )
        if probe.returncode != 0:
            self.skipTest(f"{package} is not installed")

    def commands(self, name, command):
        """The arguments of each such command in the file."""
        for line in re.findall(rf"// +rayulp {command} (.*)", (EXAMPLES / name).read_text()):
            yield [EXAMPLES / word if word == name else word for word in shlex.split(line)]

    def assert_diagnosis(self, name, *wanted):
        """It has the findings that match these, and no other bug or limit."""
        (args,) = self.commands(name, "diagnose")
        self.rayulp("diagnose", *args, "--out=found", status=any(" bug:" in w for w in wanted))
        found = rows(self.dir / "found/findings.csv")
        lines = [f"{row['shape']} {row['kind']}: {row['cause']}" for row in found]
        for pattern in wanted:
            self.assertTrue(any(re.match(pattern, line) for line in lines), (pattern, lines))
        for line in lines:
            if re.search(" (bug|limit):", line):
                self.assertTrue(any(re.match(pattern, line) for pattern in wanted), line)

    def run_example(self, name):
        """For each command in the file, its summary by family."""
        summaries = []
        for i, args in enumerate(self.commands(name, "run")):
            summary = self.summary(*args, "--rays=5000", out=f"out{i}")
            summaries.append({row["family"]: row for row in summary})
            self.assertLess(failure_rate(summaries[-1]["typical"]), 0.001)
            self.assertLessEqual(float(summaries[-1]["typical"]["p50_ulp"]), 8)
        return summaries

    def test_c(self):
        (sphere,) = self.run_example("sphere.c")
        self.assertGreater(failure_rate(sphere["far"]), 0.1)

    def test_glsl(self):
        if "none:" in self.rayulp("list"):
            self.skipTest("there is no device for GLSL")
        (sphere,) = self.run_example("sphere.glsl")
        self.assertGreater(failure_rate(sphere["far"]), 0.1)

    def test_glm(self):
        self.need_header("glm/glm.hpp", "libglm-dev")
        sphere, plane = self.run_example("glm.cpp")
        self.assertGreater(failure_rate(sphere["far"]), 0.1)
        self.assertLess(failure_rate(plane["far"]), 0.001)
        self.assert_diagnosis(
            "glm.cpp",
            "sphere convention: .* 1.19e-07 from the origin",
            "sphere convention: .* unit length",
            "sphere loss: .* discriminant",
            "plane limit: has an absolute epsilon",
            "triangle bug: .* behind the origin",
            "triangle limit: has an absolute epsilon",
        )

    def test_cglm(self):
        self.need_header("cglm/cglm.h", "libcglm-dev")
        self.assert_diagnosis("cglm.c", "triangle limit: has an absolute epsilon")

    def test_bullet(self):
        self.need_header("btBulletCollisionCommon.h", "libbullet-dev")
        self.assert_diagnosis(
            "bullet.cpp",
            "sphere convention: .* segment",
            "sphere convention: .* front faces",
            "sphere limit: has an absolute epsilon",
        )

    def test_the_readme_shows_what_diagnose_prints(self):
        self.assert_diagnosis("ball.c", "sphere bug: hits spheres that are behind the origin")
        readme = (SOURCE / "README.md").read_text()
        command, *shown = re.search(r"\$ (rayulp diagnose [^$]*?)\n```", readme)[1].splitlines()
        shutil.copy(EXAMPLES / "ball.c", self.dir)
        printed = self.repeat(command, status=1).stdout.splitlines()
        for line in shown:
            if "rayulp explain" in line:
                self.assertIn("false_hit", self.repeat(line).stdout)
            elif not line.startswith("    "):
                self.assertIn(line, [*printed, "  ..."])

    def test_embree(self):
        self.need_header("embree3/rtcore.h", "libembree-dev")
        (sphere,) = self.run_example("embree.c")
        self.assertLess(failure_rate(sphere["far"]), 0.02)
        self.assert_diagnosis("embree.c", "sphere convention: counts .* at t_min or t_max")

    def test_python_gets_what_the_same_formula_gets_here(self):
        cases = self.rayulp("generate", "--precision=f64", "--family=far", "--rays=3000")
        script = [sys.executable, EXAMPLES / "through_csv.py"]
        answered = subprocess.check_output(script, input=cases, text=True)
        self.rayulp("run", "--input=-", "--kernel=textbook", "--out=out", input=answered)
        python, textbook = rows(self.dir / "out/summary.csv")
        self.assertEqual({**python, "kernel": "textbook"}, textbook)
        self.assertEqual(python["kernel"], "python")
        self.assertGreater(failure_rate(python), 0.1)

    def test_each_outcome_of_a_result_column(self):
        cases = HEADER.strip() + ",result:mine\n"
        answers = [(5, "4.0000005"), (5, ""), (5, "6"), (5, "nan"), (-5, "1"), (-5, "")]
        cases += "".join(f"0,0,0,0,0,1,0,0,{z},1,{t}\n" for z, t in answers)
        solved = self.solve("--kernel=mine", cases=cases)
        self.assertEqual(
            [row["outcome"] for row in solved],
            ["true_hit", "false_miss", "wrong_root", "non_finite", "false_hit", "true_miss"],
        )
        self.assertEqual(solved[0]["ulp"], "1")
        back = self.solve("--kernel=mine", "--contract=faces=back", "--name=exits", cases=cases)
        self.assertEqual((back[2]["kernel"], back[2]["outcome"]), ("exits", "true_hit"))
