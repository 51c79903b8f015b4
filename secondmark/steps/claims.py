"""Judges claims about whole numbers that are made in words: remainders, divisors, primes, squares."""

import math
import re
from collections.abc import Callable, Iterable, Iterator

from secondmark.steps.chains import Finding
from secondmark.steps.wording import is_disowned

_N = r"(\d{1,12})"
_START = (
    r"(?:^|(?<=[,.:;] )|(?<=[(，。：；])|(?<=\bso )|(?<=since |cause )|(?<=that |thus )"
    r"|(?<=^- )|(?<=[a-z.:] - )|(?<=the number )|(?<=\bbut |\band )(?<!\d and )(?<!, and )|(?<=因为|所以))"
)
_STOP = r"(?![\w^!/%]|[.,]\d| ?[-+*×÷/^\\=])"
_END = r"(?= ?(?:$|[;)，。；．]|[.,](?!\d)| ?\(| (?:because|since|so|as|and (?!\d))\b))"
_LIST = r"(\d{1,12}(?:(?:, ?|,? and |和|与|、)\d{1,12}){1,5})"
_LONG_LIST = r"(\d{1,7}(?:(?:, ?|,? and )\d{1,7}){2,60})"
_LONG_PAIR = _LONG_LIST.replace("{2,60}", "{1,60}")
_LIST_END = r"(?=\.(?![.\d])|$)"
_RESULT = r"(?:(?<== )|(?<==)|(?<= is )|(?<= get )|(?<=gives )|(?<=becomes ))"
_RANGE = r"(?: (?:between \d+ and|from \d+ to|less than(?: or equal to)?|up to|below) \d+| in this range)?"
_THOUSANDS = re.compile(r"(?<![\d,.])\d{1,3}(?:,\d{3})+(?=,? (?:is|by|which|divided)\b)")
_MARKUP = re.compile(r"\$|\\[()\[\]]|\*\*|\\boxed|\\text|[{}]")
_CUE = re.compile(
    r"prime|divi[sd]|multiple|factor|remainder|gc[df]|lcm|hcf|perfect|(?:sum|product|root|average|mean) of \W*\d|digits"
    r"|is (?:an )?(?:odd|even)|质数|素数|公[因约倍]数|整除",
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
    return lambda listed, stated: _is(function(*_numbers(listed)), stated)


def _divisors(digits: str, listed: str) -> tuple[bool, str]:
    value, given = int(digits), set(_numbers(listed))
    strays = sorted(each for each in given if not each or value % each)
    if strays:
        return False, f"{strays[0]} does not divide {value}"
    small = [each for each in range(1, math.isqrt(value) + 1) if value % each == 0]
    missing = sorted({*small, *(value // each for each in small)} - given) if {1, value} <= given else []
    return not missing, f"{missing[0]} also divides {value}" if missing else ""


def _parity(digits: str, denied: str | None, kind: str) -> tuple[bool, str]:
    truth = "odd" if int(digits) % 2 else "even"
    return (kind == truth) != bool(denied), f"{digits} is {truth}"


def _numbers(listed: str) -> list[int]:
    return [*map(int, re.findall(r"\d+", listed))]


def _is(value: int, stated: str) -> tuple[bool, str]:
    return value == int(stated), f"it is {value}"


def _first_false(verdicts: Iterable[tuple[bool, str]]) -> tuple[bool, str]:
    return next((verdict for verdict in verdicts if not verdict[0]), (True, ""))


def _all(rule: Rule) -> Rule:
    return lambda listed: _first_false(rule(str(each), None) for each in _numbers(listed))


def _multiples(of: str, listed: str) -> tuple[bool, str]:
    return _first_false(_divisible(str(each), None, of) for each in _numbers(listed))


def _divisors_among(digits: str, listed: str) -> tuple[bool, str]:
    return _first_false(_divisible(digits, None, str(each)) for each in _numbers(listed) if each)


def _combined(kind: str, listed: str, stated: str) -> tuple[bool, str]:
    numbers = _numbers(listed)
    if kind in ("sum", "product"):
        return _is(sum(numbers) if kind == "sum" else math.prod(numbers), stated)
    mean = sum(numbers) / len(numbers)
    return abs(mean - int(stated)) < 1, f"it is {mean:g}"


def _digit_sum(digits: str, stated: str) -> tuple[bool, str]:
    return _is(sum(map(int, digits)), stated)


def _square_root(digits: str, stated: str) -> tuple[bool, str]:
    return abs(math.sqrt(int(digits)) - int(stated)) < 1, f"{stated}² is {int(stated) ** 2}"


def _primes_in(value: int) -> list[int]:
    found = []
    while value > 1:
        found.append(_smallest_factor(value))
        value //= found[-1]
    return found


def _extreme_prime(which: str, digits: str, stated: str) -> tuple[bool, str]:
    return _is(_primes_in(int(digits))[0 if which in ("smallest", "least") else -1], stated)


def _prime_factors(digits: str, listed: str) -> tuple[bool, str]:
    primes = _primes_in(int(digits))
    return set(primes) == set(_numbers(listed)), f"{digits} = {' × '.join(map(str, primes))}"


_M = r"([1-9]\d{1,7})"
_D = r"([1-9]\d{0,11})"
_TABLE: list[tuple[str, Rule]] = [
    (rf"{_START}(\d{{1,8}}) is (not )?(?:a )?prime(?: number)?{_END}", _prime),
    (rf"{_START}(\d{{1,8}})(不)?是[质素]数{_END}", _prime),
    (rf"{_START}{_N} is (not )?(?:divisible by|a multiple of) {_D}{_END}", _divisible),
    (rf"{_RESULT}{_N},? \(?which is (not )?(?:divisible by|a multiple of) {_D}{_END}", _divisible),
    (rf"{_RESULT}(\d{{1,8}}),? \(?which is (not )?(?:a )?prime(?: number)?{_END}", _prime),
    (rf"{_RESULT}{_N},? \(?which is (not )?a perfect square{_END}", _square),
    (rf"{_START}{_N} is divisible by (?:both )?{_LIST}(?=\.(?![.\d])|$|, [a-z]{{2}}(?!d ))", _divisors_among),
    (rf"{_START}{_D} (does not )?divides? {_N}{_END}", lambda a, no, b: _divisible(b, no, a)),
    (rf"{_START}the (sum|product|average|mean) of (?:the numbers )?{_LONG_PAIR} is {_N}{_END}", _combined),
    (rf"{_START}the sum of the digits (?:of|in) {_N} is {_N}{_END}", _digit_sum),
    (rf"{_START}the square root of {_N} is {_N}{_END}", _square_root),
    (rf"{_START}the (largest|greatest|smallest|least) prime (?:factor|divisor) of {_M} is {_N}{_END}", _extreme_prime),
    (rf"{_START}the (?:distinct )?prime (?:factors|divisors) of {_M} are:? {_LONG_PAIR}{_LIST_END}", _prime_factors),
    (rf"{_START}the (?:first \w+ )?(?:primes|prime numbers){_RANGE} are:? {_LONG_LIST}{_LIST_END}", _all(_prime)),
    (rf"{_START}the (?:first \w+ )?perfect squares{_RANGE} are:? {_LONG_LIST}{_LIST_END}", _all(_square)),
    (rf"{_START}the (?:positive )?multiples of {_D}{_RANGE} are:? {_LONG_LIST}{_LIST_END}", _multiples),
    (
        rf"{_START}the (?:smallest|least|first) multiple of {_D} (?:that is )?greater than {_N} is {_N}{_END}",
        lambda by, bound, found: _is((int(bound) // int(by) + 1) * int(by), found),
    ),
    (
        rf"{_START}the (?:largest|greatest) multiple of {_D} (?:that is )?(?:less|smaller) than {_N} is {_N}{_END}",
        lambda by, bound, found: _is((int(bound) - 1) // int(by) * int(by), found),
    ),
    (
        rf"divid(?:e|ing) {_N} by {_D},? (?:we get|gives(?: us)?|to get|yields) (?:a quotient of )?{_N},? "
        rf"(?:with|and) a remainder of {_N}{_END}",
        lambda a, b, quotient, rest: _remainder(a, b, rest, quotient),
    ),
    (rf"when {_N} is divided by {_D}, the remainder is {_N}{_END}", _remainder),
    (
        rf"{_START}{_N} (?:leaves|has|gives) a remainder of {_N} when divided by {_D}{_END}",
        lambda a, rest, b: _remainder(a, b, rest),
    ),
    (rf"{_START}{_N}(不)?能被{_D}整除", _divisible),
    (rf"{_START}{_D} is (not )?a (?:factor|divisor) of {_N}{_END}", lambda a, no, b: _divisible(b, no, a)),
    (rf"{_START}{_N} is (not )?a perfect square{_END}", _square),
    (rf"{_START}{_N} is (not )?(?:an )?(odd|even)(?: number)?{_END}", _parity),
    (rf"the (?:positive )?(?:factors|divisors) of ([1-9]\d{{0,6}}) are:? {_LONG_LIST}{_LIST_END}", _divisors),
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
    plain = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), plain)
    for pattern, rule in _RULES:
        for match in pattern.finditer(plain):
            before = re.split(r"[.:。]", plain[max(match.start() - 80, 0) : match.start()])[-1]
            # The number may end a list or a sum, or have its thousands marked.
            if (re.search(r"\d, $", before) and match[0][0].isdigit()) or re.search(r"\d,\d{3}", match[0]):
                continue
            holds, truth = rule(*match.groups())
            if holds:
                yield Finding(step, True, f"“{match[0]}” holds")
                continue
            # “which is” states a fact, also within a supposition.
            is_supposed = "which is" not in match[0] and _SUPPOSING.search(before)
            if not is_supposed and not is_disowned([before], [plain[match.end() : match.end() + 60]]):
                yield Finding(step, False, f"“{match[0]}” is false: {truth}")
