"""The commands about final scores. Each call runs the program once."""

import json
import re
from collections.abc import Callable, Iterable
from typing import Any

from ._advice import Choice, limits
from ._notation import Card, Position, card_text, flags
from ._process import Process, ProgramError, Refused
from ._results import (
    Distribution,
    MatchStanding,
    Simulation,
    Standing,
    result,
)

Function = Callable[[Position], str | Choice]
Strategy = str | Function


def distribution(
    strategy: str = "optimal",
    *,
    card: Card = "empty",
    rules: str = "official",
    best_of: int | None = None,
) -> Distribution:
    """Return the exact chance of every final score.

    strategy is as in "tips" or "target:300". best_of=4 adds the highest
    score among four such players.
    """
    if callable(strategy):
        raise TypeError("a function has no exact distribution: use simulate")
    answer = run("distribution", [strategy], card, rules, best_of=best_of)
    return result(Distribution, answer)


def simulate(
    strategy: Strategy = "optimal",
    *,
    games: int | None = None,
    seed: int | None = None,
    first_game: int = 0,
    card: Card = "empty",
    rules: str = "official",
) -> Simulation:
    """Play a strategy over many games: a million, unless told.

    A strategy is a name such as "tips" or "target:300", or a function from
    a Position to one of its "legal" moves. That runs in the calling thread,
    and the positions of different games interleave.

    Without a seed one is drawn, and the result has it.
    """
    answer = run(
        "simulate", [strategy], card, rules,
        games=games, seed=seed, first_game=first_game,
    )
    return result(Simulation, answer)


def compare(
    *strategies: Strategy,
    games: int | None = None,
    seed: int | None = None,
    first_game: int = 0,
    card: Card = "empty",
    rules: str = "official",
) -> list[Standing]:
    """Play strategies on the same dice, and grade every move.

    Each plays 100,000 games unless told. The arguments are those of simulate.
    """
    answer = run(
        "compare", strategies, card, rules,
        games=games, seed=seed, first_game=first_game,
    )
    return [result(Standing, answer | own) for own in answer["strategies"]]


def match(
    *strategies: Strategy,
    games: int | None = None,
    seed: int | None = None,
    first_game: int = 0,
    card: Card = "empty",
    rules: str = "official",
) -> list[MatchStanding]:
    """Play strategies against each other, "win" among them if you like.

    They play 10,000 games unless told. The arguments are those of simulate,
    and a function finds its opponents' cards under "vs".
    """
    answer = run(
        "match", strategies, card, rules,
        games=games, seed=seed, first_game=first_game,
    )
    standings = answer["strategies"]
    return [result(MatchStanding, answer | own) for own in standings]


def run(
    command: str,
    strategies: Iterable[Strategy],
    card: Card,
    rules: str,
    **others: object,
) -> Any:
    """Return a command's JSON answer, and meanwhile play for the functions."""
    names, functions = _name(strategies)
    arguments = [command, "--json", *limits]
    arguments += flags(card=card_text(card), rules=rules, **others)
    if command in ("compare", "match"):
        arguments += ["--", *names]
    else:
        arguments += flags(strategy=names[0])
    answer = None
    with Process(arguments) as process:
        if not functions:
            process.input.close()
        for line in process.output:
            if not line.endswith(b"\n"):  # The program has failed.
                break
            answer = json.loads(line.decode())
            if "bot" in answer:
                process.send(_move(functions[answer.pop("bot")], answer))
        try:
            process.finish()
        except ProgramError as error:
            if str(error).startswith(tuple(f'bot "{f}"' for f in functions)):
                raise Refused(str(error).removeprefix("bot ")) from None
            raise
    return answer


def _name(
    strategies: Iterable[Strategy],
) -> tuple[list[str], dict[str, Function]]:
    """Return how the program names each strategy, and functions by label."""
    names = []
    functions: dict[str, Function] = {}
    for strategy in strategies:
        if isinstance(strategy, str):
            names.append(strategy)
        elif callable(strategy):
            own = getattr(strategy, "__name__", type(strategy).__name__)
            label = re.sub(r"\W", "", own) or "function"
            if label in functions:
                label += f" ({len(names) + 1})"
            functions[label] = strategy
            names.append(f"{label}=bot:-")
        else:
            raise TypeError(
                'a strategy is a name such as "optimal", or a function,'
                f" not {strategy!r}"
            )
    return names, functions


def _move(function: Function, position: Position) -> bytes:
    choice = function(position)
    move = choice.move if isinstance(choice, Choice) else choice
    if not isinstance(move, str):
        raise TypeError(
            f'a strategy returns a move such as "hold 34", not {move!r}:'
            " for an action's number, see yahtzee.actions"
        )
    return " ".join(move.split()).encode() + b"\n"
