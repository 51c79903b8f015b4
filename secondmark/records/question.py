"""What is asked."""

from collections.abc import Mapping
from typing import Any, Self

from secondmark.records.base import Record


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
