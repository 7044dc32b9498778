"""The generalised SPRT on pentanomial counts, with bounds in normalised Elo."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

RISK = 0.05
"""Of accepting the wrong hypothesis, each way."""
LLR_LIMIT = math.log((1 - RISK) / RISK)
PAIR_SCORES = (0, 0.25, 0.5, 0.75, 1)
T_PER_ELO = math.sqrt(2) * math.log(10) / 800
"""Turns normalised Elo into a pair's lead in standard deviations."""


@dataclass(frozen=True)
class Sprt:
    elo0: float
    elo1: float

    def llr(self, pentanomial: Sequence[int]) -> float:
        # A trace of every outcome keeps the likelihoods finite.
        counts = [count or 1e-3 for count in pentanomial]
        observed = [count / sum(counts) for count in counts]
        h0, h1 = (_likeliest(observed, elo * T_PER_ELO) for elo in (self.elo0, self.elo1))
        return sum(n * math.log(p1 / p0) for n, p0, p1 in zip(counts, h0, h1, strict=True))

    def accepted(self, pentanomial: Sequence[int]) -> str | None:
        llr = self.llr(pentanomial)
        return None if abs(llr) < LLR_LIMIT else "H1" if llr > 0 else "H0"

    def describe(self, pentanomial: Sequence[int]) -> str:
        return f"LLR {self.llr(pentanomial):.2f} ({-LLR_LIMIT:.2f}, {LLR_LIMIT:.2f})"

    def expected_games(self) -> int:
        """In the slowest case, where the truth lies midway between the bounds."""
        return round(2 * (LLR_LIMIT / ((self.elo1 - self.elo0) * T_PER_ELO)) ** 2)


def _likeliest(observed: Sequence[float], lead: float) -> list[float]:
    """The likeliest distribution whose mean is `lead` standard deviations above a half."""
    fitted = [1 / len(observed)] * len(observed)
    # The constraint is linearised at the last fit, which converges in a few rounds.
    for _ in range(12):
        pairs = list(zip(fitted, PAIR_SCORES, strict=True))
        mean = sum(p * score for p, score in pairs)
        deviation = math.sqrt(sum(p * (score - mean) ** 2 for p, score in pairs))
        excess = [
            score - 0.5 - lead * deviation * (1 + ((score - mean) / deviation) ** 2) / 2
            for score in PAIR_SCORES
        ]
        fitted = _with_zero_mean(observed, excess)
    return fitted


def _with_zero_mean(observed: Sequence[float], values: Sequence[float]) -> list[float]:
    """The likeliest distribution under which `values` average zero, by a Lagrange multiplier."""
    low, high = -1 / max(values), -1 / min(values)
    for _ in range(45):
        multiplier = (low + high) / 2
        fitted = [p / (1 + multiplier * value) for p, value in zip(observed, values, strict=True)]
        if sum(p * value for p, value in zip(fitted, values, strict=True)) > 0:
            low = multiplier
        else:
            high = multiplier
    return fitted
