import pytest

from campaigns.core.errors import Forbidden, Overridable
from campaigns.core.undo import dependents_of, undo
from campaigns.squads.actions import add_soldiers, dismiss_soldier, edit_squad, equip_soldier
from campaigns.squads.models import Soldier
from campaigns.squads.scene import scene_of
from rules.ambush.kit import Kit
from rules.ambush.weapons import Armor
from rules.refusal import Refusal
from tests import play
from tests.squads.fights import form, soldier


@pytest.mark.parametrize(
    ("kit", "copies", "words"),
    [
        (Kit(), 9, "9 soldiers, and a squad has 8"),
        (Kit(weapons=("gatling",)), 5, "70 weapon points, and a squad has 60"),
        (Kit(armor=Armor.CARAPACE), 7, "21 bonus points, and a squad has 20"),
        (Kit(weapons=("launcher", "pistol")), 1, "3 port boxes, and a soldier has 2"),
        (Kit(ammunition={"clips": 4, "smoke_grenade": 3}), 1, "7 ammunition boxes, and a soldier has 6"),
        (Kit(jetpack="heavy_jetpack"), 1, "needs Power or Dreadnought"),
    ],
)
def test_a_limit_stops_a_player_and_a_gm_may_overrule_it(t, kit, copies, words):
    squad = form(t.player, "New", "")
    recruits = {"squad": squad, "name": "X", "kit": kit, "copies": copies}
    with pytest.raises(Refusal, match=words):
        add_soldiers(t.player.call(), **recruits)
    with pytest.raises(Overridable):
        add_soldiers(t.gm.call(), **recruits)
    add_soldiers(t.gm.call(overruling="The scenario"), **recruits)
    # What the GM allowed does not stand in the way of a change that makes nothing worse.
    equip_soldier(t.player.call(), soldier=Soldier.objects.filter(squad=squad).first(), name="Renamed", kit=kit)
    assert len({each.name for each in Soldier.objects.filter(squad=squad)}) == copies


def test_only_those_who_run_a_squad_change_it_or_draw_on_a_force(t):
    for person, squad in ((t.rival, t.ours), (t.player, t.theirs)):
        with pytest.raises(Forbidden):
            dismiss_soldier(person.call(), soldier=Soldier.objects.filter(squad=squad).first())
    with pytest.raises(Forbidden):
        edit_squad(t.rival.call(), squad=t.theirs, name="Theirs", source=t.platoon)
    with pytest.raises(Refusal, match="drawn from a platoon"):
        form(t.player, "Wasps", source=play.unit(t.force, "Wasp"))


def test_a_platoon_supplies_no_more_soldiers_than_it_has(t):
    squads = [t.ours, *(form(t.player, name, "militia", t.platoon) for name in "BCD")]
    assert [Soldier.objects.filter(squad=squad).count() for squad in squads] == [8, 8, 8, t.platoon.strength - 24]
    with pytest.raises(Refusal, match="its squads would have"):
        add_soldiers(t.player.call(), squad=squads[-1], name="X", kit=Kit())


def test_a_change_can_be_undone_and_never_reaches_a_firefight_under_way(t):
    medic = soldier(t.ours, "Medic")
    entry = equip_soldier(t.player.call(), soldier=medic, name="Doc", kit=Kit())
    assert scene_of(t.fight).fighter(medic.pk).kit == medic.kit
    play.settle(t.cast, t.battle)
    assert dependents_of(entry) == []
    undo(t.player.call(), entry_id=entry.pk)
    assert soldier(t.ours, "Medic").kit == medic.kit
