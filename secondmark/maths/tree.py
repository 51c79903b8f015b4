"""The tree that the grammar builds from a piece of maths.

| `op` | `args` | `text` |
|---|---|---|
| `number` | none; `value` is exact | the digits, without separators: `1250`, `0.50`, `5e-3`, `0.1‾6` |
| `mixed` | whole, numerator, denominator | |
| `symbol` | none | `x`, `x_1`, `alpha` |
| `constant` | none | `pi`, `e`, `i`, `inf` |
| `add`, `mul` | two or more; `a - b` is `add(a, neg(b))` | |
| `div` | two | `/` for a fraction, `÷` for a division |
| `pow` | two | |
| `neg`, `pm`, `mp` (± and ∓), `degrees` | one | |
| `scaled` | one; `value` is the factor | `%`, `万`, `million` |
| `call` | the arguments | `sqrt`, `root`, `abs`, `factorial`, `sin`, `log`, `mod`; `f` for an unknown function |
| `sum`, `prod` | term, first, last; in the term the index is an `index` node | the index |
| `ratio` | two or more | |
| `chain` | two or more sides | the signs between them, spaced: `=`, `= ≈`, `< ≤`, `≠`, `∈` |
| `and`, `or`, `∪`, `∩`, `list` | two or more | |
| `brackets` | the items | the two brackets: `()`, `[)`, `{}` |
| `such` | variable, condition (set-builder notation) | |
| `matrix` | rows, each a `list` | |
| `dots` | none (an ellipsis) | |

Brackets that only group leave no node.
"""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple


class Node(NamedTuple):
    op: str
    args: tuple["Node", ...] = ()
    text: str = ""
    value: Fraction | None = None


def number(value: Fraction | int) -> Node:
    return Node("number", (), "", Fraction(value))


def minus(left: Node, right: Node) -> Node:
    return Node("add", (left, Node("neg", (right,))))


def unsigned(tree: Node) -> Node:
    return unsigned(tree.args[0]) if tree.op == "neg" else tree


def walk(tree: Node) -> Iterator[Node]:
    """Every node of the tree, each before its children."""
    pending = [tree]
    while pending:
        node = pending.pop()
        yield node
        pending.extend(node.args)


def variables(tree: Node) -> frozenset[str]:
    return frozenset(node.text for node in walk(tree) if node.op == "symbol")


def substitute(tree: Node, names: Mapping[str, Node]) -> Node:
    """The tree with the named variables, or constants, replaced."""
    if tree.op in ("symbol", "constant"):
        return names.get(tree.text, tree)
    return tree._replace(args=tuple(substitute(arg, names) for arg in tree.args)) if tree.args else tree


def branches(tree: Node) -> list[Node]:
    """The tree itself or, where it holds ±, the tree with the upper signs and the tree with the lower ones."""

    def choose(node: Node, negative: str) -> Node:
        args = tuple(choose(arg, negative) for arg in node.args)
        if node.op in ("pm", "mp"):
            return Node("neg", args) if node.op == negative else args[0]
        return node._replace(args=args)

    if any(node.op in ("pm", "mp") for node in walk(tree)):
        return [choose(tree, "mp"), choose(tree, "pm")]
    return [tree]


def outline(tree: Node) -> str:
    """Text that two trees share when they differ only in spelling and in the order of terms and factors."""
    if tree.op == "number" and tree.value is not None:
        return f"{tree.value.numerator:x}/{tree.value.denominator:x}"
    parts = [outline(arg) for arg in tree.args]
    if tree.op in ("add", "mul", "and", "or", "∪", "∩") or tree.text in ("=", "≠", "⊥", "∥", "{}"):
        parts.sort()
    return f"{tree.op}{'' if tree.op == 'div' else tree.text}({','.join(parts)})"
