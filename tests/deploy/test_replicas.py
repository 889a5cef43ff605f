"""Servers that die: two behind the shipped nginx configuration on PostgreSQL, and one alone on SQLite."""

import json
import socket
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from support.team import (
    COMMANDS,
    DEPLOY,
    PATIENCE,
    Server,
    bearer,
    call,
    program,
    request,
    run,
    verified_trail,
)
from watchword.gate.identity import tokens_file

SIGNING_KEY = "a-signing-key-for-these-tests-only"
# Enough tokens that nginx, which places each by its hash, all but surely uses both replicas.
CALLERS = [f"user-{number}" for number in range(24)]
WRITES_EACH = 8


@pytest.fixture
def team_env(env, tmp_path):
    tokens = tmp_path / "tokens.json"
    tokens.write_text(json.dumps({name: f"{name}-token" for name in [*CALLERS, "ann"]}))
    return env | {"MCP_BEARER_TOKENS_FILE": str(tokens), "AUDIT_SIGNING_KEY": SIGNING_KEY}


@pytest.fixture
def admin(team_env, tmp_path):
    return bearer(tokens_file.add(tmp_path / "tokens.json", "ann", admin=True, lifetime=None, replace=False))


@pytest.fixture
def database(postgres):
    return postgres.new_database()


@pytest.fixture
def replicas(team_env, database, tmp_path):
    shared = {
        "WATCHWORD_DATABASE_URL": database,
        "WATCHWORD_POLICY": "database",
        "WATCHWORD_SECRET_KEY": "s" * 40,
    }
    policy = tmp_path / "policy.yaml"
    policy.write_text("defaultRole: Admin\nmembers: {ann: {orgRole: OrgAdmin}}\n")
    run(COMMANDS / "watchword", "policy", "import", policy, env=team_env | shared)
    with Server(team_env | shared) as first, Server(team_env | shared) as second:
        yield first, second


@pytest.fixture
def proxy(replicas, tmp_path):
    """nginx's URL. Its certificate is `certificate.pem` in the test's folder."""
    nginx = [program("nginx"), "-p", tmp_path, "-c", tmp_path / "nginx.conf", "-e", "stderr"]
    certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=watchword -addext subjectAltName=IP:127.0.0.1"
    run(program("openssl"), *certify.split(), "-keyout", "key.pem", "-out", "certificate.pem", cwd=tmp_path)
    # nginx inherits a socket that already listens, so there is no start-up to wait for.
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port, site = listener.getsockname()[1], (DEPLOY / "nginx.conf").read_text()
        for shipped, ours in {
            "listen 443": f"listen 127.0.0.1:{port}",
            "/etc/ssl/watchword": str(tmp_path),
            ":8765 ": f":{httpx.URL(replicas[0].url).port} ",
            ":8766 ": f":{httpx.URL(replicas[1].url).port} ",
        }.items():
            assert shipped in site
            site = site.replace(shipped, ours)
        folders = "".join(
            f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        top = "daemon off; pid nginx.pid; events {}"
        (tmp_path / "nginx.conf").write_text(f"{top} http {{ access_log off; {folders}\n{site} }}")
        run(*nginx, "-t")
        process = subprocess.Popen(
            nginx, env={"NGINX": f"{listener.fileno()};"}, pass_fds=[listener.fileno()]
        )
    yield f"https://127.0.0.1:{port}/mcp"
    process.terminate()
    process.wait(PATIENCE)


def add_note(text):
    return call("add_note", body={"text": text})


def succeeded(reply):
    return reply.status_code == 200 and not reply.json()["result"]["isError"]


def burst(client, url):
    """Every caller writes its own notes, one after another. Returns whether each was acknowledged."""

    def write(caller):
        acknowledged = {}
        for text in (f"{caller}/{number}" for number in range(WRITES_EACH)):
            try:
                acknowledged[text] = succeeded(
                    client.post(url, json=add_note(text), headers=bearer(f"{caller}-token"))
                )
            except httpx.TransportError:
                acknowledged[text] = False
        return acknowledged

    with ThreadPoolExecutor(len(CALLERS)) as pool:
        return {text: done for results in pool.map(write, CALLERS) for text, done in results.items()}


def kill_during_a_write(notebook, server, callers):
    """Kills the server when the tenant has taken a write of one of `callers`, and has not yet answered."""

    def kill(write, proceed):
        reply = proceed()
        caller, number = write.json["text"].split("/")
        if caller in callers and number == "3":
            server.process.kill()
            server.process.wait()
        return reply

    notebook.fault_hook = lambda arrived: kill if arrived.method == "POST" else None


def assert_every_write_is_recorded_and_none_repeated(notebook, acknowledged, database_url):
    assert not all(acknowledged.values())
    assert len(notebook.notes) == len(set(notebook.notes))
    assert {text for text, done in acknowledged.items() if done} < set(notebook.notes)
    sent = [entry for entry in verified_trail(database_url, SIGNING_KEY) if entry.outcome == "sending"]
    assert set(notebook.notes) <= {json.loads(entry.arguments)["body"]["text"] for entry in sent}


def test_a_killed_server_leaves_a_trail_with_every_write(team_env, notebook, tmp_path):
    url = f"sqlite:///{tmp_path / 'audit.db'}"
    with Server(team_env | {"WATCHWORD_DATABASE_URL": url}) as server:
        kill_during_a_write(notebook, server, CALLERS)
        acknowledged = burst(server.http, server.url)
    assert_every_write_is_recorded_and_none_repeated(notebook, acknowledged, url)


@pytest.mark.slow
def test_one_replica_is_killed_under_load(replicas, proxy, notebook, database, tmp_path):
    doomed, _survivor = replicas
    trust = ssl.create_default_context(cafile=tmp_path / "certificate.pem")
    with httpx.Client(verify=trust, trust_env=False, timeout=PATIENCE) as client:
        for caller in CALLERS * 2:
            assert client.post(proxy, json=request("ping"), headers=bearer(f"{caller}-token")).is_success
        homes = [{name for name in CALLERS if f"| {name} |" in "".join(replica.log)} for replica in replicas]
        assert all(homes)
        assert homes[0].isdisjoint(homes[1])
        kill_during_a_write(notebook, doomed, homes[0])

        acknowledged = burst(client, proxy)

        lost = [text.split("/")[0] for text, done in acknowledged.items() if not done]
        assert set(lost) <= homes[0]
        assert all(acknowledged[f"{caller}/{WRITES_EACH - 1}"] for caller in CALLERS if caller in homes[1])
        for caller in CALLERS:
            assert succeeded(client.post(proxy, json=call("list_notes"), headers=bearer(f"{caller}-token")))
        assert client.get(httpx.URL(proxy).join("/metrics")).status_code == 404
    assert_every_write_is_recorded_and_none_repeated(notebook, acknowledged, database)


@pytest.mark.slow
def test_the_bridge_and_the_smoke_test_trust_a_private_authority_only_when_told(proxy, tmp_path):
    env = {"MCP_URL": proxy, "MCP_BEARER": "ann-token"}
    trusting = env | {"MCP_CA_FILE": str(tmp_path / "certificate.pem")}
    ping = json.dumps(request("ping")) + "\n"
    assert (
        "MCP_CA_FILE"
        in json.loads(run(COMMANDS / "watchword", "bridge", env=env, input=ping))["error"]["message"]
    )
    assert json.loads(run(COMMANDS / "watchword", "bridge", env=trusting, input=ping))["result"] == {}
    assert run(DEPLOY / "smoke-test.sh", env=trusting).endswith("8 passed, 0 failed\n")


@pytest.mark.slow
def test_a_save_on_one_replica_holds_on_the_others_next_call(replicas, admin, notebook):
    for number, (saving, calling) in enumerate([replicas, replicas[::-1]] * 2):
        disabled = [] if number % 2 else ["add_note"]
        policy = saving.http.get("/api/mcp/policy", headers=admin).json() | {"globallyDisabled": disabled}
        assert saving.http.put("/api/mcp/policy", json=policy, headers=admin).status_code == 200
        for replica in (calling, saving):
            assert succeeded(replica.post(add_note(str(number)))) == (not disabled)
    assert notebook.notes == ["1", "1", "3", "3"]


@pytest.mark.slow
def test_without_the_database_nothing_is_written_and_all_recovers(
    replicas, admin, notebook, postgres, database
):
    policy = replicas[0].http.get("/api/mcp/policy", headers=admin).json()

    def health(replica, text):
        return (
            replica.http.get("/healthz").status_code,
            replica.http.get("/readyz").status_code,
            succeeded(replica.post(add_note(text))),
            replica.http.put("/api/mcp/policy", json=policy, headers=admin).status_code,
        )

    assert [health(replica, "before") for replica in replicas] == [(200, 200, True, 200)] * 2
    postgres.stop()
    try:
        assert [health(replica, "during") for replica in replicas] == [(200, 503, False, 503)] * 2
    finally:
        postgres.start()
    assert [health(replica, "after") for replica in replicas] == [(200, 200, True, 200)] * 2
    assert notebook.notes == ["before", "before", "after", "after"]
    assert verified_trail(database, SIGNING_KEY)
