import json
import threading
from contextlib import ExitStack, closing
from http.client import HTTPConnection

import pytest

from secondmark import GradeResult, SolveResult
from tests.api.serving import events_in, fault_of, reaching
from tests.harness.endpoint import Reply
from tests.harness.services import until
from tests.harness.sums import problem, right_reply

KEYED = {"key": "1/2", "answer": "0.5"}


def test_a_keyed_grade_needs_no_model_and_leaves_no_batch(api, endpoint):
    result = GradeResult.model_validate(api.post("/v1/grade", json=KEYED | {"id": "a", "class": "7B"}).json())
    assert (result.grade, result.evidence, result.id, result.model_extra) == ("correct", "key", "a", {"class": "7B"})
    assert endpoint.count == 0
    assert api.get("/v1/batches?singles=true").json() == {"batches": []}


def test_a_problem_is_solved_with_a_receipt_and_paid_for_once(api, endpoint):
    first = api.post("/v1/solve", json={"problem": problem(35)}).json()
    result, calls = SolveResult.model_validate(first), endpoint.count
    assert (result.answer, result.evidence, result.receipts[0].computed) == ("42", "executed", "42")
    assert api.post("/v1/solve", json={"problem": problem(35)}).json() == first
    assert endpoint.count == calls == result.usage.calls


def test_an_answer_with_no_key_is_graded_against_a_solution(api):
    result = api.post("/v1/grade", json={"problem": problem(5), "answer": 13}).json()
    assert (result["grade"], result["reference"]) == ("incorrect", "12")


def test_a_number_keeps_the_digits_that_it_was_sent_with(api):
    result = api.post("/v1/grade?form=2dp", content='{"key": 0.10, "answer": 0.10}').json()
    assert (result["answer"], result["grade"]) == ("0.10", "correct")


def test_a_rule_in_the_body_outranks_the_querys_setting(api):
    row = {"key": "10", "answer": "10.4", "tolerance": "5%", "marks": 2}
    result = api.post("/v1/grade?tolerance=0.001", json=row).json()
    assert (result["grade"], result["score"], result["out_of"]) == ("correct", 2, 2)
    body = api.get("/openapi.json").json()["paths"]["/v1/grade"]["post"]["requestBody"]
    assert {"marks", "margin", "accept"} <= body["content"]["application/json"]["schema"]["properties"].keys()


def test_the_decimal_mark_may_be_given_in_the_query(api):
    row = {"key": "1,25", "answer": "1,250"}
    assert api.post("/v1/grade?decimal_mark=,", json=row).json()["grade"] == "correct"


def test_a_setting_holds_for_its_own_request_only(api, endpoint):
    row = {"key": "1/2", "answer": "2/4"}
    assert api.post("/v1/grade?form=lowest-terms", json=row).json()["grade"] != "correct"
    assert api.post("/v1/grade", json=row).json()["grade"] == "correct"
    api.post("/v1/solve?samples=3&no_verifier=true&no_audit=true", json={"problem": problem(1)})
    assert [request.model for request in endpoint.requests] == ["solver"] * 3


@pytest.mark.parametrize(
    "name", ["base_url", "api_key", "model", "replay", "solver_prompt", "extra_body", "tenant", "concurrency", "rpm"]
)
def test_what_is_the_operators_cannot_be_set(api, name):
    assert fault_of(api.post("/v1/grade", params={name: "1"}, json=KEYED)) == (422, name)
    assert fault_of(api.post("/v1/grade", json=KEYED | {name: "1"})) == (422, name)
    assert fault_of(api.post("/v1/batches", params={"job": "grade", name: "1"}, json=[KEYED])) == (422, name)


@pytest.mark.parametrize(
    ("query", "body", "fault"),
    [
        ("", '{"key": "1"}', (422, "answer")),
        ("", '{"answer": "1"}', (422, "problem")),
        ("", '{"key": "1", "answer": {"a": 1}}', (422, "answer")),
        pytest.param("", json.dumps(KEYED | {"work": "x" * 50_001}), (422, "work"), id="long work"),
        ("", json.dumps(KEYED | {"decimal_mark": ";"}), (422, "decimal_mark")),
        ("", json.dumps(KEYED | {"form": "9B"}), (422, "form")),
        ("", json.dumps(KEYED | {"marks": "two"}), (422, "marks")),
        ("", json.dumps(KEYED | {"samples": 2}), (422, "samples")),
        ("", "[]", (422, "body")),
        ("", '{"key": ', (400, "body")),
        ("", b"\xff\xff\xff", (400, "body")),
        pytest.param("", "[" * 100_000, (400, "body"), id="deep"),
        pytest.param("", " " * 1_000_001, (413, "body"), id="large"),
        *(
            (query, json.dumps(KEYED), (422, query.partition("=")[0]))
            for query in (
                *("samples=0", "tolerance=nan", "form=neat", "methods=guess", "sample=3"),
                *("budget_calls=5001", "budget_money=1"),
            )
        ),
    ],
)
def test_a_bad_request_names_its_field(api, query, body, fault):
    assert fault_of(api.post(f"/v1/grade?{query}", content=body)) == fault


def test_a_paused_request_says_why_and_resumes_when_sent_again(api, endpoint):
    endpoint.reset(lambda _: Reply("Insufficient balance", status=402))
    response = api.post("/v1/solve", json={"problem": problem(2)})
    assert (response.status_code, response.json()["error"]) == (503, "unavailable")
    assert "Insufficient balance" in response.json()["message"]
    reaching(api, f"/v1/batches/{response.json()['batch']}", "paused")
    endpoint.reset(right_reply)
    assert api.post("/v1/solve", json={"problem": problem(2)}).json()["answer"] == "9"


def test_a_spent_budget_is_the_callers_to_raise_and_wastes_no_call(api, endpoint):
    assert fault_of(api.post("/v1/solve?budget_calls=1", json={"problem": problem(4)})) == (409, "budget_calls")
    assert endpoint.count == 1
    assert api.post("/v1/solve?budget_calls=9", json={"problem": problem(4)}).json()["answer"] == "11"
    assert endpoint.count == 3


def test_one_problem_can_be_followed_as_it_is_solved(api):
    response = api.post("/v1/solve?wait=false", json={"problem": problem(3)})
    assert response.status_code == 202
    with api.stream("GET", response.headers["Location"] + "/events") as stream:
        names = [name for name, _, _ in events_in(stream)]
    assert (names.count("sample"), names.count("receipt"), names[-1]) == (3, 1, "end")


def test_pupils_who_wait_for_a_model_hold_up_nobody_else(api, server, endpoint):
    gate, pupils = threading.Event(), 80
    endpoint.reset(lambda request: Reply(right_reply(request), gate=gate))
    with ExitStack() as stack:
        waiting = [
            stack.enter_context(closing(HTTPConnection(api.base_url.host, api.base_url.port))) for _ in range(pupils)
        ]
        for n, connection in enumerate(waiting):
            body = json.dumps({"problem": problem(n)})
            connection.request("POST", "/v1/solve?samples=1&no_verifier=1&no_audit=1", body, dict(api.headers))
        until(lambda: len(api.get("/v1/batches?singles=true&limit=1000").json()["batches"]) == pupils)
        assert api.post("/v1/grade", json=KEYED).json()["grade"] == "correct"
        assert api.get("/health").status_code == 200
        gate.set()
        answers = [json.load(connection.getresponse())["answer"] for connection in waiting]
    assert answers == [str(n + 7) for n in range(pupils)]
