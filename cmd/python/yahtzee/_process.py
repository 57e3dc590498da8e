"""Running the program, and talking to it in lines."""

import json
import os
import shutil
import subprocess
import threading
import weakref
from collections.abc import Generator, Sequence
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import IO, Any, cast

BAD_INPUT = 2  # the program's exit status


class Refused(ValueError):
    """The program refused a request, which then changed nothing."""

    __module__ = "yahtzee"


class ProgramError(RuntimeError):
    """The program is missing, failed, or has ended."""

    __module__ = "yahtzee"


@cache
def installed_program() -> str:
    """Find the program of this package, whatever the PATH has first."""
    names = ("yahtzee", "yahtzee.exe")
    # Its place after pip install --target, which records a wrong one.
    paths = [Path(__file__).parent.parent / "bin" / name for name in names]
    with suppress(metadata.PackageNotFoundError):
        files = metadata.files("yahtzee") or []
        paths += [Path(file.locate()) for file in files if file.name in names]
    found = (str(path) for path in paths if path.is_file())
    return next(found, shutil.which("yahtzee") or "yahtzee")


# A fork while a process starts would keep its ends of the pipes open.
_starting = threading.Lock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_starting.acquire,
        after_in_parent=_starting.release,
        after_in_child=_starting.release,
    )


class Process:
    """One command of the program, for one thread at a time.

    It ends when this is closed or collected, and when Python ends in any way.
    """

    def __init__(
        self,
        arguments: Sequence[str],
        program: str | os.PathLike[str] | None = None,
    ) -> None:
        program = os.fspath(program or installed_program())
        self._owner = os.getpid()
        try:
            with _starting:
                self._popen = subprocess.Popen(
                    [program, *arguments],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    env=os.environ | {"YAHTZEE_CALLER": str(self._owner)},
                    # Interrupting a notebook's cell must not end the program.
                    start_new_session=True,
                )
        except OSError as error:
            raise ProgramError(
                f"{program!r} did not start ({error.strerror}):"
                " install this package with pip, or put yahtzee on the PATH"
            ) from error
        self.input = cast(IO[bytes], self._popen.stdin)
        self.output = cast(IO[bytes], self._popen.stdout)
        self._stop = weakref.finalize(self, _stop, self._popen, self._owner)

    def __enter__(self) -> "Process":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def usable(self) -> bool:
        """False once closed or left without an answer, and after a fork."""
        return self._stop.alive and os.getpid() == self._owner

    @property
    def running(self) -> bool:
        """Whether it is usable, and nothing else has ended it."""
        return self.usable and self._popen.poll() is None

    def close(self) -> None:
        """End the program. Closing again does nothing."""
        self._stop()

    def send(self, lines: bytes) -> None:
        # If the program has ended, the missing answer reports it.
        with suppress(OSError, ValueError):
            self.input.write(lines)
            self.input.flush()

    def ask(self, lines: Sequence[bytes]) -> Generator[Any, None, None]:
        """Yield the JSON answer to each line.

        Stopping early ends the program, whose answers would be out of step.
        """
        try:
            if len(lines) == 1:
                self.send(lines[0])
            else:  # The program stops reading while its answers are unread.
                text = b"".join(lines)
                sender = threading.Thread(target=self.send, args=[text])
                sender.start()
            for _ in lines:
                answer = self.output.readline()
                if not answer.endswith(b"\n"):
                    self.finish()
                    raise ProgramError("yahtzee ended before it answered")
                yield json.loads(answer.decode())
            if len(lines) != 1:
                sender.join()
        except BaseException:
            self.close()
            raise

    def finish(self) -> None:
        """Wait for the program's end, and raise its error if it has one."""
        errors = cast(IO[bytes], self._popen.stderr).read()
        message = errors.decode(errors="replace").strip()
        status = self._popen.wait()
        if status == BAD_INPUT and message.startswith("yahtzee: "):
            raise Refused(message.removeprefix("yahtzee: "))
        if status != 0:
            raise ProgramError(
                message.removeprefix("yahtzee: ")
                or f"yahtzee ended with status {status}"
            )


def _stop(popen: "subprocess.Popen[bytes]", owner: int) -> None:
    # Forked workers hold the pipes too, so closing those would not end it.
    # Unlike kill, terminate lets it end its bots and remove unfinished files.
    if os.getpid() == owner:
        with suppress(OSError), popen:
            popen.terminate()
        popen.wait()
