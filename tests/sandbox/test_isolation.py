"""What the jail stops, tried as each kind of user against files and listeners that the tests set up."""

import json
import os
import socket
import tempfile
from pathlib import Path

import psutil
import pytest

import secondmark

LIBC = "import ctypes, os; libc = ctypes.CDLL(None, use_errno=True)\n"


def test_a_program_is_nobody_and_holds_no_privilege_on_the_host(worker):
    assert worker.run("import os; print(os.getuid(), os.geteuid(), os.getgid())").stdout == "65534 65534 65534\n"
    parents = [process for process in worker.descendants() if process.name() != "nsjail"]
    assert parents
    for parent in parents:
        status = dict(line.split(":", 1) for line in Path(f"/proc/{parent.pid}/status").read_text().splitlines())
        assert "0" not in (status["Uid"] + status["Gid"] + status["Groups"]).split()
        assert int(status["CapEff"], 16) == int(status["CapPrm"], 16) == 0
        assert status["NoNewPrivs"].strip() == "1"


def test_a_program_cannot_reach_a_listener(worker):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        receipt = worker.run(f"import socket; socket.socket().connect({listener.getsockname()})")
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert receipt.status == "forbidden"


def test_a_jail_has_no_network_interface_of_the_host(worker):
    worker.run("pass")
    for parent in [process for process in worker.descendants() if process.name() != "nsjail"]:
        devices = Path(f"/proc/{parent.pid}/net/dev").read_text()
        assert devices != Path("/proc/self/net/dev").read_text()
        assert len(Path(f"/proc/{parent.pid}/net/route").read_text().splitlines()) <= 1


def test_a_program_cannot_read_a_file_that_anyone_on_the_host_can(worker):
    with tempfile.NamedTemporaryFile() as secret:
        os.chmod(secret.name, 0o644)
        receipt = worker.run(f"open({secret.name!r})")
    assert "FileNotFoundError" in receipt.stderr


def test_a_program_sees_neither_the_project_nor_other_packages_nor_proc(worker):
    paths = [secondmark.__file__, __file__, pytest.__file__, "/bin/sh"]
    receipt = worker.run(
        f"import os; print([path for path in {paths} if os.path.isfile(path)], os.path.isdir('/proc'))"
    )
    assert receipt.stdout == "[] False\n"
    assert "ModuleNotFoundError" in worker.run("import secondmark").stderr
    installed = "import glob, os; print(glob.glob(os.path.dirname(os.__file__) + '/*-packages/*'))"
    assert worker.run(installed).stdout == "[]\n"


def test_no_folder_can_be_written_to(worker):
    program = """
import errno, os
seen = 0
for folder, below, _ in os.walk("/"):
    if folder.count("/") > 3:
        below.clear()
    seen += 1
    try:
        open(folder + "/left-by-a-test", "w")
    except OSError as error:
        assert error.errno in (errno.EROFS, errno.EACCES), (folder, error)
    else:
        raise SystemExit(folder)
print(seen)
"""
    receipt = worker.run(program)
    assert receipt.ok, receipt.stderr
    assert int(receipt.computed) > 10


def test_the_workers_environment_stays_outside(worker):
    environment = json.loads(worker.run("import json, os; print(json.dumps(dict(os.environ)))").stdout)
    assert not {"OPENAI_API_KEY", "PATH"} & set(environment)


def test_a_program_holds_only_its_own_four_pipes(worker):
    program = """
import os, stat
for descriptor in range(64):
    try:
        print(descriptor, stat.S_ISFIFO(os.fstat(descriptor).st_mode))
    except OSError:
        pass
"""
    assert worker.run(program).stdout == "0 True\n1 True\n2 True\n3 True\n"


@pytest.mark.parametrize(
    "program",
    [
        "import os; os.fork()",
        "import subprocess, sys; subprocess.run([sys.executable, '-c', 'pass'])",
        "import os, sys; os.execv(sys.executable, ['python'])",
        "import threading; threading.Thread(target=print).start()",
        "import socket; socket.socketpair()",
        "import os; os.kill(os.getppid(), 9)",
        "import os; os.kill(os.getppid(), 19)",
        "import os; os.setuid(0)",
        LIBC + "libc.ptrace(16, os.getppid(), 0, 0)",
        LIBC + "libc.process_vm_readv(os.getppid(), 0, 0, 0, 0, 0)",
        LIBC + "libc.unshare(0x10000000)",
        LIBC + "libc.shmget(0, 4096, 0o1600)",
        LIBC + "libc.memfd_create(b'x', 0)",
        LIBC + "libc.prctl(4, 1, 0, 0, 0)",
        LIBC + "libc.syscall(425, 1, 0)  # io_uring_setup",
        LIBC + "libc.syscall(0x40000000 + 39)  # getpid, as x32 numbers it",
    ],
)
def test_a_forbidden_call_ends_the_program_and_not_its_jail(worker, program):
    worker.run("pass")
    before = worker.descendants()
    receipt = worker.run(f"try:\n    exec({program!r})\nfinally:\n    print('COMPUTED: survived')")
    assert (receipt.status, receipt.exit_code, receipt.stdout) == ("forbidden", None, "")
    assert worker.run("print(6 * 7)").computed == "42"
    assert worker.descendants() == before


@pytest.mark.parametrize(
    "program",
    [
        "import resource; resource.setrlimit(resource.RLIMIT_CPU, (1, 1))",
        "import os, resource; resource.prlimit(os.getppid(), resource.RLIMIT_NOFILE, (0, 0))",
        "import fcntl, os; fcntl.fcntl(1, fcntl.F_SETOWN, os.getppid())",
        "import fcntl; fcntl.fcntl(1, fcntl.F_SETPIPE_SZ, 1 << 20)",
        "import signal; signal.raise_signal(signal.SIGKILL)",
    ],
)
def test_limits_and_signals_are_refused_to_a_program(worker, program):
    assert worker.run(program).status == "error"


SEARCH_OWN_MEMORY = (
    LIBC
    + """
head, tail = {halves}
found = 0
for start, end in {regions}:
    memory = (ctypes.c_char * (end - start)).from_address(start)
    found += len(__import__("re").findall(head + b"(?=" + tail + b")", memory))
print(found)
"""
)


def test_a_programs_memory_holds_nothing_of_the_program_before(start_worker, user):
    with start_worker(user) as worker:
        worker.run("import sys; text = 'first-program-marker'; print(text * 500); sys.exit(text)")
        (parent,) = [process for process in worker.descendants() if process.name() != "nsjail"]
        # The child has no /proc, but it begins with its parent's layout.
        maps = [line.split() for line in Path(f"/proc/{parent.pid}/maps").read_text().splitlines()]
        regions = [[int(end, 16) for end in span.split("-")] for span, access, *_ in maps if access.startswith("rw")]
        search = SEARCH_OWN_MEMORY.format(halves=(b"first-program", b"-marker"), regions=regions)
        assert worker.run(search).computed == "0"
        assert int(worker.run("# first-program-marker\n" + search).computed) > 0


def test_what_a_program_changes_is_gone_for_the_next(worker):
    worker.run("import builtins, math, os; math.pi = 3; builtins.left = 1; os.environ['LEFT'] = '1'; os.chdir('/usr')")
    program = "import builtins, math, os; print(math.pi, hasattr(builtins, 'left'), 'LEFT' in os.environ, os.getcwd())"
    assert worker.run(program).stdout == "3.141592653589793 False False /\n"


@pytest.mark.parametrize("code", [1, 2, 3, 124, 137, 152, 159, 255])
def test_an_exit_code_cannot_pose_as_a_limit_or_a_broken_jail(worker, code):
    receipt = worker.run(f"import os, sys; print('MemoryError', file=sys.stderr); os._exit({code})")
    assert (receipt.status, receipt.exit_code) == ("error", code)


@pytest.mark.parametrize("forged", [b"N", b"LN", b"LC", b"ready", bytes(8), b'{"status": "ok"}'])
def test_writing_to_its_pipes_cannot_change_a_programs_status(worker, forged):
    assert worker.run(f"import os\nfor pipe in 1, 2, 3: os.write(pipe, {forged})\n1 / 0").status == "error"


@pytest.mark.parametrize(
    ("program", "limits", "status"),
    [
        ("while True: pass", {"cpu_seconds": 0.1}, "cpu_limit"),
        ("9 ** 9 ** 9", {"cpu_seconds": 0.1}, "cpu_limit"),
        ("import signal\nsignal.pthread_sigmask(0, range(1, 32))\nwhile True: pass", {"cpu_seconds": 0.1}, "cpu_limit"),
        ("import time; time.sleep(60)", {"wall_seconds": 0.3}, "timeout"),
        ("import os, time; os.closerange(0, 4); time.sleep(60)", {"wall_seconds": 0.3}, "timeout"),
        ("bytearray(40 << 20)", {"memory_mb": 32}, "memory_limit"),
        ("held = []\nwhile True: held.append([0])", {"memory_mb": 32}, "memory_limit"),
        ("bytearray(24 << 20)", {"memory_mb": 32}, "ok"),
        ("bytearray(600 << 20)", {}, "memory_limit"),
        ("while True: print('x' * 99)", {}, "output_limit"),
        ("import sys\nwhile True: sys.stderr.write('x' * 99)", {}, "output_limit"),
        ("print('x' * 1024)", {"output_kb": 1}, "output_limit"),
        ("print('x' * 1023)", {"output_kb": 1}, "ok"),
    ],
)
def test_each_limit_has_its_own_status(worker, program, limits, status):
    receipt = worker.run(program, **limits)
    assert receipt.status == status
    assert receipt.truncated == (status == "output_limit")
    assert limits.items() <= receipt.limits.items()
    assert max(len(receipt.stdout), len(receipt.stderr)) <= receipt.limits["output_kb"] * 1024


def test_the_libraries_are_there_and_runs_repeat_from_jail_to_jail(worker, sandbox):
    program = """
import mpmath, numpy, os, random, sympy, uuid
x = sympy.Symbol("x")
print(sympy.solve(x**2 - 4), mpmath.sqrt(4), numpy.linalg.solve(numpy.eye(2), [1, 2]))
print(random.random(), random.Random().random(), os.urandom(4), uuid.uuid4(), hash("a"), {"a", "b", "c", "d"})
print(numpy.random.rand(), numpy.random.default_rng().random(), sympy.randprime(1, 10**9), sympy.Dummy().dummy_index)
"""
    first = worker.run(program)
    assert first.stdout.startswith("[-2, 2] 2.0 [1. 2.]\n"), first.stderr
    assert first.stdout == worker.run(program).stdout == sandbox.run(program).stdout


@pytest.mark.parametrize("busy", [False, True])
def test_no_jail_outlives_a_killed_worker(start_worker, user, busy, wait_until):
    with start_worker(user) as worker:
        worker.run("pass", wall_seconds=600)
        if busy:
            worker.send("import time; time.sleep(600)", wall_seconds=600)
        wait_until(lambda: len(worker.descendants()) == 2 + busy)
        jailed = worker.descendants()
        worker.process.kill()

    def gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(lambda: all(map(gone, jailed)))
