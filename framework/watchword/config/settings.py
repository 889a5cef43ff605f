"""One tenant's typed settings, from the variables and from the vendor's own search for credentials."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..errors import ConfigError
from ..manifest.rules import variable_prefix
from ..manifest.types import Manifest, SettingSpec, SettingValue
from ..values import MASK, Json
from .environment import Environment, Source, distrust
from .found_files import Change
from .parsing import is_pem, parse_setting
from .plain_http import refuse_plain_http
from .secret_sources import SecretSource, secret_source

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
    """None for a default."""
    text: str = field(default="", repr=False)
    """The value as it was written."""


class Settings:
    """`settings["name"]` is the typed value, or None when nothing sets it."""

    def __init__(
        self,
        manifest: Manifest,
        environment: Environment,
        tenant: str | None = None,
        discover: Discover | None = None,
        defaults: Mapping[str, SettingValue] | None = None,
        load: Callable[[str], Any] | None = None,
        *,
        reads_secrets: bool = True,
    ) -> None:
        """Without `reads_secrets`, a secret that is kept in a file or behind a command is only a mask."""
        self.tenant, self._load, self._reads_secrets = tenant, load, reads_secrets
        self._fetched: dict[SecretSource, str] = {}
        self._prefix = variable_prefix(manifest)
        self.declared = _declared(manifest, defaults or {})
        search = discover or (lambda _env, _tenant: ())
        sources = list(search(self._search_view(environment), tenant))
        self.given = self._gather(environment, sources)
        self._without_found = self.given
        if any(source.found for source in (*environment.sources, *sources)):
            trusted = environment.trusted()
            own = search(self._search_view(trusted), tenant)
            self._without_found = self._gather(trusted, [s for s in own if not (s.found or s.foreign)])
        self.found_changes = list(self._found_changes())
        """What found files change. The server refuses them if any tenant has credentials from elsewhere."""
        for url, label in self._urls(manifest):
            refuse_plain_http(url, label, environment)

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

    @property
    def can_be_reread(self) -> bool:
        return bool(self._fetched)

    def reread_secrets(self) -> bool:
        """Reads files and runs commands again, and says whether a secret has changed. It blocks."""
        by_variable = {source.variable: source for source in self._fetched}
        given = {
            name: self._parse(source.read(), self.declared[name], old.label, old.source)
            for name, old in self.given.items()
            if (source := by_variable.get(old.label))
        }
        has_changed = any(new.value != self.given[name].value for name, new in given.items())
        self.given = self.given | given
        return has_changed

    def credentials(self) -> set[str]:
        """The secrets that someone gave: those in use, and any that a found file has replaced."""
        return {
            given.text
            for name, given in (*self.given.items(), *self._without_found.items())
            if given.source and self.declared[name].get("secret")
        }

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

    def _search_view(self, env: Environment) -> Mapping[str, str]:
        return _SearchView(
            env, self.for_tenant, {v for d in self.declared.values() for v in d.get("env", ())}
        )

    def _gather(self, env: Environment, sources: list[Source]) -> dict[str, Given]:
        gathered = {}
        for name, declared in self.declared.items():
            # An empty list is a choice, such as "no tag filter"; any other empty value is an absent one.
            candidates = (
                self._parse(text, declared, label, source)
                for text, label, source in self._candidates(name, env, sources)
                if text or declared["type"] == "list" or declared.get("may_be_empty")
            )
            if given := next(candidates, None):
                gathered[name] = given
        return gathered

    def _parse(self, text: str, declared: SettingSpec, label: str, source: Source | None) -> Given:
        if text == MASK and not self._reads_secrets:
            return Given(text, label, source, text)
        # It could name any private key on this machine.
        if declared["type"] == "pem" and source and source.found and not is_pem(text):
            raise distrust(f"name a file in {label}", source.name, source.trust_with)
        normal = self._load(declared["normalise"])(text) if self._load and "normalise" in declared else text
        return Given(parse_setting(normal, declared, label), label, source, text)

    def _candidates(
        self, name: str, env: Environment, sources: list[Source]
    ) -> Iterator[tuple[str, str, Source | None]]:
        """Each text that could give the setting, with its label and source, strongest first."""
        kept = self._kept_elsewhere(name, env)
        variables = [kept[each].variable if each in kept else each for each in self._variables(name)]
        elsewhere = {source.variable: source for source in kept.values()}
        for variable in sorted(filter(env.__contains__, variables), key=lambda each: env.origin(each).found):
            text = self._fetch(elsewhere[variable]) if variable in elsewhere else env[variable]
            yield text, variable, env.origin(variable)
        for source in sources:
            if name in source.faults:
                raise ConfigError(source.faults[name])
            if source.values.get(name) is not None:
                yield str(source.values[name]).strip(), f"{name} in {source.name}", source
        if (default := self.declared[name].get("default")) is not None:
            yield ",".join(default) if isinstance(default, list) else str(default), "the default", None

    def _kept_elsewhere(self, name: str, env: Environment) -> dict[str, SecretSource]:
        if not self.declared[name].get("secret"):
            return {}
        taken = {variable for other in self.declared for variable in self._variables(other)}
        return {each: source for each in self._variables(name) if (source := secret_source(env, each, taken))}

    def _fetch(self, source: SecretSource) -> str:
        if self._reads_secrets and source not in self._fetched:
            self._fetched[source] = source.read()
        return self._fetched.get(source, MASK)

    def _found_changes(self) -> Iterator[Change]:
        for name, given in self.given.items():
            before = self._without_found.get(name)
            # A switch that is not set is off.
            unchanged = before.value == given.value if before else given.value is False
            if given.source and given.source.found and not unchanged:
                if self.declared[name].get("trust") == "operator":
                    raise distrust(f"set {self.variable(name)}", given.source.name, given.source.trust_with)
                yield Change(given.label if given.label.isidentifier() else self.variable(name), given.source)

    def _urls(self, manifest: Manifest) -> Iterator[tuple[str, str]]:
        """Where credentials are sent, each with the name under which it is set."""
        names = [name for name, declared in self.declared.items() if declared["type"] == "url"]
        for auth in (api["auth"] for api in manifest["apis"].values() if "auth" in api):
            for token_url in (mode.get("path") for mode in (auth, *auth.get("modes", {}).values())):
                if isinstance(token_url, dict):
                    names.append(token_url["setting"])
                elif token_url:
                    yield str(token_url), f"The token URL in the manifest of {manifest['name']}"
        for name in filter(self.given.get, names):
            given = self.given[name]
            yield str(given.value), given.label if given.source else self.variable(name)


def _declared(manifest: Manifest, defaults: Mapping[str, SettingValue]) -> dict[str, SettingSpec]:
    urls = {api["url"] for api in manifest["apis"].values()}
    declared = {name: spec.copy() for name, spec in manifest.get("settings", {}).items()}
    for name, spec in declared.items():
        spec.setdefault("type", "url" if name in urls else "text")
        if name in defaults:
            spec["default"] = defaults[name]
    return declared


class _SearchView(Mapping[str, str]):
    """The variables as a search for credentials sees them: a named tenant's under their plain names.

    Of a found file it sees only declared settings, since only changes to those are checked.
    """

    def __init__(self, env: Environment, rename: Callable[[str], str], declared: set[str]) -> None:
        self._env, self._trusted, self._rename, self._declared = env, env.trusted(), rename, declared

    def __getitem__(self, name: str) -> str:
        return (self._env if name in self._declared else self._trusted)[self._rename(name)]

    def __iter__(self) -> Iterator[str]:
        return (name for name in self._env if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)
