"""Faults. Each message names the cause and the remedy, and is shown to the user as it is."""


class SecondmarkError(Exception):
    """The root of every error that Secondmark raises on purpose."""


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
