"""What a document says of credentials: the scheme to propose, and the parameters that carry them."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from urllib.parse import urljoin, urlsplit

from ...manifest.types import (
    AuthSpec,
    Manifest,
    SettingSpec,
    Value,
)
from .document import Document, Node, UnservableError, mapping, sequence, text
from .operations import SpecOperation
from .parameters import SpecParameter

_KEY_HEADER = re.compile(r"(x[-_])?(api[-_]?(key|token|secret)|(auth|access)[-_]?token)", re.IGNORECASE)
# Credentials, content negotiation, framing, and ways to make a request other than the one that was checked.
_RESERVED_HEADER = re.compile(
    r"(proxy-)?authorization|cookie|accept(-charset|-encoding|-language)?|content-(type|length|encoding)"
    r"|host|connection|transfer-encoding|te|upgrade|expect|forwarded|x-forwarded-(host|proto|prefix)"
    r"|x-(http-)?method(-override)?|x-(original|rewrite)-ur[il]",
    re.IGNORECASE,
)
_PREFERENCE = ("bearer", "authorization", "header", "client", "basic", "token", "query", "cookie")


@dataclass(frozen=True)
class AuthProposal:
    auth: AuthSpec
    """For a manifest's `apis.<name>.auth`."""
    settings: dict[str, SettingSpec] = field(default_factory=dict)
    """The settings that it names."""
    notes: tuple[str, ...] = ()
    """What a person should look at."""
    headers: dict[str, Value] = field(default_factory=dict)
    """For `apis.<name>.headers`: the keys that must go with the first."""
    together: str = ""
    """What to know where the document asks for several credentials at once."""


def propose_auth(document: Document, operations: list[SpecOperation], prefix: str) -> AuthProposal:
    """The scheme that most operations accept. Its variables start with `prefix`, as in `ACME_API_KEY`."""
    requirements = Counter(
        tuple(mapping(requirement))
        for operation in operations
        for requirement in sequence(operation.node.get("security", document.data.get("security")))
    )
    uses = Counter(name for names in requirements.elements() for name in names)
    schemes = {name: scheme for name, scheme in _schemes(document).items() if _kind(scheme)}
    if not schemes:
        headers = (p.name for operation in operations for p in operation.parameters if p.location == "header")
        schemes = {
            name: {"type": "apiKey", "in": "header", "name": name}
            for name in headers
            if _KEY_HEADER.fullmatch(name) or name.lower() == "authorization"
        }
    if not schemes:
        return AuthProposal({"type": "none"}, notes=("The document names no auth scheme that is supported.",))
    chosen = min(schemes, key=lambda name: (-uses[name], _PREFERENCE.index(_kind(schemes[name]))))
    holding = (names for names in requirements if chosen in names)
    required = min(holding, key=lambda names: (-requirements[names], len(names)), default=(chosen,))
    # Only a key in a header can go beside another scheme.
    first, *others = sorted(
        (schemes[name] for name in required if name in schemes), key=lambda scheme: _kind(scheme) == "header"
    )
    # A relative token URL starts from the server's, whose last slash counts.
    server = text(mapping(next(iter(sequence(document.data.get("servers"))), None)).get("url"))
    proposal = _proposal(first, prefix, document.base_path + "/" * server.endswith("/"))
    return _with_keys(proposal, others, prefix) if others else proposal


def _with_keys(proposal: AuthProposal, others: list[Node], prefix: str) -> AuthProposal:
    settings, said = dict(proposal.settings), []
    headers: dict[str, Value] = {}
    for number, scheme in enumerate(others, 2):
        # Numbered, since a name of the document's choosing could be that of any other variable.
        name, variable = text(scheme.get("name")), f"{prefix}_API_KEY_{number}"
        if _kind(scheme) == "header":
            help_text = f"The key in the header {name}."
            settings[f"api_key_{number}"] = {
                "env": [variable],
                "help": help_text,
                "ask": True,
                "secret": True,
            }
            headers[name] = {"setting": f"api_key_{number}"}
            said.append(f"The header {name} is read from {variable}.")
        else:
            said.append(f"The one of kind {_kind(scheme)!r} is not sent: it needs `auth: {{type: python}}`.")
    together = " ".join(["The document asks for several credentials at once.", *said])
    return replace(
        proposal, settings=settings, headers=headers, together=together, notes=(*proposal.notes, together)
    )


class Reserved:
    """The parameters that are never a tool's arguments."""

    def __init__(self, document: Document, manifest: Manifest) -> None:
        keys = [scheme for scheme in _schemes(document).values() if text(scheme.get("type")) == "apiKey"]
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
            pattern.fullmatch(parameter.name) for pattern in (_RESERVED_HEADER, _KEY_HEADER)
        )


def _credential_places(auth: AuthSpec, settings: dict[str, SettingSpec]) -> Iterator[tuple[str, str]]:
    stated = auth.get("name", "")
    name = settings[stated["setting"]].get("default", "") if isinstance(stated, dict) else stated
    yield "query" if auth.get("type") == "query" else "header", str(name)
    yield from (("header", header) for header in auth.get("headers", ()))
    for mode in auth.get("modes", {}).values():
        yield from _credential_places(mode, settings)


def _schemes(document: Document) -> dict[str, Node]:
    components = mapping(document.data.get("components"))
    stated = mapping(components.get("securitySchemes") or document.data.get("securityDefinitions"))
    schemes = {}
    for name, scheme in stated.items():
        with suppress(UnservableError):
            schemes[name] = mapping(document.resolve(scheme))
    return schemes


def _kind(scheme: Node) -> str:
    """One of `_PREFERENCE`, or "" for a scheme that is not supported."""
    kind, name = text(scheme.get("type")).lower(), text(scheme.get("name"))
    if kind == "apikey":
        location = text(scheme.get("in"))
        if location not in ("header", "query", "cookie") or not re.fullmatch(r"[\w$.-]+", name, re.ASCII):
            return ""
        return "authorization" if (location, name.lower()) == ("header", "authorization") else location
    if kind in ("oauth2", "openidconnect"):
        return "client" if _token_url(scheme) else "token"
    word = text(scheme.get("scheme")).lower() if kind == "http" else kind
    return word if word in ("bearer", "basic") else ""


def _token_url(scheme: Node) -> str:
    flow = (
        scheme
        if scheme.get("flow") == "application"
        else mapping(scheme.get("flows")).get("clientCredentials")
    )
    return text(mapping(flow).get("tokenUrl"))


def _proposal(scheme: Node, prefix: str, base_path: str) -> AuthProposal:
    def setting(help_text: str, *variables: str, secret: bool = True) -> SettingSpec:
        declared: SettingSpec = {
            "env": [f"{prefix}_{each}" for each in variables],
            "help": help_text,
            "ask": True,
        }
        return declared | {"secret": True} if secret else declared

    kind, name = _kind(scheme), text(scheme.get("name"))
    if kind == "basic":
        return AuthProposal(
            {"type": "basic", "username": {"setting": "username"}, "password": {"setting": "password"}},
            {
                "username": setting("The user's name.", "USERNAME", secret=False),
                "password": setting("The user's password.", "PASSWORD"),
            },
        )
    if kind == "client":
        # The document's word alone does not send a secret to another host.
        local = re.sub("^/+", "/", re.sub(r"^[^/]*//[^/]*", "/", _token_url(scheme)))
        path = "/" + urlsplit(urljoin(base_path or "/", local)).path.lstrip("/")
        settings: dict[str, SettingSpec] = {
            "client_id": setting("The OAuth2 client's id.", "CLIENT_ID", secret=False),
            "client_secret": setting("The OAuth2 client's secret.", "CLIENT_SECRET"),
            "token_url": {
                "env": [f"{prefix}_TOKEN_URL"],
                "help": "Where tokens are fetched: a path under the API's URL, or a whole URL.",
                "default": path,
            },
        }
        auth: AuthSpec = {
            "type": "oauth2_client_credentials",
            "path": {"setting": "token_url"},
            "client_id": {"setting": "client_id"},
            "client_secret": {"setting": "client_secret"},
        }
        note = f"Tokens are fetched from the API's own host. If another issues them, set {prefix}_TOKEN_URL."
        return AuthProposal(auth, settings, (note,) if "//" in _token_url(scheme) else ())
    placements: dict[str, AuthSpec] = {
        "bearer": {"type": "header", "scheme": "Bearer"},
        "token": {"type": "header", "scheme": "Bearer"},
        "query": {"type": "query", "name": name},
        "cookie": {"type": "header", "name": "Cookie", "prefix": f"{name}="},
    }
    placement = placements.get(kind, {"type": "header", "name": name})
    note = "The key is the whole Authorization header. If a word such as Bearer goes first, add `scheme`."
    return AuthProposal(
        placement | {"secret": "api_key"},
        {"api_key": setting("The API key or token.", "API_KEY")},
        (note,) if kind == "authorization" else (),
    )
