"""Cells under a header, from CSV or a workbook, and where that header is among titles and empty rows."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from secondmark.errors import InputError
from secondmark.files.conversion import as_text
from secondmark.files.headers import KNOWN, fold, folded

GridRow = tuple[int, list[Any], str | None]
"""Where a row starts, its cells, and what is wrong with it."""

HEAD_ROWS = 30
"""How far down a header is looked for."""
_SAMPLE_ROWS = 300
_ALSO_HEADERS = frozenset(folded("timestamp|first name|last name|surname|section|attempt|decision|corrected key"))
_NUMBERED = re.compile(r"(?:response|rightanswer)\d+")


class Grid(NamedTuple):
    header: list[str]
    rows: Iterator[GridRow]
    sample: list[list[Any]]
    """The first rows' cells, which `rows` still holds."""
    delimiter: str | None
    """None for a workbook."""

    @property
    def place(self) -> str:
        return "Line" if self.delimiter else "Row"


def header_rank(cells: Sequence[Any]) -> tuple[int, int]:
    """The likeliest header has the most names that we know, and then the most cells."""
    names = [fold(cell) for cell in cells[:2000] if isinstance(cell, str) and len(cell) < 40]
    known = {name for name in names if name in KNOWN or name in _ALSO_HEADERS or _NUMBERED.fullmatch(name)}
    return len(known), sum(cell != "" for cell in cells)


def find_header(head: Sequence[GridRow]) -> int:
    ranks = [header_rank(cells) for _, cells, _ in head]
    best = max(range(len(head)), key=ranks.__getitem__)
    # A header is not the widest row when one of its pupils has a stray comma.
    return best if ranks[best][0] else next(at for at, rank in enumerate(ranks) if rank[1] >= min(2, ranks[best][1]))


def grid_from(rows: Iterator[GridRow], name: str, delimiter: str | None) -> Grid:
    """`rows` holds no empty rows."""
    head = list(islice(rows, _SAMPLE_ROWS))
    if not head:
        raise InputError(f"{name} is empty.")
    at = find_header(head[:HEAD_ROWS])
    cells = head[at][1]
    header = [as_text(cell).strip("\ufeff\u200b") for cell in cells]
    while header and not header[-1]:
        header.pop()
    below = head[at + 1 :]
    # Exports that were pasted together repeat the header.
    rest = (row for row in chain(below, rows) if row[1] != cells)
    return Grid(header, rest, [cells for _, cells, _ in below], delimiter)


def fitted(grid: Grid, needed: int) -> Iterator[GridRow]:
    """The rows, each at least as wide as the header. A row that ends before `needed` cells may have slipped."""
    width = len(grid.header)
    for row in grid.rows:
        line, cells, fault = row
        if len(cells) == width:
            yield row
        else:
            if grid.delimiter and (len(cells) < needed or any(cell.strip() for cell in cells[width:])):
                advice = f". Put quotes round a cell that holds {grid.delimiter!r}" if len(cells) > width else ""
                fault = fault or f"it has {len(cells)} cell(s) where the header has {width}{advice}"
            yield line, cells + [""] * (width - len(cells)), fault
