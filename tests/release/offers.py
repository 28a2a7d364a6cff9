"""What the code on the path offers besides its Python names and its API, each as a set of lines that may only grow.

The recording script runs this against a release's own checkout, so it uses nothing that a release may lack."""

import json
import os
import re
import runpy
from io import StringIO
from pathlib import Path
from unittest.mock import patch

from django.core.management import call_command, get_commands, load_command_class
from django.urls import URLResolver, get_resolver

import warchest
from rules.ruleset import default_ruleset

CHECKOUT = Path(warchest.__file__).parents[1]
SAMPLES = Path(__file__).with_name("samples")
# What each release's ruleset file is written from.
HOUSE_RULES = {"market.sp": "80", "repair.mech.heavy": "3", "repair.mech.minor": "0.25"}
_DJANGOS_FLAGS = {"-h", "--version", "-v", "--settings", "--pythonpath", "--traceback", "--no-color", "--force-color"}
_DJANGOS_FLAGS |= {"--skip-checks"}


def _routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern)
        yield from _routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def pages():
    """Without the names of the parameters, which no address shows."""
    routes = {"/" + re.sub(r"<(\w+):\w+>", r"<\1>", route) for route in _routes(get_resolver().url_patterns)}
    calls = {route for route in routes if route.startswith("/api/v1/")} - {"/api/v1/reference/"}
    return {route.replace("/campaigns/<uuid>/", "<campaign>/") for route in routes - calls}


def house_rules():
    return set(default_ruleset().figures)


def _keys(value, path):
    if isinstance(value, dict):
        return {line for name, item in value.items() for line in _keys(item, f"{path}.{name}")}
    if isinstance(value, list):
        return {path, *(line for item in value for line in _keys(item, f"{path}[]"))}
    return {path}


def _printed(*arguments):
    call_command(*arguments, stdout=(out := StringIO()), stderr=StringIO())
    return json.loads(out.getvalue())


def commands():
    """What a command requires is one line, so that it cannot come to require more."""
    lines = {f"scripts/{name}" for name in ("start", "test") if os.access(CHECKOUT / "scripts" / name, os.X_OK)}
    for name, app in get_commands().items():
        if app in ("warchest", "accounts", "campaigns"):
            usage = load_command_class(app, name).create_parser("warchest", name).format_usage()
            optional = re.compile(r"\[(-[\w-]+)( [^]]+)?\]")
            lines.add(" ".join(optional.sub("", usage).split()[1:]))
            flags = [(flag, value) for flag, value in optional.findall(usage) if flag not in _DJANGOS_FLAGS]
            lines |= {f"warchest {name} [{flag}{' VALUE' * bool(value)}]" for flag, value in flags}
    return lines


def outputs():
    """The keys that the commands print. It plays a demo, and so needs a database."""
    lines = _keys(_printed("demo", "--json"), "demo --json: ")
    for sample in SAMPLES.iterdir():
        reading = _printed("read", sample)
        lines |= _keys(reading, f"read {sample.name} ({reading['format']}): ")
    return lines


def environment():
    """The variables that loading the settings looks up, and those that the scripts and Compose expand."""
    kind, read = type(os.environ), set()
    look_up = kind.__getitem__
    with patch.object(kind, "__getitem__", lambda self, name: read.add(name) or look_up(self, name)):
        runpy.run_path(str(CHECKOUT / "warchest/settings.py"))
    for file in ("scripts/start", "scripts/test", "docker-compose.yml"):
        read |= set(re.findall(r"\$\{([A-Z_]+)", (CHECKOUT / file).read_text()))
    return read


LISTS = (pages, house_rules, commands, outputs, environment)
