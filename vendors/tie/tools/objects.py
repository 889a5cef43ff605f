"""Searching the directory snapshot, and looking one object up in it."""

from typing import TYPE_CHECKING, Annotated

from watchword import Api, Arg, Json, Result, ToolError, pause, tool

from ..graph.loading import load_graph
from ..query.syntax import Expression, QueryError, conditions, parse
from ..snapshot.current import SCAN_ROUTE, Snapshot, current_snapshot
from ..workers import run_for_call

if TYPE_CHECKING:
    from ..directory.model import Directory
    from ..graph.build import ControlGraph

MAX_CELLS = 2_000_000  # attributes in one result: about 90,000 whole objects
MAX_CANDIDATES = 50

Refresh = Annotated[bool, Arg("Scan the directory again first. Slow: use it after a change in AD.")]

_EXAMPLE = 'A valid expression: enabled=true AND cn:"admin"'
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
    and & (shares a bit). Letter case is ignored, and * is a wildcard. Quote values that have spaces or
    punctuation. A list matches if any item does; a missing attribute never matches. Dates compare as dates,
    90d is the moment 90 days ago, and NEVER is no date. Fields are LDAP attribute names, plus tier0
    (privileged, or has an attack path to that), enabled, isbreached, isweak, isntblank, islmblank, id, type
    (LDAP or SYSVOL) and directoryId. Deleted objects are left out unless isdeleted is tested. Examples:
    - admins with a breached password: admincount>0 AND isbreached=true
    - kerberoastable users: serviceprincipalname:"/" AND NOT objectclass=computer
    - dormant accounts: enabled=true AND lastlogontimestamp<90d
    - Tier 0 accounts with a password over a year old: tier0=true AND pwdlastset<1y
    - flags are names: useraccountcontrol:DONT_EXPIRE
    - direct members of a group: memberof="Domain Admins"

    Answers come from a snapshot, by default up to a day old; `snapshot.ageMs` tells its age.
    """
    only = None if attributes is None else {name.strip().lower() for name in attributes}
    window = slice(offset, offset + limit if limit else None)
    try:
        tree = parse(expression)
        snapshot = await current_snapshot(api, refresh=refresh)
        named = {*(only or ()), *(condition.field for condition in conditions(tree))}
        graph = await load_graph(api, snapshot) if "tier0" in named else None
        total, objects, remarks = await run_for_call(_search, snapshot.directory, graph, tree, window, only)
    except QueryError as error:
        raise _invalid(expression, error) from None
    for hint in remarks.get("hints", ()):
        api.note(hint)
    more = offset + len(objects) < total
    payload = {
        "expression": expression,
        "total": total,
        "returned": len(objects),
        "truncated": more,
        **remarks,
        "snapshot": snapshot.describe(),
        "objects": objects,
    }
    following = {"offset": offset + len(objects), "refresh": False} if more else None
    return Result(payload, rows=len(objects), total=total, next_arguments=following)


def _invalid(expression: str, error: QueryError) -> ToolError:
    at = error.position
    place = f"{expression[max(0, at - 30) : at]}<HERE>{expression[at : at + 30]}"
    details = {"error": "Invalid query expression", "message": error.message, "position": at}
    return ToolError(
        f"The expression is invalid at position {at} ({place}). {error.message} {_EXAMPLE}",
        data=details | {"expression": expression[:2000]},
    )


def _search(
    directory: "Directory",
    graph: "ControlGraph | None",
    tree: Expression,
    window: slice,
    only: set[str] | None,
) -> tuple[int, list[Json], dict[str, Json]]:
    """The number of matches, the objects in `window`, and what else the result must say."""
    from ..columns.decoding import boolean_column
    from ..query.schema import attribute_mistake
    from ..query.search import search

    for name in sorted((only or set()) - {"tier0"}):
        if mistake := attribute_mistake(directory, name):
            raise ToolError(f"In `attributes`: {mistake}")
    found = search(directory, tree, {"tier0": boolean_column(graph.is_tier0)} if graph else {})
    shown, offsets = found.rows[window], directory.table.offsets
    cells = (offsets[shown + 1] - offsets[shown]).sum() if only is None else len(shown) * len(only)
    if cells > MAX_CELLS:
        raise ToolError(
            f"{len(shown)} objects with these attributes are too much for one result. "
            "Give a limit and page with offset, or name fewer attributes.",
            "response_too_large",
        )
    objects = []
    for row in shown.tolist():
        pause()
        objects.append(item := directory.describe(row, only))
        if graph:
            item.setdefault("derived", {})["tier0"] = bool(graph.is_tier0[row])
    if only and objects and (absent := only - _fields_of(objects)):
        found.hints.append(f"None of these objects has {', '.join(sorted(absent)[:10])}.")
    remarks = {"readAs": found.read_as, "deletedLeftOut": found.deleted, "hints": found.hints}
    return len(found.rows), objects, {name: remark for name, remark in remarks.items() if remark}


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
    exact = directory.column(_IDENTIFIERS[kind]).equals(value) & ~directory.is_deleted
    rows = exact.nonzero()[0].tolist() or find_rows(directory, value)
    if len(rows) != 1:
        missed = {"found": False, "searchedBy": kind, "value": value, "snapshot": snapshot.describe()}
        return missed | (_candidates(directory, rows) if rows else {})
    [row] = rows
    found = {"found": True, "snapshot": snapshot.describe(), "object": directory.describe(row)}
    if directory.is_deleted[row]:
        found["deleted"] = True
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
