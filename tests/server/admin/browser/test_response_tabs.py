"""Approvals, rules, budgets and the freeze."""

import pytest

from support.pages import expect, fill, follow, notices, press, question
from watchword.server.admin.tabs import TABS
from watchword.server.admin.tabs.rules import EXAMPLES

pytestmark = pytest.mark.slow

APPROVE = "rules:\n  - {name: changes, tools: ['tier:destructive'], then: approve, by: [leads]}\n"
BUDGET = "budgets: [{name: hourly, tools: ['tier:destructive'], targets: 3, per: 1h}]\n"


def width(page):
    return page.evaluate("document.documentElement.scrollWidth")


def test_a_lead_follows_the_link_on_a_phone_signs_in_and_approves(site, visit):
    site.set_policy(APPROVE)
    words = "Worm <b>seen</b> by Zoë \u202e" + "x" * 200
    page = visit(site.isolate("1", "8", justification=words)["data"]["approval"]["url"], "lou", phone=True)
    card = page.get_by_role("article")
    expect(card.get_by_role("heading", level=2)).to_have_text("kim\u2019s agent asks to run send")
    expect(card.get_by_role("listitem")).to_contain_text(["LT-1", "FILES"])
    expect(card.get_by_role("listitem")).to_contain_text(["env=prod", "Tier 0: unknown"])
    expect(card.get_by_role("blockquote")).to_contain_text("Worm <b>seen</b> by Zoë \\u202e")
    expect(card).to_contain_text("POST /isolate")
    assert width(page) <= 360
    fill(page, Comment="Go on, Zoë")
    press(page, "Approve")
    expect(card).to_contain_text("Approved by lou")
    assert site.isolate("8", "1")["success"]
    follow(page, "All approvals")
    expect(page.get_by_role("listitem").first).to_contain_text("approved by lou: “Go on, Zoë”")
    expect(page.get_by_role("listitem").first).to_contain_text("Approved and used")


def test_someone_who_only_approves_sees_and_changes_nothing_else(site, visit):
    site.set_policy(APPROVE)
    page = visit("/admin", "lou")
    expect(page.get_by_label("Tabs").get_by_role("link")).to_contain_text(["Approvals"])
    expect(page.get_by_label("Tabs").get_by_role("link")).to_have_count(1)
    expect(page.get_by_role("button", name="Freeze")).to_have_count(0)
    others = [*TABS.keys() - {"approvals"}, "activity.csv", "tools.json", "users?tab=approvals"]
    assert {page.request.get(f"/admin/{tab}").status for tab in others} == {403}
    site.isolate("2")
    page.reload()
    form = {"csrf": page.locator("[name=csrf]").first.input_value(), "do": "freeze", "name": "lou"}
    assert {
        page.request.post(f"/admin/{path}", form=form).status for path in ("freeze", "tokens", "users")
    } == {403}
    assert not site.policy()["frozen"]


def test_the_caller_cannot_decide_and_the_second_of_two_leads_is_told(site, visit):
    site.set_policy(APPROVE)
    url = site.isolate("3")["data"]["approval"]["url"]
    own = visit(url, "kim")
    expect(own.get_by_role("article")).to_contain_text("somebody else must decide it")
    expect(own.get_by_role("button", name="Approve")).to_have_count(0)
    expect(visit(url, "mia").get_by_role("status")).to_contain_text("no such request")
    url = site.isolate("3", by="mia")["data"]["approval"]["url"]
    first, second = visit(url, "kim"), visit(url, "lou")
    fill(first, Comment="Not that one")
    press(first, "Reject")
    press(second, "Approve")
    expect(second.get_by_role("alert")).to_contain_text("Not decided. This approval is rejected already")
    assert "Not that one" in site.isolate("3", by="mia")["error"]["message"]


def test_an_open_page_announces_a_new_request_and_a_freeze(site, visit):
    site.set_policy(APPROVE)
    page = visit("/admin", "lou")
    cards = page.get_by_role("article").count()
    site.call("wipe_host", id="7")
    site.save_elsewhere(frozen=True)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page).to_have_title(f"({cards + 1}) Approvals · Watchword")
    expect(page.get_by_text("Every change is refused")).to_be_visible()
    expect(page.get_by_role("article")).to_have_count(cards)
    follow(page, "New requests are waiting. Show them")
    expect(page.get_by_role("article").last).to_contain_text("It may reach protected hosts")


def test_a_rule_is_started_from_an_example_corrected_in_place_tried_and_saved(site, visit):
    page = visit("/admin/rules")
    follow(page, "Add a rule")
    follow(page, "Servers need approval")
    condition = page.get_by_label("Condition")
    good = condition.input_value()
    condition.fill(good.replace("t.type", "t.tipe"))
    press(page, "Save rule")
    expect(condition).to_be_focused()
    expect(condition).to_have_value(good.replace("t.type", "t.tipe"))
    expect(page.get_by_text("not a valid condition, at column")).to_contain_text("tipe")
    expect(page.get_by_label("Approvers")).to_have_accessible_description("Name the groups that can approve")
    condition.fill(good)
    fill(page, Approvers="leads", Tool="send", Sample_target="A server")
    press(page, "Try")
    expect(page.get_by_role("status")).to_contain_text("Waits for approval as a destructive request")
    assert site.policy()["rules"] == []
    press(page, "Save rule")
    assert site.isolate("8")["error"]["category"] == "approval_required"

    follow(page, "Edit beyond-workstations")
    fill(page, Then="Deny", What_the_agent_is_told="Call Zoë")
    press(page, "Save rule")
    expect(question(page)).to_contain_text("rules.beyond-workstations.then = deny")
    press(page, "Confirm")
    assert "Call Zoë" in site.isolate("8")["error"]["message"]
    fill(page, Tool="wipe_host", Sample_target="A laptop")
    press(page, "Try")
    expect(page.get_by_role("status").get_by_role("heading")).to_have_text("✓ Allow")

    follow(page, "Edit beyond-workstations")
    press(page, "Remove")
    press(page, "Confirm")
    assert site.policy()["rules"] == []


def test_every_example_can_be_tried_and_a_fact_that_no_vendor_gives_is_a_mistake_in_place(visit):
    page = visit("/admin/rules")
    for name in EXAMPLES:
        page.goto(f"/admin/rules?section=rules&example={name}")
        if page.get_by_label("Approvers").is_visible():
            fill(page, Approvers="leads")
        fill(page, Tool="wipe_host", Justification="INC-7")
        press(page, "Try")
        if name != "at-night":
            expect(page.get_by_role("status")).to_contain_text(f"{name} does not apply")
    page.get_by_label("Condition").fill("targets.exists(t, t.tier0)")
    press(page, "Save rule")
    expect(page.locator("#when-field-note")).to_contain_text("directory")


def test_a_budget_is_added_and_shows_what_is_left(site, visit):
    page = visit("/admin/rules")
    follow(page, "Add a budget")
    fill(page, Name="daily", Tools="send", Targets="many", Within="a day")
    press(page, "Save budget")
    expect(page.locator("[aria-invalid]")).to_have_count(2)
    fill(page, Targets="3", Within="24h")
    press(page, "Save budget")
    expect(page.get_by_text("Nothing is spent")).to_be_visible()
    assert site.isolate("4", "5")["success"]
    page.reload()
    expect(page.locator(".balances li")).to_contain_text(["kim 1 of 3 left"])
    fill(page, Tool="send", How_many="4")
    press(page, "Try")
    expect(page.get_by_role("status")).to_contain_text("It is over the budget daily")


def test_the_freeze_is_one_button_even_in_an_old_tab_and_every_tab_fits_a_phone(site, visit):
    site.set_policy(APPROVE + BUDGET + "reserved: [{tools: [wipe_host], groups: [leads]}]")
    site.isolate("6")
    page = visit("/admin/activity?caller=kim", phone=True)
    site.save_elsewhere(globallyDisabled=["by_id"])
    press(page, "Freeze changes")
    assert page.url.endswith("/admin/activity?caller=kim")
    assert "frozen" in site.isolate("6")["error"]["message"]
    deeper = ["rules?section=rules", "users?name=kim", "activity?host=LT-6", "preview?tool=send"]
    for tab in [*TABS, *deeper]:
        assert page.goto(f"/admin/{tab}").status == 200
        expect(page.get_by_text("Every change is refused, for everyone")).to_be_visible()
        assert width(page) <= 360, tab
    press(page, "Lift the freeze")
    assert site.policy()["frozen"]
    press(page, "Confirm")
    expect(notices(page)).to_contain_text("The freeze is lifted")
    assert (site.policy()["frozen"], site.policy()["globallyDisabled"]) == (False, ["by_id"])
