"""The words for a criticity and for a remediation cost."""

import math

from watchword import Json


def as_score(value: Json) -> float | None:
    try:
        number = float(value)
    except (TypeError, ValueError):
        return None
    return None if not math.isfinite(number) else int(number) if number.is_integer() else number


def severity_band(criticity: float | None) -> str:
    if criticity is None:
        return "Unknown"
    return (
        "Critical"
        if criticity >= 80
        else "High"
        if criticity >= 60
        else "Medium"
        if criticity >= 34
        else "Low"
    )


def cost_band(cost: float | None) -> str:
    if cost is None:
        return "Unknown"
    return "Low" if cost <= 33 else "Medium" if cost <= 66 else "High"
