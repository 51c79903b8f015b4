"""Decide whether a receipt is evidence for a problem."""

from secondmark.judging.printed_constants import prints_constant
from secondmark.records.receipt import Receipt, marked_results, printed_result, sha256_of

_ENDINGS = {
    "syntax_error": "the program did not compile",
    "error": "the program ended with an error",
    "cpu_limit": "the program ran out of CPU time",
    "timeout": "the program ran out of time",
    "memory_limit": "the program ran out of memory",
    "output_limit": "the program printed too much",
    "forbidden": "the program tried something that the jail forbids",
    "crashed": "the program crashed",
}
# What a function without `return`, or a solver without a solution, leaves to be printed.
_NON_RESULTS = {"none", "nan", "[]", "{}", "()", "n/a"}


def objection(receipt: Receipt, task: str) -> str | None:
    """Why this receipt is no evidence for the problem with this text, or None if it counts."""
    if broken := broken_binding(receipt, task):
        return broken
    if not receipt.ok:
        return _ENDINGS[receipt.status]
    if receipt.exit_code != 0:
        return "the program did not exit with 0"
    if receipt.truncated:
        return "the program's output was cut short"
    if receipt.computed != printed_result(receipt.stdout):
        return "the receipt's result is not what the program printed"
    if receipt.computed is None or receipt.computed.lower() in _NON_RESULTS:
        return "the program printed no result"
    if prints_constant(receipt.program, receipt.computed, len(marked_results(receipt.stdout))):
        return "the program only printed a constant"
    return None


def broken_binding(receipt: Receipt, task: str) -> str | None:
    """Which of the receipt's digests is wrong, if any."""
    if receipt.program_sha256 != sha256_of(receipt.program):
        return "the program does not match its digest"
    if receipt.task_sha256 != sha256_of(task):
        return "the receipt is for another problem"
    return None
