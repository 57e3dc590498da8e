"""The Gymnasium environment."""

import difflib
import operator
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.utils import seeding
from numpy.typing import NDArray

from yahtzee import Card, Position, Refused, actions

from .client import Program
from .game import Game

Observation = dict[str, NDArray[np.int64]]

OPEN = -1

# The observation's bounds, which hold under any rules.
MAX_POINTS = 200
MAX_UPPER_BY_DIE = 21
MAX_SPARE = 57
MAX_ROLLS = 4 + MAX_SPARE
# Games with up to so many boxes have the same bound on the total.
USUAL_BOXES = 15


def _whole_numbers(low: int, high: int, count: int = 1) -> spaces.Box:
    return spaces.Box(low, high, (count,), np.int64)


def _observation_space(opening: Position) -> spaces.Dict:
    dice, boxes = len(opening["dice"]), len(opening["boxes"])
    upper = MAX_UPPER_BY_DIE * dice
    # The upper bonus, the lower boxes, and a Yahtzee bonus in each later turn.
    turns = max(boxes, USUAL_BOXES)
    total = upper + MAX_POINTS * (1 + (turns - 6) + (turns - 1))
    has_spare = "spare" in opening
    rolls_left = MAX_ROLLS - 1 if has_spare else opening["rolls"] - 1
    space = spaces.Dict(
        dice=_whole_numbers(0, 6, count=dice),
        rolls_left=_whole_numbers(0, max(rolls_left, 1)),
        boxes=_whole_numbers(OPEN, MAX_POINTS, count=boxes),
        upper=_whole_numbers(0, upper),
        total=_whole_numbers(0, total),
    )
    if has_spare:
        space["spare"] = _whole_numbers(0, MAX_SPARE)
    return space


def _check_options(options: dict[str, Any]) -> None:
    """Refuse a key that was meant for us. Others may be a wrapper's."""
    ours = ["game", "seed", "rules", "card"]
    for key in options.keys() - {"game"}:
        if difflib.get_close_matches(str(key).lower(), ours, cutoff=0.75):
            raise ValueError(
                f"option {key!r}: the only option is 'game';"
                " pass seed= to reset, and rules= and card= to make"
            )


class YahtzeeEnv(gymnasium.Env[Observation, SupportsIndex]):
    """One player's game. The rewards add up to the points scored.

    Actions 0 to 30 roll again the dice whose bits are set in action + 1,
    with bit 0 for the lowest die. Action 31 + i scores in boxes[i].
    With six dice, those numbers are 62 and 63.
    An illegal action changes nothing, earns illegal_reward, and has its
    cause in info["error"].

    info has the "action_mask", the expected points that the action gave
    up as "loss", and the number of the "game".

    A deep or pickled copy plays on with the same dice, in its own process.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}

    def __init__(
        self,
        rules: str = "official",
        card: Card = "empty",
        *,
        illegal_reward: float = 0.0,
        program: Program = None,
        render_mode: str | None = None,
    ) -> None:
        # Any mode is taken, as in Gymnasium's own environments. make() warns
        # of an unknown one, and Stable-Baselines3 always asks for "rgb_array".
        self.render_mode = render_mode
        self._illegal_reward = illegal_reward
        self._game = Game(rules, card, program)
        self._seed: int | None = None
        self._next_game = 0

        opening = self._game.opening
        self.boxes = list(opening["boxes"])
        self._dice = len(opening["dice"])
        self._rerolls = 2**self._dice - 1
        self._scores = ["score " + box for box in self.boxes]
        count = len(actions(opening))
        self.action_space: spaces.Space[Any] = spaces.Discrete(count)
        self.observation_space = _observation_space(opening)

    @property
    def position(self) -> Position:
        """Where the game stands, as a bot is told."""
        return self._game.position

    def reset(
        self,
        *,
        seed: int | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Start the next game, or with a seed its game 0.

        These are the games of `yahtzee simulate --seed`.
        options={"game": 7} goes on from another of them.
        A refused seed or option changes nothing.
        """
        options = options or {}
        _check_options(options)
        next_game = self._next_game if seed is None else 0
        game = operator.index(options.get("game", next_game))
        dice_seed = self._dice_seed(seed)
        self._game.start(game, dice_seed)

        super().reset(seed=seed)
        self._seed, self._next_game = dice_seed, game + 1
        return self._observation(), self._info(loss=0.0)

    def step(
        self, action: SupportsIndex
    ) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take an action, and roll for the next."""
        move = self.move_of(action)
        try:
            self._game.move(move)
        except Refused as cause:
            reward = self._illegal_reward
            info = self._info(loss=0.0) | {"error": str(cause)}
        else:
            reward = self.position["reward"]
            info = self._info(self.position["loss"])
        done = self.position["done"]
        return self._observation(), float(reward), done, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Say which actions are legal, under the name that SB3 looks for.

        Once the game is over all are marked, because a vector environment
        asks for one more action, which it ignores.
        """
        if self.position["done"]:
            return np.ones(self._rerolls + len(self.boxes), np.bool_)
        points = self.position["points"]
        rerolls = [self._rolls_left() > 0] * self._rerolls
        scores = [move in points for move in self._scores]
        return np.array(rerolls + scores, np.bool_)

    def move_of(self, action: SupportsIndex) -> str:
        """Return what an action does with these dice, as in "hold 34"."""
        moves = self._moves()
        index = operator.index(action)
        if not 0 <= index < len(moves):
            last = len(moves) - 1
            raise ValueError(f"action {index}: the actions are 0 to {last}")
        return moves[index]

    def action_of(self, move: str) -> int:
        """Return an action for a move as position["legal"] spells it."""
        moves = self._moves()
        if move not in moves:
            dice = self.position["dice"]
            raise ValueError(f"{move!r} is not a move with the dice {dice}")
        return moves.index(move)

    def render(self) -> Any:
        """Return the position as a line of text, in the mode "ansi"."""
        if self.render_mode != "ansi":
            return None
        card = "total {total}, card {card}".format_map(self.position)
        if self.position["done"]:
            return card
        return "{dice} at roll {roll}, ".format_map(self.position) + card

    def close(self) -> None:
        """End the program."""
        self._game.close()

    def _dice_seed(self, seed: int | None) -> int:
        """Return the program's seed, which has 64 bits."""
        if seed is not None:
            generator, _ = seeding.np_random(seed)  # which checks the seed
            if seed < 2**64:
                return int(seed)
        elif self._seed is not None:
            return self._seed
        else:
            generator = self.np_random
        # Both draw alike, so seed=np_random_seed repeats a run without one.
        return int(generator.bit_generator.random_raw())

    def _moves(self) -> list[str]:
        if self.position["done"]:
            raise gymnasium.error.ResetNeeded("no game is under way: reset()")
        return actions(self.position)

    def _rolls_left(self) -> int:
        return self.position.get("rolls", 0) - self.position.get("roll", 0)

    def _observation(self) -> Observation:
        dice = self.position.get("dice", "0" * self._dice)
        boxes = self.position["boxes"].values()
        numbers = {
            "dice": [int(die) for die in dice],
            "rolls_left": [self._rolls_left()],
            "boxes": [OPEN if points is None else points for points in boxes],
            "upper": [self.position["upper"]],
            "total": [self.position["total"]],
        }
        if "spare" in self.position:
            numbers["spare"] = [self.position["spare"]]
        return {key: np.array(row, np.int64) for key, row in numbers.items()}

    def _info(self, loss: float) -> dict[str, Any]:
        return {
            # Discrete.sample takes its mask as int8.
            "action_mask": self.action_masks().view(np.int8),
            "loss": float(loss),
            "game": self.position["game"],
        }
