"""The demo's battle on phones, in Chromium."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from tests.browsers import NAMES, QUIET

SLOW_4G = {"offline": False, "latency": 150, "downloadThroughput": 1_600_000 / 8, "uploadThroughput": 750_000 / 8}
SLOWDOWN = 4
PATIENCE_MS = 60_000
# Times are by the machine's clock, which all phones share. A task queued from a frame's callback runs after its paint.
_WATCH = """
window.seen = {};
const painted = (name) => requestAnimationFrame(() => setTimeout(() => (seen[name] ??= Date.now())));
addEventListener("click", (event) => (seen.tapped = performance.timeOrigin + event.timeStamp), true);
new PerformanceObserver((list) => (seen.largest = list.getEntries().at(-1).startTime))
  .observe({ type: "largest-contentful-paint", buffered: true });
window.expectChange = (selector, attribute) => {
  window.seen = {};
  const read = () => document.querySelector(selector)?.getAttribute(attribute);
  const before = read();
  const observer = new MutationObserver(() => read() !== before && (observer.disconnect(), painted("shown")));
  observer.observe(document.body, { subtree: true, attributes: true, childList: true });
};
"""
_CARD = "#ours > .piece:has(input[aria-label='Left leg'])"


def chromium() -> dict[str, Any]:
    return {"executable_path": next(filter(None, map(shutil.which, NAMES)), None), "args": QUIET}


def at_the_table(page: Page, tracker: str) -> Page:
    page.add_init_script(_WATCH)
    page.goto(tracker)
    page.wait_for_function("() => changes.pushed")
    return page


def mark(maker: Page, watcher: Page, meanwhile: Callable[[], object] = lambda: None) -> float:
    """Marks one point of damage, and takes it back. Gives the ms from the tap until the other phone has drawn it."""
    card = "#" + str(maker.locator(_CARD).last.get_attribute("id"))
    # One side's own unit may be the other's enemy, and a hidden pane is not drawn.
    watcher.evaluate("(card) => show(document.querySelector(card))", card)
    maker.locator(card).get_by_role("radio", name="Left leg", exact=True).click()
    watcher.evaluate("(card) => expectChange(card, 'data-hash')", card)
    maker.locator("#hit-pad").get_by_role("button", name="1", exact=True).click()
    meanwhile()
    ms = _shown(watcher) - maker.evaluate("seen.tapped")
    _settle(maker)
    watcher.evaluate("(card) => expectChange(card, 'data-hash')", card)
    _take_back(maker)
    _shown(watcher)
    return ms


def _shown(page: Page) -> Any:
    return page.wait_for_function("() => seen.shown", polling=50).json_value()


def _settle(page: Page) -> None:
    page.wait_for_function("() => !busy && !unsent().length", polling=50)


def _take_back(page: Page) -> None:
    page.get_by_role("button", name="Take back", exact=True).click()
    _settle(page)


class Phones:
    def __init__(self, browser: Browser, port: int, seeded: dict[str, Any]) -> None:
        self.browser, self.url, self.tracker = browser, f"http://127.0.0.1:{port}", seeded["tracker"]
        self.gm, self.player = seeded["sessions"][:2]

    @contextmanager
    def phone(self, session: str, *, slow: bool = False) -> Iterator[Page]:
        """With an empty cache."""
        screen: dict[str, Any] = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
        with self.browser.new_context(base_url=self.url, **screen) as context:
            context.set_default_timeout(PATIENCE_MS)
            context.add_cookies([{"name": "sessionid", "value": session, "url": self.url}])
            page = context.new_page()
            if slow:
                devtools = context.new_cdp_session(page)
                devtools.send("Network.enable")
                devtools.send("Network.emulateNetworkConditions", SLOW_4G)
                devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
            yield page

    def marks(self, many: int) -> list[float]:
        with self.phone(self.player) as maker, self.phone(self.gm) as watcher:
            pair = at_the_table(maker, self.tracker), at_the_table(watcher, self.tracker)
            return [mark(*pair) for _ in range(many)]

    def largest_paint(self, path: str) -> float:
        with self.phone(self.player, slow=True) as page:
            page.add_init_script(_WATCH)
            page.goto(path)
            page.evaluate("document.fonts.ready")
            page.wait_for_timeout(500)
            return float(page.wait_for_function("() => seen.largest").json_value())

    def taps(self, many: int) -> list[float]:
        """From the tap on an amount of damage until the sheet shows it as unsent."""
        with self.phone(self.player, slow=True) as page:
            at_the_table(page, self.tracker)
            return [self._tap(page) for _ in range(many)]

    def _tap(self, page: Page) -> float:
        page.locator(_CARD).last.get_by_role("radio", name="Left leg", exact=True).click()
        # A person takes this long to find the amount.
        page.wait_for_timeout(500)
        page.evaluate("expectChange('.target[data-unsent]', 'data-unsent')")
        page.locator("#hit-pad").get_by_role("button", name="1", exact=True).click()
        ms = _shown(page) - page.evaluate("seen.tapped")
        _settle(page)
        _take_back(page)
        return float(ms)


@contextmanager
def at(port: int, seeded: dict[str, Any]) -> Iterator[Phones]:
    with sync_playwright() as playwright, playwright.chromium.launch(**chromium()) as browser:
        yield Phones(browser, port, seeded)
