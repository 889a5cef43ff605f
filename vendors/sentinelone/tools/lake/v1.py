"""The data lake's V1 calls, which take keys of their own. They stand in where the console token cannot."""

from watchword import Api, Json, ToolError, dig

from ..arguments import scope_header
from ..console import unexpected

APIS = {"query": "lake_logs", "listFiles": "lake_read", "getFile": "lake_read", "putFile": "lake_write"}
CONFIG_KEYS = ("config_read_key", "config_write_key")


def routes(*names: str) -> list[str]:
    return [f"POST {base}/{name}" for name in names for base in ("/api", "/sdl/api")]


def prefers_console(api: Api, name: str) -> bool:
    """Whether to try the console's API before the V1 call. With neither set up, its error is the clearer."""
    has_console = api.settings["console_url"] and api.settings["token"]
    return bool(has_console) or not (_has_key(api, name) or "xdr_url" in api.settings.given)


def may_stand_in(api: Api, name: str, error: ToolError) -> bool:
    """Whether the console token was refused a right that a lake key may have."""
    return error.status_code in (401, 403) and _has_key(api, name)


async def call(api: Api, name: str, scope: str | None, **fields: Json) -> Json:
    base = "/api" if "xdr_url" in api.settings.given else "/sdl/api"
    body = {key: value for key, value in fields.items() if value is not None}
    reply = await api.request(
        "POST", f"{base}/{name}", api=APIS[name], json=body, headers=scope_header(scope)
    )
    if not str(dig(reply.data, "status")).startswith("success"):
        raise unexpected("a status")
    return reply.data


def _has_key(api: Api, name: str) -> bool:
    keys = ("log_read_key", *CONFIG_KEYS) if name == "query" else CONFIG_KEYS
    return any(api.settings[key] for key in keys)
