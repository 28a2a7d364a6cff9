"""At 390 px, a squad is built and fights an exchange of fire, while the GM's phone follows."""

from playwright.sync_api import expect

from campaigns.battles.drafts import draft_of
from tests import play
from tests.squads.fights import form


def aim(seat, who, target, hexes):
    seat.follow(f"Attack with {who}")
    seat.change(lambda: seat.main.get_by_label("Target", exact=True).select_option(label=target))
    seat.change(lambda: seat.main.get_by_label("Range, in hexes").fill(hexes))


def roll(seat, faces):
    seat.change(lambda: seat.main.get_by_label("The dice, in order").fill(faces))


def test_a_squad_is_built_and_fights_an_exchange_of_fire(game, sit):
    force = play.field_force(game, game.player, units=("Wasp WSP-1A", "Foot Platoon (Rifle)"))
    platoon, battle = play.unit(force, "Foot"), play.engage(game, force)
    form(game.gm, "Guards", "militia")
    player = sit(game.player, force.path)
    player.menu("Battles")
    player.tab("Ambush")
    player.follow("Build a squad")
    player.main.get_by_label("Name").fill("Dust Devils")
    player.main.get_by_label("Belongs to").select_option(str(platoon.pk))
    player.tick("Nobody")
    player.press("Form the squad")

    player.follow("Add soldiers")
    player.main.get_by_label("How many like this").fill("3")
    player.main.get_by_label("Weapon skill").select_option("1")
    player.main.get_by_label("Armor", exact=True).select_option("carapace")
    player.main.get_by_label("Spare clips").fill("2")
    player.main.get_by_label("Laser Rifle").check()
    player.tick("Heavy Gyro")
    player.total("That makes 3 port boxes")
    player.change(player.main.get_by_label("Heavy Gyro").uncheck)
    player.total("8/60 weapon points · 9/20 bonus points")
    player.look("squad-soldier")
    player.press("Add")
    player.follow("Start a firefight")
    player.tick("Guards")
    player.sees(f"go into the report of {battle}")
    player.press("Start")
    gm = sit(game.gm, player.page.url)

    aim(player, "Trooper 1", "Militia 1 · No armor · standing", "7")
    player.change(lambda: player.main.get_by_label("Target's terrain").select_option("woods"))
    player.total("Hits on 0–3 38% overall")
    player.tick("I roll real dice")
    roll(player, "42 3")
    player.total("Next, roll one die. Effect, Militia 1")
    player.look("squad-attack")
    roll(player, "42 3 4 12")
    player.press("Attack")
    player.sees("A hit. Militia 1 is wounded.")
    player.sees("Laser Rifle, 1 spare clip")
    gm.sees("A hit. Militia 1 is wounded.")

    aim(gm, "Militia 1", "Trooper 2 · Carapace armor · standing", "3")
    gm.sees("The firer is wounded")
    gm.tick("I roll real dice")
    roll(gm, "77 5 7 6 2 4 90")
    gm.press("Attack")
    player.sees("Trooper 2 is incapacitated, with a combat malfunction.")
    player.sees("1 casualty in the report")
    expect(player.main.get_by_role("link", name="Attack with Trooper 2")).to_have_count(0)

    aim(player, "Trooper 3", "Militia 2 · No armor · standing", "2")
    player.press("Attack")
    player.sees("Line 3 · player")
    expect(player.main.get_by_text("server", exact=True)).to_have_count(1)
    player.look("squad-firefight")
    assert draft_of(battle) == {f"{platoon.pk}-casualties": "1"}
    assert player.errors + gm.errors == []
