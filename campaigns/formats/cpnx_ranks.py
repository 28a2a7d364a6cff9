"""A MekHQ campaign's chain of command: its formations, and the titles of its ranks."""

from collections import defaultdict
from dataclasses import dataclass, field

from campaigns.formats.cpnx_people import LONGEST_NAME, Person, text_of
from campaigns.formats.cpnx_tree import Wanted
from campaigns.formats.mul_tree import Node
from rules.units import Kind

DEEPEST_FORMATION = 10
FORMATIONS: Wanted = {
    "formations/formation" + "/subformations/formation" * depth: ("name",) for depth in range(DEEPEST_FORMATION)
}
# A save spells out only a ladder of its own. These are the titles of the Star League's, which MekHQ starts with.
_STAR_LEAGUE = {
    **{2: "Recruit", 4: "Private", 8: "Corporal", 12: "Sergeant", 20: "Master Sergeant", 21: "Warrant Officer"},
    **{33: "Lieutenant", 34: "Captain", 35: "Major", 38: "Colonel", 39: "Lieutenant General", 42: "Major General"},
    **{43: "General", 44: "Commanding General"},
}
_STOCK = {"SLDF": _STAR_LEAGUE, "SSLDF": _STAR_LEAGUE}
# A rank has a title for each profession, in this order. One may refer to another, as "--MW".
_PROFESSIONS = ("--MW", "--ASF", "--VEE", "--NAVAL", "--INF")
_COLUMNS = {Kind.FIGHTER: 1, Kind.VEHICLE: 2, Kind.DROPSHIP: 3, Kind.INFANTRY: 4, Kind.BATTLE_ARMOR: 4}


@dataclass
class Formations:
    """By its id, each one's name after that of the one above. The reader meets it after all that are within it."""

    chains: dict[str, tuple[str, ...]] = field(default_factory=dict)
    _within: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))

    def take(self, path: str, node: Node) -> None:
        depth, name = path.count("subformations"), text_of(node, "name")[:LONGEST_NAME]
        for id_ in self._within.pop(depth + 1, []):
            self.chains[id_] = (name, self.chains[id_][-1])
        self.chains[node["id"]] = (name,)
        self._within[depth].append(node["id"])


@dataclass
class Ladder:
    code: str = ""
    ranks: list[list[str]] = field(default_factory=list)

    def take(self, info: Node) -> None:
        if system := info.first("ranksystem"):
            self.code = text_of(system, "code")
            self.ranks = [
                [name.strip() for name in text_of(rank, "ranknames").split(",")] for rank in system.all("rank")
            ]

    def title(self, person: Person) -> str:
        """Empty for one with no rank, or with a title that the save does not give."""
        code = person.rank_system or self.code
        if code != self.code or not self.ranks:
            return _STOCK.get(code, {}).get(person.rank, "")
        if not 0 < person.rank < len(self.ranks):
            return ""
        names = dict(zip(_PROFESSIONS, self.ranks[person.rank], strict=False))
        name = names.get(_PROFESSIONS[_COLUMNS.get(person.kind or Kind.MECH, 0)], "")
        name = names.get(name, name)
        # A profession with no titles of its own has a MechWarrior's. A colon leads a number of levels.
        return (name if name[:1].isalnum() else names["--MW"].strip("-")).partition(":")[0]
