"""Finds a fraction that is said to be simplified by striking a digit out of its top and bottom."""

import re
from collections.abc import Iterator

from secondmark.steps.assertions import FalseMethod, StepCheck
from secondmark.steps.history import History
from secondmark.steps.working import Working

_STRIKING = ("cross", "strik", "struck", "cancel", "remov", "划掉", "约掉")
_STRUCK = re.compile(
    rf"(?:{'|'.join(_STRIKING)})[a-z]*(?: out| off)?(?: the| both)* ?([1-9])(?![\d/])|\b([1-9])'?s cancel"
)
_FRACTION = re.compile(r"(?<![\d.])(\d{1,6})(?: ?/ ?|\}\{)(\d{1,6})(?!\.?\d)")


def check_struck_digits(working: Working, _: History) -> Iterator[StepCheck]:
    """16/64 is 1/4, but not because the sixes are crossed out."""
    if not any(word in working.text for word in _STRIKING):
        return
    fractions = _FRACTION.findall(working.text)
    for step, text in enumerate(working.steps, 1):
        if not (struck := _STRUCK.search(text.lower())):
            continue
        digit = struck[1] or struck[2]
        for top, bottom in dict.fromkeys(fractions):
            is_a_factor = int(top) % int(digit) == int(bottom) % int(digit) == 0
            left = (top.replace(digit, "", 1), bottom.replace(digit, "", 1))
            if digit in top and digit in bottom and not is_a_factor and left in fractions:
                yield FalseMethod(step, False, f"“{top}/{bottom}” loses its digit {digit}, but only a factor cancels")
                return
