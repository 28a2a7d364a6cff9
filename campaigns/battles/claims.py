"""A filed report in a few lines, for the other side to check against the table."""

from campaigns.battles.engagement import Terms
from campaigns.battles.models import Battle
from campaigns.battles.report import Fate, Report, UnitReport
from campaigns.battles.report_form import FATES
from rules.chaos.crews import DEADLY_WOUNDS
from rules.names import count, upper_first
from rules.units import Damage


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


def claims_of(battle: Battle, terms: Terms) -> list[tuple[str, str]]:
    """Each subject, and what is said of it. Units that came to no harm and made no kill are left out."""
    report, claims = Report.from_json(battle.report), []
    for unit_id, unit, crew in battle.deployments.values_list("unit", "unit_name", "crew_name"):
        if parts := _describe(report.rows.get(str(unit_id), UnitReport())):
            claims.append((f"{unit} ({crew})", upper_first(", ".join(parts))))
    for extra in terms.extras:
        if answer := report.extras.get(extra.name):
            number = f"{answer:,}" if extra.most or extra.award else "Yes"
            claims.append((extra.label, dict(enumerate(extra.choices)).get(answer, number)))
    return claims
