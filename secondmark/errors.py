"""Faults, and the messages that name their cause and remedy."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple, Self


class Option(NamedTuple):
    """Something that a user can set, such as `decimal_mark`. As text it is spelt for the command line."""

    name: str
    is_file: bool = False

    def __str__(self) -> str:
        return "--" + self.name.replace("_", "-") + (" FILE" if self.is_file else "")


class Message(str):
    """Text for a person. It keeps its `parts`, so that the HTTP API can spell the options in them its own way."""

    parts: list[str | Option]
    field: str | None
    """The field of a row, or the input, that is at fault."""

    def __new__(cls, *parts: str | Option, field: str | None = None) -> Self:
        self = super().__new__(cls, "".join(map(str, parts)))
        self.parts, self.field = [], field
        for part in parts:
            if isinstance(part, Message):
                self.parts += part.parts
                self.field = self.field or part.field
            else:
                self.parts.append(part)
        return self


class SecondmarkError(Exception):
    """The root of every error that Secondmark raises on purpose."""

    def __init__(self, *parts: str | Option, field: str | None = None) -> None:
        self.message = Message(*parts, field=field)
        super().__init__(self.message)


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Bad input that is found meanwhile is the fault of this field."""
    try:
        yield
    except InputError as error:
        error.message.field = field
        raise


class InputError(SecondmarkError):
    """A file, a row or a setting cannot be used."""


class JailError(SecondmarkError):
    """The jail is missing or broken. Never a fault of the program that was to run in it."""


class FleetError(SecondmarkError):
    """Redis or the workers are missing, full or in use."""


class UnknownBatchError(SecondmarkError):
    """No such batch, or it belongs to another tenant."""


class BatchStoppedError(SecondmarkError):
    """A batch was paused or cancelled before its end. What it finished is kept."""


class ConflictError(SecondmarkError):
    """The request does not fit the state that the batch is in."""


class StateInUseError(FleetError):
    """Another command holds the state folder."""

    def __init__(self, message: str, redis_url: str | None = None) -> None:
        super().__init__(message)
        self.redis_url = redis_url
