"""Workers, Redis and the endpoint failing, each test on a fleet of its own."""

import os
import signal
import subprocess
import threading
from contextlib import ExitStack

import pytest

from secondmark import Client
from secondmark.errors import BatchStoppedError, FleetError
from secondmark.scheduler.broker import make_app
from secondmark.scheduler.spec import live_workers
from tests.harness.endpoint import MODELS, Endpoint, Reply
from tests.harness.faults import fault_run
from tests.harness.services import Redis, Worker, alive, free_port, until
from tests.harness.sums import number_in, right_reply, rows, taking


@pytest.fixture
def own_fleet(tmp_path):
    """Call it for a client, with its Redis, endpoint and workers."""
    with ExitStack() as stack:

        def start(script=right_reply, workers=1, redis_options=None, **settings):
            redis = stack.enter_context(Redis(tmp_path, **redis_options or {}))
            endpoint = stack.enter_context(Endpoint(script))
            settings |= {"redis_url": redis.url, "base_url": endpoint.url}
            crew = [stack.enter_context(Worker(tmp_path / f"{n}.log", **settings)) for n in range(workers)]
            client = stack.enter_context(Client(redis_url=redis.url, **MODELS))
            until(lambda: len(model_workers(client)) == workers)
            return client, redis, endpoint, crew

        yield start


def model_workers(client):
    return [int(w.name.split("-")[-2]) for w in live_workers(client.fleet.ledger) if w.queue == "model"]


def test_a_batch_survives_every_fault_at_once(tmp_path):
    calm = fault_run(tmp_path / "calm", 150, latency=0)
    rough = fault_run(tmp_path / "rough", 150, kills=3, redis_kills=1, lease=3, seed=7)
    assert [result.id for result in rough.results] == [f"r{n}" for n in range(1, 151)]
    assert rough.answers == calm.answers
    assert calm.repeated == 0
    assert rough.repeated <= rough.in_flight_at_kills
    assert min(rough.injected, rough.messages_lost, rough.messages_duplicated) > 0
    assert rough.faults_after_the_end == 0


def test_three_workers_together_keep_to_their_concurrency(own_fleet):
    client, _, endpoint, _ = own_fleet(taking(0.05), workers=3, concurrency=5)
    assert len(list(client.solve_many(rows(40)))) == 40
    assert endpoint.peak == 5


def test_a_row_that_keeps_killing_workers_ends_as_an_error_alone(own_fleet):
    client, _, endpoint, _ = own_fleet(lease_seconds=1.5, queues="model,reduce")

    def poisoned(request):
        if number_in(request) == 3:
            for pid in model_workers(client):
                if alive(pid):
                    os.kill(pid, signal.SIGKILL)
        return Reply(right_reply(request), delay=0.3)

    endpoint.script = poisoned
    results = list(client.using(samples=1, no_verifier=True, no_audit=True).solve_many(rows(6)))
    assert [result.answer for result in results] == ["8", "9", None, "11", "12", "13"]
    assert "A worker died 5 times" in results[2].error


def test_a_budget_that_lost_calls_have_spent_pauses_the_batch(own_fleet):
    client, _, endpoint, _ = own_fleet(lambda _: Reply(delay=3600), lease_seconds=1.5, queues="model,reduce")
    batch = client.using(samples=70, no_verifier=True, concurrency=70, budget_calls=140).submit("solve", rows(1))
    for calls in (70, 140):
        until(lambda calls=calls: endpoint.count == calls)
        os.kill(until(lambda: [pid for pid in model_workers(client) if alive(pid)])[0], signal.SIGKILL)
    with pytest.raises(BatchStoppedError, match="budget is spent"):
        list(batch.results())
    assert endpoint.count == 140


def test_a_stopping_worker_finishes_its_calls_and_a_stalled_batch_says_why(own_fleet):
    gate = threading.Event()
    client, _, endpoint, (worker,) = own_fleet(lambda request: Reply(right_reply(request), gate=gate))
    batch = client.submit("solve", rows(3))
    until(lambda: endpoint.in_flight == 6)
    worker.process.terminate()
    until(lambda: "Finishing" in worker.log.read_text() and len(live_workers(client.fleet.ledger)) == 1)
    gate.set()
    assert worker.process.wait(60) == 0
    assert batch.status().calls == 6
    assert "No worker is listening" in until(lambda: batch.status().cause)
    worker.start()
    assert (len(list(batch.results())), endpoint.count) == (3, 9)


def test_a_long_outage_pauses_the_batch_and_fails_no_row(own_fleet):
    client, _, endpoint, _ = own_fleet(lambda _: Reply(drip=True), outage_seconds=1, call_timeout=0.3)
    batch = client.submit("solve", rows(2))
    with pytest.raises(BatchStoppedError, match=r"did not reply within 0\.3 s"):
        list(batch.results())
    endpoint.script = right_reply
    batch.retry()
    assert [result.answer for result in batch.results()] == ["8", "9"]


def test_a_full_redis_refuses_new_work_and_loses_none(own_fleet):
    gate = threading.Event()
    client, redis, endpoint, _ = own_fleet(lambda request: Reply(right_reply(request), gate=gate), lease_seconds=3)
    batch = client.submit("solve", rows(30))
    until(lambda: endpoint.in_flight == 16)
    redis.client.config_set("maxmemory", 1)
    until(lambda: "nearly full" in (batch.status().cause or ""))
    with pytest.raises(FleetError, match="too full"):
        client.submit("solve", rows(1, start=99))
    gate.set()
    until(lambda: batch.status().calls == 16)
    redis.client.config_set("maxmemory", 0)
    assert (len(list(batch.results())), endpoint.count) == (30, 90)


def test_rediss_checks_the_certificate(tmp_path):
    key, certificate, port = tmp_path / "key.pem", tmp_path / "certificate.pem", free_port()
    request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", certificate]
    subprocess.run(
        [*request, "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"], check=True, capture_output=True
    )
    tls = {"tls_port": port, "tls_cert_file": certificate, "tls_key_file": key, "tls_auth_clients": "no"}
    untrusted = f"rediss://127.0.0.1:{port}/0"
    trusted = f"{untrusted}?ssl_ca_certs={certificate}"
    with Redis(tmp_path, **tls), Worker(tmp_path / "log", redis_url=trusted, queues="reduce"):
        with Client(redis_url=trusted) as client:
            assert [result.answer for result in client.solve_many(["What is 2 + 3?"])] == ["5"]
        for url in (untrusted, trusted.replace("127.0.0.1", "localhost", 1)):
            with Client(redis_url=url) as client, pytest.raises(FleetError, match="CERTIFICATE_VERIFY_FAILED"):
                client.batches()
            with make_app(url).connection_for_write() as broker, pytest.raises(Exception, match="VERIFY_FAILED"):
                broker.ensure_connection(max_retries=0)
