"""Hyperautomation, whose errors have a shape of their own."""

import io
import json
import zipfile
from functools import partial

from watchword.sandbox import Request, Response

from .access import ACCOUNT_ID, MANAGEMENT, OFFICE_SITE_ID, Route, Row
from .clock import ago
from .findings import stable_uuid

BASE = f"{MANAGEMENT}/hyper-automate/api"
SCOPES = {"accountIds": ACCOUNT_ID, "siteIds": OFFICE_SITE_ID}


class Workflows:
    def __init__(self) -> None:
        self.rows: list[Row] = []
        steps = ["singularity_response_trigger", "http_request", "http_request", "send_email"]
        self.add("Page the on-call analyst", "active", steps)
        self.add("Weekly agent report", "draft", ["scheduled_trigger", "send_email"])

    def routes(self) -> list[Route]:
        return [
            ("GET", f"{BASE}/v1/workflows", self.list_workflows),
            ("GET", f"{BASE}/v1/workflows/single/{{id}}/{{version}}", self.get),
            ("DELETE", f"{BASE}/v1/workflows/{{id}}", self.delete),
            ("POST", f"{BASE}/v1/workflows/archive", lambda _: _problem(500, "Server error")),
            ("POST", f"{BASE}/public/workflows/{{id}}/deactivate", partial(self.set_state, "deactivated")),
            (
                "POST",
                f"{BASE}/public/workflows/{{id}}/{{version}}/activation",
                partial(self.set_state, "active"),
            ),
            ("POST", f"{BASE}/v1/workflows/{{id}}/publish", partial(self.set_state, "inactive")),
            ("GET", f"{BASE}/public/workflow-import-export/export/{{id}}/{{version}}", self.export_version),
            ("POST", f"{BASE}/public/workflow-import-export/import", self.import_workflow),
            ("GET", f"{BASE}/public/workflow-import-export/export", self.export),
        ]

    def add(self, name: str, state: str, steps: list[str]) -> Row:
        workflow: Row = {
            "id": stable_uuid(f"{name} {len(self.rows)}"),
            "version_id": stable_uuid(f"{name} {len(self.rows)} version"),
            "name": name,
            "state": state,
            "status": "idle",
            "scope_level": "site",
            "scope_id": OFFICE_SITE_ID,
            "site_name": "Head office",
            "version_count": 1,
            **dict.fromkeys(("created_at", "updated_at"), ago()),
        }
        actions = [
            {"type": step, **({"integration_id": "pager"} if step == "http_request" else {})}
            for step in steps
        ]
        self.rows.append({"id": workflow["id"], "workflow": workflow, "actions": actions})
        return workflow

    def list_workflows(self, request: Request) -> Row | Response:
        query = request.query
        if " " in query.get("name__contains", ""):
            return _problem(502, "Bad gateway")
        rows = sorted(
            self.rows if query.get("siteIds", OFFICE_SITE_ID) == OFFICE_SITE_ID else [],
            key=lambda row: row["workflow"][query.get("sortBy", "updated_at")],
            reverse=query.get("sortOrder") != "asc",
        )
        chosen = rows[int(query.get("skip", 0)) :][: int(query.get("limit", 10))]
        return {"data": chosen, "pagination": {"totalItems": len(rows)}}

    def get(self, request: Request) -> Row | Response:
        row = self._find(request)
        if row is None or row["workflow"]["version_id"] != request.params["version"]:
            return _problem(404, "Object not found")
        return {**row["workflow"], "actions": row["actions"]}

    def delete(self, request: Request) -> Response | None:
        if not SCOPES.keys() & request.query.keys():
            return _problem(403, "Insufficient permissions")
        row = self._find(request)
        if row is None or not _in_scope(request):
            return _problem(404, "Object not found")
        if row["workflow"]["state"] == "active":
            return _problem(400, "Active workflows cannot be archived")
        self.rows.remove(row)
        return None

    def set_state(self, state: str, request: Request) -> Response | None:
        if not SCOPES.keys() & request.query.keys():
            return _problem(403, "Insufficient permissions")
        row = self._find(request)
        if row is None or not _in_scope(request):
            return _problem(404, "Object not found")
        workflow = row["workflow"]
        if request.params.get("version", workflow["version_id"]) != workflow["version_id"]:
            return _problem(404, "Object not found")
        # Publishing only shares a draft.
        if state != "inactive" or workflow["state"] == "draft":
            workflow["state"] = state
        return None

    def import_workflow(self, request: Request) -> Row | Response:
        if not _in_scope(request):
            return _problem(403, "Insufficient permissions")
        given = request.json.get("data", {})
        steps = given.get("actions", [])
        if "name" not in given or not all({"action", "export_id"} <= step.keys() for step in steps):
            return _problem(422, [{"loc": ["body", "data"], "msg": "Field required", "type": "missing"}])
        workflow = self.add(given["name"], "draft", [])
        self.rows[-1]["actions"] = [step["action"] for step in steps]
        return workflow

    def export(self, request: Request) -> Response:
        wanted = request.query.get("workflow_ids")
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for row in self.rows:
                if wanted is None or row["id"] in wanted.split(","):
                    text = json.dumps(_definition(row))
                    archive.writestr(zipfile.ZipInfo(f"{row['id']}.json"), text, zipfile.ZIP_DEFLATED)
        return Response.content(buffer.getvalue(), "application/zip")

    def export_version(self, request: Request) -> Row | Response:
        row = self._find(request)
        if row is None or row["workflow"]["version_id"] != request.params["version"]:
            return _problem(404, "Object not found")
        return _definition(row)

    def _find(self, request: Request) -> Row | None:
        return next((row for row in self.rows if row["id"] == request.params["id"]), None)


def _definition(row: Row) -> Row:
    steps = [{"action": action, "export_id": number} for number, action in enumerate(row["actions"])]
    return {"name": row["workflow"]["name"], "description": "", "actions": steps}


def _in_scope(request: Request) -> bool:
    return any(request.query.get(key) == value for key, value in SCOPES.items())


def _problem(status: int, detail: object) -> Response:
    return Response.json({"detail": detail}, status)
