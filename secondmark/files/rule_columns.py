"""Which of a sheet's columns are rules. In a school, `Form` is often the class and `Marks` the marks awarded."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from secondmark.answers.forms import is_form
from secondmark.errors import InputError, Message
from secondmark.files.conversion import as_text
from secondmark.files.grids import Grid, GridRow
from secondmark.files.headers import COLUMN, fold, listed
from secondmark.files.pupils import is_class_name, name_columns
from secondmark.files.rule_names import rule_columns
from secondmark.files.rule_reader import YES_OR_NO, row_rules
from secondmark.records.rules import NO_RULES, Rules

_YEAR_AND_INITIALS = re.compile(r"\d\d?[A-Z]{2}")
_SAYS_WHETHER = frozenset(word for word in YES_OR_NO if not word[0].isdigit())
_MOST_SLIPS = 100
"""With this many more cells that are no rule than cells that are, the rest of a column is not looked at."""
_is_form = lru_cache(256)(is_form)
_MEANINGS = {
    "marks": "what each question is worth",
    "form": "the form that answers must have",
    "tolerance": "a relative tolerance (0.1 is 10%, and ±0.1 is a margin)",
    "margin": "how far an answer may be from the key",
    "require_unit": "whether a unit is required",
    "accept": "other right answers",
}


class RuleColumns:
    """A column is a rule while all its values are such rules, and no question has two. An empty cell says nothing."""

    def __init__(self, grid: Grid, taken: Mapping[str, int], columns: Mapping[str, str], mark: str | None) -> None:
        self._grid, self._named, self._mark = grid, columns, mark
        self._question_at = [taken[field] for field in ("question_id", "problem", "key") if field in taken]
        self._key_at = taken.get("key")
        found = rule_columns(grid.header, columns)
        self.columns = {rule: at for rule, at in found.items() if at not in taken.values()}
        self._values: dict[str, dict[tuple[Any, ...], Rules]] = {rule: {} for rule in self.columns}
        self._rules: dict[tuple[Any, ...], Rules] = {}
        self._notes: list[str] = []
        self._lead: Counter[str] = Counter()
        """How many more of a column's cells are rules than are not."""
        self._slips: dict[str, str] = {}
        """What is wrong with the first cell that is not."""
        names_pupils = "student" in taken or name_columns(grid.header)
        if "form" in self.columns and "form" not in columns and names_pupils and self._is_one_class():
            self._drop("form", "it seems to name the class")

    def _is_one_class(self) -> bool:
        """Year 3 with Ms S. F. is 3SF, for every question alike."""
        rows = [cells for cells in self._grid.sample if len(cells) >= len(self._grid.header)]
        first, *others = {as_text(cells[self.columns["form"]]) for cells in rows} or {""}
        return not others and bool(_YEAR_AND_INITIALS.fullmatch(first)) and len(set(map(self._question, rows))) > 1

    def _question(self, cells: list[Any]) -> tuple[Any, ...]:
        return tuple([cell.strip() if type(cell := cells[at]) is str else as_text(cell) for at in self._question_at])

    def survey(self, rows: Iterable[GridRow]) -> None:
        """Ends as soon as no column can be a rule. Raises InputError for a slip in a column that is mostly rules."""
        for line, cells, fault in rows:
            if not fault:
                question = self._question(cells)
                for rule, at in list(self.columns.items()):
                    if cells[at] != "":
                        self._weigh(rule, question, cells, line)
            if not self.columns:
                return
        for rule, slip in self._slips.items():
            if rule in self.columns and self._lead[rule] >= 0 and rule not in self._named:
                header = listed([self._grid.header[self.columns[rule]]])
                cause = f"The column {header} gives {_MEANINGS[rule]}, but {slip}. Correct that cell"
                raise InputError(f"{cause}, or, if the column is no rule, add ", COLUMN, f" {rule}=")
            if rule in self.columns:
                self._drop(rule, slip)

    def _weigh(self, rule: str, question: tuple[Any, ...], cells: list[Any], line: int) -> None:
        cell, key = cells[self.columns[rule]], None if self._key_at is None else cells[self._key_at]
        if rule == "accept" and rule not in self._named and as_text(cell).lower() in _SAYS_WHETHER:
            self._drop(rule, self._at(line, f"it says {as_text(cell)!r}, which is no answer"))
            return
        try:
            rules = row_rules([(rule, cell)], key, self._mark)
        except InputError as error:
            cause = f"it says {listed([as_text(cell)])}, which is no form" if rule == "form" else str(error)
            self._slips.setdefault(rule, self._at(line, cause))
            self._lead[rule] -= 1
            if self._lead[rule] < -_MOST_SLIPS or self._is_about_pupil(rule, as_text(cell)):
                self._drop(rule, self._slips[rule])
            return
        self._lead[rule] += rules != NO_RULES
        if objection := self._objection(rule, question, cell, rules):
            self._drop(rule, self._at(line, objection))

    def _at(self, line: int, cause: str) -> str:
        return f"at {self._grid.place.lower()} {line}, {cause}"

    def _is_about_pupil(self, rule: str, text: str) -> bool:
        """Such as a class, or the `Marks` of one who scored 0 or was absent."""
        header = self._grid.header[self.columns[rule]]
        return fold(header) == "marks" or (rule == "form" and is_class_name(text))

    def _objection(self, rule: str, question: tuple[Any, ...], cell: Any, rules: Rules) -> str | None:
        if rules.form and rule not in self._named and not _is_form(rules.form):
            return f"{listed([as_text(cell)])} seems to name a class"
        if rules != NO_RULES and self._values[rule].setdefault(question, rules) != rules:
            return "it differs from an earlier row of the same question"
        return None

    def _drop(self, rule: str, cause: str) -> None:
        header = listed([self._grid.header[self.columns.pop(rule)]])
        if rule in self._named:
            raise InputError(f"The column {header} cannot be {_MEANINGS[rule]}: {cause}.")
        self._notes.append(f"The column {header} is not taken as a rule, and only passes through: {cause}.")
        del self._values[rule]

    def notes(self) -> list[str]:
        """Once every row has been surveyed."""
        notes = list(self._notes)
        for rule, at in self.columns.items():
            if self._values[rule]:
                taken = f"The column {listed([self._grid.header[at]])} is taken as {_MEANINGS[rule]}."
                notes.append(taken if rule in self._named else Message(taken, " If not, add ", COLUMN, f" {rule}="))
        return notes

    def rules_of(self, cells: list[Any]) -> Rules:
        question = self._question(cells)
        if (rules := self._rules.get(question)) is None:
            rules = NO_RULES
            for values in self._values.values():
                rules = rules.over(values.pop(question, NO_RULES))
            self._rules[question] = rules
        return rules
