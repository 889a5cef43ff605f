"""The tool `list_all_alerts`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from ..calls.call import Call
from ..declare import Result
from ..entities import SEVERITIES, STATUSES, Alert, AlertFilter, Entity
from ..errors import ToolError, did_you_mean
from ..values import Json
from .lists import first_rows, page, period, shortened, stamp
from .matching import Subject, candidates_shown, matches_shown, one_subject_each
from .products import Product, Products, side_by_side

Word = TypeVar("Word", bound=str)
Found = tuple[Product, Alert]

_OTHER_WORDS = {"new": "open", "unresolved": "open", "resolved": "closed", "informational": "info"}


async def list_all_alerts(
    call: Call,
    *,
    since: str | None = None,
    until: str | None = None,
    severity: str | list[str] | None = None,
    status: str | list[str] | None = None,
    entity: str | None = None,
    limit: int | None = None,
    after: str | None = None,
) -> Result:
    statuses = _words("status", status, STATUSES)
    if "open" in statuses and "in_progress" not in statuses:
        statuses.append("in_progress")
    wanted = AlertFilter(*period(since, until), _words("severity", severity, SEVERITIES), statuses)
    products = Products(call, "alerts")
    subjects = await one_subject_each(products, entity) if entity else None
    found = await find_alerts(products, subjects, wanted)
    summary = {
        "period": {"since": stamp(wanted.since), "until": stamp(wanted.until)},
        "total": len(found),
        "by_severity": Counter(alert.severity for _, alert in found),
        "by_product": {each.key: 0 for each in products.all if not each.problems}
        | Counter(product.key for product, _ in found),
        **(what_matched(call, subjects, found) if subjects else {}),
        "unavailable": products.unavailable(),
    }
    # A place in the order, and not an offset: closing alerts between two pages must not skip others.
    rest = [each for each in found if _place(each) < after] if after else found
    rows = first_rows(summary, [alert_row(each) for each in rest[: limit or 100]], limit)
    following = {"after": _place(rest[len(rows) - 1])} if len(rows) < len(rest) else None
    return page(summary, "alerts", rows, len(found), following)


async def find_alerts(products: Products, subjects: list[Subject] | None, wanted: AlertFilter) -> list[Found]:
    """Newest first."""
    questions: Sequence[tuple[Product, Entity | None]] = [(product, None) for product in products.all]
    if subjects is not None:
        questions = [question for subject in subjects for question in subject.questions()]
    answers = await side_by_side(
        products.ask(product, "alerts", replace(wanted, entity=entity)) for product, entity in questions
    )
    found = {
        _place((product, alert)): (product, alert)
        for (product, _), alerts in zip(questions, answers, strict=True)
        for alert in alerts or ()
        if wanted.since <= alert.time <= wanted.until
        and alert.severity in wanted.severities
        and alert.status in wanted.statuses
    }
    return [found[place] for place in sorted(found, reverse=True)]


def _place(found: Found) -> str:
    product, alert = found
    return f"{stamp(alert.time)} {product.key} {alert.tool} {alert.id}"


def alert_row(found: Found) -> dict[str, Json]:
    product, alert = found
    return product.stamp | {
        "id": alert.id,
        "time": stamp(alert.time),
        "severity": alert.severity,
        "status": alert.status,
        "title": shortened(alert.title),
        "host": alert.host,
        "user": alert.user,
        "detail": product.call_of(alert.tool, alert.arguments),
    }


def what_matched(call: Call, subjects: list[Subject], found: list[Found]) -> dict[str, Json]:
    """A product with no record of the entity may still name it in an alert."""
    matches = matches_shown(subjects)
    for product, alert in found:
        if not matches.get(product.key):
            matches[product.key] = [{"alert": alert.id, "field": alert.field}]
    candidates = candidates_shown(subjects)
    if not any(matches.values()) and all(subject.readings for subject in subjects):
        call.note("No product that answered knows this name. Check its spelling.")
    if candidates:
        call.note("data.candidates are other records of that name. To ask about one, give its id.")
    return {"matches": matches, **candidates}


def _words(name: str, given: str | list[str] | None, known: Sequence[Word]) -> list[Word]:
    texts = (given.split(",") if isinstance(given, str) else given) or known
    words = {text.strip().lower().replace(" ", "_").replace("-", "_") for text in texts}
    words = {_OTHER_WORDS.get(word, word) for word in words}
    for word in sorted(words.difference(known)):
        raise ToolError(f"{name} must be among {', '.join(known)}.{did_you_mean(word, known)}")
    return [word for word in known if word in words]
