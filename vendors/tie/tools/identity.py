"""Every finding that concerns one identity."""

from collections.abc import Callable
from itertools import compress
from typing import TYPE_CHECKING, Annotated, Literal

from watchword import Api, Arg, Json, ToolError, tool

from ..graph.loading import load_graph
from ..identity.filters import LAYERS, Filters
from ..identity.index import ROUTES, current_index
from ..snapshot.current import SCAN_ROUTE, current_snapshot
from ..workers import run_for_call

if TYPE_CHECKING:
    from ..identity.view import View

Profile = Annotated[int | None, Arg("The security profile. Default: your preferred one.")]
Target = Annotated[bool, Arg("Include findings filed on the identity itself.")]
Trustee = Annotated[bool, Arg("Include findings on other objects that name it, or one of its groups.")]
Inherited = Annotated[bool, Arg("Include findings on the containers above it.")]
MinBand = Annotated[Literal["Critical", "High", "Medium", "Low"] | None, Arg("Leave out all below this.")]
Resolved = Annotated[bool, Arg("Include findings that are resolved.")]
Ignored = Annotated[bool, Arg("Include findings that are being ignored.")]
Disabled = Annotated[
    Literal["exclude", "flag", "include"],
    Arg("Findings of disabled checkers: exclude only counts them; flag and include list them, marked."),
]
Refresh = Annotated[bool, Arg("Read the findings again first. The directory is not rescanned.")]


@tool(
    tier="read",
    uses=[SCAN_ROUTE, *ROUTES],
    tags=["Identity"],
    keywords="user risk, account findings, exposure picture, deviances of a user, investigate, posture, "
    "wrong with, issues, weaknesses, problems, how risky, everything about, person, employee, "
    "service account, profile",
    camel_case=True,
)
async def get_identity_360(
    api: Api,
    *,
    distinguished_name: Annotated[str | None, Arg("The object's DN.")] = None,
    sid: Annotated[str | None, Arg("The object's SID.")] = None,
    sam_account_name: Annotated[
        str | None, Arg("An account or group name, DOMAIN\\user, a UPN, a mail address or a host name.")
    ] = None,
    object_id: Annotated[int | None, Arg("TIE's numeric id of the object.")] = None,
    profile_id: Profile = None,
    include_target: Target = True,
    include_trustee: Trustee = True,
    include_inherited: Inherited = True,
    min_severity_band: MinBand = None,
    include_resolved: Resolved = False,
    include_ignored: Ignored = False,
    include_disabled_checkers: Disabled = "exclude",
    refresh: Refresh = False,
) -> Json:
    """List every security finding that concerns one Active Directory user, computer or group, worst first.

    Covers findings filed on it (target), findings on other objects in which it or one of its groups holds the
    risky right (trustee), and findings on the containers above it (inherited). Each has a severity, a
    remediation cost and a link to the console. Give exactly one of distinguishedName, sid, samAccountName
    and objectId.
    """
    names = (distinguished_name, sid, sam_account_name, object_id)
    given = [name for name in names if name is not None and str(name).strip()]
    if len(given) != 1:
        raise ToolError("Give exactly one of distinguishedName, sid, samAccountName and objectId.")
    layers = list(compress(LAYERS, (include_target, include_trustee, include_inherited)))
    filters = Filters(layers, min_severity_band, include_resolved, include_ignored, include_disabled_checkers)
    return await _answer(api, profile_id, refresh, filters, lambda view: view.detail(given[0]))


@tool(
    tier="read",
    uses=[SCAN_ROUTE, *ROUTES],
    tags=["Identity"],
    keywords="batch, several users, compare accounts, severity counts, badges, riskiest, rank, score, risk, "
    "list of people, multiple, rollup, quick",
    camel_case=True,
)
async def get_identity_360_summary(
    api: Api,
    *,
    identities: Annotated[
        list[str | int],
        Arg(
            "Each is a name, DOMAIN\\user, UPN, mail address, host name, SID, DN or numeric id.",
            maxItems=2000,
        ),
    ],
    profile_id: Profile = None,
    include_target: Target = True,
    include_trustee: Trustee = True,
    include_inherited: Inherited = True,
    min_severity_band: MinBand = None,
    include_resolved: Resolved = False,
    include_ignored: Ignored = False,
    include_disabled_checkers: Disabled = "exclude",
    refresh: Refresh = False,
) -> Json:
    """Count the security findings of several Active Directory identities at once, by severity and by layer.

    The counts are those of get_identity_360, without its lists. A name that fits no object, or several, is
    marked as unresolved and does not fail the others.
    """
    layers = list(compress(LAYERS, (include_target, include_trustee, include_inherited)))
    filters = Filters(layers, min_severity_band, include_resolved, include_ignored, include_disabled_checkers)
    return await _answer(api, profile_id, refresh, filters, lambda view: view.summaries(identities))


async def _answer(
    api: Api,
    profile_id: int | None,
    refresh: bool,
    filters: Filters,
    ask: Callable[["View"], dict[str, Json]],
) -> Json:
    index = await current_index(api, profile_id, refresh)
    snapshot = await current_snapshot(api)
    graph = await load_graph(api, snapshot)
    from ..identity.view import View  # the build has loaded the array libraries, off the event loop

    answer = await run_for_call(ask, View(graph, index, filters, api.settings["base_url"]))
    meta = {
        "profile": {
            "id": index.profile["id"],
            "name": index.profile.get("name"),
            "wasDefault": profile_id is None,
        },
        "layersIncluded": filters.layers,
        "graphBuilt": True,
        "index": index.describe(),
        "snapshot": snapshot.describe(),
    }
    return answer | {"meta": meta | ({"warnings": index.warnings} if index.warnings else {})}
