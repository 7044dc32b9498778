"""The SPSA update, with the schedule that OpenBench uses, so that one input serves both."""

import math
import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Self

from bench.project import ToolError

# Spall's exponents for the decay of the learning rate and of the perturbation.
ALPHA, GAMMA = 0.602, 0.101
# The share of the run over which the early, large updates are damped.
STABILITY = 0.1

Values = Mapping[str, float]
Contest = Callable[[Values, Values], float]
"""Plays two settings against each other, and returns the first one's wins less its losses."""


@dataclass
class Parameter:
    name: str
    is_integer: bool
    start: float
    minimum: float
    maximum: float
    final_step: float
    final_rate: float
    value: float

    @classmethod
    def parse(cls, line: str) -> Self:
        """Reads `name, int|float, value, min, max, c_end, r_end`."""
        try:
            name, kind, *numbers = (field.strip() for field in line.split(","))
            start, minimum, maximum, step, rate = map(float, numbers)
        except ValueError:
            raise ToolError(f"not a line of SPSA input: {line}") from None
        return cls(name, kind == "int", start, minimum, maximum, step, rate, value=start)

    def clamp(self, value: float) -> float:
        return min(max(value, self.minimum), self.maximum)

    def option(self, value: float, dither: float) -> float:
        """Rounds up as often as the fraction says, so that integers can drift by less than one."""
        value = self.clamp(value)
        return math.floor(value + dither) if self.is_integer else value


def iterate(
    parameters: list[Parameter], iteration: int, iterations: int, seed: int, contest: Contest
) -> None:
    """Plays iteration number `iteration`, from 1, and moves every value towards the winner."""
    generator = random.Random(f"{seed}/{iteration}")
    widening = (iterations / iteration) ** GAMMA
    hastening = ((1 + STABILITY) * iterations / (STABILITY * iterations + iteration)) ** ALPHA
    offsets, plus, minus = {}, {}, {}
    for each in parameters:
        step = max(each.final_step * widening, 0.5 if each.is_integer else 0)
        offsets[each.name] = offset = generator.choice((-step, step))
        dither = generator.random()
        plus[each.name] = each.option(each.value + offset, dither)
        minus[each.name] = each.option(each.value - offset, dither)
    margin = contest(plus, minus)
    for each in parameters:
        gain = each.final_rate * each.final_step**2 * hastening
        each.value = each.clamp(each.value + gain * margin / offsets[each.name])
