"""A process that uses the sandbox under other conditions than the tests' own: `worker.py CONDITION...`.

Each line in is JSON: the arguments of a run, or null for `check`. Each line out is the receipt, or the message.
"""

import ctypes
import errno
import json
import os
import platform
import struct
import sys
from pathlib import Path

import secondmark
from secondmark.errors import JailError
from secondmark.sandbox import Limits, Sandbox, check, seccomp

libc = ctypes.CDLL(None, use_errno=True)
NEW_MOUNTS, NEW_USERS = 0x20000, 0x10000000
BIND, RECURSIVE, PRIVATE = 0x1000, 0x4000, 0x40000
OTHER_USER = 54321


def must(result):
    if result != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def root():
    os.setgroups([0, 4])


def root_without_admin():
    """As in a container that was given no extra capability."""
    root()
    must(libc.prctl(24, 21, 0, 0, 0))  # PR_CAPBSET_DROP, CAP_SYS_ADMIN: it takes effect on exec.
    os.execv(sys.executable, [sys.executable, __file__, *sys.argv[2:]])


def another_user():
    """If the project or its Python lies in root's home, open a way to it that only this process sees."""
    needed = sorted({Path(path).resolve() for path in (sys.base_prefix, sys.prefix, Path(secondmark.__path__[0]))})
    closed = {folder for path in needed for folder in path.parents if not folder.stat().st_mode & 1}
    if closed:
        must(libc.unshare(NEW_MOUNTS))
        must(libc.mount(None, b"/", None, RECURSIVE | PRIVATE, None))
        held = {path: os.open(path, os.O_PATH) for path in needed if closed & set(path.parents)}
        for folder in filter(Path.exists, sorted(closed)):
            must(libc.mount(b"tmpfs", bytes(folder), b"tmpfs", 0, b"mode=755"))
        for path, descriptor in held.items():
            path.mkdir(parents=True, exist_ok=True)
            must(libc.mount(b"/proc/self/fd/%d" % descriptor, bytes(path), None, BIND | RECURSIVE, None))
    os.setgroups([])
    os.setgid(OTHER_USER)
    os.setuid(OTHER_USER)
    must(libc.prctl(4, 1, 0, 0, 0))  # PR_SET_DUMPABLE, as a process that began as this user is.


def this_user():
    pass


def rootless():
    """Root of a user namespace with no other user, as in a rootless container."""
    user, group = os.geteuid(), os.getegid()
    must(libc.unshare(NEW_USERS))
    Path("/proc/self/setgroups").write_text("deny")
    Path("/proc/self/uid_map").write_text(f"0 {user} 1")
    Path("/proc/self/gid_map").write_text(f"0 {group} 1")


def no_user_namespaces():
    rootless()
    # Each user namespace has its own copy of this setting, so the host's is untouched.
    Path("/proc/sys/user/max_user_namespaces").write_text("0")


def container_profile():
    """Refuse mounts, as Docker's default seccomp profile does."""
    refused = [
        seccomp.Syscall("mount", 165, 40, error=errno.EPERM),
        seccomp.Syscall("pivot_root", 155, 41, error=errno.EPERM),
    ]
    bpf = seccomp.assemble(refused, platform.machine(), otherwise=seccomp.ALLOW)
    code = ctypes.create_string_buffer(bpf)
    must(libc.prctl(38, 1, 0, 0, 0))  # PR_SET_NO_NEW_PRIVS
    must(libc.prctl(22, 2, struct.pack("HP", len(bpf) // 8, ctypes.addressof(code)), 0, 0))


def main():
    for condition in sys.argv[1:]:
        globals()[condition]()
    sandboxes = {}
    for order in map(json.loads, sys.stdin):
        try:
            if order is None:
                reply = check()
            else:
                limits = Limits(**order["limits"])
                sandbox = sandboxes.setdefault(limits, Sandbox(limits=limits, size=1))
                reply = sandbox.run(order["program"]).model_dump()
        except JailError as error:
            reply = f"JailError: {error}"
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
