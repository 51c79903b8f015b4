"""The record of one program's run in the jail."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

Status = Literal[
    "ok", "syntax_error", "error", "cpu_limit", "timeout", "memory_limit", "output_limit", "forbidden", "crashed"
]


class Receipt(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, use_attribute_docstrings=True)

    task_sha256: str
    program_sha256: str
    program: str
    status: Status
    exit_code: int | None
    stdout: str
    stderr: str
    truncated: bool
    computed: str | None
    limits: dict[str, float]
    seconds: float
    runtime: dict[str, str]
