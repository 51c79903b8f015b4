"""The final answer is found however a model writes it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from secondmark.judging.replies.answer import read_answer
from secondmark.judging.replies.audit import read_audit, read_work_audit
from secondmark.judging.replies.program import nothing_to_compute, read_program
from secondmark.judging.replies.splitting import split_steps
from secondmark.judging.replies.thinking import visible


@pytest.mark.parametrize(
    ("reply", "shown"),
    [
        ("<think>ANSWER: 3</think>\nANSWER: 4", "ANSWER: 4"),
        ("perhaps 3</think>ANSWER: 4", "ANSWER: 4"),
        ("<think>ANSWER: 3, or", ""),
        ("First.<think>a</think> Second.<think>b", "First. Second."),
        ("<think>a<think>b</think>c</think>d", "d"),
        ("<Thinking>a</Thinking>b", "b"),
        ("[THINK]a[/THINK]b", "b"),
        ("I think 2 < 3 and 4 > 1.", "I think 2 < 3 and 4 > 1."),
    ],
)
def test_thinking_is_left_out(reply, shown):
    assert visible(reply) == shown


@pytest.mark.parametrize(
    ("solution", "answer"),
    [
        ("4.8 ÷ 2 × 5 = 12\nANSWER: 12 TB", "12 TB"),
        ("**ANSWER:** 12 TB.", "12 TB"),
        ("ANSWER: Tom. He has 3 + 4 = 7, and Ann has 5.", "Tom"),
        ("ANSWER: The blue box. It holds 7 more.", "The blue box"),
        ("ANSWER: Mrs. Lee has 7 apples left.", "7 apples"),
        ("**Answer**: **12 TB**", "12 TB"),
        ("x = 3\r\nANSWER: 3\r\n", "3"),
        ("### Final Answer\n\n12 TB", "12 TB"),
        ("1. Halve it.\n2. ANSWER: 6", "6"),
        ("ANSWER: <12 TB>", "12 TB"),
        ("<answer>12</answer>", "12"),
        ("ANSWER:\n\\[\n\\frac{1}{2}\n\\]", "\\frac{1}{2}"),
        ("ANSWER: $\\boxed{7}$ cm", "7 cm"),
        ("ANSWER: 5\nThat was a slip.\nANSWER: 6", "6"),
        ("ANSWER: 12\nCheck: the answer is 4.8 when we take 2/5.", "12"),
        ("ANSWER: The disk is 12,000 GB.", "12,000 GB"),
        ("ANSWER: 3 + 4 = 7 pens", "7 pens"),
        ("ANSWER: 2 hours 30 minutes", "2 hours 30 minutes"),
        ("ANSWER: 7 remainder 1", "7 remainder 1"),
        ("ANSWER: 2 1/2 cups", "2 1/2 cups"),
        ("ANSWER: 3:45 p.m.", "3:45 p.m."),
        ("ANSWER: 0.333...", "0.333..."),
        ("ANSWER: x = 2 or x = -3", "x = 2 or x = -3"),
        ("ANSWER: 2x + 3y = 6", "2x + 3y = 6"),
        ("ANSWER: x >= 4", "x >= 4"),
        ("ANSWER: 12 = 2^2 × 3", "12 = 2^2 × 3"),
        ("ANSWER: 2**3 * 3**2", "2**3 * 3**2"),
        ("ANSWER: (a) 12; (b) 5", "(a) 12; (b) 5"),
        ("ANSWER:\n(a) 12 cm\n(b) 5 cm\nWell done!", "(a) 12 cm; (b) 5 cm"),
        ("ANSWER: The width is 4 cm and the length is 9 cm.", "4 cm, 9 cm"),
        ("ANSWER: Tom has 5 pens, Mia has 7 pens.", "5 pens, 7 pens"),
        ("ANSWER: B", "B"),
        ("ANSWER: no solution", "no solution"),
        ("ANSWER: No, 91 is 7 × 13.", "No"),
        ("ANSWER: It is even because 2 divides it.", "It is even because 2 divides it"),
        ("答案：50页", "50页"),
        ("答：还剩50页没有看。", "50页"),
        ("答：长是8厘米，宽是5厘米。", "8厘米, 5厘米"),
        ("故选$$\\text{B}$$．", "\\text{B}"),
        ("Answer: He buys 4 + 5 = <<4+5=9>>9 pens.\nHe keeps them all.\nans = 9", "9"),
        ("It is 4 + 5 = 9.\n#### 9", "9"),
        ("So he packs #### 30 2-litre bottles in 4 crates.", "30"),
        ("#### 1. Add\n4 + 5 = 9", "9"),
        ("So $\\boxed{\\frac{1}{2}}$.", "\\frac{1}{2}"),
        ("She walks \\boxed{3} km in 2 hours.", "3 km"),
        ("First \\boxed{3}.\nThen doubling gives \\boxed{6}.", "6"),
        ("The roots are $\\boxed{2}$ and $\\boxed{-3}$.", "2, -3"),
        ("\\boxed{20+22=42}", "42"),
        ("The answer is $1,250.50.", "$1,250.50"),
        ("The answer is 9. I hope this helps!", "9"),
        ("The answer is 9.\nChecking, the answer is correct.", "9"),
        ("So the answer is a 10% rise.", "10% rise"),
        ("The correct option is (C).", "(C)"),
        ("The answer is found by adding.\nSo there are 4 + 5 = 9 hens.", "9 hens"),
        ("Final Answer: How old is Bo?\nWe get 2x = 18. Bo is 9 years old.", "9 years"),
        ("She saves **$45** over the 3 weeks.", "$45"),
        ("So she has 3 + 4 = 7 apples after 2 days.", "7 apples"),
        ("After 2 days, 7 apples are left.", "7 apples"),
        ("So there are 64 different 3-letter codes.", "64"),
        ("So its speed is 40 km/h.", "40 km/h"),
        ("So the town has 2.5 million people.", "2.5 million people"),
        ("So the chance is 1/4 or 25%.", "1/4"),
        ("So the number is 6 or -6.", "6 or -6"),
        ("So the point is (2, -1).", "(2, -1)"),
        ("So the mean of 2, 4, and 9 is 5.", "5"),
        ("So the least value is $3\\sqrt{2}$, which occurs when $x = 1$.", "3\\sqrt{2}"),
        ("So the line is $y = 2x + 1$.", "y = 2x + 1"),
        ("So the cost is $5 + $3 = $8 for 2 people.", "$8"),
        ("So x = 4.\nCheck: 2 × 4 + 1 = 9", "4"),
        ("所以3天一共看了45页。", "45页"),
        ("小明吃了5个苹果用时3天。", "5个"),
        ("So the curve reaches 12 when x = 3.", "12"),
        ("All four sides are equal, so the shape is a **rhombus**.", "rhombus"),
        ("So there are \\boxed{7} left.\nAnswer:", "7"),
        ("ANSWER: (B) it is 4 cm wide", "(B) it is 4 cm wide"),
    ],
)
def test_the_final_answer_is_read_with_its_unit_and_parts(solution, answer):
    assert read_answer(solution) == answer


def test_the_problem_tells_a_result_from_a_given_number():
    problem = "Ana sells 10 hats for $9 each, and paid $30 for them. What is her profit?"
    assert read_answer("Ana clears $60 selling 10 hats.", problem) == "$60"


@pytest.mark.parametrize(
    "solution",
    [
        "",
        "I'm sorry, but I can't help with these 2 problems.",
        "We know 2 sides. The answer cannot be determined.",
        "The figure is missing.\nANSWER: N/A",
        "ANSWER: <result>",
        "ANSWER:",
        "条件不足，无法确定第3天的页数。",
        "So the total is 3 + 4 =",
        "The total is 20 + (2/5",
        "So it is \\boxed{\\frac{1}{",
        "Now let's find the cost of the 3 hats.",
        "So the sum of all values of $n$ such",
        "How many are left after 3 days?",
    ],
)
def test_a_refusal_or_an_unfinished_solution_has_no_answer(solution):
    assert read_answer(solution) is None


PIECES = [
    "ANSWER:",
    "answer is",
    "\\boxed{",
    "}",
    "$",
    "$$",
    "\\(",
    "\\)",
    "\\[",
    "**",
    "1",
    "2.5",
    "=",
    " ",
    "\n",
    "x",
]
PIECES += [
    "(",
    ")",
    ",",
    " or ",
    ". ",
    "```",
    "print(",
    "<think>",
    "</think>",
    "STEP 1:",
    "VALID",
    "PROCESS:",
    "答：",
    "####",
]


def read_every_way(text):
    answer = read_answer(visible(text), text)
    assert answer is None or answer.strip()
    assert all(step and step in text for step in split_steps(text))
    assert not (nothing_to_compute(text) and read_program(text))
    assert read_audit(text) is None
    read_work_audit(text, ["1"])


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join))
def test_any_text_can_be_read_and_its_steps_are_verbatim(text):
    read_every_way(text)


@pytest.mark.parametrize("piece", PIECES)
def test_a_model_stuck_in_a_loop_can_be_read(piece):
    read_every_way(piece * 5000)


def test_an_echoed_instruction_is_not_the_answer():
    assert read_answer("2 + 5 = 7\nANSWER: 7\n\nIf something is missing, say so and end with ANSWER: N/A") == "7"


def test_the_answer_may_follow_an_echoed_placeholder():
    assert read_answer("9 × 7 = 63\nANSWER: <result> \nThe boat will sail 63 km in 7 hours.") == "63 km"


@pytest.mark.parametrize(
    ("problem", "reply", "answer"),
    [
        ("(a) Find x. (b) Find y.", "ANSWER: 6 cm\nNext, y.\nANSWER: <9> cm", "6 cm, 9 cm"),
        ("(a) Find x. (b) Find y.", "ANSWER: 6\nNext, y.\nANSWER: 6 and 9", "6 and 9"),
        ("Find x.", "ANSWER: 6\nNo, that was wrong.\nANSWER: 9", "9"),
    ],
)
def test_an_answer_line_for_each_part_is_one_answer(problem, reply, answer):
    assert read_answer(reply, problem) == answer
