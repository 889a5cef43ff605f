"""Tells a real attribute or class that no object has from a misspelt one.

The two text files hold the LDAP names of Active Directory's default schema.
"""

from functools import cache
from pathlib import Path

from watchword import did_you_mean

from ..directory.model import Directory
from ..directory.passwords import PASSWORD_ATTRIBUTES

_FROM_TIE = ("enabled", "globalpath", "isbreached", "islmblank", "isntblank", "isweak", "isweakbyprofile")
# Microsoft's own products add thousands of names to the schema.
_EXTENSIONS = ("extensionattribute", "mslaps-encrypted", "msexch", "ms-exch", "msrtcsip-", "mssms")


def attribute_mistake(directory: Directory, name: str) -> str | None:
    """Why `name` is no attribute, or None if it is one."""
    if directory.has(name) or name in (*_FROM_TIE, *PASSWORD_ATTRIBUTES):
        return None
    if _in_schema(directory, name, "ad_attributes.txt"):
        return None
    nearest = did_you_mean(name, {*directory.names, *_FROM_TIE, "tier0"})
    nearest = nearest or did_you_mean(name, _default_names("ad_attributes.txt"))
    return f"There is no attribute {name[:100]!r}.{nearest} get_ad_object shows the attributes of an object."


def class_mistake(directory: Directory, name: str) -> str | None:
    if _in_schema(directory, name, "ad_classes.txt"):
        return None
    nearest = did_you_mean(name, directory.column("objectclass").folded.to_pylist())
    return (
        f"There is no class {name[:100]!r}.{nearest}"
        " Common ones are user, computer, group, organizationalUnit and groupPolicyContainer."
    )


def _in_schema(directory: Directory, name: str, file: str) -> bool:
    if name in _default_names(file) or name.startswith(_EXTENSIONS):
        return True
    return bool(directory.column("ldapdisplayname").equals(name).any())


@cache
def _default_names(file: str) -> frozenset[str]:
    return frozenset(Path(__file__).with_name(file).read_text(encoding="ascii").split())
