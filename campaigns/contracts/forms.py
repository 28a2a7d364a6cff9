from typing import Any

from django import forms
from django.http import QueryDict

from campaigns.battles.suggestion import Suggester
from campaigns.catalogue.fields import DesignField
from campaigns.contracts.hexes import HIDDEN, hiding_field, places_in
from campaigns.contracts.lists import MOST_EXTRA_UNITS, SupportUnit, bar_to_listing
from campaigns.contracts.models import Contract, Party
from campaigns.contracts.selectors import SeenParty
from campaigns.core.fields import LineField, RowsField, WholeField
from campaigns.core.forms import ActionForm
from campaigns.core.models import Campaign, Force
from campaigns.roster.forms.shared import pick_number, radio
from campaigns.roster.selectors import Roster
from rules.fortune.clauses import (
    CLAUSES,
    EMPLACEMENT_UPGRADES,
    EMPLACEMENT_WEAPONS,
    bar_to_clause,
    most_traded,
    points_for,
)
from rules.fortune.contracts import Size, tonnages
from rules.names import count, name_of
from rules.ruleset import Ruleset
from rules.working import number

FOR_THE_PAY = ("paid_transport", "salvage_rights", "loss_compensation", "bonus_faction_points")
DEADLINES = [("", "None"), (5, "5 minutes"), (15, "15 minutes"), (60, "An hour"), (1440, "A day"), (4320, "Three days")]


class LeagueForm(ActionForm):
    forces = RowsField(label="Who is here", required=False)
    size = radio("Size", [], initial=Size.MEDIUM)
    minutes = pick_number("Deadline for bids", DEADLINES, required=False)

    def __init__(self, data: Any, rules: Ruleset, free: list[Force], ticked: list[Force]) -> None:
        super().__init__(data, initial={"forces": [str(force.pk) for force in ticked]})
        self.offer("forces", free)
        self.fields["forces"].widget.attrs["layout"] = "rows"
        if len(free) < 2:
            self.fields["forces"].help_text = "It takes two that a GM has accepted, and that hold no other contract."
        spans = ((size, tonnages(rules, size)) for size in Size)
        self.set_choices("size", ((size, f"{name_of(size)}, {tons[0]}–{tons[-1]} t") for size, tons in spans))


class ContractForm(LeagueForm):
    offered = radio("Offer it to", [("invited", "Those I invite"), ("board", "The open board")], initial="invited")
    tons = pick_number("Tonnage", [], required=False)
    shown_when = {"forces": ("offered", "invited"), "size": ("tons", "")}
    field_order = ["offered", "forces", "tons", "size", "minutes"]

    def __init__(self, data: Any, rules: Ruleset, free: list[Force], ticked: list[Force]) -> None:
        super().__init__(data, rules, free, ticked)
        self.fields["forces"].label = "Invite"
        if len(free) < 2:
            self.initial["offered"] = "board"
        self.fields["size"].label = "Size to roll for"
        self.sizes = {tons: size for size in Size for tons in tonnages(rules, size)}
        self.set_choices("tons", [("", "Roll for it"), *((t, f"{t} ({size})") for t, size in self.sizes.items())])

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if data.get("offered") == "invited" and data.get("forces") == []:
            self.add_error("forces", "Tick two or more.")
        if data.get("tons"):
            data["size"] = self.sizes[data["tons"]]
        return data

    def arguments(self) -> dict[str, Any]:
        return {name: value for name, value in super().arguments().items() if name != "offered"}


class BidForm(ActionForm):
    amount = WholeField(label="Your bid", help_text="In C-bills, such as 1,500,000 or 1.5m.")

    def __init__(self, data: Any, own: SeenParty | None) -> None:
        amount = own.amount if own else None
        super().__init__(data, initial={"amount": "" if amount is None else f"{amount:,}"})
        # A number pad has no "m".
        self.fields["amount"].widget.attrs.update(inputmode="text", autofocus=True)


class LendForm(ActionForm):
    allow = forms.TypedChoiceField(
        label="Your answer",
        choices=[("yes", "They may"), ("no", "They may not")],
        coerce="yes".__eq__,
        widget=forms.RadioSelect,
    )


def _design_rows(form: ActionForm, campaign: Campaign, label: str) -> None:
    for place in range(MOST_EXTRA_UNITS):
        form.fields[f"design-{place}"] = field = DesignField(label=f"{label} {place + 1}", required=False)
        field.bind(campaign)


def _rows_to_show(form: ActionForm) -> int:
    """Those in use and one more, or two to start with. The rest are folded away."""
    return max((place + 2 for place in range(MOST_EXTRA_UNITS) if form[f"design-{place}"].value()), default=2)


class ListForm(ActionForm):
    units = RowsField(label="Units", required=False)
    linked = RowsField(label="In a C3 network", required=False)

    def __init__(self, data: Any, campaign: Campaign, roster: Roster, own: SeenParty, suggester: Suggester) -> None:
        listed = [unit for unit in own.units if unit["id"]]
        initial: dict[str, Any] = {
            "units": suggester.ticked([unit["id"] for unit in listed]) if data is None else [],
            "linked": [unit["id"] for unit in listed if unit["c3"]],
        }
        initial |= {f"design-{place}": unit["name"] for place, unit in enumerate(u for u in own.units if not u["id"])}
        super().__init__(data, initial=initial)
        self.roster, self.may_borrow = roster, own.party.borrowing == Party.Borrowing.ALLOWED
        self.offer("units", roster.units)
        self.offer("linked", roster.ready)
        self.fields["linked"].widget.attrs["layout"] = "rows"
        if self.may_borrow:
            _design_rows(self, campaign, "Borrowed unit")

    def rows(self) -> list[tuple[Any, ...]]:
        ticked = set(self["units"].value() or ())
        return [
            (unit, unit.bar_to_fielding or bar_to_listing(unit), str(unit.pk) in ticked) for unit in self.roster.units
        ]

    def borrowed(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("design-")]

    def borrowed_rows(self) -> tuple[list[forms.BoundField], list[forms.BoundField]]:
        fields, shown = self.borrowed(), _rows_to_show(self)
        return fields[:shown], fields[shown:]

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {
            "units": data["units"],
            "linked": data["linked"],
            "borrowed": [data[f.name] for f in self.borrowed() if data[f.name]],
        }


class SupportForm(ActionForm):
    def __init__(self, data: Any, campaign: Campaign, rules: Ruleset, party: Party, query: QueryDict) -> None:
        """`query` has a suggestion's designs as `pick`, and the trade that it leaves room for."""
        picked = query.getlist("pick")[:MOST_EXTRA_UNITS]
        chosen = [(name, "4/5") for name in picked] or [
            (u["name"], f"{u['gunnery']}/{u['gunnery'] + 1}") for u in party.support or ()
        ]
        initial: dict[str, Any] = {"traded": query.get("traded", party.traded)}
        for place, (name, skills) in enumerate(chosen):
            initial |= {f"design-{place}": name, f"skills-{place}": skills}
        super().__init__(data, initial=initial)
        _design_rows(self, campaign, "Support unit")
        crews = [("4/5", "Regular 4/5"), ("5/6", "Green 5/6"), ("3/4", "Veteran 3/4"), ("2/3", "Elite 2/3")]
        self.fields.update(
            {
                f"skills-{place}": forms.ChoiceField(label="Crew", choices=crews, required=False)
                for place in range(MOST_EXTRA_UNITS)
            }
        )
        each, most = int(rules["clause_points.bv_each"]), most_traded(rules, party.strength[-1].whole)
        trades = [
            (0, "None"),
            *((points, f"{count(points, 'point')} for {points * each:,} BV") for points in range(1, most + 1)),
        ]
        self.fields["traded"] = pick_number("Trade for clause points", trades)
        if not most:
            self.fields["traded"].widget = forms.HiddenInput()

    def rows(self) -> tuple[list[Any], list[Any]]:
        """Those to show, and the spare ones to fold away."""
        rows = [(self[f"design-{place}"], self[f"skills-{place}"]) for place in range(MOST_EXTRA_UNITS)]
        shown = _rows_to_show(self)
        return rows[:shown], rows[shown:]

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        rows = ((data[f"design-{place}"], data[f"skills-{place}"] or "4/5") for place in range(MOST_EXTRA_UNITS))
        return {
            "units": [SupportUnit(design, *map(int, skills.split("/"))) for design, skills in rows if design],
            "traded": data["traded"],
        }


class ClausesForm(ActionForm):
    def __init__(self, data: Any, rules: Ruleset, contract: Contract, own: SeenParty) -> None:
        hexes = {f"{key}-hexes": text.partition(" ")[2] for key, text in own.hexes.items()}
        hexes |= {hiding_field(unit): where for where, unit in places_in(own.hexes.get(HIDDEN, "")) if unit}
        super().__init__(data, initial={**dict.fromkeys(CLAUSES, 0), **own.spent, **own.choices, **hexes})
        self.units = dict(enumerate(own.lines, 1))
        self.shown_when, terms = {}, {"side": own.party.side, "mission": contract.mission, "size": contract.size}
        for key, clause in CLAUSES.items():
            allowed = [points for points in points_for(rules, key) if not bar_to_clause(rules, key, points, **terms)]
            if not allowed:
                continue
            options = [(0, "No"), *((points, count(points, "point")) for points in allowed)]
            self.fields[key] = forms.TypedChoiceField(
                label=clause.name,
                help_text=clause.reminder(rules),
                choices=options,
                coerce=int,
                required=False,
                widget=forms.RadioSelect,
            )
            taken = (key, *map(str, allowed))
            if key == HIDDEN:
                self._add_hiding_places(taken)
            elif clause.hexes:
                hint = "Such as 0507, or B0507 on a second mapsheet. They stay secret until you reveal them."
                self.fields[f"{key}-hexes"] = LineField(
                    label=f"Secret hex{'es' * (clause.hexes > 1)} for {clause.name}",
                    max_length=300,
                    help_text=hint,
                    required=False,
                )
                self.shown_when[f"{key}-hexes"] = taken
            if key == "weapons_emplacement":
                self.fields["weapon"] = radio("Armed with", list(EMPLACEMENT_WEAPONS.items()), rows=True)
                upgrades = [(upgrade, rules.worded(text)) for upgrade, text in EMPLACEMENT_UPGRADES.items()]
                self.fields["upgrade"] = radio("Upgrade", upgrades, rows=True)
                self.shown_when |= {"weapon": taken, "upgrade": (key, "2")}

    def _add_hiding_places(self, taken: tuple[str, ...]) -> None:
        for place, unit in self.units.items():
            self.fields[hiding_field(place)] = LineField(
                label=f"Secret hex of #{place} {unit['name']} ({unit['who']}, {number(unit['tons'])} t)",
                max_length=20,
                required=False,
                help_text="Such as 0507. Leave it empty for a unit that starts in the open." if place == 1 else "",
            )
            self.shown_when[hiding_field(place)] = taken

    def groups(self) -> list[tuple[str, list[tuple[forms.BoundField, str]]]]:
        rows = self.laid_out()
        return [
            ("For the pay", [row for row in rows if row[0].name in FOR_THE_PAY]),
            ("For the battle", [row for row in rows if row[0].name not in FOR_THE_PAY]),
        ]

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        return {
            "spent": {key: data[key] for key in CLAUSES if data.get(key)},
            "hexes": {key: data[f"{key}-hexes"] for key in CLAUSES if f"{key}-hexes" in data},
            "hidden": {place: where for place in self.units if (where := data.get(hiding_field(place)))},
            "weapon": data.get("weapon", ""),
            "upgrade": data.get("upgrade", ""),
        }


class RevealForm(ActionForm):
    clause = radio("Reveal the hexes of", [])

    def __init__(self, data: Any, party: Party) -> None:
        sealed = [key for key in party.seals if key not in party.opened]
        super().__init__(data, initial={"clause": sealed[0]} if len(sealed) == 1 else {})
        self.set_choices("clause", ((key, CLAUSES[key].name) for key in sealed))
