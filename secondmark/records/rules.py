"""How a question is to be marked."""

from typing import NamedTuple


class Rules(NamedTuple):
    """A rule that is None was not given, and is left to the batch's settings."""

    form: str | None = None
    tolerance: float | None = None
    require_unit: bool | None = None

    def over(self, others: "Rules") -> "Rules":
        """These rules, and the others where these are silent."""
        return Rules._make(theirs if ours is None else ours for ours, theirs in zip(self, others, strict=True))
