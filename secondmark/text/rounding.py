"""The accuracy that a problem asks for: decimal places, significant figures, or the nearest something."""

import re
from typing import NamedTuple

from secondmark.text.numerals import DIGIT, HAN_DIGIT, in_digits
from secondmark.text.units import NAMES


class Rounding(NamedTuple):
    digits: int
    significant: bool = False
    unit: str = ""
    """The unit that the places are counted in, where one is named: the `%` of `the nearest percent`."""


_PLACES = {
    "thousandth": 3,
    "hundredth": 2,
    "tenth": 1,
    "ten": -1,
    "hundred": -2,
    "thousand": -3,
    "million": -6,
    "ten thousandth": 4,
    "ten thousand": -4,
    "hundred thousand": -5,
    "cent": 2,
    "penny": 2,
    "千分位": 3,
    "百分位": 2,
    "十分位": 1,
    "个位": 0,
    "整数": 0,
    "十位": -1,
    "百位": -2,
    "千位": -3,
    "万位": -4,
    "亿位": -8,
}
_COUNT = rf"(\d\d?|\b(?:{DIGIT})|[{HAN_DIGIT}])"
_NEAREST = re.compile(
    rf"(?:nearest |精确到|保留到?|四舍五入到)({'|'.join(sorted(_PLACES, key=len, reverse=True))}"
    r"|0\.0*1|10*(?!\d|位|个)|[a-z]+)"
    r"(?![a-z])( of (?:a|one) percent| percent)?"
)
_DECIMAL_PLACES = r"decimal (?:place|digit)s?|decimals|d\.? ?p\b|places? (?:of|after the) decimal"
_SIGNIFICANT = r"sig(?:nificant|\.)? ?fig(?:ure)?s?|significant(?: digits?)?|s\.? ?f\b"
_DECIMALS = re.compile(rf"{_COUNT}[ -]?(?:{_DECIMAL_PLACES})|(?:保留|精确到)(?:小数点后)?{_COUNT}位(?!有效)")
_FIGURES = re.compile(rf"{_COUNT} ?(?:{_SIGNIFICANT}|[位个]有效数字)")

ROUNDING_NOTE = rf"(?:(?:correct |rounded )?to )?\d ?(?:{_DECIMAL_PLACES}|{_SIGNIFICANT})\.?"
"""A pattern for how an answer says that it was rounded."""

ROUNDING_HINT = re.compile(r"nearest|decimal|sig|d\.? ?p|s\.? ?f|保留|精确|四舍|有效")
"""A text without one of these asks for no rounding."""


def rounding_asked(text: str) -> Rounding | None:
    """The text is respelt, and in lower case."""
    if match := _FIGURES.search(text):
        return Rounding(max(int(in_digits(match[1])), 1), significant=True)
    if match := _DECIMALS.search(text):
        return Rounding(int(in_digits(match[1] or match[2])))
    if match := _NEAREST.search(text):
        word, unit = match[1], "%" if match[2] or match[1] == "percent" else ""
        if word[0].isdigit():
            return Rounding(len(word) - 2 if "." in word else 1 - len(word), unit=unit)
        if word in _PLACES:
            return Rounding(_PLACES[word], unit=unit)
        if word in ("whole", "integer", "unit", "percent", "one") or word in NAMES:
            return Rounding(0, unit=unit)
    return None
