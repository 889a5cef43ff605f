"""The data lake's configuration files through GraphQL, which reports a missing file as an error."""

import re
from dataclasses import dataclass

from watchword import Json, ToolError

from ..console import unexpected
from ..graphql import Lake, graphql_message

DASHBOARDS = "/dashboards/"
FILE = "udoId name readOnly version"
LIST = f"query configFiles {{ configFiles {{ {FILE} }} }}"
MISSING = re.compile(r"Config file with name .* not found", re.DOTALL)
GENERIC = "Something went wrong"
CONFLICT = "conflicting changes"


class Unconfirmed(ToolError):
    """A change was accepted, and reading it back failed."""


@dataclass(frozen=True)
class Address:
    """A file by its name or, for a dashboard, by its udoId."""

    path: str | None
    udo_id: str | None = None

    @property
    def is_dashboard(self) -> bool:
        return bool(self.udo_id) or folded(self.path).startswith(DASHBOARDS)

    def covers(self, file: Json) -> bool:
        if self.udo_id:
            return str(file.get("udoId")) == self.udo_id
        return folded(file.get("name")) == folded(self.path)

    def variable(self, by_name: str) -> tuple[str, dict[str, Json]]:
        """The argument that names the file, and its value."""
        name, value = ("udoId", self.udo_id) if self.udo_id else (by_name, self.path)
        return name, {name: value}


def folded(name: str | None) -> str:
    return (name or "").strip().casefold()


async def listing(lake: Lake) -> list[Json]:
    return await lake.rows("configFiles", LIST)


async def read(lake: Lake, address: Address) -> Json:
    """The file, or None when it is known to be absent."""
    key, variable = address.variable("id")
    document = f"query configFile(${key}: ID!) {{ configFile({key}: ${key}) {{ {FILE} content }} }}"
    try:
        if file := await lake.field("configFile", document, **variable):
            return file
        doubt = unexpected("the file")
    except ToolError as error:
        message = graphql_message(error) or ""
        if MISSING.search(message):
            return None
        if GENERIC not in message:
            raise
        doubt = error
    # A missing udoId and a real failure get the same generic error. The list tells them apart.
    try:
        listed = any(map(address.covers, await listing(lake)))
    except ToolError:
        raise doubt from None
    if listed:
        raise doubt
    return None


async def pinned(lake: Lake, address: Address) -> Address:
    """A dashboard's name as its udoId, since several can share a name. Older ones have no udoId."""
    if address.udo_id or not address.is_dashboard:
        return address
    files = list(filter(address.covers, await listing(lake)))
    if len(files) > 1:
        raise ToolError(f"{len(files)} dashboards have this name. Give one's udoId: {_udo_ids(files)}.")
    if not files:
        return address
    return Address(files[0]["name"], str(files[0].get("udoId") or "") or None)


async def to_replace(lake: Lake, address: Address) -> tuple[Address, Json]:
    """Where a write goes, and the file that is there now, if any."""
    if address.udo_id or not address.is_dashboard:
        return address, await read(lake, address)
    # Writing by name adds a second dashboard, unless the first is an older one with no udoId.
    files = await listing(lake)
    if not files:
        raise ToolError(
            "The file list is empty, so this dashboard may exist unseen and would be duplicated. Check the"
            " scope, or use sdl_create_dashboard."
        )
    namesakes = list(filter(address.covers, files))
    if ids := _udo_ids(namesakes):
        raise ToolError(
            "A dashboard with this name exists already, and writing by name would duplicate it. Update it by"
            f" its udoId: {ids}."
        )
    if not namesakes:
        return address, None
    address = Address(namesakes[0]["name"])
    return address, await read(lake, address)


def _udo_ids(files: list[Json]) -> str:
    return ", ".join(str(file["udoId"]) for file in files if file.get("udoId"))


async def write(lake: Lake, address: Address, content: str, version: int | None) -> Json:
    key, variable = address.variable("name")
    kind = "ID" if address.udo_id else "String"
    document = f"""
    mutation addConfigFile(${key}: {kind}, $content: String!, $expectedVersion: Long) {{
      addConfigFile({key}: ${key}, content: $content, expectedVersion: $expectedVersion) {{ {FILE} }}
    }}"""
    file = await _change(lake, "addConfigFile", document, version, content=content, **variable)
    if not file:
        raise unexpected("the saved file")
    return file


async def delete(lake: Lake, address: Address, version: int | None) -> Json:
    key, variable = address.variable("id")
    document = f"""
    mutation deleteConfigFile(${key}: ID, $expectedVersion: Long) {{
      deleteConfigFile({key}: ${key}, expectedVersion: $expectedVersion) {{ udoId }}
    }}"""
    # Null means success, but also proves nothing, so the file is read again.
    raw = await _change(lake, "deleteConfigFile", document, version, **variable)
    try:
        remains = await read(lake, address)
    except ToolError as error:
        message = f"The delete was accepted, but could not be confirmed. {error.message}"
        raise Unconfirmed(message, error.category, status_code=error.status_code) from None
    if remains:
        raise ToolError("The vendor accepted the delete, but the file is still there.", "api_error")
    return raw


async def _change(lake: Lake, field: str, document: str, version: int | None, **variables: Json) -> Json:
    try:
        return await lake.field(field, document, expectedVersion=version, **variables)
    except ToolError as error:
        message = graphql_message(error) or ""
        if CONFLICT in message or (GENERIC in message and version is not None):
            advice = "expectedVersion may be out of date: read the file again with sdl_get_file."
            raise ToolError(f"{message} {advice}", "api_error", status_code=200, data=error.data) from None
        raise
