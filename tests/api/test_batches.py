import csv
import io
import json
import threading

import openpyxl
import pytest

from tests.api.serving import events_in, fault_of, reaching, results_of, submit
from tests.harness.endpoint import Reply
from tests.harness.services import until
from tests.harness.sums import number_in, right_reply, rows
from tests.reports.test_gradebook import MOODLE

TABLE = [("id", "key", "answer"), ("a", "1/2", "0.5"), ("b", "1/2", "0.4"), ("c", "1/2", "")]
OBJECTS = [dict(zip(TABLE[0], row, strict=True)) for row in TABLE[1:]]
GRADES = ["correct", "incorrect", "blank"]
CURL_DEFAULT = "application/x-www-form-urlencoded"


def delimited(table, delimiter=","):
    return "".join(delimiter.join(row) + "\r\n" for row in table)


def workbook(table):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in table:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


def grades(api, response):
    assert response.status_code == 202, response.text
    return [result["grade"] for result in results_of(api, response.headers["Location"])]


def hold(endpoint, number):
    gate = threading.Event()
    endpoint.reset(lambda request: Reply(right_reply(request), gate=gate if number_in(request) == number else None))
    return gate


@pytest.mark.parametrize("labelled", [True, False])
@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("application/json", json.dumps(OBJECTS)),
        ("application/json", json.dumps({"rows": OBJECTS})),
        ("application/x-ndjson", "\n".join(map(json.dumps, OBJECTS))),
        ("text/csv; charset=utf-8", "\ufeff" + delimited(TABLE)),
        ("text/tab-separated-values", delimited(TABLE, "\t").encode("utf-16")),
        ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", workbook(TABLE)),
    ],
    ids=["array", "wrapped", "lines", "csv", "tsv", "xlsx"],
)
def test_every_format_gives_the_same_grades(api, kind, body, labelled):
    headers = {"Content-Type": kind if labelled else CURL_DEFAULT}
    assert grades(api, api.post("/v1/batches?job=grade", content=body, headers=headers)) == GRADES


def test_a_file_is_read_as_the_query_says(api):
    body = "Lösung;Eingabe\n1,25;1,250\n".encode("cp1252")
    query = {"job": "grade", "column": ["key=Lösung", "answer=Eingabe"], "encoding": "cp1252", "decimal_mark": ","}
    response = api.post("/v1/batches", params=query, content=body)
    assert grades(api, response) == ["correct"]
    assert "answer from 'Eingabe'" in response.json()["notes"][0]


def test_a_wide_export_is_graded_with_its_key_file_and_leaves_no_trace(api, server):
    files = {
        "file": ("../class.csv", "Name,Q1,Q2\nAnn,0.5,3\nBo,2,4\n"),
        "key": ("keys.csv", "question,key\nQ1,1/2\nQ2,4\n"),
    }
    response = api.post("/v1/batches?job=grade", files=files)
    assert grades(api, response) == ["correct", "incorrect", "incorrect", "correct"]
    assert "Took the keys from key.csv." in response.json()["notes"]
    assert list((server.log.parent / "temporary").iterdir()) == []


@pytest.mark.parametrize(
    ("query", "body", "fault"),
    [
        ("", {"json": OBJECTS}, (422, "job")),
        ("job=grade", {"content": ""}, (422, "file")),
        ("job=grade", {"content": b"%PDF-1.7"}, (422, "file")),
        ("job=grade", {"content": b"PK\x03\x04 cut short"}, (422, "file")),
        ("job=grade", {"content": "x,y\n1,2\n"}, (422, "column")),
        ("job=grade&column=answer", {"json": OBJECTS}, (422, "column")),
        ("job=grade&encoding=nonsense", {"json": OBJECTS}, (422, "encoding")),
        ("job=grade&encoding=utf-32", {"json": OBJECTS}, (422, "encoding")),
        ("job=grade", {"json": {"rows": OBJECTS, "budget_calls": 1}}, (422, "budget_calls")),
        ("job=grade", {"files": {"key": ("k.csv", "question,key\nQ1,1\n")}}, (422, "file")),
        ("job=grade", {"files": {"file": ("f", delimited(TABLE)), "key": ("k", "a,b,c\n1,2,3\n")}}, (422, "key")),
        ("job=grade", {"files": {"file": ("f", delimited(TABLE)), "key": ("k", "question,key\nQ9,1\n")}}, (422, "key")),
        ("job=grade", {"files": {"file": ("f", delimited(TABLE)), "rulings": ("r", "a,b\n1,2\n")}}, (422, "rulings")),
        ("job=grade&budget_money=1", {"json": OBJECTS}, (422, "budget_money")),
        ("job=grade&methods=guess", {"json": OBJECTS}, (422, "methods")),
        ("job=grade", {"files": {"file": ("f", delimited(TABLE))}, "data": {"form": "2dp"}}, (422, "form")),
    ],
)
def test_a_bad_upload_names_its_field_and_starts_nothing(api, server, query, body, fault):
    response = api.post(f"/v1/batches?{query}", **body)
    assert fault_of(response) == fault
    assert str(server.log.parent) not in response.text
    assert api.get("/v1/batches").json()["batches"] == []


def test_options_are_named_as_parameters_and_a_files_own_words_are_left_alone(api):
    refused = api.post("/v1/batches?job=grade", content="--sheet,`form`\n1,2\n")
    assert fault_of(refused) == (422, "column")
    assert refused.json()["message"] == (
        "file has no column for the answer. Its columns are: '--sheet', '`form`'. Say which it is with `column` "
        "answer=HEADER, or, if each question has its own column, give a `key` file."
    )
    notes = api.post("/v1/batches?job=grade", content="key;answer\n3,5;3,5\n").json()["notes"]
    assert notes[-1].endswith("If not, give `decimal_mark` '.'")


def test_a_bad_row_fails_alone(api):
    results = results_of(api, submit(api, [OBJECTS[0], {"key": "1"}, OBJECTS[1]], "grade"))
    assert [result["grade"] for result in results] == ["correct", "error", "incorrect"]


@pytest.mark.parametrize("sent", ["whole", "in chunks", "as a form in chunks"])
def test_a_body_over_the_limit_is_refused(api, server, sent):
    chunks, headers = [b"key,answer\n", *[b"1,1\n" * 25_000] * 20], {}
    if "form" in sent:
        chunks.insert(0, b'--b\r\nContent-Disposition: form-data; name="file"; filename="f"\r\n\r\n')
        headers = {"Content-Type": "multipart/form-data; boundary=b"}
    body = b"".join(chunks) if sent == "whole" else iter(chunks)
    response = api.post("/v1/batches?job=grade", content=body, headers=headers)
    assert fault_of(response) == (413, "body")
    assert "2 MB" in response.json()["message"]
    assert list((server.log.parent / "temporary").iterdir()) == []


def test_an_idempotency_key_finds_its_batch_and_takes_no_other(api, stranger):
    def post(caller, objects):
        return caller.post("/v1/batches?job=grade", json=objects, headers={"Idempotency-Key": "week 3"})

    first = post(api, OBJECTS).json()["id"]
    assert post(api, OBJECTS).json()["id"] == first
    assert fault_of(post(api, OBJECTS[:2])) == (409, "Idempotency-Key")
    assert post(stranger, OBJECTS[:2]).json()["id"] != first
    assert [batch["id"] for batch in api.get("/v1/batches").json()["batches"]] == [first]


def test_pages_hold_every_row_once_and_in_order(api):
    path = submit(api, [{"id": n, "key": "1", "answer": n % 3} for n in range(2100)], "grade")
    reaching(api, path)
    ids, cursor = [], 0
    while cursor is not None:
        page = api.get(f"{path}/results", params={"cursor": cursor, "limit": 700}).json()
        ids, cursor = ids + [result["id"] for result in page["results"]], page["next"]
    assert ids == list(range(2100))


def test_results_can_be_read_while_the_batch_runs(api, endpoint):
    gate, path = hold(endpoint, 3), submit(api, rows(4))
    until(lambda: api.get(path).json()["done"] == 3)
    page = api.get(f"{path}/results").json()
    assert ([result["id"] for result in page["results"]], page["next"], page["state"]) == (["r1", "r2"], 2, "running")
    file = api.get(f"{path}/files/results.json")
    assert ([result["id"] for result in file.json()], file.headers["Batch-State"]) == (["r1", "r2", "r4"], "running")
    assert "not all of its 4 rows" in api.get(f"{path}/report").text
    gate.set()
    assert [result["answer"] for result in results_of(api, path)] == ["8", "9", "10", "11"]


def test_a_batch_is_cancelled_retried_and_deleted(api, endpoint):
    gate, path = hold(endpoint, 1), submit(api, rows(1))
    stopped = api.post(f"{path}/cancel").json()
    assert (stopped["state"], stopped["cause_kind"], stopped["cause"]) == (
        "cancelled",
        "cancelled",
        "It was cancelled.",
    )
    gate.set()
    assert api.post(f"{path}/retry").status_code == 200
    assert results_of(api, path)[0]["answer"] == "8"
    assert api.delete(path).status_code == 204
    assert fault_of(api.get(path)) == (404, "id")


def test_a_budget_pauses_a_batch_and_never_passes_the_operators(api):
    path = submit(api, rows(3), budget_calls=2)
    status = reaching(api, path, "paused")
    assert (status["calls"], status["cause_kind"]) == (2, "budget_calls")
    assert "`budget_calls`" in status["cause"]
    assert fault_of(api.post(f"{path}/retry?budget_calls=5001")) == (422, "budget_calls")
    api.post(f"{path}/retry?budget_calls=5000")
    assert len(results_of(api, path)) == 3


def test_events_come_as_they_land_and_go_on_from_the_last(api, endpoint):
    gate, path = hold(endpoint, 2), submit(api, rows(2))
    before = []
    with api.stream("GET", f"{path}/events") as stream:
        assert stream.headers["Content-Type"].startswith("text/event-stream")
        assert "no-store" in stream.headers["Cache-Control"]
        for name, last, data in events_in(stream):  # noqa: B007
            before.append((name, data))
            if name == "receipt":
                break
    assert before[-1][1]["receipt"]["computed"] == "8"
    with api.stream("GET", f"{path}/events", headers={"Last-Event-ID": last}) as stream:
        gate.set()
        after = [(name, data) for name, _, data in events_in(stream)]
    samples = sorted((data["item"], data["sample"]["role"]) for name, data in before + after if name == "sample")
    assert samples == [(item, role) for item in ("p0", "p1") for role in ("auditor", "solver", "verifier")]
    assert (after[-1][0], after[-1][1]["state"]) == ("end", "done")
    assert fault_of(api.get(f"{path}/events", headers={"Last-Event-ID": "$"})) == (422, "Last-Event-ID")


@pytest.mark.parametrize(("method", "route", "last"), [("POST", "/cancel", "end"), ("DELETE", "", "error")])
def test_a_stream_ends_when_its_batch_is_stopped(api, endpoint, method, route, last):
    gate, path = hold(endpoint, 1), submit(api, rows(1))
    with api.stream("GET", f"{path}/events") as stream:
        events = events_in(stream)
        assert next(events)[0] == "status"
        api.request(method, path + route)
        assert list(events)[-1][0] == last
    gate.set()


def test_the_report_shows_a_pupils_markup_as_text(api):
    path = submit(api, [{"key": "1", "answer": "<img src=x>"}], "grade")
    reaching(api, path)
    report = api.get(f"{path}/report")
    assert report.headers["Content-Type"].startswith("text/html")
    assert "&lt;img src=x&gt;" in report.text
    assert "<img" not in report.text
    policy = report.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "sandbox" in policy
    assert "allow-same-origin" not in policy


def test_a_review_list_comes_back_as_rulings_and_reaches_the_gradebook(api):
    table = "student,problem,key,answer\nAnn,2 + 2,5,4\n"
    response = api.post("/v1/batches?job=grade", content=table)
    assert grades(api, response) == ["needs_review"]
    text = api.get(response.headers["Location"] + "/files/review.csv").content.decode("utf-8-sig")
    (line,), filled = csv.DictReader(io.StringIO(text)), io.StringIO()
    csv.writer(filled).writerows([line.keys(), (line | {"corrected_key": "4"}).values()])
    response = api.post("/v1/batches?job=grade", files={"file": ("f", table), "rulings": ("r", filled.getvalue())})
    assert grades(api, response) == ["correct"]
    book = api.get(response.headers["Location"] + "/files/gradebook.xlsx").content
    assert list(openpyxl.load_workbook(io.BytesIO(book)).active.values)[1][:2] == ("Ann", 1)


def test_a_header_counts_the_pupils_whom_moodles_gradebook_leaves_out(api):
    response = api.post("/v1/batches?job=grade", content=MOODLE)
    assert "needs_review" in grades(api, response)
    book = api.get(response.headers["Location"] + "/files/gradebook.csv")
    assert (book.headers["Pupils-Left-Out"], book.headers["Pupils-Repeated"]) == ("1", "0")


def test_a_solving_batch_has_no_gradebook(api):
    assert fault_of(api.get(submit(api, ["1 + 1"]) + "/files/gradebook.csv")) == (409, "name")


@pytest.mark.parametrize(("path", "methods"), [("/v1/batches", "POST, GET"), ("/v1/batches/x", "GET, DELETE")])
def test_a_wrong_method_is_told_the_right_ones(api, path, methods):
    response = api.put(path)
    assert (response.status_code, response.headers["Allow"]) == (405, methods)
