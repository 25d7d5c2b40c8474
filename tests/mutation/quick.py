"""A seeded part of the mutation test. score.py and diagnoses.py run all of it."""

import random

import diagnoses
from command import RAYULP, CommandTest
from mutants import FINDINGS, SHAPES, mutants_of, planted_in
from score import RAYS, Trial, is_surprise

SHAPES_FOR_EACH_KIND = 3


def sample():
    """For each kind of change, a mutant of each of a few shapes."""
    chance = random.Random(1)
    mutants = [mutant for shape in SHAPES for mutant in mutants_of(shape)]
    for kind in FINDINGS:
        own = [m for m in mutants if m.kind == kind and m.finding != "equivalent"]
        for shape in chance.sample(sorted({m.shape for m in own}), SHAPES_FOR_EACH_KIND):
            yield chance.choice([m for m in own if m.shape == shape])


class Power(CommandTest):
    def assert_no_surprise(self, mutants):
        self.assertTrue(mutants)
        for shape in sorted({mutant.shape for mutant in mutants}):
            own = [mutant for mutant in mutants if mutant.shape == shape]
            for mutant, rays in Trial(RAYULP, shape, own, self.dir).rays_to_catch():
                self.assertFalse(is_surprise(mutant, rays), f"{shape}: {mutant.change}")

    def test_mutants_of_every_kind_are_caught(self):
        self.assert_no_surprise(list(sample()))

    def test_planted_bugs_are_caught(self):
        self.assert_no_surprise([bug for shape in SHAPES for bug in planted_in(shape)])

    def test_equivalent_mutants_are_not(self):
        self.assert_no_surprise([m for m in mutants_of("plane") if m.finding == "equivalent"])

    def test_the_originals_are_right_where_rounding_is_no_excuse(self):
        for shape in SHAPES:
            trial = Trial(RAYULP, shape, [], self.dir)
            self.assertFalse(trial.is_caught(0, RAYS[0]), shape)
            budget = "family,rays,false_hit,false_miss,wrong_root,non_finite\n"
            for family in "typical", "behind", "aligned":
                budget += f"{family},{RAYS[0]},1,1,0,0\n"
            self.rayulp("check", "mutant", "--against", self.write("budget.csv", budget))


class Diagnoses(CommandTest):
    def test_each_mutant_has_a_new_finding_and_only_bugs_are_called_so(self):
        mutants = [*sample(), *planted_in("sphere")]
        for shape in sorted({mutant.shape for mutant in mutants}):
            own = [mutant for mutant in mutants if mutant.shape == shape]
            for mutant, found in diagnoses.diagnoses(RAYULP, shape, own, self.dir):
                self.assertFalse(diagnoses.is_surprise(mutant, found), (mutant.change, found))
