"""Any route of the Management API. Each call gets the tier of the request that it sends."""

from typing import Annotated

from watchword import Api, Arg, Json, Reply, tool

from .console import MANAGEMENT, as_query

TAGS = ["Raw API"]
KEYWORDS = ["rest", "passthrough", "any endpoint"]

Path = Annotated[str, Arg(f"The whole path, starting with {MANAGEMENT}/.")]
Body = Annotated[dict[str, Json], Arg("The JSON body, usually with `filter` and `data`.")]


@tool(tier="read", uses=[f"GET {MANAGEMENT}/**"], tags=TAGS, keywords=KEYWORDS, passthrough=True)
async def s1_api_get(
    api: Api,
    *,
    path: Path,
    params: Annotated[dict[str, Json] | None, Arg("Query parameters. Lists are joined by commas.")] = None,
) -> Reply:
    """GET any path of the SentinelOne Management API, where no typed s1_* tool fits."""
    return await api.request("GET", path, api=_api_for(path), query=as_query(params or {}))


@tool(
    tier="write",
    max_tier="destructive",
    uses=[f"POST {MANAGEMENT}/**"],
    tags=TAGS,
    keywords=[*KEYWORDS, "graphql"],
    passthrough=True,
)
async def s1_api_post(api: Api, *, path: Path, body: Body) -> Reply:
    """POST to any path of the SentinelOne Management API, its GraphQL too, where no typed tool fits.

    The call has the tier of what it does, and a bulk action needs a filter that names its targets.
    """
    return await _send(api, "POST", path, body)


@tool(
    tier="write",
    max_tier="destructive",
    uses=[f"PUT {MANAGEMENT}/**"],
    tags=TAGS,
    keywords=KEYWORDS,
    passthrough=True,
)
async def s1_api_put(api: Api, *, path: Path, body: Body) -> Reply:
    """PUT to any path of the SentinelOne Management API. The call has the tier of what it does."""
    return await _send(api, "PUT", path, body)


@tool(
    tier="write",
    max_tier="destructive",
    uses=[f"PATCH {MANAGEMENT}/**"],
    tags=TAGS,
    keywords=KEYWORDS,
    passthrough=True,
)
async def s1_api_patch(api: Api, *, path: Path, body: Body) -> Reply:
    """PATCH any path of the SentinelOne Management API. The documented API updates by PUT instead."""
    return await _send(api, "PATCH", path, body)


@tool(tier="destructive", uses=[f"DELETE {MANAGEMENT}/**"], tags=TAGS, keywords=KEYWORDS, passthrough=True)
async def s1_api_delete(
    api: Api,
    *,
    path: Path,
    body: Annotated[dict[str, Json] | None, Arg("A bulk delete names its targets here, by id.")] = None,
) -> Reply:
    """DELETE at any path of the SentinelOne Management API, where no typed s1_* tool fits."""
    return await _send(api, "DELETE", path, body or {})


async def _send(api: Api, method: str, path: str, body: Json) -> Reply:
    return await api.request(method, path, api=_api_for(path), json=body)


def _api_for(path: str) -> str:
    """Only the token differs: the same rules hold for both."""
    return "threat_intelligence" if path.startswith(f"{MANAGEMENT}/threat-intelligence/") else "management"
