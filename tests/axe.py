"""axe's accessibility checks."""

from axe_playwright_python.sync_playwright import Axe

# Naming every element that passes, and sending them all back, is much of axe's time.
COUNT = "axe.run({resultTypes: ['violations'], selectors: false}).then((found) => found.violations.length)"


def violations(page):
    """A report, or nothing if the page passes."""
    axe = Axe()
    page.evaluate(axe.axe_script)
    count = page.evaluate(COUNT)
    return f"{count} violations. {axe.run(page).generate_report()}" if count else ""
