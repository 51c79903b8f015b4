"""Problems are sorted by local rules."""

import pytest

from secondmark.judging.triage import triage
from secondmark.records.question import Problem


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("What is 3 + 4?", "trivial"),
        ("4.8 TB is 2/5 of a disk. How large is the disk?", "standard"),
        ("Ana buys 3 pens and then 2 more. " * 40 + "How many has she?", "standard"),
        ("Which is prime? (a) 4 (b) 6 (c) 7 (d) 9", "standard"),
        ("Find n, given that (1) n is odd and (2) n is between 4 and 6.", "standard"),
        ("If f(1) = 2, find what f(2) is, and how far it is from 0.", "standard"),
        ("Bo wants to prove that he can run 3 km a day. How far does he run in a week?", "standard"),
        ("《十万个为什么》有80页，每天看8页，几天看完？", "standard"),
        ("A square has side 3. (a) Find its area. (b) Find its perimeter.", "hard"),
        ("A square has side 3.\ni) What is its area?\nii) What is its perimeter?", "hard"),
        ("A square has side 3. What is its area? What is its perimeter?", "hard"),
        ("Prove that √2 is irrational.", "hard"),
        ("Is 91 prime? Explain your answer.", "hard"),
        ("Let $n$ be odd. Show that $n^2$ is odd.", "hard"),
        ("正方形边长3米。（1）求面积；（2）求周长。", "hard"),
        ("求证：两个奇数的和是偶数。", "hard"),
    ],
)
def test_a_problem_gets_the_work_it_deserves(text, kind):
    assert triage(Problem(text=text)).kind == kind


@pytest.mark.parametrize("scope", [{"constraint": "Use a number line"}, {"subject": "Binary numbers"}])
def test_a_constraint_or_another_arithmetic_makes_a_sum_standard(scope):
    found = triage(Problem(text="101 + 11", **scope))
    assert (found.kind, found.answer) == ("standard", None)


@pytest.mark.parametrize(
    ("text", "missing"),
    [
        ("In the figure below, AB = 3, BC = 4, CD = 12 and DA = 13. Find the shaded area.", "a figure"),
        ("In the diagram, find x.", "a figure"),
        ("Two circles touch, as shown. Find the radius.", "a figure"),
        ("Find the area of the shape shown below.", "a figure"),
        ("Find angle x. ![triangle](q3.png)", "a figure"),
        ("如图，求阴影部分的面积。", "a figure"),
        ("The table shows the marks of 30 pupils. Find the mean.", "a table or chart"),
        ("Use the bar chart to find the most popular fruit.", "a table or chart"),
        ("根据下表，求平均分。", "a table or chart"),
        ("Using your answer to part (a), find the perimeter.", "part (a)"),
        ("Double your result from the previous question.", "an earlier problem"),
        ("根据上题的结果，求周长。", "an earlier problem"),
        ("There are 5 cups on the table. Figure out how many are left if 2 go.", None),
        ("A lamp hangs 2 m over the table below the window. How high is it?", None),
        ("Bo takes 3 pens from the table, and 2 action figures. How many things has he?", None),
        ("Where does the graph of y = 2x - 4 cross the x-axis?", None),
        ("In the figure below, find x. [asy]draw((0,0)--(1,1));[/asy]", None),
        ("The table below shows marks.\n| Ana | Bo |\n| 3 | x |\nFind x if the mean is 4.", None),
        ("The table shows sales: Monday 3, Tuesday 5, Wednesday 8, Thursday 4. Find the mean.", None),
        ("(a) Find the side. (b) Using your answer to part (a), find the area.", None),
        ("Bo scored 5 in the last question of the quiz and 3 before. Find his total.", None),
        ("用x表示图书的本数，剩下图书30本，以下表述哪个正确？", None),
        ("在比例尺是1:300的地图中，两地相距5厘米，实际相距多少米？", None),
    ],
)
def test_what_is_cited_and_not_there_is_named(text, missing):
    assert triage(Problem(text=text)).missing == missing
