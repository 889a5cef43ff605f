"""Searching the directory snapshot, and looking one object up in it."""

from typing import TYPE_CHECKING, Annotated

from watchword import Api, Arg, Json, Result, ToolError, did_you_mean, tool

from ..query.syntax import Expression, QuerySyntaxError, parse
from ..snapshot.current import SCAN_ROUTE, Snapshot, current_snapshot
from ..workers import run_for_call

if TYPE_CHECKING:
    from ..directory.model import Directory

MAX_CELLS = 2_000_000  # attributes in one result: about 90,000 whole objects
MAX_CANDIDATES = 50

Refresh = Annotated[bool, Arg("Scan the directory again first. Slow: use it after a change in AD.")]

_IDENTIFIERS = {"dn": "distinguishedname", "sid": "objectsid", "sam": "samaccountname"}


@tool(
    tier="read",
    uses=[SCAN_ROUTE],
    tags=["AD object"],
    keywords="ldap, filter, find, count, privileged, admins, members, service accounts, breached, "
    "weak password, kerberoastable, stale, dormant, disabled, delegation, accounts, "
    "password never expires, old passwords, inactive, last logon, not signed in, never logged on, "
    "locked out, enabled, expired, kerberos pre-authentication, preauth, as-rep roasting, spn, "
    "unconstrained, sid history, admincount, laps, obsolete operating system, servers, created, "
    "department, how many, membership, domain, domain controllers",
)
async def query_ad_objects(
    api: Api,
    *,
    expression: Annotated[str, Arg("The filter, such as: admincount>0 AND isbreached=true")],
    limit: Annotated[int, Arg("The most objects to return; 0 for all.", minimum=0)] = 50,
    offset: Annotated[int, Arg("How many matches to skip.", minimum=0)] = 0,
    attributes: Annotated[
        list[str] | None,
        Arg('Return only these attributes, such as ["samaccountname"]. A whole object is several KB.'),
    ] = None,
    refresh: Refresh = False,
) -> Result:
    """Search Active Directory users, computers, groups, OUs and GPOs by any attribute, and count the matches.

    Write FIELD OP VALUE, joined by AND, OR, NOT and parentheses. Operators: = != > >= < <=, : (contains)
    and & (shares a bit). Letter case is ignored. Quote values that have spaces or punctuation. A list
    matches if any item does; a missing attribute never matches. Dates compare as dates, and NEVER is no
    date. Fields are LDAP attribute names, plus enabled, isbreached, isweak, isntblank, islmblank, id, type
    (LDAP or SYSVOL) and directoryId. Examples:
    - admins with a breached password: admincount>0 AND isbreached=true
    - kerberoastable users: serviceprincipalname:"/" AND NOT objectclass=computer
    - dormant accounts: enabled=true AND lastlogontimestamp<2026-01-01
    - flags are names: useraccountcontrol:DONT_EXPIRE
    - direct members of a group: memberof:"CN=Domain Admins,"

    Answers come from a snapshot, by default up to a day old; `snapshot.ageMs` tells its age.
    """
    tree = _parse(expression)
    snapshot = await current_snapshot(api, refresh=refresh)
    window = slice(offset, offset + limit if limit else None)
    total, objects, hints = await run_for_call(_search, snapshot.directory, tree, window, attributes)
    for hint in hints:
        api.note(hint)
    more = offset + len(objects) < total
    payload = {
        "expression": expression,
        "total": total,
        "returned": len(objects),
        "truncated": more,
        **({"hints": hints} if hints else {}),
        "snapshot": snapshot.describe(),
        "objects": objects,
    }
    following = {"offset": offset + len(objects), "refresh": False} if more else None
    return Result(payload, rows=len(objects), total=total, next_arguments=following)


def _parse(expression: str) -> Expression:
    try:
        return parse(expression)
    except QuerySyntaxError as error:
        at = error.position
        place = f"{expression[max(0, at - 30) : at]}<HERE>{expression[at : at + 30]}"
        details = {"error": "Invalid query expression", "message": error.message, "position": at}
        raise ToolError(
            f"The expression is invalid at position {at} ({place}). {error.message}",
            data=details | {"expression": expression[:2000]},
        ) from None


def _search(
    directory: "Directory", tree: Expression, window: slice, attributes: list[str] | None
) -> tuple[int, list[Json], list[str]]:
    from ..query.engine import matches
    from ..query.hints import hints

    rows = matches(directory, tree).nonzero()[0]
    shown, advice = rows[window], hints(directory, tree)
    only = None if attributes is None else {name.strip().lower() for name in attributes}
    for name in sorted((only or set()) - directory.names)[:10]:
        advice.append(f"No object has the attribute {name[:100]!r}.{did_you_mean(name, directory.names)}")
    offsets = directory.table.offsets
    cells = (offsets[shown + 1] - offsets[shown]).sum() if only is None else len(shown) * len(only)
    if cells > MAX_CELLS:
        raise ToolError(
            f"{len(shown)} objects with these attributes are too much for one result. "
            "Give a limit and page with offset, or name fewer attributes.",
            "response_too_large",
        )
    objects = [directory.describe(row, only) for row in shown.tolist()]
    if only and objects and (absent := (only & directory.names) - _fields_of(objects)):
        advice.append(f"None of these objects has {', '.join(sorted(absent)[:10])}, though others do.")
    return len(rows), objects, advice


def _fields_of(objects: list[Json]) -> set[str]:
    names = {attribute["name"] for one in objects for attribute in one["attributes"]}
    names.update(objects[0], (name for one in objects for name in one.get("derived", ())))
    return {name.lower() for name in names}


@tool(
    tier="read",
    uses=[SCAN_ROUTE],
    tags=["AD object"],
    keywords="look up, who is, account details, permissions, acl, dacl, sddl, owner, rights, "
    "groups it belongs to, member of, members, membership, attributes, samaccountname, sid, "
    "distinguished name, manager, password last set, who can modify, delegated",
    camel_case=True,
)
async def get_ad_object(
    api: Api,
    *,
    distinguished_name: Annotated[str | None, Arg("The object's DN.")] = None,
    sid: Annotated[str | None, Arg("The object's SID.")] = None,
    sam_account_name: Annotated[
        str | None,
        Arg("An account or group name. DOMAIN\\user, a UPN, a mail address or a host name works too."),
    ] = None,
    decode_security_descriptor: Annotated[
        bool, Arg("Also list who holds which rights on the object, with names resolved.")
    ] = False,
    refresh: Refresh = False,
) -> Json:
    """Look up one Active Directory user, computer, group or other object, and optionally its permissions.

    Give exactly one of distinguishedName, sid and samAccountName. A name that fits several objects returns
    the candidates. The answer comes from a snapshot, by default up to a day old.
    """
    values = {"dn": distinguished_name, "sid": sid, "sam": sam_account_name}
    given = [(kind, value.strip()) for kind, value in values.items() if value and value.strip()]
    if len(given) != 1:
        raise ToolError("Give exactly one of distinguishedName, sid and samAccountName.")
    snapshot = await current_snapshot(api, refresh=refresh)
    answer = await run_for_call(_look_up, snapshot, *given[0], decode_security_descriptor)
    if not (answer["found"] or "candidates" in answer):
        api.note('Only whole names are looked up. query_ad_objects finds a part of one, with cn:"part".')
    return answer


def _look_up(snapshot: Snapshot, kind: str, value: str, with_descriptor: bool) -> Json:
    from ..directory.names import find_rows
    from ..security.decode import decode_descriptor

    directory = snapshot.directory
    rows = directory.column(_IDENTIFIERS[kind]).rows_with(value).tolist() or find_rows(directory, value)
    if len(rows) != 1:
        missed = {"found": False, "searchedBy": kind, "value": value, "snapshot": snapshot.describe()}
        return missed | (_candidates(directory, rows) if rows else {})
    [row] = rows
    found = {"found": True, "snapshot": snapshot.describe(), "object": directory.describe(row)}
    if with_descriptor:
        sddl = directory.get(row, "ntsecuritydescriptor")
        found["securityDescriptor"] = decode_descriptor(str(sddl), directory, row) if sddl else None
    return found


def _candidates(directory: "Directory", rows: list[int]) -> Json:
    return {
        "reason": f"{len(rows)} objects fit. Ask again with the distinguishedName of one.",
        "candidates": [
            {
                "id": int(directory.ids[row]),
                "directoryId": int(directory.directory_ids[row]),
                "distinguishedName": directory.get(row, "distinguishedname"),
                "sid": directory.get(row, "objectsid"),
            }
            for row in rows[:MAX_CANDIDATES]
        ],
    }
