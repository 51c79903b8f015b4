"""Whether a file writes 3,5 or 3.5. It is left unknown unless the file shows it."""

import re
from collections.abc import Iterable
from typing import Any

from secondmark.answers import compare
from secondmark.records.rows import Doubt, Row

# Neither can be a thousands separator.
_POINT = re.compile(r"\d\.(?:\d{1,2}|\d{4,})(?![\d.])|(?<![\d.,])0\.\d|\d,\d{3},\d{3}")
_ONE_NUMBER_WITH_COMMA = re.compile(r"(\D*\d+),(\d+\D*)")
_ONE_NUMBER_WITH_POINT = re.compile(r"(\D*\d+)\.(\d+\D*)")
_COMMA_DECIMAL = re.compile(r"[^\d(\[{]*\d+,(?:\d\d?|\d{4,})[^\d)\]}]*")
_POINTED_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+(?![\d.])")
_EITHER = Doubt("The keys write decimal commas, so a point here may mark thousands.", only_if="incorrect")


def decimal_mark_of(delimiter: str | None, teachers_cells: Iterable[Any]) -> str | None:
    """Excel writes semicolons where the comma is the decimal mark, but also in Switzerland, so the keys may veto."""
    return "," if delimiter == ";" and not any(_POINT.search(cell) for cell in teachers_cells) else None


def writes_commas(keys: Iterable[Any]) -> bool:
    """Whether a key looks like 2,25. It may be a list of two, so this decides nothing, and only raises doubts."""
    return any(isinstance(key, str) and _COMMA_DECIMAL.fullmatch(key) for key in keys)


def doubting_points(row: Row) -> Row:
    """For a file whose keys write decimal commas: a row that would be right if 1.450 were 1450 is not marked wrong."""
    key, answer = row.fields.get("key", ""), row.fields.get("answer", "")
    if row.error or row.doubt or "decimal_mark" in row.fields or not _POINTED_THOUSANDS.search(f"{key} {answer}"):
        return row
    if key and compare(key, answer, row.fields.get("problem"), decimal_mark=",", by_value=True).relation == "different":
        return row
    return row._replace(doubt=_EITHER)


def respelt(key: str, written_with: str | None, read_with: str | None) -> str:
    """A key from one file, for rows of another."""
    if (written_with == ",") == (read_with == ","):
        return key
    if written_with == ",":
        return f"{found[1]}.{found[2]}" if (found := _ONE_NUMBER_WITH_COMMA.fullmatch(key)) else key
    return f"{found[1]},{found[2]}" if (found := _ONE_NUMBER_WITH_POINT.fullmatch(key)) else key
