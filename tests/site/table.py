"""People at real browsers, each in a context of their own."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.axe import violations

# The narrowest phone that the pages must fit.
PHONE, DESK = {"width": 360, "height": 844}, {"width": 1280, "height": 900}
PASSWORD = "hunchback-and-urbanmech"
# Set it to a folder to keep a picture of each step, on a phone and on a desk.
SCREENSHOTS = os.environ.get("WARCHEST_SCREENSHOTS")

# Marks the page from a change in a form until a bill that was asked for after that change has arrived.
WATCH_BILLS = """
let changes = 0;
addEventListener("input", () => (document.documentElement.dataset.unbilled = ++changes), true);
addEventListener("htmx:beforeSend", ({detail}) => (detail.xhr.changes = changes), true);
addEventListener("htmx:afterOnLoad", ({detail}) => {
    if (detail.xhr.changes === changes && detail.target.id === "bill") delete document.documentElement.dataset.unbilled;
}, true);
"""

# The labels of fields that stand side by side, but at different heights.
OUT_OF_LINE = """() => {
    const top = (element) => Math.round(element.getBoundingClientRect().top);
    const box = (field) => field.querySelector("input, select");
    return [...document.querySelectorAll(".fields > .half + .half")]
        .map((field) => [field.previousElementSibling, field])
        .filter(([left, right]) => left.checkVisibility() && right.checkVisibility() && top(left) === top(right))
        .filter(([left, right]) => top(box(left)) !== top(box(right)))
        .map((pair) => pair.map((field) => field.querySelector("label").textContent));
}"""

expect.set_options(timeout=15_000)


class Seat:
    def __init__(self, new_context, name, *, viewport=PHONE, **options):
        self.name, self.viewport = name, viewport
        self.page = new_context(viewport=viewport, **options).new_page()
        self.page.add_init_script(f"{{{WATCH_BILLS}}}")
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: "Content Security Policy" in line.text and self.errors.append(line.text))
        self.page.on("response", lambda reply: reply.status >= 500 and self.errors.append(reply.url))

    @property
    def main(self):
        return self.page.get_by_role("main")

    def follow(self, name, within=None, **options):
        (within or self.main).get_by_role("link", name=name, **options).first.click()
        self.page.wait_for_load_state()

    def menu(self, name):
        """Opens More first, where a phone keeps it there."""
        menu = self.page.get_by_role("navigation", name="Campaign", exact=True)
        if not menu.get_by_role("link", name=name, exact=True).count():
            menu.get_by_text("More").click()
        self.follow(name, menu, exact=True)

    def tab(self, name):
        self.follow(name, self.main.locator(".area-tabs, .tabs"), exact=True)

    def press(self, name, within=None):
        with self.page.expect_navigation():
            (within or self.main).get_by_role("button", name=name).first.click()

    def change(self, how):
        """Change a field, and wait for the bill to follow."""
        with self.page.expect_response(lambda reply: "preview=1" in (reply.request.post_data or "")):
            how()
        expect(self.page.locator("html[data-unbilled], form.htmx-request")).to_have_count(0)

    def tick(self, label, within=None, **options):
        """`within` a unit's line of a report, it opens that line first."""
        if within and (closed := within.locator("> .report-row:not([open]) > summary")).count():
            closed.click()
        self.change((within or self.main).get_by_label(label, **options).first.check)

    def sees(self, text):
        expect(self.main).to_contain_text(text)

    def total(self, text):
        expect(self.page.locator("#total")).to_contain_text(text)

    def holds(self, wp, sp, debt=0):
        purse = f"WP{wp:,} SP{sp:,}" + (f" Debt, WP{debt:,}" if debt else "")
        expect(self.page.locator(".heading .figures")).to_have_text(purse)

    def sign_up(self):
        self.follow("Make an account")
        self.main.get_by_label("Username").fill(self.name)
        for box in self.main.locator("input[type=password]").all():
            box.fill(PASSWORD)
        self.press(re.compile("sign up|account", re.IGNORECASE))

    def look(self, step):
        """Nothing scrolls sideways, fields are in line, and axe finds nothing."""
        for size in sorted((PHONE, DESK), key=lambda size: size != self.viewport):
            self.page.set_viewport_size(size)
            assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{step} scrolls sideways"
            assert self.page.evaluate(OUT_OF_LINE) == [], step
            if SCREENSHOTS:
                self.page.screenshot(path=Path(SCREENSHOTS) / f"{step}-{size['width']}.png", full_page=True)
        self.page.set_viewport_size(self.viewport)
        found = violations(self.page)
        assert not found, f"{step}: {found}"
