"""`watchword review`: gives a tier to each operation that has none."""

import json
import os
from collections import Counter
from itertools import groupby
from typing import TYPE_CHECKING

import click

from ..errors import ConfigError
from ..terminal import echo, one_line
from ..tiers import TIERS, Tier, rank

if TYPE_CHECKING:
    from ..authoring.review import Item

_KEYS = "Answer r(ead), w(rite), d(estructive), e(ach by itself), s(kip) or q(uit), or press Enter to agree."


@click.command("review")
@click.argument("vendor", required=False, metavar="[VENDOR|FOLDER]")
@click.option("--accept-suggestions", "accept", is_flag=True, help="Take every suggestion without asking.")
@click.option(
    "--only",
    "selectors",
    multiple=True,
    metavar="OPERATIONS",
    help="Only these: a tool's name, an operationId, tag:NAME, or a path glob with an optional method.",
)
@click.option("--tier", type=click.Choice(TIERS, case_sensitive=False), help="The answer for all of --only.")
@click.option("--json", "as_json", is_flag=True, help="List the operations and suggestions as JSON.")
def command(
    vendor: str | None, accept: bool, selectors: tuple[str, ...], tier: Tier | None, as_json: bool
) -> None:
    """Go through the operations that are destructive only because nobody has given them a tier.

    The answers become safety rules in the manifest, and the vendor is generated again. `write` is for a
    change that grants nothing, takes no protection away and loses nothing.

    \b
    Examples:
      watchword review acme
      watchword review acme --only "POST /v1/notes/**" --tier write
    """
    from ..authoring.manifest_editing import add_safety_rules
    from ..authoring.review import chosen, rules_for, unreviewed_items
    from ..compiler.vendor import VendorSource, vendor_folders
    from ..manifest.catalog import MANIFEST_FILE

    if tier and (accept or not selectors):
        raise click.UsageError("--tier goes with --only, and not with --accept-suggestions.")
    folder, *others = vendor_folders([vendor] if vendor else [], os.environ)
    if others:
        raise click.UsageError("Name the vendor to review, or its folder.")
    source = VendorSource(folder)
    source.generate(write=not as_json)
    items = chosen(unreviewed_items(source), selectors)
    answers: dict[Item, Tier] = {}
    if accept or tier:
        answers = {item: tier or item.suggestion.tier for item in items}
    elif items and not as_json:
        answers = _ask(items)
    if answers:
        add_safety_rules(folder / MANIFEST_FILE, source.manifest, rules_for(source, answers))
        source = VendorSource(folder)
        source.generate(write=True)
    if as_json:
        echo(json.dumps(list(map(_as_json, items)), indent=2))
        return
    for item, answer in answers.items() if tier else ():
        if rank(answer) < rank(item.suggestion.tier):
            echo(one_line(f"{folder.name}: {item.route} is now {answer}, although {item.suggestion.why}"))
    if answers:
        counts = Counter(answers.values())
        said = ", ".join(f"{counts[each]} {each}" for each in TIERS if counts[each])
        echo(f"{folder.name}: wrote {said} into {folder / MANIFEST_FILE}")
    left = len(unreviewed_items(source))
    echo(f"{folder.name}: {left} unreviewed, and so destructive" if left else f"{folder.name}: all reviewed")


def _as_json(item: "Item") -> dict[str, object]:
    return {
        "tool": item.tool,
        "method": item.route.method,
        "path": item.route.path,
        "summary": item.summary,
        "suggested_tier": item.suggestion.tier,
        "reason": item.suggestion.why,
        "evidence": item.suggestion.evidence,
        "destructive_if": item.suggestion.destructive_if,
    }


def _ask(items: list["Item"]) -> dict["Item", Tier]:
    """The answers so far are kept when the person quits, or the input ends."""
    from ..authoring.review import group_of

    answers: dict[Item, Tier] = {}
    waiting = [list(group) for _, group in groupby(items, key=group_of)]
    echo(f"{len(items)} operations in {len(waiting)} groups. {_KEYS}")
    try:
        while waiting and (answer := _ask_group(group := waiting.pop(0))) != "quit":
            if answer == "each":
                waiting[:0] = ([item] for item in group)
            answers |= {item: tier for item in group for tier in TIERS if tier == answer}
    except click.Abort:
        echo()
        if not answers:
            raise ConfigError(
                "no answer was given. In a script, use --accept-suggestions or --tier."
            ) from None
    return answers


def _ask_group(group: list["Item"]) -> str:
    suggestion = group[0].suggestion
    echo(f"\nSuggested: {suggestion.tier}, since {suggestion.why}", bold=True)
    for item in group:
        evidence = f" [{item.suggestion.evidence}]" if item.suggestion.evidence else ""
        echo(one_line(f"  {item.route}  {item.summary or item.tool}{evidence}"))
        for condition in item.suggestion.destructive_if:
            echo(one_line(f"    Destructive if, by `{condition['field']}`, {condition['why']}"))
    while True:
        typed = click.prompt("Tier", default=suggestion.tier).strip().lower() or suggestion.tier
        for answer in (*TIERS, "each", "skip", "quit"):
            if answer.startswith(typed):
                return answer
        echo(_KEYS)
