"""An input row, as every reader hands it over. Plain tuples and dicts, since there may be millions."""

from typing import Any, Literal, NamedTuple

Job = Literal["solve", "grade"]

RESULTS_FORMAT = 1
"""Stamped on every result as `format`."""

DOUBTED_KEY = "The key"
"""How a doubt starts that is about the row's key and not its answer."""


class Row(NamedTuple):
    line: int
    """Where the row starts in its file, or its position in a list; from 1."""

    fields: dict[str, Any]
    """Always `id` (text or an integer). Where the input has them, as text: `problem`, `key`, `level`, `constraint`,
    `subject`, `answer`, `work`, `student`, `question_id`, and `decimal_mark` ("." or ",") where the file's convention
    is known. Anything else is JSON that passes through to the result."""

    error: str | None = None
    """Why the row cannot be used, with its line. It gets an error result."""

    doubt: str | None = None
    """Why a person must look at the row whatever it says, such as a date where a number was expected."""
