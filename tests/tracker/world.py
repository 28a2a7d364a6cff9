from campaigns.tracker.actions import set_up_game
from campaigns.tracker.models import Game
from tests.tracker.phones import Phone


def furnish(world):
    cast, battles = world.cast, world.rows["battle"]
    made = set_up_game(cast.player.call(), name="Pickup", first_side="Blue", second_side="Red", objectives=["Win"])
    game = Game.objects.get(pk=made.answer["id"])
    world.rows["game"] = {"open": game}
    for subject in (game, battles["fighting"]):
        phone = Phone(cast.player, subject)
        phone.tap("method", method="phone")
        for _ in range(world.size):
            phone.tap("damage_die", card=phone.add("Locust"))
            phone.tap("hit", card=phone.add("", source="catalogue", design="Locust LCT-1V"), at="la", damage=5)
    chosen = {state: (battles[state],) for state in ("deploying", "fighting", "settled", "between players")}
    world.combinations["tracker"] = chosen
    world.combinations["tracker_log"] = world.combinations["tracker_add"] = {"fighting": chosen["fighting"]}
