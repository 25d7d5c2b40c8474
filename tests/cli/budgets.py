"""The budgets cover every shape, and are tight enough to catch a slightly damaged kernel."""

import re

from command import SOURCE, CommandTest, rows

BUDGETS = SOURCE / "tests/budgets"


class Budgets(CommandTest):
    def test_every_shape_has_one(self):
        self.rayulp("run", "--shape", "all", "--rays", 1, "--out", "run")
        shapes = {row["shape"] for row in rows(self.dir / "run/summary.csv")}
        self.assertEqual(shapes, {path.stem for path in BUDGETS.glob("*.csv")})

    def check_slip(self, slip, status):
        header, *lines = (BUDGETS / "sphere.csv").read_text().splitlines(True)
        own = [line for line in lines if ",f32," in line and ",perpendicular," in line]
        self.write("budget.csv", header + "".join(own))
        kernel = ["--kernel", SOURCE / "tests/budgets/perpendicular.c"]
        kernel += ["--cflags", f"-O2 -ffp-contract=off -DSLIP={slip}"]
        self.rayulp("run", *kernel, "--family=all", "--rays=1e5", "--out=run", "--force")
        self.rayulp("check", "run", "--against", "budget.csv", status=status)

    def test_a_true_copy_of_a_kernel_keeps_its_budget(self):
        self.check_slip("", status=0)

    def test_a_squared_radius_one_ulp_too_large_breaks_it(self):
        self.check_slip("r_squared*=1+0x1p-23f", status=1)

    def test_a_closest_approach_one_ulp_too_far_breaks_it(self):
        self.check_slip("closest*=1+0x1p-23f", status=1)

    def test_taking_the_direction_for_a_unit_vector_breaks_it(self):
        self.check_slip("a=1", status=1)


class BoxThatMustNeverMiss(CommandTest):
    """The budget that docs/regression.md shows."""

    def check(self, *kernel, status):
        page = (SOURCE / "docs/regression.md").read_text()
        (budget,) = re.findall(r"```csv\n(shape,contract,false_miss\n.*\n)```", page)
        run = ["run", "--shape=box", "--precision=all", "--rays=2e4", "--out=boxes"]
        self.rayulp(*run, "--kernel", *kernel)
        budget = self.write("never-miss.csv", budget)
        return self.rayulp("check", "boxes", "--against", budget, "--complete", status=status)

    def test_false_hits_are_allowed(self):
        self.check("conservative", status=0)
        summary = rows(self.dir / "boxes/summary.csv")
        self.assertGreater(sum(int(row["false_hit"]) for row in summary), 100)

    def test_an_edge_lost_to_rounding_is_not(self):
        contract = "--contract=faces=solid,ends=closed,answer=hit"
        self.assertIn("FAIL box f32 grazing stable", self.check("stable", contract, status=1))

    def test_nor_is_another_contract(self):
        self.check("conservative", "--contract=faces=front", status=1)
