"""Results files. JSON Lines and JSON hold everything; CSV, TSV and XLSX hold what fits a cell, without the evidence."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import fields
from pathlib import Path
from typing import Any

import orjson

from secondmark.errors import InputError
from secondmark.files.atomic import is_stream, writing
from secondmark.files.grids import Grid
from secondmark.files.input_file import InputFile
from secondmark.files.sheet_writer import SHEETS, OutputFile, Sheet, open_sheet
from secondmark.records.results import Judgement, Result
from secondmark.records.rows import RESULTS_FORMAT, Job

# These come first, in this order. Then come any other fields of a judgement, the usage, and what passes through.
_COLUMNS: dict[Job, str] = {
    "solve": "id problem answer verdict evidence process needs_review reason error key correct solution",
    "grade": "id student question_id problem key answer grade score out_of reference verdict evidence process "
    "needs_review reason error work first_wrong_step misconception hint problem_id answer_group look_at parts",
}
_USAGE = ("calls", "prompt_tokens", "completion_tokens")
_NOT_IN_SHEETS = ("groups", "samples", "receipts", "steps", "usage", "format", "solution")
# A sheet's header is written when this many rows have shown which fields pass through.
_ROWS_BEFORE_HEADER = 1000
_MAX_PASSED_COLUMNS = 1000


class ResultsWriter(OutputFile):
    """Format by extension; no path is JSON Lines on standard output."""

    def __init__(self, path: Path | None, job: Job, *, inputs: Sequence[Path] = ()) -> None:
        super().__init__(path, ("jsonl", "json", *SHEETS), inputs)
        self._live = is_stream(self.path)
        self._opened = False
        self._columns = _own_columns(job)
        self._parts_at = self._columns.index("parts") if job == "grade" else None
        self._known = {*self._columns, *_NOT_IN_SHEETS}
        self._passed: list[str] = []
        self._waiting: list[dict[str, Any]] = []
        self._sheet: Sheet | None = None

    def write(self, results: list[Result]) -> None:
        written = map(Result.as_json, results)
        with writing(self.path):
            if self._kind not in SHEETS:
                self._write_json(results)
            elif self._sheet:
                self._sheet.add(map(self._cells, written))
            else:
                self._waiting += written
                if len(self._waiting) >= _ROWS_BEFORE_HEADER:
                    self._open_sheet()
            if self._live:
                self._output.file.flush()

    def _write_json(self, results: list[Result]) -> None:
        # Not a list to join: orjson gives each line a buffer of kilobytes, which is cheap only if it is reused.
        lines = bytearray()
        for result in results:
            if self._kind == "json":
                lines += b",\n" if self._opened else b"[\n"
                self._opened = True
            lines += result.as_bytes()
            if self._kind == "jsonl":
                lines += b"\n"
        self._output.file.write(lines)

    def _open_sheet(self) -> Sheet:
        names = dict.fromkeys(name for result in self._waiting[:_ROWS_BEFORE_HEADER] for name in result)
        ours = {*self._known, *_USAGE, "other_fields"}
        self._passed = [name for name in names if name not in ours][:_MAX_PASSED_COLUMNS]
        self._known.update(self._passed)
        header = [*self._columns, *_USAGE, *self._passed, "other_fields", "format"]
        self._sheet = open_sheet(self._output.file, self._kind, "Results", header)
        self._sheet.add(map(self._cells, self._waiting))
        self._waiting = []
        return self._sheet

    def _cells(self, result: dict[str, Any]) -> list[Any]:
        cells = list(map(result.get, self._columns))
        if self._parts_at is not None and (parts := cells[self._parts_at]):
            cells[self._parts_at] = "; ".join(map(_in_words, parts))
        usage = result.get("usage")
        cells += map(usage.get, _USAGE) if usage else (0, 0, 0)
        for name in self._passed:
            value = result.get(name)
            cells.append(orjson.dumps(value).decode() if isinstance(value, dict | list) else value)
        late = None
        if not self._known.issuperset(result):
            late = orjson.dumps({name: value for name, value in result.items() if name not in self._known}).decode()
        cells += late, RESULTS_FORMAT
        return cells

    def _finish(self) -> None:
        if self._kind in SHEETS:
            (self._sheet or self._open_sheet()).finish()
        elif self._kind == "json":
            self._output.file.write(b"\n]\n" if self._opened else b"[]\n")
        self._output.commit()


def _own_columns(job: Job) -> list[str]:
    judged = [each.name for each in fields(Judgement) if not each.kw_only] if job == "grade" else []
    return list(dict.fromkeys(_COLUMNS[job].split() + judged))


def _in_words(part: dict[str, Any]) -> str:
    score = "" if part["score"] is None else f", {part['score']} of {part['out_of']}"
    return f"({part['part']}) {part['grade']}{score}"


def read_results(path: Path | str) -> Iterator[dict[str, Any]]:
    """Streams a JSON Lines or JSON results file; "-" is standard input."""
    with closing(InputFile(Path(path), exact=False)) as source:
        if isinstance(source.content, Grid):
            raise InputError(
                f"{source.name} is a spreadsheet, which holds no samples or receipts. "
                "Give the results that `solve` or `grade` writes with -o results.jsonl."
            )
        for line, result, fault in source.content:
            if fault:
                raise InputError(f"{source.name}, line {line}: {fault}. Was the file cut short or edited?")
            if refusal := _refusal(result):
                raise InputError(f"{source.name}, line {line}: {refusal}")
            yield result


def load_results(path: Path | str) -> Iterator[Result]:
    """The same, as records."""
    for stored in read_results(path):
        try:
            yield Result.from_json(stored)
        except (TypeError, ValueError) as error:
            raise InputError(f"{path}: result {stored['id']!r} is not as Secondmark writes it. {error}") from None


def _refusal(stored: Any) -> str | None:
    version = stored.get("format") if type(stored) is dict else None
    if version == RESULTS_FORMAT and "id" in stored and ("verdict" in stored or "grade" in stored or "error" in stored):
        return None
    if type(version) is int and version > RESULTS_FORMAT:
        return f"these results have format {version}, and this Secondmark reads {RESULTS_FORMAT}. Upgrade Secondmark."
    return "this is not a result. Give a file that `secondmark solve` or `secondmark grade` wrote."
