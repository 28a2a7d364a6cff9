"""Design costs: from a starter's build, from a real file, and typed in."""

import csv
from fractions import Fraction

import pytest

from campaigns.catalogue.designs import design_from
from campaigns.catalogue.starter import starter_units
from campaigns.core.errors import Overridable
from campaigns.formats.mtf import mtf_in
from campaigns.formats.text import lines_of
from campaigns.strategic import making
from campaigns.strategic.pricing import from_build, quotes
from rules.builds.construction import armor_tons, engine_tons
from rules.refusal import Refusal
from rules.ruleset import default_ruleset
from rules.strategic.loadout import costed, parts_in
from tests import play
from tests.battles.forms import Tab
from tests.real_files import DATA
from tests.site.reading import PageReader
from tests.strategic.war import RADIO, War

RULES = default_ruleset()
STARTERS = {unit.name: unit for unit in starter_units() if unit.kind == "mech" and unit.build}
real_files = pytest.mark.skipif(not DATA.is_dir(), reason="Set WARCHEST_SHARED to the folder of real files.")


def loadout(name):
    return from_build(STARTERS[name].built)


def profile(name, **adjustments):
    return costed(RULES, loadout(name), STARTERS[name].cost, **adjustments).profile


def values(found):
    return found.production, found.ready, found.active, found.repair


def real_designs():
    return [design_from(mtf_in(lines_of(file.read_bytes())).units[0]) for file in sorted(DATA.glob("mtf/*/*.mtf"))]


def test_two_designs_come_out_as_worked_by_hand():
    # (3 × 304 + 20 × 31 + 699) ÷ 10; 3 × 11 + 2 × 31; 1.33 × 19² ÷ 19.
    assert values(profile("Atlas AS7-D")) == (223, 95, 25, 96)
    # (6 × 48 + 6 × 3 ÷ 0.5 + 10 × 11 + 70) ÷ 10; 3 × 12 + 2 × 11; 1.33 × 3² ÷ 4.
    assert values(profile("Wasp WSP-1A")) == (50, 58, 3, 16)
    assert costed(RULES, loadout("UrbanMech UM-R60"), 0).workings[4].whole == 4 + 3


def test_the_adjustments_for_case_and_gauss():
    plain, case, gauss = (profile("Highlander HGN-732", **{how: True} if how else {}) for how in ("", "case", "gauss"))
    # One ton of CASE: 3 × 16 points + 3 × 1 ÷ 2, and two items fewer. Gauss: 27 × 35 in place of 12 × 20.
    assert (case.production - plain.production, case.ready - plain.ready, case.active - plain.active) == (5, -6, 3)
    assert (gauss.production - plain.production, gauss.ready - plain.ready) == (70, 30)


def test_probes_ecm_and_the_suite_are_read_off_the_parts():
    assert [(each.probe, each.ecm, each.suite) for each in map(profile, ("Raven RVN-3L", "Raven RVN-1X"))] == [
        (4, 6, False),
        (0, 0, True),
    ]


def test_every_starter_mech_with_a_build_has_its_costs():
    assert len([profile(name) for name in STARTERS]) >= 300


def test_slots_are_counted_into_items_whatever_their_spelling():
    slots = ["ISERPPC (omnipod)"] * 3 + ["Medium Laser (R)", "CLERMediumLaser", "-Empty-", "IS Endo Steel", ""]
    slots += [
        "IS Machine Gun Ammo - Half|IS Ammo MG - Full",
        "Clan Ammo LRM-20",
        *["Communications Equipment:SIZE:3.0"] * 3,
    ]
    parts, ammo = parts_in(slots)
    assert {item.name: many for item, many in parts.items()} == {
        "ER PPC": 1,
        "Medium Laser": 1,
        "Clan ER Medium Laser": 1,
        "Communications Equipment": 3,
    }
    assert {item.name: tons for item, tons in ammo.items()} == {"Machine Gun": Fraction(3, 2), "Clan LRM 20": 1}


@pytest.mark.parametrize(
    ("slots", "why"), [(["Bumper"], "lacks Bumper"), (["PPC"] * 2, "usual"), (["IS Ammo AC/25"], "lacks")]
)
def test_what_is_unknown_is_named_and_not_guessed(slots, why):
    with pytest.raises(Refusal, match=why):
        parts_in(slots)


def test_engines_and_armor_are_weighed_to_the_half_ton():
    assert [engine_tons(*each) for each in ((10, "fusion"), (275, "xl"), (400, "xxl"))] == [0.5, 8, 17.5]
    assert [armor_tons(230, "ferro_fibrous", clan=clan) for clan in (True, False)] == [12, 13]


@real_files
def test_the_starters_parts_are_those_of_the_real_files():
    both = [design for design in real_designs() if design.name in STARTERS]
    assert len({design.name for design in both}) >= 25
    assert [design.name for design in both if from_build(design.built) != loadout(design.name)] == []


@real_files
def test_the_real_files_are_costed_but_for_a_few_that_say_why():
    problems = {}
    for design in real_designs():
        try:
            costed(RULES, from_build(design.built), 0)
        except Refusal as refusal:
            problems[design.name] = refusal.message
    assert problems == {
        "Zeus-X ZEU-X": "the weight of patchwork armor is unknown",
    }


@real_files
def test_the_starters_armor_and_dissipation_are_those_of_the_real_catalogue():
    with (DATA / "catalogue/mek_catalog.csv").open(encoding="utf-8-sig") as file:
        rows = {f"{row['chassis']} {row['model']}".strip(): row for row in csv.DictReader(file)}
    # The list leaves out quads.
    for name in (name for name, unit in STARTERS.items() if not unit.built.quad):
        own = loadout(name)
        heat = sum(item.heat * many for item, many in own.parts.items())
        assert (own.armor_points, own.dissipation, heat) == tuple(
            int(rows[name][c]) for c in ("armor", "dissipation", "heat")
        ), name


def typed(person, game, name, **options):
    overruling = options.pop("overruling", "")
    making.type_costs(person.call(overruling=overruling), design=play.design(game, name), **options)
    return quotes(game.campaign, RULES, [play.design(game, name)])[name]


def test_a_player_fills_in_what_is_missing_and_only_a_gm_changes_what_is_known(game):
    war = War(game)
    with pytest.raises(Refusal, match=r"Phoenix Hawk PXH-3M has no costs yet: no \.mtf file"):
        war.muster(0, ["Phoenix Hawk PXH-3M"])
    assert typed(game.player, game, "Phoenix Hawk PXH-3M", profile=RADIO).profile.tons == 45
    war.begin(["Phoenix Hawk PXH-3M"])
    with pytest.raises(Refusal, match="Only a GM"):
        typed(game.player, game, "Atlas AS7-D", profile=RADIO)
    with pytest.raises(Overridable):
        typed(game.gm, game, "Phoenix Hawk PXH-3M")
    assert typed(game.gm, game, "Phoenix Hawk PXH-3M", overruling="Wrong").problem
    assert war.state.pieces[1].profile.production == 80


def test_a_record_sheet_is_typed_in_and_shows_its_working(game):
    address = f"{game.campaign.path}strategic/costs/type/"
    form = PageReader(game.player.client.get(f"{address}?design=Phoenix+Hawk+PXH-3M").text).values
    sheet = {"armor_points": 128, "armor_tons": 8, "engine_tons": "9,5", "dissipation": 20, "max_heat": 30, "items": 14}
    form |= {"give": "sheet", "equipment_bv": 430, **sheet}
    assert "needs the weight of one jump jet" in game.player.client.post(address, form).text
    page = game.player.client.post(address, form | {"jet_tons": "0.5"}, follow=True).text
    assert "6 jump MP × 8 t of armor ÷ 0.5 t a jet" in page
    assert "189 points" in page


def costs_tab(game, design):
    """The page is opened with a design in its address, and its form is sent without."""
    address = game.campaign.url("strategic_type_costs")
    tab = Tab(game.gm, f"{address}?design={design}")
    tab.path = address
    return tab


def test_one_designs_costs_can_be_typed_in_for_another(game):
    typed(game.player, game, "Phoenix Hawk PXH-3M", profile=RADIO)
    tab = costs_tab(game, "Phoenix Hawk PXH-3M").fill(design="Atlas AS7-D")
    assert tab.send(overruling="Alike").reply.status_code == 302
    now = quotes(game.campaign, RULES, [play.design(game, "Atlas AS7-D")])["Atlas AS7-D"].profile
    assert (now.production, now.repair) == (RADIO.production, RADIO.repair)


def test_two_people_who_change_one_designs_costs_lose_nothing_unseen(game):
    typed(game.player, game, "Phoenix Hawk PXH-3M", profile=RADIO)
    first, second, third = (costs_tab(game, "Phoenix Hawk PXH-3M") for _ in range(3))
    assert first.fill(production=91).send(overruling="Misread").reply.status_code == 302
    assert second.fill(repair=17).send(overruling="Misread").reply.status_code == 302
    assert third.fill(production=92).send(overruling="Misread").reply.status_code == 409
    assert "It is now “91”" in third.errors["production"]
    now = quotes(game.campaign, RULES, [play.design(game, "Phoenix Hawk PXH-3M")])["Phoenix Hawk PXH-3M"].profile
    assert (now.production, now.repair) == (91, 17)


@real_files
def test_an_imported_file_needs_only_its_price(game):
    # No price is worked out for a Land-Air 'Mech.
    design = design_from(mtf_in(lines_of((DATA / "mtf/2026/Phoenix Hawk LAM PHX-HK2.mtf").read_bytes())).units[0])
    type(design).objects.bulk_create([design])
    quote = quotes(game.campaign, RULES, [design])[design.name]
    assert (quote.source, quote.problem) == ("From its build", "its price in C-bills is unknown")
    assert typed(game.player, game, design.name, price=5_249_999).profile.repair == 52
