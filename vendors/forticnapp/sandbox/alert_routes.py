"""The simulated tenant's alerts, and its assistant for them."""

import re

from watchword import Json
from watchword.sandbox import Refusal, Request, route
from watchword.sandbox.company import INCIDENT

from ..periods import stamp
from .alerts import Alert
from .base import API, BaseTenant
from .searching import parse_period, search, within

DERIVED = {"category": "category", "subCategory": "sub_category", "source": "source"}


class AlertRoutes(BaseTenant):
    @route("GET", f"{API}/Alerts")
    def list_alerts(self, request: Request) -> Json:
        return self.paged(request, self._rows(request, request.query))

    @route("POST", f"{API}/Alerts/search")
    def search_alerts(self, request: Request) -> Json:
        filters = [
            given | {"field": f"derivedFields.{DERIVED[given['field']]}"}
            if given["field"] in DERIVED
            else given
            for given in request.json.get("filters", ())
        ]
        rows = self._rows(request, request.json.get("timeFilter", {}))
        return self.paged(request, search(rows, request.json | {"filters": filters}))

    @route("GET", f"{API}/Alerts/{{alertId}}")
    def show_alert(self, request: Request) -> Json:
        alert, scope = self._alert(request), request.query["scope"]
        if scope == "Details":
            return {"data": alert.row | {"entityMap": alert.entities}}
        related = [
            {"eventId": str(other.row["alertId"]), "eventName": other.row["alertName"]}
            for other in self.account(request).alerts.values()
            if other is not alert and set(other.addresses()) & set(alert.addresses())
        ]
        events = [
            {"eventName": call["KEY"]["api"], "sourceIpAddress": address, "eventTime": alert.row["startTime"]}
            for call in alert.entities.get("API", ())
            for address in alert.addresses()
        ]
        channels = self.account(request).configuration["AlertChannels"].rows
        sent = [{"alertId": alert.row["alertId"], "alertChannel": _in_old_form(one)} for one in channels]
        timeline = [entry | {"entryType": "Integration"} for entry in sent] + alert.timeline
        rows = {"Timeline": timeline, "Integrations": sent, "RelatedAlerts": related, "Events": events}.get(
            scope
        )
        return {"data": rows} if rows else None

    @route("GET", f"{API}/Alerts/Entities/{{alertId}}")
    def alert_entities(self, request: Request) -> Json:
        entities = _entities(self._alert(request))
        return {"data": [{"entities": entities, "countOfEntities": len(entities)}]}

    @route("GET", f"{API}/Alerts/EntityDetails/{{alertId}}")
    def entity_details(self, request: Request) -> Json:
        if request.query not in _entities(self._alert(request)):
            raise Refusal(404, "This alert has no such entity")
        is_outside = request.query["entityValue"] == INCIDENT.attacker_ip
        return {"data": {"isInternalIp": not is_outside, "laceworkLabs": {"badIpAddress": is_outside}}}

    @route("POST", f"{API}/Alerts/{{alertId}}/comment")
    def comment(self, request: Request) -> Json:
        return {"data": self._record(self._alert(request), "Comment", request.json["comment"])}

    @route("POST", f"{API}/Alerts/{{alertId}}/close")
    def close_alert(self, request: Request) -> None:
        alert = self._alert(request)
        if request.json["reason"] == 0 and not request.json.get("comment"):
            raise Refusal(400, "Reason 0 needs a comment")
        if alert.row["status"] == "Closed":
            raise Refusal(409, "This alert is already closed")
        alert.row = alert.row | {"status": "Closed", "lastUserUpdatedTime": stamp(self.now)}
        self._record(alert, "StatusChange", request.json.get("comment", ""))

    @route("POST", f"{API}/AiAssistants/start")
    def start_conversation(self, request: Request) -> Json:
        return {"data": self.account(request).conversations.add({"response": "This tenant is simulated."})}

    @route("PUT", f"{API}/AiAssistants/{{threadId}}")
    @route("PUT", f"{API}/AiAssistants/{{threadId}}/rate")
    def continue_conversation(self, request: Request) -> Json:
        return {"data": self.account(request).conversations.get(request.params["threadId"])}

    def _rows(self, request: Request, period: Json) -> list[Json]:
        rows = [alert.row for alert in self.account(request).alerts.values()]
        return within(rows, *parse_period(period, self.now, limited=True))

    def _alert(self, request: Request) -> Alert:
        alerts, alert_id = self.account(request).alerts, request.params["alertId"]
        if not (alert_id.isdecimal() and int(alert_id) in alerts):
            raise Refusal(404, f"There is no alert {alert_id}")
        return alerts[int(alert_id)]

    def _record(self, alert: Alert, kind: str, text: str) -> Json:
        entry = {"id": len(alert.timeline) + 1, "alertId": alert.row["alertId"], "entryType": kind}
        alert.timeline.append(entry | {"createdTime": stamp(self.now), "message": {"value": text}})
        return alert.timeline[-1]


def _in_old_form(value: Json) -> Json:
    """An alert holds its channels as API 1 gave them, with `SLACK_URL` for `slackUrl`."""
    if not isinstance(value, dict):
        return value
    return {re.sub("(?=[A-Z])", "_", key).upper(): _in_old_form(member) for key, member in value.items()}


def _entities(alert: Alert) -> list[Json]:
    kinds = {"IpAddress": alert.addresses(), "Machine": alert.machines()}
    return [{"contextEntityType": kind, "entityValue": value} for kind in kinds for value in kinds[kind]]
