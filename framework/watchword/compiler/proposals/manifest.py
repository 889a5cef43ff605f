"""The manifest that a document suggests. `watchword new` writes it out, and `serve --spec` serves it."""

from ...errors import ConfigError
from ...manifest.types import ApiSpec, Manifest, SettingSpec
from ..openapi.document import Document
from ..tools import Compilation
from .auth import propose_auth
from .paging import propose_paging
from .secrets import propose_masks, propose_reveals


class Proposal:
    """It lowers no tier: that is for `watchword review`."""

    def __init__(
        self, document: Document, name: str, *, variables: str, tool_prefix: str, url_help: str
    ) -> None:
        """`variables` starts the name of each variable."""
        base_url: SettingSpec = {"env": [f"{variables}_BASE_URL"], "help": url_help, "ask": True}
        api: ApiSpec = {"url": "base_url"}
        self.manifest: Manifest = {
            "version": 1,
            "name": name,
            "title": " ".join(document.title.split())[:80] or name,
            "tool_prefix": tool_prefix,
            "apis": {"main": api},
        }
        # Tiers are worked out on first use, so the rules below still count.
        self.compilation = compilation = Compilation(self.manifest, document)
        if not any(draft.arguments for draft in compilation.drafts):
            reason = f" {compilation.skipped[0]}" if compilation.skipped else ""
            raise ConfigError(f"{document.path}: has no operation that can be served.{reason}")
        self.operations = list(map(compilation.described, compilation.operations))
        self.auth = propose_auth(document, self.operations, variables)
        self.paging = propose_paging(self.operations)
        api.update({"auth": self.auth.auth, "headers": self.auth.headers, "paging": self.paging.rules})
        self.manifest["settings"] = {"base_url": base_url, **self.auth.settings}
        self.manifest["safety"] = propose_reveals(self.operations)
        self.manifest["secrets"] = propose_masks(self.operations, self.paging.rules)
