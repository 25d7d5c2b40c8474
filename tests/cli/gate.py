"""The project in docs/examples/gate passes its own tests, until its kernel is damaged."""

import os
import shutil
import subprocess
import unittest
from pathlib import Path

from command import RAYULP, SOURCE, CommandTest


class Gate(CommandTest):
    def tool(self, command):
        env = {key: value for key, value in os.environ.items() if not key.startswith("MESON")}
        env["PATH"] = f"{Path(RAYULP).parent}:{env['PATH']}"
        return subprocess.run(
            command, shell=True, cwd=self.dir, env=env, capture_output=True, text=True
        )

    def assert_gates(self, configure, test):
        shutil.copytree(SOURCE / "docs/examples/gate", self.dir, dirs_exist_ok=True)
        done = self.tool(f"{configure} && {test}")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        source = self.dir / "geometry.c"
        source.write_text(source.read_text().replace("depth_squared < 0", "depth_squared < 1e-7f"))
        done = self.tool(test)
        self.assertNotEqual(done.returncode, 0)
        self.assertRegex(done.stdout, "not ok . - sphere f32 grazing sphere_hit")
        return done.stdout

    def test_meson(self):
        test = "meson test -C build || ! cat build/*/testlog.txt"
        self.assertRegex(self.assert_gates("meson setup build", test), r"1/1 accuracy +FAIL")

    @unittest.skipUnless(shutil.which("cmake"), "cmake is not installed")
    def test_ctest(self):
        self.assert_gates(
            "cmake -B build -G Ninja",
            "cmake --build build && ctest --test-dir build --output-on-failure",
        )
