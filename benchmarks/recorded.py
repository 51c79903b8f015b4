"""Real models' recorded replies, handed out once each in a seeded order."""

import json
import random
from collections import defaultdict
from pathlib import Path

from secondmark.answers import compare

NO_ANSWER = "I cannot solve this."
_WINDOW = 24


def load(data: Path, name: str) -> list[dict]:
    with (data / "replies" / f"{name}.jsonl").open() as file:
        return [json.loads(line) for line in file]


def shuffled(row: dict, seed: int) -> dict[str, list[str]]:
    """A problem's replies by the model that is asked for them."""
    dice = random.Random(f"{seed} {row['id']}")
    return {
        "solver": dice.sample(row["solutions"], len(row["solutions"])),
        "verifier": dice.sample(row["programs"], len(row["programs"])),
    }


def is_right(row: dict, answer: str | None) -> bool:
    return answer is not None and compare(row["key"], answer, row["problem"], by_value=True).relation == "equal"


def script(rows: list[dict], seed: int):
    """For the test harness's endpoint. Once a problem's replies run out, it answers with none."""
    by_opening = defaultdict(list)
    for row in sorted(rows, key=lambda row: -len(row["problem"])):
        text = row["problem"].strip()
        by_opening[text[:_WINDOW]].append((text, shuffled(row, seed)))
    short = [entry for opening, entries in by_opening.items() if len(opening) < _WINDOW for entry in entries]

    def reply(request):
        prompt = request.body["messages"][-1]["content"]
        near = [entry for start in range(40) for entry in by_opening.get(prompt[start : start + _WINDOW], ())]
        left = next(replies for text, replies in near + short if text in prompt)[request.model]
        return left.pop(0) if left else NO_ANSWER

    return reply
