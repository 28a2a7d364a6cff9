"""Reads of generated forces. Every page and export goes through these, which apply the one rule on who sees what."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from django.db.models import QuerySet

from campaigns.battles.foes import Foe
from campaigns.battles.models import Battle
from campaigns.core.models import Member
from campaigns.opposition.fight import Fight
from campaigns.opposition.models import Muster, NpcUnit
from campaigns.opposition.sight import commanders, musters_seen
from rules.working import Mark, Worked


def units_seen(battle: Battle, member: Member | None) -> QuerySet[NpcUnit]:
    """The opposing and then the allied units of the battle's fight, each with its `muster`.

    None sees only a revealed force, which suits whatever several people share.
    """
    units = NpcUnit.objects.filter(muster__in=musters_seen(member).filter(battle=battle.fight_id), benched=False)
    return units.select_related("muster__enemy").order_by("-muster__side", "number")


def commander_of(battle: Battle) -> Member | None:
    """The member who plays the enemy of the battle's fight."""
    found = commanders().filter(battle=battle.fight_id).select_related("member")
    return next((each.member for each in found), None)


def foes(battle: Battle) -> list[Foe]:
    units = units_seen(battle, None).filter(muster__side=Muster.Side.OPPOSING).select_related("design")
    return [Foe(str(unit.pk), unit.number, unit.name, unit.kind, unit.design) for unit in units]


@dataclass
class Shown:
    """A muster that the viewer may see. `due` is what the deployment calls for now."""

    muster: Muster
    units: list[NpcUnit]
    due: Worked

    @property
    def stale(self) -> bool:
        return self.due.whole != self.muster.budget

    @cached_property
    def spent(self) -> Worked:
        spent = Worked("Spent", "FP")
        for unit in self.units:
            if unit.extra:
                spent = spent.note(f"{unit}: on top of the FP", Mark.PRINTED)
            else:
                spent = spent.plus(f"{unit}, {unit.sort}", Fraction(unit.fp))
        return spent

    @property
    def unspent(self) -> Fraction:
        return self.due.value - self.spent.value

    @property
    def overspent(self) -> Fraction:
        return -self.unspent

    @cached_property
    def bv(self) -> Worked:
        bv = Worked("Adjusted BV", "BV")
        for unit in self.units:
            crewed = unit.crewed_bv
            bv = (
                bv.note(f"{unit}: unknown")
                if crewed is None
                else bv.plus(f"{unit}: {unit.bv:,} at {unit.skills}", crewed)
            )
        return bv

    @property
    def figures(self) -> list[Worked]:
        return [self.due.titled("Called for"), self.spent, self.bv]


@dataclass
class Scene:
    """A fight's other sides, as one member may see them. Of a hidden force, that is only its side's name."""

    fight: Fight
    shown: list[Shown]
    hidden: list[str]
    lacking: list[str]

    @property
    def open(self) -> bool:
        return not self.fight.bar_to_changes

    @property
    def empty(self) -> bool:
        return not (self.shown or self.hidden)

    @property
    def undeployed(self) -> list[str]:
        return [battle.force.name for battle in self.fight.battles if battle.status == Battle.Status.DEPLOYING]


def scene_of(battle: Battle, member: Member | None, fight: Fight | None = None) -> Scene:
    fight = fight or Fight.of(battle)
    musters = list(Muster.objects.filter(battle=battle.fight_id).order_by("-side"))
    seen = [muster for muster in musters if muster.revealed or (member and member.is_gm)]
    units = list(units_seen(battle, member)) if seen else []
    return Scene(
        fight,
        [Shown(each, [unit for unit in units if unit.muster_id == each.pk], fight.budget(each.side)) for each in seen],
        [str(muster) for muster in musters if muster not in seen],
        [side for side in fight.sides if side not in {muster.side for muster in musters}],
    )


def kinds_in_view(battle: Battle, member: Member | None) -> list[str] | None:
    """The kind of every generated unit, once each side that the fight calls for is in view."""
    if not (kinds := list(units_seen(battle, member).values_list("kind", flat=True))):
        return None
    scene = scene_of(battle, member)
    return None if scene.hidden or scene.lacking else kinds
