"""Roman numerals, which are read only where a question speaks of them: elsewhere XI is a product of two letters."""

import re

from secondmark.answers.kinds import Amount
from secondmark.answers.written import Written

_LETTERS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}
_LAST_WORD = re.compile(r"(?i)(?:\d+ ?(?:=|is) ?)?([IVXLCDM]+)\.?")
_WELL_FORMED = re.compile("M{0,4}(?:CM|CD|D?C{0,3})(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})")


def roman_in(text: str) -> str:
    """The numeral that the text gives, in capitals; empty where it gives none."""
    match = _LAST_WORD.fullmatch(text.strip())
    return match[1].upper() if match else ""


def value_of(numeral: str) -> int:
    sizes = [_LETTERS[letter] for letter in numeral]
    return sum(-size if size < after else size for size, after in zip(sizes, [*sizes[1:], 0], strict=True))


def is_well_formed(numeral: str) -> bool:
    """Neither IIII for 4 nor IC for 99."""
    return bool(_WELL_FORMED.fullmatch(numeral))


def in_roman_numerals(answer: Written, _: Written) -> bool | None:
    if numeral := roman_in(answer.source):
        return is_well_formed(numeral)
    return False if isinstance(answer.reading, Amount) else None
