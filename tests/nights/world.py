from datetime import timedelta

from campaigns.nights.actions import cancel_night
from campaigns.nights.feed import reset_feed
from campaigns.nights.models import NightTable
from campaigns.nights.reminders import remind
from campaigns.nights.seating import set_table
from tests.nights.planning import plan, say


def furnish(world):
    cast, forces = world.cast, world.rows["force"]
    night = plan(cast, ahead=timedelta(hours=3), repeat="weekly", times=2 + world.size, kind="league")
    say(night, "yes", cast.player, cast.partner)
    for state in ("resting", "deploying", "fighting"):
        set_table(cast.gm.call(), night=night, forces=[forces[state]])
    contract = world.rows["contract"]["battle"]
    ours, theirs = (party.force for party in contract.parties.all())
    set_table(cast.gm.call(), night=night, forces=[ours], opponents=[theirs])
    canceled = plan(cast, "Off")
    cancel_night(cast.gm.call(), night=canceled)
    reset_feed(cast.player.member, "lost phone")
    remind()
    world.rows["night"] = {"near": night}
    world.rows["nighttable"] = {"first": NightTable.objects.filter(night=night).first()}
    world.combinations["night"] = {"near": (night,), "canceled": (canceled,)}
