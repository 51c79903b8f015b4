"""Follows the equations of a piece of work, and finds the one that does not follow from those before it."""

import re
from fractions import Fraction

from secondmark.maths.evaluation import Value
from secondmark.maths.tree import branches, minus
from secondmark.steps import polynomials
from secondmark.steps.chains import Chain, Finding, Verdict
from secondmark.steps.equation import Equation
from secondmark.steps.excuses import is_excused
from secondmark.steps.layout import GAP
from secondmark.steps.polynomials import Polynomial, degree
from secondmark.steps.rewrites import counter_example, is_near_miss
from secondmark.steps.setting import Setting
from secondmark.steps.sides import places, real, shown, value_of
from secondmark.steps.witnesses import are_at_odds, refutes
from secondmark.steps.wording import DERIVED, Link, draws_on_others, is_bare_inference, is_only_algebra

_APPLICATION = re.compile(r"[a-zA-Z]'?\([^=]{1,12}\)")

FIGURE = re.compile(r"[A-Z]{2}|[∠△_]")
"""Lengths, angles and the terms of a sequence, which are tied together without an equation that says so."""

_SUBSTITUTED = re.compile(r"(?:^(?:back )?into|substitut|plug).*(?:get|have|gives(?: us)?|yields|obtain|:)[ :]*$")
_UNSTATED_FACT = re.compile(r"\b(?:(?:first|second|third)(?! ,)|other|original|given|theorem|law|formula|integers?)\b")

_REMEMBERED = 16
"""How many earlier equations a new one is held against."""


class Equations:
    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.known: list[Equation] = []
        self.last: Equation | None = None
        """The equation being worked on, if nothing unread has come since."""

        self.source: Equation | None = None
        """The equation that `last` was drawn from."""

        self.link = Link.UNSAID
        """How it was drawn."""

        self.system: list[Equation] = []
        """The linear equations that hold together now."""

        self.values: dict[str, list[Value]] = {}
        """Each value that a variable has been said to have."""

        self.unread: set[str] = set()
        """The letters of the equations that could not be read."""

        self.defined: set[str] = set()

    def skip(self, chain: Chain) -> None:
        self.last = self.source = None
        # The first `f(x) = 2x + 1` only says what f(x) is, and ties x to nothing.
        name, value = "".join(piece.text for piece in chain.phrases[0].pieces), chain.sides[-1]
        if _APPLICATION.fullmatch(name) and name not in self.defined and value and value.names and all(chain.sides[1:]):
            self.defined.add(name)
        else:
            self.unread |= chain.letters

    def restate(self, whole: Equation) -> None:
        """After `R = ab = 3 × 4 = 12`, the equation in hand is `R = 12`."""
        if whole.subject and whole.solution:
            # Only the chain's last word on the variable stands, right or wrong.
            if (
                self.last
                and self.last.chain is whole.chain
                and self.last.subject == whole.subject
                and self.last.solution
            ):
                self.values[whole.subject].pop()
            self._remember(whole)
        self.last = whole

    def add(self, new: Equation, link: Link) -> Finding | None:
        old, link = self._origin(new, link)
        verdict: Verdict = None
        if new.step and old and link in DERIVED:
            verdict = self._follows(old, new, link) if old.names == new.names else None
            verdict = verdict or self._rewrites_one_side(old, new, link)
        if new.step:
            verdict = verdict or self._fits_system(new, link)
        if new.step and old and link in DERIVED:
            verdict = verdict or self._fits_witnesses(old, new, link)
        if new.step and not new.solution:
            verdict = verdict or self._fits_substitution(new)
        if new.step and new.solution and link in DERIVED:
            verdict = verdict or self._fits_values(new)
        self._remember(new)
        self.source, self.last, self.link = old if link in DERIVED else None, new, link
        if verdict is True:
            return Finding(new.step, True, f"{new} follows from the lines before it")
        if verdict and new.is_sure and self.setting.may_accuse(new.chain, new.left, new.right):
            return Finding(new.step, False, f"{new} does not follow: {verdict}")
        return None

    def _origin(self, new: Equation, link: Link) -> tuple[Equation | None, Link]:
        """The equation that this one is drawn from, and how, where the layout says more than the words."""
        old = self.last
        if old is None or old.names != new.names:
            return old, link
        if old.is_finished:
            # The second root of `x = 2 or x = 3` comes from where the first did.
            several = link is Link.LISTED or (link is Link.NEXT_LINE and self.source and self.source.degree > 1)
            return (self.source, Link.DEDUCED) if several and new.solution and self.source else (old, link)
        if new.chain.before == [",", "or"] and self.source and self.source.degree == old.degree == new.degree > 0:
            is_the_only_case = not polynomials.remainder(old.polynomial, self.source.polynomial)
            return old, Link.REWRITTEN if is_the_only_case else link
        if (
            link is Link.LISTED
            and len(new.names) == 1
            and not old.solution
            and new.chain.before in ([","], [";"], [GAP])
        ):
            return old, Link.NEXT_LINE
        if link is Link.UNSAID and new.solution and old.degree and not old.subject and old.chain is not new.chain:
            return old, Link.DEDUCED
        if link is Link.NEXT_LINE and old.step == new.step and self.link is Link.REWRITTEN and self.source:
            return old, Link.REWRITTEN if len(new.names) > 1 else link
        if (
            link is Link.NEXT_LINE
            and len(new.names) > 1
            and new.subject
            and not old.subject
            and _sizes(old) == _sizes(new)
        ):
            return old, Link.REWRITTEN  # the same terms, moved about
        return old, link

    def _remember(self, new: Equation) -> None:
        self.known = [*self.known[-_REMEMBERED:], new]
        if new.solution and new.subject:
            self.values.setdefault(new.subject, []).append(new.solution.value)
        if new.degree != 1:
            return
        rest = polynomials.reduced(new.polynomial, [each.polynomial for each in self.system])
        doubtful = not new.is_sure or new.chain.is_alternative
        if doubtful or (rest and not degree(rest)):
            self.system = [each for each in self.system if each.names.isdisjoint(new.names)]
        if rest and not doubtful:
            self.system = [*self.system[-_REMEMBERED:], new]

    def _follows(self, old: Equation, new: Equation, link: Link) -> Verdict:
        if old.is_finished:
            return None
        if len(new.names) > 1:
            return self._follows_in_several(old, new, link)
        verdict = self._keeps_roots(old, new)
        if not isinstance(verdict, str):
            return verdict
        if not old.is_sure or not self.setting.may_accuse(old.chain, old.left, old.right):
            return None
        if link is not Link.REWRITTEN and not _looks_drawn_from(old, new):
            return None
        if old.solution and not new.solution:
            return None
        return None if self._has_another_source(new, old) else verdict

    def _has_another_source(self, new: Equation, old: Equation | None) -> bool:
        """Whether it is another case of an earlier equation, or a slip put right."""
        others = (each for each in self.known if each is not old and each.names == new.names)
        return any(
            (each.chain.is_alternative or not each.solution) and self._keeps_roots(each, new) is True for each in others
        )

    def _keeps_roots(self, old: Equation, new: Equation) -> Verdict:
        """For two equations in one and the same variable. Roots may be dropped or gained, but not exchanged."""
        (name,) = new.names
        if new.solution or new.degree == 1:
            stated = map(value_of, branches(new.solution.tree)) if new.solution else [polynomials.root(new.polynomial)]
            for value in stated:
                holds = None if value is None else old.holds({name: value})
                if holds is False and (old.degree or not old.polynomial):
                    return None if self._is_near_root(old, new, name, value) else _why_not(old, name, value)
                if not holds:
                    return None
            return True
        if not old.degree or not new.degree:
            return None
        shared = polynomials.distinct_roots(polynomials.common_factor(old.polynomial, new.polynomial))
        if shared == polynomials.distinct_roots(new.polynomial):
            return True
        if shared == polynomials.distinct_roots(old.polynomial) or (
            shared and (old.degree != new.degree or old.left.has("div") or new.left.has("div"))
        ):
            return None
        return None if self._drift(old, new) else f"it has other solutions than {old}"

    def _drift(self, *equations: Equation) -> Fraction:
        return self.setting.drift(*(side for each in equations for side in (each.left, each.right)), results=True)

    def _is_near_root(self, old: Equation, new: Equation, name: str, value: Value) -> bool:
        """Whether rounding, a percentage or a change of units explains why the value misses."""
        stated = real(value)
        if stated is None:
            return False
        reach = abs(stated) * self._drift(old, new) * 2
        if new.solution:
            self.setting.rounded.add(stated)
        if old.degree == 1:
            root = polynomials.root(old.polynomial)
            if abs(root - stated) < reach or (self.setting.has_percent and root in (stated * 100, stated / 100)):
                return True
            worked = old.solution or old.left
            return bool(new.solution and is_excused(root, stated, worked, new.solution, self.setting))
        if new.solution:
            reach += new.solution.last_place or Fraction(bool(new.solution.literal and stated > 9), 2)
        difference = minus(old.left.tree, old.right.tree)
        below, above = (real(value_of(difference, {name: stated + way * reach})) for way in (-1, 1))
        return below is None or above is None or below * above < 0

    def _follows_in_several(self, old: Equation, new: Equation, link: Link) -> Verdict:
        if not old.degree or not new.degree:
            return None
        if not polynomials.remainder(new.polynomial, old.polynomial):
            return True
        if (
            link is not Link.REWRITTEN
            or not old.is_sure
            or draws_on_others(" ".join(new.chain.before))
            or old.degree != new.degree
        ):
            return None
        if self._drift(old, new) or self.setting.has_inverse:
            return None
        others = (each for each in self.known if each is not old and each.names <= new.names)
        if any(not each.degree or polynomials.remainder(each.polynomial, old.polynomial) for each in others):
            is_one_factor = not polynomials.remainder(old.polynomial, new.polynomial)
            if is_one_factor or not is_only_algebra(" ".join(new.chain.before)):
                return None
        return f"it is not {old} rearranged"

    def constraints(self, names: frozenset[str], old: Equation | None = None) -> list[Equation]:
        """The earlier equations that bear on these variables, apart from `old` and its other forms."""
        others = [each for each in self.known if each is not old and each.names & names]
        # An equation that brings in a letter found nowhere else only defines that letter.
        while defining := [each for each in others if each.degree and _has_own_letter(each, others, names)]:
            others = [each for each in others if each not in defining]
        same = old.polynomial if old and old.degree else None
        return [each for each in others if not (same and each.degree) or polynomials.remainder(each.polynomial, same)]

    def may_explain(self, gap: Polynomial, old: Equation | None = None) -> bool:
        """Whether earlier equations could make this polynomial zero."""
        others = self.constraints(polynomials.names_of(gap), old)
        if not others or not all(each.degree for each in others):
            return bool(others)
        rows = [each.polynomial for each in others]
        if any(not polynomials.remainder(gap, row) or not polynomials.remainder(row, gap) for row in rows):
            return True
        if all(degree(row) == 1 for row in (gap, *rows)):
            return not polynomials.reduced(gap, rows)
        # One constraint, in however many forms, explains only what shares a factor with it.
        several = any(polynomials.remainder(row, rows[0]) for row in rows)
        return several or len(others[0].names) == 1 < others[0].degree

    def _rewrites_one_side(self, old: Equation, new: Equation, link: Link) -> Verdict:
        """Where one side stays as it was and the other is multiplied out or collected, that one must keep its value."""
        if (
            not old.is_sure
            or old.chain is new.chain
            or draws_on_others(" ".join(new.chain.before))
            or self._drift(old, new)
        ):
            return None
        for kept, was, now in (
            (old.left.tree == new.left.tree, old.right, new.right),
            (old.right.tree == new.right.tree, old.left, new.left),
        ):
            if kept and now.names and now.names <= was.names and is_near_miss(was, now, loosely=link is Link.REWRITTEN):
                gap = polynomials.difference(was.quotient, now.quotient)
                if (
                    gap
                    and not self.may_explain(gap, old)
                    and (not old.degree or polynomials.remainder(new.polynomial, old.polynomial))
                ):
                    return f"{now} is not {was}: {counter_example(was, now)}"
        return None

    def is_refuted(self, claim: Equation, old: Equation | None = None) -> bool:
        """Whether it fails wherever `old` and all else that is known of its variables hold."""
        premises, names = [old] if old else [], set(claim.names)
        while more := [each for each in self.known if each.names & names and each not in premises]:
            premises += more
            names.update(*(each.names for each in more))
        if not all(each.is_sure for each in premises) or (premises and self.setting.has_complex_numbers):
            return False
        return bool(refutes(premises, claim))

    def _fits_witnesses(self, old: Equation, new: Equation, link: Link) -> Verdict:
        """An equation said to be the last one in another form must share solutions with it."""
        if old.chain is new.chain or old.is_finished or new.names != old.names or not new.is_sure:
            return None
        if len(new.names) == 1 and (new.solution or new.degree == 1 or (old.degree and new.degree)):
            return None  # its roots were tried exactly
        if not old.step and link is not Link.REWRITTEN:
            return None
        lead = " ".join(new.chain.before)
        if draws_on_others(lead) or (old.step and _UNSTATED_FACT.search(lead)):
            return None
        if self._drift(old, new) > Fraction(1, 100) or old.chain.is_alternative:
            return None
        if len(new.names) > 1 and (FIGURE.search(f"{old} {new}") or self.setting.ties_angles(new.left, new.right)):
            return None
        if link is Link.DEDUCED and not (is_bare_inference(new.chain.before) and self.unread.isdisjoint(new.names)):
            return None
        if link is Link.NEXT_LINE and len(new.names) > 1:
            return None
        if self.setting.has_inverse:
            return None
        if not self.setting.may_accuse(old.chain, old.left, old.right):
            return None
        if old.is_sure and are_at_odds(old, new) and (is_only_algebra(lead) or self.is_refuted(new, old)):
            return f"it has other solutions than {old}"
        return None

    def _fits_substitution(self, new: Equation) -> Verdict:
        """What comes of putting one known equation into another must hold wherever they all do."""
        lead = " ".join(new.chain.before).rstrip(" .").rpartition(" . ")[2]
        if not _SUBSTITUTED.search(lead) or new.chain.sides[0] is not new.left or self._drift(new, *self.known):
            return None
        if FIGURE.search(str(new)) or not self.unread.isdisjoint(new.names) or re.search("formula|law|theorem", lead):
            return None
        given = {each.subject: each.names - {each.subject} for each in self.known if each.subject}
        for host in reversed(self.known):
            gone = host.names - new.names
            if not gone or host.solution or not gone <= given.keys() or host.subject in gone:
                continue
            if (host.names - gone).union(*(given[name] for name in gone)) == new.names:
                return f"it is not what {host} becomes" if self.is_refuted(new) else None
        return None

    def _fits_values(self, new: Equation) -> Verdict:
        """A first value for a variable must fit its latest equation, given the one value of each other variable."""
        (name,) = new.names
        old = next((each for each in reversed(self.known) if name in each.names), None)
        if name in self.values or not old or len(old.names) < 2 or not old.is_sure or old.chain.is_alternative:
            return None
        others = sorted(old.names - {name})
        if any(len(set(self.values.get(each, ()))) != 1 for each in others) or not self.unread.isdisjoint(old.names):
            return None
        values = {each: self.values[each][0] for each in others} | {name: new.solution and new.solution.value}
        holds = None if None in values.values() else old.holds(values)
        if holds is not False:
            return holds
        used = [new, old, *(each for each in self.known if each.solution and each.names <= old.names)]
        nodes = (node for each in used for node in each.left.nodes + each.right.nodes)
        may_be_rounded = any(places(node) or node.op in ("scaled", "degrees", "call", "div") for node in nodes)
        if may_be_rounded or (self.setting.is_story and (self.setting.measures or self.setting.has_percent)):
            return None
        return f"with {', '.join(f'{each} = {shown(values[each])}' for each in others)}, it does not satisfy {old}"

    def _fits_system(self, new: Equation, link: Link) -> Verdict:
        if new.degree != 1 or not self.system:
            return None
        rows = [each.polynomial for each in self.system]
        rest = polynomials.reduced(new.polynomial, rows)
        if not rest:
            return True if all(each.polynomial != new.polynomial for each in self.system) else None
        name, *others = new.names
        if degree(rest) or others or name in self.values or (not new.solution and len(self.system) < 2):
            return None
        if link not in DERIVED and not (link is Link.LISTED and self.last and self.last.solution):
            return None
        used = [each for each in self.system if name in each.names]
        involved = {other for each in used for other in each.names}
        if any(len(set(self.values.get(each, ()))) > 1 for each in involved):
            return None
        if self._drift(new, *self.system) or self._has_another_source(new, None):
            return None
        value = Fraction(polynomials.reduced({(name,): 1}, rows).get((), 0))
        if new.solution and is_excused(
            value, polynomials.root(new.polynomial), used[-1].left, new.solution, self.setting
        ):
            return None
        return f"{' and '.join(map(str, used[-2:]))}, with the lines before, makes {name} = {shown(value)}"


def _looks_drawn_from(old: Equation, new: Equation) -> bool:
    """Whether a line with no word of explanation is a step from the last, and not a second equation beside it."""
    if new.solution or old.step == 0:
        return True
    if old.left.tree == new.left.tree and old.right.literal and new.right.literal:
        return False  # 2x + 1 = 5, then 2x + 1 = -5
    if old.right.value == new.right.value == 0 and old.degree == new.degree == 1:
        return new.size < old.size - 1
    multiplied_out = any(piece.kind == "open" for piece in old.left.maths + old.right.maths)
    return new.size <= old.size + 2 or old.degree > 1 or multiplied_out


def _sizes(equation: Equation) -> dict[polynomials.Monomial, Fraction | int]:
    return {monomial: max(coefficient, -coefficient) for monomial, coefficient in equation.polynomial.items()}


def _why_not(old: Equation, name: str, value: Value) -> str:
    if old.degree == 1:
        return f"{old} makes {name} = {shown(polynomials.root(old.polynomial))}, not {shown(value)}"
    return f"{name} = {shown(value)} does not satisfy {old}"


def _has_own_letter(equation: Equation, others: list[Equation], names: frozenset[str]) -> bool:
    return bool(equation.names - names.union(*(each.names for each in others if each is not equation)))
