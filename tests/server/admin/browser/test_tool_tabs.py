"""Switches, reservations and Preview."""

import pytest

from support.pages import expect, fill, follow, notices, press, question, switch

pytestmark = pytest.mark.slow


def test_a_tool_is_turned_off_by_keyboard(site, visit):
    page = visit("/admin/global")
    page.get_by_label("Search tools").fill("COUNTS hosts")
    expect(page.get_by_role("status")).to_have_text("1 shown")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(switch(page, "count_hosts")).to_have_text("OFF")
    expect(switch(page, "count_hosts")).to_be_focused()
    assert "globally disabled" in site.call("count_hosts")["error"]["message"]


def test_a_tab_that_is_out_of_date_saves_nothing_however_often_it_is_clicked(site, visit):
    site.set_policy("groups: {night: {disabledTools: [get_host]}}")
    page = visit("/admin/groups?name=night")
    site.save_elsewhere(groups={})
    before = site.policy()
    for tool in ("count_hosts", "count_hosts", "by_id"):
        with page.expect_response(lambda reply: reply.status == 412):
            switch(page, tool).click()
        expect(page.get_by_role("alert")).to_contain_text("Not saved. Someone else changed the policy")
    expect(notices(page)).not_to_contain_text("Saved.")
    follow(page, "Reload")
    expect(page.get_by_role("status")).to_contain_text("The group 'night' is unknown")
    expect(page.get_by_role("switch")).to_have_count(0)
    assert site.policy() == before


def test_a_form_that_is_out_of_date_can_be_reviewed_and_loses_nothing(site, visit):
    page = visit("/admin/reserved", script=False)
    fill(page, Tools="wipe_host", Only_for_the_groups="leads")
    site.save_elsewhere(globallyDisabled=["by_id"])
    press(page, "Reserve")
    expect(page.get_by_role("alert")).to_contain_text("Not saved")
    press(page, "Review my change against it")
    assert site.policy()["reserved"] == []
    press(question(page), "Confirm")
    policy = site.policy()
    assert (policy["globallyDisabled"], policy["reserved"][0]["tools"]) == (["by_id"], ["wipe_host"])


def test_turning_on_a_reserved_tool_says_what_still_denies_it(site, visit):
    site.set_policy(
        "reserved: [{tools: [wipe_host], groups: [leads]}]\ngroups: {legal: {allowedTools: []}}\n"
        "globallyDisabled: [wipe_host]"
    )
    page = visit("/admin/global")
    switch(page, "wipe_host").click()
    question(page).get_by_role("button", name="Confirm").click()
    expect(notices(page)).to_contain_text("wipe_host: Reserved for leads, and denied to all others")
    before = site.policy()
    page.goto("/admin/groups?name=legal")
    switch(page, "wipe_host").click()
    expect(page.get_by_role("alert")).to_contain_text(
        "cannot be turned on here. Tool is reserved for group leads"
    )
    fill(page, By_pattern="wipe_*")
    press(page, "Turn on")
    expect(page.get_by_role("alert")).to_contain_text("wipe_host stays off. Tool is reserved for group leads")
    assert site.policy() == before


def test_a_double_click_is_one_save(site, visit):
    page, saves = visit("/admin/groups?name=legal"), len(site.saves())
    switch(page, "count_hosts").dblclick()
    expect(notices(page)).to_contain_text("Saved.")
    # A slow second click, which comes after the answer to the first.
    switch(page, "count_hosts").dispatch_event("click", {"detail": 2})
    switch(page, "by_id").click()
    expect(switch(page, "by_id")).to_have_text("OFF")
    expect(page.get_by_role("alert")).to_have_count(0)
    fill(page, By_pattern="by_p*")
    with page.expect_navigation():
        page.get_by_role("button", name="Turn off").dblclick()
    expect(notices(page)).to_contain_text("Saved.")
    assert site.policy()["groups"]["legal"]["disabledTools"] == ["count_hosts", "by_id", "by_p*"]
    assert len(site.saves()) == saves + 3
    page.reload()
    expect(notices(page)).to_be_empty()


def test_a_change_of_mode_names_the_tool_that_would_come_back_on(site, visit):
    site.set_policy("globallyEnabled: ['*_hosts']")
    page = visit("/admin/global")
    switch(page, "count_hosts").click()
    expect(switch(page, "count_hosts")).to_have_text("OFF")
    press(page, "Disabled")
    expect(question(page)).to_contain_text(
        "You turned these off, and the allowlist turns them on again: count_hosts"
    )
    expect(page.get_by_label("Tools turned on")).to_be_visible()
    follow(page, "Cancel")
    assert site.policy()["newToolAction"] == "enabled"


def test_the_tools_that_build_on_one_are_named_before_it_is_turned_off(site, visit):
    page = visit("/admin/global")
    switch(page, "list_hosts").click()
    expect(question(page)).to_contain_text("2 tools build on what you chose, and change too: all_hosts, nosy")
    page.keyboard.press("Escape")
    expect(question(page)).to_be_hidden()
    assert site.policy()["globallyDisabled"] == []
    switch(page, "list_hosts").click()
    question(page).get_by_role("button", name="Confirm").click()
    expect(switch(page, "all_hosts")).to_have_text("OFF")
    assert not site.call("all_hosts")["success"]


def test_a_change_that_hits_many_tools_or_people_is_asked_first_with_the_counts(site, visit):
    site.set_policy("", "".join(f"  p{number}: {{groups: [night]}}\n" for number in range(12)))
    page, before = visit("/admin/groups?name=night"), site.policy()
    switch(page, "count_hosts").click()
    expect(question(page)).to_contain_text("turns 0 tools on and 1 tool off, and affects 12 people")
    page.goto("/admin/groups?name=legal")
    count = page.get_by_role("switch").count()
    fill(page, By_pattern="*")
    press(page, "Turn off")
    expect(question(page)).to_contain_text(f"turns 0 tools on and {count} tools off, and affects 1 person")
    assert site.policy() == before
    press(page, "Confirm")
    assert not site.call("count_hosts", by="mia")["success"]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("erase the disk of a host", ["wipe_host"]),
        ("get_host wipe_host", ["get_host", "wipe_host"]),
        ("by_p*, tag: Keys", ["create_key", "by_page"]),
        ("vendor:fleet tier:destructive disk", ["wipe_host"]),
        ("xyzzy", []),
    ],
)
def test_a_search_takes_several_words_and_selectors(visit, text, found):
    page = visit("/admin/global")
    page.get_by_label("Search tools").fill(text)
    expect(page.locator(".tool:visible code")).to_have_text(found)


def test_a_tool_is_kept_for_one_group_and_a_second_reservation_is_not_silent(site, visit):
    def reserve(tools, groups):
        fill(page.get_by_role("region", name="Reserve a tool"), Tools=tools, Only_for_the_groups=groups)
        press(page, "Reserve")

    def callers():
        return [name for name in ("kim", "mia") if site.call("count_hosts", by=name)["success"]]

    page = visit("/admin/reserved")
    reserve("count_host", "leads")
    expect(page.get_by_label("Tools")).to_have_accessible_description(
        "'count_host' matches no tool on this server. Did you mean 'count_hosts'?"
    )
    reserve("count_hosts", "Leads")
    assert callers() == ["kim"]
    reserve("count_*", "legal")
    expect(question(page)).to_contain_text("A caller must then be in leads, and also in legal")
    follow(page, "Cancel")
    reserve("count_hosts", "legal")
    expect(question(page)).to_contain_text("the two are joined: leads or legal may use it")
    press(page, "Confirm")
    assert callers() == ["kim", "mia"]
    page.get_by_text("Edit").click()
    fill(page.get_by_role("listitem"), Only_for_the_groups="legal")
    press(page, "Save")
    assert callers() == ["mia"]
    page.get_by_text("Edit").click()
    press(page, "Remove")
    press(page, "Confirm")
    assert site.policy()["reserved"] == []


def test_preview_takes_a_person_and_shows_each_tier_of_a_raw_tool_with_its_rules(site, visit):
    rule = (
        "rules: [{name: servers, tools: ['tier:write'], when: 'targets[0].type == \"server\"', then: deny}]"
    )
    site.set_policy(rule, "  pat: {orgRole: Admin}\n")
    page = visit("/admin/preview")
    fill(page, Person="PAT", Tool="raw_post")
    press(page, "Run preview")
    result = page.get_by_role("status")
    expect(result.get_by_role("heading")).to_have_text(
        ["✓ Allow as a write request", "✕ Deny as a destructive request"]
    )
    expect(result).to_contain_text("servers does not apply")
    fill(page, Sample_target="A server")
    press(page, "Run preview")
    expect(result).to_contain_text("The rule servers denies it")


def test_preview_gives_no_verdict_for_a_mistyped_group_or_person(visit):
    page = visit("/admin/preview")
    fill(page, Person="kin", More_groups="leeds", Tool="count_hosts")
    press(page, "Run preview")
    expect(page.get_by_text("The group 'leeds' is unknown")).to_contain_text("Did you mean 'leads'?")
    expect(page.get_by_text("'kin' is unknown")).to_contain_text("Did you mean 'kim'?")
    expect(page.get_by_role("status")).to_have_count(0)
