"""Leaves out the libraries that cannot be installed on musl, when the package is built there."""

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging.tags import platform_tags


class Dependencies(MetadataHookInterface):
    def update(self, metadata: dict[str, object]) -> None:
        is_musl = any(tag.startswith("musllinux") for tag in platform_tags())
        more = [] if is_musl else self.config["except-on-musl"]
        metadata["dependencies"] = [*self.config["dependencies"], *more]
