"""The render command."""

import math
import struct
import zlib
from collections import Counter

from command import SOURCE, CommandTest, facts, rows

SIDE = 64
NOTHING = (26, 29, 37)
FAILURES = {
    "false_hit": (230, 110, 0),
    "false_miss": (40, 140, 240),
    "wrong_root": (245, 235, 80),
    "non_finite": (255, 255, 255),
}
FAR = ["c=300,200,2600", "r=1"]
CLOSED = [
    ["c=3,2,9", "r=0.5"],
    ["c=0,0,0", "r=1"],
    ["c=0,-5e20,0", "r=1e20"],
    ["c=3,2,9", "m=0.5,0.3,0,-0.6,1,0.2,0,0.3,2"],
    ["q=1,4,9,0,0,0,-20,-160,-540,9799"],
]
ENDLESS = [
    ["p=0,-1,0", "n=0,1,0"],
    ["n=0.1,1,0", "w=2"],
    ["c=3,2,9", "u=0.3,1,0.2", "r=1"],
    ["c=0,0,0", "u=0,1,0", "slope=0.5"],
    ["c=3,2,9", "u=0.3,1,0.2", "width=1"],
    ["q=1,-0.5,1,0,0,0,0,0,0,-1"],
    ["o=0,6371001.7,0", "c=0,0,0", "r=6371000"],
]


# Each with the fewest shades that it must show.
BOUNDED = [
    ("a=1,0,0 b=0,1,0 c=0,0,1", 1),
    ("c=0,0,9 n=0,1,0 r=1", 1),
    ("lo=-1,-1,-1 hi=1,2,1", 3),
    ("--shape capsule a=2,1,9 b=4,3,8 r=0.7", 9),
    ("--shape capped-cylinder a=0,0,0 b=1,1,1 r=0.7", 9),
    ("a=0,0,0 b=0,1,0 ra=0.7 rb=0", 9),
    ("q=1,0,1,0,0,0,0,0,0,-1 lo=-1.1,-1,-1.1 hi=1.1,1,1.1", 9),
]


class Picture:
    """A PNG file with a palette and no filters."""

    def __init__(self, path):
        data, chunks = path.read_bytes()[8:], {}
        while data:
            length, name = struct.unpack(">I4s", data[:8])
            chunks[name] = chunks.get(name, b"") + data[8:][:length]
            body, data = data[4:][: 4 + length], data[8:][length:]
            assert data[:4] == struct.pack(">I", zlib.crc32(body))
            data = data[4:]
        self.width, self.height = struct.unpack(">II", chunks[b"IHDR"][:8])
        self.palette = list(struct.iter_unpack("BBB", chunks[b"PLTE"]))
        self.lines = zlib.decompress(chunks[b"IDAT"])
        assert not any(self.lines[:: self.width + 1])

    def at(self, x, y):
        return self.palette[self.lines[y * (self.width + 1) + 1 + x]]

    def panel(self, column, row=0, width=SIDE, height=SIDE):
        """The pixels of a small panel, row by row."""
        left, top = 12 + 312 * column, 38 + 272 * row
        return [self.at(left + x, top + y) for y in range(height) for x in range(width)]


def lightness(colour):
    return sum(w * (x / 255) ** 2.2 for w, x in zip([0.2126, 0.7152, 0.0722], colour))


class Render(CommandTest):
    def render(self, *args, size=SIDE):
        self.printed = self.rayulp("render", "--out", "a.png", "--size", size, *args)
        self.table = rows(self.dir / "a.csv")
        return Picture(self.dir / "a.png")

    def test_each_pixel_has_its_outcomes_colour(self):
        self.write(
            "lost.c",
            "int rayulp_sphere_f32(const float *o, const float *d, const float *shape,\n"
            "    float t_min, float t_max, float *t) { *t = 1 / t_min; return 1; }\n",
        )
        picture = self.render("--kernel", "naive,stable-unordered,lost.c", *FAR)
        seen = Counter()
        for column, row in enumerate(self.table, 1):
            pixels = Counter(picture.panel(column))
            for outcome, colour in FAILURES.items():
                self.assertEqual(pixels[colour], int(row[outcome]), (row["kernel"], outcome))
                seen[outcome] += pixels[colour]
            self.assertEqual(pixels[NOTHING], int(row["true_miss"]))
            heated = SIDE**2 - picture.panel(column, 1).count(NOTHING)
            self.assertEqual(heated, int(row["true_hit"]))
        self.assertTrue(all(seen[outcome] > 0 for outcome in FAILURES), seen)
        self.assertIn("rayulp explain", self.printed)

    def test_the_truth_is_a_disc_and_failures_lie_on_their_own_side_of_it(self):
        picture = self.render("--kernel", "naive", *FAR)
        for i, (truth, naive) in enumerate(zip(picture.panel(0), picture.panel(1))):
            from_middle = math.hypot(i % SIDE - 31.5, i // SIDE - 31.5) / (SIDE / 2 / 1.25)
            if abs(from_middle - 1) > 0.001:
                self.assertEqual(truth != NOTHING, from_middle < 1)
            self.assertNotEqual(naive, FAILURES["false_miss" if truth == NOTHING else "false_hit"])

    def test_more_error_is_lighter(self):
        picture = self.render("--kernel", "naive,gems", *FAR)
        naive, gems = (sorted(map(lightness, picture.panel(i, 1)))[-500] for i in [1, 2])
        self.assertGreater(naive, 5 * gems)
        legend = [lightness(picture.at(x, 500)) for x in range(12, 312)]
        self.assertEqual(legend, sorted(legend))
        self.assertGreater(len(set(legend)), 10)

    def test_frames_every_shape(self):
        for words in CLOSED + ENDLESS:
            for precision in ["f32", "f64"]:
                with self.subTest(words=words, precision=precision):
                    truth = self.render("--precision", precision, *words).panel(0)
                    self.assertTrue(0.1 < 1 - truth.count(NOTHING) / SIDE**2 < 0.7)
                    self.assertGreater(len(set(truth)), 4)
                    edge = truth[:SIDE] + truth[-SIDE:] + truth[::SIDE] + truth[::-SIDE]
                    self.assertEqual(set(edge) == {NOTHING}, words in CLOSED)

    def test_frames_a_bounded_shape_whole(self):
        for words, shades in BOUNDED:
            with self.subTest(words):
                truth = self.render(*words.split()).panel(0)
                self.assertTrue(0.1 < 1 - truth.count(NOTHING) / SIDE**2 < 0.7)
                self.assertGreater(len(set(truth)), shades)
                edge = truth[:SIDE] + truth[-SIDE:] + truth[::SIDE] + truth[::-SIDE]
                self.assertEqual(set(edge), {NOTHING})

    def test_each_piece_is_lit_by_its_own_normal(self):
        view = ["o=0,0,9", "d=0,0,-1", "--fov=2"]
        flat, ball = ["p=0,0,1", "n=0,0,1"], ["c=0,0,0", "r=1"]
        tube = ["c=0,0,0", "u=0,1,0", "r=1"]
        for words, alike in [
            ("lo=-1,-1,-1 hi=1,1,1", flat),
            ("--shape=capped-cylinder a=0,0,-1 b=0,0,1 r=1", flat),
            ("a=0,0,1 b=0,0,-1 ra=1 rb=2", flat),
            ("--shape=capsule a=0,0,-3 b=0,0,0 r=1", ball),
            ("--shape=capsule a=0,-1,0 b=0,1,0 r=1", tube),
            ("a=0,-1,0 b=0,1,0 ra=0.5 rb=1.5", ["c=0,-2,0", "u=0,1,0", "slope=0.5"]),
        ]:
            lit = self.render(*view, *words.split()).panel(0)
            self.assertEqual(lit, self.render(*view, *alike).panel(0), words)

    def test_frames_the_ends_of_the_exponent_range(self):
        usual = self.render("--precision", "f64", "c=0,0,5", "r=1").panel(0).count(NOTHING)
        for power in ["e300", "e-300"]:
            truth = self.render("--precision", "f64", "c=0,0,5" + power, "r=1" + power).panel(0)
            self.assertEqual(truth.count(NOTHING), usual)

    def test_y_is_up_and_x_is_right_when_looking_down_z(self):
        words = ["o=0,0,0", "d=0,0,-1", "c=2,1,-10", "r=0.5", "--fov", 90]
        truth = self.render(*words, size="100x50").panel(0, width=100, height=50)
        hits = [i for i, pixel in enumerate(truth) if pixel != NOTHING]
        self.assertAlmostEqual(sum(i % 100 for i in hits) / len(hits), 49.5 + 0.2 * 25, delta=0.4)
        self.assertAlmostEqual(sum(i // 100 for i in hits) / len(hits), 24.5 - 0.1 * 25, delta=0.4)

    def test_zoom_stays_on_the_silhouette_and_shows_its_failures(self):
        for precision, zoom in [("f32", 1e4), ("f64", 1e13)]:
            words = ["--precision", precision, "--kernel", "naive", "c=3,4,12", "r=1"]
            truth = self.render("--zoom", zoom, *words).panel(0)
            self.assertAlmostEqual(truth.count(NOTHING) / SIDE**2, 0.5, delta=0.05)
            self.assertGreater(
                int(self.table[0]["false_hit"]) + int(self.table[0]["false_miss"]), 9
            )

    def test_the_interval_applies(self):
        self.render("--kernel", "gems", "--t-max", 3, "c=0,0,5", "r=1")
        self.assertEqual(self.table[0]["true_miss"], str(SIDE**2))

    def test_threads_and_vectors_change_nothing(self):
        files = []
        for options in [["--threads", 1], ["--threads", 3, "--vector", "generic"]]:
            self.render("--kernel", "all", *options, *FAR, size="131x77")
            files.append([(self.dir / name).read_bytes() for name in ["a.png", "a.csv"]])
        self.assertEqual(*files)

    def test_any_name_and_the_smallest_size_fit(self):
        self.render("--kernel", "naive", "--name", "=naïve" * 100, *FAR, size=1)
        self.assertEqual(self.table[0]["kernel"], "'" + "=naïve" * 100)

    def test_a_users_table_is_left_alone(self):
        self.write("mine.csv", "my,data\n")
        self.assertIn("no table", self.rayulp("render", "--out", "mine.png", "--size", 8, *FAR))
        self.assertEqual((self.dir / "mine.csv").read_text(), "my,data\n")
        self.assertGreater(Picture(self.dir / "mine.png").width, 8)
        self.rayulp("run", "--rays", 10, "--out", "run")
        self.assertIn("no table", self.rayulp("render", "--out", "run/summary.png", *FAR))

    def test_only_our_own_picture_is_replaced_unasked(self):
        self.render(*FAR, size=8)
        self.render(*FAR, size=9)
        self.assertEqual(self.table[0]["rays"], "81")
        drawn = (self.dir / "a.png").read_bytes()
        texture = drawn[:33] + drawn[60:]  # the same picture, without the chunk that names us
        self.write("tex.png", texture)
        self.write("tex.csv", "my,data\n")
        self.assertGreater(Picture(self.dir / "tex.png").width, 9)
        self.assert_refused(["render", "--out", "tex.png", *FAR], "tex.png", "--force")
        self.assertEqual((self.dir / "tex.png").read_bytes(), texture)
        self.rayulp("render", "--out", "tex.png", "--size", 9, "--force", *FAR)
        self.assertEqual((self.dir / "tex.png").read_bytes(), drawn)
        self.assertEqual((self.dir / "tex.csv").read_text(), "my,data\n")

    def test_a_folder_goes_into_a_report(self):
        self.rayulp("render", "--out", "out", "--size", SIDE, *FAR)
        self.assertEqual(facts(self.dir / "out")["files"], "render.png render.csv")
        self.assert_refused(["render", "--out", "out", *FAR], "not empty")
        self.rayulp("report", "out", "--out", "page.html")
        self.assertIn("data:image/png;base64,iVBOR", (self.dir / "page.html").read_text())

    def test_the_picture_in_the_docs_is_what_its_command_draws(self):
        text = (SOURCE / "docs/render.md").read_text()
        (command,) = (line for line in text.splitlines() if "--out docs/images/far-sphere" in line)
        self.rayulp(*command.split()[1:])
        drawn, kept = (Picture(root / "docs/images/far-sphere.png") for root in [self.dir, SOURCE])
        self.assertEqual((drawn.palette, drawn.width), (kept.palette, kept.width))
        # Another libm may move the camera by an ulp, and with it a few pixels.
        self.assertLess(sum(x != y for x, y in zip(drawn.lines, kept.lines, strict=True)), 100)

    def test_refusals(self):
        self.assert_refused(["render", "r=1"], "c= is missing")
        self.assert_refused(["render", "c=0,0,5", "r=0"], "--fov")
        self.assert_refused(["render", "c=0,0,5", "r=inf"], "finite")
        self.assert_refused(["render", "c=0,0,0", "r=3e38"], "o=")
        self.assert_refused(["render", "d=0,0,0", *FAR], "zero")
        for size in ["0", "4097", "5x", "1x2x3"]:
            self.assert_refused(["render", "--size", size, *FAR], "--size", "4,096")
        self.assert_refused(["render", "--size", 4096, "--kernel", "all", *FAR], "limit")
        self.assert_refused(["render", "--fov", 180, *FAR], "--fov")
        self.assert_refused(["render", "--zoom", 0.5, *FAR], "--zoom")
        self.assertEqual(list(self.dir.iterdir()), [])
