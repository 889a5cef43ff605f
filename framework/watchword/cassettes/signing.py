"""Finds what auth adds to a request. A signature, a nonce or a time differs in every run."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any
from unittest.mock import patch
from urllib.parse import parse_qs, parse_qsl

import httpx
from vcr.request import Request

from ..manifest.rules import listed
from ..upstream.transport import Received, Transport
from ..values import Json, from_json

_SIGNATURE = re.compile(r"(?=.*\d)[\w+/=.~-]{20,}")

_unsigned: ContextVar[Request | None] = ContextVar("unsigned", default=None)


@contextmanager
def noting_unsigned_requests() -> Iterator[None]:
    """vcrpy sees a request only once it is signed, so this keeps a copy from before."""
    exchange = Transport.exchange

    async def exchange_noted(transport: Transport, request: httpx.Request, *rest: Any) -> Received:
        copy = Request(request.method, str(request.url), await request.aread(), dict(request.headers))
        token = _unsigned.set(copy)
        try:
            return await exchange(transport, request, *rest)
        finally:
            _unsigned.reset(token)

    with patch.object(Transport, "exchange", exchange_noted):
        yield


def added_fields(signed: Request) -> dict[str, Json]:
    """What auth put in the query or the body. All of it, in a request that an auth class made to sign in."""
    unsigned = _unsigned.get() or signed
    own = _fields(unsigned) if (unsigned.method, unsigned.path) == (signed.method, signed.path) else {}
    return {name: value for name, value in _fields(signed).items() if name not in own}


def signatures(signed: Request) -> list[str]:
    """The added values that could be a signature or a token, in headers too."""
    own = (_unsigned.get() or signed).headers
    headers = (value.rpartition(" ")[2] for name, value in signed.headers.items() if name not in own)
    values = (str(each) for value in (*added_fields(signed).values(), *headers) for each in listed(value))
    return [value for value in values if _SIGNATURE.fullmatch(value)]


def parsed_body(request: Request) -> Json:
    """A form becomes an object, with a list for each name. A body that is not JSON either stays bytes."""
    if "urlencoded" in request.headers.get("content-type", ""):
        return parse_qs((request.body or b"").decode(errors="replace"), keep_blank_values=True)
    with suppress(ValueError, RecursionError):
        return from_json(request.body or b"null")
    return request.body


def _fields(request: Request) -> dict[str, Json]:
    body = parsed_body(request)
    fields = dict(parse_qsl(request.parsed_uri.query, keep_blank_values=True))
    return fields | (body if isinstance(body, dict) else {})
