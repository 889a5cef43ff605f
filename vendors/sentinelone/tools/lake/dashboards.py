"""The data lake's dashboards."""

import json
import re
from typing import Annotated

from watchword import UNSET, Api, Arg, Json, ToolError, dig, tool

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
    if fail_if_name_exists and (named := await _named(lake, name)):
        raise ToolError(f"A dashboard with this name exists already: {_ids(named) or name}.")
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
    uses=["saveDashboardLayout", "getDashboardV2", "dashboardsV2"],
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
    """Move or resize the graphs on one tab of a dashboard. Any other edit takes sdl_put_file."""
    given = _graphs_in("graphs", graphs)
    if options:
        parsed_object("options", options)
    lake = Lake(api, lake_scope(api, scope))
    reference = await _only_one(lake, id, name)
    present = await _graphs_on_tab(lake, reference, tab_name)
    # The vendor pairs graphs by position, and reports success when it is given too few.
    if len(given) != len(present):
        raise ToolError(
            f"The tab has {len(present)} graphs, and {len(given)} were given. Give them all, in their order."
            " To add or remove one, use sdl_put_file."
        )
    ignored = [
        f"graphs[{number}].{key}"
        for number, (new, old) in enumerate(zip(given, present, strict=True))
        for key, value in new.items()
        if key != "layout" and value != old.get(key)
    ]
    variables = {"graphs": json.dumps({"graphs": given}), "options": options or None, "tabName": tab_name}
    saved = _confirmed(await lake.field("saveDashboardLayout", SAVE_LAYOUT, **variables, **reference), lake)
    if not ignored:
        return saved
    api.note(
        "Only each graph's layout was saved. The edits in `ignored` were not: make them with sdl_put_file."
    )
    return saved | {"status": "partial", "ignored": ignored}


@tool(tier="destructive", uses=["deleteDashboard", "dashboardsV2"], tags=TAGS, keywords=["remove"])
async def sdl_delete_dashboard(
    api: Api, *, id: Id = None, name: Name = None, scope: LakeScope = UNSET
) -> Json:
    """Delete a dashboard for good."""
    lake = Lake(api, lake_scope(api, scope))
    reference = await _only_one(lake, id, name)
    if not await lake.field("deleteDashboard", DELETE, **reference):
        raise unexpected("a confirmation")
    return {"status": "success", "deleted": reference, "scope": lake.scope}


def _reference(dashboard_id: str | None, name: str | None) -> dict[str, Json]:
    if not (dashboard_id or name):
        raise ToolError("Give the dashboard's id or its name.")
    return {"id": dashboard_id} if dashboard_id else {"dashboardName": name}


def _graphs_in(name: str, text: str) -> list[dict[str, Json]]:
    """From `{"graphs": [...]}`, or from the bare list that sdl_get_dashboard shows."""
    parsed = parsed_json(name, text)
    graphs = parsed.get("graphs") if isinstance(parsed, dict) else parsed
    if not isinstance(graphs, list) or not all(isinstance(graph, dict) for graph in graphs):
        raise ToolError(f'{name} must be the JSON text {{"graphs": [...]}}, with an object for each graph.')
    return graphs


async def _graphs_on_tab(lake: Lake, reference: dict[str, Json], tab_name: str) -> list[dict[str, Json]]:
    tabs = dig(await lake.field("getDashboardV2", GET, **reference), "tabs") or []
    for tab in tabs:
        if tab.get("tabName") == tab_name:
            return _graphs_in("The tab's present graphs", tab.get("graphs") or "[]")
    raise ToolError(
        f"The dashboard has no tab {tab_name[:80]!r}. Its tabs: {[tab.get('tabName') for tab in tabs]}."
    )


async def _only_one(lake: Lake, dashboard_id: str | None, name: str | None) -> dict[str, Json]:
    """Names are not unique, and a change must not land on a dashboard that was not meant."""
    named = await _named(lake, name) if name else []
    if name and dashboard_id and not any(str(one.get("id")) == dashboard_id for one in named):
        raise ToolError("id and name are not those of one dashboard. Give one of them.")
    if dashboard_id or not named:
        return _reference(dashboard_id, name)
    if len(named) > 1:
        raise ToolError(f"{len(named)} dashboards have this name. Give one's id: {_ids(named)}.")
    # Older dashboards have no id, and go by their exact name.
    return _reference(_ids(named), named[0]["name"])


async def _named(lake: Lake, name: str) -> list[Json]:
    return [one for one in await lake.rows("dashboardsV2", LIST) if folded(one.get("name")) == folded(name)]


def _ids(dashboards: list[Json]) -> str:
    return ", ".join(str(one["id"]) for one in dashboards if one.get("id"))


async def _may_exist(lake: Lake, dashboard_id: str | None, name: str | None) -> bool:
    try:
        if dashboard_id:
            return any(str(one["id"]) == dashboard_id for one in await lake.rows("dashboardsV2", LIST))
        return bool(await _named(lake, name or ""))
    except ToolError:
        return True


def _confirmed(answer: Json, lake: Lake) -> Json:
    if not isinstance(answer, dict):
        raise unexpected("the dashboard")
    return {"status": "success", **answer, "scope": lake.scope}
