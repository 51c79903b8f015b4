"""Solve bare arithmetic, one linear equation or a ratio exactly, with its working.

These answers are taken as certain and are used to check teachers' keys. So only listed wordings, signs and operations
are accepted, and whatever two careful people could read differently is left to the models.
"""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import NamedTuple

from secondmark.maths.evaluation import exact
from secondmark.maths.grammar import parse_tokens
from secondmark.maths.tree import Node, unsigned, variables, walk
from secondmark.text.instructions import wording_of
from secondmark.text.markers import without_delimiters
from secondmark.text.parts import BLANK
from secondmark.text.spelling import Unreadable, respell
from secondmark.text.tokens import Token, tokenize


class Exact(NamedTuple):
    answer: str
    solution: str


class _NotTrivial(Exception):
    """The problem is beyond these rules, or could be read in two ways."""


_LONGEST = 300
_DEEPEST = 10
_MOST_BITS = 200

_UNKNOWN = r"\$?(?P<{}>[a-z])\$?"
_WORDING = re.compile(
    rf"""(?:please\ |请)?
    (?: (?P<ratio>(?-x:{wording_of("simplify")})(?:\ the\ ratio|比)?)
      | (?P<solve>(?-x:{wording_of("solve")})(?:(?<=数)[a-z]|\ the\ equation)?
            (?:\ for\ {_UNKNOWN.format("before")})?(?:\ in|\ if)?
          | (?:find|what\ is)\ (?:the\ value\ of\ )?{_UNKNOWN.format("sought")}(?:\ if|\ when|\ such\ that|\ in|(?=:))
          | (?P<given>if|已知|若|如果))
      | (?-x:{wording_of("evaluate", "find")})(?:\ the\ value\ of)?(?:\ the\ (?:expression|following))?
    )?[:：,，]?\ ?
    (?P<maths>.+?)
    (?: (?:\ for|[,.]?\ (?:then\ )?(?:what\ is|find|solve\ for)(?:\ the\ value\ of)?|[，,。]\ ?求)
        \ ?{_UNKNOWN.format("after")}(?:的值)?
      | \ ?=\ ?(?:_|{BLANK.pattern}|多少|几)? | \ ?(?:的值|的结果)?(?:等于|是|得)(?:多少|几)
    )?\ ?[.。?？]?""",
    re.I | re.X,
)
_PLAIN_MATHS = re.compile(
    r"(?:[-+*/^=:%().\[\]{}|0-9 ×÷·−＋－＝（）：²³½¼¾⅓⅔√]|(?<![a-zA-Z])[a-zA-Z](?![a-zA-Z])"
    r"|\\(?:[dt]?frac|times|cdot|div|left|right|sqrt)(?![a-zA-Z])|\\%|(?<=\d),(?=\d{3}(?!\d)))+"
)
_TWO_READINGS = re.compile(
    r"""^[(（]\ ?(?:\d++|[a-z])\ ?[)）]      # the problem's number, or a factor
      | \d{4}-\d\d-\d\d | %\ ?\(          # a date; a percentage or a remainder
      | \d·\d | \d\ \d++(?![/\d])          # a decimal point or a product; one number or two
      | (?<![\d.,])0\d | \.\ ?[(\d]*+\.|\.\( # another base, a date, a repeating decimal
      | \[[^(（]*+$ | \[[^(（\]]*+\]         # grouping, or the whole part of a number
      | \d\ ?[xX]\ ?\(|[xX]\ ?\d.*=|=.*[xX]\ ?\d  # times, or the unknown
    """,
    re.X,
)
_SHARE = re.compile(r"([\d.]++ ?%|\d++/\d++) of ([\d.,]++)")
_CHINESE = re.compile(r"[\u4e00-\u9fff（）？。]")
_OPERATIONS = {"number", "mixed", "symbol", "add", "mul", "div", "pow", "neg", "scaled", "call"}
_AFTER_OPERAND = {"+", "-", "*", "÷", "=", ":", ")", "]", "}", ""}

_WORDS = {
    "answer": ("ANSWER: {}", "答案：{}"),
    "simplify": ("Simplify each side: {}", "化简两边：{}"),
    "collect": ("Put the unknown on one side and the numbers on the other: {}", "移项，合并同类项：{}"),
    "divide": ("Divide both sides by {}: {}", "两边同时除以 {}：{}"),
    "check": ("Check: both sides come to {}.", "检验：左右两边都等于 {}。"),
    "scale": ("Multiply each term by {}: {}", "各项同时乘 {}：{}"),
    "reduce": ("Divide each term by {}: {}", "各项同时除以 {}：{}"),
    "lowest": ("The terms have no common factor.", "各项没有大于 1 的公因数。"),
}


def solve_trivial(text: str) -> Exact | None:
    """The exact answer and a worked solution in the problem's language, or None if the problem is not trivial."""
    if len(text) > _LONGEST:
        return None
    wording = _WORDING.fullmatch(re.sub(r"(?<=[a-z:：])\s++", " ", text.strip()))
    try:
        return _solve(wording) if wording else None
    except (_NotTrivial, Unreadable):
        return None


def _solve(wording: re.Match[str]) -> Exact:
    maths = wording["maths"].strip()
    if (inside := without_delimiters(maths)) != maths:
        maths = inside.removesuffix(".").removesuffix("=").strip()
    if share := _SHARE.fullmatch(maths):
        maths = f"{share[1]} × {share[2]}"
    _require(_PLAIN_MATHS.fullmatch(maths) and not _TWO_READINGS.search(maths))
    # Without words, nothing says whether the writer's 1,250 or 1.250 is above a thousand or below two.
    _require(wording.start("maths") > 0 or ("," not in maths and not _dots_may_group(maths)))
    _require(max(accumulate((sign in "([{") - (sign in ")]}") for sign in maths)) <= _DEEPEST)
    tokens = tokenize(respell(maths))
    _require(_reads_one_way(tokens))
    tree = parse_tokens(tokens)
    working = _Working(chinese=bool(_CHINESE.search(wording.string)), decimals="." in maths or "%" in maths)
    named = {wording[group] for group in ("before", "sought", "after")} - {None}
    _require(named or not wording["given"])
    if tree.op == "chain":
        unknowns = variables(tree)
        _require(tree.text == "=" and len(unknowns) == 1 and "=" not in wording.string[wording.end("maths") :])
        # With no instruction, the letter in "5 m = 500" may be a unit.
        _require(unknowns == named if named else wording["solve"] or unknowns <= {"x", "y"})
        answer = working.equation(tree, min(unknowns))
    elif tree.op == "ratio":
        _require(wording["ratio"] and not named)
        answer = working.ratio(tree)
    else:
        _require(not named and not variables(tree))
        answer = working.arithmetic(tree, simplifying=bool(wording["ratio"]))
    working.say("answer", answer)
    return Exact(answer, "\n".join(working.lines))


def _require(condition: object) -> None:
    if not condition:
        raise _NotTrivial


def _dots_may_group(maths: str) -> bool:
    dotted = re.findall(r"\d*\.\d+", maths)
    return bool(dotted) and all(re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", number) for number in dotted)


def _reads_one_way(tokens: Sequence[Token]) -> bool:
    """False for 6÷2(1+2), 1/2x, 1/2/3, 2^1/2, 2^3^2, √4x and (2)3, where readers disagree on what binds first."""
    texts = [token.text for token in tokens] + ["", ""]
    for place, sign in enumerate(texts):
        if sign not in ("/", "÷", "^", "√"):
            continue
        end = _operand_end(texts, place + 1)
        if sign == "÷" and texts[end].isdigit():  # the fraction of a mixed number
            end += 1
        follower = texts[end]
        if sign in ("/", "÷") and follower == "^":
            follower = texts[_operand_end(texts, end + 1)]
        enclosed = sign in ("^", "√") and texts[end - 1] in (")", "}") and follower != "^"
        times = follower in ("x", "X") and texts[end + 1][:1].isdigit()
        closes_bars = follower == "|" and texts[:end].count("|") % 2
        if not (
            follower in _AFTER_OPERAND or closes_bars or enclosed or times or (sign == "÷" and follower in ("/", "%"))
        ):
            return False
    return not any(first.text == ")" and second.kind == "number" for first, second in pairwise(tokens))


def _operand_end(texts: list[str], start: int) -> int:
    """The place after the number, letter, bracket or LaTeX fraction that begins at `start`."""
    place = start + (texts[start] == "-")
    if texts[place] == r"\frac":
        return _operand_end(texts, _operand_end(texts, place + 1))
    if texts[place] == r"\sqrt":
        return _operand_end(texts, place + 1)
    depth = 0
    for end in range(place, len(texts) - 2):
        depth += (texts[end] in ("(", "[", "{")) - (texts[end] in (")", "]", "}"))
        if depth <= 0:
            return end + 1
    raise _NotTrivial


def _degree(node: Node) -> int:
    """The degree in the unknown, by its written form, so that nothing which cancels can hide a division by zero."""
    _require(node.op in _OPERATIONS)
    degrees = [_degree(arg) for arg in node.args]
    if node.op == "number":
        _require(re.fullmatch(r"[\d.]+", node.text))
    elif node.op == "mixed":
        _require(_value(node.args[1]) < _value(node.args[2]))
    elif node.op == "call":
        _require(node.text in ("sqrt", "abs") and not any(degrees))
    elif node.op == "pow":
        _require(node.args[0].op != "mixed")
        _require(not any(degrees) and _value(node.args[1]).denominator == 1 and _value(node.args[0]))
    elif node.op == "div":
        _require(not degrees[1])
    elif node.op == "add":  # 50 + 10% is 50.1 to some and 55 to others
        _require(not any(unsigned(term).op == "scaled" for term in node.args))
    return int(node.op == "symbol") + (sum(degrees) if node.op == "mul" else max(degrees, default=0))


def _value(node: Node, **unknown: Fraction) -> Fraction:
    value = exact(node, unknown)
    if value is None or max(value.numerator.bit_length(), value.denominator.bit_length()) > _MOST_BITS:
        raise _NotTrivial
    return value


def _decimal(value: Fraction) -> str | None:
    """The value as a decimal, if that ends."""
    if 10**_MOST_BITS % value.denominator:
        return None
    digits = str(abs(value.numerator) * 10**_MOST_BITS // value.denominator).zfill(_MOST_BITS + 1)
    return f"{'-' if value < 0 else ''}{digits[:-_MOST_BITS]}.{digits[-_MOST_BITS:]}".rstrip("0").rstrip(".")


class _Working:
    """The lines of a solution, with numbers written as the problem writes them."""

    def __init__(self, *, chinese: bool, decimals: bool) -> None:
        self.chinese = chinese
        self.decimals = decimals
        self.lines: list[str] = []

    def say(self, phrase: str, *values: object) -> None:
        self.lines.append(_WORDS[phrase][self.chinese].format(*values))

    def show(self, value: Fraction) -> str:
        return (self.decimals and _decimal(value)) or str(value)

    def operand(self, value: Fraction, *, tight: bool = False) -> str:
        shown = self.show(value)
        return f"({shown})" if value < 0 or (tight and "/" in shown) else shown

    def result(self, value: Fraction) -> str:
        # Where decimals lead to one that never ends, the key is probably rounded.
        _require(not self.decimals or _decimal(value))
        return self.show(value)

    def arithmetic(self, tree: Node, *, simplifying: bool) -> str:
        _degree(tree)
        value = self.work_out(tree)
        if tree.op == "div" and all(arg.text.isdigit() for arg in tree.args) and value.denominator != 1:
            _require(simplifying and tree.text == "/")  # 17 ÷ 5 may be meant to leave a remainder
        _require(self.lines and any(node.op not in ("number", "neg", "scaled", "mixed") for node in walk(tree)))
        return self.result(value)

    def work_out(self, node: Node) -> Fraction:
        """The node's value, after writing a line for each operation in it."""
        terms = [arg.args[0] if i and (node.op, arg.op) == ("add", "neg") else arg for i, arg in enumerate(node.args)]
        args = [self.work_out(term) for term in terms]
        value = _value(node)
        match node.op:
            case "add":
                signs = ["", *(" - " if arg.op == "neg" else " + " for arg in node.args[1:])]
                written = "".join(sign + self.operand(arg) for sign, arg in zip(signs, args, strict=True))
                common = math.lcm(*(arg.denominator for arg in args))
                if not self.decimals and len({arg.denominator for arg in args}) > 1 and min(args) >= 0:
                    written += " = " + "".join(
                        f"{s}{arg * common}/{common}" for s, arg in zip(signs, args, strict=True)
                    )
            case "mul":
                written = " × ".join(map(self.operand, args))
            case "div" if node.text == "/" and all(arg.denominator == 1 and arg > 0 for arg in args):
                written = f"{args[0]}/{args[1]}"
            case "div":
                written = " ÷ ".join(self.operand(arg, tight=True) for arg in args)
            case "pow":
                written = "^".join(self.operand(arg, tight=True) for arg in args)
            case "call":
                written = f"√{self.operand(args[0], tight=True)}" if node.text == "sqrt" else f"|{self.show(args[0])}|"
            case "mixed":
                written = f"{args[0]} + {args[1]}/{args[2]}"
            case "scaled":
                written = f"{self.operand(args[0], tight=True)}%"
            case "neg" if node.args[0].op != "number":
                written = f"-({self.show(args[0])})"
            case _:
                return value
        if written != self.show(value):
            self.lines.append(f"{written} = {self.show(value)}")
        return value

    def equation(self, tree: Node, name: str) -> str:
        _require(len(name) == 1 and max(map(_degree, tree.args)) == 1)
        constants = [_value(side, **{name: Fraction(0)}) for side in tree.args]
        slopes = [_value(side, **{name: Fraction(1)}) - at_0 for side, at_0 in zip(tree.args, constants, strict=True)]
        slope, constant = slopes[0] - slopes[1], constants[1] - constants[0]
        _require(slope)
        if slope < 0:
            slope, constant = -slope, -constant
        root = constant / slope
        answer = f"{name} = {self.result(root)}"
        sides = [self.linear(a, name, b) for a, b in zip(slopes, constants, strict=True)]
        self.say("simplify", " = ".join(sides))
        collected = f"{self.linear(slope, name, Fraction(0))} = {self.show(constant)}"
        if collected != " = ".join(sides):
            self.say("collect", collected)
        if slope != 1:
            self.say("divide", self.show(slope), answer)
        self.say("check", self.show(_value(tree.args[0], **{name: root})))
        return answer

    def linear(self, slope: Fraction, name: str, constant: Fraction) -> str:
        if not slope:
            return self.show(constant)
        term = ("-" if slope < 0 else "") + ("" if abs(slope) == 1 else self.operand(abs(slope), tight=True)) + name
        return f"{term} {'-' if constant < 0 else '+'} {self.show(abs(constant))}" if constant else term

    def ratio(self, tree: Node) -> str:
        _require(not any(map(_degree, tree.args)))
        terms = [self.work_out(arg) for arg in tree.args]
        _require(min(terms) > 0)
        scale = math.lcm(*(term.denominator for term in terms))
        whole = [int(term * scale) for term in terms]
        factor = math.gcd(*whole)
        answer = ":".join(str(term // factor) for term in whole)
        if scale > 1:
            self.say("scale", scale, ":".join(map(str, whole)))
        if factor > 1:
            self.say("reduce", factor, answer)
        else:
            self.say("lowest")
        return answer
