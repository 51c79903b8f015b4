"""Notations that stand outside the grammar: clock times, dates, choices, remainders, and maths put in words."""

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from secondmark.answers.kinds import Amount, Choice, Clock, Reading, Several, Words
from secondmark.maths.tree import number
from secondmark.text.rounding import ROUNDING_NOTE
from secondmark.text.substitutions import Substitutions
from secondmark.text.vocabulary import DOUBTS, MEANINGS

Read = Callable[[str], Reading]

_ONE_QUANTITY = re.compile(r"[-$\d.,/]+(?: ?[a-zA-Z]*|[\u4e00-\u9fff]{1,2})")
_SIGNS_IN_WORDS = {
    **dict.fromkeys(["大于等于", "不小于", "greater than or equal to", "at least"], "≥"),
    **dict.fromkeys(["小于等于", "不大于", "less than or equal to", "at most"], "≤"),
    **dict.fromkeys(["不等于", "not equal to"], "≠"),
    **dict.fromkeys(["等于", "equals", "equal to"], "="),
    **dict.fromkeys(["大于", "greater than", "more than"], ">"),
    **dict.fromkeys(["小于", "less than"], "<"),
}
_REWRITES = Substitutions(
    (
        rf"(?<![a-zA-Z])([b-z]) ?(?:is )?({'|'.join(_SIGNS_IN_WORDS)})",
        lambda match: match[1] + _SIGNS_IN_WORDS[match[2]],
    ),
    ("且", " and "),
    (r"(?<=[\u4e00-\u9fff])(?=(?:和|与|或者|或)[-\d(a-zA-Z甲乙丙丁])|(?<=[和与或])(?=[甲乙丙丁])", " "),
    (r"(?i)(?:all )?real numbers|all reals|全体实数|任意实数|一切实数|^Reals$", "reals"),
    (r"(?<=[)\]}⦄]) ?[Uu] ?(?=[(\[{⦃])", "∪"),
    (r"(?<=∈) ?R\b", " reals"),
    # ]1; 2[ is the open interval.
    (r"(?<![^ ∪∈=])\](?=[^\[\]]+[,;][^\[\]]+[\[\]])", "("),
    (r"(?<=[\d∞])\[(?= ?(?:∪|$))", ")"),
    # A condition that names no value, such as `for all n`, is not part of the answer.
    (
        r"(?<=.)(?:[,(]? *\b(?:for (?:all|any|some|every|each)|where)\b[^=\d<>≤≥≠]*"
        r"|[,(] *[a-z] ?∈ ?[ZN][_^{}0+*]*\)?)$",
        "",
    ),
    # Nor are a reason, and a note of how it was rounded.
    (r"(?s)(?<=\S),? *(?:\bbecause\b|\bsince\b|因为).*", ""),
    (rf"(?<=\S)(?: *\(| +){ROUNDING_NOTE}\)?$", ""),
    (r"(?<=\S) ?\. +[A-Z]\D*$", lambda match: match[0] if DOUBTS.search(match[0]) or len(match[0]) < 12 else ""),
    (r"\( *or (.*)\)$", r" or \1"),
    (r"(?<![a-z])deg\b", "°"),
    (r"(?<=\)) ?≡(?!.*mod)", "="),
    (r"^([a-zA-Z]) ?∈ ?(?=⦃[^|:]*⦄$)", r"\1="),
    (r"\b(?:US|AU|CA|HK|NT|NZ|SG)(?=\$)", ""),
    # Parts may be parted by a new line, or by nothing but a space before the next name.
    (r"\s*\n\s*", ", "),
    (r"([=:] ?-?[\d./]+) +(?=[a-zA-Z](?:_?\d)? ?[=:] ?-?[\d./]+(?:$| ))", r"\1, "),
    (r"(\d[\u4e00-\u9fff]+) +(?=[\u4e00-\u9fff]+:? ?\d)", r"\1, "),
)


def rephrase(text: str) -> str:
    """The text with the signs and separators that its words and layout stand for, and without its asides."""
    return text if _ONE_QUANTITY.fullmatch(text) else _REWRITES.apply(text)


def read_notation(text: str, read: Read) -> Reading | None:
    """The reading where the whole text is in one of the notations. `read` reads the values inside it."""
    for pattern, notation in _NOTATIONS:
        if (match := pattern.fullmatch(text)) and (reading := notation(match, read)):
            return reading
    return None


def _clock(match: re.Match[str], read: Read) -> Reading | None:
    half = (match["before"] or match["after"] or "").lower()[:1]
    hours, seconds = int(match["hours"]), int(match["seconds"] or 0)
    minutes = int(match["minutes"] or match["han"] or (30 if match["half"] else 0))
    if not (half or match["minutes"] or match["oclock"]) or hours > 24 or minutes > 59 or seconds > 59:
        return None
    others: tuple[Reading, ...] = ()
    if not half and ("时" in match[0] or (minutes and ":" in match[0])):
        other = read(match[0])
        others = (other, *other.others)
    elif not minutes and not match["minutes"]:
        others = (Amount(Fraction(hours), number(hours), places=0),)
    if half and hours <= 12:
        hours = hours % 12 + (12 if half in "p下晚傍" or (half == "中" and hours % 12 < 3) else 0)
    return Clock(Fraction(hours * 3600 + minutes * 60 + seconds), bool(half) or not 0 < hours <= 12, others=others)


def _remainder(match: re.Match[str], read: Read) -> Reading:
    return Several([read(part) for part in match.groups()], "remainder")


def _choice(match: re.Match[str], read: Read) -> Reading | None:
    letters = re.sub(r"and|[^A-Za-z]", "", match["letters"])
    if len(set(letters)) < len(letters):
        return None
    return Choice(letters.upper(), others=(read(match["letters"]),))


def _choice_with_content(match: re.Match[str], read: Read) -> Reading | None:
    content = match["content"]
    if (
        re.search(r"(?<![\w])\(?[A-Ea-e]\)|\b[A-E]\b|^[-+*/^=(] ", content)
        or DOUBTS.search(content)
        or " or " in content
    ):
        return None
    return Choice((match["a"] or match["b"]).upper(), others=(read(content),), in_prose=True)


def _date(match: re.Match[str], read: Read) -> Reading:
    month = match["month"] if match["month"].isdigit() else str(_MONTHS.index(match["month"][:3].lower()) + 1)
    parts = [read(part) for part in (month, match["day"], match["year"]) if part]
    return Several(parts, "date")


def _ratio_in_words(match: re.Match[str], read: Read) -> Reading:
    ratio = replace(read(f"{match[1]}:{match[2]}"), others=())
    return Words(match[0], "it may be a range", others=(ratio,))


def _yes_or_no(match: re.Match[str], _: Read) -> Reading | None:
    if re.search(r"\b(?:yes|or|maybe)\b|\bno$|[或?]", match[2], re.IGNORECASE):
        return None
    return Words(match[1].lower(), rest=" ".join(match[2].lower().split()))


_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = "(?a:" + "|".join(name for name in MEANINGS if name[:3] in _MONTHS and name[:4] != "decr") + ")"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_NOTATIONS: list[tuple[re.Pattern[str], Callable[[re.Match[str], Read], Reading | None]]] = [
    (re.compile(pattern), notation)
    for pattern, notation in [
        (
            r"(?i)(?:at )?(?P<before>上午|早上|早晨|凌晨|中午|下午|傍晚|晚上)? ?(?P<hours>\d\d?)"
            r"(?:(?: ?: ?|\.(?=\d\d ?[ap]))(?P<minutes>\d\d)(?::(?P<seconds>\d\d))?)?"
            r"(?P<oclock> ?o'? ?clock|(?:点钟?|时)"
            r"(?:(?P<han>\d\d?)分?|(?P<half>半)|整)?)? *(?P<after>[ap] ?\.? ?m)?",
            _clock,
        ),
        (
            r"(?i)(?:\d+ ?[÷/] ?\d+ ?= ?)?(?:商是?|quotient:? )?(\d+)(?: ?\(?[\u4e00-\u9fff]\)?)??[ ,]*"
            r"(?:r\.?|rem\.?|(?:with (?:a )?)?remainder(?: of|:)?|余数?是?|\.{3,}|\*{3,}|\^{3}) *"
            r"(\d+)(?: ?\(?[\u4e00-\u9fff]\)?)?",
            _remainder,
        ),
        (
            r"(?:(?i:option|choice|letter)s? |故?选择?项?:? ?)?[(\[]? *"
            r"(?P<letters>[A-Ha-e]|[A-E]{2,5}|[A-E](?:(?:, *| and |和| )[A-E]){1,4}) *[)\]]?(?:选?项| is correct)?",
            _choice,
        ),
        (
            r"(?:(?i:option) )?(?:\((?P<a>[A-Ea-e])\) +|(?P<b>[A-Ea-e])(?: ?\. |\) ?|(?<=[A-E])\.))(?P<content>.+)",
            _choice_with_content,
        ),
        # "C (59)", but not the point "A (1, 2)" or the product "C (x + 1)".
        (r"(?P<b>[A-E])(?P<a>) \((?P<content>-?[\d./]+(?: ?[^\W\d_]+|%)?|[^\W\d_]{3}[^(),]*)\)", _choice_with_content),
        (
            r"(?is)(yes|no|true|false|是|不是|对|不对|能|不能|够|不够)"
            r"(?: *[,.;:!] *| (?=(?:it|he|she|they|because)\b))(.*)",
            _yes_or_no,
        ),
        (
            r"(?i)(?:12 )?(noon|midday|midnight)",
            lambda match, _: Clock(Fraction(0 if "night" in match[0] else 43200), True),
        ),
        (r"(\d+) to (\d+)", _ratio_in_words),
        (
            r"(\d+) in (\d+)",
            lambda match, read: read(f"{match[1]}/{match[2]}") if int(match[1]) < int(match[2]) else None,
        ),
        (rf"(?i)(?P<month>{_MONTH})\.? {_DAY}(?:,? (?P<year>\d{{4}}))?", _date),
        (rf"(?i)(?:the )?{_DAY} (?:of )?(?P<month>{_MONTH})(?:,? (?P<year>\d{{4}}))?", _date),
        (r"(?:(?P<year>\d{4})年)?(?P<month>\d\d?)月(?P<day>\d\d?)[日号]?", _date),
        (r"\d\d?/\d\d?/\d{4}|\d{4}([-/])\d\d?\1\d\d?", lambda match, _: Words(match[0], "it looks like a date")),
        (r"(-?\d+\.\d+)\((\d+)\)", lambda match, read: read(f"{match[1]}‾{match[2]}")),
    ]
]
