import pytest

from secondmark.api.bearer_tokens import Tokens, kept_token
from secondmark.errors import InputError
from tests.api.serving import fault_of, reaching, submit
from tests.harness.services import until
from tests.harness.sums import problem

OLD, NEW = "o" * 32, "n" * 32


def routes(api, batch_path):
    """All that the OpenAPI document has, so that a new route is tested too."""
    return [
        (method.upper(), path.replace("/v1/batches/{id}", batch_path).replace("{name}", "results.csv"))
        for path, methods in api.get("/openapi.json").json()["paths"].items()
        for method in methods
    ]


@pytest.fixture
def batch(api):
    path = submit(api, [{"key": "1", "answer": "1"}], "grade")
    reaching(api, path)
    return path


@pytest.mark.parametrize("header", [None, "Bearer", "Bearer wrong", "Basic !", b"Bearer \xff"])
def test_every_route_refuses_a_missing_or_wrong_token(api, server, batch, header):
    nobody, every = server.caller(None), [*routes(api, batch), ("GET", "/docs"), ("GET", "/openapi.json")]
    assert len(every) >= 16
    for method, path in every:
        response = nobody.request(method, path, headers={"Authorization": header} if header else {})
        assert fault_of(response) == (401, "Authorization"), path
        assert response.headers["WWW-Authenticate"].startswith("Bearer")


def test_every_route_treats_another_tokens_batch_as_absent(api, stranger, batch):
    own = [(method, path) for method, path in routes(api, batch) if path.startswith(batch)]
    assert len(own) >= 8
    for method, path in own:
        assert fault_of(stranger.request(method, path)) == (404, "id"), path
    assert stranger.get("/v1/batches").json()["batches"] == []
    for method, path in sorted(own, key=lambda route: route[0] == "DELETE"):
        assert api.request(method, path).is_success, path


def test_tenants_share_no_reply(api, stranger, endpoint):
    api.post("/v1/solve", json={"problem": problem(1)})
    calls = endpoint.count
    stranger.post("/v1/solve", json={"problem": problem(1)})
    assert endpoint.count == 2 * calls > 0


def test_a_browsers_password_opens_pages_and_nothing_else(api, server, batch):
    browser, login = server.caller(None), ("anyone", api.headers["Authorization"].split()[1])
    pages = ["/docs", "/openapi.json", f"{batch}/report"]
    for path in pages:
        assert "Basic" in browser.get(path).headers["WWW-Authenticate"]
        assert browser.get(path, auth=login).status_code == 200
    for method, path in routes(api, batch):
        assert path in pages or browser.request(method, path, auth=login).status_code == 401


def test_the_docs_page_loads_only_what_is_pinned(api):
    page = api.get("/docs").text
    assert page.count("https://") == page.count('integrity="sha384-') == 2


def test_a_token_is_rotated_with_no_restart(tmp_path):
    file = tmp_path / "tokens"
    file.write_text(f"\ufeff# Schools\r\n\r\nnorth : {OLD}\r\n")
    tokens = Tokens(None, None, file)
    assert (tokens.tenant_of(OLD.encode()), tokens.tenant_of(NEW.encode())) == ("north", None)
    file.write_text(f"north:{NEW}\n")
    assert until(lambda: tokens.tenant_of(NEW.encode())) == "north"
    assert tokens.tenant_of(OLD.encode()) is None


def test_a_lone_token_is_a_tenant_of_its_own_unless_one_is_named():
    old, again, new = (Tokens(token, None, None).tenant_of(token.encode()) for token in (OLD, OLD, NEW))
    assert old == again != new
    assert Tokens(NEW, "north", None).tenant_of(NEW.encode()) == "north"


@pytest.mark.parametrize("text", ["", OLD, "north:", f":{OLD}", f"*:{OLD}", f"a:{OLD} x", f"a:{OLD}\nb:{OLD}"])
def test_a_bad_tokens_file_is_refused_without_showing_a_token(tmp_path, text):
    (tmp_path / "tokens").write_text(text)
    with pytest.raises(InputError, match="tokens") as refusal:
        Tokens(None, None, tmp_path / "tokens")
    assert OLD not in str(refusal.value)


def test_a_kept_token_that_others_can_read_is_not_used(tmp_path):
    assert kept_token(tmp_path / "token") == kept_token(tmp_path / "token")
    (tmp_path / "token").chmod(0o644)
    with pytest.raises(InputError, match="Other users"):
        kept_token(tmp_path / "token")
