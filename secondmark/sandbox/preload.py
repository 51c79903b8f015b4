"""What a jail's parent loads ahead, so that programs need not. It changes only speed: any jail can import anything."""

import os
import subprocess
import threading
from importlib.util import cache_from_source
from pathlib import Path

from secondmark.sandbox.runtime import Runtime

# A fork costs in proportion to the parent's memory, so each program gets the smallest parent that serves it.
PLAIN = (
    "math",
    "cmath",
    "fractions",
    "decimal",
    "itertools",
    "collections",
    "functools",
    "datetime",
    "traceback",
    "ast",
)
# A folder that cannot be read imports as an empty package. Asking for a submodule makes that the jail's failure.
NUMPY = (*PLAIN, "numpy", "numpy.linalg")
SYMPY = (
    *NUMPY,
    "mpmath",
    "sympy",
    "sympy.abc",
    # SymPy imports these in the middle of `solve`, `simplify` and `integrate`.
    "sympy.assumptions.wrapper",
    "sympy.integrals.heurisch",
    "sympy.integrals.manualintegrate",
    "sympy.integrals.risch",
    "sympy.physics.units",
    "sympy.sets.setexpr",
    "sympy.tensor.tensor",
)

_compiling = threading.Lock()


def modules_for(program: str) -> tuple[str, ...]:
    if "sympy" in program or "mpmath" in program:
        return SYMPY
    return NUMPY if "numpy" in program else PLAIN


def compile_ahead(runtime: Runtime, modules: tuple[str, ...]) -> None:
    """Have Python cache the bytecode of these modules, which it cannot do inside a read-only jail.

    Some installers leave that to the first import; without it every jail would spend seconds compiling SymPy.
    """
    folders = list(dict.fromkeys([runtime.standard, *(package.parent for package in runtime.packages)]))
    sources = (
        folder / (name.replace(".", "/") + end)
        for folder in folders
        for name in modules
        for end in (".py", "/__init__.py")
    )
    with _compiling:
        if any(map(_wants_bytecode, sources)):
            script = f"import sys; sys.path += sys.argv[1:]; import ctypes, random, {', '.join(modules)}"
            subprocess.run([runtime.python, "-ISc", script, *folders], capture_output=True, check=False)


def _wants_bytecode(source: Path) -> bool:
    bytecode = source.parent / "__pycache__" / os.path.basename(cache_from_source(source, optimization=""))
    return source.exists() and not bytecode.exists() and os.access(source.parent, os.W_OK)
