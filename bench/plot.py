"""Plots of Elo against a count that doubles, such as nodes."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from matplotlib.figure import Figure

from bench.elo import Estimate


def elo_curves(
    path: Path, unit: str, counts: Sequence[int], curves: Mapping[str, Sequence[Estimate]]
) -> None:
    figure = Figure(layout="constrained")
    axes = figure.subplots()
    for name, points in curves.items():
        errors = [point.error for point in points]
        axes.errorbar(
            counts, [point.elo for point in points], errors, fmt="o-", capsize=3, label=name
        )
    axes.axhline(0, color="grey", linewidth=0.8)
    axes.set(xscale="log", xlabel=unit, ylabel="Elo, with 95% intervals")
    axes.set_xticks(counts, [f"{count:,}" for count in counts])
    axes.minorticks_off()
    axes.legend()
    figure.savefig(path)
