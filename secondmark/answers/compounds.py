"""One amount that is written in several units, such as 2 h 30 min."""

from fractions import Fraction

from secondmark.answers.kinds import Amount
from secondmark.answers.trees import reading_of
from secondmark.maths.evaluation import add, multiply
from secondmark.maths.grammar import parse_tokens
from secondmark.maths.quantities import BARE, convert, read_unit
from secondmark.maths.tree import Node, number
from secondmark.text.tokens import Token

_SMALLER = {"元": "角", "块": "角", "米": "分米", "点": "分"}
_UNSAID = {
    **dict.fromkeys(["foot", "feet", "ft", "'"], "inch"),
    **dict.fromkeys(["hour", "hours", "hr", "hrs"], "min"),
    **dict.fromkeys(["minute", "minutes", "min", "mins"], "sec"),
}
"""The smaller unit that speech leaves out, as in 6 foot 2."""

_OF_ARC = {"分": "'", "秒": '"', "minutes": "'", "seconds": '"'}


def in_several_units(tokens: list[Token]) -> Amount | None:
    """2 h 30 min, 3元5角, 5 ft 3 in, 1 m + 20 cm"""
    if len(tokens) == 5 and tokens[2].text == "+" and len(tokens[1].text + tokens[4].text) > 2:
        tokens = tokens[:2] + tokens[3:]
    if not 3 <= len(tokens) <= 8 or tokens[0].kind != "number" or tokens[2].kind != "number":
        return None
    if len(tokens) == 3 and tokens[1].text in _SMALLER and len(tokens[2].text) == 1:
        tokens = [*tokens, Token("word", _SMALLER[tokens[1].text])]
    if (
        len(tokens) == 3
        and tokens[1].text in _UNSAID
        and (len(tokens[2].text) == 2 or _UNSAID[tokens[1].text] == "inch")
    ):
        tokens = (
            [*tokens, Token("word", _UNSAID[tokens[1].text])] if tokens[2].spaced or tokens[1].text != "ft" else tokens
        )
    if len(tokens) % 2 or any(token.kind != "number" for token in tokens[::2]):
        return None
    amounts = []
    for count, name in zip(tokens[::2], tokens[1::2], strict=True):
        unit, after = read_unit([name._replace(text=name.text.removesuffix("零"))])
        reading = reading_of(parse_tokens([count]), unit)
        if after or not isinstance(reading, Amount):
            return None
        amounts.append(reading)
    if [token.text for token in tokens[1:4:2]] == ["h", "m"]:
        amounts[1].unit = read_unit([Token("word", "min")])[0]
    if tokens[1].text in ("°", "度", "degrees"):
        for amount, name in zip(amounts[1:], tokens[3::2], strict=True):
            amount.unit = read_unit([Token("sign", _OF_ARC.get(name.text, name.text))])[0]
    return compound(amounts)


def compound(amounts: list[Amount]) -> Amount | None:
    """The sum of amounts in ever smaller units of one kind, or of a whole number and a fraction."""
    first = amounts[0]
    if len(amounts) == 2 and first.places == 0 and first.unit == BARE and amounts[1].tree.op == "div":
        total = add(first.value, amounts[1].value)
        is_proper = type(total) is Fraction and first.value > 0 and first.value < total < first.value + 1
        return Amount(total, Node("mixed", (first.tree, *amounts[1].tree.args)), amounts[1].unit) if is_proper else None
    for measure in first.unit.measures:
        total, size = first.value, Fraction(1)
        for amount in amounts[1:]:
            sizes = [convert(Fraction(1), other, measure) for other in amount.unit.measures]
            smaller = [found for found in sizes if type(found) is Fraction and 0 < found < size]
            if not smaller:
                break
            size = smaller[0]
            total = add(total, multiply(amount.value, size))
        else:
            return (
                Amount(total, number(total), first.unit._replace(measures=(measure,)), pieces=tuple(amounts))
                if type(total) is Fraction
                else None
            )
    return None
