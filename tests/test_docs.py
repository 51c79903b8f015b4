"""The README's commands work, and the docs match the product."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from secondmark.errors import Option
from secondmark.settings import Settings
from tests.harness.services import read_rows, secondmark

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_readmes_first_commands_work_with_no_model(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    first_block = (ROOT / "README.md").read_text().split("```sh\n")[1].partition("```")[0].replace("\\\n", "")
    commands = [shlex.split(line, comments=True)[1:] for line in first_block.splitlines() if line.startswith("./run")]
    for words in (words for words in commands if words != ["test"]):
        done = secondmark(*words, state_dir=tmp_path / "state") if "--replay" in words else secondmark(*words)
        assert done.returncode == 0, done.stderr

    solved = {result["id"]: result for result in read_rows(Path("solved.jsonl").read_text())}
    assert [solved["disk"][name] for name in ("correct", "evidence", "verdict")] == [True, "executed", "agree"]
    assert (solved["odd"]["verdict"], solved["fractions"]["evidence"]) == ("unverifiable", "exact")
    grades = {result["grade"] for result in read_rows(Path("graded.jsonl").read_text())}
    assert grades >= {"correct", "incorrect", "blank", "needs_review"}
    assert "<html" in Path("graded.html").read_text()
    assert secondmark("verify", "examples/problems.recorded.jsonl").returncode == 0


def test_the_settings_page_lists_every_setting_as_it_is():
    page = (ROOT / "docs" / "settings.md").read_text()
    listed = re.findall(r"^\| `(--[\w-]+)` \| (.*) \| (.*) \|$", page, re.MULTILINE)
    assert listed == [
        (str(Option(name)), f"{field.default:g}" if type(field.default) in (int, float) else "", field.description)
        for name, field in Settings.model_fields.items()
        if name != "api_key"
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
