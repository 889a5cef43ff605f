"""The tenant's credentials and scopes, and who may use which."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from watchword.sandbox import Refusal, Request

Row = dict[str, Any]
Route = tuple[str, str, Callable[[Request], object]]

MANAGEMENT = "/web/api/v2.1"

TOKEN = "simulated-s1-console-token"
SINGLE_SCOPE_TOKEN = "simulated-s1-single-scope-token"
LOG_WRITE_KEY = "simulated-s1-log-write-key"
LOG_READ_KEY = "simulated-s1-log-read-key"
CONFIG_READ_KEY = "simulated-s1-config-read-key"
CONFIG_WRITE_KEY = "simulated-s1-config-write-key"

ACCOUNT_ID = "2100000000000000001"
OTHER_ACCOUNT_ID = "2100000000000000002"
OFFICE_SITE_ID = "2100000000000000101"
DEPOT_SITE_ID = "2100000000000000102"


@dataclass
class TokenRights:
    """What the console token may do. Consoles and tokens differ, so tests change this."""

    spans_accounts: bool = False
    only_site: str | None = None
    writes_logs: bool = True


def require_token(request: Request, scheme: str) -> None:
    given_scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if given_scheme != scheme:
        raise Refusal(401, "Unsupported auth type")
    if token not in (TOKEN, SINGLE_SCOPE_TOKEN):
        raise Refusal(401, "Authentication Failed")


def require_key(request: Request, *accepted: str) -> None:
    """The data lake's V1 calls take the console token, or a key of the right kind."""
    key = request.headers.get("Authorization", "").removeprefix("Bearer ")
    if key not in (TOKEN, LOG_READ_KEY, CONFIG_READ_KEY, CONFIG_WRITE_KEY):
        raise Refusal(401, "Authentication Failed")
    if key not in (TOKEN, *accepted):
        raise Refusal(403, "This key does not grant that permission")


def scope_of(request: Request) -> str | None:
    scope: str | None = request.headers.get("S1-Scope")
    if scope is not None and not re.fullmatch(r"[0-9]+(:[0-9]+){0,2}", scope):
        raise Refusal(400, "Invalid S1-Scope header")
    return scope


def site_of(request: Request) -> str | None:
    parts = (scope_of(request) or "").split(":")
    return parts[1] if len(parts) > 1 else None
