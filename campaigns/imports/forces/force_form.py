"""The preview of a list: what becomes of each row. Rows are drawn as plain HTML, since a list may be long."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from django import forms
from django.utils.text import Truncator

from campaigns.catalogue.models import Design
from campaigns.catalogue.selectors import LONGEST_SEARCH, objection
from campaigns.core.fields import LineField
from campaigns.core.forms import ActionForm, reason_field
from campaigns.core.models import Campaign, Force, Member
from campaigns.formats import limits
from campaigns.formats.cells import BadRow
from campaigns.formats.force_cells import skills_in
from campaigns.formats.force_lists import ForceList, Machine, Section
from campaigns.imports.forces.arrivals import Arrival, Choice, SpareCrew, Way
from campaigns.imports.forces.comparing import already_there, differences, lance_differs, same_name
from campaigns.imports.forces.converting import arrival_of, spare_crew_of
from campaigns.imports.forces.matching import Match
from campaigns.imports.forces.reading import doubts_about, settle_damage
from campaigns.roster.construction.planning import FULL_POINT
from campaigns.roster.models import Unit
from campaigns.roster.selectors import Roster
from rules.chaos.crews import TITLES
from rules.names import choices, count, listed, name_of
from rules.units import TROOPS, Damage, Kind

SKIP = "skip"


@dataclass
class Row:
    place: int
    machine: Machine
    match: Match
    design: Design | None = None
    arrival: Arrival | None = None
    reason: str = ""
    notes: list[str] = field(default_factory=list)
    # Why it cannot be added.
    bar: str = ""
    in_point: bool = False
    existing: Unit | None = None
    options: list[tuple[str, str]] = field(default_factory=list)
    chosen: str = SKIP
    typed: dict[str, str] = field(default_factory=dict)
    errors: dict[str, list[str]] = field(default_factory=dict)

    @property
    def damaged(self) -> bool:
        return self.arrival is not None and self.arrival.damage not in (None, Damage.NONE)

    @property
    def left_alone(self) -> bool:
        return self.chosen == SKIP or (self.existing is not None and self.chosen == Choice.ADD)


@dataclass
class SpareRow:
    crew: SpareCrew
    title: str
    notes: list[str]
    # None if it cannot be added.
    choice: forms.BoundField | None = None


def _format_figure(value: Any) -> str:
    if isinstance(value, list):
        return listed(map(name_of, value)) or "none"
    if isinstance(value, dict):
        return f"{sum(map(float, value.values())):g} t"
    if isinstance(value, str | None):
        return Truncator(value or "none").chars(40)
    return f"{float(value):g}"


class ForceFileForm(ActionForm):
    """For each row `n`: `do-n`, what to do; `as-n` or `name-n`, its design if that was not found; and `skills-n` and
    `damage-n` if those could not be read. For each spare crew, `crew-n`. For a MekHQ campaign's C-bills, `money`."""

    damage_levels = choices(Damage)

    def __init__(
        self,
        data: Any,
        campaign: Campaign,
        roster: Roster,
        way: Way,
        found: ForceList,
        match: Callable[[tuple[str, ...]], tuple[list[Match], dict[str, Design]]],
        players: list[Member],
        member: Member,
    ) -> None:
        """`match` gives what `matches` does for the list and the names that were typed."""
        super().__init__(data)
        self.campaign, self.way = campaign, way
        self.owner = member if member in players else next(iter(players), None)
        self.players = {str(player.pk): player for player in players}
        if len(players) > 1 and way != Way.BOUGHT and (member.is_gm or way != Way.BUILT):
            label = "Paid from the CP of" if way == Way.BUILT else "They belong to"
            options = [(pk, player.name) for pk, player in self.players.items()]
            initial = self.owner and self.owner.pk
            self.fields["owner"] = forms.ChoiceField(label=label, choices=options, initial=initial, required=False)
            self.owner = self.players.get(self.data.get("owner", ""), self.owner)
        if way == Way.GIVEN:
            self.fields["reason"] = reason_field()
        self.left_out: list[str] = []
        self.cbills, self.stores = found.cbills, found.stores if way.as_they_stand else []
        if found.stores and not self.stores:
            self.left_out.append(f"A new force starts without stores: {listed(map(str, found.stores))}.")
        if found.cbills is not None:
            self._offer_money(roster.force, found.cbills)
        self.general = [self[name] for name in self.fields]
        named = [self._named(place) for place in range(len(found.units))]
        matched, designs = match(tuple(filter(None, named)))
        self.rows = [Row(place, replace(each), matched[place]) for place, each in enumerate(found.units)]
        for row, name in zip(self.rows, named, strict=True):
            self._read(row, row.match.design or designs.get(name), name)
        self._form_points()
        self._compare(roster)
        self.spares = [self._spare(*each, roster) for each in enumerate(found.spare_crews) if way.as_they_stand]
        if found.spare_crews and not way.as_they_stand:
            self.left_out.append(
                f"A new force starts fresh, without the file's {count(len(found.spare_crews), 'spare crew')}."
            )

    def _offer_money(self, force: Force, cbills: int) -> None:
        if not self.way.as_they_stand:
            self.left_out.append(f"A new force starts with the usual funds, and not the file's {cbills:,} C-bills.")
        elif not 0 <= cbills <= limits.COST:
            self.left_out.append(
                f"The file's balance of {cbills:,} C-bills is left out. Set the force's purse by hand."
            )
        elif cbills != force.cbills:
            label = f"Set its C-bills to {cbills:,} (it has {force.cbills:,})"
            self.fields["money"] = forms.BooleanField(label=label, required=False, initial=self.way != Way.GIVEN)

    def _spare(self, place: int, machine: Machine, roster: Roster) -> SpareRow:
        crew, notes = spare_crew_of(self.campaign.rules, machine)
        row = SpareRow(crew, TITLES[crew.kind], notes)
        serving = [*roster.spare_crews, *(unit.crew for unit in roster.everything if unit.crew)]
        if any(same_name(crew.pilot, other.name) for other in serving):
            row.notes = ["The force has a crew of this name already."]
        elif crew.kind in TROOPS:
            row.notes = ["It is skipped: troopers come only with their platoon or squad."]
        elif crew.dead or crew.gunnery is None or crew.piloting is None:
            row.notes = [f"It is skipped: {'it is dead' if crew.dead else 'the file does not give both its skills'}."]
        else:
            name, options = f"crew-{place}", [(Choice.ADD.value, "Add it"), (SKIP, "Skip it")]
            self.fields[name] = forms.ChoiceField(choices=options, required=False, initial=Choice.ADD.value)
            self.fields[name].widget.attrs["aria-label"] = f"What to do with {crew.pilot}"
            row.choice = self[name]
        return row

    def _typed(self, name: str) -> str:
        return " ".join("".join(filter(str.isprintable, str(self.data.get(name) or "")[:LONGEST_SEARCH])).split())

    def _named(self, place: int) -> str:
        return self._typed(f"name-{place}") or self._typed(f"as-{place}")

    def _ask(self, row: Row, name: str) -> str:
        self.fields[f"{name}-{row.place}"] = LineField(max_length=LONGEST_SEARCH, required=False)
        row.typed[name] = self._typed(f"{name}-{row.place}")
        return row.typed[name]

    def _read_skills(self, row: Row) -> None:
        """Where the file's are unreadable, or it gives only one of the two."""
        machine, troops = row.machine, row.design is not None and row.design.kind in TROOPS
        if not machine.skills_lost and (machine.gunnery is None or machine.piloting is not None or troops):
            return
        try:
            machine.gunnery, machine.piloting = skills_in(self._ask(row, "skills"))
        except BadRow:
            machine.gunnery = None
        if machine.gunnery is None or (machine.piloting is None and not troops):
            row.errors["skills"] = [f"Line {row.machine.line}: type its skills, such as 4/5, or skip it."]

    def _read_damage(self, row: Row) -> None:
        """Where the file's is unreadable. Only a unit that comes as it stands needs it."""
        machine = row.machine
        if typed := next((level for level in Damage if level == self._ask(row, "damage")), None):
            machine.damage, row.reason = typed, ""
        else:
            row.errors["damage"] = [f"Line {machine.line}: choose its damage, or skip it."]

    def _read(self, row: Row, design: Design | None, named: str) -> None:
        machine, row.design = row.machine, design
        if not row.match.design:
            self._ask(row, "as")
            self._ask(row, "name")
        if self.way != Way.BOUGHT:
            self._read_skills(row)
        if design is None:
            row.bar = f"The catalogue has no “{named or machine.name}”."
            if named:
                row.errors["name"] = [f"Line {machine.line}: {row.bar}"]
            return
        row.reason = settle_damage(self.campaign.rules, machine, design)
        if machine.damage_lost and self.way.as_they_stand and design.kind not in TROOPS:
            self._read_damage(row)
        row.bar = objection(self.campaign, design)
        if design.kind in TROOPS and (machine.casualties or 0) >= design.troopers:
            row.bar = "No trooper of it is left."
        if not row.bar:
            row.arrival, row.notes = arrival_of(self.campaign.rules, self.way, machine, design)
            row.notes += doubts_about(machine, design)

    def _form_points(self) -> None:
        """MegaMek lists ProtoMechs one by one, and here a Point is one unit."""
        points: dict[Any, list[Row]] = {}
        for row in self.rows:
            if row.arrival and row.machine.state and row.arrival.design.kind == Kind.PROTOMECH:
                points.setdefault((row.arrival.design.pk, row.machine.section), []).append(row)
        for rows in points.values():
            for start in range(0, len(rows), FULL_POINT):
                leader, *others = rows[start : start + FULL_POINT]
                assert leader.arrival
                leader.arrival = replace(leader.arrival, protomechs=1 + len(others))
                if self.way != Way.BUILT and 1 + len(others) != leader.arrival.design.troopers:
                    leader.notes.append(f"It comes as a Point of {count(leader.arrival.design.troopers, 'ProtoMech')}.")
                for row in others:
                    row.arrival, row.in_point = None, True
                    row.bar = f"It is part of the Point on line {leader.machine.line}."

    def _compare(self, roster: Roster) -> None:
        units = [(unit, unit.crew.name if unit.crew else "") for unit in roster.everything]
        usable = [(row, row.arrival) for row in self.rows if row.arrival]
        there = already_there([arrival for _, arrival in usable], units, self.owner)
        for place, (row, arrival) in enumerate(usable):
            row.existing = there.get(place)
            self._offer(row, arrival)

    def _offer(self, row: Row, arrival: Arrival) -> None:
        row.options = [(Choice.ADD, "Add it"), (SKIP, "Skip it")]
        if unit := row.existing:
            row.options = [(Choice.ADD, "Leave it as it is"), (Choice.ANOTHER, "Add it as another unit")]
            of_unit, of_crew = differences(arrival, unit, unit.crew)
            moved = lance_differs(arrival, unit, unit.lance)
            if self.way.as_they_stand and (of_unit or of_crew or moved) and not unit.provisional:
                row.options.insert(int(self.way == Way.GIVEN), (Choice.UPDATE, "Change it to match the file"))
                changes = (
                    f"{'XP' if name == 'xp' else name.replace('_', ' ')} {_format_figure(value)} "
                    f"(here {_format_figure(getattr(held, name))})"
                    for held, values in ((unit, of_unit), (unit.crew, of_crew))
                    for name, value in values.items()
                )
                posting = f"{'leading' if arrival.leads else 'in'} {arrival.lance} (here in {unit.lance or 'none'})"
                row.notes.append(f"The file differs: {listed([*changes, *[posting] * moved])}.")
        elif row.machine.section not in (None, Section.SURVIVORS):
            row.options.reverse()
            row.notes.append(f"The record lists it under {row.machine.section}, so it may not be yours.")
        name, offered = f"do-{row.place}", [value for value, _ in row.options]
        # The force may have changed since the page was drawn, so a choice that is gone falls back to the first.
        known = [(value, value) for value in (*Choice, SKIP)]
        self.fields[name] = forms.ChoiceField(choices=known, required=False, widget=forms.RadioSelect)
        wanted = self._typed(name)
        row.chosen = wanted if wanted in offered else Choice.ADD if wanted and row.existing else offered[0]

    def clean(self) -> dict[str, Any]:
        for row in self.rows:
            if row.left_alone:
                row.errors.pop("skills", None)
                row.errors.pop("damage", None)
            for name, errors in row.errors.items():
                self.add_error(f"{name}-{row.place}", errors)
        return self.cleaned_data

    def arguments(self) -> dict[str, Any]:
        arrivals = [replace(row.arrival, choice=row.chosen) for row in self.rows if row.arrival and row.chosen != SKIP]
        skipped = sum(row.chosen == SKIP and not row.in_point for row in self.rows)
        chosen: dict[str, Any] = {"owner": self.owner} if "owner" in self.fields else {}
        chosen["spare_crews"] = [row.crew for row in self.spares if row.choice and row.choice.data != SKIP]
        chosen["stores"] = self.stores
        chosen["cbills"] = self.cbills if self.cleaned_data.get("money") else None
        return {"arrivals": arrivals, "skipped": skipped, "reason": self.cleaned_data.get("reason", ""), **chosen}
