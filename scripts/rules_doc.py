"""Rewrites the tables of docs/rules.md from the `rules` package. Run it as `python -m scripts.rules_doc`."""

from pathlib import Path

from rules.chaos.availability import ROWS
from rules.factions import named
from rules.fortune.employers import ERAS, Era, Region
from rules.names import name_of
from rules.ruleset import Ruleset, default_ruleset

PAGE = Path(__file__).resolve().parents[1] / "docs" / "rules.md"
MARKER = "<!-- Everything below is written by `python -m scripts.rules_doc`. Edit rules/tables instead. -->"

# The rows whose keys do not read well as they stand.
LABELS = {
    **{f"availability.row.{row}": label for row, label in ROWS.items()},
    **{f"cp.skill.to_{level}": f"{level + 1} → {level}" for level in range(6)},
    "availability.modifier.inner_sphere": "Another Inner Sphere table",
    "availability.modifier.clan": "A Clan table",
    "availability.modifier.foreign_to_a_clan": "Any foreign table, for a Clan force",
    "availability.modifier.specific": "A specific unit",
    "fp.other.protomech": "Each ProtoMech",
    "cp.other.protomech": "Each ProtoMech",
    "hire.protomech": "Each ProtoMech pilot",
    "clause_points.bv_each": "Support BV for each point",
    "clause_points.faction_points_each": "Faction points for each point",
    "support.c3": "C3",
    "money.cbills_per_sp": "C-bills for each SP",
    "sale.none": "Undamaged",
    "switch.bonus_needs_objective": "Option bonuses need an objective met",
    "switch.no_weight_modifier_at_construction": "No weight modifier at construction",
    "track.units_per_mapsheet": "Units for each mapsheet",
    "track.refit_reward_share": "Share of the rewards on a refit track",
    "training.general.xp_per_cp": "XP for each CP",
    "training.general.sp_per_xp": "SP for each XP",
}


def table(rules: Ruleset, name: str) -> str:
    rows = (
        f"| {LABELS.get(f'{name}.{row}') or name_of(row)} | {figure} | {figure.mark} |"
        for row, figure in rules.table(name).items()
    )
    return "\n".join([f"### {rules.titles[name]}", "", "| Row | Value | Mark |", "|---|--:|---|", *rows])


def employer_tables(era: Era) -> str:
    columns = zip(*(era.employers[region] for region in Region), strict=True)
    employers = (f"| {roll} | {' | '.join(map(named, row))} |" for roll, row in enumerate(columns, 2))
    targets = (f"| {' | '.join(map(named, (key, *row)))} |" for key, row in era.targets.items())
    return "\n".join(
        [
            *(f"### Employers, about {era.year} (ours)", ""),
            *("| 2d6 | Inner Sphere | Periphery |", "|--:|---|---|", *employers, ""),
            *(f"### Targets by 1d6, about {era.year} (ours)", ""),
            *("| Employer | 1 | 2 | 3 | 4 | 5 | 6 |", "|---|---|---|---|---|---|---|", *targets),
        ]
    )


def refreshed(page: str, rules: Ruleset) -> str:
    prose = page[: page.index(MARKER)]
    tables = [*(table(rules, name) for name in rules.titles), *map(employer_tables, ERAS)]
    return prose + "\n\n".join([MARKER, *tables]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(refreshed(PAGE.read_text("utf-8"), default_ruleset()), "utf-8", newline="\n")
