"""Values that are secret by their form, under any key: private keys, and passwords in URLs."""

import base64
import re

from ...values import MASK, Json

# A header with no key after it, as in a detection rule, is not a secret.
_PRIVATE_KEY = re.compile(
    r"-----BEGIN [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
    r"(?=(?:\s|\\+[rn]|&#\w+;|<br ?/?>)*+(?:[A-Za-z0-9+/\\]{20}|[A-Z][\w-]{0,30}: ))"
    r".*?(?:-----END [A-Z0-9 ]{1,50}-----|\Z)",
    re.DOTALL,
)
_BASE64_PEM = "LS0tLS1CRUdJTi"
"""How `-----BEGIN ` starts in base64, the form in which Kubernetes and its like hold keys."""
_ENCODED_PEM = re.compile(_BASE64_PEM + "[A-Za-z0-9+/]+={0,2}")
# Digits and then a comma are a port at the end of a cell, with a mail address in the next one.
_PASSWORD = r"""(?!\d+[,;|)'])[^\s/?#"<>]+@"""
# People leave `/`, `?` and `#` unescaped. What stands before the first of them is then no port.
_UNESCAPED_PASSWORD = r"""(?!\d*+\\?[/?#,;|)'$*{%]|(?i:port)\b)[^\s@"<>,]{1,200}@"""
_USER_AND_PASSWORD = rf"""([^\s/?#:\[\]"'<>,]*+:)(?:{_PASSWORD}|{_UNESCAPED_PASSWORD})"""
_URL_PASSWORD = re.compile("(://)" + _USER_AND_PASSWORD)
_URL_PASSWORD_IN_BYTES = re.compile(rb"/(?<=[/\\]/)" + _USER_AND_PASSWORD.encode())
JWK_TYPE = "kty"
_PRIVATE_JWK_MEMBERS = ("d", "p", "q", "dp", "dq", "qi", "oth", "k", "priv")


def may_occur_in(content: bytes) -> bool:
    """A quick scan that spares most replies a walk through their values."""
    return (
        b"PRIVATE KEY" in content
        or b'"kty' in content
        or _BASE64_PEM.encode() in content
        or (b"@" in content and bool(_URL_PASSWORD_IN_BYTES.search(content)))
    )


def private_jwk_members(node: dict[str, Json]) -> list[str]:
    return [member for member in _PRIVATE_JWK_MEMBERS if member in node] if JWK_TYPE in node else []


def mask_text(text: str) -> str:
    if "@" in text:
        text = _URL_PASSWORD.sub(rf"\1\2{MASK}@", text)
    return _mask_private_keys(text)


def _mask_private_keys(text: str) -> str:
    if "PRIVATE KEY" in text:
        text = _PRIVATE_KEY.sub(MASK, text)
    return _ENCODED_PEM.sub(_mask_if_private, text) if _BASE64_PEM in text else text


def _mask_if_private(encoded: re.Match[str]) -> str:
    digits = encoded[0].rstrip("=")
    return MASK if b"PRIVATE KEY" in base64.b64decode(digits[: len(digits) // 4 * 4]) else encoded[0]


def occurs_in_file(content: bytes) -> bool:
    if not may_occur_in(content):
        return False
    try:
        text = content.decode()
    except UnicodeDecodeError:
        # Compressed bytes can look like a URL by chance, but not like a key.
        text = content.decode("latin-1")
        return _mask_private_keys(text) != text
    return mask_text(text) != text
