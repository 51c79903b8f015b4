"""The raw data of a Kahoot report, which has a row for each player and question."""

import re
from collections.abc import Mapping
from typing import Any

from secondmark.files.exports.layout import Export, QuestionColumns, as_chosen, doubted
from secondmark.files.grids import Grid
from secondmark.files.headers import find, fold, folded
from secondmark.files.key_file import KeyFile
from secondmark.records.rows import Row
from secondmark.records.rules import Rules


def recognise(grid: Grid, columns: Mapping[str, str], keys: KeyFile | None) -> Export | None:
    at = {fold(cell): position for position, cell in enumerate(grid.header)}
    if not {"questionnumber", "question", "correctanswers", "player", "answer"} <= at.keys():
        return None
    question = QuestionColumns("", at["answer"], text_at=at["question"], key_at=at["correctanswers"])
    return _Kahoot(grid, [question], columns)


class _Kahoot(Export):
    kind = "kahoot"
    title = "a Kahoot report"
    is_long = True

    def __init__(self, grid: Grid, questions: list[QuestionColumns], columns: Mapping[str, str]) -> None:
        super().__init__(grid, questions, columns)
        self._number_at = find(grid.header, ["questionnumber"])
        self._verdict_at = find(grid.header, folded("correct / incorrect|answer status"))
        self._options_at = [at for at, cell in enumerate(grid.header) if re.fullmatch(r"answer\d", fold(cell))]
        if not all(self.was_given(questions[0], cells) for cells in self.sample()):
            self.notes.append("Polls and other slides with no right answer are left out.")

    def was_given(self, question: QuestionColumns, cells: list[Any]) -> bool:
        return bool(self.text(cells, question.key_at))

    def fields(self, question: QuestionColumns, cells: list[Any]) -> dict[str, Any]:
        number = self.text(cells, self._number_at).partition(" ")[0]  # 1 Quiz
        return super().fields(question, cells) | {"question_id": number}

    def settled(self, row: Row, question: QuestionColumns, cells: list[Any]) -> Row:
        options = list(filter(None, (self.text(cells, at) for at in self._options_at)))
        kind = self.text(cells, self._number_at).lower()
        rights, picks = _among(row.fields["key"], options), _among(row.fields["answer"], options)
        if rights and ("multi" in kind or "puzzle" in kind or len(picks) > 1):
            order = list if "puzzle" in kind else sorted
            row = as_chosen(row, "; ".join(order(rights)), "; ".join(order(picks)) or row.fields["answer"])
        elif rights:
            # Any one of the right answers will do. Where the answer is typed, the options are those accepted.
            row = row._replace(rules=row.rules.over(Rules(accept=tuple(rights[1:]) or None)))
            row.fields["key"] = rights[0]
            if len(rights) < len(options):
                row = as_chosen(row, rights[0], row.fields["answer"])
        if self.text(cells, self._verdict_at).lower() == "correct":
            return doubted(row, "Kahoot marked this answer correct, and we would not.", "incorrect")
        return row


def _among(text: str, options: list[str]) -> list[str]:
    """The options that a cell lists. Empty unless it holds nothing else."""
    found, rest = [], f"{text}, "
    while option := max((each for each in options if rest.startswith(f"{each}, ")), key=len, default=None):
        found.append(option)
        rest = rest[len(option) + 2 :]
    return [] if rest else found
