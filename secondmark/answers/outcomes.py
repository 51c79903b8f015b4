"""The outcome of comparing two answers."""

from typing import Literal, NamedTuple

Relation = Literal["equal", "different", "undecided"]
RIGHT_VALUE = "the value is right, but"
"""How a reason starts where only the form is at fault."""

NEAR_VALUE = "the value is only near the reference, and"
"""How it starts where the form is at fault, and the value is rounded too."""

_RANKS = {"equal": 0, "undecided": 1, "different": 2}


class Comparison(NamedTuple):
    relation: Relation
    reason: str


class FormFault(Comparison):
    """An outcome that is not `equal` only because of the form: the value is right, or near."""

    __slots__ = ()


def right_value_but(fault: str, relation: Relation = "different") -> Comparison:
    return FormFault(relation, f"{RIGHT_VALUE} {fault}")


def equal(reason: str) -> Comparison:
    return Comparison("equal", reason)


def different(reason: str) -> Comparison:
    return Comparison("different", reason)


def undecided(reason: str) -> Comparison:
    return Comparison("undecided", reason)


def best(outcomes: list[Comparison]) -> Comparison:
    return min(outcomes, key=lambda outcome: _RANKS[outcome.relation])


def worst(outcomes: list[Comparison]) -> Comparison:
    return max(outcomes, key=lambda outcome: _RANKS[outcome.relation])
