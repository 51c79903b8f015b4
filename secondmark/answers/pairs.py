"""Answers whose values belong together: the solutions of simultaneous equations, and the equations of several lines."""

import re
from dataclasses import replace

from secondmark.answers.kinds import Amount, Reading, Several, Statement
from secondmark.maths.equations import relations_in
from secondmark.maths.tree import Node, variables


def stem(name: str) -> str:
    """x_1 and x_2 are two values of x."""
    return re.sub(r"_\d$", "", name)


def _unknowns(several: Several) -> list[str]:
    """The letter that each value is given for. In `x = 3 or 5`, the 5 is an x too."""
    found: list[str] = []
    for part in several.parts:
        found.append(stem(part.name).lower() or (found[-1] if found else ""))
    return found


def in_pairs(several: Several) -> Several | None:
    """`x = 3, y = 5 and x = -5, y = -3` as two solutions. So is `x = 3 or -5, y = 5 or -3`, taken in its order."""
    names = _unknowns(several)
    if not all(len(name) == 1 for name in names) or not all(isinstance(part, Amount) for part in several.parts):
        return None
    columns: dict[str, list[Reading]] = {}
    for name, part in zip(names, several.parts, strict=True):
        columns.setdefault(name, []).append(replace(part, name=name))
    if len(columns) < 2 or len({len(column) for column in columns.values()}) > 1 or len(columns) == len(names):
        return None
    return Several([Several(list(row), "list") for row in zip(*columns.values(), strict=True)], "list")


def shows_its_pairs(several: Several) -> bool:
    """Whether each solution is written whole before the next begins."""
    names = _unknowns(several)
    return len(set(names[: len(set(names))])) == len(set(names))


def as_curves(reading: Reading) -> Node | None:
    """`y = ±2x` and `2x + y = 0, 2x - y = 0` as one statement, which holds on any of the curves."""
    tree = next((face.tree for face in (reading, *reading.others) if isinstance(face, Statement)), None)
    equations = relations_in(tree) if tree else []
    if not equations or any(link.text != "=" or variables(link) != {"x", "y"} for link in equations):
        return None
    return Node("or", tuple(equations))
