"""No field of an agent says "domain controller". This infers it from Active Directory's defaults."""

import re

from watchword import Json, dig

_IN_THEIR_UNIT = re.compile(r"(?<!\\),\s*OU\s*=\s*Domain Controllers\s*(,|$)", re.IGNORECASE)
_THEIR_GROUP = re.compile(r"\s*CN\s*=\s*(Read-only )?Domain Controllers\s*(,|$)", re.IGNORECASE)


def is_domain_controller(agent: Json) -> bool | None:
    """None for a server that shows neither sign, since a controller can be moved out of its unit."""
    name = dig(agent, "activeDirectory.computerDistinguishedName") or ""
    groups = dig(agent, "activeDirectory.computerMemberOf") or []
    if _IN_THEIR_UNIT.search(str(name)) or any(_THEIR_GROUP.match(str(group)) for group in groups):
        return True
    return False if dig(agent, "machineType") in ("laptop", "desktop") else None
