"""Finds the operation that exchanges a user's name and password for a token."""

import re
from collections.abc import Container, Sequence

from ...manifest.types import AuthSpec, Value
from ..openapi.document import mapping, sequence
from .fields import ROW, Described, Field
from .wording import Wording, phrase

_SIGNS_IN = re.compile("auth|authenticate|log ?in|sign ?in|(access )?token|session|jwt")
_TOKEN = re.compile("((access|auth|bearer) )?token|jwt")
_USER = re.compile("user( ?name)?|login|email")
_EXPIRES_AT = re.compile("expire( at)?|expiry|expiration")


def propose_sign_in(operations: Sequence[Described], basic_schemes: Container[str]) -> AuthSpec | None:
    """`basic_schemes` are the document's names for Basic."""
    for each in sorted(operations, key=lambda each: (len(each.path), each.method != "POST")):
        last = " ".join(Wording.of(each.operation, each.path).last)
        if each.method not in ("GET", "POST") or "{" in each.path or not _SIGNS_IN.fullmatch(phrase(last)):
            continue
        if (token := _field(each.fields, _TOKEN)) and (auth := _exchange(each, basic_schemes)):
            auth["token"] = token.path
            if each.method == "GET":
                auth["method"] = "GET"
            if expiry := _field(each.fields, _EXPIRES_AT):
                auth["expires_at"] = expiry.path
            return auth
    return None


def _exchange(described: Described, basic_schemes: Container[str]) -> AuthSpec | None:
    auth: AuthSpec = {"type": "token_exchange", "path": described.path}
    username: Value = {"setting": "username"}
    password: Value = {"setting": "password"}
    user_field, body = _field(described.body, _USER), described.operation.body
    password_field = _field(described.body, re.compile("password"))
    if body and user_field and password_field and len(user_field.steps) == len(password_field.steps) == 1:
        fields = {user_field.name: username, password_field.name: password}
        return auth | {"form": fields} if "urlencoded" in body.media_type else auth | {"body": fields}
    # An operation that also takes a token, or wants a body, manages tokens and is no sign-in.
    accepted = [name for each in sequence(described.operation.node.get("security")) for name in mapping(each)]
    if accepted and all(name in basic_schemes for name in accepted) and not (body and body.required):
        return auth | {"username": username, "password": password}
    return None


def _field(fields: list[Field], name: re.Pattern[str]) -> Field | None:
    return next(
        (f for f in fields if f.is_leaf and ROW not in f.steps and name.fullmatch(phrase(f.name))), None
    )
