"""Works out which host or person a name stands for, and which record of each product is that one's."""

import ipaddress
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from ..entities import Entity, Kind, Match, same_domain, split_name
from ..errors import ToolError
from ..values import Json
from .products import Product, Products, side_by_side

MAX_CANDIDATES = 20

_HASH = re.compile("[0-9a-f]{32}|[0-9a-f]{40}|[0-9a-f]{64}")
_Found = tuple[Product, Match]


@dataclass
class Subject:
    """What one tenant's products make of a name."""

    products: list[Product]
    readings: list[Entity]
    """One, if a product recognised it. None, if it is ambiguous. Otherwise what the name itself suggests."""
    matches: dict[Product, Match] = field(default_factory=dict)
    namesakes: list[_Found] = field(default_factory=list)

    def questions(self) -> list[tuple[Product, Entity]]:
        """Each product with the entity to ask it about. One that knows only a namesake would mix the two."""
        mistaken = {
            product
            for product, other in self.namesakes
            if product not in self.matches and any(_has_name_of(other, each) for each in self.readings)
        }
        return [
            (product, replace(reading, match=self.matches.get(product)))
            for product in self.products
            for reading in self.readings
            if product not in mistaken
        ]


def readings_of(value: str, kind: Kind | None = None) -> list[Entity]:
    """What the text may stand for."""
    value = value.strip().strip("\"'<>").strip()
    if not value:
        raise ToolError("Give a name, an address, an id or a hash.")
    try:
        address = str(ipaddress.ip_address(value.replace("[.]", ".")))
    except ValueError:
        address = ""
    is_hash = bool(_HASH.fullmatch(value.lower()))
    if (kind == "address" and not address) or (kind == "hash" and not is_hash):
        wanted = "an IP address" if kind == "address" else "an MD5, SHA-1 or SHA-256 hash"
        raise ToolError(f"{value[:80]!r} is not {wanted}. Correct it, or leave out `kind`.")
    if address and kind in (None, "address", "host"):
        return [Entity("address", address, address)]
    kinds: list[Kind] = ["person", "host"]
    if kind:
        kinds = [kind]
    elif is_hash:
        # An agent's id can look like a hash.
        kinds = ["hash", "host"]
    elif "@" in value or value.startswith("arn:"):
        kinds = ["person"]
    elif value.endswith("$"):
        kinds = ["host"]
    return [_reading(value, each) for each in kinds]


def _reading(value: str, kind: Kind) -> Entity:
    if kind == "hash":
        return Entity(kind, value.lower(), value.lower())
    name, domain = split_name(value, is_host=kind == "host")
    if not name:
        raise ToolError(f"{value[:80]!r} holds no name.")
    return Entity(kind, value, name, [domain] if domain else [])


async def identify(products: Products, group: list[Product], readings: list[Entity]) -> Subject:
    found = await _search(products, group, readings)
    best = [each for each in found if each[1].is_exact] or _best_by_name(found, readings)
    if not best:
        return Subject(group, [] if found else _likeliest(readings), namesakes=found)
    if any(
        one is other or not _fits(a, _entity_of([b], "")) for (one, a), (other, b) in combinations(best, 2)
    ):
        return Subject(group, [], namesakes=best)

    matches = dict(best)
    entity = _entity_of(list(matches.values()), readings[0].value)
    others = [product for product in group if product not in matches]
    if not any(_has_name_of(entity, reading) for reading in readings):
        # One product has turned an id or an address into a name, which the others may know.
        found += await _search(products, others, [replace(entity, value=entity.name)])
    for product in others:
        fitting = {m.id: m for owner, m in found if owner is product and (m.is_exact or _fits(m, entity))}
        if len(fitting) == 1:
            [matches[product]] = fitting.values()
        elif fitting:
            product.incomplete("Several of its records fit. Ask again with the id of one in data.candidates.")
    entity = _entity_of(list(matches.values()), entity.value)
    namesakes = {
        (product, match.id): (product, match)
        for product, match in found
        if _has_name_of(match, entity) and (product not in matches or matches[product].id != match.id)
    }
    return Subject(group, [entity], matches, list(namesakes.values()))


async def _search(products: Products, group: list[Product], readings: list[Entity]) -> list[_Found]:
    questions = [(product, reading) for product in group for reading in readings]
    answers = await side_by_side(products.ask(product, "identify", each) for product, each in questions)
    found = {
        (product, match.kind, match.id): (product, match)
        for (product, _), matches in zip(questions, answers, strict=True)
        for match in matches or ()
    }
    return list(found.values())


def _best_by_name(found: list[_Found], readings: list[Entity]) -> list[_Found]:
    best = []
    for reading in readings:
        named = [each for each in found if _has_name_of(each[1], reading)]
        fitting = [each for each in named if _fits(each[1], reading)]
        # If the name is known only in another domain, a record with no domain is likely that one's too.
        if len(fitting) == len(named) or any(match.domains for _, match in fitting):
            best += fitting
    return best


def _likeliest(readings: list[Entity]) -> list[Entity]:
    """With no record to go by, `dana.reyes` is a person, and not the host `dana`."""
    first = readings[0]
    return [first] if first.kind == "hash" or first.value.count(".") == 1 else readings


def _entity_of(matches: Sequence[Match], value: str) -> Entity:
    domains = list(dict.fromkeys(name.lower() for match in matches for name in match.domains))
    addresses = list(dict.fromkeys(address for match in matches for address in match.addresses))
    return Entity(matches[0].kind, value, matches[0].name, domains, addresses)


def _has_name_of(one: Match | Entity, other: Entity) -> bool:
    return one.kind == other.kind and one.name.casefold() == other.name.casefold()


def _fits(match: Match, entity: Entity) -> bool:
    if not _has_name_of(match, entity):
        return False
    if match.domains and entity.domains:
        return same_domain(match.domains, entity.domains)
    # A product that knows no domain can still show, by its addresses, that it means another host.
    return not (match.addresses and entity.addresses and set(match.addresses).isdisjoint(entity.addresses))


def matches_shown(subjects: Sequence[Subject]) -> dict[str, list[Json]]:
    """For each product that answered, what matched. The list is empty if nothing did."""
    shown: dict[str, list[Json]] = {}
    for subject in subjects:
        for product in subject.products:
            if match := subject.matches.get(product):
                shown[product.key] = [{"id": match.id, "name": match.name, "field": match.field}]
            elif not product.problems and subject.readings:
                shown[product.key] = []
    return shown


def candidates_shown(subjects: Sequence[Subject]) -> dict[str, Json]:
    rows = [
        product.stamp
        | {"kind": match.kind, "name": match.name, "id": match.id, "field": match.field}
        | {"domain": next(iter(match.domains), None), "addresses": list(match.addresses[:2])}
        for subject in subjects
        for product, match in subject.namesakes
    ]
    return {"candidate_count": len(rows), "candidates": rows[:MAX_CANDIDATES]} if rows else {}


async def one_subject_each(products: Products, value: str) -> list[Subject]:
    """For the lists, whose rows would mix two namesakes."""
    readings = readings_of(value)
    subjects = await side_by_side(identify(products, group, readings) for group in products.by_tenant())
    if ambiguous := [subject for subject in subjects if not subject.readings]:
        raise ToolError(
            f"{value[:80]!r} is not the name of exactly one host or person. Ask again with the id of one"
            " in data.candidates.",
            data=candidates_shown(ambiguous),
        )
    return subjects
