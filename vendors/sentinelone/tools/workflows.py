"""Hyperautomation workflows."""

import asyncio
import base64
import json
import re
from typing import Annotated, Literal

from watchword import MASK, Api, Arg, Blob, Json, Reply, Result, ToolError, dig, run_work, tool

from ..safety.limits import hold_to_limit
from . import workflow_archive
from .arguments import parsed_object
from .console import MANAGEMENT, unexpected

WORKFLOWS = f"{MANAGEMENT}/hyper-automate/api/v1/workflows"
TRANSFER = f"{MANAGEMENT}/hyper-automate/api/public/workflow-import-export"
PUBLIC_WORKFLOWS = f"{MANAGEMENT}/hyper-automate/api/public/workflows"
ZIP, ZIP_IN_BASE64 = "application/zip", "UEs"
TAGS = ["Hyperautomation"]
KEYWORDS = ["automation", "soar", "playbook"]
MAX_PAGE = 200
MAX_SEARCHED = 5000
SUMMARY_KEYS = {
    "revisionId": "version_id",
    "name": "name",
    "state": "state",
    "status": "status",
    "scopeLevel": "scope_level",
    "scopeId": "scope_id",
    "siteName": "site_name",
    "createdAt": "created_at",
    "updatedAt": "updated_at",
    "versionCount": "version_count",
}

WorkflowId = Annotated[str, Arg("From ha_list_workflows.")]
RevisionId = Annotated[str | None, Arg("One version of it. Default: the current one.")]
AccountIds = Annotated[str | None, Arg("The account's id. It wins over siteIds.")]
SiteIds = Annotated[str | None, Arg("Site ids, joined by commas.")]


@tool(
    tier="read",
    uses=[f"GET {WORKFLOWS}"],
    tags=TAGS,
    keywords="automation, soar, playbook, automated response, active, runbooks",
    camel_case=True,
)
async def ha_list_workflows(
    api: Api,
    *,
    limit: Annotated[int, Arg(f"Workflows per page, {MAX_PAGE} at most.", minimum=1)] = 50,
    skip: Annotated[int, Arg("Workflows to skip.", minimum=0)] = 0,
    site_ids: SiteIds = None,
    sort_by: Annotated[Literal["updated_at", "created_at", "name"], Arg("What to sort by.")] = "updated_at",
    sort_order: Annotated[Literal["asc", "desc"], Arg("The direction.")] = "desc",
) -> Result:
    """List Hyperautomation workflows with their state, triggers, action types and integrations."""
    limit = min(limit, MAX_PAGE)
    rows, total = await _page(
        api, limit, skip, sortBy=sort_by, sortOrder=sort_order, siteIds=site_ids or None
    )
    seen = skip + len(rows)
    more = bool(rows) and (len(rows) == limit if total is None else seen < total)
    data = {"workflows": [_summary(row) for row in rows], "totalItems": total, "skip": skip, "limit": limit}
    following = {"skip": seen} if more else None
    return Result(data, rows=len(rows), total=total, next_arguments=following)


@tool(
    tier="read",
    uses=[f"GET {WORKFLOWS}", f"GET {WORKFLOWS}/single/{{id}}/{{version}}"],
    tags=TAGS,
    keywords="automation, soar, playbook, logic, details, what it does",
    camel_case=True,
)
async def ha_get_workflow(
    api: Api,
    *,
    workflow_id: WorkflowId,
    revision_id: RevisionId = None,
) -> Reply:
    """Show one Hyperautomation workflow's definition, with all of its steps."""
    workflow_id = _checked_id("workflowId", workflow_id)
    revision_id = _checked_id("revisionId", revision_id or await _current_revision(api, workflow_id))
    return await api.request("GET", f"{WORKFLOWS}/single/{workflow_id}/{revision_id}")


@tool(tier="destructive", uses=[f"DELETE {WORKFLOWS}/{{id}}"], tags=TAGS, keywords=KEYWORDS, camel_case=True)
async def ha_delete_workflow(
    api: Api,
    *,
    workflow_ids: Annotated[list[str], Arg("From ha_list_workflows.", minItems=1)],
    account_ids: AccountIds = None,
    site_ids: SiteIds = None,
) -> Json:
    """Delete Hyperautomation workflows in a scope. Active ones need ha_deactivate_workflow first."""
    ids = list(dict.fromkeys(_checked_id("workflowIds", one) for one in workflow_ids))
    scope = _required_scope(account_ids, site_ids)
    hold_to_limit(api, len(ids), "workflows")
    if api.dry_run and len(ids) > 1:
        api.note(f"{len(ids)} workflows would be deleted, each by a request like this one.")
    outcomes: list[dict[str, str]] = []
    try:
        for workflow_id in ids:
            outcomes.append(await _delete(api, workflow_id, scope))
    finally:
        changed = sum(outcome["status"] == "deleted" for outcome in outcomes)
        if not api.dry_run:
            api.add_field("affected", {"requested": len(ids), "changed": changed})
    if failed := [outcome for outcome in outcomes if "error" in outcome]:
        reasons = " ".join(f"{outcome['id']}: {outcome['error']}" for outcome in failed)
        message = f"{changed} of {len(ids)} workflows were deleted. {reasons}"
        raise ToolError(message, "api_error", data={"deleted": outcomes})
    return {"deleted": outcomes}


@tool(
    tier="write",
    uses=[f"POST {TRANSFER}/import"],
    tags=TAGS,
    keywords="automation, soar, playbook, create, install, upload, deploy, restore, new",
    camel_case=True,
)
async def ha_import_workflow(
    api: Api,
    *,
    workflow_json: Annotated[
        str, Arg("One of ha_export_workflow's `workflows` as JSON text, or its whole ZIP file in base64.")
    ],
    account_ids: AccountIds = None,
    site_ids: SiteIds = None,
) -> Json:
    """Create a Hyperautomation workflow, as a private draft, from its JSON definition or an exported ZIP."""
    definitions, scope = await run_work(lambda: _definitions(workflow_json)), _scope(account_ids, site_ids)
    if MASK in json.dumps(definitions, ensure_ascii=False):
        raise ToolError(f"{MASK} stands for a secret that the export hid. Give its value, or leave it out.")
    made: list[Json] = []
    try:
        for definition in definitions:
            reply = await _change(api, f"{TRANSFER}/import", scope, {"data": definition})
            if not dig(reply.data, "id"):
                raise unexpected("the new workflow")
            made.append(reply.data)
    except ToolError as error:
        if made:
            waits = error.category == "approval_required"
            error.data = {"imported": made, **(error.data if waits else {"reply": error.data})}
        raise
    finally:
        if len(definitions) > 1 and not api.dry_run:
            api.add_field("affected", {"requested": len(definitions), "changed": len(made)})
    api.note("Only the token's user sees a draft until ha_publish_workflow. ha_activate_workflow starts it.")
    return made[0] if len(made) == 1 else {"imported": made}


@tool(tier="write", uses=[f"POST {WORKFLOWS}/{{id}}/publish"], tags=TAGS, keywords=KEYWORDS, camel_case=True)
async def ha_publish_workflow(
    api: Api, *, workflow_id: WorkflowId, account_ids: AccountIds = None, site_ids: SiteIds = None
) -> Json:
    """Share a draft Hyperautomation workflow with the team. It does not run until it is activated."""
    workflow_id = _checked_id("workflowId", workflow_id)
    await _change(api, f"{WORKFLOWS}/{workflow_id}/publish", _required_scope(account_ids, site_ids), {})
    return {"id": workflow_id, "status": "published"}


@tool(
    tier="destructive",
    uses=[f"GET {WORKFLOWS}", f"POST {PUBLIC_WORKFLOWS}/{{id}}/{{version}}/activation"],
    tags=TAGS,
    keywords=KEYWORDS,
    camel_case=True,
)
async def ha_activate_workflow(
    api: Api,
    *,
    workflow_id: WorkflowId,
    revision_id: RevisionId = None,
    account_ids: AccountIds = None,
    site_ids: SiteIds = None,
) -> Json:
    """Activate a Hyperautomation workflow. From then on its steps run by themselves on each trigger."""
    workflow_id, scope = _checked_id("workflowId", workflow_id), _required_scope(account_ids, site_ids)
    revision_id = _checked_id("revisionId", revision_id or await _current_revision(api, workflow_id))
    await _change(api, f"{PUBLIC_WORKFLOWS}/{workflow_id}/{revision_id}/activation", scope, {"data": {}})
    return {"id": workflow_id, "revisionId": revision_id, "status": "activated"}


@tool(
    tier="destructive",
    uses=[f"POST {PUBLIC_WORKFLOWS}/{{id}}/deactivate"],
    tags=TAGS,
    keywords=KEYWORDS,
    camel_case=True,
)
async def ha_deactivate_workflow(
    api: Api, *, workflow_id: WorkflowId, account_ids: AccountIds = None, site_ids: SiteIds = None
) -> Json:
    """Deactivate a Hyperautomation workflow, so that it no longer responds to its trigger."""
    workflow_id, scope = _checked_id("workflowId", workflow_id), _required_scope(account_ids, site_ids)
    await _change(api, f"{PUBLIC_WORKFLOWS}/{workflow_id}/deactivate", scope, {})
    return {"id": workflow_id, "status": "deactivated"}


@tool(
    tier="read",
    uses=[f"GET {TRANSFER}/export"],
    tags=TAGS,
    keywords="automation, soar, playbook, backup, download, archive",
    camel_case=True,
)
async def ha_export_workflow(
    api: Api,
    *,
    workflow_ids: Annotated[list[str] | None, Arg("Default: every workflow.", minItems=1)] = None,
    account_ids: AccountIds = None,
    site_ids: SiteIds = None,
) -> Result:
    """Export Hyperautomation workflows with their secrets masked, as JSON and as an attached ZIP file."""
    ids = list(dict.fromkeys(_checked_id("workflowIds", one) for one in workflow_ids or []))
    query = {"workflow_ids": ",".join(ids) or None, **_scope(account_ids, site_ids)}
    reply = await api.request("GET", f"{TRANSFER}/export", query=query, parse=False)
    try:
        files = await asyncio.to_thread(_masked_files, reply.content, api.settings.secrets())
    except ToolError as error:
        category = "api_error" if error.category == "validation_error" else error.category
        raise ToolError(
            f"The export was withheld, as it could not be masked. {error.message}", category
        ) from None
    if len(files) < len(ids):
        message = (
            f"The vendor exported {len(files)} of the {len(ids)} workflows. Check the ids and the scope."
        )
        raise ToolError(message, "api_error")
    content = await asyncio.to_thread(workflow_archive.pack, files)
    data = {
        "note": "The ZIP file is the embedded resource of this result. `workflows` has the same definitions.",
        "contentType": ZIP,
        "sizeBytes": len(content),
        "base64Preview": base64.b64encode(content[:150]).decode(),
        "workflows": list(files.values()),
    }
    return Result(data, blob=Blob(content, ZIP))


def _masked_files(content: bytes, own_secrets: list[str]) -> dict[str, Json]:
    files = workflow_archive.unpack(content)
    return {name: workflow_archive.masked(workflow, own_secrets) for name, workflow in files.items()}


def _definitions(text: str) -> list[Json]:
    if not text.lstrip().startswith(ZIP_IN_BASE64):
        return [parsed_object("workflowJson", text)]
    try:
        files = workflow_archive.unpack(base64.b64decode(text))
    except ValueError:
        raise ToolError("workflowJson starts like a ZIP file in base64, but is cut off or damaged.") from None
    if not files:
        raise ToolError("The ZIP file holds no workflow.")
    return list(files.values())


async def _change(api: Api, path: str, scope: dict[str, str], body: Json) -> Reply:
    try:
        return await api.request("POST", path, query=scope, json=body)
    except ToolError as error:
        if error.status_code == 403:
            error.detail += " A missing or wrong accountIds or siteIds gives this answer too."
        raise


def _checked_id(name: str, value: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_-]+", value.strip()):
        raise ToolError(f"{name} must be an id from ha_list_workflows, not {value[:60]!r}.")
    return value.strip()


def _scope(account_ids: str | None, site_ids: str | None) -> dict[str, str]:
    name, ids = ("accountIds", account_ids) if account_ids else ("siteIds", site_ids)
    if ids and not re.fullmatch(r"[0-9]+(,[0-9]+)*", ids := ids.replace(" ", "")):
        raise ToolError(f"{name} must be ids in digits, joined by commas. s1_list_sites shows them.")
    return {name: ids} if ids else {}


def _required_scope(account_ids: str | None, site_ids: str | None) -> dict[str, str]:
    if scope := _scope(account_ids, site_ids):
        return scope
    raise ToolError("Give accountIds or siteIds: the scope that the workflow lives in.")


async def _page(api: Api, limit: int, skip: int, **query: str | None) -> tuple[list[Json], int | None]:
    reply = await api.request("GET", WORKFLOWS, query={"limit": limit, "skip": skip, **query})
    rows = dig(reply.data, "data")
    if not isinstance(rows, list):
        raise unexpected("a list of workflows")
    return rows, dig(reply.data, "pagination.totalItems")


def _summary(row: Json) -> dict[str, Json]:
    workflow, actions = row.get("workflow") or {}, row.get("actions") or []
    types = list(dict.fromkeys(action["type"] for action in actions if action.get("type")))
    integrations = (action.get("integration_id") for action in actions)
    return {
        "id": row.get("id") or workflow.get("id"),
        **{key: workflow.get(field) for key, field in SUMMARY_KEYS.items()},
        "triggerTypes": [kind for kind in types if kind.endswith("_trigger")],
        "actionTypes": [kind for kind in types if not kind.endswith("_trigger")],
        "integrationIds": list(dict.fromkeys(filter(None, integrations))),
    }


async def _current_revision(api: Api, workflow_id: str) -> str:
    skip = 0
    while skip < MAX_SEARCHED:
        rows, total = await _page(api, MAX_PAGE, skip, sortBy="updated_at", sortOrder="desc")
        for summary in map(_summary, rows):
            if summary["id"] == workflow_id and summary["revisionId"]:
                return str(summary["revisionId"])
        skip += len(rows)
        if not rows or (total is not None and skip >= total):
            break
    raise ToolError(
        f"The workflow {workflow_id} is not among those listed. Check its id, or give revisionId."
    )


async def _delete(api: Api, workflow_id: str, scope: dict[str, str]) -> dict[str, str]:
    try:
        await api.request("DELETE", f"{WORKFLOWS}/{workflow_id}", query=scope)
    except ToolError as error:
        # Our own refusals, such as a wait for approval, end the call.
        if error.status_code is None and error.category not in ("network_error", "timeout"):
            raise
        return {"id": workflow_id, "status": "error", "error": error.message}
    return {"id": workflow_id, "status": "deleted"}
