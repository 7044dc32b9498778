import random

import pytest

from bench.project import ToolError
from tuning.spsa.method import Parameter, iterate
from tuning.spsa.state import State

ITERATIONS = 400


def parameters():
    lines = ["margin, int, 250, 20, 300, 15, 0.02", "scale, float, 0.2, 0, 2, 0.1, 0.02"]
    return [Parameter.parse(line) for line in lines]


def noisy_contest(iteration):
    """A world in which margin 100 and scale 1 are best."""

    def strength(values):
        return -(((values["margin"] - 100) / 40) ** 2) - ((values["scale"] - 1) / 0.3) ** 2

    noise = random.Random(iteration).gauss(0, 3)
    return lambda plus, minus: strength(plus) - strength(minus) + noise


def advance(values, first, last):
    for iteration in range(first, last + 1):
        iterate(values, iteration, ITERATIONS, 7, noisy_contest(iteration))
    return values


def test_mis_set_parameters_are_pulled_back():
    margin, scale = advance(parameters(), 1, ITERATIONS)
    assert margin.value == pytest.approx(100, abs=15)
    assert scale.value == pytest.approx(1, abs=0.15)


def test_a_resumed_tune_ends_where_an_unbroken_one_does(tmp_path):
    State({}, 7, advance(parameters(), 1, 30), 30).save(tmp_path / "state.json")
    state = State.load(tmp_path / "state.json")
    resumed = advance(state.parameters, state.iterations_done + 1, 60)
    assert resumed == advance(parameters(), 1, 60)


def test_the_engine_is_given_whole_numbers_within_range():
    depth = Parameter.parse("depth, int, 2, 1, 3, 0.1, 5")
    given = []

    def higher_wins(plus, minus):
        given.extend([plus["depth"], minus["depth"]])
        return plus["depth"] - minus["depth"]

    for iteration in range(1, 101):
        iterate([depth], iteration, 100, 1, higher_wins)
    assert {type(value) for value in given} == {int}
    assert set(given) <= {1, 2, 3}
    assert depth.value == 3


@pytest.mark.parametrize("text", ["", "[1]", '{"version": 1}', '{"version": 2}', '{"vers'])
def test_a_damaged_or_foreign_state_is_refused(tmp_path, text):
    (tmp_path / "state.json").write_text(text)
    with pytest.raises(ToolError, match=r"state\.json"):
        State.load(tmp_path / "state.json")
