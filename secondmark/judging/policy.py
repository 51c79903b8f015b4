"""The settings that decisions depend on."""

from secondmark.records.base import Record
from secondmark.records.rules import Rules

REVIEW_SHARE = 0.7
"""A winner with less than this share of the valid votes is shown to a person."""

LEAD_TO_MARK_WRONG = 3
"""The lead that a solved answer needs before it marks a pupil wrong, or confirms a challenged key."""

EXTRA_LEAD_WITHOUT_RECEIPT = 2
"""Solutions alone share one model's blind spots, so they must lead by this many more."""

FAILED_PROGRAMS = 2
"""After this many programs with no valid receipt among them, no more are asked for."""

CHALLENGERS = 3
"""How many pupils must give the same answer before it can challenge the reference."""


class Policy(Record):
    can_solve: bool = True
    """False when there is no model, or no jail for the verifier's programs."""
    verifier: bool = True
    audit: bool = True
    samples: int | None = None
    methods: tuple[str, ...] = ()
    early_stop: bool = False
    """Whether `samples` is only an upper bound."""
    lead: int = 2
    max_calls: int = 10
    tolerance: float = 1e-6
    require_unit: bool = False
    form: str | None = None

    @property
    def rules(self) -> Rules:
        """For the questions that have none of their own."""
        return Rules(form=self.form, tolerance=self.tolerance, require_unit=self.require_unit)

    @property
    def triage(self) -> bool:
        return self.samples is None and not self.methods

    @property
    def fixed(self) -> bool:
        """Whether this is plain self-consistency: all the samples are drawn, and each vote counts the same."""
        return self.samples is not None and not self.early_stop

    @property
    def most_programs(self) -> int:
        """Programs repeat their mistakes more than solutions do, so past this many a solution is the better buy."""
        return max(self.lead + 1, 3)

    @property
    def call_limit(self) -> int:
        """Solver, verifier and repair calls for one problem: room for every sample asked for, for programs,
        and for one solution drawn again within scope."""
        asked = self.samples or len(self.methods)
        return (
            max(self.max_calls, asked + 2 * FAILED_PROGRAMS * self.verifier + bool(self.samples and self.audit))
            if asked
            else self.max_calls
        )
