"""Applies changes of name: a design answers to all its names, and one that is listed under two becomes one."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from campaigns.catalogue.merging import TRUST, Record, absorbed
from campaigns.catalogue.names import chassis_names, key_of, names_in, squashed, with_aliases
from campaigns.formats.unit_lists import MEKBAY
from rules.units import TROOPS, Kind

LONGEST_CHAIN = 20


def apply_renames(records: dict[str, Record], pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Changes `records`, and gives the key of each design that it took out, with that of the one that stays."""
    renamer = _Renamer(records)
    renamer.join_clan_names()
    renamer.follow({squashed(old): squashed(new) for old, new in pairs if squashed(old) != squashed(new)})
    return {key: renamer.present(key) for key in renamer.gone}


def _alike(one: Record, other: Record) -> bool:
    size = "troopers" if one["kind"] == Kind.BATTLE_ARMOR else "kind" if one["kind"] in TROOPS else "tons"
    return all(one[name] == other[name] for name in ("kind", size))


def _one_design(former: Record, present: Record) -> bool:
    """An old name may since have gone to another design. It is live if a current list, or the very list that has the
    new name, gives it other figures."""
    if not _alike(former, present):
        return False
    if former["bv"] and present["bv"]:
        return former["bv"] == present["bv"] or former["source"] not in (MEKBAY, present["source"])
    return bool(former["source"] != present["source"] or former["year"] == present["year"])


class _Renamer:
    def __init__(self, records: dict[str, Record]) -> None:
        self.records = records
        self.gone: dict[str, str] = {}
        self.holders: dict[str, list[str]] = defaultdict(list)

    def present(self, key: str) -> str:
        while key in self.gone:
            key = self.gone[key]
        return key

    def _join(self, former: str, present: str) -> None:
        self.records[present] = absorbed(self.records[present], self.records.pop(former))
        self.gone[former] = present

    def join_clan_names(self) -> None:
        """Lists differ on which of a Clan 'Mech's names comes first."""
        for key in sorted(key for key, record in self.records.items() if "(" in record["chassis"]):
            if not (record := self.records.get(key)):
                continue
            names = chassis_names(record["kind"], record["chassis"])
            twin = key_of(record["kind"], names[-1], record["name"].removeprefix(record["chassis"]), record["troopers"])
            other = self.records.get(twin)
            if len(names) == 1 or twin == key or not other or not _alike(record, other):
                continue
            if set(chassis_names(other["kind"], other["chassis"])) <= set(names):
                older = TRUST.get(record["source"], 0) < TRUST.get(other["source"], 0)
                self._join(*((key, twin) if older else (twin, key)))

    def _called(self, name: str) -> list[str]:
        """Those whose full name it is, or else the only one that spells its name so."""
        keys = list(dict.fromkeys(map(self.present, self.holders.get(name, ()))))
        exact = [key for key in keys if names_in(self.records[key]["search"])[0][0] == name]
        return exact or (keys if len(keys) == 1 else [])

    def _answer_to(self, key: str, name: str) -> None:
        if self.holders.get(name) != [key]:
            self.records[key] = {**self.records[key], "search": with_aliases(self.records[key]["search"], [name])}

    def follow(self, changes: dict[str, str]) -> None:
        if not changes:
            return
        for key, record in self.records.items():
            for spelling in names_in(record["search"])[0]:
                self.holders[spelling].append(key)
        stale: dict[str, str] = {}
        for old in changes:
            later = list(_chain(changes, old))
            own = self._called(old)
            if not (targets := next(filter(None, map(self._called, later)), [])):
                # The catalogue is older than the list of changes, and newer files will use the later names.
                for name in later if own else ():
                    stale.setdefault(name, own[0])
                    self._answer_to(own[0], name)
            elif not own or own == targets:
                self._answer_to(targets[0], old)
            for key, target in ((key, target) for key in own for target in targets if key != target):
                if {key, target} <= self.records.keys() and _one_design(self.records[key], self.records[target]):
                    self._join(key, target)
        for old in changes:
            if not self._called(old) and (name := next((n for n in _chain(changes, old) if n in stale), "")):
                self._answer_to(self.present(stale[name]), old)


def _chain(changes: dict[str, str], name: str) -> Iterator[str]:
    """The names that came after this one, until they end or come round again."""
    seen = {name}
    while (name := changes.get(name, "")) and name not in seen and len(seen) <= LONGEST_CHAIN:
        seen.add(name)
        yield name
