"""The shape of an answer: how it is written, apart from its value."""

from collections.abc import Hashable

from secondmark.answers.forms import FORMS
from secondmark.answers.reader import read


def shape_of(text: str, decimal_mark: str | None = None) -> Hashable:
    """`72` and `£72.00` have one shape; `6x(2x+3)` and `3x(4x+6)` do not."""
    reading = read(text, decimal_mark or ".")
    return tuple(form.names for form in FORMS if form.fits(reading) and getattr(reading, "places", None) is None)
