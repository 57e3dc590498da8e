"""One game at a time, which outlives the process that plays it."""

from typing import Any

from yahtzee import Card

from .client import Client, Program


class Game:
    """Remembers its seed and moves, so that a new process can replay them.

    That happens on first use after a copy, a fork or an interrupt.
    """

    def __init__(self, rules: str, card: Card, program: Program) -> None:
        client = Client(rules, card, program)
        self._client: Client | None = client
        self._seed = 0
        self._moves: tuple[str, ...] = ()

        # Only the program knows the dice, boxes and rolls of these rules.
        self.opening = client.start(game=0, seed=0)
        self.position = client.quit(game=0)
        # The card as it was read, since its file may change or be elsewhere.
        self._setup = self.position["rules"], self.position["card"], program

    def start(self, game: int, seed: int) -> None:
        """Start another game. If that is refused, this one goes on."""
        client = self._connected()
        left = self.position
        self.position = client.start(game, seed)
        self._seed, self._moves = seed, ()
        if not left["done"] and left["game"] != game:
            client.quit(left["game"])

    def move(self, move: str) -> None:
        """Make a move. If it is refused, nothing changes."""
        self.position = self._connected().move(self.position["game"], move)
        self._moves += (move,)

    def close(self) -> None:
        """End the process."""
        if self._client is not None:
            self._client.close()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_client": None}

    def _connected(self) -> Client:
        if self._client is None or not self._client.usable:
            self.close()
            client = Client(*self._setup)
            if not self.position["done"]:
                client.start(self.position["game"], self._seed)
                for move in self._moves:
                    client.move(self.position["game"], move)
            self._client = client
        return self._client
