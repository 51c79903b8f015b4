"""What a teacher decided."""

from typing import Any, Literal

from pydantic import model_validator

from secondmark.records import format1
from secondmark.records.base import Record

Decision = Literal["correct", "incorrect"]


class Ruling(Record):
    """A teacher's decision about one question, from a filled-in review list."""

    key: str | None = None
    """The corrected or confirmed key. It is final: the class cannot challenge it."""
    answers: dict[str, Decision] = {}
    """By `answer_group`; a decision covers the answers of that value with the same form, unit and accuracy."""
    works: dict[str, Decision] = {}
    """By `answer_group` too; a decision covers that one piece of work."""
    whatever_the_rules: bool = False
    """True for a list from the first release, which knew a question by its text and key alone."""

    @model_validator(mode="before")
    @classmethod
    def _from_format_1(cls, stored: Any) -> Any:
        if not isinstance(stored, dict) or "works" in stored:
            return stored
        decided = stored.get("answers", {})
        works = {name: decided[name] for name in decided if format1.names_work(name)}
        return stored | {"answers": {name: decided[name] for name in decided if name not in works}, "works": works}
