"""What a problem's text says about its answer. Each fact is found when it is first needed."""

import re
from functools import cached_property
from typing import NamedTuple

from secondmark.maths.equations import as_statement
from secondmark.maths.grammar import parse_tokens
from secondmark.maths.tree import Node, outline
from secondmark.maths.units import Measure, Unit, read_unit
from secondmark.text.numerals import in_digits
from secondmark.text.spelling import MAX_LENGTH, Unreadable, respell
from secondmark.text.tokens import Token, names_in, tokenize
from secondmark.text.units import HAN_NAME, NAMES


class Rounding(NamedTuple):
    digits: int
    significant: bool = False
    unit: str = ""
    """The unit that the places are counted in, where one is named: the `%` of `the nearest percent`."""


_PLACES = {
    "thousandth": 3,
    "hundredth": 2,
    "tenth": 1,
    "ten": -1,
    "hundred": -2,
    "thousand": -3,
    "million": -6,
    "ten thousandth": 4,
    "ten thousand": -4,
    "hundred thousand": -5,
    "cent": 2,
    "penny": 2,
    "千分位": 3,
    "百分位": 2,
    "十分位": 1,
    "个位": 0,
    "整数": 0,
    "十位": -1,
    "百位": -2,
    "千位": -3,
    "万位": -4,
    "亿位": -8,
}
_COUNT = r"(\d\d?|one|two|three|four|five|six|[一二两三四五六])"
_NEAREST = re.compile(
    rf"(?:nearest |精确到|保留到?|四舍五入到)({'|'.join(sorted(_PLACES, key=len, reverse=True))}"
    r"|0\.0*1|10*(?!\d|位|个)|[a-z]+)"
    r"(?![a-z])( of (?:a|one) percent| percent)?"
)
_DECIMALS = re.compile(
    rf"{_COUNT}[ -]?(?:decimal (?:place|digit)|decimals|d\.? ?p\b|places? (?:of|after the) decimal)"
    rf"|(?:保留|精确到)(?:小数点后)?{_COUNT}位(?!有效)"
)
_FIGURES = re.compile(rf"{_COUNT} ?(?:significant|sig\.? ?fig|s\.? ?f\b|[位个]有效数字)")
_ROUNDING_HINTS = (
    "nearest",
    "decimal",
    "sig",
    "dp",
    "d.p",
    "d. p",
    "sf",
    "s.f",
    "s. f",
    "保留",
    "精确",
    "四舍",
    "有效",
)
_NEAR_PI = r"(3\.14\d*|22/7|\\frac *\{22\}\{7\}|3(?![.\d]*\d))"
_PI = re.compile(rf"(?:π|\bpi\b|圆周率) *(?:=|≈|as|to be|取值?为?) *{_NEAR_PI}|{_NEAR_PI} +(?:for|as) +(?:π|pi\b)")
_OPTION = re.compile(r"(?<![A-Za-z∠△])(?:\(([A-Ea-e])\)|([A-E])[.):,]|([a-e]) ?\))")
_HAN_UNIT = re.compile(f"(?:平方|立方)?(?:{HAN_NAME})")
_CUES = {
    "work": r"\b(?:simplif|comput|calculat|evaluat|factor|expand|solve|reduc|convert|express|write|work out|round"
    r"|rationali|multiply|divide|add|subtract"
    r"|what is(?! [a-z]{2})|what's(?! [a-z]{2})|find the (?:value|sum|product))"
    r"|计算|化简|分解|展开|解方程|解不等式|约分|化成|口算|求值|等于|= ?(?:\?|_|\( *\)|$)",
    "convert": r"\b(?:convert|write|express|change|rewrite|how many \w+ (?:are )?(?:there )?in)\b"
    r"|化成|化为|改写|写成|换算|= ?(?:\?|_|\( *\))",
    "pick": r"\b(?:which|larger|largest|greater|greatest|smaller|smallest|least|median|mode)\b|哪|最大|最小|较大|较小",
    "order": r"\bin (?!any)(?:\w+ )?order\b(?! to| for)|\border (?:the|these|from)|respectively"
    r"|(?:least|smallest|greatest|largest) to\b"
    r"|ascending|descending|依次|从小到大|从大到小|顺序",
    "point": r"\b(?:points?|coordinates?|ordered|vector|vertex|cent(?:er|re)|midpoint)\b|坐标|向量|数对",
    "ratio": r"\b(?:ratio|odds|scale|proportion)|比(?![赛较])",
    "time": r"\b(?:time|clock|when|[ap]\.?m)\b|几点|几时|时间|时刻",
    "percent": r"%|percent|per cent|百分|率|折",
    "lowest": r"lowest terms|simplest form|simplified fraction|最简",
    "factor": r"\bfactori[sz]|\bfactor\b(?! of| is)|product of (?:its )?prime|分解",
    "expand": r"\bexpand|\bmultiply out|展开(?!图)",
    "simplify": r"\bsimplify|\breduce|化简|约分",
    "exact": r"\bexact (?:value|answer|form)|in terms of (?:π|pi)|simplest radical|common fraction|保留 ?(?:π|根号)",
    "comma": r"(?<![\d,(\[])\d+,\d\d?(?![\d,)\]])",
    "point_decimal": r"\d\.\d\d?(?!\d)|\$|\d,\d{3}\.\d|[\u4e00-\u9fff]|\b(?:the|what|how|find|of|is|and|calculate)\b",
}
_PATTERNS = {cue: re.compile(pattern) for cue, pattern in _CUES.items()}
_BLANK = re.compile(r"_{2,}|\( *\)|□")


class Context:
    def __init__(self, text: str | None) -> None:
        self.given = bool(text and not text.isspace())
        self._raw = text or ""
        self._cues: dict[str, bool] = {}

    @cached_property
    def text(self) -> str:
        """Respelt. Of a very long problem, the start and the end, where instructions stand."""
        half = MAX_LENGTH // 2 - 1
        raw = self._raw if len(self._raw) <= MAX_LENGTH else f"{self._raw[:half]} {self._raw[-half:]}"
        return respell(raw)

    @cached_property
    def lower(self) -> str:
        return self.text.lower()

    def says(self, cue: str) -> bool:
        if cue not in self._cues:
            self._cues[cue] = self.given and bool(_PATTERNS[cue].search(self.lower))
        return self._cues[cue]

    @cached_property
    def blanks(self) -> int:
        return len(_BLANK.findall(self.text))

    @cached_property
    def has_blanks(self) -> bool:
        """Whether it asks several things, whose answers then come in its order."""
        return self.blanks > 1 or self.text.count("?") > 1 or "分别" in self.text

    @cached_property
    def rounding(self) -> Rounding | None:
        if not any(map(self._raw.lower().__contains__, _ROUNDING_HINTS)):  # far quicker than respelling it
            return None
        if match := _FIGURES.search(self.lower):
            return Rounding(max(int(in_digits(match[1])), 1), significant=True)
        if match := _DECIMALS.search(self.lower):
            return Rounding(int(in_digits(match[1] or match[2])))
        if match := _NEAREST.search(self.lower):
            word, unit = match[1], "%" if match[2] or match[1] == "percent" else ""
            if word[0].isdigit():
                return Rounding(len(word) - 2 if "." in word else 1 - len(word), unit=unit)
            if word in _PLACES:
                return Rounding(_PLACES[word], unit=unit)
            if word in ("whole", "integer", "unit", "percent", "one") or word in NAMES:
                return Rounding(0, unit=unit)
        return None

    @cached_property
    def pi(self) -> Node | None:
        """The value that it says to take for π."""
        match = _PI.search(self.lower)
        return _parsed(tokenize(match[1] or match[2])) if match else None

    @cached_property
    def tokens(self) -> list[Token]:
        return tokenize(self.text)

    @cached_property
    def is_bare(self) -> bool:
        """Whether it is maths with no words."""
        return all(token.kind != "word" for token in self.tokens)

    @cached_property
    def measures(self) -> list[Measure]:
        """The units that it mentions."""
        found: dict[Measure, None] = {}
        for place, token in enumerate(self.tokens):
            before = self.tokens[place - 1]
            if token.text >= "一":
                units = [read_unit([Token("word", name)])[0] for name in _HAN_UNIT.findall(token.text)]
            elif token.kind != "number" and (
                len(token.text) > 2 or before.kind == "number" or before.text in _BEFORE_UNIT
            ):
                units = [read_unit(self.tokens[place : place + length])[0] for length in (1, 5)]
            else:
                units = [read_unit([token])[0]] if token.text in "$£€¥" else []
            found |= dict.fromkeys(measure for unit in units for measure in unit.measures if measure.powers)
        return list(found)

    def has_letter(self, name: str) -> bool:
        """Whether the letter stands anywhere in its maths."""
        return any(token.kind == "letters" and name in names_in(token.text) for token in self.tokens)

    def gives(self, digits: str, unit: Unit) -> bool:
        """Whether it holds that very number in that very unit."""
        for place, token in enumerate(self.tokens):
            if token.kind == "number" and token.text == digits:
                found = read_unit(self.tokens[place + 1 : place + 6])[0]
                if (found.measures[:1], found.scale) == (unit.measures[:1], unit.scale):
                    return True
        return False

    @cached_property
    def letters(self) -> set[str]:
        """The letters that it uses as variables."""
        return {
            token.text
            for before, token in zip([Token("sign", ""), *self.tokens], self.tokens, strict=False)
            if token.kind == "letters" and len(token.text) == 1 and before.kind != "number"
            if before.text not in _BEFORE_UNIT and before.text != "/"
        }

    @cached_property
    def outlines(self) -> set[str]:
        """The `tree.outline` of each piece of maths in it, and of each side of its equations."""
        found: set[str] = set()
        run: list[Token] = []
        for token in [*self.tokens, Token("word", "")]:
            if token.kind != "word" and token.text not in (".", "?", ",", ";", "_"):
                run.append(token)
                continue
            while (run and run[-1].text in ("=", ":", "(", "a")) or (
                run[-2:] and [t.text for t in run[-2:]] == ["(", ")"]
            ):
                run.pop()
            tree = _parsed(run[1:] if run and run[0].text == ":" else run)
            if tree:
                nodes = (*tree.args, as_statement(tree) or tree) if tree.op == "chain" else (tree,)
                found |= set(map(outline, nodes))
            run = []
        return found

    @cached_property
    def options(self) -> dict[str, str]:
        """The text of each lettered option."""
        marks: list[re.Match[str]] = []
        for match in _OPTION.finditer(self.text):
            letter = match[match.lastindex or 0].upper()
            if letter == "A":
                marks = [match]
            elif ord(letter) - ord("A") == len(marks):
                marks.append(match)
        ends = [*(mark.start() for mark in marks[1:]), len(self.text)]
        texts = [self.text[mark.end() : end].strip(" ,;\n") for mark, end in zip(marks, ends, strict=False)]
        return dict(zip("ABCDE", texts, strict=False)) if len(texts) > 1 and all(texts) else {}


_BEFORE_UNIT = frozenset(["in", "many", "to", "into", "nearest"])


def _parsed(tokens: list[Token]) -> Node | None:
    try:
        return parse_tokens(tokens) if tokens else None
    except Unreadable:
        return None
