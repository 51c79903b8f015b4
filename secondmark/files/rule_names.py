"""What each rule is called in a header, a field or a keyword."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from secondmark.errors import InputError
from secondmark.files.headers import fold, folded, listed

# Best first: beside "Max marks", "Marks" is what was awarded.
_NAMES = {
    "marks": folded("max marks|maximum marks|marks available|available marks|满分|分值|marks"),
    "form": folded("answer form|form"),
    "tolerance": folded("tolerance"),
    "margin": folded("margin"),
    "require_unit": folded("require unit|require units|unit required|units required"),
    "accept": folded("accept|also accept"),
}
RULES = tuple(_NAMES)
# Beside a pupil's answer these may mean something else, such as the points awarded. A key file has no such things.
_IN_A_KEY_FILE = {
    "marks": folded(
        "out of|marks out of|max marks|max mark|maximum mark|max|max points|max score|points possible|possible points|"
        "total marks|marks|worth|points|pts|mark"
    ),
    "form": folded("required form|form required"),
    "tolerance": folded("tol|relative tolerance"),
    "margin": folded("margin of error|error margin|absolute tolerance|plus or minus|within"),
    "require_unit": folded("requires unit|requires units|needs unit|needs units|unit needed|units needed"),
    "accept": folded(
        "allow|also allow|accepted answers|acceptable answers|also correct|alternative|alternatives|"
        "alternative answer|alternative answers|other answers"
    ),
}
_KEY_FILE_NAMES = {rule: _IN_A_KEY_FILE[rule] + _NAMES[rule] for rule in RULES}
_RULE_CALLED = {name: rule for rule, names in _KEY_FILE_NAMES.items() for name in names}
_LIKENESS = 0.84
"""Just above that of "remarks" to "marks"."""


def _positions(header: Sequence[str], names: Mapping[str, tuple[str, ...]]) -> dict[str, int]:
    have = [fold(cell) for cell in header]
    # The best name comes last, and so stands.
    return {rule: have.index(name) for rule in RULES for name in reversed(names[rule]) if name in have}


def rule_columns(header: Sequence[str], columns: Mapping[str, str]) -> dict[str, int]:
    """The position of each rule that the header may hold. `columns` are the user's; an empty one stands for none."""
    return _positions(header, _NAMES | {rule: (fold(name),) if name else () for rule, name in columns.items()})


def key_file_rules(header: Sequence[str]) -> dict[str, int]:
    return _positions(header, _KEY_FILE_NAMES)


def require_rule_columns(header: Sequence[str], columns: Mapping[str, str], name: str) -> None:
    found = rule_columns(header, columns)
    if absent := [columns[rule] for rule in RULES if columns.get(rule) and rule not in found]:
        raise InputError(f"{name} has no column {listed(absent)}. Its columns are: {listed(header)}.")


def nested_rules(value: Any) -> list[tuple[str, Any]]:
    """Each rule and its value, from an object that holds nothing else."""
    if not isinstance(value, Mapping):
        return []
    found, values = rule_columns(list(map(str, value)), {}), list(value.values())
    return [(rule, values[at]) for rule, at in found.items()] if len(found) == len(values) else []


def near_misses(unused: Iterable[str], given: Iterable[str]) -> list[str]:
    """A notice for each name that was probably meant for a rule, other than those that are given."""
    notices = []
    for name in unused:
        if len(name) <= 30 and (rule := _meant_by(name)) and rule not in given:
            notices.append(f"{listed([name])} is not read as a rule. If it is meant as one, call it `{rule}`.")
    return notices


@lru_cache(maxsize=1024)
def _meant_by(header: str) -> str | None:
    if (name := fold(header)) in _RULE_CALLED:
        return _RULE_CALLED[name]
    close = get_close_matches(name, [fold(rule) for rule in RULES], 1, _LIKENESS)
    shuffled = [known for known in _RULE_CALLED if len(name) > 4 and sorted(known) == sorted(name)]
    return next((_RULE_CALLED[known] for known in close + shuffled), None)
