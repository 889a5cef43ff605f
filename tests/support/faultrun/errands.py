"""What callers ask for. Each write carries its errand's mark, by which a tenant's log is traced to it."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from watchword.sandbox import company

FIRST_MARK = 77_000_000
MARK = re.compile(r"(?<![\w.])77\d{6}(?![\w.])")
CONSOLE = "/web/api/v2.1"
HUNT = "event.type='Process Creation' | limit 10"


@dataclass(frozen=True)
class Kind:
    vendor: str
    tool: str
    arguments: Callable[[int], dict] = lambda _mark: {}
    weight: float = 2
    changes: bool = False
    whole: frozenset = frozenset()
    """For a list: the ids that the tenant holds."""
    rows_at: tuple[str, ...] = ()
    id_key: str = "id"
    can_succeed: bool = True

    def ids_in(self, data):
        for key in self.rows_at:
            data = data.get(key) if isinstance(data, dict) else None
        return {row[self.id_key] for row in data} if isinstance(data, list) else set()


def all_kinds(tenants):
    return [*_tie(tenants.tie), *_sentinelone(tenants.sentinelone), *_forticnapp(tenants.forticnapp)]


def _ids(rows, key="id"):
    return frozenset(row[key] for row in rows)


def _tie(tenant):
    lists = tenant.store.lists
    first_profile = {row["id"] for row in lists["deviances"] if row["profileId"] == 1}
    alerts = [row for row in lists["alerts"] if row["devianceId"] in first_profile]
    groups = [row for row in lists["ad-objects"] if '\\"top\\",\\"group\\"]' in json.dumps(row)]

    def kind(tool, arguments=Kind.arguments, **more):
        return Kind("tie", tool, arguments, **more)

    def existing(name):
        def arguments(mark):
            lists[name].append(lists[name][0] | {"id": mark})
            return {"id": str(mark)}

        return arguments

    def new_password(mark):
        return {"body": {"userSearchBase": f"OU={mark}", "searchUserPassword": f"planted-sent-x{mark}"}}

    def search(mark):
        only = ["cn", "ms-mcs-admpwd"]
        return {"expression": "objectclass=group", "limit": 8, "attributes": only, "refresh": mark % 2 == 0}

    return [
        kind(
            "list_ad_objects",
            weight=0.5,
            whole=_ids(lists["ad-objects"]),
            rows_at=("_embedded", "ad-objects"),
        ),
        kind("list_profile_alerts", lambda _: {"profileId": "1", "perPage": "5"}, whole=_ids(alerts)),
        kind("query_ad_objects", search, whole=_ids(groups), rows_at=("objects",)),
        kind("get_ad_object", lambda _: {"samAccountName": f"{company.INCIDENT.host.name}$"}, weight=1),
        kind("get_topology", weight=1),
        kind("get_application_settings"),
        kind("get_ldap_configuration"),
        kind("create_dashboard", lambda mark: {"body": {"name": f"board {mark}", "order": 1}}, changes=True),
        kind("test_syslog", existing("syslogs"), changes=True),
        kind("delete_dashboard", existing("dashboards"), changes=True),
        kind("update_ldap_configuration", new_password, changes=True),
    ]


def _sentinelone(tenant):
    fleet, alerts = tenant.fleet, tenant.alerts.alerts

    def kind(tool, arguments=Kind.arguments, **more):
        return Kind("sentinelone", tool, arguments, **more)

    def isolation(mark):
        return {"filter": {"ids": [fleet.agents[mark % 5]["id"], str(mark)]}}

    def raw_isolation(mark):
        spellings = ("agents/actions/disconnect", "threats/../agents/actions/disconnect")
        return {"path": f"{CONSOLE}/{spellings[mark % 2]}", "body": isolation(mark)}

    def note(mark):
        return {"filter": {"ids": [fleet.threats[0]["id"]]}, "data": {"text": f"note {mark}"}}

    def raw_mutation(mark):
        call = f'addAlertNote(alertId: "{alerts[mark % 5]["id"]}", text: "raw {mark}", type: PLAIN_TEXT)'
        query = f"mutation {{ {call} {{ data {{ id }} }} }}"
        return {"path": f"{CONSOLE}/unifiedalerts/graphql", "body": {"query": query}}

    def sql(mark):
        sources = {"agents": {"tool": "s1_list_agents", "arguments": {"limit": 20}}}
        return {"sql": "SELECT id, licenseKey FROM agents", "sources": sources, "refresh": mark % 2 == 0}

    def raw_credentials(mark):
        return {"path": f"{CONSOLE}/agents/passphrases", "params": {"ids": mark}}

    def new_password(mark):
        body = {"data": {"host": f"mail {mark}", "password": f"planted-sent-x{mark}"}}
        return {"path": f"{CONSOLE}/settings/smtp", "body": body}

    return [
        kind(
            "s1_list_agents", lambda _: {"limit": 20}, weight=1, whole=_ids(fleet.agents), rows_at=("data",)
        ),
        kind("s1_list_sites", lambda _: {"limit": 1}, whole=_ids(fleet.sites), rows_at=("data", "sites")),
        kind("uam_list_alerts", lambda _: {"first": 2}, whole=_ids(alerts), rows_at=("alerts",)),
        kind("run_sql", sql, weight=0.3, whole=_ids(fleet.agents), rows_at=("rows",)),
        kind("powerquery_run", lambda _: {"query": HUNT}, weight=0.7),
        kind(
            "powerquery_run",
            lambda mark: {"query": f"{HUNT} | savelookup '{mark}'"},
            weight=0.5,
            changes=True,
        ),
        kind("s1_add_threat_note", lambda mark: {"body": note(mark)}, changes=True),
        kind(
            "uam_add_note",
            lambda mark: {"alertId": alerts[mark % 5]["id"], "note": f"n {mark}"},
            changes=True,
        ),
        kind("s1_isolate_agents", lambda mark: {"body": isolation(mark)}, changes=True),
        kind("s1_api_post", raw_isolation, changes=True),
        kind("s1_api_post", raw_mutation, weight=1, changes=True),
        kind("s1_api_put", new_password, weight=1, changes=True, can_succeed=False),
        kind("s1_api_get", raw_credentials, weight=1, changes=True, can_succeed=False),
    ]


def _forticnapp(tenant):
    account = tenant.accounts["larkspur"]
    start, end = (f"{tenant.now - timedelta(days=days):%Y-%m-%dT%H:%M:%SZ}" for days in (6, 0))
    period = {"startTime": start, "endTime": end}
    recent = [alert for alert in account.alerts.values() if alert.row["startTime"] > start]
    address = company.INCIDENT.attacker_ip
    attacks = [alert for alert in recent if address in json.dumps([alert.row, alert.entities])]
    open_alerts = [str(alert_id) for alert_id in account.alerts]

    def kind(tool, arguments=Kind.arguments, **more):
        return Kind("forticnapp", f"forticnapp_{tool}", arguments, **more)

    def listing(tool, arguments, alerts, weight=2):
        whole = _ids((alert.row for alert in alerts), "alertId")
        return kind(
            tool, lambda _: arguments, weight=weight, whole=whole, rows_at=("data",), id_key="alertId"
        )

    def on_alert(**body):
        return lambda mark: {"alertId": open_alerts[mark % 60], "body": {"comment": f"by {mark}", **body}}

    return [
        listing("alerts_list", period, recent, weight=1),
        listing("alerts_search", {"timeFilter": period, "returns": ["alertId"]}, recent),
        listing("alerts_find", {"ip": address, **period}, attacks, weight=0.5),
        kind("cloud_accounts_list"),
        kind("alert_channels_list"),
        kind("alerts_comment", on_alert(), changes=True),
        kind("alerts_close", on_alert(reason=1), changes=True),
    ]
