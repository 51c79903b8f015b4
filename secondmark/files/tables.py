"""Rows from a file, or from Python objects."""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from itertools import chain, islice
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from secondmark.errors import InputError, Message, Option
from secondmark.files import headers, quiz_exports
from secondmark.files.checks import Checker
from secondmark.files.conversion import mended
from secondmark.files.decimal_mark import decimal_mark_of
from secondmark.files.grids import Grid, fitted
from secondmark.files.input_file import FilePath, InputFile
from secondmark.files.json_reader import JsonRow
from secondmark.files.key_file import KEY_FILE, KeyFile
from secondmark.records.rows import Job, Row

_Fields = Iterator[tuple[int, dict[str, Any], str | None]]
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
    values: _Fields
    fields: Iterable[str]
    decimal_mark: str | None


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

    def open_table() -> Table:
        source = InputFile(path, encoding=encoding, sheet=sheet)
        return _table(source, job, columns, keys, decimal_mark)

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
    return (checker.row(*values) for values in _object_fields(numbered, job, _NO_COLUMNS))


def _table(source: InputFile, job: Job, columns: Mapping[str, str], keys: KeyFile | None, mark: str | None) -> Table:
    def opened() -> Iterator[Any]:
        """Yields the layout and then the rows; being started, it closes the file even if it is dropped."""
        with closing(source):
            content = source.content
            if isinstance(content, Grid):
                layout = _grid_layout(content, source.name, job, columns, keys, mark)
                checker = Checker(
                    job, place=content.place, decimal_mark=layout.decimal_mark, keys=keys, spreadsheet=True
                )
            else:
                layout = _json_layout(content, source, job, columns, keys, mark)
                checker = Checker(job, decimal_mark=mark, keys=keys)
            yield layout
            row = checker.row
            for line, values, fault in layout.values:
                yield row(line, values, fault)

    rows = opened()
    layout: _Layout = next(rows)
    notes = source.notes + layout.notes
    if layout.decimal_mark and not mark:
        read = "The file uses decimal commas, so 1,250 is read as 1.25. If not, give "
        notes.append(Message(read, Option("decimal_mark"), " '.'"))
    return Table(notes, rows, frozenset(layout.fields))


def _grid_layout(
    grid: Grid, name: str, job: Job, columns: Mapping[str, str], keys: KeyFile | None, mark: str | None
) -> _Layout:
    taken = headers.assign(grid.header, job, columns)
    long = headers.lacking(taken, job, keys is not None) is None
    export = quiz_exports.recognise(grid.header, columns, keys, long) if job == "grade" else None
    _require_columns(grid.header, taken, name, columns)
    notes = export.notes if export else _column_notes(grid.header, taken, name, job, keys)
    if not grid.sample:
        raise InputError(f"{name} has a header and no rows.")
    if export:
        # Moodle heads its grade column in the site's own convention.
        stated = "," if any(re.fullmatch(r"Grade/\d+,\d\d", cell) for cell in grid.header) else None
        mark = (
            mark or stated or decimal_mark_of(grid.delimiter, quiz_exports.teachers_cells(export, grid) + grid.header)
        )
        return _Layout(notes, quiz_exports.unfold(export, grid, mark), ("student", "question_id", "answer"), mark)
    teachers = [taken[field] for field in ("key", "problem") if field in taken]
    cells = (cells[at] for cells in grid.sample for at in teachers if at < len(cells))
    return _Layout(notes, _grid_fields(grid, job, taken), taken, mark or decimal_mark_of(grid.delimiter, cells))


def _grid_fields(grid: Grid, job: Job, taken: Mapping[str, int]) -> _Fields:
    # In a workbook nothing can slip sideways, so a note beside the table is one more column.
    header = grid.header if grid.delimiter else grid.header + [""] * (max(map(len, grid.sample)) - len(grid.header))
    names = headers.field_names(header, job, taken)
    unheaded = [name for name, cell in zip(names, header, strict=True) if not cell]
    for line, cells, fault in fitted(grid, taken["answer" if job == "grade" else "problem"] + 1):
        values = dict(zip(names, cells, strict=False))
        for name in unheaded:
            if values.get(name) == "":
                del values[name]
        yield line, values, fault


def _json_layout(
    items: Iterator[JsonRow],
    source: InputFile,
    job: Job,
    columns: Mapping[str, str],
    keys: KeyFile | None,
    mark: str | None,
) -> _Layout:
    # A pipe's first row is not kept waiting for its hundredth.
    head = list(islice(items, 1 if source.piped else 100))
    if not head:
        raise InputError(f"{source.name} is empty.")
    objects = [{"problem": value} if isinstance(value, str) else value for _, value, _ in head]
    shapes = dict.fromkeys(tuple(map(mended, value)) for value in objects if isinstance(value, dict))
    values = _object_fields(chain(head, items), job, columns)
    if not shapes:
        if source.piped:
            return _Layout([], values, (), mark)
        line, _, fault = head[0]
        raise InputError(f"{source.name} holds no JSON objects. Line {line}: {fault or 'it is not an object'}.")
    found = [(list(shape), headers.assign(shape, job, columns)) for shape in shapes]
    header, taken = max(found, key=lambda pair: (not headers.lacking(pair[1], job, bool(keys)), len(pair[1])))
    _require_columns(header, taken, source.name, columns)
    notes = _column_notes(header, taken, source.name, job, keys)
    return _Layout(notes, values, {field for _, fields in found for field in fields}, mark)


def _object_fields(items: Iterator[JsonRow], job: Job, columns: Mapping[str, str]) -> _Fields:
    """Each object has its own keys, so what they mean is worked out once for each shape."""
    shapes: dict[tuple[Any, ...], Callable[[Any], dict[str, Any]]] = {}
    for line, value, fault in items:
        if type(value) is not dict:
            if isinstance(value, str):
                value = {"problem": value}
            elif not isinstance(value, Mapping):
                yield line, {}, fault or "it is not an object with named fields"
                continue
        shape = tuple(value)
        if shape not in shapes:
            if len(shapes) >= _MAX_SHAPES:
                shapes.clear()
            try:
                shapes[shape] = _renamer([mended(str(name)) for name in shape], shape, job, columns)
            except InputError as error:
                yield line, {}, str(error).removesuffix(".")
                continue
        yield line, shapes[shape](value), None


def _renamer(
    header: list[str], shape: tuple[Any, ...], job: Job, columns: Mapping[str, str]
) -> Callable[[Any], dict[str, Any]]:
    names = headers.field_names(header, job, headers.assign(header, job, columns))
    return dict if tuple(names) == shape else lambda value: dict(zip(names, value.values(), strict=True))


def _require_columns(header: list[str], taken: Mapping[str, int], name: str, columns: Mapping[str, str]) -> None:
    if absent := [column for field, column in columns.items() if field not in taken]:
        raise InputError(f"{name} has no column {headers.listed(absent)}. Its columns are: {headers.listed(header)}.")


def _column_notes(header: list[str], taken: Mapping[str, int], name: str, job: Job, keys: KeyFile | None) -> list[str]:
    if field := headers.lacking(taken, job, keys is not None):
        wanted = "the problem or the key" if (job, field) == ("grade", "problem") else f"the {field}"
        wide = Message(", or, if each question has its own column, give ", KEY_FILE)
        raise InputError(
            f"{name} has no column for {wanted}. Its columns are: {headers.listed(header)}. Say which it is with ",
            Message(headers.COLUMN, f" {field}=HEADER", wide if field == "answer" and not keys else "", "."),
        )
    ours = (field if header[at] == field else f"{field} from {header[at]!r}" for field, at in taken.items())
    others = [cell for at, cell in enumerate(header) if cell and at not in taken.values()]
    notes = [f"Columns: {', '.join(ours)}." + (f" Passed through: {headers.listed(others, 10)}." if others else "")]
    answer = headers.find(others, ["answer"])
    if job == "solve" and "key" not in taken and answer is not None:
        unused = f"{others[answer]!r} is not used as a key. To score against it, add "
        notes.append(Message(unused, headers.COLUMN, f" key={others[answer]}"))
    return notes
