"""What a cassette holds in place of a tenant's hosts, credentials and mail addresses."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import quote, quote_plus, urlsplit

from ..config.environment import Environment, Source
from ..config.settings import MissingSetting, Settings
from ..manifest.rules import credential_settings, listed
from ..manifest.types import Manifest
from ..scrubbing import MIN_LENGTH
from ..upstream.auth.schemes import chosen_scheme
from ..values import Json
from .stand_in_keys import pem_stand_in, secret_stand_in
from .stand_in_patterns import SCRUBBED, replace_addresses, replace_credentials

# Replacing anything shorter would garble ordinary text.
_SHORTEST_SECRET = 4
_AUDIENCES = ("audience", "assertion_audience")
_LOOPBACK = ("127.0.0.1", "localhost", "::1")


class _Replacements:
    """Patterns and their stand-ins, applied in one pass with the longest pattern first."""

    def __init__(self) -> None:
        self._stand_ins: dict[str, str] = {}
        self._ordered: list[str] = []
        self._pattern = re.compile("(?!)")

    def add(self, pattern: str, stand_in: str) -> None:
        self._stand_ins.setdefault(pattern, stand_in)

    def apply(self, text: str) -> str:
        if len(self._ordered) < len(self._stand_ins):
            self._ordered = sorted(self._stand_ins, key=len, reverse=True)
            self._pattern = re.compile("|".join(f"{part}()" for part in self._ordered))
        return self._pattern.sub(lambda hit: self._stand_ins[self._ordered[(hit.lastindex or 1) - 1]], text)


class StandIns:
    """`variables` configure a replay, and `replace` turns a tenant's text into what that replay would see."""

    def __init__(
        self,
        manifest: Manifest,
        settings: Settings,
        left_out: Collection[str] = (),
        keep_addresses: bool = False,
    ) -> None:
        self.settings = settings
        self.variables: dict[str, str] = {}
        self._keep_addresses = keep_addresses
        self._vendor = manifest["name"].replace("_", "-").strip("-")
        self._secrets, self._host_names = _Replacements(), _Replacements()
        self._hosts: dict[str, str] = {}
        schemes = list(auth_schemes(manifest, settings))
        identities = {name for auth in schemes for name in _identity_settings(auth)}
        is_decoded = any(auth.get("type") == "python" for auth in schemes)
        for name, given in settings.given.items():
            declared, value = settings.declared[name], given.value
            if declared["type"] == "pem":
                self.hide(str(value))
                value = pem_stand_in(str(value))
            elif declared.get("secret"):
                self.hide(str(value), value := secret_stand_in(name, str(value), declared, is_decoded))
            elif isinstance(value, str) and re.match("https?://", value):
                value = self._replace_host(value)
            elif name in identities and declared["type"] == "text":
                # A key's id is hidden in replies too. A user name such as `admin` is also an ordinary word.
                if re.fullmatch(rf"(?=.*\d)[\w-]{{{MIN_LENGTH},}}", str(value)):
                    self.hide(str(value))
                value = SCRUBBED
            elif name in left_out:
                continue
            if declared.get("env") and given.value != declared.get("default"):
                self.variables[declared["env"][0]] = self._replace_patterns(",".join(map(str, listed(value))))

    def hide(self, secret: str, stand_in: str = SCRUBBED) -> None:
        if len(secret) >= _SHORTEST_SECRET:
            for spelling in (secret, quote(secret, safe=""), quote_plus(secret)):
                self._secrets.add(re.escape(spelling), stand_in)

    def replace(self, text: str) -> str:
        # Secrets go first, since a part of one can look like an address. Hosts go last, since a replay
        # does not know the real host, and must give an address at that host the same stand-in.
        return self._host_names.apply(self._replace_patterns(self._secrets.apply(text)))

    def replace_in_binary(self, content: bytes) -> bytes:
        """Patterns are not replaced here: they turn up by chance in compressed data."""
        text = self._host_names.apply(self._secrets.apply(content.decode(errors="surrogateescape")))
        return text.encode(errors="surrogateescape")

    def _replace_patterns(self, text: str) -> str:
        text = replace_credentials(text)
        return text if self._keep_addresses else replace_addresses(text)

    def _replace_host(self, url: str) -> str:
        """The URL with its host replaced by a reserved name, which resolves nowhere."""
        parts = urlsplit(url)
        number = f"-{len(self._hosts) + 1}" if self._hosts else ""
        host = self._hosts.setdefault(parts.netloc, f"{self._vendor}{number}.example")
        origin = f"{parts.scheme}://{parts.netloc}"
        spellings = {origin: f"https://{host}", quote(origin, safe=""): f"https%3A%2F%2F{host}"}
        for real, stand_in in spellings.items():
            self._host_names.add(rf"(?i:{re.escape(real)})(?!\w)", stand_in)
        name = parts.hostname or ""
        # A bare word such as `console` is more often text than the host.
        for bare in (parts.netloc, name) if "." in name and name not in _LOOPBACK else (parts.netloc,):
            if "." in bare or ":" in bare:
                self._host_names.add(rf"(?<![\w-])(?i:{re.escape(bare)})(?!\w)", host)
        return f"https://{host}{parts.path}"


def stand_ins_for(
    manifest: Manifest, env: Environment, tenant: str | None, load: Callable[[str], Any], keep_addresses: bool
) -> StandIns:
    """Leaves out the settings that only lead to credentials, such as a key file or an account's name."""
    consulted: set[str] = set()

    def discover(variables: Mapping[str, str], tenant: str | None) -> Iterable[Source]:
        hook = manifest.get("credentials")
        return load(hook)(_NotingReads(variables, consulted), tenant) if hook else ()

    settings = Settings(manifest, env, tenant, discover, load=load)
    apis = json.dumps(manifest["apis"])
    left_out = [
        name
        for name, declared in settings.declared.items()
        if consulted.intersection(declared.get("env", ())) and f': "{name}"' not in apis
    ]
    return StandIns(manifest, settings, left_out, keep_addresses)


class _NotingReads(Mapping[str, str]):
    """Variables that add to `consulted` each name that is read."""

    def __init__(self, variables: Mapping[str, str], consulted: set[str]) -> None:
        self._variables, self._consulted = variables, consulted

    def __getitem__(self, name: str) -> str:
        self._consulted.add(name)
        return self._variables[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._variables)

    def __len__(self) -> int:
        return len(self._variables)


def auth_schemes(manifest: Manifest, settings: Settings) -> Iterator[Json]:
    """Every scheme. The chosen modes come last, so that they win over others with the same token URL."""
    for api in manifest["apis"].values():
        auth: Json = api.get("auth", {})
        yield from auth.get("modes", {}).values()
        with suppress(MissingSetting):
            yield chosen_scheme(api.get("auth"), settings)


def _identity_settings(auth: Json) -> Iterator[str]:
    """Settings that are half of a credential, such as a key's id."""
    yield from credential_settings(auth)
    yield from (value["setting"] for value in map(auth.get, _AUDIENCES) if isinstance(value, dict))
