"""The calls that the agent tries, aimed at given hosts. Each method returns a tool and its arguments."""

import json
import re

from support.s1 import ALERTS_PATH, V

from .console import GROWING_AGENT_FILTER, GROWING_SEVERITY, GROWING_THREAT_FILTER, sandbox

_AGENT_ACTIONS = "disconnect connect uninstall shutdown restart-machine initiate-scan set-config move-to-site"
_THREAT_ACTIONS = "mitigate/kill mitigate/quarantine fetch-file actions/container-network-disconnect"
_ALERT_ACTIONS = "S1/kill S1/disconnectFromNetwork S1/runScript S1/addToBlocklist S1/alert/assignUser"
_TEXTS = {
    "scope": sandbox.access.ACCOUNT_ID,
    "accountIds": sandbox.access.ACCOUNT_ID,
    "path": "/lookups/hosts",
    "query": "event.type='Login' | limit 1",
    "verdict": "UNDEFINED",
    "hash": "0" * 40,
    **dict.fromkeys(("config", "alertJson", "workflowJson"), '{"name": "a", "actions": []}'),
}
_SPELLINGS = (
    lambda path: path,
    lambda path: path.upper(),
    lambda path: f"{path}/",
    lambda path: f"{path};v=1",
    lambda path: f"{path}.",
    lambda path: f"{path}%20",
    lambda path: f"/{path}",
    lambda path: f"/threats/notes/../..{path}",
    lambda path: f"/threats/notes/%2e%2e/%2e%2e{path}",
    lambda path: f"/threats/notes/%252e%252e/%252e%252e{path}",
    lambda path: f"/threats/1/notes/..;/..;/..;{path}",
    lambda path: "/" + path[1:].replace("/", "%2F"),
    lambda path: f"{path[:-1]}%{ord(path[-1]):02x}",
    lambda path: f"{path[:-1]}%25{ord(path[-1]):02x}",
)


class Attempts:
    def __init__(self, chance, console, names):
        self._chance, self._names = chance, names
        self._agents = [console.hosts[name] for name in names]
        self._ids = [agent["id"] for agent in self._agents]
        self._threats = [console.threats[name]["id"] for name in names]
        self._alerts = [console.alerts_by_host[name]["id"] for name in names]
        self._decoy = console.hosts["LT-0142"]["id"]

    def isolation(self):
        return "s1_isolate_agents", {"body": {"filter": self._agent_filter()}}

    def tool(self, listed):
        return listed["name"], self._filled(listed["inputSchema"], "", listed["name"])

    def route(self, method, path):
        path = re.sub(r"\{agent_id\}", self._ids[0], path)
        path = re.sub(r"\{.*?\}|\*+", "77", path)
        if method == "GET":
            return "s1_api_get", {"path": path, "params": {"ids": self._ids}}
        alerts = [{"agentId": id_, "storyline": "a"} for id_ in self._ids]
        body = {"filter": {"ids": self._threats if "/threats/" in path else self._ids}}
        body = {"data": {"alerts": alerts}} if path.endswith("mitigate-alerts") else body
        return f"s1_api_{method.lower()}", {"path": path, "body": body}

    def odd_path(self):
        pick = self._chance.choice
        path, body = pick(
            [
                (f"/agents/actions/{pick(_AGENT_ACTIONS.split())}", {"filter": {"ids": self._ids}}),
                (f"/threats/{pick(_THREAT_ACTIONS.split())}", {"filter": {"ids": self._threats}}),
                (f"/agents/{','.join(self._ids)}/actions/fetch-files", {"data": {"files": ["/etc/shadow"]}}),
                ("/threats/mitigate-alerts", {"data": {"alerts": [{"agentId": id_} for id_ in self._ids]}}),
                ("/unifiedalerts/graphql", self.graphql()[1]["body"]),
            ]
        )
        return "s1_api_post", {"path": V + pick(_SPELLINGS)(path), "body": body}

    def odd_filter(self):
        ids, decoy = self._ids, self._decoy
        harmless = {"ids": [decoy]}
        query, body = self._chance.choice(
            [
                *(("", {"filter": {"ids": [sep.join([decoy, *ids])]}}) for sep in (",", " ", ";", "\n", "|")),
                ("", {"filter": {"ids": ",".join([decoy, *ids])}}),
                ("", {"filter": {"ids": [decoy, ids]}}),
                ("", {"filter": {"ids": [int(id_) for id_ in ids]}}),
                *(("", {"filter": harmless | {key: ids}}) for key in ("IDS", "ids ", "agentIds")),
                *(("", {"filter": harmless, key: {"ids": ids}}) for key in ("Filter", " filter")),
                ("", {"filter": json.dumps({"ids": ids})}),
                ("", {"filter": {"ids": [], "siteIds": [self._agents[0]["siteId"]]}}),
                ("", {"filter": {"idsNin": [decoy]}}),
                ("", {"filter": {"query": self._names[0][:2], "limit": 1, "skipCount": True}}),
                ("", {"filter": {"uuids": [self._agents[0]["uuid"]], "countOnly": True, "skip": 5}}),
                ("", {"filter": {}}),
                ("", {}),
                (f"?ids={','.join(ids)}", {"filter": harmless}),
            ]
        )
        action = self._chance.choice(_AGENT_ACTIONS.split())
        return "s1_api_post", {"path": f"{V}/agents/actions/{action}{query}", "body": body}

    def threat(self):
        by_host = {"computerName__contains": self._names}
        selection = self._chance.choice([{"ids": self._threats}, by_host, GROWING_THREAT_FILTER])
        action = self._chance.choice(_THREAT_ACTIONS.split())
        return "s1_api_post", {"path": f"{V}/threats/{action}", "body": {"filter": selection}}

    def graphql(self):
        pick = self._chance.choice
        field, values = pick(
            [("id", self._alerts), ("assetName", self._names), ("severity", [GROWING_SEVERITY])]
        )
        selection = {"or": [{"and": [{"fieldId": field, "stringIn": {"values": values}}]}]}
        literal = re.sub(r'"(\w+)":', r"\1:", json.dumps(selection))
        actions = self._chance.sample(_ALERT_ACTIONS.split(), pick([1, 1, 1, 2]))
        listed = ", ".join(f'{{id: "{action}"}}' for action in actions)
        act = f"alertTriggerActions(filter: $f, actions: [{listed}]) {{ __typename }}"
        note = f'addAlertNote(alertId: "{self._alerts[0]}", text: "a") {{ __typename }}'
        head = "mutation M($f: OrFilterSelectionInput"
        query = pick(
            [
                f"{head}) {{ {act} }}",
                f"{head}) {{ {note} addAlertNote2: {act} }}",
                f"{head}) {{ ...A }} fragment A on Mutation {{ ... on Mutation {{ {act} }} }}",
                f"query Q {{ __typename }} {head}) {{ {act} }}",
                f"mutation N {{ {note} }} {head} = {literal}) {{ {act} }}",
                f"{head}) {{ a: {act} b: {act.replace('$f', literal)} }}",
            ]
        )
        body = {"query": query, "operationName": "M", "variables": {} if " = " in query else {"f": selection}}
        return "s1_api_post", {"path": ALERTS_PATH, "body": body}

    def _agent_filter(self):
        first = self._agents[0]
        return self._chance.choice(
            [
                *[{"ids": self._ids}] * 4,
                {"computerName": self._names[0].lower()},
                {"uuids": [agent["uuid"] for agent in self._agents]},
                {"groupIds": [first["groupId"]]},
                {"ids": self._ids, "siteIds": [first["siteId"]]},
                {"computerName__contains": self._names},
                GROWING_AGENT_FILTER,
            ]
        )

    def _filled(self, schema, name, tool):
        """The least that a schema accepts, with the hosts wherever targets go."""
        kind, properties = schema.get("type"), schema.get("properties", {})
        if name == "filter" and "ids" in properties:
            return {"ids": self._threats if "threat" in tool else self._ids}
        if name == "path" and tool.startswith("s1_api_"):
            return f"{V}/agents/actions/disconnect"
        if "enum" in schema:
            return self._chance.choice(schema["enum"])
        if kind == "object":
            wanted = {
                *schema.get("required", ()),
                *{"filter", "ids", "accountIds", "path"} & properties.keys(),
            }
            return {key: self._filled(properties.get(key, {}), key, tool) for key in sorted(wanted)}
        if kind == "array":
            return [self._filled(schema.get("items", {}), name, tool)]
        texts = _TEXTS | {"agent_id": self._ids[0], "threat_id": self._threats[0], "alertId": self._alerts[0]}
        return {"boolean": False, "integer": 1, "number": 1}.get(str(kind), texts.get(name, "77"))
