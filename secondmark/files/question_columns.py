"""Which column names the questions and which states them. `Question` heads either, so their cells decide."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, get_args

from secondmark.files.conversion import as_text, without_point
from secondmark.files.headers import NAMES, fold, folded
from secondmark.files.labels import is_label
from secondmark.text.instructions import Operation, asks

_EITHER = (*NAMES["problem"], *folded("q|qn|qu|ques|questions|q no|qn no|q number|q num|question num"))
_TEXT = folded("text|wording|question wording|q text|qn text|question stem|stem|question description|item text")
# These may as well number the rows or the pupils.
_NUMBERING = folded("no|nr|num|number|item|item no|item number|ref|label")
_REMARK = re.compile("note|comment|remark|hint|guid|feedback|solution|method|work|expla|topic|objective|skill|answer")
_CODE = re.compile(r"[^\W\d]+[-_ ]?\d[\w.()]*|\d+(?:\.\d+)+")

_Columns = dict[int, list[str]]


def with_questions(
    header: Sequence[str], rows: Sequence[Sequence[Any]], taken: Mapping[str, int], fixed: Collection[str] = ()
) -> dict[str, int]:
    """`taken`, with `problem` and `question_id` where these rows show them. The user chose the `fixed` fields."""
    found = dict(taken)
    if {"problem", "question_id"} <= found.keys() and not _names_questions(_cells(rows, found["problem"])):
        return found
    free = {at: _cells(rows, at) for at, cell in enumerate(header) if cell and at not in found.values()}
    if "problem" not in fixed:
        at = found.get("problem")
        if (at is None or _names_questions(_cells(rows, at))) and (text_at := _text_column(header, free)) is not None:
            found["problem"] = text_at
            del free[text_at]
            if at is not None:
                found.setdefault("question_id", at)
    problems = _cells(rows, found.get("problem"))
    if "question_id" not in found and not _mostly(is_label, problems):
        pupils = _cells(rows, found.get("student"))
        if (label_at := _label_column(header, free, problems, pupils)) is not None:
            found["question_id"] = label_at
    return found


def with_stated_text(header: Sequence[str], values: Sequence[Any], taken: Mapping[str, int]) -> dict[str, int]:
    """The same for a program's object, whose other fields pass through unless one has a name of the problem's."""
    known = [cell if fold(cell) in NAMES["problem"] else "" for cell in header]
    return with_questions(known, [values], taken) if sum(map(bool, known)) > 1 else dict(taken)


def _cells(rows: Sequence[Sequence[Any]], at: int | None) -> list[str]:
    cells = (row[at] if at is not None and at < len(row) else "" for row in rows)
    return [without_point(as_text(cell)) if isinstance(cell, str | int | float) else "" for cell in cells]


def _mostly(holds: Callable[[str], object], cells: list[str]) -> bool:
    filled = list(filter(None, cells))
    return 2 * sum(bool(holds(cell)) for cell in filled) > len(filled)


def _names_questions(cells: list[str]) -> bool:
    return _mostly(lambda cell: is_label(cell) or (len(cell) < 30 and _CODE.fullmatch(cell)), cells)


def _is_asking(text: str) -> bool:
    return text.endswith(("?", "？")) or asks(text[:300].lower(), *get_args(Operation))


def _text_column(header: Sequence[str], free: _Columns) -> int | None:
    texts = {at: cells for at, cells in free.items() if any(cells) and not _names_questions(cells)}
    headed = [at for at in texts if fold(header[at]) in _EITHER + _TEXT]
    unknown = (at for at, cells in texts.items() if all(cells) and not _REMARK.search(fold(header[at])))
    return headed[0] if headed else next((at for at in unknown if _mostly(_is_asking, texts[at])), None)


def _label_column(header: Sequence[str], free: _Columns, problems: list[str], pupils: list[str]) -> int | None:
    for at, cells in free.items():
        if fold(header[at]) in _EITHER and _names_questions(cells):
            return at
    for at, cells in free.items():
        is_numbering = fold(header[at]) in _NUMBERING or header[at] == "#"
        is_explicit = _mostly(lambda cell: cell[0] in "Qq", cells)
        if (is_numbering or is_explicit) and _mostly(is_label, cells) and _goes_with_questions(cells, problems, pupils):
            return at
    return None


def _goes_with_questions(labels: list[str], problems: list[str], pupils: list[str]) -> bool:
    """Whether these numbers are the questions', and not those of the rows or of the pupils."""
    count, with_problems = len(set(labels)), len(set(zip(labels, problems, strict=True)))
    if any(problems) and count != with_problems:
        return False
    if len(set(pupils)) == 1:
        return not any(problems) or count == len(set(problems))
    return count < len(set(zip(labels, pupils, strict=True)))  # Some pupils share one.
