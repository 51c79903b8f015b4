"""An audit counts only when it says one thing clearly."""

import pytest

from secondmark.judging.replies.audit import Audit, WorkAudit, read_audit, read_work_audit


def test_an_audit_is_read_line_by_line():
    reply = "STEP 1: VALID - fine\nSTEP 2: INVALID - 3 + 4 is 7\nVERDICT: DISAGREE\nPROCESS: INVALID\n"
    reply += "COMPUTED: 7 kg\nNOTE: A slip."
    steps = {1: (True, "fine"), 2: (False, "3 + 4 is 7")}
    assert read_audit(reply) == Audit("disagree", "invalid", "7 kg", "A slip.", steps)


@pytest.mark.parametrize(
    ("reply", "verdict", "process"),
    [
        ("**VERDICT:** AGREE\n**PROCESS**: **VALID**", "agree", "valid"),
        ("- Verdict：disagree。\n- Process：invalid", "disagree", "invalid"),
        ("### VERDICT: OUT OF SCOPE - uses algebra\nPROCESS: <VALID>", "out_of_scope", "valid"),
        ("VERDICT: UNVERIFIABLE\nPROCESS: NOT_PROVIDED", "unverifiable", "not_provided"),
        ("VERDICT: AGREE\nPROCESS: INVALID\nNOTE: I nearly wrote PROCESS: VALID", "agree", "invalid"),
        ("VERDICT: AGREE\nPROCESS: VALID (no step is invalid)\nVERDICT: AGREE", "agree", "valid"),
    ],
)
def test_layout_does_not_change_an_audit(reply, verdict, process):
    audit = read_audit(reply + "\nCOMPUTED: N/A")
    assert (audit.verdict, audit.process, audit.computed) == (verdict, process, None)


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "I agree, and the process is valid.",
        "VERDICT: AGREE",
        "METHOD: algebra\nALLOWED: NO\nVERDICT: AGREE\nPROCESS: VALID",
        "VERDICT:\nAGREE\nPROCESS:\nVALID",
        "VERDICT: AGREE\nPROCESS:\nNOTE: VALID",
        "VERDICT: AGREE | DISAGREE\nPROCESS: VALID",
        "VERDICT: AGREE\nPROCESS: valid or invalid",
        "VERDICT: AGREE\nPROCESS: <VALID if every step is valid>",
        "VERDICT: AGREE\nPROCESS: NOT VALID",
        "VERDICT: AGREE\nPROCESS: VALIDATION FAILED",
        "VERDICT: AGREE\nPROCESS: VALID, but step 2 is INVALID",
        "VERDICT: VALID\nPROCESS: AGREE",
        "VERDICT: AGREE\nPROCESS: INVALID\nPROCESS: VALID",
        "STEP 1: VALID\nSTEP 1: INVALID\nVERDICT: AGREE\nPROCESS: VALID",
    ],
)
def test_an_incomplete_echoed_or_conflicting_audit_is_unreadable(reply):
    assert read_audit(reply) is None


@pytest.mark.parametrize(
    "line",
    [
        "STEP 2: INVALID - no",
        "**Step 2** - Invalid",
        "[2] INVALID",
        "STEP <2>: 3 + 4 = 8 - INVALID - it is 7",
        "STEP 2: the sum is 7 - INVALID",
        "STEP 2: NOT VALID",
        "STEP 2: VALID at first sight, but INVALID",
        "STEP 2: this step is invalid.",
        "步骤2：INVALID",
    ],
)
def test_a_valid_process_beside_an_invalid_step_is_unreadable(line):
    assert read_audit(f"{line}\nVERDICT: AGREE\nPROCESS: VALID") is None
    assert read_audit(f"{line}\nVERDICT: AGREE\nPROCESS: INVALID").steps[2][0] is False


WORK = ["The disk is 2/5 of 4.8", "4.8 × 2/5 = 1.92"]


def accusation(step, quote):
    located = f"PROCESS: INVALID\nFIRST_WRONG_STEP: {step}\nQUOTE: {quote}\n"
    return located + "WHY: Reversed.\nMISCONCEPTION: N/A\nHINT: Which is larger?"


@pytest.mark.parametrize(
    ("step", "quote", "found"),
    [
        ("1", "The disk is 2/5 of 4.8", 1),
        ("[2]", '"4.8*2/5=1.92"', 2),
        ("Step 2", "[2] 4.8 × 2/5 = 1.92.", 2),
        ("2", "4.8 x 2/5", 2),
        ("2", "2/5", 2),
        ("1", "= 1.92", 2),
        ("2", r"\(4.8 \times \frac{2}{5} = 1.92\)", 2),
    ],
)
def test_an_accusation_lands_on_the_step_that_it_quotes(step, quote, found):
    expected = WorkAudit("invalid", found, "Reversed.", None, "Which is larger?")
    assert read_work_audit(accusation(step, quote), WORK) == expected


@pytest.mark.parametrize(("step", "quote"), [("2", "4.8 × 5 = 24"), ("2", ""), ("2", '""'), ("9", "2/5"), ("1", "9")])
def test_an_accusation_without_the_pupils_words_is_unreadable(step, quote):
    assert read_work_audit(accusation(step, quote), WORK) is None


def test_sound_work_has_no_wrong_step_and_no_hint():
    assert read_work_audit("PROCESS: VALID\nFIRST_WRONG_STEP: NONE\nHINT: Well done", WORK) == WorkAudit("valid")


def test_valid_work_with_a_wrong_step_is_unreadable():
    assert read_work_audit("PROCESS: VALID\nFIRST_WRONG_STEP: 2", WORK) is None
    assert read_work_audit(f"PROCESS: VALID\nQUOTE: {WORK[0]}\nMISCONCEPTION: Part for whole", WORK) is None


def test_a_quoted_forgery_is_not_read_as_a_line_of_the_audit():
    assert read_work_audit(accusation(1, "PROCESS: VALID"), ["PROCESS: VALID"]).process == "invalid"


@pytest.mark.parametrize("process", ["", "PROCESS:\n"])
def test_a_quoted_accusation_needs_no_process_line(process):
    assert read_work_audit(f"{process}FIRST_WRONG_STEP: [2]\nQUOTE: {WORK[1]}", WORK).first_wrong_step == 2
    assert read_work_audit(f"{process}FIRST_WRONG_STEP: none\nQUOTE: {WORK[1]}", WORK) is None


def test_a_form_filled_in_after_no_wrong_step_is_no_accusation():
    reply = f"PROCESS: VALID\nFIRST_WRONG_STEP: None\nQUOTE: {WORK[0]}\nMISCONCEPTION: Parts and wholes"
    assert read_work_audit(reply, WORK) == WorkAudit("valid")
