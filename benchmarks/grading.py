"""Grading in bulk through the command line: speed beside a Math-Verify loop, and the cost of having no key.

python -m benchmarks.grading DATA_DIR [keyed] [unkeyed]
"""

import csv
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path

import orjson

from benchmarks import recorded
from benchmarks.answers import peer_says_equal
from benchmarks.meter import Meter, table
from tests.harness.endpoint import MODELS, Endpoint
from tests.harness.services import secondmark

PEER_SAMPLE = 6000
HEADER = ("student", "problem", "key", "answer")


def homework(problems: list[dict], rows: int, *, all_different: bool = False) -> Iterator[tuple[str, ...]]:
    """Seven in ten are right, in assorted spellings; the rest are near misses, a few of them common."""
    dice = random.Random(0)
    for number in range(rows):
        pupil, problem = number // len(problems), problems[number % len(problems)]
        key = int(problem["key"].replace(",", ""))
        if all_different:
            answer = dice.choice((f"{key + pupil}.{number:06d}", f"{number}/{pupil + 7}", f"{number} kg"))
        elif dice.random() < 0.7:
            answer = dice.choice((*[f"{key}"] * 4, f"{key}.0", f"${key}", f"{2 * key}/2", f"The answer is {key}"))
        else:
            answer = str(dice.choice((2 * key, key + 1, key - 1, key + dice.randint(2, 200))))
        yield f"pupil-{pupil}", problem["problem"], problem["key"], answer


def grade(lines: Iterator[tuple[str, ...]], header: tuple[str, ...] = HEADER, **settings) -> tuple[Meter, Counter]:
    with tempfile.TemporaryDirectory() as name:
        source, output = Path(name, "in.csv"), Path(name, "out.jsonl")
        with source.open("w", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(header)
            writer.writerows(lines)
        with Meter(period=0.5) as meter:
            done = secondmark("grade", source, "-o", output, state_dir=Path(name, "state"), timeout=1800, **settings)
        assert done.returncode == 0, done.stderr
        with output.open("rb") as file:
            return meter, Counter(orjson.loads(line)["grade"] for line in file)


def peer_rows_a_second(lines: Iterator[tuple[str, ...]]) -> float:
    """On both cores, warm, with no file to read or write."""
    _, _, keys, answers = zip(*islice(lines, PEER_SAMPLE), strict=True)
    with ProcessPoolExecutor() as pool:
        list(pool.map(peer_says_equal, ["1/2"] * 20, ["0.5"] * 20))
        started = time.perf_counter()
        list(pool.map(peer_says_equal, keys, answers, chunksize=200))
        return len(keys) / (time.perf_counter() - started)


def keyed(data: Path) -> None:
    problems, lines = recorded.load(data, "gsm8k_gpt35")[:1000], []
    for rows, all_different in ((30, False), (100_000, False), (1_000_000, False), (1_000_000, True)):
        meter, grades = grade(homework(problems, rows, all_different=all_different))
        assert grades.total() == rows
        beside = ["", ""]
        if rows == 1_000_000:
            peer = peer_rows_a_second(homework(problems, rows, all_different=all_different))
            beside = [f"{peer:,.0f}", f"{rows / meter.seconds / peer:.0f}×"]
        label = f"{rows:,}" + ", no two answers alike" * all_different
        lines.append(
            [label, f"{meter.seconds:.1f} s", f"{meter.megabytes:.0f} MB", f"{rows / meter.seconds:,.0f}", *beside]
        )
    table(["Keyed rows", "Took", "Peak memory", "Rows a second", "Math-Verify loop", "Ratio"], *lines)


def unkeyed(data: Path) -> None:
    problems, lines = recorded.load(data, "gsm8k_gpt35"), []
    one_each = (("pupil", row["problem"], row["key"], row["key"]) for row in problems)
    for label, rows, distinct in (
        ("20,000 rows over 200 problems", homework(problems[:200], 20_000), 200),
        (f"One right answer to each of {len(problems):,} problems", one_each, len(problems)),
    ):
        with Endpoint(recorded.script(problems, 0), keep_requests=False) as model:
            without_keys = ((student, text, answer) for student, text, _, answer in rows)
            _, grades = grade(
                without_keys, ("student", "problem", "answer"), base_url=model.url, no_audit=True, **MODELS
            )
        shares = [f"{grades[name] / grades.total():.1%}" for name in ("correct", "incorrect", "needs_review")]
        lines.append([label, f"{model.count / distinct:.2f}", *shares])
    table(["Without keys", "Calls a problem", "Correct", "Incorrect", "Review"], *lines)


PARTS = {"keyed": keyed, "unkeyed": unkeyed}


def main(data: Path, *parts: str) -> None:
    for part in parts or PARTS:
        PARTS[part](data)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
