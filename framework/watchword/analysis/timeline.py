"""The tool `get_timeline`."""

from collections import Counter

from ..calls.call import Call
from ..declare import Result
from ..entities import AlertFilter
from ..values import Json
from .alerts import Found, find_alerts, what_matched
from .lists import first_rows, page, period, shortened, stamp
from .matching import Subject, one_subject_each
from .own_actions import own_actions
from .products import Products, side_by_side


async def get_timeline(
    call: Call,
    *,
    entity: str,
    since: str | None = None,
    until: str | None = None,
    limit: int | None = None,
    offset: int = 0,
) -> Result:
    wanted, products = AlertFilter(*period(since, until)), Products(call, "alerts", "events")
    subjects = await one_subject_each(products, entity)
    works: list[Json] = [find_alerts(products, subjects, wanted), _other_events(products, subjects, wanted)]
    alerts, events = await side_by_side(works)
    actions, trail_problem = await own_actions(call, subjects, alerts, wanted)
    events = sorted([*map(_alert_event, reversed(alerts)), *events, *actions], key=lambda row: row["time"])
    summary = {
        "period": {"since": stamp(wanted.since), "until": stamp(wanted.until)},
        "total": len(events),
        "by_kind": Counter(event["kind"] for event in events),
        **what_matched(call, subjects, alerts),
        "unavailable": products.unavailable() | trail_problem,
    }
    rows = first_rows(summary, events[offset:], limit)
    following = {"offset": offset + len(rows)} if offset + len(rows) < len(events) else None
    return page(summary, "events", rows, len(events), following)


async def _other_events(products: Products, subjects: list[Subject], wanted: AlertFilter) -> list[Json]:
    questions = [question for subject in subjects for question in subject.questions()]
    answers = await side_by_side(
        products.ask(product, "events", entity, wanted.since, wanted.until) for product, entity in questions
    )
    return [
        product.stamp | {"time": stamp(event.time), "kind": event.kind, "summary": shortened(event.summary)}
        for (product, _), events in zip(questions, answers, strict=True)
        for event in sorted(events or (), key=lambda event: event.time)
        if wanted.since <= event.time <= wanted.until
    ]


def _alert_event(found: Found) -> Json:
    product, alert = found
    summary = (
        f"{shortened(alert.title)} ({', '.join(filter(None, (alert.severity, alert.status, alert.host)))})"
    )
    return product.stamp | {"time": stamp(alert.time), "kind": "alert", "summary": summary, "id": alert.id}
