"""Whether a pupil's final answer rests on the false statements in the work."""

from enum import Enum, auto
from fractions import Fraction

from secondmark.maths.polynomials import divides
from secondmark.steps.assertions import Assertion
from secondmark.steps.expressions import quoted, real, shown
from secondmark.steps.leniencies import look_alike
from secondmark.steps.trail import Trail, is_among, numbers_on
from secondmark.steps.working import NUMERAL

_COMMON = frozenset(map(Fraction, (0, 1, 2, 3, 4, 10, 60, 100, 180, 360, 1000, 3600))) | {Fraction(1, 2)}
"""Numbers that come from a formula or a unit, and so need no source in the problem."""


class Reliance(Enum):
    RESTS = auto()
    FREE = auto()
    """The work reaches the answer without them."""

    UNCLEAR = auto()


def reliance_on(faults: list[Assertion], trail: Trail) -> Reliance:
    """Follows each false result through the lines that use it, and sees which lines reach the answer."""
    false = {trail.position(said): said for said in faults}
    lines = {trail.position(said): said for said in trail.assertions} | false
    flow = _Flow(trail)
    arrivals: list[Reliance] = []
    for position, said in sorted(lines.items()):
        flow.follow(said, is_false=position in false)
        if position in false and _ends_in_the_answer_miswritten(said, trail):
            return Reliance.FREE
        if not trail.states_the_answer(said.right):
            continue
        if flow.is_spoilt:
            arrivals.append(Reliance.RESTS)
        elif flow.is_traced and _is_worked(said, trail):
            arrivals.append(Reliance.FREE)
    if Reliance.FREE in arrivals:
        # A sound line before the last false route may meet the answer's value only by chance.
        return Reliance.FREE if arrivals[-1] is Reliance.FREE else Reliance.UNCLEAR
    return Reliance.RESTS if arrivals and not all(_may_be_misread(said, trail) for said in faults) else Reliance.UNCLEAR


class _Flow:
    """Which numbers and equations come from a false line, as the work is read from its top."""

    def __init__(self, trail: Trail) -> None:
        self.is_spoilt = False
        """Whether the chain in hand is false so far, or uses what came from a false line."""

        self.is_traced = False
        """Whether all the numbers that it starts from are the problem's, or were found soundly."""

        self._trail = trail
        self._last: Assertion | None = None
        self._spoilt: set[Fraction] = set()
        self._sound = {*trail.given, *_COMMON}
        self._astray: list[Assertion] = []

    def follow(self, said: Assertion, *, is_false: bool) -> None:
        if not is_false:
            self._astray = [old for old in self._astray if not _is_done_again(old, said, self._trail)]
        if not self._last or said.chain is not self._last.chain:
            self._start(said)
        self._last = said
        self.is_spoilt |= is_false
        if is_false and said.names:
            self._astray.append(said)
        if is_false and (truth := real(said.left.value)) is not None:
            self._sound.add(abs(truth))
        if (value := real(said.right.value)) is None:
            return
        if self.is_spoilt:
            self._spoilt.add(abs(value))
        else:
            self._spoilt.discard(abs(value))
            self._sound.add(abs(value))

    def _start(self, said: Assertion) -> None:
        sources = numbers_on(said.left)
        # A false result that is also one of the problem's numbers may be used as either.
        doubtful = self._spoilt & (sources if said.right.literal else sources | numbers_on(said.right))
        self.is_spoilt = bool(doubtful - self._trail.given) or any(old.names & said.names for old in self._astray)
        self.is_traced = not doubtful and (bool(said.names) or all(is_among(each, self._sound) for each in sources))


def _is_worked(said: Assertion, trail: Trail) -> bool:
    """Whether it works something out, and does not only repeat a number or give it a name."""
    if said.subject and said.right.literal:
        return any(not each.solution and each.names & said.names for each in trail.preceding(said))
    return not said.left.literal


def _ends_in_the_answer_miswritten(said: Assertion, trail: Trail) -> bool:
    """Whether a false chain starts from the answer's value, and ends in the answer but for one digit of several."""
    first, last = said.chain.sides[0], said.chain.sides[-1]
    truth = real(first.value) if first and not first.literal else real(said.left.value)
    if not last or not trail.is_answer(truth) or last.value in trail.after_chain(said.chain):
        return False
    written, answer = ("".join(NUMERAL.findall(text)) for text in (quoted(last.maths), trail.answer))
    return len(answer) > 2 and written != answer and look_alike(written, answer)


def _is_done_again(false: Assertion, said: Assertion, trail: Trail) -> bool:
    """Whether a later line takes the place of a false one, or starts again from a line before it."""
    if not said.names or said.chain is false.chain or said.solution:
        return False
    if false.degree and said.degree and divides(false.terms, said.terms):
        return False
    is_worked_out = false.right.literal or false.right.names
    if is_worked_out and said.left.tree == false.left.tree:
        return True
    earlier = trail.preceding(false)
    return any((each.left.tree, each.right.tree) == (said.left.tree, said.right.tree) for each in earlier)


def _may_be_misread(said: Assertion, trail: Trail) -> bool:
    """Whether it starts from a long number that comes from nowhere, and is much like one that is known."""
    if said.names:
        return False
    known = trail.before(said) | _COMMON
    strays = [
        node.text for node in said.left.nodes if node.value and node.op == "number" and not is_among(node.value, known)
    ]
    spellings = [text for text in map(shown, known - _COMMON) if len(text) > 1]
    return any(len(stray) > 2 and (text in stray or look_alike(stray, text)) for stray in strays for text in spellings)
