"""An exact Yahtzee solver.

    best = yahtzee.advise("11666", card={"sixes": 18})[0]
    yahtzee.solve(rules="yatzy")
    yahtzee.distribution().pmf
    yahtzee.compare("optimal", my_function, games=1000)
    yahtzee.decisions(games=1000, seed=1)

Every answer comes from the program `yahtzee`, which is installed with this
package. Dice, cards, rules and strategies are written as on its command
line. Dice may also be a list, a card a dict, and a strategy a function.

Bad input raises ValueError. All calls are safe in threads and in the
workers of multiprocessing.
"""

from ._advice import Choice, advise, advise_many, close, configure, solve
from ._notation import Card, Dice, Position, actions
from ._process import ProgramError, Refused
from ._results import (
    BestOf,
    Distribution,
    MatchStanding,
    Scores,
    Simulation,
    Standing,
)
from ._runs import Strategy, compare, distribution, match, simulate
from ._tables import Table, decisions, values

__all__ = [
    "BestOf",
    "Card",
    "Choice",
    "Dice",
    "Distribution",
    "MatchStanding",
    "Position",
    "ProgramError",
    "Refused",
    "Scores",
    "Simulation",
    "Standing",
    "Strategy",
    "Table",
    "actions",
    "advise",
    "advise_many",
    "close",
    "compare",
    "configure",
    "decisions",
    "distribution",
    "match",
    "simulate",
    "solve",
    "values",
]
