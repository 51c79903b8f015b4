"""One equation of a piece of work, with what is worked out about it."""

from dataclasses import dataclass

from secondmark.maths.evaluation import Value, same_value
from secondmark.maths.tree import Node, branches
from secondmark.steps import polynomials
from secondmark.steps.chains import Chain
from secondmark.steps.lazy import lazy
from secondmark.steps.polynomials import Polynomial, degree
from secondmark.steps.sides import Side, real, value_of


@dataclass(eq=False)
class Equation:
    left: Side
    right: Side
    chain: Chain
    step: int
    """0 for the problem's own."""

    @lazy
    def names(self) -> frozenset[str]:
        return self.left.names | self.right.names

    @lazy
    def polynomial(self) -> Polynomial:
        """Zero wherever the equation holds. Empty if there is no such polynomial."""
        return polynomials.difference(self.left.quotient, self.right.quotient) or {}

    @lazy
    def degree(self) -> int:
        return degree(self.polynomial)

    @lazy
    def subject(self) -> str | None:
        """The variable that stands alone on one side, and is not on the other."""
        for one, other in ((self.left, self.right), (self.right, self.left)):
            if one.tree.op == "symbol" and one.tree.text not in other.names:
                return one.tree.text
        return None

    @lazy
    def solution(self) -> Side | None:
        """The number that the equation says its one variable is."""
        if self.subject is None or len(self.names) > 1:
            return None
        return self.right if self.left.names else self.left

    @lazy
    def is_sure(self) -> bool:
        """Whether it can be read in one way only."""
        return all(
            side.whole and not side.is_ambiguous and (side.labels <= {"$"} or side is self.solution)
            for side in (self.left, self.right)
        )

    @property
    def is_finished(self) -> bool:
        """Whether it gives its variable a number or a fraction, with nothing left to work out."""
        if self.solution is None:
            return False
        nodes = [node for node in self.solution.nodes if node.op not in ("number", "neg")]
        if len(nodes) == 1 and nodes[0].text == "/":
            return self.solution.value is None or real(self.solution.value) != round(real(self.solution.value) or 0)
        return bool(self.solution.literal) or all(node.op in ("call", "mixed", "constant") for node in nodes)

    @property
    def size(self) -> int:
        return len(self.left.nodes) + len(self.right.nodes)

    def holds(self, values: dict[str, Value]) -> bool | None:
        """Whether it holds at these values, on any reading."""
        verdict = None
        for left in self.left.readings:
            for right in self.right.readings:
                for pair in branches(Node("list", (left, right))):
                    one, other = (value_of(tree, values) for tree in pair.args)
                    if one is not None and other is not None:
                        if same_value(one, other):
                            return True
                        verdict = False
        return verdict

    def __str__(self) -> str:
        return f"“{self.left} = {self.right}”"
