"""Takes the README's picture from a demo site, and draws the home-screen icons: python -m scripts.screenshots

With `--every-page FOLDER` it takes each kind of page instead: dark and light, on a phone and on a desk. With
`--walks` it plays the manual's pictured walks on an empty site, and takes their pictures.
"""

import argparse
import json
import re
import shutil
import tempfile
from base64 import b64encode
from collections import defaultdict, deque
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from scripts.walks import play_walks
from tests.browsers import NAMES, QUIET
from tests.warchest.processes import CHECKOUT, Site

PHONE, DESK = ViewportSize(width=390, height=844), ViewportSize(width=1280, height=844)
ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/")
LINK = re.compile(r'<a [^>]*href="(/[^"?#]*)')
OF_EACH_KIND = 6
# The README shows the force of the first, and the battle that the second is fighting.
PICTURED = ("demo-vulture", "demo-hammer")
Scheme = Literal["dark", "light"]
SCHEMES: tuple[Scheme, ...] = ("dark", "light")


def signed_in(browser: Browser, url: str, user: dict[str, str]) -> Page:
    page = browser.new_context(base_url=url, reduced_motion="reduce").new_page()
    page.goto("/accounts/login/")
    page.get_by_label("Username").fill(user["username"])
    page.locator("input[type=password]").fill(user["password"])
    with page.expect_navigation():
        page.keyboard.press("Enter")
    return page


def picture(page: Page, size: ViewportSize, scheme: Scheme, *, whole: bool = False) -> bytes:
    page.set_viewport_size(size)
    page.emulate_media(color_scheme=scheme)
    page.evaluate("document.fonts.ready")
    return page.screenshot(full_page=whole)


def each_kind_of_page(page: Page, seen: set[str]) -> Iterator[str]:
    """Follows the links from the front page, and stops at each page whose kind of address is not in `seen`. It reads
    several of each kind, since a battle or a contract links to other pages at each stage."""
    waiting, tried = deque(["/", "/rules/", "/no-such-page/"]), defaultdict[str, set[str]](set)
    while waiting:
        path = waiting.popleft()
        kind = ID.sub("x/", path)
        if path in tried[kind] or len(tried[kind]) == OF_EACH_KIND:
            continue
        tried[kind].add(path)
        reply = page.request.get(path, max_redirects=0)
        if reply.status not in (200, 404) or "text/html" not in reply.headers["content-type"]:
            continue
        waiting.extend(LINK.findall(reply.text()))
        if kind not in seen:
            seen.add(kind)
            page.goto(path)
            if page.locator("#reference").count():
                page.locator(".opblock-tag").first.wait_for()
            yield kind.removeprefix("/campaigns/x").strip("/").replace("/", "-") or "home"


def every_page(pages: list[Page], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    seen: set[str] = set()
    for page in pages:
        for name in each_kind_of_page(page, seen):
            for size in (PHONE, DESK):
                for scheme in SCHEMES:
                    taken = picture(page, size, scheme, whole=True)
                    (folder / f"{len(seen):03}-{name}-{size['width']}-{scheme}.png").write_bytes(taken)
    print(f"Took {len(seen)} kinds of page, in {folder}.")


def readme_picture(browser: Browser, owner: Page, fighter: Page, home: str) -> None:
    owner.goto(home)
    owner.get_by_role("navigation", name="Campaign").get_by_role("link", name="My force").click()
    owner.wait_for_load_state()
    fighter.set_viewport_size(PHONE)
    fighter.goto(home)
    fighter.get_by_role("main").get_by_role("link", name="Tracker").first.click()
    fighter.wait_for_load_state()
    taken = (picture(owner, DESK, "dark"), picture(fighter, PHONE, "light"))
    desk, phone = (b64encode(each).decode() for each in taken)
    sheet = browser.new_page(viewport={"width": 1280 + 390 + 24, "height": 844})
    sheet.set_content(
        '<body style="margin: 0; display: flex; gap: 24px">'
        f'<img src="data:image/png;base64,{desk}"><img src="data:image/png;base64,{phone}">'
    )
    sheet.screenshot(path=CHECKOUT / "docs/warchest.png", omit_background=True)


def app_icons(browser: Browser) -> None:
    """The logo keeps within the middle, since a phone may cut the icon to a circle."""
    logo = (CHECKOUT / "static/favicon.svg").read_text()
    for side in (192, 512):
        sheet = browser.new_page(viewport={"width": side, "height": side})
        sheet.set_content(f'<body style="margin: 0; padding: 18vw; background: #0d1215">{logo}')
        sheet.screenshot(path=CHECKOUT / f"static/app-icon-{side}.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every-page", type=Path, metavar="FOLDER")
    parser.add_argument("--walks", action="store_true")
    options = parser.parse_args()
    folder = options.every_page
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        site = Site(Path(scratch), DATABASE_URL="")
        browser = playwright.chromium.launch(
            executable_path=next(filter(None, map(shutil.which, NAMES)), None), args=QUIET
        )
        if options.walks:
            with site.serving() as server:
                play_walks(browser, server.url)
            return
        demo = json.loads(site.do("demo", "--json"))
        with site.serving() as server:
            users = [user for user in demo["users"] if folder or user["username"] in PICTURED]
            pages = [signed_in(browser, server.url, user) for user in users]
            if folder:
                every_page([*pages, browser.new_page(base_url=server.url)], folder)
            else:
                readme_picture(browser, pages[0], pages[1], demo["campaign"]["path"])
                app_icons(browser)


if __name__ == "__main__":
    main()
