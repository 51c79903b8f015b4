"""Rows of cells out, as CSV, TSV or XLSX. Text stays text: a pupil's `=1+1` is never a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import TracebackType
from typing import IO, Any, Protocol, Self

from secondmark.errors import InputError
from secondmark.files.atomic import Output, is_stream, writing

SHEETS = ("csv", "tsv", "xlsx")
_RISKY_STARTS = frozenset("=+-@\t\r\n ＝＋－＠")
_NEGATIVE_NUMBER = re.compile(r"-\d+(?:\.\d+)?")


class Sheet(Protocol):
    def add(self, rows: Iterable[Sequence[Any]]) -> None: ...
    def finish(self) -> None: ...


def format_of(path: Path | None, formats: Sequence[str]) -> str:
    """By extension. A stream that has none takes the first format."""
    suffix = path.suffix.lower()[1:].replace("ndjson", "jsonl") if path else ""
    if suffix in formats:
        return suffix
    if is_stream(path):
        return formats[0]
    raise InputError(f"Cannot tell which format to give {path}. End its name in one of: .{', .'.join(formats)}.")


def open_sheet(
    file: IO[bytes], kind: str, title: str, header: Sequence[str], choices: dict[str, Sequence[str]] | None = None
) -> Sheet:
    """`choices` names the columns that a person fills in, each with the values to offer."""
    if kind == "xlsx":
        from secondmark.files.xlsx_writer import XlsxSheet

        return XlsxSheet(file, title, header, choices or {})
    return _DelimitedSheet(file, "\t" if kind == "tsv" else ",", header)


class _DelimitedSheet:
    def __init__(self, file: IO[bytes], delimiter: str, header: Sequence[str]) -> None:
        self._file = file
        self._delimiter = delimiter
        file.write("\ufeff".encode())  # Without it Excel does not read UTF-8.
        self.add([header])

    def add(self, rows: Iterable[Sequence[Any]]) -> None:
        text = io.StringIO()
        csv.writer(text, delimiter=self._delimiter).writerows(
            [_guarded(cell) if type(cell) is str and cell and cell[0] in _RISKY_STARTS else cell for cell in row]
            for row in rows
        )
        self._file.write(text.getvalue().encode(errors="replace"))

    def finish(self) -> None:
        pass


def _guarded(text: str) -> str:
    return text if _NEGATIVE_NUMBER.fullmatch(text) else f"'{text}"


class OutputFile:
    """Something that takes results and becomes a file when its `with` block ends cleanly."""

    def __init__(self, path: Path | None, formats: Sequence[str], inputs: Sequence[Path]) -> None:
        self.path = Path(path) if path else None
        self._kind = format_of(self.path, formats)
        self._output = Output(self.path, inputs)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, error: object, traceback: TracebackType | None) -> None:
        try:
            if kind is None:
                with writing(self.path):
                    self._finish()
        finally:
            self._output.close()

    def _finish(self) -> None:
        raise NotImplementedError
