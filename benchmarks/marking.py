"""Wrong grades and reviews on labelled answers to school questions, with no model.

python -m benchmarks.marking DATA_DIR
"""

import json
import sys
from pathlib import Path

from benchmarks.meter import table
from secondmark import Client


def main(data: Path) -> None:
    lines = []
    with Client() as client:
        for path in sorted((data / "marking").glob("*.jsonl")):
            rows = [row for row in map(json.loads, path.read_text().splitlines()) if "expected" in row]
            wrong = reviews = 0
            for row in rows:
                grade = client.grade(row["problem"], key=row["key"], answer=row["answer"]).grade
                reviews += grade in ("needs_review", "error")
                wrong += grade not in ("needs_review", "error") and (grade == "correct") != (
                    row["expected"].startswith("correct")
                )
            if rows:
                lines.append([path.stem, f"{len(rows):,}", *(f"{n} ({n / len(rows):.1%})" for n in (wrong, reviews))])
    table(["Answers", "Rows", "Wrong grades", "To review"], *lines)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
