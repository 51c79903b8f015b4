"""The server's life, and what it says when its fleet is in trouble."""

import signal
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import get_args

from prometheus_client.parser import text_string_to_metric_families

from secondmark.records.published import Grade
from tests.api.serving import Server, events_in, reaching, results_of, submit
from tests.harness.endpoint import MODELS, Endpoint, Reply
from tests.harness.services import Redis, Worker, alive, descendants, secondmark, until
from tests.harness.sums import problem, right_reply, rows

KEYED = {"key": "1/2", "answer": "0.5"}


def figures(api):
    families = text_string_to_metric_families(api.get("/metrics").text)
    samples = (sample for family in families for sample in family.samples)
    return {" ".join([s.name.removeprefix("secondmark_"), *s.labels.values()]): s.value for s in samples}


def test_metrics_count_the_fleets_results_and_the_servers_own(api):
    before = figures(api)
    api.post("/v1/solve", json={"problem": problem(1)})
    api.post("/v1/solve", json={"problem": "2 + 2"})
    api.post("/v1/grade", json=KEYED)
    api.post("/v1/grade", json={"problem": "2 + 2", "key": "5", "answer": "4"})
    after = figures(api)
    added = {name: value - before[name] for name, value in after.items() if "_total" in name and value != before[name]}
    assert added == {
        "calls_total": 3,
        "tokens_total prompt": 300,
        "tokens_total completion": 150,
        "verdicts_total agree": 2,
        "grades_total correct": 1,
        "grades_total needs_review": 1,
        "results_total": 4,
        "reviews_total": 1,
    }
    assert after["review_rate"] == after["reviews_total"] / after["results_total"]
    assert after["workers jail"] == api.get("/health").json()["workers"]["jail"] == 1


def test_metrics_count_a_batchs_grades_as_its_results_give_them(api):
    work = [{"answer": "12", "work": "5 + 7 = 35\n35 - 23 = 12"}, {"answer": "", "work": "5 + 7"}]
    answers = [*({"answer": answer} for answer in ("12", "12", "13", "", "12 or 13")), *work, {}]
    rows = [{"student": "Al", "problem": problem(5), "key": "12"} | answer for answer in answers]
    before = figures(api)
    batch = api.post("/v1/batches?job=grade&no_audit=true", json=rows).json()["id"]
    until(lambda: figures(api)["results_total"] == before["results_total"] + len(rows))
    grades = Counter(result["grade"] for result in api.get(f"/v1/batches/{batch}/results").json()["results"])
    added = {
        grade: figures(api)[f"grades_total {grade}"] - before[f"grades_total {grade}"] for grade in get_args(Grade)
    }
    assert (added, len(grades)) == (grades, 6)


def test_with_nothing_set_it_keeps_a_token_and_its_batches_over_a_restart(tmp_path):
    gate, state = threading.Event(), tmp_path / "state"
    with Endpoint(lambda request: Reply(right_reply(request), gate=gate)) as endpoint:
        settings = {"token": None, "state_dir": state, "base_url": endpoint.url, **MODELS}
        with Server(tmp_path / "log", **settings) as server, ThreadPoolExecutor() as pool:
            token = (state / "token").read_text().strip()
            assert server.url.startswith("http://127.0.0.1:")
            assert (state / "token").stat().st_mode & 0o777 == 0o600
            assert f"$(cat {state}/token)" in server.log.read_text()
            assert token not in server.log.read_text()
            api = server.caller(token)
            assert all(api.get("/health").json()["workers"].values())
            path, stack = submit(api, rows(2)), descendants(server.process.pid)
            single = pool.submit(api.post, "/v1/solve", json={"problem": problem(9)})
            until(lambda: endpoint.in_flight == 6)
            with api.stream("GET", f"{path}/events") as stream:
                server.process.send_signal(signal.SIGINT)
                name, _, data = list(events_in(stream))[-1]
            assert name == "error"
            assert data["message"] == single.result().json()["message"]
            assert "stopping" in data["message"]
            assert server.process.wait(60) == 0
            until(lambda: not any(map(alive, stack)))
        gate.set()
        with Server(tmp_path / "log", **settings) as server:
            assert [result["answer"] for result in results_of(server.caller(token), path)] == ["8", "9"]
        assert server.process.returncode == 0


def test_a_fleet_in_trouble_is_a_503_with_the_cause(tmp_path):
    def cause(response):
        assert (response.status_code, response.headers["Retry-After"]) == (503, "5")
        return response.json()["message"]

    with Redis(tmp_path) as redis, Server(tmp_path / "log", redis_url=redis.url) as server:
        api = server.caller()
        assert "No worker is listening on the reduce queue" in cause(api.get("/health"))
        with Worker(tmp_path / "worker.log", redis_url=redis.url, queues="reduce", lease_seconds=5) as worker:
            until(lambda: api.get("/health").is_success)
            redis.client.config_set("maxmemory", int(redis.client.info()["used_memory"] * 1.2))
            assert "too full" in cause(api.get("/health"))
            assert "too full" in cause(api.post("/v1/batches?job=grade", json=[KEYED]))
            redis.client.config_set("maxmemory", 0)
            stack = descendants(worker.process.pid)
        until(lambda: not any(map(alive, stack)) and not redis.client.info()["blocked_clients"])
        assert "No worker is listening" in cause(api.post("/v1/solve", json={"problem": problem(1)}))
        waiting = figures(api)
        assert (waiting["queue_length reduce"], waiting["batches_running"]) == (1, 1)
        assert figures(api)["queue_age_seconds reduce"] > waiting["queue_age_seconds reduce"] > 0
        redis.kill()
        assert "Cannot use Redis" in cause(api.get("/health"))
        assert api.post("/v1/grade", json=KEYED).json()["grade"] == "correct"
        assert "Cannot use Redis" in cause(api.get("/metrics"))
        redis.start()
        assert until(lambda: figures(api)["grades_total correct"]) == 1


def test_a_request_that_runs_out_of_time_is_finished_all_the_same(tmp_path, fleet, endpoint):
    gate = threading.Event()
    endpoint.reset(lambda request: Reply(right_reply(request), gate=gate))
    with Server(tmp_path / "log", redis_url=fleet[0].url, wait_seconds=0, **MODELS) as server:
        api = server.caller()
        response = api.post("/v1/solve", json={"problem": problem(1)})
        gate.set()
        assert response.status_code == 503
        reaching(api, f"/v1/batches/{response.json()['batch']}")
        assert api.post("/v1/solve", json={"problem": problem(1)}).json()["answer"] == "8"
    assert endpoint.count == 3


def test_a_port_in_use_is_a_clear_error(server):
    ended = secondmark("serve", port=server.url.rpartition(":")[2])
    assert ended.returncode == 2
    assert "Give another --host or --port" in ended.stderr
