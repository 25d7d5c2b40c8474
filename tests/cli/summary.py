"""The summary that run and merge print."""

import re
import shlex

from command import CommandTest, rows

# Accurate, but for what the flags plant.
SPHERE = """
#include <math.h>
int solve(const float *o, const float *d, const float *c, float r, float *t) {
    double a = 0, h = 0, k = -(double)r * r;
    for (int i = 0; i < 3; i++) {
        double f = (double)o[i] - c[i];
        a += (double)d[i] * d[i], h += f * d[i], k += f * f;
    }
    double s = sqrt(h * h - a * k);
    *t = (float)((-h - s > 0 || BEHIND ? -h - s : s - h) / a * STRETCH);
    return *t > 0 || (BEHIND && s > 0);
}
"""
LISTED = r"(\S+) +(false hit|false miss|wrong root|non-finite|inexact t) +(\S+)% +(\d) of (\d)"


class Summary(CommandTest):
    def kernel(self, behind=0, stretch=1):
        self.write("my sphere.c", SPHERE)
        flags = f"--cflags=-DBEHIND={behind} -DSTRETCH={stretch}"
        return ["--kernel=my sphere.c", "--call=hit = solve(o, d, c, r, &t)", flags]

    def test_a_bug_leads_and_the_next_command_has_the_users_options(self):
        job = ["--kernel=naive", *self.kernel(behind=1), "--family=typical,far,behind"]
        told = self.rayulp("run", *job, "--rays=3000")
        self.assertRegex(told, r"such as\n +my sphere +behind +false hit .* a hit before t_min")
        words = shlex.split(re.search("Next: (.*)", told)[1])
        self.assertEqual(words[:2], ["rayulp", "diagnose"])
        for word in "my sphere.c", "hit = solve(o, d, c, r, &t)", "-DBEHIND=1 -DSTRETCH=1":
            self.assertIn(word, words)

    def test_a_wrong_t_is_listed_though_no_outcome_is_a_failure(self):
        job = ["--family=typical", "--rays=3000"]
        told = self.rayulp("run", *self.kernel(stretch=1.001), *job, "--out=off")
        self.assertRegex(told, r"typical +inexact t +\d+% +5 of 5")
        told = self.rayulp("run", *self.kernel(), *job, "--out=right")
        self.assertIn("no failure in 3,000 rays", told)

    def test_what_is_unexcused_is_what_explain_blames_on_the_formula(self):
        job = ["--kernel=gems", "--family=far,surface", "--rays=1e6", "--out=out"]
        listed = re.findall(LISTED, self.rayulp("run", *job))
        found = {(x[0], x[1].replace(" ", "_")): int(x[3]) for x in listed if x[1] != "inexact t"}
        blamed = {}
        failures = [row for row in rows(self.dir / "out/worst.csv") if row["outcome"] != "true_hit"]
        for row in failures:
            told = " ".join(self.rayulp(*shlex.split(row["explain"])[1:]).split())
            if "The formula is at fault" in told:
                key = row["family"], row["outcome"]
                blamed[key] = blamed.get(key, 0) + 1
        self.assertEqual(found, blamed)
        self.assertTrue(0 < sum(blamed.values()) < len(failures))

    def test_false_misses_lead_under_answer_hit(self):
        job = ["--kernel=naive", "--contract=answer=hit", "--family=grazing", "--rays=9000"]
        told = self.rayulp("run", *job, "--out=out")
        [row] = rows(self.dir / "out/summary.csv")
        self.assertGreater(int(row["false_hit"]), int(row["false_miss"]))
        self.assertEqual([x[1] for x in re.findall(LISTED, told)], ["false miss", "false hit"])
        self.assertIn(f"false misses: {row['false_miss']}; false hits: {row['false_hit']};", told)

    def test_an_error_where_the_true_t_is_zero_is_against_the_scenes_size(self):
        self.write("c.csv", "ox,oy,oz,dx,dy,dz,cx,cy,cz,r,result:k\n0,0,4,0,0,-2,0,0,0,4,0.25\n")
        job = ["--input=c.csv", "--kernel=k", "--contract=ends=closed", "--table"]
        told = self.rayulp("run", *job)
        self.assertIn("0.125 of the scene's size off", told)
        self.assertIn("0.125*", told)
        self.assertIn("Next: rayulp explain", told)

    def test_every_kernel_has_a_line_and_the_table_is_behind_its_option(self):
        job = ["run", "--shape=sphere,plane", "--kernel=all", "--family=far,inside", "--rays=300"]
        told = self.rayulp(*job, "--out=short")
        table = rows(self.dir / "short/summary.csv")
        kernels = {(row["shape"], row["kernel"]) for row in table}
        self.assertEqual(len(re.findall(r"(?m)^  (?!kernel)\w", told)), len(kernels))
        self.assertNotIn("median", told)
        longer = self.rayulp(*job, "--table", "--out=long")
        self.assertGreater(longer.count("\n"), told.count("\n") + len(table))

    def test_merge_prints_what_the_whole_run_does(self):
        job = ["--kernel=gems", "--contract=bounds=none,directions=unit", "--kernel=naive"]
        job += ["--family=t-max,degenerate,far", "--rays=2000"]
        whole = self.rayulp("run", *job, "--out=whole")
        for part in "12":
            self.rayulp("run", *job, f"--shard={part}/2", "--out", part)
        merged = self.rayulp("merge", 1, 2, "--out=merged")
        self.assertIn("gems takes no t_max", merged)
        self.assertRegex(merged, r"not given [\d,]+ of the rays of degenerate")
        self.assertTrue(whole.startswith(merged[: merged.index("Wrote")]), whole + merged)
