"""Reads of generated forces. Every page and export goes through these, which apply the one rule on who sees what."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet, prefetch_related_objects

from campaigns.battles.foes import Foe
from campaigns.battles.models import Battle
from campaigns.battles.size import mapsheets_for, set_mapsheets
from campaigns.catalogue.models import Design
from campaigns.core.models import Member
from campaigns.core.seals import forces_played
from campaigns.core.search import MOST_HITS, Hit, matching
from campaigns.opposition.fight import Fight
from campaigns.opposition.models import Muster, NamedEnemy, NpcUnit
from campaigns.opposition.rights import bar_to_changing
from campaigns.opposition.shown import Shown
from campaigns.opposition.sight import commanders, musters_seen, seen_by
from rules.working import Worked


def _units_of(musters: Iterable[Muster]) -> QuerySet[NpcUnit]:
    return NpcUnit.objects.filter(muster__in=musters, benched=False).order_by("-muster__side", "number")


def units_seen(battle: Battle, member: Member | None) -> QuerySet[NpcUnit]:
    """The opposing and then the allied units of the battle's fight, each with its `muster`.

    None sees only a revealed force, which suits whatever several people share.
    """
    return _units_of(musters_seen(member).filter(battle=battle.fight_id)).select_related("muster__enemy")


def commander_of(battle: Battle) -> Member | None:
    """The member who plays the enemy of the battle's fight."""
    found = commanders().filter(battle=battle.fight_id).select_related("member")
    return next((each.member for each in found), None)


def foes(battle: Battle) -> list[Foe]:
    units = list(_units_of(musters_seen(None).filter(battle=battle.fight_id, side=Muster.Side.OPPOSING)))

    def design_of(unit: NpcUnit) -> Design:
        prefetch_related_objects(units, "design")
        return unit.design

    return [
        Foe(str(unit.pk), unit.number, unit, partial(design_of, unit), unit.strength, unit.damage, unit.marks)
        for unit in units
    ]


@dataclass(frozen=True)
class Unseen:
    """All that anyone may know of a force that they do not see."""

    id: UUID
    side: str
    sealed: bool
    enemy: NamedEnemy | None
    owners: list[str]

    def __str__(self) -> str:
        return Muster.Side(self.side).label

    @property
    def allied(self) -> bool:
        return self.side == Muster.Side.ALLIED


@dataclass
class Scene:
    """A fight's other sides, as one member may see them."""

    fight: Fight
    shown: list[Shown]
    lacking: list[str]
    unseen: list[Unseen] = field(default_factory=list)
    commander: Member | None = None
    commanding: bool = False
    # Whether the viewer is a GM with a force in the fight, who has yet to generate its sides.
    playing: bool = False

    @property
    def hidden(self) -> list[str]:
        return [str(side) for side in self.unseen]

    @property
    def open(self) -> bool:
        return not self.fight.bar_to_changes

    @property
    def empty(self) -> bool:
        return not (self.shown or self.unseen)

    @property
    def undeployed(self) -> list[str]:
        return [battle.force.name for battle in self.fight.battles if battle.status == Battle.Status.DEPLOYING]

    @property
    def units(self) -> list[NpcUnit]:
        return [unit for shown in self.shown for unit in shown.units]

    @property
    def mapsheets(self) -> Worked | None:
        """As the track says, or else an exact count, once every side is in view."""
        fight = self.fight
        if sheets := set_mapsheets(fight.terms.limits):
            return sheets
        if self.unseen or self.lacking or not self.units or fight.awaits_deployment:
            return None
        own = [each.unit.kind for each in fight.deployments]
        return mapsheets_for(fight.rules, [*own, *(unit.kind for unit in self.units)])


def _musters_of(battle: Battle, seen: Q) -> QuerySet[Any]:
    """All of the fight's, each saying whether it is `seen`."""
    return Muster.objects.filter(battle=battle.fight_id).annotate(seen=ExpressionWrapper(seen, BooleanField()))


def scene_of(battle: Battle, member: Member | None, fight: Fight | None = None) -> Scene:
    fight = fight or Fight.of(battle)
    commander = commander_of(battle)
    commanding = member is not None and member == commander
    every = _musters_of(battle, seen_by(member, commanding=commanding)).select_related("enemy").order_by("-side")
    musters = {each: each.seen for each in every}
    units = list(_units_of([each for each, seen in musters.items() if seen]))
    lenders = Member.objects.filter(pk__in=[pk for each in musters for pk in each.owners])
    names = {str(each.pk): each.name for each in lenders}
    scene = Scene(fight, [], [side for side in fight.sides if side not in {each.side for each in musters}])
    scene.commander, scene.commanding = commander, commanding
    if member and member.is_gm and scene.lacking and scene.open:
        scene.playing = not forces_played(member).isdisjoint(each.force_id for each in fight.battles)
    for muster, seen in musters.items():
        owners = [name for pk, name in names.items() if pk in muster.owners]
        if seen:
            own = [unit for unit in units if unit.muster_id == muster.pk]
            for unit in own:
                unit.muster = muster
            changes = member is not None and not bar_to_changing(member, muster, commanding=commanding)
            scene.shown.append(Shown(muster, own, fight.budget(muster.side, muster.measure), fight, owners, changes))
        else:
            scene.unseen.append(Unseen(muster.pk, muster.side, muster.sealed, muster.enemy, owners))
    return scene


def kinds_in_view(battle: Battle, member: Member | None) -> list[str] | None:
    """The kind of every generated unit, once each side that the fight calls for is in view."""
    musters = list(_musters_of(battle, seen_by(member)).only("side"))
    if not musters or not all(each.seen for each in musters):
        return None
    if not {each.side for each in musters} >= {*Fight([battle]).sides}:
        return None
    return list(_units_of(musters).values_list("kind", flat=True)) or None


def find_enemies(member: Member, text: str) -> Iterator[Hit]:
    found = NamedEnemy.objects.filter(matching(text, "name", "commander"), campaign=member.campaign_id)
    for enemy in found[:MOST_HITS]:
        yield Hit("Enemies", enemy.name, enemy.commander or enemy.faction_name, enemy.path)
