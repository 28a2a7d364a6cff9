from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.battles.report import UnitReport
from campaigns.catalogue.starter import install_starter_designs
from campaigns.core.audit import faults_in
from campaigns.core.house_rules import set_house_rules
from campaigns.core.models import Entry, Seat
from campaigns.core.undo import undo
from campaigns.formats.mul import read_mul
from campaigns.imports.uploads.recognition import reading_of
from campaigns.roster.actions import edit_crew, edit_unit
from campaigns.roster.company import buy_first_unit
from campaigns.roster.construction.planning import plan_unit
from campaigns.roster.construction.rolling import roll_remaining
from campaigns.roster.corrections import correct_crew, correct_unit
from campaigns.roster.models import Unit
from rules.chaos.construction import Recruit
from rules.refusal import Refusal
from tests import play
from tests.api.bots import Caller
from tests.cast import Cast
from tests.imports.files import CT, RT, at, entity, mul, workbook
from tests.imports.pages import address, send, start, take, text_of
from tests.site.reading import PageReader

SHEET = "Mech,Pilot,Skills\nWasp WSP-1A,Rook,4/5\nHunchback HBK-4G,Ilse,3/4\n"


def roster(force):
    units = Unit.objects.filter(force=force).select_related("crew")
    return [(unit.wanted or unit.name, unit.crew and f"{unit.crew} {unit.crew.skills}") for unit in units]


@pytest.fixture
def carried(game):
    return start(game, carried_over=True)


@pytest.fixture
def fortune(db):
    install_starter_designs()
    cast = Cast(economy="fortune")
    yield cast
    assert faults_in(cast.campaign) == []


def test_a_force_comes_over_as_it_stands_once_and_only_when_confirmed(game, carried):
    content = mul(
        entity("Atlas AS7-D", at(RT, gone=True), hits=2, advantages="sniper::cluster_master", edge="edge 2"),
        entity("Wasp WSP-1A", at(CT, armor=1), pilot="Rook", hits="Dead"),
        entity("Foot Platoon (Laser)", at(0, structure=20), moves="Leg", pilot="Kell"),
        entity("Fafnir FNR-99"),
    )
    page = text_of(game.player.client.get(address(game.player, "force_import", carried, content)))
    for words in ("3 units added, 1 skipped", "right torso destroyed", "Cluster Master", "Rook is dead", "Line 15"):
        assert words in page
    assert roster(carried) == []

    assert take(game.player, carried, content).status_code == 302
    atlas, wasp, platoon = Unit.objects.filter(force=carried)
    assert (atlas.damage, atlas.crew.wounds, atlas.crew.abilities, atlas.crew.edge) == ("crippled", 2, ["sniper"], 2)
    assert (wasp.damage, wasp.crew, platoon.strength) == ("minor", None, 20)

    again = take(game.player, carried, content)
    assert (again.status_code, len(roster(carried))) == (400, 3)
    assert "Wolfmen has these units already" in text_of(again)
    undo(game.player.call(), entry_id=Entry.objects.get(kind="roster.import").pk)
    assert roster(carried) == []


def test_an_edited_sheet_changes_what_it_changed_and_a_twin_can_be_added(game, carried):
    take(game.player, carried, SHEET)
    take(game.player, carried, SHEET.replace("3/4", "2/3"), **{"do-0": "another"})
    assert roster(carried) == [
        ("Wasp WSP-1A", "Rook 4/5"),
        ("Hunchback HBK-4G", "Ilse 2/3"),
        ("Wasp WSP-1A", "Rook 4/5"),
    ]


def test_names_match_loosely_and_the_user_settles_the_rest(game, carried):
    names = ["timber wolf prime", "MAD CAT A", "AS7-D Atlas", "hbk-4g", "Marauder", "Warhamer WHM-6R", "Archer", "Zzz"]
    content = "Unit,BV\n" + "\n".join(f"{name},{1363 if name == 'Marauder' else ''}" for name in names)
    page = text_of(game.player.client.get(address(game.player, "force_import", carried, content)))
    assert 'name="as-5"><option value="">Choose…</option><option value="Warhammer WHM-6R">' in page
    assert "Line 9: The catalogue has no “Zzzz”" in text_of(take(game.player, carried, content, **{"name-7": "Zzzz"}))
    take(game.player, carried, content, **{"as-5": "Warhammer WHM-6R", "name-7": "wasp wsp-1a"})
    assert [name for name, _ in roster(carried)] == [
        *("Mad Cat (Timber Wolf) Prime", "Mad Cat (Timber Wolf) A", "Atlas AS7-D", "Hunchback HBK-4G"),
        *("Marauder MAD-3R", "Warhammer WHM-6R", "Wasp WSP-1A"),
    ]


def test_a_tank_is_not_taken_for_a_mech_of_its_name(game, carried):
    content = mul(entity("Wasp WSP-1A", at(1, gone=True), moves="Tracked"), entity("Marauder 3R"))
    take(game.player, carried, content)
    assert roster(carried) == [("Marauder MAD-3R", "Ann 4/5")]
    assert [(unit["kind"], unit["reason"]) for unit in reading_of(content)["units"]] == [
        ("vehicle", "front destroyed"),
        ("mech", "no damage"),
    ]


@pytest.mark.parametrize(("cell", "words"), [("5-Apr", "into a date"), ("4/-", "type its skills")])
def test_skills_that_became_a_date_or_are_half_there_are_asked_for(game, carried, cell, words):
    content = SHEET.replace("4/5", cell)
    refused = take(game.player, carried, content)
    assert (refused.status_code, roster(carried)) == (400, [])
    assert words in text_of(refused)
    take(game.player, carried, content, **{"skills-0": "4/5"})
    assert roster(carried)[0] == ("Wasp WSP-1A", "Rook 4/5")


def test_unusual_headings_and_other_sheets_are_mapped_by_hand(game, carried):
    ours = [["Ride", "Jock", "Rating"], ["Wasp WSP-1A", "Rook", "3/5"]]
    path = address(game.player, "force_import", carried, workbook(Enemies=[["Unit"], ["Atlas AS7-D"]], Ours=ours))
    assert "Say what each column holds" in text_of(game.player.client.get(f"{path}?sheet=1"))
    send(game.player, f"{path}?sheet=1&mapped=1&headed=on&c0=unit&c1=pilot&c2=skills")
    assert roster(carried) == [("Wasp WSP-1A", "Rook 3/5")]


@pytest.mark.parametrize("cells", ["Wasp WSP-1A\nMad Cat Prime", "Wasp WSP-1A\tMech\t4/5\nMad Cat Prime\tMech\t3/4"])
def test_cells_pasted_without_a_header_reach_the_mapping_step(game, carried, cells):
    drop = f"{reverse('upload', args=[game.campaign.pk])}?force={carried.pk}"
    reply = game.player.client.post(drop, {"text": cells}, follow=True)
    assert "Say what each column holds" in text_of(reply)
    send(game.player, f"{reply.request['PATH_INFO']}?mapped=1&c0=unit")
    assert [name for name, _ in roster(carried)] == ["Wasp WSP-1A", "Mad Cat (Timber Wolf) Prime"]


@pytest.mark.parametrize(
    ("header", "read_as"), [("Unit,Tons", "spreadsheet"), ("Mech,BV", "spreadsheet"), ("Our table", "rat")]
)
def test_units_with_a_number_each_are_told_from_a_table_by_their_header(header, read_as):
    assert reading_of(f"{header}\nWasp WSP-1A,20\nAtlas AS7-D,100".encode())["format"] == read_as


def test_a_design_from_after_the_campaigns_year_is_skipped_with_the_reason(game):
    game = Cast(year=3025, prefix="early-")
    carried = start(game, carried_over=True)
    content = SHEET + "Fafnir FNR-5,Ace,4/5"
    assert "after this campaign's year" in text_of(
        game.player.client.get(address(game.player, "force_import", carried, content))
    )
    take(game.player, carried, content)
    assert len(roster(carried)) == 2


def test_with_cp_a_list_is_planned_and_charged_and_its_designs_are_still_rolled(game):
    force, by_hand = start(game), start(game, "By hand")
    take(game.player, force, SHEET)
    for weight, recruit in (("light", Recruit(4, 5)), ("medium", Recruit(3, 4))):
        plan_unit(game.player.call(), force=by_hand, kind="mech", weight_class=weight, recruit=recruit)
    assert roster(force) == [("Wasp WSP-1A", "Rook 4/5"), ("Hunchback HBK-4G", "Ilse 3/4")]
    assert Seat.objects.get(force=force).cp == Seat.objects.get(force=by_hand).cp < 146
    assert {unit.awaits for unit in force.units.all()} == {"roll"}
    assert 'value="Wasp WSP-1A"' in game.player.client.get(force.units.first().url("plan_roll")).text
    roll_remaining(game.player.call(), force=force)
    assert (take(game.player, force, SHEET).status_code, len(roster(force))) == (400, 2)


def test_a_list_over_its_cp_gets_the_forms_refusal_and_nothing_is_planned(game):
    force, by_hand = start(game), start(game, "By hand")
    with pytest.raises(Refusal) as form:  # noqa: PT012
        for _ in range(4):
            plan_unit(game.player.call(), force=by_hand, kind="mech", weight_class="assault", recruit=Recruit(4, 5))
    reply = take(game.player, force, mul(*[entity("Atlas AS7-D")] * 4))
    assert f"Atlas AS7-D: {form.value.message}" in text_of(reply)
    assert (reply.status_code, roster(force)) == (400, [])


def test_protomechs_form_points(game):
    force = start(game, faction="clan_wolf")
    take(game.player, force, mul(*['<entity chassis="Roc" type="Biped"/>'] * 7))
    assert [unit.troopers for unit in force.units.all()] == [5, 2]


def test_a_company_buys_its_list_and_keeps_its_own_skills(fortune):
    force = start(fortune)
    take(fortune.player, force, SHEET)
    assert roster(force) == [("Hunchback HBK-4G", "Ilse 4/4"), ("Wasp WSP-1A", "Rook 4/5")]
    assert play.fresh(force).cbills == 40_000_000 - sum(unit.cost for unit in force.units.all())
    assert take(fortune.player, force, SHEET).status_code == 400


@pytest.mark.parametrize(("name", "times"), [("Atlas AS7-D", 5), ("Wasp WSP-1A", 13)])
def test_a_company_over_its_money_or_its_units_gets_the_forms_refusal(fortune, name, times):
    set_house_rules(fortune.gm.call(), figures={"company.most_units": "12"})
    force, by_hand = start(fortune), start(fortune, "Wolfkin")
    with pytest.raises(Refusal) as form:  # noqa: PT012
        for _ in range(times):
            buy_first_unit(fortune.player.call(), force=by_hand, design=play.design(fortune, name))
    assert form.value.message.replace("Wolfkin", "Wolfmen") in text_of(
        take(fortune.player, force, mul(*[entity(name)] * times))
    )
    assert roster(force) == []


def test_only_a_gm_gives_an_accepted_force_units_and_with_a_reason(game, force):
    content = mul(entity("Atlas AS7-D"))
    assert "come from the market" in text_of(take(game.player, force, content))
    assert take(game.rival, force, content).status_code == 403
    assert "Reason is missing" in text_of(take(game.gm, force, content))
    assert len(roster(force)) == 4
    take(game.gm, force, content, reason="A patron")
    assert (roster(force)[4], Entry.objects.first().reason) == (("Atlas AS7-D", "Ann 4/5"), "A patron")


def test_an_exported_roster_comes_back_as_it_was(game, force):
    marauder, gm = play.unit(force, "Marauder"), {"kills": 0, "reason": "For the test"}
    platoon = play.give(game, force, "Foot Platoon (Rifle)", crew_name="<b>Ō'Brien & Söhne</b>")
    correct_unit(game.gm.call(), unit=marauder, damage="heavy", downtime=0, **gm)
    correct_unit(game.gm.call(), unit=platoon, casualties=9, downtime=0, **gm)
    skills = {"gunnery": 2, "piloting": 3, "wounds": 3, "edge": 1, "abilities": ["dodge", "marksman"]}
    correct_crew(game.gm.call(), crew=marauder.crew, xp=0, **skills, **gm)
    play.give(game, force, "Wasp WSP-1A", crewed=False, damage="destroyed")

    assert "Marauder MAD-3R: its heavy damage and Marksman" in text_of(game.rival.client.get(force.url("force_mul")))
    exported = game.rival.client.get(force.url("force_mul"), {"list": "force"}).content
    assert (read_mul(exported).units[0].id, read_mul(exported).units[0].pilot_id) == (
        str(marauder.pk),
        str(marauder.crew_id),
    )
    twin = start(game, '=1+1 <b>Ō\'Brien & "Söhne"</b>', carried_over=True)
    take(game.player, twin, exported)
    figures = ("name", "damage", "casualties", "crew__name", *(f"crew__{name}" for name in skills))
    assert list(twin.units.values_list(*figures)) == list(force.units.values_list(*figures))
    assert "has these units already" in text_of(take(game.gm, force, exported, reason="Again"))
    named = game.rival.client.get(twin.url("force_mul"), {"list": "force"})["Content-Disposition"]
    assert named == "attachment; filename*=utf-8''11-b%C5%8Dbrien-s%C3%B6hneb.mul"


@pytest.mark.parametrize("carried_over", [True, False])
def test_a_longer_list_takes_no_more_queries(game, carried_over):
    force, counts = start(game, carried_over=carried_over), []
    for times in (1, 1, 3):
        path = address(game.player, "force_import", force, "Unit\n" + "Wasp WSP-1A\nwsp-1a\nWsap\n" * times)
        with CaptureQueriesContext(connection) as made:
            assert f"{2 * times} units added" in text_of(game.player.client.get(path))
        counts.append(len(made))
    assert counts[1] == counts[2]


def test_a_callsign_a_commander_and_a_death_come_from_a_sheet_and_ignored_columns_are_named(game, carried):
    content = (
        "Name,Callsign,Mech,Gunnery,Piloting,Status,Commander,Home world\n"
        "Ilse Varga,Hammer,Warhammer WHM-6R,3,4,Active,x,Skye\nKit Sato,,Griffin GRF-1N,4,5,KIA,,Luthien\n"
    )
    page = text_of(game.player.client.get(address(game.player, "force_import", carried, content)))
    assert "Ignored column: Home world." in page.partition("</details>")[2]
    for _ in range(2):
        take(game.player, carried, content)
        assert roster(carried) == [("Warhammer WHM-6R", "Ilse Varga 3/4"), ("Griffin GRF-1N", None)]
        assert list(carried.crews.values_list("name", "callsign", "commander", "status")) == [
            ("Ilse Varga", "Hammer", True, "active"),
            ("Kit Sato", "", False, "dead"),
        ]
    take(game.player, carried, "Mech,Pilot,Commander\nWasp WSP-1A,Upstart,yes")
    assert carried.crews.get(commander=True).name == "Ilse Varga"


@pytest.mark.parametrize(
    "content", ["Mech,Status\nWasp WSP-1A,Mothballed", mul(entity("Wasp WSP-1A", at(CT, armor="x")))]
)
def test_damage_that_cannot_be_read_is_asked_for(game, carried, content):
    assert "choose its damage" in text_of(take(game.player, carried, content))
    take(game.player, carried, content, **{"damage-0": "heavy"})
    assert carried.units.get().damage == "heavy"


def test_a_change_that_a_partner_made_meanwhile_is_shown_before_a_list_replaces_it(game, carried):
    take(game.player, carried, SHEET)
    path = address(game.player, "force_import", carried, SHEET.replace("3/4", "2/3"))
    values = PageReader(game.player.client.get(path).text).values
    crew = carried.crews.get(name="Ilse")
    correct_crew(game.player.call(), crew=crew, gunnery=4, piloting=4, xp=0, kills=0)
    assert "Gunnery: 2 (was 4)" in text_of(game.player.client.post(path, values))
    assert play.fresh(crew).gunnery == 4


TROOPS = mul(
    entity("Foot Platoon (Laser)", moves="Leg", pilot="Teague", gunnery=3, piloting=4),
    '<entity chassis="Elemental Battle Armor" model="[Laser]"><pilot name="Ysolde" gunnery="4" piloting="3"/></entity>',
    entity("Foot Platoon (Rifle)", moves="Leg", pilot="Green", gunnery=4, piloting=5),
    entity("Foot Platoon (Rifle)", moves="Leg", pilot="Untrained", gunnery=3, piloting=8),
)


def test_troops_carry_their_anti_mech_skill_over_where_the_rules_allow_it(game, carried):
    page = text_of(game.player.client.get(address(game.player, "force_import", carried, TROOPS)))
    assert page.count("is left out") == 1
    assert "skill of 5 is left out. A platoon needs Gunnery 3 or better" in page
    take(game.player, carried, TROOPS)
    assert [(crew.skills, crew.specializations) for crew in carried.crews.all()] == [
        *(("3/4", ["anti_mech"]), ("4/3", [])),
        *(("4/–", []), ("3/–", [])),
    ]
    assert "has these units already" in text_of(take(game.player, carried, TROOPS))


def test_a_new_force_is_told_that_its_anti_mech_skills_are_left_out(game):
    force = start(game)
    page = text_of(game.player.client.get(address(game.player, "force_import", force, TROOPS)))
    assert "skill of 4 is left out. A new platoon has none" in page
    assert "skill of 3 is left out. A new squad's is one more than its Gunnery" in page


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_roster_comes_back_from_its_spreadsheet_with_nothing_lost(game, force, kind):
    marauder, griffin, gm = play.unit(force, "Marauder"), play.unit(force, "Griffin"), {"reason": "For the test"}
    play.fight(
        game, force, {marauder: UnitReport(damage="heavy", kills=2, ammo={"standard": "0.125", "advanced": "1"})}
    )
    platoon = play.give(game, force, "Foot Platoon (Rifle)")
    squad = play.give(game, force, "Elemental Battle Armor [Laser]")
    trained = {"gunnery": 4, "piloting": 6, "specializations": ["anti_mech", "scuba"]}
    correct_crew(game.gm.call(), crew=platoon.crew, xp=Decimal("1.5"), kills=0, **trained, **gm)
    correct_unit(game.gm.call(), unit=squad, casualties=1, damaged_suits=2, downtime=0, kills=0, **gm)
    correct_unit(game.gm.call(), unit=griffin, downtime=2, kills=1, **gm)
    notes = '=Two “lines”,\n\nand "more" ' + "x" * 500
    edit_unit(game.gm.call(), unit=griffin, nickname="4/5", notes=notes, quirk="easy")
    edit_crew(game.player.call(), crew=griffin.crew, name="Ilse", notes="Owes\nmoney")
    rows = (
        "Unit,Pilot,Skills,Callsign,Commander,XP,Role,Equipment bought apart",
        "Wasp WSP-1A,,,,,,,2 × AC/5; spare (field gun); Chameleon (Experimental item)",
        ",Kit Sato,2/3,Ace,yes,4,Vehicle crew,",
        ",,,,,,,Null Signature System (Experimental item)",
    )
    take(game.gm, force, "\n".join(rows), **gm)

    twin = start(game, "Twin", carried_over=True)
    take(game.player, twin, game.player.client.get(force.url(f"paper_roster_{kind}")).content)
    of_crews = (
        *("name", "callsign", "commander", "kind", "gunnery", "piloting", "abilities", "specializations", "edge"),
        *("xp_halves", "wounds", "kills", "battles", "notes", "size"),
    )
    of_units = (
        *("name", "nickname", "quirk", "notes", "kills", "damage", "downtime", "casualties", "damaged_suits"),
        *("damaged_items", "spent_ammo", "crew__name"),
    )
    assert list(twin.units.values(*of_units)) == list(force.units.values(*of_units))
    assert list(twin.crews.values(*of_crews)) == list(force.crews.values(*of_crews))
    assert list(twin.gear.values_list("unit__name", "name", "sort", "count")) == [
        ("Wasp WSP-1A", "AC/5; spare", "field_gun", 2),
        ("Wasp WSP-1A", "Chameleon", "experimental", 1),
        (None, "Null Signature System", "experimental", 1),
    ]
    assert twin.crews.get(commander=True).callsign == "Ace"
    assert "Kit Sato “Ace” <small>Commander" in text_of(game.player.client.get(force.url("paper_roster")))


def test_a_list_can_be_had_with_the_names_of_megamek_0_49(game, force):
    play.give(game, force, "Vedette Medium Tank")
    current, old = (
        game.player.client.get(force.url("force_mul"), {"list": "force", **more}).content
        for more in ({}, {"names": "0.49"})
    )
    assert (b'Tank" model=""' in current, b'Tank" model="(Standard)"' in old, b'size="4"' in old) == (True,) * 3
    assert "has these units already" in text_of(take(game.gm, force, old, reason="Again"))


def test_a_campaigns_export_is_recognized_and_sent_to_its_own_page(game):
    sent = {
        "files": SimpleUploadedFile(
            "ours.json", game.gm.client.get(game.campaign.url("export"), {"download": 1}).getvalue()
        )
    }
    page = text_of(game.gm.client.post(reverse("upload", args=[game.campaign.pk]), sent))
    assert "It is a whole campaign that Warchest exported" in page
    assert f'href="{reverse("campaign_import")}"' in page


def test_too_many_files_are_refused_with_the_limit(game):
    for client, path in ((game.gm.client, ""), (Caller(game.gm).client, "/api/v1")):
        files = [SimpleUploadedFile(f"{place}.txt", b"x") for place in range(101)]
        reply = client.post(path + reverse("upload", args=[game.campaign.pk]), {"files": files})
        assert (reply.status_code, "more than the limit of 100 files" in reply.text) == (400, True)
