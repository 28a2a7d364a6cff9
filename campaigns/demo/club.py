"""The demo's pictures, map and deals."""

import random
from collections.abc import Callable, Mapping

from accounts.models import User
from campaigns.atlas.actions import move_force, pin_world, set_map
from campaigns.atlas.models import World
from campaigns.atlas.selectors import atlas_of
from campaigns.battles.models import Battle
from campaigns.core.approvals import approve
from campaigns.core.call import Call
from campaigns.core.models import Approval, Force
from campaigns.deals.offers import offer_unit
from campaigns.deals.payments import pay_force
from campaigns.demo import drawings
from campaigns.pictures.actions import add_photos, set_emblem, set_miniature, set_portrait
from campaigns.roster.models import Unit
from campaigns.story.chapters import moments

Caller = Callable[[User], Call]
Players = Mapping[Force, list[User]]
# Where the worlds lie, in the order in which they were first fought over.
PLACES = ((200, 300), (400, 620), (590, 280), (780, 560), (180, 760), (830, 170), (600, 840))
HOLDERS = ("periphery", "lyran_commonwealth", "")


def _units(force: Force) -> list[Unit]:
    return list(Unit.objects.filter(force=force, status=Unit.Status.ACTIVE).exclude(crew=None).select_related("crew"))


def show_pictures(by: Caller, gm: User, players: Players) -> None:
    luck, (first, (user, *_)) = random.Random(0), next(iter(players.items()))
    set_emblem(by(user), force=first, picture=drawings.emblem(drawings.PAINTS[0]))
    for unit, paint in zip(_units(first), drawings.PAINTS[:4], strict=False):
        assert unit.crew
        set_portrait(by(user), crew=unit.crew, picture=drawings.portrait(paint))
    set_miniature(by(user), unit=_units(first)[0], picture=drawings.miniature(drawings.PAINTS[0]))
    battle = Battle.objects.get(pk=moments(by(gm).campaign)[-1].battle_id)
    add_photos(by(gm), battle=battle, pictures=[drawings.table(luck) for _ in range(2)], caption="The lines meet.")


def draw_map(by: Caller, gm: User, players: Players) -> None:
    campaign, forces = by(gm).campaign, list(players)
    set_map(by(gm), picture=drawings.stars(random.Random(0)))
    names = [*atlas_of(campaign).unpinned[: len(PLACES) - 1], "Galatea"]
    for number, (name, (across, down)) in enumerate(zip(names, PLACES, strict=False)):
        holder = forces[0] if number == 1 else None
        pin_world(by(gm), name=name, across=across, down=down, holder=holder, faction=HOLDERS[number % len(HOLDERS)])
    move_force(by(players[forces[1]][0]), force=forces[1], world=World.objects.get(campaign=campaign, name=names[-1]))


def make_deals(by: Caller, gm: User, players: Players) -> None:
    """A wager that was paid, and an offer that waits."""
    first, second, *_ = players
    richer, poorer = sorted(Force.objects.filter(pk__in=(first.pk, second.pk)), key=lambda force: -force.wp)
    asked = pay_force(by(players[richer][0]), force=richer, to=poorer, amount=10, reason="A wager on the last drop")
    approve(by(gm), approval=Approval.objects.get(pk=asked.answer["request"]))
    offer_unit(by(players[second][0]), unit=_units(second)[-1], to=first, price=150)
