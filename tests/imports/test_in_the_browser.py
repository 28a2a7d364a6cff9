import gzip
import re
from pathlib import Path

from campaigns.core.force_actions import found_force
from campaigns.core.models import Force
from campaigns.formats.mul import read_mul
from tests import play
from tests.imports.files import CT, LT, RT, ammo, at, entity, hangar_unit, mekhq, person, record
from tests.imports.pages import start


def drop(seat, name, content):
    seat.main.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
    seat.press(re.compile("read|preview", re.IGNORECASE))


def test_a_deployment_is_exported_and_its_after_battle_file_settles_the_track(game, force, sit):
    battle = play.engage(game, force)
    player = sit(game.player, battle.path)
    player.follow("Export to MegaMek")
    player.look("mul-export")
    with player.page.expect_download() as download:
        player.main.get_by_role("link", name="Download").click()
    marauder, hunchback, *others = read_mul(Path(download.value.path()).read_bytes()).units

    def back(unit, *inside, **crew):
        return entity(unit.name, *inside, id=unit.id, pilot=unit.pilot, externalId=unit.pilot_id, **crew)

    after = record(
        survivors=[back(marauder, at(LT, ammo(1, "IS Ammo AC/5", 10), structure=4), hits=1), *map(back, others)],
        salvage=[back(hunchback, at(RT, gone=True)), entity("Jenner JR7-D", at(CT, gone=True)), entity("Wasp WSP-1A")],
        kills=[("Jenner JR7-D", marauder.id)],
    )
    player.page.go_back()
    player.follow("Report from MegaMek's file")
    drop(player, "after.mul", after)
    player.sees("Right torso destroyed")
    player.main.get_by_label("We do").check()
    player.look("mul-record")
    player.press("Fill in the report")
    player.tick("Objective 2")
    player.press("File the report")

    gm = sit(game.gm, battle.url("report"))
    gm.press("Confirm")
    assert (play.fresh(battle).status, play.purse(force)[0]) == ("settled", 1000)
    assert [(unit.damage, unit.kills) for unit in force.units.all()] == [
        *(("heavy", 1), ("crippled", 0), ("none", 0), ("none", 0), ("destroyed", 0))
    ]
    assert player.errors == gm.errors == []


def test_a_groups_spreadsheet_becomes_its_force(game, sit):
    entry = found_force(game.player.call(), name="Wolfmen", faction="mercenary", formation="lance", carried_over=True)
    force = Force.objects.get(pk=entry.answer["id"])
    player = sit(game.player, force.url("build"))
    player.follow("Import a .mul or a spreadsheet")
    rows = [
        "Mech;Jock;G/P;Status",
        "Timber Wolf Prime;Ilse;3/4;heavy",
        "Warhamer WHM-6R;Rook;4/5;",
        "Wasp WSP-1A;Mei;5-Apr;",
    ]
    drop(player, "wolfmen.csv", "\n".join(rows).encode())
    player.main.get_by_text("Change what the columns mean").click()
    player.main.get_by_label("Jock").select_option("Pilot")
    player.look("sheet-columns")
    player.press("Use these columns")
    player.change(lambda: player.main.get_by_label("Did you mean").select_option("Warhammer WHM-6R"))
    player.change(lambda: player.main.get_by_role("textbox", name="Skills, as 4/5").fill("4/5"))
    player.total("3 units added")
    player.look("sheet-preview")
    player.press("Import")
    assert [unit.crew.name for unit in force.units.all()] == ["Ilse", "Rook", "Mei"]
    assert player.errors == []


def test_a_mekhq_campaign_becomes_a_force(game, sit):
    force = start(game, carried_over=True)
    units = [
        hangar_unit("Atlas AS7-D", at(CT, structure=9), gunners="a"),
        hangar_unit("Wasp WSP-1A", at(CT, armor="?")),
    ]
    people = [person("a", "Ilse Varga", callsign="Hammer", hits=2, rank=30), person("b", "Kit Sato")]
    player = sit(game.player, force.url("build"))
    player.follow("Import a .mul or a spreadsheet")
    drop(player, "lancers.cpnx.gz", gzip.compress(mekhq(units, people, kills=[("a", "Flea")], amounts=["900000 CSB"])))
    player.change(lambda: player.main.get_by_label("Its damage").select_option("Minor"))
    player.total("2 units added, 1 spare crew added, C-bills set to 900,000")
    player.look("mekhq-preview")
    player.press("Import")
    assert (play.fresh(force).cbills, force.crews.count(), player.errors) == (900_000, 2, [])
