"""Vectors written with i, j and k."""

from fractions import Fraction

from secondmark.answers.kinds import Amount, Reading, Several
from secondmark.maths.evaluation import NoValue, add, evaluate, multiply, same_value
from secondmark.maths.tree import Node, number, substitute, variables


def as_column(tree: Node) -> tuple[Reading, ...]:
    """The vector 3i - 4j by its components; nothing for any other formula."""
    names = variables(tree)
    if "j" not in names or names - {"j", "k"}:
        return ()

    def at(*sizes: int) -> Node:
        return substitute(tree, dict(zip("ijk", map(number, sizes), strict=True)))

    components = [at(1, 0, 0), at(0, 1, 0), at(0, 0, 1)]
    try:
        values = [evaluate(component) for component in components]
        if not same_value(evaluate(at(2, 3, 5)), add(*map(multiply, values, map(Fraction, (2, 3, 5))))):
            return ()
    except NoValue:
        return ()
    parts: list[Reading] = [
        Amount(value, number(value) if type(value) is Fraction else component)
        for value, component in zip(values, components, strict=True)
    ]
    return (Several(parts[: 2 + ("k" in names)], "matrix"),)
