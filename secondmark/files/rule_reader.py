"""A question's rules, from what people type for them in a row, a key file or a keyword."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from typing import Any

from secondmark.answers.forms import form_called
from secondmark.errors import InputError, Message
from secondmark.files.conversion import as_text
from secondmark.files.headers import listed
from secondmark.records.question import plain
from secondmark.records.rules import NO_RULES, Rules

YES_OR_NO = {
    **dict.fromkeys(("yes", "y", "true", "1", "1.0", "required", "✓", "✔", "是"), True),
    **dict.fromkeys(("no", "n", "false", "0", "0.0", "optional", "否"), False),
}
_NOT_GIVEN = frozenset({"", "-", "–", "—", "n/a"})
_MAX_CHARACTERS = 20_000
_MAX_MARKS = 1_000_000
_NUMBER = r"(?:\d+(?:[.,]\d+)?|\.\d+)(?:e[-+]?\d{1,3})?"
_LEEWAY = re.compile(rf"(?P<either_way>±|\+ ?/? ?[-−])? ?(?P<size>{_NUMBER}) ?(?P<unit>[%°])?", re.I)
_MARK = re.compile(rf"({_NUMBER}) ?(?:marks?|points?|pts?|分)?", re.IGNORECASE)
_OUTSIDE_BRACKETS = r"(?![^()\[\]{}]{0,200}[)\]}])"
_SEVERAL_VALUES = re.compile(r";|, |,\d\d?\b|\b(?:or|and)\b|或|和")


def read_rules(given: Iterable[tuple[str, Any]], key: Any, decimal_mark: str | None) -> Rules:
    """From each rule's name and value. Raises InputError, whose field is the rule, for one that cannot be read."""
    rules = NO_RULES
    for rule, value in given:
        try:
            # Only `accept` depends on the key, so the others are read once for a whole file.
            about = _texts(key, decimal_mark) if rule == "accept" else ""
            read = _read(rule, _texts(value, decimal_mark), about, decimal_mark)
        except ValueError as error:
            raise InputError(f"`{rule}` {error}", field=rule) from None
        rules = read if rules is NO_RULES else rules.over(read)
    return rules


def row_rules(given: Iterable[tuple[str, Any]], key: Any, decimal_mark: str | None) -> Rules:
    """The same beside a pupil's answer, where `marks` of 0 are what that pupil was awarded."""
    rules = read_rules(given, key, decimal_mark)
    if rules.marks and not any(rules.marks):
        raise InputError("`marks` is 0, but is what the question is worth, not what was awarded", field="marks")
    return rules


def fault_of(error: InputError) -> Message:
    return Message(error.message, ". If it is not a rule for marking, give the field another name")


def _texts(value: Any, decimal_mark: str | None) -> str | tuple[str, ...]:
    if isinstance(value, list | tuple):
        return tuple(text for item in value if (text := as_text(item, decimal_mark)))
    return as_text(value, decimal_mark)


@lru_cache(maxsize=4096)
def _read(rule: str, value: str | tuple[str, ...], key: str | tuple[str, ...], decimal_mark: str | None) -> Rules:
    if (length := sum(map(len, value))) > _MAX_CHARACTERS:
        raise ValueError(f"has {length:,} characters, over the limit of {_MAX_CHARACTERS:,}")
    if not value or (isinstance(value, str) and value.lower() in _NOT_GIVEN):
        return NO_RULES
    if rule == "accept":
        return Rules(accept=value if isinstance(value, tuple) else _answers(value, key, decimal_mark))
    if rule == "marks":
        return Rules(marks=_marks(value, decimal_mark))
    if isinstance(value, tuple):
        raise ValueError("holds a list, where one value is needed")
    return _READERS[rule](unicodedata.normalize("NFKC", value).removeprefix("'"))


def _form(text: str) -> Rules:
    try:
        form_called(text)
    except InputError as error:
        raise ValueError(f"cannot be used. {error}".removesuffix(".")) from None
    return Rules(form=text.lower())


def _leeway(text: str, is_relative: bool) -> Rules:
    """Whichever rule it is given for, 5% is relative and ±0.5 is absolute."""
    if (found := _LEEWAY.fullmatch(text)) is None or re.fullmatch(r"[1-9]\d{0,2},\d{3}", found["size"]):
        example = "0.05 or 5%" if is_relative else "0.5, in the key's unit"
        raise ValueError(f"is {listed([text])}, and must be a number such as {example}")
    size = Decimal(found["size"].replace(",", "."))
    if size > 10**100:
        raise ValueError(f"is {listed([text])}, which is too large")
    if found["unit"] != "%" and (found["either_way"] or found["unit"] or not is_relative):
        return Rules(margin=float(size))
    share = float(size / 100 if found["unit"] else size)
    if share >= 1:
        number = found["size"]
        meant = "" if found["unit"] else f". Write {number}% for a share of the key, or ±{number} for a distance"
        raise ValueError(f"is {listed([text])}, and must be below 1, or 100%{meant}")
    return Rules(tolerance=share)


def _require_unit(text: str) -> Rules:
    if text.lower() not in YES_OR_NO:
        raise ValueError(f"is {listed([text])}, and must be yes or no")
    return Rules(require_unit=YES_OR_NO[text.lower()])


_READERS: dict[str, Callable[[str], Rules]] = {
    "form": _form,
    "tolerance": lambda text: _leeway(text, is_relative=True),
    "margin": lambda text: _leeway(text, is_relative=False),
    "require_unit": _require_unit,
}


def _marks(value: str | tuple[str, ...], decimal_mark: str | None) -> tuple[float, ...]:
    pieces: Sequence[str] = value
    if isinstance(value, str):
        text = unicodedata.normalize("NFKC", value).strip("[]() ")
        is_decimal = decimal_mark == "," or ";" in text or "+" in text or re.fullmatch(r"0,\d+", text)
        pieces = re.split(r"[;、]|(?<![eE])\+|, " if is_decimal else r"[,、]", text)
    found = [_MARK.fullmatch(piece.strip()) for piece in pieces]
    numbers = [float(each[1].replace(",", ".")) for each in found if each]
    if len(numbers) < len(found) or sum(numbers) > _MAX_MARKS:
        shown = listed([value] if isinstance(value, str) else value)
        raise ValueError(f"is {shown}, and must be a number such as 2, or one for each part such as 1+2")
    return tuple(map(plain, numbers))


def _answers(text: str, key: str | tuple[str, ...], decimal_mark: str | None) -> tuple[str, ...]:
    """A sign that stands between the values of the key itself does not part two answers."""
    if text.lower() in ("true", "false"):
        raise ValueError(f"is {text}, and must list other right answers")
    if text.startswith('["'):
        with suppress(ValueError, RecursionError):
            return tuple(as_text(item, decimal_mark) for item in json.loads(text, parse_float=Decimal))
    between = r"\n| \| "
    if isinstance(key, str) and ";" not in key:
        between += "|[;；]"
        if key and not _SEVERAL_VALUES.search(key.replace(",", "") if decimal_mark == "," else key):
            between += "|, | or |或"
            text = text[1:-1] if re.fullmatch(r"\[[^][]*]", text) else text
    pieces = re.split(rf"(?:{between}){_OUTSIDE_BRACKETS}", text)
    return tuple(piece.strip() for piece in pieces if piece.strip())
