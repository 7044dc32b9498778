"""Tune the search with SPSA, in games under fastchess.

Progress is saved after every iteration. To resume, repeat the command or give it no settings.
"""

import argparse
import json
import math
import shutil
from dataclasses import replace
from pathlib import Path
from typing import Any

from bench import cli, engines, fastchess, matches
from bench.engines import Player
from bench.progress import Progress
from bench.project import RUNS, ToolError
from bench.uci import Engine
from tuning.spsa.method import Parameter, Values, iterate
from tuning.spsa.state import State

REPORTS = 20
# An opening can be used again, since the two sides differ in every iteration.
MAX_OPENINGS = 2000
STATE_FILE = "state.json"
ENGINE_FILE = "rookery"
# These may change when a tune resumes.
UNSAVED_SETTINGS = ("dir", "restart", "concurrency")


def command_line() -> argparse.ArgumentParser:
    parser = cli.parser("python3 -m tuning.spsa", __doc__)
    parser.add_argument(
        "parameters",
        nargs="*",
        metavar="NAME[=START]",
        help="what to tune, and from which value (default: everything, from its default)",
    )
    matches.add_settings(parser, games=20000)
    cli.add_count(parser, "--pairs", 8, "game pairs an iteration")
    cli.add_count(parser, "--step", 1, "multiplies the perturbations, for short runs")
    cli.add_count(parser, "--rate", 1, "multiplies the learning rates, for short runs")
    parser.add_argument(
        "--dir", type=Path, default=RUNS / "spsa", help="where the tune lives (default: .runs/spsa)"
    )
    parser.add_argument("--restart", action="store_true", help="discard the tune there and begin")
    return parser


def run(arguments: argparse.Namespace) -> None:
    fastchess.locate()
    directory = arguments.dir.resolve()
    if arguments.restart or not (directory / STATE_FILE).exists():
        state = _begin(arguments, directory)
    else:
        state = _resume(arguments, directory)
    arguments = argparse.Namespace(**{**vars(arguments), **state.settings, "seed": state.seed})
    arguments.book = arguments.book and Path(arguments.book)
    _tune(state, arguments, directory)
    for each in state.parameters:
        result = round(each.value) if each.is_integer else f"{each.value:.4g}"
        print(f"{each.name}: {each.start:g} -> {result}")


def _settings(arguments: argparse.Namespace) -> dict[str, Any]:
    """The command line as it reads back from the state file."""
    kept = {name: value for name, value in vars(arguments).items() if name not in UNSAVED_SETTINGS}
    return dict(json.loads(json.dumps(kept, default=lambda path: str(path.resolve()))))


def _begin(arguments: argparse.Namespace, directory: Path) -> State:
    # The tune keeps its own binary, so that work on the engine can go on meanwhile.
    engine = engines.under_test(arguments.engine, directory / "build", "FEATURES=tune")
    parameters = _choose(_tunables(engine), arguments.parameters)
    for each in parameters:
        each.final_step *= arguments.step
        each.final_rate *= arguments.rate
    directory.mkdir(parents=True, exist_ok=True)
    for stale in (STATE_FILE, "games.pgn", "fastchess.log", "warnings.log"):
        (directory / stale).unlink(missing_ok=True)
    if engine.path != directory / ENGINE_FILE:
        shutil.copy(engine.path, directory / ENGINE_FILE)
    return State(_settings(arguments), matches.seed(arguments), parameters)


def _resume(arguments: argparse.Namespace, directory: Path) -> State:
    state = State.load(directory / STATE_FILE)
    defaults = _settings(command_line().parse_args([]))
    # An older tune lacks the settings that were added since.
    state.settings = defaults | state.settings
    if _settings(arguments) not in (state.settings, defaults):
        raise ToolError(
            f"{directory} holds a tune with other settings. Give none to resume it, "
            "--restart to discard it, or --dir to keep both."
        )
    print(f"Resuming after iteration {state.iterations_done}")
    return state


def _tunables(player: Player) -> dict[str, Parameter]:
    with Engine(player) as engine:
        engine.send("spsa")
        lines = engine.ask("isready", "readyok")
    found = [Parameter.parse(line) for line in lines if line.count(",") == 6]
    if not found:
        raise ToolError(f"{player.name} lists no tunables; `make tune` builds an engine that does")
    return {each.name: each for each in found}


def _choose(tunables: dict[str, Parameter], requests: list[str]) -> list[Parameter]:
    chosen = {}
    for name, _, start in (request.partition("=") for request in requests):
        if name not in tunables:
            raise ToolError(f"{name} is not one of the tunables: {', '.join(tunables)}")
        chosen[name] = each = tunables[name]
        try:
            each.start = each.value = float(start or each.start)
        except ValueError:
            each.start = math.nan
        if not each.minimum <= each.start <= each.maximum:
            raise ToolError(f"{name} must start from {each.minimum:g} to {each.maximum:g}")
    return list((chosen or tunables).values())


def _tune(state: State, arguments: argparse.Namespace, directory: Path) -> None:
    engine = matches.equip(Player("rookery", directory / ENGINE_FILE), arguments)
    conditions = matches.conditions(arguments, engine, directory, MAX_OPENINGS)
    iterations = math.ceil(arguments.games / (2 * arguments.pairs))

    def contest(plus: Values, minus: Values) -> int:
        tally = fastchess.play(
            engine.with_options(plus).named("plus"),
            engine.with_options(minus).named("minus"),
            replace(conditions, games=2 * arguments.pairs, seed=state.seed + state.iterations_done),
            directory,
        ).tally
        return tally.wins - tally.losses

    with Progress("SPSA", iterations, state.iterations_done) as progress:
        for iteration in range(state.iterations_done + 1, iterations + 1):
            iterate(state.parameters, iteration, iterations, state.seed, contest)
            state.iterations_done = iteration
            state.save(directory / STATE_FILE)
            if iteration % math.ceil(iterations / REPORTS) == 0:
                values = ", ".join(f"{each.name} {each.value:.1f}" for each in state.parameters)
                progress.print(f"iteration {iteration} of {iterations}: {values}")
            progress.advance()


if __name__ == "__main__":
    cli.execute(run, command_line().parse_intermixed_args())
