from itertools import permutations

import pytest

from campaigns.catalogue.models import Design
from tests.formats.lists import megamek, megamek_row, mekbay, mekbay_row


def test_importing_twice_changes_nothing(load):
    content = megamek(megamek_row(), megamek_row(model="BGR-2"), megamek_row(model="bgr-2"))
    assert [load(content), load(content)] == [(2, 0, 0, 1), (0, 0, 2, 1)]


def test_a_newer_list_updates_the_same_row(load):
    load(megamek(megamek_row()))
    before = Design.objects.get()
    assert load(megamek(megamek_row(bv=1300, cost="", tons=60))) == (0, 1, 0, 0)
    after = Design.objects.get()
    assert (after.pk, after.bv, after.cost, after.weight_class) == (before.pk, 1300, 5_600_000, "heavy")


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (megamek_row(bv=1000), mekbay_row(bv=1100), {"bv": 1100}),
        (megamek_row(cost=900), mekbay_row(cost=""), {"cost": 900}),
        (megamek_row(model="(Standard)"), mekbay_row(model=""), {"name": "Badger"}),
        (megamek_row("Cat", "A"), mekbay_row("Cat (Wolf)", "A"), {"name": "Cat (Wolf) A"}),
        (megamek_row("Cat (Wolf)", "A"), mekbay_row("Cat", "A"), {"name": "Cat (Wolf) A"}),
        (megamek_row("Blood Asp", "A"), mekbay_row("Star Adder (Blood Asp)", "A"), {"bv": 1234}),
        (megamek_row(tech="Clan"), mekbay_row(tech="Mixed"), {"tech_base": "clan"}),
        (megamek_row(tech="Clan"), mekbay_row(), {"tech_base": "inner_sphere"}),
        (megamek_row(), mekbay_row(level="Unofficial", bv=9), {"unofficial": False, "bv": 1234}),
        (
            megamek_row("Suit", "[MG]", type="BattleArmor", tons=4),
            mekbay_row("Suit", "[MG](Sqd4)", type="Infantry", subtype="Battle Armor", tons=4),
            {"name": "Suit [MG](Sqd4)"},
        ),
    ],
)
@pytest.mark.parametrize("order", list(permutations(range(2))))
def test_the_lists_merge_alike_in_either_order(load, old, new, expected, order):
    for place in (*order, *order):
        load([megamek(old), mekbay(new)][place])
        assert Design.objects.count() == 1
    assert Design.objects.values(*expected).get() == expected


def test_a_starter_design_is_not_doubled(starter, load):
    load(megamek(megamek_row("Mad Cat", "Prime", tons=75, bv=2700)))
    cat = Design.objects.get(name__startswith="Mad Cat", name__endswith="Prime")
    assert (cat.name, cat.bv, cat.starter) == ("Mad Cat (Timber Wolf) Prime", 2700, True)


def test_near_namesakes_stay_apart(load):
    rows = [
        megamek_row("Marauder IIC", ""),
        megamek_row("Marauder II", "C"),
        megamek_row("Snow Fox", "A"),
        megamek_row("Snow Fox (Omni)", "A"),
        megamek_row("Snow Fox", "A", type="Aero", subtype="Aerodyne"),
        megamek_row("Foot Platoon", "(MG)", type="Infantry"),
        megamek_row("Foot Platoon (Anti-'Mech)", "(MG)", type="Infantry"),
    ]
    assert load(megamek(*rows)) == (7, 0, 0, 0)


def test_an_official_row_beats_its_unofficial_namesake(load):
    load(megamek(megamek_row(canon="Non-Canon", bv=1), megamek_row()))
    assert Design.objects.values_list("bv", "unofficial").get() == (1234, False)
