"""Which of a sheet's columns are rules. In a school, `Form` is often the class and `Marks` the marks awarded."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from secondmark.answers.forms import is_form
from secondmark.errors import InputError, Message
from secondmark.files.conversion import as_text
from secondmark.files.grids import Grid, GridRow
from secondmark.files.headers import COLUMN, listed
from secondmark.files.rule_reader import YES_OR_NO, row_rules, rule_columns
from secondmark.records.rules import NO_RULES, Rules

_YEAR_AND_INITIALS = re.compile(r"\d\d?[A-Z]{2}")
_SAYS_WHETHER = frozenset(word for word in YES_OR_NO if not word[0].isdigit())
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
        if "form" in self.columns and "form" not in columns and "student" in taken and self._is_one_class():
            self._drop("form", "it seems to name the class")

    def _is_one_class(self) -> bool:
        """Year 3 with Ms S. F. is 3SF, for every question alike."""
        rows = [cells for cells in self._grid.sample if len(cells) >= len(self._grid.header)]
        first, *others = {as_text(cells[self.columns["form"]]) for cells in rows} or {""}
        return not others and bool(_YEAR_AND_INITIALS.fullmatch(first)) and len(set(map(self._question, rows))) > 1

    def _question(self, cells: list[Any]) -> tuple[Any, ...]:
        return tuple([cell.strip() if type(cell := cells[at]) is str else as_text(cell) for at in self._question_at])

    def survey(self, rows: Iterable[GridRow]) -> None:
        """Ends as soon as no column can be a rule."""
        for line, cells, fault in rows:
            if not fault:
                question = self._question(cells)
                for rule, at in list(self.columns.items()):
                    if cells[at] != "" and (cause := self._objection(rule, question, cells)):
                        self._drop(rule, f"at {self._grid.place.lower()} {line}, {cause}")
            if not self.columns:
                return

    def _objection(self, rule: str, question: tuple[Any, ...], cells: list[Any]) -> str | None:
        cell, key = cells[self.columns[rule]], None if self._key_at is None else cells[self._key_at]
        if rule == "accept" and rule not in self._named and as_text(cell).lower() in _SAYS_WHETHER:
            return f"it says {as_text(cell)!r}, which is no answer"
        try:
            rules = row_rules([(rule, cell)], key, self._mark)
        except InputError as error:
            return f"it says {listed([as_text(cell)])}, which is no form" if rule == "form" else str(error)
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
