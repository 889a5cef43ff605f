"""Tells an exception for one finding, which is a write, from a wider one, which takes protection away."""

import re

from watchword import Json, Request, Verdict, dig

_WIDE = Verdict("destructive", why="it can hide more than one finding")
_NAMES_A_RESOURCE = ("resourceName", "resourceNames")
_NAMES_A_HOST_OR_IMAGE = ("hostname", "externalIp", "imageId")
# No wildcard, and nothing that could separate the items of a list.
_ONE_NAME = re.compile(r"[\w.:/@+=-]+")


def policy_exception(request: Request) -> Verdict:
    """A finding is one policy on one resource. All constraints must hold, so the others only narrow it."""
    constraints = dig(request.json, "constraints")
    resources = [
        dig(constraint, "fieldValues")
        for constraint in (constraints if isinstance(constraints, list) else ())
        if dig(constraint, "fieldKey") in _NAMES_A_RESOURCE
    ]
    return Verdict("write") if len(resources) == 1 and _is_one_name(resources[0]) else _WIDE


def vulnerability_exception(request: Request) -> Verdict:
    """A finding is one CVE on one host or image."""
    is_one_cve = _names_only_one(dig(request.json, "vulnerabilityCriteria"), ("cve",))
    is_one_place = _names_only_one(dig(request.json, "resourceScope"), _NAMES_A_HOST_OR_IMAGE)
    return Verdict("write") if is_one_cve and is_one_place else _WIDE


def _names_only_one(criteria: Json, keys: tuple[str, ...]) -> bool:
    given = [key for key, values in criteria.items() if values != []] if isinstance(criteria, dict) else []
    return len(given) == 1 and given[0] in keys and _is_one_name(criteria[given[0]])


def _is_one_name(values: Json) -> bool:
    match values:
        case [str(name)]:
            # A slash and a number at the end make an address into a network.
            return bool(_ONE_NAME.fullmatch(name)) and not re.fullmatch(r"[\da-fA-F.:]+/\d+", name)
    return False
