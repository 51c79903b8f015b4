"""Turn a table of system calls into a seccomp filter.

nsjail's own filter would bind the parent too, which must fork. So each program's process installs this one itself.
"""

import struct
from collections.abc import Iterable
from typing import NamedTuple

ARCHITECTURES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}

_LOAD, _JUMP_IF_EQUAL, _RETURN = 0x20, 0x15, 0x06
_KILL, _FAIL, _ALLOW = 0x80000000, 0x00050000, 0x7FFF0000
# Offsets in the kernel's `struct seccomp_data`. Both architectures are little-endian.
_NUMBER, _ARCHITECTURE, _ARGUMENTS = 0, 4, 16


class Call(NamedTuple):
    name: str
    x86_64: int
    aarch64: int | None
    only: tuple[int, tuple[int, ...]] | None = None
    """An argument's position, and the values that it may have."""
    error: int | None = None


def assemble(calls: Iterable[Call], machine: str) -> bytes:
    """Classic BPF that kills the process for any other call, or for another architecture's numbering."""
    code = [
        _step(_LOAD, _ARCHITECTURE),
        _step(_JUMP_IF_EQUAL, ARCHITECTURES[machine], yes=1),
        _step(_RETURN, _KILL),
        _step(_LOAD, _NUMBER),
    ]
    numbered = [(number, call) for call in calls if (number := getattr(call, machine)) is not None]
    for number, call in numbered:
        if call.error is not None:
            refusal = _refusal(call.error, call.only)
            code += [_step(_JUMP_IF_EQUAL, number, no=len(refusal)), *refusal]
    code += _allow_any_of([number for number, call in numbered if call.error is None], otherwise=_KILL)
    return b"".join(code)


def _refusal(error: int, only: tuple[int, tuple[int, ...]] | None) -> list[bytes]:
    if only is None:
        return [_step(_RETURN, _FAIL | error)]
    position, values = only
    low = _ARGUMENTS + 8 * position
    return [
        _step(_LOAD, low + 4),
        _step(_JUMP_IF_EQUAL, 0, no=1 + len(values)),
        _step(_LOAD, low),
        *_allow_any_of(list(values), otherwise=_FAIL | error),
    ]


def _allow_any_of(values: list[int], otherwise: int) -> list[bytes]:
    tests = [_step(_JUMP_IF_EQUAL, value, yes=len(values) - index) for index, value in enumerate(values)]
    return [*tests, _step(_RETURN, otherwise), _step(_RETURN, _ALLOW)]


def _step(operation: int, operand: int, yes: int = 0, no: int = 0) -> bytes:
    return struct.pack("<HBBI", operation, yes, no, operand)
