"""Whose answer a row is, and which of their attempts it belongs to."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from secondmark.records.results import Result
from secondmark.reports.wording import clipped

_UNFINISHED = frozenset({"in progress", "overdue", "never submitted"})


def pupil_of(result: Result) -> str:
    """The same for all of a pupil's rows. A row that names nobody is a pupil of its own."""
    student = " ".join((result.student or f"Row {result.id}").split())
    return student.lower() if "@" in student else student


def name_of(result: Result) -> str:
    """What a teacher calls the pupil."""
    return _own_name(result.given) or clipped(pupil_of(result), 60)


def name_in(details: Mapping[str, str]) -> str:
    """The same, from what the gradebook keeps of a pupil."""
    return _own_name(details) or clipped(details["student"], 60)


def _own_name(given: Mapping[str, Any]) -> str:
    both = given.get("last_name") and f"{given.get('first_name') or ''} {given['last_name']}".strip()
    name = str(given.get("name") or both or "")
    # A reader has put their class after the name of pupils who share one.
    return "" if name and str(given.get("student")).startswith(f"{name} ") else clipped(name, 60)


class Attempt(NamedTuple):
    finished: bool = True
    number: float = 0
    submitted: str = ""
    """As the file wrote it."""

    def is_before(self, other: "Attempt") -> bool:
        """False where times cannot be read, or 3/4 and 4/3 would put them in different orders."""
        if (self.finished, self.number) != (other.finished, other.number):
            return self < other
        try:
            return all(self._time(day_first) < other._time(day_first) for day_first in (False, True))
        except (ValueError, OverflowError):
            return False

    def _time(self, day_first: bool) -> datetime:
        from dateutil.parser import parse

        time: datetime = parse(self.submitted, dayfirst=day_first and not self.submitted[:4].isdigit(), ignoretz=True)
        return time


ONLY_ATTEMPT = Attempt()


def attempt_of(result: Result) -> Attempt:
    given = result.given
    if "attempt" not in given and "submitted" not in given:
        return ONLY_ATTEMPT
    number = re.fullmatch(r"\d+(?:\.0*)?", str(given.get("attempt")))
    finished = str(given.get("status")).lower() not in _UNFINISHED
    return Attempt(finished, float(number[0]) if number else 0, str(given.get("submitted") or ""))
