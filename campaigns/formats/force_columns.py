"""Which column of a group's spreadsheet holds what, going by its heading."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from campaigns.formats.force_cells import CREW_STATUSES, YES_OR_NO, role_in
from campaigns.formats.sheet import label
from campaigns.formats.workbook import HEADER_WITHIN, Grid, Row

# What each figure is called on the mapping step, and its usual headings with the likeliest first.
COLUMNS = {
    "unit": (
        "Unit or chassis",
        "chassis mech mek battlemech design mechname mechvehicle unit unitname vehicle mechtype",
    ),
    "model": ("Model or variant", "model variant config configuration mechmodel mechvariant"),
    "pilot": (
        "Pilot",
        "pilot mechwarrior mekwarrior pilotname mechwarriorname warrior assignedto crew pilotcrew crewname mw fullname",
    ),
    "first_name": ("Pilot's first name", "firstname givenname forename pilotfirstname first"),
    "last_name": ("Pilot's last name", "lastname surname familyname pilotlastname last"),
    "callsign": ("Callsign", "callsign pilotcallsign handle"),
    "skills": ("Skills, as 4/5", "skills gp gunnerypiloting gunpil gunpilot skillsgp skill pilotskills crewskills"),
    "reversed": ("Skills, Piloting first", "pg pilotinggunnery skillspg pilgun pilotgun"),
    "gunnery": ("Gunnery", "gunnery gunneryskill gun g gs gnry"),
    "piloting": ("Piloting", "piloting pilotingskill pilotskill pil p ps psr driving pilotingdriving"),
    "wounds": ("Wounds", "wounds hits pilothits injuries"),
    "crew_status": ("Pilot's status, such as KIA", "pilotstatus crewstatus"),
    "damage": ("Damage", "damage damagelevel condition mechstatus unitstatus status"),
    "casualties": ("Troopers lost", "casualties trooperslost"),
    "xp": ("XP", "xp exp experiencepoints"),
    "kills": ("Kills", "kills"),
    "edge": ("Edge", "edge edgepoints"),
    "abilities": ("Abilities", "abilities spa spas specialabilities"),
    "nickname": ("Unit's nickname", "nickname unitnickname"),
    "tons": ("Tons", "tons tonnage ton tonnes mass weight wt"),
    "bv": ("BV", "basebv bv bv2 battlevalue bv20 battlevalue2"),
    "quantity": ("How many", "qty quantity count"),
    "commander": ("Commands the force: yes or no", "commander forcecommander"),
    "rank": ("Rank", "rank pilotrank crewrank"),
    "lance": ("Lance, Star or Level II", "lance star levelii lancestar lancename formation group"),
    "leads": ("Leads its lance: yes or no", "lanceleader leader leadslance"),
    "battles": ("Battles", "battles"),
    "specializations": ("Specializations", "specializations"),
    "crew_notes": ("Notes on the crew", "crewnotes pilotnotes"),
    "role": ("A spare crew's role", "sparecrewrole"),
    "crew_size": ("Tons or ProtoMechs hired for", "hiredfor"),
    "downtime": ("Tracks in the shop", "tracksintheshop downtime"),
    "ammo": ("Tons of ammunition spent", "ammospentt ammospent"),
    "ammo_by_level": ("Ammunition spent, by rules level", "ammobyruleslevel"),
    "damaged_suits": ("Suits damaged", "suitsdamaged"),
    "damaged_items": ("Experimental items hit", "experimentalitemshit"),
    "unit_kills": ("Unit's kills", "unitkills"),
    "quirk": ("Repair quirk", "repairquirk"),
    "equipment": ("Equipment bought apart", "equipmentboughtapart"),
    "notes": ("Notes on the unit", "notes note unitnotes remarks comments"),
}
# These are read, but decide nothing, and so the mapping step leaves them out.
DETAILS = {
    "id": "id unitid",
    "kind": "kind type unittype",
    "subtype": "subtype",
    "troopers": "troopers",
    "tech_base": "techbase tech",
    "rules_level": "ruleslevel level techlevel",
    "year": "year",
    "cost": "cost",
    "walk": "walk",
    "jump": "jump",
    "armor_damage": "armordamage",
    "internal_damage": "internaldamage",
    "destroyed": "destroyed",
}
_HEADINGS = {name: words.split() for name, words in ({n: w for n, (_, w) in COLUMNS.items()} | DETAILS).items()}
# A cell such as "Lance" or "Leader" may stand in any row, and so is no sign of a header.
_KNOWN = {heading for name in COLUMNS.keys() - {"lance", "leads"} for heading in _HEADINGS[name]} | {"name"}
SKILLS = {"skills", "reversed", "gunnery", "piloting"}
NAMES = {"pilot", "first_name", "last_name", "callsign"}
CREW = NAMES | SKILLS


def _heading(cell: str) -> str:
    """A remark in brackets, as in "Weight (t)", counts only where it says which skill comes first."""
    whole, bare = label(cell), label(re.sub(r"[(\[].*", "", cell))
    if whole in _KNOWN or bare not in _KNOWN:
        return whole
    return "pg" if bare in ("skill", "skills") and whole.removeprefix(bare).startswith("p") else bare


def score(cells: list[str]) -> int:
    """How much a row looks like a header."""
    known = len({_heading(cell) for cell in cells if len(cell) <= 60} & _KNOWN)
    # One word such as "Mech" among figures is a unit's type.
    return 0 if known == 1 and any(re.fullmatch(r"[\d,./]+", cell) for cell in cells) else known


@dataclass(frozen=True)
class Layout:
    """A sheet without a header has an empty one."""

    header: list[str]
    rows: list[Row]
    places: Mapping[str, int]
    # As in `Grid`.
    verbatim: Mapping[tuple[int, int], str] = field(default_factory=dict)
    # The cells of the row just above the header.
    above: Sequence[str] = ()

    @property
    def labels(self) -> set[str]:
        return set(map(label, self.header))

    @property
    def width(self) -> int:
        return max(len(cells) for cells in (self.header, *(cells for _, cells in self.rows)))

    def column(self, place: int) -> list[str]:
        return [cells[place] for _, cells in self.rows if place < len(cells) and cells[place]]

    def heading(self, place: int) -> str:
        return self.header[place] if place < len(self.header) and self.header[place] else f"Column {place + 1}"

    @property
    def ignored(self) -> list[str]:
        """The headings of the columns that hold something, and are not read."""
        unread = (place for place in range(self.width) if place not in self.places.values())
        return [self.heading(place) for place in unread if self.column(place)]


def _by_content(heading: str, cells: list[str]) -> str:
    """Some headings mean two things."""
    numbers = [cell[0].isdigit() for cell in cells]
    if heading == "pilot" and cells and all(map(str.isdigit, cells)):
        return "piloting"
    if heading == "pilotskill" and not all(map(str.isdigit, cells)):
        return "skills"
    if heading == "crew" and cells and all(re.fullmatch(r"\d+( ?/ ?\d+)?", cell) for cell in cells):
        return "headcount"
    if heading == "status" and CREW_STATUSES.intersection(map(label, cells)):
        return "crewstatus"
    if heading == "commander" and not YES_OR_NO.issuperset(map(label, cells)):
        return "crewname"
    if heading == "leader" and not YES_OR_NO.issuperset(map(label, cells)):
        return "leadername"
    if heading == "rank" and cells and all(map(str.isdigit, cells)):
        return "ranking"
    if heading == "role" and any(map(role_in, cells)):
        return "sparecrewrole"
    return "weightclass" if heading == "weight" and not any(numbers) else heading


def _places(layout: Layout) -> dict[str, int]:
    headings = [_heading(cell) for cell in layout.header]
    for place, heading in enumerate(headings):
        headings[place] = _by_content(heading, layout.column(place))
    found = ((name, next((each for each in usual if each in headings), "")) for name, usual in _HEADINGS.items())
    places = {name: headings.index(heading) for name, heading in found if heading}
    if "name" in headings and (free := [name for name in ("unit", "pilot") if name not in places]):
        places[free[0]] = headings.index("name")
    if "unit" not in places and "model" in places:
        places["unit"] = places.pop("model")
    return places


def layout_of(grid: Grid) -> Layout:
    top = [score(cells) for _, cells in grid.rows[:HEADER_WITHIN]]
    if not any(top):
        return Layout([], grid.rows, {}, grid.verbatim)
    place = top.index(max(top))
    header, rows = grid.rows[place][1], grid.rows[place + 1 :]
    labels = list(map(label, header))
    rows = [row for row in rows if len(row[1]) != len(header) or list(map(label, row[1])) != labels]
    above = grid.rows[place - 1][1] if place else []
    return Layout(header, rows, _places(Layout(header, rows, {})), grid.verbatim, above)
