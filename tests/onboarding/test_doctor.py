import json
import socket
import ssl
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

import pytest
from watchword_vendors.forticnapp.sandbox.access import KEY_ID, SECRET

from support.team import Server, program
from watchword.onboarding.network import check_network
from watchword.sandbox import faults


@pytest.fixture
def examine(run, tenant):
    """The findings of the one tenant by check, and the exit status."""

    def examine(**changes):
        result = run("doctor", "--json", env=tenant.env() | {"WATCHWORD_RETRY_WAIT": "0.001"} | changes)
        (report,) = json.loads(result.stdout)["tenants"]
        return {finding["check"]: finding for finding in report["findings"]}, result.exit_code

    return examine


@pytest.fixture
def own_certificate(tmp_path):
    """The URL of a TLS listener whose certificate signs itself, and that certificate."""
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    names = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([program("openssl"), *request.split(), *names], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)

    def shake_hands_once():
        with suppress(OSError):
            context.wrap_socket(listener.accept()[0], server_side=True).close()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=shake_hands_once, daemon=True).start()
        yield f"https://127.0.0.1:{listener.getsockname()[1]}", certificate


def test_it_shows_where_each_setting_came_from_and_no_secret(run, tenant, home):
    (home / ".lacework.toml").write_text(f'[default]\naccount = "{tenant.url}"\napi_secret = "{SECRET}"\n')
    Path(".env").write_text("FORTICNAPP_ENABLED_TAGS=Events\nWATCHWORD_VENDORS=forticnapp\n")
    env, named = {"LW_API_KEY": KEY_ID}, f"--env-file={Path('.env').absolute()}"
    assert "--env-file" in run("doctor", env=env).stdout
    as_json, as_table = (run("doctor", named, *flags, env=env) for flags in (["--json"], []))
    (report,) = json.loads(as_json.stdout)["tenants"]
    sources = {setting["variable"]: setting["source"] for setting in report["settings"]}
    assert sources["LW_API_KEY"] == "the environment"
    assert sources["FORTICNAPP_API_SECRET"] == f"{home}/.lacework.toml [default]"
    assert sources["FORTICNAPP_ENABLED_TAGS"] == str(Path(".env").absolute())
    assert sources["FORTICNAPP_AUTH_MODE"] == "the default"
    assert "may call 1 of 172" in report["findings"][-1]["detail"]
    assert (as_table.exit_code, as_table.stdout.splitlines()[-1]) == (0, "All is well.")
    assert SECRET[:12] not in as_json.output + as_table.output


@pytest.mark.parametrize(
    ("changes", "check", "detail", "fix"),
    [
        (
            {"FORTICNAPP_API_SECRET": "a-wrong-secret"},
            "credentials",
            "secret is wrong",
            "SECRET (from the environment)",
        ),
        ({"FORTICNAPP_SUBACCOUNT": "absent"}, "credentials", "no access", "FORTICNAPP_SUBACCOUNT"),
        (
            {"FORTICNAPP_API_SECRET": ""},
            "settings",
            "FORTICNAPP_API_SECRET is not set",
            "watchword setup forticnapp",
        ),
        ({"FORTICNAPP_TOKEN_EXPIRY_SECONDS": "soon"}, "settings", "a whole number", "Correct that"),
        ({"WATCHWORD_POLICY": "absent.yaml"}, "settings", "absent.yaml", "Correct that"),
        (
            {"WATCHWORD_ALLOWED_SAFETY": "write", "FORTICNAPP_ALLOWED_SAFETY": "read"},
            "tools",
            "0 of",
            "_ALLOWED_SAFETY",
        ),
    ],
)
def test_each_failure_comes_with_its_fix(examine, changes, check, detail, fix):
    findings, status = examine(**changes)
    assert (status, findings[check]["outcome"]) == (1, "failed")
    assert detail in findings[check]["detail"]
    assert fix in findings[check]["fix"]


def test_a_page_that_is_not_the_api_is_blamed_on_the_url(examine, tenant):
    tenant.inject(faults.html_error(200), times=9)
    assert "FORTICNAPP_API_BASE_URL" in examine()[0]["credentials"]["fix"]


def test_an_unknown_host_stops_before_any_credential_is_sent(examine, tenant, monkeypatch):
    def no_such_host(*_, **__):
        raise socket.gaierror("Name or service not known")

    with monkeypatch.context() as patch:
        patch.setattr(socket, "getaddrinfo", no_such_host)
        findings, status = examine()
    assert (status, findings["DNS"]["outcome"], tenant.log) == (1, "failed", [])
    assert "FORTICNAPP_API_BASE_URL" in findings["DNS"]["fix"]


def test_a_closed_port_is_told_from_an_unknown_host(examine):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        findings, _ = examine(FORTICNAPP_API_BASE_URL=f"http://127.0.0.1:{unheard.getsockname()[1]}")
    assert (findings["DNS"]["outcome"], findings["connection"]["outcome"]) == ("ok", "failed")


def test_an_untrusted_certificate_comes_with_how_to_trust_it(examine, own_certificate):
    findings, status = examine(FORTICNAPP_API_BASE_URL=own_certificate[0])
    assert (status, "credentials" in findings) == (1, False)
    assert "the system's trusted certificates" in findings["TLS"]["fix"]


def test_setup_trusts_the_authority_that_its_file_names(run, own_certificate, monkeypatch):
    url, certificate = own_certificate
    monkeypatch.setenv("SSL_CERT_FILE", "")
    Path("a.env").write_text(
        f"SSL_CERT_FILE={certificate}\nFORTICNAPP_HTTP_MAX_RETRIES=0\nREQUEST_TIMEOUT_SECONDS=0.1"
    )
    result = run("setup", "forticnapp", "--env-file=a.env", answers=[url, KEY_ID, SECRET])
    assert "with a certificate valid until" in result.stderr


def test_a_named_authority_passes_the_check(own_certificate, monkeypatch):
    url, certificate = own_certificate
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    assert [(finding.check, finding.outcome) for finding in check_network(url, "URL")] == [
        ("DNS", "ok"),
        ("TLS", "ok"),
    ]


def test_behind_a_proxy_the_host_is_not_tried_directly(tenant, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", tenant.url)
    secure = tenant.url.replace("http:", "https:")
    assert [finding.outcome for finding in check_network(secure, "URL")] == ["skipped"]
    # Plain HTTP on loopback never goes through a proxy.
    assert [finding.outcome for finding in check_network(tenant.url, "URL")] == ["ok", "skipped"]


def test_one_tenants_failure_does_not_hide_anothers_health(run, tenant):
    good = {name.replace("FORTICNAPP", "FORTICNAPP_GOOD"): value for name, value in tenant.env().items()}
    result = run("doctor", env=good | {"WATCHWORD_VENDORS": "forticnapp:bad,forticnapp:good"})
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (1, "Needs attention: forticnapp:bad.")
    assert tenant.log[-1].status == 200


def test_it_finds_what_setup_saved(run, tenant):
    assert "watchword setup" in run("doctor").error
    run("setup", "forticnapp", answers=[tenant.url, KEY_ID, SECRET])
    result = run("doctor")
    assert (result.exit_code, result.stdout.splitlines()[0]) == (0, "forticnapp")


def test_it_tries_the_team_servers_that_were_joined(run, tenant, home):
    tokens = home / "tokens.json"
    token = run("token", "add", "ann", "--file", str(tokens)).stdout.strip()
    with Server(tenant.env() | {"MCP_BEARER_TOKENS_FILE": str(tokens)}) as server:
        assert "ends in /mcp" in run("setup", "--url", str(server.http.base_url), answers=[token]).stderr
        joined = run("setup", "--url", server.url, answers=[token])
        file = json.loads(joined.stdout)["mcpServers"]["watchword-team"]["args"][-1]
        well = run("doctor", env={"MCP_BEARER": "the-token-of-another-server"})
        assert (well.exit_code, well.stdout.splitlines()[0], token in well.output) == (0, server.url, False)
        run("token", "revoke", "ann", "--file", str(tokens))
        revoked = run("doctor", "--env-file", file)
        assert (revoked.exit_code, "with a current token" in revoked.stdout) == (1, True)
    Path(file).write_text(f"MCP_BEARER={token}")
    assert "setup --url URL" in run("doctor", "--env-file", file).stdout


def test_a_narrow_terminal_breaks_no_url_path_or_name(run, tenant):
    env = tenant.env() | {"WATCHWORD_VENDORS": "forticnapp", "COLUMNS": "60"}
    policy = str(Path("a-policy-file-with-a-long-name.yaml").absolute())
    shown = run("doctor", env=env | {"WATCHWORD_POLICY": policy}).stdout
    assert [text for text in (tenant.url, KEY_ID, policy) if text not in shown] == []
    count = len(json.loads(run("tools", "--json", env=env).stdout))
    narrow, piped = (run("tools", env=env | {"COLUMNS": width}).stdout.splitlines() for width in ("60", None))
    assert max(map(len, narrow[:-1])) <= 60
    assert len([line for line in narrow if line.endswith(" (read)")]) == count == len(piped) - 2
