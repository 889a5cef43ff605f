"""The data lake's V1 calls, which have keys of their own and may have a host of their own."""

from watchword import Api, Json, dig

from ..arguments import scope_header
from ..console import unexpected

APIS = {"query": "lake_logs", "listFiles": "lake_read", "getFile": "lake_read", "putFile": "lake_write"}


def routes(*names: str) -> list[str]:
    return [f"POST {base}/{name}" for name in names for base in ("/api", "/sdl/api")]


async def call(api: Api, name: str, scope: str | None, **fields: Json) -> Json:
    base = "/api" if "xdr_url" in api.settings.given else "/sdl/api"
    body = {key: value for key, value in fields.items() if value is not None}
    reply = await api.request(
        "POST", f"{base}/{name}", api=APIS[name], json=body, headers=scope_header(scope)
    )
    if not str(dig(reply.data, "status")).startswith("success"):
        raise unexpected("a status")
    return reply.data
