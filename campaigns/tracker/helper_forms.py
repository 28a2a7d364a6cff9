"""What each special case rule asks."""

from django import forms

from campaigns.core.fields import LineField, WholeField
from campaigns.core.forms import ActionForm
from rules.special.criticals import CAUSES

# The script empties such a field after each tap, since it holds for one roll only.
ONCE = {"data-once": ""}


def _flag(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, widget=forms.CheckboxInput(ONCE))


def _number(label: str, most: int = 99, help_text: str = "") -> WholeField:
    return WholeField(label=label, max_value=most, required=False, help_text=help_text)


class Helper(ActionForm):
    verb: str
    title: str
    about: str
    submit = "Roll"
    # What real dice to type, if it rolls any.
    dice = ""
    # Whether two quick taps are two rolls.
    repeats = False


class ArtilleryForm(Helper):
    verb, title, submit, dice = "artillery", "Artillery", "Fire", "2d6, then 1d6 for scatter"
    about = "Name the piece, and the log remembers its spotted shots and its hits, hex by hex."

    piece = LineField(label="Piece", max_length=40, required=False, widget=forms.TextInput({"class": "half"}))
    hex = LineField(
        label="Target hex", max_length=5, widget=forms.TextInput({"class": "half", "placeholder": "Such as 0507"})
    )
    gunnery = WholeField(label="Gunnery", max_value=8, initial=4)
    spotter = _number("Spotter's Gunnery", 8, "Empty for no spotter.")
    spotter_attacked = _flag("The spotter attacked this turn")
    moved = _flag("The piece has moved since its last shot")
    designated = _flag("The hex is pre-designated")
    earlier = _number("Earlier spotted shots", help_text="Empty counts them from the log.")
    earlier.widget.attrs.update(ONCE)


class HomingForm(Helper):
    verb, title, submit = "homing", "Arrow IV homing", "Log it"
    about = "On the turn that it arrives, it must attack a unit near its target hex that a friendly TAG has designated."

    distance = _number("Hexes to the nearest designated unit", help_text="From the target hex. Empty for none.")


class CatastropheForm(Helper):
    verb, title, dice = "catastrophe", "Catastrophic pilot damage", "1d6"
    about = "Roll this when a named pilot would be killed outright. The hits go on the unit's card."

    card = forms.ChoiceField(label="Unit")
    heavy_weapon = _flag(CAUSES["heavy_weapon"])
    cockpit_critical = _flag(CAUSES["cockpit_critical"])
    artillery = _flag(CAUSES["artillery"])


class EcmForm(Helper):
    verb, title, submit = "ecm", "ECM against ECCM", "Log it"
    about = (
        "Count one side's electronic countermeasures (ECM) that cover the hex, and the other side's "
        "counter-countermeasures (ECCM). An Angel that is split counts as one plain suite of each. "
        "Modes change in the End Phase."
    )

    ecm = _number("ECM suites")
    angel_ecm = _number("Angels on ECM")
    eccm = _number("ECCM suites")
    angel_eccm = _number("Angels on ECCM")
    light_gear = _number("Units with 3–6 t of communication gear")
    heavy_gear = _number("Units with 7 t or more")


class ProbeForm(Helper):
    verb, title, dice = "probe", "Probe against minefields", "2d6"
    repeats = True
    about = (
        "The mines' owner rolls when a probe's range covers a minefield. A probe also takes 1 off the modifier for "
        "woods and jungle, against a target in its range and line of sight."
    )


class FloatingForm(Helper):
    verb, title, dice = "floating", "Floating critical", "2d6"
    repeats = True
    about = "After a 2 for a 'Mech's hit location, roll the location again. Another 2 is the torso."

    facing = forms.ChoiceField(
        label="Attacked from",
        choices=[("front", "The front or rear"), ("left", "The left"), ("right", "The right")],
    )


HELPERS = (ArtilleryForm, HomingForm, CatastropheForm, EcmForm, ProbeForm, FloatingForm)
