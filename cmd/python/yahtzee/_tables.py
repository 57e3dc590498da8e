"""The program's CSV files, as columns of NumPy arrays."""

import csv
import sys
import tempfile
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._advice import limits
from ._notation import Card, card_text, flags
from ._process import Process
from ._runs import Strategy, run

Table = dict[str, NDArray[Any]]

# Rows become arrays in chunks, since as text they take far more memory.
CHUNK = 500


def values(card: Card = "empty", *, rules: str = "official") -> Table:
    """Return every state that can follow a card, ready for pandas.DataFrame.

    The columns are "open" (the open boxes, joined by +), "upper",
    "yahtzee_bonus" (1 if extra Yahtzees earn one), "spare" under rules with
    spare rolls, and "value": the expected points to come.
    """
    given = flags(card=card_text(card), rules=rules, export="-")
    with Process(["solve", *given, *limits]) as process:
        process.input.close()
        table = _read(map(bytes.decode, process.output))
        process.finish()
    return table


def decisions(
    *strategies: Strategy,
    games: int = 1000,
    seed: int | None = None,
    first_game: int = 0,
    card: Card = "empty",
    rules: str = "official",
) -> Table:
    """Return a row for each decision of some games, ready for a DataFrame.

    One strategy, or else "optimal", plays alone, and the values are expected
    final scores. Several play a match, and they are chances of winning.

    The position is in "die_1" and so on, "roll", "rolls_left", a column for
    each box (-1 if open), "upper" and "total". The move is in "played",
    "action" and "loss". "value_0" and so on have the value of each action,
    or NaN if it is illegal.
    """
    command = "match" if len(strategies) > 1 else "simulate"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "decisions.csv")
        run(
            command, strategies or ["optimal"], card, rules,
            games=games, seed=seed, first_game=first_game, decisions=path,
        )
        with path.open(encoding="utf-8", newline="") as file:
            return _read(file)


def _read(lines: Iterable[str]) -> Table:
    rows = csv.reader(lines)
    parts: dict[str, list[NDArray[Any]]] = {n: [] for n in next(rows, [])}
    while chunk := list(islice(rows, CHUNK)):
        for name, cells in zip(parts, zip(*chunk)):
            parts[name].append(_column(name, cells))
    return {name: np.concatenate(parts.pop(name)) for name in list(parts)}


def _column(name: str, cells: Sequence[str]) -> NDArray[Any]:
    if name in ("open", "played", "strategy"):
        return np.array(list(map(sys.intern, cells)), object)
    if "" in cells:
        return np.array([float(cell or "nan") for cell in cells])
    if name.startswith("value") or name in ("loss", "won"):
        return np.fromiter(map(float, cells), np.float64)
    return np.fromiter(map(int, cells), np.int64)
