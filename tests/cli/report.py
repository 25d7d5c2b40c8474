"""report makes one page, or a Markdown summary, from runs and analyses."""

import os
import re
import shlex
import shutil
import subprocess
import unittest
from base64 import b64decode
from html.parser import HTMLParser

from command import CommandTest, rows

HOSTILE = '<img src=x onerror="alert(1)"></svg></script>|*a*[b](c)`&lt;'
JOB = ["--family", "far,grazing", "--rays", 4000]


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.sections, self.commands = [], {}, []
        self.section = None
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        if tag in ("section", "script"):
            self.section = dict(attributes).get("id")

    def handle_data(self, data):
        self.sections[self.section] = self.sections.get(self.section, "") + data + " "
        if data.startswith("rayulp ") and self.tags[-1][0] == "code":
            self.commands.append(data)


class ReportTest(CommandTest):
    def run_as(self, name, kernel, out, *options):
        self.rayulp("run", *JOB, "--kernel", kernel, "--name", name, "--out", out, *options)

    def page(self, *folders):
        self.rayulp("report", *folders, "--out", "report.html")
        return Page((self.dir / "report.html").read_text())


class Report(ReportTest):
    def test_it_opens_with_what_got_worse_and_a_command_that_shows_it(self):
        self.run_as("mine", "gems", "before")
        self.run_as("mine", "naive", "after", "--seed", 2)
        page = self.page("before", "after")
        self.assertEqual(list(page.sections)[:3], [None, "verdict", "overview"])
        self.assertIn("2 of 2 rows got worse", page.sections["verdict"])
        self.assertIn("sphere f32 far mine", page.sections["verdict"])
        self.rayulp(*shlex.split(page.commands[0])[1:], "--out", "again")
        self.assertIn(rows(self.dir / "again/summary.csv")[0], rows(self.dir / "after/summary.csv"))

    def test_noise_is_not_worse(self):
        for seed in 1, 2:
            self.run_as("mine", "naive", seed, "--seed", seed)
        self.assertIn("Nothing got worse", self.page(1, 2).sections["verdict"])

    def test_a_run_that_asked_less_is_not_called_no_worse(self):
        self.run_as("mine", "gems", "before", "--family=inside")
        for options, words in [
            (["--family=inside", "--rays", 10], "3 of 3 rows asked less"),
            (["--family=inside", "--contract", "ends=closed"], "the contract is"),
            ([], "lacks 1 row"),
        ]:
            self.run_as("mine", "gems", "after", "--force", *options)
            verdict = self.page("before", "after").sections["verdict"]
            self.assertIn(words, verdict)
            self.assertNotIn("Nothing got worse", verdict)

    def test_a_printed_command_does_not_say_where_to_write(self):
        self.rayulp("run", "--rays", 10, "--ou", "run", "--forc")
        self.assertEqual(self.page("run").commands[-1], "rayulp run --rays 10")

    def test_runs_of_different_kernels_stand_side_by_side(self):
        self.run_as("old", "naive", "one")
        self.run_as("new", "wide", "two")
        page = self.page("two", "one")
        self.assertRegex(page.sections["verdict"], r"new +on grazing, far\.")
        self.assertIn("no earlier run", page.sections["verdict"])
        worst = rows(self.dir / "one/worst.csv")[0]
        self.assertIn(worst["explain"], page.commands)

    def test_it_needs_nothing_else_and_names_stay_text(self):
        self.run_as(HOSTILE, "wide", "<b>one")
        self.run_as(HOSTILE, "naive", "<b>two")
        page = self.page("<b>one", "<b>two")
        for section in "verdict", "overview", "errors", "silhouette", "worst", "trends":
            self.assertIn(HOSTILE, page.sections[section], section)
        self.assertEqual([tag for tag, _ in page.tags if tag in ("img", "script")], ["script"])
        for _, attributes in page.tags:
            self.assertRegex(attributes.get("src", attributes.get("href", "#")), "^(#|data:)")

        summary = self.rayulp("report", "<b>one", "<b>two", "--format", "markdown")
        self.assertIn("got worse", summary)
        for line in summary.splitlines():
            if not line.startswith("    "):
                bare = re.sub(r"\\.", "", line)
                self.assertNotRegex(bare, r"[<>\[`]|&lt;|\*a")
                self.assertIn(bare.count("|"), (0, 3), line)

    def test_analyses_bring_their_charts_and_tables(self):
        mine = ["--kernel", "naive", "--name", HOSTILE, "--rays", 2000]
        self.rayulp("sweep", "--over", "distance", *mine, "--out", "sweep")
        for command in "bounce", "search":
            self.rayulp(command, *mine, "--out", command)
        self.rayulp("bench", "--family", "far", *mine, "--out", "bench")
        for folder, chart in ("sweep", "distance"), ("bounce", "self-hits"), ("bench", "ns a ray"):
            page = self.page(folder)
            self.assertIn(HOSTILE, page.sections["analyses"])
            labels = [attributes.get("aria-label", "") for _, attributes in page.tags]
            self.assertIn(chart, " ".join(labels))
        found = rows(self.dir / "search/search.csv")[0]
        self.assertIn(found["explain"], self.page("search").commands)

    def test_a_picture_is_part_of_the_page(self):
        self.rayulp("render", "c=0,0,9", "r=1", "--size", 32, "--out", "render")
        [image] = [attributes for tag, attributes in self.page("render").tags if tag == "img"]
        kind, content = image["src"].split(",")
        self.assertEqual(kind, "data:image/png;base64")
        self.assertEqual(b64decode(content), (self.dir / "render/render.png").read_bytes())

    def test_only_a_report_is_replaced_unasked(self):
        self.run_as("mine", "naive", "run")
        for name in "report.html", "report.html", "report.md", "report.md":
            self.rayulp("report", "run", "--out", name)
        self.assertTrue((self.dir / "report.md").read_text().startswith("## "))
        notes = self.write("notes.html", "mine")
        self.assert_refused(["report", "run", "--out", notes], "--force")
        self.assertEqual(notes.read_text(), "mine")
        self.rayulp("report", "run", "--out", notes, "--force")


# Runs in the page, and leaves what it saw in the title.
PROBE = """<script>
const shown = () => [...document.querySelectorAll("#errors .scene")].filter((s) => s.offsetHeight);
const seen = [shown().length];
picker.value = "cone f64";
picker.dispatchEvent(new Event("change"));
const [scene] = shown();
scene.querySelector("button").click();
const lines = [...scene.querySelectorAll("g.line")];
const strong = lines.filter((g) => getComputedStyle(g).opacity == 1);
seen.push(scene.firstChild.textContent, ...new Set(strong.map((g) => g.textContent)));
seen.push(strong.every((g) => g.getBBox().width > 0));
seen.push(document.documentElement.scrollWidth <= innerWidth);
document.title = seen.join("|");
</script>"""


@unittest.skipUnless(shutil.which("chromium"), "chromium is not installed")
class Browser(ReportTest):
    def test_a_narrow_window_shows_one_shape_and_picks_out_a_kernel(self):
        self.rayulp("run", *JOB, "--shape=all", "--precision=all", "--kernel=all", "--out", "run")
        self.page("run", "run")
        probed = self.write("probed.html", (self.dir / "report.html").read_text() + PROBE)
        flags = """headless disable-gpu disable-quic no-first-run disable-background-networking
            disable-component-update disable-sync window-size=500,900 dump-dom""".split()
        flags += [f"user-data-dir={self.dir}/profile"] + ["no-sandbox"] * (os.geteuid() == 0)
        command = ["chromium", *(f"--{flag}" for flag in flags), probed.as_uri()]
        dom = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        self.assertEqual(re.search("<title>(.*?)<", dom)[1], "1|cone f64|naive|true|true")
