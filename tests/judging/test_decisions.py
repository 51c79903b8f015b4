"""Properties of solving as a plain function of recorded evidence."""

import random
import subprocess
import sys
from functools import cache

import pytest

from secondmark import Sandbox
from secondmark.judging.inquiry import Ask, Run, Waiting, advance
from secondmark.judging.policy import Policy
from secondmark.judging.solving import solve
from secondmark.judging.votes import Votes, lead_of
from secondmark.judging.weights import program_weight, solution_weight
from secondmark.judging.work import names_in
from secondmark.llm.calls import Models, call_for
from secondmark.records.question import Problem
from tests.harness.endpoint import audit, program

PROBLEM = Problem(text="Ann has 5 apples and buys 7 more. How many apples has she now?", constraint="no algebra")
REPLIES = {
    "solver": ["5 + 7 = 12\nANSWER: 12", "ANSWER: 12 apples", "ANSWER: 35", "5 + 7 = 13\nANSWER: 13", "No idea."],
    "verifier": [*map(program, ("5 + 7", "7.0 + 5", "5 * 7", "12", "1 / 0", "(5 +")), "NOTHING TO COMPUTE", "Hm."],
    "auditor": [audit(), audit(), audit("OUT_OF_SCOPE"), audit("AGREE", "INVALID", "STEP 1: INVALID - no"), "Fine."],
}


@pytest.fixture(scope="module")
def run():
    with Sandbox(size=1) as jail:
        yield cache(jail.run)


def obtain(request, seed, run):
    if isinstance(request, Run):
        return run(request.program, request.task)
    dice = random.Random(f"{seed} {request.role} {request.index} {request.about}")
    text = dice.choice(REPLIES["verifier" if request.role == "repair" else request.role])
    return call_for(request, Models()).sample(model="m", text=text)


def any_policy(dice):
    return Policy(
        verifier=dice.random() < 0.8,
        audit=dice.random() < 0.7,
        samples=dice.choice([None, None, 1, 5]),
        methods=dice.choice([(), (), ("direct", "estimate", "equation")]),
        early_stop=dice.random() < 0.5,
        lead=dice.randint(1, 3),
        max_calls=dice.randint(1, 12),
    )


def test_whatever_the_replies_the_finding_keeps_its_promises(run):
    for seed in range(600):
        policy = any_policy(random.Random(seed))
        finding = advance(solve(PROBLEM, policy), lambda request, seed=seed: obtain(request, seed, run))
        assert sum(sample.role != "auditor" for sample in finding.samples) <= policy.call_limit, seed
        if finding.evidence == "executed":
            assert any(receipt.ok and receipt.computed for receipt in finding.receipts), seed
        if not finding.needs_review:
            leader = finding.groups[0]
            assert (finding.verdict, finding.process) == ("agree", "valid" if policy.audit else "not_checked"), seed
            assert leader.votes >= max(2, 0.7 * sum(group.votes for group in finding.groups)), seed
            assert finding.solution in [finding.samples[position].text for position in leader.solutions], seed
            assert leader.receipts or not any(group.receipts for group in finding.groups), seed


def test_the_order_of_arrival_does_not_matter(run):
    for seed in range(150):
        dice, arrived = random.Random(seed), {}
        policy = any_policy(dice)
        while isinstance(step := advance(solve(PROBLEM, policy), lambda r, got=arrived: got[repr(r)]), Waiting):
            request = dice.choice(step.requests)
            arrived[repr(request)] = obtain(request, seed, run)
        assert step == advance(solve(PROBLEM, policy), lambda request, seed=seed: obtain(request, seed, run)), seed


def solution(text):
    return call_for(Ask(role="solver", problem=PROBLEM), Models()).sample(model="m", text=text)


def test_a_receipt_for_another_task_has_no_vote(run):
    votes = Votes(PROBLEM, Policy())
    votes.add_receipt(run("print('COMPUTED:', 5 + 7)", "Another problem."), votes.add_sample(solution("ANSWER: 12")))
    assert [(group.votes, group.receipts) for group in votes.groups()] == [(1, [])]


@pytest.mark.parametrize(
    ("solutions", "programs", "winner"),
    [([35], ["5 + 7"], "35"), ([35, 35, 12], ["5 + 7"], "12"), ([35, 35], ["5 + 7", "7 + 5"], "12")],
)
def test_receipts_break_ties_but_one_program_never_overrules_alone(run, solutions, programs, winner):
    votes = Votes(PROBLEM, Policy())
    for answer in solutions:
        votes.add_sample(solution(f"ANSWER: {answer}"))
    for expression in programs:
        votes.add_receipt(run(f"print('COMPUTED:', {expression})", PROBLEM.text), votes.add_sample(solution("")))
    assert (votes.groups()[0].answer, lead_of(votes.groups())) == (winner, 0)


@pytest.mark.parametrize(
    ("question", "text", "answer", "weight"),
    [
        ("How many apples are left?", "9 - 4 = 5", "5 apples", 1),
        ("How many apples are left?", "9 - 4 = 6", "6", 0.5),
        ("How many apples are left?", "", "-3", 0.5),
        ("How much is left?", "", "-$3", 0.5),
        ("How many buses are needed?", "", "3.5", 0.5),
        ("How many hours does it take?", "", "3.5", 1),
        ("How many pizzas does each get?", "", "3/4", 1),
        ("How many apples are left?", "", "4.999999999999999", 1),
        ("What is the temperature?", "", "-3", 1),
    ],
)
def test_a_doubtful_solution_counts_half(question, text, answer, weight):
    assert solution_weight(text, answer, question) == weight


@pytest.mark.parametrize(("source", "weight"), [("a = 5\nb = 7\nprint(a + b)", 1), ("a = 5\nb = 7\nprint(a + a)", 0.5)])
def test_a_program_that_drops_a_quantity_counts_half(source, weight):
    assert program_weight(source, "12", PROBLEM.text) == weight


def test_decisions_load_no_service():
    code = "import sys, secondmark.judging.items, secondmark.judging.grading; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "secondmark.judging.solving" in loaded
    assert not {"celery", "kombu", "redis", "openai"} & set(loaded)


@pytest.mark.parametrize(
    ("row", "text", "problem", "hidden"),
    [
        ({"student": "Sam"}, "Sam: 3 + 4", "They are the same.", ["Sam"]),
        ({"student": "Sam"}, "Sam has 3 + 4", "Sam has 3 apples.", []),
        ({"student": "Sam"}, "the same as 3 + 4", "", []),
        ({"First name": "Na", "last_name": "Li"}, "Li Na, 3 + 4", "", ["Li Na"]),
        ({"student": "Wei Tan"}, "Wei: tan 30 = h/12", "", ["Wei"]),
        ({"student": "王小明"}, "王小明：3+4=7", "", ["王小明"]),
        ({"quiz_name": "Area and volume", "id": 12}, "area = 3 × 4 = 12", "", []),
    ],
)
def test_a_pupils_names_are_hidden_and_the_maths_is_not(row, text, problem, hidden):
    assert names_in(text, row, problem) == hidden


def test_a_long_contest_takes_few_waves():
    waves, inquiry = 0, solve(PROBLEM, Policy(samples=1024, early_stop=True, verifier=False, audit=False))
    replies = None
    with pytest.raises(StopIteration):
        while waves := waves + 1:
            replies = [solution(f"ANSWER: {ask.index % 50}") for ask in inquiry.send(replies)]
    assert 10 < waves < 60


@pytest.mark.parametrize("column", ["Forename", "Surname", "first_name", "Given name"])
def test_every_part_of_a_name_is_hidden_from_a_model(column):
    assert names_in("Zainab: 5 + 7 = 12", {"student": "s1", column: "Zainab"}, "Add 5 and 7.") == ["Zainab"]
