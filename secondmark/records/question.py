"""What is asked, and how it is marked."""

from collections.abc import Mapping
from typing import Any, Self

from secondmark.records.base import Record
from secondmark.records.digests import digest
from secondmark.records.rules import Rules


class Problem(Record):
    """All that a model may be told about a problem. It holds no key, id or name, so none can leak."""

    text: str
    level: str | None = None
    constraint: str | None = None
    subject: str | None = None

    @classmethod
    def of(cls, row: Mapping[str, Any]) -> Self:
        """The problem of an input row or a result."""
        given = {name: row.get(name) or None for name in ("level", "constraint", "subject")}
        return cls(text=row.get("problem") or "", **given)


class Question(Record):
    """A problem as a teacher set it. In a file to solve, the key only scores the outcome."""

    problem: Problem
    key: str | None = None
    rules: Rules = Rules()
    decimal_mark: str | None = None
    id: str = ""
    """The same in every batch, so that a ruling finds its question again. Results give it as `problem_id`."""

    @classmethod
    def of(cls, row: Mapping[str, Any]) -> Self:
        """The question of an input row."""
        text, key = row.get("problem"), row.get("key") or None
        # Without the text, only the row's label tells apart two problems that happen to share a key.
        identity = digest(text, key, None if text else row.get("question_id"))
        return cls(problem=Problem.of(row), key=key, decimal_mark=row.get("decimal_mark"), id=f"p{identity[:15]}")
