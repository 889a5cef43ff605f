"""The data lake's dashboards."""

import json
import re
from typing import Annotated

from watchword import UNSET, Api, Arg, Json, ToolError, tool

from ..arguments import LakeScope, lake_scope, parsed_json, parsed_object
from ..console import unexpected
from ..graphql import Lake, graphql_message
from .file_store import GENERIC, MISSING, folded

TAGS = ["Dashboards"]
SUMMARY = "id name description configType access { public users owner }"
LIST = f"query dashboardsV2 {{ dashboardsV2 {{ {SUMMARY} }} }}"
GET = f"""
query getDashboardV2($id: ID, $dashboardName: String) {{
  getDashboardV2(id: $id, dashboardName: $dashboardName, resolveParameters: true) {{
    {SUMMARY} duration isBuiltIn isEditable version createdAt createdBy updatedAt updatedBy
    tabs {{ tabName parameters graphs filters options }}
  }}
}}"""
CREATE = """
mutation createDashboardV2($dashboardName: String!, $config: String, $public: Boolean) {
  createDashboardV2(dashboardName: $dashboardName, config: $config, public: $public) { id name }
}"""
SHARE = """
mutation shareResource($id: ID!, $users: [UserSharingCommand], $scopes: [ScopeSharingCommand]) {
  shareResource(id: $id, users: $users, scopes: $scopes) { id name }
}"""
SAVE_LAYOUT = """
mutation saveDashboardLayout(
  $id: ID, $dashboardName: String, $graphs: String, $options: String, $tabName: String
) {
  saveDashboardLayout(
    id: $id, dashboardName: $dashboardName, graphs: $graphs, options: $options, tabName: $tabName
  ) { graphs options }
}"""
DELETE = """
mutation deleteDashboard($id: ID, $dashboardName: String) {
  deleteDashboard(id: $id, dashboardName: $dashboardName)
}"""
SHARE_TARGET = {
    "type": "object",
    "properties": {
        "scopeType": {"type": "string", "enum": ["site", "account", "global"]},
        "scopeId": {"type": "string"},
        "operation": {"type": "string", "enum": ["ADD", "REMOVE"]},
    },
    "required": ["scopeType"],
    "additionalProperties": False,
}

Id = Annotated[str | None, Arg("The dashboard's id, from sdl_list_dashboards.")]
Name = Annotated[str | None, Arg("The dashboard's name, in place of id.")]


@tool(tier="read", uses=["dashboardsV2"], tags=TAGS)
async def sdl_list_dashboards(api: Api, *, scope: LakeScope = UNSET) -> Json:
    """List the data lake's dashboards, with their owners and who can see them."""
    lake = Lake(api, lake_scope(api, scope))
    dashboards = await lake.rows("dashboardsV2", LIST)
    return {"count": len(dashboards), "scope": lake.scope, "dashboards": dashboards}


@tool(tier="read", uses=["getDashboardV2", "dashboardsV2"], tags=TAGS, keywords=["panels", "widgets"])
async def sdl_get_dashboard(api: Api, *, id: Id = None, name: Name = None, scope: LakeScope = UNSET) -> Json:
    """Show one dashboard with its tabs and graphs. Its `version` is not sdl_put_file's expectedVersion."""
    lake = Lake(api, lake_scope(api, scope))
    try:
        dashboard = await lake.field("getDashboardV2", GET, **_reference(id, name))
    except ToolError as error:
        message = graphql_message(error) or ""
        if not (GENERIC in message or MISSING.search(message)) or await _may_exist(lake, id, name):
            raise
        dashboard = None
    hint = "No such dashboard in this scope. sdl_list_dashboards shows what is there."
    return dashboard or {"status": "notFound", "scope": lake.scope, "hint": hint}


@tool(tier="write", uses=["createDashboardV2", "dashboardsV2"], tags=TAGS, keywords=["new"], camel_case=True)
async def sdl_create_dashboard(
    api: Api,
    *,
    name: Annotated[str, Arg("Letters, digits, spaces and - _ . / only.")],
    config: Annotated[str, Arg("The dashboard's definition, as JSON text.")],
    is_public: Annotated[bool, Arg("If false, only the token's service user can see it.")] = True,
    fail_if_name_exists: Annotated[bool, Arg("Refuse rather than add a second one of that name.")] = False,
    scope: LakeScope = UNSET,
) -> Json:
    """Create a dashboard in the data lake from its JSON definition."""
    if not re.fullmatch(r"[A-Za-z0-9 _./-]+", name) or not name.strip():
        raise ToolError("A dashboard's name can hold only letters, digits, spaces and - _ . /")
    parsed_object("config", config)  # The vendor would keep an empty shell of a broken one.
    lake = Lake(api, lake_scope(api, scope))
    if fail_if_name_exists and (ids := await _ids_named(lake, name)):
        raise ToolError(f"A dashboard with this name exists already: {', '.join(ids)}.")
    created = await lake.field(
        "createDashboardV2", CREATE, dashboardName=name, config=config, public=is_public
    )
    return _confirmed(created, lake)


@tool(tier="write", uses=["shareResource"], tags=TAGS, keywords=["access", "unshare"])
async def sdl_share_dashboard(
    api: Api,
    *,
    id: Annotated[str, Arg("The dashboard's id, from sdl_list_dashboards.", minLength=1)],
    scopes: Annotated[
        list[Json] | None, Arg("Where to share it; ADD by default.", items=SHARE_TARGET)
    ] = None,
    users: Annotated[list[dict[str, Json]] | None, Arg("The API's sharing commands for users.")] = None,
    scope: LakeScope = UNSET,
) -> Json:
    """Share a dashboard with sites, accounts or users, or take that away."""
    if not (scopes or users):
        raise ToolError("Give at least one entry in scopes or users.")
    # The vendor reports success for a target that cannot exist.
    for target in scopes or []:
        if target["scopeType"] != "global" and not re.fullmatch("[0-9]+", target.get("scopeId", "")):
            raise ToolError(f"Sharing with a {target['scopeType']} needs its numeric id in scopeId.")
    lake, targets = Lake(api, lake_scope(api, scope)), [{"operation": "ADD", **one} for one in scopes or []]
    return _confirmed(
        await lake.field("shareResource", SHARE, id=id, scopes=targets, users=users or []), lake
    )


@tool(
    tier="write",
    uses=["saveDashboardLayout", "dashboardsV2"],
    tags=TAGS,
    keywords=["panels"],
    camel_case=True,
)
async def sdl_save_dashboard_layout(
    api: Api,
    *,
    tab_name: Annotated[str, Arg("The tab to change.")],
    graphs: Annotated[str, Arg('All of the tab\'s graphs, as JSON text: {"graphs": [...]}.')],
    id: Id = None,
    name: Name = None,
    options: Annotated[str | None, Arg("The tab's options, as JSON text.")] = None,
    scope: LakeScope = UNSET,
) -> Json:
    """Replace the graphs on one tab of a dashboard."""
    layout = parsed_json("graphs", graphs)
    if isinstance(layout, list):  # as sdl_get_dashboard shows them
        graphs = json.dumps({"graphs": layout})
    elif not (isinstance(layout, dict) and isinstance(layout.get("graphs"), list)):
        raise ToolError('graphs must be the JSON text {"graphs": [...]}.')
    if options:
        parsed_object("options", options)
    lake = Lake(api, lake_scope(api, scope))
    reference = await _only_one(lake, id, name)
    variables = {"graphs": graphs, "options": options or None, "tabName": tab_name, **reference}
    return _confirmed(await lake.field("saveDashboardLayout", SAVE_LAYOUT, **variables), lake)


@tool(tier="destructive", uses=["deleteDashboard", "dashboardsV2"], tags=TAGS, keywords=["remove"])
async def sdl_delete_dashboard(
    api: Api, *, id: Id = None, name: Name = None, scope: LakeScope = UNSET
) -> Json:
    """Delete a dashboard for good."""
    lake = Lake(api, lake_scope(api, scope))
    reference = await _only_one(lake, id, name)
    if not await lake.field("deleteDashboard", DELETE, **reference):
        raise ToolError("The vendor did not delete the dashboard. Check its id and the scope.", "api_error")
    return {"status": "success", "deleted": reference, "scope": lake.scope}


def _reference(dashboard_id: str | None, name: str | None) -> dict[str, Json]:
    if not (dashboard_id or name):
        raise ToolError("Give the dashboard's id or its name.")
    return {"id": dashboard_id} if dashboard_id else {"dashboardName": name}


async def _only_one(lake: Lake, dashboard_id: str | None, name: str | None) -> dict[str, Json]:
    """Names are not unique, and a change must not land on a dashboard that was not meant."""
    ids = await _ids_named(lake, name) if name else []
    if name and dashboard_id and dashboard_id not in ids:
        raise ToolError("id and name are not those of one dashboard. Give one of them.")
    if len(ids) > 1 and not dashboard_id:
        raise ToolError(f"{len(ids)} dashboards have this name. Give one's id: {', '.join(ids)}.")
    return _reference(dashboard_id or next(iter(ids), None), name)


async def _ids_named(lake: Lake, name: str) -> list[str]:
    dashboards = await lake.rows("dashboardsV2", LIST)
    return [str(one["id"]) for one in dashboards if folded(one.get("name")) == folded(name)]


async def _may_exist(lake: Lake, dashboard_id: str | None, name: str | None) -> bool:
    try:
        if dashboard_id:
            return any(str(one["id"]) == dashboard_id for one in await lake.rows("dashboardsV2", LIST))
        return bool(await _ids_named(lake, name or ""))
    except ToolError:
        return True


def _confirmed(answer: Json, lake: Lake) -> Json:
    if not isinstance(answer, dict):
        raise unexpected("the dashboard")
    return {"status": "success", **answer, "scope": lake.scope}
