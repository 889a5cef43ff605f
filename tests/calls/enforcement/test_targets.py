"""What a change acts on, from the manifest alone."""

import json

import pytest

from support.yards import build_yard
from watchword.compiler.vendor import VendorSource
from watchword.errors import ConfigError
from watchword.sandbox import Response


def denying(when):
    rule = {"name": "spare", "tools": ["tier:write", "tier:destructive"], "when": when, "then": "deny"}
    return f"rules: [{json.dumps(rule)}]"


SPARE_CONTROLLERS = denying("targets.exists(t, t.domain_controller)")


def by(**conditions):
    return {"filter": conditions}


async def test_a_filter_is_sent_as_the_ids_that_were_judged_beside_its_scope(yard_team, yard):
    async with yard_team.serving(SPARE_CONTROLLERS):
        await yard_team.call("send", body=by(name=["LT-1", "LT-2", "LT-3"], site="north") | {"why": "x"})
        await yard_team.call("send", path="/reboot?name=LT-4&site=north")
    assert yard.changes == [
        ("/isolate", {}, {"filter": {"site": "north", "ids": ["1", "2", "3"]}, "why": "x"}),
        ("/reboot", {"site": "north", "ids": "4"}, None),
    ]
    sent = [record for record in yard_team.trail() if record["outcome"] == "sending"]
    assert sent[1]["targets"] == [{"kind": "host", "id": "4", "name": "LT-4"}]


async def test_one_protected_target_refuses_the_whole_request_by_every_way_of_naming_it(yard_team, yard):
    async with yard_team.serving(SPARE_CONTROLLERS):
        for path, body in [
            ("/isolate", by(ids=["1", 9])),
            ("/ISOLATE/", by(ids="9")),
            ("/isolate", by(kind="server")),
            ("/reboot?ids=1,9", None),
            ("/tag", {"hosts": [{"id": "1"}, {"id": "9"}]}),
            ("/kill", by(ids=["t2"])),
            ("/kill", by(name="worm")),
            ("/script", {"text": "stop  1 9"}),
        ]:
            result = await yard_team.call("send", path=path, body=body)
            assert result["error"]["category"] == "permission_denied", path
            assert "spare denies this request for DC (9)." in result["error"]["message"]
    assert yard.changes == []


async def test_a_request_that_names_more_than_it_seems_to_is_refused_with_no_policy(yard_team, yard):
    async with yard_team.serving(""):
        for path, body, reason in [
            ("/isolate", {}, "The filter is empty"),
            ("/isolate", by(ids=[]), "The filter is empty"),
            ("/isolate", by(site="north"), "only gives a scope"),
            ("/isolate", by(kindNin=["server"]), "what to leave out"),
            ("/isolate", by(kind="server", name=" "), "`name` is empty"),
            ("/isolate", by(name=["DC", ""]), "empty entry"),
            ("/isolate", by(name=["DC,FILES"]), "holds a comma"),
            ("/isolate", by(ids=["1,9"]), "one id in each entry"),
            ("/isolate", by(ids=[True]), "one id in each entry"),
            ("/isolate", by(ids=["1"], IDS=["9"]), "Write `IDS` as `ids`"),
            ("/isolate", by(ids=["1"]) | {"Filter": {"ids": ["9"]}}, "Write `Filter` as `filter`"),
            ("/isolate", {"filter": '{"ids": ["9"]}'}, "must be an object"),
            ("/isolate", by(ids=["1", "8"], kind="laptop"), "Nothing was found for 8"),
            ("/isolate", by(kind="laptop"), "hit 6 objects, and one action may hit at most 3"),
            ("/isolate", by(ids=["1", "2", "3", "4"]), "YARD_MOST"),
            ("/isolate", by(name="nobody"), "matches nothing"),
            ("/isolate?ids=9", by(ids=["1"]), "no conditions in the URL"),
            ("/isolate;x", by(ids=["1"]), "escapes or punctuation"),
            ("/reboot?ids=1&ids=9", None, "each parameter once"),
            ("/tag", {"hosts": [{"id": "1"}, {"name": "DC"}]}, "An entry has no id"),
            ("/tag", {"hosts": []}, "is empty"),
            ("/rules", by(kind="laptop"), "hit 6 objects"),
        ]:
            result = await yard_team.call("send", path=path, body=body)
            assert reason in result["error"]["message"], (path, body)
    assert yard.changes == []


@pytest.mark.parametrize(
    "alter_list",
    [
        lambda page: Response(500),
        lambda page: page | {"data": [], "total": 0},
        lambda page: page | {"total": 3},
        lambda page: page | {"data": [*page["data"], {"id": "9", "name": "DC"}]},
        lambda page: page | {"data": [{"id": "1"}]},
        lambda page: {"message": "busy"},
    ],
    ids=["fails", "misses", "stops short", "ignores ids", "no name", "no list"],
)
async def test_a_bad_look_up_refuses_unless_only_ids_are_given_and_nothing_covers_them(
    yard_team, yard, alter_list
):
    yard.alter_list = alter_list
    async with yard_team.serving(SPARE_CONTROLLERS):
        refused = await yard_team.call("send", body=by(ids=["1"]))
        assert refused["error"]["category"] == "permission_denied"
        assert yard.changes == []
        yard_team.set_policy("")
        assert (await yard_team.call("send", body=by(ids=["1"])))["success"]


async def test_a_filter_whose_list_stops_short_is_refused_though_nothing_covers_it(yard_team, yard):
    yard.alter_list = lambda page: page | {"next": None}
    async with yard_team.serving(""):
        result = await yard_team.call("send", body=by(name=["LT-1", "LT-2", "LT-3"]))
    assert "could not be listed" in result["error"]["message"]
    assert yard.changes == []


async def test_what_is_unbounded_and_what_is_a_record(yard_team):
    async with yard_team.serving(denying("false")):
        for path, body, expected in [
            ("/other", {}, None),
            ("/rules", {"name": "x"}, None),
            ("/rules", by(name="DC"), None),
            ("/script", {"text": "format all"}, None),
            ("/isolate", by(ids=["1"]) | {"AlsoBlock": True}, None),
            ("/users/a%2Fb", None, None),
            ("/users/a%40b", None, None),
            ("/users/ann", None, ["user ann"]),
            ("/notes", by(ids=["t7"]), ["record t7"]),
            ("/notes", by(name="worm"), ["record t1", "record t2"]),
            ("/script", {"text": "stop 1"}, ["host 1", "record job"]),
        ]:
            data = (await yard_team.call("send", path=path, body=body, dry_run=True))["data"]
            assert data["unbounded"] is (expected is None), path
            assert [f"{each['kind']} {each['id']}" for each in data.get("target_facts", ())] == (
                expected or []
            )
        orphan = await yard_team.call("send", path="/kill", body=by(ids=["t3"]))
        assert "t3 names nothing in `host`" in orphan["error"]["message"]


async def test_a_dry_run_shows_the_facts_and_no_more_to_a_caller_who_may_not_list(yard_team, yard):
    async with yard_team.serving(denying("false")):
        data = (await yard_team.call("send", path="/kill", body=by(ids=["t1"]), dry_run=True))["data"]
    assert (data["targets"], data["target_names"], data["needs"]) == (1, ["worm on LT-1"], None)
    assert data["target_facts"] == [
        {"kind": "host", "id": "1", "name": "LT-1", "type": "laptop", "os": "", "site": "north", "group": ""}
        | {"tags": ["env=prod", "vip"], "domain_controller": False, "tier0": None}
    ]
    assert "connected" not in json.dumps(data)
    assert yard.changes == []


async def test_an_object_is_judged_by_the_vendors_own_name_for_it(yard_team, yard):
    async with yard_team.serving(denying("targets.exists(t, t.name == 'acme/prod')")):
        refused = await yard_team.call("send", method="DELETE", path="/repos/ACME/Prod")
        assert "for acme/prod (5)" in refused["error"]["message"]
        assert (await yard_team.call("send", method="DELETE", path="/repos/acme/test"))["success"]
    assert [path for path, *_ in yard.changes] == ["/repos/acme/test"]


async def test_a_dry_run_shows_what_is_there_now_only_to_one_who_may_read_it(yard_team):
    arguments = {"path": "/repos/acme/test", "dry_run": True}
    async with yard_team.serving(""):
        assert (await yard_team.call("send", **arguments))["data"]["current"]["stars"] == 2
        for policy in (
            "globallyDisabled: [get_repository]",
            "rules: [{name: ask, tools: [get_repository], then: approve, by: [leads]}]",
        ):
            yard_team.set_policy(policy)
            result = await yard_team.call("send", **arguments)
            assert "current" not in result["data"]
            assert "may not read it freely" in result["notes"][0]


async def test_undo_holds_only_the_targets_whose_state_changed(yard_team, yard):
    yard.hosts[1]["network"] = "isolated"
    async with yard_team.serving(""):
        result = await yard_team.call("send", body=by(ids=["1", "2", "3"]))
        assert result["undo"] == {"tool": "send", "arguments": {"body": by(ids=["1", "3"])}}
        assert "undo" not in await yard_team.call("send", body=by(ids=["1"]))
        yard.stuck = {"4"}
        partly = await yard_team.call("send", body=by(ids=["4", "5"]))
        assert partly["undo"]["arguments"] == {"body": by(ids=["5"])}
    assert [record["undo"] for record in yard_team.trail() if record.get("undo")] == [
        result["undo"],
        partly["undo"],
    ]


async def test_an_approval_is_for_the_hosts_that_the_filter_matched(yard_team, yard):
    async with yard_team.serving(
        "rules: [{name: ask, tools: ['tier:destructive'], then: approve, by: [leads]}]"
    ):
        id_ = await yard_team.ask("send", body=by(kind="server"))
        await yard_team.decide(id_)
        yard.hosts[0]["kind"] = "server"
        assert await yard_team.ask("send", body=by(kind="server")) != id_
        assert (await yard_team.call("send", body=by(ids=["9", "8"])))["success"]
    assert yard.changes == [("/isolate", {}, by(ids=["9", "8"]))]


def test_mistakes_in_targets_are_found_at_generation(tmp_path):
    manifest = build_yard(tmp_path) / "manifest.yaml"
    good = manifest.read_text()
    for old, new, complaint in [
        ("tool: send", "tool: sent", "there is no tool 'sent'"),
        ("ids: path.name", "ids: path.user", "uses {user}"),
        ("kind: user", "kind: host", "need a host's facts"),
        (", ids: path.name", "", "say which objects"),
        ("ids: query.ids", "ids: body.ids", "a key of the filter"),
        ('ids: "body.hosts.*.id", ', "", "give the rule `ids` too"),
        ("limit: most}", "limit: mots}", "no setting 'mots'"),
    ]:
        manifest.write_text(good.replace(old, new))
        with pytest.raises(ConfigError, match=r"manifest\.yaml") as raised:
            VendorSource(manifest.parent).generate(write=False)
        assert complaint in str(raised.value)
