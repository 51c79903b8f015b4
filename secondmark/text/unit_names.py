"""What units are called, in English and Chinese. Each name stands for a multiple of a unit that pint knows."""

from fractions import Fraction
from typing import NamedTuple


class Meaning(NamedTuple):
    factor: Fraction
    base: str
    power: int = 1
    per: str = ""
    """A unit to divide by, as the hour in mph."""


MONEY = frozenset(["dollar", "yuan", "euro", "sterling", "rupee", "yen"])
"""No rate of exchange is known, so each is a dimension of its own."""

_PREFIXES = {
    "n nano": -9,
    "μ micro": -6,
    "m milli": -3,
    "c centi": -2,
    "d deci": -1,
    "k kilo": 3,
    "M mega": 6,
    "G giga": 9,
    "T tera": 12,
}
# The unit: its symbols, its names, and the prefixes that it takes.
_METRIC = {
    "meter": ("m", "meter metre", "nμmcdk"),
    "gram": ("g", "gram gramme", "μmkM"),
    "liter": ("l L", "liter litre", "μmcdk"),
    "second": ("s", "second", "nμm"),
    "newton": ("N", "newton", "mkM"),
    "joule": ("J", "joule", "mkMG"),
    "watt": ("W", "watt", "mkMG"),
    "watt_hour": ("Wh", "", "kMG"),
    "pascal": ("Pa", "pascal", "kMG"),
    "hertz": ("Hz", "", "kMG"),
    "ampere": ("A", "amp ampere", "μmk"),
    "volt": ("V", "volt", "mkM"),
    "ohm": ("Ω", "ohm", "mkM"),
    "coulomb": ("C", "coulomb", "nμm"),
    "farad": ("F", "farad", "nμm"),
    "tesla": ("T", "tesla", "m"),
    "mole": ("mol", "mole", "μmk"),
    "electron_volt": ("eV", "", "kMG"),
    "calorie": ("cal", "calorie", "k"),
    "byte": ("B", "byte", "kMGT"),
    "bit": ("bit", "bit", "kMG"),
}
# `factor unit^power/per`: its names. A name that is listed twice may mean either.
_OTHERS = {
    "meter": "mtr mtrs mts 米 公尺",
    "1/10 meter": "分米",
    "1/100 meter": "cms 厘米 公分",
    "1/1000 meter": "毫米",
    "1000 meter": "kms 千米 公里",
    "500 meter": "里",
    "inch": 'in ins inch inches 英寸 "',
    "foot": "ft foot feet 英尺 '",
    "yard": "yd yds yard 码",
    "mile": "mi mile 英里",
    "nautical_mile": "海里",
    "meter^2": "sqm 平米",
    "foot^2": "sqft",
    "10000 meter^2": "ha hectare 公顷",
    "2000/3 meter^2": "亩",
    "acre": "acre",
    "liter": "lt ltr ltrs lit 升 公升",
    "1/1000 liter": "cc mls 毫升",
    "gallon": "gal gallon 加仑",
    "quart": "qt quart",
    "pint": "pint",
    "cup": "cup",
    "tablespoon": "tbsp tablespoon",
    "teaspoon": "tsp teaspoon",
    "gram": "gm gms gr 克",
    "1/1000 gram": "毫克",
    "1000 gram": "kgs kilo 千克 公斤",
    "500 gram": "斤",
    "1000000 gram": "t tonne ton 吨",
    "2000 pound": "ton",
    "pound": "lb lbs pound 磅",
    "ounce": "oz ounce 盎司",
    "fluid_ounce": "floz",
    "dalton": "amu",
    "second": "sec secs 秒 秒钟",
    "minute": "min mins minute 分钟 分",
    "hour": "h hr hrs hour 小时 时 个小时 钟头",
    "day": "d day 天 日",
    "week": "wk wks week 周 星期 个星期",
    "month": "month 个月 月",
    "year": "yr yrs year 年 岁",
    "10 year": "decade",
    "100 year": "century centuries 世纪",
    "mile/hour": "mph",
    "1000 meter/hour": "kph kmph kmh",
    "meter/second": "mps",
    "mile/gallon": "mpg",
    "knot": "knot",
    "degree": "° deg degree 度",
    "1/60 degree": "'",
    "1/3600 degree": '"',
    "radian": "rad radian 弧度",
    "degree_Celsius": "°C celsius centigrade 摄氏度 C ° degree 度",
    "degree_Fahrenheit": "°F fahrenheit 华氏度 F ° degree",
    "kelvin": "K kelvin",
    "newton": "牛 牛顿",
    "joule": "焦 焦耳",
    "watt": "瓦",
    "1000 watt": "千瓦",
    "1000 watt_hour": "千瓦时 度",
    "pascal": "帕",
    "atmosphere": "atm",
    "100000 pascal": "bar",
    "millimeter_Hg": "mmHg",
    "volt": "伏",
    "ampere": "安",
    "ohm": "欧 欧姆",
    "meter^-1": "dpt dioptre diopter",
    "1000 byte": "KB Kb",
    **{f"{1000**power} byte": f"{prefix}b" for power, prefix in enumerate("MGT", start=2)},
    **{f"{1000**power} bit": f"{prefix}b" for power, prefix in enumerate("KMGT", start=1)},
    **{f"{1000**power} bit/second": f"{prefix}bps" for power, prefix in enumerate("kMG", start=1)},
    "1024 byte": "KiB",
    "1048576 byte": "MiB",
    "1073741824 byte": "GiB",
    "dollar": "$ dollar usd buck 美元",
    "1/100 dollar": "¢ cent c 美分",
    "yuan": "¥ yuan rmb cny 元 块钱 元钱 块",
    "1/10 yuan": "jiao 角 毛",
    "1/100 yuan": "fen 分",
    "euro": "€ euro eur 欧元",
    "1/100 euro": "cent c",
    "sterling": "£ gbp pound 英镑",
    "1/100 sterling": "pence p",
    "rupee": "₹ rs rupee inr",
    "1/100 rupee": "paise paisa",
    "yen": "¥ yen 日元",
}

ALSO_COUNTS = frozenset(["分", "块", "月", "日", "cup", "cups", "bar", "bars"])
"""These may count things too: 分 is points, and 块 is pieces."""

ALSO_VARIABLES = frozenset("tdcpuABCFKT")
"""As in `3t`, these are more often variables than units. A capital is a unit where a space comes before it."""


def _meanings() -> dict[str, tuple[Meaning, ...]]:
    found: dict[str, tuple[Meaning, ...]] = {}

    def name(text: str, meaning: Meaning, *, plural: bool) -> None:
        for spelling in [text, text + "s"] if plural else [text]:
            found[spelling] = (*found.get(spelling, ()), meaning)

    for definition, names in _OTHERS.items():
        factor, _, unit = definition.rpartition(" ")
        unit, _, per = unit.partition("/")
        base, _, power = unit.partition("^")
        for text in names.split():
            meaning = Meaning(Fraction(factor or 1), base, int(power or 1), per)
            name(text, meaning, plural=text.isascii() and len(text) > 2 and text[-1] != "s")
    prefixes = {key[0]: (key[2:], Fraction(10) ** power) for key, power in _PREFIXES.items()} | {"": ("", Fraction(1))}
    for base, (symbols, words, taken) in _METRIC.items():
        for symbol in ["", *taken]:
            word, size = prefixes[symbol]
            for text in symbols.split():
                name(symbol + text, Meaning(size, base), plural=False)
            for text in words.split():
                name(word + text, Meaning(size, base), plural=True)
    return found


NAMES = _meanings()
# Pupils type KM and Kg. Few names of two letters are taken in any case, or `3mn` would be millinewtons.
_ANY_CASE = {text.lower(): meanings for text, meanings in reversed(NAMES.items()) if len(text) > 2}
_ANY_CASE |= {
    text.lower(): NAMES[text]
    for text in [
        "m",
        "g",
        "km",
        "cm",
        "mm",
        "kg",
        "mg",
        "ml",
        "TB",
        "GB",
        "MB",
        "kB",
        "kW",
        "kJ",
        "Hz",
        "hr",
        "ft",
        "lb",
        "oz",
        "rs",
        "cc",
        "°C",
        "°F",
    ]
}


def meanings_of(name: str) -> tuple[Meaning, ...]:
    return NAMES.get(name) or _ANY_CASE.get(name.lower(), ())
