"""The review list: a line for each distinct answer that needs a person, and the rulings read back from it."""

import base64
import os
import re
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import orjson

from secondmark.errors import InputError
from secondmark.files.atomic import is_stream
from secondmark.files.conversion import as_text
from secondmark.files.grids import Grid, fitted
from secondmark.files.headers import find, folded, listed
from secondmark.files.input_file import InputFile
from secondmark.files.sheets import SHEETS, OutputFile, open_sheet
from secondmark.files.spreadsheet_damage import damage_to

if TYPE_CHECKING:
    from secondmark.records.rulings import Ruling

_HEADER = (
    "problem",
    "reference",
    "answer",
    "count",
    "decision",
    "corrected_key",
    "reason",
    "work",
    "pupils",
    "line_id",
)
_DECISIONS: dict[str, Literal["correct", "incorrect"]] = {
    **dict.fromkeys("correct right yes y ok true 1 accept ✓ ✔ √ 对 正确".split(), "correct"),  # noqa: SIM905
    **dict.fromkeys("incorrect wrong no n false 0 reject ✗ ✘ 错 错误".split(), "incorrect"),  # noqa: SIM905
}
# What Excel would show as a date, a time or a rounded number.
_FRAGILE = re.compile(r"\d+ ?[-/:] ?\d+(?:[-/:]\d+)?|\d{12,}|\d+ \d+/\d+")
_NAMED_PUPILS = 10
_MAX_LINE_ID = 1_000_000


@dataclass(slots=True)
class _Line:
    shown: tuple[str | None, ...]
    """The problem, reference, answer, reason and work of its first row."""
    count: int = 0
    pupils: list[str] = field(default_factory=list)


class ReviewList(OutputFile):
    """Never replaces a list that has been filled in."""

    def __init__(self, path: Path, *, inputs: Sequence[Path] = ()) -> None:
        if _is_filled_in(Path(path)):
            raise InputError(
                f"{path} holds a teacher's decisions, or is not a review list, and would be overwritten. "
                "Give the new review list another name."
            )
        super().__init__(path, SHEETS, inputs)
        self._problems: dict[str, dict[str, _Line]] = {}

    def write(self, results: list[dict[str, Any]]) -> None:
        for result in results:
            if result.get("grade") != "needs_review":
                continue
            lines = self._problems.setdefault(result.get("problem_id") or "", {})
            answer = result.get("answer") or ""
            group = result.get("answer_group") or answer
            if group not in lines:
                # A piece of work is a group of its own, named for its answer; any other work is only one pupil's.
                own_work = "(work " in group and group != answer
                shown = (
                    result.get("problem") or result.get("question_id"),
                    result.get("reference") or result.get("key"),
                    answer if own_work else group,
                    result.get("reason"),
                    result.get("work") if own_work or result.get("process") == "invalid" else None,
                )
                lines[group] = _Line(shown)
            line = lines[group]
            line.count += 1
            if line.count <= _NAMED_PUPILS:
                line.pupils.append(str(result.get("name") or result.get("student") or f"row {result['id']}"))

    def _rows(self) -> Iterator[list[Any]]:
        """The most pupils first, with each problem's lines together."""
        for problem_id, lines in sorted(
            self._problems.items(), key=lambda item: -sum(x.count for x in item[1].values())
        ):
            for group, line in sorted(lines.items(), key=lambda item: -item[1].count):
                problem, reference, answer, reason, work = line.shown
                more = f" and {line.count - _NAMED_PUPILS:,} more" if line.count > _NAMED_PUPILS else ""
                shown = [problem, self._kept(reference), self._kept(answer), line.count, "", "", reason, work]
                yield [*shown, "; ".join(line.pupils) + more, _line_id(problem_id, group)]

    def _kept(self, text: str | None) -> str | None:
        return f"'{text}" if text and self._kind != "xlsx" and _FRAGILE.fullmatch(text) else text

    def _finish(self) -> None:
        sheet = open_sheet(self._output.file, self._kind, "Review", _HEADER, {"decision": ("correct", "incorrect")})
        sheet.add(self._rows())
        sheet.finish()
        instead = None
        if self.path and _is_filled_in(self.path):  # While this run was going on.
            names = (self.path.with_stem(f"{self.path.stem}-{number}") for number in count(2))
            instead = next(name for name in names if not os.path.lexists(name))
            print(f"{self.path} has been filled in meanwhile, so the new review list is {instead}.", file=sys.stderr)
        self._output.commit(instead)


def _line_id(problem_id: str, group: str) -> str:
    """Carries the answer itself, in letters that no spreadsheet changes, with zlib's checksum."""
    return "L" + base64.b32encode(zlib.compress(orjson.dumps([problem_id, group]))).decode().rstrip("=")


def _identify(line_id: str) -> tuple[str, str] | None:
    try:
        packed = base64.b32decode(line_id[1:] + "=" * (-len(line_id[1:]) % 8), casefold=True)
        unpacker = zlib.decompressobj()
        problem_id, group = orjson.loads(unpacker.decompress(packed, _MAX_LINE_ID))
    except (ValueError, TypeError, zlib.error):
        return None
    return (problem_id, group) if unpacker.eof else None


def _filled_lines(path: Path) -> Iterator[tuple[str, str, str, str, str]]:
    """Of each line that a teacher wrote on: where it is, its problem, decision, corrected key and line id."""
    with closing(InputFile(path)) as source:
        grid = source.content
        header = grid.header if isinstance(grid, Grid) else []
        columns = [find(header, folded(name)) for name in ("problem", "decision", "corrected_key", "line_id")]
        if not isinstance(grid, Grid) or None in columns[1:]:
            raise InputError(
                f"{path} is not a review list: it needs the columns decision, corrected_key and line_id, "
                f"and has {listed(header)}. `secondmark grade --review FILE` writes one."
            )
        for number, cells, fault in fitted(grid, 0):
            where = f"{path}, {grid.place.lower()} {number}"
            if fault:
                raise InputError(f"{where}: {fault}.")
            problem, decision, key, line_id = ("" if at is None else as_text(cells[at]) for at in columns)
            if decision or key:
                yield where, problem, decision, key, line_id


def _is_filled_in(path: Path) -> bool:
    if is_stream(path) or not os.path.isfile(path) or not path.stat().st_size:
        return False
    try:
        return any(_filled_lines(path))
    except InputError:
        return True


def read_rulings(*paths: Path | str) -> dict[str, "Ruling"]:
    """By `problem_id`, from one list or several. Lines may be sorted or deleted, and columns moved or added."""
    from secondmark.records.rulings import Ruling

    keys: dict[str, str] = {}
    answers: dict[str, dict[str, Literal["correct", "incorrect"]]] = {}
    for where, problem, typed, key, line_id in chain.from_iterable(map(_filled_lines, map(Path, paths))):
        if (identified := _identify(line_id)) is None:
            raise InputError(f"{where}: its line_id is missing or was changed. Copy it from a fresh review list.")
        problem_id, group = identified
        decisions = answers.setdefault(problem_id, {})
        if typed:
            if (decision := _DECISIONS.get(typed.casefold().strip("'.! \ufe0f"))) is None:
                raise InputError(f"{where}: the decision {typed!r} must be `correct` or `incorrect`, or left empty.")
            if decisions.setdefault(group, decision) != decision:
                raise InputError(f"{where}: another line decides the same answer the other way. Keep one.")
        if key:
            if cause := damage_to(key, problem):
                raise InputError(f"{where}: the corrected key {key!r} {cause}. Type it after an apostrophe: '1/2")
            key = key.removeprefix("'").strip()
            if key and keys.setdefault(problem_id, key) != key:
                raise InputError(f"{where}: this problem has two corrected keys, {keys[problem_id]!r} and {key!r}.")
    return {problem_id: Ruling(key=keys.get(problem_id), answers=decided) for problem_id, decided in answers.items()}
