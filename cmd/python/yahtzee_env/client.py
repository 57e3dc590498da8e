"""The connection to a running `yahtzee env`."""

import json
import operator
import os
import subprocess
import weakref
from contextlib import suppress
from typing import IO, TypedDict, cast


class Position(TypedDict, total=False):
    """An answer. A game that is done lacks the keys from dice on."""

    game: int
    rules: str
    card: str
    boxes: dict[str, int | None]
    upper: int
    total: int
    reward: int
    loss: float
    done: bool
    dice: str
    roll: int
    rolls: int
    legal: list[str]
    points: dict[str, int]


class Refused(ValueError):
    """The program refused a request, which then changed nothing."""


class ProgramError(RuntimeError):
    """The program is missing, did not take its flags, or has ended."""


class Client:
    """Plays any number of games at once, with moves such as "hold 34"."""

    def __init__(
        self,
        rules: str = "official",
        card: str = "empty",
        program: str | os.PathLike[str] = "yahtzee",
    ) -> None:
        flags = [f"--rules={rules}", f"--card={card}", "--seed=0"]
        try:
            self._process = subprocess.Popen(
                [program, "env", *flags],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                # Interrupting a notebook's cell must not end the program.
                start_new_session=True,
            )
        except OSError as error:
            raise ProgramError(
                f"{os.fspath(program)!r} did not start ({error.strerror}):"
                " put yahtzee on the PATH, or pass its path as program="
            ) from error
        self._requests = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)
        self._owner = os.getpid()
        self._stop = weakref.finalize(self, _stop, self._process, self._owner)
        self._waiting = False

    @property
    def usable(self) -> bool:
        """False once closed or left without an answer, and after a fork."""
        forked = os.getpid() != self._owner
        return self._stop.alive and not self._waiting and not forked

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
        self._stop()

    def _ask(self, request: dict[str, object]) -> Position:
        if not self.usable:
            raise ProgramError("this client was closed, interrupted or forked")
        # operator.index turns NumPy's integers into Python's.
        question = json.dumps(request, default=operator.index) + "\n"
        self._waiting = True
        with suppress(OSError):  # the missing answer reports it
            self._requests.write(question.encode())
            self._requests.flush()
        line = self._answers.readline()
        if not line.endswith(b"\n"):
            raise ProgramError(self._close_and_explain())
        self._waiting = False
        answer = json.loads(line.decode())
        if "error" in answer:
            raise Refused(answer["error"])
        return cast(Position, answer)

    def _close_and_explain(self) -> str:
        errors = cast(IO[bytes], self._process.stderr)
        message = errors.read().decode(errors="replace").strip()
        self.close()
        status = self._process.returncode
        return message or f"yahtzee env ended with status {status}"


def _stop(process: "subprocess.Popen[bytes]", owner: int) -> None:
    # Forked workers hold the pipes too, so closing those would not end it.
    if os.getpid() == owner:
        with suppress(OSError), process:
            process.kill()
        process.wait()
