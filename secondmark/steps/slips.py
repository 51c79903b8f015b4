"""Tells a slip of the pen, which the work does not build on, from a slip in the arithmetic."""

from collections import Counter
from fractions import Fraction

from secondmark.maths.tree import Node, walk
from secondmark.steps.setting import Setting
from secondmark.steps.sides import value_of

_MAX_TRIALS = 20


def is_slip_of_the_pen(gap: Node, result: str, setting: Setting) -> bool:
    """Whether `gap` is zero once a numeral found nowhere else is read as a like one that the work does use.

    A miswritten `result` is forgiven only where the work goes on with the right one.
    """
    written = Counter(node.text for node in walk(gap) if node.op == "number")
    everywhere = Counter(setting.numerals)
    strays = [text for text, uses in written.items() if len(text) > 1 and everywhere[text] == uses]
    later = set(setting.numerals[setting.numerals.index(result) :]) if result in strays else set()
    trials = [
        (stray, meant)
        for stray in strays[:_MAX_TRIALS]
        for meant in everywhere - written
        if len(meant) > 1 and (stray != result or meant in later) and _look_alike(stray, meant)
    ]
    return any(value_of(_with(gap, stray, meant)) == 0 for stray, meant in trials[:_MAX_TRIALS])


def _look_alike(one: str, other: str) -> bool:
    """One digit is changed, added or dropped, or the digits are in another order."""
    if len(one) == len(other):
        return sum(a != b for a, b in zip(one, other, strict=True)) == 1 or sorted(one) == sorted(other)
    short, long = sorted((one, other), key=len)
    return len(long) == len(short) + 1 and any(
        long[place] != "." and long[:place] + long[place + 1 :] == short for place in range(len(long))
    )


def _with(node: Node, stray: str, meant: str) -> Node:
    if node.op == "number" and node.text == stray:
        return node._replace(value=Fraction(meant))
    return node._replace(args=tuple(_with(arg, stray, meant) for arg in node.args))
