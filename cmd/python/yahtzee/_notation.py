"""Python's values in the program's notation. The program checks them."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, SupportsIndex, TypedDict

Dice = str | int | Iterable[SupportsIndex]
Card = str | Mapping[str, Any]


class Position(TypedDict, total=False):
    """What a bot is told. A game that is done lacks the keys from dice on.

    reward, loss and done are an environment's, spare needs rules with spare
    rolls, and vs a match.
    """

    game: int
    rules: str
    card: str
    boxes: dict[str, int | None]
    upper: int
    total: int
    reward: int
    loss: float
    done: bool
    spare: int
    dice: str
    roll: int
    rolls: int
    legal: list[str]
    points: dict[str, int]
    vs: list[str]


def actions(position: Position) -> list[str]:
    """Return the move of each action in a position, legal or not.

    The environment and the columns of decisions() number them alike.
    """
    return _holds(position["dice"]) + _scores(*position["boxes"])


@cache
def _holds(dice: str) -> list[str]:
    moves = []
    for rolled in range(1, 2 ** len(dice)):
        held = [die for i, die in enumerate(dice) if not rolled >> i & 1]
        moves.append("hold " + ("".join(held) or "none"))
    return moves


@cache
def _scores(*boxes: str) -> list[str]:
    return ["score " + box for box in boxes]


def card_text(card: Card) -> str:
    """Write {"ones": 3, "twos": None} as "ones=3"."""
    if isinstance(card, str):
        return card
    if not isinstance(card, Mapping):
        raise TypeError(
            'a card is a string such as "ones=3", or a dict such as'
            f' {{"ones": 3}}, not {card!r}'
        )
    entries = []
    for key, value in card.items():
        if isinstance(value, (list, tuple, set, frozenset)):
            value = "+".join(map(str, value)) or "none"
        if value is not None:
            entries.append(f"{key}={value}")
    return ",".join(entries) or "empty"


def flags(**given: object) -> list[str]:
    """Write first_game=7 as --first-game=7, and leave out what is None."""
    return [
        f"--{name.replace('_', '-')}={value}"
        for name, value in given.items()
        if value is not None
    ]


def _plain(value: Any) -> object:
    if hasattr(value, "tolist"):  # NumPy's arrays and numbers
        return value.tolist()
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    raise TypeError(f"{value!r} is neither text, a number nor a list")


_encode = json.JSONEncoder(default=_plain).encode


def json_line(request: Mapping[str, object]) -> bytes:
    return (_encode(request) + "\n").encode()
