"""Reads of generated forces. Every page and export goes through these, which apply the one rule on who sees what."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from uuid import UUID

from django.db.models import QuerySet

from campaigns.battles.foes import Foe
from campaigns.battles.models import Battle, Deployment
from campaigns.core.models import Member
from campaigns.core.prepared import prepared
from campaigns.opposition.fight import Fight
from campaigns.opposition.models import Muster, NpcUnit
from rules.chaos.tracks import mapsheets
from rules.ruleset import Ruleset
from rules.units import TROOPS
from rules.working import Mark, Worked


def units_seen(battle: Battle, member: Member | None) -> QuerySet[NpcUnit]:
    """The opposing and then the allied units of the battle's fight, each with its `muster`.

    A GM sees them all. Anyone else sees only a revealed force, and so does None, which suits whatever several people
    share.
    """
    return _units_in(battle.fight_id, hidden_too=bool(member and member.is_gm))


def _units_in(fight_id: UUID, *, hidden_too: bool) -> QuerySet[NpcUnit]:
    units = NpcUnit.objects.filter(battle=fight_id, benched=False, muster__retired=False)
    if not hidden_too:
        units = units.filter(muster__revealed=True)
    return units.select_related("muster").order_by("-muster__side", "number")


@prepared
def _revealed_enemies(fight_id: UUID) -> QuerySet[NpcUnit]:
    return _units_in(fight_id, hidden_too=False).filter(muster__side=Muster.Side.OPPOSING).select_related("design")


def foes(battle: Battle) -> list[Foe]:
    units = _revealed_enemies(battle.fight_id)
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
        bv = Worked("Battle Value with these crews", "BV")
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

    def mapsheets(self, rules: Ruleset) -> Worked | None:
        """An exact count, once every side is in view."""
        if self.hidden or self.lacking or not self.shown:
            return None
        kinds = list(Deployment.objects.filter(battle__in=self.fight.battles).values_list("unit__kind", flat=True))
        kinds += [unit.kind for each in self.shown for unit in each.units]
        troops = sum(kind in TROOPS for kind in kinds)
        return mapsheets(rules, units=len(kinds) - troops, infantry=troops)

    @property
    def undeployed(self) -> list[str]:
        return [battle.force.name for battle in self.fight.battles if battle.status == Battle.Status.DEPLOYING]


def scene_of(battle: Battle, member: Member, fight: Fight | None = None) -> Scene:
    fight = fight or Fight.of(battle)
    musters = list(Muster.objects.filter(battle=battle.fight_id).order_by("-side"))
    seen = [muster for muster in musters if muster.revealed or member.is_gm]
    units = list(units_seen(battle, member)) if seen else []
    return Scene(
        fight,
        [Shown(each, [unit for unit in units if unit.muster_id == each.pk], fight.budget(each.side)) for each in seen],
        [str(muster) for muster in musters if muster not in seen],
        [side for side in fight.sides if side not in {muster.side for muster in musters}],
    )
