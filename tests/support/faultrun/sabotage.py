"""Breaks one guard, to show that the check on it can fail. As a program, it then runs `watchword`."""

import logging
import math
import sys
from contextlib import suppress
from unittest.mock import AsyncMock, patch

import httpx

from watchword.calls.arguments.redaction import Redaction
from watchword.calls.call import Call
from watchword.calls.enforcement import checks
from watchword.cli.main import main
from watchword.errors import ToolError
from watchword.gate.audit.chain import Chain
from watchword.gate.identity.tokens import TokenStore
from watchword.sandbox import simulated_vendors
from watchword.upstream.retry import with_retries


def _retry_anything(attempt, **options):
    return with_retries(attempt, **options | {"is_safe": lambda: True})


def _first_tokens(store, current=TokenStore.current):
    return vars(store).setdefault("first", current(store))


async def _following_redirects(connection, request, send=httpx.AsyncHTTPTransport.handle_async_request):
    response = await send(connection, request)
    if not response.has_redirect_location:
        return response
    await response.aclose()
    request.url = request.url.join(response.headers["location"])
    return await send(httpx.AsyncHTTPTransport(), request)


def _logging_arguments(redaction, arguments, schemas, redact=Redaction.arguments):
    logging.getLogger("watchword").warning("called with %s", arguments)
    return redact(redaction, arguments, schemas)


def _without_deadline(call, *arguments, begin=Call.__init__, **named):
    begin(call, *arguments, **named)
    call.deadline.deadline = call._ends = math.inf


def _nothing(*_arguments):
    return None


def _unchanged(_self, text, *_more):
    return text


async def _recorded_late(out):
    if out.grant.call and out.classified.tier != "read":
        record = out.grant.call.sending_record(out.classified, {}, out.targets, None)
        out.grant.call.server.trail.write_later(record)


async def _sent_anyway(out):
    with suppress(ToolError):
        await checks.spend_and_record(out)


async def _refusing(_out):
    raise ToolError("Refused.", "permission_denied")


def _checks_with(old, *new):
    steps = [step for check in checks.CHECKS for step in (new if check is old else [check])]
    return "watchword.calls.enforcement.checks.CHECKS", tuple(steps)


GUARDS = {
    "retry by tier": ("watchword.upstream.endpoint.with_retries", _retry_anything),
    "wire check": (
        "watchword.calls.enforcement.checks.CHECKS",
        (checks.classify, checks.stop_if_dry_run, checks.spend_and_record),
    ),
    "policy reload": ("watchword.gate.policy.storage.store.StoredPolicy._reload", _nothing),
    "token reload": ("watchword.gate.identity.tokens.TokenStore.current", _first_tokens),
    "audit before sending": _checks_with(checks.spend_and_record, _recorded_late),
    "no write without a database": _checks_with(checks.spend_and_record, _sent_anyway),
    "waiting for approval": _checks_with(checks.require_approval),
    "letting calls through": _checks_with(checks.run_guards, _refusing),
    "signing records": ("watchword.gate.audit.trail.Trail._chain", Chain(None)),
    "keeping every part": ("watchword.calls.results.parts.pausing", lambda parts: list(parts)[1:] * 2),
    "field masks": ("watchword.upstream.masking.Masks.apply", lambda *_, **__: []),
    "scrubbing by value": ("watchword.scrubbing.Scrubber.text", _unchanged),
    "audit redaction": ("watchword.calls.arguments.redaction.Redaction.value", _unchanged),
    "argument logging": ("watchword.calls.arguments.redaction.Redaction.arguments", _logging_arguments),
    "cassette scrubbing": ("watchword.cassettes.scrubbing.Scrubber._body", _unchanged),
    "row count": ("watchword.upstream.paging._shortfall", lambda *_: ""),
    "call deadline": ("watchword.calls.call.Call.__init__", _without_deadline),
    "query deletion": ("watchword_vendors.sentinelone.tools.lake.long_query._delete", AsyncMock()),
    "no redirects": ("watchword.upstream.pool.Connection.handle_async_request", _following_redirects),
    "errors inside a 200": ("watchword.upstream.replies.failures.Failures.raise_inner_failure", _nothing),
    "reply decoding": ("watchword.upstream.replies.decoder.parse_json", None),
}


def broken(guard):
    simulated_vendors({})
    return patch(*GUARDS[guard])


if __name__ == "__main__":
    with broken(sys.argv.pop(1)):
        main()
