"""The table of instructions: how a problem words each, the operation that it asks for, and the form that follows."""

import re
from functools import cache
from typing import Literal, NamedTuple

Operation = Literal[
    "evaluate",  # the value of the maths that follows
    "simplify",
    "expand",
    "factorise",
    "solve",
    "convert",  # the same value, written another way
    "round",
    "apply",  # an operation that is named in words, and is not in the maths
    "pick",  # one of the things that are given
    "order",
    "keep exact",
    "reason",  # a proof or an explanation
    "find",  # whatever the next words name
    "ask",  # any other request
]


class Instruction(NamedTuple):
    operation: Operation | None
    """None where the words only name a form."""

    english: str
    """A pattern for whole words, in lower case."""

    chinese: str = ""
    """A pattern that needs no gap around it, so signs go here too."""

    forms: tuple[str, ...] = ()
    """The forms that may follow, by their names in `answers.forms`. One binds where the key has it."""

    firm: bool = False
    """Whether an answer without the form is surely wrong. Otherwise a person decides."""

    imperative: bool = False
    """Whether the English counts only where it opens a clause: a story may say that results show that it rained."""


INSTRUCTIONS = [
    Instruction(None, "lowest terms|simplest form|simplified fractions?", "最简", ("lowest-terms",), firm=True),
    Instruction("evaluate", "calculate|compute|evaluate|work out", "计算|口算|算一算|求值"),
    Instruction("evaluate", "(?:find|what is|what's) the values?(?: of)?|what(?: is|'s)(?! [a-z]{2})"),
    Instruction("simplify", "simplify(?:ing)?|reduced?", "化简|约分", ("lowest-terms", "expanded")),
    Instruction("expand", "expand(?:ed|ing)?|multiply out", "展开(?!图)", ("expanded",)),
    Instruction("factorise", r"factori[sz]\w+|factor(?! of| is)", "因式分解|分解因式|分解", ("factored",)),
    Instruction("factorise", "product of (?:its )?primes?", "", ("factored",)),
    Instruction("solve", "solve", "解方程|解不等式|求未知数"),
    Instruction("convert", "convert|write|express|change|rewrite", "化成|化为|改写|写成|换算"),
    Instruction("convert", r"how many \w+ (?:are )?(?:there )?in", r"= ?(?:\?|_|\( *\))"),
    Instruction("round", "round(?:ed|ing)?"),
    Instruction(
        "apply", "add|subtract|multiply|divided?|simplified|rationali[sz]e|find the (?:sum|product)", "等于|= ?$"
    ),
    Instruction("apply", r"(?:add|subtract|multiply|calculat|comput|convert|express|factor)(?:ed|ing|(?:it|at)?ions?)"),
    Instruction("pick", "which|(?:larg|great|small)(?:er|est)|least|median|mode", "哪|最大|最小|较大|较小"),
    Instruction("order", r"in (?!any)(?:\w+ )?order(?! to| for)|order (?:the|these|them|their|from)", "顺序"),
    Instruction("order", "(?:least|smallest|greatest|largest) to|ascending|descending", "从小到大|从大到小"),
    Instruction("order", "respectively", "依次"),
    Instruction("keep exact", "exact (?:value|answer|form)s?|in terms of (?:π|pi)", "保留 ?π"),
    Instruction("keep exact", "simplest radical|common fractions?", "保留 ?根号"),
    Instruction("reason", "(?:prove|disprove|show (?:that|why)|derive)", "证明|求证", imperative=True),
    Instruction("reason", "(?:explain|justify|discuss|describe (?:how|why))", "解释|说一说", imperative=True),
    Instruction("reason", "why (?:is|are|do|does|can|must)", "(?<!万个)为什么", imperative=True),
    Instruction("reason", "give (?:a |your )?(?:reasons?|proof)", "(?:说明|说出|写出|简述)理由", imperative=True),
    Instruction("find", "find|what is|what's", "求"),
    Instruction("ask", "what|how|which|determine|state|give|draw|sketch", "多少|几|写出|[?？]"),
]

REWRITING: tuple[Operation, ...] = ("evaluate", "simplify", "expand", "factorise", "solve")
"""What can be asked of a piece of maths with no further words."""

REQUESTS: tuple[Operation, ...] = (*REWRITING, "convert", "round", "reason", "find", "ask")
"""What makes a part of a problem a question. The words of the others may as well describe an option."""

_OPENS_A_COMMAND = r"(?:^|[.?!:;,)$] ?|\b(?:and|then|please|hence|briefly) )"
_AROUND_A_TASK = (
    r"\b(?:the|what|is|value|of|and|for|work|out|following|expression|equation|inequality|fully|completely|exactly"
    r"|please)\b|脱式|简便|的值|的结果|结果|是|为|多少|等于"
)


def _wording(rows: list[Instruction]) -> str:
    english = "|".join(row.english for row in rows if not row.imperative)
    commands = "|".join(row.english for row in rows if row.imperative)
    patterns = [english and rf"\b(?:{english})\b", commands and rf"{_OPENS_A_COMMAND}(?:{commands})\b"]
    return "|".join(filter(None, [*patterns, *(row.chinese for row in rows)]))


def wording_of(*operations: Operation) -> str:
    """A pattern for every way to ask for one of the operations."""
    return _wording([row for row in INSTRUCTIONS if row.operation in operations])


@cache
def _pattern(*operations: Operation) -> re.Pattern[str]:
    return re.compile(wording_of(*operations))


def asks(text: str, *operations: Operation) -> bool:
    """Whether the text, which is in lower case, asks for one of the operations."""
    return bool(_pattern(*operations).search(text))


@cache
def _pattern_of(row: Instruction) -> re.Pattern[str]:
    return re.compile(_wording([row]))


def about_form(text: str) -> list[Instruction]:
    """The instructions that imply a form, of those in a text in lower case. The firm ones come first."""
    found = [row for row in INSTRUCTIONS if row.forms and _pattern_of(row).search(text)]
    return sorted(found, key=lambda row: not row.firm)


def only_instructs(words: str) -> bool:
    """Whether the words, in lower case, say nothing but to work out, rewrite or solve the maths beside them."""
    return not re.search(r"\w", re.sub(_AROUND_A_TASK, "", _pattern(*REWRITING, "find").sub("", words)))
