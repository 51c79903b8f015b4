"""What one program may use."""

from dataclasses import dataclass

from secondmark.errors import InputError

# Below these a sound program cannot start; above them the kernel's timers and counters overflow.
_RANGES = {
    "cpu_seconds": (0.05, 86_400),
    "wall_seconds": (0.05, 86_400),
    "memory_mb": (8, 1_048_576),
    "output_kb": (1, 1_048_576),
}


@dataclass(frozen=True)
class Limits:
    """Passing one stops the program, with the status `cpu_limit`, `timeout`, `memory_limit` or `output_limit`."""

    cpu_seconds: float = 5
    wall_seconds: float = 10
    memory_mb: float = 512
    """Address space, beyond what Python and the libraries loaded ahead already hold."""
    output_kb: float = 64
    """For each of stdout and stderr."""

    def __post_init__(self) -> None:
        for name, (least, most) in _RANGES.items():
            value = getattr(self, name)
            if not (isinstance(value, int | float) and least <= value <= most):
                raise InputError(f"The jail's limit {name} is {value!r}. Give a number from {least} to {most:,}.")
