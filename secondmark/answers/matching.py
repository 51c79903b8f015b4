"""Comparing two readings of any kind: which of their readings to pair, and what their names add."""

from collections.abc import Callable
from dataclasses import replace
from itertools import product
from typing import Any

from secondmark.answers.amounts import compare_amounts
from secondmark.answers.context import Context
from secondmark.answers.formulas import compare_formulas, compare_ratios, compare_statements, is_solved
from secondmark.answers.intercepts import as_intercepts
from secondmark.answers.kinds import Amount, Choice, Clock, Formula, Ratio, Reading, Several, Statement, Words
from secondmark.answers.multipart import compare_parts, hedges, one_against_several, several_against_one
from secondmark.answers.outcomes import Comparison, different, equal, undecided
from secondmark.answers.pairs import as_curves
from secondmark.answers.phrases import compare_sentences, compare_words, words_against_maths
from secondmark.answers.ranges import range_against_values
from secondmark.answers.reader import read
from secondmark.maths.evaluation import spend
from secondmark.maths.tree import variables

_OPPOSITES = [("increase", "decrease"), ("profit", "loss"), ("增加", "减少"), ("盈利", "亏损")]
_HALF_A_DAY = 12 * 3600


def match(reference: Reading, answer: Reading, problem: Context) -> Comparison:
    """Raises `evaluation.TooMuchWork` when the work that is allowed runs out."""
    spend(20)
    if isinstance(reference, Several) or isinstance(answer, Several):
        reference, answer = as_intercepts(reference, answer, problem)
    if type(reference) is type(answer) and not (reference.others or answer.others):
        outcome = _SAME_KIND[type(reference)](reference, answer, problem)
    else:
        outcome = _best_fit(reference, answer, problem)
    if reference.direction or answer.direction:
        outcome = _with_directions(reference, answer, outcome, problem)
    if reference.name and answer.name and outcome.relation == "equal" and len(reference.name) + len(answer.name) > 2:
        named = compare_words(Words(reference.name), Words(answer.name), problem)
        outcome = named if named.relation == "different" else outcome
    if reference.words and outcome.relation == "equal":
        outcome = compare_sentences(reference.words, answer.words, problem) or outcome
    if (reference.name or answer.name) and not (reference.in_prose or answer.in_prose):
        outcome = _with_names(reference, answer, outcome, problem)
    return outcome


def _readings(reading: Reading, problem: Context) -> tuple[Reading, ...]:
    if isinstance(reading, Amount) and reading.glued and reading.unit.text in problem.letters:
        return reading.others  # the problem has a variable m, so 2m is no length
    in_pence = [other for other in reading.others if isinstance(other, Amount) and other.unit.text == "p"]
    if in_pence and problem.mentions("pence") and "p" not in problem.letters:
        return (*in_pence, reading)
    return (reading, *reading.others)


def _best_fit(reference: Reading, answer: Reading, problem: Context) -> Comparison:
    if isinstance(reference, Choice) != isinstance(answer, Choice) and (
        found := _by_option(reference, answer, problem)
    ):
        return found
    if problem.mentions("curves") and (found := _as_curves(reference, answer, problem)):
        return found
    ours, theirs = _readings(reference, problem), _readings(answer, problem)
    if Formula in (type(ours[0]), type(theirs[0])) and (found := _as_quantities(ours, theirs, problem)):
        return found
    for one, other in product(ours, theirs):
        if type(one) is not type(other):
            continue
        outcome = _SAME_KIND[type(one)](one, other, problem)
        if outcome.relation == "undecided" and isinstance(reference, Several) and isinstance(answer, Amount):
            break  # x₁ = 0, x₂ = 5 is no statement about x
        if outcome.relation != "equal":
            if isinstance(other, Formula) and _is_quantity(ours[0]) and theirs[0] is other and variables(other.tree):
                return undecided("the answer's letters are not a known unit")
            is_time = isinstance(one, Amount) and any(_is_time(side, problem) for side in (reference, answer))
            return undecided("one is a time of day, and the other a number") if is_time else outcome
        if _rests_on_a_unit(ours[0], other) or _rests_on_a_unit(theirs[0], one):
            return undecided("the letter after the number may be a variable or a unit")
        is_unsolved = isinstance(one, Statement) and is_solved(reference) and not is_solved(answer)
        if is_unsolved and problem.given and not problem.mentions("curves"):
            return undecided("the answer is equivalent, but is not solved for the unknown")
        return outcome
    return _unlike(ours[0], theirs[0], problem)


def _as_curves(reference: Reading, answer: Reading, problem: Context) -> Comparison | None:
    """The equations of several lines, each in any arrangement."""
    ours, theirs = as_curves(reference), as_curves(answer)
    if ours is None or theirs is None or len(ours.args) < 2 or problem.has_parts:
        return None
    return compare_statements(Statement(ours), Statement(theirs), problem)


def _as_quantities(ours: tuple[Reading, ...], theirs: tuple[Reading, ...], problem: Context) -> Comparison | None:
    """`2*m` is first of all a formula, but beside 200 cm it is a length."""
    one, other = (next((r for r in side if isinstance(r, Amount) and r.unit.measures), None) for side in (ours, theirs))
    if one and other and len(one.unit.text + other.unit.text) > 2:
        outcome = compare_amounts(one, other, problem)
        return outcome if outcome.relation == "equal" else None
    return None


def _is_quantity(reading: Reading) -> bool:
    return (
        isinstance(reading, Amount) and bool(reading.unit.text) and not (reading.glued and len(reading.unit.text) == 1)
    )


def _is_time(reading: Reading, problem: Context) -> bool:
    """Whether it is like 3:30, which a pupil may write as 3.30 or 3.5."""
    return isinstance(reading, Clock) and isinstance(reading.others[0], Ratio) and not problem.mentions("ratio")


def _rests_on_a_unit(first_reading: Reading, partner: Reading) -> bool:
    """Whether `3t` matched a bare 3 only by being read as tonnes."""
    return isinstance(first_reading, Formula) and isinstance(partner, Amount) and not partner.unit.text


def _by_option(reference: Reading, answer: Reading, problem: Context) -> Comparison | None:
    """A choice against the text of an option."""
    choice, other = (reference, answer) if isinstance(reference, Choice) else (answer, reference)
    options = problem.options
    if not isinstance(choice, Choice) or choice.in_prose or choice.letters not in options:
        return None
    picked = [
        letter
        for letter, text in options.items()
        if not isinstance(option := read(text), Choice) and match(option, other, problem).relation == "equal"
    ]
    if len(picked) != 1:
        return None
    if picked == [choice.letters]:
        return equal(f"option {choice.letters} has that value")
    return different(f"that value is option {picked[0]}, not {choice.letters}")


def _with_directions(reference: Reading, answer: Reading, outcome: Comparison, problem: Context) -> Comparison:
    ours, theirs = reference.direction, answer.direction
    if ours == theirs or not (isinstance(reference, Amount) and isinstance(answer, Amount)):
        return outcome
    if not ours and outcome.relation == "equal" and _turns_the_question_round(answer, problem):
        return different("the size agrees, but its words point the other way from the question's")
    if (
        ours
        and theirs
        and compare_amounts(reference, replace(answer, unit=reference.unit), problem).relation == "equal"
    ):
        return (different if ours[0] == theirs[0] else undecided)("the sizes agree, but the words point different ways")
    if outcome.relation == "different" and "-" in ours + theirs:
        opposite = compare_amounts(reference, replace(answer, value=-answer.value), problem)
        return undecided("the sign may be given in words") if opposite.relation == "equal" else outcome
    return outcome


def _turns_the_question_round(answer: Amount, problem: Context) -> bool:
    """Whether it gives an increase where the problem speaks only of a decrease, or the like."""
    said = f"{answer.words} {answer.unit.noun}"
    return any(
        word in said and opposite in problem.lower and word not in problem.lower
        for pair in _OPPOSITES
        for word, opposite in (pair, pair[::-1])
    )


def _with_names(reference: Reading, answer: Reading, outcome: Comparison, problem: Context) -> Comparison:
    if reference.name.lower().partition("(")[0] == answer.name.lower().partition("(")[0]:  # C is C(m)
        return outcome
    if not (reference.name and answer.name):
        is_curve = reference.name == "y" and isinstance(reference, Formula) and isinstance(answer, Formula)
        if is_curve and outcome.relation == "equal" and not problem.given:
            return undecided("the reference is an equation, and the answer only its right-hand side")
        return outcome
    if isinstance(reference, Several) and as_curves(reference) and as_curves(answer):
        return _as_curves(reference, answer, problem) or outcome
    equations = [other.tree for side in (reference, answer) for other in side.others if isinstance(other, Statement)]
    if isinstance(reference, Formula) and len(equations) == 2 and variables(equations[0]) == variables(equations[1]):
        return compare_statements(Statement(equations[0]), Statement(equations[1]), problem)
    if len(reference.name) == len(answer.name) == 1 and outcome.relation == "equal":
        if {reference.name, answer.name} == {"x", "y"}:
            return different(f"it gives {answer.name}, not {reference.name}")
        is_free = isinstance(reference, Formula) and problem.asks("formulate")
        if is_free and not any(map(problem.has_letter, (reference.name, answer.name))):
            return outcome
        return undecided(f"it gives {answer.name}, and the reference {reference.name}")
    return outcome


def _unlike(reference: Reading, answer: Reading, problem: Context) -> Comparison:
    if isinstance(answer, Several) and problem.given and hedges(reference, answer, problem, match):
        return different("it offers a choice of answers, and one of them is wrong")
    if isinstance(reference, Words) or isinstance(answer, Words):
        return words_against_maths(reference, answer, problem)
    if isinstance(reference, Several) and isinstance(answer, Amount | Formula):
        return several_against_one(reference, answer, problem, match)
    if isinstance(reference, Amount | Formula | Ratio | Clock | Choice) and isinstance(answer, Several):
        return one_against_several(reference, answer, problem, match)
    if isinstance(reference, Amount | Formula) and isinstance(answer, Amount | Formula):
        return compare_formulas(Formula(reference.tree, reference.unit), Formula(answer.tree, answer.unit), problem)
    return range_against_values(reference, answer, problem) or undecided("the two are not the same kind of answer")


def _clocks(reference: Clock, answer: Clock, problem: Context) -> Comparison:
    gap = (reference.seconds - answer.seconds) % (2 * _HALF_A_DAY)
    if not gap:
        return equal("the times are the same")
    may_be_ratios = all(side.others and isinstance(side.others[0], Ratio) for side in (reference, answer))
    if may_be_ratios and problem.mentions("ratio"):
        return match(reference.others[0], answer.others[0], problem)
    if gap == _HALF_A_DAY and not (reference.certain and answer.certain):
        if may_be_ratios and not problem.mentions("time"):
            return undecided("the times agree only if one is in the afternoon")
        return equal("the times are the same on a 12-hour clock")
    as_ratios = may_be_ratios and match(reference.others[0], answer.others[0], problem).relation == "equal"
    if as_ratios and not problem.mentions("time"):
        return undecided("they agree as ratios, but not as times")
    return different("the times differ")


def _choices(reference: Choice, answer: Choice, problem: Context) -> Comparison:
    if sorted(reference.letters) != sorted(answer.letters):
        return different(f"{answer.letters} is chosen, not {reference.letters}")
    if reference.letters != answer.letters and (problem.asks("order") or problem.has_parts):
        return different("the letters are in another order")
    if answer.in_prose:
        option = problem.options.get(answer.letters)
        content = reference.others[0] if reference.in_prose else read(option) if option else None
        if content and match(content, answer.others[0], problem).relation == "different":
            return undecided("the letter is right, but the value beside it is not that option's")
    return equal("the same choice is made")


_SAME_KIND: dict[type[Reading], Callable[[Any, Any, Context], Comparison]] = {
    Amount: compare_amounts,
    Formula: compare_formulas,
    Statement: compare_statements,
    Several: lambda reference, answer, problem: compare_parts(reference, answer, problem, match),
    Ratio: compare_ratios,
    Clock: _clocks,
    Choice: _choices,
    Words: compare_words,
}
