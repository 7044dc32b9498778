"""Match statistics over game pairs, since two games from one opening are not independent."""

import math
from dataclasses import dataclass, field
from statistics import NormalDist
from typing import NamedTuple

Z_95 = NormalDist().inv_cdf(0.975)
LOSS, DRAW, WIN = 0, 1, 2


def elo(score: float) -> float:
    """The rating difference at which `score`, from 0 to 1, is expected."""
    if not 0 < score < 1:
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))


class Estimate(NamedTuple):
    elo: float
    error: float
    """Half the width of the 95% interval; infinite if the games give none."""

    def __str__(self) -> str:
        return f"{self.elo:+.1f} ±{self.error:.1f}"


@dataclass
class Tally:
    """One side's results in the pairs that are complete."""

    wins: int = 0
    draws: int = 0
    losses: int = 0
    pentanomial: list[int] = field(default_factory=lambda: [0] * 5)

    def add_pair(self, first: int, second: int) -> None:
        """Takes each game as LOSS, DRAW or WIN, which count half points."""
        self.wins += (first, second).count(WIN)
        self.draws += (first, second).count(DRAW)
        self.losses += (first, second).count(LOSS)
        self.pentanomial[first + second] += 1

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / self.games

    def interval(self) -> tuple[float, float] | None:
        """The 95% interval in Elo, unless all pairs ended alike and so show no spread."""
        pairs = sum(self.pentanomial)
        if max(self.pentanomial) == pairs:
            return None
        squares = sum(n * (half / 4 - self.score) ** 2 for half, n in enumerate(self.pentanomial))
        margin = Z_95 * math.sqrt(squares) / pairs
        return elo(self.score - margin), elo(self.score + margin)

    def estimate(self) -> Estimate:
        low, high = self.interval() or (-math.inf, math.inf)
        return Estimate(elo(self.score), (high - low) / 2)

    def __str__(self) -> str:
        if self.games == 0:
            return "0 games"
        error = "(no interval: all pairs alike)"
        if interval := self.interval():
            low, high = interval
            error = f"±{self.estimate().error:.1f} (95%: {low:+.1f} to {high:+.1f})"
        return (
            f"{self.games} games, W/D/L {self.wins}/{self.draws}/{self.losses}, "
            f"score {self.score:.1%}, Elo {elo(self.score):+.1f} {error}"
        )
