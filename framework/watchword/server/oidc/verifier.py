"""Checks the provider's tokens, and says who they stand for."""

import secrets
import time
from typing import Any

import jwt
from cachetools import LRUCache

from ...gate.identity.principal import Principal
from ...gate.policy.fields import MAX_SUBJECT_LENGTH
from ...gate.policy.selectors import slug
from .errors import InvalidToken
from .provider import Key, Provider
from .settings import OidcSettings

SKEW_SECONDS = 60
MAX_TOKEN_CHARACTERS = 32_768
_REMEMBERED_CHARACTERS = 8_000_000
_ALGORITHMS = (*(f"{kind}{bits}" for kind in ("RS", "PS", "ES") for bits in (256, 384, 512)), "EdDSA")
# The agent's token and the page's can differ in `sub`: Entra ID has one for each application, and an Okta
# access token has the login there. These claims hold the id that the two share.
_OTHER_ID_CLAIMS = ("oid", "uid")

Claims = dict[str, Any]


class Verifier:
    """Its methods raise `InvalidToken`, or `ProviderError` while no key has ever been fetched."""

    def __init__(self, settings: OidcSettings) -> None:
        self.settings, self.provider = settings, Provider(settings.issuer)
        self._known: LRUCache[str, tuple[Principal, float, Key, int]] = LRUCache(
            _REMEMBERED_CHARACTERS, getsizeof=lambda entry: entry[3]
        )

    async def access_token(self, token: str) -> Principal:
        self.provider.keep_fresh()
        if known := self._known.get(token):
            principal, ends, key, _ = known
            if time.time() < ends and any(key is each for each in self.provider.keys):
                return principal
        header, key, claims = await self._decode(token, self.settings.audience)
        if _is_id_token(header, claims):
            raise InvalidToken("it is an ID token, and not an access token")
        ends = float(claims["exp"]) + SKEW_SECONDS

        async def is_current() -> bool:
            return time.time() < ends

        principal = self._principal(claims, is_current=is_current)
        self._known[token] = principal, ends, key, len(token)
        return principal

    async def id_token(self, token: str, nonce: str) -> Principal:
        client_id = str(self.settings.client_id)
        _, _, claims = await self._decode(token, client_id)
        if not secrets.compare_digest(ascii(claims.get("nonce")), ascii(nonce)):
            raise InvalidToken("its nonce is not this sign-in's")
        if claims.get("azp", client_id) != client_id:
            raise InvalidToken("it was issued to another client (azp)")
        now, then = time.time(), claims.get("auth_time")
        return self._principal(claims, signed_in_at=min(now, then) if isinstance(then, int | float) else now)

    async def _decode(self, token: str, audience: str) -> tuple[Claims, Key, Claims]:
        if len(token) > MAX_TOKEN_CHARACTERS:
            raise InvalidToken(f"it is longer than the limit of {MAX_TOKEN_CHARACTERS:,} characters")
        try:
            header = jwt.get_unverified_header(token)
        except (jwt.PyJWTError, ValueError, RecursionError):
            raise InvalidToken("it is malformed, and not a signed JWT") from None
        if (algorithm := header.get("alg")) not in _ALGORITHMS:
            raise InvalidToken("its signature's algorithm (alg) is not an asymmetric one")
        key = await self._key(header.get("kid"))
        try:
            claims = jwt.decode(
                token,
                key.public,
                [str(key.algorithm or algorithm)],
                audience=audience,
                issuer=[self.provider.issuer],
                leeway=SKEW_SECONDS,
                options={"require": ["iss", "aud", "exp", "sub"]},
            )
        except (jwt.PyJWTError, TypeError, ValueError, OverflowError, RecursionError) as error:
            raise InvalidToken(self._failed_check(error, audience)) from None
        return header, key, claims

    async def _key(self, id_: object) -> Key:
        def find() -> Key | None:
            keys = self.provider.keys
            if id_ is None and len(keys) == 1:
                return keys[0]
            return next((key for key in keys if key.id == id_), None)

        if not self.provider.keys:
            await self.provider.ready()
        elif not find():
            await self.provider.refetch()
        if key := find():
            return key
        raise InvalidToken("its signature is by an unknown key: the issuer publishes none with this id (kid)")

    def _failed_check(self, error: Exception, audience: str) -> str:
        match error:
            case jwt.ExpiredSignatureError():
                return "it has expired (exp)"
            case jwt.ImmatureSignatureError():
                return "it is not valid yet (nbf or iat); check the server's clock"
            case jwt.InvalidAudienceError():
                return f"its audience (aud) is not {audience}"
            case jwt.InvalidIssuerError():
                return f"its issuer (iss) is not {self.provider.issuer}"
            case jwt.MissingRequiredClaimError():
                return f"it has no {error.claim} claim"
            case jwt.InvalidSignatureError() | jwt.InvalidAlgorithmError() | jwt.InvalidKeyError():
                return "its signature is not the issuer's"
        return "its signature or one of its claims is malformed"

    def _principal(self, claims: Claims, **more: Any) -> Principal:
        name_claim = self.settings.name_claim
        if name_claim == "email" and str(claims.get("email_verified")).lower() == "false":
            raise InvalidToken("its email is marked as unverified, so it cannot be the caller's name")
        return Principal(
            _name(claims, name_claim).strip(),
            "oidc",
            _groups(claims, self.settings.groups_claim),
            subject=_name(claims, "sub"),
            name_is_subject=name_claim == "sub",
            other_ids=tuple(claims[key] for key in _OTHER_ID_CLAIMS if _is_name(claims.get(key))),
            **more,
        )


def _is_id_token(header: Claims, claims: Claims) -> bool:
    """The audience does not always tell: with Entra ID, both kinds can name the same application."""
    kind = str(claims.get("typ") or claims.get("token_use")).lower()
    if kind in ("bearer", "access") or str(header.get("typ")).lower().endswith("at+jwt"):
        return False
    return kind == "id" or "nonce" in claims or "at_hash" in claims


def _is_name(value: object) -> bool:
    return isinstance(value, str) and 0 < len(value.strip()) <= MAX_SUBJECT_LENGTH and value.isprintable()


def _name(claims: Claims, claim: str) -> str:
    if claim not in claims:
        raise InvalidToken(f"it has no {claim} claim, which names the caller")
    if not _is_name(claims[claim]):
        raise InvalidToken(
            f"its {claim} claim is not a name of 1 to {MAX_SUBJECT_LENGTH} printable characters"
        )
    return str(claims[claim])


def _groups(claims: Claims, claim: str) -> tuple[str, ...]:
    """Anything unclear is refused. Read as "no groups", it would spare the caller a group's denials."""
    value: Any = claims
    for step in [claim] if claim in claims else claim.split("."):
        value = value.get(step) if isinstance(value, dict) else None
    elsewhere = claims["_claim_names"] if isinstance(claims.get("_claim_names"), dict) else {}
    overflows = "groups" in elsewhere or claims.get("hasgroups")
    if claim in elsewhere or (overflows and (value is None or claim == "groups")):
        raise InvalidToken(
            "its groups did not fit in it (_claim_names or hasgroups). Have the provider send only the groups"
            " that are assigned to this application"
        )
    names = [] if value is None else value if isinstance(value, list) else [value]
    if not all(type(name) in (str, int) for name in names):
        raise InvalidToken(f"its {claim} claim is not a list of groups' names")
    return tuple(dict.fromkeys(filter(None, (slug(str(name)) for name in names))))
