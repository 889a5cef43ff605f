"""One request that waits for approval, and who has approved it."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Literal

from ...terminal import visible
from ...values import Json
from ..audit.record import Record, timestamp
from ..identity.principal import Principal
from ..policy.membership import member_of
from ..policy.model import Member, Policy
from ..policy.reach import TenantRules

State = Literal["waiting", "approved", "rejected", "used", "expired"]


@dataclass(frozen=True)
class Need:
    """A rule or budget that wants the approval of one member of its groups."""

    name: str
    by: list[str]
    reason: str = ""


@dataclass(frozen=True)
class Answer:
    by: str
    approved: bool
    rules: list[str]
    """The needs that it answers."""
    comment: str
    at: float
    principal: Json = None
    """How they signed in, with the groups that the identity provider vouched for."""


@dataclass
class Approval:
    id: str
    fingerprint: str
    """Stands for the caller, the tenant and the request as it would be sent."""
    caller: str
    tool: str
    vendor: str
    tenant: str | None
    tier: str
    call_id: str
    request: Json
    """With its secrets masked."""
    targets: list[Json] | None
    """None if the request is unbounded."""
    justification: str
    needs: list[Need]
    asked_at: float = 0
    expires_at: float = 0
    state: State = "waiting"
    answers: list[Answer] = field(default_factory=list)
    principal: Json = None
    """How the caller signed in."""

    def asker(self, policy: Policy | None) -> Member:
        return _member(policy, self.caller, self.principal)

    def is_callers(self, member: Member, policy: Policy | None) -> bool:
        """Whether it is surely theirs, and so theirs to see."""
        return member.person == self.asker(policy).person

    def may_be_callers(self, member: Member, policy: Policy) -> bool:
        """Whether they share any name or id with the caller, and so cannot decide it."""
        return not member.aliases.isdisjoint({self.caller.casefold(), *self.asker(policy).aliases})

    def is_open_to(self, person: Member, policy: Policy) -> bool:
        """Whether they reach its tenant."""
        return TenantRules(policy, person).is_open(self.vendor, self.tenant)

    def needs_for(self, approver: Member, policy: Policy) -> list[Need]:
        """The needs that this person can answer. The caller can answer none."""
        if self.may_be_callers(approver, policy) or not self.is_open_to(approver, policy):
            return []
        return [need for need in self.needs if not set(need.by).isdisjoint(approver.groups)]

    def unmet(self, policy: Policy) -> list[Need]:
        """An approval counts only while the person who gave it still has the right."""
        met = {
            need.name
            for answer in self.answers
            for need in self.needs_for(_member(policy, answer.by, answer.principal), policy)
            if answer.approved and need.name in answer.rules
        }
        return [need for need in self.needs if need.name not in met]

    @property
    def approved_by(self) -> list[str]:
        return list(dict.fromkeys(answer.by for answer in self.answers if answer.approved))

    def record(self, action: str, by: str, detail: str = "", outcome: str = "ok") -> Record:
        targets = [{key: each[key] for key in ("kind", "id", "name")} for each in self.targets or ()]
        fields: dict[str, Json] = {"approval": self.id, "asked_by": self.caller, "targets": targets}
        fields |= {"unbounded": self.targets is None, "justification": self.justification}
        return Record(
            by,
            self.tool,
            f"{self.vendor}:{self.tenant}" if self.tenant else self.vendor,
            self.tier,
            ", ".join(need.name for need in self.needs),
            outcome,
            call_id=self.call_id,
            detail=detail,
            action=action,
            entity="Approval",
            fields=fields,
        )

    def as_json(self) -> Json:
        """For people, so with every invisible character spelt out."""
        answers = [_public(answer) | {"at": iso_time(answer.at)} for answer in self.answers]
        shown = _public(self) | {
            "targets": self.targets or [],
            "unbounded": self.targets is None,
            "rules": [need.name for need in self.needs],
            "needs": [vars(need) for need in self.needs],
            "answers": answers,
            "asked_at": iso_time(self.asked_at),
            "expires_at": iso_time(self.expires_at),
        }
        if self.targets is None:
            shown["warning"] = "What this request reaches cannot be listed. It may reach protected hosts."
        return _spelt_out(shown)


def _member(policy: Policy | None, name: str, principal: Json) -> Member:
    return member_of(policy, Principal.from_json(principal) if principal else name)


def _public(value: Approval | Answer) -> dict[str, Json]:
    return {key: each for key, each in vars(value).items() if key not in ("fingerprint", "principal")}


def iso_time(seconds: float) -> str:
    return timestamp(datetime.fromtimestamp(seconds, UTC))


def _spelt_out(value: Json) -> Json:
    if isinstance(value, dict):
        return {visible(key): _spelt_out(member) for key, member in value.items()}
    if isinstance(value, list):
        return [_spelt_out(item) for item in value]
    return visible(value) if isinstance(value, str) else value
