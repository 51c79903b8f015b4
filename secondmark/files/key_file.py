"""A key file, with its keys and rules, and which of its entries belongs to which question."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any, NamedTuple

from secondmark.answers.forms import is_form
from secondmark.errors import InputError, Option, blaming
from secondmark.files.conversion import as_text, without_point
from secondmark.files.decimal_mark import decimal_mark_of, respelt, writes_commas
from secondmark.files.grids import Grid, fitted
from secondmark.files.headers import NAMES, find, folded, listed
from secondmark.files.input_file import FilePath, InputFile
from secondmark.files.json_reader import JsonRow
from secondmark.files.labels import is_label, lookup_form, numbered
from secondmark.files.pupils import is_class_name
from secondmark.files.question_columns import with_questions
from secondmark.files.rule_names import key_file_rules, near_misses, nested_rules
from secondmark.files.rule_reader import read_rules
from secondmark.files.spreadsheet_damage import damage_to
from secondmark.records.rules import NO_RULES, Rules

KEY_FILE = Option("key", is_file=True)
_KEY = (*NAMES["key"], *folded("answer|solution|答案"))
_ID = (*NAMES["question_id"], "id")
_ABOUT_QUESTION = ("question_id", "problem")
_OR_ID = folded("number|no|item|header|column")


class _Entry(NamedTuple):
    name: str
    key: str
    """Empty where only rules are given."""
    problem: str
    rules: Rules
    parts: tuple[str, ...]


class _Line(NamedTuple):
    number: int
    question_id: Any
    problem: Any
    key: Any
    rules: dict[str, Any]
    headers: dict[str, str]
    """Of the columns that hold its rules."""


class _Columns(NamedTuple):
    header: list[str]
    fields: dict[str, int]
    rules: dict[str, int]

    def line(self, number: int, cells: list[Any]) -> _Line:
        given = {field: cells[at] for field, at in self.fields.items()}
        rules = {rule: cells[at] for rule, at in self.rules.items()}
        headers = {rule: self.header[at] for rule, at in self.rules.items()}
        return _Line(number, given.get("question_id"), given.get("problem"), given.get("key"), rules, headers)


class Filled(NamedTuple):
    """What a row gets from its entry, beside its fields."""

    rules: Rules
    parts: tuple[str, ...] | None = None
    """None where the row keeps its own key."""
    doubt: str | None = None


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
        self._ignored: dict[str, None] = {}
        """The headers of the columns that are not used."""
        with closing(InputFile(path)) as source:
            content = source.content
            self._spreadsheet = isinstance(content, Grid)
            for line in self._from_grid(content) if isinstance(content, Grid) else self._from_json(content):
                self._add(line)
        if not self._entries:
            raise InputError(f"{path} holds no keys. It needs the columns `question` and `key`.")
        self.size = len(self._unused)
        self.writes_commas = writes_commas(entry.key for entry in self._unused)
        self._holds = " and ".join(
            what
            for what, is_held in (
                ("keys", any(entry.key for entry in self._unused)),
                ("rules", any(entry.rules != NO_RULES for entry in self._unused)),
            )
            if is_held
        )

    def _columns(self, header: list[str], rows: list[list[Any]]) -> _Columns:
        found = {"question_id": find(header, _ID), "problem": find(header, NAMES["problem"]), "key": find(header, _KEY)}
        fields, rules = {field: at for field, at in found.items() if at is not None}, key_file_rules(header)
        fields = with_questions(["" if at in rules.values() else cell for at, cell in enumerate(header)], rows, fields)
        if "question_id" not in fields and (at := find(header, _OR_ID)) is not None:
            fields["question_id"] = at
        unknown = [cell for at, cell in enumerate(header) if cell and at not in (*fields.values(), *rules.values())]
        # Beside rules, a column that we do not know is more likely the key than a remark.
        if ("key" not in fields and (unknown or not rules)) or not fields.keys() - {"key"}:
            raise InputError(f"{self.name} needs the columns `question` and `key`. It has: {listed(header)}.")
        self._ignored |= dict.fromkeys(unknown)
        return _Columns(header, fields, rules)

    def _from_grid(self, grid: Grid) -> Iterator[_Line]:
        rows = list(fitted(grid, 0))
        columns = self._columns(grid.header, grid.sample)
        shown = [at for field, at in (columns.fields | columns.rules).items() if field not in _ABOUT_QUESTION]
        self._mark = self._mark or decimal_mark_of(grid.delimiter, (row[1][at] for row in rows for at in shown))
        named_at = columns.fields.get("question_id", columns.fields.get("problem", 0))
        form_at = columns.rules.get("form")
        if form_at is not None and _is_one_class([cells[form_at] for _, cells, _ in rows if cells[named_at] != ""]):
            self._ignored[grid.header[columns.rules.pop("form")]] = None
        for number, cells, fault in rows:
            if fault:
                raise InputError(f"{self.name}, line {number}: {fault}.")
            yield columns.line(number, cells)

    def _from_json(self, items: Iterator[JsonRow]) -> Iterator[_Line]:
        for number, value, fault in items:
            if fault or not isinstance(value, dict):
                raise InputError(f"{self.name}, line {number}: {fault or 'it is not an object'}.")
            entries = [value]
            if find(list(value), _KEY) is None and not key_file_rules(list(_flattened(value))):
                # {"4101": "12 TB", "4102": {"key": "3/4", "marks": 2}}
                entries = [{"question": q} | (v if isinstance(v, dict) else {"key": v}) for q, v in value.items()]
            for entry in map(_flattened, entries):
                cells = list(entry.values())
                yield self._columns(list(entry), [cells]).line(number, cells)

    def _add(self, given: _Line) -> None:
        line = given.number
        try:
            question_id, problem = as_text(given.question_id), as_text(given.problem)
            parts = tuple(as_text(part, self._mark) for part in given.key) if isinstance(given.key, list) else ()
            key = ", ".join(parts) if isinstance(given.key, list) else as_text(given.key, self._mark)
            rules = read_rules(given.rules.items(), given.key, self._mark)
        except ValueError as error:
            raise InputError(f"{self.name}, line {line}: a field {error}.") from None
        except InputError as error:
            column = listed([given.headers[str(error.message.field)]])
            raise InputError(f"{self.name}, line {line}, column {column}: {error}.") from None
        if not key and rules == NO_RULES:
            return
        if not question_id:
            question_id, problem = numbered(problem)
        name = without_point(question_id or problem)
        if not name and not key:  # A total of the marks.
            return
        if not name:
            raise InputError(f"{self.name}, line {line}: the key {key!r} has no question.")
        entry = _Entry(name, key, problem if question_id and not is_label(problem) else "", rules, parts)
        earlier = self._entries.setdefault(lookup_form(name), entry)
        if earlier and earlier.key != key:
            raise InputError(f"{self.name}, line {line}: {name!r} has two keys, {earlier.key!r} and {key!r}. Keep one.")
        if earlier and earlier.rules != rules:
            raise InputError(f"{self.name}, line {line}: {name!r} has two entries with different rules. Keep one.")
        self._unused[earlier or entry] = None
        if entry.problem:
            same_text = self._entries.setdefault(lookup_form(problem), entry)
            if same_text and (same_text.key, same_text.rules) != (key, rules):
                self._entries[lookup_form(problem)] = None

    def match(self, *names: str | None) -> _Entry | None:
        """The entry for the first of a question's names that has one."""
        for name in names:
            if name and (entry := self._entries.get(lookup_form(name))):
                self._unused.pop(entry, None)
                return entry
        return None

    def fill(self, fields: dict[str, Any], has_id: bool) -> Filled | None:
        """Gives a row its key, which outranks one that it has."""
        problem, row_id = fields.get("problem", ""), fields["id"]
        number, text = numbered(problem)
        question_id = fields.get("question_id") or number
        entry = self.match(text, question_id or (str(row_id) if has_id else None))
        if entry and entry.problem:
            fields.setdefault("problem", entry.problem)
        if entry is None or not entry.key:
            if "key" not in fields and (problem or question_id):
                self._unkeyed[problem or question_id or ""] = None
            return Filled(self._rules_for(entry, fields)) if entry else None
        if text and lookup_form(first := self._problems.setdefault(entry, text)) != lookup_form(text):
            raise InputError(
                f"The entry {entry.name!r} of {self.name} would be the key of different problems: "
                f"{listed([first, text])}. Name each problem there by its text, or leave the key out.",
                field="key",
            )
        mark = fields.get("decimal_mark")
        fields["key"] = respelt(entry.key, self._mark, mark)
        cause = self._spreadsheet and damage_to(entry.key, fields.get("problem", ""))
        return Filled(
            self._rules_for(entry, fields),
            tuple(respelt(part, self._mark, mark) for part in entry.parts),
            f"The key {entry.key!r} in the key file {cause}." if cause else None,
        )

    def _rules_for(self, entry: _Entry, fields: dict[str, Any]) -> Rules:
        if not entry.rules.accept:
            return entry.rules
        accept = (respelt(text, self._mark, fields.get("decimal_mark")) for text in entry.rules.accept)
        return entry.rules._replace(accept=tuple(accept))

    @blaming("key")
    def notes(self) -> list[str]:
        """Once every row has been filled."""
        unused = [entry.name for entry in self._unused]
        if len(unused) == self.size:
            raise InputError(
                f"No entry of {self.name} matches a question. It has {listed(unused, 5)}, and the questions without "
                f"a key are {listed(list(self._unkeyed), 5)}. Name each by its id, its header or its text."
            )
        notes = [f"Took the {self._holds} from {self.name}."]
        if self._ignored:
            notes.append(f"These columns of {self.name} are not used: {listed(list(self._ignored))}.")
            notes += near_misses((header for header in self._ignored if not key_file_rules([header])), ())
        if unused:
            notes.append(f"These entries of {self.name} match no question: {listed(unused, 10)}.")
        if self._unkeyed:
            notes.append(f"These questions have no key: {listed(list(self._unkeyed), 10)}.")
        return notes


def _flattened(entry: dict[str, Any]) -> dict[str, Any]:
    if nested := dict(nested_rules(entry.get("rules"))):
        return nested | {name: value for name, value in entry.items() if name != "rules"}
    return entry


def _is_one_class(cells: list[Any]) -> bool:
    """Whether every entry's `Form` names the class that sat the test."""
    first, *others = {as_text(cell) for cell in cells} or {""}
    return not others and is_class_name(first) and not is_form(first.lower())
