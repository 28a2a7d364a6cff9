"""Sequences of dice, a soldier's state, the builder's sums, and moving."""

from dataclasses import replace

import pytest

from rules.ambush import soldiers
from rules.ambush.actions import crew_points
from rules.ambush.attacks import Attack, chance_of, resolve
from rules.ambush.chances import Aim, Target
from rules.ambush.d10 import D10, NeedsDie
from rules.ambush.kit import Kit, budget_of, load_of, require_fitting_armor, weapon_points
from rules.ambush.movement import STEPS, Mover, movement_cost
from rules.ambush.patterns import PATTERNS
from rules.ambush.soldiers import Fighter, Health, State
from rules.ambush.weapons import WEAPONS, Armor
from rules.refusal import Refusal
from tests.cast import LoadedDice
from tests.rules.specimens import RULES
from tests.squads.fights import digits


def man(name="A", **kit):
    return Fighter(name, name, Kit(**kit), State.fresh(Kit(**kit)))


def fire(firer, key, targets, faces, rules=RULES, **aim):
    dice = D10(None, digits(faces))
    result = resolve(rules, dice, Attack(firer, WEAPONS[key], Aim(2, **aim), tuple(targets)))
    dice.require_all_used()
    return result


def healths(result):
    return [each.state.health for each in result.targets]


LASER, RIFLE = man(weapons=("auto_laser",)), man(weapons=("laser_rifle",), ammunition={"clips": 1})


def test_a_burst_goes_round_the_hex_while_each_die_is_lower():
    crowd = [man("B"), man("C"), man("D")]
    assert healths(fire(LASER, "auto_laser", crowd, "50 8  9 7 3 3  99")) == ["killed", "incapacitated", "wounded"]
    assert healths(fire(LASER, "auto_laser", crowd, "50 8  4 4  99")) == ["wounded", "fit", "fit"]
    assert healths(fire(LASER, "auto_laser", crowd[:2], "50 0  9 6 5 0  99")) == ["killed", "incapacitated"]
    assert healths(fire(LASER, "auto_laser", crowd[:1], "50 0  9  99")) == ["killed"]


def test_each_strike_of_a_burst_must_pierce_and_one_that_is_stopped_still_sets_the_next():
    result = fire(LASER, "auto_laser", [man("B", armor=Armor.FLAK)], "50 0  4 9  8 4  3 5  3  99")
    assert healths(result) == ["wounded"]


def test_only_active_targets_help_automatic_fire():
    crowd = (man("B"), man("C").marked("knocked_out"), man("D"))
    assert chance_of(RULES, Attack(LASER, WEAPONS["auto_laser"], Aim(2), crowd)).whole == 5 + 1 + 1


def test_a_blast_rolls_for_everyone_in_the_hex_and_the_thrower_too():
    thrower = man(ammunition={"high_explosive_grenade": 2})
    result = fire(thrower, "high_explosive_grenade", [man("B", armor=Armor.POWER), man("C"), thrower], "50 0 9 5")
    assert healths(result) == ["fit", "killed", "wounded"]
    assert result.targets[2].state.carried == {"high_explosive_grenade": 1}


def test_a_gun_uses_up_its_clips_and_then_is_empty():
    firer = fire(RIFLE, "laser_rifle", [man("B")], "50 9 25").attacker
    assert (firer.has("clips"), firer.state.empty) == (False, set())
    firer = fire(firer, "laser_rifle", [man("B")], "50 9 01").attacker
    with pytest.raises(Refusal, match="out of ammunition"):
        fire(firer, "laser_rifle", [man("B")], "")
    with pytest.raises(Refusal, match="no clip"):
        soldiers.prepare(firer, "laser_rifle")
    _, firer = soldiers.hand_over(RULES, replace(RIFLE, id="C"), firer, "clips")
    assert soldiers.prepare(firer, "laser_rifle").state == State(carried={"laser_rifle": 1})


def test_a_jam_stops_the_shot_until_it_is_cleared_and_stays_with_the_weapon():
    firer = fire(RIFLE, "laser_rifle", [man("B")], "05").attacker
    with pytest.raises(Refusal, match="jammed"):
        fire(firer, "laser_rifle", [man("B")], "")
    assert soldiers.clear_jam(firer, "laser_rifle") == RIFLE
    giver, taker = soldiers.hand_over(RULES, firer, man("C"), "laser_rifle")
    assert (giver.state.jammed, taker.state.jammed) == (set(), {"laser_rifle"})


def test_a_launcher_is_prepared_between_missiles_and_a_missile_needs_one():
    firer = man(weapons=("launcher",), ammunition={"smoke_missile": 2})
    result = fire(firer, "smoke_missile", [], "50 9")
    assert (result.verdict, result.leaves, "scatters" in result.notes[0]) == ("miss", "Smoke", True)
    with pytest.raises(Refusal, match="Prepare the launcher"):
        fire(result.attacker, "smoke_missile", [], "")
    assert fire(soldiers.prepare(result.attacker, "launcher"), "smoke_missile", [], "03").leaves == ""
    with pytest.raises(Refusal, match="has no Smoke Missile"):
        fire(man(ammunition={"smoke_missile": 1}), "smoke_missile", [], "")


def test_a_second_wound_incapacitates_unless_a_house_rule_says_not():
    hurt = [man("B").changed(health=Health.WOUNDED)]
    assert healths(fire(RIFLE, "laser_rifle", hurt, "50 0 3 99")) == ["incapacitated"]
    kind = RULES.with_house_rules({"ambush.switch.second_wound_incapacitates": "0"})
    assert healths(fire(RIFLE, "laser_rifle", hurt, "50 0 3 99", kind)) == ["wounded"]


def test_a_soldiers_state_and_kit_reach_the_chance():
    firer = man(skill=2, weapons=("pistol",), gear=("autoranger_display",), movement=5, initiative=3)
    firer = firer.changed(health=Health.WOUNDED, malfunctions=frozenset({"combat", "maneuver", "power"}))
    assert chance_of(RULES, Attack(firer, WEAPONS["pistol"], Aim(2), (man("B"),))).whole == 5 + 1 + 2 + 1 - 1 - 1
    assert (firer.movement(RULES), firer.initiative(RULES)) == (2, 2)
    for defender, chance in ((man("B", skill=2), 5), (man("B", skill=2).marked("unaware"), 7)):
        assert chance_of(RULES, Attack(man(), WEAPONS["steel"], Aim(), (defender,))).whole == chance
    for condition in ("blind", "knocked_out", "captured"):
        with pytest.raises(Refusal, match="cannot"):
            fire(RIFLE.marked(condition), "laser_rifle", [man("B")], "")


def test_a_hit_on_a_vehicle_is_left_to_the_players():
    result = fire(RIFLE, "laser_rifle", [], "50 3 99", target=Target.SMALL_VEHICLE, terrain="wall")
    assert result.verdict == "hit"
    assert ["no damage to a small vehicle" in result.notes[0], "+2" in result.notes[1]] == [True, True]


def test_real_dice_are_asked_for_in_order_and_none_may_be_spare():
    asked = []
    for typed in ("", "5", "50", "50 0", "50 0 9", "50 0 9 1", "50 0 9 1 0", "50 0 9 1 0 4"):
        with pytest.raises(NeedsDie) as need:
            fire(RIFLE, "laser_rifle", [man("B", armor=Armor.POWER)], typed)
        asked.append(need.value.message.split(". ")[1].split(":")[0].split(",")[0])
    order = "Jam|Jam|To hit|Penetration|Effect|Armor malfunction|Which malfunction|Out of ammunition"
    assert asked == order.split("|")
    with pytest.raises(Refusal, match="last 2 dice are not needed"):
        fire(RIFLE, "laser_rifle", [man("B")], "01 99")
    dice = D10(LoadedDice(*range(1, 11)))
    assert sorted(dice.one("", "") for _ in range(10)) == list(range(10))


def test_moving_the_incapacitated_can_kill_unless_they_are_tended():
    down = man("B").changed(health=Health.INCAPACITATED)
    assert [soldiers.drag(RULES, D10(None, [face]), man(), down).dead for face in range(10)] == [True] + [False] * 9
    medic, tended = soldiers.treat(man(gear=("automedic",)), down)
    for safe in (tended, replace(down, kit=Kit(gear=("full_automedic",)))):
        assert soldiers.drag(RULES, D10(None, []), man(), safe) == safe
    with pytest.raises(Refusal, match="no automedic"):
        soldiers.treat(medic, down)
    hurt = man(gear=("automedic",)).changed(health=Health.WOUNDED)
    assert [each.state for each in soldiers.treat(hurt, hurt)] == [State()]


def test_nobody_picks_up_more_than_their_boxes_hold():
    with pytest.raises(Refusal, match="3 port boxes"):
        soldiers.hand_over(RULES, man("B", weapons=("heavy_gyro",)), RIFLE, "heavy_gyro")


# Weapon points, bonus points and port boxes.
EQUIPMENT = {
    "weapons": {
        **{"heavy_gyro": (12, 0, 2), "gyro_rifle": (8, 0, 1), "launcher": (6, 0, 2), "heavy_laser": (6, 0, 2)},
        **{"laser_rifle": (2, 0, 1), "auto_laser": (2, 0, 1), "pistol": (1, 0, 1)},
        **{"machine_pistol": (1, 0, 1), "assault_rifle": (2, 0, 1), "gatling": (14, 0, 2)},
    },
    "gear": {
        **{"autoranger_display": (1, 0, 0), "support_autoranger": (2, 0, 0), "automedic": (2, 0, 1)},
        **dict.fromkeys(("nose_filters", "throat_mike", "image_intensifier", "anti_flash_lenses"), (0, 0, 0)),
        "full_automedic": (0, 3, 0),
    },
    "blade": {"steel": (0, 0, 0), "mono": (1, 0, 0), "force": (1, 0, 0), "power": (2, 0, 0)},
    "armor": {armor: (0, points, 0) for armor, points in zip(Armor, (0, 1, 3, 5, 10), strict=True)},
    "jetpack": {"standard_jetpack": (0, 2, 0), "heavy_jetpack": (0, 5, 0)},
}


def test_every_item_costs_what_the_chart_says():
    for slot, items in EQUIPMENT.items():
        for key, expected in items.items():
            kit = Kit(**{slot: (key,) if slot in ("weapons", "gear") else key})
            sums = (*budget_of(RULES, [kit])[1:], load_of(RULES, kit.items, {})[0])
            assert tuple(each.used.value for each in sums) == expected, key


def test_ammunition_is_bought_in_packs_that_the_squad_shares():
    kits = [Kit(ammunition={"clips": 3, "smoke_grenade": 2}), Kit(ammunition={"clips": 2, "flare_grenade": 2})]
    assert weapon_points(RULES, kits).value == 1 + 2
    assert weapon_points(RULES, [*kits, Kit(ammunition={"clips": 1, "vortex_missile": 3})]).value == 2 + 2 + 3
    assert load_of(RULES, (), {"clips": 3, "smoke_grenade": 2, "vortex_missile": 2})[1].over


def test_jetpacks_and_the_full_automedic_go_with_their_armor():
    def fits(armor, **kit):
        try:
            require_fitting_armor(RULES, Kit(armor=armor, **kit))
        except Refusal:
            return False
        return True

    powered = [False, False, False, True, True]
    assert [fits(armor, jetpack="heavy_jetpack") for armor in Armor] == powered
    assert [fits(armor, gear=("full_automedic",)) for armor in Armor] == powered
    assert [not fits(armor, jetpack="standard_jetpack") for armor in Armor] == powered


@pytest.mark.parametrize("key", PATTERNS)
def test_a_ready_made_squad_keeps_to_the_limits(key):
    kits = [kit for _, kit in PATTERNS[key][1]]
    loads = [load for kit in kits for load in load_of(RULES, kit.items, kit.ammunition)]
    assert not any(each.over for each in (*budget_of(RULES, kits), *loads))
    for kit in kits:
        require_fitting_armor(RULES, kit)


# In the order of the chart, with a dot where the way is barred.
@pytest.mark.parametrize(
    ("mover", "tracked", "costs"),
    [
        ("soldier", False, "121222122.121 1111 .111"),
        ("walker", False, "111111111.111 1111 .111"),
        ("small_vehicle", False, "122323..3.1.. .22. ...."),
        ("small_vehicle", True, "122323..3.1.. .222 ...."),
        ("large_vehicle", True, "12232...3.1.. .222 ...."),
        ("hoverer", True, "1111111.1111. .22. ...."),
    ],
)
def test_every_movement_cost(mover, tracked, costs):
    def cost(step):
        try:
            return str(movement_cost(RULES, Mover(mover), [(step, 3)], tracked=tracked).whole // 3)
        except Refusal:
            return "."

    assert "".join(map(cost, STEPS)) == costs.replace(" ", "")


def test_every_crew_action():
    costs = {"indirect_fire": 2, "prepare_launcher": 1, "aimed_fire": 2, "snap_fire": 1, "move_fast": 3}
    costs |= {"move_slowly": 2, "change_speed_or_turn": 1, "open_or_close": 7, "push": 7, "crunch": 0}
    assert {action: crew_points(RULES, 7, [(action, 1)]).whole for action in costs} == costs
    with pytest.raises(Refusal, match="takes 8 crew points"):
        crew_points(RULES, 7, [("push", 1), ("snap_fire", 1)])


def test_a_jetpack_is_prepared_before_each_flight():
    jumper = man(jetpack="standard_jetpack")
    assert soldiers.work_jetpack(soldiers.work_jetpack(jumper, fly=False), fly=True) == jumper
    for grounded, fly in ((jumper, True), (jumper.marked("jetpack_wrecked"), False), (man(), False)):
        with pytest.raises(Refusal, match="jetpack"):
            soldiers.work_jetpack(grounded, fly=fly)
