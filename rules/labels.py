"""What the tables and their rows are called."""

from rules.chaos.availability import ROWS
from rules.names import name_of
from rules.ruleset import Ruleset

BOOKS = {
    "chaos": "Chaos Campaign",
    "generator": "Track generator",
    "opposition": "Opposing forces",
    "fortune": "Contracts",
    "strategic": "Strategic turns",
    "table": "At the table",
    "ambush": "Ambush",
}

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
    "market.sp": "Their price in SP",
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


def label_of(key: str) -> str:
    return LABELS.get(key) or name_of(key.rpartition(".")[2])


def full_label(rules: Ruleset, key: str) -> str:
    return f"{label_of(key)} ({rules.titles[key.rpartition('.')[0]]})"


def book_title(book: str) -> str:
    return BOOKS.get(book) or name_of(book)
