"""The record sheets of each side of a battle."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from uuid import UUID

from campaigns.battles.models import Battle, Deployment
from campaigns.catalogue.lookup import designs_called
from campaigns.contracts.models import Contract
from campaigns.contracts.selectors import contracts_seen
from campaigns.core.models import Force, Member
from campaigns.opposition.models import NpcUnit
from campaigns.opposition.selectors import units_seen
from campaigns.roster.lances.selectors import grouped
from campaigns.roster.marks import layout_for, marks_on
from campaigns.sheets.record import RecordSheet, Warrior, unit_sheet


@dataclass
class Side:
    """`key` is a force's id, or a generated force's side."""

    key: str
    name: str
    sheets: list[RecordSheet] = field(default_factory=list)
    hidden: bool = False


def _deployed(battle: Battle) -> Iterator[Side]:
    rows = Deployment.objects.filter(battle__in=battle.in_the_fight(), open=True)
    crews = {each.unit: each.crew for each in rows.select_related("unit__force", "unit__lance", "crew")}
    for force in dict.fromkeys(unit.force for unit in crews):
        units = [unit for unit in crews if unit.force == force]
        lances = sorted({unit.lance for unit in units if unit.lance}, key=lambda lance: lance.created_at)
        ordered = (unit for group in grouped(lances, units) for unit in group.units)
        yield Side(str(force.pk), force.name, [unit_sheet(unit, crews[unit], force.name) for unit in ordered])


def _lent(battle: Battle, member: Member) -> Iterator[tuple[Force, RecordSheet]]:
    """A contract's borrowed and support units. Its battle starts only once both lists are revealed."""
    found = contracts_seen(member, Contract.objects.filter(battle=battle)) if battle.opponent_id else []
    lines = [(side.party.force, line) for each in found for side in each.sides for line in side.lines if not line["id"]]
    designs = designs_called(member.campaign, [line["name"] for _, line in lines], build=True) if lines else {}
    for force, line in lines:
        if design := designs.get(line["name"]):
            warrior = Warrior("", line["gunnery"], line["piloting"], post=line["who"])
            yield force, RecordSheet(design, design.name, force.name, warrior)


def _generated(unit: NpcUnit) -> RecordSheet:
    posting = str(unit.muster) + ("" if unit.muster.revealed else " (hidden)")
    warrior = Warrior(unit.pilot, unit.gunnery, unit.piloting)
    marks = marks_on(unit, unit.marks, unit.casualties)
    return RecordSheet(unit, str(unit), posting, warrior, marks, unit.damage)


def sides_of(battle: Battle, member: Member, *, hidden: bool = True) -> list[Side]:
    """Each force in the battle's fight, each generated force that is revealed, and the `hidden` ones that this member
    may see."""
    sides = {side.key: side for side in _deployed(battle)}
    for force, sheet in _lent(battle, member):
        sides.setdefault(str(force.pk), Side(str(force.pk), force.name)).sheets.append(sheet)
    for unit in units_seen(battle, member if hidden else None).defer("origin"):
        muster = unit.muster
        sides.setdefault(muster.side, Side(muster.side, str(muster), hidden=not muster.revealed))
        sides[muster.side].sheets.append(_generated(unit))
    return list(sides.values())


def without_sheets(battles: Sequence[Battle]) -> dict[UUID, list[str]]:
    """For each battle, the names of its deployed units, and of its fight's revealed ones, that have no record sheet."""
    deployed = Deployment.objects.filter(battle__in=battles, open=True).select_related("unit")
    fights = {battle.fight_id for battle in battles}
    revealed = NpcUnit.objects.filter(battle__in=fights, benched=False, muster__revealed=True, muster__retired=False)
    own = [(each.battle_id, str(each.unit)) for each in deployed if not layout_for(each.unit)]
    others = [(unit.battle_id, str(unit)) for unit in revealed if not layout_for(unit)]
    return {
        battle.pk: [name for pk, name in own if pk == battle.pk]
        + [name for pk, name in others if pk == battle.fight_id]
        for battle in battles
    }
