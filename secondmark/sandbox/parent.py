"""The first process in a jail: it loads the libraries once, then forks a child for each program.

It runs as a script, with the standard library only. Its stdin is a socket to the worker, which sends four fresh pipes
for each run and is told how the child ended. Only the child reads or writes those pipes, so this process never holds
a program or its output for the next child to inherit. As process 1 of its namespace it takes no signal from a child,
and its exit, when the worker's socket closes, ends everything in the jail.
"""

import _signal  # type: ignore[import-not-found]  # `signal` and `socket` would double the start-up time.
import _socket
import atexit
import builtins
import ctypes
import gc
import os
import random
import select
import struct
import sys
import time

# The worker imports this module for its constants, also where it can only say that there is no jail.
if sys.platform != "win32":
    import resource

# To the worker, on the socket: READY once, then an ENDING for each run.
READY = b"ready"
ENDING = struct.Struct("ii")
"""Why the child was stopped, and its wait status."""
NOT_STOPPED, OUT_OF_CPU, OUT_OF_TIME, ON_REQUEST = range(4)
# From the worker: RUN with the pipes, and STOP, which may come too late.
RUN, STOP = b"r", b"s"
PIPES = struct.Struct("4i")
"""The child's stdin, which brings LENGTH and the program; its stdout; its stderr; and its report."""
LENGTH = struct.Struct("Q")
# The child's report. All but OUT_OF_MEMORY is written before the program starts, so the program cannot change it.
LOCKED, COMPILED, NOT_COMPILED, OUT_OF_MEMORY = b"L", b"C", b"N", b"out of memory"

_REPORT = 3
_FILE = "<program>"
_PR_SET_DUMPABLE, _PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, _PIDFD_OPEN = 4, 22, 2, 434


class Parent:
    def __init__(self, cpu: float, wall: float, memory: int, bpf: bytes) -> None:
        self.cpu, self.wall = cpu, wall
        self.worker = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET, 0, 0)
        libc = ctypes.PyDLL(None)
        # `os.fork` would reseed `random`, and copy many pages to reset threads that do not exist.
        self.fork, self.prctl, self.syscall = libc.fork, libc.prctl, libc.syscall
        self.prctl.argtypes = (ctypes.c_int, ctypes.c_ulong, ctypes.c_char_p, ctypes.c_ulong, ctypes.c_ulong)
        self.prctl(_PR_SET_DUMPABLE, 0, None, 0, 0)
        self.bpf = ctypes.create_string_buffer(bpf)
        self.filter = struct.pack("HP", len(bpf) // 8, ctypes.addressof(self.bpf))
        self.limits = {
            resource.RLIMIT_AS: _address_space(libc) + memory,
            resource.RLIMIT_NPROC: 0,
            # `watch` keeps the exact limit; this one holds if the parent is stuck.
            resource.RLIMIT_CPU: int(cpu) + 5,
        }
        for kind, most in self.limits.items():
            if (inherited := resource.getrlimit(kind)[1]) != resource.RLIM_INFINITY:
                self.limits[kind] = min(most, inherited)

    def serve(self) -> None:
        self.worker.send(READY)
        while True:
            order, enclosed, _, _ = self.worker.recvmsg(1, _socket.CMSG_SPACE(PIPES.size))
            if not order:
                return
            if order == RUN:
                pipes = PIPES.unpack(enclosed[0][2])
                child = self.fork()
                if child == 0:
                    self.be_child(pipes)
                if child < 0:
                    raise OSError("cannot fork: the host is out of memory or processes")
                for pipe in pipes:
                    os.close(pipe)
                stopped = self.watch(child)
                if stopped:
                    os.kill(child, _signal.SIGKILL)
                self.worker.send(ENDING.pack(stopped, os.waitpid(child, 0)[1]))

    def watch(self, child: int) -> int:
        """Wait until the child ends, or must be stopped."""
        ended = self.syscall(_PIDFD_OPEN, child, 0)
        if ended < 0:
            raise OSError("pidfd_open failed: the jail needs Linux 5.3 or later")
        deadline = time.monotonic() + self.wall
        cpu_left, wall_left = self.cpu, self.wall
        try:
            # With one thread, a child cannot spend CPU time faster than the clock runs.
            while not (ready := select.select([ended, 0], [], [], min(cpu_left + 0.005, wall_left))[0]):
                cpu_left = self.cpu - time.clock_gettime(~child << 3 | 2)  # As clock_getcpuclockid(3) numbers it.
                wall_left = deadline - time.monotonic()
                if cpu_left <= 0:
                    return OUT_OF_CPU
                if wall_left <= 0:
                    return OUT_OF_TIME
            return NOT_STOPPED if ended in ready else ON_REQUEST
        finally:
            os.close(ended)

    def be_child(self, pipes: tuple[int, ...]) -> None:
        code = 1
        try:
            # The pipes came in rising order from 3, so none is overwritten before it is copied.
            for target, pipe in enumerate(pipes):
                os.dup2(pipe, target)
            os.closerange(_REPORT + 1, pipes[-1] + 1)
            for kind, most in self.limits.items():
                resource.setrlimit(kind, (most, most))
            if self.prctl(_PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, self.filter, 0, 0) == 0:
                os.write(_REPORT, LOCKED)
                code = _run(_read(LENGTH.unpack(_read(LENGTH.size))[0]).decode().removeprefix("\ufeff"))
        finally:
            os._exit(code)


def _read(size: int) -> bytes:
    parts = []
    while size and (part := os.read(0, min(size, 65536))):
        parts.append(part)
        size -= len(part)
    return b"".join(parts)


def _run(program: str) -> int:
    """Do as `python program.py` would, and return its exit code."""
    try:
        compiled = compile(program, _FILE, "exec", dont_inherit=True)
    except Exception as error:  # Null bytes and deep nesting raise other errors than SyntaxError.
        os.write(_REPORT, NOT_COMPILED)
        _show(error, program)
        return 1
    os.write(_REPORT, COMPILED)
    main = sys.modules["__main__"] = type(sys)("__main__")
    code = 0
    try:
        exec(compiled, vars(main))
    except SystemExit as leaving:
        if isinstance(leaving.code, int):
            code = leaving.code & 0xFF
        elif leaving.code is not None:
            code = 1
            print(leaving.code, file=sys.stderr)
    except BaseException as error:
        code = 1
        if isinstance(error, MemoryError):
            os.write(_REPORT, OUT_OF_MEMORY)
        _show(error, program)
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.stderr):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()
    return code


def _show(error: BaseException, program: str) -> None:
    import linecache
    import traceback

    linecache.cache[_FILE] = (len(program), None, [line + "\n" for line in program.split("\n")], _FILE)
    traceback.print_exception(type(error), error, error.__traceback__ and error.__traceback__.tb_next)


def _address_space(libc: ctypes.CDLL) -> int:
    """This process's size. There is no /proc to ask, so find the lowest limit that leaves room for one more page."""
    libc.mmap.restype = ctypes.c_ssize_t
    libc.mmap.argtypes = (ctypes.c_size_t, ctypes.c_size_t, ctypes.c_int, ctypes.c_int, ctypes.c_int, ctypes.c_long)
    before = resource.getrlimit(resource.RLIMIT_AS)
    low, high = 0, 1 << 36 if before[1] == resource.RLIM_INFINITY else before[1]
    while high - low > 1 << 16:
        middle = (low + high) // 2
        resource.setrlimit(resource.RLIMIT_AS, (middle, before[1]))
        try:
            fits = libc.mmap(0, 1, 0, 0x22, -1, 0) != -1  # PROT_NONE; MAP_PRIVATE | MAP_ANONYMOUS.
        finally:
            resource.setrlimit(resource.RLIMIT_AS, before)
        low, high = (low, middle) if fits else (middle, high)
    return high


def _fix_seeds() -> random.Random:
    """Feed every generator that asks the system for a seed, NumPy's and SymPy's too, from one fixed stream."""
    stream, seed = random.Random(0), random.Random.seed

    def fixed_seed(self: random.Random, a: int | None = None, version: int = 2) -> None:
        seed(self, stream.getrandbits(64) if a is None else a, version)

    vars(os)["urandom"] = vars(random)["_urandom"] = stream.randbytes
    random.Random.seed = fixed_seed  # type: ignore[method-assign, assignment]
    random.seed = vars(random)["_inst"].seed
    random.seed(0)
    return stream


def main() -> None:
    cpu, wall, memory, bpf, *modules = sys.argv[1:]
    sys.argv[:] = [_FILE]
    # Process 1 is deaf only to signals that it has no handler for.
    _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
    vars(builtins).update(exit=sys.exit, quit=sys.exit)
    # What a program printed before it was stopped belongs in its receipt.
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    gc.disable()
    stream = _fix_seeds()
    for module in modules:
        __import__(module)
    stream.seed(1)
    parent = Parent(float(cpu), float(wall), int(memory), bytes.fromhex(bpf))
    # A child's collector would otherwise touch, and so copy, every page of the libraries.
    gc.freeze()
    gc.enable()
    parent.serve()
    os._exit(0)


if __name__ == "__main__":
    main()
