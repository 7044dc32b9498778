"""The design that measures several switches at once."""

import math
import random

import pytest

from bench import factorial
from bench.elo import Estimate


@pytest.mark.parametrize("switches", range(1, 12))
def test_each_effect_is_recovered_whatever_the_others_are(switches):
    truth = random.Random(switches).sample(range(-40, 40), switches)
    rows = factorial.design(switches)
    leads = [sum(elo if on else -elo for elo, on in zip(truth, row, strict=True)) for row in rows]
    found = factorial.effects(rows, [Estimate(lead, 20) for lead in leads])
    assert [effect.elo for effect in found] == pytest.approx(truth)
    assert len(rows) < 2 * switches
    assert found[0].error == pytest.approx(20 / math.sqrt(len(rows)))
