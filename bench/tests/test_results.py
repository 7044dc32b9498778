import math

import pytest

from bench.elo import DRAW, LOSS, WIN, Tally
from bench.fastchess import Outcome
from bench.project import ToolError


def tally_of(*pairs):
    tally = Tally()
    for pair in pairs:
        tally.add_pair(*pair)
    return tally


def outcome_of(*lines):
    outcome = Outcome("new", "old")
    for line in lines:
        outcome.read(line)
    return outcome


def test_elo_and_interval_are_those_that_fastchess_prints():
    tally = tally_of(*[(WIN, LOSS)] * 3, *[(WIN, WIN)] * 8)
    assert "22 games, W/D/L 19/0/3, score 86.4%, Elo +320.7 ±376.6" in str(tally)


def test_lopsided_results_have_no_false_precision():
    assert tally_of((WIN, WIN), (WIN, WIN)).interval() is None
    assert tally_of((WIN, WIN), (WIN, DRAW)).interval()[1] == math.inf


def test_games_are_paired_by_opening_whatever_order_they_end_in():
    outcome = outcome_of(
        "Finished game 3 (new vs old): 0-1 {Black mates}",
        "Finished game 2 (old vs new): 0-1 {Black mates}",
        "Finished game 5 (new vs old): 1-0 {White mates}",
        "Finished game 1 (new vs old): 1-0 {White mates}",
        "Finished game 4 (old vs new): 1/2-1/2 {Draw by stalemate}",
    )
    assert outcome.tally == Tally(wins=2, draws=1, losses=1, pentanomial=[0, 1, 0, 0, 1])


def test_forfeits_and_warnings_name_the_side_at_fault():
    outcome = outcome_of(
        "Finished game 2 (old vs new): 1-0 {Black loses on time (3ms overrun)}",
        "Finished game 1 (new vs old): 1-0 {Black disconnects}",
        "Warning; Illegal PV move - move e2e5 from old",
        "Warning; Illegal PV move - move a1h8 from old",
    )
    assert outcome.forfeits == {"new loses on time": 1, "old disconnects": 1}
    assert outcome.warnings == {"Illegal PV move from old": 2}


@pytest.mark.parametrize(
    "warning",
    [
        "new doesn't have option Foo",
        "Invalid value for option Hash; 0",
        "Failed to set option Hash with value x for engine new: stoi",
        "Failed to set UCI_Chess960 option for engine old: no",
    ],
)
def test_a_warning_about_an_option_ends_the_match(warning):
    with pytest.raises(ToolError, match="option"):
        outcome_of(f"Warning; {warning}")
