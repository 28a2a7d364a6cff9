"""Times marks on 24 record sheets, as the log grows. Run it as `python -m scripts.timing.sheet_marks`."""

import gzip
import json
import re
import statistics
from collections.abc import Iterator
from itertools import count, islice
from urllib.parse import urlencode
from uuid import uuid4

import django

from scripts.timing.clock import median_ms
from scripts.timing.site import throwaway_site

UNITS, LENGTHS, RUNS, MARKS_A_TURN = 24, (0, 2000, 4000), 25, 150
DESIGNS = ("Atlas AS7-D", "Mad Cat (Timber Wolf) Prime", "Marauder MAD-3R")
FACES = ("ct", "lt", "rt", "la", "ra", "ll", "rl")


def _marks(cards: list[str]) -> Iterator[dict[str, str]]:
    """Single points, so that every unit is still standing at the end."""
    for number in count(1):
        if number % MARKS_A_TURN == 0:
            yield {"do": "end_turn", "turn": str(number // MARKS_A_TURN)}
        yield {"do": "hit", "card": cards[number % UNITS], "at": FACES[number // UNITS % len(FACES)], "damage": "1"}


def _measure() -> None:
    from django.core.management import call_command
    from django.test import Client

    from accounts.models import User
    from campaigns.catalogue.starter import install_starter_designs
    from campaigns.core.call import Call
    from campaigns.core.campaign_actions import found_campaign
    from campaigns.core.models import Campaign, Member
    from campaigns.tracker.actions import set_up_game
    from campaigns.tracker.log import record
    from campaigns.tracker.models import Game, Tap

    call_command("migrate", verbosity=0)
    install_starter_designs()
    user, campaign = User.objects.create_user("timer"), Campaign(name="Timing", year=3067)
    found_campaign(Call(campaign, user))
    set_up_game(Call(campaign, user), name="Timing", first_side="Blue", second_side="Red")
    member, game, client = Member.objects.get(), Game.objects.get(), Client(headers={"Host": "localhost"})
    client.force_login(user)
    unit = {"do": "add", "source": "catalogue", "gunnery": "4", "piloting": "5"}
    units = ({**unit, "design": DESIGNS[n % 3], "side": ("us", "enemy")[n % 2]} for n in range(UNITS))
    set_up = record(member, game, [(uuid4().hex, each) for each in (*units, {"do": "method", "method": "phone"})])
    assert not set_up.refusals, set_up.refusals
    marks, have, sizes = _marks(list(set_up.table.cards)), dict[str, str](), list[int]()

    hits: list[str] = []

    def send(*taps: dict[str, str]) -> list[str]:
        sent = {uuid4().hex: urlencode(tap) for tap in taps}
        reply = client.post(game.path, {"taps": json.dumps(sent), "have": " ".join(have.values())})
        assert not reply.json()["refused"], reply.json()["refused"]
        for name, html in (part for listed in reply.json()["parts"].values() for part in listed if part[1]):
            have[name] = re.findall(r'data-hash="(\w+)"', html)[0]
        sizes.append(len(gzip.compress(reply.content)))
        return list(sent)

    print("| Marks in the log | A hit and its answer | The answer, compressed | Taking one back | The whole page |")
    print("|---|---|---|---|---|")
    for length in LENGTHS:
        record(member, game, [(uuid4().hex, each) for each in islice(marks, max(length - Tap.objects.count(), 0))])
        send()
        hit = median_ms(lambda: hits.extend(send(next(marks))), RUNS)
        size = statistics.median(sizes[-RUNS:]) / 1000
        back = median_ms(lambda: send({"do": "back", "of": hits.pop()}), RUNS)
        page = median_ms(lambda: client.get(game.path), RUNS)
        print(f"| {length:,} | {hit:.0f} ms | {size:.1f} KB | {back:.0f} ms | {page:.0f} ms |")


if __name__ == "__main__":
    with throwaway_site():
        django.setup()
        _measure()
