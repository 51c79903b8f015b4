"""Parts: their labels, and whether a problem asks for several things."""

import re
from collections.abc import Iterator
from itertools import pairwise

from secondmark.text.instructions import REQUESTS, asks

_ORDERS = (list("123456789"), list("abcdefgh"), ["i", "ii", "iii", "iv"], list("①②③④⑤⑥⑦⑧⑨"))
_NAME = "[1-9a-h]|i{1,3}|iv"
PART_LABEL = re.compile(
    rf"(?<![a-zA-Z*/+^-])[(（](?P<bracketed>{_NAME})[)）]|(?P<circled>[①-⑨])"
    rf"|(?<![^\s.?:;,。？：；，\u4e00-\u9fff])(?<!\d\.)(?:(?P<closed>{_NAME})[)）]|(?P<dotted>[1-9a-h])\. )"
)
BLANK = re.compile(r"_{2,}|[(（]\s*+[)）]|□")
# A question in English and then one in Chinese is a translation, so each language has its own mark.
_SECOND_QUESTION = re.compile(
    r"\? (?:and )?(?:what|how|which|who|when|find)\b[^?]*+\?|？(?>[^？]*?(?:多少|几))[^？]*+？"
)


def _labels(text: str) -> Iterator[re.Match[str]]:
    """Not the `b)` of `(a, b)`, which closes a bracket."""
    depth = counted = 0
    for label in PART_LABEL.finditer(text):
        before, counted = text[counted : label.start()], label.end()
        depth = max(depth + sum(map(before.count, "(（")) - sum(map(before.count, ")）")), 0)
        if not depth or label.lastgroup in ("bracketed", "circled"):
            yield label
        elif label.lastgroup == "closed":
            depth -= 1


def _name(label: re.Match[str]) -> str:
    return label[label.lastgroup or 0]


def _split(text: str, labels: list[re.Match[str]]) -> list[tuple[str, str]]:
    """Each label's name, and the text from it to the next."""
    ends = [*(label.start() for label in labels[1:]), len(text)]
    return [(_name(label), text[label.end() : end]) for label, end in zip(labels, ends, strict=False)]


def labelled_parts(answer: str) -> list[str]:
    """The parts of `(b) 7 (a) 5` in their labels' order. Empty unless it opens with a label, and none is missing."""
    parts = _split(answer, list(_labels(answer))) if PART_LABEL.match(answer) else []
    is_complete = len(parts) > 1 and any(sorted(name for name, _ in parts) == order[: len(parts)] for order in _ORDERS)
    return [content for _, content in sorted(parts)] if is_complete else []


def without_drawings(problem: str) -> str:
    first, *drawings = problem.split("[asy]")
    return first + "".join(drawing.partition("[/asy]")[2] for drawing in drawings)


def asks_several(problem: str) -> bool:
    """Whether it surely does: it has labelled requests, a second question, or blanks in several clauses."""
    text = without_drawings(" ".join(problem.lower().split()))
    # The blanks of one clause may hold one amount, in hours and minutes; and a box may be the same number twice.
    clauses = re.split(r"[,;，；。]|\. ", text.replace("□", "")) if BLANK.search(text) else []
    if sum(bool(BLANK.search(clause)) for clause in clauses) > 1 and not asks(text, "find", "ask"):
        return True
    return bool(_SECOND_QUESTION.search(text)) or _has_labelled_requests(text)


def may_ask_several(problem: str) -> bool:
    """Weaker signs are enough where the key has several parts too."""
    return len(BLANK.findall(problem)) > 1 or problem.count("?") > 1 or "分别" in problem or asks_several(problem)


def _has_labelled_requests(text: str) -> bool:
    """Choices and listed conditions are labelled too, but ask for nothing. `1. ` may only end a sentence."""
    labels = [label for label in _labels(text) if label.lastgroup != "dotted"]
    for order in _ORDERS if labels else ():
        parts = _split(text, [label for label in labels if _name(label) in order])
        for (first, one), (second, other) in pairwise(parts):
            if [first, second] == order[:2] and asks(one, *REQUESTS) and asks(other, *REQUESTS):
                return True
    return False
