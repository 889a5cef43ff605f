"""The policy, its members and approvals as JSON, for scripts."""

import json
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from ...files.small_files import MAX_BYTES
from ...gate.identity.tokens import bearer_challenge
from ...gate.identity.tokens_format import same_person
from ...gate.policy.membership import member_of
from ...gate.policy.model import Policy
from ...gate.policy.saving import Refused
from ...values import Json
from .approvals import decide_approval, list_approvals
from .context import AdminContext, Visitor

Handler = Callable[[AdminContext, Request, Visitor], Awaitable[tuple[Json, Policy]]]


def api_routes(context: AdminContext) -> list[Route]:
    def route(path: str, methods: list[str], handler: Handler, *, any_role: bool = False) -> Route:
        async def endpoint(request: Request) -> Response:
            authorization = request.headers.get("authorization")
            token = context.tokens.from_header(authorization)
            try:
                visitor = await context.identify(token)
                if not any_role:
                    visitor.require_admin()
                body, policy = await handler(context, request, visitor)
            except Refused as refusal:
                if token and request.method == "PUT":
                    await context.record_refused_save(token.name, refusal)
                if authorization and refusal.status == 401:
                    context.sign_ins.refused(str(refusal))
                challenge = bearer_challenge(authorization) if refusal.status == 401 else None
                # As ASCII, since the message may quote text that UTF-8 cannot carry.
                error = json.dumps({"error": str(refusal)})
                return Response(error, refusal.status, challenge, "application/json")
            return JSONResponse(body, headers={"ETag": f'"{policy.revision}"', "Cache-Control": "no-store"})

        return Route(path, endpoint, methods=methods)

    return [
        route("/api/mcp/policy", ["GET", "PUT"], _policy),
        route("/api/organizations/{org}/members/{name:path}", ["PUT"], _member),
        route("/api/approvals", ["GET"], _approvals, any_role=True),
        route("/api/approvals/{id}/approve", ["POST"], partial(_decision, True), any_role=True),
        route("/api/approvals/{id}/reject", ["POST"], partial(_decision, False), any_role=True),
    ]


async def _policy(context: AdminContext, request: Request, admin: Visitor) -> tuple[Json, Policy]:
    policy = admin.policy
    if request.method == "PUT":
        sent = await _body(request)

        def replace(old: Json) -> Json:
            # A script that only knows about tools must not drop the members, or lift a rule or a freeze.
            return {key: old[key] for key in ("org", "members", "rules", "budgets", "frozen")} | sent

        policy = await context.save(admin, replace, _expected(request))
    return policy.document, policy


async def _member(context: AdminContext, request: Request, admin: Visitor) -> tuple[Json, Policy]:
    if request.path_params["org"] != admin.policy.org:
        raise Refused(404, f"There is no such organization; this server's is {admin.policy.org!r}")
    name, sent = request.path_params["name"].strip(), await _body(request)

    def set_member(document: Json) -> Json:
        """A field that is left out keeps its value. Names that differ only by case are one person."""
        listed = next((each for each in document["members"] if same_person(each, name)), name)
        document["members"].setdefault(listed, {}).update(sent)
        return document

    policy = await context.save(admin, set_member, _expected(request))
    member = member_of(policy, name)
    return {"name": member.name, "orgRole": member.role, "groups": member.groups}, policy


async def _approvals(context: AdminContext, _: Request, person: Visitor) -> tuple[Json, Policy]:
    return {"approvals": [each.as_json() for each in await list_approvals(context, person)]}, person.policy


async def _decision(
    approves: bool, context: AdminContext, request: Request, person: Visitor
) -> tuple[Json, Policy]:
    sent = await _body(request) if (await request.body()).strip() else {}
    if sent.keys() - {"comment"} or not isinstance(comment := sent.get("comment") or "", str):
        raise Refused(400, 'The body can only be {"comment": "text"}')
    approval = await decide_approval(context, person, request.path_params["id"], approves, comment)
    return approval.as_json(), person.policy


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
