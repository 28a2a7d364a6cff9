"""How a feature joins the site-wide tests: by a file of a known name in its own folder."""

from importlib import import_module
from pathlib import Path

TESTS = Path(__file__).parent


def modules_named(name):
    """{folder: module} for each `<name>.py` below `tests/` but outside `site`, whose own are being added to."""
    folders = sorted(".".join(path.parent.relative_to(TESTS).parts) for path in TESTS.glob(f"*/**/{name}.py"))
    return {folder: import_module(f"tests.{folder}.{name}") for folder in folders if folder != "site"}
