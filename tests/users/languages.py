"""docs/other-languages.md, by the very commands that it shows."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from command import RAYULP, SOURCE, rows
from user_code import EXAMPLES, UserCodeTest

PAGE = (SOURCE / "docs/other-languages.md").read_text()
RECIPES = {
    re.search(r"--out (\w+)", block)[1]: block
    for block in re.findall(r"```sh\n(.*?)```", PAGE, re.S)
}
MODULES = SOURCE / ".cache/npm/node_modules"
FAILURES = ["false_hit", "false_miss", "wrong_root", "non_finite"]


def failure_rate(row):
    return sum(int(row[outcome]) for outcome in FAILURES) / int(row["rays"])


class Languages(UserCodeTest):
    def need(self, program):
        if shutil.which(program) is None:
            self.skipTest(f"{program} is not installed")

    def need_glm(self):
        self.need("g++")
        probe = "g++ -E -x c++ -include glm/glm.hpp /dev/null".split()
        if subprocess.run(probe, capture_output=True).returncode != 0:
            self.skipTest("libglm-dev is not installed")

    def follow(self, name):
        """The recipe's summary. Each formula is right on easy rays, and cancels on far ones."""
        shutil.copytree(EXAMPLES, self.dir, dirs_exist_ok=True)
        path = f"{Path(RAYULP).parent}:{os.environ['PATH']}"
        done = subprocess.run(
            ["bash", "-ec", RECIPES[name]],
            cwd=self.dir,
            env={**os.environ, "PATH": path},
            capture_output=True,
            text=True,
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        summary = rows(self.dir / name / "summary.csv")
        spheres = {row["family"]: row for row in summary if row["shape"] == "sphere"}
        self.assertLess(failure_rate(spheres["typical"]), 0.001)
        self.assertGreater(int(spheres["typical"]["true_hit"]), 1000)
        self.assertLessEqual(float(spheres["typical"]["p50_ulp"]), 8)
        self.assertGreater(failure_rate(spheres["far"]), 0.1)
        return summary

    def test_every_recipe_has_a_test(self):
        self.assertEqual(len(RECIPES), PAGE.count("```sh"))
        for name in RECIPES:
            self.assertTrue(hasattr(self, f"test_{name}"), name)

    def test_scripts(self):
        self.need("node")
        summary = self.follow("scripts")
        python, node = (
            [row | {"kernel": ""} for row in summary if row["kernel"] == name]
            for name in ["python", "node"]
        )
        self.assertEqual(len(python), 2)
        self.assertEqual(python, node)

    def test_the_scripts_take_every_family(self):
        self.need("node")
        python = ["--program", f"python3 '{EXAMPLES}/sphere.py'", "--name=python"]
        node = ["--program", f"node '{EXAMPLES}/sphere.mjs'", "--name=node"]
        summary = self.summary("--precision=f64", "--family=all", *python, *node, rays=500)
        bounded = [row for row in summary if row["family"] in ["t-min", "t-max", "segment"]]
        self.assertEqual(len(bounded), 6)
        for row in bounded:
            self.assertLess(failure_rate(row), 0.2, row)

    def test_three(self):
        self.need("node")
        if not (MODULES / "three").is_dir():
            self.skipTest("three.js is not installed: npm install --prefix .cache/npm three")
        (self.dir / "node_modules").symlink_to(MODULES)
        planes = {row["family"]: row for row in self.follow("three") if row["shape"] == "plane-eq"}
        self.assertLess(failure_rate(planes["typical"]), 0.001)
        self.assertGreater(int(planes["typical"]["true_hit"]), 1000)

    def test_rust(self):
        self.need("rustc")
        self.follow("rust")

    def test_hlsl(self):
        if "none:" in self.rayulp("list"):
            self.skipTest("there is no device for GLSL")
        self.follow("hlsl")

    def test_metal(self):
        self.need_glm()
        self.follow("metal")

    def test_cuda(self):
        self.need_glm()
        self.follow("cuda")
