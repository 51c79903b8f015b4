"""What the first release did not store, or stored only in the wording of a text, worked out from what it did."""

import re
from typing import Any

_WORK_NAME = re.compile(r"\(work [0-9a-f]{6}\)$")


def names_work(answer_group: str) -> bool:
    """Whether a review is about one piece of work, and not about an answer."""
    return _WORK_NAME.search(answer_group) is not None


def doubts_key(doubt: str) -> bool:
    return doubt.startswith("The key")


def with_scores(result: dict[str, Any]) -> dict[str, Any]:
    """A grading result of then. Any `score` in it was the input's."""
    result = {f"input_{name}" if name in ("score", "out_of", "parts") else name: v for name, v in result.items()}
    grade, out_of = result["grade"], result.get("points", 1) if result.get("export") == "canvas" else 1
    score = None if grade in ("needs_review", "error") else out_of * (grade == "correct")
    subject = "work" if names_work(result.get("answer_group") or "") else "answer"
    return result | {"score": score, "out_of": out_of, "look_at": subject if grade == "needs_review" else None}
