"""Turn a table of system calls into a seccomp filter.

nsjail's own filter would bind the parent too, which must fork. So each program's process installs this one itself.
"""

import struct
from collections.abc import Iterable
from typing import NamedTuple

ARCHITECTURES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}

_LOAD, _JUMP_IF_EQUAL, _JUMP_IF_AT_LEAST, _RETURN = 0x20, 0x15, 0x35, 0x06
KILL, _FAIL, ALLOW = 0x80000000, 0x00050000, 0x7FFF0000
# Offsets in the kernel's `struct seccomp_data`. Both architectures are little-endian.
_NUMBER, _ARCHITECTURE, _ARGUMENTS = 0, 4, 16


class Syscall(NamedTuple):
    name: str
    x86_64: int
    aarch64: int | None
    only: tuple[int, tuple[int, ...]] | None = None
    """An argument's position, and the values that it may have."""
    error: int | None = None


def assemble(calls: Iterable[Syscall], machine: str, otherwise: int = KILL) -> bytes:
    """Classic BPF for these calls. Another architecture's numbering always kills the process."""
    rules = {getattr(call, machine): _rule(call) for call in calls if getattr(call, machine) is not None}
    ranges: list[tuple[int, list[bytes]]] = []
    for number in range(max(rules) + 2):
        rule = rules.get(number, [_step(_RETURN, otherwise)])
        if not ranges or rule != ranges[-1][1]:
            ranges.append((number, rule))
    head = [
        _step(_LOAD, _ARCHITECTURE),
        _step(_JUMP_IF_EQUAL, ARCHITECTURES[machine], yes=1),
        _step(_RETURN, KILL),
        _step(_LOAD, _NUMBER),
    ]
    return b"".join(head + _search(ranges))


def _search(ranges: list[tuple[int, list[bytes]]]) -> list[bytes]:
    """A binary search, since on installing a filter the kernel runs it for every call there is."""
    if len(ranges) == 1:
        return ranges[0][1]
    middle = len(ranges) // 2
    below = _search(ranges[:middle])
    return [_step(_JUMP_IF_AT_LEAST, ranges[middle][0], yes=len(below)), *below, *_search(ranges[middle:])]


def _rule(call: Syscall) -> list[bytes]:
    if call.error is None:
        return [_step(_RETURN, ALLOW)]
    if call.only is None:
        return [_step(_RETURN, _FAIL | call.error)]
    position, values = call.only
    low_half = _ARGUMENTS + 8 * position
    return [
        _step(_LOAD, low_half + 4),
        _step(_JUMP_IF_EQUAL, 0, no=1 + len(values)),
        _step(_LOAD, low_half),
        *(_step(_JUMP_IF_EQUAL, value, yes=len(values) - index) for index, value in enumerate(values)),
        _step(_RETURN, _FAIL | call.error),
        _step(_RETURN, ALLOW),
    ]


def _step(operation: int, operand: int, yes: int = 0, no: int = 0) -> bytes:
    return struct.pack("<HBBI", operation, yes, no, operand)
