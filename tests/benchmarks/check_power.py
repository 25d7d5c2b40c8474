"""Measures how often check raises a false alarm, and how often it finds a rare large error.

usage: check_power.py RAYULP
"""

import subprocess
import sys
import tempfile
from pathlib import Path

RAYULP = Path(sys.argv[1]).resolve()
KERNEL = Path(__file__).resolve().parent.parent / "cli/rarely_wrong.c"


def run(out, *options):
    command = [RAYULP, "run", "--threads=1", f"--out={out}", "--force", *options]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def fails(now, before):
    done = subprocess.run([RAYULP, "check", now, "--against", before], stdout=subprocess.DEVNULL)
    if done.returncode > 1:
        sys.exit(done.returncode)
    return done.returncode


def false_alarms(folder, checks):
    alarms = 0
    for seed in range(checks + 1):
        job = ["--family=typical,grazing,far,inside", "--kernel=naive,gems", "--rays=1e4"]
        run(folder / str(seed % 2), *job, f"--seed={seed}")
        alarms += seed > 0 and fails(folder / str(seed % 2), folder / str(1 - seed % 2))
    return alarms


def finds(folder, rays, checks):
    found = 0
    for trial in range(checks):
        for seed, one_in in (2 * trial, 0), (2 * trial + 1, 200):
            job = ["--family=typical", f"--kernel={folder}/{one_in}.so", "--name=mine"]
            run(folder / f"run-{one_in}", *job, f"--rays={rays}", f"--seed={seed}")
        found += fails(folder / "run-200", folder / "run-0")
    return found


with tempfile.TemporaryDirectory() as scratch:
    folder = Path(scratch)
    print(f"false alarms: {false_alarms(folder, 2000)} in 2000 checks")
    for one_in in 0, 200:
        build = ["-O2", "-shared", "-fPIC", f"-DONE_IN={one_in}", f"-o{folder}/{one_in}.so"]
        subprocess.run(["cc", *build, KERNEL, "-lm"], check=True)
    for rays in 3000, 10000, 30000:
        print(f"{rays} rays: found in {finds(folder, rays, 100)} of 100 checks")
