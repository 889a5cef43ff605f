"""Connections to a vendor: when one is used again, and the requests that auth makes on them."""

import asyncio
import gzip
import socket
from contextlib import closing

import pytest

from watchword.sandbox import Response, faults


def open_sockets(tenant):
    return set(tenant._listener.connections)


async def test_calls_in_turn_share_one_connection(operator, fleet):
    await operator.data("get_host", id="1")
    first = open_sockets(fleet)
    await operator.data("get_host", id="2")
    assert len(first) == 1
    assert open_sockets(fleet) == first


async def test_a_change_is_not_put_in_doubt_by_a_connection_that_the_vendor_has_closed(operator, fleet):
    await operator.data("get_host", id="1")
    open_sockets(fleet).pop().shutdown(socket.SHUT_RDWR)
    assert (await operator.call("put_host", id="1", body={}))["error"] is None
    assert fleet.lines == ["GET /v1/hosts/1", "PUT /v1/hosts/1"]


async def test_the_late_reply_to_a_cancelled_call_is_not_taken_for_the_next_ones(operator, fleet):
    fleet.answers |= {"/v1/hosts/1": {"id": 1}, "/v1/hosts/2": {"id": 2}}
    fleet.inject(held := faults.Hold())
    first = asyncio.create_task(operator.call("get_host", id="1"))
    await asyncio.to_thread(held.arrived.wait)
    first.cancel()
    while operator.runtime.deadlines:
        await asyncio.sleep(0.01)
    held.release.set()
    assert await operator.data("get_host", id="2") == {"id": 2}


async def test_a_second_reply_to_one_request_is_not_taken_for_the_next_ones(serve_fleet):
    async def answer_twice(reader, writer):
        with closing(writer):
            host = (await reader.readuntil(b"\r\n\r\n")).split()[1][-1:]
            reply = b"HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: 3\r\n\r\n[%b]"
            writer.write(reply % host + reply % b"0")
            await reader.read()

    async with await asyncio.start_server(answer_twice, "127.0.0.1", 0) as server:
        url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        async with serve_fleet(FLEET_URL=url) as client:
            assert [await client.data("get_host", id=host) for host in "12"] == [[1], [2]]


@pytest.mark.parametrize("encoding", ["gzip", "br"])
async def test_auth_tries_again_after_a_refusal_that_cannot_be_read(serve_fleet, fleet, encoding):
    """Unpacking stops at the size limit, and so never reaches the damaged end."""
    body = gzip.compress(b"0" * 120_000_000, compresslevel=1)[:-8] + bytes(8)
    fleet.answers["/v1/hosts/1"] = {"id": 1}
    fleet.inject(faults.reply(Response(401, body, {"Content-Encoding": encoding})))
    async with serve_fleet(FLEET_SPARE_KEY="spare-key-0123456789") as client:
        assert await client.data("get_host", id="1") == {"id": 1}


@pytest.mark.parametrize("location", ["http://[", "//:x", "\xe9://"])
async def test_a_redirect_is_reported_whatever_its_location(operator, fleet, location):
    fleet.inject(faults.redirect(location))
    assert "never followed" in (await operator.call("get_host", id="1"))["error"]["message"]
