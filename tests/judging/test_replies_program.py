"""Programs and steps are cut out of replies."""

import pytest

from secondmark.judging.replies.program import nothing_to_compute, read_program
from secondmark.judging.replies.splitting import split_steps

CODE = 'size = 4.8 / 2 * 5\nprint("COMPUTED:", size)'


@pytest.mark.parametrize(
    "reply",
    [
        CODE,
        CODE.replace("\n", "\r\n"),
        f"Here is the program:\n\n{CODE}\n\nThis prints the size.",
        f"Given: a part.\n```python\n{CODE}\n```\nDone.",
        f"```\n{CODE}\n```",
        f"```Python3\n{CODE}```",
        f"~~~py\n{CODE}\n~~~",
        f"```python\n{CODE}",
        f"{CODE}\n```",
        f"```python\n{CODE}\n```\nOutput:\n```\nCOMPUTED: 12.0\n```",
        f"```python\n{CODE}\n```\n```output\nsize = 12\n```",
        f"```bash\nX=1 python a.py\n```\n```python\n{CODE}\n```",
        f"```\nD = 4.8 ÷ 2/5\n```\n```python\n{CODE}\n```",
        f'```python\nsize = 1.92\nprint("COMPUTED:", size)\n```\nThat was wrong.\n```python\n{CODE}\n```',
        "1. Run:\n   ```python\n   " + CODE.replace("\n", "\n   ") + "\n   ```",
    ],
)
def test_the_program_is_found(reply):
    assert read_program(reply) == CODE


def test_a_block_that_continues_earlier_ones_is_joined_to_them():
    blocks = ["import math", "def area(r):\n    return math.pi * r * r", 'print("COMPUTED:", area(2))']
    assert read_program("\nThen:\n".join(f"```python\n{code}\n```" for code in blocks)) == "\n\n".join(blocks)


@pytest.mark.parametrize("code", ['total = (3 +\nprint("COMPUTED:" total)', "# Add them\ntotal = 3 + 4\ntotal"])
def test_faulty_code_is_still_a_program(code):
    assert read_program(code) == read_program(f"```python\n{code}\n```") == code


@pytest.mark.parametrize("reply", ["", "I cannot help.", "Let x be it.\nx = 4.8 / 0.4\nSo it is 12.", "COMPUTED: 12"])
def test_prose_is_not_a_program(reply):
    assert read_program(reply) is None
    assert not nothing_to_compute(reply)


@pytest.mark.parametrize(
    "reply",
    ["NOTHING TO COMPUTE", "**Nothing to compute.**", "本题无需计算。", '```python\nprint("NOTHING TO COMPUTE")\n```'],
)
def test_a_verifier_may_find_nothing_to_compute(reply):
    assert nothing_to_compute(reply)


def test_a_program_outranks_a_remark_that_there_is_nothing_to_compute():
    assert not nothing_to_compute(f"There is almost nothing to compute.\n```python\n{CODE}\n```")


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        (" \n", []),
        ("3 + 4 = 7\r\n\r\n  7 × 2 = 14 \n-----", ["3 + 4 = 7", "7 × 2 = 14"]),
        ("So\n\\[\nx = 2\n\\]\nDone", ["So", "\\[\nx = 2\n\\]", "Done"]),
        ("costs $$\n3 + 4\n= 7", ["costs $$", "3 + 4", "= 7"]),
        ("1.5 + 1 = 2.5\n2.5 × 2 = 5\nso 5", ["1.5 + 1 = 2.5", "2.5 × 2 = 5", "so 5"]),
        (
            "Plan.\nStep 1: Add.\n3 + 4 = 7\nStep 2: Double.\n7 × 2 = 14\nANSWER: 14",
            ["Plan.\nStep 1: Add.\n3 + 4 = 7", "Step 2: Double.\n7 × 2 = 14", "ANSWER: 14"],
        ),
        ("1. Add\n3 + 4 = 7\n2. Double\n7 × 2 = 14", ["1. Add\n3 + 4 = 7", "2. Double\n7 × 2 = 14"]),
    ],
)
def test_work_is_cut_into_steps(text, steps):
    assert split_steps(text) == steps


def test_a_solution_in_one_paragraph_is_cut_into_sentences():
    sentences = ["Mr. Lee pays $2.50 for each of the four tickets that he buys at the gate of the park."] * 2
    assert split_steps(" ".join(sentences)) == sentences
