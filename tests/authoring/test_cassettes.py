import base64
import gzip
import json
import subprocess
import sys
from urllib.parse import quote

import anyio
import httpx
import pytest

from support.acme import KEY, RECOVERY_KEY, TOKEN, change_manifest, run
from watchword import ConfigError
from watchword.cassettes import CassetteMiss, record, replay, replay_calls
from watchword.sandbox import Response
from watchword.testing import connect

EVERY_TIER = {"WATCHWORD_ALLOWED_SAFETY": "read,write,destructive"}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "tape.yaml"


@pytest.fixture
def recorded(path, env):
    async def call(tool, **arguments):
        with record(path, "acme", env | EVERY_TIER, recorded_from="a test") as tape:
            async with connect(tape.env) as client:
                await client.data(tool, **arguments)
        return path.read_text()

    return call


@pytest.fixture
def replayed(path, folder):
    async def call(tool, **arguments):
        with replay(path, {"WATCHWORD_VENDOR_PATH": str(folder)} | EVERY_TIER) as tape:
            async with connect(tape.env) as client:
                return await client.data(tool, **arguments)

    return call


async def test_a_recording_holds_no_secret_and_replays_without_the_tenant(recorded, replayed, tenant):
    text = await recorded("acme_listDevices")
    tenant.forget()
    page = await replayed("acme_listDevices")

    assert not [leak for leak in (KEY, RECOVERY_KEY, "cookie-value-77", "127.0.0.1") if leak in text]
    assert "recorded_from: a test" in text
    assert [row["name"] for row in page["items"]] == ["laptop-1", "laptop-2"]
    assert page["self"] == "https://acme.example/v1/devices"
    assert tenant.log == []


async def test_a_request_that_the_cassette_lacks_fails_and_is_not_sent(recorded, path, folder, tenant):
    await recorded("acme_listDevices")
    tenant.forget()
    missed = pytest.raises(CassetteMiss, match=r"no reply to GET .*/v1/devices/1")
    with missed, replay(path, {"WATCHWORD_VENDOR_PATH": str(folder)} | tenant.env()) as tape:
        async with connect(tape.env) as client:
            await client.call("acme_getDevice", id="1")
    assert tenant.log == []


async def test_bodies_and_queries_are_compared_but_not_the_clock(recorded, replayed):
    await recorded(
        "acme_searchDevices", body={"owner": "ada", "from": "2026-01-01T10:00:00Z", "endTime": 1767261600000}
    )
    assert await replayed(
        "acme_searchDevices", body={"endTime": 1800000000000, "from": "2027-02-02T11:11:11Z", "owner": "ada"}
    )
    with pytest.raises(CassetteMiss):
        await replayed(
            "acme_searchDevices",
            body={"owner": "bo", "from": "2026-01-01T10:00:00Z", "endTime": 1767261600000},
        )

    await recorded("acme_listDevices", since="2026-01-01T10:00:00+01:00")
    assert await replayed("acme_listDevices", since="2027-01-01T10:00:00Z")
    with pytest.raises(CassetteMiss):
        await replayed("acme_listDevices", since="2027-01-01T10:00:00Z", cursor="more")


async def test_a_handshake_keeps_neither_key_nor_token(folder, recorded, replayed):
    exchange = {"type": "token_exchange", "path": "/login", "body": {"key": {"setting": "api_key"}}}
    exchange |= {"token": "session.value", "expires_at": "session.until"}
    change_manifest(folder, lambda manifest: manifest["apis"]["main"].update(auth=exchange))

    text = await recorded("acme_devices_of", owner="ada")

    assert "/login" in text
    assert not [leak for leak in (KEY, TOKEN, "renewal-code-55") if leak in text]
    assert await replayed("acme_devices_of", owner="ada") == {"devices": ["laptop-1", "server-3"]}


async def test_a_key_in_the_query_is_scrubbed(folder, tenant, recorded, replayed):
    auth = {"type": "query", "name": "k", "secret": "api_key"}
    change_manifest(folder, lambda manifest: manifest["apis"]["main"].update(auth=auth))
    tenant.inject(lambda request, proceed: Response.json({"asked": request.target}))

    assert "0123456789" not in await recorded("acme_getDevice", id="1")
    assert (await replayed("acme_getDevice", id="1"))["asked"].startswith("/v1/devices/1?k=")


async def test_a_secret_that_is_written_or_handed_out_is_scrubbed(folder, recorded, replayed):
    rule = {"path": "/v1/tokens", "tier": "destructive", "reveals": True}
    change_manifest(folder, lambda manifest: manifest["safety"].append(rule))
    body = {"recoveryKey": "a-new-recovery-key", "password": "pw", "name": "kept-name"}

    text = await recorded("acme_updateDevice", id="1", body=body)
    assert "kept-name" in text
    assert "a-new-recovery-key" not in text
    assert '"pw"' not in text
    assert await replayed("acme_updateDevice", id="1", body=body) == {"done": True}

    assert "issued-credential-42" not in await recorded("acme_createToken")
    assert await replayed("acme_createToken") == {"value": "scrubbed"}


@pytest.mark.parametrize(
    ("content", "headers"),
    [
        (gzip.compress(json.dumps({"echo": KEY}).encode()), {"Content-Encoding": "gzip"}),
        (json.dumps({"echo": KEY}).replace("/", "\\/").encode(), {}),
        (b"\xff\xfe binary " + KEY.encode(), {}),
        (b"see ?key=" + quote(KEY, safe="").encode(), {"Location": f"/next?key={quote(KEY, safe='')}"}),
        (b'{"recoveryKey": "0123456789"}\n{"recoveryKey": "x"}\n', {}),
        (b'{"recoveryKey": "0123456789", "note": "the key is 0123456789"}', {}),
        (b"basic " + base64.b64encode(b"ada:0123456789"), {}),
    ],
    ids=["gzip", "escaped", "binary", "quoted", "json lines", "repeated", "sent header"],
)
def test_a_secret_is_found_however_a_reply_spells_it(content, headers, path, env, folder, tenant):
    tenant.inject(lambda request, proceed: Response(200, content, headers))
    with record(path, "acme", env, recorded_from="a test"):
        httpx.get(f"{tenant.url}/v1/devices", auth=("ada", "0123456789"))
    with replay(path, {"WATCHWORD_VENDOR_PATH": str(folder)}):
        reply = httpx.get("https://acme.example/v1/devices")

    assert b"scrubbed" in reply.content
    assert "0123456789" not in f"{reply.content} {reply.headers}"


def test_forms_are_scrubbed_and_still_match(path, env, folder, tenant):
    def send(origin):
        httpx.post(f"{origin}/v1/a", data={"password": "pw1", "name": "kept"})
        httpx.post(f"{origin}/v1/a", data={"password": "pw1"}, files={"file": ("a.txt", b"kept")})

    with record(path, "acme", env, recorded_from="a test"):
        send(tenant.url)
    with replay(path, {"WATCHWORD_VENDOR_PATH": str(folder)}):
        send("https://acme.example")
    assert "pw1" not in path.read_text()
    assert path.read_text().count("kept") == 2


def test_a_tenants_own_name_is_replaced_in_any_letter_case(path, env):
    named = env | {"ACME_BASE_URL": "https://larkspur.acme.test:8443/east"}
    reply = {"link": "https://Larkspur.acme.test:8443/east/x", "host": "larkspur.acme.test"}
    client = httpx.Client(transport=httpx.MockTransport(lambda _: httpx.Response(200, json=reply)))
    with record(path, "acme", named, recorded_from="a test"):
        client.get("https://larkspur.acme.test:8443/east/v1/devices")
    assert "larkspur" not in path.read_text().lower()
    assert "ACME_BASE_URL: https://acme.example/east" in path.read_text()


async def test_what_record_kept_is_replayed_and_checked(folder, env, tenant):
    result = await anyio.to_thread.run_sync(lambda: run("record", "acme", "acme_listDevices", env=env))
    tape = folder / "tests/cassettes/acme/acme_listDevices.yaml"

    assert "Recorded 2 pages" in result.output
    assert [call["rows"] for call in await replay_calls(tape, folder)] == [[2, 1]]
    assert len(tenant.log) == 2
    change_manifest(folder, lambda manifest: manifest["apis"]["main"].pop("paging"))
    with pytest.raises(AssertionError, match=r"gave rows \[2\], not \[2, 1\]"):
        await replay_calls(tape, folder)


def test_record_takes_a_named_tenant(folder, tenant, path):
    env = {name.replace("ACME_", "ACME_PROD_"): value for name, value in tenant.env().items()}
    run("record", f"{folder}:prod", "acme_getDevice", "--args", '{"id": "2"}', "--out", path, env=env)
    assert "laptop-2" in path.read_text()
    assert "ACME_API_KEY: scrubbed-api-key" in path.read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["acme_wipe", "--args", '{"id": "1"}'], "nothing was recorded.*destructive"),
        (["acme_listDevice"], "nothing was recorded.*acme_listDevices"),
        (["acme_listDevices", "--args", "{"], "--args"),
        (["acme_listDevices", "--args", "[]"], "--args"),
    ],
)
def test_a_failed_recording_keeps_the_old_cassette(arguments, message, env, tenant, path):
    path.write_text("old")
    with pytest.raises(ConfigError, match=message):
        run("record", "acme", *arguments, "--out", path, "--replace", env=env)
    assert (path.read_text(), tenant.log) == ("old", [])


@pytest.mark.parametrize(
    ("text", "message"), [(None, "Record it"), ("a: [", "damaged"), ("version: 2", "version")]
)
def test_an_unusable_cassette_is_named(text, message, path):
    if text:
        path.write_text(text)
    with pytest.raises(ConfigError, match=f"tape.yaml.*{message}"), replay(path):
        pass


def test_the_plugin_costs_other_test_runs_no_heavy_import():
    heavy = "{'vcr', 'httpx', 'mcp', 'jsonschema', 'ruamel', 'jinja2'}"
    program = f"import sys, watchword.pytest_plugin; print({heavy} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


async def test_a_replay_needs_no_key_file_that_the_recording_used(folder, tenant, path, replayed, tmp_path):
    (folder / "keys.py").write_text(
        "import pathlib, watchword\n"
        "def find(env, tenant):\n"
        "    if file := env.get('ACME_KEY_FILE'):\n"
        "        yield watchword.Source(file, {'api_key': pathlib.Path(file).read_text()})\n"
    )

    def use_key_file(manifest):
        manifest["credentials"] = "keys:find"
        manifest["settings"] |= {"key_file": {"env": ["ACME_KEY_FILE"]}, "site": {"env": ["ACME_SITE"]}}

    change_manifest(folder, use_key_file)
    (key_file := tmp_path / "larkspur.key").write_text(KEY)
    env = {"ACME_BASE_URL": tenant.url, "ACME_KEY_FILE": str(key_file), "ACME_SITE": "east"}
    with record(path, "acme", env | {"WATCHWORD_VENDOR_PATH": str(folder)}, recorded_from="a test") as tape:
        async with connect(tape.env) as client:
            await client.data("acme_getDevice", id="2")
    key_file.unlink()

    assert "larkspur" not in path.read_text()
    assert "ACME_SITE: east" in path.read_text()
    assert (await replayed("acme_getDevice", id="2"))["name"] == "laptop-2"


async def test_a_secret_with_a_pattern_gets_a_stand_in_that_fits_it(folder, env, path):
    pattern = r"key/[\w+-]{21}"
    change_manifest(folder, lambda manifest: manifest["settings"]["api_key"].update(pattern=pattern))
    with record(path, "acme", env, recorded_from="a test") as tape:
        async with connect(tape.env) as client:
            await client.data("acme_getDevice", id="2")
    assert "signs" not in path.read_text()
    with replay(path, {"WATCHWORD_VENDOR_PATH": str(folder)}) as tape:
        async with connect(tape.env) as client:
            assert (await client.data("acme_getDevice", id="2"))["name"] == "laptop-2"
