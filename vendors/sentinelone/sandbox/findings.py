"""The company's alerts, vulnerabilities, misconfigurations and assets."""

import hashlib
from uuid import UUID

from watchword.sandbox import company

from .access import ACCOUNT_ID, Row
from .clock import DAY, ago
from .fleet import CVES, DUMPER, DUMPER_PATH, STORYLINE, Fleet, digest

DUMPER_SHA256 = hashlib.sha256(DUMPER.encode()).hexdigest()
ROUTINE_ALERTS = (
    ("Unwanted program installed", "LOW", "RESOLVED", "EDR", 7, 3 * DAY),
    ("Script downloaded from a paste site", "MEDIUM", "IN_PROGRESS", "STAR", 3, DAY + 200),
    ("Many failed logons", "MEDIUM", "NEW", "Identity", 8, 400),
    ("Shell started in a container", "LOW", "NEW", "CWS", 15, 700),
)


def stable_uuid(text: str) -> str:
    return str(UUID(digest(text)[:32], version=4))


def new_alert(name: str, severity: str, product: str, asset: Row, minutes_ago: float = 0) -> Row:
    return {
        "id": stable_uuid(name + asset["name"]),
        "name": name,
        "description": f"{name} on {asset['name']}.",
        "severity": severity,
        "status": "NEW",
        "analystVerdict": "UNDEFINED",
        "confidenceLevel": "SUSPICIOUS",
        "noteExists": False,
        "detectionSource": {"product": product, "vendor": "SentinelOne"},
        "asset": asset,
        "assets": [asset | {"primary": True}],
        **dict.fromkeys(("createdAt", "updatedAt", "detectedAt"), ago(minutes_ago)),
    }


def alerts(fleet: Fleet) -> list[Row]:
    incident = company.INCIDENT
    title, asset = "Credentials dumped from LSASS memory", _asset(fleet, incident.host)
    dumped = new_alert(title, "CRITICAL", "EDR", asset, incident.minutes_ago) | {
        "classification": "INFOSTEALER",
        "confidenceLevel": "MALICIOUS",
        "result": "UNMITIGATED",
        "storylineId": STORYLINE,
        "externalId": fleet.threats[0]["id"],
        "process": {
            "cmdLine": f"{DUMPER} --full --out creds.bin",
            "parentName": "powershell.exe",
            "file": {"name": DUMPER, "path": DUMPER_PATH, "sha1": digest(DUMPER), "sha256": DUMPER_SHA256},
        },
    }
    routine = [
        new_alert(name, severity, product, _asset(fleet, company.HOSTS[host]), age) | {"status": status}
        for name, severity, status, product, host, age in ROUTINE_ALERTS
    ]
    return [dumped, *routine]


def vulnerabilities(fleet: Fleet) -> list[Row]:
    return [
        _finding(f"{cve} in {name}", severity, _asset(fleet, host))
        | {
            "cve": {"id": cve, "nvdBaseScore": score, "exploitedInTheWild": name != "OpenSSH"},
            "software": {"name": name, "vendor": vendor, "version": version, "fixVersion": fixed},
        }
        for cve, name, vendor, version, fixed, severity, score, host in CVES
    ]


def misconfigurations(fleet: Fleet) -> list[Row]:
    open_port = _finding("SSH is open to the internet", "HIGH", _asset(fleet, company.HOSTS[15]))
    spooler = _finding("Print spooler is running", "MEDIUM", _asset(fleet, company.HOSTS[8]))
    return [
        open_port
        | {
            "product": "CLOUD",
            "environment": "AWS",
            "evidence": {"ipAddress": company.HOSTS[15].ip, "port": 22},
            "remediation": {"mitigable": True, "mitigationSteps": "Limit port 22 to the VPN."},
        },
        spooler
        | {
            "product": "IDENTITY",
            "environment": "Active Directory",
            "mitreAttacks": [{"techniqueId": "T1187", "tacticName": "Credential Access"}],
            "remediation": {"mitigable": True, "mitigationSteps": "Disable the service."},
        },
    ]


def inventory(fleet: Fleet) -> list[Row]:
    hosts = [
        {
            **_asset(fleet, host),
            "surfaces": ["Endpoint", "Cloud"] if host.kind == "cloud" else ["Endpoint"],
        }
        for host in company.HOSTS
    ]
    people = [
        {
            "id": digest(person.email)[:26],
            "name": person.account,
            "category": "Identity",
            "surfaces": ["Identity"],
        }
        for person in company.PEOPLE
    ]
    return hosts + people


def _asset(fleet: Fleet, host: company.Host) -> Row:
    return {
        "id": digest(host.fqdn)[:26],
        "name": host.name,
        "category": "Workstation" if host.kind == "laptop" else "Server",
        "agentUuid": fleet.agent_of(host)["uuid"],
        "osType": host.os.upper(),
        "lastLoggedInUser": host.user.logon if host.user else None,
    }


def _finding(name: str, severity: str, asset: Row) -> Row:
    return {
        "id": stable_uuid(name + asset["name"]),
        "name": name,
        "severity": severity,
        "status": "NEW",
        "product": "ENDPOINT",
        "vendor": "SentinelOne",
        "detectedAt": ago(12 * DAY),
        "lastSeenAt": ago(60),
        "asset": asset,
        "scope": {"account": {"id": ACCOUNT_ID, "name": company.NAME}},
    }
