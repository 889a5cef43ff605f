from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from functools import partial

import pytest

from watchword.sandbox import Response, faults

MINUTE, DAY = timedelta(minutes=1), timedelta(days=1)


@pytest.mark.parametrize(
    ("period", "advice"),
    [
        (
            {"startTime": "2025-03-01", "endTime": "2025-03-08T00:00:01Z"},
            "startTime 2025-03-01T00:00:01.000Z and endTime 2025-03-08T00:00:01.000Z",
        ),
        ({"startTime": "2025-03-01T08"}, "at most 7 days"),
        ({"startTime": "2025-03-02", "endTime": "2025-03-01"}, "is after endTime"),
        ({"startTime": "2999-01-01"}, "is after the present"),
        ({"endTime": "yesterday"}, "endTime is not a time"),
        ({"endTime": "0001-01-01"}, "endTime is not a time"),
    ],
)
async def test_a_period_that_the_api_cannot_search_is_refused_with_advice(client, tenant, period, advice):
    listed = await client.call("forticnapp_alerts_list", **period)
    searched = await client.call("forticnapp_vulnerabilities_hosts_search", timeFilter=period)
    assert advice in listed["error"]["message"]
    assert advice in searched["error"]["message"]
    assert tenant.log == []


def days_ago(days):
    return datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0) - timedelta(days=days)


def covered(envelope):
    return [datetime.fromisoformat(envelope["period"][name]) for name in ("startTime", "endTime")]


async def test_seven_days_are_sent_in_a_form_that_the_api_takes(client, tenant):
    start, end = f"{days_ago(60):%F}", f"{days_ago(53):%F}"
    as_given = ["", "T00", "T00:00:00Z", "T00:00:00.000Z"]
    for time in [*as_given, " 00:00", "T00:00:00", "t02:00:00+02:00"]:
        assert await client.data("forticnapp_alerts_list", startTime=start + time, endTime=end) == {
            "data": []
        }
        assert tenant.requests()[-1].query["startTime"] == start + (
            time if time in as_given else as_given[-1]
        )


async def test_every_tool_with_a_default_period_states_it(client):
    needs = {"inventory": {"csp": "AWS"}, "configs": {"dataset": "AwsCompliance"}}
    timed = [
        name
        for name, tool in (await client.tools()).items()
        if {"timeFilter", "startTime"} & tool["inputSchema"]["properties"].keys() and "find" not in name
    ]
    assert len(timed) == 30
    for name in timed:
        arguments = needs.get(name.split("_")[1], {})
        first = await client.call(name, **arguments)
        start, end = covered(first)
        assert abs(end - datetime.now(UTC)) < MINUTE and abs(end - start - DAY) < MINUTE, name
        earlier_start, earlier_end = covered(
            await client.call(name, **arguments, **first["period"]["previous"])
        )
        assert earlier_end == start and abs(start - earlier_start - DAY) < MINUTE, name


async def test_following_pages_and_periods_finds_every_open_alert(client, tenant):
    only_open = [{"field": "status", "expression": "eq", "value": "Open"}]
    found, arguments = [], {}
    while arguments is not None:
        page = await client.call("forticnapp_alerts_search", filters=only_open, **arguments)
        found, period = found + page["data"]["data"], page["period"]
        while page["pagination"]["has_more"]:
            page = await client.call("forticnapp_alerts_search", page_url=page["pagination"]["next_page_url"])
            found += page["data"]["data"]
            assert page["period"] == period
        arguments = period["previous"]
    wanted = [
        number for number, one in tenant.accounts["larkspur"].alerts.items() if one.row["status"] == "Open"
    ]
    assert [alert["alertId"] for alert in found] == wanted


async def test_a_period_with_only_an_end_is_given_its_start(client, tenant):
    envelope = await client.call("forticnapp_alerts_search", timeFilter={"endTime": f"{days_ago(3):%F}"})
    assert covered(envelope) == [days_ago(4), days_ago(3)]
    assert tenant.requests()[-1].json["timeFilter"]["startTime"] == envelope["period"]["startTime"]


async def test_a_period_before_the_history_is_no_plain_none(client, tenant):
    old = {"startTime": "2020-01-01", "endTime": "2020-01-02"}
    assert (await client.call("forticnapp_alerts_list", **old))["status_code"] == 400
    tenant.inject(faults.reply(Response(204)))
    assert "keeps 90 days" in (await client.call("forticnapp_alerts_list", **old))["notes"][0]


async def test_finding_alerts_goes_by_the_vendors_clock(client, tenant):
    ahead = datetime.now(UTC).replace(microsecond=0) + timedelta(hours=2)
    tenant.accounts["larkspur"].alerts[48158].row["startTime"] = (ahead - MINUTE).isoformat()
    tenant.inject(dated(ahead), path="*/Alerts*", times=99)
    envelope = await client.call("forticnapp_alerts_find", ip="203.0.113.66")
    assert abs(covered(envelope)[1] - ahead) < MINUTE
    assert 48158 in [alert["alertId"] for alert in envelope["data"]["data"]]


async def test_the_default_period_goes_by_the_vendors_clock(client, tenant):
    behind = days_ago(1)
    tenant.inject(dated(behind), path="*/Alerts")
    start, end = covered(await client.call("forticnapp_alerts_list"))
    assert (start + DAY, end) == (behind + timedelta(seconds=1),) * 2


async def test_an_lql_result_states_its_period_or_that_it_is_unknown(client):
    run = partial(client.call, "forticnapp_queries_execute_by_query_id_create", queryId="Larkspur_SignIns")
    start = f"{days_ago(2):%F}T00:00:00.000Z"
    given = await run(body={"arguments": [{"name": "StartTimeRange", "value": start}]})
    assert given["period"] == {"startTime": start, "endTime": None} and "notes" not in given
    assert (await run(body={}))["period"]["startTime"] is None


def dated(moment):
    header = {"Date": format_datetime(moment, usegmt=True)}
    return faults.rewrite(lambda response: replace(response, headers=response.headers | header))


async def test_searches_with_no_such_limit_take_any_period(client):
    assert len((await client.data("forticnapp_audit_logs_list", startTime="2025-01-01"))["data"]) == 1


async def test_a_result_at_the_vendors_cap_is_said_to_be_cut(client, tenant):
    capped = {"paging": {"rows": 1, "totalRows": 500000, "urls": {"nextPage": None}}, "data": [{"mid": 1}]}
    tenant.inject(faults.reply(Response.json(capped)), path="*/search")
    envelope = await client.call("forticnapp_entities_files_search")
    assert "500000" in envelope["notes"][0].replace(",", "")
