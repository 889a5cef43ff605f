"""A document's security schemes, and the parameters that carry credentials."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ...manifest.types import (
    AuthSpec,
    Manifest,
    SettingSpec,
)
from .document import Document, Node, UnservableError, mapping, text
from .parameters import SpecParameter

KEY_HEADER = re.compile(r"(x[-_])?(api[-_]?(key|token|secret)|(auth|access)[-_]?token)", re.IGNORECASE)
# Credentials, content negotiation, framing, and ways to make a request other than the one that was checked.
_RESERVED_HEADER = re.compile(
    r"(proxy-)?authorization|cookie|accept(-charset|-encoding|-language)?|content-(type|length|encoding)"
    r"|host|connection|transfer-encoding|te|upgrade|expect|forwarded|x-forwarded-(host|proto|prefix)"
    r"|x-(http-)?method(-override)?|x-(original|rewrite)-ur[il]",
    re.IGNORECASE,
)


class Reserved:
    """The parameters that are never a tool's arguments."""

    def __init__(self, document: Document, manifest: Manifest) -> None:
        keys = [
            scheme for scheme in security_schemes(document).values() if text(scheme.get("type")) == "apiKey"
        ]
        places = [(text(scheme.get("in")), text(scheme.get("name"))) for scheme in keys]
        for api in manifest["apis"].values():
            places += [("header", name) for name in api.get("headers", ())]
            if "auth" in api:
                places += _credential_places(api["auth"], manifest.get("settings", {}))
        self._places = {(location, name.lower()) for location, name in places}

    def __contains__(self, parameter: SpecParameter) -> bool:
        if (parameter.location, parameter.name.lower()) in self._places:
            return True
        return parameter.location == "header" and any(
            pattern.fullmatch(parameter.name) for pattern in (_RESERVED_HEADER, KEY_HEADER)
        )


def _credential_places(auth: AuthSpec, settings: dict[str, SettingSpec]) -> Iterator[tuple[str, str]]:
    stated = auth.get("name", "")
    name = settings[stated["setting"]].get("default", "") if isinstance(stated, dict) else stated
    yield "query" if auth.get("type") == "query" else "header", str(name)
    yield from (("header", header) for header in auth.get("headers", ()))
    for mode in auth.get("modes", {}).values():
        yield from _credential_places(mode, settings)


def security_schemes(document: Document) -> dict[str, Node]:
    components = mapping(document.data.get("components"))
    stated = mapping(components.get("securitySchemes") or document.data.get("securityDefinitions"))
    schemes = {}
    for name, scheme in stated.items():
        with suppress(UnservableError):
            schemes[name] = mapping(document.resolve(scheme))
    return schemes
