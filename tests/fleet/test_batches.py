"""Reading, cancelling, deleting and keeping batches apart."""

import threading
import zlib
from contextlib import suppress

import pytest

from secondmark import Client
from secondmark.errors import BatchStoppedError, ConflictError, FleetError, UnknownBatchError
from tests.conftest import FLEET_KEY
from tests.harness.endpoint import Reply
from tests.harness.services import Redis, until
from tests.harness.sums import number_in, problem, right_reply, rows


def holding(gate, *numbers):
    return lambda request: Reply(right_reply(request), gate=gate if number_in(request) in numbers else None)


def stored_text(redis):
    texts = []
    for key, value in redis.everything().items():
        texts += [key, repr(value).encode()]
        for field in value.values() if isinstance(value, dict) else ():
            with suppress(zlib.error):
                texts.append(zlib.decompress(field))
    return b"\n".join(texts)


def test_results_can_be_read_while_the_batch_runs(client, endpoint):
    endpoint.script = holding(gate := threading.Event(), 3)
    batch = client.submit("solve", rows(5))
    until(lambda: batch.status().done == 4)
    assert [result.id for some in batch.finished() for result in some] == ["r1", "r2", "r4", "r5"]
    assert [result["id"] for result in batch.page(1, 10)] == ["r2"]
    gate.set()
    assert len(list(batch.results())) == 5
    assert [result["id"] for result in batch.page(2, 2)] == ["r3", "r4"]
    assert batch.status().state == "done"


def test_events_show_samples_and_receipts_as_they_land(client, endpoint):
    gate = threading.Event()
    endpoint.script = lambda request: Reply(right_reply(request), gate=gate if request.model == "auditor" else None)
    batch = client.submit("solve", rows(1))
    until(lambda: endpoint.sent_to("auditor"))
    events = [event for _, event in batch.events()]
    gate.set()
    assert sorted(event["type"] for event in events) == ["receipt", "sample", "sample", "state"]
    assert [event["receipt"]["computed"] for event in events if "receipt" in event] == ["8"]


def test_a_cancelled_batch_makes_no_more_calls_and_keeps_those_in_flight(client, endpoint):
    endpoint.script = holding(gate := threading.Event(), *range(100))
    batch = client.using(concurrency=2).submit("solve", rows(20))
    until(lambda: endpoint.in_flight == 2)
    batch.cancel()
    gate.set()
    with pytest.raises(BatchStoppedError, match="cancelled"):
        list(batch.results())
    until(lambda: batch.status().calls == 2)
    assert (endpoint.count, batch.status().in_flight) == (2, 0)
    batch.retry()
    assert (len(list(batch.results())), endpoint.count) == (20, 60)


def test_the_same_rows_again_are_the_same_batch_and_cost_nothing(client, endpoint):
    first = client.submit("solve", rows(3))
    results = list(first.results())
    again = client.submit("solve", rows(3))
    assert (again.id, list(again.results()), endpoint.count) == (first.id, results, 9)
    assert len(list(client.solve_many(rows(4)))) == 4
    assert endpoint.count == 12


def test_an_idempotency_key_finds_its_batch_and_refuses_other_rows(client):
    batch = client.submit("solve", rows(2), idempotency_key="night-1")
    assert client.submit("solve", rows(2), idempotency_key="night-1").id == batch.id
    with pytest.raises(ConflictError):
        client.submit("solve", rows(3), idempotency_key="night-1")


def test_tenants_share_no_batch_and_no_reply(client, endpoint):
    mine, other = client.submit("solve", rows(1)), client.using(tenant=f"{client.settings.tenant}-other")
    list(mine.results())
    with pytest.raises(UnknownBatchError):
        other.batch(mine.id)
    assert other.batches() == []
    list(other.solve_many(rows(1)))
    assert endpoint.count == 6


def test_delete_removes_pupils_data_and_audits_but_not_what_another_batch_uses(client, endpoint, fleet):
    endpoint.script = lambda request: right_reply(request) + "\nAUDITED-WOMBAT" * ("WOMBAT" in request.prompt)
    row = {"problem": problem(40), "answer": "47 NUMBATS", "work": "40 + 7 = 47 WOMBAT", "student": "QUOKKA"}
    batch, other = client.submit("grade", [row]), client.submit("solve", [problem(40)])
    assert len([*batch.results(), *other.results()]) == 2
    marks = (b"NUMBAT", b"WOMBAT", b"QUOKKA", b"AUDITED", batch.id.encode())
    assert all(mark in stored_text(fleet[0]) for mark in marks)
    batch.delete()
    assert not any(mark in stored_text(fleet[0]) for mark in marks)
    with pytest.raises(UnknownBatchError):
        client.batch(batch.id)
    calls = endpoint.count
    assert (client.solve(problem(40)).answer, endpoint.count) == ("47", calls)


def test_an_audit_in_flight_when_its_batch_is_deleted_leaves_nothing(client, endpoint, fleet):
    gate = threading.Event()
    endpoint.script = lambda _: Reply("BILBY\nPROCESS: VALID", gate=gate)
    batch = client.submit("grade", [{"problem": problem(1), "key": "8", "answer": "8", "work": "BILBY: 1 + 7 = 8"}])
    until(lambda: endpoint.in_flight)
    batch.delete()
    gate.set()
    until(lambda: batch.id.encode() not in stored_text(fleet[0]))
    assert b"BILBY" not in stored_text(fleet[0])


def test_a_finished_batch_leaves_redis_after_its_retention(client, fleet):
    batch = client.using(retention_days=1.5 / 86_400).submit("solve", [problem(987_654)])
    assert len(list(batch.results())) == 1
    until(lambda: not fleet[0].client.keys(f"*{batch.id}*"))
    assert b"987654" not in stored_text(fleet[0])


def test_the_key_reaches_the_endpoint_and_nothing_else(client, endpoint, fleet):
    endpoint.script = lambda request: Reply(f"Bad key: {request.headers['authorization']}", status=401)
    with pytest.raises(BatchStoppedError) as stop:
        client.solve(problem(1))
    assert endpoint.requests[0].headers["authorization"] == f"Bearer {FLEET_KEY}"
    assert FLEET_KEY not in str(stop.value) + fleet[2].log.read_text() + repr(stored_text(fleet[0]))


def test_a_redis_that_can_lose_work_is_warned_of(tmp_path, caplog):
    with (
        Redis(tmp_path, appendonly="no", maxmemory_policy="allkeys-lru") as redis,
        Client(redis_url=redis.url) as client,
    ):
        client.batches()
    assert "appendonly yes" in caplog.text
    assert "noeviction" in caplog.text


def test_a_ledger_of_a_later_format_is_refused(tmp_path):
    with Redis(tmp_path) as redis, Client(redis_url=redis.url) as client:
        redis.client.set("sm:format", 3)
        with pytest.raises(FleetError, match="format 3"):
            client.batches()
