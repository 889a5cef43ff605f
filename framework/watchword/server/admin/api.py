"""The policy and its members as JSON, for scripts."""

import json
from collections.abc import Awaitable, Callable
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ...files.small_files import MAX_BYTES
from ...gate.identity.tokens import bearer_challenge
from ...gate.policy.decision import member_of
from ...gate.policy.model import Member, Policy
from ...gate.policy.saving import Refused
from ...values import Json
from .context import AdminContext
from .edits import set_member

Handler = Callable[[AdminContext, Request, Member, Policy], Awaitable[tuple[Json, Policy]]]


def api_routes(office: AdminContext) -> list[Route]:
    def route(path: str, methods: list[str], handler: Handler) -> Route:
        async def endpoint(request: Request) -> Response:
            authorization = request.headers.get("authorization")
            token = office.tokens.from_header(authorization)
            try:
                body, policy = await handler(office, request, *await office.admit(token))
            except Refused as refusal:
                if token and request.method == "PUT":
                    await office.record_refused_save(token.name, refusal)
                challenge = bearer_challenge(authorization) if refusal.status == 401 else None
                # As ASCII, since the message may quote text that UTF-8 cannot carry.
                error = json.dumps({"error": str(refusal)})
                return Response(error, refusal.status, challenge, "application/json")
            return JSONResponse(body, headers={"ETag": f'"{policy.revision}"', "Cache-Control": "no-store"})

        return Route(path, endpoint, methods=methods)

    return [
        route("/api/mcp/policy", ["GET", "PUT"], _policy),
        route("/api/organizations/{org}/members/{name:path}", ["PUT"], _member),
    ]


async def _policy(
    office: AdminContext, request: Request, admin: Member, policy: Policy
) -> tuple[Json, Policy]:
    if request.method == "PUT":
        sent = await _body(request)

        def replace(old: Json) -> Json:
            # Members have a route of their own, and a script about tools must not drop them all.
            return {"org": old["org"], "members": old["members"]} | sent

        policy = await office.save(admin, replace, _expected(request))
    return policy.document, policy


async def _member(
    office: AdminContext, request: Request, admin: Member, policy: Policy
) -> tuple[Json, Policy]:
    if request.path_params["org"] != policy.org:
        raise Refused(404, f"There is no such organization; this server's is {policy.org!r}")
    name, sent = request.path_params["name"].strip(), await _body(request)
    policy = await office.save(admin, lambda old: set_member(old, name, sent), _expected(request))
    member = member_of(policy, name)
    return {"name": member.name, "orgRole": member.role, "groups": member.groups}, policy


async def _body(request: Request) -> dict[str, Json]:
    content = await request.body()
    if len(content) > MAX_BYTES:
        raise Refused(400, f"The body is larger than the limit of {MAX_BYTES:,} bytes")
    try:
        sent = json.loads(content, object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise Refused(400, f"The body is not usable JSON: {error}") from None
    if not isinstance(sent, dict):
        raise Refused(400, "The body must be a JSON object")
    return sent


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    unique = dict(pairs)
    if len(unique) < len(pairs):
        raise ValueError("a key is given twice, and one of its values would be lost")
    return unique


def _expected(request: Request) -> set[str] | None:
    header = request.headers.get("if-match", "*").strip()
    # A proxy that compresses a reply marks its ETag as weak.
    return None if header == "*" else {tag.strip().removeprefix("W/").strip('"') for tag in header.split(",")}
