import os
import shutil
from functools import partial

import pytest
from click.testing import CliRunner
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from secondmark.cli import main
from secondmark.errors import InputError
from secondmark.files.results import ResultsWriter
from secondmark.reports import paging
from secondmark.reports.page import render_report

MARKUP = '</script></title><img src=x onerror="document.title=1">&amp;'
RECEIPT = {
    "task_sha256": "a" * 64,
    "program_sha256": "b" * 64,
    "program": "print('COMPUTED:', 1 / 2)",
    "status": "ok",
    "exit_code": 0,
    "stdout": "COMPUTED: 0.5\n",
    "stderr": "",
    "truncated": False,
    "computed": "0.5",
    "limits": {"cpu_seconds": 2.0},
    "seconds": 0.004,
    "runtime": {"python": "3.11"},
}
FINDING = {
    "receipts": [RECEIPT],
    "groups": [{"answer": "0.5", "solutions": [], "receipts": [0], "votes": 1, "weight": 1}],
}


@pytest.fixture(scope="module")
def browser():
    chromium, driver = shutil.which("chromium") or shutil.which("google-chrome"), shutil.which("chromedriver")
    assert chromium and driver, "These tests need chromium and chromedriver on PATH."
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update"
    for flag in [*flags.split(), "disable-sync", *(["no-sandbox"] if os.geteuid() == 0 else [])]:
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chrome:
        yield chrome


@pytest.fixture
def show(browser, tmp_path):
    def open_page(results, title="Week 3"):
        (tmp_path / "page.html").write_text(render_report(results, title), encoding="utf-8")
        browser.get((tmp_path / "page.html").as_uri())
        return lambda selector: browser.find_elements("css selector", selector)

    yield open_page
    assert browser.get_log("browser") == []


def test_review_comes_first_and_a_receipt_is_one_click_away(show, graded):
    step = {"step": 1, "text": "1 ÷ 2 = 2", "valid": False, "reason": "It is 0.5.", "checked_by": "exact"}
    wrong = {"answer": "2", "process": "invalid", "first_wrong_step": 1, "steps": [step], "evidence": "executed"}
    find = show(
        [
            graded(1, evidence="executed", **FINDING),
            *(graded(n, "incorrect", **wrong) for n in (2, 3)),
            graded(4, "needs_review", problem_id="other", evidence="model"),
        ]
    )
    assert [section.get_attribute("id") for section in find("section")][:3] == ["totals", "review", "problems"]
    assert find("#totals .tile.incorrect b")[0].text == "2"
    assert [cell.text for cell in find("#wrong td")][:3] == ["2", "2", "0.5"]
    assert [cell.text for cell in find("#steps td")][:3] == ["1 ÷ 2 = 2", "2", "Computed exactly"]
    assert [badge.text for badge in find("#problems .badges")] == ["A model’s opinion", "Computed by a program"]
    assert not find("#problems .receipt")[0].is_displayed()
    find("#problems .card > summary")[1].click()
    assert RECEIPT["program"] in find("#problems .receipt")[0].text


def test_a_long_list_is_paged_and_searched_to_its_end(browser, show, solved):
    find = show(solved("AA", number, **FINDING) for number in range(1000))
    assert len(find("#problems .card")) == 25
    find("#problems button")[0].click()
    WebDriverWait(browser, 30).until(lambda _: find("#problems .more span")[0].text == "75 of 1,000")
    assert [cell.text for cell in find("#problems .id")[24:26]] == ["24", "25"]
    find("#problems input")[0].send_keys("NUMBER 987")
    WebDriverWait(browser, 30).until(lambda _: find("#problems .more span")[0].text == "1 found")
    find("#problems .card > summary")[0].click()
    assert "COMPUTED: 0.5" in find("#problems .receipt")[0].text


@pytest.mark.parametrize("job", ["grade", "solve"])
def test_users_text_stays_text(browser, show, graded, solved, job):
    texts = dict.fromkeys(("problem", "answer", "reference", "reason", "student", "hint", "solution", "key"), MARKUP)
    step = {"step": 1, "text": MARKUP, "valid": False, "reason": MARKUP, "checked_by": "model"}
    texts |= {"steps": [step], "first_wrong_step": 1, "process": "invalid", "needs_review": True}
    texts |= {"receipts": [RECEIPT | {"program": MARKUP, "stdout": MARKUP}], "problem_id": "p", "id": MARKUP}
    row = partial(graded, grade="needs_review") if job == "grade" else partial(solved, "AB")
    find = show([*(row(**texts | {"problem_id": str(n)}) for n in range(60)), row(error=MARKUP)], MARKUP)
    find("#review input")[0].send_keys('<img src=x onerror="')
    WebDriverWait(browser, 30).until(lambda _: find("#review .more span")[0].text == "50 found so far")
    assert (browser.title, find("img"), find("h1")[0].text) == (MARKUP, [], MARKUP)
    assert MARKUP in find("#review .what")[-1].text


def test_keys_give_the_researchers_plots(show, solved):
    find = show([solved("AAB?", 1), solved("BBAB", 2)])
    assert [len(plot.find_elements("css selector", "circle")) for plot in find("#scores svg")] == [7, 7]
    assert find("#scores tbody tr")[-1].text == "4 400 100.0% (34.2% to 100.0%) 50.0% (9.5% to 90.5%)"


def test_a_page_grows_with_the_problems_and_not_with_the_rows(graded):
    small, large = (
        len(render_report((graded(n, "incorrect", answer=str(n), problem_id=str(n % 5)) for n in range(rows)), ""))
        for rows in (1000, 20_000)
    )
    assert large < 1.05 * small


def test_what_a_page_leaves_out_is_stated(solved, monkeypatch):
    monkeypatch.setattr(paging, "MAX_ITEMS", 30)
    page = render_report([*(solved("AA", n) for n in range(40)), solved("AB", "last", needs_review=True)], "")
    assert "holds 30 of the 40 problems" in page and "Problem number last." in page


def test_mixed_jobs_are_refused(graded, solved):
    with pytest.raises(InputError, match="one kind of job"):
        render_report([graded(), solved("AA")], "")


def test_the_command_writes_beside_the_results_and_never_over_them(tmp_path, graded):
    with ResultsWriter(results := tmp_path / "week.jsonl", "grade") as writer:
        writer.write([graded(), graded(2, "error", error="Line 2: it is not valid JSON.")])
    assert CliRunner().invoke(main, ["report", str(results)]).exit_code == 0
    assert "Line 2: it is not valid JSON." in (tmp_path / "week.html").read_text(encoding="utf-8")
    assert CliRunner().invoke(main, ["report", str(results), "-o", str(results)]).exit_code == 2
