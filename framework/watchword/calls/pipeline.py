"""One call: authorize the tool, check its arguments, run it, shape and record the result."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from functools import partial
from typing import TypeVar

import anyio
import anyio.lowlevel

from ..declare import Result
from ..errors import ToolError
from ..fairness.shares import current_usage
from ..fairness.workers import ARGUMENT_COST, run_work, size_of
from ..gate.policy.membership import UNNAMED_TENANT
from ..manifest.catalog import FRAMEWORK_ARGUMENTS
from ..manifest.rules import matches
from ..upstream.masking import Masks
from ..upstream.messages import Reply
from ..values import Json, compact
from .api import Api
from .arguments.added import MAX_JUSTIFICATION_LENGTH, added_argument
from .arguments.coercion import convert
from .arguments.redaction import Redaction
from .arguments.schema import Expected
from .arguments.widening import refuse_widening
from .call import Call, Interrupted
from .enforcement.checks import authorize_tool, check_cached_answer
from .enforcement.grant import Grant
from .enforcement.outgoing import Denied, DryRun
from .enforcement.sending import send
from .failures import as_tool_error, drop_tracebacks, failed_envelope, first_cause, stopped
from .fan_out import fan_out, next_tenants
from .registry.tenants import Tenant, TenantChoice
from .registry.tools import Tool
from .results.envelope import Envelope
from .results.links import Link
from .results.select import compile_select
from .results.shaping import Shaper
from .search.tools import WRAPPERS, unknown_tool
from .tenant_choice import choose_tenants, given_names

T = TypeVar("T")
_NO_MASKS = Masks(())


async def run_tool(call: Call, tool: Tool, given: Mapping[str, Json]) -> Envelope:
    with call.server.shares.running(call.principal.key):
        return await _run_and_record(call, tool, given)


async def _run_and_record(call: Call, tool: Tool, given: Mapping[str, Json]) -> Envelope:
    deadline = call.deadline
    call.server.deadlines.add(deadline)
    try:
        with deadline:
            call.use_tool(tool)
            # A tool that only makes inner calls takes no place, or they could wait for it for ever.
            share = call.server.shares[call.principal.key]
            async with share.inner_call() if call.is_inner and tool.vendor else nullcontext():
                envelope = await _run(call, tool, given)
        if deadline.cancelled_caught:
            raise stopped(call)
    except anyio.get_cancelled_exc_class():
        with anyio.CancelScope(shield=True):
            await call.finish("cancelled")
        raise
    except Exception as failure:
        if isinstance(cause := first_cause(failure), Interrupted):
            await call.finish("waiting")
            raise cause from None
        error = as_tool_error(call, failure)
        drop_tracebacks(failure)
        is_denial = error.category == "permission_denied" and not call.changes
        if isinstance(error, Denied):
            call.record_denial(error.rule, error.message, error.reason)
        elif is_denial and call.record.outcome != "denied":
            call.record_denial("guard", error.message)
        with anyio.CancelScope(shield=True):
            envelope = await run_work(
                lambda: Shaper(call).fit(failed_envelope(call, error)), size_of(error.data)
            )
        outcome = "waiting" if error.category == "approval_required" else "error"
        if outcome == "error" and call.record.outcome != "denied":
            failed = {"category": error.category, "status_code": error.status_code}
            call.record.fields = {**call.record.fields, "error": failed}
        await call.finish(outcome, envelope.fields["error"]["message"])
        return envelope
    finally:
        call.server.deadlines.discard(deadline)
    if not call.is_recorded_by_tenant:
        await call.finish("dry-run" if call.dry_run else "ok")
    return envelope


async def _run(call: Call, tool: Tool, given: Mapping[str, Json]) -> Envelope:
    call.use_tool(tool)
    if tool in WRAPPERS:
        return await _run(call, *await _on_arguments(partial(_unwrap, call), given))
    if page_url := added_argument(given, "page_url"):
        return await _follow(call, page_url, given_names(given.get("tenant")))
    await _on_arguments(partial(_record_arguments, call), given)
    if tool.takes_tenant:
        _use_tenants(call, given_names(given.get("tenant")))
    _refuse_if_stopping(call)
    if tool.vendor and call.choice.is_several:
        if tool.tier != "read":
            raise ToolError(f"{tool.name} changes something, so it takes one tenant. Nothing was sent.")
        return await fan_out(call, call.choice.tenants, given, run_tool)
    authorize_tool(call)
    if select := added_argument(given, "select"):
        compile_select(select)
    if added_argument(given, "dry_run"):
        if tool.max_tier == "read":
            raise ToolError(f"{tool.name} only reads, so it has no dry_run. Leave that argument out.")
        call.dry_run = True
    own = {name: value for name, value in given.items() if name not in FRAMEWORK_ARGUMENTS}
    if "justification" not in tool.entry["parameters"]:
        call.justification = added_argument(own, "justification") or ""
        own.pop("justification", None)
    elif isinstance(own.get("justification"), str):
        call.justification = own["justification"][:MAX_JUSTIFICATION_LENGTH]
    if call.justification:
        call.record.fields = {**call.record.fields, "justification": call.scrubber.text(call.justification)}
    return await _invoke(call, Shaper(call, select), own)


def _unwrap(call: Call, given: Mapping[str, Json]) -> tuple[Tool, Mapping[str, Json]]:
    """The tool that a `call_*_tool` names, and its arguments."""
    wrapper = call.tool
    for name in FRAMEWORK_ARGUMENTS:
        if given.get(name) is not None:
            raise ToolError(f"{name} belongs inside arguments. Nothing was sent.")
    name = wrapper.arguments.check({**given, "arguments": {}})["name"]
    call.record.arguments = {"name": name}
    arguments = convert(given.get("arguments") or {}, Expected(None, [{"type": "object"}]), "arguments")
    if not isinstance(arguments, dict):
        raise ToolError("arguments must be of type object.")
    if (tool := call.server.find_tool(name)) is None:
        raise unknown_tool(call, name)
    call.wrapper_tier = wrapper.tier
    return tool, arguments


def _record_arguments(call: Call, given: Mapping[str, Json]) -> None:
    tool = call.tool
    if tool.secret_argument and tool.secret_argument in given:
        call.scrubber = call.scrubber.also_hiding(str(given[tool.secret_argument]).strip())
    redaction = Redaction(tool.vendor.masks if tool.vendor else _NO_MASKS, call.scrubber)
    call.record.arguments = redaction.arguments(given, tool.entry["input_schema"].get("properties", {}))
    call.request_scrubber = call.scrubber
    if redaction.secrets:
        call.scrubber = call.scrubber.also_hiding(*redaction.secrets)
        # A target's id or a command that is also given as a "password" must stay on record.
        if call.scrubber.text(shown := compact(call.record.arguments).decode()) == shown:
            call.request_scrubber = call.scrubber


def _refuse_if_stopping(call: Call) -> None:
    if call.server.is_stopping:
        raise ToolError("The server is shutting down, so this call was not run.", "timeout", retryable=True)


def _use_tenants(call: Call, names: list[str]) -> None:
    tool, outer = call.tool, call.tenant if call.is_inner else None
    if outer and (tool.vendor is not outer.vendor or set(names) - {outer.label}):
        raise ToolError(f"This call of {tool.name} can only be for the tenant {outer.label}.")
    call.choice = TenantChoice([outer]) if outer else choose_tenants(call, names)
    if call.choice.is_several:
        return
    tenant = call.choice.tenants[0]
    if not tool.vendor:
        call.tenant_name, call.record.tenant = (
            tenant.name,
            tenant.name and f"{tool.vendor_name}:{tenant.name}",
        )
        return
    call.use_tenant(tenant)
    if not tool.has_any(tenant.tags):
        raise ToolError(f"{tool.name} is not among the tools that are served for {tenant.label}.")


async def _follow(call: Call, page_url: str, names: list[str]) -> Envelope:
    """A page link is authorized, masked and selected as the call that gave it was."""
    tool = call.tool
    if tool.takes_tenant and (names or call.is_inner or not call.server.requires_tenant(tool)):
        _use_tenants(call, names)
    link = call.server.links.verify(page_url, call.principal.key, tool.name)
    call.record.arguments = link.recorded or {}
    call.record.fields = {**call.record.fields, "continues": link.call_id}
    if tool.takes_tenant:
        _use_links_tenants(call, link, names)
    _refuse_if_stopping(call)
    if tool.vendor and link.tenants:
        return await next_tenants(call, link)
    call.follows_link, call.fields = True, dict(link.fields or {})
    call.judged_as, call.sources = set(link.judged_as), link.sources
    authorize_tool(call)
    shaper = Shaper(call, link.select, link)
    if link.part:
        return shaper.part(link.part)
    if link.arguments:
        return await _invoke(call, shaper, link.arguments)
    tenant, (request, previous_page) = call.choice.tenants[0], link.next_request()
    reply = await send(_grant(call, tenant), request, previous_page, True)
    return await _shaped(shaper, await _completed(call, tenant, reply), {})


def _use_links_tenants(call: Call, link: Link, names: list[str]) -> None:
    theirs = link.tenants or [link.tenant or UNNAMED_TENANT]
    if names or call.is_inner:
        given = {tenant.label for tenant in call.choice.tenants}
        if given != set(theirs) or call.choice.is_several != bool(link.tenants):
            raise ToolError(
                "This page_url belongs to another tenant. Leave out the tenant argument, or repeat the first"
                " call for this one."
            )
    # The same name twice is still a list.
    _use_tenants(call, theirs * (2 if link.tenants else 1))
    if call.tenant and call.tenant.fingerprint != link.account:
        raise ToolError("This page_url belongs to another account. Repeat the first call.")


async def _on_arguments(work: Callable[[Mapping[str, Json]], T], given: Mapping[str, Json]) -> T:
    return await run_work(partial(work, given), size_of(given) * ARGUMENT_COST)


def _checked(call: Call, given: Mapping[str, Json]) -> dict[str, Json]:
    arguments = call.tool.arguments.check(given, call.note, call.now)
    refuse_widening(call.tool.entry, arguments)
    return arguments


async def _shaped(shaper: Shaper, outcome: Reply | Result | Json, arguments: Json) -> Envelope:
    if isinstance(outcome, Reply) and (usage := current_usage.get()):
        size = usage.largest_reply
    else:
        size = size_of(outcome.data if isinstance(outcome, Result) else outcome)
    return await run_work(partial(shaper.shape, outcome, arguments), size)


async def _invoke(call: Call, shaper: Shaper, given: Mapping[str, Json]) -> Envelope:
    tool = call.tool
    call.given = arguments = await _on_arguments(partial(_checked, call), given)
    keywords = {tool.entry["parameters"][name]: value for name, value in arguments.items()}
    try:
        outcome = await tool.function(
            Api(_grant(call, call.tenant), send) if call.tenant else call, **keywords
        )
    except (DryRun, ExceptionGroup) as ending:
        if not isinstance(first := first_cause(ending), DryRun):
            raise
        return await run_work(partial(shaper.preview, first.classified, first.findings), size_of(arguments))
    except anyio.get_cancelled_exc_class():
        # `asyncio.gather` can raise a cancellation that no scope knows as its own, and so end the server.
        await anyio.lowlevel.checkpoint_if_cancelled()
        raise
    check_cached_answer(call)
    if call.tenant and isinstance(outcome, Reply):
        outcome = await _completed(call, call.tenant, outcome)
    return await _shaped(shaper, outcome, arguments)


async def _completed(call: Call, tenant: Tenant, reply: Reply) -> Reply:
    """The reply that a tool returned, after the manifest's `replies` functions."""
    request, rules = reply.origin or reply.request, tenant.vendor.manifest.get("replies", ())
    functions = [rule["run"] for rule in rules if matches(rule, request.api, request.method, request.path)]
    call.returns_reply_unchanged = call.tool.generated and not functions
    for function in functions:
        api = Api(_grant(call, tenant).for_look_up(function), send)
        reply = await tenant.vendor.load(function)(api, reply) or reply
    return reply


def _grant(call: Call, tenant: Tenant) -> Grant:
    return Grant(tenant, call.name, call.tool.entry["uses"], call, serves=call)
