"""Times the tracker on a one-off game of 24 'Mechs, as its log grows. Run it as `python -m scripts.timing.tracker`."""

import json
import re
from functools import partial
from typing import Any
from uuid import uuid4

import django

from scripts.timing.clock import median_ms
from scripts.timing.site import throwaway_site

UNITS, LENGTHS, RUNS = 24, (100, 1000, 4000), 25


def _measure() -> None:
    from django.core.management import call_command
    from django.test import Client

    from accounts.models import User
    from campaigns.core.call import Call
    from campaigns.core.campaign_actions import found_campaign
    from campaigns.core.models import Campaign, Member
    from campaigns.tracker.actions import set_up_game
    from campaigns.tracker.log import record
    from campaigns.tracker.models import Game

    call_command("migrate", verbosity=0)
    user, campaign = User.objects.create_user("timer"), Campaign(name="Timing", year=3067)
    found_campaign(Call(campaign, user))
    set_up_game(Call(campaign, user), name="Timing", first_side="Blue", second_side="Red")
    member, game, client = Member.objects.get(), Game.objects.get(), Client(headers={"Host": "localhost"})
    client.force_login(user)
    unit = {"do": "add", "source": "typed", "name": "Atlas", "kind": "mech", "gunnery": "4"}
    table = record(member, game, [(uuid4().hex, {**unit, "side": ("us", "enemy")[n % 2]}) for n in range(UNITS)]).table
    cards, have = list(table.cards), dict[str, str]()

    def get(path: str) -> None:
        assert client.get(path).status_code == 200

    def tap() -> Any:
        taps = json.dumps({uuid4().hex: f"do=count&card={cards[0]}&what=kills&by=1"})
        reply = client.post(game.path, {"taps": taps, "have": " ".join(have.values())})
        assert not reply.json()["refused"]
        for name, html in (part for listed in reply.json()["parts"].values() for part in listed if part[1]):
            have[name] = re.findall(r'data-hash="(\w+)"', html)[0]
        return reply

    print("| Taps in the log | A tap and its answer | The whole page | A poll |\n|---|---|---|---|")
    for length in LENGTHS:
        marks = ({"card": cards[n // 2 % UNITS], "by": ("1", "-1")[n % 2]} for n in range(length - len(table.lines)))
        table = record(member, game, [(uuid4().hex, {"do": "count", "what": "body", **m}) for m in marks]).table
        timed = (tap, partial(get, game.path), partial(get, f"{campaign.path}pulse/"))
        print(f"| {length:,} | {' | '.join(f'{median_ms(each, RUNS):.0f} ms' for each in timed)} |")


if __name__ == "__main__":
    with throwaway_site():
        django.setup()
        _measure()
