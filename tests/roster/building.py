from campaigns.core.force_actions import found_force
from campaigns.core.models import Force, Seat
from campaigns.roster.construction.planning import plan_unit
from campaigns.roster.corrections import correct_crew, correct_unit
from campaigns.roster.models import Unit
from tests.play import fresh, give
from tests.roster.checks import made


def found(person, name="Recruits", faction="mercenary", **options):
    return made(Force, found_force(person.call(), name=name, faction=faction, formation="lance", **options))


def plan(person, force, kind="mech", weight_class="medium", **options):
    return made(Unit, plan_unit(person.call(), force=force, kind=kind, weight_class=weight_class, **options))


def cp(person, force):
    return Seat.objects.get(force=force, member=person.member).cp_left


def season(game, crew, **values):
    values = {"gunnery": crew.gunnery, "piloting": crew.piloting, "xp": 0, "kills": 0, **values}
    correct_crew(game.gm.call(), crew=crew, reason="For the test", **values)
    return fresh(crew)


def batter(game, unit, **values):
    correct_unit(game.gm.call(), unit=unit, reason="For the test", **{"downtime": 0, "kills": 0, **values})
    return fresh(unit)


def artillerists(game, force):
    platoon = give(game, force, "Motorized Platoon (Rifle)", gunnery=3)
    season(game, platoon.crew, specializations=["artillerists"])
    return platoon
