"""A report in a few lines: for the other side to check against the table, and for a force that fought beside."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from uuid import UUID

from campaigns.battles.engagement import Terms
from campaigns.battles.foes import foes_of
from campaigns.battles.joint import part_of
from campaigns.battles.models import Battle, Deployment
from campaigns.battles.report import Fate, Report, UnitReport
from campaigns.battles.unit_fields import FATES
from rules.chaos.crews import DEADLY_WOUNDS
from rules.names import count, upper_first
from rules.units import Damage

Claim = tuple[str, str]
Deployed = tuple[UUID, str, str]


def _describe(row: UnitReport) -> list[str]:
    damage = f"{row.damage} damage" if row.damage in (Damage.MINOR, Damage.HEAVY) else row.damage
    parts = [
        (row.damage != Damage.NONE, damage),
        (row.fate != Fate.USUAL, dict(FATES)[Fate(row.fate)].lower()),
        (row.wounds, "crew killed" if row.wounds >= DEADLY_WOUNDS else count(row.wounds, "wound")),
        (row.casualties, f"{count(row.casualties, 'trooper')} lost"),
        (row.kills, count(row.kills, "kill")),
    ]
    return [words for applies, words in parts if applies]


def _own_claims(report: Report, deployed: Iterable[Deployed]) -> Iterator[Claim]:
    """Units that came to no harm and made no kill are left out."""
    for unit_id, unit, crew in deployed:
        if parts := _describe(report.rows.get(str(unit_id), UnitReport())):
            yield f"{unit} ({crew})", upper_first(", ".join(parts))


def _enemy_claims(battle: Battle, report: Report, deployed: Iterable[Deployed]) -> Iterator[Claim]:
    names, captures = {str(unit_id): unit for unit_id, unit, _ in deployed}, battle.report["captures"]
    losses, killers = {loss.foe: loss for loss in report.losses}, {each.foe: each.by for each in report.victims}
    for foe in foes_of(battle):
        loss = losses.get(foe.id)
        parts = _describe(UnitReport(loss.damage, wounds=loss.wounds, casualties=loss.casualties)) if loss else []
        parts += [f"killed by {names[killers[foe.id]]}"] if killers.get(foe.id) in names else []
        parts += ["captured"] * any(each.get("foe") == foe.id for each in captures)
        if parts:
            yield f"Enemy {foe}", upper_first(", ".join(parts))
    yield from ((f"Enemy {each['design']}", "Captured") for each in captures if "foe" not in each)


def claims_of(battle: Battle, terms: Terms) -> list[Claim]:
    """Each subject of a filed report, and what is said of it."""
    report = Report.from_json(battle.report)
    deployed = list(battle.deployments.values_list("unit", "unit_name", "crew_name"))
    claims = [*_own_claims(report, deployed), *_enemy_claims(battle, report, deployed)]
    for extra in terms.extras:
        if answer := report.extras.get(extra.name):
            number = f"{answer:,}" if extra.most or extra.award else "Yes"
            claims.append((extra.label, dict(enumerate(extra.choices)).get(answer, number)))
    return claims


@dataclass(frozen=True)
class OtherPart:
    """What a force that fought beside the reader's has entered so far."""

    battle: Battle
    claims: list[Claim]

    @property
    def state(self) -> str:
        if self.battle.status not in Battle.REPORTED:
            return "Not filed yet"
        return "Confirmed" if self.battle.status == Battle.Status.SETTLED else self.battle.get_status_display()


def other_parts(battle: Battle) -> list[OtherPart]:
    if battle.opponent_id:
        return []
    fighting = battle.in_the_fight().prefetch_related("force").exclude(pk=battle.pk)
    if not (others := [each for each in fighting if each.status != Battle.Status.DEPLOYING]):
        return []
    rows = list(Deployment.objects.filter(battle__in=others).values_list("battle", "unit", "unit_name", "crew_name"))
    foes, parts = {foe.id: foe for foe in foes_of(battle)}, []
    for other in others:
        deployed = [(unit, name, crew) for pk, unit, name, crew in rows if pk == other.pk]
        report, names = part_of(other, (each[0] for each in deployed)), {str(pk): name for pk, name, _ in deployed}
        named = (each for each in report.victims if each.foe in foes and each.by in names)
        kills = [(f"Enemy {foes[each.foe]}", f"Killed by {names[each.by]}") for each in named]
        parts.append(OtherPart(other, [*_own_claims(report, deployed), *kills]))
    return parts
