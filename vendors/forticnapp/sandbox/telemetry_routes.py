"""The simulated tenant's searches, scans, LQL and reports."""

import csv
import html
import io
import re
from datetime import timedelta

from watchword import Json
from watchword.sandbox import Refusal, Request, Response, route

from .base import API, BaseTenant
from .searching import parse_period, search, within
from .telemetry import VULNERABILITIES

ANY_LENGTH = ("AuditLogs", "CloudActivities", "Inventory")
# The bytes above 127 let a client show that it kept a binary reply intact.
PDF = b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n1 0 obj<</Type/Catalog>>endobj\ntrailer<</Root 1 0 R>>\n%%EOF\n"
LQL = re.compile(
    r"\w*\s*\{\s*source\s*\{\s*CloudTrailRawEvents\s*\}"
    r"(?:\s*filter\s*\{\s*(?P<column>\w+)\s*=\s*'(?P<value>[^']*)'\s*\})?"
    r"\s*return\s*\{(?P<columns>[\w\s,]+)\}\s*\}"
)


class TelemetryRoutes(BaseTenant):
    @route("POST", f"{API}/{{table:path}}/search")
    def search_table(self, request: Request) -> Json:
        table, body = request.params["table"], request.json
        rows = self.account(request).telemetry.get(table)
        if rows is None:
            raise Refusal(404, f"Nothing at {request.path}")
        if table == "Inventory" and not (body.get("csp") or body.get("dataset")):
            raise Refusal(400, "csp is required")
        if not body.get("csp", body.get("dataset", "AWS")).upper().startswith("AWS"):
            return None
        if not table.startswith("VulnerabilityObservations"):
            start, end = parse_period(body.get("timeFilter", {}), self.now, limited=table not in ANY_LENGTH)
            too_short = table == "Entities/Containers" and end - start < timedelta(hours=1)
            rows = [] if too_short else within(rows, start, end)
        return self.paged(request, search(rows, body))

    @route("GET", f"{API}/AuditLogs")
    @route("GET", f"{API}/CloudActivities")
    def list_table(self, request: Request) -> Json:
        rows = self.account(request).telemetry[request.path.removeprefix(f"{API}/")]
        return self.paged(request, within(rows, *parse_period(request.query, self.now, limited=False)))

    @route("GET", f"{API}/Configs/AzureSubscriptions")
    def azure_subscriptions(self, request: Request) -> Json:
        accounts = self.account(request).configuration["CloudAccounts"].rows
        tenants = [row["data"].get("tenantId") for row in accounts if row["type"] == "AzureCfg"]
        return {"data": [{"tenant": tenant, "subscriptions": []} for tenant in tenants]}

    @route("GET", f"{API}/Configs/GcpProjects")
    def gcp_projects(self, request: Request) -> Json:
        accounts = self.account(request).configuration["CloudAccounts"].rows
        return {
            "data": [{"projects": [row["data"].get("id")]} for row in accounts if row["type"] == "GcpCfg"]
        }

    @route("GET", f"{API}/Inventory/scan")
    def inventory_scan(self, request: Request) -> Json:
        is_running = request.query["csp"] in self.account(request).inventory_scans
        return {"data": {"status": "scanning" if is_running else "available"}}

    @route("POST", f"{API}/Inventory/scan")
    def start_inventory_scan(self, request: Request) -> Json:
        running = self.account(request).inventory_scans
        if request.query["csp"] in running:
            raise Refusal(429, "A scan is running", {"RateLimit-Reset": "3600"})
        running.add(request.query["csp"])
        return self.inventory_scan(request)

    @route("POST", f"{API}/Vulnerabilities/Containers/scan")
    def start_image_scan(self, request: Request) -> Json:
        return {"data": self.account(request).image_scans.add({"status": "scanning"})}

    @route("GET", f"{API}/Vulnerabilities/Containers/scan/{{requestId}}")
    def image_scan(self, request: Request) -> Json:
        return {
            "data": self.account(request).image_scans.get(request.params["requestId"])
            | {"status": "completed"}
        }

    @route("POST", f"{API}/Vulnerabilities/SoftwarePackages/scan")
    def scan_packages(self, request: Request) -> Json:
        found = [
            {"osPkgInfo": given, "vulnId": cve, "severity": severity, "fixInfo": {"fixedVersion": fixed}}
            for given in request.json["osPkgInfoList"]
            for package, version, fixed, cve, severity, _ in VULNERABILITIES
            if (given.get("pkg"), given.get("pkgVer")) == (package, version)
        ]
        return {"data": found}

    @route("POST", f"{API}/Queries/validate")
    def validate_query(self, request: Request) -> Json:
        columns = _parse_lql(request.json["queryText"])["columns"].replace(",", " ").split()
        return {"data": request.json | {"resultSchema": [{"name": name} for name in columns]}}

    @route("POST", f"{API}/Queries/execute")
    @route("POST", f"{API}/Queries/{{queryId}}/execute")
    def run_query(self, request: Request) -> Json:
        account, body = self.account(request), request.json or {}
        saved = request.params and account.configuration["Queries"].get(request.params["queryId"])
        query = _parse_lql((saved or body["query"])["queryText"])
        given = {argument.get("name"): argument.get("value") for argument in body.get("arguments", ())}
        period = {"startTime": given.get("StartTimeRange", ""), "endTime": given.get("EndTimeRange", "")}
        rows = [
            {"EVENT_TIME": row["startTime"], "EVENT_NAME": event["eventName"], "EVENT": event}
            for row in within(account.telemetry["Events"], *parse_period(period, self.now, limited=False))
            if (event := row["srcEvent"]["event"])
        ]
        rows = [row for row in rows if not query["column"] or row.get(query["column"]) == query["value"]]
        rows = search(rows, {"returns": query["columns"].replace(",", " ").split()})
        return {"data": rows[: body.get("options", {}).get("limit")]}

    @route("GET", f"{API}/Reports")
    @route("POST", f"{API}/ReportConfigurations/{{guid}}/generate")
    def report(self, request: Request) -> Json:
        results = [
            {"REC_ID": row["id"], "TITLE": row["recommendation"], "STATUS": row["status"]}
            for row in self.account(request).telemetry["Configs/ComplianceEvaluations"]
            if row["status"] in request.query.get("status", row["status"]).split(",")
            and row["severity"].lower() in request.query.get("severity", row["severity"]).lower().split(",")
        ]
        table = io.StringIO()
        csv.writer(table).writerows([["REC_ID", "TITLE", "STATUS"], *(row.values() for row in results)])
        return {
            "json": {"data": [{"reportType": request.query.get("reportType"), "recommendations": results}]},
            "csv": Response.content(table.getvalue(), "text/csv"),
            "html": Response.content(f"<html><pre>{html.escape(table.getvalue())}</pre></html>", "text/html"),
            "pdf": Response.content(PDF, "application/pdf"),
        }[request.query.get("format", "pdf")]

    @route("GET", f"{API}/TemplateFiles/{{name}}")
    def template_file(self, request: Request) -> Response:
        template = Response.json(
            {"Description": f"Simulated {request.params['name']} stack", "Resources": {}}
        )
        return Response.content(template.body, "application/octet-stream")


def _parse_lql(text: str) -> re.Match[str]:
    if query := LQL.fullmatch(text.strip()):
        return query
    raise Refusal(
        400, "The simulated tenant only runs LQL on CloudTrailRawEvents with at most one `=` filter"
    )
