"""The command as users run it: with its private Redis and workers, and against a fleet."""

import csv
import json
import signal
import subprocess
import threading

import pytest

from tests.harness.endpoint import MODELS, Endpoint, Reply
from tests.harness.services import (
    COMMAND,
    Redis,
    alive,
    clean_environment,
    descendants,
    flags,
    free_port,
    read_rows,
    secondmark,
    until,
    write_rows,
)
from tests.harness.sums import number_in, problem, right_reply, rows


@pytest.fixture
def model():
    with Endpoint(right_reply) as endpoint:
        yield endpoint


@pytest.fixture
def private(model, tmp_path):
    return {"base_url": model.url, "state_dir": tmp_path / "state", **MODELS}


def test_solve_writes_results_to_stdout_and_all_else_to_stderr(private, tmp_path):
    source = write_rows(tmp_path / "in.jsonl", rows(2))
    with source.open("a") as file:
        file.write('{"id": "broken\n{"problem": "What is 6 × 7?"}\n')
    done = secondmark("solve", source, **private)
    results = read_rows(done.stdout)
    assert [result["answer"] for result in results] == ["8", "9", None, "42"]
    assert "line 3" in results[2]["error"].lower()
    assert {result["format"] for result in results} == {1}
    assert done.returncode == 1
    assert all(text in done.stderr for text in ("Expect about", "agree", "executed", "6 model calls made"))
    assert private["state_dir"].stat().st_mode & 0o777 == 0o700


def test_one_problem_is_printed_for_a_person(private):
    done = secondmark("solve", "--problem", problem(5), **private)
    assert done.returncode == 0
    assert all(text in done.stdout for text in ("5 + 7 = 12", "executed", "agree", "valid", "red + blue"))


def test_with_no_model_trivial_problems_are_solved_and_the_rest_say_how_to_set_one(tmp_path):
    source = write_rows(tmp_path / "in.jsonl", [{"problem": "Solve 2x + 9 = 3."}, {"problem": problem(1)}])
    done = secondmark("solve", source, state_dir=tmp_path / "a folder with a long name" / ("x" * 100))
    trivial, other = read_rows(done.stdout)
    assert (trivial["evidence"], done.returncode) == ("exact", 1)
    assert "--model" in other["error"]


def test_a_replay_runs_the_programs_afresh_and_calls_no_model(private, model, tmp_path):
    source, recorded = write_rows(tmp_path / "in.jsonl", rows(3)), tmp_path / "recorded.jsonl"
    assert secondmark("solve", source, "-o", recorded, **private).returncode == 0
    earlier = read_rows(recorded.read_text())
    earlier[0]["receipts"][0]["computed"] = earlier[0]["samples"][0]["answer"] = "999"
    write_rows(recorded, earlier)
    write_rows(source, rows(4))
    results = read_rows(secondmark("solve", source, replay=recorded, lead=3, **private).stdout)
    assert [(result["answer"], result["process"]) for result in results[:3]] == [(a, "valid") for a in ("8", "9", "10")]
    assert results[0]["receipts"][0]["computed"] == "8"
    assert "replay file" in results[3]["error"]
    assert model.count == 9


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_command_leaves_nothing_behind_and_resumes(private, model, tmp_path, how):
    gate = threading.Event()
    model.script = lambda request: Reply(right_reply(request), gate=gate if number_in(request) == 5 else None)
    source, output = write_rows(tmp_path / "in.jsonl", rows(5)), tmp_path / "out.jsonl"
    words = [*COMMAND, "solve", source, "-o", output, *flags(**private)]
    with subprocess.Popen(words, stderr=subprocess.PIPE, text=True, env=clean_environment()) as command:
        until(lambda: model.count == 14)
        if how == signal.SIGINT:
            second = secondmark("solve", source, **private)
            assert (second.returncode, f"process {command.pid}" in second.stderr) == (2, True)
        listing = ("batch", "list", "--json", "--state-dir", private["state_dir"])
        until(lambda: json.loads(secondmark(*listing).stdout)["done"] == 4)
        family = descendants(command.pid)
        command.send_signal(how)
        assert "Traceback" not in command.communicate()[1]
    assert len(family) > 4
    until(lambda: not any(map(alive, family)))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.jsonl", "state"]

    gate.set()
    if how == signal.SIGKILL:
        # Another command's workers leave the abandoned batch alone.
        assert secondmark("solve", "--problem", problem(50), **private).returncode == 0
        assert {number_in(request) for request in model.requests[14:]} == {50}
    model.reset(right_reply)
    assert secondmark("solve", source, "-o", output, **private).returncode == 0
    assert [result["answer"] for result in read_rows(output.read_text())] == ["8", "9", "10", "11", "12"]
    assert [number_in(request) for request in model.requests] == [5, 5, 5]


def test_an_unreachable_endpoint_stops_the_batch_with_its_cause_and_it_resumes(tmp_path):
    port, source = free_port(), write_rows(tmp_path / "in.jsonl", rows(30))
    settings = {"base_url": f"http://127.0.0.1:{port}/v1", "state_dir": tmp_path / "state", **MODELS}
    done = secondmark("solve", source, **settings)
    assert (done.returncode, "Cannot reach" in done.stderr, "Traceback" in done.stderr) == (2, True, False)
    with Endpoint(right_reply, port=port):
        assert len(read_rows(secondmark("solve", source, **settings).stdout)) == 30


def test_a_job_that_needs_a_jail_and_has_none_stops_before_any_call(private, model, tmp_path):
    words = ("solve", write_rows(tmp_path / "in.jsonl", rows(1)), "--nsjail", tmp_path / "absent")
    done = secondmark(*words, **private)
    assert (done.returncode, model.count, "--no-verifier" in done.stderr) == (2, 0, True)
    assert read_rows(secondmark(*words, no_verifier=True, **private).stdout)[0]["evidence"] == "model"


def test_a_paused_private_batch_is_finished_by_batch_retry(private, model, tmp_path):
    state = {"state_dir": private["state_dir"]}
    assert secondmark("solve", write_rows(tmp_path / "in.jsonl", rows(4)), budget_calls=5, **private).returncode == 2
    batch = json.loads(secondmark("batch", "list", "--json", **state).stdout)["id"]
    assert secondmark("batch", "retry", batch, budget_calls=99, **state).returncode == 2
    assert secondmark("batch", "retry", batch, budget_calls=99, base_url=model.url, **state).returncode == 0
    assert (len(read_rows(secondmark("batch", "results", batch, **state).stdout)), model.count) == (4, 12)


def test_a_fleet_takes_the_batch_and_the_batch_commands_manage_it(fleet_settings, tmp_path):
    assert secondmark("solve", write_rows(tmp_path / "in.jsonl", rows(2)), **fleet_settings).returncode == 0
    environment = {"SECONDMARK_REDIS_URL": fleet_settings["redis_url"], "SECONDMARK_TENANT": fleet_settings["tenant"]}
    batch = secondmark("batch", "list", env=environment).stdout.splitlines()[1].split()[0]
    assert json.loads(secondmark("batch", "status", batch, "--json", env=environment).stdout)["calls"] == 6
    assert "is done" in secondmark("batch", "cancel", batch, env=environment).stderr
    assert secondmark("batch", "delete", batch, env=environment).returncode == 0
    assert "There is no batch" in secondmark("batch", "results", batch, env=environment).stderr


def test_a_fleet_with_no_worker_is_named(tmp_path):
    with Redis(tmp_path) as redis:
        done = secondmark("solve", write_rows(tmp_path / "in.jsonl", rows(1)), redis_url=redis.url)
    assert (done.returncode, "No worker is listening" in done.stderr) == (2, True)


def test_compare_takes_a_margin():
    assert secondmark("compare", "10", "10.4", margin=0.5).stdout.startswith("equal")


def test_grading_goes_round_the_review_list(private, model, tmp_path):
    answers = ["12", "12", "12.0", "35", "=1+1"]
    lines = [f"pupil-{n},{problem(5)},35,{answer}" for n, answer in enumerate(answers)]
    source, review, book = tmp_path / "class.csv", tmp_path / "review.csv", tmp_path / "book.csv"
    source.write_text("\n".join(["Student,Question,Key,Response", *lines]))
    first = secondmark("grade", source, "--review", review, "--gradebook", book, **private)
    assert [result["grade"] for result in read_rows(first.stdout)] == ["needs_review"] * 4 + ["incorrect"]
    assert "is in dispute" in first.stderr
    assert len(book.read_text().splitlines()) == 6

    calls = model.count
    with review.open(encoding="utf-8-sig", newline="") as file:
        line, of_the_key = csv.DictReader(file)
    assert (line["answer"], of_the_key["answer"]) == ("12", "35")
    with review.open("w", newline="") as file:
        csv.writer(file).writerows([line, (line | {"corrected_key": "12"}).values()])
    second = secondmark("grade", source, "--rulings", review, **private)
    assert [result["grade"] for result in read_rows(second.stdout)] == ["correct"] * 3 + ["incorrect"] * 2
    assert model.count == calls


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["solve", "absent.jsonl"], "absent.jsonl"),
        (["solve", __file__, "-o", __file__], "test_commands.py"),
        (["solve", "--problem", "1 + 1", "--samples", "2000"], "--samples"),
        (["solve", "--problem", "1 + 1", "--methods", "magic"], "backwards"),
        (["solve", "--problem", "1 + 1", "--base-url", "localhost:1"], "whole URL"),
        (["solve", "--problem", "1 + 1", "--budget-money", "5"], "--price-in"),
        (["solve", "--problem", problem(1), "--model", "m"], "needs an endpoint"),
        (["worker"], "--redis-url"),
    ],
)
def test_a_bad_command_names_its_cause(words, message):
    done = secondmark(*words)
    assert (done.returncode, message in done.stderr, "Traceback" in done.stderr) == (2, True, False)


def test_doctor_tries_everything_and_names_each_fix(model, tmp_path):
    well = secondmark("doctor", base_url=model.url, model="solver")
    assert (well.returncode, [line.split()[0] for line in well.stdout.splitlines()]) == (0, ["ok"] * 3)
    model.script = lambda _: Reply("Nope", status=401)
    unwell = {"redis_url": f"redis://127.0.0.1:{free_port()}", "nsjail": tmp_path / "absent"}
    ill = secondmark("doctor", base_url=model.url, model="solver", **unwell)
    assert (ill.returncode, ill.stdout.count("FAIL")) == (1, 3)
    assert all(fix in ill.stdout for fix in ("--redis-url", "nsjail", "OPENAI_API_KEY"))
