"""Finds what one change acts on."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from ...errors import ToolError
from ...gate.rules.targets import Target
from ...manifest.rules import listed, matches, path_values
from ...manifest.types import LookUp, TargetRule
from ...upstream.conditions import destructive_reason
from ...upstream.messages import Request, Selection
from ...upstream.wire import Classified
from ...values import Json, dig
from ..api import Api
from ..registry.vendors import Vendor
from .facts import bare_target, target_of
from .look_ups import Finder, require_all
from .naming import Naming, by_ids, members_at, read_naming, refusal

MAX_TARGETS = 10_000
"""For a rule that has no `limit` of its own."""


@dataclass
class Reach:
    targets: list[Target] | None = None
    """None if the change is unbounded."""
    rows: list[Json] = field(default_factory=list)
    """The vendor's object for each of the first targets, where they were looked up."""
    findings: dict[str, Json] = field(default_factory=dict)
    """For a dry run to show."""


def target_rule(vendor: Vendor, classified: Classified) -> TargetRule | None:
    """The rule for a request. There is none if a lenient server could take its path for another."""
    request, rules = classified.request, vendor.manifest.get("targets", ())
    first, *others = (
        next((rule for rule in rules if matches(rule, request.api, request.method, path)), None)
        for path in classified.route.readings
    )
    if all(other is first for other in others):
        return first
    if any(rule and rule.keys() & {"filter", "limit", "run"} for rule in (first, *others)):
        raise refusal("The path has escapes or punctuation, so its targets are not known. Write it plainly.")
    return None


@dataclass(frozen=True)
class Resolver:
    rule: TargetRule
    classified: Classified
    vendor: Vendor
    api: Api
    is_covered: bool
    """A rule or budget covers the request, so its targets must be known."""

    @property
    def request(self) -> Request:
        return self.classified.request

    async def resolve(self) -> Reach | Request:
        """The targets, or the request by ids that replaces one by filter."""
        rule = self.rule
        if "run" in rule:
            return await self._selected(
                await self.vendor.load(rule["run"])(self.api, self.request, self.is_covered)
            )
        if (naming := read_naming(rule, self.request)) is None:
            return Reach()
        findings = self._within_limit(len(naming.ids)) if naming.ids else {}
        if rule["kind"] == "unbounded" or destructive_reason(rule.get("unbounded_if", ()), self.request):
            return Reach(findings=findings | await self._counted(naming))
        if naming.conditions:
            return await self._filtered(naming, findings)
        if rule["kind"] != "record" and "look_up" in rule:
            return await self._looked_up(naming, findings)
        if rule["kind"] != "record" and len(self.classified.route.readings) > 1:
            return Reach()  # With no look-up, nothing says how the vendor reads an escaped id.
        return self._as_named(rule["kind"], naming, findings)

    def _as_named(self, kind: str, naming: Naming, findings: dict[str, Json]) -> Reach:
        """The targets as the request names them, with no look-up."""
        return Reach([bare_target(kind, id_) for id_ in naming.ids or [self.request.path]], [], findings)

    async def _selected(self, selection: Selection | None) -> Reach | Request:
        if selection is None:
            return Reach()
        if selection.request != self.request:
            return selection.request
        ids = list(dict.fromkeys(selection.ids))
        reach = await self._looked_up(Naming(ids), self._within_limit(len(ids))) if ids else Reach([])
        reach.findings = {"targets": len(selection.records)} | reach.findings
        reach.targets = [*(reach.targets or ()), *(bare_target("record", id_) for id_ in selection.records)]
        return reach

    async def _filtered(self, naming: Naming, findings: dict[str, Json]) -> Reach | Request:
        rule = self.rule
        can_list = "ids" in rule and "ids" in self._listing().look_up
        if can_list and (self.is_covered or rule["kind"] != "record"):
            with _refusing("The objects that the filter matches could not be listed"):
                count, ids = await self._listing().matching(self._parameters(naming), self._limit)
                require_all(naming.ids, ids)
            self._within_limit(count)
            if not ids:
                raise ToolError("The filter matches nothing. Nothing was changed.")
            return by_ids(rule, self.request, naming, naming.ids or ids)
        findings |= await self._counted(naming)
        if rule["kind"] == "record" and (naming.ids or not self.is_covered):
            return self._as_named("record", naming, findings)
        return Reach(findings=findings)

    async def _counted(self, naming: Naming) -> dict[str, Json]:
        """Holds a filter that stays a filter to the limit."""
        if naming.conditions and "limit" in self.rule:
            with _refusing("The objects that the filter matches could not be counted"):
                count = await self._listing().count(self._parameters(naming))
            return self._within_limit(count)
        if naming.conditions and self.api.dry_run:
            try:
                return {"targets": await self._listing().count(self._parameters(naming))}
            except ToolError:
                self.api.note("The objects that the filter matches could not be counted.")
        return {}

    async def _looked_up(self, naming: Naming, findings: dict[str, Json]) -> Reach:
        rule, is_destructive = self.rule, self.classified.tier == "destructive"
        if self.is_covered or is_destructive or self.api.dry_run or "undo" in rule:
            try:
                return await self._described(naming, findings)
            except ToolError as error:
                reason = f"The targets could not be looked up: {error.message}"
                if self.is_covered:
                    raise refusal(reason) from None
                if self.api.dry_run:
                    self.api.note(reason)
        return self._as_named("record" if "through" in rule else rule["kind"], naming, findings)

    async def _described(self, naming: Naming, findings: dict[str, Json]) -> Reach:
        ids, scope, steps = naming.ids, naming.scope, []
        if through := self.rule.get("through"):
            for row in await self._listing().named(ids, scope):
                reached = [str(id_) for found in members_at(row, through["gives"]) for id_ in listed(found)]
                if not reached:
                    raise ToolError(f"{self._listing().id_of(row)} names nothing in `{through['gives']}`.")
                steps.append((dig(row, through.get("name", "id")), reached))
            ids, scope = list(dict.fromkeys(id_ for _, reached in steps for id_ in reached)), {}
        finder = self.finder(self.rule["look_up"])
        rows = await finder.named(ids, scope)
        targets = [target_of(self.rule, row, self.vendor.load) for row in rows]
        shown = [target.name for target in targets]
        if steps:
            names = {finder.id_of(row): target.name for row, target in zip(rows, targets, strict=True)}
            shown = [
                f"{name} on {', '.join(names.get(id_, id_) for id_ in reached)}" for name, reached in steps
            ]
        return Reach(targets, rows, {"targets": len(targets)} | findings | {"target_names": shown})

    def finder(self, look_up: LookUp) -> Finder:
        is_for_targets = look_up is self.rule.get("look_up")
        key = look_up.get("key") or (self.rule.get("facts", {}).get("id", "id") if is_for_targets else "id")
        return Finder(self.api, look_up, self.request, path_values(self.rule, self.request.path), key)

    def _listing(self) -> Finder:
        """The look-up that takes the request's own ids and filter."""
        return self.finder(
            self.rule["through"]["look_up"] if "through" in self.rule else self.rule.get("look_up", {})
        )

    def _parameters(self, naming: Naming) -> dict[str, Json]:
        ids: dict[str, Sequence[str]] = {}
        if naming.ids:
            ids[self._listing().look_up.get("ids") or listed(self.rule["ids"])[0].rpartition(".")[2]] = (
                naming.ids
            )
        return naming.scope | naming.conditions | ids

    @property
    def _limit(self) -> int:
        return int(self.api.settings[self.rule["limit"]]) if "limit" in self.rule else MAX_TARGETS

    def _within_limit(self, count: int) -> dict[str, Json]:
        setting = self.rule.get("limit")
        findings = {"targets": count} | ({"max_targets": self._limit} if setting else {})
        if count > self._limit:
            way = (
                f", or ask the operator, who alone can raise {self.api.settings.variable(setting)}"
                if setting
                else ""
            )
            message = f"This would hit {count} objects, and one action may hit at most {self._limit}."
            raise refusal(f"{message} Narrow it{way}.", findings)
        return findings


@contextmanager
def _refusing(because: str) -> Iterator[None]:
    try:
        yield
    except ToolError as error:
        raise refusal(f"{because}: {error.message} Name them by id alone.") from None
