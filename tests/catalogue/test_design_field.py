import pytest
from django.urls import reverse

from campaigns.catalogue.fields import DesignField
from campaigns.catalogue.models import Design
from campaigns.core.forms import ActionForm
from campaigns.core.models import Campaign

pytestmark = pytest.mark.usefixtures("starter")


class Choice(ActionForm):
    design = DesignField(label="Design")


def form_with(typed, year=3067, **sort):
    form = Choice({"design": typed})
    form.fields["design"].bind(Campaign(year=year), **sort)
    return form


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Atlas AS7-D", "Atlas AS7-D"),
        ("  atlas  as7d ", "Atlas AS7-D"),
        ("Mad Cat A", "Mad Cat (Timber Wolf) A"),
        ("timberwolf prime", "Mad Cat (Timber Wolf) Prime"),
        ("Bulldog Medium Tank (Standard)", "Bulldog Medium Tank"),
        ("urban", "UrbanMech UM-R60"),
        ("mad-5d", "Marauder MAD-5D"),
    ],
)
def test_a_name_means_a_design(typed, name):
    form = form_with(typed)
    assert form.is_valid()
    assert form.cleaned_data["design"].name == name


def test_a_part_of_a_name_is_unique_among_the_designs_that_will_do():
    form = form_with("atlas", year=3025)
    assert form.is_valid()
    assert form.cleaned_data["design"].name == "Atlas AS7-D"


@pytest.mark.parametrize(
    ("typed", "options", "message"),
    [
        ("", {}, "Design is missing."),
        ("\0", {}, "Design is missing."),
        ("atlas", {}, "Did you mean Atlas AS7-D or Atlas AS7-K?"),
        ("Marauder MAD-4R", {}, "Did you mean Marauder MAD-3R"),
        ("atals as7-d", {}, "Did you mean Atlas AS7-D"),
        ("Marauder MAD-5D", {"year": 3025}, "dates from 3047, after this campaign's year of 3025"),
        ("fafnir", {"year": 3025}, "dates from 3063"),
        ("Atlas AS7-D", {"kind": "vehicle"}, "is an assault 'Mech. Choose a vehicle."),
        ("Atlas AS7-D", {"kind": "mech", "weight_class": "light"}, "Choose a light 'Mech."),
        ("%", {}, "The catalogue has no “%”."),
        ("xq " * 5000, {}, "The catalogue has no"),
    ],
)
def test_an_error_says_what_to_do(typed, options, message):
    assert message in form_with(typed, **options).errors["design"][0]


def test_rendering_makes_no_query_and_each_field_keeps_its_own_binding(django_assert_num_queries):
    campaign, atlas = Campaign(year=3067), Design.objects.get(name="Atlas AS7-D")
    first, second = Choice(prefix="a", initial={"design": atlas}), Choice(prefix="b")
    first.fields["design"].bind(campaign, kind="mech")
    second.fields["design"].bind(campaign, kind="vehicle")
    with django_assert_num_queries(0):
        html = str(first["design"])
    for part in ('value="Atlas AS7-D"', "?field=a-design&amp;kind=mech", '<datalist id="id_a-design_suggestions">'):
        assert part in html
    assert f"{reverse('design_new', args=[campaign.pk])}?kind=mech" in html


def test_suggestions_use_the_spelling_that_was_typed(cast):
    address = reverse("design_suggestions", args=[cast.campaign.pk])
    reply = cast.player.client.get(address, {"field": "a-design", "kind": "mech", "a-design": "timber wolf p"})
    assert reply.text.count("<option") == 1
    assert 'value="Mad Cat (Timber Wolf) Prime"' in reply.text
    reply = cast.player.client.get(address, {"field": "design", "design": "mad cat p"})
    assert 'value="Mad Cat Prime"' in reply.text
