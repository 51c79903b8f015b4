"""Which system wrote a file, by its header."""

import re
from collections.abc import Mapping

from secondmark.errors import InputError
from secondmark.files.exports import blackboard, by_header, canvas, kahoot, moodle
from secondmark.files.exports.layout import Export
from secondmark.files.grids import Grid
from secondmark.files.key_file import KeyFile

# A header that only such a report has, and what to download instead. Their cells hold marks, which look like answers.
_WITHOUT_ANSWERS = [
    (r"Q\. ?\d+ ?/[\d.,]+", "Moodle's Grades report", "the quiz's Responses report"),
    (r"SIS Login ID", "Canvas's gradebook", "the quiz's Student Analysis"),
    (r"Correct Student Count", "Canvas's Item Analysis", "the quiz's Student Analysis"),
    (r".*\[Total Pts: .*", "Blackboard's Grade Center", "the test's results"),
    (r"Total Score \(points\)", "Kahoot's scores", "the report with its sheet of raw data"),
]


def recognise(grid: Grid, columns: Mapping[str, str], keys: KeyFile | None, long: bool) -> Export | None:
    """`long` says that the header also reads as one answer a row."""
    if "answer" in columns:
        return None
    # Any other column that the user names is one of a plain table.
    is_plain = long and columns.keys() - {"student"}
    for system in (moodle.recognise,) if is_plain else (moodle.recognise, kahoot.recognise, blackboard.recognise):
        if export := system(grid, columns, keys):
            return export
    if long:
        return None
    for pattern, what, wanted in _WITHOUT_ANSWERS:
        if any(re.fullmatch(pattern, cell) for cell in grid.header):
            raise InputError(f"This looks like {what}, which holds marks and no answers. Download {wanted} instead.")
    return canvas.recognise(grid, columns, keys) or by_header.recognise(grid, columns, keys)
