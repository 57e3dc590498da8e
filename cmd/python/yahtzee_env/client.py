"""The connection to a running `yahtzee env`."""

import os
from typing import cast

from yahtzee import Card, Position, ProgramError, Refused
from yahtzee._advice import limits
from yahtzee._notation import card_text, flags, json_line
from yahtzee._process import Process

Program = str | os.PathLike[str] | None


class Client:
    """Plays any number of games at once, with moves such as "hold 34"."""

    def __init__(
        self,
        rules: str = "official",
        card: Card = "empty",
        program: Program = None,
    ) -> None:
        given = flags(rules=rules, card=card_text(card), seed=0)
        self._process = Process(["env", *given, *limits], program)

    @property
    def usable(self) -> bool:
        """False once closed or left without an answer, and after a fork."""
        return self._process.usable

    def start(self, game: int, seed: int) -> Position:
        """Start a game, with the dice that it has in `yahtzee simulate`."""
        return self._ask({"game": game, "seed": seed})

    def move(self, game: int, move: str) -> Position:
        """Make one of the position's legal moves."""
        return self._ask({"game": game, "move": move})

    def quit(self, game: int) -> Position:
        """End a game unfinished, so that the program forgets it."""
        return self._ask({"game": game, "quit": True})

    def close(self) -> None:
        """End the program. Closing again does nothing."""
        self._process.close()

    def _ask(self, request: dict[str, object]) -> Position:
        if not self.usable:
            raise ProgramError("this client was closed, interrupted or forked")
        try:
            [answer] = self._process.ask([json_line(request)])
        except Refused as error:
            raise BadSetup(*error.args) from None
        if "error" in answer:
            raise Refused(answer["error"])
        return cast(Position, answer)


class BadSetup(ProgramError, ValueError):
    """The program did not take the rules or the card, and has ended."""
