"""Works a faction's tables for one year out of the force generator's files."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from statistics import mean

from campaigns.formats.filing import Place
from campaigns.formats.force_generator import Availability, Code, Era, Lineage, Shares
from campaigns.formats.rat import Chance, ReadTable
from campaigns.formats.tech_shares import CLAN, OMNI, UPGRADED, Tech, balanced
from rules.factions import FACTIONS
from rules.units import Kind, Rating, describe

# MegaMek's key for each faction, and the parents to assume when factions.xml is not at hand.
KEYS = {
    "mercenary": "MERC IS",
    "capellan_confederation": "CC IS",
    "draconis_combine": "DC IS",
    "federated_suns": "FS IS",
    "free_worlds_league": "FWL IS",
    "lyran_commonwealth": "LA IS",
    "free_rasalhague_republic": "FRR IS",
    "republic_of_the_sphere": "ROS IS",
    "star_league": "SL",
    "comstar": "CS IS",
    "word_of_blake": "WOB IS",
    "magistracy_of_canopus": "MOC Periphery.CM Periphery",
    "marian_hegemony": "MH Periphery.ME Periphery",
    "outworlds_alliance": "OA Periphery.OS Periphery",
    "taurian_concordat": "TC Periphery.HR Periphery",
    "periphery": "Periphery",
    "militia": "IS",
    "pirates": "PIR Periphery",
    "clan_diamond_shark": "CDS CLAN.IS CLAN",
    "clan_ghost_bear": "CGB CLAN.IS CLAN",
    "clan_hells_horses": "CHH CLAN.IS CLAN",
    "clan_jade_falcon": "CJF CLAN.IS CLAN",
    "clan_nova_cat": "CNC CLAN.IS CLAN",
    "clan_smoke_jaguar": "CSJ CLAN.IS CLAN",
    "clan_snow_raven": "CSR CLAN.IS CLAN",
    "clan_steel_viper": "CSV CLAN.HW CLAN",
    "clan_wolf": "CW CLAN.IS CLAN",
    "homeworld_clans": "CLAN.HW CLAN",
}
_LEVELS = ("F", "D", "C", "B", "A")
_CLAN_LEVELS = ("Provisional Garrison", "Solahma", "Second Line", "Front Line", "Keshik")
_CLAN_COLUMNS = dict(zip(Rating, (3, 2, 1, 0, 0), strict=True))
# Weights are whole numbers, which sum to about this.
_TOTAL = 20_000


class _Faction:
    def __init__(self, faction: str, lineages: dict[str, Lineage]) -> None:
        self.key, *_ = line = KEYS[faction].split()
        assumed = {key: Lineage(parents=tuple(line[place + 1 : place + 2])) for place, key in enumerate(line)}
        self.lineages = assumed | lineages
        self.clan = FACTIONS[faction].clan
        # Nearest first. The file's parents may run in a circle.
        self.generations = [[self.key]]
        seen = {self.key}
        while parents := sorted({p for key in self.generations[-1] for p in self._lineage(key).parents} - seen):
            self.generations.append(parents)
            seen.update(parents)
        self.generations.append(["General"])
        own = (self._lineage(key).levels for keys in self.generations for key in keys)
        self.levels = next((levels for levels in own if len(levels) > 1), _CLAN_LEVELS if self.clan else _LEVELS)

    def _lineage(self, key: str) -> Lineage:
        return self.lineages.get(key, Lineage())

    def step_of(self, rating: Rating) -> int:
        """How far the rating is above the faction's worst."""
        usual = _CLAN_COLUMNS[rating] if self.clan else _LEVELS.index(rating.upper())
        name = (_CLAN_LEVELS if self.clan else _LEVELS)[usual]
        return self.levels.index(name) if name in self.levels else round(usual * (len(self.levels) - 1) / 4)

    def weight(self, codes: Availability, step: int, year: int) -> float:
        for keys in self.generations:
            if found := [codes[key] for key in keys if key in codes]:
                values = [self._value(code, step, year) for code in found]
                return mean(2 ** (value / 2) if value > 0 else 0.0 for value in values) if any(values) else 0
        return 0

    def percents(self, shares: Shares, kind: Kind, step: int) -> dict[str, float]:
        """Each from the nearest generation that gives it, whose ratings may be fewer or more than this faction's."""
        percents: dict[str, float] = {}
        for keys in reversed(self.generations):
            for share in (OMNI, CLAN, UPGRADED):
                if given := [shares[key, kind, share] for key in keys if (key, kind, share) in shares]:
                    percents[share] = mean(
                        each[round(step * (len(each) - 1) / (len(self.levels) - 1))] for each in given
                    )
        return percents

    def _value(self, code: Code, step: int, year: int) -> int:
        if year < code.since:
            return 0
        if code.by_rating:
            return dict(code.by_rating).get(self.levels[step], 0)
        return code.value - {"+": len(self.levels) - 1 - step, "-": step, "": 0}[code.slope]


def _blend(eras: Sequence[Era], year: int) -> Iterator[tuple[Era, float]]:
    """The era that holds in the year, leaning toward the next as far as the year has gone."""
    ordered = sorted(eras, key=lambda era: era.year or 0)
    before = next((era for era in reversed(ordered) if (era.year or 0) <= year), ordered[0])
    after = next((era for era in ordered if (era.year or 0) > year), None)
    gone = 0.0
    if after and after.year and before.year and before.year < year:
        gone = (year - before.year) / (after.year - before.year)
        yield after, gone
    yield before, 1 - gone


def _weights(era: Era, whose: _Faction, step: int, year: int) -> dict[Kind, dict[str, float]]:
    weights: dict[Kind, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for chassis in era.chassis:
        if common := whose.weight(chassis.availability, step, year):
            models = [(model, whose.weight(codes, step, year)) for model, codes in chassis.models]
            total = sum(weight for _, weight in models)
            for model, weight in models:
                if weight:
                    weights[chassis.kind][f"{chassis.name} {model}".strip()] += common * weight / total
    return weights


def era_tables(
    eras: Sequence[Era],
    lineages: dict[str, Lineage],
    faction: str,
    year: int,
    tech_of: Callable[[str], Tech | None] = lambda name: None,
) -> list[ReadTable]:
    """One for each rating and kind. The files give no tonnage, so each holds every weight class; and no technology,
    so the faction's shares bear only on the designs that `tech_of` knows."""
    whose, tables = _Faction(faction, lineages), []
    for rating in Rating:
        step = whose.step_of(rating)
        weights: dict[Kind, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for era, share in _blend(eras, year):
            for kind, named in _weights(era, whose, step, year).items():
                techs = {name: tech for name in named if (tech := tech_of(name))}
                for name, weight in balanced(named, techs, whose.percents(era.shares, kind, step)).items():
                    weights[kind][name] += share * weight
        for kind, named in weights.items():
            scale = _TOTAL / sum(named.values())
            entries = [Chance(name, max(1, round(weight * scale))) for name, weight in sorted(named.items())]
            title = f"{FACTIONS[faction].name} {year}, {rating.upper()} rating, {describe(kind, None)}s"
            tables.append(ReadTable(title, entries, Place(faction, rating.value, kind.value), year))
    return tables
