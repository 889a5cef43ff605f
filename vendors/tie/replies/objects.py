"""Says which AD object a finding or an event is about, without waiting for a scan."""

from typing import TYPE_CHECKING

from watchword import Api, Json

from ..columns.values import decode
from ..identity.deviance import attributes_of
from ..snapshot.current import loaded_snapshot
from ..workers import run_for_call
from .look_ups import look_up, records_in

if TYPE_CHECKING:
    from ..directory.model import Directory

MAX_SINGLE_READS = 50

_NAMES = ("samaccountname", "displayname", "cn", "ou", "name", "globalpath", "distinguishedname")
_NAMES_IN_FINDINGS = ("ObjectName", "AccountCn", "Cn", "DistinguishedName")


async def objects_of(api: Api, rows: list[Json]) -> dict[int, Json]:
    """By `adObjectId`: from the snapshot if one is loaded, else from the row itself, else from TIE."""
    rows = [row for row in rows if isinstance(row.get("adObjectId"), int)]
    found: dict[int, Json] = {}
    if rows and (snapshot := loaded_snapshot(api)):
        found = await run_for_call(_in_snapshot, snapshot.directory, {row["adObjectId"] for row in rows})
    paths: dict[int, str] = {}
    for row in (row for row in rows if row["adObjectId"] not in found):
        number, attributes = row["adObjectId"], attributes_of(row)
        if name := next(filter(None, map(attributes.get, _NAMES_IN_FINDINGS)), None):
            found[number] = {"id": number, "name": name}
        elif isinstance(row.get("directoryId"), int):
            paths[number] = f"/api/directories/{row['directoryId']}/ad-objects/{number}"
    if len(paths) > MAX_SINGLE_READS:
        api.note("Some objects have no name here, since no snapshot of the directory holds them yet.")
    for item in records_in(list((await look_up(api, list(paths.values())[:MAX_SINGLE_READS])).values())):
        values = {
            str(one.get("name")).lower(): decode(str(one.get("value")), str(one.get("valueType")))
            for one in records_in(item.get("objectAttributes"))
        }
        found[item.get("id")] = reference(item.get("id"), values)
    return found


def reference(number: int, values: dict[str, Json]) -> Json:
    classes = values.get("objectclass")
    return {
        "id": number,
        "name": next(filter(None, map(values.get, _NAMES)), None),
        "type": classes[-1] if isinstance(classes, list) and classes else None,
        "dn": values.get("distinguishedname"),
    }


def _in_snapshot(directory: "Directory", numbers: set[int]) -> dict[int, Json]:
    rows = {number: directory.row_of_id(number) for number in numbers}
    return {
        number: reference(number, directory.values(row)) for number, row in rows.items() if row is not None
    }
