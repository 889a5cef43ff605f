"""Adds names and sentences beside the ids and templates of findings. None of TIE's own keys changes."""

from copy import deepcopy

from watchword import Api, Json, Reply, ToolError, dig

from ..identity.bands import as_score, severity_band
from ..identity.deviance import decoded, description_of, filled
from ..identity.filters import BANDS
from ..identity.index import current_index
from .look_ups import look_up, records_in
from .objects import MAX_SINGLE_READS, objects_of

# The list that names each kind of id.
_LISTS = {
    "checker": "/api/checkers",
    "reason": "/api/reasons",
    "directory": "/api/directories",
    "attackType": "/api/attack-types",
}
_FROM_DEVIANCE = ("checkerId", "checkerName", "reasonName", "severity", "adObjectId", "adObjectName")


async def add_names(api: Api, reply: Reply) -> None:
    await _name(api, _rows(reply))


async def describe_deviances(api: Api, reply: Reply) -> None:
    await _describe_deviances(api, _rows(reply))


async def describe_attacks(api: Api, reply: Reply) -> None:
    attacks, profile = _rows(reply), reply.request.path.split("/")[3]
    named = await _name(api, attacks)
    routes = [
        f"/api/profiles/{profile}/attack-types/{_id(attack, 'attackTypeId')}/attack-type-options"
        for attack in attacks
    ]
    for attack, criticity in zip(attacks, await _criticities(api, attacks, routes), strict=True):
        kind = named.get("attackType", {}).get(attack.get("attackTypeId"), {})
        attack["severity"] = _severity(criticity or kind.get("criticity"))
        if isinstance(vector := attack.get("vector"), dict):
            vector["text"] = filled(vector.get("template"), vector)
            _decode_attributes(vector)


async def describe_alerts(api: Api, reply: Reply) -> None:
    """An alert holds only the id of its deviance."""
    alerts = [alert for alert in _rows(reply) if _id(alert, "devianceId")]
    deviances = await _deviances_of(api, reply, alerts)
    await _name(api, alerts)
    await _describe_deviances(api, list(deviances.values()))
    for alert in alerts:
        deviance = deviances.get(alert["devianceId"], {})
        alert |= {key: deviance.get(key) for key in _FROM_DEVIANCE} | {"summary": description_of(deviance)}


async def _deviances_of(api: Api, reply: Reply, alerts: list[Json]) -> dict[int, Json]:
    """Copies, by id. For many alerts it is quicker to read all of the profile's deviances."""
    known: dict[int, Json] = {}
    if len(alerts) > MAX_SINGLE_READS:
        try:
            known = (await current_index(api, int(reply.request.path.split("/")[3]), False)).deviances
        except ToolError as error:
            api.note(f"The profile's deviances could not be read. {error.message}")
    paths = [
        f"/api/directories/{_id(alert, 'directoryId')}/deviances/{_id(alert, 'devianceId')}"
        for alert in alerts
        if alert["devianceId"] not in known
    ]
    if len(paths) > MAX_SINGLE_READS:
        api.note(f"Some alerts have no summary. Ask for {MAX_SINGLE_READS} or fewer at a time to get all.")
    found = records_in(list((await look_up(api, paths[:MAX_SINGLE_READS])).values()))
    found += [known[alert["devianceId"]] for alert in alerts if alert["devianceId"] in known]
    return {deviance.get("id"): deepcopy(deviance) for deviance in found}


async def _describe_deviances(api: Api, rows: list[Json]) -> None:
    deviances = [row for row in rows if _id(row, "checkerId")]
    await _name(api, deviances)
    routes = [
        f"/api/profiles/{_id(row, 'profileId')}/checkers/{_id(row, 'checkerId')}/checker-options"
        for row in deviances
    ]
    for deviance, criticity in zip(deviances, await _criticities(api, deviances, routes), strict=True):
        deviance["severity"] = _severity(criticity)
        if isinstance(deviance.get("description"), dict):
            deviance["description"]["text"] = description_of(deviance)
        _decode_attributes(deviance)


async def _name(api: Api, rows: list[Json]) -> dict[str, dict[Json, Json]]:
    """Gives each `xId` an `xName`. Returns the records that were read, by kind and id."""
    keys = {key for row in rows for key in row} | {"reasonId" for row in rows if "reasons" in row}
    kinds = [kind for kind in _LISTS if f"{kind}Id" in keys]
    lists = await look_up(api, (_LISTS[kind] for kind in kinds))
    named = {kind: {one.get("id"): one for one in records_in(lists[_LISTS[kind]])} for kind in kinds}
    objects = await objects_of(api, rows)
    for row in rows:
        for kind in kinds:
            if f"{kind}Id" in row:
                row[f"{kind}Name"] = named[kind].get(_id(row, f"{kind}Id"), {}).get("name")
        if isinstance(row.get("reasons"), list):
            row["reasonNames"] = [named["reason"].get(one, {}).get("name") for one in row["reasons"]]
        if "adObjectId" in row:
            row["adObjectName"] = objects.get(_id(row, "adObjectId"), {}).get("name")
    return named


async def _criticities(api: Api, rows: list[Json], routes: list[str]) -> list[str | None]:
    """From each row's route of options. A directory's own setting beats the profile's."""
    options = await look_up(api, (f"{route}?staged=0" for route in routes))
    settings = {
        (path.partition("?")[0], option.get("directoryId")): str(option.get("value")).strip('" ')
        for path, data in options.items()
        for option in records_in(data)
        if option.get("codename") == "O-CRITICITY" and not option.get("staged")
    }
    return [
        settings.get((route, _id(row, "directoryId")), settings.get((route, None)))
        for row, route in zip(rows, routes, strict=True)
    ]


def _severity(criticity: Json) -> str:
    """A checker's criticity is a number, and an attack's is a word."""
    word = str(criticity).capitalize()
    return word if word in BANDS else severity_band(as_score(criticity))


def _decode_attributes(finding: Json) -> None:
    for attribute in records_in(finding.get("attributes")):
        if (value := decoded(attribute.get("value"))) != attribute.get("value"):
            attribute["decoded"] = value


def _rows(reply: Reply) -> list[Json]:
    return records_in(reply.rows if reply.page else reply.data)


def _id(row: Json, key: str) -> int:
    """0 for anything but a number, since ids go into paths."""
    return value if isinstance(value := dig(row, key), int) else 0
