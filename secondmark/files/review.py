"""The review list as a file: its columns, its line ids, and the rulings read back from it."""

import base64
import os
import re
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, fields
from itertools import chain, count
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

import orjson

from secondmark.errors import InputError
from secondmark.files.atomic import is_stream
from secondmark.files.conversion import as_text
from secondmark.files.grids import Grid, fitted
from secondmark.files.headers import find, folded, listed
from secondmark.files.input_file import FilePath, InputFile
from secondmark.files.sheet_writer import SHEETS, OutputFile, open_sheet
from secondmark.files.spreadsheet_damage import damage_to
from secondmark.records import format1
from secondmark.records.rulings import Decision, Ruling

_DECISIONS: dict[str, Decision] = {
    **dict.fromkeys("correct right yes y ok true 1 accept ✓ ✔ √ 对 正确".split(), "correct"),  # noqa: SIM905
    **dict.fromkeys("incorrect wrong no n false 0 reject ✗ ✘ 错 错误".split(), "incorrect"),  # noqa: SIM905
}
# What Excel would show as a date, a time or a rounded number.
_FRAGILE = re.compile(r"\d+ ?[-/:] ?\d+(?:[-/:]\d+)?|\d{12,}|\d+ \d+/\d+")
_MAX_LINE_ID = 1_000_000


@dataclass(kw_only=True)
class ReviewLine:
    """Its fields are the columns, in order."""

    question: str | None
    problem: str
    reference: str | None
    answer: str | None
    count: int
    decision: str = ""
    corrected_key: str = ""
    reason: str
    work: str | None
    pupils: str
    line_id: str


class ReviewSheet(OutputFile):
    """Never replaces a list that has been filled in."""

    def __init__(self, path: Path, inputs: Sequence[Path]) -> None:
        if _is_filled_in(Path(path)):
            raise InputError(
                f"{path} holds a teacher's decisions, or is not a review list, and would be overwritten. "
                "Give the new review list another name."
            )
        super().__init__(path, SHEETS, inputs)

    def _lines(self) -> Iterator[ReviewLine]:
        raise NotImplementedError

    def _kept(self, text: str | None) -> str | None:
        return f"'{text}" if text and self._kind != "xlsx" and _FRAGILE.fullmatch(text) else text

    def _finish(self) -> None:
        header = [column.name for column in fields(ReviewLine)]
        sheet = open_sheet(self._output.file, self._kind, "Review", header, {"decision": ("correct", "incorrect")})
        sheet.add(map(attrgetter(*header), self._lines()))
        sheet.finish()
        instead = None
        if self.path and _is_filled_in(self.path):  # While this run was going on.
            names = (self.path.with_stem(f"{self.path.stem}-{number}") for number in count(2))
            instead = next(name for name in names if not os.path.lexists(name))
            print(f"{self.path} has been filled in meanwhile, so the new review list is {instead}.", file=sys.stderr)
        self._output.commit(instead)


class LineId(NamedTuple):
    problem_id: str
    group: str
    about_work: bool | None = None
    """The first release left it out."""


def line_id(problem_id: str, group: str, about_work: bool) -> str:
    """Carries the answer itself, in letters that no spreadsheet changes, with zlib's checksum."""
    return "L" + base64.b32encode(zlib.compress(orjson.dumps([problem_id, group, about_work]))).decode().rstrip("=")


def _identify(line: str) -> LineId | None:
    try:
        packed = base64.b32decode(line[1:] + "=" * (-len(line[1:]) % 8), casefold=True)
        unpacker = zlib.decompressobj()
        found = LineId(*orjson.loads(unpacker.decompress(packed, _MAX_LINE_ID)))
    except (ValueError, TypeError, zlib.error):
        return None
    return found if unpacker.eof else None


def _filled_lines(path: FilePath) -> Iterator[tuple[str, str, str, str, str]]:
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
            problem, decision, key, line = ("" if at is None else as_text(cells[at]) for at in columns)
            if decision or key:
                yield where, problem, decision, key, line


def _is_filled_in(path: Path) -> bool:
    if is_stream(path) or not os.path.isfile(path) or not path.stat().st_size:
        return False
    try:
        return any(_filled_lines(path))
    except InputError:
        return True


def read_rulings(*paths: FilePath) -> dict[str, Ruling]:
    """By `problem_id`, from one list or several. Lines may be sorted or deleted, and columns moved or added."""
    keys: dict[str, str] = {}
    answers: dict[str, dict[str, Decision]] = {}
    works: dict[str, dict[str, Decision]] = {}
    old: set[str] = set()
    for where, problem, typed, key, line in chain.from_iterable(map(_filled_lines, paths)):
        if (identified := _identify(line)) is None:
            raise InputError(f"{where}: its line_id is missing or was changed. Copy it from a fresh review list.")
        problem_id, group, about_work = identified
        if about_work is None:
            about_work = format1.names_work(group)
            old.add(problem_id)
        decisions = (works if about_work else answers).setdefault(problem_id, {})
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
    return {
        name: Ruling(
            key=keys.get(name), answers=answers.get(name, {}), works=works.get(name, {}), whatever_the_rules=name in old
        )
        for name in answers | works
    }
