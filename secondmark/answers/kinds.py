"""What an answer can be read as."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from secondmark.maths.evaluation import Value
from secondmark.maths.quantities import BARE, Unit
from secondmark.maths.tree import Node


@dataclass(slots=True)
class Reading:
    name: str = field(default="", kw_only=True)
    """What it is given as the value of: the `x` of `x = 5`, the `area` of `Area: 12`."""

    others: tuple["Reading", ...] = field(default=(), kw_only=True)
    """What else the same text can be: `2m` is a length and a formula, `(1, 2)` a point and an interval."""

    in_prose: bool = field(default=False, kw_only=True)
    """Whether it was picked out of a sentence."""

    source: str = field(default="", kw_only=True, compare=False)
    """The text that was read, where that is not the whole answer as typed: its conclusion, or its other spelling."""

    words: str = field(default="", kw_only=True)
    """The words of that sentence."""

    direction: str = field(default="", kw_only=True)
    """Which of `vocabulary.DIRECTIONS` its words give it, and which way: `0+` for a profit, `0-` for a loss."""


@dataclass(slots=True)
class Amount(Reading):
    """A number, perhaps with a unit."""

    value: Value
    tree: Node
    unit: Unit = BARE
    places: int | None = None
    """The decimal places, where it is written as a whole number, as a decimal or in scientific notation."""

    figures: int = 0
    glued: bool = False
    """Whether its unit is written against it, as a variable would be."""

    pieces: tuple["Amount", ...] = ()
    """What it is the sum of, where it is written in several units, as 2 h 30 min is."""


@dataclass(slots=True)
class Formula(Reading):
    tree: Node
    unit: Unit = BARE


@dataclass(slots=True)
class Statement(Reading):
    """An equation, an inequality, or several joined. A set of reals is a statement about the variable `_`."""

    tree: Node


Shape = Literal["list", "or", ";", "{}", "()", "[]", "matrix", "remainder", "date", "gaps"]


@dataclass(slots=True)
class Several(Reading):
    parts: list[Reading]
    shape: Shape


@dataclass(slots=True)
class Ratio(Reading):
    terms: list[Value]
    tree: Node


@dataclass(slots=True)
class Clock(Reading):
    seconds: Fraction
    """Since midnight."""

    certain: bool
    """Whether it says which half of the day it is in."""


@dataclass(slots=True)
class Choice(Reading):
    letters: str


@dataclass(slots=True)
class Words(Reading):
    """Text, and whatever could not be read as anything else."""

    text: str
    fault: str = ""
    """Why it is not read as maths, where it holds some."""

    rest: str = ""
    """What follows a leading yes or no."""

    sort: Literal["", "unit", "people", "add", "multiply"] = ""
    """Where it is known to be one of a closed set, in one spelling: a unit, some of the problem's
    people, or an operation with the number in `text`."""
