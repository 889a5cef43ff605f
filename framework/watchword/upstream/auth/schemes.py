"""Builds the `httpx.Auth` that a manifest's `auth` describes."""

from collections.abc import Generator

import httpx

from ...config.settings import MissingSetting, Settings
from ...manifest.rules import credential_settings, listed
from ...manifest.types import AuthSpec
from .fetched_token import FetchedToken
from .oauth import OAuthSignIn
from .sign_in import AuthContext, SignIn, basic_header

AuthFlow = Generator[httpx.Request, httpx.Response, None]


class HeaderKeys(httpx.Auth):
    """Tries each key in turn, for vendors whose keys each open only part of an API."""

    def __init__(self, header: str, values: list[str]) -> None:
        self._header, self._values = header, values

    def auth_flow(self, request: httpx.Request) -> AuthFlow:
        # An operation may have cookies of its own.
        own = request.headers.get_list("Cookie") if self._header.lower() == "cookie" else []
        for value in self._values:
            request.headers[self._header] = "; ".join([value, *own])
            response = yield request
            if response.status_code not in (401, 403):
                return


class QueryKey(httpx.Auth):
    def __init__(self, name: str, value: str) -> None:
        self._name, self._value = name, value

    def auth_flow(self, request: httpx.Request) -> AuthFlow:
        request.url = request.url.copy_set_param(self._name, self._value)
        yield request


def chosen_scheme(scheme: AuthSpec | None, settings: Settings) -> AuthSpec:
    """Of a `choice`, the mode that its setting names, or else the first whose secret is set."""
    scheme = scheme or {"type": "none"}
    if scheme["type"] != "choice":
        return scheme
    if "by" not in scheme:
        *others, last = scheme["modes"].values()
        mode = next((each for each in others if _has_a_secret(each, settings)), last)
    elif scheme.get("optional") and not settings[scheme["by"]]:
        return {"type": "none"}
    else:
        mode = scheme["modes"][settings.require(scheme["by"])]
    mode = chosen_scheme(mode, settings)
    return {**mode, "optional": True} if scheme.get("optional") else mode


def _has_a_secret(scheme: AuthSpec, settings: Settings) -> bool:
    return any(
        settings[name] and settings.declared[name].get("secret") for name in credential_settings(scheme)
    )


def build_auth(scheme: AuthSpec, context: AuthContext) -> httpx.Auth | None:
    """Raises `MissingSetting` unless the scheme is optional."""
    try:
        return _build(scheme, context)
    except MissingSetting:
        if scheme.get("optional"):
            return None
        raise


def _build(scheme: AuthSpec, context: AuthContext) -> httpx.Auth | None:
    settings = context.settings
    name = settings.resolve(scheme.get("name", "Authorization"))
    match scheme["type"]:
        case "header":
            prefix = _prefix(scheme, settings, "")
            # People paste a key together with its `Bearer `.
            keys = [
                key if key.lower().startswith(prefix.lower()) else prefix + key
                for key in _keys(scheme, settings)
            ]
            return HeaderKeys(name, keys)
        case "query":
            return QueryKey(name, _keys(scheme, settings)[0])
        case "basic":
            pair = (settings.resolve(scheme["username"]), settings.resolve(scheme["password"]))
            return HeaderKeys("Authorization", [basic_header(*pair, context.scrubber)])
        case "token_exchange":
            return FetchedToken(name, _prefix(scheme, settings, "Bearer"), SignIn(scheme, context))
        case "oauth2_client_credentials" | "oauth2_refresh_token" | "private_key_jwt":
            return FetchedToken(name, _prefix(scheme, settings, "Bearer"), OAuthSignIn(scheme, context))
        case "python":
            custom: httpx.Auth = context.load(scheme["class"])(settings)
            return custom
        case "none" | "client_certificate" | "choice":
            return None


def _prefix(scheme: AuthSpec, settings: Settings, default_word: str) -> str:
    word = settings.resolve(scheme.get("scheme", default_word), required=False)
    prefix = settings.resolve(scheme.get("prefix"), required=False) or ""
    return f"{word} {prefix}" if word else prefix


def _keys(scheme: AuthSpec, settings: Settings) -> list[str]:
    names = listed(scheme["secret"])
    keys = list(dict.fromkeys(key for name in names if (key := settings[name])))
    if not keys and len(names) > 1:
        raise MissingSetting(f"Set one of {', '.join(map(settings.variable, names))}.")
    return keys or [settings.require(names[0])]
