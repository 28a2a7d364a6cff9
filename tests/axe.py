"""axe's accessibility checks."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

COUNT = Path(__file__).with_suffix(".js").read_text()
_LEGIBLE = set()


def violations(page):
    """A report, or nothing if the page passes."""
    axe = Axe()
    page.evaluate(axe.axe_script)
    found = page.evaluate(COUNT, list(_LEGIBLE))
    if found["count"]:
        return f"{found['count']} rules are broken. {axe.run(page).generate_report()}"
    _LEGIBLE.update(found["looks"])
    return ""
