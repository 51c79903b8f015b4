"""The table of units: their names in English and Chinese, and the exact factors between those of one kind."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple


class Metric(NamedTuple):
    """The spellings of a unit that take a prefix, and the prefixes that it takes."""

    symbols: str
    words: str
    prefixes: str


class UnitRow(NamedTuple):
    definition: str
    """`factor base^power/per`, where the base is money or a unit that pint knows."""

    names: str
    """A name that is in two rows may mean either."""

    metric: Metric | None = None
    equals: str = ""
    """What school takes a base to be in other units. A year has several such sizes."""

    coin: bool = False
    """An answer counts coins, as it does eggs. Only working turns them into money."""


class Meaning(NamedTuple):
    factor: Fraction
    base: str
    power: int = 1
    per: str = ""
    """A unit to divide by, as the hour in mph."""


UNITS = [
    UnitRow("meter", "mtr mtrs mts 米 公尺", Metric("m", "meter metre", "nμmcdk")),
    UnitRow("1/10 meter", "分米"),
    UnitRow("1/100 meter", "cms 厘米 公分"),
    UnitRow("1/1000 meter", "毫米"),
    UnitRow("1000 meter", "kms 千米 公里"),
    UnitRow("500 meter", "里"),
    UnitRow("inch", 'in ins inch inches 英寸 "'),
    UnitRow("foot", "ft foot feet 英尺 '", equals="12 inch"),
    UnitRow("yard", "yd yds yard 码", equals="3 foot"),
    UnitRow("mile", "mi mile 英里", equals="1760 yard"),
    UnitRow("220 yard", "furlong"),
    UnitRow("nautical_mile", "海里"),
    UnitRow("meter^2", "sqm 平米"),
    UnitRow("foot^2", "sqft"),
    UnitRow("10000 meter^2", "ha hectare 公顷"),
    UnitRow("2000/3 meter^2", "亩"),
    UnitRow("acre", "acre", equals="43560 foot^2"),
    UnitRow("liter", "lt ltr ltrs lit 升 公升", Metric("l L", "liter litre", "μmcdk"), equals="1/1000 meter^3"),
    UnitRow("1/1000 liter", "cc mls 毫升"),
    UnitRow("gallon", "gal gallon 加仑", equals="4 quart"),
    UnitRow("quart", "qt quart", equals="2 pint"),
    UnitRow("pint", "pint", equals="2 cup"),
    UnitRow("cup", "cup", equals="8 fluid_ounce, 8 ounce, 16 tablespoon"),
    UnitRow("tablespoon", "tbsp tablespoon", equals="3 teaspoon"),
    UnitRow("teaspoon", "tsp teaspoon"),
    UnitRow("gram", "gm gms gr 克", Metric("g", "gram gramme", "μmkM")),
    UnitRow("1/1000 gram", "毫克"),
    UnitRow("1000 gram", "kgs kilo 千克 公斤"),
    UnitRow("500 gram", "斤"),
    UnitRow("1000000 gram", "t tonne ton 吨"),
    UnitRow("2000 pound", "ton"),
    UnitRow("pound", "lb lbs pound 磅", equals="16 ounce"),
    UnitRow("14 pound", "stone"),
    UnitRow("ounce", "oz ounce 盎司"),
    UnitRow("fluid_ounce", "floz"),
    UnitRow("dalton", "amu"),
    UnitRow("second", "sec secs 秒 秒钟", Metric("s", "second", "nμm")),
    UnitRow("minute", "min mins minute 分钟 分", equals="60 second"),
    UnitRow("hour", "h hr hrs hour 小时 时 个小时 钟头", equals="60 minute"),
    UnitRow("day", "d day 天 日", equals="24 hour"),
    UnitRow("week", "wk wks week 周 星期 个星期", equals="7 day"),
    UnitRow("2 week", "fortnight"),
    UnitRow("month", "month 个月 月", equals="30 day, 4 week"),
    UnitRow("year", "yr yrs year 年 岁", equals="12 month, 52 week, 365 day"),
    UnitRow("10 year", "decade"),
    UnitRow("100 year", "century centuries 世纪"),
    UnitRow("1000 year", "millennium millennia"),
    UnitRow("mile/hour", "mph"),
    UnitRow("1000 meter/hour", "kph kmph kmh"),
    UnitRow("meter/second", "mps"),
    UnitRow("mile/gallon", "mpg"),
    UnitRow("knot", "knot"),
    UnitRow("degree", "° deg degree 度"),
    UnitRow("1/60 degree", "'"),
    UnitRow("1/3600 degree", '"'),
    UnitRow("radian", "rad radian 弧度"),
    UnitRow("degree_Celsius", "°C celsius centigrade 摄氏度 C ° degree 度"),
    UnitRow("degree_Fahrenheit", "°F fahrenheit 华氏度 F ° degree"),
    UnitRow("kelvin", "K kelvin"),
    UnitRow("newton", "牛 牛顿", Metric("N", "newton", "mkM")),
    UnitRow("joule", "焦 焦耳", Metric("J", "joule", "mkMG")),
    UnitRow("watt", "瓦", Metric("W", "watt", "mkMG")),
    UnitRow("1000 watt", "千瓦"),
    UnitRow("watt_hour", "", Metric("Wh", "", "kMG")),
    UnitRow("1000 watt_hour", "千瓦时 度"),
    UnitRow("pascal", "帕", Metric("Pa", "pascal", "kMG")),
    UnitRow("atmosphere", "atm"),
    UnitRow("100000 pascal", "bar"),
    UnitRow("millimeter_Hg", "mmHg"),
    UnitRow("volt", "伏", Metric("V", "volt", "mkM")),
    UnitRow("ampere", "安", Metric("A", "amp ampere", "μmk")),
    UnitRow("ohm", "欧 欧姆", Metric("Ω", "ohm", "mkM")),
    UnitRow("hertz", "", Metric("Hz", "", "kMG")),
    UnitRow("coulomb", "", Metric("C", "coulomb", "nμm")),
    UnitRow("farad", "", Metric("F", "farad", "nμm")),
    UnitRow("tesla", "", Metric("T", "tesla", "m")),
    UnitRow("mole", "", Metric("mol", "mole", "μmk")),
    UnitRow("electron_volt", "", Metric("eV", "", "kMG")),
    UnitRow("calorie", "", Metric("cal", "calorie", "k")),
    UnitRow("byte", "", Metric("B", "byte", "kMGT")),
    UnitRow("bit", "", Metric("bit", "bit", "kMG")),
    UnitRow("meter^-1", "dpt dioptre diopter"),
    UnitRow("1000 byte", "KB Kb"),
    *(UnitRow(f"{1000**power} byte", f"{prefix}b") for power, prefix in enumerate("MGT", start=2)),
    *(UnitRow(f"{1000**power} bit", f"{prefix}b") for power, prefix in enumerate("KMGT", start=1)),
    *(UnitRow(f"{1000**power} bit/second", f"{prefix}bps") for power, prefix in enumerate("kMG", start=1)),
    UnitRow("1024 byte", "KiB"),
    UnitRow("1048576 byte", "MiB"),
    UnitRow("1073741824 byte", "GiB"),
    UnitRow("dollar", "$ dollar usd buck 美元"),
    UnitRow("1/100 dollar", "¢ cent c 美分"),
    UnitRow("1/100 dollar", "penny pennies", coin=True),
    UnitRow("1/20 dollar", "nickel", coin=True),
    UnitRow("1/10 dollar", "dime", coin=True),
    UnitRow("1/4 dollar", "quarter", coin=True),
    UnitRow("yuan", "¥ yuan rmb cny 元 块钱 元钱 块"),
    UnitRow("1/10 yuan", "jiao 角 毛"),
    UnitRow("1/100 yuan", "fen 分"),
    UnitRow("euro", "€ euro eur 欧元"),
    UnitRow("1/100 euro", "cent c"),
    UnitRow("sterling", "£ gbp pound quid 英镑"),
    UnitRow("1/100 sterling", "pence p"),
    UnitRow("1/100 sterling", "penny pennies", coin=True),
    UnitRow("rupee", "₹ rs rupee inr"),
    UnitRow("1/100 rupee", "paise paisa"),
    UnitRow("yen", "¥ yen 日元"),
]

MONEY = frozenset(["dollar", "yuan", "euro", "sterling", "rupee", "yen"])
"""No rate of exchange is known, so each is a dimension of its own."""

ALSO_COUNTS = frozenset(["分", "块", "月", "日", "cup", "cups", "bar", "bars", "stone", "stones"])
"""These may count things too: 分 is points, and 块 is pieces."""

ALSO_VARIABLES = frozenset("tdcpuABCFKT")
"""As in `3t`, these are more often variables than units. A capital is a unit where a space comes before it."""

_ALSO_PROSE = frozenset(["in", "ins", "lit", "bar", "bars", "stones", "'", '"', "°", *"里码毛焦安伏欧牛帕瓦"])
_ALSO_PROSE |= ALSO_VARIABLES - {"t", "p"}
"""In running text these are seldom units."""

_PREFIXES = {
    "n": ("nano", -9),
    "μ": ("micro", -6),
    "m": ("milli", -3),
    "c": ("centi", -2),
    "d": ("deci", -1),
    "": ("", 0),
    "k": ("kilo", 3),
    "M": ("mega", 6),
    "G": ("giga", 9),
    "T": ("tera", 12),
}


def _defined(definition: str) -> Meaning:
    factor, _, unit = definition.rpartition(" ")
    unit, _, per = unit.partition("/")
    base, _, power = unit.partition("^")
    return Meaning(Fraction(factor or 1), base, int(power or 1), per)


def _spellings(row: UnitRow) -> Iterator[tuple[str, Meaning]]:
    meaning = _defined(row.definition)
    for name in row.names.split():
        yield name, meaning
        if name.isascii() and len(name) > 2 and name[-1] != "s":
            yield name + "s", meaning
    if row.metric:
        for prefix in ["", *row.metric.prefixes]:
            spelt_out, power = _PREFIXES[prefix]
            scaled = meaning._replace(factor=Fraction(10) ** power)
            yield from ((prefix + symbol, scaled) for symbol in row.metric.symbols.split())
            yield from ((spelt_out + word + end, scaled) for word in row.metric.words.split() for end in ("", "s"))


def _by_name(rows: Iterable[UnitRow]) -> dict[str, tuple[Meaning, ...]]:
    found: dict[str, tuple[Meaning, ...]] = {}
    for row in rows:
        for name, meaning in _spellings(row):
            found[name] = (*found.get(name, ()), meaning)
    return found


NAMES = _by_name(row for row in UNITS if not row.coin)
_COINS = _by_name(row for row in UNITS if row.coin)
_EQUALS = {row.definition: row.equals.split(", ") for row in UNITS if row.equals}

# Pupils type KM and Kg. Few names of two letters are taken in any case, or `3mn` would be millinewtons.
_SHORT_NAMES = "m g km cm mm kg mg ml TB GB MB kB kW kJ Hz hr ft lb oz rs cc °C °F"
_ANY_CASE = {name.lower(): meanings for name, meanings in reversed(NAMES.items()) if len(name) > 2}
_ANY_CASE |= {name.lower(): NAMES[name] for name in _SHORT_NAMES.split()}

HAN_NAME = "|".join(sorted((name for name in NAMES if name >= "一"), key=len, reverse=True))
"""A pattern for the Chinese names, which no spaces set apart."""

HAN_UNIT = f"(?:平方|立方)?(?:{HAN_NAME})"


def meanings_of(name: str) -> tuple[Meaning, ...]:
    """What the name may mean after a number, the likeliest first."""
    return NAMES.get(name) or _ANY_CASE.get(name.lower(), ())


def _meanings_in_prose(word: str) -> tuple[Meaning, ...]:
    if word.lower() in _ALSO_PROSE or word in _ALSO_PROSE:
        return ()
    # A caller that takes the s off plurals makes `inche` of `inches`.
    names = [word, word.lower(), *([word.lower() + "s"] if len(word) > 3 else [])]
    return next((found for name in names if (found := meanings_of(name) or _COINS.get(name))), ())


@lru_cache(maxsize=4096)
def is_unit(word: str) -> bool:
    """Whether a word of running text names a unit."""
    return bool(_meanings_in_prose(word))


def units_in(text: str) -> set[str]:
    """The names of units in running text."""
    return set(filter(is_unit, re.findall(rf"{HAN_NAME}|[$£€¥₹¢]|(?<![a-zA-Z'])[a-zA-Z]+", text)))


@cache
def _sizes(meaning: Meaning) -> frozenset[tuple[str, Fraction]]:
    """Each kind of quantity that it can measure, such as `inch^2`, with its size in that kind's unit."""
    factor, base, power, _ = meaning
    sizes = {(f"{base}^{power}", factor)}
    for other in map(_defined, _EQUALS.get(base, ())):
        smaller = Meaning(factor * other.factor**power, other.base, other.power * power)
        sizes |= _sizes(smaller)
    return frozenset(sizes)


def _sizes_by_kind(names: Iterable[str]) -> dict[str, set[Fraction]]:
    found: dict[str, set[Fraction]] = {}
    for meaning in (meaning for name in names for meaning in _meanings_in_prose(name)):
        parts = [meaning, Meaning(Fraction(1), meaning.per)] if meaning.per else [meaning]
        if meaning.base in ("meter", "inch", "foot", "yard", "mile") and meaning.power == 1:
            # The name may have stood for its square or its cube.
            parts += [Meaning(meaning.factor**power, meaning.base, power) for power in (2, 3)]
        for kind, size in (item for part in parts for item in _sizes(part)):
            found.setdefault(kind, set()).add(size)
    return found


def factors(sources: Iterable[str] | None, targets: Iterable[str]) -> frozenset[Fraction]:
    """What a quantity may be multiplied by on its way from a unit in `sources` (None: any) to one in `targets`."""
    return _factors(None if sources is None else frozenset(sources), frozenset(targets))


@lru_cache(maxsize=1024)
def _factors(sources: frozenset[str] | None, targets: frozenset[str]) -> frozenset[Fraction]:
    starts, ends = _sizes_by_kind([*NAMES, *_COINS] if sources is None else sources), _sizes_by_kind(targets)
    by_kind = {kind: {start / end for start in starts.get(kind, ()) for end in ends[kind]} for kind in ends}
    found = {factor for group in by_kind.values() for factor in group}
    # A speed changes two units at once.
    for kind in ("meter^1", "inch^1"):
        found |= {length / time for length, time in product(by_kind.get(kind, ()), by_kind.get("second^1", ()))}
    # A price or another rate converts the other way.
    return frozenset(found | {1 / factor for factor in found}) - {Fraction(1)}
