from typing import Any
from uuid import UUID

from django import forms

from campaigns.catalogue.fields import DesignField
from campaigns.core.fields import LineField, ProseField, RowField, RowsField, WholeField
from campaigns.core.forms import ActionForm
from campaigns.core.models import Campaign, Member
from campaigns.miniatures.selectors import collections_in
from campaigns.opposition.actions import WORST_SKILL
from campaigns.opposition.fight import Bounds, Recipe
from campaigns.opposition.models import Muster, NamedEnemy, NpcUnit
from rules import factions
from rules.chaos.opposition import MOST_UNITS, WEIGHTS
from rules.chaos.packs import QUALITIES
from rules.names import choices, count
from rules.units import Rating

MIX_NAMES = [
    ("combined", "Combined arms"),
    ("mechs", "'Mechs only"),
    ("mechs_and_armor", "'Mechs and battle armor"),
    ("conventional", "Vehicles and infantry"),
]


def _radio(label: str, options: Any, **more: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=options, widget=forms.RadioSelect, **more)


class BoundsForm(ActionForm):
    measure = _radio(
        "Size it by",
        [("fp", "FP, as printed"), ("bv", "BV, adjusted for crews")],
        initial="fp",
        required=False,
        help_text="The track's percentage of what the players deploy. BV gives the fairer fight.",
    )
    owners = RowsField(
        label="Keep to the miniatures of",
        required=False,
        help_text="Less the models that the players field. With nobody ticked, it may have any design.",
    )
    most_units = WholeField(label="Most units", min_value=1, max_value=MOST_UNITS, required=False)

    def offer_collections(self, campaign: Campaign | UUID) -> None:
        sizes = {each.member: each.size for each in collections_in(campaign)}
        self.offer("owners", sizes, label=lambda member: f"{member} ({count(sizes[member], 'model')})")
        if not sizes:
            self.drop("owners")

    def arguments(self) -> dict[str, Any]:
        given = super().arguments()
        if "measure" not in self.fields:
            return given
        owners = tuple(str(member.pk) for member in given.pop("owners", ()))
        bounds = Bounds(given.pop("measure") or self.initial.get("measure", "fp"), given.pop("most_units"), owners)
        return {**given, "bounds": bounds}


def _bounds_of(muster: Muster) -> dict[str, Any]:
    return {"measure": muster.measure, "owners": muster.owners, "most_units": muster.most_units}


class GenerateForm(BoundsForm):
    enemy = RowField(label="Named enemy", required=False, help_text="Its commander and survivors come first.")
    mix = forms.ChoiceField(label="Mix", choices=[("", "As usual for its faction"), *MIX_NAMES], required=False)
    sealed = forms.BooleanField(
        label="Seal them from GMs too",
        required=False,
        help_text="For a GM who plays. They are fitted to the deployment when they are revealed.",
    )
    reveal = forms.BooleanField(
        label="Reveal them at once", required=False, help_text="Otherwise they stay hidden from the players."
    )
    field_order = ["enemy", "measure", "owners", "most_units", "mix"]

    def __init__(
        self, data: Any, *, gm: bool, campaign: Campaign | None = None, like: Muster | None = None, sealed: bool = False
    ) -> None:
        """A player chooses nothing. Without `gm` and with the `campaign`, it is for the enemy's commander."""
        super().__init__(data, initial={"sealed": sealed, **(_bounds_of(like) if like else {})})
        if campaign is None:
            self.drop(*(name for name in self.base_fields if name != "reveal" or not gm))
            return
        self.offer_collections(campaign)
        enemies = list(NamedEnemy.objects.filter(campaign=campaign, disbanded=False))
        self.offer("enemy", enemies, blank="None")
        self.drop(*["enemy"] * (not enemies), *["sealed"] * (not gm))


class RecipeForm(BoundsForm):
    faction = forms.ChoiceField(label="Faction", choices=factions.choices())
    rating = _radio("Equipment rating", choices(Rating), help_text="The column of the faction's tables. A is the best.")
    quality = _radio("Quality of the crews", choices(QUALITIES))
    mix = _radio("Mix", MIX_NAMES)
    weight = _radio("Weight", choices(WEIGHTS))
    field_order = ["faction", "rating", "quality", "mix", "weight"]

    def __init__(self, data: Any, muster: Muster) -> None:
        super().__init__(data, initial={name: getattr(muster, name) for name in self.base_fields})
        self.offer_collections(muster.campaign_id)

    def arguments(self) -> dict[str, Any]:
        given = super().arguments()
        return {"bounds": given.pop("bounds"), "recipe": Recipe(**given)}


class CommanderForm(ActionForm):
    member = RowField(label="Who plays the enemy", required=False, help_text="Anyone with no force in this battle.")

    def __init__(self, data: Any, members: list[Member], named: Member | None) -> None:
        super().__init__(data, initial={"member": named and str(named.pk)})
        self.offer("member", members, blank="Nobody")


class AdoptForm(ActionForm):
    name = LineField(label="Name", help_text="Such as the Dust Jackals.")
    commander = LineField(label="Its commander", required=False, help_text="A character, who returns until killed.")
    notes = ProseField(label="Notes", help_text="Everyone reads them. Markdown works.")


class EnemyForm(AdoptForm):
    faction = forms.ChoiceField(label="Faction", choices=factions.choices(), initial="pirates")
    quality = _radio(
        "Quality of new crews", choices(QUALITIES), initial="regular", help_text="Where a track names none."
    )
    disbanded = forms.BooleanField(label="It has disbanded: offer it for no more tracks", required=False)
    field_order = ["name", "commander", "faction", "quality"]

    def __init__(self, data: Any, enemy: NamedEnemy | None = None) -> None:
        super().__init__(data, initial={name: getattr(enemy, name) for name in self.base_fields} if enemy else None)
        if not enemy:
            self.drop("disbanded")


class PinForm(ActionForm):
    pinned = forms.BooleanField(label="Keep it when the force is rerolled or fitted", required=False)


class UnitForm(ActionForm):
    """For a new unit, or with `unit` for the one that takes its place."""

    side = _radio("Side", Muster.Side.choices, initial=Muster.Side.OPPOSING)
    design = DesignField(barred_too=True)
    gunnery = WholeField(label="Gunnery", max_value=WORST_SKILL, initial=4)
    piloting = WholeField(label="Piloting", max_value=WORST_SKILL, initial=5)
    extra = forms.BooleanField(label="An extra unit: it does not count toward this side's budget", required=False)

    def __init__(self, data: Any, campaign: Campaign, unit: NpcUnit | None = None, side: str = "") -> None:
        initial: dict[str, Any] = {"side": side} if side in Muster.Side.values else {}
        if unit:
            piloting = 5 if unit.piloting is None else unit.piloting
            initial = {"design": unit.name, "gunnery": unit.gunnery, "piloting": piloting, "extra": unit.extra}
        super().__init__(data, initial=initial)
        design = self.fields["design"]
        assert isinstance(design, DesignField)
        design.bind(campaign)
        if unit:
            self.drop("side")
