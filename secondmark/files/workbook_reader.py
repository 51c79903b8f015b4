"""A sheet of a workbook, with each number as the person typed it: 50% is not 0.5."""

import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import IO, Any
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from secondmark.errors import InputError, Message, Option
from secondmark.files.grids import HEAD_ROWS, Grid, GridRow, grid_from, header_rank
from secondmark.files.headers import listed

# Calamine holds a sheet as one rectangle, at 32 bytes a cell.
_MAX_CELLS = 50_000_000
_MAX_UNPACKED = 2_000_000_000
_BUILT_IN_FORMATS = {"9": "0%", "10": "0.00%", "12": "# ?/?", "13": "# ??/??"}
_LITERALS = re.compile(r'"[^"]*"|\\.|\[[^]]*]')
_DIMENSION = re.compile(rb'dimension ref="[A-Z]+\d+:([A-Z]+)(\d+)"')
_UNCALCULATED = re.compile(rb'r="([A-Z]+)(\d+)"(?![^>]*t="str")[^>]*><f[^>]*>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')

_Formats = dict[int, dict[int, str]]
"""By row from 1 and column from 0: "%", "/" for a fraction, or "=" for a formula that was saved without its value."""


def workbook_grid(file: IO[bytes], name: str, wanted: str | None, notes: list[str]) -> Grid:
    try:
        with CalamineWorkbook.from_filelike(file) as book:
            titles = [
                about.name
                for about in book.sheets_metadata
                if about.typ == SheetTypeEnum.WorkSheet and (wanted or about.visible == SheetVisibleEnum.Visible)
            ]
            candidates = [title for title in titles if not wanted or title.casefold() == wanted.casefold()]
            if not candidates:
                raise InputError(f"{name} has no sheet {wanted or 'to read'!r}. Its sheets are: {listed(titles)}.")
            formats = {title: _formats(file, name, title) for title in candidates}
            merges = not (zipfile.is_zipfile(file) and "content.xml" in zipfile.ZipFile(file).namelist())  # Not in ODS.
            sheet = max((book.get_sheet_by_name(title, load_merged_cells=merges) for title in candidates), key=_rank)
    except (CalamineError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError, KeyError) as error:
        raise InputError(
            f"{name} cannot be read as a workbook ({error}). Save it again as XLSX or CSV, with no password."
        ) from None
    if others := [title for title in titles if title != sheet.name]:
        read = f"Read the sheet {sheet.name!r}, and not {listed(others)}. "
        notes.append(Message(read, Option("sheet"), " chooses another."))
    return grid_from(_rows(sheet, formats[sheet.name]), name, None)


def _rank(sheet: CalamineSheet) -> tuple[int, bool]:
    head = islice(_rows(sheet, {}), HEAD_ROWS)
    return max((header_rank(cells)[0] for _, cells, _ in head), default=0), sheet.height > 1


def _rows(sheet: CalamineSheet, formats: _Formats) -> Iterator[GridRow]:
    if sheet.start is None:
        return
    left = sheet.start[1]
    merged: dict[int, list[tuple[int, int]]] = {}
    for (top, column), (bottom, _) in _merged_ranges(sheet):
        merged.setdefault(top + 1, []).append((column - left, bottom + 1))
    running: dict[int, tuple[int, Any]] = {}
    rows: Iterator[list[Any]] = sheet.iter_rows(preserve_errors=True)
    for number, row in enumerate(rows, 1):
        cells: list[Any] = [cell if type(cell) is str else _typed(cell) for cell in row]
        for column, shown_as in formats.get(number, {}).items():
            if column >= left:
                cells += [""] * (column - left + 1 - len(cells))
                cells[column - left] = _shown(cells[column - left], shown_as)
        if not any(type(cell) is not str or cell.strip() for cell in cells):
            continue
        # A problem or a pupil's name that is merged down several rows belongs to each.
        for column, bottom in merged.get(number, ()):
            if 0 <= column < len(cells):
                running[column] = bottom, cells[column]
        for column, (bottom, value) in running.items():
            if number <= bottom:
                cells[column] = value
        yield number, cells, None


def _merged_ranges(sheet: CalamineSheet) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    try:
        return sheet.merged_cell_ranges
    except CalamineError:  # OpenDocument.
        return []


def _typed(cell: Any) -> Any:
    if type(cell) is float:
        # Excel keeps 15 digits; any beyond them are the noise of binary fractions.
        return int(cell) if cell.is_integer() and abs(cell) <= 2**53 else Decimal(f"{cell:.15g}")
    return cell.value if isinstance(cell, CellError) else cell


def _shown(value: Any, shown_as: str) -> Any:
    if shown_as == "=":
        return "#FORMULA!"
    if type(value) not in (int, Decimal):
        return value
    if shown_as == "%":
        return f"{Decimal(value).scaleb(2):f}%"
    fraction = Fraction(value).limit_denominator(10_000)
    return fraction if abs(fraction - Fraction(value)) < 1e-12 else value


def _formats(file: IO[bytes], name: str, title: str) -> _Formats:
    """Calamine gives values without their formats, so those few that matter are looked up in the XML."""
    if not zipfile.is_zipfile(file):
        return {}
    formats: _Formats = {}
    with zipfile.ZipFile(file) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            return {}
        if sum(part.file_size for part in archive.infolist()) > _MAX_UNPACKED:
            raise InputError(f"{name} unpacks to over {_MAX_UNPACKED // 10**9} GB. Save it as CSV.")
        patterns = _style_patterns(archive)
        with archive.open(_sheet_part(archive, title)) as xml:
            block = xml.read(1 << 20)
            if (size := _DIMENSION.search(block)) and (_column(size[1]) + 1) * int(size[2]) > _MAX_CELLS:
                raise InputError(
                    f"The sheet {title!r} of {name} reaches {size[1].decode()}{size[2].decode()}, over the limit of "
                    f"{_MAX_CELLS:,} cells. Delete its stray rows and columns, or save it as CSV."
                )
            while block:
                for shown_as, pattern in (patterns | {"=": _UNCALCULATED} if b"</f>" in block else patterns).items():
                    for letters, row in pattern.findall(block):
                        formats.setdefault(int(row), {})[_column(letters)] = shown_as
                more = xml.read(1 << 20)
                block = more and block[-10_000:] + more
    return formats


def _style_patterns(archive: zipfile.ZipFile) -> dict[str, re.Pattern[bytes]]:
    if "xl/styles.xml" not in archive.namelist():
        return {}
    styles = ElementTree.fromstring(archive.read("xl/styles.xml"))
    own = {node.get("numFmtId", ""): node.get("formatCode", "") for node in styles.iterfind("{*}numFmts/*")}
    codes = [(_BUILT_IN_FORMATS | own).get(node.get("numFmtId", ""), "") for node in styles.iterfind("{*}cellXfs/*")]
    patterns = {}
    for shown_as, sign in (("%", "%"), ("/", "?/")):
        if found := "|".join(str(at) for at, code in enumerate(codes) if sign in _LITERALS.sub("", code)):
            patterns[shown_as] = re.compile(rf'c (?=[^>]*\bs="(?:{found})")[^>]*\br="([A-Z]+)(\d+)"'.encode())
    return patterns


def _sheet_part(archive: zipfile.ZipFile, title: str) -> str:
    sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/*")
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    ids = {node.get("name"): value for node in sheets for key, value in node.items() if key.endswith("}id")}
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    return posixpath.normpath(posixpath.join("/xl", targets[ids[title]])).lstrip("/")


def _column(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + letter - 64
    return number - 1
