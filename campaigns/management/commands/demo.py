import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from campaigns.demo.campaign import UNITS, play_demo
from campaigns.roster.steps import MOST_UNITS
from warchest.site import prepare

LARGEST_SCALE = (MOST_UNITS - 1) // UNITS


class Command(BaseCommand):
    help = "Play a demo campaign, with new users, and print their sign-ins."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--scale", type=int, default=1, metavar="N", help="N times the units and the battles")
        parser.add_argument("--league", action="store_true", help="also play a small mercenary league")
        parser.add_argument("--json", action="store_true", help="print only JSON, with API tokens")

    def handle(self, *args: Any, **options: Any) -> None:
        if not 1 <= options["scale"] <= LARGEST_SCALE:
            raise CommandError(f"--scale is from 1 to {LARGEST_SCALE}.")
        prepare()
        demo = play_demo(options["scale"], league=options["league"])
        if options["json"]:
            self.stdout.write(json.dumps(demo))
            return
        self.stdout.write(f"The demo campaign is at {demo['campaign']['path']}. Sign in as:")
        for user in demo["users"]:
            self.stdout.write(f"  {user['username']:<18} {user['password']:<14} {user['role']}")
