"""The player's force and the rival's on one track, against each other."""

from campaigns.battles.report import Report
from campaigns.core.approvals import approve
from campaigns.tracks.versus.actions import challenge
from campaigns.tracks.versus.sealing import seal_deployment
from tests import play

# The attacker's places in a report are 0 to 2, and the defender's 3 to 5.
OBJECTIVES = [
    {"name": "Break through", "reward": 300, "side": "attacker"},
    {"name": "Hold the line", "reward": 250, "side": "defender"},
    {"name": "Take the flag", "reward": 100, "exclusive": True},
    {"name": "Kills", "reward": 50, "counted": True, "counts": "kills", "most": 3},
]


def rivals(cast):
    return play.field_force(cast, cast.rival, "Hawks", ("Warhammer WHM-6R", "Jenner JR7-D", "Locust LCT-1V"))


def buy(cast, force, **terms):
    objectives = [{"text": "", **each} for each in OBJECTIVES]
    return play.take(cast, force, **{"name": "The Ford", "role": "attacker", "objectives": objectives, **terms})


def face(cast, battle, hawks):
    challenge(cast.rival.call(), force=hawks, battle=battle)
    approve(cast.player.call(), approval=play.waiting(hawks))
    return play.fresh(battle)


def seal(person, battle, force, *names, **options):
    units = [play.unit(force, name) for name in names]
    return seal_deployment(person.call(**options), battle=battle, force=force, units=units)


def deploy_both(cast, battle):
    seal(cast.player, battle, battle.force, "Marauder", "Griffin")
    seal(cast.rival, battle, battle.opponent, "Warhammer", "Jenner")
    return play.fresh(battle)


def report(holder, met=(), rows=None):
    return Report(holder, tuple(met), {str(unit.pk): row for unit, row in (rows or {}).items()})
