"""The query parameters: all that a caller may choose. The endpoint, prompts, tenant and limits are the operator's."""

import codecs
from contextlib import suppress
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, field_validator

from secondmark.errors import InputError, Option
from secondmark.records.rows import Job
from secondmark.settings import Settings

Chosen = tuple[tuple[str, Any], ...]

_MOST = 10**15  # Lua holds counts as doubles.
# No file is saved in these, and some take quadratic time.
_NOT_FOR_FILES = {"idna", "punycode", "unicode-escape", "raw-unicode-escape"}


def _setting(name: str, **limits: Any) -> Any:
    """Left out, it has the server's value."""
    return Field(None, description=Settings.model_fields[name].description, **limits)


class Parameters(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, use_attribute_docstrings=True)


class Budgets(Parameters):
    budget_calls: int | None = _setting("budget_calls", ge=1, le=_MOST)
    budget_tokens: int | None = _setting("budget_tokens", ge=1, le=_MOST)
    budget_money: float | None = _setting("budget_money", gt=0, le=_MOST)

    def chosen(self, operators: Settings) -> Chosen:
        """The settings that were given. Raises InputError for a budget above the operator's."""
        for name in Budgets.model_fields:
            asked, most = getattr(self, name), getattr(operators, name)
            if asked is not None and most is not None and asked > most:
                raise InputError(Option(name), f" may be at most {most} on this server.")
        return tuple((name, value) for name, value in self if value is not None and name in CallerSettings.model_fields)


class CallerSettings(Budgets):
    samples: int | None = _setting("samples", ge=1, le=1024)
    methods: str | None = _setting("methods", max_length=200)
    early_stop: bool | None = _setting("early_stop")
    lead: int | None = _setting("lead", ge=1, le=64)
    max_calls: int | None = _setting("max_calls", ge=1, le=1024)
    no_verifier: bool | None = _setting("no_verifier")
    no_audit: bool | None = _setting("no_audit")
    temperature: float | None = _setting("temperature", ge=0, le=2)
    seed: int | None = _setting("seed", ge=0, le=_MOST)
    tolerance: float | None = _setting("tolerance", ge=0, lt=1)
    require_unit: bool | None = _setting("require_unit")
    form: str | None = _setting("form", max_length=50)


class Single(CallerSettings):
    wait: bool = True
    """If false, answer 202 at once, with a batch of one row whose events can be followed."""
    decimal_mark: Literal[".", ","] | None = None
    """How the row writes decimals, unless it says so itself."""


class Upload(CallerSettings):
    job: Job
    column: list[Annotated[str, Field(pattern="=")]] = []
    """Take a field from this column, as FIELD=HEADER: answer=Response. It may be repeated."""
    decimal_mark: Literal[".", ","] | None = None
    """How the file writes decimals."""
    encoding: str | None = Field(None, pattern=r"^[A-Za-z0-9_-]{1,40}$")
    """The file's encoding, if it is not UTF-8; such as cp1252 or gb18030."""
    sheet: str | None = None
    """The worksheet to read."""

    @field_validator("encoding")
    @classmethod
    def _for_files(cls, name: str) -> str:
        with suppress(LookupError, UnicodeError):
            if "a".encode(name) and codecs.lookup(name).name not in _NOT_FOR_FILES:
                return name
        raise ValueError("no such encoding is known. Try utf-8, cp1252 or gb18030")
