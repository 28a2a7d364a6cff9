import ast
import sys
import warnings
from importlib import import_module
from pathlib import Path
from pkgutil import resolve_name

import pytest

import campaigns.moves
import rules.moves
from rules.moves import Moves

ROOT = Path(__file__).parents[2]
MOVES = rules.moves.MOVES | campaigns.moves.MOVES


@pytest.fixture
def shop(tmp_path, monkeypatch):
    """A package in which a package, a module and two names have moved."""
    files = {"__init__": "", "bay/__init__": "", "bay/crane": "class Crane: ...\nTONS = 5", "till": "PRICE = 1"}
    for name, code in files.items():
        (file := tmp_path / "shop" / f"{name}.py").parent.mkdir(parents=True, exist_ok=True)
        file.write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    table = {"shop.old.yard": "shop.bay", "shop.till:Hoist": "shop.bay.crane:Crane"}
    table["shop.old.yard.crane:PRICE"] = "shop.till:PRICE"
    monkeypatch.setattr(sys, "meta_path", [Moves(table), *sys.meta_path])
    yield
    for name in [name for name in sys.modules if name.partition(".")[0] == "shop"]:
        del sys.modules[name]


def run(code):
    """The names that it binds, and the warnings that point at it."""
    with warnings.catch_warnings(record=True, action="always") as caught:
        exec(compile(code, "caller.py", "exec"), names := {})
    assert {each.category for each in caught} <= {DeprecationWarning}
    return names, [str(each.message) for each in caught if each.filename == "caller.py"]


def test_an_old_path_gives_the_very_same_object_and_warns_its_caller(shop):
    names, warned = run("from shop.bay.crane import Crane as new\nfrom shop.till import PRICE")
    crane = names["new"]
    assert warned == []
    names, warned = run("from shop.old.yard.crane import Crane, PRICE")
    assert (names["Crane"], names["PRICE"]) == (crane, 1)
    assert "shop.old.yard.crane has moved to shop.bay.crane." in warned
    names, warned = run("from shop.till import Hoist")
    assert (names["Hoist"], warned) == (crane, ["shop.till:Hoist has moved to shop.bay.crane:Crane."])
    assert run("from shop.old.yard import crane\nx = crane.PRICE")[0]["x"] == 1
    assert run("from shop.old.yard.crane import *")[0]["TONS"] == 5


@pytest.mark.parametrize("code", ["import shop.old.yard.x", "import shop.old.x", "from shop.till import x"])
def test_what_never_was_there_still_fails(shop, code):
    with pytest.raises(ImportError):
        run(code)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_each_row_leads_somewhere():
    for old, new in MOVES.items():
        assert resolve_name(old) is resolve_name(new) if ":" in old else import_module(old) and import_module(new)


def old_paths_in(code):
    used = set()
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            used |= {each.name for each in node.names}
        elif isinstance(node, ast.ImportFrom):
            used |= {f"{node.module}{mark}{each.name}" for each in node.names for mark in ".:"}
    return {old for old in MOVES for path in used if f"{path}.".startswith((f"{old}.", f"{old}:"))}


def test_our_own_code_uses_no_old_path():
    assert old_paths_in("def f():\n from campaigns.hub.story.models import Award") == {"campaigns.hub.story"}
    folders = ("accounts", "campaigns", "rules", "scripts", "tests", "warchest")
    sources = {file: file.read_text("utf-8") for folder in folders for file in (ROOT / folder).rglob("*.py")}
    words = {old.replace(":", ".").rpartition(".")[2] for old in MOVES}
    found = {file: old_paths_in(code) for file, code in sources.items() if any(word in code for word in words)}
    assert {str(file.relative_to(ROOT)): paths for file, paths in found.items() if paths} == {}
