"""Wide exports, which have a row for each attempt and columns for each question."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from secondmark.errors import InputError
from secondmark.files.conversion import as_text, without_point
from secondmark.files.grids import Grid, fitted
from secondmark.files.headers import NAMES, chosen, find, fold, folded, listed
from secondmark.files.key_file import KEY_FILE, KeyFile, is_label, numbered

_ABOUT_PUPIL = {
    "email": folded("email address|email|e-mail|电子邮件地址|邮箱"),
    "username": folded("username|login"),
    "id_number": folded("id number|student id|pupil id|student number|sis id|学号"),
    "name": folded("name|student|pupil|student name|pupil name|full name|your name|what is your name|姓名|学生"),
    "first_name": folded("first name|given name|forename"),
    "last_name": folded("last name|surname|family name"),
    "section": folded("section|class|group|班级"),
    "attempt": folded("attempt"),
    "submitted": folded("submitted|started|started on|timestamp|completion time|时间戳记"),
    "status": folded("status|state"),
}
_IDENTITIES = ("student", "canvas_id", "email", "username", "id_number", "name")
_NAMING = (*_IDENTITIES, "last_name", "first_name")
_NOT_QUESTIONS = frozenset(
    folded("id|score|total score|total points|total|start time|last modified time|quiz feedback|date|分数")
).union(*_ABOUT_PUPIL.values())
_FORMS_EXTRA = re.compile(r".*\[(?:Score|Feedback)]|(?:Points|Feedback) - .*", re.DOTALL)
_CANVAS_QUESTION = re.compile(r"(\d+): ?(.*)", re.DOTALL)
_CANVAS_POINTS = re.compile(r"(\d{1,9}(?:[.,]\d+)?)(?:\.\d+)?")  # pandas numbers a repeated header: 1.0, 1.0.1.
_NOT_PUPILS = frozenset(
    folded("|total|totals|sum|average|overall average|group average|mean|points possible|合计|平均")
)
_TITLES = {"moodle": "a Moodle Responses report", "canvas": "a Canvas Student Analysis", "forms": "a form's responses"}


class _QuestionColumns(NamedTuple):
    id: str
    answer_at: int
    text: str = ""
    text_at: int | None = None
    key_at: int | None = None
    points_at: int | None = None
    points: float = 1


class Export(NamedTuple):
    kind: str
    """"moodle", "canvas", "forms", or "wide" for a teacher's own sheet."""
    about: dict[str, int]
    questions: list[_QuestionColumns]
    notes: list[str]


def recognise(header: list[str], columns: Mapping[str, str], keys: KeyFile | None, long: bool) -> Export | None:
    """`long` says that the header also reads as one answer a row."""
    about = {field: at for field, names in _ABOUT_PUPIL.items() if (at := find(header, names)) is not None}
    about |= {field: at for field, at in chosen(header, "grade", columns).items() if field == "student"}
    notes: list[str] = []
    if "answer" in columns:
        return None
    if questions := _moodle(header, keys, notes):
        kind = "moodle"
    elif long:
        return None
    elif (questions := _canvas(header)) and (canvas_id := find(header, ["id"])) is not None:
        kind, about["canvas_id"] = "canvas", canvas_id
    elif find(header, NAMES["problem"] + NAMES["key"]) is not None:
        return None
    else:
        kind = "forms" if find(header, folded("timestamp|completion time|时间戳记")) is not None else "wide"
        questions = _by_header(header, set(about.values()), keys, kind == "forms", notes)
        if not questions or (kind == "wide" and keys is None):
            return None
    pupil = next((header[about[field]] for field in _NAMING if field in about), None)
    told_by = f"Pupils are told apart by {pupil!r}." if pupil else "No column names the pupil, so each row is one."
    shown = listed([header[question.answer_at] for question in questions], 5)
    notes.insert(0, f"Read as {_TITLES.get(kind, 'one row a pupil')}, with answers in {shown}. {told_by}")
    return Export(kind, about, questions, notes)


def _moodle(header: list[str], keys: KeyFile | None, notes: list[str]) -> list[_QuestionColumns]:
    at = {fold(cell): position for position, cell in enumerate(header)}
    numbers = [name[8:] for name in at if re.fullmatch(r"response\d+", name)]
    questions = [
        _QuestionColumns(n, at[f"response{n}"], text_at=at.get(f"question{n}"), key_at=at.get(f"rightanswer{n}"))
        for n in numbers
    ]
    no_text = any(question.text_at is None for question in questions)
    no_key = keys is None and any(question.key_at is None for question in questions)
    again = "Download the Responses report again with {} ticked under Show"
    if no_text and no_key:
        raise InputError(
            "This Moodle export has responses, but neither questions nor right answers. "
            f"{again.format('both “question text” and “right answer”')}, or give ",
            KEY_FILE,
            ".",
        )
    if no_text:
        notes.append(f"There is no question text, so no key can be checked. {again.format('“question text”')}.")
    if no_key:
        notes.append(f"There are no right answers, so each problem is solved. {again.format('“right answer”')}.")
    return questions


def _canvas(header: list[str]) -> list[_QuestionColumns]:
    texts, points = ([pattern.fullmatch(cell) for cell in header] for pattern in (_CANVAS_QUESTION, _CANVAS_POINTS))
    questions, unpaired = [], []
    for at, (text, worth) in enumerate(zip(texts, [*points[1:], None], strict=True)):
        if text and worth:
            value = float(worth[1].replace(",", "."))
            questions.append(_QuestionColumns(text[1], at, text[2].strip(), points_at=at + 1, points=value))
        elif text or worth:
            unpaired.append(at)
    if questions and unpaired:
        at = unpaired[0]
        raise InputError(
            f"Canvas heads each question with `id: text` and then its points, but columns {at + 1} and {at + 2} are "
            f"headed {listed(header[at : at + 2])}. Restore them, or download the Student Analysis again."
        )
    return questions


def _by_header(
    header: list[str], about: set[int], keys: KeyFile | None, is_form: bool, notes: list[str]
) -> list[_QuestionColumns]:
    """A form's other columns are all questions. In a teacher's own sheet, only those with a number or a key are."""
    questions: list[_QuestionColumns] = []
    left_out = []
    for at, cell in enumerate(header):
        if not cell or at in about or fold(cell) in _NOT_QUESTIONS or _FORMS_EXTRA.fullmatch(cell):
            continue
        number, text = (cell, "") if is_label(cell) else numbered(cell)
        if is_form or number or (keys and keys.match(text)):
            questions.append(_QuestionColumns(number, at, text))
        else:
            left_out.append(cell)
    if left_out:
        notes.append(f"These columns have no key, and are not graded: {listed(left_out)}.")
    # One column that is no question would shift every key by one, so position counts only where the numbers tally.
    by_position = not any(question.id for question in questions) and (keys is None or keys.size == len(questions))
    return [
        question._replace(id=question.id or (str(position) if by_position else f"column{question.answer_at + 1}"))
        for position, question in enumerate(questions, 1)
    ]


def teachers_cells(export: Export, grid: Grid) -> list[Any]:
    columns = [question.key_at for question in export.questions if question.key_at is not None]
    return [cells[at] for cells in grid.sample for at in columns if at < len(cells)]


def unfold(export: Export, grid: Grid, mark: str | None) -> Iterator[tuple[int, dict[str, Any], str | None]]:
    """One row's fields for each pupil and question."""
    moodle = export.kind == "moodle"
    needed = max(question.answer_at for question in export.questions) + 1
    attempts = (row for row in fitted(grid, needed) if not _is_decoration(export, row[1]))
    for number, (line, cells, fault) in enumerate(attempts, 1):
        pupil = _pupil(export, cells, number)
        for question in export.questions:
            answer = as_text(cells[question.answer_at], mark)
            fields = {"id": f"{number}-{question.id}", **pupil, "question_id": question.id, "problem": question.text}
            if question.points_at is not None:
                if not answer and not as_text(cells[question.points_at]) and not fault:
                    continue
                fields["points"] = question.points
            for name, at in (("problem", question.text_at), ("key", question.key_at)):
                if at is not None:
                    fields[name] = _from_moodle(as_text(cells[at], mark))
            fields["answer"] = _from_moodle(answer) if moodle else answer
            yield line, fields, fault


def _is_decoration(export: Export, cells: list[Any]) -> bool:
    """A row of totals, or a remark, among the pupils' rows."""
    names = {fold(as_text(cells[at])) for field, at in export.about.items() if field in (*_NAMING, "submitted")}
    if not names or not names <= _NOT_PUPILS:
        return False
    return any(names) or not any(as_text(cells[question.answer_at]) for question in export.questions)


def _pupil(export: Export, cells: list[Any], number: int) -> dict[str, Any]:
    about = {field: without_point(text) for field, at in export.about.items() if (text := as_text(cells[at]))}
    if export.kind == "moodle":
        about = {field: text for field, cell in about.items() if (text := _from_moodle(cell))}
    if about.get("email") == "anonymous":  # Microsoft Forms.
        del about["email"]
    identity = next((about[field] for field in _IDENTITIES if field in about), None)
    identity = identity or " ".join(about[field] for field in ("first_name", "last_name") if field in about)
    student = identity.lower() if "@" in identity else identity or f"Row {number}"
    return {"student": student} | about | {"export": export.kind, "export_row": number}


def _from_moodle(text: str) -> str:
    text = text[1:] if text.startswith(("'-", "'+", "'=", "'@")) else text
    return "" if text == "-" else text
