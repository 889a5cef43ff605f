"""What agents and cloud scans report about the simulated company, keyed by the path that searches it."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta

from watchword import Json
from watchword.sandbox import company
from watchword.sandbox.company import INCIDENT, Host

from ..periods import stamp

CLOUD_HOSTS = [host for host in company.HOSTS if host.kind == "cloud"]
# Package, installed version, fixed version, CVE, severity, CVSS score.
VULNERABILITIES = [
    ("openssh-server", "1:8.9p1-3", "1:8.9p1-3ubuntu0.10", "CVE-2024-6387", "High", 8.1),
    ("curl", "7.81.0-1", "7.81.0-1ubuntu1.14", "CVE-2023-38545", "Critical", 9.8),
    ("openssl", "3.0.2-0ubuntu1", "3.0.2-0ubuntu1.8", "CVE-2023-0286", "High", 7.4),
]
CONTROLS = [
    (
        "lacework-global-50",
        "Block public access to every bucket",
        "larkspur-manifests",
        "NonCompliant",
        "High",
    ),
    ("lacework-global-50", "Block public access to every bucket", "larkspur-backups", "Compliant", "High"),
    ("lacework-global-39", "Require MFA of console users", INCIDENT.user.cloud_arn, "NonCompliant", "High"),
    ("lacework-global-53", "Keep CloudTrail on in all regions", "larkspur-trail", "Compliant", "Medium"),
]

Rows = Iterator[tuple[str, Json]]


def machine_id(host: Host) -> int:
    return 7001 + CLOUD_HOSTS.index(host)


def company_telemetry(now: datetime) -> dict[str, list[Json]]:
    seen = now - timedelta(hours=3)
    moment = stamp(seen)
    tables = defaultdict(list)
    for host in CLOUD_HOSTS:
        for path, row in (*_host(host), *_workloads(host), *_vulnerabilities(host)):
            tables[path].append({"startTime": moment, "endTime": stamp(seen + timedelta(hours=1))} | row)
    for path, row in _cloud():
        tables[path].append({"startTime": moment} | row)
    for minutes, call in ((31, "ConsoleLogin"), (44, "CreateAccessKey")):
        for path, row in _trail(call, now - timedelta(minutes=INCIDENT.minutes_ago - minutes)):
            tables[path].append(row)
    change = {"eventName": "Policy Updated", "userAction": "Disabled policy lacework-global-12"}
    tables["AuditLogs"].append({"createdTime": moment, "userName": company.PEOPLE[6].email, **change})
    return dict(tables)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _host(host: Host) -> Rows:
    mid = {"mid": machine_id(host)}
    named = mid | {"hostname": host.name}
    tags = {"Account": company.CLOUD_ACCOUNT_ID, "InstanceId": f"i-{_digest(host.name)[:17]}", "Env": "prod"}
    file = mid | {"filePath": "/etc/ssh/sshd_config", "filedataHash": _digest(host.ip), "size": 3254}
    yield "Entities/Machines", named | {"primaryIpAddr": host.ip, "machineTags": tags}
    yield (
        "Entities/MachineDetails",
        named | {"os": "Ubuntu", "osVersion": "22.04", "kernel": "Linux", "tags": tags},
    )
    yield "Entities/InternalIPAddresses", mid | {"ipAddr": host.ip}
    yield (
        "Entities/NetworkInterfaces",
        mid | {"name": "eth0", "hwAddr": "00:00:5e:00:53:01", "ipAddr": host.ip},
    )
    yield "Entities/Users", mid | {"username": "deploy", "uid": 1001, "primaryGroupName": "deploy"}
    yield "Entities/Files", file
    yield "Entities/NewFileHashes", {"filedataHash": file["filedataHash"]}
    yield "AgentInfo", named | {"ipAddr": host.ip, "agentVersion": "7.4.0", "status": "ACTIVE", "os": "Linux"}
    yield "Activities/ChangedFiles", file
    yield "Activities/DNSs", mid | {"fqdn": "mirror0.packages.example", "hostIpAddr": "203.0.113.10"}
    login = {"username": "deploy", "activityType": "LOGIN", "sourceIpAddr": company.HOSTS[2].ip}
    yield "Activities/UserLogins", mid | login
    flow = {"src_ip_addr": host.ip, "dst_ip_addr": "203.0.113.10", "dst_port": 443, "protocol": "TCP"}
    yield "Activities/Connections", {"srcEntityId": mid, "endpointDetails": [flow], "numConns": 14}
    instance = {"resourceType": "ec2:instance", "resourceId": tags["InstanceId"], "service": "ec2"}
    yield "Inventory", _resource(instance, "describe-instances", {"PrivateIpAddress": host.ip})


def _workloads(host: Host) -> Rows:
    mid, command = {"mid": machine_id(host)}, f"nginx -c /etc/nginx/{host.name}.conf"
    pod, image = {"podName": f"tracking-{host.name}"}, {"imageId": f"sha256:{_digest('tracking')}"}
    process = {"pid": 812, "ppid": 1, "username": "www-data", "filePath": "/usr/sbin/nginx"}
    yield "Entities/Applications", mid | {"appName": "nginx", "exePath": "/usr/sbin/nginx"}
    yield "Entities/Processes", mid | process | {"cmdlineHash": _digest(command)[:32]}
    yield "Entities/CommandLines", {"cmdline": command, "cmdlineHash": _digest(command)[:32]}
    yield "Entities/Containers", mid | pod | image | {"containerName": "tracking"}
    yield "Entities/Images", mid | image | {"repo": "larkspur/tracking", "tag": "2.14.0"}
    yield "Entities/K8sPods", mid | pod | {"primaryIpAddr": host.ip}


def _vulnerabilities(host: Host) -> Rows:
    for package, version, fixed, cve, severity, score in VULNERABILITIES:
        vulnerability: Json = {"vulnId": cve, "severity": severity}
        assessed = vulnerability | {
            "status": "Active",
            "featureKey": {"name": package, "namespace": "ubuntu:22.04", "version_installed": version},
            "fixInfo": {"fix_available": "1", "fixed_version": fixed},
        }
        observed = vulnerability | {
            "packageName": package,
            "fixVersion": fixed,
            "fixable": 1,
            "cvssScore": score,
        }
        exposure = {"hostName": host.name, "internetExposed": int(host.name.startswith("web"))}
        yield "Entities/Packages", {"mid": machine_id(host), "packageName": package, "version": version}
        yield (
            "Vulnerabilities/Hosts",
            assessed | {"mid": machine_id(host), "evalCtx": {"hostname": host.name}},
        )
        yield "VulnerabilityObservations/Hosts", observed | exposure
        if host == CLOUD_HOSTS[0]:
            image = {"imageId": f"sha256:{_digest('tracking')}"}
            yield "Vulnerabilities/Containers", assessed | image
            yield "VulnerabilityObservations/Images", observed | image | {"activeContainerCount": 4}


def _resource(identity: Json, call: str, configuration: Json) -> Json:
    account = {"accountID": company.CLOUD_ACCOUNT_ID, "accountAlias": company.CLOUD_ACCOUNT_ALIAS}
    place = {"csp": "AWS", "resourceRegion": company.CLOUD_REGION, "cloudDetails": account}
    return identity | place | {"apiKey": call, "resourceConfig": configuration}


def _cloud() -> Rows:
    for name, is_public in (("larkspur-manifests", True), ("larkspur-backups", False)):
        bucket = {"resourceType": "s3:bucket", "resourceId": name, "service": "s3"}
        yield "Inventory", _resource(bucket, "get-bucket-policy-status", {"IsPublic": is_public})
    for control, title, resource, status, severity in CONTROLS:
        result = {"id": control, "recommendation": title, "status": status, "severity": severity}
        account = {"AccountId": company.CLOUD_ACCOUNT_ID}
        yield "Configs/ComplianceEvaluations", result | {"resource": resource, "account": account}


def _trail(call: str, moment: datetime) -> Rows:
    when = {"startTime": stamp(moment), "eventType": "CloudTrailDefaultAlert"}
    event = {
        "eventName": call,
        "sourceIPAddress": INCIDENT.attacker_ip,
        "userIdentity": {"arn": INCIDENT.user.cloud_arn},
    }
    entities = {"API": [{"KEY": {"api": call}}], "CT_User": [{"KEY": {"username": INCIDENT.user.account}}]}
    yield "Events", when | {"eventCount": 1, "srcEvent": {"event": event}}
    yield "CloudActivities", when | {"eventActor": "Aws", "eventMap": entities}
