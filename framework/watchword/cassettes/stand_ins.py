"""What a cassette holds in place of a tenant's own hosts and credentials."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any
from urllib.parse import quote, quote_plus, urlsplit

from ..config.environment import Environment, Source
from ..config.settings import Settings
from ..manifest.rules import listed
from ..values import Json

SCRUBBED = "scrubbed"

# Replacing anything shorter would garble ordinary text.
_SHORTEST_SECRET = 4
_LOOPBACK = ("127.0.0.1", "localhost", "::1")


class StandIns:
    """`variables` configure a replay, and `replace` turns a tenant's text into what that replay would see."""

    def __init__(self, manifest: Json, settings: Settings, clues: Collection[str] = ()) -> None:
        self.settings = settings
        self.variables: dict[str, str] = {}
        self._vendor = manifest["name"].replace("_", "-").strip("-")
        self._replacements: dict[str, str] = {}
        self._hosts: dict[str, str] = {}
        self._pattern: re.Pattern[str] | None = None
        identities = {name for auth in auth_schemes(manifest) for name in _identity_settings(auth)}
        for name, given in settings.given.items():
            declared, value = settings.declared[name], given.value
            if declared.get("secret"):
                self.hide(str(value), value := f"{SCRUBBED}-{name.replace('_', '-')}")
            elif isinstance(value, str) and re.match("https?://", value):
                value = self._move(value)
            elif name in identities and declared["type"] == "text":
                value = SCRUBBED
            elif name in clues:
                continue
            if declared.get("env") and given.value != declared.get("default"):
                self.variables[declared["env"][0]] = ",".join(map(str, listed(value)))

    def hide(self, secret: str, stand_in: str = SCRUBBED) -> None:
        if len(secret) >= _SHORTEST_SECRET:
            for spelling in (secret, quote(secret, safe=""), quote_plus(secret)):
                self._add(re.escape(spelling), stand_in)

    def replace(self, text: str) -> str:
        ordered = sorted(self._replacements, key=len, reverse=True)
        self._pattern = self._pattern or re.compile("|".join(f"({part})" for part in ordered) or "(?!)")
        return self._pattern.sub(lambda hit: self._replacements[ordered[(hit.lastindex or 1) - 1]], text)

    def _add(self, pattern: str, stand_in: str) -> None:
        self._replacements.setdefault(pattern, stand_in)
        self._pattern = None

    def _move(self, url: str) -> str:
        """The URL on a reserved name, which resolves nowhere."""
        parts = urlsplit(url)
        number = f"-{len(self._hosts) + 1}" if self._hosts else ""
        host = self._hosts.setdefault(parts.netloc, f"{self._vendor}{number}.example")
        origin = f"{parts.scheme}://{parts.netloc}"
        spellings = {origin: f"https://{host}", quote(origin, safe=""): f"https%3A%2F%2F{host}"}
        for real, stand_in in spellings.items():
            self._add(rf"(?i:{re.escape(real)})(?!\w)", stand_in)
        name = parts.hostname or ""
        # A bare word such as `console` is more often text than the host.
        for bare in (parts.netloc, name) if "." in name and name not in _LOOPBACK else (parts.netloc,):
            if "." in bare or ":" in bare:
                self._add(rf"(?<![\w-])(?i:{re.escape(bare)})(?!\w)", host)
        return f"https://{host}{parts.path}"


def stand_ins_for(
    manifest: Json, env: Environment, tenant: str | None, load: Callable[[str], Any]
) -> StandIns:
    """Leaves out the settings that only lead to credentials, such as a key file or an account's name."""
    consulted: set[str] = set()

    def discover(variables: Mapping[str, str], tenant: str | None) -> Iterable[Source]:
        hook = manifest.get("credentials")
        return load(hook)(_Watched(variables, consulted), tenant) if hook else ()

    settings = Settings(manifest, env, tenant, discover, load=load)
    apis = json.dumps(manifest["apis"])
    clues = [
        name
        for name, declared in settings.declared.items()
        if consulted.intersection(declared.get("env", ())) and f': "{name}"' not in apis
    ]
    return StandIns(manifest, settings, clues)


class _Watched(Mapping[str, str]):
    def __init__(self, variables: Mapping[str, str], consulted: set[str]) -> None:
        self._variables, self._consulted = variables, consulted

    def __getitem__(self, name: str) -> str:
        self._consulted.add(name)
        return self._variables[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._variables)

    def __len__(self) -> int:
        return len(self._variables)


def auth_schemes(manifest: Json) -> Iterator[Json]:
    for api in manifest["apis"].values():
        auth = api.get("auth", {})
        yield from auth.get("modes", {"only": auth}).values()


def _identity_settings(auth: Json) -> Iterator[str]:
    """Settings that are half of a credential, such as a key's id."""
    values = [auth.get(key) for key in ("username", "password", "client_id", "client_secret")]
    for value in (*values, *auth.get("headers", {}).values(), *auth.get("body", {}).values()):
        if isinstance(value, dict):
            yield value["setting"]
