"""The `.mul` lists of a force and of a battle's sides."""

from dataclasses import dataclass, replace
from uuid import UUID, uuid5

from campaigns.battles.models import Battle, Deployment
from campaigns.catalogue.lookup import designs_called
from campaigns.catalogue.models import Figures
from campaigns.contracts.models import Contract
from campaigns.contracts.selectors import contracts_seen
from campaigns.core.models import Campaign, Force, Member
from campaigns.formats.force_lists import Machine
from campaigns.formats.mul_writer import left_out
from campaigns.opposition.selectors import units_seen
from campaigns.roster.lances.selectors import leads
from campaigns.roster.marks import layout_for, marks_of, marks_on
from campaigns.roster.models import Crew, Unit
from campaigns.roster.selectors import roster_of
from rules.bv import piloting_column
from rules.names import listed
from rules.units import TROOPS, Damage, Kind

Entity = tuple[str, Machine]


@dataclass
class Export:
    key: str
    title: str
    entities: list[Entity]
    hidden: bool = False

    @property
    def omissions(self) -> list[str]:
        lines = (f"{unit.name}: {listed(missing)}" for _, unit in self.entities if (missing := left_out(unit)))
        return list(dict.fromkeys(lines))


def ids_of(pk: UUID, figures: Figures) -> list[str]:
    """MegaMek fields a Point's ProtoMechs one by one, so the others get ids that follow from the first's."""
    others = range(1, figures.troopers) if figures.kind == Kind.PROTOMECH else ()
    return [str(pk), *(str(uuid5(pk, str(place))) for place in others)]


def _entities(pk: UUID | None, figures: Figures, machine: Machine) -> list[Entity]:
    machine.kind, machine.troopers, machine.tons = Kind(figures.kind), figures.troopers, figures.tons
    if machine.crewed and machine.piloting is None:
        machine.piloting = piloting_column(figures.kind, figures.motive, machine.piloting)
    ids = ids_of(pk, figures) if pk else [""] * (figures.troopers if figures.kind == Kind.PROTOMECH else 1)
    first = replace(machine, id=ids[0])
    return [
        (figures.chassis, each)
        for each in (first, *(replace(first, id=id_, pilot_id="", commander=False, leads=False) for id_ in ids[1:]))
    ]


def _own(unit: Unit, crew: Crew | None, force: Force) -> list[Entity]:
    machine = Machine(unit.name, 0, nickname=unit.nickname, damage=Damage(unit.damage), crewed=crew is not None)
    machine.casualties = unit.casualties
    if unit.marks and not unit.troops:
        machine.layout, machine.marks = layout_for(unit), marks_of(unit)
    if unit.lance:
        machine.lance, machine.chain = unit.lance.name, (force.name, unit.lance.name)
    if crew:
        machine.rank, machine.leads = crew.rank, leads(crew, unit.lance)
        machine.pilot, machine.pilot_id, machine.wounds = crew.name, str(crew.pk), crew.wounds
        machine.gunnery, machine.piloting = crew.gunnery, crew.piloting
        machine.abilities, machine.edge = tuple(crew.abilities), crew.edge
        machine.callsign, machine.commander = crew.callsign, crew.commander
        machine.specializations = tuple(crew.specializations)
    return _entities(unit.pk, unit, machine)


def roster_export(campaign: Campaign, force: Force) -> Export:
    units = [unit for unit in roster_of(campaign.rules, force).everything if not unit.awaits]
    return Export("force", force.name, [entity for unit in units for entity in _own(unit, unit.crew, force)])


def _lent(battle: Battle, member: Member) -> dict[UUID, list[Entity]]:
    """Each side's borrowed and support units in a contract, as far as its seals let the member see them."""
    found = contracts_seen(member, Contract.objects.filter(battle=battle)) if battle.opponent_id else []
    lines = [(papers.party.force_id, line) for each in found for papers in each.sides for line in papers.lines]
    lines = [(force_id, line) for force_id, line in lines if not line["id"]]
    designs = designs_called(member.campaign, [line["name"] for _, line in lines]) if lines else {}
    lent: dict[UUID, list[Entity]] = {}
    for force_id, line in lines:
        machine = Machine(line["name"], 0, pilot=line["who"], gunnery=line["gunnery"], piloting=line["piloting"])
        design = designs.get(line["name"])
        lent.setdefault(force_id, []).extend(_entities(None, design, machine) if design else [("", machine)])
    return lent


def battle_exports(battle: Battle, member: Member) -> list[Export]:
    """One list for each force in the fight, and for each generated force that the member may see."""
    exports: dict[str, Export] = {}
    lent = _lent(battle, member)
    deployed = Deployment.objects.filter(battle__in=battle.in_the_fight(), open=True)
    for each in deployed.select_related("unit__force", "unit__lance", "crew"):
        key = str(each.unit.force_id)
        exports.setdefault(key, Export(key, each.unit.force.name, [])).entities += _own(
            each.unit, each.crew, each.unit.force
        )
    for force_id, entities in lent.items():
        force = battle.force if force_id == battle.force_id else battle.opponent
        exports.setdefault(str(force_id), Export(str(force_id), str(force), [])).entities += entities
    for npc in units_seen(battle, member):
        side = exports.setdefault(
            npc.muster.side, Export(npc.muster.side, str(npc.muster), [], not npc.muster.revealed)
        )
        pilot = f"{'Ally' if npc.muster.allied else 'Enemy'} {npc.number}"
        machine = Machine(npc.name, 0, pilot=npc.pilot or pilot, gunnery=npc.gunnery, piloting=npc.piloting)
        machine.damage, machine.casualties = Damage(npc.damage), npc.casualties
        if npc.marks and npc.kind not in TROOPS:
            machine.layout, machine.marks = layout_for(npc), marks_on(npc, npc.marks)
        side.entities += _entities(npc.pk, npc, machine)
    return list(exports.values())
