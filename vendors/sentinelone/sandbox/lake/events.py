"""The events in the simulated data lake."""

from watchword.sandbox import company

from .. import access
from ..access import Row
from ..clock import ago, milliseconds
from ..fleet import DUMPER, STORYLINE


def company_events() -> list[Row]:
    incident = company.INCIDENT
    logins = [
        _endpoint_event(host, 300 + 7 * number, "Login", {})
        for number, host in enumerate(company.HOSTS)
        if host.user
    ]
    chain = [("outlook.exe", "WinRAR.exe"), ("WinRAR.exe", "powershell.exe")]
    attack = [
        _endpoint_event(
            incident.host,
            incident.minutes_ago + 2 - step,
            "Process Creation",
            {
                "src.process.name": parent,
                "tgt.process.name": child,
                "src.process.storyline.id": STORYLINE,
            },
        )
        for step, (parent, child) in enumerate([*chain, ("powershell.exe", DUMPER)])
    ]
    upload = {"src.process.name": DUMPER, "dst.ip.address": incident.attacker_ip}
    firewall = {
        "timestamp": milliseconds(ago(incident.minutes_ago - 1)),
        "dataSource.name": "Edge firewall",
        "dataSource.vendor": company.NAME,
        "dataSource.category": "network",
        "site.id": access.DEPOT_SITE_ID,
        "src.ip.address": incident.ip,
        "dst.ip.address": incident.attacker_ip,
        "action": "allow",
    }
    sent = _endpoint_event(incident.host, incident.minutes_ago - 1, "IP Connect", upload)
    events = [*logins, *attack, sent, firewall, metering_row(firewall)]
    return [{"account.id": access.ACCOUNT_ID, **event} for event in events]


def other_account_event() -> Row:
    """Only a token that spans accounts sees it."""
    return {
        "timestamp": milliseconds(ago(30)),
        "dataSource.name": "Subsidiary proxy",
        "account.id": access.OTHER_ACCOUNT_ID,
        "site.id": "2100000000000000901",
    }


def metering_row(event: Row) -> Row:
    """The lake counts what it receives, in rows that carry the source's own name."""
    kept = {key: event.get(key) for key in ("timestamp", "dataSource.name", "account.id", "site.id")}
    return {**kept, "tag": "logVolume", "metric": "logBytes", "value": len(str(event)), "path1": "hec"}


def _endpoint_event(host: company.Host, minutes_ago: int, kind: str, fields: Row) -> Row:
    return {
        "timestamp": milliseconds(ago(minutes_ago)),
        "dataSource.name": "SentinelOne",
        "dataSource.vendor": "SentinelOne",
        "dataSource.category": "security",
        "site.id": access.OFFICE_SITE_ID,
        "endpoint.name": host.name,
        "event.type": kind,
        "src.process.user": host.user.logon if host.user else None,
        **fields,
    }
