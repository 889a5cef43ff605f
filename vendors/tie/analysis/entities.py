"""Computers and accounts, from the directory's snapshot."""

import re
from typing import Literal

from watchword import Entity, Facts, Json, Match, Reader, dig, severity_of, split_name

from .tables import attributes_of

MAX_CANDIDATES = 20
MAX_GROUPS = 10
MAX_WEAKNESSES = 3

_UNIQUE = ("objectsid", "objectguid", "distinguishedname", "dnshostname", "userprincipalname", "mail")
_SHOWN = {
    "host": ("dnshostname", "operatingsystem"),
    "person": (
        "displayname",
        "mail",
        "title",
        "department",
        "pwdlastset",
        "isbreached",
        "isweak",
        "admincount",
    ),
}
_FOR_BOTH = ("samaccountname", "distinguishedname", "enabled", "lastlogontimestamp")


async def identify(reader: Reader, entity: Entity) -> list[Match]:
    if entity.kind not in ("host", "person"):
        return []
    # A computer's account has at most 15 characters of its name.
    account = f"{entity.name[:15]}$" if entity.kind == "host" else entity.name
    qualified = [f"{domain}\\{account}" for domain in entity.domains if entity.value == entity.name]
    for spelling in dict.fromkeys([*qualified, entity.value, account]):
        rows = await _objects(reader, spelling)
        matches = [match for row in rows if (match := _match(row, spelling)) and match.kind == entity.kind]
        if matches:
            return matches
    return []


async def _objects(reader: Reader, spelling: str) -> list[Json]:
    answer = await reader.data("get_ad_object", samAccountName=spelling)
    if answer["found"]:
        return [answer["object"]]
    sids = [each["sid"] for each in answer.get("candidates", ()) if each["sid"]][:MAX_CANDIDATES]
    return [row for sid in sids if (row := (await reader.data("get_ad_object", sid=sid)).get("object"))]


def _match(row: Json, spelling: str) -> Match | None:
    item = attributes_of(row)
    classes = item.get("objectclass") or ()
    if "user" not in classes or not (item.get("objectsid") and item.get("samaccountname")):
        return None
    account, is_host = str(item["samaccountname"]), "computer" in classes
    name = split_name(item.get("dnshostname") or account, is_host=True)[0] if is_host else account
    if is_host and name.casefold() == account.removesuffix("$").casefold():
        name = account.removesuffix("$")
    fields = (
        key for key in (*_UNIQUE, "displayname", "cn") if str(item.get(key)).casefold() == spelling.casefold()
    )
    is_bare_name = spelling.removesuffix("$").casefold() in (
        name.casefold(),
        account.removesuffix("$").casefold(),
    )
    field = "samaccountname" if is_bare_name else next(fields, "samaccountname")
    domains = [".".join(re.findall(r"(?i),\s*DC=([^,]+)", item.get("distinguishedname") or "")).lower()]
    if "\\" in spelling:
        domains.append(spelling.partition("\\")[0].lower())
    addresses = list(
        dict.fromkeys(str(item[key]).lower() for key in ("mail", "userprincipalname") if item.get(key))
    )
    kind: Literal["host", "person"] = "host" if is_host else "person"
    record = item | {"id": row["id"]}
    return Match(
        kind, name, item["objectsid"], field, not is_bare_name, domains, [] if is_host else addresses, record
    )


async def describe(reader: Reader, entity: Entity) -> Facts | None:
    if entity.match is None:
        return None
    item, sid = entity.match.record, entity.match.id
    shown = {"sid": sid} | {key: item.get(key) for key in (*_FOR_BOTH, *_SHOWN[entity.kind])}
    groups = [re.split(r"(?<!\\),", dn)[0].partition("=")[2] for dn in item.get("memberof") or ()]
    more = [f"and {len(groups) - MAX_GROUPS} more"] if len(groups) > MAX_GROUPS else []
    shown["groups"] = groups[:MAX_GROUPS] + more or None
    shown |= await reader.optional(_privileges(reader, sid)) or {}
    return Facts(shown | {"weaknesses": await reader.optional(_weaknesses(reader, sid))})


async def _privileges(reader: Reader, sid: str) -> Json:
    found = await reader.data("query_ad_objects", expression=f'objectsid="{sid}"', attributes=["tier0"])
    if not any(dig(row, "derived.tier0") for row in found["objects"]):
        return {"tier0": False}
    reach = await reader.data("get_blast_radius", principal=sid, maxNodes=1)
    nearest = dig(reach, "summary.tier0.nearest.0")
    path = nearest and {
        "to": nearest["name"],
        "hops": nearest["depth"],
        "detail": reader.call_of("get_control_paths", {"from": sid, "to": nearest["key"]}),
    }
    return {"tier0": True, "objects_it_controls": dig(reach, "summary.total"), "nearest_tier0": path}


async def _weaknesses(reader: Reader, sid: str) -> Json:
    view = await reader.data("get_identity_360", sid=sid)
    rows = [
        {"severity": severity_of(dig(each, "severity.band")), "summary": str(each.get("description"))[:200]}
        for each in view["deviances"][:MAX_WEAKNESSES]
    ]
    total = view["summary"]["total"]
    rest = {"rest": reader.call_of("get_identity_360", {"sid": sid})} if len(rows) < total else {}
    return {"total": total, "rows": rows, **rest}
