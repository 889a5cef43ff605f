"""Finds a change's targets, what a dry run shows of them, and the call that would reverse it."""

from contextlib import suppress

from ...errors import ToolError
from ...gate.policy.decision import decide
from ...gate.rules.evaluation import coverage
from ...manifest.types import LookUp
from ...upstream.messages import Request
from ...values import Json, dig, planted
from ..call import Call
from ..registry.directories import directories_of
from ..targets.directory_facts import ask_directory, with_directory_facts
from ..targets.resolving import Resolver, target_rule
from .outgoing import Outgoing


async def find_targets(out: Outgoing, call: Call) -> Request | None:
    """Sets `out.targets`, or returns the request by ids that replaces one by filter."""
    vendor = out.grant.tenant.vendor
    out.targets, out.resolver, out.reversible = None, None, []
    if rule := target_rule(vendor, out.classified):
        out.resolver = Resolver(rule, out.classified, vendor, out.look_up_api("targets"), bool(out.covering))
        reach = await out.resolver.resolve()
        if isinstance(reach, Request):
            return reach
        out.targets = reach.targets
        out.findings |= reach.findings
        if reach.rows and rule["kind"] == "host":
            await _add_directory_facts(out, call, "domain_controller" in rule.get("facts", {}))
        if undo := rule.get("undo"):
            looked_up = zip(reach.targets or (), reach.rows, strict=False)
            out.reversible = [each.id for each, row in looked_up if dig(row, undo["state"]) in undo["was"]]
    return None


async def _add_directory_facts(out: Outgoing, call: Call, has_own_evidence: bool) -> None:
    targets = out.targets or ()
    hosts, answers = [target for target in targets if target.kind == "host"], []
    for directory in directories_of(call.tenant_name, call.server.all_tenants):
        names = [host.name for host in hosts]
        answers.append(await ask_directory(directory, out.send, names, bool(out.covering.facts)))
    out.targets = [
        *(
            with_directory_facts(host, of_host, has_own_evidence)
            for host, *of_host in zip(hosts, *answers, strict=True)
        ),
        *(target for target in targets if target.kind != "host"),
    ]


async def dry_run_findings(out: Outgoing, call: Call) -> dict[str, Json]:
    findings = out.findings | {"needs": out.needs, "unbounded": out.targets is None}
    if out.targets is not None:
        findings["target_facts"] = [target.as_json() for target in out.targets]
    if out.resolver and "current" in out.resolver.rule:
        findings |= await _current(out.resolver, out.resolver.rule["current"], call)
    return findings


async def _current(resolver: Resolver, look_up: LookUp, call: Call) -> dict[str, Json]:
    """It is the whole object, so it is shown only to a caller who could simply read it."""
    finder, policy = resolver.finder(look_up), call.policy
    id_ = next(reversed([*finder.path_values.values()]), "")
    try:
        users = call.server.registries[resolver.vendor].users_of_route("GET", finder.path(id_))
        readers = [user.facts(call.tenant_name) for user in users if user.tier == "read"]
        if policy is None or (
            any(decide(policy, call.member, reader, frozenset(["read"])).allowed for reader in readers)
            and not coverage(policy, readers, "read")
        ):
            return {"current": await finder.one(id_)}
        call.note("What this would replace is not shown, because you may not read it freely.")
    except ToolError as error:
        call.note(f"What this would replace could not be read: {error.message}")
    return {}


async def offer_undo(out: Outgoing, call: Call, changed: int | None) -> None:
    """Adds the reversing call to the result and the record. `changed` is the vendor's count."""
    resolver, ids = out.resolver, out.reversible
    if not (resolver and ids and changed != 0):
        return
    undo = resolver.rule["undo"]
    if changed is not None and changed < len(ids):
        finder = resolver.finder(resolver.rule["look_up"])
        with suppress(ToolError):
            rows = await finder.named(ids, {})
            ids = [finder.id_of(row) for row in rows if dig(row, undo["state"]) not in undo["was"]]
    earlier = call.fields.get("undo", {})
    if earlier.get("tool") == undo["tool"]:
        ids = [*dig(earlier["arguments"], undo["ids"]), *ids]
    if ids:
        tenant = {"tenant": call.tenant_name} if call.tenant_name else {}
        call.fields["undo"] = {
            "tool": undo["tool"],
            "arguments": planted(undo.get("arguments", {}) | tenant, undo["ids"], ids),
        }
        call.record.fields = {**call.record.fields, "undo": call.fields["undo"]}
