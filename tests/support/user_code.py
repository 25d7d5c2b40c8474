"""What the tests of users' kernels share."""

import os
import shlex
from pathlib import Path

from command import SOURCE, CommandTest, rows

EXAMPLES = SOURCE / "docs" / "examples"
SPHERE = EXAMPLES / "sphere.c"
SPHERE_CALL = "hit = hit_sphere(o, d, c, r, t_min, t_max, &t)"
HEADER = "ox,oy,oz,dx,dy,dz,cx,cy,cz,r\n"

# Every shape's columns after the ray's, each with its expression in C and in GLSL.
VECTORS = {
    name: {name + axis: f"{name}[{i}]" for i, axis in enumerate("xyz")}
    for name in "o d c p n u a b lo hi".split()
}
QUADRIC = {name: f"q[{i}]" for i, name in enumerate("qxx qyy qzz qxy qyz qxz qx qy qz q0".split())}
SHAPES = {
    "sphere": {**VECTORS["c"], "r": "r"},
    "plane": {**VECTORS["p"], **VECTORS["n"]},
    "plane-eq": {**VECTORS["n"], "w": "w"},
    "ellipsoid": {**VECTORS["c"], **{f"m{i // 3}{i % 3}": f"m[{i}]" for i in range(9)}},
    "cylinder": {**VECTORS["c"], **VECTORS["u"], "r": "r"},
    "cone": {**VECTORS["c"], **VECTORS["u"], "slope": "slope"},
    "paraboloid": {**VECTORS["c"], **VECTORS["u"], "width": "width"},
    "quadric": QUADRIC,
    "triangle": {**VECTORS["a"], **VECTORS["b"], **VECTORS["c"]},
    "box": {**VECTORS["lo"], **VECTORS["hi"]},
    "disc": {**VECTORS["c"], **VECTORS["n"], "r": "r"},
    "capsule": {**VECTORS["a"], **VECTORS["b"], "r": "r"},
    "capped-cylinder": {**VECTORS["a"], **VECTORS["b"], "r": "r"},
    "capped-cone": {**VECTORS["a"], **VECTORS["b"], "ra": "ra", "rb": "rb"},
    "clipped-quadric": {**QUADRIC, **VECTORS["lo"], **VECTORS["hi"]},
}


def processes_in(folder):
    """The ids of the live processes whose working directory this is."""
    found = []
    for link in Path("/proc").glob("[0-9]*/cwd"):
        try:
            if os.readlink(link) == str(folder.resolve()):
                found.append(int(link.parent.name))
        except OSError:
            pass
    return found


class UserCodeTest(CommandTest):
    def solve(self, *args, cases=HEADER + "0,0,0,0,0,1,0,0,5,1\n", **options):
        return rows(self.rayulp("solve", "-", *args, input=cases, **options))

    def summary(self, *args, out="out", rays=20000, **options):
        self.rayulp("run", "--rays", rays, "--out", out, *args, **options)
        return rows(self.dir / out / "summary.csv")

    def repeat(self, command, **options):
        """Runs a command line that rayulp has written."""
        return self.call(*shlex.split(command)[1:], **options)

    def assert_gets_every_column(self, kernel, shape, precision, spell=lambda code: code):
        """Case i has the kernel return column i, which it picks by t_max."""
        columns = {**VECTORS["o"], **VECTORS["d"], **SHAPES[shape], "t_min": "t_min"}
        scale = 1 + 2.0 ** (-10 if precision == "f32" else -40)
        values = [-(i + 1) * scale for i in range(len(columns))]
        cases = ",".join(columns) + ",t_max\n"
        call = "hit = t_max > 0"
        for i, code in enumerate(columns.values(), 1):
            cases += ",".join(map(repr, values)) + f",{i}\n"
            call += f"; if (t_max == {i}) t = {spell(code)}"
        scene = ["--shape", shape, "--precision", precision]
        solved = self.solve(*scene, "--kernel", kernel, "--call", call, cases=cases)
        self.assertEqual([float(row["t"]) for row in solved], values, shape)
