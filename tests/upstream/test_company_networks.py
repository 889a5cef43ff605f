"""A private certificate authority and proxies, all on loopback."""

import asyncio
import ssl
from contextlib import asynccontextmanager

import certifi
import httpx
import pytest
import trustme

from support.fleets import EVERY_TIER
from support.sign_ins import behind_tls, join
from watchword.upstream.network import proxy_for, ssl_context


@pytest.fixture
async def tls_url(fleet, authority):
    async with behind_tls(fleet, authority) as url:
        yield url


@pytest.fixture
def call(serve_fleet, tls_url):
    async def over_tls(tool="list_hosts", url=tls_url, **arguments):
        async with serve_fleet(FLEET_URL=url, **EVERY_TIER) as client:
            return await client.call(tool, **arguments)

    return over_tls


@asynccontextmanager
async def proxy(greet, url):
    """Its address. It greets each client, and then joins it to `url` unless the greeting says no."""

    async def serve(reader, writer):
        if await greet(reader, writer) is not False:
            await join(reader, writer, httpx.URL(url).port)
        writer.close()

    server = await asyncio.start_server(serve, "127.0.0.1", 0)
    yield f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
    server.close()


def tunnel(heads, status=200):
    async def greet(reader, writer):
        heads.append((await reader.readuntil(b"\r\n\r\n")).decode())
        writer.write(b"HTTP/1.1 %d Said\r\n\r\n" % status)
        return status == 200

    return greet


async def test_an_unknown_authority_says_what_to_set(call, fleet, tmp_path, monkeypatch):
    assert (await call())["success"]
    monkeypatch.delenv("SSL_CERT_FILE")
    error = (await call())["error"]
    assert "set SSL_CERT_FILE" in error["message"]
    assert (error["retryable"], len(fleet.lines)) == (False, 1)
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "missing.pem"))
    assert "Check SSL_CERT_FILE" in (await call())["error"]["message"]


def test_a_private_authority_is_trusted_beside_the_public_ones(authority):
    public = ssl.create_default_context(cafile=certifi.where()).get_ca_certs(binary_form=True)
    private = ssl.PEM_cert_to_DER_cert(authority.cert_pem.bytes().decode())
    assert set(ssl_context().get_ca_certs(binary_form=True)) >= {*public, private}


async def test_a_bundle_as_windows_saves_it_is_read(call, authority, tmp_path):
    bundle = authority.cert_pem.bytes() + "# Soci\xe9t\xe9\n".encode() + trustme.CA().cert_pem.bytes()
    (tmp_path / "ca.pem").write_bytes(b"\xef\xbb\xbf" + bundle.replace(b"\n", b"\r\n"))
    assert (await call())["success"]


async def test_https_proxy_and_no_proxy(call, tls_url, monkeypatch):
    async with proxy(tunnel(heads := []), tls_url) as address:
        monkeypatch.setenv("HTTPS_PROXY", f"http://{address}")
        assert (await call())["success"]
        monkeypatch.setenv("NO_PROXY", "fd00:1234::/64, [::1], 127.0.0.1")
        assert (await call())["success"]
    assert [head.partition(" HTTP")[0] for head in heads] == [f"CONNECT {tls_url.removeprefix('https://')}"]
    assert "ApiToken" not in heads[0]


async def test_a_change_that_the_proxy_refuses_was_not_sent(call, tls_url, monkeypatch):
    async with proxy(tunnel([], 407), tls_url) as address:
        monkeypatch.setenv("HTTPS_PROXY", f"http://ann:planted@{address}")
        message = (await call("put_host", id="1", body={}))["error"]["message"]
    assert all(words in message for words in ("407", "HTTPS_PROXY", "was not sent"))
    assert "planted" not in message


async def test_a_socks_proxy_is_used_only_where_it_is_needed(call, tls_url, fleet, monkeypatch):
    greeted = []

    async def socks(reader, writer):
        greeted.append(await reader.readexactly(3))
        writer.write(b"\5\0")
        await reader.readexactly(10)
        writer.write(b"\5\0\0\1" + bytes(6))

    async with proxy(socks, tls_url) as address:
        monkeypatch.setenv("ALL_PROXY", f"socks://{address}")
        assert (await call())["success"]
        assert (await call(url=fleet.url))["success"]
        monkeypatch.setenv("ALL_PROXY", f"socks4://ann:planted@{address}")
        message = (await call())["error"]["message"]
        monkeypatch.setenv("NO_PROXY", "127.0.0.0/8")
        assert (await call())["success"]
    assert len(greeted) == 1
    assert "ALL_PROXY must be" in message
    assert "planted" not in message


@pytest.mark.parametrize(
    ("entry", "url", "is_direct"),
    [
        ("fd00:1234::/64", "https://[fd00:1234::7]", True),
        ("fd00:1234::/64", "https://api.corp.example", False),
        ("[::1]:8443", "https://[::1]:8443", True),
        (".Corp.example", "https://api.corp.example", True),
        ("*.corp.example", "https://api.corp.example", True),
        ("corp.example", "https://notcorp.example", False),
        ("corp.example:8443", "https://corp.example", False),
        ("a.example;corp.example", "https://corp.example", True),
        ("*", "https://corp.example", True),
    ],
)
def test_no_proxy_as_people_write_it(entry, url, is_direct, authority, monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", "proxy.example:3128")
    monkeypatch.setenv("NO_PROXY", entry)
    assert proxy_for(httpx.URL(url)) == (None if is_direct else "http://proxy.example:3128")
