"""Accuracy against model calls on recorded replies, through the command line, beside two self-consistency peers."""

import sys
import tempfile
from functools import cache
from math import comb
from pathlib import Path
from statistics import mean

from benchmarks import recorded
from secondmark.answers import group
from secondmark.judging.replies.answer import read_answer
from tests.harness.endpoint import MODELS, Endpoint
from tests.harness.services import read_rows, secondmark, write_rows

FILES = {"gsm8k_gpt35": 3, "gsm8k_gpt4": 3, "math_prealgebra": 1, "math500_gpt4": 1}
"""How many times each is shuffled."""

_answer = cache(read_answer)


def _ranked(answers: list[str], problem: str) -> list[list[int]]:
    return sorted(group(answers, problem), key=lambda members: (-len(members), min(members)))


def _confident(first: int, second: int) -> bool:
    """Adaptive-Consistency's rule: under a Beta posterior, the leader beats the runner-up with probability 0.95."""
    n = first + second + 1
    return sum(comb(n, k) for k in range(first + 1)) / 2**n >= 0.95


def self_consistency(row: dict, seed: int, adaptive: bool) -> tuple[bool, int]:
    """Whether the majority is right, and the calls. The peers get our reader of replies and our equivalence."""
    answers, calls = [], 0
    for text in recorded.shuffled(row, seed)["solver"]:
        calls += 1
        if (answer := _answer(text, row["problem"])) is not None:
            answers.append(answer)
        if adaptive and _confident(*[*map(len, _ranked(answers, row["problem"])), 0, 0][:2]):
            break
    ranked = _ranked(answers, row["problem"])
    return bool(ranked) and recorded.is_right(row, answers[ranked[0][0]]), calls


def through_the_command(rows: list[dict], seed: int) -> tuple[list[dict], int]:
    """The results, and the calls that the endpoint counted."""
    with tempfile.TemporaryDirectory() as folder, Endpoint(recorded.script(rows, seed), keep_requests=False) as model:
        source = write_rows(Path(folder, "in.jsonl"), [{"id": row["id"], "problem": row["problem"]} for row in rows])
        done = secondmark(
            "solve", source, no_audit=True, base_url=model.url, state_dir=Path(folder, "state"), timeout=1800, **MODELS
        )
        assert done.returncode == 0, done.stderr
        return read_rows(done.stdout), model.count


def main(data: Path) -> None:
    print("| Replies | Policy | Right | Calls a problem | Unflagged | Right among those |\n|---|---|---|---|---|---|")
    for name, shuffles in FILES.items():
        rows, judged, calls = recorded.load(data, name), [], 0
        for seed in range(shuffles):
            results, count = through_the_command(rows, seed)
            judged += [
                (recorded.is_right(row, result["answer"]), result["needs_review"])
                for row, result in zip(rows, results, strict=True)
            ]
            calls += count
        unflagged = [right for right, flagged in judged if not flagged]
        print(
            f"| {name} | **Secondmark** | {mean(right for right, _ in judged):.2%} | {calls / len(judged):.2f} "
            f"| {len(unflagged) / len(judged):.1%} | {mean(unflagged):.1%} |"
        )
        most = max(len(row["solutions"]) for row in rows)
        for peer, adaptive in ((f"Majority of {most}", False), ("Adaptive-Consistency", True)):
            right, drawn = zip(
                *(self_consistency(row, s, adaptive) for s in range(shuffles) for row in rows), strict=True
            )
            print(f"| | {peer} | {mean(right):.2%} | {mean(drawn):.2f} | | |", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
