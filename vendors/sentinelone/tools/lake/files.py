"""The data lake's configuration files: parsers, lookups, data tables and dashboards.

With a console token these go through GraphQL. Without one, or if it is refused, the lake's own keys take
the V1 calls, which cannot see dashboards. Results carry the keys of both.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from watchword import UNSET, Api, Arg, Json, ToolError, tool

from ..arguments import LakeScope, lake_scope
from ..console import unexpected
from ..graphql import Lake
from . import file_store, v1
from .file_store import Address, Unconfirmed, folded

TAGS = ["Data lake"]
KEYWORDS = ["parser", "lookup table", "config"]
ABSENT = "No such file in this scope. Files differ by scope; sdl_list_files shows what is there."

Path = Annotated[str | None, Arg("The file's name, such as /logParsers/firewall.")]
UdoId = Annotated[str | None, Arg("A dashboard's id, in place of path.", pattern="^[0-9]*$")]
Version = Annotated[int | None, Arg("The version from sdl_get_file; refused if the file has changed since.")]


@tool(
    tier="read",
    uses=["configFiles", *v1.routes("listFiles")],
    tags=TAGS,
    keywords=KEYWORDS,
    camel_case=True,
)
async def sdl_list_files(
    api: Api,
    *,
    path_prefix: Annotated[str | None, Arg("Only names that start so, such as /logParsers/.")] = None,
    scope: LakeScope = UNSET,
) -> Json:
    """List the data lake's configuration files: log parsers, lookups, data tables and dashboards."""
    lake = Lake(api, lake_scope(api, scope))
    files = await _all_files(api, lake)
    files = [file for file in files if folded(file["name"]).startswith(folded(path_prefix))]
    paths = sorted(file["name"] for file in files)
    return {"status": "success", "count": len(files), "scope": lake.scope, "files": files, "paths": paths}


@tool(
    tier="read",
    uses=["configFile", "configFiles", *v1.routes("getFile")],
    tags=TAGS,
    keywords="parser, lookup table, config, parsing rules, definition, contents, view",
    camel_case=True,
)
async def sdl_get_file(
    api: Api, *, path: Path = None, udo_id: UdoId = None, scope: LakeScope = UNSET
) -> Json:
    """Read one of the data lake's configuration files, with its content and version."""
    lake, address = Lake(api, lake_scope(api, scope)), _address(api, path, udo_id)
    if _has_graphql(api):
        with _unless_token_is_refused(api, address):
            file = await file_store.read(lake, await file_store.pinned(lake, address))
            if file is None:
                return {"status": "notFound", "scope": lake.scope, "hint": ABSENT}
            return {"status": "success", "path": file.get("name"), **file}
    return await v1.call(api, "getFile", lake.scope, path=address.path, prettyprint=True)


@tool(
    tier="write",
    uses=["addConfigFile", "configFile", "configFiles", *v1.routes("putFile")],
    tags=TAGS,
    keywords="parser, lookup table, config, save, deploy, update, edit, upload, write, new parser, "
    "fix parsing",
    camel_case=True,
)
async def sdl_put_file(
    api: Api,
    *,
    content: Annotated[str, Arg("The whole new content.")],
    path: Path = None,
    udo_id: UdoId = None,
    expected_version: Version = None,
    scope: LakeScope = UNSET,
) -> Json:
    """Create or replace one of the data lake's configuration files. Update a dashboard by its udoId."""
    lake, address = Lake(api, lake_scope(api, scope)), _address(api, path, udo_id)
    if address.udo_id or address.needs_udo_id:
        _refuse_broken_dashboard(content)
    if _has_graphql(api):
        with _unless_token_is_refused(api, address):
            await _require_agreement(lake, address)
            return {"status": "success", **await file_store.write(lake, address, content, expected_version)}
    fields = {"path": address.path, "content": content, "expectedVersion": expected_version}
    return await v1.call(api, "putFile", lake.scope, **fields)


@tool(
    tier="destructive",
    uses=["deleteConfigFile", "configFile", "configFiles", *v1.routes("putFile")],
    tags=TAGS,
    keywords=[*KEYWORDS, "remove"],
    camel_case=True,
)
async def sdl_delete_file(
    api: Api,
    *,
    path: Path = None,
    udo_id: UdoId = None,
    expected_version: Version = None,
    scope: LakeScope = UNSET,
) -> Json:
    """Delete one of the data lake's configuration files for good."""
    lake, address = Lake(api, lake_scope(api, scope)), _address(api, path, udo_id)
    if _has_graphql(api):
        with _unless_token_is_refused(api, address):
            await _require_agreement(lake, address)
            address = await file_store.pinned(lake, address)
            raw = await file_store.delete(lake, address, expected_version)
            return {"status": "success", "deleted": address.variable("path")[1], "raw": raw}
    fields = {"path": address.path, "deleteFile": True, "expectedVersion": expected_version}
    return await v1.call(api, "putFile", lake.scope, **fields)


def _refuse_broken_dashboard(content: str) -> None:
    """The vendor would store it, and show an empty dashboard. Its files need not be strict JSON."""
    marks = Counter(re.sub(r'"(?:[^"\\]|\\.)*+"?', "", content))
    if not marks["{"] or marks["{"] != marks["}"] or marks["["] != marks["]"]:
        raise ToolError("content is not a whole dashboard: its braces or brackets do not pair up.")


async def _all_files(api: Api, lake: Lake) -> list[Json]:
    if _has_graphql(api):
        with _unless_token_is_refused(api):
            return await file_store.listing(lake)
    listed = await v1.call(api, "listFiles", lake.scope)
    if not isinstance(listed.get("paths"), list):
        raise unexpected("a list of paths")
    api.note("Dashboards that have a udoId are not listed: that takes a console token with data lake rights.")
    return [{"name": path} for path in listed["paths"]]


@contextmanager
def _unless_token_is_refused(api: Api, address: Address | None = None) -> Iterator[None]:
    """Goes on to the V1 call when the console token lacks a right that a lake key may have."""
    try:
        yield
    except ToolError as error:
        # V1 would take a dashboard that it cannot see for absent, or write a second one.
        is_dashboard = address and (address.udo_id or address.needs_udo_id)
        refused = error.status_code in (401, 403) and not isinstance(error, Unconfirmed)
        if is_dashboard or not refused or not _has_lake_key(api):
            raise


def _has_lake_key(api: Api) -> bool:
    return bool(api.settings["config_read_key"] or api.settings["config_write_key"])


def _has_graphql(api: Api) -> bool:
    return bool(api.settings["console_url"] and api.settings["token"]) or not (
        _has_lake_key(api) or "xdr_url" in api.settings.given
    )


def _address(api: Api, path: str | None, udo_id: str | None) -> Address:
    path = (path or "").strip() or None
    # The console shows this as a dashboard's path, but no file has it.
    if label := re.match(r"/dashboards/id/([0-9]+)(/|$)", path or "", re.IGNORECASE):
        if udo_id and udo_id != label[1]:
            raise ToolError("path and udoId name different dashboards. Give one of them.")
        path, udo_id = None, label[1]
    if not (path or udo_id):
        raise ToolError("Give path, or udoId for a dashboard.")
    if udo_id and not _has_graphql(api):
        needed = " and ".join(map(api.settings.variable, ("console_url", "token")))
        raise ToolError(f"Reaching a dashboard by udoId needs {needed}.", "configuration_error")
    return Address(path, udo_id or None)


async def _require_agreement(lake: Lake, address: Address) -> None:
    if address.path and address.udo_id:
        file = await file_store.read(lake, address)
        if file and not Address(address.path).covers(file):
            raise ToolError(f"That udoId is {file['name']!r}, not {address.path!r}. Give one of them.")
