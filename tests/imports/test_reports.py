import pytest
from django.urls import reverse

from campaigns.battles.drafts import draft_of, save_draft
from campaigns.battles.foes import killer_field, taken_field
from campaigns.core.models import Entry
from campaigns.core.undo import undo
from campaigns.formats.mul import read_mul
from campaigns.imports.uploads.keeping import keep
from campaigns.roster.corrections import correct_crew, correct_unit
from campaigns.roster.models import Unit
from campaigns.squads import moves
from tests import play
from tests.contracts.deal import Deal, company
from tests.imports.files import CT, LT, RT, ammo, at, entity, record
from tests.imports.pages import address, fill, send, text_of
from tests.opposition.sides import generate, npcs
from tests.real_files import DATA
from tests.site.reading import PageReader
from tests.squads import fights
from tests.strategic.war import War


def own(unit, *inside, **crew):
    return entity(unit.name, *inside, id=unit.pk, pilot=unit.crew.name, **crew)


def row(battle, unit):
    cells = (
        (name.removeprefix(f"{unit.pk}-"), value)
        for name, value in draft_of(battle).items()
        if name.startswith(str(unit.pk))
    )
    return {name: value for name, value in cells if name not in ("file", "sheet")}


def lists(person, battle):
    """Each list that the person is offered, by its key."""
    page = person.client.get(battle.url("battle_mul"))
    keys = [export.key for export in page.context["exports"]]
    return {key: read_mul(person.client.get(battle.url("battle_mul"), {"list": key}).content).units for key in keys}


def test_a_record_sent_twice_and_then_corrected_counts_once(game, force):
    marauder, hunchback, griffin, wolverine = force.units.all()
    skills = {"gunnery": 4, "piloting": 5, "xp": 0, "kills": 0, "reason": "For the test"}
    correct_crew(game.gm.call(), crew=marauder.crew, wounds=1, edge=3, **skills)
    battle = play.engage(game, force)
    content = record(
        survivors=[own(marauder, at(LT, ammo(1, "IS Ammo AC/5", 5), structure=3), hits=3, edge="edge 1"), own(griffin)],
        salvage=[own(hunchback, at(RT, gone=True)), entity("Wasp WSP-1A", at(CT, gone=True)), entity("Atlas AS7-D")],
        kills=[("Wasp WSP-1A", marauder.pk)],
    )
    for _ in range(2):
        assert fill(game.player, battle, content, holder="us").url == battle.url("report")
        assert row(battle, marauder) == {
            "damage": "heavy",
            "wounds": "2",
            "kills": "1",
            "edge": "2",
            "ammo_introductory": "0.75",
        }
        assert (row(battle, hunchback)["fate"], row(battle, griffin), row(battle, wolverine)) == ("immobile", {}, {})
    assert "crippled: right torso destroyed" in text_of(game.player.client.get(battle.url("report")))
    assert send(game.gm, battle.url("report")).status_code == 302
    undo(game.gm.call(), entry_id=Entry.objects.first().pk)
    fill(game.gm, battle, content, holder="us")
    send(game.gm, battle.url("report"))
    crew = play.fresh(marauder.crew)
    assert (crew.kills, crew.xp, crew.wounds, crew.edge) == (1, 1.5, 3, 1)
    assert [unit.damage for unit in force.units.all()] == ["heavy", "crippled", "none", "none", "destroyed"]


def test_without_ids_units_match_by_name_and_the_user_settles_twins(game):
    force = play.field_force(game, game.player, units=["Wasp WSP-1A", "Wasp WSP-1A", "Atlas AS7-D", "Locust LCT-1V"])
    first, second, atlas, locust = force.units.all()
    battle = play.engage(game, force)
    content = record(
        survivors=[entity("Wasp WSP-1A", hits=1), entity("Wasp WSP-1A", hits=2), entity("Atlas AS7-D", hits=3)],
        salvage=[
            entity("Locust LCT-1V", at(CT, gone=True)),
            entity("Locust LCT-1V", pilot=locust.crew.name, hits="Dead"),
        ],
    )
    assert "is missing" in text_of(fill(game.player, battle, content, holder="enemy"))
    both = {f"unit-{first.pk}": "1", f"unit-{second.pk}": "1"}
    assert "Each entry is one unit" in text_of(fill(game.player, battle, content, holder="enemy", **both))
    assert draft_of(battle) is None
    fill(game.player, battle, content, holder="enemy", **both | {f"unit-{second.pk}": "0"})
    assert [row(battle, unit) for unit in (first, second, atlas, locust)] == [
        *({"wounds": "2"}, {"wounds": "1"}, {"wounds": "3"}),
        {"wounds": "6", "fate": "lost"},
    ]


def test_who_may_fill_what(game, shared_force):
    battle = play.engage(game, shared_force)
    marauder, wolverine = play.unit(shared_force, "Marauder"), play.unit(shared_force, "Wolverine")
    content = record(survivors=[own(marauder, hits=1)], allies=[own(wolverine, hits=1)])
    assert fill(game.rival, battle, content, holder="us").status_code == 403
    assert "None of your units" in text_of(
        fill(game.player, battle, record(survivors=[entity("Wasp WSP-1A")]), holder="us")
    )
    assert "from a .mul file" in text_of(fill(game.player, battle, "Unit\nWasp WSP-1A"))
    upload = keep(game.campaign, game.player.user, "after.mul", content)
    path = game.player.client.get(reverse("force_file", args=[game.campaign.pk, upload.pk])).url
    send(game.player, path, holder="us")
    assert (row(battle, marauder), row(battle, wolverine)) == ({"wounds": "1"}, {})
    send(game.player, battle.url("report"))
    assert fill(game.player, battle, content, holder="us").url == battle.path


def test_a_point_goes_out_as_five_and_comes_back_as_one(game):
    force = play.field_force(game, game.player, units=["Roc", "Elemental Battle Armor [Laser]"])
    (point, squad), battle = force.units.all(), play.engage(game, force)
    *protomechs, _ = lists(game.player, battle)[str(force.pk)]
    assert len({each.id for each in protomechs}) == 5
    wrecks = [entity("Roc ", at(2, gone=True), id=each.id, hits="Dead") for each in protomechs[:3]]
    alive = [entity("Roc ", id=each.id, hits=1) for each in protomechs[3:]]
    suits = own(squad, at(1, gone=True), at(2, armor=3), size=5)
    fill(game.player, battle, record(survivors=[*alive, suits], salvage=wrecks), holder="us")
    assert row(battle, point) == {"damage": "crippled", "wounds": "1"}
    assert row(battle, squad) == {"casualties": "1", "damaged_suits": "1"}


def test_a_platoon_loses_those_of_this_game_and_of_its_firefight(game):
    force = play.field_force(game, game.player, units=["Foot Platoon (Rifle)"])
    platoon = force.units.get()
    correct_unit(game.gm.call(), unit=platoon, casualties=3, downtime=0, kills=0, reason="For the test")
    battle, squad = play.engage(game, force), fights.form(game.player, "Ours", source=platoon)
    fight = fights.start(game.player, squad)
    fights.shoot(game.player, fight, fights.ENEMY, "heavy_gyro", fights.soldier(squad, "Medic"), fights.KILL)
    for step in (moves.end, moves.report):
        step(game.player.call(), fight)
    for _ in range(2):
        fill(game.player, battle, record(survivors=[own(platoon, at(0, structure=20))]), holder="us")
        assert row(battle, platoon) == {"casualties": "6"}


def test_a_generated_force_is_exported_only_to_those_who_may_see_it(game, force):
    battle = play.engage(game, force)
    generate(game.gm, battle, reveal=False)
    assert [unit.id for unit in lists(game.gm, battle)["opposing"]] == [str(npc.pk) for npc in npcs(game, battle)]
    assert list(lists(game.player, battle)) == [str(force.pk)]
    assert b"<entity" not in game.player.client.get(battle.url("battle_mul"), {"list": "opposing"}).content


def test_a_generated_enemy_is_named_as_killed_and_captured(game, force):
    battle, marauder = play.engage(game, force), play.unit(force, "Marauder")
    generate(game.gm, battle, reveal=True)
    foe = next(unit for unit in lists(game.player, battle)["opposing"] if unit.name == npcs(game, battle)[0].name)
    content = record(
        survivors=[own(marauder)],
        salvage=[entity(foe.name, at(CT, gone=True), id=foe.id)],
        kills=[(foe.name, marauder.pk)],
    )
    fill(game.player, battle, content, holder="us")
    assert (draft_of(battle)[killer_field(foe.id)], draft_of(battle)[taken_field(foe.id)]) == (
        str(marauder.pk),
        "destroyed",
    )
    send(game.gm, battle.url("report"))
    assert (play.fresh(marauder).kills, force.units.count()) == (1, 5)


def test_both_sides_of_a_contract_are_exported_and_each_record_adds_its_own_kills(game):
    wolves, hawks = company(game, game.player, "Wolves"), company(game, game.rival, "Hawks")
    deal = Deal(game, wolves, hawks)
    deal.reach("lists")
    deal.lend(hawks, wolves)
    deal.field(hawks, "Marauder", "Griffin", borrowed=["Wasp WSP-1A"])
    assert len(read_mul(game.player.client.get(hawks.force.url("force_mul"), {"list": "force"}).content).units) == 4
    deal.field(wolves, "Marauder", "Hunchback")
    deal.reach("battle")
    battle = deal.contract.battle
    exported = lists(game.spectator, battle)[str(hawks.force.pk)]
    assert [unit.name for unit in exported] == ["Marauder MAD-3R", "Griffin GRF-1N", "Wasp WSP-1A"]

    ours, lost, theirs, won = (
        wolves.unit("Marauder"),
        wolves.unit("Hunchback"),
        hawks.unit("Marauder"),
        hawks.unit("Griffin"),
    )
    wrecks = [own(lost, at(CT, gone=True)), own(won, at(CT, gone=True))]
    first = record(survivors=[own(ours)], salvage=[own(theirs, at(CT, armor=1)), *wrecks], kills=[(won.name, ours.pk)])
    assert "not saved on the side of Hawks" in text_of(
        game.player.client.get(address(game.player, "battle_record", battle, first))
    )
    fill(game.player, battle, first, holder="us")
    assert (row(battle, ours), row(battle, theirs)) == ({"kills": "1"}, {"damage": "minor"})
    second = record(
        survivors=[own(theirs, at(CT, armor=1))], salvage=[own(ours), *wrecks], kills=[(lost.name, theirs.pk)]
    )
    fill(game.rival, battle, second)
    assert (row(battle, ours), row(battle, theirs)) == ({"kills": "1"}, {"damage": "minor", "kills": "1"})
    assert send(game.rival, battle.url("report")).status_code == 302


def test_a_strategic_fight_is_exported_and_settled_from_its_record(game):
    war = War(game).begin(["Wasp WSP-1A"], ["Locust LCT-1V"])
    for side in (0, 1):
        war.orders(side, "alpha main")
    war.open("alpha")
    battle = war.encounter().battle
    (wasp,), (locust,) = lists(game.player, battle).values()
    wreck = entity(locust.name, at(CT, gone=True), id=locust.id)
    fill(
        game.player,
        battle,
        record(survivors=[entity(wasp.name, at(CT, armor=1), id=wasp.id)], salvage=[wreck]),
        holder="us",
    )
    assert send(game.gm, battle.url("report")).status_code == 302
    assert [Unit.objects.get(pk=each.id).damage for each in (wasp, locust)] == ["minor", "destroyed"]


@pytest.mark.skipif(not DATA.is_dir(), reason="Set WARCHEST_SHARED to the folder that holds data/mul.")
def test_megameks_own_record_settles_a_lance_that_it_knows_only_by_name(game):
    force = play.field_force(
        game, game.player, units=["Warhammer WHM-6R", "Shadow Hawk SHD-2H", "Hunchback HBK-4G", "Locust LCT-1V"]
    )
    battle = play.engage(game, force)
    fill(game.player, battle, (DATA / "mul/battles/lance-after.mul").read_bytes(), holder="us")
    send(game.gm, battle.url("report"))
    assert [(unit.name.split()[0], unit.damage, unit.kills) for unit in Unit.objects.filter(force=force)] == [
        *(("Warhammer", "heavy", 0), ("Shadow", "minor", 0), ("Hunchback", "minor", 1), ("Locust", "none", 3)),
        *(("Thunderbolt", "destroyed", 0), ("Jenner", "destroyed", 0), ("Wasp", "destroyed", 0)),
    ]


def test_a_record_replaces_all_that_the_last_one_put_in_and_nothing_typed_by_hand(game, force):
    marauder, hunchback, griffin, _ = force.units.all()
    battle = play.engage(game, force)
    save_draft(game.campaign, battle, {f"{griffin.pk}-damage": "minor"}, start={}, gm=False)
    wrong = record(
        survivors=[own(marauder, hits=1), own(hunchback, at(CT, armor=1), hits=2), own(griffin, at(RT, gone=True))],
        salvage=[entity("Atlas AS7-D", at(CT, gone=True))],
        kills=[("Atlas AS7-D", hunchback.pk)],
    )
    fill(game.player, battle, wrong, holder="us")
    typed = {"capture-1": "Locust LCT-1V", "capture-1-damage": "heavy", f"{hunchback.pk}-wounds": "3"}
    save_draft(game.campaign, battle, typed, start={}, gm=False)
    fill(game.player, battle, record(survivors=[own(marauder)]), holder="us")
    assert [row(battle, unit) for unit in (marauder, hunchback, griffin)] == [{}, {"wounds": "3"}, {"damage": "minor"}]
    assert send(game.gm, battle.url("report")).status_code == 302
    assert [unit.name for unit in force.units.all()[4:]] == ["Locust LCT-1V"]


def test_a_partners_record_leaves_the_other_partners_rows(game, shared_force):
    battle = play.engage(game, shared_force)
    marauder, wolverine = play.unit(shared_force, "Marauder"), play.unit(shared_force, "Wolverine")
    fill(game.gm, battle, record(survivors=[own(marauder, hits=1), own(wolverine, hits=1)]), holder="us")
    fill(game.player, battle, record(survivors=[own(marauder, hits=2)]), holder="us")
    assert (row(battle, marauder), row(battle, wolverine)) == ({"wounds": "2"}, {"wounds": "1"})


def test_edge_is_asked_for_where_the_record_has_only_its_triggers(game, force):
    marauder = play.unit(force, "Marauder")
    correct_crew(game.gm.call(), crew=marauder.crew, edge=2, gunnery=4, piloting=5, xp=0, kills=0, reason="A test")
    battle, content = play.engage(game, force), record(survivors=[own(marauder, edge="edge_when_ko")])
    assert "Enter the Edge spent" in text_of(
        game.player.client.get(address(game.player, "battle_record", battle, content))
    )
    fill(game.player, battle, content, holder="us")
    assert row(battle, marauder) == {}
    assert "Enter the Edge spent" in text_of(game.player.client.get(battle.url("report")))


def test_a_bin_of_heavy_rounds_is_full_at_half_the_shots(game, force):
    marauder, griffin = play.unit(force, "Marauder"), play.unit(force, "Griffin")
    full = [
        ammo(1, "IS Ammo SRM-6 Tandem-Charge", 7),
        ammo(2, "Clan Ammo LRM-10 (Clan) Thunder-Inferno", 6),
        ammo(3, "IS Ammo LRM-5 Follow The Leader", 12),
        ammo(4, "IS Ammo SRM-2 Acid", 25),
    ]
    fired = ammo(1, "IS Ammo LRM-10 Heat-Seeking", 3)
    battle = play.engage(game, force)
    fill(
        game.player, battle, record(survivors=[own(marauder, at(LT, *full)), own(griffin, at(LT, fired))]), holder="us"
    )
    assert (row(battle, marauder), list(row(battle, griffin).values())) == ({}, ["0.5"])


def test_a_devastated_unit_is_said_to_be_a_wreck_that_can_be_rebuilt(game, force):
    battle, content = play.engage(game, force), record(devastated=[own(play.unit(force, "Marauder"))])
    page = text_of(game.player.client.get(address(game.player, "battle_record", battle, content)))
    assert "Devastated in MegaMek, which leaves a wreck that can be rebuilt." in page


def test_who_holds_the_field_stays_as_a_partner_set_it_while_the_preview_was_open(game, force):
    battle = play.engage(game, force)
    save_draft(game.campaign, battle, {"holder": "us"}, start={}, gm=False)
    path = address(game.player, "battle_record", battle, record(survivors=[own(play.unit(force, "Marauder"))]))
    values = PageReader(game.player.client.get(path).text).values
    save_draft(game.campaign, battle, {"holder": "enemy"}, start={}, gm=False)
    assert game.player.client.post(path, values).status_code == 302
    assert draft_of(battle)["holder"] == "enemy"
