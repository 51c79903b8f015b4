"""A mark scheme's shorthand in a key: `oe`, `awrt 13.0`, `accept ...`, `150.7-150.9`, `47 ± 2`, `12 (cm)`, `3 or 5`."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from secondmark.text.instructions import asks
from secondmark.text.units import is_unit


class Allowed(NamedTuple):
    """One right answer."""

    text: str
    margin: Decimal | None = None
    except_for: str | None = None
    """The one value within the margin that is not allowed."""
    unit_optional: bool = False


Meaning = list[Allowed]
"""Any one of these is right."""


class Shorthand(NamedTuple):
    meanings: list[Meaning]
    """More than one where neither the key nor the question says which is meant."""
    any_form: bool
    accepted: list[str]
    refused: list[str]


_ANY_FORM = re.compile(
    r"[ ,]*(?:\(|(?<= ))(?:o\.?e\.?|or (?:any |exact )?equivalent(?: [a-z]+)?|aef)(?:\)|(?![a-z]))", re.I
)
_ANY_FORM_IN_CHINESE = re.compile(r"[ ,]*\(?或?(?:其他)?等价(?:形式|答案)(?:均可)?\)?")
# These say how marks are given for working, or that the answer stands alone. None changes what is right.
_CODES = re.compile(
    r"[ ,]*(?:\(|(?<= ))(?:c\.?a\.?o\.?|cso|isw|nfww|www|soi|only)(?:\)|(?=$|[,;]| ?\(| [a-z]{3,4}$))", re.I
)
_WORTH = re.compile(r" *[(\[] *\d+ *marks? *[)\]]$", re.I)
_REMARK = re.compile(
    r"[(\[]? *(?<![a-z])(?:(?P<refuse>do not (?:accept|allow)|don't (?:accept|allow)|reject|(?<=[(\[])not)"
    r"|(?:also )?(?:accept|allow|condone)(?: also)?|(?<=[(\[])or)(?![a-z]):? *"
    r"|\((?:或者?写成|也可以?写成|或者?)",
    re.I,
)
_NUMBER = r"-?[$£€¥]?\d+(?:[.,]\d+)?"
_UNIT = r"(?: ?(?:[^\W\d]|[°%/^ ]|(?<=[\^m])[23]){1,24}?)??"
_NAMED = r"(?:[a-zA-Z]{1,3} ?= ?)?"
_ROUNDS_TO = re.compile(
    rf"{_NAMED}(?:awrt|a\.w\.r\.t\.?|(?:any(?:thing)?|answers?) (?:that|which) rounds? to) *"
    rf"(?P<value>{_NUMBER})(?P<unit>.*)",
    re.I,
)
_RANGE = re.compile(
    r"(?P<said>(?:any )?(?:answers?|values?|anything) |(?=between|in the range|range|from))?"
    rf"(?:between |in (?:the )?range |range |from )?(?P<low>{_NUMBER})(?P<first>{_UNIT}) ?"
    rf"(?P<sign>-|–|—|~|to|and|至|到) ?(?P<high>{_NUMBER})(?P<unit>{_UNIT})(?P<all> inclusive)?",
    re.I,
)
_GIVE_OR_TAKE = re.compile(
    rf"(?P<name>{_NAMED})(?P<value>{_NUMBER})(?P<first>{_UNIT}) ?(?P<open>\()?(?:±|\+ ?/ ?-|\+-|\\pm) ?"
    rf"(?P<margin>[$£€¥]?\d+(?:[.,]\d+)?)(?P<unit>{_UNIT})\)?"
)
_BRACKETED_UNIT = re.compile(r"(?P<value>.*[\dπ]) ?\((?P<unit>[^()]{1,24})\)|\((?P<money>[$£€¥])\) ?(?P<sum>\d.*)")
_OR = re.compile(r" or |或者?", re.I)

_WANTS_AN_INTERVAL = re.compile(
    r"\b(?:modal (?:class|group)|which (?:class|group|interval|age)|interval"
    r"|between (?:which|what)|consecutive|ratio|odds|final score|what time|range of (?:possible )?values)\b"
    r"|区间|范围|之间|比分"
)
_WANTS_A_READING = re.compile(r"\b(?:estimat|measur|approximat|read|graph|scale|protractor|ruler)|估|量出|大约")
_WANTS_EVERY_ONE = re.compile(
    r"\b(?:all|both|roots|solutions|values|zeros|possible|two (?:numbers|answers))\b|所有|根|解|[_(]{2}|为"
)
_WANTS_ANY_ONE = re.compile(
    r"\b(?:(?:write(?: down)?|give|name|state|find|list|choose|pick|suggest) (?:me )?(?:an?|one|any|another)"
    r"|an example|one (?:possible|of the)|could be|either)\b|一个|一种|任意|即可|答案不唯一"
)


def read_shorthand(key: str, problem: str) -> Shorthand | None:
    """None for a key that only gives the answer."""
    text, problem = _plain_signs(key), problem.lower()
    rest, any_form = _ANY_FORM.subn("", _WORTH.sub("", text))
    rest, in_chinese = _ANY_FORM_IN_CHINESE.subn("", rest)
    rest, accepted, refused = _remarks(_CODES.sub("", rest))
    if not rest:
        if not accepted:
            return None
        rest = accepted.pop(0)
    meanings = _meanings(rest, problem)
    if meanings == [[Allowed(text)]]:
        return None
    return Shorthand(meanings, bool(any_form or in_chinese), accepted, refused)


def allowed(text: str) -> Allowed:
    """What follows `accept`, where a range can only be a range."""
    text = _plain_signs(text)
    return _rounds_to(text) or _give_or_take(text) or _range(text) or _optional_unit(text)


def _plain_signs(text: str) -> str:
    """Full-width signs as ordinary ones. Powers stay raised, and lines apart."""
    return "".join(unicodedata.normalize("NFKC", c) if c >= "！" else c for c in text).replace("−", "-").strip()


def _remarks(text: str) -> tuple[str, list[str], list[str]]:
    """The key itself, what else it accepts, and what it refuses."""
    found = list(_REMARK.finditer(text))
    accepted: list[str] = []
    refused: list[str] = []
    for remark, end in zip(found, [*(each.start() for each in found[1:]), len(text)], strict=False):
        body = text[remark.end() : end].strip(" ,;.").removesuffix(" but")
        if body.count(")") + body.count("]") > body.count("(") + body.count("["):
            body = body[:-1]
        answers = (answer.strip() for answer in re.split(rf"{_OR.pattern}|;", body, flags=re.I))
        (refused if remark["refuse"] else accepted).extend(filter(None, answers))
    return text[: found[0].start() if found else None].strip(" ,;").removesuffix(" but"), accepted, refused


def _meanings(text: str, problem: str) -> list[Meaning]:
    as_written = [_optional_unit(text)]
    if rounded := _rounds_to(text):
        return [[rounded]]
    if near := _give_or_take(text):
        # Two roots are written so too, but nobody writes 47 ± 2 for the answers 45 and 49 unless they were solving.
        is_solving = asks(problem, "solve") and not _WANTS_A_READING.search(problem)
        return [as_written] if is_solving and "(" not in text else [[near]]
    if span := _range(text):
        return _span_or_literal(span, as_written, text, problem)
    options = [option.strip(" ,") for option in _OR.split(text)]
    if len(options) < 2 or not all(options):
        return [as_written]
    if "," in options[0] and not re.search(r"[(\[=]|,\d", text):  # 2, 3 or 5
        options = [*map(str.strip, options[0].split(",")), *options[1:]]
    any_one = [*as_written, *map(allowed, options)]
    if _WANTS_ANY_ONE.search(problem) and not re.search(r"\b(?:all|both)\b|所有", problem):
        return [any_one] if not re.search("[<>≤≥]|或", text) or "即可" in problem else [as_written, any_one]
    is_every_one = asks(problem, "solve") or _WANTS_EVERY_ONE.search(problem) or re.search("[=<>≤≥或]", text)
    return [as_written] if is_every_one else [as_written, any_one]


def alternatives(key: str) -> list[str]:
    """What stands on each side of `or`. Where these are all equal, they are ways to write one answer."""
    return [option.strip(" ,") for option in _OR.split(key)]


def _span_or_literal(span: Allowed, as_written: Meaning, text: str, problem: str) -> list[Meaning]:
    """`10-20` may be a class interval, `3 to 5` a ratio and `7-9` a sum."""
    found = _RANGE.fullmatch(text)
    if found and (found["all"] or found["said"]):
        return [[span]]
    if _WANTS_AN_INTERVAL.search(problem):
        return [as_written]
    centre = _NUMBER_IN.search(span.text)
    is_narrow = centre is not None and span.margin is not None and 10 * span.margin <= abs(Decimal(centre[0]))
    if _WANTS_A_READING.search(problem) or (is_narrow and (problem or re.search(r"\d[.,]\d", text))):
        return [[span]]
    return [as_written, [span]]


_NUMBER_IN = re.compile(r"\d+(?:\.\d+)?")


def _value(written: str) -> Decimal:
    digits = re.sub(r"[$£€¥]|(?<=[1-9]),(?=\d{3}$)|(?<=\d\d),(?=\d{3}$)", "", written)
    return Decimal(digits.replace(",", "."))


def _amount(value: Decimal, like: str, unit: str) -> str:
    money = re.sub(r"[-\d.,]", "", like)
    digits = f"{abs(value):f}"
    # A trailing zero keeps 1.250 from being taken for a thousand and more.
    return f"{'-' * (value < 0)}{money}{digits}{'0' * (digits[-4:-3] == '.')} {unit.strip()}".strip()


def _is_unit(text: str) -> bool:
    words = re.findall(r"[^\W\d_²³]+", text)
    return not words or any(is_unit(word) for word in words) or len(words[0]) > 2


def _rounds_to(text: str) -> Allowed | None:
    if not (found := _ROUNDS_TO.fullmatch(text)):
        return None
    value, unit = _value(found["value"]), found["unit"].strip()
    half = Decimal(5).scaleb(int(value.as_tuple().exponent) - 1)
    bare = unit.strip("()")
    rounds_away = _amount(value + half.copy_sign(value), found["value"], bare)
    return Allowed(_amount(value, found["value"], bare), half, rounds_away, unit_optional=bare != unit)


def _give_or_take(text: str) -> Allowed | None:
    found = _GIVE_OR_TAKE.fullmatch(text)
    if not found or not _is_unit(found["first"] + " " + found["unit"]):
        return None
    value, margin, first, unit = _value(found["value"]), _value(found["margin"]), found["first"], found["unit"]
    if unit.strip() == "%" != first.strip():
        margin, unit = abs(value) * margin / 100, ""
    elif first and unit and first.strip() != unit.strip():
        return None
    return Allowed(_amount(value, found["value"], first or unit), margin)


def _range(text: str) -> Allowed | None:
    found = _RANGE.fullmatch(text)
    if not found or not _is_unit(found["unit"]) or found["first"].strip() not in ("", found["unit"].strip()):
        return None
    if found["sign"].lower() == "and" and "between" not in text.lower():
        return None
    low, high = _value(found["low"]), _value(found["high"])
    return Allowed(_amount((low + high) / 2, found["low"], found["unit"]), (high - low) / 2) if low < high else None


def _optional_unit(text: str) -> Allowed:
    found = _BRACKETED_UNIT.fullmatch(text)
    if found and found["money"]:
        return Allowed(found["money"] + found["sum"], unit_optional=True)
    if not (
        found and re.fullmatch(r"[^\W\d](?:[^\W\d]|[/ ]|\^?[23])*|°[CF]?|%", unit := found["unit"]) and _is_unit(unit)
    ):
        return Allowed(text)
    is_product = len(unit) == 1 and unit.isascii() and unit.isalpha() and " (" not in text  # 3(m)
    return Allowed(text) if is_product else Allowed(f"{found['value']} {unit}", unit_optional=True)
