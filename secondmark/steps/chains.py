"""Joins statements into chains, which may run over several lines and steps, and reads their sides."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from secondmark.steps.layout import ENDS_OPERAND, Piece, pieces_of
from secondmark.steps.lazy import lazy
from secondmark.steps.measures import is_measure, singular
from secondmark.steps.sides import Side, read
from secondmark.steps.statements import Phrase, Statement, statements_in
from secondmark.steps.wording import (
    CHANGES_WHAT_PRECEDES,
    CLAUSE_WORDS,
    NAMES_A_PART,
    PRESENTS,
    SAID_EQUAL,
    SAID_REWRITTEN,
    SAID_TO_BE,
    Link,
    is_disowned,
    link_of,
)

_RELATION = re.compile(
    r"[=＝<>＜＞≈≠≤≥≡≒≦≧⩽⩾]|equal|simplifies|which (?:is|gives) \W*\d|ation of|等于|\d is \d+\.?$"
    r"|\\(?:[lg][et]|approx|equiv|ne|text[lg]|dot|fall)"
)
_OPENS_WITH_A_SIGN = re.compile(r"[\s$&]*(?:\\[\[(]\s*)?(?:[-+*×÷=＝≈]|\\(?:times|div|approx))")
_TYPESET = re.compile(r"\\[\[(]|\$[^$]*[\\^+][^$]*\$")
_REWRITING = re.compile(r"implif|xpand|ombin|ewrit|actor|educe|becomes")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_WORD = re.compile(r"[\w']+|[#.?✗✘❌]")
_PROSE = 25
"""How many words before and after a chain are read for what they say of it."""

_BEFORE_A_PART = frozenset(["and", "of", "to", "or", "out", "in", "更", "又", "点", "分之", "多", "个"])
_CHINESE_PARTS = ("成", "折", "千", "百", "十", "个十", "个百", "个千", "半", "的", "分之", "打", "倍多")


Verdict = bool | str | None
"""True if a statement holds, what it really comes to if it is false, None if that cannot be told."""


class Finding(NamedTuple):
    step: int
    valid: bool
    reason: str


@dataclass
class Chain:
    statements: list[Statement]
    phrases: list[Phrase]
    steps: list[int]
    """The step in which each phrase stands."""

    relations: list[str]
    work: list[str]
    """All the steps."""
    after: list[str] = field(default_factory=list)
    """The prose up to the next chain with a relation, which may be in the next step."""

    before: list[str] = field(default_factory=list)
    """The prose since the last chain with a relation, with `#` for each mere mention of a number or an expression."""

    def extend(self, statement: Statement, phrases: list[Phrase], relations: list[str]) -> None:
        self.statements.append(statement)
        self.phrases += phrases
        self.steps += [statement.step] * len(phrases)
        self.relations += relations
        self.after = statement.tail

    @lazy
    def sides(self) -> list[Side | None]:
        sides = [read(phrase) if phrase.pieces else None for phrase in self.phrases]
        for place, side in enumerate(sides):
            if side and side.names and 0 < place < len(sides) - 1 and _may_be_two(side):
                side.whole = False
        last = sides[-1]
        worked = sides[-2] if len(sides) > 1 else None
        is_a_result = last and last.names and worked and not worked.literal and worked.names.isdisjoint(last.names)
        if last and is_a_result and not any(_stands_alone(name, self.work) for name in last.names):
            sides[-1] = read(self.phrases[-1], unit_letters=True) or last
        for relation, side in zip(self.relations, sides[1:], strict=True):
            if side and relation == "≈":
                side.is_estimate = True
        return sides

    @lazy
    def modulus(self) -> str:
        return next((each.modulus for each in reversed(self.statements) if each.modulus), "")

    @property
    def is_alternative(self) -> bool:
        return not {"or", "或", "或者"}.isdisjoint([*self.statements[0].lead[-2:], *self.after[:2]])

    @lazy
    def link(self) -> Link:
        return link_of(self.before, self.statements[0].new_line)

    @lazy
    def disowned(self) -> bool:
        return is_disowned(self.before, self.after[:_PROSE])

    @property
    def lead(self) -> str:
        return " ".join(self.statements[0].lead)

    @property
    def letters(self) -> set[str]:
        return _letters(self.phrases)


def chains_in(steps: list[str], decimal_mark: str, first: int = 1, *, every_line: bool = False) -> list[Chain]:
    """Unless `every_line`, a step with no relation in it or carried on from it is taken as prose."""
    chains: list[Chain] = []
    pending: list[str] = []
    for step, (text, next_text) in enumerate(zip(steps, [*steps[1:], ""], strict=False), first):
        wanted = every_line or _RELATION.search(text) or any(map(_OPENS_WITH_A_SIGN.match, (text, next_text)))
        wanted = wanted or bool(_TYPESET.search(text) and _REWRITING.search(f"{text} {next_text}"))
        is_broken_off = text.rstrip(" $").endswith(("+", "-", "*", "×", "÷", "/"))
        found = statements_in(pieces_of(text, decimal_mark), step) if wanted or is_broken_off else []
        if not found:
            words = _WORD.findall(_NUMBER.sub("#", text[-400:].lower())) + ["."] * bool(text.strip())
            pending = pending[-_PROSE:] + words
            if chains and len(chains[-1].after) < _PROSE:
                chains[-1].after = chains[-1].after + words
            continue
        if pending:
            found[0].lead, pending = pending + found[0].lead, []
        elif chains and found[0].lead:
            chains[-1].after = chains[-1].after + found[0].lead
        for statement, following in zip(found, [*found[1:], None], strict=True):
            _read_tail(statement, following)
            _append(chains, statement, steps)
    prose: list[str] = []
    related = None
    for chain in chains:
        prose = chain.before = prose[-_PROSE:] + chain.statements[0].lead
        if chain.relations:
            prose, related = [], chain
        else:
            prose = [*prose, "#"]
            if related and len(related.after) < _PROSE:
                related.after = [*related.after, "#", *chain.after]
    return chains


def _append(chains: list[Chain], statement: Statement, work: list[str]) -> None:
    opening = statement.phrases[0]
    last = chains[-1] if chains else None
    if last and (_is_said_equal(last, statement) or (opening.pieces and _is_said_rewritten(last, statement))):
        last.extend(statement, statement.phrases, ["=", *statement.relations])
        return
    if last and (_repeats_the_name(last, statement) or _is_said_rewritten(last, statement)):
        last.extend(statement, statement.phrases[1:], statement.relations)
        return
    if last and not statement.lead and _ends_in_maths(last):
        closing = last.phrases[-1]
        if not opening.pieces:
            last.extend(statement, statement.phrases[1:], statement.relations)
            return
        # A sum that is broken over two lines is whole on neither.
        sign = opening.pieces[0]
        if closing.pieces and closing.pieces[-1].kind == "operator":
            opening.whole = False
        elif sign.kind == "operator" and statement.new_line:
            may_be_whole = sign.text == "-" and bool(statement.relations or _is_algebra(opening.pieces))
            closing.whole &= may_be_whole or (bool(last.relations) and _is_margin_note(opening.pieces))
            opening.whole &= may_be_whole and (bool(last.relations) or _is_algebra(opening.pieces))
    steps = [statement.step] * len(statement.phrases)
    chains.append(Chain([statement], list(statement.phrases), steps, list(statement.relations), work, statement.tail))


def _is_said_equal(last: Chain, statement: Statement) -> bool:
    """Whether words join two expressions as `=` would: `3 × 4, which equals 12`."""
    if last.relations or statement.relations or not 0 < len(statement.lead) < 6 or last.steps[-1] != statement.step:
        return False
    words, before = " ".join(statement.lead), " ".join(last.statements[0].lead[-5:])
    if words.rstrip(" :") == "is" and re.search(r"(?<!in )the prime factori[sz]ation of$", before):
        return len(last.phrases[0].pieces) == 1 < len(statement.phrases[0].pieces)
    if SAID_TO_BE.fullmatch(words):
        signs = {piece.text for piece in last.phrases[0].pieces[1:]}
        is_a_sum = not signs.isdisjoint("+*^!") and not _letters(last.phrases + statement.phrases)
        return is_a_sum and statement.tail[:1] in ([], ["."]) and bool(PRESENTS.search(before))
    is_worked = _operands(last.phrases[0]) > 1
    return is_worked and bool(SAID_EQUAL.fullmatch(words)) and not before.endswith((" of", " by", " to", " and", " in"))


def _operands(phrase: Phrase) -> int:
    return sum(piece.kind in ("number", "name") for piece in phrase.pieces)


def _words_between(last: Chain, statement: Statement) -> list[str]:
    before = last.statements[-1]
    prose = statement.lead if before.step == statement.step else before.tail + statement.lead
    return [word for word in prose if word[0].isalpha()]


def _is_said_rewritten(last: Chain, statement: Statement) -> bool:
    """Whether the words present an expression as the last one in another form: “Expanding, we get”."""
    was, now = last.phrases[-1], statement.phrases[0]
    if _operands(was) < 2 or {*last.relations, *statement.relations} - {"="} or last.statements[-1].modulus:
        return False
    if not (said := SAID_REWRITTEN.fullmatch(" ".join(_words_between(last, statement)))):
        return False
    if not said["this"] and now.pieces:  # it may be the whole of which the last was a part, or the next part
        is_displayed = (
            statement.lead[-1:] == [":"]
            and statement.tail[:1] != [":"]
            and last.statements[-1].new_line
            and not last.relations
        )
        if statement.relations or NAMES_A_PART.search(last.lead) or not (said["result"] or is_displayed):
            return False
    if "#" in statement.lead or (statement.relations and _is_algebra(now.pieces)):
        return False
    if last.relations:  # of an equation, it is the whole that is rewritten
        is_named = _operands(last.phrases[0]) < 2 or not _is_algebra(was.pieces)
        if not is_named or (statement.relations and now.pieces):
            return False
    elif not (last.statements[0].new_line or PRESENTS.search(last.lead)):
        return False
    stops = bool(statement.relations) or not statement.tail or not statement.tail[0].isalpha()
    return stops and _letters(statement.phrases) <= _letters([was])


def _repeats_the_name(last: Chain, statement: Statement) -> bool:
    """`Area = 3 × 4 + 2`, then `Area = 14`; or the same with `f(x)` for the name."""
    if statement.relations[:1] != ["="] or set(last.relations) != {"="} or not statement.new_line:
        return False
    name, first = statement.phrases[0].pieces, last.statements[0]
    was, now = last.phrases[-1], statement.phrases[1]
    if _operands(was) < 2 or not now.pieces or [p.text for p in name] != [p.text for p in first.phrases[0].pieces]:
        return False
    words = _words_between(last, statement)
    words = words[len(was.unit) :] if words[: len(was.unit)] == was.unit and words != was.unit else words
    is_shorter = _operands(now) < _operands(was) and not _is_algebra(was.pieces + now.pieces)
    if name:
        is_a_function = len(name) > 3 and name[0].kind == "name" and len(name[0].text) == 1 and name[1].text == "("
        is_led_on = not words or SAID_REWRITTEN.fullmatch(" ".join(words))
        has_condition = statement.tail and statement.tail[0] != "."
        return bool(
            (is_a_function or is_shorter) and is_led_on and not has_condition and not read(statement.phrases[0])
        )
    return is_shorter and first.new_line and bool(words) and words == first.lead[-len(words) :]


def _letters(phrases: list[Phrase]) -> set[str]:
    return {letter for phrase in phrases for piece in phrase.pieces if piece.kind == "name" for letter in piece.text}


def _ends_in_maths(chain: Chain) -> bool:
    words = [word for word in chain.statements[-1].tail if word[0].isalpha()]
    return len(words) < 3 and all(word.isascii() or len(word) < 4 for word in words) and CLAUSE_WORDS.isdisjoint(words)


def _is_margin_note(pieces: list[Piece]) -> bool:
    """`-9  -9`, under an equation, says what is done to both sides."""
    texts = [piece.text for piece in pieces]
    return texts[: len(texts) // 2] == texts[len(texts) // 2 :]


def _may_be_two(side: Side) -> bool:
    """Whether the middle of `y = 9 x = 4`, or of `y = 9 -x = 4`, may end one equation and start the next."""
    return not side.has("call") and any(
        one.kind in ENDS_OPERAND and other.spaced and (other.kind == "name" or (other.text == "-" and not third.spaced))
        for one, other, third in zip(side.maths, side.maths[1:], [*side.maths[2:], side.maths[-1]], strict=False)
    )


def _stands_alone(name: str, work: list[str]) -> bool:
    """Whether a letter such as `m` is used as a variable somewhere, and so is not metres."""
    alone = rf"(?<![\w'/({{~])(?<!\d ){re.escape(name)}(?!\w)"
    return (name.isupper() and name != "L") or any(re.search(alone, step) for step in work)


def _is_algebra(pieces: list[Piece]) -> bool:
    return any(piece.kind == "name" for piece in pieces)


def _read_tail(statement: Statement, following: Statement | None) -> None:
    """Gives the last side the label that follows it, or doubts the side where the words carry its number on."""
    words = []
    for word in statement.tail[:3]:
        if not word[0].isalpha():
            break
        words.append(word)
    closing = statement.phrases[-1]
    if not words or not statement.relations or not closing.pieces:
        return
    first = singular(words[0])
    closing.unit = words
    if first in CHANGES_WHAT_PRECEDES or first.startswith(_CHINESE_PARTS) or words[1:] == ["a", "half"]:
        closing.whole = False
    elif following and len(statement.tail) == len(words) and not following.new_line and not following.relations:
        # 1 hour 30 minutes; 2 and 1/2; 5 more than 3
        joined = words[-1] in _BEFORE_A_PART or words[-1] in ("than", "times") or is_measure(words[-1])
        closing.whole &= not joined
