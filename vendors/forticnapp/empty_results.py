"""Judges a search that found no rows. The API gives that same answer to a search that could find none."""

from watchword import Json, Reply, ToolError, did_you_mean

from .fields import documented_fields
from .filters import CHOICES
from .periods import DAY, HISTORY, MAX_CLOCK_SKEW, Period, has_period, period_of, vendors_time
from .searches import filters_of, table_of, values_of

_OPENING = "No rows matched, which may not mean that there are none."


def explain_empty(reply: Reply) -> str | None:
    """Fails the call if its empty result proves nothing. Otherwise says what else could hide rows."""
    request = reply.request
    table, filters = table_of(request), filters_of(request)
    now = vendors_time(reply)
    period = period_of(request, now) if has_period(request) else None

    mistakes = [_unknown_field(table, one) or _unknown_value(table, one) for one in filters]
    if mistake := next(filter(None, [*mistakes, _too_short(table, period)]), None):
        raise ToolError(f"No rows matched, but that does not show that there are none. {mistake}")

    advice = [text for condition in filters if (text := _advice(table, condition))]
    if table == "Inventory":
        advice.append("Resources are collected daily, so the period has to include a collection.")
    if period and period.start < now - HISTORY:
        advice.append(f"FortiCNAPP usually keeps {HISTORY.days} days, and this period starts before that.")
    return " ".join([_OPENING, *dict.fromkeys(advice)]) if advice else None


def _unknown_field(table: str, condition: Json) -> str | None:
    """This is not refused before sending, since a tenant's rows may have fields that are not documented."""
    field, known = str(condition.get("field")).partition(".")[0].strip('"'), documented_fields(table)
    if not known or field in known:
        return None
    advice = did_you_mean(field, known)
    if field.lower() == "hostname" and "mid" in known and "hostname" not in known:
        advice = " Filter on `mid`, which forticnapp_entities_machines_search gives for a host."
    return f"These rows are not known to have the field {field!r}.{advice} Their fields: {', '.join(known)}."


def _unknown_value(table: str, condition: Json) -> str | None:
    field = str(condition.get("field"))
    choices = CHOICES.get(table, {}).get(field)
    if choices and condition.get("expression") in ("eq", "in"):
        for value in values_of(condition):
            if value not in choices.values:
                return f"{value!r} is not a known {field}. Known values: {', '.join(choices.values)}."
    return None


def _too_short(table: str, period: Period | None) -> str | None:
    if table == "Inventory" and period and period.length < DAY - MAX_CLOCK_SKEW:
        return "Resources are collected daily, and this period may miss that. Search at least 24 hours."
    return None


def _advice(table: str, condition: Json) -> str | None:
    field, expression = str(condition.get("field")), condition.get("expression")
    if field.lower().endswith("hostname") and expression in ("eq", "in"):
        return "A host may be recorded under its short or its full name: try ilike with `name%`."
    if expression in ("like", "ilike") and "%" not in str(condition.get("value")):
        return f"{expression} compares the whole value: put % where there may be more text."
    if field == "alertType":
        return "alertType is an exact code: forticnapp_alerts_list shows the codes in use."
    if table == "Alerts" or field in CHOICES.get(table, ()):
        return None
    return (
        "A value in another letter case matches nothing, and nor does a nested field that the rows lack:"
        " use ilike, or search without filters to see the rows."
    )
