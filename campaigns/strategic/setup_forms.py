"""The forms around a game: starting it, a fight's ground and result, the GM's word, and a design's costs."""

from decimal import Decimal
from fractions import Fraction
from typing import Any

from django import forms

from campaigns.catalogue.fields import DesignField
from campaigns.core.fields import LineField, RowField, TonsField, WholeField
from campaigns.core.forms import ActionForm, reason_field
from campaigns.core.models import Campaign, Force, Member
from campaigns.strategic.making import MOST_TURNS
from campaigns.strategic.pricing import VALUES
from rules.strategic.costs import Profile, Sheet, Way
from rules.strategic.ground import sheets_for
from rules.strategic.state import Edge, Game, Ground
from rules.units import Kind

MOST_POINTS = 1_000_000
WAYS = {Way.BEAN_COUNTING: "The Bean Counting Way", Way.FAST: "The Fast Way"}


def _income(label: str) -> WholeField:
    return WholeField(label=label, max_value=MOST_POINTS, required=False, help_text="Empty: its production points.")


def _factor(label: str, help_text: str) -> TonsField:
    return TonsField(label=label, min_value=Decimal("0.1"), max_value=100, required=False, help_text=help_text)


class StartForm(ActionForm):
    first = RowField(label="First side")
    second = RowField(label="Second side", help_text="A new battalion disbands at the end. A roster keeps its losses.")
    way = forms.ChoiceField(
        label="Way",
        choices=WAYS,
        initial=Way.BEAN_COUNTING,
        widget=forms.RadioSelect,
        help_text="Bean Counting charges for every unit and mile. The Fast Way has short distances and free repairs.",
    )
    turns = WholeField(label="Turns", min_value=1, max_value=MOST_TURNS, initial=6)
    budget = WholeField(label="Production points", min_value=1, max_value=MOST_POINTS, help_text="For each side.")
    hours = WholeField(
        label="Hours for each choice",
        min_value=1,
        max_value=720,
        required=False,
        help_text="After that a silent side is passed over. Empty: only a GM does so.",
    )
    vary = forms.BooleanField(label="Use variations", required=False)
    income_0 = _income("Income of the first side")
    income_1 = _income("Income of the second side")
    objective_factor = _factor("Objectives' multiplier", "Empty: 1.")
    replacement = _factor("Replacements' multiplier", "Empty: the Way's own.")
    case = forms.BooleanField(label="CASE counts as its weight in standard armor", required=False)
    gauss = forms.BooleanField(label="Gauss damage adds to heat and to dissipation", required=False)
    shown_when = dict.fromkeys(
        ("income_0", "income_1", "objective_factor", "replacement", "case", "gauss"), ("vary", "on")
    )

    def __init__(self, data: Any, *, sides: list[Member | Force], viewer: Member, budget: int) -> None:
        super().__init__(data, initial={"first": str(viewer.pk), "budget": budget})
        for name in ("first", "second"):
            self.offer(name, sides, blank="Choose…", label=self._side)

    @staticmethod
    def _side(side: Member | Force) -> str:
        return f"{side}, with a new battalion" if isinstance(side, Member) else f"{side}, with its roster"

    def arguments(self) -> dict[str, Any]:
        given = {name: value for name, value in super().arguments().items() if value is not None and name != "vary"}
        given |= {name: Fraction(value) for name, value in given.items() if isinstance(value, Decimal)}
        incomes = (given.pop("income_0", None), given.pop("income_1", None))
        return {**given, "incomes": incomes}


class GroundForm(ActionForm):
    edge = forms.ChoiceField(
        label="Your home edge",
        choices=[(edge, edge.title()) for edge in Edge],
        required=False,
        widget=forms.RadioSelect,
        help_text="North is the top of the first mapsheet. The other side has the opposite edge.",
    )

    def __init__(self, data: Any, *, ground: Ground, side: int) -> None:
        maps = {f"map-{place}": name for place, name in enumerate(ground.maps[side])}
        super().__init__(data, initial={"edge": ground.edge, **maps})
        if ground.edge_by != side:
            self.drop("edge")
        for place in range(sheets_for(ground, side)):
            self.fields[f"map-{place}"] = LineField(label=f"Mapsheet {place + 1}", max_length=60, required=False)

    def arguments(self) -> dict[str, Any]:
        data = self.cleaned_data
        maps = [data[name] for name in self.fields if name.startswith("map-") and data[name]]
        return {"edge": Edge(data["edge"]) if data.get("edge") else None, "maps": maps}


class ResultForm(ActionForm):
    result = forms.ChoiceField(label="Result", widget=forms.RadioSelect(attrs={"layout": "rows"}))

    def __init__(self, data: Any, *, game: Game, offered: str) -> None:
        super().__init__(data, initial={"result": offered})
        self.set_choices(
            "result", [*((side, f"{name} wins") for side, name in enumerate(game.names)), ("draw", "A draw")]
        )

    def arguments(self) -> dict[str, Any]:
        result = self.cleaned_data["result"]
        return {"winner": None if result == "draw" else int(result)}


class SideForm(ActionForm):
    side = forms.TypedChoiceField(label="Side", coerce=int, widget=forms.RadioSelect)

    def __init__(self, data: Any, *, game: Game, sides: tuple[int, ...]) -> None:
        super().__init__(data, initial={"side": sides[0] if len(sides) == 1 else None, "at": game.moment})
        self.set_choices("side", [(side, game.names[side]) for side in sides])


class PassForm(SideForm):
    at = forms.CharField(widget=forms.HiddenInput, required=False)


class CorrectionForm(SideForm):
    points = WholeField(label="Add to its purse", min_value=-MOST_POINTS, max_value=MOST_POINTS, required=False)
    score = WholeField(label="Add to its score", min_value=-MOST_POINTS, max_value=MOST_POINTS, required=False)
    reason = reason_field()

    def arguments(self) -> dict[str, Any]:
        return {name: value for name, value in super().arguments().items() if value is not None}


def _whole(label: str, most: int = 9999, *, least: int = 0, required: bool = True, help_text: str = "") -> WholeField:
    return WholeField(label=label, min_value=least, max_value=most, required=required, help_text=help_text)


SHEET = (
    "jump",
    "jet_tons",
    "armor_points",
    "armor_tons",
    "engine_tons",
    "dissipation",
    "max_heat",
    "equipment_bv",
    "items",
)
GEAR = ("probe", "ecm", "sensor_tons", "comms_tons", "suite")


class CostsForm(ActionForm):
    design = DesignField()
    give = forms.ChoiceField(
        label="What you have",
        choices={
            "values": "Its four values",
            "sheet": "Its record sheet",
            "price": "Only the price that its file lacks",
            "nothing": "Nothing: drop what was typed",
        },
        initial="values",
        widget=forms.RadioSelect,
    )
    production = _whole("Production", least=1)
    ready = _whole("Ready")
    active = _whole("Active")
    repair = _whole("Repair")
    walk = _whole("Cruising MP", 99, help_text="Its walking MP.")
    jump = _whole("Jump MP", 99, required=False)
    jet_tons = TonsField(label="Tons of one jump jet", max_value=10, required=False)
    armor_points = _whole("Armor points")
    armor_tons = TonsField(label="Tons of armor", max_value=200)
    engine_tons = TonsField(label="Tons of engine", min_value=Decimal("0.5"), max_value=999)
    dissipation = _whole("Heat dissipation", 999)
    max_heat = _whole("Maximum heat", 999, help_text="All weapons, and 2 for running, or its jump MP (at least 3).")
    equipment_bv = _whole("Weapon and equipment BV", 99_999, help_text="With ammunition.")
    items = _whole("Items", 999, help_text="Weapons, equipment, jump jets, lower arms and hands.")
    price = _whole("Price in C-bills", 10**10)
    probe = _whole("Probe range", 99, required=False)
    ecm = _whole("ECM range", 99, required=False)
    sensor_tons = TonsField(label="Tons of sensors", max_value=99, required=False)
    comms_tons = TonsField(label="Tons of communication gear", max_value=99, required=False)
    suite = forms.BooleanField(label="It has the Raven RVN-1X's EW suite", required=False)
    shown_when = {
        **dict.fromkeys(VALUES, ("give", "values")),
        **dict.fromkeys(SHEET, ("give", "sheet")),
        **dict.fromkeys(("walk", *GEAR), ("give", "values", "sheet")),
        "price": ("give", "sheet", "price"),
    }

    def __init__(self, data: Any, *, campaign: Campaign, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        design = self.fields["design"]
        assert isinstance(design, DesignField)
        design.bind(campaign, kind=Kind.MECH)

    def arguments(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            name: Fraction(v) if isinstance(v, Decimal) else v or 0 for name, v in self.cleaned_data.items()
        }
        design, give = self.cleaned_data["design"], data["give"]
        if give in ("price", "nothing"):
            return {"design": design, "price": data.get("price")}
        values = {name: data.get(name, 0) for name in (*VALUES, "walk", *GEAR)}
        sheet = Sheet(**{name: data[name] for name in ("walk", "price", *SHEET)}) if give == "sheet" else None
        return {"design": design, "profile": Profile(tons=0, **values), "sheet": sheet}
