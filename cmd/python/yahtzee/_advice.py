"""The questions that one lasting process answers, so that it solves once."""

import os
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing
from typing import Any, NamedTuple, TypeVar

from ._notation import Card, Dice, card_text, flags, json_line
from ._process import Process, Refused

T = TypeVar("T")


class Choice(NamedTuple):
    """A legal move, and what it is worth."""

    move: str
    """As in "hold 666" or "score full-house"."""
    value: float
    """The expected final score, or the chance of the target or the win."""
    loss: float
    """The distance to the best value."""
    points: int | None
    """What a scoring move writes in its box."""
    yahtzee_bonus: int
    expected: float
    """The expected final score, with later play for points."""


def advise(
    dice: Dice | Mapping[str, Any],
    roll: int | None = None,
    card: Card | None = None,
    *,
    rules: str | None = None,
    target: int | None = None,
    vs: Card | Sequence[Card] | None = None,
    exact: bool | None = None,
    obey: str | Sequence[str] | None = None,
) -> list[Choice]:
    """Return every legal move, the best first.

    dice are as in "11346" or [1, 1, 3, 4, 6], after roll 1 unless told.
    A whole position, such as a strategy is given, may stand in their place.
    card is as in "ones=3,chance=22" or {"ones": 3, "chance": 22}, and is a
    new one unless told. rules are as in "yatzy" or "official,rolls=4".

    Play is for points, unless it is for a target score or for the win
    against the cards in vs. exact solves a game of two however long it is.
    obey has rules of thumb, such as "take full-house".
    """
    line = _line(
        dice if isinstance(dice, Mapping) else {"dice": dice},
        roll=roll, card=card, rules=rules,
        target=target, vs=vs, exact=exact, obey=obey,
    )
    return _session().ask([line], _choices)[0]


def advise_many(
    positions: Iterable[Dice | Mapping[str, Any]],
) -> list[list[Choice]]:
    """Return the advice for each position, faster than one call each.

    A position is dice, or a dict with the arguments of advise.
    """
    if isinstance(positions, (str, Mapping)):
        raise TypeError("advise_many takes a list: for one position, advise")
    lines = [
        _line(each if isinstance(each, Mapping) else {"dice": each})
        for each in positions
    ]
    return _session().ask(lines, _choices)


def solve(
    card: Card | None = None,
    *,
    rules: str | None = None,
    target: int | None = None,
    vs: Card | Sequence[Card] | None = None,
    exact: bool | None = None,
    obey: str | Sequence[str] | None = None,
) -> float:
    """Return what a card is worth before its next roll, with the best play.

    That is the expected final score, or the chance of the target or the win.
    The arguments are those of advise.
    """
    line = _line(
        {"roll": 0},
        card=card, rules=rules, target=target, vs=vs, exact=exact, obey=obey,
    )
    return _session().ask([line], lambda answer: float(answer["value"]))[0]


def _line(position: Mapping[str, Any], **given: object) -> bytes:
    request = dict(position)
    request.update(item for item in given.items() if item[1] is not None)
    if request.get("card") is not None:
        request["card"] = card_text(request["card"])
    if (vs := request.get("vs")) is not None:
        cards = vs if isinstance(vs, (list, tuple)) else [vs]
        request["vs"] = [card_text(card) for card in cards]
    return json_line(request)


def _choices(answer: dict[str, Any]) -> list[Choice]:
    if "moves" not in answer:  # At roll 0 the program values the card.
        raise Refused('"dice" is missing: for the value of a card, use solve')
    return [
        Choice(
            move["move"],
            value := float(move["value"]),
            float(move["loss"]),
            move.get("points"),
            move.get("yahtzee_bonus", 0),
            float(move.get("expected", value)),
        )
        for move in answer["moves"]
    ]


# The flags that configure has set, for every command.
limits: list[str] = []


def configure(
    *, workers: int | None = None, max_memory: str | int | None = None
) -> None:
    """Set the cores and the memory, as in "8GiB", for all later calls.

    The defaults are every core and 4 GiB. Neither changes a result.
    """
    wanted = flags(workers=workers, max_memory=max_memory)
    with Process(["solve", *wanted, "--help"]) as check:
        check.output.read()
        check.finish()
    limits[:] = wanted
    close()


def close() -> None:
    """End the process that keeps solved games, and so free their memory.

    The next call starts another.
    """
    _session().close()


class _Session:
    """A running `advise --batch`, at which threads take turns."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: Process | None = None

    def ask(self, lines: list[bytes], read: Callable[[Any], T]) -> list[T]:
        results, refusal = [], None
        with self._lock:
            if self._process is None or not self._process.running:
                self._process = Process(["advise", "--batch=-", *limits])
            with closing(self._process.ask(lines)) as answers:
                for index, answer in enumerate(answers):
                    if "error" not in answer:
                        results.append(read(answer))
                    elif refusal is None:
                        where = f"position {index}: " if len(lines) > 1 else ""
                        refusal = Refused(where + answer["error"])
        if refusal:
            raise refusal
        return results

    def close(self) -> None:
        with self._lock:
            if self._process is not None:
                self._process.close()


# By process id. A forked worker must leave its parent's pipes and lock alone.
_sessions: dict[int, _Session] = {}


def _session() -> _Session:
    process = os.getpid()
    return _sessions.get(process) or _sessions.setdefault(process, _Session())
