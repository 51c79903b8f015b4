"""The filter says what the policy's table says, on both architectures."""

import struct

import pytest

from secondmark.sandbox.confinement import SYSTEM_CALLS
from secondmark.sandbox.seccomp import ALLOW, ARCHITECTURES, KILL, assemble


def decide(bpf, architecture, number, arguments=(0,) * 6):
    """Run classic BPF as the kernel would."""
    data = struct.pack("<II8x6Q", number, architecture, *arguments)
    position = value = 0
    while True:
        operation, yes, no, operand = struct.unpack_from("<HBBI", bpf, 8 * position)
        position += 1
        if operation == 0x06:
            return operand
        if operation == 0x20:
            (value,) = struct.unpack_from("<I", data, operand)
        else:
            position += yes if {0x15: value == operand, 0x35: value >= operand}[operation] else no


@pytest.mark.parametrize("machine", ARCHITECTURES)
def test_every_call_number_gets_its_rows_decision_and_the_rest_kill(machine):
    bpf, architecture = assemble(SYSTEM_CALLS, machine), ARCHITECTURES[machine]
    calls = {getattr(call, machine): call for call in SYSTEM_CALLS}
    for number in [*range(600), 0x40000000, 0xFFFFFFFF]:
        call = calls.get(number)
        expected = KILL if call is None else ALLOW if call.error is None else 0x50000 | call.error
        assert decide(bpf, architecture, number, (77,) * 6) == expected
        assert decide(bpf, 0x40000003, number) == KILL
        for value in call.only[1] if call and call.only else ():
            arguments = [77] * 6
            arguments[call.only[0]] = value
            assert decide(bpf, architecture, number, arguments) == ALLOW
            arguments[call.only[0]] += 1 << 32
            assert decide(bpf, architecture, number, arguments) == expected
