"""Tests several switches for the price of one, with a Hadamard design.

In each match every switch is on for one side and off for the other. The columns of the design are
orthogonal, so the other switches cancel out of each one's estimate, and all the games count for it.
"""

import math
from collections.abc import Sequence

from bench.elo import Estimate


def design(switches: int) -> list[list[bool]]:
    """For each match, whether the first side has each switch on."""
    matches = 1 << (switches - 1).bit_length()
    return [
        [(row & column).bit_count() % 2 == 0 for column in range(switches)]
        for row in range(matches)
    ]


def effects(rows: Sequence[Sequence[bool]], results: Sequence[Estimate]) -> list[Estimate]:
    """What each switch gains, from the first side's result in each match of the design."""
    error = math.hypot(*(result.error for result in results)) / len(results)

    def effect(column: int) -> float:
        signed = zip(rows, results, strict=True)
        return sum(result.elo if row[column] else -result.elo for row, result in signed) / len(rows)

    return [Estimate(effect(column), error) for column in range(len(rows[0]))]
