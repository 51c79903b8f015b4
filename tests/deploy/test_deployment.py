"""No container engine is needed: the files' own commands and settings are run directly."""

import json
import os
import re
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx2
import pytest
import redis
import yaml

from secondmark.cli import main
from secondmark.workers.private_stack import redis_server
from tests.harness.endpoint import GOOD_AUDIT, Endpoint, program
from tests.harness.services import COMMAND, clean_environment, free_port, until

DEPLOY = Path(__file__).parents[2] / "deploy"
SERVICES = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"]
PODS = {
    document["metadata"]["name"]: document["spec"]["template"]["spec"]
    for name in ("api", "workers")
    for document in yaml.safe_load_all((DEPLOY / "kubernetes" / f"{name}.yaml").read_text())
    if document["kind"] == "Deployment"
}
PROFILE = DEPLOY / "jail-seccomp.json"
FILLED_IN = {
    "REDIS_PASSWORD": "a-password-for-tests",
    "SECONDMARK_TOKEN": "a-token-for-tests-0123456789",
    "SECONDMARK_MODEL": "tutor",
    "OPENAI_API_KEY": "sk-for-tests",
}


def confined(profile):
    """As the image's user: no capability, no new privileges, and this seccomp profile."""
    user = ["unshare", "--map-user=10001", "--map-group=10001"]
    return [*user, sys.executable, str(Path(__file__).with_name("confined.py")), str(profile)]


def filled(text, values):
    return re.sub(r"\$\{(\w+)[^}]*}", lambda variable: values.get(variable[1], ""), text)


def tutor(request):
    if "VERDICT" in request.prompt:
        return GOOD_AUDIT
    if "COMPUTED" in request.prompt:
        return program('__import__("sympy").Integer(35) + 7')
    return "35 + 7 = 42.\nANSWER: 42"


def test_the_compose_services_solve_a_problem_with_the_jail_confined(tmp_path):
    redis_port, api_port = free_port(), free_port()
    with Endpoint(tutor) as endpoint, ExitStack() as stack:
        values = FILLED_IN | {"OPENAI_BASE_URL": endpoint.url}
        here = {
            "redis:6379": f"127.0.0.1:{redis_port}",
            "0.0.0.0": "127.0.0.1",
            "/etc/secondmark": str(DEPLOY),
            "redis-server": redis_server(),
        }

        def local(text):
            return re.sub("|".join(map(re.escape, here)), lambda found: here[found[0]], filled(text, values))

        def environment(name):
            own = {variable: local(value) for variable, value in SERVICES[name]["environment"].items()}
            return clean_environment(SECONDMARK_PORT=str(api_port), **own)

        def start(name, before=(), after=()):
            words = [*before, *map(local, SERVICES[name]["command"]), *after]
            process = stack.enter_context(subprocess.Popen(words, env=environment(name), cwd=tmp_path))
            stack.callback(process.terminate)
            return process

        def healthy():
            assert [process.poll() for process in processes] == [None] * 4
            check = [sys.executable, *SERVICES["api"]["healthcheck"]["test"][2:]]
            return subprocess.run(check, env=environment("api"), capture_output=True).returncode == 0

        start("redis", after=["--port", str(redis_port), "--bind", "127.0.0.1"])
        until(lambda: (tmp_path / "appendonlydir").exists())
        processes = [start(name, COMMAND) for name in ("api", "model", "reduce")]
        processes.append(start("jail", [*confined(PROFILE), *COMMAND]))
        until(healthy, 120)

        status = Path(f"/proc/{processes[-1].pid}/status").read_text()
        assert all(line in status for line in ("CapEff:\t0000000000000000", "NoNewPrivs:\t1", "Seccomp:\t2"))
        headers = {"Authorization": f"Bearer {values['SECONDMARK_TOKEN']}"}
        with httpx2.Client(base_url=f"http://127.0.0.1:{api_port}", headers=headers, trust_env=False) as api:
            assert api.get("/health").json()["warnings"] == []
            row = {"problem": "A shelf holds 35 red books and 7 blue books. How many books are on the shelf?"}
            result = api.post("/v1/solve", json=row, timeout=120).json()
        assert (result["answer"], result["evidence"]) == ("42", "executed")
        assert endpoint.requests[0].headers["authorization"] == "Bearer sk-for-tests"
        with redis.Redis("127.0.0.1", redis_port, password=values["REDIS_PASSWORD"]) as ledger:
            assert ledger.config_get("appendfsync") == {"appendfsync": "always"}
        with redis.Redis("127.0.0.1", redis_port, retry=None) as stranger, pytest.raises(redis.AuthenticationError):
            stranger.ping()
        for process in processes:
            process.terminate()
        assert [process.wait(60) for process in processes] == [0] * 4


def test_the_profile_takes_effect(tmp_path):
    profile = json.loads(PROFILE.read_text())
    profile["syscalls"] = [rule for rule in profile["syscalls"] if rule["names"] != ["personality"]]
    (tmp_path / "less.json").write_text(json.dumps(profile))
    check = [sys.executable, "-c", "from secondmark.sandbox import check; check()"]
    run = subprocess.run([*confined(tmp_path / "less.json"), *check], capture_output=True, text=True)
    assert "The jail failed" in run.stderr
    assert "personality" in run.stderr


@pytest.mark.parametrize("parts", [SERVICES, PODS], ids=["compose", "kubernetes"])
def test_only_the_model_workers_are_given_the_key(parts):
    assert [name for name, part in parts.items() if "API_KEY" in json.dumps(part)] == ["model"]
    assert "API_KEY" not in (DEPLOY / "kubernetes" / "common.yaml").read_text()


def test_every_command_is_one_that_secondmark_takes():
    commands = [pod["containers"][0]["args"] for pod in PODS.values()]
    for unit in DEPLOY.glob("systemd/*.service"):
        commands += [line.split()[1:] for line in unit.read_text().splitlines() if line.startswith("ExecStart=")]
    commands.append(json.loads((DEPLOY / "Dockerfile").read_text().rpartition("\nCMD ")[2]))
    assert len(commands) == 7
    for name, *words in commands:
        assert main.get_command(None, name).make_context(name, words).args == []


def test_the_image_is_built_from_files_that_are_there_and_not_ignored():
    copies = re.findall(r"^COPY (?!--from)(.*) \S+$", (DEPLOY / "Dockerfile").read_text(), re.MULTILINE)
    allowed = re.findall(r"^!([^/\n]+)", (DEPLOY.parent / ".dockerignore").read_text(), re.MULTILINE)
    assert set(" ".join(copies).split()) == set(allowed) <= set(os.listdir(DEPLOY.parent))
