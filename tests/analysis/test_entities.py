import json

import pytest
from watchword_vendors.sentinelone.sandbox.fleet import DUMPER, digest

from support.fleets import EVERY_TIER, every_page
from watchword.sandbox import faults
from watchword.sandbox.company import DOMAIN_SID, INCIDENT
from watchword.testing import connect

AGENT = "2200000000000000001"
HOST_SID, USER_SID = f"{DOMAIN_SID}-1201", f"{DOMAIN_SID}-1101"


def matched(data):
    return {vendor: rows[0].get("id") for vendor, rows in data["matches"].items() if rows}


@pytest.mark.parametrize(
    "value",
    [
        *(" lt-0142 ", "LT-0142.Larkspur.Example.", "LARKSPUR\\LT-0142$", "192.0.2.42", "192[.]0.2.42"),
        *(AGENT, digest("LT-0142")[:32], HOST_SID, "CN=LT-0142,OU=Laptops,DC=larkspur,DC=example"),
    ],
)
async def test_a_host_in_any_spelling(analyst, value):
    data = await analyst.data("lookup_entity", value=value)
    assert (matched(data)["sentinelone"], matched(data)["tie"]) == (AGENT, HOST_SID)
    assert (data["unavailable"], data.get("candidates")) == ({}, None)


@pytest.mark.parametrize(
    "value",
    [
        "Dana.Reyes",
        "larkspur\\dana.reyes",
        INCIDENT.user.email,
        USER_SID,
        "Dana Reyes",
        INCIDENT.user.cloud_arn,
    ],
)
async def test_a_person_in_any_spelling(analyst, value):
    answer = await analyst.call("lookup_entity", value=value)
    data = answer["data"]
    assert (matched(data)["tie"], data["matches"].keys()) == (USER_SID, {"tie", "sentinelone", "forticnapp"})
    assert all(data["matches"].values())
    rest = await analyst.data(data["open_alerts"]["rest"]["tool"], **data["open_alerts"]["rest"]["arguments"])
    assert rest["total"] == data["open_alerts"]["total"] > len(data["open_alerts"]["worst"])


async def test_a_hash_an_outside_address_and_a_cloud_host(analyst):
    file = await analyst.data("lookup_entity", value=digest(DUMPER).upper())
    assert file["products"]["sentinelone"]["verdict"] == "malicious"
    assert [alert["host"] for alert in file["open_alerts"]["worst"]] == ["LT-0142"]
    address = await analyst.data("lookup_entity", value=INCIDENT.attacker_ip)
    assert (address["products"]["sentinelone"]["ioc_sources"], address["open_alerts"]["total"]) == (
        ["SOC"],
        2,
    )
    server = await analyst.data("lookup_entity", value="WEB-01")
    assert server["products"]["forticnapp"]["vulnerabilities"]["rows"][0]["severity"] == "critical"
    assert matched(server).keys() == {"sentinelone", "forticnapp"}


@pytest.mark.parametrize("value", ["nobody", "dana.smith", "dana", "LT-014", "%", "a*", "x' OR 1=1"])
async def test_a_name_that_nobody_has_finds_nothing(analyst, value):
    answer = await analyst.call("lookup_entity", value=value)
    assert answer["data"]["matches"] == {"sentinelone": [], "tie": [], "forticnapp": []}
    assert (answer["data"]["open_alerts"]["total"], answer["data"]["unavailable"]) == (0, {})
    assert "Check its spelling" in answer["notes"][0]


@pytest.mark.parametrize("value", ["lt-0142.other.example", "OTHER\\dana.reyes", "dana.reyes@other.example"])
async def test_another_domains_name_is_not_taken_for_ours(analyst, value):
    data = await analyst.data("lookup_entity", value=value)
    assert (data["matches"], data.get("products"), data.get("open_alerts")) == ({}, None, None)
    assert "tie" in [candidate["vendor"] for candidate in data["candidates"]]


async def test_namesakes_are_offered_and_never_merged(own_company):
    agents = own_company.s1.fleet.agents
    twin = {"id": "2200000000000009999", "uuid": "f" * 32, "domain": "DEPOT", "activeDirectory": None}
    agents.append(agents[0] | twin | {"lastLoggedInUserName": ""})
    async with connect(own_company.env, startup=False) as client:
        both = await client.data("lookup_entity", value="LT-0142")
        assert {row["id"] for row in both["candidates"]} == {AGENT, twin["id"], HOST_SID}
        assert not both.keys() & {"products", "open_alerts"}
        refused = await client.call("get_timeline", entity="LT-0142")
        assert (refused["success"], refused["data"]["candidates"]) == (False, both["candidates"])

        ours = await client.data("lookup_entity", value=INCIDENT.host.fqdn)
        assert (matched(ours)["sentinelone"], [row["id"] for row in ours["candidates"]]) == (
            AGENT,
            [twin["id"]],
        )
        theirs = await client.data("lookup_entity", value=twin["id"])
        assert (matched(theirs), theirs["open_alerts"]["total"]) == ({"sentinelone": twin["id"]}, 0)


@pytest.mark.parametrize("tool", ["lookup_entity", "list_all_alerts", "get_timeline"])
async def test_a_product_that_fails_or_is_closed_is_unavailable(own_company, policy_file, tool):
    own_company.cloud.inject(faults.status(503), times=99)
    policy = policy_file(globallyDisabled=["vendor:tie"])
    async with connect(own_company.env | {"WATCHWORD_POLICY": policy}, startup=False) as client:
        answer = await client.call(tool, **{"value" if tool == "lookup_entity" else "entity": "LT-0142"})
    data = answer["data"]
    assert "503" in data["unavailable"]["forticnapp"]
    assert "policy" in data["unavailable"]["tie"]
    assert (data["matches"].keys(), own_company.tie.log) == ({"sentinelone"}, [])
    assert "data.unavailable" in answer["notes"][-1]


async def test_a_slow_product_and_a_denied_part_leave_the_rest(own_company, policy_file):
    own_company.cloud.inject(faults.stall(3), times=9)
    policy = policy_file(globallyDisabled=["xspm_*", "get_timeline"])
    env = own_company.env | {"WATCHWORD_POLICY": policy, "WATCHWORD_VENDORS": "sentinelone,forticnapp"}
    async with connect(env | {"WATCHWORD_CALL_TIMEOUT": "4"}, startup=False) as client:
        data = await client.data("lookup_entity", value="LT-0142")
        assert "get_timeline" not in await client.tools()
        assert (await client.call("get_timeline", entity="x"))["error"]["category"] == "permission_denied"
    assert "did not answer" in data["unavailable"]["forticnapp"]
    assert "xspm_list_vulnerabilities" in data["unavailable"]["sentinelone"]
    assert data["products"]["sentinelone"].keys() == {"agent"}


async def test_alerts_come_in_parts_of_8_kb_with_each_once(analyst):
    pages = await every_page(analyst, "list_all_alerts", since="60d")
    assert max(len(json.dumps(page, separators=(",", ":"))) for page in pages) < 8000
    alerts = [alert for page in pages for alert in page["data"]["alerts"]]
    assert (
        len({(alert["vendor"], alert["id"]) for alert in alerts}) == len(alerts) == pages[0]["data"]["total"]
    )
    assert pages[0]["data"]["by_product"]["forticnapp"] == 60
    counted = await analyst.data(
        "run_sql",
        sources={"alerts": {"tool": "list_all_alerts", "arguments": {"since": "60d"}}},
        sql="SELECT vendor, count(*) AS n FROM alerts GROUP BY 1",
    )
    assert {row["vendor"]: row["n"] for row in counted["rows"]} == pages[0]["data"]["by_product"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"severity": "hihg"}, "Did you mean 'high'"),
        ({"since": "yesterday"}, "since must be an age"),
        ({"since": "1h", "until": "2h"}, "is after until"),
        ({"entity": "LARKSPUR\\"}, "holds no name"),
    ],
)
async def test_a_filter_that_could_match_nothing_is_refused(analyst, arguments, complaint):
    assert complaint in (await analyst.call("list_all_alerts", **arguments))["error"]["message"]


async def test_severities_may_be_a_list_or_a_comma_list(analyst):
    for given in (["Critical", "HIGH"], "critical, high"):
        data = await analyst.data("list_all_alerts", severity=given)
        assert data["by_severity"].keys() == {"critical", "high"}


async def test_the_timeline_has_the_callers_own_actions_and_nobody_elses(own_company):
    def serve(user):
        return connect(own_company.env | EVERY_TIER | {"WATCHWORD_USER": user}, startup=False)

    async def actions(client, entity):
        events = (await client.data("get_timeline", entity=entity))["events"]
        return [event["summary"] for event in events if event["vendor"] == "watchword"]

    async with serve("ann") as client:
        body = {"filter": {"ids": [AGENT]}}
        await client.data("s1_isolate_agents", body=body, dry_run=True)
        await client.data("s1_isolate_agents", body=body, justification="Dumping credentials")
        [done] = await actions(client, INCIDENT.host.fqdn)
        assert done.startswith("You called s1_isolate_agents on LT-0142: done. Justification: Dumping")
        assert await actions(client, "DC01") == []
    async with serve("bob") as client:
        assert await actions(client, "LT-0142") == []


async def test_products_are_joined_only_within_a_tenant(own_company, policy_file):
    def named(variables, prefix, name):
        return {key.replace(prefix, f"{prefix}{name}_", 1): value for key, value in variables.items()}

    s1, tie = own_company.s1.env(), own_company.tie.env()
    env = named(s1, "S1_", "ALDER") | named(tie, "TIE_", "BIRCH") | named(tie, "TIE_", "CEDAR")
    policy = policy_file(defaultRole="Viewer", members={"ann": {"tenants": ["alder", "birch"]}})
    env |= {"WATCHWORD_VENDORS": "sentinelone:alder,tie:birch,tie:cedar", "WATCHWORD_POLICY": policy}
    async with connect(env | {"WATCHWORD_USER": "ann"}, startup=False) as client:
        assert "tenant must be" in (await client.call("lookup_entity", value=AGENT))["error"]["message"]
        found = await client.call("lookup_entity", value=AGENT, tenant="*")
        assert found["error"] is None
        assert [view["tenant"] for view in found["data"]["tenants"]] == ["alder"]
        assert found["data"]["matches"]["tie:birch"] == []
        alerts = await client.call("list_all_alerts", tenant="*", severity="critical")
        rows = alerts["data"]["alerts"]
        assert {(row["vendor"], row["tenant"]) for row in rows} == {
            ("sentinelone", "alder"),
            ("tie", "birch"),
        }
        await client.data(rows[0]["detail"]["tool"], **rows[0]["detail"]["arguments"])
        assert "cedar" not in json.dumps([found, alerts])
        one = await client.call("list_all_alerts", tenant="birch")
        assert (one["tenant"], one["data"]["by_product"].keys()) == ("birch", {"tie"})
