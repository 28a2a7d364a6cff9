"""Keeps a module or a name importable at the path that it has moved from, with a `DeprecationWarning`."""

import sys
import warnings
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import find_spec
from inspect import ismodule
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

# The rules' own rows. They stand apart from the site's, in `campaigns.moves`, since the rules know nothing of it.
MOVES = {
    "rules.strategic.codec": "rules.strategic.storage",
    "rules.strategic.equipment:armor_tons": "rules.builds.construction:armor_tons",
    "rules.strategic.equipment:engine_tons": "rules.builds.construction:engine_tons",
    "rules.strategic.equipment:jet_tons": "rules.builds.construction:jet_tons",
}


def _warn(old: str, new: str, stacklevel: int) -> None:
    warnings.warn(f"{old} has moved to {new}.", DeprecationWarning, stacklevel=stacklevel + 1)


class Moves(MetaPathFinder):
    """`table` maps each old path to the new: `package.module`, or `package.module:Name`. A package's row holds for
    all that is in it. Nothing is imported until somebody asks for an old path."""

    def __init__(self, table: Mapping[str, str]) -> None:
        self.table = table
        modules = {old.partition(":")[0] for old in table}
        self._with_names = {old.partition(":")[0] for old in table if ":" in old}
        self._parents = {module.rsplit(".", up)[0] for module in modules for up in range(module.count("."))}

    def install(self) -> None:
        sys.meta_path.insert(0, self)

    def _successor(self, module: str) -> str | None:
        for up in range(module.count(".")):
            if (package := module.rsplit(".", up)[0]) in self.table:
                return self.table[package] + module.removeprefix(package)
        return None

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        new = self._successor(name)
        if not new and name not in self._parents:
            return None
        if spec := PathFinder.find_spec(name, path):
            if spec.loader and name in self._with_names:
                spec.loader = _Forwarder(self.table, None, spec.loader)
            return spec
        if new and not find_spec(new):
            new = None
        if not new and name not in self._parents:
            return None
        return ModuleSpec(name, _Forwarder(self.table, new, None), is_package=True)


class _Forwarder(Loader):
    """Runs the module's own code, if it still has any, and then answers for the names that have left it."""

    def __init__(self, table: Mapping[str, str], successor: str | None, own: Loader | None) -> None:
        self.table, self.successor, self.own = table, successor, own

    def __getattr__(self, name: str) -> Any:
        return getattr(self.own, name)

    def exec_module(self, module: ModuleType) -> None:
        if self.own:
            self.own.exec_module(module)
        if self.successor:
            _warn(module.__name__, self.successor, stacklevel=2)
        vars(module)["__getattr__"] = lambda name: self._find(module.__name__, name)

    def _find(self, module: str, name: str) -> Any:
        if new := self.table.get(old := f"{module}:{name}"):
            _warn(old, new, stacklevel=3)
            return resolve_name(new)
        names = vars(import_module(self.successor)) if self.successor else {}
        if name == "__all__" and names:
            return names.get(name) or [each for each in names if each[0] != "_" and not ismodule(names[each])]
        # A package's modules are left to the import system, which looks each up in the table.
        if name not in names or getattr(names[name], "__name__", None) == f"{self.successor}.{name}":
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        return names[name]
