"""Find the program in a verifier's reply. Nothing here compiles or runs it."""

import re
import textwrap
from collections.abc import Iterator

_FENCE = re.compile(r"(?<![`~])(?:`{3,}+|~{3,}+(?=\w*+[ \t]*+$))[ \t]*+(?:([\w+-]++)[ \t]*+$)?", re.M)
_PYTHON = {"", "py", "py3", "python", "python3", "ipython", "sympy"}
_STATEMENT = re.compile(
    r"""^[ \t]*+(?:
        import\ [\w.]++(?:\ as\ \w++)?[ \t]*+(?:[,;\#]|$) | from\ [\w.]++\ import\b | def\ \w++\ ?\( | class\ \w++[:(]
      | print\ ?[("'] | (?:for|while|if|with)\ [^\n]*:[ \t]*+$
      | [^\W\d]\w*+(?>(?:,\ ?\w++)*)\ *+[-+*/]?=(?!=)
    )""",
    re.M | re.X,
)
_PRINTS = re.compile(r"\bp?print\b")
_SURELY_CODE = re.compile(r"\bprint ?[(\"']|^def |^import |^from \w++ import ", re.M)
_DEFINES = re.compile(r"^(?:def |class |(?:from [\w.]++ )?import )?([^\W\d]\w*+)", re.M)
_PROSE = re.compile(r"(?:\*\*|- |\d++\. |COMPUTED:)|[A-Z][\w']*+(?:[:,]? [\w'$]++[ .,:]|:$)|[\u4e00-\u9fff]++[^=\n]*+$")
_NOTHING = re.compile(
    r"\bnothing[ _]to[ _](?:compute|calculate)|\bno (?:computation|calculation) is (?:needed|required|possible)"
    r"|无需计算|无须计算|不需要计算|没有(?:可|需要)以?计算的",
    re.I,
)


def read_program(text: str) -> str | None:
    """The program, fenced or bare, whether or not it compiles; None if the reply holds no code."""
    text = text.replace("\r\n", "\n")
    blocks = [code for language, code in _fenced(text) if language in _PYTHON and _STATEMENT.search(code)]
    program = _assemble(blocks) if blocks else _bare(text)
    if program is None or (_NOTHING.search(program) and "COMPUTED" not in program):
        return None
    return program


def nothing_to_compute(text: str) -> bool:
    """Whether the verifier said that no program could check this problem, and wrote none."""
    return _NOTHING.search(text) is not None and read_program(text) is None


def _fenced(text: str) -> Iterator[tuple[str, str]]:
    fences = _FENCE.finditer(text)
    for opening in fences:
        closing = next(fences, None)
        code = text[opening.end() : closing.start() if closing else None]
        yield (opening[1] or "").lower(), textwrap.dedent(code).strip()


def _assemble(blocks: list[str]) -> str:
    """The last block that prints, after the earlier blocks if it continues them and does not start afresh."""
    printing = [i for i, code in enumerate(blocks) if "COMPUTED" in code and _PRINTS.search(code)] or [
        i for i, code in enumerate(blocks) if _PRINTS.search(code)
    ]
    last = printing[-1] if printing else len(blocks) - 1
    program = [blocks[last]]
    defined, used = set(_DEFINES.findall(blocks[last])), set(re.findall(r"\w+", blocks[last]))
    for code in reversed(blocks[:last]):
        names = set(_DEFINES.findall(code))
        if any(name in used and name not in defined for name in names) or (
            "import " in code and not _PRINTS.search(code)
        ):
            program.append(code)
            defined |= names
            used.update(re.findall(r"\w+", code))
    return "\n\n".join(reversed(program))


def _bare(text: str) -> str | None:
    """Code with no fence, less the prose around it. The sums of a written solution are not code."""
    text = _FENCE.sub("", text)
    first = _STATEMENT.search(text)
    if first is None:
        return None
    if not _SURELY_CODE.search(text) and not all(map(_is_code, text.split("\n"))):
        return None
    before = text[: first.start()].split("\n")
    start = max((i + 1 for i, line in enumerate(before) if _PROSE.match(line)), default=0)
    lines = text.split("\n")[start:]
    while lines and not _STATEMENT.match(lines[-1]) and (not lines[-1].strip() or _PROSE.match(lines[-1])):
        lines.pop()
    return textwrap.dedent("\n".join(lines)).strip() or None


def _is_code(line: str) -> bool:
    return bool(_STATEMENT.match(line) or re.match(r"\s|#|$|[a-z_]\w*+(?:$|[(,.\[])", line))
