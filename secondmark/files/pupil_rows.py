"""The pupil of each row, in a sheet that has a row for each answer."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from secondmark.files.grids import Grid, GridRow
from secondmark.files.headers import fold, folded
from secondmark.files.pupils import NAMING, Details, Register, details_in, is_only_a_name, pupil_columns

# What the reports look for, by the name that they know it under.
_KEPT = {
    "name": "name",
    "first_name": "first_name",
    "last_name": "last_name",
    "section": "class",
    "attempt": "attempt",
    "submitted": "submitted",
}
_OR_OF_THE_PAPER = folded("section|group|form|set")


class PupilRows:
    def __init__(self, grid: Grid, taken: Mapping[str, int], rules: Collection[int]) -> None:
        """`rules` are the positions of the columns that are rules."""
        self._header = grid.header
        used = {*taken.values(), *rules}
        self._about = pupil_columns(["" if at in used else cell for at, cell in enumerate(grid.header)], {})
        self._about.pop("status", None)
        if "student" in taken:
            self._about["student"] = [taken["student"]]
        rows = [cells for cells in grid.sample if len(cells) >= len(grid.header)]
        if classes := [at for at in self._about.pop("section", ()) if not self._divides_paper(at, rows, taken)]:
            self._about["section"] = classes
        self._sample = [self._details(cells) for cells in rows]
        self._register = Register(grid.place, row_each=False)
        self.adds_fields = bool(self._about.keys() - {"student"}) and not self._about.keys().isdisjoint(NAMING)
        self.needs_survey = self.adds_fields and any(map(is_only_a_name, self._sample))

    def _divides_paper(self, at: int, rows: list[list[Any]], taken: Mapping[str, int]) -> bool:
        """Whether a column such as `Section` goes with the question, and so is no class."""
        asked = [taken[field] for field in ("question_id", "problem", "key") if field in taken]
        pairs = {(tuple(cells[each] for each in asked), cells[at]) for cells in rows}
        follows_question = len(dict(pairs)) == len(pairs) and len({value for _, value in pairs}) > 1
        return follows_question and fold(self._header[at]) in _OR_OF_THE_PAPER

    def _details(self, cells: list[Any]) -> Details:
        return details_in(cells, self._about)

    def survey(self, rows: Iterable[GridRow]) -> None:
        self._register.survey((line, self._details(cells)) for line, cells, fault in rows if not fault)

    def notes(self) -> list[str]:
        if self.needs_survey or (self.adds_fields and "student" not in self._about):
            return self._register.notes(self._header, self._about, self._sample)
        return []

    def add_to(self, values: dict[str, Any], cells: list[Any], line: int) -> None:
        details = self._details(cells)
        values["student"] = self._register.student(details, line)
        for field, name in _KEPT.items():
            if field in details:
                values.setdefault(name, details[field])
