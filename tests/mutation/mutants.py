"""Makes mutants of the routines in routines/, one change at a time, and builds them as a kernel.

    mutants = mutants_of("sphere")
    library = build("sphere", mutants, folder)
    subprocess.run(["rayulp", "run", "--kernel", library], env=choosing(1))  # mutants[0]

routines/SHAPE.c defines `intersect`. Its statements take a line each, and it names its roots t0 and
t1, and the squared lengths of d and u dd and uu. The headers that it includes are mutated with it,
but for vec3.h. A line that is no `if`, assignment or `return` is left alone.
"""

import os
import re
import subprocess
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path
from string import Template

import expressions

HERE = Path(__file__).parent
ROUTINES = HERE / "routines"
SHAPES = sorted(path.stem for path in ROUTINES.glob("*.c"))

# What each kind of change makes of a routine, in the words of a diagnosis. exceptions.toml has the
# mutants that are something else.
FINDINGS = {
    "comparison": "bug",
    "tie": "convention",
    "sign": "bug",
    "dropped term": "bug",
    "dropped branch": "bug",
    "swapped roots": "bug",
    "skipped bound": "bug",
    "epsilon": "limit",
    "far plane": "limit",
    "missing abs": "bug",
    "unit length": "convention",
    "early exit": "bug",
}

CONDITION = re.compile(r"((?:} else )?if \()(.*)(\) {)")
ASSIGNMENT = re.compile(r"((?:(?:float|vec3) )?[\w*.\[\]]+ = |return )(.*)(;)")
SCALAR = re.compile(r"float (\w+) = .*;")

SWITCH = Template(
    """
#include "vec3.h"
#include <stdlib.h>
$code
static typeof(intersect_0) *const table[] = {$table};
static typeof(intersect_0) *chosen;

__attribute__((constructor)) static void choose(void) {
    chosen = table[atoi(getenv("MUTANT"))];
}

int rayulp_${shape}_f32(const float *o, const float *d, const float *shape, float t_min,
                        float t_max, float *t) {
    return chosen(vec3_at(o, 0), vec3_at(d, 0), shape, t_min, t_max, t);
}
"""
)


@dataclass(frozen=True)
class Mutant:
    shape: str
    kind: str
    change: str  # names it, among those of its shape
    source: str
    finding: str  # bug, limit, convention, loss, or equivalent if no ray can tell


def original(shape):
    """The routine, with the headers that are mutated written into it."""

    def included(match):
        return "" if match[1] == "vec3.h" else (ROUTINES / match[1]).read_text()

    return re.sub(r'#include "(.*)"\n', included, (ROUTINES / f"{shape}.c").read_text())


def line_changes(line):
    """Triples of a kind of change, its name, and the code that takes the line's place."""
    if line and not line.startswith(("//", "#")) and line[-1] not in ";{}":
        raise ValueError(f"a statement must take one line: {line}")
    if parts := CONDITION.fullmatch(line) or ASSIGNMENT.fullmatch(line):
        start, code, end = parts.groups()
        found = list(expressions.changes(code))
        if parts.re is CONDITION:
            found += [("dropped branch", "0"), ("dropped branch", "1")]
        for kind, other in found:
            yield kind, f"{line.rstrip(' {;')}  =>  {other}", start + other + end
    if scalar := SCALAR.fullmatch(line):
        for test in "<", "==", ">":
            leave = f"if ({scalar[1]} {test} 0) return 0"
            yield "early exit", leave, f"{line} {leave};"
    if line.startswith("static int intersect("):
        yield "unit length", "d = normalize(d)", f"{line} d = normalize(d);"


def changed_sources(source):
    lines = source.splitlines()
    for i, line in enumerate(lines):
        for kind, change, code in line_changes(line.strip()):
            yield kind, change, "\n".join([*lines[:i], code, *lines[i + 1 :]])
    if "float t0" in source:
        swapped = re.sub(r"float t([01]) ", lambda m: f"float t{1 - int(m[1])} ", source)
        yield "swapped roots", "t0 for t1 throughout", swapped


def entries(name, shape):
    listed = tomllib.loads((HERE / name).read_text())["mutant"]
    return [entry for entry in listed if shape in entry["shapes"]]


def mutants_of(shape):
    """Every mechanical mutant of the shape's routine."""
    mutants = {}
    for kind, change, source in changed_sources(original(shape)):
        known = mutants.setdefault(change, Mutant(shape, kind, change, source, FINDINGS[kind]))
        if known.source != source:
            raise ValueError(f"{shape}: two mutants are called '{change}'; rename a variable")
    for entry in entries("exceptions.toml", shape):
        mutants[entry["change"]] = replace(mutants[entry["change"]], finding=entry["finding"])
    return list(mutants.values())


def planted_in(shape):
    """The bugs of planted.toml, which are of kinds that no rule here makes."""
    source = original(shape)
    for entry in entries("planted.toml", shape):
        if source.count(entry["old"]) != 1:
            raise ValueError(f"{shape} must hold '{entry['old']}' once")
        changed = source.replace(entry["old"], entry["new"])
        yield Mutant(shape, "planted", entry["change"], changed, entry.get("finding", "bug"))


def build(shape, mutants, folder):
    """One library with the original and these mutants. `choosing` says which of them answers."""
    sources = [original(shape), *(mutant.source for mutant in mutants)]
    names = "|".join(re.findall(r"^static \w+ (\w+)\(", sources[0], re.MULTILINE))
    code = [re.sub(rf"\b({names})\b", rf"\1_{i}", source) for i, source in enumerate(sources)]
    table = ", ".join(f"intersect_{i}" for i in range(len(sources)))
    switch = SWITCH.substitute(code="\n".join(code), table=table, shape=shape.replace("-", "_"))
    library = folder / f"{shape}.so"
    flags = ["-O1", "-ffp-contract=off", "-fno-math-errno", "-w", "-shared", "-fPIC"]
    command = ["cc", *flags, "-I", ROUTINES, "-xc", "-", "-o", library, "-lm"]
    subprocess.run(command, input=switch, text=True, check=True)
    return library


def choosing(number):
    """The environment in which a library runs this mutant, from 1; 0 is the original."""
    return {**os.environ, "MUTANT": str(number)}
