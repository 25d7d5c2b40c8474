"""Scores the default run on every mutant and planted bug. docs/power.md gives the method.

Usage: score.py RAYULP [SHAPE...]
"""

import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from mutants import FINDINGS, SHAPES, build, choosing, mutants_of, planted_in

# A run's rays are the first of any longer run's, so a mutant is given more only while it survives.
# The last is the default.
RAYS = [2_000, 50_000, 1_000_000]


class Trial:
    """The mutants of one shape, against the original on the rays of another seed."""

    def __init__(self, rayulp, shape, mutants, folder):
        self.rayulp, self.shape, self.mutants, self.folder = rayulp, shape, mutants, folder
        self.library = build(shape, mutants, folder)

    def run(self, number, rays, seed, out):
        command = [self.rayulp, "run", "--shape", self.shape, "--kernel", self.library]
        command += [f"--rays={rays}", f"--seed={seed}", "--out", out, "--force"]
        subprocess.run(command, env=choosing(number), stdout=subprocess.DEVNULL, check=True)

    def is_worse(self, run, baseline):
        command = [self.rayulp, "check", run, "--against", baseline]
        status = subprocess.run(command, stdout=subprocess.DEVNULL).returncode
        if status not in (0, 1):
            raise subprocess.CalledProcessError(status, command)
        return status == 1

    def is_caught(self, number, rays):
        baseline = self.folder / f"{self.shape}-{rays}"
        if not baseline.exists():
            self.run(0, rays, 2, baseline)
        self.run(number, rays, 1, self.folder / "mutant")
        return self.is_worse(self.folder / "mutant", baseline)

    def rays_to_catch(self):
        """Each mutant, with the fewest rays a family that catch it, or None."""
        for number, mutant in enumerate(self.mutants, 1):
            steps = RAYS[:2] if mutant.finding == "equivalent" else RAYS
            yield mutant, next((rays for rays in steps if self.is_caught(number, rays)), None)


def is_surprise(mutant, rays):
    """It survived, or it was caught though it is said to be equivalent."""
    return (rays is None) != (mutant.finding == "equivalent")


def print_table(results):
    print("| change | mutants | equivalent | caught | survived |\n|---|--:|--:|--:|--:|")
    for kind in [*FINDINGS, "planted"]:
        own = [(mutant, rays) for mutant, rays in results if mutant.kind == kind]
        equivalent = sum(mutant.finding == "equivalent" for mutant, _ in own)
        caught = sum(rays is not None and m.finding != "equivalent" for m, rays in own)
        print(
            f"| {kind} | {len(own)} | {equivalent} | {caught} | {len(own) - equivalent - caught} |"
        )
    counts = Counter(rays for _, rays in results)
    print("Caught by", ", ".join(f"{rays:,} rays: {counts[rays]}" for rays in RAYS))


def main(rayulp, *shapes):
    results = []
    with tempfile.TemporaryDirectory() as folder:
        for shape in shapes or SHAPES:
            mutants = [*mutants_of(shape), *planted_in(shape)]
            for mutant, rays in Trial(rayulp, shape, mutants, Path(folder)).rays_to_catch():
                results.append((mutant, rays))
                if is_surprise(mutant, rays):
                    what = "survived" if rays is None else "is not equivalent"
                    print(f"{shape}: {mutant.change}: {what}", flush=True)
    print_table(results)
    return any(is_surprise(*result) for result in results)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
