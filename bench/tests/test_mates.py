import pytest

from bench.commands.mates import BAD_LINE, FALSE, TOO_SHORT, Problem, judge, read_problems
from bench.project import ToolError
from bench.uci import Info

MATE_IN_TWO = Problem("k7/8/2K5/8/8/8/8/7R w - - 0 1", 2)
MATED_IN_ONE = Problem("k7/8/1K6/8/8/8/8/7R b - - 0 1", -1)


@pytest.mark.parametrize(
    ("problem", "scores", "found", "faults"),
    [
        (MATE_IN_TWO, ["mate 2 pv c6b6 a8b8 h1h8"], 2, []),
        (MATED_IN_ONE, ["mate -1 pv a8b8 h1h8"], -1, []),
        (MATE_IN_TWO, ["mate 2 pv c6b6 a8b8 h1h8", "cp 900 pv c6b6"], None, []),
        (MATE_IN_TWO, ["mate 2 pv c6b6 a8b8"], 2, [BAD_LINE]),
        (MATE_IN_TWO, ["mate 2 pv c6b6 a8b8 h1h7"], 2, [BAD_LINE]),
        (MATE_IN_TWO, ["mate 2 pv c6b6 a8a7 h1h8"], 2, [BAD_LINE]),
        (MATE_IN_TWO, ["mate 1 pv h1h8", "mate 2 pv c6b6 a8b8 h1h8"], 2, [TOO_SHORT]),
        (MATE_IN_TWO, ["mate -3 pv c6b6"], None, [FALSE]),
        (MATE_IN_TWO, ["mate 1 lowerbound pv h1h8"], None, [TOO_SHORT]),
        (MATE_IN_TWO, ["mate 1 upperbound pv h1h8"], None, []),
        (
            Problem("k7/8/2K5/8/8/8/8/7R w - - 98 80", 2),
            ["mate 2 pv c6b6 a8b8 h1h8"],
            2,
            [BAD_LINE],
        ),
    ],
)
def test_every_mate_claim_is_judged(problem, scores, found, faults):
    attempt = judge(problem, [Info(f"info depth 9 score {score}".split()) for score in scores])
    assert (attempt.mate, list(attempt.faults)) == (found, faults)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_records_are_read_as_people_save_them(tmp_path, encoding):
    text = "k7/8/2K5/8/8/8/8/7R w - - bm #2;\r\n\r\nk7/8/1K6/8/8/8/8/7R\tb - - 0 1 dm -1;"
    (tmp_path / "mates.epd").write_bytes(text.encode(encoding))
    assert read_problems(tmp_path / "mates.epd") == [MATE_IN_TWO, MATED_IN_ONE]


def test_a_bad_record_is_named_by_its_line(tmp_path):
    (tmp_path / "mates.epd").write_text("\nk7/8/2K5/8 w - - bm #2;\n")
    with pytest.raises(ToolError, match=r"mates\.epd:2"):
        read_problems(tmp_path / "mates.epd")
