"""Bit fields, which TIE sends as names and other sources as numbers."""

import re

import numpy as np

from ..columns.arrays import Mask
from ..columns.values import Scalar
from .model import Directory

_NAMES = {
    "useraccountcontrol": {
        "ACCOUNTDISABLE": 0x2,
        "SERVER_TRUST_ACCOUNT": 0x2000,
        "TRUSTED_FOR_DELEGATION": 0x80000,
    },
    "grouptype": {"RESOURCE_GROUP": 0x4, "SECURITY_ENABLED": 0x80000000},
    "trustdirection": {"INBOUND": 1, "OUTBOUND": 2, "BIDIRECTIONAL": 3},
    "trustattributes": {
        "QUARANTINED_DOMAIN": 0x4,
        "FOREST_TRANSITIVE": 0x8,
        "CROSS_ORGANIZATION": 0x10,
        "WITHIN_FOREST": 0x20,
        "TREAT_AS_EXTERNAL": 0x40,
        "CROSS_ORGANIZATION_ENABLE_TGT_DELEGATION": 0x800,
    },
}


def bits_of(attribute: str, values: list[Scalar]) -> int:
    bits = 0
    for word in re.findall(r"-?\w+", " ".join(map(str, values)).upper()):
        if re.fullmatch(r"-?[0-9]{1,20}", word):
            bits |= int(word)
        else:
            bits |= _NAMES.get(attribute, {}).get(re.sub("^TRUST_(ATTRIBUTE|DIRECTION)_", "", word), 0)
    return bits


def flagged(directory: Directory, attribute: str, flag: str | int) -> Mask:
    """The rows that have a flag, given by name or as a bit."""
    bit = flag if isinstance(flag, int) else _NAMES[attribute][flag]
    column = directory.column(attribute)
    return column.mask(
        np.array([bits_of(attribute, [value]) & bit != 0 for value in column.distinct()], bool)
    )
