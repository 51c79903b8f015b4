"""A question with named blanks, `[p] and [q]`, whose answers Canvas and Blackboard join with commas."""

import re

from secondmark.files.exports.layout import in_parts
from secondmark.records.rows import Row

_BLANK = re.compile(r"(?<!\\sqrt)\[([A-Za-z_][\w-]*|\d)]")
_COMMA = re.compile(r"(?<!\\),")


def pieces_of(cell: str) -> list[str]:
    """What stood in each box. Canvas escapes a comma that was typed in one."""
    return [piece.replace("\\,", ",").strip() for piece in _COMMA.split(cell)]


def key_pieces(key: str, count: int) -> list[str]:
    """Empty unless a teacher's key is a list of that many."""
    splits = ([piece.strip() for piece in split] for split in (key.split(";"), key.split(", "), pieces_of(key)))
    return next((split for split in splits if len(split) == count and not key.startswith("(a)")), [])


def spell_out_blanks(row: Row) -> bool:
    """Makes each blank a part, so that they keep their order. False if the question has fewer than two."""
    fields = row.fields
    problem, pieces = fields.get("problem", ""), pieces_of(fields["answer"])
    if (blanks := len(set(_BLANK.findall(problem)))) < 2:
        return False
    keys = list(row.parts) or key_pieces(fields.get("key", ""), blanks)
    if blanks not in (len(keys), len(pieces)) and fields["answer"]:
        return False
    fields["problem"] = _BLANK.sub("____", problem)
    if len(pieces) == blanks:
        fields["answer"] = in_parts(pieces)
    if len(keys) == blanks:
        fields["key"] = in_parts(keys)
    return True
