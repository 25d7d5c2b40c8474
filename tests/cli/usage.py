"""Help, and the refusal of bad command lines."""

import re
import subprocess

from command import RAYULP, CommandTest


class Usage(CommandTest):
    def test_every_command_has_help_that_fits_a_terminal(self):
        commands = re.findall(r"^  (\w+)  ", self.rayulp("--help"), re.M)
        self.assertLessEqual({"run", "generate", "solve", "explain", "list"}, set(commands))
        for command in commands:
            shown = self.rayulp(command, "--help")
            self.assertTrue(shown.startswith(f"Usage: rayulp {command} "))
            self.assertLessEqual(max(map(len, shown.splitlines())), 80, command)

    def test_list_names_what_run_takes(self):
        shown = self.rayulp("list", "--shape", "plane-eq")
        for word in "nx,ny,nz,w", "parallel", "one-sided", "faces=front,ends=closed":
            self.assertIn(word, shown)
        self.assertNotIn("squashed", shown)

    def test_bad_options_are_named_and_leave_nothing(self):
        for line, *words in [
            ("walk", "walk"),
            ("run --colour", "--colour"),
            ("run -x", "-x"),
            ("run --rays", "--rays", "value"),
            ("run extra", "extra"),
            ("run --rays 0", "--rays", "from 1"),
            ("run --rays 1.5", "--rays", "whole"),
            ("run --rays 1e16", "--rays", "1,000,000,000,000,000"),
            ("run --seed -1", "--seed"),
            ("run --threads 5000", "--threads", "1,024"),
            ("run --shape cube", "--shape", "cube", "sphere"),
            ("run --precision f16", "--precision", "f64"),
            ("run --family squashed", "--family", "ellipsoid"),
            ("run --kernel nave", "--kernel", "nave"),
            ("run --kernel gems --shape plane", "gems", "another shape"),
            ("run --kernel wide --precision f64", "wide", "precision"),
            ("run --kernel naive,naive", "naive", "--name"),
            ("run --contract faces=front", "--contract", "before"),
            ("run --kernel naive --contract faces=top", "--contract", "faces=top"),
            ("run --t-min nan", "--t-min"),
            ("run --t-min 2 --t-max 1", "--t-min", "--t-max"),
            ("run --t-max 1e39", "--t-max", "f32"),
            ("run --oracle fast", "--oracle", "mpfr"),
            ("run --shard 3/2", "--shard"),
            ("run --shard 0/2", "--shard"),
            ("run --input absent.csv", "absent.csv"),
            ("run --input . ", "directory"),
            ("run --input x.csv --rays 5", "--input", "--rays"),
            ("generate --shape sphere,plane", "--shape", "one"),
            ("solve", "file"),
            ("explain o=0,0,0 d=0,0,1 c=0,0,5", "r="),
            ("run --rays 100.000", "--rays", "100.000"),
            ("explain o=0,0,0 d=0,0,1 c=0,0,5 u=0,1,0 r=1 height=4", "'height=4'", "cylinder"),
            ("explain c=0,0,5 u=0,1,0 r=1 slope=2 height=4", "'height=4'", "any shape"),
            ("explain c=0,0,5 u=0,1,0 slope=1 w=2", "nearest is the cone", "has no w="),
            ("explain --shape sphere c=0,0,5 u=0,1,0", "'u=0,1,0'", "sphere"),
            ("explain c=0, 0, 5 r=1", "'0,'", "no spaces"),
            ("explain o=0,0,0 d=0,0,1 c=0,0,5 r=0x40000000", "write 2 ", "1073741824"),
            ("run --t-max 0x3FF8000000000000", "f64", "write 1.5 ", "4609434218613702656"),
            ("explain o=0,0 d=0,0,1 c=0,0,5 r=1", "o=0,0", "3 numbers"),
        ]:
            with self.subTest(line):
                self.assert_refused(line.split(), *words)
                self.assertEqual(list(self.dir.iterdir()), [])

    def test_output_that_cannot_be_written_is_an_error(self):
        with open("/dev/full", "w") as full:
            for line in ["list"], ["generate", "--rays", "1e12"]:
                done = subprocess.run(
                    [RAYULP, *line], stdout=full, stderr=subprocess.PIPE, text=True
                )
                self.assertEqual(done.returncode, 3)
                self.assertIn("standard output", done.stderr)
