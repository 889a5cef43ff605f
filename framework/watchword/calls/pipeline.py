"""One call: check the arguments, ask the gate, run the tool, shape the result, record it."""

import logging
from collections.abc import Mapping
from dataclasses import replace

import anyio
import anyio.lowlevel

from ..errors import ConfigError, ToolError, did_you_mean
from ..manifest.catalog import FRAMEWORK_ARGUMENTS
from ..manifest.rules import listed
from ..upstream.endpoint import IN_DOUBT
from ..values import Json
from .api import Api
from .arguments.redaction import as_meant, for_audit
from .call import Call, Caller, DryRun
from .enforcement.grants import Denied
from .registry.tenants import Tenant
from .registry.tools import Tool
from .results.envelope import Envelope
from .results.links import Link
from .results.select import compile_select
from .results.shaping import Shaper
from .runtime import Runtime

log = logging.getLogger(__name__)


async def run_tool(runtime: Runtime, caller: Caller, tool: Tool, arguments: Mapping[str, Json]) -> Envelope:
    call = Call(runtime, caller, tool, runtime.tenants_of(tool)[0])
    schemas = tool.entry["input_schema"].get("properties", {})
    recorded = {
        name: "(link)" if name == "page_url" else as_meant(value, schemas.get(name) or {})
        for name, value in arguments.items()
    }
    if tool.secret_argument and tool.secret_argument in arguments:
        call.scrubber = runtime.scrubber.also_hiding(str(arguments[tool.secret_argument]).strip())
    call.record.arguments = for_audit(recorded, tool.registry.masks, call.scrubber)
    try:
        with anyio.fail_after(call.seconds_left):
            envelope = await _run(call, arguments)
    except anyio.get_cancelled_exc_class():
        with anyio.CancelScope(shield=True):
            await call.finish("cancelled")
        raise
    except Exception as failure:
        error = _as_tool_error(call, failure)
        refused = error.category == "permission_denied" and not call.writes
        if isinstance(error, Denied):
            call.record.rule = error.rule
        elif refused and call.record.outcome != "denied":
            call.record.rule = "guard"
        await call.finish("denied" if refused else "error", error.message)
        return _fit(call, _failed(call, error))
    await call.finish("dry-run" if call.dry_run else "ok")
    return envelope


async def _run(call: Call, given: Mapping[str, Json]) -> Envelope:
    runtime, tool = call.runtime, call.tool
    if given.get("page_url") not in (None, ""):
        return await _follow(
            call, runtime.links.verify(given["page_url"], call.caller.member.name, tool.name)
        )
    call.use_tenant(_chosen_tenant(call, given.get("tenant")))
    call.admit()
    select, call.dry_run = _framework_arguments(tool, given)
    own = {name: value for name, value in given.items() if name not in FRAMEWORK_ARGUMENTS}
    return await _invoke(call, Shaper(call, select, None), own)


async def _invoke(call: Call, shaper: Shaper, given: Mapping[str, Json]) -> Envelope:
    tool = call.tool
    added = ["page_url", "select"] if tool.max_tier == "read" else ["page_url", "select", "dry_run"]
    arguments = tool.arguments.check(given, also_known=added)
    for parameter in tool.entry["operation"]["parameters"] if tool.generated else ():
        if (value := arguments.get(parameter["argument"])) == []:
            call.note(f"{parameter['argument']} was an empty list, so it narrowed nothing.")
        elif any(isinstance(item, str) and not item.strip() for item in listed(value)):
            call.note(
                f"{parameter['argument']} holds a blank value, which the vendor may take for no filter."
            )
    keywords = {tool.entry["parameters"][name]: value for name, value in arguments.items()}
    try:
        outcome = await tool.function(Api(call.tenant, call), **keywords)
    except (DryRun, ExceptionGroup) as ending:
        if not isinstance(first := _first(ending), DryRun):
            raise
        return _fit(call, shaper.preview(first))
    except anyio.get_cancelled_exc_class():
        # `asyncio.gather` can raise a cancellation that no scope knows as its own, and so end the server.
        await anyio.lowlevel.checkpoint_if_cancelled()
        raise
    return _fit(call, shaper.shape(outcome, arguments))


async def _follow(call: Call, link: Link) -> Envelope:
    """A page link is gated, masked and selected as the call that gave it was."""
    tenant = _chosen_tenant(call, link.tenant)
    if tenant.fingerprint != link.account:
        raise ToolError("This page_url belongs to another account. Repeat the first call.")
    call.use_tenant(tenant)
    call.follows_link, call.judged_as = True, set(link.judged_as)
    call.admit()
    call.fields.update(link.fields or {})
    registry = call.tool.registry
    call.judge("read", [registry.tools[name] for name in link.judged_as if name in registry.tools])
    shaper = Shaper(call, link.select, link)
    if link.part:
        return call.runtime.parts.part(link.part, shaper.sign_part)
    if link.arguments:
        return await _invoke(call, shaper, link.arguments)
    request, previous = link.next_request()
    return _fit(call, shaper.shape(await call.send(request, after=previous), {}))


def _chosen_tenant(call: Call, name: Json) -> Tenant:
    tenants = call.runtime.tenants_of(call.tool)
    names = [tenant.name for tenant in tenants if tenant.name]
    if name is None and len(call.runtime.tenants[call.tool.vendor]) == 1:
        return tenants[0]
    for tenant in tenants:
        if tenant.name == str(name).strip().lower():
            return tenant
    if not names:
        raise ToolError("This server has one tenant of this vendor. Leave out the tenant argument.")
    raise ToolError(f"tenant must be one of: {', '.join(names)}.{did_you_mean(str(name or ''), names)}")


def _framework_arguments(tool: Tool, given: Mapping[str, Json]) -> tuple[str | None, bool]:
    select, dry_run = given.get("select"), given.get("dry_run")
    if not isinstance(select, str | None):
        raise ToolError("select must be a JMESPath expression, as a string.")
    if not isinstance(dry_run, bool | None):
        raise ToolError("dry_run must be true or false.")
    if dry_run and tool.max_tier == "read":
        raise ToolError(f"{tool.name} only reads, so it has no dry_run. Leave that argument out.")
    if select:
        compile_select(select)
    return select or None, bool(dry_run)


def _fit(call: Call, envelope: Envelope) -> Envelope:
    runtime = call.runtime
    return runtime.parts.fit(envelope, runtime.max_result_bytes, Shaper(call, None, None).sign_part)


def _first(failure: BaseException) -> BaseException:
    return _first(failure.exceptions[0]) if isinstance(failure, BaseExceptionGroup) else failure


def _as_tool_error(call: Call, failure: BaseException) -> ToolError:
    match failure := _first(failure):
        case ToolError():
            return failure
        case ConfigError():
            return ToolError(str(failure), "configuration_error")
        case TimeoutError() if call.seconds_left <= 0:
            seconds = call.runtime.config["WATCHWORD_CALL_TIMEOUT"]
            advice = IN_DOUBT if call.writes else "Narrow the request, or raise WATCHWORD_CALL_TIMEOUT."
            message = f"The call was stopped after {seconds:g} s. {advice}"
            return ToolError(message, "timeout", retryable=not call.writes)
    log.error("%s failed unexpectedly", call.name, exc_info=failure)
    message = f"{call.name} failed unexpectedly ({type(failure).__name__}). The server's log has the details."
    return ToolError(message, "internal_error")


def _failed(call: Call, error: ToolError) -> Envelope:
    scrubber = call.runtime.scrubber
    shown = ToolError(
        scrubber.text(error.message),
        error.category,
        retryable=error.retryable and not call.changes_made,
        status_code=error.status_code,
        data=scrubber.value(error.data),
    )
    if call.changes_made:
        call.note(f"Before this error, the vendor accepted: {'; '.join(call.changes_made[:20])}.")
    return replace(Envelope.failed(call.name, shown, call.last_request), notes=call.notes)
