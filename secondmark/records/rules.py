"""How a question is to be marked."""

from typing import NamedTuple


class Rules(NamedTuple):
    """A rule that is None was not given, and is left to the batch's settings."""

    form: str | None = None
    tolerance: float | None = None
    """Relative."""
    margin: float | None = None
    """Absolute, in the key's unit."""
    require_unit: bool | None = None
    accept: tuple[str, ...] | None = None
    """Other right answers."""
    marks: tuple[float, ...] | None = None
    """One number for the question, or one for each part."""

    def over(self, others: "Rules") -> "Rules":
        """These rules, and the others where these are silent."""
        return Rules._make(theirs if ours is None else ours for ours, theirs in zip(self, others, strict=True))


NO_RULES = Rules()

CHOSEN = "chosen"
"""The form of an answer that was picked from a quiz's options, and so is right only in the key's own words."""
