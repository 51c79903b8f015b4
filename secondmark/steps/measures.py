"""The factors by which a pupil may change units in mid-line, as in `1.5 × 2 = 180 minutes`."""

import re
from collections.abc import Iterable
from fractions import Fraction

# Each ladder gives its measures' sizes in its smallest. Years have several, since school uses 12, 52, 360 and 365.
_LADDERS = [
    {1: "s sec second 秒 秒钟", 60: "min minute 分 分钟", 3600: "h hr hour 时 小时",
     86400: "day 天 日", 604800: "week 周 星期"},
    {1: "day 天 日", 30: "month 月 个月", 360: "year yr 年", 365: "year yr 年"},
    {1: "week 周 星期", 4: "month 月 个月", 48: "year yr 年", 52: "year yr 年"},
    {1: "mm millimeter millimetre 毫米", 10: "cm centimeter centimetre 厘米", 100: "dm 分米", 1000: "m meter metre 米",
     10**6: "km kilometer kilometre 千米 公里"},
    {1: "inch inche", 12: "ft foot feet", 36: "yd yard", 63360: "mi mile"},
    {1: "mg 毫克", 1000: "g gram 克", 500_000: "斤", 10**6: "kg kilogram kilo 千克 公斤", 10**9: "t ton tonne 吨"},
    {1: "oz ounce", 16: "lb pound", 32000: "ton"},
    {1: "ml cc cm milliliter millilitre 毫升 立方厘米", 1000: "l liter litre dm 升 立方分米", 10**6: "m 立方米"},
    {1: "oz ounce", 8: "cup", 16: "pint", 32: "quart", 128: "gal gallon"},
    {1: "平方厘米", 100: "平方分米", 10**4: "m 平方米", 10**8: "ha hectare 公顷", 10**10: "km 平方千米"},
    {1: "cent penny pennie pence p paise 分", 5: "nickel", 10: "dime 角", 25: "quarter",
     100: "dollar $ £ € ¥ ₹ euro pound rs rupee yuan 元"},
    {5: "kmph kph km 千米", 18: "mps m 米"},
    {1: "kb", 1000: "mb", 10**6: "gb", 10**9: "tb"},
    {1: "mph"},
]  # fmt: skip
_SIZES = [[(name, size) for size, names in ladder.items() for name in names.split()] for ladder in _LADDERS]
_NAMES = frozenset(name for ladder in _SIZES for name, _ in ladder)
_CANDIDATE = re.compile(
    "|".join(sorted((name for name in _NAMES if not name.isascii()), key=len, reverse=True)) + r"|\$|(?<![a-z'])[a-z]+"
)


def singular(word: str) -> str:
    word = word.lower()
    return word[:-1] if len(word) > 2 and word[-1] == "s" else word


def is_measure(word: str) -> bool:
    return singular(word) in _NAMES


def measures_in(text: str) -> set[str]:
    return {singular(word) for word in _CANDIDATE.findall(text.lower())} & _NAMES


def factors(sources: Iterable[str] | None, targets: Iterable[str]) -> set[Fraction]:
    """What a quantity is multiplied by on its way from one of `sources` (None: any measure) to one of `targets`."""
    found = set()
    targets = set(targets)
    sources = _NAMES if sources is None else set(sources)
    for ladder in _SIZES:
        for target in (size for name, size in ladder if name in targets):
            for factor in (Fraction(size, target) for name, size in ladder if name in sources):
                # A rate converts the other way, and an area or a volume by a power.
                found |= {factor, 1 / factor, factor**2, factor**3}
    return found - {Fraction(1)}
