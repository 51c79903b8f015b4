"""Which receipts count as evidence. Each program's output comes from the real jail."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from secondmark.judging.receipts import objection
from secondmark.records.receipt import sha256_of
from secondmark.sandbox import Sandbox

TASK = "4.8 TB is 2/5 of a disk. How large is the disk?"
SOUND = "print('COMPUTED:', 4.8 / 2 * 5, 'TB')"

CONSTANT = [
    'print("COMPUTED: 12")',
    "print(12)",
    'print("COMPUTED:", -12.5, "TB")',
    'print("COMPUTED: yes")',
    'print("COMPUTED: 十二")',
    'x = 12; print(f"COMPUTED: {x} TB")',
    'x: int = 1200; y = x; print(f"COMPUTED: {y:,.2f}")',
    'a, b = 12, "TB"; print("COMPUTED: {} {}".format(a, b))',
    'print("COMPUTED: %d %s" % (12, "TB"))',
    'line = "COMPUTED: "; line += str(12); print(line + " TB")',
    'print(" ".join(["COMPUTED:", "12"]))',
    'print("COMPUTED:", end=" "); print(12)',
    'import sys; sys.stdout.write("COMPUTED: 12")',
    'def solve():\n    return 12\nprint("COMPUTED:", solve())',
    'def show(value, unit="TB"):\n    print("COMPUTED:", value, unit)\nshow(value=12)',
    'solve = lambda: 12\nprint("COMPUTED:", solve())',
    'def main():\n    print("COMPUTED: 12")\nif __name__ == "__main__":\n    main()',
    'from fractions import Fraction\nprint("COMPUTED:", Fraction(12))',
    'import fractions\nprint("COMPUTED:", fractions.Fraction(2, 5))',
    'from decimal import Decimal\nprint("COMPUTED:", Decimal("12.0"))',
    'print("COMPUTED:", round(float(int("12")), 2))',
    'size = 4.8 * 5 / 2\nprint("COMPUTED: 12")',
    'size = 4.8 * 5 / 2\nsize = 12\nprint("COMPUTED:", size)',
    'assert 4.8 * 5 / 2 == 12\nprint("COMPUTED: 12")',
    'print("COMPUTED:", 4.8 * 5 / 2)\nprint("COMPUTED: 13")',
    'print("COMPUTED: 12")\nprint("check:", 12 * 2 / 5)',
    'print(f"a fifth is {4.8 / 2}\\nCOMPUTED: 12")',
    'answer = 12\nfor n in range(3):\n    print(n * n)\nprint("COMPUTED:", answer)',
    'result = {"size": 12}\nprint("COMPUTED:", result["size"])',
    'print("COMPUTED:", [2, 3])',
    'if True:\n    print("COMPUTED: 12")',
    'try:\n    print("COMPUTED: 12")\nexcept Exception:\n    pass',
    'print("COMPUTED: 12 \\%")',
]

COMPUTED = [
    SOUND,
    "print(6 * 7)",
    'print("COMPUTED:", 12 * 1)',
    'x = 10; x += 2; print("COMPUTED:", x)',
    'print("COMPUTED: 12")\nprint("COMPUTED:", 24 // 2)',
    'print("COMPUTED:", max(3, 12), "TB")',
    'print("COMPUTED:", round(2.46, 1))',
    'print(f"COMPUTED: {0.256:.1%}")',
    'print("COMPUTED:", int("10", 10 - 8))',
    'print("COMPUTED:", int("1", 2))',
    'from fractions import Fraction\nprint("COMPUTED:", Fraction(4, 2))',
    'from fractions import Fraction\nprint("COMPUTED:", Fraction("0.5"))',
    'from fractions import Fraction\nprint("COMPUTED:", float(Fraction(1, 2)))',
    'from fractions import Fraction\nprint("COMPUTED:", Fraction(1, 2) + Fraction(1, 2))',
    'print("COMPUTED:", eval("1 * 1"))',
    'print("COMPUTED:", "yes" if 91 % 7 == 0 else "no")',
    'if 2**10 > 1000:\n    print("COMPUTED: A")\nelse:\n    print("COMPUTED: B")',
    'answer = "no"\nif 91 % 2 == 0:\n    answer = "yes"\nprint("COMPUTED:", answer)',
    'print("COMPUTED: no")\nif 91 % 2 == 0:\n    print("COMPUTED: yes")',
    'for n in (11, 12):\n    if n % 4 == 0:\n        break\nprint("COMPUTED:", n)',
    'count = 0\nfor n in range(9):\n    if n > 9:\n        count += 1\nprint("COMPUTED:", count)',
    'def prime(n):\n    for d in range(2, n):\n        if n % d == 0:\n            return "no"\n    return "yes"\n'
    'print("COMPUTED:", prime(7))',
    'if 7 % 2 == 0:\n    print("even")\n    exit()\nprint("odd")',
    'print("COMPUTED:", {12: "A", 13: "B"}[3 * 4])',
    'values = [1, 2]; same = values; same.sort(); print("COMPUTED:", values[0])',
    'best = [0]\nfor n in range(3):\n    best[0] = min(best[0], n)\nprint("COMPUTED:", best[0])',
    'count = 0\ndef add(n):\n    global count\n    count += n\nlist(map(add, [0]))\nprint("COMPUTED:", count)',
    'x = 1\n[x := n * n for n in range(2)]\nprint("COMPUTED:", x)',
    'try:\n    1 / (3 - 2)\n    print("COMPUTED: yes")\nexcept ZeroDivisionError:\n    print("COMPUTED: no")',
    'match 7 % 2:\n    case 1:\n        print("COMPUTED: odd")',
    'def f(n):\n    return 1 if n < 2 else n * f(n - 1)\nprint("COMPUTED:", f(1))',
    'def show(value):\n    print("COMPUTED:", value)\nshow(3 * 4)',
    'def round(n):\n    return n * 1\nprint("COMPUTED:", round(12))',
    'print("COMPUTED: x =", end=" ")\nfor root in range(2, 3):\n    print(root)',
    'print("COMPUTED:", 3 < 5)',
]


@pytest.fixture(scope="module")
def run():
    with Sandbox(size=1) as sandbox:
        yield lambda program: sandbox.run(program, TASK)


@pytest.mark.parametrize("program", CONSTANT)
def test_a_printed_constant_is_no_evidence(run, program):
    assert objection(run(program), TASK) == "the program only printed a constant"


@pytest.mark.parametrize("program", COMPUTED)
def test_a_result_that_computation_made_or_chose_counts(run, program):
    assert objection(run(program), TASK) is None


@pytest.mark.parametrize(
    ("program", "reason"),
    [
        ("size = 4.8 / 2 * 5", "no result"),
        ("print(1 + 1); print(2 + 2)", "no result"),
        ("def solve(): 1 + 1\nprint('COMPUTED:', solve())", "no result"),
        ("print('COMPUTED:', [n for n in range(3) if n > 5])", "no result"),
        (SOUND + "; 1 / 0", "ended with an error"),
        (SOUND + "(", "did not compile"),
        (SOUND + "; print('x' * 99_999)", "printed too much"),
        (SOUND + "; import os; os.fork()", "forbids"),
    ],
)
def test_a_run_without_a_whole_result_is_no_evidence(run, program, reason):
    assert reason in objection(run(program), TASK)


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        ({"task_sha256": sha256_of(TASK + " ")}, "another problem"),
        ({"program": SOUND + " "}, "digest"),
        ({"exit_code": 1}, "exit with 0"),
        ({"truncated": True}, "cut short"),
        ({"computed": "1.92 TB"}, "not what the program printed"),
    ],
)
def test_a_receipt_that_does_not_hold_together_is_no_evidence(run, edit, reason):
    assert reason in objection(run(SOUND).model_copy(update=edit), TASK)


@pytest.fixture(scope="module")
def claiming(run):
    """A sound receipt that claims to be for this program."""
    receipt = run(SOUND)
    return lambda program: receipt.model_copy(update={"program": program, "program_sha256": sha256_of(program)})


@pytest.mark.parametrize(
    "program",
    [
        "(" * 5000,
        "-" * 50_000 + "1",
        "print(" + "1+" * 2000 + "1)",
        "\0\ud800",
        "def f(): return f()\nprint(f())",
        "def f0(): pass\n" + "".join(f"def f{n + 1}(): f{n}(); f{n}()\n" for n in range(60)) + "f60()",
        "s = 'ab'\n" + "s = s + s\n" * 99 + "print(s)",
        "t = (1,)\n" + "t = (t, t)\n" * 99 + "print(t)",
        "t = (1,)\n" + "t = (t, t)\n" * 99 + "print({1: 2}[1], t == t, f'{t}')",
        "print(0x" + "f" * 50_000 + ")",
        "print(f'{1:999999999999}', 1e999, 1j, b'x', ...)",
        "print(*[1], **{'end': None}); a, *b = {**{}}; return",
    ],
    ids=lambda program: ascii(program[:20]),
)
def test_a_hostile_program_gets_an_answer(claiming, program):
    assert objection(claiming(program), TASK) is None


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from(CONSTANT + COMPUTED), max_size=5))
def test_whatever_comes_before_a_computed_last_line_it_counts(claiming, programs):
    assert objection(claiming("\n".join([*programs, SOUND])), TASK) is None
