"""The data lake's configuration files: parsers, lookups, data tables and dashboards.

With a console token these go through GraphQL. Without one, or if it is refused, the lake's own keys take
the V1 calls, which cannot see dashboards. Results carry the keys of both.
"""

import re
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Annotated

from watchword import UNSET, Api, Arg, Json, Result, ToolError, tool

from ..arguments import LakeScope, lake_scope
from ..console import unexpected
from ..graphql import Lake
from . import file_store, v1
from .file_store import DASHBOARDS, Address, Unconfirmed, folded

TAGS = ["Data lake"]
KEYWORDS = ["parser", "lookup table", "config"]
ABSENT = "No such file in this scope. Files differ by scope; sdl_list_files shows what is there."
V1_ABSENT = "success/noSuchFile"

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
) -> Result:
    """List the data lake's configuration files: log parsers, lookups, data tables and dashboards."""
    lake = Lake(api, lake_scope(api, scope))
    files, has_dashboards = await _all_files(api, lake)
    files = [file for file in files if folded(file["name"]).startswith(folded(path_prefix))]
    paths = sorted(file["name"] for file in files)
    prefix = folded(path_prefix)
    lacks_some = not has_dashboards and (DASHBOARDS.startswith(prefix) or prefix.startswith(DASHBOARDS))
    if lacks_some:
        api.note("Most dashboards are not listed: that takes a console token with data lake rights.")
    data = {"status": "success", "count": len(files), "scope": lake.scope, "files": files, "paths": paths}
    return Result(data, partial=lacks_some)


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
    file = await v1.call(api, "getFile", lake.scope, path=address.path, prettyprint=True)
    if address.is_dashboard and file["status"] == V1_ABSENT:
        raise _needs_console(api, "The lake's keys cannot see most dashboards. Looking for this one")
    return file


@tool(
    tier="write",
    uses=["addConfigFile", "configFile", "configFiles", *v1.routes("getFile", "putFile")],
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
    """Create or replace one of the data lake's configuration files. Update a dashboard by its udoId.

    The result's `replaced` holds the content and version that were there before.
    """
    lake, address = Lake(api, lake_scope(api, scope)), _address(api, path, udo_id)
    if address.is_dashboard:
        _refuse_broken_dashboard(content)
    if _has_graphql(api):
        with _unless_token_is_refused(api, address):
            await _require_agreement(lake, address)
            address, old = await file_store.to_replace(lake, address)
            write_file = partial(file_store.write, lake, address, content)
            return await _replace(api, old, expected_version, write_file)

    async def write(version: int | None) -> Json:
        fields = {"path": address.path, "content": content, "expectedVersion": version}
        return await v1.call(api, "putFile", lake.scope, **fields)

    return await _replace(api, await _read_v1(lake, address), expected_version, write)


@tool(
    tier="destructive",
    uses=["deleteConfigFile", "configFile", "configFiles", *v1.routes("getFile", "putFile")],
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
    # The V1 call reports success for a file that it cannot see.
    if await _read_v1(lake, address) is None:
        raise ToolError(f"Nothing was deleted. {ABSENT}", "api_error")
    fields = {"path": address.path, "deleteFile": True, "expectedVersion": expected_version}
    return await v1.call(api, "putFile", lake.scope, **fields)


async def _replace(
    api: Api, old: Json, expected: int | None, write: Callable[[int | None], Awaitable[Json]]
) -> Json:
    """Writes over the version that was just read, and gives it back, so that no content is lost."""
    if old is None:
        return {"status": "success", **await write(expected)}
    if not isinstance(old.get("content"), str):
        raise ToolError("The file's present content could not be read, so it was not replaced.", "api_error")
    replaced = {"replaced": {"version": old.get("version"), "content": old["content"]}}
    if api.dry_run:
        api.add_field("current", replaced["replaced"])
    try:
        return {
            "status": "success",
            **await write(old.get("version") if expected is None else expected),
            **replaced,
        }
    except ToolError as error:
        # Unless we held it back ourselves, the write may have happened all the same.
        if error.category not in ("approval_required", "permission_denied"):
            error.data = {"reply": error.data, "before": replaced["replaced"]}
        raise


async def _read_v1(lake: Lake, address: Address) -> Json:
    file = await v1.call(lake.api, "getFile", lake.scope, path=address.path)
    return None if file["status"] == V1_ABSENT else file


def _refuse_broken_dashboard(content: str) -> None:
    """The vendor would store it and show an empty dashboard. Only brackets count, as loose JSON is valid."""
    marks = Counter(re.sub(r'"(?:[^"\\]|\\.)*+"?', "", content))
    if not marks["{"] or marks["{"] != marks["}"] or marks["["] != marks["]"]:
        raise ToolError("content is not a whole dashboard: its braces or brackets do not pair up.")


async def _all_files(api: Api, lake: Lake) -> tuple[list[Json], bool]:
    """The files, and whether all dashboards are among them."""
    if _has_graphql(api):
        with _unless_token_is_refused(api):
            return await file_store.listing(lake), True
    listed = await v1.call(api, "listFiles", lake.scope)
    if not isinstance(listed.get("paths"), list):
        raise unexpected("a list of paths")
    return [{"name": path} for path in listed["paths"]], False


@contextmanager
def _unless_token_is_refused(api: Api, address: Address | None = None) -> Iterator[None]:
    """Goes on to the V1 call when the console token lacks a right that a lake key may have."""
    try:
        yield
    except ToolError as error:
        # V1 cannot see most dashboards, so it would report one as absent or write a second one.
        is_dashboard = address and address.is_dashboard
        if is_dashboard or isinstance(error, Unconfirmed) or not v1.may_stand_in(api, "getFile", error):
            raise


def _has_graphql(api: Api) -> bool:
    return v1.prefers_console(api, "getFile")


def _needs_console(api: Api, task: str) -> ToolError:
    needed = " and ".join(map(api.settings.variable, ("console_url", "token")))
    return ToolError(f"{task} needs {needed}.", "configuration_error")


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
        raise _needs_console(api, "Reaching a dashboard by udoId")
    return Address(path, udo_id or None)


async def _require_agreement(lake: Lake, address: Address) -> None:
    if address.path and address.udo_id:
        file = await file_store.read(lake, address)
        if file and not Address(address.path).covers(file):
            raise ToolError(f"That udoId is {file['name']!r}, not {address.path!r}. Give one of them.")
