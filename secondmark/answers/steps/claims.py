"""Judges claims about whole numbers that are made in words: remainders, divisors, primes, squares."""

import math
import re
from collections.abc import Callable, Iterator

from secondmark.answers.steps.chains import Finding
from secondmark.answers.steps.wording import is_disowned

_N = r"(\d{1,12})"
_START = (
    r"(?:^|(?<=[,.:;] )|(?<=[(，。：；])|(?<=\bso )|(?<=since |cause )|(?<=that |thus )"
    r"|(?<=the number )|(?<=\bbut |\band )(?<!\d and )(?<!, and )|(?<=因为|所以))"
)
_STOP = r"(?![\w^!/%]|[.,]\d| ?[-+*×÷/^\\=])"
_END = r"(?= ?(?:$|[;)，。；．]|[.,](?!\d)| ?\(| (?:because|since|so|as|and (?!\d))\b))"
_LIST = r"(\d{1,12}(?:(?:, ?|,? and |和|与|、)\d{1,12}){1,5})"
_LONG_LIST = r"(\d{1,7}(?:(?:, ?|,? and )\d{1,7}){2,60})"
_MARKUP = re.compile(r"\$|\\[()\[\]]|\*\*|\\boxed|\\text|[{}]")
_CUE = re.compile(
    r"prime|divis|multiple|factor|remainder|gc[df]|lcm|hcf|perfect|is (?:an )?(?:odd|even)|质数|素数|公[因约倍]数|整除",
    re.IGNORECASE,
)
_SUPPOSING = re.compile(
    r"\b(?:if|whether|suppose|assume|unless|not|check|product|sum|difference|ratio|times)\b|如果|若|是否|假设"
)

Rule = Callable[..., tuple[bool, str]]


def _smallest_factor(value: int) -> int:
    return next((factor for factor in range(2, math.isqrt(value) + 1) if value % factor == 0), value)


def _prime(digits: str, denied: str | None) -> tuple[bool, str]:
    value = int(digits)
    factor = _smallest_factor(value)
    is_prime = value > 1 and factor == value
    truth = (
        f"{value} = {factor} × {value // factor}" if factor < value else f"{value} is {'' if is_prime else 'not '}prime"
    )
    return is_prime != bool(denied), truth


def _divisible(digits: str, denied: str | None, by: str) -> tuple[bool, str]:
    quotient, rest = divmod(int(digits), int(by))
    return (rest == 0) != bool(denied), f"{digits} ÷ {by} is {quotient} remainder {rest}"


def _square(digits: str, denied: str | None) -> tuple[bool, str]:
    root = math.isqrt(int(digits))
    is_square = root * root == int(digits)
    return is_square != bool(denied), f"{root}² is {root * root}" + (
        "" if is_square else f" and {root + 1}² is {(root + 1) ** 2}"
    )


def _remainder(digits: str, by: str, rest: str, quotient: str | None = None) -> tuple[bool, str]:
    holds = int(digits) % int(by) == int(rest) and (quotient is None or int(digits) // int(by) == int(quotient))
    return holds, _divisible(digits, None, by)[1]


def _common(function: Callable[..., int]) -> Rule:
    def rule(numbers: str, result: str) -> tuple[bool, str]:
        value = function(*map(int, re.findall(r"\d+", numbers)))
        return value == int(result), f"it is {value}"

    return rule


def _divisors(digits: str, listed: str) -> tuple[bool, str]:
    value, given = int(digits), {int(each) for each in re.findall(r"\d+", listed)}
    strays = sorted(each for each in given if not each or value % each)
    if strays:
        return False, f"{strays[0]} does not divide {value}"
    small = [each for each in range(1, math.isqrt(value) + 1) if value % each == 0]
    missing = sorted({*small, *(value // each for each in small)} - given) if {1, value} <= given else []
    return not missing, f"{missing[0]} also divides {value}" if missing else ""


def _parity(digits: str, denied: str | None, kind: str) -> tuple[bool, str]:
    truth = "odd" if int(digits) % 2 else "even"
    return (kind == truth) != bool(denied), f"{digits} is {truth}"


_D = r"([1-9]\d{0,11})"
_TABLE: list[tuple[str, Rule]] = [
    (rf"{_START}(\d{{1,8}}) is (not )?(?:a )?prime(?: number)?{_END}", _prime),
    (rf"{_START}(\d{{1,8}})(不)?是[质素]数{_END}", _prime),
    (rf"{_START}{_N} is (not )?(?:divisible by|a multiple of) {_D}{_END}", _divisible),
    (rf"(?<== ){_N}, which is (not )?(?:divisible by|a multiple of) {_D}{_END}", _divisible),
    (rf"{_START}{_N}(不)?能被{_D}整除", _divisible),
    (rf"{_START}{_D} is (not )?a (?:factor|divisor) of {_N}{_END}", lambda a, no, b: _divisible(b, no, a)),
    (rf"{_START}{_N} is (not )?a perfect square{_END}", _square),
    (rf"{_START}{_N} is (not )?(?:an )?(odd|even)(?: number)?{_END}", _parity),
    (rf"the (?:positive )?(?:factors|divisors) of ([1-9]\d{{0,6}}) are:? {_LONG_LIST}(?=\.(?![.\d])|$)", _divisors),
    (rf"the remainder (?:when|of) {_N} (?:is )?divided by {_D} is {_N}{_END}", _remainder),
    (rf"{_START}{_N} divided by {_D} (?:leaves|gives|has) a remainder of {_N}{_END}", _remainder),
    (
        rf"{_START}{_N} (?:divided by|÷) {_D} (?:is|gives) {_N},? (?:with a )?remainder (?:of )?{_N}{_END}",
        lambda a, b, quotient, rest: _remainder(a, b, rest, quotient),
    ),
    (
        rf"(?:gc[df]\)?|hcf\)?|(?:greatest|highest) common (?:divisor|factor)) of {_LIST} is {_N}{_STOP}(?! times)",
        _common(math.gcd),
    ),
    (rf"(?:lcm\)?|(?:least|lowest) common multiple) of {_LIST} is {_N}{_STOP}(?! times)", _common(math.lcm)),
    (rf"{_START}{_LIST}的最大公[因约]数[是为]{_N}{_END}", _common(math.gcd)),
    (rf"{_START}{_LIST}的最小公倍数[是为]{_N}{_END}", _common(math.lcm)),
]
_RULES = [(re.compile(pattern), rule) for pattern, rule in _TABLE]


def judge_claims(text: str, step: int) -> Iterator[Finding]:
    if not _CUE.search(text):
        return
    plain = re.sub(r" (?=[,.])", "", " ".join(_MARKUP.sub("", text).lower().split()))
    for pattern, rule in _RULES:
        for match in pattern.finditer(plain):
            before = re.split(r"[.:。]", plain[max(match.start() - 80, 0) : match.start()])[-1]
            # The number may end a list or a sum, or have its thousands marked.
            if re.search(r"\d, $", before) or re.search(r"\d,\d{3}", match[0]):
                continue
            holds, truth = rule(*match.groups())
            if holds:
                yield Finding(step, True, f"“{match[0]}” holds")
            elif not _SUPPOSING.search(before) and not is_disowned([before], [plain[match.end() : match.end() + 60]]):
                yield Finding(step, False, f"“{match[0]}” is false: {truth}")
