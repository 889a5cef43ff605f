"""Agents at work: they follow page links, wait for approval, repeat what is retryable, and may give up."""

import asyncio
import random
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace

import httpx

from .errands import FIRST_MARK, Kind
from .rights import CALLERS, DESTRUCTIVE, READ, WRITE, Term

_WRAPPERS = {"call_read_tool": READ, "call_write_tool": WRITE, "call_destructive_tool": DESTRUCTIVE}
_MOST_PAGES = 60


@dataclass
class Call:
    start: float
    token: Term
    end: float = 0
    text: str = ""
    envelope: dict | None = None
    ending: str = ""


@dataclass
class Errand:
    """One thing asked for, over as many calls as it takes."""

    mark: int
    kind: Kind
    caller: str
    wrapper: str | None
    dry_run: bool
    stale_token: bool
    cancel: tuple[str, float] | None
    calls: list[Call] = field(default_factory=list)
    approved_at: list[float] = field(default_factory=list)

    @property
    def limit(self):
        return READ if self.dry_run else _WRAPPERS.get(self.wrapper, DESTRUCTIVE)


def plan(kinds, seed):
    chance = random.Random(f"errands {seed}")
    for mark in range(FIRST_MARK, FIRST_MARK + 1_000_000):
        [kind] = chance.choices(kinds, [kind.weight for kind in kinds])
        is_query = kind.tool == "powerquery_run"
        cancel = chance.choice(["notification", "disconnect"]), chance.uniform(0, 0.8 if is_query else 0.15)
        yield Errand(
            mark,
            kind,
            caller=chance.choice(CALLERS),
            wrapper=chance.choice(list(_WRAPPERS)) if chance.random() < 0.15 else None,
            dry_run=kind.changes and chance.random() < 0.08,
            stale_token=chance.random() < 0.03,
            cancel=cancel if chance.random() < (0.4 if is_query else 0.1) else None,
        )


class Callers:
    def __init__(self, url, operator, calls, patience):
        self.errands, self.made = [], 0
        self._url, self._operator, self._calls, self._patience = url, operator, calls, patience

    async def work(self, errands):
        async with httpx.AsyncClient(trust_env=False, timeout=None, verify=False) as http:
            while self.made < self._calls:
                self.errands.append(errand := next(errands))
                await self._run(http, errand)

    async def insist(self, errand):
        """Tries up to three times, since a busy machine can outlast a call's short deadline."""
        async with httpx.AsyncClient(trust_env=False, timeout=None, verify=False) as http:
            for number in range(3):
                self.errands.append(
                    attempt := replace(errand, mark=errand.mark + number, calls=[], approved_at=[])
                )
                await self._run(http, attempt)
                if attempt.calls[-1].ending == "ok":
                    break
        return attempt

    async def _decide(self, http, errand, approval):
        verb, asked_at = "reject" if errand.mark % 5 == 4 else "approve", time.monotonic()
        url = httpx.URL(self._url).join(f"/api/approvals/{approval['id']}/{verb}")
        response = await http.post(url, headers={"Authorization": f"Bearer {self._operator.approvers_token}"})
        if response.is_success and verb == "approve":
            errand.approved_at.append(asked_at)
        return response.is_success

    async def _run(self, http, errand):
        arguments = errand.kind.arguments(errand.mark) | ({"dry_run": True} if errand.dry_run else {})
        repeats = 1
        while len(errand.calls) < _MOST_PAGES and (envelope := await self._call(http, errand, arguments)):
            if url := (envelope["pagination"] or {}).get("next_page_url"):
                arguments = {"page_url": url}
            elif errand.calls[-1].ending == "approval_required":
                if not await self._decide(http, errand, envelope["data"]["approval"]):
                    return
            elif envelope["error"] and envelope["error"]["retryable"] and repeats:
                repeats -= 1
            else:
                return

    async def _call(self, http, errand, arguments):
        self.made += 1
        number, tokens = self.made, self._operator.tokens[errand.caller]
        call = Call(time.monotonic(), tokens[0 if errand.stale_token else -1])
        errand.calls.append(call)
        params = {"name": errand.kind.tool, "arguments": arguments}
        params = {"name": errand.wrapper, "arguments": params} if errand.wrapper else params

        def post(**message):
            headers = {"Authorization": f"Bearer {call.token.value}"}
            return http.post(self._url, json={"jsonrpc": "2.0", **message}, headers=headers)

        sending = asyncio.create_task(post(id=number, method="tools/call", params=params))
        how, delay = errand.cancel or (None, self._patience)
        if not (await asyncio.wait([sending], timeout=delay))[0] and how == "notification":
            await post(method="notifications/cancelled", params={"requestId": number})
            await asyncio.wait([sending], timeout=self._patience)
        if sending.done():
            _read(call, sending.result())
        else:
            call.ending = "cancelled" if how == "disconnect" else "hung"
            while not sending.done():  # httpx can swallow a cancellation while it connects
                sending.cancel()
                await asyncio.wait([sending], timeout=0.1)
            with suppress(asyncio.CancelledError, httpx.HTTPError):
                sending.result()
        call.end = time.monotonic()
        return call.envelope


def _read(call, response):
    call.text, message = response.text, response.json()
    if "result" in message:
        call.envelope = message["result"]["structuredContent"]
        call.ending = (call.envelope["error"] or {"category": "ok"})["category"]
    else:
        call.ending = {-32001: "unauthorized", -32800: "cancelled"}.get(
            message["error"]["code"], "protocol_error"
        )
