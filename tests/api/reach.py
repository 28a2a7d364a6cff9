"""What a view can call, read from its code."""

import inspect
from functools import partial
from types import CodeType, FunctionType, ModuleType

from campaigns.core.action import Action
from campaigns.squads.log import Move

OURS = "campaigns."
SHARED = ("campaigns.core.pages", "campaigns.core.command_pages")


def _names(code):
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _parts(thing):
    if isinstance(thing, FunctionType):
        thing = inspect.unwrap(thing)
        if not thing.__module__.startswith(OURS):
            return []
        names = set(_names(thing.__code__))
        named = [thing.__globals__[name] for name in names if name in thing.__globals__]
        modules = [each for each in named if isinstance(each, ModuleType) and each.__name__.startswith(OURS)]
        named += [cell.cell_contents for cell in thing.__closure__ or ()]
        return named + [getattr(module, name) for module in modules for name in names if hasattr(module, name)]
    if isinstance(thing, type):
        # A form may name its action, and a view's class has its methods.
        return [*vars(thing).values(), *thing.__bases__] if thing.__module__.startswith(OURS) else []
    if isinstance(thing, partial):
        return [thing.func]
    if isinstance(thing, dict):
        return list(thing.values())
    return list(thing) if isinstance(thing, tuple) else []


def reach(view):
    """It does not look inside actions, which cannot call one another."""
    seen, ahead = {}, [getattr(view, "cls", view)]
    while ahead:
        if id(thing := ahead.pop()) not in seen:
            seen[id(thing)] = thing
            ahead += _parts(thing)
    return list(seen.values())


def writers(view):
    return {each for each in reach(view) if isinstance(each, Action | Move)}


def names_in(view):
    """The attributes and globals that it uses, apart from what all pages share."""
    functions = (inspect.unwrap(each) for each in reach(view) if isinstance(each, FunctionType))
    own = (each for each in functions if each.__module__.startswith(OURS) and each.__module__ not in SHARED)
    return {name for function in own for name in _names(function.__code__)}
