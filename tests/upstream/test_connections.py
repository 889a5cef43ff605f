"""Connections to a vendor: when one is used again, and the requests that auth makes on them."""

import asyncio
import gzip
import socket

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


async def test_a_refusal_that_makes_auth_try_again_is_held_to_the_size_limit(serve_fleet, fleet):
    body = gzip.compress(b"0" * 101_000_000, compresslevel=1)
    fleet.inject(faults.reply(Response(401, body, {"Content-Encoding": "gzip"})))
    async with serve_fleet(FLEET_SPARE_KEY="spare-key-0123456789") as client:
        assert (await client.call("get_host", id="1"))["error"]["category"] == "response_too_large"


@pytest.mark.parametrize("location", ["http://[", "//:x", "\xe9://"])
async def test_a_redirect_is_reported_whatever_its_location(operator, fleet, location):
    fleet.inject(faults.redirect(location))
    assert "never followed" in (await operator.call("get_host", id="1"))["error"]["message"]
