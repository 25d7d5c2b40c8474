"""rayulp leaks: who leaks, who must not be blamed, and mesh files."""

import math
import platform
import random
import struct
import subprocess
from pathlib import Path

from command import rows
from user_code import EXAMPLES, UserCodeTest

WOOP = EXAMPLES / "watertight.c"
AS_WRITTEN = ["--cflags", "-ffp-contract=off"]
MODELS = Path("/usr/share/assimp/models")
TABLES = ["leaks.csv", "leaks_by_mesh.csv", "worst_leaks.csv", "meshes.csv"]
FLAWS = ["border_edges", "branching_edges", "degenerate_faces", "pinched_vertices"]


def share(row, column="leaks"):
    return int(row[column]) / int(row["rays"])


def stl(triangles):
    faces = (struct.pack("<12x9f2x", *a, *b, *c) for a, b, c in triangles)
    return bytes(80) + struct.pack("<I", len(triangles)) + b"".join(faces)


def sheet(cells, place):
    triangles = []
    for i in range(cells):
        for j in range(cells):
            a, b, c, d = (place(i + di, j + dj) for di, dj in ((0, 0), (1, 0), (1, 1), (0, 1)))
            triangles += [(a, b, c), (a, c, d)]
    return triangles


def tetrahedron(a, b, c, d):
    return [(a, c, b), (a, b, d), (b, c, d), (c, a, d)]


class LeaksTest(UserCodeTest):
    def leaks(self, *args, rays=4000, status=0):
        """The rows of leaks.csv, by kernel and aim."""
        self.shown = self.rayulp(
            "leaks", *args, "--rays", rays, "--out=out", "--force", status=status
        )
        return {(row["kernel"], row["aim"]): row for row in rows(self.dir / "out/leaks.csv")}

    def woop_but(self, code):
        """Options for the sound test, followed by statements that change its answer."""
        source = self.write("woop.c", WOOP.read_text().replace("rayulp_triangle_f32", "woop"))
        call = (
            "float v[9] = {a[0], a[1], a[2], b[0], b[1], b[2], c[0], c[1], c[2]};"
            f"hit = woop(o, d, v, t_min, t_max, &t); {code}"
        )
        return ["--kernel", source, "--call", call, *AS_WRITTEN]


class Kernels(LeaksTest):
    def test_moller_trumbore_leaks_and_the_watertight_test_does_not(self):
        for precision in "f32", "f64":
            table = self.leaks("--kernel=naive,watertight", "--precision", precision)
            for row in rows(self.dir / "out/leaks_by_mesh.csv"):
                self.assertEqual(share(row) > 0.01, row["kernel"] == "naive", row)
            for aim in "edge", "vertex":
                self.assertGreater(int(table["watertight", aim]["rays"]), 6000)
                self.assertEqual(table["watertight", aim]["leaks"], "0")
        self.leaks("--kernel=watertight", "--strict", rays=20000)
        self.leaks("--kernel=watertight,naive", "--strict", status=1)
        header = (self.dir / "out/leaks.csv").read_text().splitlines()[0]
        self.assertEqual(header, "precision,kernel,aim,rays,leaks,doubles")

    def test_contraction_opens_the_watertight_test(self):
        self.leaks("--kernel", WOOP, *AS_WRITTEN, "--strict")
        if platform.machine() == "x86_64" and " fma " not in Path("/proc/cpuinfo").read_text():
            self.skipTest("this processor has no FMA")
        table = self.leaks("--kernel", WOOP, "--cflags", "-march=native -ffp-contract=fast")
        self.assertGreater(share(table["watertight", "edge"]), 0.001)

    def assert_leaks_at_vertices_only(self, name, *kernel):
        table = self.leaks(*kernel, "--mesh=sphere", rays=20000)
        self.assertEqual(table[name, "edge"]["leaks"], "0")
        self.assertTrue(0 < share(table[name, "vertex"]) < 0.05, table)

    def test_edge_functions_leak_at_vertices_only(self):
        self.assert_leaks_at_vertices_only("plucker", "--kernel=plucker")

    def test_so_does_embree(self):
        probe = "#include <embree3/rtcore.h>"
        if subprocess.run(
            "cc -E -".split(), input=probe, text=True, capture_output=True
        ).returncode:
            self.skipTest("libembree-dev is not installed")
        self.assert_leaks_at_vertices_only(
            "embree_triangle", "--kernel", EXAMPLES / "embree_triangle.c", "--cflags=-lembree3"
        )

    def test_a_hit_with_no_usable_t_stops_no_ray(self):
        table = self.leaks(*self.woop_but('t = __builtin_nanf("")'), "--mesh=grid")
        self.assertEqual([share(row) for row in table.values()], [1, 1])

    def test_a_kernel_that_cannot_miss_is_pointed_out(self):
        table = self.leaks(*self.woop_but("hit = 1; t = 1"), "--mesh=sphere")
        self.assertEqual([share(row, "doubles") for row in table.values()], [1, 1])
        self.assertIn("all were doubles", self.shown)

    def test_rays_pass_exactly_through_edges_and_vertices(self):
        source = self.write(
            "open.c", WOOP.read_text().replace(" < 0", " <= 0").replace(" > 0", " >= 0")
        )
        for row in self.leaks("--kernel", source, *AS_WRITTEN, "--mesh=grid").values():
            self.assertGreater(share(row), 0.01)

    def test_culled_faces_are_no_leaks_once_declared(self):
        kernel = self.woop_but(
            "double rise = 0; for (int i = 0, j = 1, k = 2; i < 3; k = i, j = (++i + 1) % 3)"
            " rise += d[i] * (((double)b[j] - a[j]) * ((double)c[k] - a[k])"
            " - ((double)b[k] - a[k]) * ((double)c[j] - a[j])); hit = hit && rise < 0"
        )
        both = self.leaks(*kernel)["woop", "edge"]
        self.assertIn("--contract faces=front", self.shown)
        front = self.leaks(*kernel, "--contract=faces=front,directions=unit", "--strict")
        self.assertEqual(int(front["woop", "edge"]["rays"]), int(both["rays"]) - int(both["leaks"]))

    def test_threads_change_no_byte(self):
        def tables(*args):
            self.leaks("--kernel=naive,plucker", *args, rays=9000)
            return [(self.dir / "out" / name).read_bytes() for name in TABLES]

        self.assertEqual(tables("--threads=1"), tables("--threads=3", "--vector=generic"))
        self.assertNotEqual(tables("--seed=2")[0], tables()[0])

    def test_the_commands_show_the_worst_leaks(self):
        self.leaks("--kernel=naive", "--seed=5")
        worst = rows(self.dir / "out/worst_leaks.csv")
        self.assertEqual(len(worst), 24)
        for row in worst[::3]:
            self.assertIn("naive leaks", self.repeat(row["show"] + " --strict", status=1).stdout)
            self.assertRegex(self.repeat(row["explain"]).stdout, "false.miss")

    def test_the_built_in_meshes_are_closed(self):
        self.leaks("--kernel=stable", "--precision=all", rays=500)
        for mesh in rows(self.dir / "out/meshes.csv"):
            self.assertEqual([mesh[flaw] for flaw in FLAWS], ["0"] * 4, mesh)
            euler = (
                int(mesh["shared_vertices"]) - int(mesh["shared_edges"]) + int(mesh["triangles"])
            )
            self.assertEqual(euler, 2)

    def test_report_shows_the_table(self):
        table = self.leaks("--kernel=naive", "--name=<b>mine")
        self.rayulp("report", "out")
        page = (self.dir / "report.html").read_text()
        row = table["<b>mine", "edge"]
        self.assertIn(f"<td>edge</td><td>{row['rays']}</td><td>{row['leaks']}</td>", page)
        self.assertNotIn("<b>mine", page)

    def test_diagnose_reports_leaks_as_a_loss(self):
        self.rayulp("diagnose", "--shape=triangle", "--kernel=naive,watertight", "--out=out")
        found = [row for row in rows(self.dir / "out/findings.csv") if "leaks" in row["cause"]]
        self.assertEqual([(row["kernel"], row["kind"]) for row in found], [("naive", "loss")])
        self.assertRegex(self.repeat(found[0]["explain"]).stdout, "false.miss")

    def test_bad_options(self):
        self.assert_refused(["leaks", "--shape=box"], "triangles only")
        self.assert_refused(["leaks", "--kernel=gems"], "another shape")
        self.assert_refused(["leaks", "--show=1"], "--mesh")
        self.assert_refused(["leaks", "--mesh=absent.obj"], "absent.obj", "No such file")


class MeshFiles(LeaksTest):
    def setUp(self):
        super().setUp()
        self.write("probe.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        if "without Assimp" in self.call("leaks", "--mesh=probe.obj", status=2).stderr:
            self.skipTest("rayulp was built without Assimp")

    def sound(self, triangles, rays=4000):
        """The mesh's row, once the watertight test has not been blamed on it."""
        mesh = self.write("my mesh.stl", stl(triangles))
        self.leaks("--kernel=watertight", "--mesh", mesh, "--strict", rays=rays)
        (row,) = rows(self.dir / "out/meshes.csv")
        return {name: int(cell) for name, cell in row.items() if cell.isdigit()}

    def test_flaws_are_counted_and_make_no_leak(self):
        o, x, y, z = (0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)
        solid = tetrahedron(o, x, y, z)
        mirrored = tetrahedron((-0.0, 0, 0), (-1, 0, 0), (0, -1, 0), (0, 0, -1))
        for triangles, flaws, words in [
            (sheet(3, lambda i, j: (i, j, 0.1 * i)), [12, 0, 0, 0], "12 border edges"),
            (solid + [(x, y, (3, 3, 1))], [2, 1, 0, 0], "1 edge with more than two"),
            (solid + [(x, x, y)], [0, 0, 1, 0], "1 degenerate face"),
            (solid + [(o, x, (2, 0, 0))], [2, 1, 1, 0], "1 degenerate face"),
            (solid + mirrored, [0, 0, 0, 1], "1 pinched vertex"),
        ]:
            mesh = self.sound(triangles)
            self.assertEqual([mesh[flaw] for flaw in FLAWS], flaws)
            self.assertIn(words, self.shown)
            self.assertGreater(mesh["clean_rays"], 500)

    def test_a_crease_that_a_ray_only_grazes_is_no_passage(self):
        wedge = [((0, 0, 0), (1, 0, 0), (0, 1, 0)), ((1, 0, 0), (0, 0, 0), (0, 0, 1))]
        mesh = self.sound(wedge)
        # Its faces are at right angles, so half of all lines stay outside it.
        self.assertAlmostEqual(mesh["clean_rays"] / 4000, 0.4, delta=0.05)
        self.assertEqual(mesh["clean_rays"] + mesh["near_silhouette"] + mesh["near_flaw"], 4000)

    def test_any_corner_may_come_first(self):
        """Both triangles start at the origin in the file, and the kernel needs them to."""
        mesh = self.write("square.stl", stl(sheet(1, lambda i, j: (i, 0.7 * j, 0.1 * i))))
        kernel = self.woop_but("hit = hit && a[0] == 0 && a[1] == 0")
        table = self.leaks(*kernel, "--mesh", mesh)
        self.assertAlmostEqual(share(table["woop", "edge"]), 0.63, delta=0.06)

    def test_winding_does_not_matter(self):
        chance = random.Random(1)
        triangles = sheet(8, lambda i, j: (i + 0.1, j + 0.2, math.sin(i) / 9))
        mixed = [corners[:: chance.choice([1, -1])] for corners in triangles]
        self.assertGreater(self.sound(mixed)["clean_rays"], 3400)

    def test_triangles_smaller_than_rounding(self):
        """The lone triangle widens the mesh, which sends the origins far away."""
        dense = sheet(96, lambda i, j: (2**14 + i / 2**8, j / 2**8, (i + j) / 2**9))
        mesh = self.sound(dense + [((0, 0, 0), (1, 0, 0), (0, 1, 0))], rays=600)
        self.assertGreater(mesh["clean_rays"], 200)
        self.assertGreater(mesh["near_flaw"], 30)

    def test_a_vertex_with_many_triangles(self):
        rim = [(math.cos(i * math.tau / 700), math.sin(i * math.tau / 700), 0) for i in range(700)]
        self.sound([((0, 0, 0.01), rim[i - 1], rim[i]) for i in range(700)], rays=200)
        self.assertGreater(int(rows(self.dir / "out/leaks.csv")[1]["rays"]), 70)

    def test_a_saddle_that_winds_twice_is_not_one_passage(self):
        turn = [i * math.tau / 16 for i in range(16)]
        rim = [(math.cos(2 * a), math.sin(2 * a), math.cos(a) / 1000) for a in turn]
        self.sound([((0, 0, 0), rim[i - 1], rim[i]) for i in range(16)])
        self.assertEqual(rows(self.dir / "out/leaks.csv")[1]["rays"], "0")

    def test_files_from_other_programs(self):
        if not MODELS.is_dir():
            self.skipTest("assimp-testmodels is not installed")
        for name in "OBJ/spider.obj", "PLY/Wuson.ply", "glTF2/BoxTextured-glTF/BoxTextured.gltf":
            table = self.leaks("--kernel=naive,watertight", "--mesh", MODELS / name)
            self.assertGreater(int(table["naive", "edge"]["leaks"]), 0)
            for aim in "edge", "vertex":
                self.assertEqual(table["watertight", aim]["leaks"], "0")

    def test_bad_files_are_refused(self):
        corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
        for name, content, words in [
            ("empty.obj", "", "empty"),
            ("text.ply", "\x1b[2Jnot a mesh\n" * 20, "Assimp"),
            ("index.obj", corners + "f 1 2 9\n", "Assimp"),
            ("lines.obj", corners + "l 1 2 3\n", "no triangles"),
            ("one.obj", corners + "f 1 2 3\n", "no edge is shared"),
            ("twice.obj", corners + "f 1 2 3\nf 3 2 1\n", "no ray counts"),
            ("nan.stl", stl([((0, 0, 0), (1, 0, 0), (0, math.nan, 0))]), "NaN"),
            ("claims.off", "OFF\n2000000000 1 0\n0 0 0\n", "Assimp"),
        ]:
            self.write(name, content)
            self.assert_refused(["leaks", "--mesh", name, "--rays=100", "--out=out"], name, words)
        with open(self.dir / "huge.stl", "wb") as huge:
            huge.truncate(2**30)
        self.assert_refused(["leaks", "--mesh=huge.stl"], "limit of 256 MiB")
        self.assert_refused(["leaks", "--mesh=."], "not an ordinary file")
        self.assertFalse((self.dir / "out").exists())
