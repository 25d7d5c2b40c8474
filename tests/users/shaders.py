"""Kernels in GLSL, on the default device."""

import math
import os
import re
import shutil
import subprocess
import unittest

from command import RAYULP, facts, rows
from user_code import EXAMPLES, HEADER, SHAPES, SPHERE, SPHERE_CALL, UserCodeTest, processes_in

LISTED = subprocess.run([RAYULP, "list"], capture_output=True, text=True, check=True).stdout
DEVICES = LISTED.split("for GLSL kernels:\n")[1]
KERNEL = ["--kernel", EXAMPLES / "sphere.glsl", "--call", "hit = hitSphere(o, d, c, r, t)"]

ROOTS = """
vec2 roots(in vec3 o, in vec3 d, in vec3 c, float r) {
    float h = dot(o - c, d), s = sqrt(h * h - dot(o - c, o - c) + r * r);
    return vec2(-h - s, -h + s);
}
"""

UNIFORMS = """
precision highp float;
struct S { float y, spare; };
const float fixed_one = 1.0;
uniform float f, a[4], idle;
uniform vec3 v;
uniform mat2x3 m;
uniform int i;
uniform uint u;
uniform bool b;
uniform S s[2];
layout(std140) uniform Plain { vec3 padding; float first; layout(row_major) mat2 rows; };
layout(std140) uniform Named { vec2 list[2]; } n;
"""

# Each has a function `roots`.
PASTED = {
    "WebGL 2": f"""\ufeff// größe {{
#version 300 es
precision highp float;
precision highp int;
in vec2 uv;
layout(location = 0) out vec4 s;
uniform sampler2D picture;
{ROOTS}
float edge(float x) {{ return fwidth(x); }}
void main() {{ if (edge(uv.x) > gl_FragCoord.x) discard; s = texture(picture, uv); }}
""".replace(
        "\n", "\r\n"
    ),
    "WebGL 1": f"""#extension GL_OES_standard_derivatives : enable
#ifdef GL_ES
precision mediump float;
#endif
varying vec2 uv;
{ROOTS}
void main(void) {{ gl_FragColor = vec4(dFdx(uv), 0, 0); }}""",
    "Shadertoy": """
#define t iTime
#define SHADE(p) shade(p) \\
    * t
#define HALF(x) halve(x)
vec3 light = vec3(sin(t), 1, 0);
const float o = 2., unused[2] = float[](1., 2.);
struct Ball { vec3 c; float r; };
vec2 ends(Ball ball);
float halve(float x) { return x / o; }
vec2 roots(vec3 from, vec3 d, vec3 c, float r) { return ends(Ball(c - from, r)); }
void mainImage(out vec4 colour, vec2 pixel) {
#if 1
    colour = texture(iChannel0, pixel);
#endif
}
vec2 ends(Ball ball) { return ball.c.z + HALF(2. * ball.r) * vec2(-1, 1); } // no newline""",
    "compute": f"""#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(std430, binding = 0) buffer Out {{ vec2 found[]; }};
layout(rgba32f, binding = 1) uniform image2D canvas;
{ROOTS}
void main() {{ found[gl_GlobalInvocationID.x] = roots(vec3(0), vec3(1), vec3(2), 1.0); }}""",
    "macros that declare": f"""
#define CONSTANT(name) const float name = 1.0;
CONSTANT(one)
{ROOTS.replace("r * r", "r * one")}
#if 1
void main() {{
#else
void main(void) {{
#endif
}}""",
}


@unittest.skipIf("none:" in DEVICES, DEVICES.strip())
class Shaders(UserCodeTest):
    def test_the_example_on_any_threads_and_beside_c(self):
        args = [*KERNEL, "--kernel", SPHERE, "--call", SPHERE_CALL, "--name=c", "--family=typical"]
        shader, c = self.summary(*args, "--threads=1", rays=70001, out="one")
        self.assertAlmostEqual(int(shader["true_hit"]), int(c["true_hit"]), delta=10)
        self.assertAlmostEqual(int(shader["true_miss"]), int(c["true_miss"]), delta=10)
        self.assertLessEqual(float(shader["p99_ulp"]), 2 * float(c["p99_ulp"]))
        printed = self.rayulp("run", *args, "--threads=3", "--rays=70001", "--out=three")
        self.assert_same_tables("one", "three")
        device = facts(self.dir / "one")["device:sphere"]
        self.assertIn(f"*  {device}\n", DEVICES)
        self.assertIn(f"sphere ran on {device}", printed)
        self.assertEqual(processes_in(self.dir), [])

    def test_a_call_gets_every_column_of_every_shape(self):
        def spell(code):
            """m * v is M v."""
            if not code.startswith("m["):
                return code
            row, column = divmod(int(code[2]), 3)
            return f"(m * mat3(1)[{column}])[{row}]"

        self.write("nothing.glsl", "\n")
        widest = [("ellipsoid", "f32"), ("clipped-quadric", "f64")]
        for shape, precision in [*zip(SHAPES, ["f32", "f64"] * len(SHAPES)), *widest]:
            self.assert_gets_every_column("nothing.glsl", shape, precision, spell)

    def test_what_people_paste(self):
        call = "vec2 both = roots(o, d, c, r); t = both.x > t_min ? both.x : both.y; hit = t > 0.0"
        cases = HEADER + "0,0,0,0,0,1,0,0,5,1\n0,0,0,0,0,1,0,0,0,1\n0,0,0,0,0,1,0,0,-5,1\n"
        for name, text in PASTED.items():
            with self.subTest(name):
                self.write("k.glsl", text)
                solved = self.solve("--kernel=k.glsl", "--call", call, cases=cases)
                self.assertEqual([row["t"] for row in solved], ["4", "1", ""])

    def test_a_symbol_needs_no_call(self):
        self.write(
            "k.glsl",
            "bool rayulp_sphere_f32(vec3 o, vec3 d, float shape[4], float t_min, float t_max,\n"
            "                       out float t) { t = shape[2] - shape[3]; return true; }",
        )
        self.assertEqual(self.solve("--kernel=k.glsl")[0]["t"], "4")
        self.assert_refused(["run", "--kernel=k.glsl", "--precision=f64"], "_f64", "--call")

    def test_worst_csv_repeats_definitions_and_device(self):
        self.write("k.glsl", "float hit(float x) { return x * iTime; }")
        kernel = ["--kernel=k.glsl", "--call", "t = hit(7.0); hit = true", "--cflags=-DiTime=111."]
        name = re.search(r"\*  (\w+)", DEVICES)[1]
        self.summary("--device", name.upper(), *kernel, "--family=far", rays=1)
        command = rows(self.dir / "out/worst.csv")[0]["explain"]
        self.assertIn(f"--device {name.upper()}", command)
        self.assertIn("777", self.repeat(command).stdout)
        self.assertEqual(self.solve(*kernel, "--device=1")[0]["t"], "777")

    def test_a_compile_error_gives_the_users_own_line(self):
        self.write("k.glsl", "#version 330\n/* two\nlines */\nfloat f() {\n return missing;\n}\n")
        run = ["run", "--kernel=k.glsl", "--call"]
        self.assertRegex(self.call(*run, "t = f(); hit = true", status=2).stderr, r"k.glsl[:(]5\D")
        self.assertRegex(self.call(*run, "t = g(); hit = true", status=2).stderr, r"--call[:(]1\D")

    def answer(self, code, value, *args):
        """What the expression comes to, after the code."""
        self.write("k.glsl", code)
        return self.solve("--kernel=k.glsl", "--call", f"t = {value}; hit = true", *args)[0]["t"]

    def refuse(self, code, value, args, *words):
        self.write("k.glsl", code)
        self.assert_refused(
            ["run", "--kernel=k.glsl", "--call", f"t = {value}; hit = true", *args], *words
        )

    def test_a_shader_sees_its_own_dialect_and_version(self):
        code = "#ifdef GL_ES\n#define V -__VERSION__\n#else\n#define V __VERSION__\n#endif\n"
        for head, value in [
            ("#version 300 es", "-300"),
            ("#version 100", "-100"),
            ("", "-100"),
            ("#version 320 es", "-320"),
            ("#version 330", "330"),
        ]:
            self.assertEqual(self.answer(f"{head}\n{code}", "float(V)"), value)
        self.assertEqual(self.answer("// mediump\n", "7"), "7")  # ES would not convert it
        self.refuse("P float x = 1.0;", "x", ["--cflags=-DP=mediump", "--precision=f64"], "GLSL ES")
        own = "#version 100\nfloat round(float x) { return x + 2.0; }"
        self.assertEqual(self.answer(own, "round(r)"), "3")
        self.refuse(own, "round(r)", ["--precision=f64"], "GLSL ES", "doubles")

    def test_mediump_has_the_precision_that_is_reported(self):
        example = (EXAMPLES / "sphere.glsl").read_text()
        kernels = []
        for name in ["mediump", "highp"]:
            self.write(f"{name}.frag", f"#version 300 es\nprecision {name} float;\n{example}")
            kernels += [f"--kernel={name}.frag", *KERNEL[2:]]
        medium, high = self.summary(*kernels, "--family=typical", rays=3001)
        device = facts(self.dir / "out")["device:mediump"]
        bits = int(re.search(r"OpenGL ES .*mediump has (\d+) bits", device)[1])
        self.assertLessEqual(float(high["p50_ulp"]), 8)
        ratio = float(medium["p50_ulp"]) / float(high["p50_ulp"])
        self.assertAlmostEqual(math.log2(ratio), 24 - bits, delta=2)

    def test_the_inputs_of_an_es_shader_are_whole_whatever_its_defaults(self):
        self.write("k.glsl", "#version 300 es\nprecision mediump float;\nprecision lowp int;\n")
        values = [1 + i * 2.0**-23 for i in range(1, 400)]
        cases = HEADER + "".join(f"0,0,0,0,0,1,0,0,{z!r},1\n" for z in values)
        solved = self.solve("--kernel=k.glsl", "--call", "t = c.z; hit = true", cases=cases)
        self.assertEqual([float(row["t"]) for row in solved], values)

    def test_uniforms_of_every_form(self):
        settings = "f=0.5 v=1,2,3 m=1,2,3,4,5,6 i=-2 u=3 b=true a=1,2,3,4 s[1].y=7 s[0].y=0"
        settings += " first=9 rows=1,2,3,4 Named.list=5,6,7,8 idle=1"
        args = [f"--uniform={setting}" for setting in settings.split()]
        terms = "f v.z m[1][0] float(i) float(u) float(b) a[1] s[1].y first rows[0][1] n.list[1].x"
        cases = HEADER + "".join(f"0,0,0,0,0,1,0,0,5,{i}\n" for i in range(len(terms.split())))
        call = f"t = float[]({','.join(terms.split())})[int(r)]; hit = true"
        for version in ["300 es", "330"]:
            self.write("k.glsl", f"#version {version}\n{UNIFORMS}")
            solved = self.solve("--kernel=k.glsl", "--call", call, *args, cases=cases)
            self.assertEqual(
                [float(row["t"]) for row in solved], [0.5, 3, 4, -2, 3, 1, 2, 7, 9, 2, 7]
            )
        wide = ["--precision=f64", "--uniform=w=0,0.1"]
        self.assertEqual(float(self.answer("uniform dvec2 w;", "w.y", *wide)), 0.1)

    def test_a_uniform_that_is_reached_needs_a_value(self):
        self.refuse(UNIFORMS, "f + v.x + first", ["--uniform=v=1,2,3"], "first", "--uniform")
        self.refuse("uniform float near = 0.0, far;", "near + far", [], "uniform far,")
        self.refuse("uniform sampler2D map;", "texture(map, o.xy).x", [], "map", "texture")
        self.refuse("buffer Balls { float size[]; };", "size[0]", [], "Balls")
        code = """uniform float zero = 0.0, two = 2.0, skipped, size;
buffer Out { float x[]; };
uniform Camera { float y; };
float f(float x, float y, float size) {
#ifdef NEVER
    return skipped;
#endif
    return zero + two * x * y * size;
}"""
        self.assertEqual(self.answer(code, "f(r, r, r)"), "2")
        self.assertEqual(self.answer(code, "f(r, r, r)", "--uniform=two=3"), "3")

    def test_a_uniform_that_would_be_lost_is_refused(self):
        for setting, word in [
            ("v=1,2", "3 values"),
            ("v=1,2,3,4,5,6", "3 values"),
            ("f=x", "'x'"),
            ("i=0.5", "int"),
            ("u=-1", "uint"),
            ("ff=1", "no uniform ff"),
            ("fixed_one=1", "no uniform"),
            ("s[0].w=1", "no uniform"),
            ("a[1]=1", "whole"),
            ("f", "NAME=VALUE"),
            ("v.y=1", "such as v"),
        ]:
            self.refuse(UNIFORMS, "f + v.x + float(i) + float(u)", ["--uniform", setting], word)
        self.refuse(UNIFORMS, "f", ["--uniform=f=1", "--uniform=f=2"], "twice")
        self.assert_refused(["run", "--kernel", SPHERE, "--uniform=f=1"], ".glsl")

    def test_a_global_that_only_main_sets_needs_a_value(self):
        code = """float near, far, spare; vec2 both;
void fill(out float x) { x = 5.0; }
float clip(float x) { return x == far ? 0.0 : min(x, far); }
float own(float near) { return near; }
float filled() { fill(spare); both.x = spare; return both.x; }
void main() { near = 1.0; far = 100.0; spare = 0.0; both = vec2(0); }"""
        self.refuse(code, "clip(r)", [], "global far", "'far = VALUE;'")
        self.assertEqual(self.answer(code, "0.0; far = 0.5; t = clip(r)"), "0.5")
        self.assertEqual(self.answer(code, "own(r) + filled()"), "6")

    def test_includes(self):
        self.write("lib/a.glsl", '#pragma once\n#include "b.glsl"\nfloat a() { return b(); }')
        self.write("lib/b.glsl", '#ifndef B\n#define B\n#include "a.glsl"\n#include <c.h>\n#endif')
        self.write("far away/c.h", "#pragma once\n\nfloat b() { return VALUE; }")
        code = """#version 450
#extension GL_GOOGLE_include_directive : require
/* #include "absent.glsl" */
#if 0
#include "absent.glsl"
#include "lib/a.glsl"
#endif
#include "lib/a.glsl"
#include "./lib/../lib/a.glsl"
float bad() { return missing; }"""
        self.assertEqual(self.answer(code, "a()", "--cflags=-I 'far away' -DVALUE=6.0"), "6")
        for flags, value, place in [
            ("-I'far away'", "a()", r"far away/c.h[:(]3\D"),
            ("-I'far away'", "bad()", r"k.glsl[:(]10\D"),
            ("", "a()", r"lib/b.glsl[:(]4\D.*cannot find c.h"),
        ]:
            run = ["run", "--kernel=k.glsl", "--cflags", flags, f"--call=t = {value}; hit = true"]
            self.assertRegex(self.call(*run, status=2).stderr, place)
        for i in range(40):
            self.write(f"{i}.h", f'#include "{i + 1}.h"\n' * 2)
        self.refuse('#include "0.h"', "r", [], "limit")

    def test_includes_definitions_and_uniforms_identify_a_shader_and_are_repeated(self):
        hashes = []
        for folder, included, defined, uniform in ["a111", "b111", "a211", "a121", "a112"]:
            self.write(f"{folder}/k.glsl", '#include "one.glsl"\nuniform float u;')
            self.write(f"{folder}/one.glsl", f"const float one = {included}.0;")
            kernel = [
                f"--kernel={folder}/k.glsl",
                f"--cflags=-DD={defined}",
                f"--uniform=u={uniform}",
            ]
            call = "t = 7000 + 100 * one + 10 * D + u; hit = true"
            self.summary(*kernel, "--call", call, "--family=far", "--force", rays=1)
            hashes.append(facts(self.dir / "out")["source:k"])
        self.assertEqual((hashes[0], len(set(hashes))), (hashes[1], 4))
        self.assertIn("7112", self.repeat(rows(self.dir / "out/worst.csv")[0]["explain"]).stdout)

    def test_refusals(self):
        self.assert_refused(["run", *KERNEL, "--device=31"], "--device", "rayulp list")
        self.assert_refused(["run", *KERNEL, "--device=abacus"], "abacus")
        self.assert_refused(["run", *KERNEL, "--cflags=-O2"], "-O2", "-DNAME")

    def test_a_ray_with_no_answer_is_not_judged(self):
        self.write("k.glsl", "\n")
        call = "if (c.z > 4.0) return; t = 1.0; hit = true"
        cases = HEADER + "0,0,0,0,0,1,0,0,5,1\n"
        done = self.call("solve", "-", "--kernel=k.glsl", "--call", call, input=cases, status=3)
        self.assertIn("unanswered", done.stderr)
        self.assertEqual(done.stdout, "")

    def test_a_machine_with_no_driver(self):
        bare = {**os.environ, "__EGL_VENDOR_LIBRARY_FILENAMES": str(self.dir / "absent.json")}
        self.assertIn("none: no EGL driver", self.rayulp("list", env=bare))
        self.assertIn("install", self.call("run", *KERNEL, env=bare, status=3).stderr)

    def test_the_program_needs_nothing_beside_it_and_writes_no_cache(self):
        shutil.copy(RAYULP, self.dir / "alone")
        kernels = [*KERNEL, "--kernel", SPHERE, "--call", SPHERE_CALL, "--name=c"]
        home = {name: str(self.dir) for name in ["HOME", "XDG_CACHE_HOME", "TMPDIR"]}
        subprocess.run(
            ["./alone", "run", *kernels, "--compiler=/usr/bin/cc", "--rays=9", "--out=out"],
            cwd=self.dir,
            env={**os.environ, **home},
            stdout=subprocess.DEVNULL,
            check=True,
        )
        self.assertEqual(sorted(os.listdir(self.dir)), ["alone", "out"])


@unittest.skipUnless("without GLSL" in DEVICES, "this build has GLSL")
class WithoutGlsl(UserCodeTest):
    def test_a_shader_is_refused(self):
        self.assert_refused(["run", *KERNEL], "sphere.glsl", "-Dglsl=enabled")
