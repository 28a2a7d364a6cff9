"""The part of the report form that says what became of each deployed unit and its crew."""

from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import Any

from django import forms

from campaigns.battles.models import Deployment
from campaigns.battles.report import Fate
from campaigns.core.fields import TonsField, WholeField
from campaigns.roster.models import Unit
from rules.chaos.crews import DEADLY_WOUNDS
from rules.names import choices, name_of
from rules.units import Damage, Kind, RulesLevel

DAMAGE = [("", "None"), *choices(list(Damage)[1:])]
FATES = [
    (Fate.USUAL, "As usual"),
    (Fate.IMMOBILE, "Left immobile"),
    (Fate.RECOVERED, "Dragged clear"),
    (Fate.LOST, "Lost for good"),
]
# A unit's field that holds the tons of ammunition that someone has said are right, although they look too many.
AMMO_CHECKED = "ammo_checked"


@lru_cache(maxsize=256)
def shared_field(kind: type[forms.Field], label: str, **options: Any) -> forms.Field:
    """Most rows ask the same things, and nothing changes an optional field, so one serves them all."""
    return kind(label=label, required=False, **options)


def choice_field(label: str, options: Iterable[tuple[str, str]]) -> forms.Field:
    return shared_field(forms.ChoiceField, label, choices=tuple(options))


def _count(label: str, most: int) -> forms.Field:
    return shared_field(WholeField, label, max_value=most)


def unit_fields(
    deployment: Deployment, platoons: list[Deployment], *, gm: bool, ask_wounds: bool
) -> tuple[dict[str, forms.Field], dict[str, forms.Field]]:
    """The fields that most battles need for this unit, and those that few do."""
    unit, crew = deployment.unit, deployment.crew
    usual: dict[str, forms.Field] = {}
    rare: dict[str, forms.Field] = {}
    if unit.troops:
        usual["casualties"] = _count("Troopers lost", unit.strength)
    else:
        hurt = [(str(wounds), str(wounds)) for wounds in range(1, DEADLY_WOUNDS)] if crew.piloted else [("1", "Hurt")]
        usual["damage"] = choice_field("Damage", DAMAGE)
        unhurt = [("", "Choose…"), ("0", "None")] if ask_wounds else [("", "None")]
        usual["wounds"] = choice_field("Wounds", [*unhurt, *hurt, (str(DEADLY_WOUNDS), "Killed")])
        rare["fate"] = choice_field("Fate", FATES)
    if unit.kind == Kind.BATTLE_ARMOR:
        usual["damaged_suits"] = _count("Suits damaged", unit.strength)
    usual["kills"] = _count("Kills", 99)
    if crew.edge:
        usual["edge"] = _count(f"Edge spent, of {crew.edge}", crew.edge)
    if "paramedics" in crew.specializations:
        usual["treats"] = choice_field(
            "Paramedics treat", [("", "Worst hit"), *((str(p.unit_id), p.crew_name) for p in platoons)]
        )
    if unit.kind != Kind.INFANTRY or "artillerists" in crew.specializations:
        likely = RulesLevel.INTRODUCTORY if unit.rules_level == RulesLevel.INTRODUCTORY else RulesLevel.STANDARD
        for level in RulesLevel:
            label = f"{'Intro' if level == RulesLevel.INTRODUCTORY else name_of(level)} ammo, t"
            (usual if level == likely else rare)[f"ammo_{level}"] = shared_field(TonsField, label, max_value=9999)
    if unit.kind != Kind.INFANTRY:
        rare["damaged_items"] = _count("Experimental items hit", 99)
    if gm:
        rare["bonus_xp"] = _count("Extra XP from the GM", 99)
    return usual, rare


def awaited_key(unit_id: object) -> str:
    """Under this key, a draft says why the unit's row is not known yet. Only its own side can file meanwhile."""
    return f"awaited-{unit_id}"


def asked_key(unit_id: object) -> str:
    """Under this key, a draft says why the unit's wounds must be answered."""
    return f"asked-{unit_id}"


def likely_ammo(unit: Unit) -> Decimal:
    """Hardly any design carries more than a quarter of its weight in ammunition."""
    return max(Decimal(unit.tons) / 4, Decimal(3))
