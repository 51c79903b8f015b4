"""Rows from a file, or from Python objects."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from itertools import chain, islice, starmap
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from secondmark.errors import InputError, Message, Option
from secondmark.files import headers
from secondmark.files.checks import Checker
from secondmark.files.conversion import mended
from secondmark.files.decimal_mark import decimal_mark_of, doubting_points, writes_commas
from secondmark.files.exports.systems import recognise
from secondmark.files.grids import Grid, fitted
from secondmark.files.input_file import FilePath, InputFile
from secondmark.files.json_reader import JsonRow
from secondmark.files.key_file import KEY_FILE, KeyFile
from secondmark.files.rule_columns import RuleColumns
from secondmark.files.rule_reader import RULES, fault_of, require_rule_columns, row_rules, rule_columns
from secondmark.records.rows import Job, Row
from secondmark.records.rules import NO_RULES, Rules

_Fields = Iterator[tuple[int, dict[str, Any], str | None, Rules]]
_NO_COLUMNS: Mapping[str, str] = MappingProxyType({})
_MAX_SHAPES = 1000


class Table(NamedTuple):
    notes: list[str]
    """Which columns were taken for what."""
    rows: Iterator[Row]
    fields: frozenset[str]
    """Those of our fields for which the file has a column."""


class _Layout(NamedTuple):
    notes: list[str]
    rows: Iterator[Row]
    fields: Iterable[str]
    decimal_mark: str | None


class _Reading(NamedTuple):
    """How the user asked for a file to be read."""

    job: Job
    columns: Mapping[str, str] = _NO_COLUMNS
    rule_columns: Mapping[str, str] = _NO_COLUMNS
    keys: KeyFile | None = None
    decimal_mark: str | None = None


def read_table(
    path: FilePath,
    job: Job,
    *,
    columns: Mapping[str, str] = _NO_COLUMNS,
    key_file: FilePath | None = None,
    decimal_mark: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> Table:
    """Raises `InputError` at once for a file that cannot be used. A row that cannot has its `error` set."""
    if decimal_mark not in (None, ".", ","):
        raise InputError(f'The decimal mark must be "." or ",", not {decimal_mark!r}.')
    keys = KeyFile(key_file, decimal_mark) if key_file else None
    for_rules = {field: header for field, header in columns.items() if field in RULES and job == "grade"}
    for_fields = {field: header for field, header in columns.items() if field not in for_rules}
    reading = _Reading(job, for_fields, for_rules, keys, decimal_mark)

    def open_table() -> Table:
        return _table(InputFile(path, encoding=encoding, sheet=sheet), reading)

    table = open_table()
    if keys and Path(path).is_file():
        # A pass of its own, so that a key which fits no question is known before any model call is spent.
        deque(table.rows, maxlen=0)
        notes = keys.notes()
        table = open_table()
        table.notes.extend(notes)
    return table


def rows_from(items: Iterable[Mapping[str, Any] | str], job: Job, place: str = "Row") -> Iterator[Row]:
    """The same names and checks as for a file. A str is a problem. With no `place`, errors give no row's number."""
    checker = Checker(job, place=place)
    numbered = ((number, item, None) for number, item in enumerate(items, 1))
    return starmap(checker.row, _object_fields(numbered, _Reading(job)))


def _table(source: InputFile, reading: _Reading) -> Table:
    def opened() -> Iterator[Any]:
        """Yields the layout and then the rows; being started, it closes the file even if it is dropped."""
        with closing(source):
            content = source.content
            if isinstance(content, Grid):
                layout = _grid_layout(content, source, reading)
            else:
                layout = _json_layout(content, source, reading)
            yield layout
            yield from layout.rows

    rows = opened()
    layout: _Layout = next(rows)
    notes = source.notes + layout.notes
    if layout.decimal_mark and not reading.decimal_mark:
        read = "The file uses decimal commas, so 1,250 is read as 1.25. If not, give "
        notes.append(Message(read, Option("decimal_mark"), " '.'"))
    return Table(notes, rows, frozenset(layout.fields))


def _grid_layout(grid: Grid, source: InputFile, reading: _Reading) -> _Layout:
    job, columns, for_rules, keys, mark = reading
    taken = headers.assign(grid.header, job, columns)
    long = headers.lacking(taken, job, keys is not None) is None
    export = recognise(grid, columns, keys, long) if job == "grade" else None
    _require_columns(grid.header, taken, source.name, columns)
    require_rule_columns(grid.header, for_rules, source.name)
    if not export:
        _require_fields(grid.header, taken, source.name, job, keys)
    elif any(for_rules.values()):
        raise InputError(f"{source.name} is {export.title}, whose questions take their rules from ", KEY_FILE, ".")
    if not grid.sample:
        raise InputError(f"{source.name} has a header and no rows.")
    shown_keys = export.keys_shown() if export else _sampled(grid, taken.get("key"))
    others = grid.header if export else _sampled(grid, taken.get("problem"))
    mark = mark or (export.decimal_mark if export else None) or decimal_mark_of(grid.delimiter, shown_keys + others)
    checker = Checker(job, place=grid.place, decimal_mark=mark, keys=keys, spreadsheet=True)
    if export:
        export.decimal_mark = mark
        notes, rows = [export.summary(), *export.notes], export.rows(checker)
    else:
        notes, values = _plain_table(grid, source, reading._replace(decimal_mark=mark), taken)
        rows = starmap(checker.row, values)
    if job == "grade" and mark is None and (writes_commas(shown_keys) or (keys and keys.writes_commas)):
        rows = map(doubting_points, rows)
    return _Layout(notes, rows, ("student", "question_id", "answer") if export else taken, mark)


def _sampled(grid: Grid, at: int | None) -> list[Any]:
    return [] if at is None else [cells[at] for cells in grid.sample if at < len(cells)]


def _plain_table(
    grid: Grid, source: InputFile, reading: _Reading, taken: Mapping[str, int]
) -> tuple[list[str], _Fields]:
    job = reading.job
    if job == "solve":
        return _column_notes(grid.header, taken, job), _grid_fields(grid, job, taken, None)
    rules = RuleColumns(grid, taken, reading.rule_columns, reading.decimal_mark)
    if rules.columns:
        # A pass of its own, since the last row can show that a column is no rule.
        rules.survey(fitted(grid, taken["answer"] + 1))
        grid = source.grid_again(grid)
    notes = _column_notes(grid.header, {**taken, **rules.columns}, job) + rules.notes()
    return notes, _grid_fields(grid, job, taken, rules.rules_of if rules.columns else None)


def _grid_fields(
    grid: Grid, job: Job, taken: Mapping[str, int], rules_of: Callable[[list[Any]], Rules] | None
) -> _Fields:
    # In a workbook nothing can slip sideways, so a note beside the table is one more column.
    header = grid.header if grid.delimiter else grid.header + [""] * (max(map(len, grid.sample)) - len(grid.header))
    names = headers.field_names(header, job, taken)
    unheaded = [name for name, cell in zip(names, header, strict=True) if not cell]
    for line, cells, fault in fitted(grid, taken["answer" if job == "grade" else "problem"] + 1):
        values = dict(zip(names, cells))  # noqa: B905 - a keyword here costs 3% of reading a file.
        for name in unheaded:
            if values.get(name) == "":
                del values[name]
        yield line, values, fault, rules_of(cells) if rules_of else NO_RULES


def _json_layout(items: Iterator[JsonRow], source: InputFile, reading: _Reading) -> _Layout:
    job, columns, for_rules, keys, mark = reading
    # A pipe's first row is not kept waiting for its hundredth.
    head = list(islice(items, 1 if source.piped else 100))
    if not head:
        raise InputError(f"{source.name} is empty.")
    objects = [{"problem": value} if isinstance(value, str) else value for _, value, _ in head]
    shapes = dict.fromkeys(tuple(map(mended, value)) for value in objects if isinstance(value, dict))
    rows = starmap(Checker(job, decimal_mark=mark, keys=keys).row, _object_fields(chain(head, items), reading))
    if not shapes:
        if source.piped:
            return _Layout([], rows, (), mark)
        line, _, fault = head[0]
        raise InputError(f"{source.name} holds no JSON objects. Line {line}: {fault or 'it is not an object'}.")
    found = [(list(shape), headers.assign(shape, job, columns)) for shape in shapes]
    header, taken = max(found, key=lambda pair: (not headers.lacking(pair[1], job, bool(keys)), len(pair[1])))
    _require_columns(header, taken, source.name, columns)
    _require_fields(header, taken, source.name, job, keys)
    require_rule_columns(list(dict.fromkeys(chain(*shapes))), for_rules, source.name)
    rules = rule_columns(header, for_rules) if job == "grade" else {}
    notes = _column_notes(header, taken | rules, job)
    return _Layout(notes, rows, {field for _, fields in found for field in fields}, mark)


class _Shape(NamedTuple):
    renamed: Callable[[Any], dict[str, Any]]
    rules: list[tuple[str, str]]
    """Each rule that it holds, and the field's name."""


def _object_fields(items: Iterator[JsonRow], reading: _Reading) -> _Fields:
    """Each object has its own keys, so what they mean is worked out once for each shape."""
    shapes: dict[tuple[Any, ...], _Shape] = {}
    for line, value, fault in items:
        if type(value) is not dict:
            if isinstance(value, str):
                value = {"problem": value}
            elif not isinstance(value, Mapping):
                yield line, {}, fault or "it is not an object with named fields", NO_RULES
                continue
        names = tuple(value)
        if names not in shapes:
            if len(shapes) >= _MAX_SHAPES:
                shapes.clear()
            try:
                shapes[names] = _shape(names, reading)
            except InputError as error:
                yield line, {}, str(error).removesuffix("."), NO_RULES
                continue
        renamed, rule_fields = shapes[names]
        values, rules, fault = renamed(value), NO_RULES, None
        if rule_fields:
            mark = "," if (values.get("decimal_mark") or reading.decimal_mark) == "," else None
            try:
                rules = row_rules([(rule, values[name]) for rule, name in rule_fields], values.get("key"), mark)
            except InputError as error:
                fault = fault_of(error)
        yield line, values, fault, rules


def _shape(given: tuple[Any, ...], reading: _Reading) -> _Shape:
    header, job = [mended(str(name)) for name in given], reading.job
    taken = headers.assign(header, job, reading.columns)
    names = headers.field_names(header, job, taken)
    rules = rule_columns(header, reading.rule_columns) if job == "grade" else {}
    return _Shape(
        dict if tuple(names) == given else lambda value: dict(zip(names, value.values(), strict=True)),
        [(rule, names[at]) for rule, at in rules.items() if at not in taken.values()],
    )


def _require_columns(header: list[str], taken: Mapping[str, int], name: str, columns: Mapping[str, str]) -> None:
    if absent := [column for field, column in columns.items() if field not in taken]:
        raise InputError(f"{name} has no column {headers.listed(absent)}. Its columns are: {headers.listed(header)}.")


def _require_fields(header: list[str], taken: Mapping[str, int], name: str, job: Job, keys: KeyFile | None) -> None:
    if field := headers.lacking(taken, job, keys is not None):
        wanted = "the problem or the key" if (job, field) == ("grade", "problem") else f"the {field}"
        wide = Message(", or, if each question has its own column, give ", KEY_FILE)
        raise InputError(
            f"{name} has no column for {wanted}. Its columns are: {headers.listed(header)}. Say which it is with ",
            Message(headers.COLUMN, f" {field}=HEADER", wide if field == "answer" and not keys else "", "."),
        )


def _column_notes(header: list[str], taken: Mapping[str, int], job: Job) -> list[str]:
    ours = (field if header[at] == field else f"{field} from {header[at]!r}" for field, at in taken.items())
    others = [cell for at, cell in enumerate(header) if cell and at not in taken.values()]
    notes = [f"Columns: {', '.join(ours)}." + (f" Passed through: {headers.listed(others, 10)}." if others else "")]
    answer = headers.find(others, ["answer"])
    if job == "solve" and "key" not in taken and answer is not None:
        unused = f"{others[answer]!r} is not used as a key. To score against it, add "
        notes.append(Message(unused, headers.COLUMN, f" key={others[answer]}"))
    return notes
