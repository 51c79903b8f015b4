"""The gradebook: one row for each pupil, laid out for the system that the answers came from."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from secondmark.files.sheet_writer import SHEETS, OutputFile, open_sheet
from secondmark.reports.tally import Marks, Tally

_IDENTITY = {
    "moodle": {
        "last_name": "Last name",
        "first_name": "First name",
        "email": "Email address",
        "username": "Username",
        "id_number": "ID number",
    },
    "canvas": {"name": "Student", "canvas_id": "ID", "section": "Section"},
    "other": {"student": "Student", "name": "Name", "last_name": "Last name", "first_name": "First name"},
}
# Past either, only totals are given.
_MAX_QUESTIONS = 16_000
_MAX_CELLS = 50_000_000


class Gradebook(OutputFile):
    def __init__(self, path: Path, tally: Tally, *, inputs: Sequence[Path] = ()) -> None:
        super().__init__(path, SHEETS, inputs)
        self._marks = tally.gather(Marks({name for names in _IDENTITY.values() for name in names}))

    def _finish(self) -> None:
        rows = self._for_canvas() if self._marks.system == "canvas" else self._by_question()
        sheet = open_sheet(self._output.file, self._kind, "Gradebook", next(rows))
        sheet.add(rows)
        sheet.finish()
        self._output.commit()

    def _for_canvas(self) -> Iterator[list[Any]]:
        """Canvas makes an assignment of every further column, so there is one, named after the file."""
        pupils = self._marks.pupils.values()
        yield [*_IDENTITY["canvas"].values(), self.path.stem if self.path else "Secondmark"]
        yield ["Points Possible", None, None, max(pupil.out_of for pupil in pupils)]
        for pupil in pupils:
            yield [*map(pupil.details.get, _IDENTITY["canvas"]), pupil.total]

    def _by_question(self) -> Iterator[list[Any]]:
        pupils, columns = self._marks.pupils.values(), list(self._marks.columns.values())
        names = {
            name: header
            for name, header in _IDENTITY[self._marks.system].items()
            if name == "student" or any(name in pupil.details for pupil in pupils)
        }
        if all(pupil.details.get("name") == pupil.details["student"] for pupil in pupils):
            names.pop("name", None)
        names = names or {"student": "Student"}
        if len(columns) > _MAX_QUESTIONS or len(columns) * len(pupils) > _MAX_CELLS:
            columns = []
        yield [*names.values(), *(column.heading for column in columns), "Total", "Out of"]
        for pupil in pupils:
            yield [*map(pupil.details.get, names), *map(pupil.scores.get, columns), pupil.total, pupil.out_of]
