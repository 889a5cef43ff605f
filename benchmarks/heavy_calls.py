"""What one caller can make the server do within its limits, on the same tenant as the bystander's."""

import asyncio
import gzip
import json
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

import click
from noisy_callers import SECONDS, message, post
from traffic import Answer, read_message

CALL_TIMEOUT = 60
DENIED = 49
"""The caller who may call nothing."""
_POLICIES = b"/api/v2/Policies"
_LIST = "forticnapp_policies_list"


@dataclass(frozen=True)
class Load:
    """One caller repeats a request on each of `connections`, and every reply must hold one of `endings`."""

    request: bytes
    connections: int = 1
    answer: Answer | None = None
    endings: tuple[bytes, ...] = (b'"isError":false',)
    caller: int = 1

    async def run(self, port: int, special: dict[bytes, Answer]) -> None:
        special[_POLICIES] = self.answer or Answer()
        request, until = post(f"token-{self.caller}", self.request), time.monotonic() + SECONDS

        async def repeat() -> None:
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            try:
                while True:
                    writer.write(request)
                    reply = (await read_message(reader))[1]
                    if not any(ending in reply for ending in self.endings):
                        raise click.ClickException(f"A call did not end as expected: {reply[-600:]!r}")
                    if time.monotonic() > until:
                        return
            finally:
                writer.close()

        await asyncio.gather(*(repeat() for _ in range(self.connections)))


def call(tool: str, /, **arguments: Any) -> bytes:
    return message("tools/call", json.dumps({"name": tool, "arguments": arguments}).encode())


def rows(megabytes: float) -> Answer:
    """Rows of about 1 KB and 45 values, as a list of hosts has."""
    fields = {f"field{n}": f"value {n}" for n in range(30)}
    row = json.dumps(
        {"id": 7, "tags": ["a", "b"], "os": {"name": "x", "build": 1}, "note": "n" * 280, **fields}
    )
    return Answer(b'{"data":[%s]}' % b",".join([row.encode()] * int(megabytes * 1e6 // (len(row) + 1))))


def _json_lines() -> Answer:
    headers = b"Content-Type: application/x-ndjson\r\nContent-Encoding: gzip"
    return Answer(gzip.compress(b"[]\n" * 33_000_000), headers=headers)


def _filters(count: int) -> bytes:
    one = {"field": "alertId", "expression": "eq", "value": "1"}
    return call("forticnapp_alerts_search", filters=[one] * count)


_EITHER = (b'"isError":false', b'"rate_limited"', b'"timeout"')
LOADS: dict[str, Callable[[], Load]] = {
    "A `select` that writes out a 2 MB reply 115 times, on 4 connections": lambda: Load(
        call(_LIST, select="||".join(["to_string(@)==a"] * 115)), 4, rows(2), _EITHER
    ),
    "A `select` of 300 fields from 100 KB, on 50 connections": lambda: Load(
        call(_LIST, select=f"data[].[{','.join(f'f{n}' for n in range(300))}][0]"), 50, rows(0.1)
    ),
    "Replies of 100 KB, on 200 connections": lambda: Load(call(_LIST), 200, rows(0.1)),
    "Replies of 2 MB, on 50 connections": lambda: Load(call(_LIST), 50, rows(2)),
    "Replies of 20 MB, on 20 connections": lambda: Load(call(_LIST), 20, rows(20), _EITHER),
    "Replies of 99 MB": lambda: Load(call(_LIST), 1, rows(99)),
    "A reply of 96 KB that unpacks to 33 million lines": lambda: Load(
        call(_LIST), 1, _json_lines(), (b'"response_too_large"',)
    ),
    "Arguments of 90,000 values, on 2 connections": lambda: Load(_filters(22_000), 2),
    "Large arguments from a caller who may call nothing": lambda: Load(
        _filters(22_000), 2, endings=(b'"permission_denied"',), caller=DENIED
    ),
    "A workflow of 500,000 values as JSON text": lambda: Load(
        call("ha_import_workflow", siteIds="1", workflowJson=json.dumps({"actions": [0] * 500_000})),
        2,
        endings=(b'"validation_error"',),
    ),
    "Tool lists, on 200 connections": lambda: Load(message("tools/list"), 200, endings=(b'"tools"',)),
    "Searches of 1,000 characters, on 20 connections": lambda: Load(
        call("search_tools", query=" ".join(f"thraet{n} host" for n in range(70))), 20
    ),
    "Unknown tools, on 200 connections": lambda: Load(
        call("s1_list_agents_" * 6), 200, endings=(b"Unknown tool",)
    ),
}


def slow_reads(port: int, special: dict[bytes, Answer]) -> Awaitable[None]:
    return Load(call(_LIST), 250, Answer(delay=1)).run(port, special)
