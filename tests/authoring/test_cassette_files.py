"""A recording never loses an earlier one, and a damaged cassette is named."""

import errno
import gzip
import os

import httpx
import pytest

from support.acme import run
from watchword import ConfigError, ToolError
from watchword.cassettes import record, replay
from watchword.sandbox import Response

CASSETTE = """\
version: 1
vendor: acme
recorded_from: a test
variables: {ACME_BASE_URL: 'https://acme.example', ACME_API_KEY: scrubbed-api-key}
calls: []
interactions:
- request: {method: GET, uri: 'https://acme.example/v1/a', body: null, headers: {}}
  response: {status: {code: 200, message: OK}, headers: {}, body: {string: fine}}
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "tapes" / "tape.yaml"


def record_device(env, number, *options):
    return run("record", "acme", "acme_getDevice", "--args", f'{{"id": "{number}"}}', *options, env=env)


def test_a_second_recording_of_a_tool_gets_its_own_file(env, folder):
    record_device(env, 1)
    assert "acme_getDevice-2.yaml" in record_device(env, 2).output
    tapes = folder / "tests/cassettes/acme"
    assert "laptop-1" in (tapes / "acme_getDevice.yaml").read_text()
    assert "laptop-2" in (tapes / "acme_getDevice-2.yaml").read_text()


def test_a_named_file_is_replaced_only_when_asked(env, tenant, path):
    record_device(env, 1, "--out", path)
    with pytest.raises(ConfigError, match="--replace"):
        record_device(env, 2, "--out", path)
    assert len(tenant.log) == 1 and "laptop-1" in path.read_text()
    record_device(env, 2, "--out", path, "--replace")
    assert "laptop-2" in path.read_text()


def test_a_full_disk_leaves_the_earlier_cassette_whole(env, path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    record_device(env, 1, "--out", path)
    earlier = path.read_text()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ConfigError, match=r"tape\.yaml cannot be written: No space"):
        record_device(env, 2, "--out", path, "--replace")
    assert (path.read_text(), list(path.parent.iterdir())) == (earlier, [path])


def test_a_reply_that_unpacks_past_the_limit_is_not_recorded(env, tenant, path):
    bomb = Response(200, gzip.compress(b" " * 101_000_000, 1), {"Content-Encoding": "gzip"})
    tenant.inject(lambda request, proceed: bomb, times=2)
    with pytest.raises(ConfigError, match=r"nothing was recorded.*over the limit"):
        record_device(env, 1, "--out", path)
    # The same holds for a caller who goes on after such a reply.
    refused = pytest.raises(ToolError, match="over the limit")
    with refused, record(path, "acme", env, recorded_from="a test"), httpx.stream("GET", tenant.url):
        pass
    assert not path.exists()


async def test_reading_a_plain_reply_stops_at_the_limit(env, tenant, path, monkeypatch):
    monkeypatch.setattr("watchword.cassettes.unpacking.MAX_REPLY_BYTES", 1000)
    tenant.inject(lambda request, proceed: Response(200, b" " * 2000))
    with pytest.raises(ToolError, match="over the limit"), record(path, "acme", env, recorded_from="a test"):
        async with httpx.AsyncClient() as client:
            await client.get(tenant.url)


def test_a_vendors_escape_codes_do_not_reach_the_terminal(env, tenant):
    tenant.inject(lambda request, proceed: Response.json({"message": "no\x1b[2J"}, 400))
    with pytest.raises(ConfigError) as refusal:
        record_device(env, 1)
    assert "[2J" in str(refusal.value) and "\x1b" not in str(refusal.value)


def test_each_kind_of_damage_names_the_file(path, folder):
    def replayed(text):
        path.write_text(text)
        with replay(path, {"WATCHWORD_VENDOR_PATH": str(folder)}):
            return httpx.get("https://acme.example/v1/a").text

    path.parent.mkdir()
    assert replayed("\ufeff" + CASSETTE.replace("\n", "\r\n")) == "fine"
    damage = [
        ("variables:", "other:"),
        ("interactions:", "other:"),
        ("recorded_from: a test\n", ""),
        ("vendor: acme", "vendor: [acme]"),
        ("vendor: acme", "vendor: absent"),
        ("calls: []", "calls: [{tool: a}]"),
        ("calls: []", "calls: " + "[" * 700 + "]" * 700),
        ("calls: []", "calls: 2025-13-45"),
        ("method: GET, ", ""),
        ("acme.example/v1", "[acme/v1"),
        ("body: null", "body: '" + "[" * 5000 + "'"),
        ("code: 200", "code: OK"),
        ("string: fine", "string: [1]"),
        ("  response:", "  reply:"),
    ]
    for old, new in damage:
        with pytest.raises(ConfigError, match=r"tape\.yaml"):
            replayed(CASSETTE.replace(old, new))
