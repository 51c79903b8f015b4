"""CSV and TSV. A broken quote costs its own row and no other."""

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from secondmark.files.grids import HEAD_ROWS, Grid, GridRow, find_header, grid_from, header_rank

# The first stands for none, and wins a tie: a list of problems under one heading is not split at its commas.
_DELIMITERS = "\x1f,;\t|"
# Above every field's own limit, so that an oversized cell is read to its end and refused as one row.
_MAX_CELL = 8_000_000


def delimited_grid(text: Iterable[str], name: str) -> Grid:
    csv.field_size_limit(max(csv.field_size_limit(), _MAX_CELL))
    lines = iter(text)
    head = list(islice(lines, 10 * HEAD_ROWS))
    delimiter = max(_DELIMITERS, key=lambda delimiter: _fit(head, delimiter))
    return grid_from(_rows(chain(head, lines), delimiter), name, delimiter)


def _fit(head: list[str], delimiter: str) -> tuple[int, int]:
    """The names that we know in the header that this delimiter gives, and how well the rows fit under it.

    The header decides, because problems are full of commas: `csv.Sniffer` and CleverCSV go by the rows, and misjudge
    files with a title and lists of problems.
    """
    rows = list(islice(_rows(iter(head), delimiter), HEAD_ROWS))
    header = rows[find_header(rows)][1] if rows else []
    return header_rank(header)[0], min(len(header), 2) * sum(len(cells) == len(header) for _, cells, _ in rows)


def _rows(lines: Iterator[str], delimiter: str) -> Iterator[GridRow]:
    taken: list[str] = []
    again: deque[str] = deque()

    def feed() -> Iterator[str]:
        while (line := again.popleft() if again else next(lines, None)) is not None:
            taken.append(line)
            yield line

    number = 1
    while True:
        try:
            for cells in csv.reader(feed(), delimiter=delimiter, strict=True, skipinitialspace=True):
                if cells and (cells[0].strip() or "".join(cells).strip()):
                    yield number, cells, None
                number += len(taken)
                taken.clear()
        except csv.Error:
            # The quote may have swallowed the rows below it, so they are read again.
            first = taken[0].rstrip("\n")
            again.extendleft(reversed(taken[1:]))
            taken.clear()
            if len(first) > _MAX_CELL:
                yield number, [], f"it has {len(first):,} characters, over the limit of {_MAX_CELL:,}"
            else:
                cells = next(csv.reader([first], delimiter=delimiter, skipinitialspace=True))
                yield number, cells, "a quote is opened and not closed" if first.count('"') % 2 else None
            number += 1
        else:
            return
