"""The People tab: members, their tokens, and offboarding."""

from datetime import timedelta
from itertools import count, takewhile

from ....errors import ConfigError, did_you_mean
from ....gate.identity.tokens_format import Kind, Token, same_person
from ....gate.policy.fields import checked_name, end_of, group_name, one_of, split_groups
from ....gate.policy.membership import UNNAMED_TENANT, member_of, reaches
from ....gate.policy.model import SUPERADMIN
from ....gate.policy.saving import Refused
from ....terminal import counted
from ....values import Json
from ..view import Draft, FieldErrors, Values, View, optional, put, put_tenants, read_fields

PAGE = 100
LIFETIMES = {"1": "A day", "7": "A week", "30": "30 days", "90": "90 days", "365": "A year"}
_KINDS: tuple[Kind, ...] = ("agent", "admin", "metrics")


def show(view: View) -> Values:
    if view["name"] or view["add"]:
        return _show_person(view)
    words = view["q"].casefold().split()
    found = [
        member
        for member in view.people.values()
        if all(word in " ".join((member.name, member.role, *member.groups)).casefold() for word in words)
    ]
    tenants = view.tenants or [UNNAMED_TENANT]
    rows = [
        (member, _tokens_of(view, member.name), [t for t in tenants if reaches(view.policy, member, t)])
        for member in found[:PAGE]
    ]
    return {
        "rows": rows,
        "found": len(found),
        "has_provider": bool(view.context.runtime.config["WATCHWORD_OIDC_ISSUER"]),
    }


def _show_person(view: View) -> Values:
    name = _known_name(view) if view["name"] else ""
    entry = view.policy.document["members"].get(name, {})
    groups = entry.get("groups", ())
    temporary = [each for each in groups if isinstance(each, dict)]
    stored = {
        "role": entry.get("orgRole", ""),
        "groups": ", ".join(each for each in groups if isinstance(each, str)),
        "tenants": ", ".join(entry.get("tenants", ())),
        **{key: entry.get(key, "") for key in ("until", "subject", "service")},
        **{f"{key}-{index}": each[key] for index, each in enumerate(temporary) for key in ("name", "until")},
    }
    return {
        "name": name,
        "entry": entry,
        "editor": view.fields if view["do"] == "save" else stored,
        "temporary": len(temporary),
        "tokens": _tokens_of(view, name),
        "lifetimes": LIFETIMES,
    }


def edit(draft: Draft) -> None:
    view, members = draft.view, draft.document["members"]
    match draft.verb:
        case "save":
            _save_member(draft)
        case "default-role":
            draft.document["defaultRole"] = view["role"]
            draft.question, draft.must_ask = f"Make {view['role']} the default role?", True
        case "offboard":
            name = _listed_name(view, view["unlisted"]) if view["unlisted"] else _known_name(view)
            members.setdefault(name, {})["blocked"] = True
            draft.question, draft.must_ask, draft.shown_after = f"Offboard {name}?", True, {"name": name}
            draft.notes.append(f"No token, session or waiting approval of {name} works any more.")
            draft.revokes, draft.blocks = name, True
        case "restore":
            name = _known_name(view)
            members.get(name, {}).pop("blocked", None)
            draft.question, draft.must_ask, draft.shown_after = f"Unblock {name}?", True, {"name": name}
        case "remove":
            _remove_member(draft, _known_name(view))
        case _:
            raise ValueError("The form asks for no known change")
    if draft.revokes and (tokens := _tokens_of(view, draft.revokes)):
        _require_authority_over(view, draft.revokes)
        why_not = view.context.tokens.read_only
        draft.warnings.append(
            f"Their tokens cannot be revoked here, and would work again if they were unblocked. {why_not}."
            if why_not
            else f"{len(tokens)} token{' is' if len(tokens) == 1 else 's are'} revoked for good."
        )


def _save_member(draft: Draft) -> None:
    view, members = draft.view, draft.document["members"]

    def new_name(text: str) -> str:
        if any(same_person(text, name) for name in members):
            raise ValueError(f"There is a member {text} already")
        return checked_name(text)

    rows = list(takewhile(lambda index: f"name-{index}" in view.fields, count()))
    given = read_fields(
        view,
        ({} if view["name"] else {"member": new_name})
        | {"groups": split_groups, "until": optional(_until)}
        | {f"name-{index}": optional(group_name) for index in rows}
        | {f"until-{index}": _until for index in rows if view[f"name-{index}"]},
    )
    temporary = [
        {"name": given[f"name-{i}"], "until": given[f"until-{i}"]} for i in rows if given[f"name-{i}"]
    ]
    if twice := [each["name"] for each in temporary if each["name"] in given["groups"]]:
        raise FieldErrors({"groups": f"{twice[0]!r} is also among the temporary groups. Keep one of the two"})
    name = given.get("member") or _known_name(view)
    entry: Json = members.setdefault(name, {})
    put(entry, "orgRole", view["role"])
    # In their stored order, so that saving an unchanged form changes nothing.
    stored = entry.get("groups", [])
    groups = [*given["groups"], *temporary]
    put(entry, "groups", [each for each in stored if each in groups] + [g for g in groups if g not in stored])
    put(entry, "until", given["until"])
    put(entry, "subject", view["subject"])
    put(entry, "service", bool(view["service"]) or "")
    put_tenants(entry, view["tenants"])
    draft.question, draft.shown_after = f"{'Change' if view['name'] else 'Add'} {name}?", {"name": name}
    draft.warnings += view.unknown_groups([*given["groups"], *(each["name"] for each in temporary)])


def _until(text: str) -> str:
    if not text:
        raise ValueError("Say when it ends")
    end_of(text)
    return text


def _remove_member(draft: Draft, name: str) -> None:
    """A token without its member would have the default role, and none of their groups' denials."""
    view = draft.view
    if _tokens_of(view, name) and (why_not := view.context.tokens.read_only):
        raise ValueError(f"The tokens of {name} would go on working, so offboard them instead. {why_not}")
    draft.document["members"].pop(name, None)
    draft.question, draft.must_ask, draft.revokes = f"Remove {name} from the policy?", True, name
    draft.warnings.append(
        f"Nothing is then kept against {name}. A new token of that name gets the default role, and company"
        " sign-in gives what their groups at the provider give. Offboarding blocks both."
    )


async def revoke_all(draft: Draft) -> None:
    view, tokens = draft.view, draft.view.context.tokens
    if _tokens_of(view, draft.revokes) and not tokens.read_only:
        try:
            await tokens.revoke(view.context.trail, draft.revokes, None, by=view.visitor.member.name)
        except ConfigError as error:
            if not draft.blocks:
                raise Refused(503, f"The tokens could not be revoked: {error}") from None
            draft.notes.append(f"They are blocked, but their tokens could not be revoked: {error}")


async def change_tokens(view: View) -> tuple[str, str | None]:
    """Issues or revokes. Returns what to say, and a new token's secret."""
    name, tokens, trail = _known_name(view), view.context.tokens, view.context.trail
    verb, _, subject = view["do"].partition(" ")
    kind, by = one_of(subject or view["kind"], _KINDS), view.visitor.member.name
    _require_authority_over(view, name)
    try:
        if verb == "revoke":
            if kind == "admin" and same_person(name, by):
                raise ValueError(
                    "That would lock you out. Another administrator can revoke your admin tokens"
                )
            revoked = await tokens.revoke(trail, name, kind, by=by)
            return f"Revoked {counted(revoked, f'{kind} token')} of {name}.", None
        if why := view.people[name].blocked:
            raise ValueError(f"{why}, so a token would not work")
        lifetime = timedelta(days=int(one_of(view["days"], list(LIFETIMES)))) if view["days"] else None
        return f"A new {kind} token for {name}", await tokens.issue(trail, name, kind, lifetime, by=by)
    except ConfigError as error:
        raise Refused(503, str(error)) from None


def _require_authority_over(view: View, name: str) -> None:
    """Whoever issues a token can use it."""
    entry = view.policy.members.get(name)
    roles = (member_of(view.policy, name).role, entry and entry.role)
    if SUPERADMIN in roles and view.visitor.member.role != SUPERADMIN:
        raise Refused(403, "Only a SuperAdmin issues or revokes a SuperAdmin's tokens")


def _listed_name(view: View, typed: str) -> str:
    """As the policy or a token spells it, if one does."""
    return next((name for name in view.people if same_person(name, typed)), typed)


def _known_name(view: View) -> str:
    if (name := _listed_name(view, view["name"])) not in view.people:
        raise ValueError(f"No member or token has the name {name!r}.{did_you_mean(name, view.people)}")
    return name


def _tokens_of(view: View, name: str) -> list[Token]:
    return [token for token in view.tokens if same_person(token.name, name)]
