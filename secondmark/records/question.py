"""What is asked, and how it is marked."""

from collections.abc import Mapping
from typing import Any, Self

from secondmark.records.base import Record
from secondmark.records.digests import digest
from secondmark.records.rules import NO_RULES, Rules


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
    parts: tuple[str, ...] = ()
    """The key's, where it was given as a list."""
    rules: Rules = NO_RULES
    image: str | None = None
    """Stands for a picture that belongs to the problem, and that no model is shown."""
    decimal_mark: str | None = None
    id: str = ""
    """The same in every batch, so that a ruling finds its question again. Results give it as `problem_id`."""

    @classmethod
    def of(cls, row: Mapping[str, Any], rules: Rules = NO_RULES, parts: tuple[str, ...] = ()) -> Self:
        """The question of an input row."""
        problem, image = Problem.of(row), image_of(row)
        # What a question is worth does not change which answers are right.
        apart = [image, list(rules._replace(marks=None))] if image or rules._replace(marks=None) != NO_RULES else []
        return cls(
            problem=problem,
            key=row.get("key") or None,
            parts=parts,
            rules=rules,
            image=image,
            decimal_mark=row.get("decimal_mark"),
            id=question_id(row, *apart),
        )

    @property
    def out_of(self) -> float:
        return plain(sum(self.rules.marks)) if self.rules.marks else 1


def image_of(row: Mapping[str, Any]) -> str | None:
    """A digest, since the field may hold the whole picture."""
    return digest(image) if (image := row.get("image")) else None


def question_id(row: Mapping[str, Any], *more: object) -> str:
    text = row.get("problem")
    # Without the text, only the row's label tells apart two problems that happen to share a key.
    return "p" + digest(text, row.get("key") or None, None if text else row.get("question_id"), *more)[:15]


def plain(marks: float) -> float:
    """2, not 2.0; and 0.3, not 0.30000000000000004."""
    return int(marks) if marks == int(marks) else round(marks, 6)
