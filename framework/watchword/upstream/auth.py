"""Signs requests. Each scheme of the manifest is an `httpx.Auth`."""

import base64
from collections.abc import Callable, Generator
from typing import Any

import httpx

from ..config.settings import MissingSetting, Settings
from ..manifest.rules import listed
from ..scrubbing import Scrubber
from ..values import Json
from .handshake import FetchedToken, Handshake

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


class AuthBuilder:
    def __init__(
        self,
        settings: Settings,
        scrubber: Scrubber,
        load: Callable[[str], Any],
        handshake: Callable[[Json], Handshake],
    ) -> None:
        self._settings, self._scrubber, self._load, self._handshake = settings, scrubber, load, handshake

    def build(self, scheme: Json) -> httpx.Auth | None:
        """Raises `MissingSetting` unless the scheme is optional."""
        try:
            return self._build(scheme)
        except MissingSetting:
            if scheme.get("optional"):
                return None
            raise

    def _build(self, scheme: Json) -> httpx.Auth | None:
        resolve = self._settings.resolve
        header = resolve(scheme.get("name", "Authorization"))
        match scheme["type"]:
            case "choice":
                return self.build(scheme["modes"][self._settings.require(scheme["by"])])
            case "header":
                return HeaderKeys(header, [self._lead(scheme, "") + key for key in self._keys(scheme)])
            case "query":
                return QueryKey(header, self._keys(scheme)[0])
            case "basic":
                pair = f"{resolve(scheme['username'])}:{resolve(scheme['password'])}"
                self._scrubber.add(encoded := base64.b64encode(pair.encode()).decode())
                return HeaderKeys("Authorization", [f"Basic {encoded}"])
            case "token_exchange" | "oauth2_client_credentials":
                return FetchedToken(header, self._lead(scheme, "Bearer"), self._handshake(scheme))
            case "python":
                custom: httpx.Auth = self._load(scheme["class"])(self._settings)
                return custom
        return None

    def _lead(self, scheme: Json, default_word: str) -> str:
        word = self._settings.resolve(scheme.get("scheme", default_word), required=False)
        prefix = self._settings.resolve(scheme.get("prefix"), required=False) or ""
        return f"{word} {prefix}" if word else prefix

    def _keys(self, scheme: Json) -> list[str]:
        names = listed(scheme["secret"])
        keys = list(dict.fromkeys(key for name in names if (key := self._settings[name])))
        if not keys and len(names) > 1:
            raise MissingSetting(f"Set one of {', '.join(map(self._settings.variable, names))}.")
        return keys or [self._settings.require(names[0])]
