"""A bot that keeps what it is sent in out.jsonl, game by game."""

import json
import sys

sent = []
for line in sys.stdin:
    position = json.loads(line)
    sent.append(position)
    # Games interleave in no promised order.
    sent.sort(key=lambda p: p["game"])
    with open("out.jsonl", "w") as out:
        out.writelines(json.dumps(p) + "\n" for p in sent)
    print(position["legal"][-1], flush=True)
