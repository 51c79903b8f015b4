"""Reads one side of a clause with the grammar, in every way that its writer may have meant it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from secondmark.maths import polynomials
from secondmark.maths.evaluation import NoValue, Value, context, evaluate, inexact, is_real, spend
from secondmark.maths.grammar import parse_tokens
from secondmark.maths.identities import identical
from secondmark.maths.tree import Node, number, substitute, variables, walk
from secondmark.steps.clauses import Phrase
from secondmark.steps.pieces import ENDS_OPERAND, Piece
from secondmark.steps.wording import singular
from secondmark.text.spelling import Unreadable
from secondmark.text.tokens import FUNCTIONS, Token
from secondmark.text.units import is_unit

_TOKEN_KINDS = {"number": "number", "name": "letters"}
_KNOWN_CALLS = frozenset([*FUNCTIONS.values(), "permutations", "factorial2", "mod"])
_NOT_ONE_NUMBER = frozenset(["brackets", "list", "matrix", "dots", "such", "chain", "and", "or", "∪", "∩", "∖"])
TRIGONOMETRY = frozenset(["sin", "cos", "tan", "cot", "sec", "csc"])
_MAX_TERMS = 200
_HUGE = 10**60
_E = Node("constant", (), "e")
_TIMES = Piece("operator", "*", True)


@dataclass
class Side:
    written: list[Piece]
    maths: list[Piece]
    tree: Node
    nodes: list[Node]
    names: frozenset[str]
    unit: list[str]
    whole: bool
    is_estimate: bool = False
    """Whether it comes after ≈."""

    @cached_property
    def labels(self) -> frozenset[str]:
        """The words that name what it counts or measures, in the singular."""
        named = (p for p in self.written if p.kind == "money" or (p.kind == "label" and p.text.isalpha()))
        return frozenset(singular(piece.text) for piece in named)

    @cached_property
    def value(self) -> Value:
        """None if it has variables, or is undefined."""
        return None if self.names else value_of(self.tree)

    @cached_property
    def literal(self) -> Node | None:
        """The number, where the side is one number with at most a sign and a suffix."""
        node = self.tree
        while node.op in ("neg", "scaled", "degrees"):
            node = node.args[0]
        return node if node.op == "number" else None

    @cached_property
    def readings(self) -> list[Node]:
        """The grammar's reading first, then any other that people use."""
        trees = [self.tree]
        for pieces in _respellings(self.maths):
            if (tree := tree_of(pieces)) and tree not in trees:
                trees.append(tree)
        has_conventions = any(node.op in ("call", "degrees", "scaled") for node in self.nodes)
        for convention in _CONVENTIONS if has_conventions else ():
            trees += [other for tree in trees[:4] if (other := rewritten(tree, convention)) != tree]
        return trees

    @cached_property
    def quotient(self) -> polynomials.Quotient | None:
        return _quotient(self.tree, self.names)

    @cached_property
    def is_ambiguous(self) -> bool:
        """Whether its readings differ in value."""
        others = [tree for pieces in _respellings(self.maths) if (tree := tree_of(pieces))]
        return any(identical(self.tree, tree) is False for tree in others)

    @cached_property
    def last_place(self) -> Fraction | None:
        """What one in its last written place is worth, if it is a decimal, a percentage or like `1.2 × 10^5`."""
        digits = self.literal
        if self.tree.op == "mul" and len(self.tree.args) == 2 and self.tree.args[1].op in ("pow", "constant"):
            digits = self.tree.args[0]
        if digits is None or not (places(digits) or (self.literal and self.has("scaled"))):
            return None
        value = real(self.value)
        return (abs(value / digits.value) if value and digits.value else 1) * Fraction(1, 10 ** places(digits))

    @property
    def has_percent(self) -> bool:
        return any(node.text == "%" for node in self.nodes)

    def has(self, op: str) -> bool:
        return any(node.op == op for node in self.nodes)

    def __str__(self) -> str:
        return quoted(self.written)


def quoted(pieces: list[Piece]) -> str:
    text = "".join(" " * piece.spaced + ("×" if piece.text == "*" else piece.text) for piece in pieces)
    return text.strip()


def value_of(tree: Node, values: dict[str, Value] | None = None) -> Value:
    """None where the tree has no value."""
    try:
        return evaluate(tree, values or {})
    except NoValue:
        return None


def _quotient(tree: Node, names: frozenset[str]) -> polynomials.Quotient | None:
    """None unless its coefficients are rational, and small enough to stay so."""
    try:
        parts = polynomials.quotient(tree, names, {})
    except NoValue:
        return None
    sizes = [size for part in parts for size in part.values()]
    is_exact = all(type(size) in (int, Fraction) and abs(size.numerator) + size.denominator < _HUGE for size in sizes)
    return parts if is_exact else None


def expanded(tree: Node) -> polynomials.Polynomial | None:
    parts = _quotient(tree, variables(tree))
    return parts[0] if parts and parts[1] == polynomials.ONE else None


def real(value: Value | None) -> Fraction | None:
    """The value as a rational, to a float's precision where it is irrational."""
    if value is None or type(value) is Fraction:
        return value
    return Fraction(float(value)) if is_real(value) and 1e-300 < abs(value) < 1e300 else None


def places(node: Node) -> int:
    return len(node.text.partition(".")[2]) if node.op == "number" and node.text.replace(".", "").isdigit() else 0


def shown(value: Value) -> str:
    if type(value) is not Fraction:
        return str(context().nstr(value, 8)).replace("j", "i")
    if abs(value) > 10**30 or value.denominator > 10**9:
        return shown(inexact(value))
    if value.denominator == 1:
        return str(value)
    if 10**6 % value.denominator == 0 and abs(value) < 10**8:
        return f"{float(value):.6f}".rstrip("0")
    return f"{value} (about {float(value):.6g})"


def read(phrase: Phrase, *, unit_letters: bool = False) -> Side | None:
    """The side, or None if it is not one number or expression. With `unit_letters`, a closing `m` or `g` is a unit."""
    written = phrase.pieces
    if unit_letters:
        written = _with_unit_letters(written)
    maths = _with_times([piece for piece in written if piece.kind not in ("label", "money")])
    tree = tree_of(_filled_in(maths))
    if tree is None:
        return None
    nodes = [*walk(tree)]
    if _E in nodes and not any(node.args[:1] == (_E,) and node.op in ("pow", "call") for node in nodes):
        tree = rewritten(tree, lambda node: Node("symbol", (), "e") if node == _E else None)
        nodes = [*walk(tree)]
    names = set()
    for node in nodes:
        if node.op == "symbol":
            names.add(node.text)
        elif node.op == "pow" and sum(part.op == "pow" or part.text == "factorial" for part in walk(node.args[1])) > 1:
            return None  # a tower that nobody works out by hand
        elif node.op in _NOT_ONE_NUMBER or (node.op == "call" and node.text not in _KNOWN_CALLS):
            return None
    if names and any(node.op in ("sum", "prod") for node in nodes):
        return None
    if names and _applies_a_function(maths):
        return None
    return Side(written, maths, tree, nodes, frozenset(names), phrase.unit, phrase.whole)


def tree_of(pieces: list[Piece]) -> Node | None:
    spend(15 * len(pieces))
    tokens = [Token(_TOKEN_KINDS.get(piece.kind, "sign"), piece.text, piece.spaced) for piece in pieces]
    has_capitals = any(piece.kind == "name" and piece.text.isupper() for piece in pieces)
    try:
        return _parse_with_figures(tokens) if has_capitals else parse_tokens(tokens)
    except Unreadable:
        return None


def _parse_with_figures(tokens: list[Token]) -> Node:
    """`AB` is one length, the same as `BA`, unless a capital also stands alone; and `m∠A` is `∠A`."""
    tokens = [
        one for one, other in zip(tokens, [*tokens[1:], tokens[-1]], strict=True) if one.text + other.text != "m∠"
    ]
    capitals = {
        place: "".join(sorted(token.text))
        for place, token in enumerate(tokens)
        if token.kind == "letters" and token.text.isupper() and tokens[place - 1].text not in ("∠", "△")
    }
    if any(len(name) != 2 or not name.isascii() for name in capitals.values()):
        return parse_tokens(tokens)
    for place in reversed(capitals):
        spaced = tokens[place].spaced
        tokens[place : place + 1] = [Token("letters", "L", spaced), Token("sign", "_"), Token("sign", capitals[place])]
    return substitute(parse_tokens(tokens), {f"L_{name}": Node("symbol", (), name) for name in capitals.values()})


def _with_unit_letters(pieces: list[Piece]) -> list[Piece]:
    start = next((place for place, piece in enumerate(pieces) if piece.kind == "name"), 0)
    if not start or not all(is_unit(piece.text) or piece.text in "/^{}23)" for piece in pieces[start:]):
        return pieces
    if pieces[start - 1].text == "(" and start > 1:
        start -= 1
    if pieces[start - 1].kind not in ENDS_OPERAND:
        return pieces
    return pieces[:start] + [piece._replace(kind="label") for piece in pieces[start:]]


def _filled_in(maths: list[Piece]) -> list[Piece]:
    """`1 + 3 + 5 + ... + 99` with every term written out, where its terms show a common difference."""
    texts = [piece.text for piece in maths]
    if texts.count("...") != 1 or len(texts) < 7 or texts[1] not in ("+", "*") or set(texts[1::2]) != {texts[1]}:
        return maths
    gap = texts[::2].index("...") if "..." in texts[::2] else 0
    numerals = [text for text in texts[::2] if text != "..."]
    if not 2 <= gap < len(numerals) or not all(text.isdigit() and len(text) < 7 for text in numerals):
        return maths
    given = [*map(int, numerals)]
    step = given[1] - given[0]
    # Two terms show it only in counting up or down, and `1 + 2 + ... + 64` may still be doubling.
    is_shown = gap > 2 or (abs(step) == 1 and (given[0] != 1 or given[-1].bit_count() > 1))
    terms = range(given[0], given[-1] + step, step) if step and is_shown else range(0)
    if not len(given) <= len(terms) <= _MAX_TERMS or [*terms[:gap], *terms[gap - len(given) :]] != given:
        return maths
    return [piece for term in terms for piece in (maths[1], Piece("number", str(term)))][1:]


def _with_times(maths: list[Piece]) -> list[Piece]:
    """In typed work, an `x` between two quantities is times."""
    for place in range(1, len(maths) - 1):
        before, piece, after = maths[place - 1 : place + 2]
        leads_on = after.kind == "number" or (after.text == "(" and piece.spaced and after.spaced)
        if piece.text in ("x", "X") and not piece.typeset and before.kind in ("number", "close", "suffix") and leads_on:
            maths[place] = _TIMES
    return maths


def _with_spaced_times(maths: list[Piece]) -> list[Piece]:
    """An `x` with a space on each side may be times next to a letter or a negative number too: `x x -5`."""
    pieces = [*maths]
    for place in range(1, len(pieces) - 1):
        before, piece, after = pieces[place - 1 : place + 2]
        is_negative = after.text == "-" and not pieces[min(place + 2, len(pieces) - 1)].spaced
        is_between = before.kind in ENDS_OPERAND and (is_negative or after.kind in ("name", "number"))
        if piece.text == "x" and piece.spaced and after.spaced and is_between and not piece.typeset:
            pieces[place] = _TIMES
    return pieces


def _applies_a_function(maths: list[Piece]) -> bool:
    """`P(3)` and `v(t + 1)` may be functions. `x(x + 1)` and `2a(b + c)` are products."""
    for place, piece in enumerate(maths[:-2]):
        if piece.text in "fgh" and maths[place + 1].text in "^_" and any(part.text == "(" for part in maths[place:]):
            return True
        if piece.kind == "name" and maths[place + 1].text == "(" and piece.text not in FUNCTIONS:
            inside = [part.text for part in maths[place + 2 :]]
            inside = inside[: inside.index(")")] if ")" in inside else inside
            is_sum = "+" in inside[1:] or "-" in inside[1:]
            # `3(5)^2 + a(5)` has had a value put in for its variable.
            is_a_later_term = maths[0].kind == "number" and maths[place - 1].text in ("+", "-")
            is_a_coefficient = is_a_later_term and piece.text in "abckm" and "".join(inside).lstrip("-").isdigit()
            if not (is_sum or is_a_coefficient) or (piece.text[-1] in "fghFGPQpTS" and piece.text not in inside):
                return piece.text not in ("π", "pi", "i")
    return False


def _respellings(maths: list[Piece]) -> Iterator[list[Piece]]:
    texts = [piece.text for piece in maths]
    if texts[-1] == "!":
        yield maths[:-1]
    if texts[0] == "-" and (texts[1] == "-" or (maths[1].spaced and not maths[0].typeset)):
        yield maths[1:]  # a long dash, or a bullet
    if texts[-4:-2] == ["-", "("] and texts[-2].isdigit() and len(texts[-2]) == 1 and len(texts) > 4:
        yield maths[:-4]  # the equation's number
    if texts[0] == "[" and texts.count("[") == sum(text in ("/", "÷", r"\frac") for text in texts):
        yield [piece._replace(text={"[": "⌊", "]": "⌋"}.get(piece.text, piece.text)) for piece in maths]
    if texts[-1] == ")" and "(" in texts[1:]:
        start = len(texts) - 1 - texts[::-1].index("(")
        if start and maths[start - 1].kind in ENDS_OPERAND and maths[start].spaced:
            yield maths[:start]  # a remark, or the equation's number
    if "x" in texts[1:-1]:
        yield _with_spaced_times(maths)
    if ":" in texts:
        yield [piece._replace(text="÷") if piece.text == ":" else piece for piece in maths]
    if "/" in texts or "÷" in texts:
        # A spaced slash divides more loosely than a tight one: 6 / 1/2. So does one before a product: 1/2x.
        yield [piece._replace(text="÷") if piece.text == "/" and piece.spaced else piece for piece in maths]
        yield [piece._replace(text="÷") if piece.text == "/" else piece for piece in maths]
        if texts.count("/") == 3:
            middle = texts.index("/", texts.index("/") + 1)
            yield [*maths[:middle], Piece("operator", "÷"), *maths[middle + 1 :]]
        yield [
            part
            for before, piece in zip([maths[0], *maths], maths, strict=False)
            for part in ([_TIMES, piece] if before.kind == "number" and piece.kind in ("open", "name") else [piece])
        ]


def rewritten(tree: Node, convention: Callable[[Node], Node | None]) -> Node:
    if tree.args:
        tree = tree._replace(args=tuple(rewritten(arg, convention) for arg in tree.args))
    return convention(tree) or tree


def _angles_in_degrees(node: Node) -> Node | None:
    if node.op == "call" and node.text in TRIGONOMETRY:
        plain = (rewritten(arg, _degrees_as_label) for arg in node.args)
        if not any(part.text == "pi" for part in walk(node)):
            return node._replace(args=tuple(Node("degrees", (arg,)) for arg in plain))
    if node.op == "call" and node.text[1:] in TRIGONOMETRY:
        return Node("div", (node, Node("degrees", (number(1),))))
    return None


def _degrees_as_label(node: Node) -> Node | None:
    return node.args[0] if node.op == "degrees" else None


def _common_logarithm(node: Node) -> Node | None:
    return node._replace(text="lg") if node.op == "call" and node.text == "log" and len(node.args) == 1 else None


def _choices_upside_down(node: Node) -> Node | None:
    """In Taiwan, C with 10 above and 3 below chooses 3 of 10."""
    if node.op != "call" or node.text not in ("binomial", "permutations") or len(node.args) != 2:
        return None
    total, chosen = (arg.value for arg in node.args)
    return node._replace(args=node.args[::-1]) if total and chosen and total < chosen else None


def _scale_of_the_fraction(node: Node) -> Node | None:
    """`1/2 dozen` and `1/2%`."""
    if node.op == "div" and node.text == "/" and node.args[1].op == "scaled" and node.args[0].op == "number":
        return node.args[1]._replace(args=(Node("div", (node.args[0], *node.args[1].args)),))
    return None


def _scale_as_label(node: Node) -> Node | None:
    return node.args[0] if node.op == "scaled" and (node.value or 0) > 1 else None


def _percent_of_the_first_term(node: Node) -> Node | None:
    """As on a till, 40 + 10% is 44."""
    if node.op == "add" and len(node.args) == 2 and node.args[0].op != "scaled":
        change = node.args[1].args[0] if node.args[1].op == "neg" else node.args[1]
        if change.op == "scaled" and change.text == "%":
            return Node("mul", (node.args[0], Node("add", (number(1), node.args[1]))))
    return None


_CONVENTIONS = [
    _degrees_as_label,
    _angles_in_degrees,
    _common_logarithm,
    _choices_upside_down,
    _scale_of_the_fraction,
    _scale_as_label,
    _percent_of_the_first_term,
]
