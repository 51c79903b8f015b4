import json
import os
import random
import signal
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from secondmark.errors import InputError
from secondmark.files import results, xlsx_writer
from secondmark.files.atomic import Output
from secondmark.files.results import ResultsWriter, load_results, read_results
from secondmark.records.results import Judgement, Result

KINDS = ["jsonl", "json", "csv", "tsv", "xlsx"]


def write(path, *chunks, **options):
    with ResultsWriter(path, "grade", **options) as writer:
        for chunk in chunks:
            writer.write(chunk)
    return path


def records(rows):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


@pytest.mark.parametrize("kind", ["jsonl", "json"])
@pytest.mark.parametrize("count", [0, 3])
def test_results_come_back_as_written(tmp_path, graded, kind, count):
    results = [graded(number, extra={"é": [1.5]}) for number in range(count)]
    assert list(load_results(write(tmp_path / f"out.{kind}", results[:1], [], results[1:]))) == results


def test_without_a_path_each_write_reaches_standard_output(capfd, graded):
    with ResultsWriter(None, "grade") as writer:
        writer.write([result := Result({"id": 1}, None, Judgement("error", error="Line 1: no."))])
        assert json.loads(capfd.readouterr().out) == result.as_json()


@pytest.mark.parametrize("answer", ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "\t=1", "＝1+1"])
def test_a_pupils_formula_stays_text(tmp_path, graded, cells, answer):
    result = graded(answer=answer, key="-3", **{"=header": 1})
    [row] = records(cells(write(tmp_path / "out.csv", [result])))
    assert (row["answer"], row["key"], row["'=header"], row["format"]) == (f"'{answer}", "-3", "1", "1")
    sheet = openpyxl.load_workbook(write(tmp_path / "out.xlsx", [result])).active
    assert (sheet["F2"].value, sheet["F2"].data_type) == (answer, "s")


@settings(derandomize=True, deadline=None, max_examples=50, suppress_health_check=list(HealthCheck))
@given(
    st.lists(st.sampled_from([*"<>&\"' \n\r\t\x00\x1b1é😀", "_x000D_", "<r>", "</r>", "]]>"]), min_size=1).map("".join)
)
def test_any_text_survives_a_workbook(tmp_path, graded, text):
    with CalamineWorkbook.from_path(write(tmp_path / "out.xlsx", [graded(answer=text)])) as book:
        assert records(book.get_sheet_by_index(0, load_merged_cells=False).to_python())[0]["answer"] == text


def test_a_workbook_loses_nothing_past_its_limits(tmp_path, graded, cells, monkeypatch):
    monkeypatch.setattr(xlsx_writer, "MAX_ROWS", 4)
    work = "step😀\n" * 6000
    path = write(tmp_path / "out.xlsx", [graded(1), graded(2, work=work), graded(10**17 + 1)])
    rows = [row for row in records(cells(path)) if row["id"] != "id"]
    assert openpyxl.load_workbook(path).sheetnames == ["Results", "Results 2", "Results 3"]
    assert [row["id"] for row in rows] == [1, 2, None, None, "100000000000000001"]
    assert "".join(row["work"] for row in rows[1:4]) == work


def test_a_field_that_first_appears_late_is_kept(tmp_path, graded, cells):
    path = write(tmp_path / "out.tsv", [graded(n, room=[n]) for n in range(1000)], [graded(1000, late="yes")])
    rows = records(cells(path))
    assert (rows[7]["room"], rows[7]["other_fields"], rows[-1]["other_fields"]) == ("[7]", "", '{"late":"yes"}')


def test_a_bad_place_is_refused_before_anything_is_written(tmp_path, saved):
    source = saved("id\n", "in.csv")
    (tmp_path / "link.csv").symlink_to(source)
    os.link(source, tmp_path / "twin.csv")
    (tmp_path / "folder.csv").mkdir()
    causes = {"out.pdf": "which format", "no/out.csv": "No such file", "folder.csv": "Is a directory"}
    for name, cause in (causes | dict.fromkeys(("in.csv", "link.csv", "twin.csv"), "is an input")).items():
        with pytest.raises(InputError, match=cause):
            ResultsWriter(tmp_path / name, "grade", inputs=[tmp_path / "gone.csv", source])
    assert source.read_text() == "id\n"


@pytest.mark.parametrize("kind", KINDS)
def test_a_failed_run_leaves_the_earlier_file_alone(tmp_path, graded, saved, kind):
    path = saved("earlier", f"out.{kind}")
    with pytest.raises(KeyboardInterrupt), ResultsWriter(path, "grade") as writer:
        writer.write([graded(number) for number in range(1500)])
        raise KeyboardInterrupt
    assert (path.read_text(), list(tmp_path.iterdir())) == ("earlier", [path])


@pytest.mark.parametrize("kind", ["jsonl", "xlsx"])
def test_a_killed_run_leaves_no_file_anywhere(tmp_path, kind):
    program = (
        "import os; from secondmark.files.results import ResultsWriter\n"
        "from secondmark.records.results import *\n"
        f"writer = ResultsWriter('out.{kind}', 'grade')\n"
        "writer.write([Result({'id': 'x' * 999}, None, Judgement('blank'))] * 2000); os.kill(os.getpid(), 9)"
    )
    run = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, env=os.environ | {"TMPDIR": str(tmp_path)})
    assert (run.returncode, list(tmp_path.iterdir())) == (-signal.SIGKILL, [])


def test_a_new_file_has_the_permissions_of_any_other(tmp_path, graded, saved):
    assert write(tmp_path / "out.jsonl", [graded()]).stat().st_mode == saved("other").stat().st_mode


def test_a_symlink_and_its_targets_permissions_are_kept(tmp_path, graded, saved):
    target, link = saved("earlier", "kept.jsonl"), tmp_path / "link.jsonl"
    target.chmod(0o600)
    link.symlink_to(target)
    write(link, [graded()])
    assert (link.is_symlink(), target.stat().st_mode & 0o777, json.loads(target.read_text())) == (
        True,
        0o600,
        graded().as_json(),
    )
    assert len(list(tmp_path.iterdir())) == 2


def test_a_pipe_is_written_through(tmp_path, graded):
    os.mkfifo(pipe := tmp_path / "pipe")
    writer = threading.Thread(target=write, args=(pipe, [graded()]))
    writer.start()
    assert list(load_results(pipe)) == [graded()]
    writer.join()
    assert pipe.is_fifo()


def test_standard_output_by_name_is_appended_to(saved):
    log = saved("earlier\n", "log")
    program = (
        "from secondmark.files.results import *; from secondmark.records.results import *\n"
        "with ResultsWriter('/dev/stdout', 'grade') as w: w.write([Result({'id': 1}, None, Judgement('blank'))])"
    )
    with log.open("a") as output:
        subprocess.run([sys.executable, "-c", program], stdout=output, check=True)
    earlier, line = log.read_text().splitlines()
    assert (earlier, json.loads(line)["grade"]) == ("earlier", "blank")


def test_a_full_disk_is_named(graded):
    with pytest.raises(InputError, match="No space left"):
        write(Path("/dev/full"), [graded()])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", '{"format": 2, "id": 1}', "Upgrade"),
        ("a.jsonl", '{"id": 1, "problem": "2+2"}', "not a result"),
        ("a.jsonl", '{"format": 1, "id": 1, "verdict": "agree"}\n{"format": 1, "id', "line 2: it is not valid JSON"),
        ("a.csv", "id,grade,format\n1,correct,1\n", "no samples or receipts"),
        ("a.xlsx", [["id", "grade"], [1, "correct"]], "no samples or receipts"),
    ],
)
def test_what_is_not_a_results_file_is_refused_with_its_cause(saved, name, content, message):
    with pytest.raises(InputError, match=message):
        list(read_results(saved(content, name)))


@pytest.mark.parametrize(
    "edit", [{"evidence": "<b>"}, {"reason": ["a"]}, {"problem": 5}, {"steps": [1]}, {"receipts": [{}]}, {"student": 5}]
)
def test_a_result_that_was_edited_out_of_shape_is_named(saved, graded, edit):
    with pytest.raises(InputError, match="result 7 is not as Secondmark writes it"):
        list(load_results(saved(json.dumps(graded(7).as_json() | edit), "a.jsonl")))


def test_a_field_of_a_judgement_is_among_our_own_columns_though_no_list_has_it(tmp_path, monkeypatch, graded, cells):
    monkeypatch.setitem(results._COLUMNS, "grade", "id grade")
    header = cells(write(tmp_path / "out.csv", [graded(house="red")]))[0]
    assert header.index("hint") < header.index("calls") < header.index("house")


@pytest.mark.parametrize("size", [0, 1, 1 << 20, (3 << 20) + 17])
def test_an_output_of_any_size_arrives_whole(tmp_path, size):
    content = random.Random(size).randbytes(size)
    with closing(Output(tmp_path / "out")) as output:
        output.file.write(content)
        output.commit()
    assert (tmp_path / "out").read_bytes() == content
