"""The Gymnasium environment."""

import operator
import os
from functools import cache, partial
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .client import Client, Position, Refused

Observation = dict[str, NDArray[np.int64]]

# The first actions roll again the dice whose bits are set in action + 1.
REROLLS = 31
OPEN = -1

# The observation's bounds, which hold under any rules.
MAX_POINTS = 200
MAX_UPPER = 105
MAX_TOTAL = 4905


@cache
def _holds(dice: str) -> list[str]:
    """Return the move of each action that rolls some of these dice again."""
    moves = []
    for rolled in range(1, REROLLS + 1):
        held = [die for i, die in enumerate(dice) if not rolled >> i & 1]
        moves.append("hold " + ("".join(held) or "none"))
    return moves


def _whole_numbers(low: int, high: int, count: int = 1) -> spaces.Box:
    return spaces.Box(low, high, (count,), np.int64)


class YahtzeeEnv(gymnasium.Env[Observation, SupportsIndex]):
    """One player's game. The rewards add up to the points scored.

    Actions 0 to 30 roll again the dice whose bits are set in action + 1,
    with bit 0 for the lowest die. Action 31 + i scores in boxes[i].
    An illegal action changes nothing, earns illegal_reward, and has its
    cause in info["error"].

    info has the "action_mask", the expected points that the action gave
    up as "loss", and the number of the "game".
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}

    position: Position
    """Where the game stands, as a bot is told."""

    def __init__(
        self,
        rules: str = "official",
        card: str = "empty",
        *,
        illegal_reward: float = 0.0,
        program: str | os.PathLike[str] = "yahtzee",
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise ValueError(f"render_mode {render_mode!r}: choose 'ansi'")
        self.render_mode = render_mode
        self._illegal_reward = illegal_reward
        self._connect = partial(Client, rules, card, program)
        self._client = self._connect()
        self._seed: int | None = None
        self._next_game = 0

        # Only the program knows the boxes and rolls of these rules.
        rolls = self._client.start(game=0, seed=0)["rolls"]
        self.position = self._client.quit(game=0)
        self.boxes = list(self.position["boxes"])
        self._scores = ["score " + box for box in self.boxes]
        actions = REROLLS + len(self.boxes)
        self.action_space: spaces.Space[Any] = spaces.Discrete(actions)
        self.observation_space = spaces.Dict(
            dice=_whole_numbers(0, 6, count=5),
            rolls_left=_whole_numbers(0, max(rolls - 1, 1)),
            boxes=_whole_numbers(OPEN, MAX_POINTS, count=len(self.boxes)),
            upper=_whole_numbers(0, MAX_UPPER),
            total=_whole_numbers(0, MAX_TOTAL),
        )

    def reset(
        self,
        *,
        seed: int | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, dict[str, Any]]:
        """Start the next game, or with a seed its game 0.

        These are the games of `yahtzee simulate --seed`.
        options={"game": 7} goes on from another of them.
        """
        super().reset(seed=seed)
        if seed is not None:
            self._seed = seed
            self._next_game = 0
        elif self._seed is None:
            self._seed = int(self.np_random.integers(2**63))
        game = operator.index((options or {}).get("game", self._next_game))
        self._leave_game()
        self.position = self._client.start(game, self._seed)
        self._next_game = game + 1
        return self._observation(), self._info(loss=0.0)

    def step(
        self, action: SupportsIndex
    ) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Take an action, and roll for the next."""
        move = self.move_of(action)
        try:
            self.position = self._client.move(self.position["game"], move)
        except Refused as cause:
            reward = self._illegal_reward
            info = self._info(loss=0.0) | {"error": str(cause)}
        else:
            reward = self.position["reward"]
            info = self._info(self.position["loss"])
        done = self.position["done"]
        return self._observation(), float(reward), done, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Say which actions are legal, under the name that SB3 looks for."""
        points = self.position.get("points", {})
        rerolls = [self._rolls_left() > 0] * REROLLS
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
            raise ValueError(f"{move!r} is no move with the dice {dice}")
        return moves.index(move)

    def render(self) -> Any:
        """Return the position as a line of text, in the mode "ansi"."""
        if self.render_mode is None:
            return None
        card = "total {total}, card {card}".format_map(self.position)
        if self.position["done"]:
            return card
        return "{dice} at roll {roll}, ".format_map(self.position) + card

    def close(self) -> None:
        """End the program."""
        self._client.close()

    def _leave_game(self) -> None:
        if not self._client.usable:
            self._client.close()
            self._client = self._connect()
            self.position = self.position | {"done": True}
        elif not self.position["done"]:
            self.position = self._client.quit(self.position["game"])

    def _moves(self) -> list[str]:
        if self.position["done"]:
            raise gymnasium.error.ResetNeeded("no game is under way: reset()")
        return _holds(self.position["dice"]) + self._scores

    def _rolls_left(self) -> int:
        return self.position.get("rolls", 0) - self.position.get("roll", 0)

    def _observation(self) -> Observation:
        dice = self.position.get("dice", "00000")
        boxes = self.position["boxes"].values()
        numbers = {
            "dice": [int(die) for die in dice],
            "rolls_left": [self._rolls_left()],
            "boxes": [OPEN if points is None else points for points in boxes],
            "upper": [self.position["upper"]],
            "total": [self.position["total"]],
        }
        return {key: np.array(row, np.int64) for key, row in numbers.items()}

    def _info(self, loss: float) -> dict[str, Any]:
        return {
            # Discrete.sample takes its mask as int8.
            "action_mask": self.action_masks().view(np.int8),
            "loss": float(loss),
            "game": self.position["game"],
        }
