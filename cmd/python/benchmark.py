"""Measures advice and the environment: benchmark.py [COUNT]"""

import random
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import gymnasium

import yahtzee


@contextmanager
def timed(count: int, what: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    print(f"{count / (time.perf_counter() - start):8,.0f} {what} a second")


def play_at_random(steps: int) -> list[yahtzee.Position]:
    """Step through games one at a time, and return their positions."""
    choose = random.Random(1).choice
    positions = []
    with gymnasium.make("yahtzee_env:Yahtzee-v0") as env:
        _, info = env.reset(seed=1)
        with timed(steps, "steps of the environment"):
            for _ in range(steps):
                positions.append(getattr(env.unwrapped, "position"))
                action = choose(info["action_mask"].nonzero()[0].tolist())
                _, _, done, _, info = env.step(action)
                if done:
                    _, info = env.reset()
    return positions


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
    positions = [
        {"dice": each["dice"], "roll": each["roll"], "card": each["card"]}
        for each in play_at_random(count)
    ]
    yahtzee.solve()
    with timed(count, "calls of advise"):
        for position in positions:
            yahtzee.advise(position)
    with timed(count, "positions in advise_many"):
        yahtzee.advise_many(positions)


if __name__ == "__main__":
    main()
