"""Files about one design, changes of name, and a campaign's own imports."""

from itertools import permutations

import pytest

from campaigns.catalogue.actions import enter_figures
from campaigns.catalogue.importing import import_for_campaign
from campaigns.catalogue.lookup import designs_called
from campaigns.catalogue.selectors import design_named, known_to, site_designs
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.undo import HasDependents, undo
from rules.refusal import Refusal
from tests import play
from tests.cast import Cast
from tests.catalogue.files import UNITS_TXT, for_campaign, for_site, mtf, parcel, platoon
from tests.formats.lists import megamek, megamek_row, mekbay, mekbay_row, real_data


def badger(campaign):
    return known_to(campaign).filter(chassis="Badger").first()


@pytest.mark.parametrize(
    "files", list(permutations([mtf(), megamek(megamek_row(bv=1000)), mekbay(mekbay_row(cost=""))])), ids=range(6)
)
def test_a_list_gives_bv_and_cost_and_the_file_the_rest(db, files):
    for content in files:
        for_site(content)
    design = site_designs().get()
    assert (design.bv, design.cost, design.year, design.jump) == (1234, 5_600_000, 2802, 3)
    assert design.built.engine_rating == 275
    assert not any(for_site(content) for content in files)


@pytest.mark.parametrize("files", list(permutations([mtf(**{"rules level": 4}), mekbay(mekbay_row())])), ids=range(2))
def test_a_lists_rules_level_beats_a_design_files(db, files):
    for content in files:
        for_site(content)
    design = site_designs().get()
    assert (design.rules_level, design.built.engine_rating) == ("introductory", 275)


def test_the_sites_rules_level_reaches_a_campaigns_design_file(game):
    for_campaign(game, mtf(**{"rules level": 4}))
    assert badger(game.campaign).rules_level == "experimental"
    for_site(mekbay(mekbay_row()))
    assert badger(game.campaign).rules_level == "introductory"


@pytest.mark.parametrize(
    "files", list(permutations([UNITS_TXT, platoon(Name="Jump Platoon", Model="(MG)")])), ids=range(2)
)
def test_a_lists_tons_beat_those_worked_out_for_troops(db, files):
    for content in files:
        for_site(content)
    assert site_designs().get(chassis="Jump Platoon").tons == 3.5


RENAMED = [
    megamek(megamek_row("Mole", bv=1000)),
    b"Mole BGR-1|Vole BGR-1\nVole BGR-1|Badger BGR-1",
    mekbay(mekbay_row()),
]


@pytest.mark.parametrize("files", list(permutations(RENAMED)), ids=range(6))
def test_a_renamed_design_appears_once_under_all_its_names(db, files):
    for content in files:
        for_site(content)
    design = site_designs().get()
    assert (design.name, design.bv) == ("Badger BGR-1", 1234)
    names = ["mole bgr-1", "Vole BGR-1", "BGR-1 Badger"]
    assert designs_called(None, [*names, "Stoat"]) == dict.fromkeys(names, design)
    assert not any(for_site(content) for content in files)


def test_a_live_name_beats_a_former_one(db):
    for_site(mekbay(mekbay_row("Mole", bv=1000), mekbay_row()), b"Mole BGR-1|Badger BGR-1\nBadger BGR-1|Mole BGR-1")
    assert {name: design.bv for name, design in designs_called(None, ["Mole BGR-1", "Badger BGR-1"]).items()} == {
        "Mole BGR-1": 1000,
        "Badger BGR-1": 1234,
    }


def test_an_old_catalogue_answers_to_new_names(db):
    for_site(megamek(megamek_row("Mole")), b"Mole BGR-1|Badger BGR-1\nVole BGR-1|Badger BGR-1")
    assert set(designs_called(None, ["Badger BGR-1", "Vole BGR-1"]).values()) == {site_designs().get()}


def test_clan_names_in_either_order_are_one_design(db):
    for_site(megamek(megamek_row("Wolf (Cat)", "A")))
    for_site(mekbay(mekbay_row("Cat (Wolf)", "A"), mekbay_row("Wolf", "B")))
    assert sorted(site_designs().values_list("name", flat=True)) == ["Cat (Wolf) A", "Wolf B"]


def test_the_plan_says_what_and_why_with_the_line(db):
    for_site(megamek(megamek_row()))
    plan = for_site(megamek(megamek_row(bv=1300), megamek_row(tons=""), megamek_row("Mole", bv=0), megamek_row()))
    assert sorted((change.line, change.verdict, change.why) for change in plan.changes) == [
        (4, "changed", "Its BV from 1,234 to 1,300."),
        (5, "skipped", "It has no tonnage."),
        (6, "added", "Medium 'Mech, BV unknown, cost 5,600,000."),
        (7, "skipped", "Line 4 has it too."),
    ]


def test_a_gms_import_is_one_entry_for_one_campaign_and_can_be_undone(game, force):
    other, before = Cast(prefix="other-").campaign, known_to(game.campaign).count()
    content = megamek(megamek_row(), megamek_row("Atlas", "AS7-D", tons=100, bv=2000))
    entry = for_campaign(game, content)
    assert (entry.summary, len(entry.changes)) == ("Imported file: 1 design added and 1 design updated", 1)
    assert known_to(game.campaign).count() == before + 1
    assert [design_named(each, "Atlas AS7-D").bv for each in (game.campaign, other)] == [2000, 1897]
    assert badger(other) is None
    with pytest.raises(Refusal, match="nothing to import"):
        for_campaign(game, content)
    play.give(game, force, "Badger BGR-1")
    undo(game.gm.call(), entry_id=entry.pk)
    assert (badger(game.campaign), design_named(game.campaign, "Atlas AS7-D").bv) == (None, 1897)
    assert force.units.get(chassis="Badger").bv == 1234


def test_a_later_import_is_undone_first(game):
    first, second = for_campaign(game, megamek(megamek_row())), for_campaign(game, mtf())
    assert (badger(game.campaign).bv, badger(game.campaign).year) == (1234, 2802)
    with pytest.raises(HasDependents):
        undo(game.gm.call(), entry_id=first.pk)
    undo(game.gm.call(), entry_id=second.pk)
    assert (badger(game.campaign).year, badger(game.campaign).build) == (2801, {})


def test_a_gms_rename_hides_the_sites_double_from_that_campaign_alone(game):
    for_site(RENAMED[0], RENAMED[2])
    for_campaign(game, RENAMED[1])
    assert [known_to(each).filter(name__endswith="BGR-1").count() for each in (game.campaign, None)] == [1, 2]


def test_only_a_gm_imports(game):
    with pytest.raises(Forbidden):
        import_for_campaign(game.player.call(), name="file", parcel=parcel(mtf()))


def test_the_sites_list_reaches_a_campaigns_design_file(game):
    for_campaign(game, mtf())
    for_site(megamek(megamek_row()))
    assert (badger(game.campaign).bv, badger(game.campaign).jump) == (1234, 3)


def test_an_unknown_figure_is_asked_for_and_a_known_one_is_kept(game):
    for_site(mtf())
    old = badger(None)
    address = f"{game.campaign.path}designs/{old.pk}/"
    assert "Enter what is missing" in game.player.client.get(address).text
    game.player.client.post(f"{address}figures/", {"bv": "1,100"})
    assert game.player.client.get(address).url == badger(game.campaign).path
    enter_figures(game.player.call(), design_id=badger(game.campaign).pk, bv=5, cost=900)
    assert (badger(game.campaign).bv, badger(game.campaign).cost, badger(None).bv) == (1100, 900, None)
    assert "275 XL" in game.player.client.get(address, follow=True).text


@pytest.mark.parametrize("page", ["designs/new/", "files/"])
def test_a_spectator_is_offered_no_form(game, page):
    assert game.spectator.client.get(game.campaign.path + page).status_code == 403


def test_the_real_tables_match_the_real_list(db):
    """The rest are quads and IndustrialMechs, which that list leaves out."""
    tables = parcel(*(file.read_bytes() for file in real_data("rat").rglob("*.txt"))).tables
    names = {
        each.name for _, table in tables if table.place.kind == "mech" for each in table.entries if each.name[0] != "@"
    }
    for_site(*(real_data(f"catalogue/{name}").read_bytes() for name in ("mek_catalog.csv", "name_changes.txt")))
    assert (len(names), len(designs_called(None, names)), site_designs().count()) == (283, 269, 3867)


def test_two_players_enter_a_designs_figures_at_once(game):
    for_campaign(game, mtf())
    shown = badger(game.campaign).pk
    enter_figures(game.player.call(), design_id=shown, bv=1200)
    with pytest.raises(Conflict, match="was given a BV of 1,200 meanwhile"):
        enter_figures(game.gm.call(), design_id=shown, bv=1300, cost=5_000_000)
    enter_figures(game.gm.call(), design_id=shown, cost=5_000_000)
    assert (badger(game.campaign).bv, badger(game.campaign).cost) == (1200, 5_000_000)
