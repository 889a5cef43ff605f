"""Each way to sign in, against a server that checks it: accepted, refused with advice, and replayed."""

import asyncio
import base64
import re
import time
from contextlib import asynccontextmanager
from email.utils import formatdate
from types import SimpleNamespace

import pytest
import trustme

from support.sign_ins import CLIENT, SECRET, Checking, behind_tls, pem
from watchword import ConfigError
from watchword.cassettes import CassetteMiss, record, replay
from watchword.sandbox import Response, faults
from watchword.testing import connect
from watchword.upstream.auth import private_keys

WITH_TOKEN = ["oauth", "refresh", "jwt", "basic_for_token", "bare_token", "header_token", "form"]
WITH_CERTIFICATE = ["certificate", "oauth_certificate"]
SIGNED = ["signed_header", "signed_query", "signed_body", "signed_session"]


@pytest.fixture
def tenant(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    with Checking() as tenant:
        yield tenant


@pytest.fixture
def configured(depot_env, tenant, authority):
    @asynccontextmanager
    async def variables(mode, signed_by=authority):
        tenant.mode = mode
        if mode not in WITH_CERTIFICATE:
            yield depot_env | tenant.env()
            return
        issued = signed_by.issue_cert("client.example")
        async with behind_tls(tenant, authority, wants_certificate=True) as url:
            yield (depot_env | tenant.env()) | {
                "DEPOT_URL": url,
                "DEPOT_CERTIFICATE": issued.cert_chain_pems[0].bytes().decode(),
                "DEPOT_PRIVATE_KEY": issued.private_key_pem.bytes().decode(),
            }

    return variables


async def ask(env, question="a"):
    async with connect(env) as client:
        return await client.call("query", body={"ask": question})


@pytest.mark.parametrize("mode", WITH_TOKEN + WITH_CERTIFICATE + SIGNED)
async def test_it_signs_in_and_replays_without_its_credentials(mode, configured, tenant, tmp_path):
    path = tmp_path / "tape.yaml"
    async with configured(mode) as env:
        with record(path, "depot", env, recorded_from="a test") as tape:
            assert (await ask(tape.env))["data"] == {"data": ["a"]}
    text = path.read_text()
    assert not re.search(r"PRIVATE[-+:%]|BEGIN|[0-9a-f]{64}", text)
    assert base64.b64encode(CLIENT.encode()[:15]).decode() not in text

    tenant.forget()
    vendor_path = {"WATCHWORD_VENDOR_PATH": env["WATCHWORD_VENDOR_PATH"]}
    with replay(path, vendor_path) as tape:
        assert (await ask(tape.env))["data"] == {"data": ["a"]}
    with pytest.raises(CassetteMiss), replay(path, vendor_path) as tape:
        await ask(tape.env, "another question")
    assert tenant.log == []


@pytest.mark.parametrize(
    ("mode", "wrong", "named"),
    [
        ("oauth", {"SECRET": "not-the-secret"}, "DEPOT_CLIENT_ID and DEPOT_SECRET"),
        ("oauth", {"AUDIENCE": "another"}, "DEPOT_AUDIENCE"),
        ("oauth", {"TOKEN_URL": "/elsewhere"}, "DEPOT_TOKEN_URL and DEPOT_URL"),
        ("refresh", {"REFRESH_TOKEN": "revoked-token"}, "DEPOT_REFRESH_TOKEN"),
        ("jwt", {"PRIVATE_KEY": pem("ec")}, "DEPOT_CLIENT_ID and DEPOT_PRIVATE_KEY"),
        *(
            (mode, {"SECRET": "not-the-secret"}, "DEPOT_CLIENT_ID and DEPOT_SECRET")
            for mode in ("basic_for_token", "bare_token", "header_token", "form")
        ),
    ],
    ids=lambda value: "" if isinstance(value, dict) else value,
)
async def test_a_refusal_names_the_setting_at_fault(mode, wrong, named, configured):
    async with configured(mode) as env:
        error = (await ask(env | {f"DEPOT_{name}": value for name, value in wrong.items()}))["error"]
    assert (error["category"], error["retryable"]) == ("auth_error", False)
    assert error["message"].endswith(f"Check {named}.")


@pytest.mark.parametrize("url", ["https://bob:planted@127.0.0.1/token", "ftp://127.0.0.1/token", "://token"])
async def test_a_token_url_that_cannot_be_used_as_written_is_refused(configured, url):
    async with configured("oauth") as env:
        with pytest.raises(ConfigError, match=r"^DEPOT_TOKEN_URL must be a path or .* or password$"):
            await ask(env | {"DEPOT_TOKEN_URL": url})


async def test_a_wrong_password_that_gets_a_200_names_the_credentials_too(configured, tenant):
    tenant.inject(faults.reply(Response.json({"ok": False})))
    async with configured("form") as env:
        assert "DEPOT_CLIENT_ID and DEPOT_SECRET" in (await ask(env))["error"]["message"]


@pytest.mark.parametrize("unescapes", [True, False])
async def test_oauth_signs_in_whether_or_not_the_server_unescapes_basic(unescapes, configured, tenant):
    tenant.unescapes = unescapes
    async with configured("oauth") as env, connect(env) as client:
        await client.data("query", body={"ask": "a"})
        tenant.tokens.clear()
        await client.data("query", body={"ask": "a"})
    # The spelling that worked is remembered.
    statuses = [line.status for line in tenant.log if line.path == "/token"]
    assert statuses == ([200, 200] if unescapes else [401, 200, 200])


async def test_a_replaced_refresh_token_serves_the_next_start_and_a_second_server(configured, tenant):
    async with configured("refresh") as env:
        assert (await ask(env))["success"]
        assert all(result["success"] for result in await asyncio.gather(ask(env), ask(env)))
    assert {line.status for line in tenant.log} == {200}


@pytest.mark.parametrize("offset", [-3600, 3600])
async def test_a_jwt_is_signed_by_the_servers_clock_if_ours_is_wrong(offset, configured, tenant, monkeypatch):
    def dated(_request, proceed):
        response = proceed()
        response.headers["Date"] = formatdate(usegmt=True)
        return response

    tenant.inject(dated)
    monkeypatch.setattr(private_keys, "time", SimpleNamespace(time=lambda: time.time() + offset))
    async with configured("jwt") as env:
        assert (await ask(env))["success"]
    assert [line.status for line in tenant.log] == [401, 200, 200]


@pytest.mark.parametrize("offset", [-86400, 86400])
async def test_a_tokens_expiry_is_read_by_the_servers_clock(offset, configured, tenant):
    now, tenant.tokens = time.time() + offset, {"a-token"}
    for until, sign_ins in ((now + 600, 1), (formatdate(now + 600), 1), (int(now) + 1e-6, 2)):
        data = {"token": "a-token", "until": until}
        reply = Response.json({"data": data}, headers={"Date": formatdate(int(now))})
        tenant.forget()
        tenant.inject(faults.reply(reply), path="/token", times=2)
        async with configured("basic_for_token") as env, connect(env) as client:
            for _ in range(2):
                await client.data("query", body={"ask": "a"})
        assert len(tenant.requests(path="/token")) == sign_ins


async def test_changes_share_one_sign_in_that_hangs_and_none_is_in_doubt(configured, tenant):
    tenant.inject(hold := faults.Hold(), times=9)
    async with configured("form") as env, connect(env | {"DEPOT_TIMEOUT": "0.5"}) as client:
        results = await asyncio.gather(*(client.call("add_crate", body={}) for _ in range(5)))
    hold.release.set()
    assert [line.path for line in tenant.log] == ["/token"]
    assert all(each["error"]["retryable"] and "was not sent" in each["error"]["message"] for each in results)


async def test_a_certificate_that_the_server_does_not_trust_is_named(configured, tenant):
    async with configured("certificate", trustme.CA()) as env:
        assert "DEPOT_CERTIFICATE and DEPOT_PRIVATE_KEY" in (await ask(env))["error"]["message"]
        assert not (await ask(env | {"DEPOT_MODE": "none"}))["success"]
    assert tenant.log == []


async def test_a_key_is_a_file_or_text_as_people_save_and_paste_it(configured, tmp_path):
    (file := tmp_path / "my key.pem").write_text("\ufeff" + pem("rsa"), newline="\r\n")
    spellings = [str(file), pem("rsa").replace("\n", "\\n"), pem("rsa", SECRET.encode())]
    async with configured("jwt") as env:
        for key in spellings:
            assert (await ask(env | {"DEPOT_PRIVATE_KEY": key, "DEPOT_KEY_PASSWORD": SECRET}))["success"]


@pytest.mark.parametrize(
    ("mode", "key", "message"),
    [
        ("jwt", "missing.pem", "DEPOT_PRIVATE_KEY is neither PEM text nor"),
        ("jwt", pem("ec")[:60] + pem("ec")[-40:], "DEPOT_PRIVATE_KEY holds no private key"),
        ("jwt", pem("ec", b"another"), "DEPOT_KEY_PASSWORD does not open the key in DEPOT_PRIVATE_KEY"),
        ("certificate", pem("ec"), "DEPOT_PRIVATE_KEY does not belong to .* DEPOT_CERTIFICATE"),
    ],
    ids=["missing", "damaged", "locked", "mismatched"],
)
async def test_a_key_that_cannot_be_used_stops_the_start(mode, key, message, configured):
    async with configured(mode) as env:
        with pytest.raises(ConfigError, match=message):
            await ask(env | {"DEPOT_PRIVATE_KEY": key, "DEPOT_KEY_PASSWORD": SECRET})
