"""XLSX out, streamed straight into the archive.

XlsxWriter, in its constant_memory mode, takes 12 times the CPU. It also spools each sheet to a named temporary file,
which a killed run leaves behind with pupils' data in it.
"""

import re
import zipfile
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import IO, Any
from xml.sax.saxutils import escape

MAX_ROWS = 1_048_576
MAX_CELL = 32_767
_MAX_SHEET_BYTES = 1_500_000_000  # At 2 GiB a part would need ZIP64, which not every spreadsheet opens.

_XML = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_LINKS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
# Styles: 0 plain, 1 the header, 2 text (so that Excel leaves a typed 1/2 alone).
_STYLES = (
    f'<styleSheet {_MAIN}><fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>'
    '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2">'
    '<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>'
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>'
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs><cellXfs count="3">'
    '<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>'
    '<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>'
    '<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/></cellXfs>'
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
)
_UNSAFE = re.compile("[&<>\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_WIDE = frozenset({"problem", "reason", "solution", "work", "hint", "misconception", "pupils", "error"})
_REMEMBERED = 20_000


class XlsxSheet:
    """Rows past a sheet's limit go on in a further sheet, and text past a cell's in the cells below it."""

    def __init__(self, file: IO[bytes], title: str, header: Sequence[str], choices: dict[str, Sequence[str]]) -> None:
        self._archive = zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
        self._title, self._header, self._choices = title, header, choices
        self._sheets = self._rows = self._bytes = 0
        self._cells: dict[str, str] = {}
        self._start_sheet()

    def add(self, rows: Iterable[Sequence[Any]]) -> None:
        known = self._cells
        pending: list[str] = []
        for row in rows:
            try:
                lines = ["".join([(type(cell) is str and known.get(cell)) or self._cell(cell) for cell in row])]
            except OverflowError:
                lines = ["".join(map(self._cell, part)) for part in zip_longest(*map(_pieces, row))]
            if len(pending) >= 100:
                self._flush(pending)
            if self._rows + len(lines) > MAX_ROWS or self._bytes > _MAX_SHEET_BYTES:
                self._flush(pending)
                self._end_sheet()
                self._start_sheet()
            for line in lines:
                self._rows += 1
                pending.append(f'<row r="{self._rows}">{line}</row>')
        self._flush(pending)

    def _flush(self, pending: list[str]) -> None:
        self._bytes += self._part.write("".join(pending).encode())
        pending.clear()

    def _cell(self, value: Any) -> str:
        if value is None:
            return "<c/>"
        if type(value) is bool:
            return f'<c t="b"><v>{value:d}</v></c>'
        if type(value) in (int, float) and abs(value) < 10**15:
            return f"<c><v>{value}</v></c>"
        text = str(value)
        if len(_pieces(text)) > 1:
            raise OverflowError
        cell = _text_cell(text, 2)
        if len(text) < 500:
            if len(self._cells) >= _REMEMBERED:
                self._cells.clear()
            self._cells[text] = cell
        return cell

    def _start_sheet(self) -> None:
        self._sheets += 1
        self._rows, self._bytes = 1, 0
        self._part = self._archive.open(f"xl/worksheets/sheet{self._sheets}.xml", "w")
        columns = "".join(
            f'<col min="{at}" max="{at}" width="{50 if name in _WIDE else 18}" customWidth="1"/>'
            for at, name in enumerate(self._header, 1)
        )
        header = "".join(_text_cell(_pieces(name)[0], 1) for name in self._header)
        self._part.write(
            f'{_XML}<worksheet {_MAIN}><sheetViews><sheetView workbookViewId="0">'
            '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>'
            f'<cols>{columns}</cols><sheetData><row r="1">{header}</row>'.encode()
        )

    def _end_sheet(self) -> None:
        lists = "".join(
            f'<dataValidation type="list" allowBlank="1" sqref="{chr(65 + at)}2:{chr(65 + at)}{MAX_ROWS}">'
            f'<formula1>"{",".join(values)}"</formula1></dataValidation>'
            for at, name in enumerate(self._header[:26])
            if (values := self._choices.get(name))
        )
        self._part.write(f"</sheetData>{lists and f'<dataValidations>{lists}</dataValidations>'}</worksheet>".encode())
        self._part.close()

    def finish(self) -> None:
        self._end_sheet()
        numbers = range(1, self._sheets + 1)
        titles = (escape(self._title if n == 1 else f"{self._title} {n}") for n in numbers)
        sheets = "".join(f'<sheet name="{title}" sheetId="{n}" r:id="rId{n}"/>' for n, title in enumerate(titles, 1))
        inner = [("worksheet", f"worksheets/sheet{n}.xml") for n in numbers] + [("styles", "styles.xml")]
        types = "".join(
            f'<Override PartName="/xl/{part}" ContentType="{_TYPE}.{kind}+xml"/>'
            for kind, part in [("sheet.main", "workbook.xml"), *inner]
        )
        parts = {
            "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types"><Default Extension="rels" '
            'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
            f'<Default Extension="xml" ContentType="application/xml"/>{types}</Types>',
            "_rels/.rels": _links([("officeDocument", "xl/workbook.xml")]),
            "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_LINKS}"><sheets>{sheets}</sheets></workbook>',
            "xl/_rels/workbook.xml.rels": _links(inner),
            "xl/styles.xml": _STYLES,
        }
        for name, xml in parts.items():
            self._archive.writestr(name, _XML + xml)
        self._archive.close()

    def __del__(self) -> None:
        # Of an abandoned archive, whose file is closed: zipfile would complain of it on stderr.
        for part in (self._part, self._archive):
            with suppress(ValueError, OSError):
                part.close()


def _links(parts: list[tuple[str, str]]) -> str:
    links = (f'<Relationship Id="rId{n}" Type="{_LINKS}/{k}" Target="{part}"/>' for n, (k, part) in enumerate(parts, 1))
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{"".join(links)}</Relationships>'


def _text_cell(text: str, style: int) -> str:
    if not text:
        return f'<c s="{style}"/>'
    safe = _UNSAFE.sub(lambda found: _ENTITIES.get(found[0]) or f"_x{ord(found[0]):04X}_", text)
    return f'<c s="{style}" t="inlineStr"><is><t xml:space="preserve">{safe}</t></is></c>'


def _pieces(value: Any) -> list[Any]:
    if type(value) is not str or len(value) <= MAX_CELL // 2:
        return [value]
    size = MAX_CELL if max(value) <= "\uffff" else MAX_CELL // 2  # Excel counts an emoji as two.
    return [value[at : at + size] for at in range(0, len(value), size)]
