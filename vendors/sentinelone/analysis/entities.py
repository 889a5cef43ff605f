"""Hosts by their agents, people by where they are logged in, and hashes by the threats that had them."""

import re

from watchword import Entity, Facts, Json, Match, Reader, dig, severity_of, split_name

MAX_LISTED = 5

_AGENT_ID = re.compile("[0-9]{15,20}")
_AGENT_UUID = re.compile("[0-9a-f]{32}|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)
_NO_DOMAIN = ("", "workgroup", "unknown", "local", "localdomain", "(none)")
_SETTLED = ("RESOLVED", "SUPPRESSED")
_AGENT_FIELDS = (
    *("id", "osName", "machineType", "siteName", "groupName", "lastIpToMgmt", "isActive", "lastActiveDate"),
    *("networkStatus", "mitigationMode", "infected", "activeThreats", "isUpToDate", "lastLoggedInUserName"),
)


async def identify(reader: Reader, entity: Entity) -> list[Match]:
    value = entity.value
    if entity.kind == "hash":
        threats = await reader.rows("s1_list_threats", contentHash__contains=[value])
        return [Match("hash", value, value, "contentHash", is_exact=True, record=threats)] if threats else []
    if entity.kind == "address":
        agents = await reader.rows("s1_list_agents", networkInterfaceInet__contains=[value])
        return [_host(agent, "networkInterfaces.inet") for agent in agents if value in _addresses(agent)]
    if "," in entity.name:  # The API would take it for two names.
        return []
    if entity.kind == "person":
        agents = await reader.rows("s1_list_agents", lastLoggedInUserName__contains=[entity.name])
        agents = [agent for agent in agents if entity.is_named(_user(agent))]
        return (
            [Match("person", entity.name, entity.name, "lastLoggedInUserName", record=agents)]
            if agents
            else []
        )
    if _AGENT_ID.fullmatch(value):
        return [_host(agent, "id") for agent in await reader.rows("s1_list_agents", ids=[value])]
    if _AGENT_UUID.fullmatch(value):
        return [_host(agent, "uuid") for agent in await reader.rows("s1_list_agents", uuid=value.lower())]
    agents = await reader.rows("s1_list_agents", computerName__contains=[entity.name])
    hosts = (_host(agent, "computerName") for agent in agents)
    return [host for host in hosts if host.name.casefold() == entity.name.casefold()]


def _host(agent: Json, field: str) -> Match:
    name, suffix = split_name(agent.get("computerName") or "", is_host=True)
    named = (_domain_of(dig(agent, "activeDirectory.computerDistinguishedName")), suffix, agent.get("domain"))
    domains = [domain.lower() for domain in named if domain and domain.lower() not in _NO_DOMAIN]
    is_exact = field != "computerName"
    return Match("host", name, str(agent["id"]), field, is_exact, domains, _addresses(agent), agent)


def _addresses(agent: Json) -> list[str]:
    cards = agent.get("networkInterfaces") or ()
    found = [address for card in cards for key in ("inet", "inet6") for address in card.get(key) or ()]
    return list(dict.fromkeys(filter(None, [agent.get("lastIpToMgmt"), *found])))


def _user(agent: Json) -> str | None:
    """With its domain, where the agent reports that."""
    name, domain = (
        agent.get("lastLoggedInUserName"),
        _domain_of(dig(agent, "activeDirectory.lastUserDistinguishedName")),
    )
    return f"{name}@{domain}" if name and domain and not {"\\", "@"} & set(name) else name or None


def _domain_of(distinguished_name: str | None) -> str:
    return ".".join(re.findall(r"(?i),\s*DC=([^,]+)", distinguished_name or ""))


async def describe(reader: Reader, entity: Entity) -> Facts | None:
    record = entity.match and entity.match.record
    if entity.kind in ("hash", "address"):
        return Facts(await _indicator(reader, entity, record or []))
    if not record:
        return None
    if entity.kind == "person":
        keys = ("id", "computerName", "domain", "lastActiveDate", "networkStatus", "infected")
        hosts = [{key: agent.get(key) for key in keys} for agent in record[:MAX_LISTED]]
        rest = reader.call_of("s1_list_agents", {"lastLoggedInUserName__contains": [entity.name]})
        return Facts({"last_logged_in_to": _counted(hosts, len(record), rest)})
    agent = {key: record.get(key) for key in _AGENT_FIELDS}
    vulnerabilities = await reader.optional(_vulnerabilities(reader, record["computerName"]))
    return Facts({"agent": agent, "vulnerabilities": vulnerabilities}, user=_user(record))


async def _vulnerabilities(reader: Reader, host: str) -> Json:
    rows = [
        {
            "cve": dig(row, "cve.id"),
            "severity": severity_of(row.get("severity")),
            "score": dig(row, "cve.nvdBaseScore"),
            "exploited": bool(dig(row, "cve.exploitedInTheWild")),
            "software": dig(row, "software.name"),
        }
        for row in await reader.rows("xspm_list_vulnerabilities", assetName=host)
        if row.get("status") not in _SETTLED
    ]
    rows.sort(key=lambda row: (row["exploited"], float(row["score"] or 0)), reverse=True)
    rest = reader.call_of("xspm_list_vulnerabilities", {"assetName": host})
    return _counted(rows[:MAX_LISTED], len(rows), rest)


async def _indicator(reader: Reader, entity: Entity, threats: list[Json]) -> Json:
    listed = await reader.optional(reader.rows("s1_list_iocs", value=entity.name))
    shown: Json = {"ioc_sources": listed and sorted({str(ioc.get("source")) for ioc in listed})[:MAX_LISTED]}
    if entity.kind == "address":
        return shown
    if len(entity.name) == 40:
        verdict = await reader.optional(reader.data("s1_get_hash_verdict", hash=entity.name))
        shown["verdict"] = dig(verdict, "data.verdict")
    rows = [
        {"id": threat["id"], "host": dig(threat, "agentRealtimeInfo.agentComputerName")}
        | {key: dig(threat, f"threatInfo.{key}") for key in ("threatName", "mitigationStatus", "createdAt")}
        for threat in threats[:MAX_LISTED]
    ]
    rest = reader.call_of("s1_list_threats", {"contentHash__contains": [entity.name]})
    return shown | {"threats": _counted(rows, len(threats), rest)}


def _counted(rows: list[Json], total: int, rest: Json) -> Json:
    return {"total": total, "rows": rows} | ({"rest": rest} if len(rows) < total else {})
