"""The jail's whole policy: its user, namespaces, files, environment and system calls.

nsjail applies `configuration` once to a jail. Each program's process then applies `SYSTEM_CALLS` and its limits to
itself, before it reads the program.
"""

import errno
import json
import os
from pathlib import Path

from secondmark.sandbox.runtime import Runtime
from secondmark.sandbox.seccomp import Syscall

NOBODY = 65534
PACKAGES = "/packages"
PARENT = "/jail/parent.py"
OPEN_FILES = 64

_NSJAIL = f"""
mode: ONCE
log_level: WARNING
hostname: "jail"
cwd: "/"

clone_newnet: true
iface_no_lo: true
clone_newns: true
clone_newpid: true
clone_newipc: true
clone_newuts: true
mount_proc: false
keep_env: false
keep_caps: false

# Objects without a hash of their own are ordered by address, so a run repeats only if addresses do. Random
# addresses would protect nothing: the program is arbitrary code already.
persona_addr_no_randomize: true

# The parent lives as long as its worker. Time and memory are limited for each program, in `parent.py`.
time_limit: 0
rlimit_cpu_type: HARD
rlimit_as_type: HARD
rlimit_core: 0
rlimit_fsize: 0
rlimit_nofile: {OPEN_FILES}
"""

ENVIRONMENT = {
    "LC_ALL": "C.UTF-8",
    "TZ": "UTC",
    "HOME": "/",
    "PYTHONPATH": PACKAGES,
    "PYTHONUTF8": "1",
    "PYTHONHASHSEED": "0",
    # "The digit sum of 2000!" is fair homework, and the CPU limit bounds the conversion.
    "PYTHONINTMAXSTRDIGITS": "0",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
}

# Any call that is not here kills the program, with the status `forbidden`: so no socket, process, thread, signal to
# another process, exec, ptrace, mount, namespace, key ring, BPF, io_uring or shared memory. Numbers are for x86_64,
# then aarch64. A call with `only` fails with `error` for other arguments; one with `error` alone always fails.
SYSTEM_CALLS = (
    # Its own pipes, and files to read: every mount is read-only.
    Syscall("read", 0, 63),
    Syscall("write", 1, 64),
    Syscall("readv", 19, 65),
    Syscall("writev", 20, 66),
    Syscall("pread64", 17, 67),
    Syscall("lseek", 8, 62),
    Syscall("open", 2, None),
    Syscall("openat", 257, 56),
    Syscall("close", 3, 57),
    Syscall("close_range", 436, 436),
    Syscall("dup", 32, 23),
    Syscall("dup2", 33, None),
    Syscall("dup3", 292, 24),
    Syscall("stat", 4, None),
    Syscall("fstat", 5, 80),
    Syscall("lstat", 6, None),
    Syscall("newfstatat", 262, 79),
    Syscall("statx", 332, 291),
    Syscall("access", 21, None),
    Syscall("faccessat", 269, 48),
    Syscall("faccessat2", 439, 439),
    Syscall("readlink", 89, None),
    Syscall("readlinkat", 267, 78),
    Syscall("getdents64", 217, 61),
    Syscall("getcwd", 79, 17),
    Syscall("chdir", 80, 49),
    # F_GETFD, F_SETFD, F_GETFL and F_DUPFD_CLOEXEC. Others could take locks, or have the kernel send signals.
    Syscall("fcntl", 72, 25, only=(1, (1, 2, 3, 1030)), error=errno.EINVAL),
    Syscall("ioctl", 16, 29, error=errno.ENOTTY),
    # Memory.
    Syscall("brk", 12, 214),
    Syscall("mmap", 9, 222),
    Syscall("mremap", 25, 216),
    Syscall("munmap", 11, 215),
    Syscall("mprotect", 10, 226),
    Syscall("madvise", 28, 233, error=errno.EINVAL),
    Syscall("mbind", 237, 235, error=errno.ENOSYS),
    # Clocks, sleep, and its own alarms.
    Syscall("clock_gettime", 228, 113),
    Syscall("clock_getres", 229, 114),
    Syscall("gettimeofday", 96, 169),
    Syscall("time", 201, None),
    Syscall("times", 100, 153),
    Syscall("getrusage", 98, 165),
    Syscall("nanosleep", 35, 101),
    Syscall("clock_nanosleep", 230, 115),
    Syscall("select", 23, None),
    Syscall("pselect6", 270, 72),
    Syscall("poll", 7, None),
    Syscall("ppoll", 271, 73),
    Syscall("futex", 202, 98),
    Syscall("sched_yield", 24, 124),
    Syscall("alarm", 37, None),
    Syscall("setitimer", 38, 103),
    Syscall("rt_sigaction", 13, 134),
    Syscall("rt_sigprocmask", 14, 135),
    Syscall("rt_sigreturn", 15, 139),
    Syscall("sigaltstack", 131, 132),
    Syscall("restart_syscall", 219, 128),
    # Facts about itself.
    Syscall("getpid", 39, 172),
    Syscall("getppid", 110, 173),
    Syscall("gettid", 186, 178),
    Syscall("getuid", 102, 174),
    Syscall("geteuid", 107, 175),
    Syscall("getgid", 104, 176),
    Syscall("getegid", 108, 177),
    Syscall("getgroups", 115, 158),
    Syscall("uname", 63, 160),
    Syscall("sysinfo", 99, 179),
    Syscall("sched_getaffinity", 204, 123),
    Syscall("getrandom", 318, 278),
    # Limits may be read, not set: a lower CPU limit would be a way to fake a kill from outside.
    Syscall("prlimit64", 302, 261, only=(2, (0,)), error=errno.EPERM),
    # Libraries try these in passing and carry on without them. `abort` falls back on a fault, which is `crashed`.
    Syscall("mkdir", 83, None, error=errno.EROFS),
    Syscall("mkdirat", 258, 34, error=errno.EROFS),
    Syscall("epoll_create1", 291, 20, error=errno.ENOSYS),
    Syscall("tgkill", 234, 131, error=errno.EPERM),
    Syscall("exit", 60, 93),
    Syscall("exit_group", 231, 94),
)


def configuration(runtime: Runtime) -> str:
    """The text of nsjail's configuration file."""
    files = {str(path): path for path in runtime.system}
    files |= {f"{PACKAGES}/{path.name}": path for path in runtime.packages}
    files[PARENT] = Path(__file__).with_name("parent.py")
    environment = ENVIRONMENT | {"PYTHONHOME": runtime.home, "LD_LIBRARY_PATH": runtime.library_path}
    return "\n".join(
        [
            _NSJAIL,
            # nsjail's default is the lowest priority, at which a busy host would run sound programs out of time.
            f"nice_level: {os.nice(0)}",
            *_user(),
            *(f"envar: {_quoted(f'{name}={value}')}" for name, value in environment.items()),
            *(
                f"mount {{ src: {_quoted(source)} dst: {_quoted(target)} is_bind: true rw: false nosuid: true }}"
                for target, source in files.items()
            ),
            *(f'mount {{ dst: {_quoted(path)} fstype: "tmpfs" rw: false }}' for path in runtime.hidden),
        ]
    )


def _user() -> list[str]:
    """Programs run as `nobody`. On the host that is the worker's own user, unless the worker is root."""
    if not _is_root():
        return _mapping(NOBODY, os.geteuid(), os.getegid())
    nobody = _mapping(NOBODY, NOBODY, NOBODY)
    if is_administrator():
        return ["clone_newuser: false", *nobody]
    # Root is mapped too so that nsjail can mount a runtime from root's private home. It then drops every capability.
    return [*nobody, *_mapping(0, 0, 0)]


def _mapping(inside: int, user: int, group: int) -> list[str]:
    return [
        f'uidmap {{ inside_id: "{inside}" outside_id: "{user}" }}',
        f'gidmap {{ inside_id: "{inside}" outside_id: "{group}" }}',
    ]


def _is_root() -> bool:
    """False in a rootless container with a single user, whose root is an ordinary user of the host."""
    ranges = (map(int, line.split()) for line in Path("/proc/self/uid_map").read_text().splitlines())
    return os.geteuid() == 0 and any(first <= NOBODY < first + count for first, _, count in ranges)


def is_administrator() -> bool:
    """Whether this process is root with CAP_SYS_ADMIN, and so needs no user namespace to make the others."""
    return _is_root() and bool(int(process_status("CapEff"), 16) >> 21 & 1)


def process_status(field: str) -> str:
    """One field of the kernel's account of this process."""
    return Path("/proc/self/status").read_text(errors="replace").partition(f"\n{field}:")[2].partition("\n")[0].strip()


def _quoted(text: str | Path) -> str:
    return json.dumps(str(text), ensure_ascii=False)
