"""Comparing two readings of any kind."""

import re
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from itertools import product
from typing import Any

from secondmark.answers.amounts import Rules, best, compare_amounts
from secondmark.answers.evaluation import multiply, same_value
from secondmark.answers.identities import identical
from secondmark.answers.reading import read
from secondmark.answers.readings import (
    Amount,
    Choice,
    Clock,
    Comparison,
    Formula,
    Ratio,
    Reading,
    Several,
    Statement,
    Words,
    different,
    equal,
    undecided,
)
from secondmark.answers.statements import equivalent
from secondmark.answers.tree import Node, substitute, variables, walk
from secondmark.answers.vocabulary import MEANINGS

_ORDERED = frozenset(["()", "matrix", "remainder"])


def match(reference: Reading, answer: Reading, rules: Rules) -> Comparison:
    if type(reference) is type(answer) and not (reference.others or answer.others):
        outcome = _SAME_KIND[type(reference)](reference, answer, rules)
    else:
        outcome = _best_fit(reference, answer, rules)
    if reference.name or answer.name or reference.direction or answer.direction:
        return _with_names(reference, answer, outcome, rules)
    return outcome


def _readings(reading: Reading, rules: Rules) -> list[Reading]:
    readings = [reading, *reading.others]
    if isinstance(reading, Amount) and reading.unit.text in rules.problem.letters and reading.others:
        return readings[1:]  # the problem has a variable m, so 2m is no length
    return readings


def _best_fit(reference: Reading, answer: Reading, rules: Rules) -> Comparison:
    ours, theirs = _readings(reference, rules), _readings(answer, rules)
    if isinstance(reference, Choice) != isinstance(answer, Choice) and (
        outcome := _by_option(reference, answer, rules)
    ):
        return outcome
    for one, other in product(ours, theirs):
        if type(one) is type(other):
            outcome = _SAME_KIND[type(one)](one, other, rules)
            if outcome.relation == "equal" and _is_doubtful_unit(ours[0], one, other, theirs[0]):
                return undecided("the letter after the number may be a variable or a unit")
            if isinstance(one, Statement) and outcome.relation == "equal" and _is_unsolved(reference, answer, rules):
                return undecided("the answer is equivalent, but is not solved for the unknown")
            return outcome
    return _unlike(ours[0], theirs[0], rules)


def _is_doubtful_unit(reference: Reading, one: Reading, other: Reading, answer: Reading) -> bool:
    """Whether `3t` matched a bare 3 only by being read as tonnes."""
    if not (isinstance(one, Amount) and isinstance(other, Amount)):
        return False
    return (isinstance(reference, Formula) and not other.unit.text) or (
        isinstance(answer, Formula) and not one.unit.text
    )


def _is_unsolved(reference: Reading, answer: Reading, rules: Rules) -> bool:
    def is_solved(reading: Reading) -> bool:
        if not isinstance(reading, Statement):
            return isinstance(reading, Amount | Several)
        sides = [side for node in walk(reading.tree) if node.op == "chain" for side in node.args]
        return len(variables(reading.tree)) == 1 and all(side.op == "symbol" or not variables(side) for side in sides)

    return rules.problem.given and is_solved(reference) and not is_solved(answer)


def _by_option(reference: Reading, answer: Reading, rules: Rules) -> Comparison | None:
    """A choice against the text of an option."""
    choice, other = (reference, answer) if isinstance(reference, Choice) else (answer, reference)
    options = rules.problem.options
    if not isinstance(choice, Choice) or choice.letters not in options:
        return None
    readings = {letter: read(text) for letter, text in options.items()}
    picked = [
        letter
        for letter, option in readings.items()
        if not isinstance(option, Choice) and match(option, other, rules).relation == "equal"
    ]
    if len(picked) != 1:
        return None
    if picked == [choice.letters]:
        return equal(f"option {choice.letters} has that value")
    return different(f"that value is option {picked[0]}, not {choice.letters}")


def _with_names(reference: Reading, answer: Reading, outcome: Comparison, rules: Rules) -> Comparison:
    ours, theirs = reference.direction, answer.direction
    if ours and theirs and ours != theirs and outcome.relation == "equal":
        return (different if ours[0] == theirs[0] else undecided)("the sizes agree, but the words point different ways")
    if isinstance(reference, Amount) and isinstance(answer, Amount) and outcome.relation == "different":
        if (ours.endswith("-") or theirs.endswith("-")) and ours != theirs:
            opposite = compare_amounts(reference, replace(answer, value=-answer.value), rules)
            return undecided("the sign may be given in words") if opposite.relation == "equal" else outcome
    if reference.in_prose or answer.in_prose or same_name(reference.name, answer.name):
        return outcome
    equations = [[other for other in side.others if isinstance(other, Statement)] for side in (reference, answer)]
    if not (reference.name and answer.name):
        is_curve = reference.name == "y" and isinstance(reference, Formula) and isinstance(answer, Formula)
        if is_curve and outcome.relation == "equal" and not rules.problem.given:
            return undecided("the reference is an equation, and the answer only its right-hand side")
        return outcome
    if isinstance(reference, Formula) and all(equations) and equivalent(equations[0][0].tree, equations[1][0].tree):
        return equal("the equations are rearrangements of each other")
    if all(len(name) == 1 for name in (reference.name, answer.name)) and outcome.relation == "equal":
        if {reference.name, answer.name} == {"x", "y"}:
            return different(f"it gives {answer.name}, not {reference.name}")
        return undecided(f"it gives {answer.name}, and the reference {reference.name}")
    return outcome


def same_name(one: str, other: str) -> bool:
    return one.lower() == other.lower()


def _unlike(reference: Reading, answer: Reading, rules: Rules) -> Comparison:
    for role, reading in (("answer", answer), ("reference", reference)):
        if isinstance(reading, Words) and reading.fault:
            return undecided(f"the {role} cannot be read: {reading.fault}")
    if isinstance(reference, Words) or isinstance(answer, Words):
        return _words_and_maths(reference, answer, rules)
    if isinstance(reference, Several) and isinstance(answer, Amount | Formula):
        if reference.shape == "remainder" and isinstance(answer, Amount):
            whole = match(reference.parts[0], answer, rules).relation == "equal"
            if whole and isinstance(reference.parts[1], Amount) and not reference.parts[1].value:
                return equal("the remainder is zero")
            return different("the remainder is missing") if answer.places == 0 else undecided("one has a remainder")
        return _several(reference, Several([answer], "list"), rules)
    if isinstance(answer, Several) and isinstance(reference, Amount | Formula):
        return _one_and_several(reference, answer, rules)
    if isinstance(reference, Amount | Formula) and isinstance(answer, Amount | Formula):
        return _formulas(Formula(reference.tree, reference.unit), Formula(answer.tree, answer.unit), rules)
    if isinstance(reference, Statement) and isinstance(answer, Amount) and not answer.in_prose:
        if any(node.op == "chain" and node.text in "<≤" for node in walk(reference.tree)) and variables(reference.tree):
            return different("the reference is a range of values, and the answer one number")
    if isinstance(reference, Ratio | Clock) and isinstance(answer, Ratio | Clock):
        return (
            different("the values differ")
            if isinstance(answer, Ratio) and isinstance(reference, Clock) and rules.problem.says("ratio")
            else undecided("one is a time and the other a ratio")
        )
    return undecided("the two are not the same kind of answer")


def _words_and_maths(reference: Reading, answer: Reading, rules: Rules) -> Comparison:
    words, other = (reference, answer) if isinstance(reference, Words) else (answer, reference)
    letter = other.letters if isinstance(other, Choice) else other.tree.text if isinstance(other, Formula) else ""
    if isinstance(words, Words) and letter.lower() in ("y", "n", "t", "f") and 0 in MEANINGS.get(words.text, {}):
        return _words(words, Words(letter.lower()), rules)
    if (
        isinstance(words, Words)
        and MEANINGS.get(words.text) == MEANINGS["∅"]
        and isinstance(other, Amount)
        and other.value
    ):
        return different("one gives a value, and the other says that there is none")
    return undecided("one is in words, and the other is not")


def _one_and_several(reference: Reading, answer: Several, rules: Rules) -> Comparison:
    outcomes = [match(reference, part, rules) for part in answer.parts]
    relations = {outcome.relation for outcome in outcomes}
    if answer.shape == "remainder":
        if isinstance(reference, Amount) and outcomes[0].relation == "equal" and isinstance(answer.parts[1], Amount):
            return different("it has a remainder") if answer.parts[1].value else equal("the remainder is zero")
        return (
            different("the values differ")
            if isinstance(reference, Amount) and reference.places == 0 and relations == {"different"}
            else undecided("one has a remainder")
        )
    if relations == {"equal"} and answer.shape in ("or", "list") and len({_stem(p.name) for p in answer.parts}) == 1:
        return outcomes[0] if answer.shape == "or" or answer.parts[0].name else undecided("it gives the value twice")
    if relations == {"different"}:
        return different("none of its values is the reference")
    is_roots = answer.shape in ("list", "{}") or all(part.name for part in answer.parts)
    plain = all(isinstance(part, Amount) and not part.in_prose and not part.unit.text for part in answer.parts)
    if is_roots and plain and len({_stem(part.name) for part in answer.parts} - {""}) <= 1:
        return different("it gives more values than the reference")
    return undecided("it gives several values, where one is wanted")


def _formulas(reference: Formula, answer: Formula, rules: Rules) -> Comparison:
    ours, theirs = reference.tree, answer.tree
    bound = [re.fullmatch(r"\w+\((\D)\)", side.name) for side in (reference, answer)]
    if bound[0] and bound[1]:  # f(n) = 2n is f(m) = 2m
        theirs = substitute(theirs, {bound[1][1]: Node("symbol", (), bound[0][1])})
    if ours.op == theirs.op == "ratio" and len(ours.args) == len(theirs.args) > 2:
        ours, theirs = (Node("call", tuple(Node("div", (a, t.args[0])) for a in t.args), "f") for t in (ours, theirs))
    same = identical(ours, theirs, rules.tolerance)
    if same:
        if reference.unit.measures and answer.unit.measures and reference.unit.measures != answer.unit.measures:
            return undecided("the expressions agree, but their units do not")
        return equal("the expressions are equivalent")
    if same is None:
        return undecided("the expressions cannot be computed")
    names, other_names = variables(ours), variables(theirs)
    if other_names - names:
        factors = theirs.args if theirs.op == "mul" else (theirs,)
        if all(factor.op in ("symbol", "constant") for factor in factors) and not (names and len(factors) == 1):
            return undecided("the answer is only letters")
        if not names and all(factor.op in ("symbol", "constant") for factor in factors[1:]):
            if len(factors) > 2 and identical(ours, factors[0]):
                return undecided("the numbers agree, but the letters after one are not a known unit")
        if not names and not any(node.op == "number" for node in walk(theirs)):
            return undecided("the answer is only letters")
        if _renamed(ours, theirs, names, other_names):
            return undecided("the expressions agree only if their letters are taken to be the same")
    if _may_be_rounded(ours, theirs):
        return undecided("the expressions are close, and one may hold a rounded number")
    if _with_common_logarithms(ours, theirs):
        return undecided("the expressions agree only if log is to base 10")
    return different("the expressions take different values")


def _renamed(ours: Node, theirs: Node, names: frozenset[str], other_names: frozenset[str]) -> bool:
    missing, extra = sorted(names - other_names, key=str.lower), sorted(other_names - names, key=str.lower)
    if len(missing) != len(extra) or (ours.op == "symbol" and missing[0].lower() != extra[0].lower()):
        return False
    return bool(
        identical(ours, substitute(theirs, {b: Node("symbol", (), a) for a, b in zip(missing, extra, strict=True)}))
    )


def _decimals(tree: Node) -> set[str]:
    return {node.text for node in walk(tree) if node.op == "number" and re.fullmatch(r"\d*\.\d\d+", node.text)}


def _may_be_rounded(ours: Node, theirs: Node) -> bool:
    return bool(_decimals(ours)) != bool(_decimals(theirs)) and bool(identical(ours, theirs, 0.011, rounded=True))


def _with_common_logarithms(ours: Node, theirs: Node) -> bool:
    def common(node: Node) -> Node:
        name = "lg" if node.op == "call" and node.text == "log" and len(node.args) == 1 else node.text
        return node._replace(text=name, args=tuple(map(common, node.args)))

    changed = common(ours), common(theirs)
    return changed != (ours, theirs) and bool(identical(*changed))


def _amounts(reference: Amount, answer: Amount, rules: Rules) -> Comparison:
    outcome = compare_amounts(reference, answer, rules)
    irrational = type(reference.value) is not Fraction or type(answer.value) is not Fraction
    if outcome.relation == "different" and irrational and _with_common_logarithms(reference.tree, answer.tree):
        return undecided("the values agree only if log is to base 10")
    return outcome


def _statements(reference: Statement, answer: Statement, _: Rules) -> Comparison:
    same = equivalent(reference.tree, answer.tree)
    if same:
        return equal("the statements hold for the same values")
    if same is None:
        return undecided("the statements could not be shown to agree or to differ")
    if bool(_decimals(reference.tree)) != bool(_decimals(answer.tree)):
        ours, theirs = ([n for n in walk(side.tree) if n.op == "chain"] for side in (reference, answer))
        if len(ours) == len(theirs) and all(
            a.text == b.text
            and all(
                identical(x, y, 0.011, rounded=True) or y.text == "_" or x.text == "_"
                for x, y in zip(a.args, b.args, strict=True)
            )
            for a, b in zip(ours, theirs, strict=True)
        ):
            return undecided("the statements are close, and one may hold a rounded number")
    return different("the statements hold for different values")


def _ratios(reference: Ratio, answer: Ratio, _: Rules) -> Comparison:
    ours, theirs = reference.terms, answer.terms
    pivot = next((place for place, term in enumerate(ours) if term), 0)
    if len(ours) == len(theirs) and bool(ours[pivot]) == bool(theirs[pivot]):
        if all(
            same_value(multiply(a, theirs[pivot]), multiply(b, ours[pivot])) for a, b in zip(ours, theirs, strict=True)
        ):
            return equal("the ratios are the same")
    return different("the ratios differ")


def _clocks(reference: Clock, answer: Clock, rules: Rules) -> Comparison:
    gap = (reference.seconds - answer.seconds) % 86400
    if not gap or (gap == 43200 and not (reference.certain and answer.certain) and not rules.problem.says("ratio")):
        if gap and (reference.others and answer.others) and not rules.problem.says("time"):
            return undecided("the times agree only if one is in the afternoon")
        return equal("the times are the same")
    if reference.others and answer.others and isinstance(reference.others[0], Ratio) and not rules.problem.says("time"):
        as_ratios = match(reference.others[0], answer.others[0], rules)
        if as_ratios.relation == "equal":
            return as_ratios if rules.problem.says("ratio") else undecided("they agree as ratios, but not as times")
    return different("the times differ")


def _choices(reference: Choice, answer: Choice, rules: Rules) -> Comparison:
    if sorted(reference.letters) != sorted(answer.letters):
        return different(f"{answer.letters} is chosen, not {reference.letters}")
    if reference.letters != answer.letters and (rules.problem.says("order") or rules.problem.has_blanks):
        return different("the letters are in another order")
    if answer.in_prose:
        option = rules.problem.options.get(answer.letters)
        content = reference.others[0] if reference.in_prose else read(option) if option else None
        if content and match(content, answer.others[0], rules).relation == "different":
            return undecided("the letter is right, but the value beside it is not that option's")
    return equal("the same choice is made")


def _words(reference: Words, answer: Words, rules: Rules) -> Comparison:
    ours, theirs = MEANINGS.get(reference.text, {}), MEANINGS.get(answer.text, {})
    agree = {ours[family] == theirs[family] for family in ours.keys() & theirs.keys()}
    if True in agree or (reference.text and reference.text == answer.text):
        if reference.rest and reference.rest != answer.rest and any(map(str.isdigit, reference.rest)):
            return undecided("the yes or no agrees, but the reference says more")
        return equal("the words say the same")
    if answer.fault or reference.fault:
        return _unlike(reference, answer, rules)
    if agree:
        return different(f"“{answer.text}” is not “{reference.text}”")
    if all(
        side.text and re.search(rf"(?<![a-z]){re.escape(side.text)}(?![a-z])", rules.problem.lower)
        for side in (reference, answer)
    ):
        if (
            reference.text not in answer.text
            and answer.text not in reference.text
            and _is_name(answer.text, rules)
            and _is_name(reference.text, rules)
        ):
            return different("it names another of those in the problem")
    return undecided("the words differ, and may or may not mean the same")


def _is_name(text: str, rules: Rules) -> bool:
    return text.title() in rules.problem.text and " " not in text and (text.isascii() or len(text) <= 3)


def _stem(name: str) -> str:
    """x_1 and x_2 are two values of x."""
    return re.sub(r"_\d$", "", name)


def _in_order(ours: list[Reading], theirs: list[Reading], rules: Rules) -> Comparison:
    if len(ours) != len(theirs):
        return different(f"it has {len(theirs)} parts, and the reference {len(ours)}")
    outcome = equal("every part is the same")
    for place, (one, other) in enumerate(zip(ours, theirs, strict=True), start=1):
        part = match(
            replace(one, name="") if one.name else one, replace(other, name="") if other.name else other, rules
        )
        if part.relation == "different":
            return different(f"part {place}: {part.reason}")
        if part.relation == "undecided":
            outcome = undecided(f"part {place}: {part.reason}")
    return outcome


def _in_any_order(ours: list[Reading], theirs: list[Reading], rules: Rules, *, repeats_count: bool) -> Comparison:
    ours, theirs = ([replace(part, name="") if part.name else part for part in parts] for parts in (ours, theirs))
    spare, missing = list(theirs), []
    for one in ours:
        found = next((n for n, other in enumerate(spare) if one == other), None)
        if found is None:
            found = next((n for n, other in enumerate(spare) if match(one, other, rules).relation == "equal"), None)
        if found is None:
            missing.append(one)
        else:
            del spare[found]
    if not missing and not spare:
        return equal("the same values are given")
    nearest = [best([match(one, other, rules) for other in theirs]) for one in missing]
    nearest += [best([match(one, other, rules) for one in ours]) for other in spare]
    relations = {outcome.relation for outcome in nearest}
    if "different" in relations:
        return different("a value is missing or wrong" if missing else "it gives more values than the reference")
    if "undecided" in relations:
        return next(outcome for outcome in nearest if outcome.relation == "undecided")
    if not repeats_count:
        return equal("the same values are given, some of them twice")
    return (different if len(ours) == len(theirs) else undecided)("the values are repeated differently")


def _names(several: Several) -> list[str]:
    """The parts' names, where they tell the parts apart."""
    names = [part.name.lower() for part in several.parts]
    roots = len({_stem(name) for name in names}) == 1 and names[0][:1] in "xyztkmr"
    return names if all(names) and len(set(names)) == len(names) and not roots else []


def _several(reference: Several, answer: Several, rules: Rules) -> Comparison:
    ours, theirs, shapes = reference.parts, answer.parts, {reference.shape, answer.shape}
    if any(
        (isinstance(part, Words) and part.text == "...") or (isinstance(part, Formula) and part.tree.op == "dots")
        for part in ours + theirs
    ):
        outcome = _in_order(ours, theirs, rules)
        return (
            outcome if outcome.relation == "equal" else undecided("a list with an ellipsis is not written the same way")
        )
    if any(isinstance(part, Words) and part.text not in MEANINGS for part in theirs) and len(ours) != len(theirs):
        return undecided("the answer holds words that are not understood")
    names, other_names = _names(reference), _names(answer)
    if names and sorted(names) == sorted(other_names):
        return _in_order(ours, [theirs[other_names.index(name)] for name in names], rules)
    if any(isinstance(p, Several) for p in ours) != any(isinstance(p, Several) for p in theirs):
        if reference.shape in _ORDERED and answer.shape not in _ORDERED | {"[]"}:
            return _one_and_several(reference, answer, rules)
        if answer.shape == "()" and reference.shape not in _ORDERED:
            return _in_any_order(ours, [answer], rules, repeats_count=False)
        return undecided("the parts are grouped differently")
    if shapes == {"()", "[]"} and reference.others and answer.others and not rules.problem.says("point"):
        return different("the intervals have different ends")
    in_order = _in_order(ours, theirs, rules)
    if "remainder" in shapes and len(shapes) > 1 and in_order.relation != "different":
        return in_order if "list" in shapes else undecided("one has a remainder")
    if in_order.relation == "equal":
        if names and other_names and set(names) & set(other_names):
            return undecided("the values agree, but their names do not")
        if shapes == {"()", "{}"} or (
            answer.shape == "or" and (names or reference.shape in _ORDERED) and not other_names
        ):
            return undecided("the values agree, but only one side puts them in order")
        return in_order
    if (reference.shape in _ORDERED and not other_names) or rules.problem.says("order"):
        return in_order
    loose = _in_any_order(ours, theirs, rules, repeats_count=not shapes & {"{}", "or"})
    if loose.relation == "different" and len(ours) != len(theirs) and any(part.in_prose for part in ours + theirs):
        return undecided("the sentences hold different numbers of values")
    if loose.relation != "equal":
        return loose
    if rules.problem.has_blanks and not other_names and len({getattr(part, "unit", None) for part in theirs}) == 1:
        return different("the values are in another order than the problem asks for them")
    units_tell = len({part.unit.text for part in theirs if isinstance(part, Amount)}) == len(theirs)
    if (names or shapes in ({";"}, {"[]"}) or shapes & _ORDERED) and not units_tell:
        return undecided("the values agree, but in another order")
    return loose


_SAME_KIND: dict[type[Reading], Callable[[Any, Any, Rules], Comparison]] = {
    Amount: _amounts,
    Formula: _formulas,
    Statement: _statements,
    Several: _several,
    Ratio: _ratios,
    Clock: _clocks,
    Choice: _choices,
    Words: _words,
}
