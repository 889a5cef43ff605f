"""Which events are about one object, or about Tier 0."""

import re

from watchword import Json

from ..directory.model import Directory
from ..directory.names import find_rows, unresolved
from ..graph.build import ControlGraph
from ..replies.objects import reference

_POLICY_FOLDER = re.compile(r"policies[\\/]+(\{[0-9a-f-]{36}\})", re.IGNORECASE)


def find_object(directory: Directory, name: str) -> tuple[int | None, Json]:
    """The object's row and how results show it, or None and why there is no single one."""
    rows = find_rows(directory, name)
    if not rows and name.isdecimal() and (row := directory.row_of_id(int(name[:19]))) is not None:
        rows = [row]
    if len(rows) != 1:
        return None, unresolved(directory, name, rows)
    return rows[0], reference(int(directory.ids[rows[0]]), directory.values(rows[0]))


def search_for(directory: Directory, row: int) -> Json:
    """It narrows the search only: TIE matches parts of values. The GUID outlasts a change of name."""
    values = directory.values(row)
    filters = [{name: values[name]} for name in ("objectguid", "cn", "ou") if values.get(name)]
    if values.get("gpcfilesyspath"):
        filters.append({"globalpath": str(values.get("cn"))})
    return {
        "expression": {"OR": filters} if filters else {},
        "directoryIds": [int(directory.directory_ids[row])],
    }


def about_object(directory: Directory, row: int, events: list[Json]) -> tuple[list[Json], list[Json]]:
    """The object's events, and those whose object the snapshot does not hold."""
    rows, own = _subjects(directory, events), int(directory.ids[row])
    return (
        [event for event in events if own == event["adObjectId"] or rows[event["adObjectId"]] == row],
        [event for event in events if rows[event["adObjectId"]] is None],
    )


def about_tier0(built: ControlGraph, events: list[Json]) -> list[Json]:
    """An object that is deleted, or newer than the snapshot, may be Tier 0. Its `tier0` is None."""
    directory = built.graph.nodes.directory
    verdicts = {
        number: None if row is None or directory.is_deleted[row] else bool(built.is_tier0[row])
        for number, row in _subjects(directory, events).items()
    }
    judged = (event | {"tier0": verdicts[event["adObjectId"]]} for event in events)
    return [event for event in judged if event["tier0"] is not False]


def _subjects(directory: Directory, events: list[Json]) -> dict[int, int | None]:
    """The row of each event's object. A file of a policy stands for that policy."""
    rows = {number: directory.row_of_id(number) for number in {event["adObjectId"] for event in events}}
    files = directory.column("globalpath")
    for number, row in rows.items():
        if (
            row is not None
            and files.first[row] >= 0
            and (folder := _POLICY_FOLDER.search(str(files.of(row))))
        ):
            policies = directory.column("cn").rows_with(folder[1])
            policies = policies[directory.directory_ids[policies] == directory.directory_ids[row]]
            rows[number] = next((one for one in policies.tolist() if files.first[one] < 0), row)
    return rows
