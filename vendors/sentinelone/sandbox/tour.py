"""The incident begins with an endpoint alert, and ends with a response that the policy bounds."""

from watchword import Json, dig
from watchword.sandbox import Step, Tour

_WHY = "Credentials were dumped on LT-0142"


async def triage(tour: Tour) -> None:
    found = await tour.reader.data("list_all_alerts", since="24h", severity="critical", status="open")
    ours = [alert for alert in found["alerts"] if alert["vendor"] == "sentinelone"]
    tour.expect(ours and not found["unavailable"], "a critical alert on an endpoint")
    for alert in found["alerts"]:
        tour.say(f"{alert['time']} {alert['vendor']}: {alert['title']}")
    tour.facts.update(host=ours[0]["host"], user=ours[0]["user"])


async def look_at_the_host(tour: Tour) -> None:
    host = await tour.reader.data("lookup_entity", value=tour.facts["host"])
    agent = dig(host, "products.sentinelone.agent")
    tour.expect(agent, "one agent for the alert's host")
    tour.facts.update(ip=agent["lastIpToMgmt"], agent_id=agent["id"])
    tour.say("{host} ({ip}) is signed in as {user}.".format_map(tour.facts))
    worst = dig(host, "products.sentinelone.vulnerabilities.rows.0.cve")
    tour.say(f"It has {host['open_alerts']['total']} open alerts, and its worst vulnerability is {worst}.")
    if path := dig(host, "logged_in.tie.nearest_tier0"):
        tour.say(f"That user is {path['hops']} steps from {path['to']}.")


async def follow_the_week(tour: Tour) -> None:
    week = await tour.reader.data("get_timeline", entity=tour.facts["user"], since="7d")
    tour.expect(week["events"] and not week["unavailable"], "events from every product")
    for event in week["events"]:
        tour.say(f"{event['time']} {event['vendor']}: {event['summary']}")


async def find_unprotected(tour: Tour) -> None:
    if "run_sql" not in await tour.reader.tool_names():
        tour.say("This takes run_sql, and DuckDB is not installed here.")
        return
    computers = {"expression": "objectclass=computer", "attributes": ["cn"]}
    found = await tour.reader.data(
        "run_sql",
        sources={"c": {"tool": "query_ad_objects", "arguments": computers}, "a": {"tool": "s1_list_agents"}},
        sql="SELECT cn, lastActiveDate FROM c LEFT JOIN a ON lower(computerName) = lower(cn)"
        " WHERE coalesce(lastActiveDate < now() - INTERVAL 14 DAY, true) ORDER BY cn",
    )
    tour.expect(found["rows"], "a computer with no working agent")
    for row in found["rows"]:
        seen = row["lastActiveDate"]
        tour.say(f"{row['cn']}: {f'silent since {seen[:10]}' if seen else 'no agent'}")


def _isolation(tour: Tour) -> dict[str, object]:
    return {"filter": {"ids": [tour.facts["agent_id"]]}}


async def isolate_read_only(tour: Tour) -> None:
    tour.say(await tour.reader.refusal("s1_isolate_agents", body=_isolation(tour)))


async def isolate_laptop(tour: Tour) -> None:
    plan = await tour.responder.data("s1_isolate_agents", body=_isolation(tour), dry_run=True)
    tour.expect(plan["needs"] is None, "a laptop to need nobody's approval")
    tour.say("Would send {request[method]} {request[path]}, for {target_names[0]}.".format_map(plan))
    done = await tour.responder.call("s1_isolate_agents", body=_isolation(tour), justification=_WHY)
    tour.expect(done["success"] and "undo" in done, "the laptop to be isolated")
    tour.say(f"{tour.facts['host']} is isolated. The result holds the way back: {done['undo']['tool']}.")


def _named(host: str) -> dict[str, object]:
    return {"filter": {"computerName": host}}


async def isolate_controller(tour: Tour) -> None:
    tour.say(await tour.responder.refusal("s1_isolate_agents", body=_named("DC01"), justification=_WHY))


async def isolate_server(tour: Tour) -> None:
    approval = await _waits(tour, _named("FILES01"))
    tour.say(f"Nothing was sent. The rule {approval['rules'][0]} waits for a lead, at {approval['url']}")
    tour.say(f"{await tour.approve(approval['id'])} sees the host and the agent's reason, and approves.")
    done = await tour.responder.data("s1_isolate_agents", body=_named("FILES01"), justification=_WHY)
    tour.expect(done["data"]["affected"] == 1, "the approved isolation to be sent")
    tour.say("The agent repeats the call, and FILES01 is isolated. The approval is used up.")


async def isolate_in_a_loop(tour: Tour) -> None:
    found = await tour.reader.data(
        "s1_list_agents", machineTypes=["laptop", "desktop"], networkStatuses=["connected"], limit=9
    )
    *within, beyond = (agent["id"] for agent in found["data"])
    await tour.responder.data("s1_isolate_agents", body={"filter": {"ids": within}})
    approval = await _waits(tour, {"filter": {"ids": [beyond]}})
    tour.expect(approval["rules"] == ["hosts-an-hour"], "the budget to stop the eleventh host")
    tour.say(f"{len(within)} more workstations are isolated, which makes ten hosts in this hour.")
    tour.say(f"The budget hosts-an-hour is spent, so {approval['targets'][0]['name']} waits for a lead.")


async def _waits(tour: Tour, body: Json) -> Json:
    result = await tour.responder.call("s1_isolate_agents", body=body, justification=_WHY)
    tour.expect(dig(result, "error.category") == "approval_required", "the isolation to wait for a lead")
    return result["data"]["approval"]


STEPS = [
    Step(10, "What is open and critical in any product, since yesterday?", triage),
    Step(11, "What do we know about the endpoint alert's host?", look_at_the_host, needs=("host",)),
    Step(28, "What happened around that user this week?", follow_the_week, needs=("user",)),
    Step(35, "Which computers in the directory have no working agent?", find_unprotected, needs=("email",)),
    Step(40, "SentinelOne: isolate the laptop, read-only", isolate_read_only, needs=("agent_id",)),
    Step(
        50, "SentinelOne: isolate it as a responder, under guarded-soc", isolate_laptop, needs=("agent_id",)
    ),
    Step(51, "SentinelOne: isolate a domain controller", isolate_controller, needs=("agent_id",)),
    Step(52, "SentinelOne: isolate a file server", isolate_server, needs=("agent_id",)),
    Step(53, "SentinelOne: go on isolating workstations", isolate_in_a_loop, needs=("agent_id",)),
]
