"""Each everyday question takes at most two calls, and is checked against the tenants' own data."""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from watchword_vendors.tie.sandbox.rows import attributes_of

from watchword.sandbox.company import HOSTS_WITHOUT_AGENT, INCIDENT, SILENT_HOST

COMPUTERS = {
    "tool": "query_ad_objects",
    "arguments": {"expression": "objectclass=computer", "attributes": ["cn", "tier0"]},
}
UNPROTECTED = """
    SELECT c.cn AS name, max(a.lastActiveDate) AS last_seen
    FROM computers c LEFT JOIN agents a ON lower(split_part(a.computerName, '.', 1)) = lower(c.cn)
    GROUP BY 1 HAVING last_seen IS NULL OR last_seen < now() - INTERVAL 14 DAY ORDER BY 1"""
EXPLOITED = """
    SELECT c.cn AS name, v.cve.id AS cve FROM computers c JOIN found v ON lower(v.asset.name) = lower(c.cn)
    WHERE c.tier0 AND v.cve.exploitedInTheWild"""


@pytest.fixture(scope="module")
async def answers(analyst):
    agents, found = {"tool": "s1_list_agents"}, {"tool": "xspm_list_vulnerabilities"}
    host = await analyst.call("lookup_entity", value=INCIDENT.host.name)
    return {
        "unprotected": await analyst.call(
            "run_sql", sources={"computers": COMPUTERS, "agents": agents}, sql=UNPROTECTED
        ),
        "exploited": await analyst.call(
            "run_sql", sources={"computers": COMPUTERS, "found": found}, sql=EXPLOITED
        ),
        "critical": await analyst.call("list_all_alerts", since="24h", severity="critical", status="open"),
        "host": host,
        "person": await analyst.call("lookup_entity", value=host["data"]["logged_in"]["user"]),
        "week": await analyst.call("get_timeline", entity=INCIDENT.user.email, since="7d"),
    }


def within(text, **age):
    return datetime.fromisoformat(text) > datetime.now(UTC) - timedelta(**age)


def cloud_alerts(company):
    return next(iter(company.cloud.accounts.values())).alerts.values()


async def test_all_five_are_whole_and_fit_in_25_kb(answers):
    for answer in answers.values():
        assert answer["success"], answer
        assert not answer["data"].get("unavailable")
        assert not (answer["pagination"] or {}).get("has_more")
    assert sum(len(json.dumps(answer, separators=(",", ":"))) for answer in answers.values()) < 25_000


async def test_computers_with_no_agent_or_a_silent_one(answers, company):
    objects = map(attributes_of, company.tie.store.lists["ad-objects"])
    computers = {item["cn"] for item in objects if item.get("samaccountname", "").endswith("$")}
    heard = {a["computerName"] for a in company.s1.fleet.agents if within(a["lastActiveDate"], days=14)}
    data = answers["unprotected"]["data"]
    assert [row["name"] for row in data["rows"]] == sorted(computers - heard)
    assert computers - heard >= {host.name for host in (*HOSTS_WITHOUT_AGENT, SILENT_HOST)}
    assert [row["name"] for row in data["rows"] if row["last_seen"]] == [SILENT_HOST.name]
    assert data["sources"]["agents"]["rows"] == len(company.s1.fleet.agents)


async def test_tier_0_hosts_with_an_exploited_vulnerability(answers, company):
    controllers = [one for one in company.s1.alerts._vulnerabilities if one["asset"]["name"].startswith("DC")]
    exploited = [one for one in controllers if one["cve"]["exploitedInTheWild"]]
    assert 0 < len(exploited) < len(controllers)
    expected = [{"name": one["asset"]["name"], "cve": one["cve"]["id"]} for one in exploited]
    assert answers["exploited"]["data"]["rows"] == expected


async def test_open_and_critical_since_yesterday(answers, company, analyst):
    critical_types = {
        one["id"] for one in company.tie.store.lists["attack-types"] if one["criticity"] == "critical"
    }
    expected = {
        *(
            ("sentinelone", one["id"])
            for one in company.s1.alerts.alerts
            if one["severity"] == "CRITICAL"
            and one["status"] != "RESOLVED"
            and within(one["detectedAt"], days=1)
        ),
        *(
            ("forticnapp", str(one.row["alertId"]))
            for one in cloud_alerts(company)
            if (one.row["severity"], one.row["status"]) == ("Critical", "Open")
            and within(one.row["startTime"], days=1)
        ),
        *(
            ("tie", f"attack-{one['id']}")
            for one in company.tie.store.lists["attacks"]
            if one["attackTypeId"] in critical_types
        ),
    }
    alerts = answers["critical"]["data"]["alerts"]
    assert {(one["vendor"], one["id"]) for one in alerts} == expected
    assert len({one["vendor"] for one in alerts}) == 3
    assert [one["time"] for one in alerts] == sorted((one["time"] for one in alerts), reverse=True)
    for alert in alerts:
        detail = await analyst.data(alert["detail"]["tool"], **alert["detail"]["arguments"])
        assert alert["id"].removeprefix("attack-") in json.dumps(detail)
        assert alert["title"].partition(":")[0] in json.dumps(detail)


async def test_a_host_and_the_person_who_is_logged_in(answers, company):
    host, person = answers["host"]["data"], answers["person"]["data"]
    agent = company.s1.fleet.agent_of(INCIDENT.host)
    assert host["products"]["sentinelone"]["agent"].items() <= agent.items()
    assert host["products"]["sentinelone"]["vulnerabilities"]["rows"][0]["cve"] == "CVE-2023-38831"
    assert (host["products"]["tie"]["dnshostname"], host["products"]["tie"]["tier0"]) == (
        INCIDENT.host.fqdn,
        False,
    )
    assert host["open_alerts"]["total"] == 1 + len(company.tie.store.lists["attacks"])
    assert host["matches"]["forticnapp"] == []
    assert host["logged_in"]["tie"]["nearest_tier0"]["to"] == "Domain Admins"

    assert person["products"]["tie"]["mail"] == INCIDENT.user.email
    assert person["products"]["tie"]["weaknesses"]["total"] == 1
    assert [row["id"] for row in person["products"]["sentinelone"]["last_logged_in_to"]["rows"]] == [
        agent["id"]
    ]
    hers = [one for one in cloud_alerts(company) if INCIDENT.user.account in str(one.entities)]
    assert person["open_alerts"]["total"] == host["open_alerts"]["total"] + len(hers)


async def test_a_persons_week(answers, company):
    events = answers["week"]["data"]["events"]
    assert [event["time"] for event in events] == sorted(event["time"] for event in events)
    agent = company.s1.fleet.agent_of(INCIDENT.host)
    expected = {
        ("sentinelone", "alert"): sum(
            INCIDENT.user.account in str(one["assets"]) for one in company.s1.alerts.alerts
        ),
        ("sentinelone", "activity"): sum(
            one["agentId"] == agent["id"] for one in company.s1.fleet.activities
        ),
        ("tie", "alert"): len(company.tie.store.lists["attacks"]),
        ("tie", "directory_change"): 1,
        ("forticnapp", "alert"): sum(
            INCIDENT.user.account in str(one.entities) for one in cloud_alerts(company)
        ),
    }
    kinds = [(event["vendor"], event["kind"]) for event in events]
    assert {kind: kinds.count(kind) for kind in kinds} == expected


@pytest.mark.parametrize(
    ("question", "tool"),
    [
        (
            "Which computers in the directory have no EDR agent, or one that has been silent for 14 days?",
            "run_sql",
        ),
        ("Which Tier 0 hosts have an exploited vulnerability?", "run_sql"),
        ("What is open and critical across all three products, since yesterday?", "list_all_alerts"),
        ("What do we know about this host, and about the person who is logged in to it?", "lookup_entity"),
        ("What happened around this person this week?", "get_timeline"),
        ("count agents by site", "run_sql"),
        ("export all threats to a CSV file", "run_sql"),
        ("group vulnerabilities by severity", "run_sql"),
        ("join two lists", "run_sql"),
        ("tell me everything about LT-0142", "lookup_entity"),
        ("whose IP address is this", "lookup_entity"),
        ("alerts from every product", "list_all_alerts"),
        ("timeline of a user", "get_timeline"),
    ],
)
async def test_search_finds_the_tool(analyst, question, tool):
    found = await analyst.data("search_tools", query=question, limit=3)
    assert tool in [hit["name"] for hit in found["tools"]]


async def test_the_manuals_query_runs(analyst, answers):
    page = (Path(__file__).parents[2] / "docs/analysis.md").read_text(encoding="utf-8")
    found = await analyst.data("run_sql", **json.loads(page.split("```json")[1].partition("```")[0]))
    assert [row["cn"] for row in found["rows"]] == [
        row["name"] for row in answers["unprotected"]["data"]["rows"]
    ]


async def test_a_result_with_two_lists_is_not_taken_for_one_of_them(analyst):
    source = {"tool": "get_tier0", "arguments": {"maxNodes": 10}}
    refused = await analyst.call("run_sql", sources={"t": source}, sql="FROM t")
    assert "one of: builtin, derived" in refused["error"]["message"]
    found = await analyst.data(
        "run_sql", sources={"t": source | {"rows": "builtin"}}, sql="SELECT node.name FROM t"
    )
    assert found["rows"].count({"name": "DC01$"}) == 1
