"""Mistakes in a manifest's `targets`. Each would leave a policy's rules judging the wrong thing."""

from collections.abc import Collection, Iterator

from ...errors import did_you_mean
from ...files.documents import Where
from ...manifest.rules import PATH_VALUE, listed
from ...manifest.types import Manifest, TargetRule
from ..operation_choice import Fault


def target_faults(manifest: Manifest, tool_names: Collection[str]) -> Iterator[Fault]:
    for index, rule in enumerate(manifest.get("targets", ())):
        for where, message in _faults_of(rule, tool_names):
            yield ("targets", index, *where), message


def _faults_of(rule: TargetRule, tool_names: Collection[str]) -> Iterator[tuple[Where, str]]:
    look_up, places = rule.get("look_up", {}), listed(rule.get("ids"))
    if rule["kind"] in ("hosts", "records") or (rule["kind"] == "host" and not look_up):
        yield ["kind"], "write `record`, or `host` with a `look_up`: rules need a host's facts"
    if rule["kind"] != "unbounded" and "ids" in look_up and not (places or "run" in rule):
        yield ["look_up", "ids"], "give the rule `ids` too: where the request names them"
    if rule["kind"] not in ("unbounded", "record") and not (places or look_up or "run" in rule):
        yield ["kind"], "say which objects are meant, with `ids` or a `look_up`"
    if "filter" in rule and places and places[0].rpartition(".")[0] != rule["filter"]:
        yield ["ids"], f"the first place of the ids must be a key of the filter, as in {rule['filter']}.ids"
    wanted = {place.removeprefix("path.") for place in places if place.startswith("path.")}
    for each in (look_up, rule.get("current", {})):
        wanted |= set(PATH_VALUE.findall(each.get("operation", ""))) - ({"id"} if places else set())
    for glob in listed(rule.get("path", "**")):
        for name in sorted(wanted.difference(PATH_VALUE.findall(glob))):
            yield ["path"], f"the rule uses {{{name}}}, and its path {glob} does not have it"
    if (undo := rule.get("undo")) and undo["tool"] not in tool_names:
        yield ["undo", "tool"], f"there is no tool {undo['tool']!r}.{did_you_mean(undo['tool'], tool_names)}"
