"""The company as the Management API knows it."""

import hashlib
import itertools
from typing import Any

from watchword.sandbox import company

from .access import ACCOUNT_ID, DEPOT_SITE_ID, OFFICE_SITE_ID, Row
from .clock import DAY, ago

SITES = {OFFICE_SITE_ID: "Head office", DEPOT_SITE_ID: "Depots"}
GROUPS = {
    "2100000000000000201": ("Laptops", OFFICE_SITE_ID),
    "2100000000000000202": ("Servers", OFFICE_SITE_ID),
    "2100000000000000203": ("Depot terminals", DEPOT_SITE_ID),
}
LAPTOPS, SERVERS, TERMINALS = GROUPS
OS_NAMES = {"windows": "Windows 11 Enterprise", "macos": "macOS", "linux": "Ubuntu"}
TERMINAL_HOSTS = tuple(
    company.Host(f"DEPOT-{number:02}", f"192.0.2.{100 + number}", "windows", "desktop")
    for number in range(1, 41)
)

DUMPER = "lsadump64.exe"
DUMPER_PATH = rf"C:\Users\{company.INCIDENT.user.account}\AppData\Local\Temp\{DUMPER}"
STORYLINE = "7C41E09A5B2D83F6"
ANALYST = company.PEOPLE[6]
SERVICE_USER = "watchword"
ACTIVITY_TYPES = {
    19: "New malicious threat not mitigated",
    47: "Agent action requested",
    3001: "Added exclusion",
    3002: "Deleted exclusion",
    3003: "Added blocklist entry",
    3004: "Deleted blocklist entry",
}

CVES = (
    ("CVE-2023-38831", "WinRAR", "RARLAB", "6.22", "6.23", "HIGH", 7.8, company.HOSTS[0]),
    ("CVE-2024-6387", "OpenSSH", "OpenBSD", "9.6p1", "9.8p1", "HIGH", 8.1, company.HOSTS[12]),
    ("CVE-2021-44228", "Log4j", "Apache", "2.14.1", "2.17.1", "CRITICAL", 10.0, company.HOSTS[15]),
    (
        "CVE-2024-43451",
        "Windows Server",
        "Microsoft",
        "20348.2762",
        "20348.2849",
        "MEDIUM",
        6.5,
        company.HOSTS[9],
    ),
    ("CVE-2024-6387", "OpenSSH", "OpenBSD", "9.5p1", "9.8p1", "HIGH", 8.1, company.HOSTS[8]),
)


def digest(text: str) -> str:
    return hashlib.sha1(text.encode(), usedforsecurity=False).hexdigest()


def _directory_fields(host: company.Host) -> Row:
    """No field says that a host is a domain controller. Only its place in the directory does."""
    if host.os != "windows":
        return {"computerDistinguishedName": None, "computerMemberOf": []}
    unit = "OU=Domain Controllers" if host.kind == "domain_controller" else "CN=Computers"
    domain = ",".join(f"DC={label}" for label in host.fqdn.split(".")[1:])
    return {"computerDistinguishedName": f"CN={host.name},{unit},{domain}", "computerMemberOf": []}


class Fleet:
    def __init__(self) -> None:
        self._numbers = itertools.count(2200000000000000001)
        self.agents = [self._agent(host) for host in (*company.HOSTS, *TERMINAL_HOSTS)]
        self.threats = [
            self._threat(company.INCIDENT.host, DUMPER, "Infostealer", active=True),
            self._threat(company.HOSTS[7], "pdf-converter-setup.exe", "PUA", active=False),
        ]
        self.accounts = [self.record(id=ACCOUNT_ID, name=company.NAME, state="active")]
        self.sites = [self._scope(key, name, siteId=key) for key, name in SITES.items()]
        self.groups = [
            self._scope(key, name, siteId=site, groupId=key, type="static")
            for key, (name, site) in GROUPS.items()
        ]
        self.tags = [self.record(key="tier", value=value) for value in ("critical", "standard")]
        self.rules = [
            self._rule("Credential dumping tool", "events", "tgt.process.name contains 'lsadump'"),
            self._rule("Logins from a new country", "scheduled", "event.type='Login'"),
        ]
        self.rule_alerts = [self._rule_alert(self.rules[0], self.agents[0])]
        self.exclusions = [self.record(type="path", osType="windows", value="D:\\SQL\\Data\\")]
        self.blocklist = [self.record(type="black_hash", osType="windows", value=digest("miner"))]
        self.iocs = [self.ioc(type="IPV4", value=company.INCIDENT.attacker_ip, source="SOC")]
        self.scripts = [self.record(scriptName="Collect autoruns", scriptType="action", osTypes=["windows"])]
        self.users = [self.record(fullName=ANALYST.name, email=ANALYST.email, twoFaEnabled=True)]
        self.service_users = [self.record(name=SERVICE_USER, apiToken={"expiresAt": ago(-90 * DAY)})]
        self.risks = [self._risk(*cve) for cve in CVES]
        self.notes: list[Row] = []
        self.tasks: list[Row] = []
        self.activities: list[Row] = []
        for threat in self.threats:
            found = f"Threat detected: {threat['threatInfo']['threatName']}."
            activity = self.log(19, found, threat["agentRealtimeInfo"]["agentId"], threat["id"])
            activity["createdAt"] = threat["threatInfo"]["createdAt"]
        self.log_listing("Added", self.exclusions[0], ANALYST.name, ANALYST.email)["createdAt"] = ago(DAY)

    def record(self, **fields: Any) -> Row:
        return {"id": str(next(self._numbers)), "createdAt": ago(), "updatedAt": ago(), **fields}

    def ioc(self, **fields: Any) -> Row:
        return {"uuid": digest(str(next(self._numbers)))[:32], "uploadTime": ago(), **fields}

    def log(self, kind: int, text: str, agent_id: str | None, threat_id: str | None = None) -> Row:
        fields = {"agentId": agent_id, "threatId": threat_id, "userEmail": None}
        self.activities.append(self.record(activityType=kind, primaryDescription=text, **fields))
        return self.activities[-1]

    def log_listing(self, deed: str, entry: Row, user: str = SERVICE_USER, email: str | None = None) -> Row:
        """`deed` is Added or Deleted, and `entry` an exclusion or a blocked hash."""
        noun = "blocklist entry" if entry["type"] == "black_hash" else "exclusion"
        kind = next(key for key, action in ACTIVITY_TYPES.items() if action == f"{deed} {noun}")
        value = entry.get("value") or entry.get("sha256Value")
        activity = self.log(kind, f"The user {user} {deed.lower()} the {noun} {value}.", None)
        activity["userEmail"] = email
        return activity

    def agent_of(self, host: company.Host) -> Row:
        return next(agent for agent in self.agents if agent["computerName"] == host.name)

    def _agent(self, host: company.Host) -> Row:
        group = {"laptop": LAPTOPS, "desktop": TERMINALS}.get(host.kind, SERVERS)
        group_name, site = GROUPS[group]
        infected, is_silent = host == company.INCIDENT.host, host == company.SILENT_HOST
        return self.record(
            uuid=digest(host.name)[:32],
            computerName=host.name,
            domain=company.NETBIOS_NAME,
            osType=host.os,
            osName=OS_NAMES[host.os],
            machineType="server" if group == SERVERS else host.kind,
            lastLoggedInUserName=host.user.account if host.user else "",
            lastIpToMgmt=host.ip,
            externalIp="198.51.100.1",
            networkInterfaces=[{"name": "Ethernet", "inet": [host.ip]}],
            networkStatus="connected",
            operationalState="na",
            mitigationMode="detect" if infected else "protect",
            scanStatus="finished",
            agentVersion="24.1.5.277",
            infected=infected,
            activeThreats=int(infected),
            isActive=not is_silent,
            isUpToDate=True,
            isDecommissioned=False,
            isUninstalled=False,
            isPendingUninstall=False,
            lastActiveDate=ago(company.SILENT_DAYS * DAY if is_silent else 1),
            licenseKey=f"simulated-licence-{host.name}",
            tags={"sentinelone": []},
            activeDirectory=_directory_fields(host),
            accountId=ACCOUNT_ID,
            siteId=site,
            siteName=SITES[site],
            groupId=group,
            groupName=group_name,
        )

    def _threat(self, host: company.Host, name: str, kind: str, *, active: bool) -> Row:
        agent = self.agent_of(host)
        return {
            "id": str(next(self._numbers)),
            "agentRealtimeInfo": {
                "agentId": agent["id"],
                "agentUuid": agent["uuid"],
                "agentComputerName": host.name,
                "agentOsType": host.os,
                "agentMachineType": agent["machineType"],
                **{key: agent[key] for key in ("accountId", "siteId", "groupId")},
            },
            "agentDetectionInfo": {"agentUuid": agent["uuid"]},
            "threatInfo": {
                "threatName": name,
                "filePath": DUMPER_PATH if active else rf"C:\Users\Public\Downloads\{name}",
                "sha1": digest(name),
                "storyline": STORYLINE if active else digest(name)[:16].upper(),
                "classification": kind,
                "confidenceLevel": "malicious" if active else "suspicious",
                "processUser": host.user.logon if host.user else None,
                "mitigationStatus": "not_mitigated" if active else "mitigated",
                "incidentStatus": "unresolved" if active else "resolved",
                "analystVerdict": "undefined" if active else "true_positive",
                "externalTicketId": None,
                "createdAt": ago(company.INCIDENT.minutes_ago if active else 3 * DAY),
            },
        }

    def _scope(self, key: str, name: str, **fields: Any) -> Row:
        token = f"simulated-registration-{key}"
        return self.record(id=key, name=name, accountId=ACCOUNT_ID, registrationToken=token, **fields)

    def _rule(self, name: str, kind: str, query: str) -> Row:
        return self.record(name=name, queryType=kind, s1ql=query, severity="High", status="Active")

    def _rule_alert(self, rule: Row, agent: Row) -> Row:
        return {
            "alertInfo": {
                "alertId": str(next(self._numbers)),
                "createdAt": ago(company.INCIDENT.minutes_ago),
                "incidentStatus": "Unresolved",
                "analystVerdict": "Undefined",
            },
            "ruleInfo": {"name": rule["name"], "severity": rule["severity"]},
            "agentDetectionInfo": {"uuid": agent["uuid"], "siteId": agent["siteId"]},
        }

    def _risk(
        self,
        cve: str,
        application: str,
        vendor: str,
        version: str,
        _fixed_in: str,
        severity: str,
        score: float,
        host: company.Host,
    ) -> Row:
        return self.record(
            cveId=cve,
            applicationId=str(next(self._numbers)),
            applicationName=application,
            applicationVendor=vendor,
            applicationVersion=version,
            severity=severity,
            nvdBaseScore=str(score),
            endpointId=self.agent_of(host)["id"],
            endpointName=host.name,
            osType=host.os,
        )
