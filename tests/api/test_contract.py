"""Schemathesis, briefly. SECONDMARK_FUZZ_EXAMPLES and SECONDMARK_FUZZ_SEED make a longer or another run."""

import os
import subprocess
import sys

from tests.api.serving import reaching, submit
from tests.harness.sums import rows

EXAMPLES, SEED = os.environ.get("SECONDMARK_FUZZ_EXAMPLES", "5"), os.environ.get("SECONDMARK_FUZZ_SEED", "1")
PHASES = "examples,coverage,fuzzing,stateful" if "SECONDMARK_FUZZ_EXAMPLES" in os.environ else "examples,fuzzing"
CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance,ignored_auth"


def test_no_request_makes_a_server_error_or_an_undocumented_reply(api, server, tmp_path):
    paths = [submit(api, rows(2)), submit(api, [{"key": "1/2", "answer": "0.5"}], "grade")]
    solved, graded = (reaching(api, path)["id"] for path in paths)
    # Made-up ids would meet only 404s.
    (tmp_path / "schemathesis.toml").write_text(
        f'[[operations]]\ninclude-path-regex = "/(events|results|retry|cancel)"\nparameters = {{ id = "{solved}" }}\n'
        f'[[operations]]\ninclude-path-regex = "/(files|report)"\nparameters = {{ id = "{graded}" }}\n'
    )
    command = [sys.executable, "-m", "schemathesis.cli", "run", f"{server.url}/openapi.json", "--no-color"]
    command += ["--header", f"Authorization: {api.headers['Authorization']}", "--checks", CHECKS, "--phases", PHASES]
    command += ["--max-examples", EXAMPLES, "--seed", SEED, "--request-timeout", "60", "--suppress-health-check", "all"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    print(run.stdout, run.stderr)
    assert run.returncode == 0
    assert " passed" in run.stdout
