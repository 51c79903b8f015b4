"""Fleet-wide limits, budgets, priority, and what each failure of the endpoint does to a batch."""

import threading
from itertools import count, pairwise

import pytest

from secondmark.errors import BatchStoppedError, InputError
from tests.harness.endpoint import Reply
from tests.harness.services import until
from tests.harness.sums import number_in, problem, right_reply, rows


def answers(batch):
    return [result.answer for result in batch.results()]


def expected(how_many):
    return [str(n + 7) for n in range(1, how_many + 1)]


def stopped(batch):
    with pytest.raises(BatchStoppedError) as stop:
        list(batch.results())
    until(lambda: batch.status().in_flight == 0)
    return str(stop.value)


def test_a_budget_in_calls_is_never_passed_and_the_batch_resumes(client, endpoint):
    batch = client.using(budget_calls=31).submit("solve", rows(40))
    assert "--budget-calls 31" in stopped(batch)
    assert (endpoint.count, batch.status().state) == (31, "paused")
    batch.retry(budget_calls=1000)
    assert (answers(batch), endpoint.count) == (expected(40), 120)


def test_a_budget_that_is_just_enough_finishes_the_batch(client):
    assert answers(client.using(budget_calls=15).submit("solve", rows(5))) == expected(5)


@pytest.mark.parametrize("budget", [{"budget_tokens": 1500}, {"budget_money": 0.2, "price_in": 100, "price_out": 200}])
def test_a_budget_in_tokens_or_money_is_passed_by_no_more_than_the_calls_in_flight(client, endpoint, budget):
    batch = client.using(concurrency=2, **budget).submit("solve", rows(20))
    assert "budget is spent" in stopped(batch)
    assert 10 <= endpoint.count <= 12


def test_a_huge_batch_does_not_start_without_a_budget(client, endpoint):
    with pytest.raises(InputError, match=r"about 61,\d\d\d model calls.*--budget-calls"):
        client.using(samples=1024).submit("solve", rows(60))
    assert (endpoint.count, client.batches()) == (0, [])


def test_two_batches_together_keep_to_the_concurrency_and_take_turns(client, endpoint):
    gate = threading.Event()
    endpoint.script = lambda request: Reply(right_reply(request), gate=gate, delay=0.01)
    limited = client.using(concurrency=3)
    large, small = limited.submit("solve", rows(300, start=100)), limited.submit("solve", rows(10))
    until(lambda: endpoint.in_flight == 3)
    gate.set()
    assert answers(small) == expected(10)
    assert large.status().calls < 200
    assert endpoint.peak == 3


def test_a_single_request_passes_a_backlog_which_stays_out_of_the_broker(client, endpoint, fleet):
    gate = threading.Event()
    endpoint.script = lambda request: Reply(right_reply(request), gate=gate if number_in(request) >= 100 else None)
    client.solve(problem(1))
    backlog = client.submit("solve", rows(5000, start=100))
    until(lambda: endpoint.in_flight >= 14)
    assert client.solve(problem(2)).answer == "9"
    assert sum(fleet[0].client.llen(key) for key in fleet[0].client.scan_iter("secondmark.*")) < 100
    assert backlog.status().calls == 0
    backlog.delete()
    gate.set()
    until(lambda: endpoint.in_flight == 0)


@pytest.mark.parametrize("limit", [{"rpm": 600}, {"tpm": 600 * 150}])
def test_a_rate_limit_paces_the_calls(client, endpoint, limit):
    assert answers(client.using(**limit).submit("solve", rows(8))) == expected(8)
    # At ten a second, less the half second that may be made up. A slow machine can only widen this.
    assert endpoint.requests[-1].at - endpoint.requests[0].at > 1.2


def test_retry_after_holds_every_call(client, endpoint):
    calls = count()
    endpoint.script = lambda request: (
        right_reply(request) if next(calls) else Reply("Slow down", status=429, headers={"Retry-After": "1"})
    )
    assert answers(client.using(concurrency=1).submit("solve", rows(2))) == expected(2)
    assert next(b.at - a.at for a, b in pairwise(endpoint.requests)) >= 1


@pytest.mark.parametrize(
    "failure",
    [Reply("Busy", status=429), Reply("Oops", status=503), Reply(raw=b"<html>"), Reply(raw=b'{"choices": []}')],
)
def test_a_passing_failure_is_tried_again_and_never_stored(client, endpoint, failure):
    calls = count()
    endpoint.script = lambda request: failure if next(calls) < 3 else right_reply(request)
    batch = client.submit("solve", rows(3))
    assert answers(batch) == expected(3)
    assert (batch.status().calls, batch.status().retries, endpoint.count) == (9, 3, 12)


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        (Reply("Incorrect API key provided", status=401), "key was refused"),
        (Reply("model 'solver' not found", status=404), "is unknown"),
        (Reply("This region is not served", status=403), "region"),
        (Reply("Model Not Exist", status=400), "is unknown"),
        (Reply("Quota", status=429, message={"type": "insufficient_quota"}), "out of credit"),
        (Reply("Insufficient Balance", status=402), "out of credit"),
        (Reply("Unrecognized request argument: top_k", status=400), "top_k"),
    ],
)
def test_a_failure_that_needs_a_person_pauses_the_batch_and_fails_no_row(client, endpoint, failure, cause):
    endpoint.script = lambda _: failure
    batch = client.submit("solve", rows(50))
    assert cause in stopped(batch)
    assert (batch.status().failed, list(batch.finished())) == (0, [])
    endpoint.script = right_reply
    batch.retry()
    assert answers(batch) == expected(50)


@pytest.mark.parametrize(
    ("status", "message"),
    [(400, "It exceeds the context size"), (400, "Cannot parse it"), (403, "Flagged"), (429, "Request too large")],
)
def test_a_row_that_the_endpoint_refuses_fails_alone_and_is_tried_afresh(client, endpoint, status, message):
    endpoint.script = lambda request: (
        Reply(message, status=status)
        if number_in(request) == 2 and request.model == "auditor"
        else right_reply(request)
    )
    batch = client.submit("solve", rows(3))
    results = list(batch.results())
    assert [result.error is None for result in results] == [True, False, True]
    assert message in results[1].error
    assert (len(results[1].samples), batch.status().failed) == (2, 1)
    endpoint.reset(right_reply)
    assert (answers(client.submit("solve", rows(3))), endpoint.count) == (expected(3), 1)
