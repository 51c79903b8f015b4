"""Whether a file writes 3,5 or 3.5. It is left unknown unless the file shows it."""

import re
from collections.abc import Iterable
from typing import Any

# Neither can be a thousands separator.
_POINT = re.compile(r"\d\.(?:\d{1,2}|\d{4,})(?![\d.])|(?<![\d.,])0\.\d|\d,\d{3},\d{3}")
_ONE_NUMBER_WITH_COMMA = re.compile(r"(\D*\d+),(\d+\D*)")
_ONE_NUMBER_WITH_POINT = re.compile(r"(\D*\d+)\.(\d+\D*)")


def decimal_mark_of(delimiter: str | None, teachers_cells: Iterable[Any]) -> str | None:
    """Excel writes semicolons where the comma is the decimal mark, but also in Switzerland, so the keys may veto."""
    return "," if delimiter == ";" and not any(_POINT.search(cell) for cell in teachers_cells) else None


def respelt(key: str, written_with: str | None, read_with: str | None) -> str:
    """A key from one file, for rows of another."""
    if (written_with == ",") == (read_with == ","):
        return key
    if written_with == ",":
        return f"{found[1]}.{found[2]}" if (found := _ONE_NUMBER_WITH_COMMA.fullmatch(key)) else key
    return f"{found[1]},{found[2]}" if (found := _ONE_NUMBER_WITH_POINT.fullmatch(key)) else key
