"""The tool `lookup_entity`."""

from collections.abc import Sequence

from ..calls.call import Call
from ..entities import SEVERITIES, AlertFilter, Facts, Kind
from ..values import Json, compact
from .alerts import Found, alert_row, find_alerts, what_matched
from .lists import DATA_BYTES, period, stamp
from .matching import Subject, identify, readings_of
from .products import Product, Products, side_by_side

ALERT_PERIOD = "30d"
MAX_ALERTS = 5


async def lookup_entity(call: Call, *, value: str, kind: Kind | None = None) -> Json:
    products, readings = Products(call, "identify", "describe", "alerts"), readings_of(value, kind)
    subjects = await side_by_side(identify(products, group, readings) for group in products.by_tenant())
    wanted = AlertFilter(*period(ALERT_PERIOD, None), statuses=("open", "in_progress"))
    works: list[Json] = [
        find_alerts(products, subjects, wanted),
        *(_view(products, each) for each in subjects),
    ]
    alerts, *views = await side_by_side(works)
    alerts.sort(key=lambda found: SEVERITIES.index(found[1].severity))
    answer: dict[str, Json] = what_matched(call, subjects, alerts)
    if ambiguous := [subject for subject in subjects if not subject.readings]:
        call.note("This is not the name of exactly one host or person, so nothing was merged.")
    if products.are_of_several:
        labels = (subject.products[0].tenant.label for subject in subjects)
        answer["tenants"] = [
            {"tenant": name} | view for name, view in zip(labels, views, strict=True) if view
        ]
    else:
        answer = views[0] | answer
    answer["unavailable"] = products.unavailable()
    if len(ambiguous) < len(subjects):
        answer["open_alerts"] = _alerts_shown(call, alerts, wanted, value, DATA_BYTES - len(compact(answer)))
    return answer


async def _view(products: Products, subject: Subject) -> dict[str, Json]:
    facts = await _describe(products, subject, subject.products)
    view: dict[str, Json] = {}
    if subject.matches:
        [entity] = subject.readings
        view["entity"] = {"kind": entity.kind, "name": entity.name, "domains": list(entity.domains)}
    if facts:
        view["products"] = _by_vendor(facts)
    for product, each in facts.items():
        if each.user:
            return view | {"logged_in": await _logged_in(products, subject.products, product, each.user)}
    return view


async def _describe(products: Products, subject: Subject, asked: Sequence[Product]) -> dict[Product, Facts]:
    questions = [(product, entity) for product, entity in subject.questions() if product in asked]
    answers = await side_by_side(products.ask(product, "describe", entity) for product, entity in questions)
    return {product: facts for (product, _), facts in zip(questions, answers, strict=True) if facts}


async def _logged_in(products: Products, group: list[Product], witness: Product, user: str) -> Json:
    """What the other products know of a host's user, such as whether that person can reach Tier 0."""
    others = [product for product in group if product is not witness]
    person = await identify(products, others, readings_of(user, "person"))
    basis = f"This rests on the last logged-in user that {witness.tenant.vendor.name} reports."
    shown = {"user": user, "basis": basis if person.readings else f"{basis} Several accounts have that name."}
    return shown | _by_vendor(await _describe(products, person, list(person.matches)))


def _by_vendor(facts: dict[Product, Facts]) -> dict[str, Json]:
    return {
        product.tenant.vendor.name: {name: value for name, value in each.shown.items() if value is not None}
        for product, each in facts.items()
    }


def _alerts_shown(call: Call, alerts: list[Found], wanted: AlertFilter, value: str, room: int) -> Json:
    rows = [alert_row(found) for found in alerts[:MAX_ALERTS]]
    while len(rows) > 1 and len(compact(rows)) > room:
        rows.pop()
    shown = {"since": stamp(wanted.since), "total": len(alerts), "worst": rows}
    if len(rows) < len(alerts):
        arguments = {"entity": value, "status": "open", "since": ALERT_PERIOD}
        tenant = {"tenant": given} if (given := call.record.arguments.get("tenant")) else {}
        shown["rest"] = {"tool": "list_all_alerts", "arguments": arguments | tenant}
    return shown
