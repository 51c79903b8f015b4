"""Judges the relations that hold variables: rewritten expressions, substitutions, equations and inequalities."""

import re
from fractions import Fraction

from secondmark.answers.evaluation import same_value
from secondmark.answers.identities import identical
from secondmark.answers.steps import polynomials
from secondmark.answers.steps.arithmetic import ORDER, drift, is_excused, places, real, shown
from secondmark.answers.steps.chains import Chain, Finding
from secondmark.answers.steps.equations import Equation, Equations
from secondmark.answers.steps.setting import Setting
from secondmark.answers.steps.sides import Side, value_of
from secondmark.answers.steps.wording import Link
from secondmark.answers.tree import Node, minus

_IDENTITY = re.compile(
    r"identity|expan[ds]|like terms|distribut|factori[sz]|factoring|展开|因式分解|分解因式|合并同类项"
)


def same_expression(left: Side, right: Side) -> bool | None:
    """Whether two sides are one function, on any reading."""
    parts = polynomials.quotient(minus(left.tree, right.tree))
    verdict = not parts[0] if parts else identical(left.tree, right.tree)
    if verdict is False and len(left.readings) + len(right.readings) > 2:
        verdicts = {identical(one, other) for one in left.readings[:4] for other in right.readings[:4]}
        return True if True in verdicts else verdict
    return verdict


def counter_example(left: Side, right: Side) -> str:
    names = sorted(left.names | right.names)
    for start in (1, 2, 3, 5):
        point = {name: Fraction(start + place) for place, name in enumerate(names)}
        one, other = value_of(left.tree, point), value_of(right.tree, point)
        if one is not None and other is not None and not same_value(one, other):
            where = ", ".join(f"{name} = {value}" for name, value in point.items())
            return f"at {where}, {left} comes to {shown(one)} and {right} to {shown(other)}"
    return "the two sides are different expressions"


class Algebra:
    def __init__(self, chains: list[Chain], setting: Setting) -> None:
        self.chains = chains
        self.setting = setting
        self.equations = Equations(setting)
        self.inequality: tuple[str, str, Fraction, str, int] | None = None
        givens = [chain for chain in setting.givens if chain.relations]
        for chain in givens:
            self.judge(chain, -1)
        alone = [each for each in self.equations.known if not each.is_solved]
        if (
            len(self.equations.known) != 1
            or not alone
            or len(alone[0].names) > 1
            or self.equations.unread & alone[0].names
        ):
            self.equations.last = None

    def judge(self, chain: Chain, index: int) -> list[Finding]:
        """`index` is the chain's place in the work, or -1 for one in the problem."""
        findings: list[Finding | None] = []
        link = chain.link
        if (
            any(statement.modulus for statement in chain.statements)
            or None in chain.sides[1:]
            or (chain.sides[0] is None and chain.phrases[0].pieces)
        ):
            self.equations.skip(chain)
            if any(statement.modulus for statement in chain.statements):
                return []
        for place, relation in enumerate(chain.relations):
            left, right = chain.sides[place : place + 2]
            if not left or not right or not (left.names or right.names):
                continue
            if relation in ORDER:
                findings.append(self._inequality(chain, relation, left, right))
            elif relation in "=≈":
                self.inequality = None
                findings.append(self._equality(chain, index, place, left, right, link))
                link = Link.UNSAID
        return [finding for finding in findings if finding and finding.step]

    def _equality(self, chain: Chain, index: int, place: int, left: Side, right: Side, link: Link) -> Finding | None:
        step = chain.steps[place + 1]
        quote = f"“{left} = {right}”"
        lone = left.tree.op == "symbol" or right.tree.op == "symbol"
        same = False if lone and left.names.isdisjoint(right.names) else same_expression(left, right)
        if same:
            return Finding(step, True, f"{quote} holds for all values") if left.tree != right.tree else None
        if not right.names:
            if not lone and (finding := self._substitution(chain, place, left, right)):
                return finding
            right = self._result(chain, place, right)
        equation = Equation(left, right, chain, step)
        if (
            same is False
            and index >= 0
            and chain.relations[place] == "="
            and self._claims_identity(equation, index, place)
        ):
            return Finding(step, False, f"{quote} is false: {counter_example(left, right)}")
        if place and left.names and right.names and not lone:
            link = Link.UNSAID
        return self.equations.add(equation, link)

    @staticmethod
    def _result(chain: Chain, place: int, right: Side) -> Side:
        """In `x = 3 + 4 = 7 × 2 = 14`, x is 14."""
        later = chain.sides[place + 2 :]
        if later and later[0] and later[-1] and not later[0].literal and not later[-1].names:
            if right.value is not None and later[0].value is not None and not same_value(right.value, later[0].value):
                return later[-1]
        return right

    def _substitution(self, chain: Chain, place: int, left: Side, right: Side) -> Finding | None:
        """`2x + y = 2(3) + 4`, where x and y were given values earlier."""
        stated = self.equations.values
        if not left.names <= stated.keys() or right.value is None:
            return None
        values = {name: stated[name][-1] for name in left.names}
        if None in values.values():
            return None
        equation = Equation(left, right, chain, chain.steps[place + 1])
        if equation.holds(values):
            return Finding(equation.step, True, f"{equation} holds with the values found before")
        value = value_of(left.tree, values)
        if value is None or right.literal or not equation.is_sure or chain.disowned or chain.link is Link.SUPPOSED:
            return None
        if any(len(set(stated[name])) > 1 for name in left.names) or not _same_shape(left.tree, right.tree):
            return None
        one, other = real(value), real(right.value)
        if (
            one is None
            or other is None
            or any(places(node) for node in right.nodes)
            or self.setting.has_own_arithmetic
            or self.setting.moduli
        ):
            return None
        if is_excused(one, other, left, right, self.setting, loosely=chain.relations[place] == "≈"):
            return None
        where = ", ".join(f"{name} = {shown(values[name])}" for name in sorted(values))
        return Finding(equation.step, False, f"{equation} is false: with {where}, {left} comes to {shown(value)}")

    def _claims_identity(self, equation: Equation, index: int, place: int) -> bool:
        """Whether the writer means that one side is the other rewritten, and not that it is an equation to solve."""
        left, right, chain, names = equation.left, equation.right, equation.chain, equation.names
        if not left.names or not right.names <= left.names or not equation.is_sure or left.tree.op == "symbol":
            return False
        if chain.disowned or self.setting.has_vectors or self.setting.has_own_arithmetic or self.setting.moduli:
            return False
        if drift(left, right) or any(re.search(r"[A-Z]{2}|∠|△|_", str(side)) for side in (left, right)):
            return False
        if not self.equations.unread.isdisjoint(names) or self._is_constrained(names):
            return False
        if left is self.setting.expression:
            return True
        if self._is_taken_up(names, index):
            return False
        if self.setting.expression and names <= self.setting.expression.names:
            return True
        if not right.names:
            return False
        if chain.steps[place + 1] != chain.steps[place] or _IDENTITY.search(chain.lead):
            return True
        neighbours = zip(chain.sides, chain.sides[1:], strict=False)
        if any(a and b and a.names and b.names and a is not left and same_expression(a, b) for a, b in neighbours):
            return True
        return chain.link is not Link.SUPPOSED and _is_near_miss(left, right)

    def _is_constrained(self, names: frozenset[str]) -> bool:
        """Whether earlier equations may tie these variables together. One that only defines a new letter does not."""
        defined: set[str] = set()
        for each in self.equations.known:
            if each.names.isdisjoint(names):
                continue
            if not each.subject or each.subject[0] in names or each.subject[0] in defined:
                return True
            defined.add(each.subject[0])
        return any(sum(name in each.names for each in self.equations.known) > 1 for name in defined)

    def _is_taken_up(self, names: frozenset[str], index: int) -> bool:
        """Whether a later line treats these variables as unknowns."""
        for chain in self.chains[index + 1 : index + 8]:
            sides = chain.sides
            if len(sides) > 1 and sides[0] and sides[1] and sides[0].names and sides[0].names | sides[1].names <= names:
                if not same_expression(sides[0], sides[1]) and not _is_near_miss(sides[0], sides[1]):
                    return True
        return False

    def _inequality(self, chain: Chain, relation: str, left: Side, right: Side) -> Finding | None:
        """Follows a linear inequality in one variable as it is solved."""
        old, self.inequality = self.inequality, None
        self.equations.last = None
        polynomial = polynomials.expanded(minus(left.tree, right.tree))
        if (
            len(chain.relations) > 1
            or not polynomial
            or polynomials.degree(polynomial) != 1
            or not (left.whole and right.whole)
        ):
            return None
        name, *others = polynomials.names_of(polynomial)
        if others:
            return None
        if polynomial[name,] < 0:
            relation = {"<": ">", ">": "<", "≤": "≥", "≥": "≤"}[relation]
        bound, quote, step = polynomials.root(polynomial), f"“{left} {chain.relations[0]} {right}”", chain.steps[0]
        solved = left.tree.op == "symbol" and right.literal or right.tree.op == "symbol" and left.literal
        if not solved:
            self.inequality = name, relation, bound, quote, step
        if not old or old[0] != name or chain.link not in (Link.REWRITTEN, Link.DEDUCED, Link.NEXT_LINE):
            return None
        if (relation, bound) == old[1:3]:
            return Finding(step, True, f"{quote} follows from {old[3]}")
        turned = (relation in "<≤") != (old[1] in "<≤")
        only_one = self.setting.task is not None or not self.setting.problem
        if chain.disowned or drift(left, right) or (old[4] == 0 and not self.setting.task):
            return None
        if (
            (turned and bound == old[2] and bound)
            or (only_one and abs(bound - old[2]) > 1 and (self.setting.task or (solved and right.value != 0)))
            or (self.setting.task and turned)
        ):
            return Finding(step, False, f"{quote} does not follow: {old[3]} makes {name} {old[1]} {shown(old[2])}")
        return None


def _same_shape(general: Node, particular: Node) -> bool:
    """Whether the second tree is the first with numbers where it has variables."""
    if general.op == "symbol":
        return True
    if general.op != particular.op or len(general.args) != len(particular.args):
        return False
    return general.value == particular.value and all(map(_same_shape, general.args, particular.args))


def _is_near_miss(left: Side, right: Side) -> bool:
    """Whether one side is the other multiplied out or collected, but for a slip, as in `(x + 3)^2 = x^2 + 9`."""
    one, other = polynomials.expanded(left.tree), polynomials.expanded(right.tree)
    if not one or not other or polynomials.degree(one) != polynomials.degree(other):
        return False
    top = [monomial for monomial in one.keys() & other.keys() if len(monomial) == polynomials.degree(one)]
    agreed = [monomial for monomial in one if one[monomial] == other.get(monomial)]
    wrong = len(one.keys() | other.keys()) - len(agreed)
    bracketed = [
        any(node.op in ("mul", "pow", "neg") and any(arg.op == "add" for arg in node.args) for node in side.nodes)
        for side in (left, right)
    ]
    terms = len(left.tree.args) if left.tree.op == "add" else 1
    reworked = bracketed[0] != bracketed[1] or terms > len(one)
    return reworked and any(monomial in agreed for monomial in top) and wrong <= len(agreed)
