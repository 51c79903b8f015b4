"""`compare` beside Math-Verify on labelled pairs: errors, false accepts and CPU time. Then bulk throughput."""

import hashlib
import json
import logging
import random
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import math_verify

from secondmark.answers import Reference, compare, group, warm_up
from secondmark.answers.kinds import Amount
from secondmark.answers.reader import read

PLAIN = re.compile(r"-?\d+(\.\d+)?")
PROBLEM = "A stall sells 16 eggs a day, on a shelf 2 m long. How much does it make, in dollars?"
BULK = 100_000


class Verdict(NamedTuple):
    equal: bool
    seconds: float


class Pair(NamedTuple):
    source: str
    row: dict[str, Any]
    ours: Verdict
    peer: Verdict
    undecided: bool

    @property
    def set_aside(self) -> bool:
        """A third of the rows, which nobody looked at while `compare` was written."""
        digest = hashlib.sha256(f"{self.row['reference']}\n{self.row['answer']}".encode()).digest()
        return digest[0] % 3 == 0


def peer_says_equal(reference: str, answer: str) -> bool:
    gold, given = (
        math_verify.parse(text if re.search(r"\$.+\$", text) else f"${text}$") for text in (reference, answer)
    )
    return bool(math_verify.verify(gold, given))


def timed(call: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    start = time.process_time()
    return call(*arguments), time.process_time() - start


def judge(source: str, rows: list[dict[str, Any]]) -> list[Pair]:
    ours = [timed(compare, row["reference"], row["answer"], row.get("problem")) for row in rows]
    peers = [Verdict(*timed(peer_says_equal, row["reference"], row["answer"])) for row in rows]
    return [
        Pair(source, row, Verdict(outcome.relation == "equal", seconds), peer, outcome.relation == "undecided")
        for row, (outcome, seconds), peer in zip(rows, ours, peers, strict=True)
    ]


def errors(pairs: list[Pair], says_equal: Callable[[Pair], bool]) -> str:
    wrong = [pair for pair in pairs if says_equal(pair) != pair.row["equal"]]
    return f"{len(wrong)} ({sum(not pair.row['equal'] for pair in wrong)})"


def print_errors(pairs: list[Pair]) -> None:
    print("| Pairs | Count | Secondmark | of all, undecided | Math-Verify, respelt | Math-Verify, as typed |")
    print("|---|--:|--:|--:|--:|--:|")
    for name, is_mathedu in (("Nine sources", False), ("MathEDU", True)):
        chosen = [pair for pair in pairs if (pair.source == "mathedu") == is_mathedu]
        for label, part in ((name, chosen), (f"{name}, the third set aside", [p for p in chosen if p.set_aside])):
            print(
                f"| {label} | {len(part):,} | {errors(part, lambda pair: pair.ours.equal)} "
                f"| {sum(pair.undecided for pair in part)} | {errors(part, lambda pair: pair.row['math_verify'])} "
                f"| {errors(part, lambda pair: pair.peer.equal)} |"
            )


def print_times(pairs: list[Pair]) -> None:
    print("\n| Mean CPU time a pair | Secondmark | Math-Verify | Times as fast |\n|---|--:|--:|--:|")
    plain = [pair for pair in pairs if PLAIN.fullmatch(pair.row["reference"]) and PLAIN.fullmatch(pair.row["answer"])]
    for name, chosen in {
        "All pairs": pairs,
        "Nine sources": [pair for pair in pairs if pair.source != "mathedu"],
        "MathEDU": [pair for pair in pairs if pair.source == "mathedu"],
        "Plain numbers": plain,
        "Plain numbers, not the same text": [pair for pair in plain if pair.row["reference"] != pair.row["answer"]],
    }.items():
        ours, peer = fmean(pair.ours.seconds for pair in chosen), fmean(pair.peer.seconds for pair in chosen)
        print(f"| {name} | {ours * 1e6:,.0f} µs | {peer * 1e6:,.0f} µs | {peer / ours:.0f} |")


def print_bulk() -> None:
    print(f"\n| CPU time an answer, of {BULK:,} | `Reference.compare` | `group` |\n|---|--:|--:|")
    draw = random.Random(0).randint
    for name, reference, pattern in [
        ("Plain numbers", "18", "{}.{}"),
        ("Fractions", "3/4", "{}/{}"),
        ("Quantities", "0.75 m", "{}.{} cm"),
        ("Expressions", "2x+3", "{}x+{}"),
    ]:
        answers = [pattern.format(draw(1, 9999), draw(1, 999)) for _ in range(BULK)]
        judged = timed(list, map(Reference(reference, PROBLEM).compare, answers))[1]
        print(f"| {name} | {judged / BULK * 1e6:.1f} µs | {timed(group, answers, PROBLEM)[1] / BULK * 1e6:.0f} µs |")


def rows_of(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def main(data: Path) -> None:
    logging.disable(logging.WARNING)  # Math-Verify logs each time that it gives up
    warm_up()
    for says_equal in (compare, peer_says_equal):
        says_equal("x+1", "1+x")
    faults = data / "answers" / "reported_faults.jsonl"
    paths = sorted(set((data / "answers").glob("*.jsonl")) - {faults})
    pairs = [pair for path in paths for pair in judge(path.stem, rows_of(path))]
    print_errors(pairs)
    print_times(pairs)
    right = [(compare(row["reference"], row["answer"]).relation == "equal") == row["equal"] for row in rows_of(faults)]
    keys = [isinstance(read(str(row["key"])), Amount) for row in rows_of(data / "cmath_problems.jsonl")]
    print(
        f"\nReported faults right: {sum(right)} of {len(right)}. "
        f"CMATH keys read as numbers: {sum(keys):,} of {len(keys):,}."
    )
    print_bulk()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
