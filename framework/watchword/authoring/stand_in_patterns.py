"""Replaces what can be recognised by its form: mail addresses, links' signatures and well-known tokens.

A stand-in is a digest of the value, so one value has the same stand-in in every request, reply and recording.
A stand-in is left as it is, so a replayed request matches whether it holds the real value or its stand-in.
"""

import hashlib
import re
from urllib.parse import unquote

SCRUBBED = "scrubbed"

_SIGNATURE_NAMES = (
    r"x-(?:amz|goog)-(?:signature|credential|security-token)|signature|sig|awsaccesskeyid|googleaccessid"
    r"|key-pair-id|accountkey|sharedaccesskey|tempauth|(?:access|auth|id|refresh)_?token"
)
# These name a credential only when the value is long.
_VAGUE_NAMES = r"token|code|key|api_?key|secret"
_PARAMETER = re.compile(
    rf"(?P<name>(?:^|(?<=[?&;\s\"'])|(?<=\\u0026)|(?<=%26)|(?<=%3F))(?:{_SIGNATURE_NAMES}|(?P<vague>{_VAGUE_NAMES}))"
    r"(?:=|%3D|\\u003D))(?P<value>(?:[\w.~+/=:@-]|\\/|\\u00(?:2B|3D)|%(?!26)[0-9A-F]{2})+)",
    re.IGNORECASE | re.ASCII,
)
_LONG_VALUE = 20
_TOKEN = re.compile(
    r"(?<![\w-])(?:"
    r"eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*"  # a JSON Web Token
    r"|A[KS]IA[A-Z0-9]{16}\b"  # an AWS access key id
    r"|gh[pousr]_\w{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}|xox[abprs]-[\w-]{20,}|AIza[\w-]{35}"
    r")"
    r"|(?:(?<=hooks\.slack\.com/)|(?<=webhook\.office\.com/)|(?<=discord\.com/api/))[\w/@-]+"
    r"|-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:[^-]|-(?!----))*+(?:-----END [A-Z ]{0,20}PRIVATE KEY-----)?",
    re.ASCII,
)
# Every word is matched, with or without a domain, so that a long one is scanned only once.
_ADDRESS = r"""
    (?P<login>://[^/\s@"'<>]*@)
    | {skipped}
    | (?P<local>(?:{letter}|(?<=\b[od])(?:'|%27))++)
      (?:(?P<at>{at})(?!odata\.|microsoft\.graph\.)(?P<domain>(?:[\w-]+\.)+[^\W\d_]{{2,}})(?![\w-]))?
"""
_ADDRESSES = [
    re.compile(_ADDRESS.format(**parts), re.IGNORECASE | re.VERBOSE)
    for parts in (
        {"skipped": r"\\u00[0-7].|\\[nrt]|%[0-7][0-9A-F]", "letter": r"[\w.+-]", "at": "@"},
        # In a URL, where `+` stands for a space, and in a URL that is itself inside a URL.
        {
            "skipped": r"\\u00[0-7].|\\[nrt]|%(?:25)?[0-7][0-9A-F]",
            "letter": r"[\w.-]|%(?:25)?(?:2B|[89A-F][0-9A-F])",
            "at": r"%(?:25)?40|\\u0040|&\#64;",
        },
    )
]
_ANY_AT = re.compile(r"@|%(?:25)?40|\\u0040|&#64;")
_OUR_ADDRESS = re.compile(r"user-[0-9a-f]{10}@mail-[0-9a-f]{6}\.example")


def replace_credentials(text: str) -> str:
    return _TOKEN.sub(lambda found: _stand_in(found[0]), _PARAMETER.sub(_replace_parameter, text))


def replace_addresses(text: str) -> str:
    for pattern in _ADDRESSES if _ANY_AT.search(text) else ():
        text = pattern.sub(_replace_address, text)
    return text


def _replace_parameter(found: re.Match[str]) -> str:
    value = unquote(unquote(found["value"]))
    is_address = re.fullmatch(r"[\w.+-]+@[\w.-]+\.[a-z]{2,}", value, re.IGNORECASE)
    if is_address or (found["vague"] and len(value) < _LONG_VALUE):
        return found[0]
    return found["name"] + _stand_in(value)


def _stand_in(value: str) -> str:
    return value if value.startswith(SCRUBBED) else f"{SCRUBBED}-{_digest(value)[:10]}"


def _replace_address(found: re.Match[str]) -> str:
    if found["login"]:
        return f"://{SCRUBBED}@"
    if not found["domain"]:
        return found[0]
    local, domain = unquote(unquote(found["local"])).lower(), found["domain"].lower()
    if not _OUR_ADDRESS.fullmatch(address := f"{local}@{domain}"):
        local, domain = f"user-{_digest(address)[:10]}", f"mail-{_digest(domain)[:6]}.example"
    return local + found["at"] + domain


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
