"""What the tables and their rows are called."""

from rules.chaos.availability import ROWS
from rules.fortune.clauses import CLAUSES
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
    **{f"clause_price.{key}": clause.name for key, clause in CLAUSES.items() if not clause.points},
    **{f"{table}.club": "Played at the club" for table in ("bonus_switch", "contract_bonus")},
    **{f"{table}.painted": "Fully painted force" for table in ("bonus_switch", "contract_bonus")},
    "market.sp": "Their price in SP",
    "hit_marker.combat_penalty": "Each combat hit is −1 to fire",
    "electronics.light_gear": "3 to 6 tons of communication gear",
    "electronics.heavy_gear": "7 tons or more",
    "generator.switch.harsh_rewards": "Harsh rewards",
    "generator.switch.players_may_generate": "Players may generate their next tracks, even with a GM who plays none",
    "generator.terms.least_units_fielded": "Units that a small force's share allows at least",
    "generator.terms.tracks_offered": "Next tracks generated in one tap",
    "opposition.size.bv_for_each_fp": "BV for each FP",
    "support.c3": "C3",
    "money.cbills_per_sp": "C-bills for each SP",
    "sale.none": "Undamaged",
    "switch.bonus_needs_objective": "Option bonuses need an objective met",
    "switch.no_weight_modifier_at_construction": "No weight modifier at construction",
    "track.units_per_mapsheet": "Units for each mapsheet",
    "track.infantry_share": "What a platoon or squad counts for toward mapsheets",
    "track.refit_reward_share": "Share of the rewards on a refit track",
    "troops.least_hired": "Fewest troopers in a hired platoon",
    "training.general.xp_per_cp": "XP for each CP",
    "training.general.sp_per_xp": "SP for each XP",
}
# The same, for a row of that name in any table.
ROW_LABELS = {
    "interior_far": "Indoors, distant aperture",
    "interior_near": "Indoors, adjacent aperture or none",
    "flak": "Flak/Mesh",
}


def label_of(key: str) -> str:
    row = key.rpartition(".")[2]
    return LABELS.get(key) or ROW_LABELS.get(row) or name_of(row)


def full_label(rules: Ruleset, key: str) -> str:
    return f"{label_of(key)} ({rules.titles[key.rpartition('.')[0]]})"


def book_title(book: str) -> str:
    return BOOKS.get(book) or name_of(book)
