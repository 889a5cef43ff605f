"""The simulated company's integrations, rules and policies, keyed by the path that lists them."""

import copy
from dataclasses import dataclass, field

from watchword import Json
from watchword.sandbox import Refusal, company

from .telemetry import CONTROLS, VULNERABILITIES

EXTERNAL_ID = "simulated-external-id-5f2c91"
SLACK_URL = "https://hooks.chat.example/services/simulated-7d41b8"
SIGN_INS_QUERY = (
    "{ source { CloudTrailRawEvents } filter { EVENT_NAME = 'ConsoleLogin' } return { EVENT_TIME, EVENT } }"
)


@dataclass
class Collection:
    id_field: str
    rows: list[Json] = field(default_factory=list)
    created: int = 0

    def get(self, row_id: str) -> Json:
        for row in self.rows:
            if row[self.id_field] == row_id:
                return row
        raise Refusal(404, f"Nothing has the {self.id_field} {row_id}")

    def add(self, body: Json) -> Json:
        if any(row[self.id_field] == body.get(self.id_field) for row in self.rows):
            raise Refusal(409, f"That {self.id_field} is taken")
        self.created += 1
        self.rows.append({self.id_field: f"LARKSPUR_{self.created:08X}", **copy.deepcopy(body)})
        return self.rows[-1]


def company_configuration() -> dict[str, Collection]:
    collections = {}
    for path, (id_field, rows) in (_integrations() | _rules() | _policies()).items():
        collections[path] = Collection(id_field)
        for row in rows:
            collections[path].add(row)
    return collections


def _integration(name: str, kind: str, data: Json) -> Json:
    return {"name": name, "type": kind, "enabled": 1, "isOrg": 0, "state": {"ok": True}, "data": data}


def _integrations() -> dict[str, tuple[str, list[Json]]]:
    role = {"roleArn": f"arn:aws:iam::{company.CLOUD_ACCOUNT_ID}:role/audit", "externalId": EXTERNAL_ID}
    aws = {"awsAccountId": company.CLOUD_ACCOUNT_ID, "crossAccountCredentials": role}
    azure = {
        "tenantId": "larkspur",
        "credentials": {"clientId": "audit", "clientSecret": "simulated-azure-93ae"},
    }
    registry = {
        "registryType": "V2_REGISTRY",
        "registryDomain": f"registry.{company.DOMAIN}",
        "credentials": {"username": "scanner", "password": "simulated-registry-1b6d"},
    }
    accounts = [
        _integration(company.CLOUD_ACCOUNT_ALIAS, "AwsCfg", aws),
        _integration("office", "AzureCfg", azure),
    ]
    channels = [
        _integration("Security chat", "SlackChannel", {"slackUrl": SLACK_URL}),
        _integration("Security mail", "EmailUser", {"channelProps": {"recipients": f"soc@{company.DOMAIN}"}}),
    ]
    token = {"accessToken": "5151a7ed0a9e4700c0ffee", "tokenAlias": "prod", "tokenEnabled": "1", "props": {}}
    return {
        "CloudAccounts": ("intgGuid", accounts),
        "AlertChannels": ("intgGuid", channels),
        "ContainerRegistries": ("intgGuid", [_integration("Images", "ContVulnCfg", registry)]),
        "AgentAccessTokens": ("accessToken", [token]),
    }


def _rules() -> dict[str, tuple[str, list[Json]]]:
    def rule(name: str, kind: str, **filters: Json) -> Json:
        named = {"name": name, "enabled": 1, **filters}
        return {"type": kind, "filters": named, "intgGuidList": ["LARKSPUR_00000001"]}

    template = {"name": "Violation", "eventName": "Sign-in", "subject": "Sign-in", "description": "A sign-in"}
    profile = {"alertProfileId": "LARKSPUR_SIGN_INS", "extends": "LW_CloudTrail_Alerts", "alerts": [template]}
    schedule = {"name": "Weekly CIS", "type": "Compliance", "format": "pdf", "frequency": "weekly"}
    users = [
        {
            "name": person.name,
            "email": person.email,
            "type": "StandardUser",
            "userEnabled": 1,
            "userGroups": [],
        }
        for person in company.PEOPLE
        if person.department in ("Security", "Engineering")
    ]
    return {
        "AlertRules": ("mcGuid", [rule("Urgent to chat", "Event", severity=[1, 2])]),
        "ReportRules": ("mcGuid", [rule("Weekly summary", "Report")]),
        "DataExportRules": ("mcGuid", [rule("Archive", "Dataexport")]),
        "AlertProfiles": ("alertProfileId", [profile]),
        "ReportConfigurations": ("reportConfigGuid", [schedule]),
        "ResourceGroups": (
            "resourceGroupGuid",
            [{"name": "Production", "resourceType": "AWS", "enabled": 1}],
        ),
        "TeamUsers": ("userGuid", users),
    }


def _policies() -> dict[str, tuple[str, list[Json]]]:
    titles = {control: (title, severity) for control, title, _, _, severity in CONTROLS}
    policies = [
        {
            "policyId": control,
            "title": title,
            "severity": severity.lower(),
            "enabled": True,
            "tags": ["domain:AWS"],
        }
        for control, (title, severity) in titles.items()
    ]
    exception = {
        "policyId": "lacework-global-50",
        "description": "The public website",
        "constraints": [{"fieldKey": "resourceNames", "fieldValues": ["larkspur-www"]}],
    }
    accepted = {
        "exceptionName": "Build hosts",
        "exceptionType": "Host",
        "exceptionReason": "Accepted Risk",
        "resourceScope": {"hostname": ["build-01"]},
        "vulnerabilityCriteria": {"cve": [VULNERABILITIES[2][3]]},
    }
    gate = {"policyName": "No critical CVEs", "policyType": "CVE", "severity": "Critical", "state": 1}
    columns = [{"name": name, "dataType": "String"} for name in ("EVENT_TIME", "EVENT_NAME", "EVENT")]
    return {
        "Policies": ("policyId", policies),
        "Exceptions": ("exceptionId", [exception]),
        "Queries": ("queryId", [{"queryId": "Larkspur_SignIns", "queryText": SIGN_INS_QUERY}]),
        "Datasources": ("name", [{"name": "CloudTrailRawEvents", "resultSchema": columns}]),
        "VulnerabilityExceptions": ("exceptionGuid", [accepted]),
        "VulnerabilityPolicies": ("policyGuid", [gate]),
    }
