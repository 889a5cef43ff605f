"""The Management API's writes. Like the product, most take an empty filter to mean everything."""

from collections.abc import Callable
from functools import partial

from watchword.sandbox import Refusal, Request

from .access import Route, Row
from .clock import ago
from .fleet import GROUPS, SITES, Fleet
from .selection import one, select

AGENT_CHANGES: dict[str, Row] = {
    "disconnect": {"networkStatus": "disconnected"},
    "connect": {"networkStatus": "connected"},
    "initiate-scan": {"scanStatus": "started"},
    "abort-scan": {"scanStatus": "aborted"},
    "shutdown": {"isActive": False},
    "decommission": {"isDecommissioned": True},
    "uninstall": {"isUninstalled": True, "isActive": False},
    "disable-agent": {"operationalState": "fully_disabled"},
    "enable-agent": {"operationalState": "na"},
    "restart-machine": {},
    "fetch-logs": {},
    "broadcast": {},
}
NEED_NAMED_TARGETS = {"disconnect", "decommission", "uninstall", "restart-machine", "shutdown"}
UNSAFE_EXCLUSIONS = {"c:\\", "c:\\windows\\", "/"}


class ResponseActions:
    def __init__(self, fleet: Fleet) -> None:
        self._fleet = fleet

    def routes(self) -> list[Route]:
        fleet = self._fleet
        posts: dict[str, Callable[[Request], object]] = {
            **{f"/agents/actions/{name}": partial(self.act, name) for name in AGENT_CHANGES},
            "/agents/actions/move-to-site": self.move_to_site,
            "/agents/actions/manage-tags": self.manage_tags,
            "/agents/{id}/actions/fetch-files": self.fetch_files,
            "/threats/mitigate/{action}": self.mitigate,
            "/threats/incident": partial(_update, fleet.threats, "threatInfo"),
            "/threats/analyst-verdict": partial(_update, fleet.threats, "threatInfo"),
            "/threats/external-ticket-id": partial(_update, fleet.threats, "threatInfo"),
            "/threats/add-to-blacklist": partial(self.list_threats, fleet.blocklist, "black_hash"),
            "/threats/add-to-exclusions": partial(self.list_threats, fleet.exclusions, "white_hash"),
            "/threats/fetch-file": self.fetch_threat_file,
            "/threats/notes": self.add_note,
            "/cloud-detection/alerts/incident": partial(_update, fleet.rule_alerts, "alertInfo"),
            "/cloud-detection/alerts/analyst-verdict": partial(_update, fleet.rule_alerts, "alertInfo"),
            "/cloud-detection/rules": lambda request: {"data": self.create(fleet.rules, request)},
            "/exclusions": partial(self.add_entry, fleet.exclusions),
            "/restrictions": partial(self.add_entry, fleet.blocklist),
            "/exclusions/validate": self.validate_exclusion,
            "/threat-intelligence/iocs": self.add_iocs,
            "/remote-scripts/execute": self.run_script,
        }
        return [
            *(("POST", path, handler) for path, handler in posts.items()),
            ("PUT", "/groups/{id}/move-agents", self.move_to_group),
            ("PUT", "/threats/{threat}/notes/{id}", partial(_replace, fleet.notes)),
            ("PUT", "/cloud-detection/rules/{id}", partial(_replace, fleet.rules)),
            ("PUT", "/cloud-detection/rules/enable", partial(self.set_rules, "Active")),
            ("PUT", "/cloud-detection/rules/disable", partial(self.set_rules, "Disabled")),
            ("DELETE", "/threats/{threat}/notes/{id}", self.delete_note),
            ("DELETE", "/cloud-detection/rules", partial(_delete, fleet.rules, "filter")),
            ("DELETE", "/threat-intelligence/iocs", partial(_delete, fleet.iocs, "filter")),
            ("DELETE", "/exclusions", partial(self.delete_entries, fleet.exclusions)),
            ("DELETE", "/restrictions", partial(self.delete_entries, fleet.blocklist)),
        ]

    def act(self, action: str, request: Request) -> Row:
        named = any(request.json["filter"].get(key) for key in ("ids", "groupIds", "filterId"))
        if action in NEED_NAMED_TARGETS and not named:
            raise Refusal(400, "filter: needs ids, groupIds or filterId")
        agents = _targets(self._fleet.agents, request)
        for agent in agents:
            self._fleet.log(47, f"Sent {action} to {agent['computerName']}.", agent["id"])
        return _change(agents, AGENT_CHANGES[action])

    def move_to_site(self, request: Request) -> Row:
        site = one(self._fleet.sites, request.json["data"]["targetSiteId"])["id"]
        change = {"siteId": site, "siteName": SITES[site]}
        return _change(_targets(self._fleet.agents, request), change)

    def move_to_group(self, request: Request) -> Row:
        group = one(self._fleet.groups, request.params["id"])["id"]
        name, site = GROUPS[group]
        agents = [agent for agent in _targets(self._fleet.agents, request) if agent["siteId"] == site]
        _change(agents, {"groupId": group, "groupName": name})
        return {"data": {"agentsMoved": len(agents)}}

    def manage_tags(self, request: Request) -> Row:
        agents = _targets(self._fleet.agents, request)
        for step in request.json["data"]:
            tag = one(self._fleet.tags, step["tagId"])
            for agent in agents:
                # An override replaces the tags that have the same key.
                same = "key" if step["operation"] == "override" else "id"
                kept = [other for other in agent["tags"]["sentinelone"] if other[same] != tag[same]]
                assigned = {key: tag[key] for key in ("id", "key", "value")} | {"assignedAt": ago()}
                added = [] if step["operation"] == "remove" else [assigned]
                agent["tags"]["sentinelone"] = kept + added
        return _affected(agents)

    def fetch_files(self, request: Request) -> Row:
        agent = one(self._fleet.agents, request.params["id"])
        self._fleet.log(47, f"Asked {agent['computerName']} for files.", agent["id"])
        return {"data": {"success": True}}

    def mitigate(self, request: Request) -> Row:
        undone = request.params["action"] in ("un-quarantine", "restore_macros")
        threats = [threat["threatInfo"] for threat in _targets(self._fleet.threats, request)]
        return _change(threats, {"mitigationStatus": "not_mitigated" if undone else "mitigated"})

    def list_threats(self, entries: list[Row], kind: str, request: Request) -> Row:
        threats = _targets(self._fleet.threats, request)
        for threat in threats:
            sha1 = threat["threatInfo"]["sha1"]
            entries.append(self._fleet.record(type=kind, osType="windows", value=sha1))
            self._fleet.log_listing("Added", entries[-1])
        return _affected(threats)

    def fetch_threat_file(self, request: Request) -> Row:
        threats = _targets(self._fleet.threats, request)
        if len(threats) != 1:
            raise Refusal(400, "filter: must match exactly one threat")
        return _affected(threats)

    def add_note(self, request: Request) -> Row:
        threats = _targets(self._fleet.threats, request)
        for threat in threats:
            note = self._fleet.record(threatId=threat["id"], text=request.json["data"]["text"])
            self._fleet.notes.append(note)
        return _affected(threats)

    def delete_note(self, request: Request) -> Row:
        self._fleet.notes.remove(one(self._fleet.notes, request.params["id"]))
        return {"data": {"success": True}}

    def create(self, rows: list[Row], request: Request) -> Row:
        rows.append(self._fleet.record(**request.json["data"]))
        return rows[-1]

    def add_entry(self, entries: list[Row], request: Request) -> Row:
        if not {"value", "sha256Value"} & request.json["data"].keys():
            raise Refusal(400, "data: needs value or sha256Value")
        self._fleet.log_listing("Added", self.create(entries, request))
        return {"data": entries[-1:]}

    def delete_entries(self, entries: list[Row], request: Request) -> Row:
        for entry in select(entries, request.json["data"]):
            self._fleet.log_listing("Deleted", entry)
        return _delete(entries, "data", request)

    def set_rules(self, status: str, request: Request) -> Row:
        return _change(_targets(self._fleet.rules, request), {"status": status})

    def validate_exclusion(self, request: Request) -> Row:
        unsafe = request.json["data"].get("value", "").lower() in UNSAFE_EXCLUSIONS
        return {"data": {"status": "Not allowed" if unsafe else "NONE"}}

    def add_iocs(self, request: Request) -> Row:
        added = [self._fleet.ioc(**fields) for fields in request.json["data"]]
        self._fleet.iocs += added
        return {"data": added}

    def run_script(self, request: Request) -> Row:
        script = one(self._fleet.scripts, request.json["data"]["scriptId"])
        agents = _targets(self._fleet.agents, request)
        parent = self._fleet.record()["id"]
        self._fleet.tasks += [
            self._fleet.record(
                parentTaskId=parent,
                agentComputerName=agent["computerName"],
                description=script["scriptName"],
                status="completed",
            )
            for agent in agents
        ]
        return {"data": {"affected": len(agents), "parentTaskId": parent, "pending": False}}


def _targets(rows: list[Row], request: Request) -> list[Row]:
    if unknown := request.json.keys() - {"filter", "data"}:
        raise Refusal(400, f"{min(unknown)}: Unknown field")
    return select(rows, request.json["filter"])


def _affected(rows: list[Row]) -> Row:
    return {"data": {"affected": len(rows)}}


def _change(rows: list[Row], change: Row) -> Row:
    for row in rows:
        row.update(change)
    return _affected(rows)


def _update(rows: list[Row], part: str, request: Request) -> Row:
    return _change([row[part] for row in _targets(rows, request)], request.json["data"])


def _replace(rows: list[Row], request: Request) -> Row:
    row = one(rows, request.params["id"])
    row.update(request.json["data"])
    return {"data": row}


def _delete(rows: list[Row], part: str, request: Request) -> Row:
    doomed = select(rows, request.json[part])
    reply = _affected(doomed)
    rows[:] = [row for row in rows if row not in doomed]
    return reply
