"""Answers about final scores. Their fields are keys of the program's JSON."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

R = TypeVar("R")


@dataclass(frozen=True, eq=False)
class Scores:
    """How a strategy's games end."""

    rules: str
    card: str
    strategy: str
    mean: float
    sd: float
    min: int = field(repr=False)
    max: int = field(repr=False)
    quantiles: dict[int, int] = field(repr=False)
    """By percent, the lowest score that so many games end on or below."""
    upper_bonus: float | None = field(repr=False)
    """The share of games that earn it, unless a short card hides that."""
    boxes: dict[str, dict[str, float]] = field(repr=False)
    """Each box's "mean", and its share of "zero"s."""


@dataclass(frozen=True, eq=False)
class BestOf:
    """The highest score among some players who all play alike."""

    players: int
    mean: float
    median: int
    pmf: NDArray[np.float64] = field(repr=False)


@dataclass(frozen=True, eq=False)
class Distribution(Scores):
    """Exact chances. pmf[s] is that of ending on s."""

    pmf: NDArray[np.float64] = field(repr=False)
    yahtzees_at_least: dict[int, float] = field(repr=False)
    """The chances that 1, 2, 3 and 4 or more turns end on all dice alike."""
    best_of: BestOf | None = field(repr=False)


@dataclass(frozen=True, eq=False)
class Simulation(Scores):
    """Games that were played. counts[s] of them ended on s."""

    stderr: float
    games: int
    seed: int
    first_game: int = field(repr=False)
    counts: NDArray[np.int64] = field(repr=False)


@dataclass(frozen=True, eq=False)
class Standing(Simulation):
    """How one strategy did in a comparison."""

    loss: float
    """The expected points that its moves gave up in a game."""
    loss_stderr: float
    loss_diff: float = field(repr=False)
    """That less the first strategy's, game by game."""
    loss_diff_stderr: float = field(repr=False)
    diff: float = field(repr=False)
    """Its score less the first strategy's, game by game."""
    diff_stderr: float = field(repr=False)
    beats_first: float = field(repr=False)
    loss_by_roll: list[float] = field(repr=False)
    loss_by_turn: list[float] = field(repr=False)
    loss_by_box: dict[str, float] = field(repr=False)
    costliest: list[dict[str, Any]] = field(repr=False)
    """Its five worst decisions, each a position that advise takes."""


@dataclass(frozen=True, eq=False)
class MatchStanding(Simulation):
    """How one strategy did in a match."""

    wins: float
    """The share of games that it won."""
    wins_stderr: float = field(repr=False)
    adjusted: float
    """The same share, with the luck of the dice taken out."""
    adjusted_stderr: float
    by_seat: list[float | None] = field(repr=False)


def _by_number(values: dict[str, Any]) -> dict[int, Any]:
    return {int(key): value for key, value in values.items()}


_CONVERSIONS: dict[str, Callable[[Any], object]] = {
    "quantiles": _by_number,
    "yahtzees_at_least": _by_number,
    "pmf": lambda chances: np.array(chances, np.float64),
    "counts": lambda counts: np.array(counts, np.int64),
    "best_of": lambda answer: result(BestOf, answer),
}


def result(kind: type[R], answer: Mapping[str, Any]) -> R:
    """Return a result with the fields of a JSON answer."""
    values = {}
    for each in fields(cast(Any, kind)):
        value = answer.get(each.name)
        convert = float if each.type is float else _CONVERSIONS.get(each.name)
        if value is not None and convert is not None:
            value = convert(value)
        values[each.name] = value
    return kind(**values)
