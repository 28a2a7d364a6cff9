"""How a feature joins the site-wide tests: by a file of a known name in its own folder."""

from importlib import import_module
from pathlib import Path


def modules_named(name):
    """{folder: module} for each `tests/*/<name>.py` outside the hub, whose own are the ones being added to."""
    folders = sorted(path.parent.name for path in Path(__file__).parent.glob(f"*/{name}.py"))
    return {folder: import_module(f"tests.{folder}.{name}") for folder in folders if folder != "hub"}
