from itertools import product
from statistics import mean

import pytest

from campaigns.catalogue.drawing import rating_of
from campaigns.catalogue.models import Design
from campaigns.catalogue.tables import table_for
from campaigns.core.models import Campaign
from rules.refusal import Refusal
from rules.units import WEIGHED, Kind, Rating, WeightClass
from tests.formats.lists import REAL_MEGAMEK, REAL_MEKBAY, megamek, megamek_row, real_list

pytestmark = pytest.mark.usefixtures("starter")

SORTS = [
    (kind, weight)
    for kind in Kind
    for weight in (("", *WeightClass) if kind in WEIGHED else ("",))
    if (kind, weight) != ("fighter", "assault")
]


def drawn(year, faction, rating, kind, weight="", **settings):
    table = table_for(Campaign(year=year, **settings), faction=faction, rating=rating, kind=kind, weight_class=weight)
    assert list(table.rows) == list(range(2, 13))
    return list(table.rows.values())


def check_every_table(year, faction):
    clan = faction.startswith("clan")
    for (kind, weight), rating in product(SORTS, Rating):
        if not clan and (kind == "protomech" or (kind, year) == ("battle_armor", 3025)):
            continue
        for design in drawn(year, faction, rating, kind, weight):
            assert (design.kind, weight or design.weight_class) == (kind, design.weight_class)
            assert design.year <= year
            assert design.rules_level != "experimental"
            low = rating in "df"
            if not (clan and low):
                assert design.tech_base == ("clan" if clan else "inner_sphere")
            if kind == "infantry":
                assert (design.rules_level == "advanced") != low
            if not clan and low and kind in ("mech", "vehicle"):
                assert (design.rules_level, rating_of(design)) == ("introductory", "d")
            if kind in WEIGHED:
                assert design.tons >= 20 or kind == "vehicle"
                assert design.bv >= 250


@pytest.mark.parametrize(("year", "faction"), [(3025, "mercenary"), (3067, "federated_suns"), (3067, "clan_wolf")])
def test_the_starter_set_fills_every_table(year, faction):
    check_every_table(year, faction)


def test_the_real_lists_give_fighting_units(load):
    for name in (REAL_MEGAMEK, REAL_MEKBAY):
        load(real_list(name).read_bytes())
    assert Design.objects.count() == 8552
    for year, faction in [(3025, "mercenary"), (3067, "federated_suns"), (3067, "clan_wolf")]:
        check_every_table(year, faction)


@pytest.mark.parametrize("weight", ["", *WeightClass])
def test_better_ratings_hold_better_mechs_even_in_3025(weight):
    a, d, f = (mean(design.bv for design in drawn(3025, "mercenary", rating, "mech", weight)) for rating in "adf")
    assert a > d > f


def test_a_table_is_labeled_and_takes_three_queries(django_assert_num_queries):
    with django_assert_num_queries(3):
        table = table_for(Campaign(year=3067), faction="mercenary", rating="d", kind="mech", weight_class="heavy")
    assert table.title == "Mercenary, D rating, heavy 'Mechs"
    assert "not a published table" in table.source


def test_a_table_is_fixed_and_the_factions_own():
    ours, again, theirs = (drawn(3067, name, "d", "mech", "heavy") for name in ("pirates", "pirates", "comstar"))
    assert ours == again != theirs


def share_of(chassis, year, faction, rating="c"):
    """The chance of one of these chassis on the faction's tables, over the four weight classes."""
    campaign = Campaign(year=year)
    tables = (table_for(campaign, faction=faction, rating=rating, kind="mech", weight_class=w) for w in WeightClass)
    return sum(slot.weight for table in tables for slot in table.slots if slot.design.chassis in chassis) / (4 * 36)


@pytest.mark.parametrize(
    ("year", "faction", "other", "chassis"),
    [
        (3025, "draconis_combine", "federated_suns", ("Jenner", "Panther", "Dragon", "Grand Dragon", "Charger")),
        (3025, "federated_suns", "draconis_combine", ("Valkyrie", "Javelin", "Centurion", "Enforcer", "JagerMech")),
        (3025, "lyran_commonwealth", "free_worlds_league", ("Commando", "Zeus", "Griffin", "Banshee")),
    ],
)
def test_a_factions_lance_looks_like_one(year, faction, other, chassis):
    assert share_of(chassis, year, faction) > 0.3
    assert share_of(chassis, year, other) < 0.12


def test_star_league_machines_are_comstars_alone_until_they_return():
    lost = ("Mercury", "Hussar", "Sentinel", "Black Knight", "Highlander", "Crockett", "Nightstar")
    assert share_of(lost, 3025, "comstar", "a") > 0.2
    assert {share_of(lost, 3025, "federated_suns", rating) for rating in Rating} == {0}
    assert share_of(["Nightstar"], 3060, "federated_suns", "a") > 0


def test_clan_columns():
    assert all(design.omni for design in drawn(3067, "clan_wolf", "a", "mech"))
    assert {rating_of(design) for design in drawn(3067, "clan_wolf", "b", "mech")} == {"b"}
    assert max(design.year for design in drawn(3067, "clan_wolf", "d", "mech")) <= 2784


def test_odd_designs_stay_out(load):
    rows = [
        megamek_row("Atlas", "X1", tons=100, bv=2300, level="IS experimental"),
        megamek_row("Atlas", "X2", tons=100, bv=2300, canon="Non-Canon"),
        megamek_row("Atlas", "X3 (Ilse)", tons=100, bv=2300),
        megamek_row("Atlas", "X4", tons=100, bv=""),
        megamek_row("Atlas", "X5", tons=100, bv=200),
        megamek_row("Hauler", "X6", tons=100, bv=900),
    ]
    load(megamek(*rows))
    for rating in Rating:
        assert all(design.starter for design in drawn(3025, "pirates", rating, "mech", allow_unofficial=True))


@pytest.mark.parametrize(
    ("year", "kind", "cause"),
    [(3025, "battle_armor", "no Inner Sphere battle armor squads for a table in 3025"), (3067, "protomech", "Clans")],
)
def test_nothing_fits(year, kind, cause):
    with pytest.raises(Refusal, match=cause):
        drawn(year, "mercenary", "d", kind)


@pytest.mark.parametrize(
    ("name", "rating"),
    [
        ("Atlas AS7-D", "d"),
        ("Mauler MAL-1R", "c"),
        ("Marauder MAD-5D", "b"),
        ("Falconer FLC-8R", "a"),
        ("Mad Cat (Timber Wolf) Prime", "a"),
        ("Warhammer IIC", "b"),
        ("Foot Platoon (Rifle)", "d"),
        ("Jump Stealth Platoon (Laser)", "c"),
        ("Stuka STU-K5", "d"),
        ("Union (2708)", "d"),
    ],
)
def test_a_designs_rating(name, rating):
    assert rating_of(Design.objects.get(name=name)) == rating
