"""An answer as it is written, paired part by part with its key, for the tests of form."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from secondmark.answers.kinds import Amount, Formula, Ratio, Reading, Several, Statement
from secondmark.maths.equations import relations_in
from secondmark.maths.tree import Node, unsigned, variables
from secondmark.text.spelling import respell


class Written(NamedTuple):
    reading: Reading
    source: str
    """The whole answer, of which the reading may be one part."""

    @property
    def text(self) -> str:
        """Respelt, and without the working before the last equals sign."""
        return respell(self.source).rpartition("=")[2]

    @property
    def trees(self) -> list[Node]:
        return trees_of(self.reading)

    @property
    def scale(self) -> str:
        return self.reading.unit.scale if isinstance(self.reading, Amount) else ""

    @property
    def equation(self) -> Node | None:
        statements = (other.tree for other in (self.reading, *self.reading.others) if isinstance(other, Statement))
        return next((tree for tree in statements if tree.op == "chain" and tree.text == "="), None)


Test = Callable[[Written, Written], bool | None]
"""Whether an answer has a form, given the key. None where the form means nothing for that kind of answer."""


def trees_of(reading: Reading) -> list[Node]:
    """The maths that has a form: of a statement, the sides that are more than an unknown."""
    if isinstance(reading, Amount | Formula | Ratio):
        return [reading.tree]
    if isinstance(reading, Statement):
        sides = [side for link in relations_in(reading.tree) for side in link.args]
        return [side for side in sides if side.op != "symbol" and unsigned(side).text != "inf"]
    return []


def of_maths(test: Callable[[Node], bool]) -> Test:
    return lambda answer, _: all(map(test, answer.trees)) if answer.trees else None


def of_algebra(test: Callable[[Node], bool]) -> Test:
    """For a form that only an expression with letters can have."""
    return lambda answer, key: of_maths(test)(answer, key) if any(map(variables, key.trees)) else None


def of_numbers(test: Callable[[Node], bool]) -> Test:
    """For a way to write a number that has no percent sign, no remainder, and no word such as million."""

    def fits(answer: Written, key: Written) -> bool | None:
        if any(map(variables, key.trees + answer.trees)):
            return None
        is_in_pieces = has_remainder(answer.reading) or (isinstance(answer.reading, Amount) and answer.reading.pieces)
        if is_in_pieces or (answer.scale and (answer.scale == "%" or answer.scale != key.scale)):
            return False
        return of_maths(test)(answer, key)

    return fits


def has_remainder(reading: Reading) -> bool:
    return isinstance(reading, Several) and reading.shape == "remainder"


def paired(
    key: Reading, answer: Reading, partner: Callable[[list[Reading], Reading], Reading | None], *, ratios: bool
) -> Iterator[tuple[Reading, Reading]]:
    """Each part of the answer with its part of the key, both read as the same kind where they can be."""
    ours, theirs = (_faces(side, ratios) for side in (key, answer))
    alike = (pair for pair in product(ours, theirs) if type(pair[0]) is type(pair[1]))
    key, answer = next((pair for pair in alike if not isinstance(pair[0], Statement)), (ours[0], theirs[0]))
    if isinstance(answer, Several) and not has_remainder(answer) and not isinstance(key, Statement):
        candidates = key.parts if isinstance(key, Several) and not has_remainder(key) else [key]
        for part in answer.parts:
            if found := partner(candidates, part):
                yield from paired(found, part, partner, ratios=ratios)
    elif isinstance(key, Several) and key.shape in ("or", "list") and isinstance(answer, Amount | Formula):
        if found := partner(key.parts, answer):
            yield found, answer
    else:
        yield key, answer


def _faces(reading: Reading, ratios: bool) -> list[Reading]:
    """In a question about ratios, 2:30 is no time of day."""
    faces = [reading, *reading.others]
    return [face for face in faces if isinstance(face, Ratio) and ratios] + faces
