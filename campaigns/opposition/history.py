"""What has become of a named enemy. It is read from the confirmed reports of its battles and never stored, so undoing
or correcting one of them needs no step here."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db.models import Q

from campaigns.battles.models import Battle, Deployment
from campaigns.battles.report import Holder, Loss, Report
from campaigns.core.models import Campaign, Force
from campaigns.core.versions import kept
from campaigns.opposition.models import Muster, NamedEnemy, NpcUnit
from campaigns.roster.marks import fitted, layout_for
from rules.chaos.crews import DEADLY_WOUNDS
from rules.ruleset import Ruleset
from rules.sheets.state import Marks
from rules.units import OUT_OF_ACTION, TROOPS, Damage, worst


@dataclass(frozen=True)
class Veteran:
    """A unit that has fought for the enemy, as its last battle left it. `fate` is empty for a survivor."""

    unit: NpcUnit
    battle: Battle
    battles: int
    damage: Damage
    casualties: int
    marks: dict[str, Any]
    fate: str
    crew_killed: bool

    @property
    def identity(self) -> UUID:
        return self.unit.first_id or self.unit.pk

    @property
    def ready(self) -> bool:
        return not self.fate and self.damage not in OUT_OF_ACTION

    @property
    def needs_repair(self) -> bool:
        return not self.fate and (self.damage != Damage.NONE or bool(self.casualties or self.marks))

    @property
    def state(self) -> dict[str, Any]:
        """The fields that it comes to its next battle with."""
        return {"damage": str(self.damage), "casualties": self.casualties, "marks": self.marks}


@dataclass
class Record:
    """Against one force. `won` and `lost` go by who held the field; `kills` and `losses` are the enemy's."""

    force: Force
    battles: list[Battle] = field(default_factory=list)
    won: int = 0
    lost: int = 0
    kills: int = 0
    losses: int = 0

    @property
    def drawn(self) -> int:
        return len(self.battles) - self.won - self.lost


@dataclass
class History:
    """`leader` is the unit that its commander last rode."""

    enemy: NamedEnemy
    veterans: list[Veteran] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    fought: list[Battle] = field(default_factory=list)
    underway: list[Battle] = field(default_factory=list)
    leader: Veteran | None = None

    @property
    def survivors(self) -> list[Veteran]:
        return sorted((each for each in self.veterans if not each.fate), key=lambda each: each is not self.commander)

    @property
    def fallen(self) -> list[Veteran]:
        return [each for each in self.veterans if each.fate]

    @property
    def commander_killed(self) -> bool:
        """Until a GM names a successor."""
        return bool(self.leader and self.leader.crew_killed and self.leader.unit.pilot == self.enemy.commander)

    @property
    def commander(self) -> Veteran | None:
        """The last unit of whoever leads it now, whether or not that unit survived."""
        return self.leader if self.enemy.commander and self.leader and not self.leader.crew_killed else None

    @property
    def needs_repair(self) -> list[Veteran]:
        return [each for each in self.veterans if each.needs_repair]


@dataclass
class _Outcome:
    """What the reports of one fight say of the enemy's units, by id. Forces side by side report the same losses."""

    losses: dict[str, Loss] = field(default_factory=dict)
    killed: set[str] = field(default_factory=set)
    captors: dict[str, Force] = field(default_factory=dict)

    def read(self, battle: Battle, report: Report) -> set[str]:
        """Gives the units that this force killed or captured."""
        captured = {each["foe"] for each in battle.report["captures"] if "foe" in each}
        killed = {victim.foe for victim in report.victims}
        self.losses |= {loss.foe: loss for loss in report.losses}
        self.killed |= killed
        self.captors |= dict.fromkeys(captured, battle.force)
        return killed | captured


def _after(rules: Ruleset, unit: NpcUnit, battle: Battle, outcome: _Outcome, battles: int) -> Veteran:
    key = str(unit.pk)
    loss = outcome.losses.get(key, Loss(key, unit.name))
    damage, casualties = worst(Damage(unit.damage), Damage(loss.damage)), unit.casualties + loss.casualties
    crew_killed, troops = loss.wounds >= DEADLY_WOUNDS, unit.kind in TROOPS
    if key in outcome.captors:
        fate = f"Captured by {outcome.captors[key]}"
    elif damage == Damage.DESTROYED or key in outcome.killed or (troops and 0 < unit.troopers <= casualties):
        fate = "Wiped out" if troops else "Destroyed"
    else:
        fate = "Crew killed" if crew_killed else ""
    # An enemy rearms and heals between battles.
    if marks := dict(loss.sheet) or unit.marks:
        marks = fitted(rules, layout_for(unit), Marks.from_json(marks), damage).rearmed().to_json()
    if unit.repaired and not fate:
        damage, casualties, marks = Damage.NONE, 0, {}
    return Veteran(unit, battle, battles, damage, casualties, marks, fate, crew_killed)


def _tally(record: Record, battle: Battle, report: Report, lost_units: set[str]) -> None:
    record.battles.append(battle)
    record.won += report.holder == Holder.ENEMY
    record.lost += report.holder == Holder.US
    record.kills += len(lost_units | {unit for unit, row in report.rows.items() if row.damage == Damage.DESTROYED})


def histories(enemies: list[NamedEnemy]) -> list[History]:
    """Of one campaign, in a fixed number of queries. Of a force that was never revealed, only the result counts."""
    musters = list(Muster.objects.filter(enemy__in=enemies))
    fights = [muster.battle_id for muster in musters]
    battles: dict[UUID, list[Battle]] = defaultdict(list)
    for battle in Battle.objects.filter(Q(pk__in=fights) | Q(lead__in=fights), opponent=None).select_related("force"):
        battles[battle.fight_id].append(battle)
    lost: dict[UUID, set[str]] = defaultdict(set)
    ended = Deployment.objects.filter(battle__in=[each for fight in battles.values() for each in fight], unit_lost=True)
    for battle_id, unit_id in ended.values_list("battle", "unit"):
        lost[battle_id].add(str(unit_id))
    units: dict[UUID, list[NpcUnit]] = defaultdict(list)
    for unit in NpcUnit.objects.filter(muster__in=[each for each in musters if each.revealed], benched=False):
        units[unit.muster_id].append(unit)
    return [
        _history(
            enemies[0].campaign.rules,
            enemy,
            [(battles[each.battle_id], units[each.pk]) for each in musters if each.enemy_id == enemy.pk],
            lost,
        )
        for enemy in enemies
    ]


def _history(
    rules: Ruleset, enemy: NamedEnemy, fights: list[tuple[list[Battle], list[NpcUnit]]], lost: dict[UUID, set[str]]
) -> History:
    history, records, veterans = History(enemy), dict[UUID, Record](), dict[UUID, Veteran]()
    for battles, units in fights:
        history.underway += [each for each in battles if each.status in Battle.OPEN][:1]
        if not (settled := [each for each in battles if each.status == Battle.Status.SETTLED]):
            continue
        history.fought += settled
        outcome, credited = _Outcome(), set[str]()
        for battle in settled:
            report, record = Report.from_json(battle.report), records.setdefault(battle.force_id, Record(battle.force))
            _tally(record, battle, report, lost[battle.pk])
            own = outcome.read(battle, report) - credited
            record.losses += len(own)
            credited |= own
        for unit in units:
            earlier = veterans.get(unit.first_id or unit.pk)
            veteran = _after(rules, unit, settled[0], outcome, earlier.battles + 1 if earlier else 1)
            # A loss that no unit was credited with counts for the force that took the track.
            records[settled[0].force_id].losses += bool(veteran.fate) and str(unit.pk) not in credited
            if not unit.extra or unit.first_id or unit.pilot:
                veterans[veteran.identity] = veteran
            if unit.pilot or (history.leader and earlier is history.leader):
                history.leader = veteran
    history.veterans, history.records = list(veterans.values()), list(records.values())
    return history


def history_of(enemy: NamedEnemy) -> History:
    return histories([enemy])[0]


def ready_survivors(campaign: Campaign, enemy: NamedEnemy) -> dict[UUID, dict[str, Any]]:
    """For a page: the `state` of each survivor that could fight again, by its `identity`."""

    def read() -> dict[UUID, dict[str, Any]]:
        return {each.identity: each.state for each in history_of(enemy).veterans if each.ready}

    return kept(campaign, f"opposition.survivors.{enemy.pk}", (Muster, NpcUnit, Battle, Deployment, Force), read)
