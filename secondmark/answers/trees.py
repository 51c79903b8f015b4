"""The kind of answer that a parsed piece of maths is: a number, a formula, a statement, a ratio or several."""

from dataclasses import replace

from secondmark.answers.kinds import Amount, Formula, Ratio, Reading, Several, Statement, Words
from secondmark.answers.vectors import as_column
from secondmark.maths.equations import as_statement
from secondmark.maths.evaluation import NoValue, evaluate
from secondmark.maths.quantities import Unit
from secondmark.maths.tree import Node, branches, outline, walk


def as_written(tree: Node) -> tuple[int | None, int]:
    """The decimal places and significant figures of a number that is written out."""
    if tree.op == "neg":
        return as_written(tree.args[0])
    if tree.op == "number" and "‾" not in tree.text and "_" not in tree.text:
        digits, _, exponent = tree.text.partition("e")
        return len(digits.partition(".")[2]) - int(exponent or 0), len(digits.replace(".", "").lstrip("0"))
    if tree.op == "mul" and len(tree.args) == 2 and tree.args[1].op == "pow" and tree.args[1].args[0].value == 10:
        (places, figures), power = as_written(tree.args[0]), tree.args[1].args[1]
        digits = power.args[0].text if power.op == "neg" else power.text
        if places is not None and digits.isdigit() and len(digits) < 4:
            return places + (int(digits) if power.op == "neg" else -int(digits)), figures
    return None, 0


def reading_of(tree: Node, unit: Unit) -> Reading:
    if tree.op == "number":
        return Amount(tree.value, tree, unit, *as_written(tree))
    if tree.op in ("chain", "and", "or", "∪", "∩", "∖", "such", "brackets"):
        if statement := as_statement(tree):
            is_point = tree.op == "brackets" and tree.text == "()" and all(n.text != "inf" for n in walk(tree))
            point = Several([reading_of(arg, unit) for arg in tree.args], "()") if is_point else None
            return replace(point, others=(Statement(statement),)) if point else Statement(statement)
        if tree.op == "brackets" and tree.text in ("()", "{}"):
            parts = [reading_of(arg, unit) for arg in tree.args]
            return Several(parts, "()" if tree.text == "()" else "{}") if parts else Words("∅")
        return Words(outline(tree), "it is not a statement that can be tested")
    if tree.op == "mul" and tree.args[-1].op == "matrix":
        scaled = [[Node("mul", (*tree.args[:-1], cell)) for cell in row.args] for row in tree.args[-1].args]
        tree = Node("matrix", tuple(Node("list", tuple(row)) for row in scaled))
    if tree.op == "matrix":
        rows: list[Reading] = [Several([reading_of(cell, unit) for cell in row.args], "matrix") for row in tree.args]
        cells = [reading_of(cell, unit) for row in tree.args for cell in row.args]
        return Several(cells if len(rows) in (1, len(cells)) else rows, "matrix")
    nodes = list(walk(tree))
    ops = {node.op for node in nodes}
    if ops & {"matrix", "brackets", "chain", "such", "list", "and", "or", "∪", "∩", "∖"}:
        return Words(outline(tree), "it is not a single value")
    if ops & {"pm", "mp"}:
        return Several([reading_of(branch, unit) for branch in branches(tree)], "list")
    if "symbol" in ops or "dots" in ops:
        return Formula(tree, unit, others=as_column(tree) if any(node.text == "j" for node in nodes) else ())
    try:
        if tree.op != "ratio":
            return Amount(evaluate(tree), tree, unit, *as_written(tree))
        terms = [evaluate(term) for term in tree.args]
        quotient = (Amount(evaluate(tree), tree, unit),) if len(terms) == 2 and terms[1] else ()
        return Ratio(terms, tree, others=quotient)
    except NoValue:
        return Formula(tree, unit)
