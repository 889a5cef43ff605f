"""Attack paths through the directory."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

from watchword import Api, Arg, Json, Result, tool

from ..graph.loading import load_graph
from ..graph.results.paging import Answer, Window
from ..snapshot.current import SCAN_ROUTE, current_snapshot
from ..workers import run_for_call

if TYPE_CHECKING:
    from ..graph.results.answers import Answers

_NAMED_BY = "an account or group name, DOMAIN\\user, UPN, mail address, host name, SID or DN"
_TAGS = ["Attack path"]

MaxDepth = Annotated[int | None, Arg("The most steps in a path. Default: no limit.", minimum=1)]
MaxNodes = Annotated[
    int | None, Arg("List only this many, nearest first. Default: all, in pages.", minimum=1)
]
Offset = Annotated[int, Arg("How many of the list to skip.", minimum=0)]
Mermaid = Annotated[bool, Arg("Also draw the result as a Mermaid flowchart.")]
Targets = Annotated[list[str] | None, Arg(f"Each is {_NAMED_BY}. Default: Tier 0.", maxItems=500)]
WithTier0 = Annotated[bool, Arg("Add Tier 0 to the targets.")]


@tool(
    tier="read",
    uses=[SCAN_ROUTE],
    tags=_TAGS,
    keywords="compromised, phished, impact, lateral movement, reach, take over, bloodhound, stolen, "
    "leaked password, credentials, attacker, damage, how bad, how far, pivot, access, get to, "
    "worst case",
    camel_case=True,
)
async def get_blast_radius(
    api: Api,
    *,
    principal: Annotated[str, Arg(f"The compromised account, computer or group: {_NAMED_BY}.")],
    max_depth: MaxDepth = None,
    max_nodes: MaxNodes = None,
    offset: Offset = 0,
    mermaid: Mermaid = False,
) -> Json | Result:
    """List all that a compromised Active Directory account could take over, each with a shortest path.

    `summary` counts them by type and names the Tier 0 objects among them. Follows group membership,
    permissions, group policy, delegation, certificate services, trusts and shared passwords; not logon
    sessions or local administrators.
    """
    window = Window(max_depth, max_nodes, offset, mermaid)
    return await _answer(api, lambda answers: answers.blast_radius(principal, window))


@tool(
    tier="read",
    uses=[SCAN_ROUTE],
    tags=_TAGS,
    keywords="attack path, privilege escalation, become domain admin, shortest path, bloodhound, route, "
    "chain, way, get from, escalate, reach, hops, end up as, enterprise admins, get to, can reach, "
    "adcs, certificate template, esc1",
    camel_case=True,
)
async def get_control_paths(
    api: Api,
    *,
    from_: Annotated[str, Arg(f"Where the attacker starts: {_NAMED_BY}.")],
    to: Annotated[str, Arg("The target, named in the same way, such as Domain Admins.")],
    max_depth: MaxDepth = None,
    mermaid: Mermaid = False,
) -> Json | Result:
    """Find a shortest attack path from one Active Directory account to another object, such as Domain Admins.

    Each step names the permission entry or attribute that grants it. With `truncated` set to "depth", a path
    exists but is longer than maxDepth. No path means no directory control: logon sessions and local
    administrators are not seen.
    """
    return await _answer(api, lambda answers: answers.control_path(from_, to, max_depth, mermaid))


@tool(
    tier="read",
    uses=[SCAN_ROUTE],
    tags=_TAGS,
    keywords="who can reach, who controls, crown jewels, inbound control, dcsync, bloodhound, "
    "reset the password of, compromise, hijack, gain control, exposed to, sensitive, domain controllers, "
    "threatens, access to, able to, who can dcsync, who has a path to, paths into, which principals can, "
    "get control of",
    camel_case=True,
)
async def get_asset_exposure(
    api: Api,
    *,
    targets: Targets = None,
    tier0: WithTier0 = False,
    max_depth: MaxDepth = None,
    max_nodes: MaxNodes = None,
    offset: Offset = 0,
    mermaid: Mermaid = False,
) -> Json | Result:
    """List who could take over given Active Directory objects, or Tier 0, each with a shortest path.

    A path's steps are listed from the target back to the attacker. Names that fit no object, or several,
    come back in `unresolvedTargets`. `truncated` says whether maxDepth or maxNodes left someone out.
    """
    window = Window(max_depth, max_nodes, offset, mermaid)
    return await _answer(api, lambda answers: answers.exposure(targets or [], tier0, window))


@tool(
    tier="read",
    uses=[SCAN_ROUTE],
    tags=_TAGS,
    keywords="tier zero, shadow admins, hidden admins, effective privileged accounts, escalation, "
    "crown jewels, most powerful, high value, de facto, effectively domain admin, indirect, "
    "equivalent",
    camel_case=True,
)
async def get_tier0(
    api: Api,
    *,
    max_depth: MaxDepth = None,
    max_nodes: MaxNodes = None,
    offset: Offset = 0,
    mermaid: Mermaid = False,
) -> Json | Result:
    """List Active Directory's true Tier 0: the built-in privileged objects, and all who can take one over.

    `builtin` has the admin and operator groups, domain heads, controllers, krbtgt and AdminSDHolder.
    `derived` has everyone else with a path to those, and that path.
    """
    window = Window(max_depth, max_nodes, offset, mermaid)
    return await _answer(api, lambda answers: answers.tier0(window))


@tool(
    tier="read",
    uses=[SCAN_ROUTE],
    tags=_TAGS,
    keywords="fix first, remediation, prioritise, bottleneck, cut attack paths, harden, chokepoint, "
    "single change, biggest impact, quick wins, routes, most effective, reduce risk",
)
async def get_choke_points(
    api: Api,
    *,
    targets: Targets = None,
    tier0: WithTier0 = False,
    limit: Annotated[int, Arg("How many to return.", minimum=1, maximum=100)] = 10,
) -> Json | Result:
    """Find the few rights and memberships whose removal cuts most attack paths to Tier 0 or other targets.

    Each comes with what to change, and `cutOff`: the exact number of users, computers and groups left with no
    path of any length if that one change is made. Counts overlap, so do not add them: `cutOffTogether` is the
    number for all the listed changes at once.
    """
    seconds = min(api.seconds_left / 2, 60)
    return await _answer(api, lambda answers: answers.choke_points(targets or [], tier0, limit, seconds))


async def _answer(api: Api, ask: Callable[["Answers"], Answer]) -> Json | Result:
    snapshot = await current_snapshot(api)
    graph = await load_graph(api, snapshot)
    from ..graph.results.answers import Answers

    payload, page = await run_for_call(ask, Answers(graph))
    if payload.get("found") is not False:
        for target in payload.get("unresolvedTargets", ()):
            api.note(f"A target was left out. {target['reason']}")
    payload["snapshot"] = snapshot.describe()
    if page is None:
        return payload
    following = None if page.next_offset is None else {"offset": page.next_offset}
    return Result(payload, rows=page.rows, total=page.total, next_arguments=following)
