"""A vendor as it is served: its catalog, and the Python that the catalog points at."""

from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

from ...config.environment import Environment
from ...errors import ConfigError, ToolError
from ...manifest.catalog import (
    FORMAT,
    GENERATED,
    Catalog,
    Operation,
    ToolEntry,
    read_catalog,
    read_current_catalog,
)
from ...manifest.discovery import load_function, mount
from ...manifest.rules import variable_prefix
from ...manifest.types import Manifest
from ...upstream.masking import Masks


class Vendor:
    def __init__(self, folder: Path, catalog: Catalog, rendered: Path | None = None) -> None:
        """`rendered` holds code made from another document than the vendor's own."""
        self.folder = folder
        self.manifest: Manifest = catalog["manifest"]
        self.name: str = self.manifest["name"]
        self.title: str = self.manifest.get("title", self.name)
        self.prefix = variable_prefix(self.manifest)
        self.default_api: str = next(iter(self.manifest["apis"]))
        self.entries = {entry["name"]: entry for entry in catalog["tools"]}
        self.unserved = catalog.get("unserved", [])
        self.unreviewed = catalog.get("unreviewed", [])
        self._package = mount(folder, self.name)
        self.load = cache(partial(load_function, self._package))
        self._generated = (
            mount(rendered, f"{self.name}__rendered") if rendered else f"{self._package}.{GENERATED}"
        )

    @classmethod
    def from_folder(cls, folder: Path) -> "Vendor":
        catalog = read_current_catalog(folder)
        if catalog["format"] == FORMAT or "spec" not in catalog["manifest"]:
            return cls(folder, catalog)
        from ...compiler.cache import render_override

        # An older catalog's tiers date from when a change with no rule was only a write.
        rendered = render_override(folder, folder / catalog["manifest"]["spec"])
        return cls(folder, read_catalog(rendered), rendered)

    @classmethod
    def from_spec(cls, spec: Path) -> "Vendor":
        from ...compiler.cache import render_bare

        rendered = render_bare(spec)
        return cls(rendered, read_catalog(rendered), rendered)

    def with_chosen_spec(self, env: Environment) -> "Vendor":
        variable = f"{self.prefix}_OPENAPI_SPEC"
        if not env.get(variable):
            return self
        from ...compiler.cache import render_override

        spec = Path(env[variable]).expanduser()
        # Clients start us in any folder, so a path in an env file is read from that file's own.
        if (source := Path(env.origin(variable).name)).is_file() and (source.parent / spec).is_file():
            spec = source.parent / spec
        if not spec.is_file():
            raise ConfigError(f"{variable}: {spec} is not a file. Unset it to use the built-in spec.")
        try:
            rendered = render_override(self.folder, spec)
        except ConfigError as error:
            raise ConfigError(f"{variable}: {error}") from None
        return Vendor(self.folder, read_catalog(rendered), rendered)

    @cached_property
    def masks(self) -> Masks:
        """Every secret field of the vendor's, for arguments, which belong to no one route."""
        return Masks(self.manifest.get("secrets", ()))

    def function(self, entry: ToolEntry) -> Any:
        return load_function(self._generated if "operation" in entry else self._package, entry["function"])

    def operation(self, name: str) -> Operation:
        if name not in self.entries or "operation" not in self.entries[name]:
            message = f"This tool needs the operation {name}, which {self.prefix}_OPENAPI_SPEC does not have."
            raise ToolError(message, "configuration_error")
        return self.entries[name]["operation"]
