"""The variables that configure a run: the process's own, then an env file's."""

import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from ..errors import ConfigError
from ..files.small_files import read_text
from .env_lines import env_lines

T = TypeVar("T")

_AS_ENV_FILE = "Pass it with --env-file"
OPERATOR_ONLY = re.compile(
    r"WATCHWORD_(USER|POLICY|VENDOR_PATH|DATABASE_URL|EXPORT_DIR|SECRET_KEY|TOKENS|OIDC_\w+)|AUDIT_SIGN\w+|\w*_ALLOWED_SAFETY"
)
"""What a found file can never set."""
NETWORK_VARIABLES = ("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "NO_PROXY", "SSL_CERT_FILE", "SSL_CERT_DIR")


@dataclass(frozen=True)
class Source:
    """Values from one place, such as the environment or a file."""

    name: str
    values: Mapping[str, object] = field(repr=False)
    found: bool = False
    """Marks a file that nobody named, and that was found in or above the working folder."""
    faults: Mapping[str, str] = field(default_factory=dict)
    """Why a name's value could not be read. It stops the start only if that value is needed."""
    trust_with: str = _AS_ENV_FILE
    """How a person makes a found file trusted."""
    foreign: bool = False
    """Marks another program's key file. It serves a vendor that was chosen, but does not choose one."""


def distrust(what: str, source: str, trust_with: str = _AS_ENV_FILE) -> ConfigError:
    """The error for a found file that tries to do `what`."""
    return ConfigError(
        f"{source} was only found in the working folder, so it cannot {what}."
        f" {trust_with} to trust it, or set the variable yourself."
    )


class Environment(Mapping[str, str]):
    """Variables without stray spaces. The first source that gives one a value wins."""

    def __init__(self, *sources: Source) -> None:
        self.sources = sources
        self._origins: dict[str, Source] = {}
        self._faults: dict[str, str] = {}
        for source in reversed(sources):
            for name, value in source.values.items():
                # Clients write blank entries for variables that the user left out.
                if str(value).strip() or name not in self._origins:
                    self._origins[name] = source
                if str(value).strip():
                    self._faults.pop(name, None)
            self._faults |= source.faults
        for name in self._faults:
            self._origins.pop(name, None)

    def __getitem__(self, name: str) -> str:
        if name in self._faults:
            raise ConfigError(self._faults[name])
        return str(self._origins[name].values[name]).strip()

    def __iter__(self) -> Iterator[str]:
        return iter(self._origins)

    def __len__(self) -> int:
        return len(self._origins)

    def origin(self, name: str) -> Source:
        return self._origins[name]

    def trusted(self) -> "Environment":
        """Without found files."""
        return Environment(*(source for source in self.sources if not source.found))

    def with_aliases(self, aliases: Mapping[str, str]) -> "Environment":
        """Also reads each variable under its alias. Within one source, the alias wins."""

        def renamed(entries: Mapping[str, T]) -> dict[str, T]:
            given = {name: entries[alias] for name, alias in aliases.items() if alias in entries}
            return {**entries, **{name: entry for name, entry in given.items() if str(entry).strip()}}

        return Environment(
            *(
                replace(each, values=renamed(each.values), faults=renamed(each.faults))
                for each in self.sources
            )
        )


def load_environment(process: Mapping[str, str], env_file: Path | None = None) -> Environment:
    """With `env_file`, which is trusted in full, the working folder's `.env` is not read."""
    own = Source("the environment", dict(process))
    if env_file:
        path = env_file.expanduser()
        return Environment(own, Source(str(path), read_env_file(path)))
    if not (path := Path(".env").absolute()).is_file():
        return Environment(own)
    environment = Environment(own, _found_env_file(path))
    for name, value in environment.items():
        # Ignoring the line would be no safer: it may be the one that narrows the tiers or names a policy.
        if value and environment.origin(name).found and OPERATOR_ONLY.fullmatch(name):
            raise distrust(f"set {name}", str(path))
    return environment


def export_network_variables(environment: Environment) -> None:
    """OpenSSL and the proxy look-up read these from the process, so a trusted file's are copied there."""
    trusted = environment.trusted()
    os.environ.update({name: trusted[name] for name in NETWORK_VARIABLES if trusted.get(name)})


def read_env_file(path: Path) -> dict[str, str]:
    """Reads a file that is meant for Watchword, so any faulty line is an error."""
    values = {}
    for line in env_lines(read_text(path), path):
        if line.fault:
            raise ConfigError(line.fault)
        values[line.name] = line.value
    return values


def _found_env_file(path: Path) -> Source:
    """It may be another program's, so a faulty line is an error only if it names a variable that we read."""
    values: dict[str, str] = {}
    faults: dict[str, str] = {}
    for line in env_lines(read_text(path, errors="replace"), path):
        if line.fault:
            faults |= dict.fromkeys(line.words, line.fault)
        else:
            values[line.name] = line.value
    return Source(str(path), values, found=True, faults=faults)
