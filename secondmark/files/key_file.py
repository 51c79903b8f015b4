"""A key file, and which of its entries belongs to which question."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from functools import lru_cache
from typing import Any, NamedTuple

from secondmark.errors import InputError, Option, blaming
from secondmark.files.conversion import as_text, without_point
from secondmark.files.decimal_mark import decimal_mark_of, respelt
from secondmark.files.grids import Grid, fitted
from secondmark.files.headers import NAMES, find, folded, listed
from secondmark.files.input_file import FilePath, InputFile
from secondmark.files.json_reader import JsonRow
from secondmark.files.spreadsheet_damage import damage_to

KEY_FILE = Option("key", is_file=True)
_LABEL = re.compile(r"(?:q|question|problem|response|item|no\.?|#|第)? ?(\d{1,9}(?:[a-f]|\([a-z]\))?)[题.)]?", re.I)
_NUMBERED = re.compile(r"(?:q|question ?)?(\d{1,9}[a-f]?)(?:[.):] +|、)(?=\S)(.+)", re.IGNORECASE | re.DOTALL)
_KEY = (*NAMES["key"], *folded("answer|solution|答案"))
_ID = (*NAMES["question_id"], *folded("id|number|no|item|header|column"))


def is_label(text: str) -> bool:
    """Whether this names a question, as "Q3" does, and does not state it."""
    return len(text) < 20 and _LABEL.fullmatch(text) is not None


def numbered(header: str) -> tuple[str, str]:
    """The id, if it has one, and the text of a header such as "3. Solve 2x = 8"."""
    found = _NUMBERED.fullmatch(header)
    return (found[1], found[2]) if found else ("", header)


@lru_cache(maxsize=4096)
def _lookup_form(text: str) -> str:
    """Signs are kept, and so are powers: "3 + 4" is not "3 - 4", nor "2³" "23"."""
    label = _LABEL.fullmatch(text)
    plain = unicodedata.normalize("NFKC", label[1]) if label else unicodedata.normalize("NFC", text)
    return " ".join(plain.lower().split())


class _Entry(NamedTuple):
    name: str
    key: str
    problem: str


class KeyFile:
    @blaming("key")
    def __init__(self, path: FilePath, decimal_mark: str | None = None) -> None:
        self.name = str(path)
        self._mark = decimal_mark
        self._entries: dict[str, _Entry | None] = {}
        """None where entries with different ids share a text, and have different keys."""
        self._unused: dict[_Entry, None] = {}
        self._unkeyed: dict[str, None] = {}
        self._problems: dict[_Entry, str] = {}
        with closing(InputFile(path)) as source:
            content = source.content
            self._spreadsheet = isinstance(content, Grid)
            for line, cells in self._from_grid(content) if isinstance(content, Grid) else self._from_json(content):
                self._add(line, cells)
        if not self._entries:
            raise InputError(f"{path} holds no keys. It needs the columns `question` and `key`.")
        self.size = len(self._unused)

    def _columns(self, header: list[str]) -> list[int | None]:
        columns = [find(header, names) for names in (_ID, NAMES["problem"], _KEY)]
        if columns[2] is None or columns[:2] == [None, None]:
            raise InputError(f"{self.name} needs the columns `question` and `key`. It has: {listed(header)}.")
        return columns

    def _from_grid(self, grid: Grid) -> Iterator[tuple[int, list[Any]]]:
        columns = self._columns(grid.header)
        keys = (cell for cells in grid.sample for cell in cells[columns[2] :][:1])
        self._mark = self._mark or decimal_mark_of(grid.delimiter, keys)
        for line, cells, fault in fitted(grid, 0):
            if fault:
                raise InputError(f"{self.name}, line {line}: {fault}.")
            yield line, [None if at is None else cells[at] for at in columns]

    def _from_json(self, items: Iterator[JsonRow]) -> Iterator[tuple[int, list[Any]]]:
        for line, value, fault in items:
            if fault or not isinstance(value, dict):
                raise InputError(f"{self.name}, line {line}: {fault or 'it is not an object'}.")
            if find(list(value), _KEY) is None:  # {"4101": "12 TB", ...}
                yield from ((line, [None, question, key]) for question, key in value.items())
            else:
                cells = list(value.values())
                yield line, [None if at is None else cells[at] for at in self._columns(list(value))]

    def _add(self, line: int, cells: list[Any]) -> None:
        try:
            question_id, problem = as_text(cells[0]), as_text(cells[1])
            parts = cells[2] if isinstance(cells[2], list) else [cells[2]]
            key = ", ".join(as_text(part, self._mark) for part in parts)
        except ValueError as error:
            raise InputError(f"{self.name}, line {line}: a field {error}.") from None
        if not key:
            return
        if not question_id:
            question_id, problem = numbered(problem)
        name = without_point(question_id or problem)
        if not name:
            raise InputError(f"{self.name}, line {line}: the key {key!r} has no question.")
        entry = _Entry(name, key, problem if question_id and not is_label(problem) else "")
        earlier = self._entries.setdefault(_lookup_form(name), entry)
        if earlier and earlier.key != key:
            raise InputError(f"{self.name}, line {line}: {name!r} has two keys, {earlier.key!r} and {key!r}. Keep one.")
        self._unused[earlier or entry] = None
        if entry.problem:
            same_text = self._entries.setdefault(_lookup_form(problem), entry)
            if same_text and same_text.key != key:
                self._entries[_lookup_form(problem)] = None

    def match(self, *names: str | None) -> _Entry | None:
        """The entry for the first of a question's names that has one."""
        for name in names:
            if name and (entry := self._entries.get(_lookup_form(name))):
                self._unused.pop(entry, None)
                return entry
        return None

    def fill(self, fields: dict[str, Any], has_id: bool) -> str | None:
        """Gives a row its key, which outranks one that it has. Returns a doubt about that key."""
        problem, row_id = fields.get("problem", ""), fields["id"]
        number, text = numbered(problem)
        question_id = fields.get("question_id") or number
        entry = self.match(text, question_id or (str(row_id) if has_id else None))
        if entry is None:
            if "key" not in fields and (problem or question_id):
                self._unkeyed[problem or question_id or ""] = None
            return None
        if text and _lookup_form(first := self._problems.setdefault(entry, text)) != _lookup_form(text):
            raise InputError(
                f"The entry {entry.name!r} of {self.name} would be the key of different problems: "
                f"{listed([first, text])}. Name each problem there by its text.",
                field="key",
            )
        fields["key"] = respelt(entry.key, self._mark, fields.get("decimal_mark"))
        if entry.problem:
            fields.setdefault("problem", entry.problem)
        cause = self._spreadsheet and damage_to(entry.key, fields.get("problem", ""))
        return f"The key {entry.key!r} in the key file {cause}." if cause else None

    @blaming("key")
    def notes(self) -> list[str]:
        """Once every row has been filled."""
        unused = [entry.name for entry in self._unused]
        if len(unused) == self.size:
            raise InputError(
                f"No entry of {self.name} matches a question. It has {listed(unused, 5)}, and the questions without "
                f"a key are {listed(list(self._unkeyed), 5)}. Name each by its id, its header or its text."
            )
        notes = [f"Took the keys from {self.name}."]
        if unused:
            notes.append(f"These entries of {self.name} match no question: {listed(unused, 10)}.")
        if self._unkeyed:
            notes.append(f"These questions have no key: {listed(list(self._unkeyed), 10)}.")
        return notes
