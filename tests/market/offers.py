from campaigns.core.approvals import approve
from campaigns.market.models import RollStock, Search
from campaigns.market.searches import ask_for_equipment, ask_for_unit
from campaigns.roster.wishes import Wish
from tests.play import design, fresh, waiting
from tests.roster.checks import made

ANY_MEDIUM = Wish("mech", "medium")


def ask(person, force, wish=ANY_MEDIUM, **options):
    return made(Search, ask_for_unit(person.call(), force=force, wish=wish, **options))


def offer_of(game, force, name, table="", person=None):
    search = ask(person or game.player, force, Wish("", design=design(game, name), table=table))
    approve(game.gm.call(6, 6), approval=waiting(force))
    return fresh(search)


def equipment_offer(game, force, sought, name, **options):
    search = made(Search, ask_for_equipment(game.player.call(), force=force, sought=sought, name=name, **options))
    approve(game.gm.call(6, 6), approval=waiting(force))
    return fresh(search)


def rolls_left(force):
    return RollStock.objects.get(force=force).left
