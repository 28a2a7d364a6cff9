"""The `warchest` command."""

import os
import sys
import textwrap

import django
from django.core.management import execute_from_command_line, get_commands, load_command_class

from warchest import __version__
from warchest.environment import BadSetting, require_database

OUR_APPS = ("warchest", "accounts", "campaigns")
# These are of no use on a new site, so a folder that holds none has been mistyped.
NEED_A_SITE = ("audit", "backup", "changepassword", "clearsessions", "dbshell", "dumpdata")


def overview() -> str:
    commands = get_commands()
    ours = sorted((name for name, app in commands.items() if app in OUR_APPS), key=lambda name: (name != "serve", name))
    described = (
        textwrap.fill(
            load_command_class(commands[name], name).help,
            100,
            initial_indent=f"  {name:10}",
            subsequent_indent=" " * 12,
        )
        for name in ours
    )
    others = textwrap.fill(f"Django's commands work too: {', '.join(sorted(commands.keys() - ours))}.", 100)
    usage = "Usage: warchest COMMAND [OPTIONS]. `warchest COMMAND --help` lists a command's options."
    return "\n".join([usage, "", *described, "", others])


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in (["--version"], ["version"]):
        print(f"warchest {__version__}")
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "warchest.settings")
    try:
        if arguments in ([], ["--help"], ["-h"], ["help"]):
            django.setup()
            print(overview())
        else:
            if arguments[0] in NEED_A_SITE and not {"--help", "-h"} & set(arguments):
                require_database(os.environ.get("WARCHEST_DATA_DIR", ""), os.environ.get("DATABASE_URL", ""))
            execute_from_command_line(["warchest", *arguments])
    except BadSetting as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
