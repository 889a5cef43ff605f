"""Drop-in commands: one vendor, with the defaults of the server that the command replaces."""

from collections.abc import Mapping
from dataclasses import dataclass

from ..manifest.catalog import CATALOG_FILE, GENERATED, read_catalog
from ..manifest.discovery import find_vendors
from ..values import Json


@dataclass(frozen=True)
class Preset:
    command: str
    vendor: str
    entry: Json
    """The command's entry in the manifest."""


def find_preset(command: str, env: Mapping[str, str]) -> Preset | None:
    for vendor, folder in find_vendors(env).items():
        catalog = folder / GENERATED / CATALOG_FILE
        # Looking for the name first spares parsing the other vendors' catalogs.
        if catalog.is_file() and f'"{command}"'.encode() in catalog.read_bytes():
            commands = read_catalog(catalog.parent)["manifest"].get("commands", {})
            if command in commands:
                return Preset(command, vendor, commands[command])
    return None
