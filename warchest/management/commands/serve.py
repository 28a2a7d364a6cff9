import os
import sys
from argparse import ArgumentParser
from contextlib import suppress
from io import StringIO
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command

from accounts.owner import owner_link
from campaigns.catalogue.starter import install_starter_designs
from warchest.demo import Demo, add_demo, existing_demo
from warchest.network import Place, free_place
from warchest.server import Server
from warchest.site import prepare


def address_for_phones(place: Place) -> str | None:
    if settings.SITE_URL:
        return None if urlsplit(settings.SITE_URL).hostname in ("localhost", "127.0.0.1", "::1") else settings.SITE_URL
    return next(map(place.url, place.from_elsewhere), None)


def qr_code(address: str) -> list[str]:
    """No lines if the output cannot show block characters."""
    segno.make_qr(address).terminal(out := StringIO(), compact=True, border=2)
    with suppress(UnicodeEncodeError):
        out.getvalue().encode(sys.stdout.encoding or "ascii")
        # White on black, whatever the terminal's own colors.
        frame = "  \x1b[97;40m{}\x1b[0m" if sys.stdout.isatty() else "  {}"
        return ["", f"Scan this for {address}", *map(frame.format, out.getvalue().splitlines()), ""]
    return []


def welcome(place: Place, demo: Demo | None, copy: Path | None = None) -> str:
    site = settings.SITE_URL or place.url(place.from_here)
    lines = [f"Warchest is running at {site}/"]
    if settings.SITE_URL:
        lines.append(f"It listens at {place.url(place.address)}/")
    elif place.address.is_loopback:
        lines.append("Only this machine can reach it. For phones on the same Wi-Fi, add --host 0.0.0.0")
    else:
        lines += [f"On the same network: {place.url(address)}/" for address in place.from_elsewhere]
    if address := address_for_phones(place):
        lines += qr_code(f"{address}/")
    lines.append(f"Data folder: {settings.DATA_DIR}")
    if copy:
        lines.append(f"The database has been upgraded. A copy from before is at {copy}")
    if link := owner_link():
        lines += ["", "This site has no owner yet. This link makes the owner's account, once:", f"  {site}{link}"]
    if demo:
        width = max(len("Username"), *(len(username) for _, username, _ in demo.sign_ins))
        lines += ["", f"The demo campaign is at {site}{demo.path}", f"  {'Role':8}{'Username':{width + 2}}Password"]
        lines += [f"  {role:8}{username:{width + 2}}{password}" for role, username, password in demo.sign_ins]
    return "\n".join([*lines, "", "Press Ctrl-C to stop."])


class Command(BaseCommand):
    help = "Run the site. Sets it up on first use, and backs up before an upgrade."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 serves your network. Default: %(default)s.")
        parser.add_argument("--port", type=int, default=8000, help="0 takes any free port. Default: %(default)s.")
        parser.add_argument(
            "--workers", type=int, default=min(os.cpu_count() or 1, 4), help="Processes to run. Default: %(default)s."
        )
        parser.add_argument("--demo", action="store_true", help="Add a demo campaign once, and print its sign-ins.")

    def handle(self, *args: Any, host: str, port: int, workers: int, demo: bool, **options: Any) -> None:
        if not 0 <= port <= 65535:
            raise CommandError("--port must be from 0 to 65535.")
        if not 1 <= workers <= 64:
            raise CommandError("--workers must be from 1 to 64.")
        # Before migrating, since an older Warchest on this port may be using the database.
        free_place(host, port)
        copy = prepare()
        install_starter_designs()
        call_command("clearsessions")
        sample = self.demo() if demo else None
        # Again, as setting up takes a while.
        place = free_place(host, port)
        text = welcome(place, sample, copy)
        Server(place, workers=workers, when_ready=lambda: self.say(text)).run()

    def demo(self) -> Demo:
        if demo := existing_demo():
            return demo
        self.say("Playing the demo campaign. This happens once.")
        return add_demo()

    def say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()
