"""What the first release stored still opens, whole."""

import json
import shutil
from pathlib import Path

import pytest

from secondmark import Client
from secondmark.files.review import read_rulings
from tests.harness.endpoint import Endpoint
from tests.harness.services import Redis, Worker, read_rows, secondmark
from tests.harness.sums import right_reply

FIXTURES = Path(__file__).parent / "fixtures" / "format1"
BATCHES = json.loads((FIXTURES / "batches.json").read_text())
# The ledger knows an endpoint by a digest of its address, so a paused batch resumes only at this one.
ADDRESS = {"host": "127.0.0.86", "port": 28186}


def stored(name):
    return read_rows((FIXTURES / f"{name}.jsonl").read_text())


def grades(results):
    return [(result["id"], result["grade"]) for result in results]


@pytest.fixture(scope="module")
def old_ledger(tmp_path_factory):
    folder = tmp_path_factory.mktemp("format1")
    shutil.copy(FIXTURES / "ledger.rdb", folder / "dump.rdb")
    with (
        Redis(folder, appendonly="no") as redis,
        Endpoint(right_reply, **ADDRESS) as endpoint,
        Worker(folder / "worker.log", redis_url=redis.url, base_url=endpoint.url),
        Client(redis_url=redis.url) as client,
    ):
        yield client


@pytest.mark.parametrize("name", ["solved", "graded", "ruled"])
def test_a_finished_batch_gives_every_field_as_it_was(old_ledger, name):
    batch, then = old_ledger.batch(BATCHES[name]), stored(name)
    assert batch.status().state == "done"
    now = batch.page(0, 100)
    assert [{field: new[field] for field in old} for old, new in zip(then, now, strict=True)] == then


def test_the_ledger_is_stamped_so_that_the_first_release_keeps_out(old_ledger):
    assert old_ledger.fleet.ledger.redis.get("sm:format") == b"2"


def test_a_paused_batch_says_why_and_resumes(old_ledger):
    batch = old_ledger.batch(BATCHES["paused"])
    assert (batch.status().state, "budget" in batch.status().cause) == ("paused", True)
    batch.retry(budget_calls=100)
    assert [result.answer for result in batch.results()] == ["27", "28", "29", "30"]
    assert batch.status().calls == 12


def test_a_batch_that_never_began_is_graded_with_its_rulings(old_ledger):
    batch = old_ledger.batch(BATCHES["cancelled"])
    batch.retry()
    assert grades(result.model_dump() for result in batch.results()) == grades(stored("ruled"))


@pytest.mark.parametrize("name", ["review.csv", "review.xlsx"])
def test_a_filled_in_review_list_still_rules(client, name):
    results = client.grade_many(FIXTURES / "class.csv", rulings=read_rulings(FIXTURES / name))
    assert grades(result.model_dump() for result in results) == grades(stored("ruled"))


@pytest.mark.parametrize(
    ("name", "shown"), [("solved.jsonl", "5 red books"), ("graded.jsonl", "Cleo"), ("graded.json", "Cleo")]
)
def test_a_results_file_is_reported_and_verified(tmp_path, name, shown):
    assert secondmark("report", FIXTURES / name, "-o", tmp_path / "page.html").returncode == 0
    assert shown in (tmp_path / "page.html").read_text()
    assert secondmark("verify", FIXTURES / name).returncode == 0


def test_a_results_file_is_replayed(tmp_path):
    done = secondmark("solve", FIXTURES / "problems.jsonl", replay=FIXTURES / "solved.jsonl", state_dir=tmp_path)
    assert [result["answer"] for result in read_rows(done.stdout)] == ["12", "7/8", None]
