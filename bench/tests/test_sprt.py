import random

import pytest

from bench.sprt import Sprt


@pytest.mark.parametrize(
    ("pentanomial", "llr"), [([7, 5, 8, 5, 0], -0.55), ([0, 4, 6, 3, 12], 0.68)]
)
def test_the_llr_is_the_one_that_fastchess_prints(pentanomial, llr):
    assert Sprt(-2, 8).llr(pentanomial) == pytest.approx(llr, abs=0.006)


def test_a_whitewash_is_decided_either_way():
    assert Sprt(0, 10).accepted([0, 0, 0, 0, 100]) == "H1"
    assert Sprt(0, 10).accepted([100, 0, 0, 0, 0]) == "H0"
    assert Sprt(0, 10).accepted([0, 0, 0, 0, 1]) is None


def test_any_counts_and_bounds_give_an_llr_that_changes_sign_with_the_sides():
    generator = random.Random(1)
    for _ in range(100):
        counts = [generator.choice([0, 0, 1, 7, 5000]) for _ in range(5)]
        low, high = sorted(generator.sample(range(-200, 201), 2))
        mirrored = Sprt(-high, -low).llr(counts[::-1])
        assert Sprt(low, high).llr(counts) == pytest.approx(-mirrored, abs=1e-3)
