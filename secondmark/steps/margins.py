"""Takes out what is written beside an equation: its number, and the operation that leads to the next line."""

import re
from dataclasses import replace
from itertools import pairwise

from secondmark.maths.identities import identical
from secondmark.maths.polynomials import divides
from secondmark.maths.tree import Node, minus
from secondmark.steps.chains import Chain
from secondmark.steps.expressions import Side, expanded, read, tree_of
from secondmark.steps.pieces import ENDS_OPERAND, Piece

_NUMBERED = re.compile(
    r"(?P<equation>[^=]+=[^=]*?[\w)])(?P<leader> *(?:[-–—.…]{2,} *)?)[(\[](?P<number>\d)[)\]](?: *[x×*] ?\d+)?"
)
_LETTER = re.compile(r"(?<![a-z\\])[a-z](?![a-z])")
_LONGEST_LINE = 120
_LONGEST_NOTE = 6


def without_numbering(steps: list[str]) -> list[str]:
    """`2x + y = 7 (1)`, where another is numbered too. With one letter and no space, `y = 3(2)` is a product."""
    found = {}
    for place, step in enumerate(steps):
        numbered = step.endswith((")", "]")) or "]" in step
        if numbered and len(step) < _LONGEST_LINE and (line := _NUMBERED.fullmatch(step)):
            letters = len(set(_LETTER.findall(line["equation"])))
            if letters > 1 or (letters and line["leader"]):
                found[place] = line
    if [line["number"] for line in found.values()][:2] != ["1", "2"]:
        return steps
    return [found[place]["equation"] if place in found else step for place, step in enumerate(steps)]


def drop_operations(chains: list[Chain]) -> None:
    """In `3x - 7 = 11 +7`, the `+7` is a note if the next line shows it done to both sides."""
    statements = [chain for chain in chains if chain.relations]
    for following, chain in pairwise(reversed(statements)):
        if len(chain.relations) > 1 or not (start := _start_of_a_note(chain.phrases[1].pieces)):
            continue
        if not chain.letters or not following.letters:
            continue
        shorter = replace(chain.phrases[1], pieces=chain.phrases[1].pieces[:start], whole=True)
        note = chain.phrases[1].pieces[start:]
        if (right := read(shorter)) and _is_done_next(note, chain, right, following):
            chain.phrases[1], chain.sides[1] = shorter, right


def _start_of_a_note(pieces: list[Piece]) -> int:
    """Where the side's last operation starts, with its bracket if it has one; or 0."""
    for place in range(len(pieces) - 2, max(len(pieces) - _LONGEST_NOTE, 0), -1):
        piece = pieces[place]
        if piece.typeset or piece.text == "^":
            return 0
        if piece.kind == "operator" or (piece.text == "x" and pieces[place + 1].kind == "number"):
            start = place - (pieces[place - 1].kind == "open")
            is_closed = (start < place) == (pieces[-1].kind == "close")
            return start if start and is_closed and pieces[start - 1].kind in ENDS_OPERAND else 0
    return 0


def _is_done_next(note: list[Piece], chain: Chain, right: Side, following: Chain) -> bool:
    left, (new_left, new_right, *_) = chain.sides[0], following.sides
    if not left or not new_left or not identical(_applied(note, left), new_left.tree):
        return False
    if new_right and (as_written := chain.sides[1]):
        old, new = expanded(minus(left.tree, as_written.tree)), expanded(minus(new_left.tree, new_right.tree))
        if old and new and divides(old, new):
            return False
    is_set_off = note[0].kind == "open" or (note[0].spaced and not note[1].spaced)
    return is_set_off or bool(new_right and identical(_applied(note, right), new_right.tree))


def _applied(note: list[Piece], side: Side) -> Node:
    sign, *rest = note[1:-1] if note[0].kind == "open" else note
    operand = tree_of(rest) or Node("symbol", (), "?")
    if sign.text == "-":
        return minus(side.tree, operand)
    return Node({"+": "add", "/": "div", "÷": "div"}.get(sign.text, "mul"), (side.tree, operand))
