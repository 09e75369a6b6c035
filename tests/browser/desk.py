"""Working a campaign's page by clicking."""

from playwright.sync_api import expect


def press(page, name, within="body"):
    page.locator(within).get_by_role("button", name=name, exact=True).click()


def submit(page, name):
    """Send the open dialog, and wait for it to close."""
    press(page, name, "#sheet")
    expect(page.locator("#sheet")).to_be_hidden()


def field(page, label):
    return page.locator("#sheet[open]").get_by_label(label)


def card(page, name):
    return page.get_by_role("listitem", name=name, exact=True)


def confirm(page):
    page.locator("#confirm [value=yes]").click()


def tab(page, name):
    page.get_by_role("tab", name=name, exact=True).click()


def back_to_the_campaign(*pages):
    for page in pages:
        press(page, "Back to the campaign", "#table-home, #orders[data-kind=over]")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)
