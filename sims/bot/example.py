"""A small Yahtzee bot: it collects one face, and scores where that pays.

    yahtzee compare optimal "bot:python3 sims/bot/example.py" --games 10k
"""

import json
import sys

UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"]
SPARE = ["ones", "twos", "chance", "yahtzee", "four-kind", "large-straight"]


def choose(dice: str, legal: list[str]) -> str:
    """Return one of the legal moves for dice such as "11346"."""
    faces = "".join(sorted(set(dice)))
    face = max(faces, key=lambda f: (dice.count(f), f))
    alike = dice.count(face)
    wishes = []
    if alike == len(dice):
        wishes.append("score yahtzee")
    if faces in ("12345", "23456"):
        wishes.append("score large-straight")
    if any(run in faces for run in ("1234", "2345", "3456")):
        wishes.append("score small-straight")
    if alike == 3 and len(faces) == 2:
        wishes.append("score full-house")
    wishes.append("hold " + face * alike)
    if alike >= 3:
        wishes.append("score " + UPPER[int(face) - 1])
        wishes.append("score four-kind" if alike > 3 else "score three-kind")
    wishes += ["score " + box for box in SPARE]
    return next((move for move in wishes if move in legal), legal[0])


def main() -> None:
    for line in sys.stdin:
        position = json.loads(line)
        print(choose(position["dice"], position["legal"]), flush=True)


if __name__ == "__main__":
    main()
