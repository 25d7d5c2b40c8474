"""Scores diagnose on every mutant and planted bug. docs/diagnose.md gives the method.

Usage: diagnoses.py RAYULP [SHAPE...]
"""

import csv
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from mutants import SHAPES, build, choosing, mutants_of, planted_in

KINDS = ["bug", "convention", "limit", "loss"]


def findings(rayulp, shape, library, number, out):
    """Pairs of a kind and a cause."""
    command = [rayulp, "diagnose", "--shape", shape, "--kernel", library, "--out", out, "--force"]
    status = subprocess.run(command, env=choosing(number), stdout=subprocess.DEVNULL).returncode
    if status not in (0, 1):
        raise subprocess.CalledProcessError(status, command)
    with open(out / "findings.csv") as file:
        return {(row["kind"], row["cause"]) for row in csv.DictReader(file)}


def diagnoses(rayulp, shape, mutants, folder):
    """Each mutant, with its findings that the original lacks."""
    library = build(shape, mutants, folder)
    original = findings(rayulp, shape, library, 0, folder / "out")
    if gravest(original) == "bug":
        raise ValueError(f"the original {shape} routine is said to have a bug: {original}")
    for number, mutant in enumerate(mutants, 1):
        yield mutant, findings(rayulp, shape, library, number, folder / "out") - original


def gravest(found):
    return next((kind for kind in KINDS if kind in {kind for kind, _ in found}), "none")


def verdict(mutant, found):
    """A bug outweighs the rest. Short of that, the mutant's own kind counts if it was found."""
    is_named = gravest(found) != "bug" and mutant.finding in {kind for kind, _ in found}
    return mutant.finding if is_named else gravest(found)


def is_surprise(mutant, found):
    """A bug was not called one, or something else was; or a mutant that differs went unnoticed."""
    if mutant.finding == "equivalent":
        return bool(found)
    return not found or (mutant.finding == "bug") != (gravest(found) == "bug")


def main(rayulp, *shapes):
    counts = Counter()
    surprises = 0
    with tempfile.TemporaryDirectory() as folder:
        for shape in shapes or SHAPES:
            mutants = [*mutants_of(shape), *planted_in(shape)]
            for mutant, found in diagnoses(rayulp, shape, mutants, Path(folder)):
                counts[mutant.finding, verdict(mutant, found)] += 1
                if is_surprise(mutant, found):
                    surprises += 1
                    print(f"{shape}: {mutant.change}: is {mutant.finding}: {found}", flush=True)
    print("| the mutant is |", " | ".join(KINDS), "| none |\n|---|--:|--:|--:|--:|--:|")
    for kind in [*KINDS, "equivalent"]:
        print(f"| {kind} |", *(f"{counts[kind, said]} |" for said in [*KINDS, "none"]))
    return surprises > 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
