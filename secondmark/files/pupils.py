"""Who a sheet's row is about: its columns for the pupil, and a `student` that no other pupil has."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from secondmark.files.conversion import as_text, without_point
from secondmark.files.headers import chosen, find, fold, folded, listed

_ABOUT_PUPIL = {
    "email": folded("email address|email|e-mail|your email|your email address|电子邮件地址|邮箱"),
    "username": folded("username|login"),
    "id_number": folded("id number|student id|pupil id|student number|sis id|学号"),
    "name": folded(
        "name|student|pupil|student name|pupil name|full name|your name|your full name|what is your name|"
        "what is your full name|enter your name|first and last name|player|姓名|学生"
    ),
    "first_name": folded("first name|first names|given name|forename|forenames|your first name"),
    "last_name": folded("last name|surname|family name|your last name"),
    "section": folded(
        "section|class|group|form|tutor group|form group|reg group|class name|set|maths set|"
        "your class|what is your class|class period|period|班级"
    ),
    "attempt": folded("attempt"),
    "submitted": folded("submitted|started|started on|timestamp|completion time|时间戳记"),
    "status": folded("status|state"),
}
_IDENTITIES = ("student", "canvas_id", "email", "username", "id_number", "name")
NAMING = (*_IDENTITIES, "last_name", "first_name")
_TELLING = ("email", "username", "id_number", "section")
"""What may tell apart two pupils of one name."""
_NOT_A_NAME = re.compile(r"[@\d]")
_CLASS = re.compile(r"(?:(?i:year|yr|y) ?)?\d{1,2}(?:[ /]?[A-Z][A-Za-z]{0,2}\d?|[a-z]\d?)?|[A-Z]")

About = Mapping[str, list[int]]
Details = dict[str, str]


def is_class_name(text: str) -> bool:
    return _CLASS.fullmatch(text) is not None


def pupil_columns(header: Sequence[str], columns: Mapping[str, str]) -> dict[str, list[int]]:
    """Each fact's columns, best first. A form may ask for a name beside its own empty `Name`, and head that `Name2`."""
    have = [fold(cell) for cell in header]
    about = {
        field: [at for name in names for at, cell in enumerate(have) if cell in (name, f"{name}1", f"{name}2")]
        for field, names in _ABOUT_PUPIL.items()
    }
    about |= {field: [at] for field, at in chosen(header, "grade", columns).items() if field == "student"}
    return {field: positions for field, positions in about.items() if positions}


def name_columns(header: Sequence[str]) -> list[int]:
    """Those of the first and the last name."""
    found = (find(header, _ABOUT_PUPIL[part]) for part in ("first_name", "last_name"))
    return [at for at in found if at is not None]


def _detail(cells: Sequence[Any], at: int) -> str:
    return without_point(as_text(cells[at]))


def details_in(cells: list[Any], about: About, detail: Callable[[list[Any], int], str] = _detail) -> Details:
    details = {}
    for field, positions in about.items():
        for at in positions:
            if text := detail(cells, at):
                details[field] = text
                break
    return details


def _is_name(text: str) -> bool:
    return not _NOT_A_NAME.search(text)


def _naming(details: Details) -> list[str]:
    """The fields that make up the pupil's `student`."""
    field = next((field for field in _IDENTITIES if field in details), None)
    if field is None:
        return [part for part in ("first_name", "last_name") if part in details]
    surname = details.get("last_name")
    # Beside `Surname` alone, `Name` may be the first name.
    if surname and "first_name" not in details and field in ("student", "name") and _is_name(details[field]):
        return [field] if surname.casefold() in details[field].casefold() else [field, "last_name"]
    return [field]


def identity_of(details: Details) -> str:
    return " ".join([details[field] for field in _naming(details)])


def is_only_a_name(details: Details) -> bool:
    """Whether two pupils could have this identity."""
    fields = _naming(details)
    is_name = bool(fields) and fields[0] in ("student", "name", "first_name", "last_name")
    return is_name and _is_name(details[fields[0]])


class Register:
    """Gives pupils who share a name their class, or else their line, in brackets after it."""

    def __init__(self, place: str, *, row_each: bool) -> None:
        """`row_each` says that a pupil has one row for each attempt, and not one for each answer."""
        self._place, self._row_each = place.lower(), row_each
        self._classes: dict[str, dict[str, str]] = defaultdict(dict)
        """By name: each class, folded and as first written."""
        self._lines: dict[tuple[str, str], list[int]] = defaultdict(list)
        """By name and class, the rows that show no sign of being a further attempt."""
        self._latest: dict[str, str] = {}

    def survey(self, rows: Iterable[tuple[int, Details]]) -> None:
        for line, details in rows:
            if is_only_a_name(details):
                name, telling = _spaced(identity_of(details)), _telling(details)
                if telling:
                    self._classes[name].setdefault(fold(telling), telling)
                if self._row_each and not details.keys() & {"attempt", "submitted"}:
                    self._lines[name, fold(telling)].append(line)
        self._lines = {
            (name, telling): lines
            for (name, telling), lines in self._lines.items()
            if len(lines) > 1 or (not telling and name in self._classes)
        }
        self._classes = {name: classes for name, classes in self._classes.items() if len(classes) > 1}

    def student(self, details: Details, line: int) -> str:
        identity, brackets = identity_of(details), []
        name = _spaced(identity)
        if name in self._classes:
            # In a row for each answer, the class may be written only on a pupil's first.
            telling = self._classes[name].get(fold(_telling(details)), self._latest.get(name, ""))
            if not self._row_each:
                self._latest[name] = telling
            brackets += [telling] if telling else []
        if self._lines and line in self._lines.get((name, fold(_telling(details))), ()):
            brackets.append(f"{self._place} {line}")
        return f"{name} ({', '.join(brackets)})" if brackets else identity

    def notes(self, header: Sequence[str], about: About, sample: Iterable[Details]) -> list[str]:
        details = next(filter(_naming, sample), None)
        if details is None:
            return ["No column names the pupil, so each row is one."]
        fields = _naming(details)
        if is_only_a_name(details):
            fields += [field for field in _TELLING if field in details][:1]
        notes = [f"Pupils are told apart by {listed([header[about[field][0]] for field in fields])}."]
        if repeated := list(dict.fromkeys(name for name, _ in self._lines)):
            notes.append(
                f"These names are on several rows, which are kept as different pupils: {listed(repeated, 10)}. "
                "If they are one pupil's attempts, number them in a column `Attempt`."
            )
        return notes


def _spaced(name: str) -> str:
    """Spacing does not tell pupils apart."""
    return " ".join(name.split())


def _telling(details: Details) -> str:
    return next((details[field] for field in _TELLING if field in details), "")
