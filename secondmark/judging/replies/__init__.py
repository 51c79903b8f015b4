"""Reading what models really write. Every reader is pure, and takes time in proportion to the text."""

from secondmark.judging.replies.answer import read_answer
from secondmark.judging.replies.audit import Audit, WorkAudit, read_audit, read_work_audit
from secondmark.judging.replies.program import nothing_to_compute, read_program
from secondmark.judging.replies.splitting import split_steps
from secondmark.judging.replies.thinking import visible

__all__ = [
    "Audit",
    "WorkAudit",
    "nothing_to_compute",
    "read_answer",
    "read_audit",
    "read_program",
    "read_work_audit",
    "split_steps",
    "visible",
]
