"""One read for several tenants: a call for each, side by side, and one result that keeps them apart."""

import math
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace

import anyio

from ..errors import ToolError
from ..values import Json, compact
from .call import Call
from .enforcement.checks import authorize_tool
from .registry.tenants import Tenant
from .registry.tools import Tool
from .results.envelope import Envelope, pagination
from .results.links import Link
from .results.shaping import Shaper
from .tenant_choice import choose_tenants

Run = Callable[[Call, Tool, Mapping[str, Json]], Awaitable[Envelope]]

STRAGGLER_SECONDS = 30
"""Once half of the tenants have answered, the others get this long, so that one outage hides no answers."""

_MIN_BYTES_FOR_A_TENANT = 2500
_FRAME_BYTES = 1500
_IN_THE_FRAME = ("operation_id", "request", "tenant")


async def fan_out(call: Call, tenants: list[Tenant], given: Mapping[str, Json], run: Run) -> Envelope:
    """`run` is the pipeline, so each tenant's call is authorized and recorded as if it were made alone."""
    room = call.max_result_bytes // (3 if call.server.config.command.cap_whole_message else 1) - _FRAME_BYTES
    calls = {tenant: call.inner(tenant) for tenant in tenants}
    answers: dict[Tenant, Envelope] = {}

    async def ask(tenant: Tenant) -> None:
        calls[tenant].first_part_bytes = max(room // len(tenants), _MIN_BYTES_FOR_A_TENANT)
        answer = answers[tenant] = await run(calls[tenant], call.tool, {**given, "tenant": tenant.label})
        if not answer.error and sum(not each.error for each in answers.values()) == math.ceil(len(calls) / 2):
            for inner in calls.values():
                inner.end_within(STRAGGLER_SECONDS)
        await call.progress(len(answers), len(calls), f"{len(answers)} of {len(calls)} tenants have answered")

    # Each inner call has this call's deadline, and so leaves an answer when the time is up.
    call.deadline.deadline = math.inf
    async with anyio.create_task_group() as tasks:
        for tenant in tenants:
            tasks.start_soon(ask, tenant)
    call.is_recorded_by_tenant = True
    call.judged_as.update(*(inner.judged_as for inner in calls.values()))
    if call.max_result_bytes:
        _shrink(answers, calls, room)
    return Shaper(call).fit_tenants(_joined(call, {tenant.label: answers[tenant] for tenant in tenants}))


def _shrink(answers: dict[Tenant, Envelope], calls: dict[Tenant, Call], room: int) -> None:
    """Cuts the largest answers, so that every tenant has a place in the first result."""
    waiting = sorted(answers, key=lambda tenant: (not answers[tenant].is_part, len(answers[tenant].json)))
    for done, tenant in enumerate(waiting):
        size = max(room // (len(waiting) - done), _MIN_BYTES_FOR_A_TENANT)
        if not answers[tenant].is_part and len(answers[tenant].json) > size:
            answers[tenant] = Shaper(calls[tenant]).cut(answers[tenant], size)
        room -= len(compact({tenant.label: _entry(answers[tenant])}))


def _entry(answer: Envelope) -> Json:
    if answer.blob:
        message = "The answer is a file. Ask for this tenant alone to get it."
        answer = replace(answer, data=None, blob=None, error=ToolError(message))
    return {key: value for key, value in answer.fields.items() if key not in _IN_THE_FRAME}


def _joined(call: Call, answers: dict[str, Envelope]) -> Envelope:
    entries = {name: _entry(answer) for name, answer in answers.items()}
    failed = {name: entry["error"] for name, entry in entries.items() if entry["error"]}
    unfinished = [name for name, entry in entries.items() if (entry["pagination"] or {}).get("has_more")]
    envelope = Envelope(call.name, {"tenants": entries}, notes=call.notes)
    if failed:
        call.note(
            f"{_counted(list(failed), entries)} failed, so nothing is known of them. See each one's error."
        )
    if unfinished:
        envelope.pagination = pagination(None, None, None, partial=True)
        call.note(
            f"{_counted(unfinished, entries)} have more than is shown. Pass a tenant's own"
            " pagination.next_page_url as page_url, with its name as tenant."
        )
    if len(failed) == len(entries):
        category = Counter(error["category"] for error in failed.values()).most_common(1)[0][0]
        name, first = next((name, error) for name, error in failed.items() if error["category"] == category)
        message = f"Every tenant failed. {name}: {first['message'][:500]}"
        envelope.error = ToolError(message, category, retryable=all(e["retryable"] for e in failed.values()))
    return envelope


def _counted(names: list[str], every: Mapping[str, Json]) -> str:
    more = ", ..." if len(names) > 10 else ""
    return f"{len(names)} of {len(every)} tenants ({', '.join(names[:10])}{more})"


async def next_tenants(call: Call, link: Link) -> Envelope:
    """A later part of a result for several tenants. Each is authorized again, and recorded."""
    shaper = Shaper(call, arrived_by=link)
    call.judged_as = set(link.judged_as)
    envelope = shaper.part(link.part)
    inner_calls = []
    for tenant in choose_tenants(call, list(envelope.data["tenants"])).tenants:
        inner = call.inner(tenant)
        inner.use_tool(call.tool)
        inner.judged_as, inner.record.arguments = call.judged_as, call.record.arguments
        inner.record.fields = {**inner.record.fields, "continues": link.call_id}
        authorize_tool(inner)
        inner_calls.append(inner)
    for inner in inner_calls:
        await inner.finish("ok")
    call.is_recorded_by_tenant = True
    return envelope
