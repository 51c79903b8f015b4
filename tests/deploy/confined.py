"""`confined.py PROFILE COMMAND...` runs a command under a container's seccomp profile, by libseccomp as runc does."""

import ctypes
import json
import os
import sys
from pathlib import Path

ALLOW, ERRNO, EQUAL = 0x7FFF0000, 0x00050000, 4


class Comparison(ctypes.Structure):
    _fields_ = [("index", ctypes.c_uint), ("op", ctypes.c_int), ("a", ctypes.c_uint64), ("b", ctypes.c_uint64)]


def confine(profile):
    """Loading the filter also sets no-new-privileges."""
    library = ctypes.CDLL("libseccomp.so.2")
    library.seccomp_init.restype = ctypes.c_void_p
    assert profile["defaultAction"] == "SCMP_ACT_ERRNO"
    context = ctypes.c_void_p(library.seccomp_init(ERRNO | profile["defaultErrnoRet"]))
    for rule in profile["syscalls"]:
        arguments = rule.get("args", [])
        assert rule["action"] == "SCMP_ACT_ALLOW"
        assert all(argument["op"] == "SCMP_CMP_EQ" for argument in arguments)
        tests = (Comparison * len(arguments))(*(Comparison(a["index"], EQUAL, a["value"]) for a in arguments))
        for name in rule["names"]:
            number = library.seccomp_syscall_resolve_name(name.encode())
            assert number != -1, f"no system call is named {name}"
            assert library.seccomp_rule_add_array(context, ALLOW, number, len(tests), tests) == 0
    assert library.seccomp_load(context) == 0


if __name__ == "__main__":
    confine(json.loads(Path(sys.argv[1]).read_text()))
    os.execvp(sys.argv[2], sys.argv[2:])
