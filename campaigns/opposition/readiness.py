"""What tables still lack of their enemy, for whoever plans a game night."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from campaigns.battles.models import Battle, Deployment
from campaigns.core.models import Member
from campaigns.miniatures.selectors import Shelves
from campaigns.opposition.models import Muster, NpcUnit
from campaigns.opposition.packing import pack
from campaigns.opposition.sight import musters_seen
from campaigns.opposition.strength import fielded
from rules.names import count

ENEMY, MINIATURES = "enemy", "miniatures"


class Lack(NamedTuple):
    what: str
    words: str
    path: str


def _models_lacking(battles: list[Battle], member: Member | None) -> dict[UUID, int]:
    """By fight."""
    fights = {battle.fight_id for battle in battles}
    units, deployed = defaultdict(list), defaultdict(list)
    seen = NpcUnit.objects.filter(muster__in=musters_seen(member).filter(battle__in=fights), benched=False)
    for unit in seen.select_related("muster").defer("build", "marks", "origin").order_by("-muster__side", "number"):
        units[unit.battle_id].append(unit)
    if not units:
        return {}
    fighting = Battle.objects.filter(Q(pk__in=fights) | Q(lead__in=fights))
    there = Deployment.objects.filter(battle__in=fighting, open=True)
    for each in there.select_related("unit", "battle").only(
        "unit_name", "unit__chassis", "unit__owner", "battle__lead"
    ):
        deployed[each.battle.fight_id].append(each)
    shelves = Shelves(member.campaign if member else battles[0].campaign)
    return {fight: pack(shelves, own, fielded(deployed[fight])).lacking for fight, own in units.items()}


def lacks(battles: Collection[Battle], member: Member | None) -> dict[UUID, list[Lack]]:
    """For each of these battles of one campaign, by id. A hidden force lacks miniatures only to those who see it."""
    found: dict[UUID, list[Lack]] = {battle.pk: [] for battle in battles}
    coming = [battle for battle in battles if battle.status in Battle.UNREPORTED and not battle.opponent_id]
    musters = Muster.objects.filter(battle__in={battle.fight_id for battle in coming}, side=Muster.Side.OPPOSING)
    prepared, lacking = set(musters.values_list("battle", flat=True)), _models_lacking(coming, member)
    for battle in coming:
        if battle.fight_id not in prepared:
            found[battle.pk].append(Lack(ENEMY, "No enemy is prepared.", battle.url("opposition")))
        if number := lacking.get(battle.fight_id):
            words = f"Nobody has listed a miniature for {count(number, 'unit')}."
            found[battle.pk].append(Lack(MINIATURES, words, battle.url("opposition_packing")))
    return found
