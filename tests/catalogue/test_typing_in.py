from decimal import Decimal

import pytest
from django.urls import reverse

from campaigns.catalogue.models import Design
from campaigns.catalogue.selectors import design_named, designs_in, require_allowed
from campaigns.core.models import Entry
from campaigns.core.undo import undo
from rules.refusal import Refusal
from tests.cast import Cast
from tests.formats.lists import megamek, megamek_row

pytestmark = pytest.mark.usefixtures("starter")

BADGER = {
    "kind": "mech",
    "chassis": "Badger",
    "model": "BGR-1",
    "tons": "55",
    "tech_base": "inner_sphere",
    "rules_level": "introductory",
    "motive": "foot",
}


def send(person, **changes):
    return person.client.post(reverse("design_new", args=[person.campaign.pk]), {**BADGER, **changes})


def test_a_player_types_in_a_design_once(cast):
    replies = [send(cast.player, key="k", bv="1,234"), send(cast.player, key="k", bv="1,234")]
    design = design_named(cast.campaign, "badger")
    assert [reply.url for reply in replies] == [design.path] * 2
    assert (design.campaign, design.weight_class, design.bv, design.cost) == (cast.campaign, "medium", 1234, None)
    assert Entry.objects.get(kind="design.typed_in").summary == "Typed in the design Badger BGR-1"


@pytest.mark.parametrize(
    ("changes", "figures"),
    [
        ({"kind": "infantry", "troopers": "21", "motive": "jump"}, (0, 21, "jump")),
        ({"kind": "battle_armor", "troopers": "4"}, (0, 4, "")),
        ({"kind": "protomech", "troopers": "5", "tons": "32,5"}, (Decimal("32.5"), 5, "")),
        ({"kind": "jumpship", "troopers": "junk", "tons": "152,000"}, (152_000, 0, "")),
    ],
)
def test_each_kind_keeps_the_figures_that_it_has(cast, changes, figures):
    assert cast.player.client.get(send(cast.player, **changes).url).status_code == 200
    assert Design.objects.values_list("tons", "troopers", "motive").get(campaign=cast.campaign) == figures


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"tons": ""}, "tons"),
        ({"tons": "0"}, "tons"),
        ({"tons": "550"}, "tons"),
        ({"bv": "9" * 25}, "bv"),
        ({"chassis": "a\0"}, "chassis"),
        ({"chassis": "!!", "model": ""}, "chassis"),
        ({"year": "3100"}, "year"),
        ({"kind": "horse"}, "kind"),
        ({"kind": "battle_armor", "troopers": "7"}, "troopers"),
        ({"chassis": "Timber Wolf", "model": "prime"}, "model"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(cast, changes, field):
    reply = send(cast.player, **changes)
    assert (reply.status_code, list(reply.context["form"].errors)) == (400, [field])
    assert not Design.objects.filter(campaign=cast.campaign).exists()


def test_only_players_type_in(cast):
    assert [send(person).status_code for person in (cast.spectator, cast.stranger)] == [403, 404]


def test_a_typed_in_design_stays_in_its_campaign(cast):
    send(cast.player)
    design, other = Design.objects.get(campaign=cast.campaign), Cast(prefix="other")
    assert design not in designs_in(other.campaign)
    assert other.gm.client.get(reverse("design", args=[other.campaign.pk, design.pk])).status_code == 404
    with pytest.raises(Refusal, match="another campaign"):
        require_allowed(other.campaign, design)


def test_a_typed_in_design_comes_before_a_later_import(cast, load):
    send(cast.player)
    load(megamek(megamek_row()))
    assert design_named(cast.campaign, "Badger BGR-1").campaign == cast.campaign


def test_undo_takes_it_out_of_the_catalogue(cast):
    send(cast.player)
    undo(cast.player.call(), entry_id=Entry.objects.get(kind="design.typed_in").pk)
    assert not designs_in(cast.campaign).filter(chassis="Badger").exists()
    assert send(cast.player).status_code == 302
