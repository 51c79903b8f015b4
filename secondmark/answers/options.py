"""Questions that offer options, where an answer is the option that it names and not that option's value."""

from collections.abc import Hashable

from secondmark.answers.context import Context
from secondmark.answers.kinds import Amount, Choice, Formula, Ratio, Reading, Statement
from secondmark.answers.matching import match
from secondmark.answers.outcomes import Comparison, different, equal
from secondmark.answers.reader import read
from secondmark.maths.tree import Node, outline

_ANOTHER = different("another option is chosen")


def by_option(key: Reading, answer: Reading, problem: Context, outcome: Comparison) -> Comparison | None:
    """The outcome, where several options have one value, and only the way it is written tells them apart."""
    texts = list(problem.options.values()) or problem.listed_options
    options = [read(text) for text in texts]
    ours, theirs = _place(key, options, problem), _place(answer, options, problem)
    if ours is None:
        return None
    if ours == theirs:
        return equal("the key's option is chosen") if isinstance(key, Choice) != isinstance(answer, Choice) else outcome
    if theirs is not None:
        return _ANOTHER
    alike = [option for option in options if match(option, answer, problem).relation == "equal"]
    return different("it is not written as the key's option is") if len(alike) > 1 else None


def _place(reading: Reading, options: list[Reading], problem: Context) -> int | None:
    if isinstance(reading, Choice):
        is_lettered = reading.letters in problem.options and not reading.in_prose
        return list(problem.options).index(reading.letters) if is_lettered else None
    for keeps_order in (True, False):
        spelling = _spelling(reading, keeps_order)
        places = [place for place, option in enumerate(options) if _spelling(option, keeps_order) == spelling]
        if spelling is not None and len(places) == 1:
            return places[0]
    return None


def _spelling(reading: Reading, keeps_order: bool) -> Hashable:
    if not isinstance(reading, Amount | Formula | Ratio | Statement):
        return None
    unit = (reading.unit.measures[:1], reading.unit.scale) if isinstance(reading, Amount) else None
    tree: Node | str = reading.tree if keeps_order else outline(reading.tree)
    return tree, unit
