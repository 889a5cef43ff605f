"""Steps on the admin page, as a person takes them."""

import pytest

expect = pytest.importorskip("playwright.sync_api", reason="install Watchword's `dev` extra").expect


def press(scope, name):
    """Presses a button that loads a page, and waits for that page."""
    button = scope.get_by_role("button", name=name, exact=True)
    with button.page.expect_navigation():
        button.click()


def follow(scope, name):
    link = scope.get_by_role("link", name=name, exact=True).first
    with link.page.expect_navigation():
        link.click()


def fill(scope, **values):
    """By label, with `_` for a space."""
    for label, value in values.items():
        field = scope.get_by_label(label.replace("_", " "), exact=True)
        if field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(label=value)
        else:
            field.fill(value)


def switch(page, tool):
    return page.get_by_role("switch", name=tool, exact=True)


def question(page):
    return page.get_by_role("alertdialog")


def notices(page):
    return page.locator("#notices")
