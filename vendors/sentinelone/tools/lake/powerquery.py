"""Hunting in the data lake."""

import re
from datetime import UTC, datetime, timedelta
from typing import Annotated

from watchword import UNSET, Api, Arg, Json, Result, ToolError, dig, tool

from ..arguments import LakeScope, lake_scope, moment, require_order
from ..console import unexpected
from . import long_query, v1

TAGS = ["Data lake"]
MAX_SAMPLES = 50
SOURCES = (
    "| group UniqueDataSourceNames = array_agg_distinct(dataSource.name),"
    " UniqueVendors = array_agg_distinct(dataSource.vendor),"
    " UniqueCategories = array_agg_distinct(dataSource.category) | limit 1000"
)
SHORTFALLS = {
    "partialResultsDueToTimeLimit": "The vendor ran out of time, so the result is partial.",
    "omittedEvents": "The vendor left matching events out, so the result is partial.",
    "discardedArrayItems": "The vendor dropped items from arrays, so those are partial.",
    "warnings": "The vendor has warnings about this result; see `warnings`.",
}

Hours = Annotated[float, Arg("How far back to look.", exclusiveMinimum=0, maximum=100_000)]


@tool(
    tier="read",
    max_tier="write",
    uses=long_query.ROUTES,
    tags=TAGS,
    keywords="hunt, search logs, telemetry, events, siem, deep visibility, process, dns, threat hunting, "
    "query, sweep, count, top, aggregate, trend, failed logons, command line, powershell, executed, "
    "launched, downloaded, network connections, registry, url, hash, ip address, firewall, proxy, vpn, "
    "authentication, seen anywhere",
    camel_case=True,
)
async def powerquery_run(
    api: Api,
    *,
    query: Annotated[
        str, Arg("A filter, then commands after pipes. End it with `| limit N`.", maxLength=100_000)
    ],
    start_time: Annotated[
        str | None, Arg("ISO time, or an age like 48h. Default: `hours` before the end.")
    ] = None,
    end_time: Annotated[str | None, Arg("ISO time. Default: now.")] = None,
    hours: Hours = 24,
    max_rows: Annotated[int, Arg("The most rows to return.", minimum=1)] = 1000,
    scope: LakeScope = UNSET,
) -> Result:
    """Hunt in SentinelOne's data lake (endpoint telemetry and ingested logs) with a PowerQuery.

    Example: `event.type='Process Creation' tgt.process.name contains 'powershell' | group n=count() by
    endpoint.name | sort -n | limit 20`. A wrong field name matches nothing, so find the names with
    powerquery_schema_discover. Select a site by site.id, as many events lack site.name. `| savelookup`
    needs the write tier.
    """
    if query.strip() in ("", "*"):
        raise ToolError("The query needs a filter or a command, such as `dataSource.name=* | limit 10`.")
    if re.search(r"\bsite\.name\s*(==?|in\b|contains\b|matches\b)", query):
        api.note("Many events have no site.name, so this filter drops them. Filter on site.id.")
    start, end = _bounds(start_time, end_time, hours)
    table = _table(api, await long_query.run(api, query, start, end, lake_scope(api, scope)), max_rows)
    if not table.total:
        api.note(
            f"No rows from {start} to {end}. A wrong field name matches nothing, and so does = with another"
            " letter case or a host's other name: check with powerquery_schema_discover, or use `contains`."
        )
    return table


@tool(
    tier="read",
    uses=long_query.ROUTES,
    tags=TAGS,
    keywords="log sources, ingested, integrations, ingesting, feeding, sending logs, available data, "
    "products, siem, onboarded, volume",
)
async def powerquery_enumerate_sources(api: Api, *, hours: Hours = 24, scope: LakeScope = UNSET) -> Result:
    """List the data sources, vendors and categories that have sent events to the data lake lately."""
    start, end = _bounds(None, None, hours)
    return _table(api, await long_query.run(api, SOURCES, start, end, lake_scope(api, scope)), 1000)


@tool(
    tier="read",
    uses=v1.routes("query"),
    tags=TAGS,
    keywords="columns, attributes, schema, structure, log format, keys",
    camel_case=True,
)
async def powerquery_schema_discover(
    api: Api,
    *,
    data_source_name: Annotated[str, Arg("A name from powerquery_enumerate_sources.", minLength=1)],
    max_events: Annotated[int, Arg(f"Events to sample, {MAX_SAMPLES} at most.", minimum=1)] = 5,
    start_time: Annotated[str, Arg("An age like 24h or 7d, or an ISO time.")] = "24h",
    event_type: Annotated[str | None, Arg("Sample only this event.type, such as Process Creation.")] = None,
    scope: LakeScope = UNSET,
) -> Json:
    """Find the field names of one data source by sampling its events, before writing a PowerQuery."""
    wanted = {"dataSource.name": data_source_name, "event.type": event_type}
    result = await v1.call(
        api,
        "query",
        lake_scope(api, scope),
        queryType="log",
        filter=" and ".join(f"{field}=={_quoted(value)}" for field, value in wanted.items() if value),
        maxCount=min(max_events, MAX_SAMPLES),
        startTime=start_time,
    )
    samples = [match.get("attributes") or {} for match in result.get("matches") or []]
    if not samples:
        message = "No events in this time range and scope. Check the name, or use an earlier startTime."
        api.note("Names are case-sensitive. powerquery_enumerate_sources lists the sources.")
        return {"dataSourceName": data_source_name, "message": message, "result": result}
    if not event_type and len(samples) >= min(max_events, MAX_SAMPLES):
        api.note(_sample_caveat(samples))
    return {
        "dataSourceName": data_source_name,
        "sampleEventCount": len(samples),
        "confirmedFields": sorted({field for sample in samples for field in sample}),
        "firstEventAttributes": samples[0],
        "allSampleAttributes": samples,
    }


def _quoted(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'"


def _sample_caveat(samples: list[Json]) -> str:
    caveat = f"These are the fields of {len(samples)} events only, and other events may have more."
    if not any("event.type" in sample for sample in samples):
        return f"{caveat} maxEvents samples up to {MAX_SAMPLES}."
    return (
        f"{caveat} Each event.type has its own: list the types with powerquery_run"
        " (`| group n=count() by event.type`), and give one as eventType."
    )


def _bounds(start_time: str | None, end_time: str | None, hours: float) -> tuple[str, str]:
    end = moment("endTime", end_time) if end_time else datetime.now(UTC)
    if not start_time and end.year < 1970:
        raise ToolError("endTime is before 1970.")
    start = moment("startTime", start_time) if start_time else end - timedelta(hours=hours)
    require_order(start, end)
    return _written(start_time, start), _written(end_time, end)


def _written(given: str | None, parsed: datetime) -> str:
    """The vendor reads ages and epoch times itself, but ISO times only in UTC and whole seconds."""
    return (
        given if given and re.fullmatch(r"[0-9]{9,}|[0-9]+[mhd]", given) else f"{parsed:%Y-%m-%dT%H:%M:%SZ}"
    )


def _table(api: Api, final: Json, max_rows: int) -> Result:
    data = final.get("data")
    if not isinstance(data, dict):
        raise unexpected("the finished query's table")
    columns, values = data.get("columns") or [], data.get("values") or []
    names = [dig(column, "name") or str(column) for column in columns]
    rows = [dict(zip(names, row, strict=False)) for row in values[:max_rows]]
    if len(set(names)) < len(names):
        api.note("Some columns share a name, and a row shows only the last of them. Give each its own.")
    shortfalls = {flag: data[flag] for flag in SHORTFALLS if data.get(flag)}
    for flag in shortfalls:
        api.note(SHORTFALLS[flag])
    if len(rows) < len(values):
        api.note(f"These are the first {len(rows)} of {len(values)} rows. Raise maxRows, or aggregate.")
    table = {
        "columns": columns,
        "rows": rows,
        "rowCount": len(rows),
        "totalRows": len(values),
        "matchCount": final.get("matchCount") if data.get("matchCount") is None else data["matchCount"],
        "queryId": final["id"],
        **shortfalls,
    }
    partial = len(rows) < len(values) or bool(shortfalls.keys() - {"warnings"})
    return Result(table, rows=len(rows), total=len(values), partial=partial)
