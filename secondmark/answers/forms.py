"""The forms that an answer can be required to have."""

import math
import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from secondmark.answers.kinds import Amount, Formula, Ratio, Reading, Several
from secondmark.errors import InputError
from secondmark.maths import polynomials
from secondmark.maths.evaluation import NoValue, exact, sample
from secondmark.maths.roots import critical_points
from secondmark.maths.tree import Node, unsigned, variables
from secondmark.text.rounding import Rounding


def _whole_numbers(trees: tuple[Node, ...]) -> list[int]:
    texts = [unsigned(tree).text if unsigned(tree).op == "number" else "" for tree in trees]
    return [int(text) for text in texts] if all(text.isdigit() for text in texts) else []


def _in_lowest_terms(tree: Node) -> bool:
    tree = unsigned(tree)
    if tree.op == "number":
        return tree.text.isdigit()
    if tree.op in ("scaled", "degrees"):
        return True
    terms = _whole_numbers(tree.args)
    if tree.op == "mixed":
        return terms[1] < terms[2] and math.gcd(*terms[1:]) == 1
    if terms and tree.op in ("div", "ratio"):
        return math.gcd(*terms) == 1 and (tree.op == "ratio" or terms[1] != 1)
    if tree.op != "div" or exact(tree) is not None:
        return exact(tree) is None
    top, bottom = (_content(side) for side in tree.args)
    return math.gcd(top, bottom) == 1 and not _share_a_root(*tree.args)


def _content(tree: Node) -> int:
    """The whole number that visibly divides the expression."""
    tree = unsigned(tree)
    if tree.op in ("add", "mul"):
        contents = [_content(arg) for arg in tree.args]
        return math.gcd(*contents) if tree.op == "add" else math.prod(contents)
    return int(tree.text) if tree.op == "number" and tree.text.isdigit() else 1


def _share_a_root(top: Node, bottom: Node) -> bool:
    point = sample(variables(top) | variables(bottom), 0)
    try:
        return any(
            set(critical_points(top, name, point)) & set(critical_points(bottom, name, point))
            for name in variables(top) & variables(bottom)
        )
    except NoValue:
        return False


def _is_expanded(tree: Node) -> bool:
    terms = [unsigned(arg) for arg in tree.args] if tree.op == "add" else [tree]
    if any(node.op == "add" and variables(node) for term in terms for node in _outside_calls(term)):
        return False
    # Like terms keep one ratio from point to point.
    first, second = (sample(variables(tree), index) for index in (0, 1))
    pairs = [(exact(term, first), exact(term, second)) for term in terms]
    ratios = [one / other for one, other in pairs if one and other]
    return len(set(ratios)) == len(ratios)


def _outside_calls(tree: Node) -> Iterator[Node]:
    yield tree
    if tree.op != "call":
        for arg in tree.args[:1] if tree.op in ("div", "pow") else tree.args:
            yield from _outside_calls(arg)


def _is_factored(tree: Node) -> bool:
    return _has_no_more_factors(tree) if variables(tree) else _is_product_of_primes(unsigned(tree))


def _is_product_of_primes(tree: Node) -> bool:
    if tree.op in ("mul", "pow"):
        return all(map(_is_product_of_primes, tree.args[:1] if tree.op == "pow" else tree.args))
    (value,) = _whole_numbers((tree,)) or [0]
    return value > 1 and all(value % divisor for divisor in range(2, min(math.isqrt(value), 10_000) + 1))


def _has_no_more_factors(tree: Node) -> bool:
    tree = unsigned(tree)
    if tree.op in ("mul", "div", "pow"):
        return all(_has_no_more_factors(arg) for arg in (tree.args[:1] if tree.op == "pow" else tree.args))
    if not variables(tree):
        return tree.op != "add"
    if tree.op != "add":
        return True
    return _content(tree) == 1 and _is_expanded(tree) and not any(_splits(tree, name) for name in variables(tree))


def _splits(tree: Node, name: str) -> bool:
    """Whether the sum has a factor of the first degree in the variable, with something left over."""
    points = [sample(variables(tree) - {name}, index) for index in (0, 1)]
    try:
        degree = polynomials.degree(polynomials.quotient(tree, {name}, points[0])[0])
        roots = [{root for root in critical_points(tree, name, point) if type(root) is Fraction} for point in points]
    except NoValue:
        return False
    return all(roots) if degree > 1 else len(variables(tree)) > 1 and bool(roots[0] & roots[1])


def _is_scientific(tree: Node) -> bool:
    tree = unsigned(tree)
    if tree.op == "number":
        return bool(re.match(r"[1-9](?:\.\d+)?e", tree.text))
    if tree.op != "mul" or len(tree.args) != 2 or tree.args[1].op != "pow" or tree.args[1].args[0].value != 10:
        return False
    return bool(re.fullmatch(r"[1-9](?:\.\d+)?", unsigned(tree.args[0]).text))


class Form(NamedTuple):
    names: str
    """Its name, and then any synonyms."""

    wanted: str
    """How it ends the sentence "it is not ..."."""

    test: Callable[[Node], bool] | None = None
    rounding: Rounding | None = None

    def fits(self, reading: Reading) -> bool:
        if isinstance(reading, Several):
            return all(self.fits(part) for part in reading.parts)
        if self.test:
            trees = [other.tree for other in (reading, *reading.others) if isinstance(other, Amount | Formula | Ratio)]
            return not trees or self.test(trees[0])
        if not isinstance(reading, Amount) or self.rounding is None:
            return True
        if not self.rounding.significant:
            return reading.places == self.rounding.digits
        spare = reading.figures - self.rounding.digits
        return reading.places is not None and (
            spare == 0 or (spare > 0 == reading.places and not reading.value % 10**spare)
        )


FORMS = [
    Form("lowest-terms simplest simplest-form", "in lowest terms", _in_lowest_terms),
    Form("factored factorised factorized", "fully factored", _is_factored),
    Form("expanded", "expanded, with like terms collected", _is_expanded),
    Form(
        "fraction", "a fraction", lambda tree: unsigned(tree).op == "div" and bool(_whole_numbers(unsigned(tree).args))
    ),
    Form("mixed-number", "a mixed number", lambda tree: unsigned(tree).op == "mixed" and _in_lowest_terms(tree)),
    Form("decimal", "a decimal", lambda tree: unsigned(tree).op == "number"),
    Form("scientific standard-form scientific-notation", "in scientific notation", _is_scientific),
]
_BY_NAME = {name: form for form in FORMS for name in form.names.split()}


def form_called(name: str) -> Form:
    name = re.sub(r"[ _]", "-", name.strip().lower().replace(".", ""))
    if name in _BY_NAME:
        return _BY_NAME[name]
    if match := re.fullmatch(r"(\d\d?)-?(dp|sf)", name):
        counted = "significant figures" if match[2] == "sf" else "decimal places"
        return Form(name, f"given to {match[1]} {counted}", rounding=Rounding(int(match[1]), match[2] == "sf"))
    known = ", ".join(form.names.split()[0] for form in FORMS)
    raise InputError(f"There is no form called {name!r}. Use {known}, or one like 2dp or 3sf.")


def is_form(text: str) -> bool:
    """Whether the text names a form."""
    try:
        form_called(text)
    except InputError:
        return False
    return True
