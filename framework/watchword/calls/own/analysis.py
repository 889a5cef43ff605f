"""Declares the tools that span vendors. As with a vendor's tools, their code is imported on first use."""

from collections.abc import Iterable
from importlib.util import find_spec

from ...values import Json
from ..registry.own_tools import own_tool, taking_tenant
from ..registry.tools import Tool
from ..registry.vendors import Vendor

_SINCE = {"type": "string", "description": "An age such as 24h, or ISO 8601. Default: 7d."}
_UNTIL = {"type": "string", "description": "Default: now."}
_NAME = {"type": "string", "minLength": 1, "maxLength": 2048}
_LIMIT = {"type": "integer", "minimum": 1, "description": "Default: what fits in 8 KB."}


def _tool(
    name: str, module: str, description: str, keywords: str, required: list[str], **properties: Json
) -> Tool:
    tool = taking_tenant(own_tool(name, description, None, **properties))
    tool.entry["function"], tool.entry["keywords"] = (
        f"watchword.analysis.{module}:{name}",
        keywords.split(", "),
    )
    tool.entry["input_schema"]["required"] = required
    return tool


def _some_of(words: str) -> Json:
    return {"type": ["string", "array"], "items": {"type": "string"}, "description": f"Any of: {words}."}


_RUN_SQL = _tool(
    "run_sql",
    "sql.tool",
    "Count, group, sort, join or export whole lists with one DuckDB SELECT, across products too.\n"
    "Each source is a read tool, read through every page. Nested objects are structs (a.b), ISO times are"
    " timestamps, and a directory object's attributes are lower-case columns. `DESCRIBE name` or any SQL"
    " error lists the columns. Sources are kept for 5 minutes, so a second query is quick. With several"
    " tenants, join on the column `tenant` too.",
    "count by, group by, how many, total, number of, per, breakdown, statistics, aggregate,"
    " top, most, average, sum, compare, per site, per host, per user, agents, threats,"
    " correlate, cross reference, csv, spreadsheet, jsonl, every page, whole list, coverage gap, computers"
    " with no agent, directory computers missing from edr, silent agents, tier 0 hosts with vulnerabilities",
    ["sql"],
    sources={
        "type": "object",
        "description": 'Tables by name: {"agents": {"tool": "TOOL", "arguments": {...}}}.',
        "maxProperties": 12,
        "additionalProperties": {
            "type": "object",
            "properties": {
                "tool": {"type": "string"},
                "arguments": {"type": "object"},
                "rows": {"type": "string", "description": "Which list in its data, if it has several."},
            },
            "required": ["tool"],
            "additionalProperties": False,
        },
    },
    sql={"type": "string", "minLength": 1, "maxLength": 100_000, "description": "One SELECT."},
    export={"type": "string", "enum": ["csv", "jsonl"], "description": "Give a file in place of rows."},
    allow_partial={"type": "boolean", "description": "Go on if a source fails or stops short."},
    refresh={"type": "boolean", "description": "Read the sources again."},
)

_LOOKUP_ENTITY = _tool(
    "lookup_entity",
    "lookup",
    "Show what every product knows of one host, person, IP address or file hash.\n"
    "A host: its agent, who is logged in, open alerts, worst vulnerabilities, and whether it is Tier 0."
    " A person: account, privileges, weaknesses, hosts and alerts. Namesakes come back as `candidates`.",
    "what do we know about, tell me about, everything about, overview, enrich, context, investigate, whose,"
    " who is logged in, ip address, hostname, laptop, machine, user, employee, across all products",
    ["value"],
    value=_NAME
    | {"description": "A short or full name, DOMAIN\\user, mail address, SID, agent id, IP or hash."},
    kind={"type": "string", "enum": ["host", "person", "address", "hash"], "description": "Default: any."},
)

_LIST_ALL_ALERTS = _tool(
    "list_all_alerts",
    "alerts",
    "List the alerts of all products together, newest first, each with the call that gives its detail.\n"
    "Products in data.unavailable did not answer in full.",
    "across all products, all three, every vendor, everywhere, anywhere, combined, one queue, open, critical,"
    " urgent, since yesterday, overnight, what needs attention",
    [],
    since=_SINCE,
    until=_UNTIL,
    severity=_some_of("critical, high, medium, low, info, unknown"),
    status=_some_of("open (which includes in_progress), in_progress, closed"),
    entity=_NAME | {"description": "Only this host's or person's."},
    limit=_LIMIT,
    after={"type": "string", "description": "Set by page_url."},
)

_GET_TIMELINE = _tool(
    "get_timeline",
    "timeline",
    "Show what happened around one host or person in all products, oldest first.\n"
    "It has alerts, console activity, directory changes, and your own actions through this server.",
    "what happened, this week, chronology, sequence of events, story, reconstruct, history, user, machine,"
    " laptop, what did I do",
    ["entity"],
    entity=_NAME | {"description": "As for lookup_entity."},
    since=_SINCE,
    until=_UNTIL,
    limit=_LIMIT,
    offset={"type": "integer", "minimum": 0, "description": "Set by page_url."},
)


def analysis_tools(vendors: Iterable[Vendor]) -> list[Tool]:
    """Those that can work here. DuckDB has no wheel for some platforms."""
    declared = {key for vendor in vendors for key in vendor.manifest.get("analysis", {})}
    works = {
        _RUN_SQL: find_spec("duckdb"),
        _LOOKUP_ENTITY: "identify" in declared,
        _LIST_ALL_ALERTS: "alerts" in declared,
        _GET_TIMELINE: declared & {"alerts", "events"},
    }
    return [tool for tool, can_work in works.items() if can_work]
