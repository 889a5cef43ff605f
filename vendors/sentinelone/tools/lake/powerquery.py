"""Hunting in the data lake."""

import re
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import Annotated

from watchword import UNSET, Api, Arg, Json, Result, ToolError, dig, tool

from ...safety.powerquery import WRITE_COMMAND
from ..arguments import LakeScope, lake_scope, moment, require_order
from ..console import unexpected
from . import long_query, v1
from .long_query import Period
from .query_text import filters_on_site_name, quoted, without_metering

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
    "tooLargeToReturn": "The result is partial: the vendor kept rows back for their size. Aggregate, or use"
    " fewer columns or a lower limit.",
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
    if filters_on_site_name(query):
        raise ToolError(
            "Many events have no site.name, so this filter would drop them. Filter on site.id, which"
            " s1_list_sites shows."
        )
    # Saving a table is a change, so its period must stand still while it waits for approval.
    now = api.now() if WRITE_COMMAND in query.casefold() else None
    period = _period(api, start_time, end_time, hours, now)
    table = _table(api, await long_query.run_table(api, query, period, lake_scope(api, scope)), max_rows)
    if not (table.rows or table.partial):
        api.note(
            "No rows in this period. A wrong field name matches nothing, and so does = with another"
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
    period = _period(api, None, None, hours)
    return _table(api, await long_query.run_table(api, SOURCES, period, lake_scope(api, scope)), 1000)


@tool(
    tier="read",
    uses=[*long_query.ROUTES, *v1.routes("query")],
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
    condition = " and ".join(f"{field}=={quoted(value)}" for field, value in wanted.items() if value)
    limit, period = min(max_events, MAX_SAMPLES), _period(api, start_time, None, 24)
    result, key = await _sample(api, condition, limit, period, lake_scope(api, scope))
    matches = dig(result, "matches")
    if not isinstance(matches, list) or not all(isinstance(dig(match, key), dict) for match in matches):
        raise unexpected("a list of events")
    samples = [match[key] for match in matches]
    if not samples and _shortfalls(result):
        raise ToolError(
            "The vendor's result is partial and has no events. Use a later startTime.", "api_error"
        )
    if not samples:
        message = "No events in this time range and scope. Check the name, or use an earlier startTime."
        api.note("Names are case-sensitive. powerquery_enumerate_sources lists the sources.")
        return {"dataSourceName": data_source_name, "message": message, "result": result}
    if not event_type and len(samples) >= limit:
        api.note(_sample_caveat(samples))
    return {
        "dataSourceName": data_source_name,
        "sampleEventCount": len(samples),
        "confirmedFields": sorted({field for sample in samples for field in sample}),
        "firstEventAttributes": samples[0],
        "allSampleAttributes": samples,
    }


async def _sample(
    api: Api, condition: str, limit: int, period: Period, scope: str | None
) -> tuple[Json, str]:
    """The vendor's result, and the key under which each of its `matches` holds an event's fields."""
    if v1.prefers_console(api, "query"):
        try:
            final = await long_query.run_log(api, condition, limit, period, scope)
            return _final_data(final), "values"
        except ToolError as error:
            if long_query.is_account_refusal(error) or not v1.may_stand_in(api, "query", error):
                raise
    fields = {"queryType": "log", "filter": without_metering(condition), "maxCount": limit, **period}
    try:
        return await v1.call(api, "query", scope, **fields), "attributes"
    except ToolError as error:
        if error.status_code not in (404, 410):
            raise
        needed = " and ".join(map(api.settings.variable, ("console_url", "token")))
        message = f"{error.message} SentinelOne ends this route on 2027-02-15. Its successor needs {needed}."
        raise ToolError(message, "configuration_error", status_code=error.status_code) from None


def _sample_caveat(samples: list[Json]) -> str:
    caveat = f"These are the fields of {len(samples)} events only, and other events may have more."
    if not any("event.type" in sample for sample in samples):
        return f"{caveat} maxEvents samples up to {MAX_SAMPLES}."
    return (
        f"{caveat} Each event.type has its own: list the types with powerquery_run"
        " (`| group n=count() by event.type`), and give one as eventType."
    )


def _period(
    api: Api, start_time: str | None, end_time: str | None, hours: float, now: datetime | None = None
) -> Period:
    """The time range to send. It is also a field of the result, since rows outside it are not seen."""
    # The vendor takes whole seconds. Rounding up keeps the events of the current one.
    end = moment("endTime", end_time) if end_time else (now or datetime.now(UTC)) + timedelta(seconds=1)
    if not start_time and end.year < 1970:
        raise ToolError("endTime is before 1970.")
    start = moment("startTime", start_time) if start_time else end - timedelta(hours=hours)
    require_order(start, end)
    api.add_field("period", {"startTime": _written(None, start), "endTime": _written(None, end)})
    return {"startTime": _written(start_time, start), "endTime": _written(end_time, end)}


def _written(given: str | None, parsed: datetime) -> str:
    """The vendor reads ages and epoch times itself, but ISO times only in UTC and whole seconds."""
    return (
        given if given and re.fullmatch(r"[0-9]{9,}|[0-9]+[mhd]", given) else f"{parsed:%Y-%m-%dT%H:%M:%SZ}"
    )


def _final_data(final: Json) -> dict[str, Json]:
    """The finished query's `data`. A link to a result that is kept elsewhere becomes a flag."""
    data = final.get("data")
    if final.get("fullResultUrl") or dig(data, "fullResultUrl"):
        rest = {key: value for key, value in (data or {}).items() if key != "fullResultUrl"}
        return {"columns": [], "values": [], "matches": []} | rest | {"tooLargeToReturn": True}
    if not isinstance(data, dict):
        raise unexpected("the finished query's result")
    return data


def _shortfalls(data: Json) -> dict[str, Json]:
    return {flag: data[flag] for flag in SHORTFALLS if data.get(flag)}


def _table(api: Api, final: Json, max_rows: int) -> Result:
    data = _final_data(final)
    shortfalls, too_large = _shortfalls(data), "tooLargeToReturn" in data
    if "values" not in data and "columns" not in data:
        raise unexpected("the finished query's table")
    columns, values = _with_distinct_names(data.get("columns") or []), data.get("values") or []
    if not all(isinstance(row, list) and len(row) == len(columns) for row in values):
        if not too_large:
            raise unexpected("a value for each column")
        values = []
    names = [column["name"] for column in columns]
    rows = [dict(zip(names, row, strict=True)) for row in values[:max_rows]]
    for flag in shortfalls:
        api.note(SHORTFALLS[flag])
    if data.get("warnings"):
        api.note("The vendor has warnings about this result; see `warnings`.")
    if len(rows) < len(values):
        api.note(f"These are the first {len(rows)} of {len(values)} rows. Raise maxRows, or aggregate.")
    total = None if too_large else len(values)
    table = {
        "columns": columns,
        "rows": rows,
        "rowCount": len(rows),
        "totalRows": total,
        "matchCount": final.get("matchCount") if data.get("matchCount") is None else data["matchCount"],
        "queryId": final["id"],
        **shortfalls,
        **({"warnings": data["warnings"]} if data.get("warnings") else {}),
    }
    return Result(table, rows=len(rows), total=total, partial=len(rows) < len(values) or bool(shortfalls))


def _with_distinct_names(columns: list[Json]) -> list[dict[str, Json]]:
    """A row is an object, so a second column named `n` becomes `n_2`."""
    columns = [column if isinstance(column, dict) else {"name": column} for column in columns]
    given = [str(column.get("name")) for column in columns]
    reserved, renamed = set(given), {}
    for column, name in zip(columns, given, strict=True):
        numbered = (f"{name}_{number}" for number in count(2))
        free = next(one for one in numbered if one not in reserved) if name in renamed else name
        reserved.add(free)
        renamed[free] = column | {"name": free}
    return list(renamed.values())
