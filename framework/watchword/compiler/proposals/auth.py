"""Proposes a manifest's `auth`, and its settings, from a document's security schemes."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import cast
from urllib.parse import urljoin, urlsplit

from ...manifest.types import AuthSpec, SettingSpec, Value
from ..openapi.document import Document, Node, mapping, sequence, text
from ..openapi.security import KEY_HEADER, security_schemes
from .fields import Described
from .sign_in import propose_sign_in

_PREFERENCE = (
    "bearer",
    "authorization",
    "header",
    "client",
    "basic",
    "token",
    "query",
    "cookie",
    "certificate",
)
_SETTINGS: dict[str, SettingSpec] = {
    "api_key": {"help": "The API key or token.", "ask": True, "secret": True},
    "username": {"help": "The user's name.", "ask": True},
    "password": {"help": "The user's password.", "ask": True, "secret": True},
    "client_id": {"help": "The OAuth2 client's id.", "ask": True},
    "client_secret": {"help": "The OAuth2 client's secret.", "ask": True, "secret": True},
    "private_key": {"help": "The client's private key, or its file.", "type": "pem", "secret": True},
    "scope": {"help": "The scopes to ask for, if the server wants any."},
    "audience": {"help": "The API that a token is for, if the server wants that."},
    "token_url": {"help": "Where tokens are fetched: a path under the API's URL, or a whole URL."},
    "certificate": {"help": "The client certificate, or its file.", "type": "pem", "ask": True},
    "certificate_key": {"help": "Its private key, or its file.", "type": "pem", "ask": True, "secret": True},
}
_QUOTE = r"""[`"'*]"""
_WORD_BEFORE_THE_KEY = (
    re.compile(rf"(?:Authorization: ?|{_QUOTE})(\w+) (\w+=)?(?:[<{{$]|\[(?!space)|YOUR|[A-Z]+_[A-Z])"),
    re.compile(
        rf"(?i:prefix(?:ed)?|prepend(?:ed)?|preceded|word|string)(?: with| by)? {_QUOTE}(\w+) ?{_QUOTE}"
    ),
    re.compile(rf"{_QUOTE}(\w+) ?{_QUOTE} prefix"),
    re.compile(r"\b(bearer)\b", re.IGNORECASE),
)
_SAYS_PRIVATE_KEY = re.compile("private[_ ]key|client[_ ]assertion", re.IGNORECASE)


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


def propose_auth(document: Document, described: Sequence[Described], prefix: str) -> AuthProposal:
    """The scheme that most operations accept. Its variables start with `prefix`, as in `ACME_API_KEY`."""
    operations = [each.operation for each in described]
    requirements = Counter(
        tuple(mapping(requirement))
        for operation in operations
        for requirement in sequence(operation.node.get("security", document.data.get("security")))
    )
    uses = Counter(name for names in requirements.elements() for name in names)
    schemes = {name: scheme for name, scheme in security_schemes(document).items() if _kind(scheme)}
    if not schemes:
        headers = (p.name for operation in operations for p in operation.parameters if p.location == "header")
        schemes = {
            name: {"type": "apiKey", "in": "header", "name": name}
            for name in headers
            if KEY_HEADER.fullmatch(name) or name.lower() == "authorization"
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
    base_path = document.base_path + "/" * server.endswith("/")
    proposal = _proposal(first, base_path)
    is_bearer = proposal.auth.get("scheme") == "Bearer"
    if is_bearer and (exchange := _sign_in(first, document, described, base_path)):
        note = "With a user's name and password, a token is fetched. Otherwise the key is sent as it is."
        proposal = _using({"type": "choice", "modes": {"password": exchange, "key": proposal.auth}}, note)
    for name, setting in proposal.settings.items():
        proposal.settings[name] = {"env": [f"{prefix}_{name.upper()}"], **setting}
    return _with_keys(proposal, others, prefix) if others else proposal


def _sign_in(
    scheme: Node, document: Document, described: Sequence[Described], base_path: str
) -> AuthSpec | None:
    """How a user's name and password are exchanged for the token that this scheme carries."""
    flow = (
        scheme if scheme.get("flow") == "password" else mapping(mapping(scheme.get("flows")).get("password"))
    )
    if url := text(flow.get("tokenUrl")):
        form = cast(dict[str, Value], {"grant_type": "password", **_settings("username", "password")})
        return {
            "type": "token_exchange",
            "path": _own_path(url, base_path),
            "form": form,
            "token": "access_token",
        }
    basic = {name for name, each in security_schemes(document).items() if _kind(each) == "basic"}
    return propose_sign_in(described, basic)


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


def _kind(scheme: Node) -> str:
    """One of `_PREFERENCE`, or "" for a scheme that is not supported."""
    kind, name = text(scheme.get("type")).lower(), text(scheme.get("name"))
    if kind == "apikey":
        location = text(scheme.get("in"))
        if location not in ("header", "query", "cookie") or not re.fullmatch(r"[\w$.-]+", name, re.ASCII):
            return ""
        return "authorization" if (location, name.lower()) == ("header", "authorization") else location
    if kind == "mutualtls":
        return "certificate"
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


def _proposal(scheme: Node, base_path: str) -> AuthProposal:
    kind, name = _kind(scheme), text(scheme.get("name"))
    if kind == "basic":
        return _using(
            {"type": "basic", "username": {"setting": "username"}, "password": {"setting": "password"}}
        )
    if kind == "certificate":
        return _using({"type": "client_certificate", **_settings("certificate", "certificate_key")})
    if kind == "client":
        return _oauth(scheme, base_path)
    placements: dict[str, AuthSpec] = {
        "bearer": {"type": "header", "scheme": "Bearer"},
        "token": {"type": "header", "scheme": "Bearer"},
        "query": {"type": "query", "name": name},
        "cookie": {"type": "header", "name": "Cookie", "prefix": f"{name}="},
    }
    auth = placements.get(kind, {"type": "header", "name": name})
    if kind != "authorization":
        return _using(auth | {"secret": "api_key"})
    found = (pattern.search(text(scheme.get("description"))[:2000]) for pattern in _WORD_BEFORE_THE_KEY)
    # Basic takes an encoded pair, and not the key as it is.
    if (said := next(filter(None, found), None)) and said[1].lower() not in ("basic", "your", "the"):
        auth["scheme"] = "Bearer" if said[1].lower() == "bearer" else said[1]
        if said.lastindex == 2:
            auth["prefix"] = said[2]
        return _using(auth | {"secret": "api_key"})
    note = "The key is the whole Authorization header. If a word such as Bearer goes first, add `scheme`."
    return _using(auth | {"secret": "api_key"}, note)


def _oauth(scheme: Node, base_path: str) -> AuthProposal:
    url = _token_url(scheme)
    common = _settings("client_id", "scope", "audience") | {"path": {"setting": "token_url"}}
    auth: AuthSpec = {"type": "oauth2_client_credentials", **common, **_settings("client_secret")}
    if _SAYS_PRIVATE_KEY.search(text(scheme.get("description"))):
        signed: AuthSpec = {"type": "private_key_jwt", **common, **_settings("private_key")}
        auth = {"type": "choice", "modes": {"private_key": signed, "client_secret": auth}}
    note = "Tokens are fetched from the API's own host. If another issues them, set the token URL's variable."
    proposal = _using(auth, *[note] * ("//" in url))
    proposal.settings["token_url"]["default"] = _own_path(url, base_path)
    return proposal


def _own_path(url: str, base_path: str) -> str:
    """The document's word alone does not send a secret to another host."""
    local = re.sub("^/+", "/", re.sub(r"^[^/]*//[^/]*", "/", url))
    return "/" + urlsplit(urljoin(base_path or "/", local)).path.lstrip("/")


def _settings(*names: str) -> AuthSpec:
    return cast(AuthSpec, {name: {"setting": name} for name in names})


def _using(auth: AuthSpec, *notes: str) -> AuthProposal:
    """Declares each setting that the scheme names."""
    named = set(re.findall(r'"(?:setting|secret)": "(\w+)"', json.dumps(auth)))
    return AuthProposal(auth, {name: each.copy() for name, each in _SETTINGS.items() if name in named}, notes)
