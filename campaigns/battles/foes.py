"""The sides that no player runs: what an engagement says of them, and their units as a report names them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from campaigns.battles.models import Battle
from campaigns.battles.report import Report, Sheet
from campaigns.catalogue.models import Design, Figures
from campaigns.core.features import provided
from campaigns.core.models import Member
from rules.chaos.crews import DEADLY_WOUNDS
from rules.chaos.extras import ExtraUnit
from rules.names import count
from rules.refusal import Refusal
from rules.units import WEIGHED, Damage

FOE_FIELD = re.compile(r"foe-(?P<id>[0-9a-f-]{36})-(?P<part>\w+)")


@dataclass(frozen=True)
class OtherSides:
    """Whatever is left empty is chosen when the forces are generated."""

    opposing_faction: str = ""
    opposing_quality: str = ""
    opposing_rating: str = ""
    allied_faction: str = ""
    extras: tuple[ExtraUnit, ...] = ()
    allied_quality: str = ""


@dataclass(frozen=True)
class Foe:
    """A revealed unit of the opposing force."""

    id: str
    number: int
    # As they were when it was generated, which its record sheet is drawn from.
    figures: Figures
    # Only a capture needs its design.
    read_design: Callable[[], Design] = field(compare=False)
    # As it came to the battle: a platoon's or squad's troopers, and the damage of an enemy that has fought before.
    strength: int = 0
    damage: str = Damage.NONE
    sheet: Sheet = field(default_factory=dict, compare=False)

    def __str__(self) -> str:
        return f"#{self.number} {self.name}"

    @property
    def name(self) -> str:
        return self.figures.name

    @property
    def kind(self) -> str:
        return self.figures.kind

    @property
    def design(self) -> Design:
        return self.read_design()

    @property
    def counts_as_kill(self) -> bool:
        return self.kind in WEIGHED


@dataclass(frozen=True)
class FoeSource:
    """A feature provides one if it fields the sides that no player runs."""

    foes: Callable[[Battle], list[Foe]]
    # The kind of each of their units, if the member can see every side that the battle calls for. None is everyone.
    kinds: Callable[[Battle, Member | None], list[str] | None]
    # The member who plays the enemy, if one does.
    commander: Callable[[Battle], Member | None] = lambda _: None


def foes_of(battle: Battle) -> list[Foe]:
    return [] if battle.opponent_id else [foe for source in provided(FoeSource) for foe in source.foes(battle)]


def commands_the_enemy(member: Member, battle: Battle) -> bool:
    return not battle.opponent_id and any(source.commander(battle) == member for source in provided(FoeSource))


def claimed_by_others(battle: Battle) -> dict[str, str]:
    """For each foe that a force fighting beside this one has been credited with, that force's name.

    The keys are those of the report's form, such as `foe-<id>-by`."""
    claimed: dict[str, str] = {}
    beside = battle.in_the_fight().filter(status=Battle.Status.SETTLED).exclude(pk=battle.pk)
    for force, filed in beside.values_list("force__name", "report"):
        claimed |= {killer_field(victim["foe"]): force for victim in filed.get("victims", ())}
        claimed |= {taken_field(each["foe"]): force for each in filed.get("captures", ()) if "foe" in each}
    return claimed


def killer_field(foe_id: str) -> str:
    return f"foe-{foe_id}-by"


def taken_field(foe_id: str) -> str:
    return f"foe-{foe_id}-taken"


def loss_field(foe_id: str, part: str = "damage") -> str:
    """`part` is a field of a `Loss`."""
    return f"foe-{foe_id}-{part}"


def owner_field(capture_field: str) -> str:
    """The field that says whose a capture is, from the one that names it: `capture-0` or `foe-<id>-taken`."""
    return f"{capture_field.removesuffix('-taken')}-owner"


def check_foes(battle: Battle, report: Report) -> None:
    """Each foe that the report names is in the fight, falls once, and is captured once."""
    captured = [capture for capture in report.captures if capture.foe]
    if not (report.victims or captured or report.losses):
        return
    foes, claimed = {foe.id: foe for foe in foes_of(battle)}, claimed_by_others(battle)
    named = [(victim.foe, killer_field(victim.foe), "kill") for victim in report.victims]
    named += [(capture.foe, taken_field(capture.foe), "capture") for capture in captured]
    named += [(loss.foe, loss_field(loss.foe), "loss") for loss in report.losses]
    seen = set()
    for foe_id, name, deed in named:
        if foe_id not in foes:
            raise Refusal("The report names an enemy unit that is not in this battle.")
        if name in seen:
            raise Refusal(f"The report claims the {deed} of {foes[foe_id]} twice.", field=name)
        if name in claimed:
            raise Refusal(f"{claimed[name]} has already been credited with the {deed} of {foes[foe_id]}.", field=name)
        seen.add(name)
    for loss in report.losses:
        foe = foes[loss.foe]
        if loss.damage not in list(Damage) or not 0 <= loss.wounds <= DEADLY_WOUNDS or loss.casualties < 0:
            raise Refusal(f"The report gives {foe} a state that no unit can be in.", field=loss_field(foe.id))
        if foe.strength and loss.casualties > foe.strength:
            raise Refusal(f"{foe} had only {count(foe.strength, 'trooper')}.", field=loss_field(foe.id, "casualties"))
    for victim in report.victims:
        name, row = killer_field(victim.foe), report.rows.get(victim.by)
        if not foes[victim.foe].counts_as_kill:
            raise Refusal("Only 'Mechs, fighters and vehicles count as kills.", field=name)
        if row is None or row.kills < sum(other.by == victim.by for other in report.victims):
            raise Refusal("A unit is credited with more enemies than it has kills.", field=name)
