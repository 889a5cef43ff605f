"""Takes a tenant's secrets out of recorded requests and replies."""

import json
import re
from collections.abc import Callable
from copy import deepcopy
from functools import partial
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from vcr.request import Request

from ..authoring.stand_in_patterns import SCRUBBED
from ..authoring.stand_ins import StandIns, auth_schemes
from ..manifest.rules import matches, safety_rule
from ..manifest.types import Manifest
from ..scrubbing import MIN_LENGTH
from ..upstream.masking import Masks
from ..upstream.masking.forms import private_jwk_members
from ..values import MASK, Json, dig, from_json, planted
from .unpacking import is_archive, repacked

_CREDENTIAL_HEADER = re.compile(r"auth|token|key|secret|signature|cookie|session", re.IGNORECASE)
# These describe the bytes as they were sent, or differ in every recording.
_WIRE_HEADERS = ("content-length", "transfer-encoding", "connection", "keep-alive", "date", "server")
_ALWAYS_SECRET: Json = {
    "fields": [
        *("password", "client_secret", "access_token", "refresh_token", "id_token", "private_key"),
        *("secretAccessKey", "sessionToken", "x-amz-signature", "x-amz-credential", "x-amz-security-token"),
    ],
    # Secrets that are known by their form get a stand-in each, which lets a replay follow a signed link.
    "by_form": False,
}
_TOKEN = f"{SCRUBBED}-token"
_OAUTH2_TOKEN = "access_token"
_NEVER_EXPIRES = ("2999-01-01T00:00:00.000Z", 32472144000)


class Scrubber:
    def __init__(self, manifest: Manifest, stand_ins: StandIns) -> None:
        self.stand_ins, settings = stand_ins, stand_ins.settings
        self._manifest = manifest
        self._urls = {name: settings[api["url"]] for name, api in manifest["apis"].items()}
        self._handshakes = {
            "/" + urlsplit(path).path.strip("/"): auth
            for auth in auth_schemes(manifest, settings)
            if (path := settings.resolve(auth.get("path"), required=False))
        }

    def learn(self, request: Request, response: Json) -> None:
        """Notes the secrets that an exchange shows, so that they are scrubbed wherever else they appear."""
        if (auth := self._handshake(request)) and response["status"]["code"] < 300:
            body = response["body"]["string"]
            reply = _parsed(body) or body.decode(errors="replace").strip()
            in_headers = response["headers"].get(auth.get("token_header", "").lower(), ())
            for token in in_headers or [dig(reply, auth.get("token", _OAUTH2_TOKEN))]:
                self.stand_ins.hide(str(token or ""), _TOKEN)
        signed = (value for name, value in request.headers.items() if _CREDENTIAL_HEADER.search(name))
        masks, bodies = self._masks(request), (request.body or b"", response["body"]["string"])
        fields = [secret for content in bodies for secret in masks.apply(_parsed(content))]
        if any(rule.get("in_path") for rule in self._secret_rules(request)):
            fields.append(unquote(request.path.rstrip("/").rpartition("/")[2]))
        for secret in (*(value.rpartition(" ")[2] for value in signed), *fields):
            if isinstance(secret, str) and len(secret) >= MIN_LENGTH:
                self.stand_ins.hide(secret)

    def without_repeated_sign_ins(self, traffic: list[tuple[Request, Json]]) -> list[tuple[Request, Json]]:
        """Drops a refused sign-in that was tried again in another spelling, which a stand-in lacks."""
        accepted = {request.uri for request, response in traffic if response["status"]["code"] < 300}
        return [
            (request, response)
            for request, response in traffic
            if not (
                response["status"]["code"] in (400, 401)
                and self._handshake(request)
                and request.uri in accepted
            )
        ]

    def request(self, request: Request) -> Request:
        """Keeps only what tells one request from another: no header but the body's type."""
        media_type = request.headers.get("content-type", "")
        body = b"" if self._handshake(request) else request.body or b""
        masks = self._masks(request)
        if media_type.startswith("multipart/"):
            body = self._parts(body, media_type.partition("boundary=")[2].strip('"'), masks)
            media_type = f"{media_type.partition(';')[0]}; boundary=boundary"
        elif media_type.startswith("application/x-www-form-urlencoded"):
            body = _scrubbed_form(body.decode(), masks).encode()
        address, _, query = request.uri.partition("?")
        uri = self.stand_ins.replace(f"{address}?{_scrubbed_form(query, masks)}".rstrip("?"))
        body = self._body(body, lambda data: _masked(data, masks))
        return Request(request.method, uri, body or None, {"content-type": media_type} if body else {})

    def response(self, request: Request, response: Json) -> Json:
        def scrub(data: Json) -> Json:
            if auth := self._handshake(request):
                return _handshake_reply(data, auth)
            return _blanked(data) if reveals else _masked(data, self._masks(request))

        reveals = response["status"]["code"] < 300 and any(
            safety_rule(self._manifest, api, request.method, path).get("reveals")
            for api, path in self._routes(request)
        )
        secrets = Masks([{"by_form": False}, *self._secret_rules(request)])

        def scrub_file(content: bytes) -> bytes:
            # A CSV file, or JSON that was cut short or quoted in a gateway's page, has no fields to mask.
            names_secret = secrets.may_occur_in(content) and not _is_json_lines(content)
            if (reveals or names_secret or self._handshake(request)) and content and _parsed(content) is None:
                return (_TOKEN if self._handshake(request) else SCRUBBED).encode()
            return self._body(content, scrub)

        body = response["body"]["string"]
        body = repacked(body, scrub_file, self.stand_ins.replace) if is_archive(body) else scrub_file(body)
        headers = {
            name.lower(): [self.stand_ins.replace(value) for value in values]
            for name, values in response["headers"].items()
            if name.lower() not in _WIRE_HEADERS and not _CREDENTIAL_HEADER.search(name)
        }
        if name := (self._handshake(request) or {}).get("token_header", "").lower():
            headers |= {name: [_TOKEN]} if name in response["headers"] else {}
        return {"status": response["status"], "headers": headers, "body": {"string": body}}

    def arguments(self, arguments: Json) -> Json:
        """A tool's arguments, with every secret field of the manifest scrubbed, whatever its route."""
        masks = Masks([_ALWAYS_SECRET, *self._manifest.get("secrets", [])])
        return _each_text(_masked(arguments, masks), self.stand_ins.replace)

    def _body(self, body: bytes, scrub: Callable[[Json], Json]) -> bytes:
        if is_archive(body):
            return repacked(body, partial(self._body, scrub=scrub), self.stand_ins.replace)
        if (data := _parsed(body)) is not None:
            return json.dumps(_each_text(scrub(data), self.stand_ins.replace)).encode()
        if _is_json_lines(body):
            return b"".join(self._body(line, scrub) + b"\n" for line in body.splitlines())
        if b"\0" in body:
            return self.stand_ins.replace_in_binary(body)
        return self.stand_ins.replace(body.decode(errors="surrogateescape")).encode(errors="surrogateescape")

    def _parts(self, body: bytes, boundary: str, masks: Masks) -> bytes:
        """A multipart body with each part scrubbed, and a boundary that is the same in every run."""
        parts = []
        for part in body.split(f"--{boundary}".encode()):
            head, gap, content = part.partition(b"\r\n\r\n")
            name = re.search(rb'; name="([^"]*)"', head)
            if name and masks.is_secret_name(name[1].decode(errors="replace")):
                content = f"{SCRUBBED}\r\n".encode()
            elif gap:
                content = (
                    self._body(content.removesuffix(b"\r\n"), lambda data: _masked(data, masks)) + b"\r\n"
                )
            parts.append(head + gap + content)
        return b"--boundary".join(parts)

    def _handshake(self, request: Request) -> Json:
        path = request.path.rstrip("/")
        found = (auth for end, auth in self._handshakes.items() if path.endswith(end))
        return next((auth for auth in found if request.method == auth.get("method", "POST")), None)

    def _routes(self, request: Request) -> list[tuple[str, str]]:
        """Each API that the request may have gone through, with the path that its rules see."""
        bases = {api: urlsplit(url).path.rstrip("/") for api, url in self._urls.items() if url}
        return [(api, request.path.removeprefix(base)) for api, base in bases.items()]

    def _masks(self, request: Request) -> Masks:
        return Masks([_ALWAYS_SECRET, *self._secret_rules(request)])

    def _secret_rules(self, request: Request) -> list[Json]:
        routes = self._routes(request)
        rules = self._manifest.get("secrets", [])
        return [r for r in rules if any(matches(r, api, request.method, path) for api, path in routes)]


def _parsed(body: bytes) -> Json:
    try:
        return from_json(body)
    except ValueError:
        return None


def _is_json_lines(body: bytes) -> bool:
    lines = body.splitlines()
    return len(lines) > 1 and all(isinstance(_parsed(line), dict) for line in lines if line.strip())


def _each_text(value: Json, change: Callable[[str], str], *, keys: bool = True) -> Json:
    """A copy with each text changed, and with no private part of a JSON Web Key."""
    if isinstance(value, dict):
        value = value | dict.fromkeys(private_jwk_members(value), SCRUBBED)
        return {change(k) if keys else k: _each_text(v, change, keys=keys) for k, v in value.items()}
    if isinstance(value, list):
        return [_each_text(item, change, keys=keys) for item in value]
    return change(value) if isinstance(value, str) else value


def _blanked(value: Json) -> Json:
    return _each_text(value, lambda _: SCRUBBED, keys=False)


def _masked(value: Json, masks: Masks) -> Json:
    """Writes `scrubbed` and not the usual mask, since a replayed write that holds a mask is refused."""
    masks.apply(copy := deepcopy(value))
    return _each_text(copy, lambda text: text.replace(MASK, SCRUBBED))


def _scrubbed_form(form: str, masks: Masks) -> str:
    pairs = parse_qsl(form, keep_blank_values=True)
    return urlencode([(name, _masked({name: value}, masks)[name]) for name, value in pairs])


def _handshake_reply(data: Json, auth: Json) -> Json:
    """A sign-in's reply with its text scrubbed. The token never expires, so a replay asks for no other."""
    scrubbed = _each_text(data, lambda _: _TOKEN, keys=False)
    if isinstance(scrubbed, dict):
        scrubbed.pop("refresh_token", None)  # A replay would save it in the state folder.
    for key in ("token_type", "expires_in", auth.get("expires_in")):
        if key and dig(data, key) is not None:
            scrubbed = planted(scrubbed, key, dig(data, key))
    if "expires_at" in auth and (expiry := dig(data, auth["expires_at"])) is not None:
        scrubbed = planted(scrubbed, auth["expires_at"], _NEVER_EXPIRES[not isinstance(expiry, str)])
    return scrubbed
