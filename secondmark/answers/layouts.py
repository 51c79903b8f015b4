"""Rows for `rereadings` about layout: what parts the values of a list, and what stands around a value."""

import re
from collections.abc import Callable

from secondmark.answers.kinds import Amount, Several
from secondmark.answers.setting import Setting
from secondmark.text.units import NAMES

Respelling = str | Callable[[re.Match[str], Setting], str]
Row = tuple[str, Respelling, Callable[[Setting], bool]]

_SIZE = r"[£$]?(?:\d*+[√π¼-¾⅐-⅞]\d*|\d*+\.\d+|\d+)(?:/\d+)?(?:[%°²³]|[a-z]{1,2})?"
_ITEM = rf"[-−]?{_SIZE}"
_ARROW = r"(?:[→↦⟶⟼⇒➝➔]|[-=]+>|\\(?:to|mapsto|rightarrow)|(?:maps |goes )?to|becomes)"
_X_AND_Y = r"\( ?x ?, ?y ?\)"


def _count_wanted(setting: Setting) -> int:
    return len(setting.key.parts) if isinstance(setting.key, Several) else 1


def _parted_by_spaces(match: re.Match[str], setting: Setting) -> str:
    """A space may also be inside a value, as in `1 1/4` and `1 200`. The length of the key's list tells."""
    items = match[0].split()
    if len(items) > _count_wanted(setting) and setting.key_has("mixed"):
        items = re.findall(r"-?\d+ \d+/\d+|\S+", match[0])
    may_group_digits = re.search(r"\d \d{3}\b", match[0]) and len(items) > _count_wanted(setting)
    return match[0] if may_group_digits else ", ".join(items)


def _parted_by_dashes(match: re.Match[str], setting: Setting) -> str:
    items = re.split(r"(?<=[^-\s]) ?[-–] ?", match[0])
    return ", ".join(items) if len(items) == _count_wanted(setting) else match[0]


def _unit_out_of_brackets(match: re.Match[str], setting: Setting) -> str:
    return f" {match[1]}" if match[2] in NAMES and match[2] not in setting.problem.letters else match[0]


def _without_the_problems_unit(match: re.Match[str], setting: Setting) -> str:
    is_given = re.search(rf"\d ?{match[1]}\b", setting.problem.text)
    return "" if is_given and match[1] in NAMES and match[1] not in setting.letters else match[0]


def _as_a_label(match: re.Match[str], setting: Setting) -> str:
    """A name of two letters, such as Jo, would be read as a product."""
    return f"{match[1]}: " if re.search(rf"\w,? {match[1]}\b|^{match[1]} and", setting.problem.text) else match[0]


def _is_in_numbers(setting: Setting) -> bool:
    parts = setting.key.parts if isinstance(setting.key, Several) else [setting.key]
    return all(isinstance(part, Amount) for part in parts)


SETTLED: list[Row] = [
    # A mapping is known by its image.
    (rf"^(?:(?:[A-Za-z] ?:? ?)?{_X_AND_Y} ?{_ARROW}|[A-Za-z]{_X_AND_Y} ?=) ?(?=\(.*[xy])", "", lambda _: True),
    (
        r"(?<=[\dπ]) ?[(（](([a-zA-Z]{1,2})(?:[²³]|\^[23])?(?:/[a-z]+)?)[)）](?![\w(^])",
        _unit_out_of_brackets,
        _is_in_numbers,
    ),
    (r"(?i)\b(at|is|be|by) ([012]?\d)[.h]?([0-5]\d)(?= ?(?:[ap]\.?m)?\.?$)", r"\1 \2:\3", lambda s: s.wants_time),
    (r"\b([A-Z][a-z]) (?=[£$]?\d)", _as_a_label, lambda s: s.problem.given),
]

POSSIBLE: list[Row] = [
    (rf"^(?>{_ITEM})(?: +(?>{_ITEM}))+$", _parted_by_spaces, lambda s: s.wants_several),
    (rf"^(?>{_SIZE})(?: ?[-–] ?(?>{_SIZE})){{2,}}$", _parted_by_dashes, lambda s: s.wants_several),
    (r"^\d+[²³⁴-⁹]?(?:\.\d+[²³⁴-⁹]?)+$", lambda match, _: match[0].replace(".", "*"), lambda s: s.wants_product),
    (r"^(£\d+)[-:,](?=\d\d$)", r"\1.", lambda s: isinstance(s.key, Amount)),
    (r"(?<=\d) ?([a-z]{1,6})(?= ?[<>≤≥]|$)", _without_the_problems_unit, lambda s: s.wants_range),
    (r"(?<=[<≤=]) ?[a-z]{4,} ?(?=[<≤])", lambda _, s: min(s.letters, default="x"), lambda s: s.wants_range),
    (r"^(?:[a-z] ?∈ ?)?[Rℝ] ?[-−\\∖] ?\\?\{([^{}\\]+)\\?\}$", r"reals∖{\1}", lambda s: s.wants_set),
]
