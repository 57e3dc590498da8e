"""Measures the environment, one game at a time: benchmark.py [STEPS]"""

import random
import sys
import time

import gymnasium


def main() -> None:
    steps = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
    choose = random.Random(1).choice
    with gymnasium.make("yahtzee_env:Yahtzee-v0") as env:
        _, info = env.reset(seed=1)
        start = time.perf_counter()
        for _ in range(steps):
            action = choose(info["action_mask"].nonzero()[0].tolist())
            _, _, done, _, info = env.step(action)
            if done:
                _, info = env.reset()
        seconds = time.perf_counter() - start
    print(f"{steps / seconds:,.0f} steps a second")


if __name__ == "__main__":
    main()
