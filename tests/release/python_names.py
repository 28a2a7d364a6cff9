"""The Python names that a release offers, with their parameters.

The record has a line for each module, and an indented one for each name. A class is followed by its own members.
A parameter that ends in `=` has a default."""

import inspect
import pkgutil
import re
from ast import AnnAssign, Assign, ClassDef, FunctionDef, Name, parse, walk
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import partial
from importlib import import_module
from pathlib import Path

from django.db import models

from campaigns.core.action import Action

_WHOLE = re.compile(r"rules(\..*)?")
_FUNCTIONS = re.compile(r".*\.selectors|accounts\.actions")
_FILES = re.compile(r".*\.(formats\..*|transfer\.(reading|writing|importing)|exports|spreadsheets|recognition)")
_READS_OR_WRITES = re.compile(
    r"(read|write|written|export|import)(_.*)?|(mtf|blk|rat|book_tables|renames|unit_list)_in|era_tables|as_csv|"
    r"as_xlsx|sheets_of|reading_of|.*_exports?|Listed|UnitList|ForceList|Machine|ReadTable|TableList|Renames|Parcel|"
    r"Unreadable|Unrecognized"
)
# Besides an `Action`, whatever takes a `Call` first is an action, but for the write path's own parts.
_PLUMBING = {"operation", "rehearsal", "fingerprinted", "earlier_deed"}
_OTHERS = {"campaigns.core.call.Call", "campaigns.tracker.log.record", "campaigns.catalogue.importing.import_for_site"}


def _signature(thing):
    """None for what takes no parameters of its own. An action takes a `Call` in the place of its operation."""
    if isinstance(thing, Action):
        return (whole := inspect.signature(thing.steps)).replace(parameters=list(whole.parameters.values())[1:])
    if not callable(thing) or (isinstance(thing, type) and issubclass(thing, Enum | models.Model)):
        return None
    try:
        return inspect.signature(thing)
    except ValueError:
        return None


def _parameters(thing):
    if (signature := _signature(thing)) is None:
        return ""
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    bare = [each if each.default is each.empty else each.replace(default=...) for each in bare]
    return str(inspect.Signature(bare)).replace("Ellipsis", "").replace(" ", "")


def _member(owner, name):
    """A method as an instance has it. Raises `AttributeError`."""
    if is_dataclass(owner) and name in {each.name for each in fields(owner)}:
        return None
    found = getattr(owner, name)
    if inspect.isfunction(found) and not isinstance(inspect.getattr_static(owner, name), staticmethod):
        return partial(found, None)
    return found if inspect.isroutine(found) else None


def _members(owner):
    """A dataclass's fields are its parameters, and Django adds much to a model that is not ours to promise."""
    if issubclass(owner, models.Model):
        return [each.name for each in owner._meta.local_fields if each.name not in ("id", "created_at", "retired")]
    given = getattr(_signature(owner), "parameters", ())
    return [name for name in vars(owner) if not name.startswith("_") and name not in given]


def _own_names(module):
    """What the module defines, or lists in `__all__`."""
    statements = parse(Path(module.__file__).read_bytes()).body
    own = {node.name for node in statements if isinstance(node, ClassDef | FunctionDef)}
    for statement in (node for node in statements if isinstance(node, Assign | AnnAssign)):
        targets = statement.targets if isinstance(statement, Assign) else [statement.target]
        own |= {node.id for target in targets for node in walk(target) if isinstance(node, Name)}
    own |= set(getattr(module, "__all__", ()))
    return [(name, thing) for name, thing in vars(module).items() if name in own and name[0] != "_" and name[1:]]


def _offered(module, name, thing):
    if _WHOLE.fullmatch(module) or isinstance(thing, Action) or f"{module}.{name}" in _OTHERS:
        return True
    if isinstance(thing, type) and issubclass(thing, models.Model):
        return not thing._meta.abstract
    if _FILES.fullmatch(module) and _READS_OR_WRITES.fullmatch(name):
        return True
    if isinstance(thing, type) or not (signature := _signature(thing)) or name in _PLUMBING:
        return False
    return list(signature.parameters)[:1] == ["call"] or bool(_FUNCTIONS.fullmatch(module))


def _line(name, thing):
    members = _members(thing) if isinstance(thing, type) else []
    parts = [f".{each}{_parameters(_member(thing, each))}" for each in members]
    is_value = not isinstance(thing, type | Action) and not inspect.isroutine(inspect.unwrap(thing))
    return " ".join([name + ("" if is_value else _parameters(thing)), *parts])


def record():
    lines = []
    for package in map(import_module, ("rules", "accounts", "campaigns")):
        for _, path, _ in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if ".migrations" not in path:
                names = [_line(*each) for each in _own_names(import_module(path)) if _offered(path, *each)]
                values = " ".join(line for line in names if line.isidentifier())
                names = [values] * bool(values) + [line for line in names if not line.isidentifier()]
                lines += [path] * bool(names) + [f"    {line}" for line in names]
    return lines


def _calls(parameters):
    """The fewest arguments and the most, in turn by position and by name."""
    names = [name for name in parameters.split(",") if name]
    by_name_from = next((place for place, name in enumerate(names) if name.startswith("*")), len(names))
    by_place_until = names.index("/") if "/" in names else 0
    given = [(place, name) for place, name in enumerate(names) if name != "/" and not name.startswith("*")]
    for chosen in ([each for each in given if not each[1].endswith("=")], given):
        for until in (by_name_from, by_place_until):
            yield (
                [name.rstrip("=") for place, name in chosen if place < until],
                {name.rstrip("="): name for place, name in chosen if place >= until},
            )


def _still_takes(thing, parameters):
    if (signature := _signature(thing)) is None:
        return False
    for positional, named in _calls(parameters):
        try:
            bound = signature.bind(*positional, **named).arguments
        except TypeError:
            return False
        for name, value in bound.items():
            if signature.parameters[name].kind == inspect.Parameter.POSITIONAL_OR_KEYWORD and value.rstrip("=") != name:
                return False
    return True


def broken(lines):
    """A sentence for each name that has gone, or that refuses a call which it used to take."""
    faults = []
    for line in lines:
        if not line.startswith(" "):
            path = line
            continue
        owner = None
        for word in line.split():
            name, has_parameters, parameters = word.removesuffix(")").partition("(")
            try:
                if name.startswith("."):
                    where, thing = f"{path}:{owner.__name__}{name}", None
                    thing = _member(owner, name[1:])
                else:
                    where = f"{path}:{name}"
                    owner = thing = getattr(import_module(path), name)
            except (ImportError, AttributeError):
                faults.append(f"{where} has gone")
                if name.startswith(".") or " ." not in line:
                    continue
                break
            if has_parameters and not _still_takes(thing, parameters):
                faults.append(f"{where} took ({parameters}), and takes {_parameters(thing) or 'nothing'}")
    return faults
