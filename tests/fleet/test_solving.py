"""The rules of solving, through real workers and the real jail."""

import pytest

from tests.harness.endpoint import Reply, audit, in_turn, program

DISK = "A disk holds 4.8 TB, which is 2/5 of its size. How big is it?"
TWELVE = "Divide by the fraction: 4.8 ÷ (2/5) = 12.\nANSWER: 12 TB"
TWELVE_AGAIN = "One fifth is 4.8 ÷ 2 = 2.4, and five fifths are 2.4 × 5 = 12.\nANSWER: 12 TB"
BY_ALGEBRA = "Let x be the size, so 2x/5 = 4.8 and x = 12.\nANSWER: 12 TB"
DIVIDES, MULTIPLIES = program("4.8 / (2 / 5)", "TB"), program("4.8 * 2 / 5", "TB")
BROKEN = "```python\nsize = 4.8 / (2 / 5\nprint('COMPUTED:', size)\n```"
VETO = audit("AGREE", "INVALID", "STEP 1: INVALID - the fraction is misused")
OUT_OF_SCOPE = audit("OUT_OF_SCOPE", note="It uses an equation.")


def findings(result):
    return result.evidence, result.verdict, result.process, result.needs_review


def roles(result):
    return [sample.role for sample in result.samples]


def test_a_standard_problem_takes_a_solution_a_program_and_an_audit(client, endpoint):
    endpoint.script = in_turn(solver=[TWELVE], verifier=[DIVIDES])
    result = client.solve(DISK)
    assert (result.answer, result.solution) == ("12 TB", TWELVE)
    assert findings(result) == ("executed", "agree", "valid", False)
    assert roles(result) == ["solver", "verifier", "auditor"]
    assert (result.usage.calls, result.usage.prompt_tokens, result.usage.completion_tokens) == (3, 300, 150)
    assert [(group.solutions, group.receipts) for group in result.groups] == [([0], [0])]
    assert result.receipts[0].ok
    assert endpoint.count == 3


@pytest.mark.parametrize(("problem", "answer"), [("What is 3/4 + 1/8?", "7/8"), ("计算：125×8", "1000")])
def test_a_trivial_problem_takes_no_call(client, endpoint, problem, answer):
    (result,) = client.solve_many([problem])
    assert (result.answer, *findings(result)) == (answer, "exact", "agree", "valid", False)
    assert endpoint.count == 0


@pytest.mark.parametrize(("fields", "settings"), [({"constraint": "use a number line"}, {}), ({}, {"samples": 1})])
def test_a_constraint_or_explicit_samples_send_a_trivial_problem_to_the_model(client, endpoint, fields, settings):
    endpoint.script = in_turn(solver=["6 × 7 = 42\nANSWER: 42"], verifier=[program("6 * 7")])
    result = client.using(**settings).solve("What is 6 × 7?", **fields)
    assert (result.evidence, result.usage.calls) == ("executed", 3)


def test_a_hard_problem_opens_with_two_methods(client, endpoint):
    endpoint.script = in_turn(solver=[TWELVE], verifier=[DIVIDES])
    result = client.solve(DISK + " Explain your reasoning.")
    assert roles(result) == ["solver", "solver", "verifier", "auditor"]
    assert len({request.prompt for request in endpoint.sent_to("solver")}) == 2


@pytest.mark.parametrize(
    ("stated", "printed", "verdict"),
    [("(a) 12 cm², (b) 14 cm", "area perimeter", "agree"), ("14 cm", "perimeter", "unverifiable")],
)
def test_a_problem_with_parts_needs_an_answer_to_each(client, endpoint, stated, printed, verdict):
    lines = {"area": "print('COMPUTED:', 3 * 4, 'cm²')", "perimeter": "print('COMPUTED:', 2 * (3 + 4), 'cm')"}
    source = "\n".join(lines[name] for name in printed.split())
    endpoint.script = in_turn(solver=[f"ANSWER: {stated}"], verifier=[f"```python\n{source}\n```"])
    result = client.solve("A card is 3 cm by 4 cm. (a) Find its area. (b) Find its perimeter.")
    assert (result.evidence, result.verdict, result.needs_review) == ("executed", verdict, verdict != "agree")


def test_a_missing_figure_is_unverifiable_however_well_the_guesses_agree(client, endpoint):
    endpoint.script = in_turn(solver=["It looks like 12.\nANSWER: 12"], verifier=[program("3 * 4")])
    result = client.solve("What is the area of the shaded region in the figure below?")
    assert (result.verdict, result.needs_review, result.usage.calls) == ("unverifiable", True, 2)
    assert "figure" in result.reason


def test_no_verifier_prompt_holds_a_solution_and_no_prompt_a_key_or_an_id(client, endpoint):
    endpoint.script = in_turn(solver=["ZEBRA.\n" + TWELVE], verifier=[BROKEN, MULTIPLIES, DIVIDES])
    result = client.solve(DISK, key="98765 TB", id="row-QUAGGA", student="OKAPI")
    assert {"verifier", "repair"} <= set(roles(result))
    assert not any("ZEBRA" in request.prompt or "12 TB" in request.prompt for request in endpoint.sent_to("verifier"))
    assert not any(word in str(request.body) for request in endpoint.requests for word in ("98765", "QUAGGA", "OKAPI"))
    assert (result.correct, result.student) == (False, "OKAPI")


@pytest.mark.parametrize(
    ("source", "status"),
    [
        ("print('COMPUTED:', 3 * 4, flush=True)\nwhile True: pass", "cpu_limit"),
        ("print('COMPUTED:', 3 * 4)\nraise SystemExit(3)", "error"),
        ("print('COMPUTED:', 3 * 4)\nprint('x' * 10**6)", "output_limit"),
        ("size = 12\nprint('COMPUTED:', size, 'TB')", "ok"),
        ("size = 3 * 4", "ok"),
        ("print('COMPUTED:', {}.get(3 * 4))", "ok"),
    ],
    ids=["timeout", "non-zero exit", "cut output", "printed constant", "no output", "printed None"],
)
def test_a_program_without_a_valid_receipt_is_no_evidence(client, endpoint, source, status):
    endpoint.script = in_turn(solver=[TWELVE], verifier=[f"```python\n{source}\n```"], auditor=[audit(computed="12")])
    result = client.solve(DISK)
    assert [receipt.status for receipt in result.receipts] == [status] * 2
    assert (roles(result).count("verifier"), roles(result).count("solver")) == (2, 4)
    assert findings(result) == ("model", "agree", "valid", False)


def test_when_every_program_multiplies_the_result_goes_to_review(client, endpoint):
    endpoint.script = in_turn(solver=[TWELVE], verifier=[MULTIPLIES])
    result = client.solve(DISK)
    assert (result.answer, result.evidence, result.verdict, result.needs_review) == ("12 TB", "model", "disagree", True)
    assert [group.answer for group in result.groups] == ["12 TB", "1.92 TB"]
    assert len(result.samples) - roles(result).count("auditor") <= 10


def test_one_wrong_program_is_outvoted(client, endpoint):
    endpoint.script = in_turn(solver=[TWELVE], verifier=[MULTIPLIES, DIVIDES])
    result = client.solve(DISK)
    assert findings(result) == ("executed", "agree", "valid", False)
    assert [group.votes for group in result.groups] == [3, 1]


def test_a_winner_with_under_seventy_percent_keeps_all_answers_and_asks_for_review(client, endpoint):
    endpoint.script = in_turn(solver=["ANSWER: 7 TB", "ANSWER: 8 TB", TWELVE], verifier=[DIVIDES])
    result = client.solve(DISK)
    assert (result.answer, result.verdict, result.needs_review) == ("12 TB", "disagree", True)
    assert {group.answer for group in result.groups} >= {"7 TB", "8 TB"}


@pytest.mark.parametrize("limit", [1, 2, 5])
def test_max_calls_counts_solutions_programs_and_repairs(client, endpoint, limit):
    endpoint.script = in_turn(solver=[f"ANSWER: {n}" for n in range(9)], verifier=[BROKEN])
    result = client.using(max_calls=limit, no_audit=True).solve(DISK)
    assert 0 < endpoint.count == result.usage.calls <= limit
    assert result.needs_review


def test_a_program_gets_one_repair_which_sees_it_and_its_error(client, endpoint):
    endpoint.script = in_turn(solver=[TWELVE], verifier=[BROKEN, DIVIDES])
    result = client.solve(DISK)
    assert roles(result) == ["solver", "verifier", "repair", "auditor"]
    assert [receipt.status for receipt in result.receipts] == ["syntax_error", "ok"]
    assert all(part in endpoint.sent_to("verifier")[1].prompt for part in (DISK, "(2 / 5\n", "SyntaxError"))
    assert result.evidence == "executed"


def test_a_repair_is_not_repaired(client, endpoint):
    endpoint.script = in_turn(solver=[TWELVE], verifier=[BROKEN])
    drawn = roles(client.solve(DISK))
    assert (drawn.count("verifier"), drawn.count("repair")) == (2, 2)


@pytest.mark.parametrize("programs", [[DIVIDES], [BROKEN, DIVIDES]], ids=["at once", "after a repair"])
def test_a_right_answer_by_a_wrong_process_is_disagree(client, endpoint, programs):
    endpoint.script = in_turn(solver=[TWELVE], verifier=programs, auditor=[VETO])
    result = client.solve(DISK)
    assert (result.answer, *findings(result)) == ("12 TB", "executed", "disagree", "invalid", True)
    assert (result.steps[0].valid, result.steps[0].checked_by) == (False, "model")


@pytest.mark.parametrize("no_audit", [False, True])
def test_an_exact_check_vetoes_without_asking_the_auditor(client, endpoint, no_audit):
    endpoint.script = in_turn(solver=["4.8 × 2 = 12\nANSWER: 12 TB"], verifier=[DIVIDES])
    result = client.using(no_audit=no_audit).solve(DISK)
    assert findings(result) == ("executed", "disagree", "invalid", True)
    assert (result.steps[0].checked_by, endpoint.sent_to("auditor")) == ("exact", [])


@pytest.mark.parametrize(("second", "verdict"), [(audit(), "agree"), (VETO, "disagree")])
def test_one_other_solution_may_be_audited_in_a_vetoed_ones_place(client, endpoint, second, verdict):
    endpoint.script = in_turn(solver=[TWELVE, TWELVE_AGAIN, BY_ALGEBRA], verifier=[DIVIDES], auditor=[VETO, second])
    result = client.using(samples=3).solve(DISK)
    assert (result.verdict, len(endpoint.sent_to("auditor"))) == (verdict, 2)
    assert result.solution == result.samples[1].text


def test_another_solution_cannot_make_good_an_auditors_doubt_about_the_answer(client, endpoint):
    doubt = audit("DISAGREE", "INVALID", "STEP 1: INVALID - it should multiply")
    endpoint.script = in_turn(solver=[TWELVE, TWELVE_AGAIN], verifier=[DIVIDES], auditor=[doubt, audit()])
    assert findings(client.using(samples=2).solve(DISK)) == ("executed", "disagree", "invalid", True)


@pytest.mark.parametrize(
    ("audits", "calls", "expected"),
    [
        (["Looks fine to me!", audit()], 2, ("agree", "valid", False)),
        (["It is VALID and I AGREE."], 2, ("agree", "not_checked", True)),
        ([Reply(audit(), finish_reason="length")], 2, ("agree", "not_checked", True)),
        ([audit("DISAGREE")], 1, ("disagree", "valid", True)),
        ([audit("UNVERIFIABLE")], 1, ("agree", "valid", True)),
    ],
)
def test_an_audit_that_does_not_confirm_asks_for_review(client, endpoint, audits, calls, expected):
    endpoint.script = in_turn(solver=[TWELVE], verifier=[DIVIDES], auditor=audits)
    result = client.solve(DISK)
    assert (findings(result)[1:], len(endpoint.sent_to("auditor"))) == (expected, calls)


@pytest.mark.parametrize(
    ("first_audit", "again", "second_audit", "verdict", "solution"),
    [
        (OUT_OF_SCOPE, TWELVE_AGAIN, audit(), "agree", TWELVE_AGAIN),
        (audit("OUT_OF_SCOPE", "INVALID", "STEP 1: INVALID - algebra"), TWELVE_AGAIN, audit(), "agree", TWELVE_AGAIN),
        (OUT_OF_SCOPE, TWELVE_AGAIN, VETO, "disagree", TWELVE_AGAIN),
        (OUT_OF_SCOPE, TWELVE_AGAIN, OUT_OF_SCOPE, "out_of_scope", TWELVE_AGAIN),
        (OUT_OF_SCOPE, "ANSWER: 7 TB", audit(), "disagree", "ANSWER: 7 TB"),
        (OUT_OF_SCOPE, BY_ALGEBRA, audit(), "out_of_scope", None),
        (OUT_OF_SCOPE, Reply(TWELVE_AGAIN, finish_reason="length"), audit(), "out_of_scope", None),
    ],
    ids=["replaced", "outranks the veto", "new vetoed", "still out", "another answer", "the same again", "cut short"],
)
def test_an_out_of_scope_solution_never_returns(client, endpoint, first_audit, again, second_audit, verdict, solution):
    endpoint.script = in_turn(solver=[BY_ALGEBRA, again], verifier=[DIVIDES], auditor=[first_audit, second_audit])
    result = client.solve(DISK, constraint="no equations")
    assert (result.verdict, result.solution, result.needs_review) == (verdict, solution, verdict != "agree")
    assert len(endpoint.sent_to("solver")) == 2
    assert "out of scope" in endpoint.sent_to("solver")[1].prompt


def test_with_nothing_to_compute_the_reasoning_is_audited_and_no_more_is_drawn(client, endpoint):
    proof = "Two odd numbers are each one more than an even number, so their sum is even."
    endpoint.script = in_turn(solver=[proof], verifier=["NOTHING TO COMPUTE"])
    result = client.solve("Prove that the sum of two odd numbers is even.")
    assert (result.solution, *findings(result)) == (proof, "model", "unverifiable", "valid", True)
    assert roles(result) == ["solver", "solver", "verifier", "auditor"]


@pytest.mark.parametrize(
    "reply",
    [
        Reply("So far: ANSWER: 7", finish_reason="length"),
        Reply(None, message={"reasoning_content": "ANSWER: 7"}),
        Reply("<think>ANSWER: 7"),
    ],
    ids=["cut short", "null content", "unclosed thinking"],
)
def test_an_unfinished_reply_is_kept_but_has_no_vote(client, endpoint, reply):
    endpoint.script = in_turn(solver=[reply, TWELVE], verifier=[DIVIDES])
    result = client.solve(DISK)
    assert (result.samples[0].answer, len(result.groups), result.verdict) == (None, 1, "agree")
    assert "ANSWER: 7" in result.samples[0].text + (result.samples[0].reasoning or "")


def test_raising_the_samples_draws_only_the_new_ones(client, endpoint):
    endpoint.script = in_turn(solver=[TWELVE])
    plain = client.using(no_verifier=True, no_audit=True, methods="direct", temperature=1)
    assert findings(plain.using(samples=20).solve(DISK)) == ("model", "agree", "not_checked", False)
    assert endpoint.count == 20
    assert len({str(request.body) for request in endpoint.requests}) == 1
    assert len(plain.using(samples=32).solve(DISK).samples) == endpoint.count == 32
    assert len(plain.using(samples=5).solve(DISK).samples) == 5


def test_the_most_samples_fit_in_one_wave(client, endpoint):
    endpoint.script = in_turn(solver=[TWELVE], verifier=[DIVIDES])
    result = client.using(samples=1024, no_audit=True).solve(DISK, key="12")
    assert (result.groups[0].votes, sum(sample.correct for sample in result.samples)) == (1025, 1025)


def test_early_stopping_makes_the_samples_an_upper_bound(client, endpoint):
    endpoint.script = in_turn(solver=[TWELVE])
    result = client.using(samples=64, early_stop=True, no_verifier=True, no_audit=True).solve(DISK)
    assert (result.usage.calls, result.verdict) == (4, "agree")


def test_a_researchers_prompt_and_fields_reach_the_endpoint(client, endpoint, tmp_path):
    (tmp_path / "prompt.txt").write_text("Q: {problem}\nPut it in \\boxed{}.")
    endpoint.script = in_turn(solver=[TWELVE])
    settings = {"temperature": 0.9, "seed": 100, "max_tokens": 77, "extra_body": {"top_k": 5}}
    client.using(samples=2, no_verifier=True, no_audit=True, solver_prompt=tmp_path / "prompt.txt", **settings).solve(
        DISK
    )
    messages = [{"role": "user", "content": f"Q: {DISK}\nPut it in \\boxed{{}}."}]
    assert sorted((request.body for request in endpoint.requests), key=lambda body: body["seed"]) == [
        {"model": "solver", "messages": messages, "temperature": 0.9, "max_tokens": 77, "seed": seed, "top_k": 5}
        for seed in (100, 101)
    ]


def test_rows_keep_their_order_and_fields_and_copies_are_solved_once(client, endpoint):
    endpoint.script = in_turn(solver=[TWELVE], verifier=[DIVIDES])
    rows = [{"id": "a", "problem": DISK, "answer": "theirs", "tags": [1]}, {"id": "b"}, {"id": "c", "problem": DISK}]
    first, bad, last = client.solve_many(rows)
    assert (first.id, first.answer, first.input_answer, first.tags) == ("a", "12 TB", "theirs", [1])
    assert (bad.id, bad.needs_review) == ("b", True)
    assert "problem" in bad.error
    assert (last.id, last.answer, endpoint.count) == ("c", "12 TB", 3)
