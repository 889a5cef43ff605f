"""What the operator chose for this server: vendors, tenants, tiers and limits."""

import getpass
import logging
import re
import secrets
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import Any

from ..errors import ConfigError
from ..files.atomic import replace_file
from ..files.small_files import read_text
from ..folders import state_folder
from ..tiers import TIERS, Tier
from .command import Command
from .environment import Environment
from .found_files import Change
from .parsing import parse_setting
from .secret_sources import SUFFIXES, SecretSource, secret_source
from .settings import Settings
from .variables import BARE_SPEC_VARIABLES, VARIABLES

log = logging.getLogger(__name__)

MIN_RESULT_BYTES = 2000
TENANT_NAME = r"[a-z0-9][a-z0-9_-]*"
_PREFIX = "WATCHWORD_"
_TIERS_VARIABLE = "WATCHWORD_ALLOWED_SAFETY"
# Every program has a LOG_LEVEL, and the bridge reads no found file.
_NOT_THE_SERVERS = ("LOG_LEVEL", "MCP_URL", "MCP_BEARER", "MCP_CA_FILE")
# MCP_BEARER_TOKENS_FILE has a format of its own, and the bridge reads its token itself.
_KEPT_ELSEWHERE = {
    name for name, each in VARIABLES.items() if each.get("secret") and not name.startswith("MCP_")
}
_LEVEL_NAMES = {"WARN": "WARNING", "FATAL": "CRITICAL"}


@dataclass(frozen=True)
class Choice:
    vendor: str
    tenant: str | None


class Config:
    def __init__(self, env: Environment, command: Command | None = None, *, simulated: bool = False) -> None:
        self.command, self.simulated = command or Command(), simulated
        self.env = env.with_aliases(self.command.variable_aliases)
        _refuse_misspelt(self.env)
        self._values = {name: self._read(name) for name in VARIABLES}
        self._secrets: dict[str, str] = {}
        if 0 < self["WATCHWORD_MAX_RESULT_BYTES"] < MIN_RESULT_BYTES:
            label = self._label("WATCHWORD_MAX_RESULT_BYTES")
            raise ConfigError(f"{label} must be 0 or at least {MIN_RESULT_BYTES}")

    def __getitem__(self, name: str) -> Any:
        if not isinstance(source := self._values[name], SecretSource):
            return source
        # On first use, so that a command which needs no secret asks no vault.
        if name not in self._secrets:
            self._secrets[name] = parse_setting(source.read(), VARIABLES[name], source.variable)
        return self._secrets[name]

    def differences(self, other: "Config") -> list[str]:
        """The framework's variables that have another value there."""
        return [name for name in VARIABLES if self._values[name] != other._values[name]]

    def _read(self, name: str) -> Any:
        if name in _KEPT_ELSEWHERE and (source := secret_source(self.env, name)):
            return source
        if text := self.env.get(name):
            text = _LEVEL_NAMES.get(text.upper(), text) if name == "LOG_LEVEL" else text
            try:
                return parse_setting(text, VARIABLES[name], self._label(name))
            except ConfigError:
                # Other programs read these variables too, and know other values.
                if not (name == "LOG_LEVEL" or (name == "MCP_TRANSPORT" and self.env.origin(name).found)):
                    raise
        return self._default(name)

    def _default(self, name: str) -> Any:
        return self.command.variable_defaults.get(name, VARIABLES[name].get("default"))

    def _label(self, name: str) -> str:
        alias = self.command.variable_aliases.get(name)
        return f"{name} (or {alias})" if alias else name

    @property
    def choices(self) -> list[Choice]:
        """Empty when the operator named no vendor."""
        choices = []
        for item in self["WATCHWORD_VENDORS"] or ():
            vendor, colon, tenant = (part.strip() for part in item.lower().partition(":"))
            if colon and not re.fullmatch(TENANT_NAME, tenant):
                raise ConfigError(
                    f"WATCHWORD_VENDORS: a tenant's name has letters, digits, - and _, not {item!r}"
                )
            choices.append(Choice(vendor, tenant or None))
        if only := self.command.vendor:
            choices = [choice for choice in choices if choice.vendor == only] or [Choice(only, None)]
        return list(dict.fromkeys(choices))

    def ceiling(self, prefix: str, settings: Settings | None = None) -> frozenset[Tier]:
        """The tiers allowed for one tenant. Each variable that is set can only narrow the others."""
        return frozenset(TIERS).intersection(*self._tier_limits(prefix, settings).values())

    def ceiling_variable(self, prefix: str, settings: Settings | None, tier: Tier) -> str:
        """The variables that keep a tier out, all of which must change to let it in."""
        limits = self._tier_limits(prefix, settings)
        return " and ".join(name for name, tiers in limits.items() if tier not in tiers)

    def _tier_limits(self, prefix: str, settings: Settings | None) -> dict[str, Sequence[str]]:
        """The tiers that each variable allows. With none set, only reads are allowed."""
        own = f"{prefix}_ALLOWED_SAFETY"
        limits = {
            name: parse_setting(self.env[name], VARIABLES[_TIERS_VARIABLE], name)
            for name in (own, settings.for_tenant(own) if settings else own)
            if self.env.get(name)
        }
        if not limits and settings and (unlock := self.command.unlock):
            limits[settings.variable(unlock)] = TIERS if settings[unlock] else ["read"]
        if self[_TIERS_VARIABLE] is not None:
            limits[_TIERS_VARIABLE] = self[_TIERS_VARIABLE]
        return limits or {own if self.command.vendor else _TIERS_VARIABLE: ["read"]}

    def refuse_misnamed_tiers(self, vendor: str, prefix: str) -> None:
        """A limit under the vendor's name, where its prefix belongs, would otherwise limit nothing."""
        wrong, right = (f"{word.upper().replace('-', '_')}_ALLOWED_SAFETY" for word in (vendor, prefix))
        if self.env.get(wrong) and not self.env.get(right):
            raise ConfigError(f"{wrong} is set, but is not read. Did you mean {right}?")

    def found_changes(self, prefixes: Iterable[str]) -> Iterator[Change]:
        """What a found `.env` changes of the framework's variables. `prefixes` are the served vendors'."""
        specs, trusted = [f"{prefix}_OPENAPI_SPEC" for prefix in prefixes], self.env.trusted()
        for name in filter(None, (*VARIABLES, *specs, self.command.http.token_variable)):
            if name in _NOT_THE_SERVERS or (self.env.get(name) or "") in ("", trusted.get(name)):
                continue
            if trusted.get(name) or name not in VARIABLES or self[name] != self._default(name):
                yield Change(self._label(name), self.env.origin(name))

    @cached_property
    def user(self) -> str:
        try:
            return str(self["WATCHWORD_USER"] or getpass.getuser())
        except (KeyError, OSError, ImportError):
            return "unknown"

    @property
    def database_url(self) -> str:
        return str(self["WATCHWORD_DATABASE_URL"] or f"sqlite:///{state_folder() / 'watchword.db'}")

    @cached_property
    def secret_key(self) -> str:
        try:
            return str(self["WATCHWORD_SECRET_KEY"] or _stored_key(state_folder() / "secret-key"))
        except (OSError, ConfigError) as error:
            log.warning(
                "Page links and admin sessions end with this process. Set WATCHWORD_SECRET_KEY: %s", error
            )
            return secrets.token_urlsafe(32)


def _refuse_misspelt(env: Environment) -> None:
    """A misspelt WATCHWORD_POLICY would mean no policy. Other names pass: Kubernetes sets WATCHWORD_PORT."""
    indirect = {name + suffix for name in (*_KEPT_ELSEWHERE, *BARE_SPEC_VARIABLES) for suffix in SUFFIXES}
    ours = [name.removeprefix(_PREFIX) for name in VARIABLES if name.startswith(_PREFIX)]
    for name in env:
        spelt = name.strip().upper()
        if name in VARIABLES or spelt in BARE_SPEC_VARIABLES or not (spelt.startswith(_PREFIX) and env[name]):
            continue
        if name in indirect:
            continue
        stem = re.sub("_(FILE|PATH|COMM?AND|CMD)$", "", spelt).removeprefix(_PREFIX)
        for near in get_close_matches(stem, ours, n=1, cutoff=0.8):
            if not env.get(_PREFIX + near):
                raise ConfigError(f"{name!r} is set, but is not read. Did you mean {_PREFIX}{near}?")


def _stored_key(path: Path) -> str:
    from filelock import FileLock

    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(f"{path}.lock"):
            if not path.exists():
                replace_file(path, secrets.token_urlsafe(32).encode())
    if not (key := read_text(path).strip()):
        raise OSError(f"{path} is empty")
    return key
