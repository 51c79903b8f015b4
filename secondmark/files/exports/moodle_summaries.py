"""How Moodle's question types sum up a question, a response and a right answer, each in one cell."""

import re
from collections.abc import Hashable

from secondmark.files.exports.layout import in_parts

_BETWEEN = re.compile(r"\s*;\s+")
_BEFORE_OPTIONS = re.compile(r"\s*:\s+")
_GAPS = re.compile(r"\{.*}", re.DOTALL)
_LISTED = re.compile(r"(?<=-> )\{[^{}]*}|\{[^{}]*}(?= ->)")
_CLOZE_PART = re.compile(r"(?:^|;\s+)part \d+:")
_STACK = re.compile(r"Seed: \d+(?:;|$)|\w+: .*\[(?:score|valid|invalid)](?:;|$)", re.DOTALL)
_STACK_INPUT = re.compile(r"(?:^|; )(\w+): ((?:(?!; \w+: ).)*?) ?\[(?:score|valid|invalid)](?=;|$)", re.DOTALL)
_STACK_SCORE = re.compile(r"; \w+: (?:# = ([\d.]+)|!)")
_MAXIMA_CONSTANT = re.compile(r"%(?=(?:pi|e|i)\b)")
_MAX_LENGTH = 5000


def typed(key: str, answer: str) -> tuple[str, str]:
    """What was typed into the boxes of a STACK or a Cloze question, without the bookkeeping."""
    if max(len(key), len(answer)) > _MAX_LENGTH:
        return key, answer
    keys, answers = _stack_inputs(key), _stack_inputs(answer)
    # STACK leaves out an input that is empty.
    names = list((keys or {}) | (answers or {}))
    return _boxes(key, keys, names), _boxes(answer, answers, names)


def _stack_inputs(text: str) -> dict[str, str] | None:
    if not _STACK.match(text):
        return None
    return {name: _MAXIMA_CONSTANT.sub("", value) for name, value in _STACK_INPUT.findall(text)}


def _boxes(text: str, inputs: dict[str, str] | None, names: list[str]) -> str:
    if inputs is not None:
        return in_parts([inputs.get(name, "") for name in names])
    return in_parts([part.strip() for part in _CLOZE_PART.split(text)[1:]]) if text.startswith("part 1:") else text


def stack_accepted(response: str) -> bool:
    """Whether each of STACK's own tests gave the response full marks."""
    scores = _STACK_SCORE.findall(response) if response.startswith("Seed: ") else []
    return bool(scores) and all(score == "1" for score in scores)


def _items(text: str) -> list[str]:
    return [" ".join(item.split()) for item in _BETWEEN.split(text) if item.strip()]


def _choice(problem: str, key: str, answer: str) -> tuple[str, list[str]] | None:
    """The stem and options of `stem: a; b; c`, if the key and the answer are picked from them."""
    if ";" not in problem or len(problem) > _MAX_LENGTH or not (key or answer):
        return None
    for colon in _BEFORE_OPTIONS.finditer(problem):
        first, *others = options = _items(problem[colon.end() :]) or [""]
        # A colon may be the stem's own, or a ratio's.
        is_list = others and first.count(": ") <= max(other.count(": ") for other in others)
        # A key that holds every item puts them in order.
        if is_list and set(_items(key)) < set(options) and set(_items(answer)) <= set(options):
            return problem[: colon.start()], options
    return None


def unshuffled(problem: str, key: str, answer: str) -> Hashable | None:
    """The same for one question, whatever the order of its options. None if it lists none."""
    if lists := _LISTED.findall(problem):
        return _LISTED.sub("", problem), tuple(frozenset(re.split(r"; | / ", each[1:-1])) for each in lists)
    choice = _choice(problem, key, answer)
    return choice and (choice[0], frozenset(choice[1]))


def picked(problem: str, key: str, answer: str) -> tuple[str, str] | None:
    """The key and the answer, each spelt in one way, if they are options dragged, matched or ticked."""
    if _GAPS.fullmatch(key) and ("[[" in problem or "} {" in key) and (not answer or _GAPS.fullmatch(answer)):
        return key, answer if answer.strip("{} ") else ""
    has_pairs = "} -> {" in problem or " -> {" in key or (not problem and ";" in key)
    is_matching = has_pairs and all(" -> " in pair for pair in _items(key) + _items(answer))
    if key and (is_matching or _choice(problem, key, answer)):
        return "; ".join(sorted(_items(key))), "; ".join(sorted(_items(answer)))
    return None
