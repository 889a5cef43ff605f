"""One tenant's settings: from the variables and the vendor's own sources, typed, and checked for trust."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..errors import ConfigError
from ..manifest.rules import variable_prefix
from ..values import Json
from .environment import Environment, Source, distrust
from .parsing import parse_setting

Discover = Callable[[Mapping[str, str], str | None], Iterable[Source]]

# A named tenant takes these from the vendor's plain variables too; never a URL, a key or an account.
_SHARED_TYPES = ("integer", "number", "boolean", "list")


class MissingSetting(ConfigError):
    pass


@dataclass(frozen=True)
class Given:
    value: Any = field(repr=False)
    label: str
    """The variable or file, as a person should look for it."""
    source: Source | None = field(default=None, repr=False)


class Settings:
    """`settings["name"]` is the typed value, or None when nothing sets it."""

    def __init__(
        self,
        manifest: Json,
        environment: Environment,
        tenant: str | None = None,
        discover: Discover | None = None,
        defaults: Mapping[str, Json] | None = None,
        load: Callable[[str], Any] | None = None,
    ) -> None:
        self.tenant, self._load = tenant, load
        self._prefix = variable_prefix(manifest)
        urls = {api["url"] for api in manifest["apis"].values()}
        self.declared: dict[str, Json] = {
            name: {"type": "url" if name in urls else "text"}
            | declared
            | ({"default": defaults[name]} if defaults and name in defaults else {})
            for name, declared in manifest.get("settings", {}).items()
        }
        self.given = self._gather(environment, discover, trusted_only=False)
        self._check_trust(environment, discover)

    def __getitem__(self, name: str) -> Any:
        given = self.given.get(name)
        if given is None and (fallback := self.declared[name].get("fallback")):
            return self[fallback]
        return given.value if given else None

    def require(self, name: str) -> Any:
        if self[name] is None or (self[name] == "" and not self.declared[name].get("may_be_empty")):
            raise MissingSetting(f"{self.variable(name)} is not set. {self.declared[name].get('help', '')}")
        return self[name]

    def variable(self, name: str) -> str:
        """The variable that a person should set."""
        return next(iter(self._variables(name)), name)

    def secrets(self) -> list[str]:
        return [given.value for name, given in self.given.items() if self.declared[name].get("secret")]

    def resolve(self, value: Json, *, required: bool = True) -> Any:
        """A manifest value, in which `{setting: NAME}` stands for that setting."""
        if not isinstance(value, dict):
            return value
        return self.require(value["setting"]) if required else self[value["setting"]]

    def for_tenant(self, variable: str) -> str:
        """`ACME_API_KEY` is `ACME_PROD_API_KEY` for the tenant `prod`."""
        if self.tenant is None:
            return variable
        head = self._prefix if variable.startswith(f"{self._prefix}_") else variable.partition("_")[0]
        return f"{head}_{self.tenant.upper().replace('-', '_')}{variable[len(head) :]}"

    def _variables(self, name: str) -> list[str]:
        declared = self.declared[name]
        plain = declared.get("env", [])
        shared = plain if self.tenant and declared["type"] in _SHARED_TYPES else []
        return [*map(self.for_tenant, plain), *shared]

    def _gather(self, env: Environment, discover: Discover | None, *, trusted_only: bool) -> dict[str, Given]:
        sources = list(discover(_TenantView(env, self.for_tenant), self.tenant)) if discover else []
        sources = [source for source in sources if not (trusted_only and source.found)]
        gathered = {}
        for name, declared in self.declared.items():
            # An empty list is a choice, such as "no tag filter"; any other empty value is an absent one.
            candidates = (
                Given(self._parse(text, declared, label), label, source)
                for text, label, source in self._candidates(name, env, sources)
                if text or declared["type"] == "list" or declared.get("may_be_empty")
            )
            if given := next(candidates, None):
                gathered[name] = given
        return gathered

    def _parse(self, text: str, declared: Json, label: str) -> Any:
        if self._load and "normalise" in declared:
            text = self._load(declared["normalise"])(text)
        return parse_setting(text, declared, label)

    def _candidates(
        self, name: str, env: Environment, sources: list[Source]
    ) -> Iterator[tuple[str, str, Source | None]]:
        variables = [variable for variable in self._variables(name) if variable in env]
        for variable in sorted(variables, key=lambda variable: env.origin(variable).found):
            yield env[variable], variable, env.origin(variable)
        for source in sources:
            if name in source.faults:
                raise ConfigError(source.faults[name])
            if source.values.get(name) is not None:
                yield str(source.values[name]).strip(), f"{name} in {source.name}", source
        if (default := self.declared[name].get("default")) is not None:
            yield ",".join(default) if isinstance(default, list) else str(default), "the default", None

    def _check_trust(self, environment: Environment, discover: Discover | None) -> None:
        """Compares with what holds without found files, so that their indirect effects are caught too."""
        env_file = next((source for source in environment.sources if source.found), None)
        if not env_file and not any(given.source and given.source.found for given in self.given.values()):
            return
        trusted = self._gather(environment.trusted(), discover, trusted_only=True)
        for name, given in self.given.items():
            declared = self.declared[name]
            trust = declared.get("trust", "paired" if declared["type"] == "url" else None)
            culprit = given.source if given.source and given.source.found else env_file
            # A switch that is not set is off.
            unchanged = trusted[name].value == given.value if name in trusted else given.value is False
            if not trust or not culprit or unchanged:
                continue
            if trust == "operator":
                raise distrust(f"set {self.variable(name)}", culprit.name, culprit.trust_with)
            own_values = {str(value).strip() for value in culprit.values.values()}
            if not own_values.issuperset(self.secrets()):
                raise distrust(
                    f"set {self.variable(name)} for a secret from elsewhere", culprit.name, culprit.trust_with
                )


class _TenantView(Mapping[str, str]):
    """The variables as a credential search sees them: a named tenant's under their plain names."""

    def __init__(self, env: Environment, rename: Callable[[str], str]) -> None:
        self._env, self._rename = env, rename

    def __getitem__(self, name: str) -> str:
        return self._env[self._rename(name)]

    def __iter__(self) -> Iterator[str]:
        return (name for name in self._env if self._rename(name) in self._env)

    def __len__(self) -> int:
        return sum(1 for _ in self)
