"""Every weapon, face by face. The expected values are spelled out from the printed chart, not from the tables."""

from fractions import Fraction
from itertools import product

import pytest

from rules.ambush.attacks import Attack, resolve
from rules.ambush.chances import Aim, Target, assault_chance, base_chance, fire_chance, throw_chance
from rules.ambush.d10 import D10
from rules.ambush.damage import read_hit
from rules.ambush.kit import Kit
from rules.ambush.odds import odds_of
from rules.ambush.soldiers import Fighter, State
from rules.ambush.weapons import WEAPONS, Armor
from rules.refusal import Refusal
from tests.rules.specimens import RULES

# One letter for each face from 0 to 9.
# The heaviest armor that it pierces: Flak, Carapace, Power or Dreadnought; = if the weapon ignores armor.
# The effect: panic, wound, incapacitate or kill. What comes on top: knock-Out or Blind.
CHART = {
    "pistol": ("....FFFCCC", "pppwwwwwik", ".........."),
    "machine_pistol": ("....FFFCCC", "ppwwwwwiik", ".........."),
    "assault_rifle": ("....FFFCCC", "ppwwwiiikk", ".........."),
    "auto_laser": (".....FCCCP", "ppwwwwwiik", ".........."),
    "laser_rifle": (".....FCCCP", "ppwwwwiiik", ".........."),
    "heavy_laser": ("....FCCCPP", "pwwwwiiikk", ".........."),
    "gyro_rifle": ("FFFCCCPPPD", "pwwwiiikkk", ".........O"),
    "heavy_gyro": ("FFCCCPPPDD", "wwwiiikkkk", "........OO"),
    "gatling": ("FCCCPPPDDD", "wiikkkkkkk", ".......OOO"),
    "distortion_field_grenade": ("==========", "..........", ".........."),
    "flare_grenade": ("==========", "..........", "........BB"),
    "high_explosive_grenade": (".....FFCCC", "pppppwwiik", ".........O"),
    "knock_out_gas_grenade": ("FFFFFFFFFF", "..........", "........OO"),
    "smoke_grenade": ("FFFFFFFFFF", "..........", ".........."),
    "armor_piercing_missile": ("CCCPPPDDDD", "iikkkkkkkk", ".........."),
    "concussion_missile": ("==========", "..........", "OOOOOOOOOO"),
    "flare_missile": ("==========", "..........", "........BB"),
    "mininuke_missile": ("DDDDDDDDDD", "kkkkkkkkkk", "........BB"),
    "poison_gas_missile": ("FFFFFFFFFF", "........kk", ".........."),
    "smoke_missile": ("FFFFFFFFFF", "..........", ".........."),
    "vortex_missile": ("FCCCPPPDDD", "wiikkkkkkk", ".......OOO"),
    "steel": (".....FFFCC", "ppwwwwiiik", ".........."),
    "mono": ("...FCCCCPP", "pwwwwiiikk", ".........."),
    "force": ("FFCCCPPPDD", "pwwwiiikkk", ".........."),
    "power": ("FCCCPPPDDD", "wwwiiikkkk", ".........."),
}
GETS_THROUGH = {"none": ".FCPD=", "flak": "FCPD=", "carapace": "CPD=", "power": "PD=", "dreadnought": "D="}
EFFECT = {".": "none", "p": "panic", "w": "wound", "i": "incapacitate", "k": "kill"}
HEALTH = {".": "fit", "p": "fit", "w": "wounded", "i": "incapacitated", "k": "killed"}
# The first hex of medium and of long range, the last hex, and the percent that runs out of ammunition.
GUNS = {
    "pistol": (4, 6, 20, 50),
    "machine_pistol": (5, 10, None, 50),
    "assault_rifle": (5, 10, None, 50),
    "auto_laser": (6, 12, None, 25),
    "laser_rifle": (7, 15, None, 25),
    "heavy_laser": (9, 19, None, 25),
    "gyro_rifle": (10, 17, None, 50),
    "heavy_gyro": (11, 23, None, 50),
    "gatling": (16, 30, None, 50),
}
REACH = {
    **{key: row[:3] for key, row in GUNS.items()},
    **{key: (3, 5, 6) for key in CHART if key.endswith("grenade")},
    **{key: (20, 40, None) for key in CHART if key.endswith("missile")},
}
AUTOMATIC = {"machine_pistol", "auto_laser", "heavy_laser", "gatling"}
NO = None
TERRAIN = {
    "clear": (1, 0, -1, 2, 3),
    "cover": (0, -1, -3, 1, 2),
    "brush": (0, -1, -2, 1, 3),
    "rough": (-1, -2, -3, 0, 1),
    "rubble": (-1, -2, -3, NO, NO),
    "woods": (-2, -3, -4, 0, NO),
    "wall": (-2, -3, NO, -2, -2),
    "interior_far": (-2, -4, NO, NO, NO),
    "interior_near": (-1, -2, -3, NO, NO),
}


class Labeled(D10):
    """Shows the face given for each kind of die, and a 9 for any other."""

    def __init__(self, **faces):
        super().__init__(None)
        self.wanted = {"Jam": (5, 0), "Dud": (5, 0), "To": (0,), "Out": (9, 9), **faces}

    def _throw(self, label, count, wanted):
        self._typed = iter(self.wanted.get(label.replace(",", "").split()[0], (9,)))
        return super()._throw(label, count, wanted)


def duel(key, armor="none"):
    """At short range against a crouching soldier in the open, so the chance is 5, or in an assault 7."""
    weapon = WEAPONS[key]
    kit = Kit(blade=key) if key not in REACH else Kit()
    firer = Fighter("a", "A", kit, State().holding({key: 1, "launcher": 1, "clips": 1}))
    return Attack(
        firer, weapon, Aim(2, target=Target.CROUCHING), (Fighter("b", "B", Kit(armor=Armor(armor)), State()),)
    )


def test_the_chart_names_every_weapon():
    assert list(CHART) == list(WEAPONS)
    assert {key for key, weapon in WEAPONS.items() if weapon.automatic} == AUTOMATIC


@pytest.mark.parametrize("key", CHART)
def test_every_penetration_and_effect_face_against_every_armor(key):
    pierces, effects, on_top = CHART[key]
    for armor in GETS_THROUGH:
        attack = duel(key, armor)
        for penetration, face in product(range(10), repeat=2):
            through = pierces[penetration] in GETS_THROUGH[armor]
            effect, extra = (effects[face], on_top[face]) if through else ".."
            pierced, harm, _ = read_hit(RULES, attack.weapon, Armor(armor), penetration, face)
            case = (armor, penetration, face)
            assert (pierced, harm.effect) == (through, EFFECT[effect]), case
            assert (harm.knock_out, harm.blind) == (extra == "O", extra == "B"), case

            state = resolve(RULES, Labeled(Penetration=(penetration,), Effect=(face,)), attack).targets[0].state
            marks = {"panicked": effect == "p", "knocked_out": extra == "O", "blind": extra == "B"}
            assert (state.health, state.conditions) == (HEALTH[effect], {m for m in marks if marks[m]}), case


@pytest.mark.parametrize("key", CHART)
def test_every_face_of_the_die_to_hit(key):
    verdicts = [resolve(RULES, Labeled(To=(face,)), duel(key)).verdict for face in range(10)]
    hits = 6 if key in REACH else 8
    assert verdicts == ["hit"] * hits + ["miss"] * (10 - hits)


@pytest.mark.parametrize("key", REACH)
def test_every_percentile_roll_for_a_jam_or_a_dud_and_for_ammunition(key):
    attack = duel(key)
    for roll in range(1, 101):
        faces = divmod(roll % 100, 10)
        failed = resolve(RULES, Labeled(Jam=faces, Dud=faces), attack)
        assert failed.verdict == (("jammed" if key in GUNS else "dud") if roll <= 5 else "hit"), roll
        left = resolve(RULES, Labeled(Out=faces), attack).attacker
        if key in GUNS:
            assert (left.has("clips"), key in failed.attacker.state.jammed) == (roll > GUNS[key][3], roll <= 5), roll
        else:
            assert (left.has(key), failed.attacker.has(key), left.has("clips")) == (False, False, True)


@pytest.mark.parametrize("key", REACH)
def test_every_range(key):
    medium, long, last = REACH[key]
    expected = [8, 6, *[5] * (medium - 2), *[4] * (long - medium), *[3] * ((last or 99) + 1 - long)]
    assert [base_chance(RULES, WEAPONS[key], hexes).whole for hexes in range(len(expected))] == expected
    if last:
        with pytest.raises(Refusal, match=f"reaches {last} hexes"):
            base_chance(RULES, WEAPONS[key], last + 1)


@pytest.mark.parametrize("key", CHART)
def test_the_odds_are_those_of_the_chart(key):
    pierces, effects, on_top = CHART[key]
    for armor, step in zip(GETS_THROUGH, (0, 0, 1, 2, 3), strict=True):
        hit = Fraction(95, 100) * Fraction(6, 10) if key in REACH else Fraction(8 - step, 10)
        through = hit * Fraction(sum(letter in GETS_THROUGH[armor] for letter in pierces), 10)
        columns = {**EFFECT, "O": "knock_out", "B": "blind"}
        expected = {columns[x]: through * (effects + on_top).count(x) / 10 for x in set(effects + on_top) - {"."}}
        odds = {each.key: each.odds for each in odds_of(RULES, duel(key, armor)).prospects}
        assert (odds.pop("hit"), odds.pop("pierce", through)) == (hit, through)
        assert odds == expected | ({"fail": Fraction(1, 20)} if key in REACH else {})


@pytest.mark.parametrize("terrain", TERRAIN)
def test_every_terrain_against_every_target(terrain):
    targets = ("standing", "crouching", "prone", "small_vehicle", "large_vehicle")
    for target, modifier in zip(targets, TERRAIN[terrain], strict=True):
        aim = Aim(2, terrain, Target(target))
        if modifier is NO:
            with pytest.raises(Refusal, match="allows no shot"):
                fire_chance(RULES, WEAPONS["pistol"], aim)
        else:
            assert fire_chance(RULES, WEAPONS["pistol"], aim).whole == 5 + modifier
    assert fire_chance(RULES, WEAPONS["pistol"], Aim(2, terrain, Target.WALL)).whole == 5 + 4


@pytest.mark.parametrize(
    ("key", "aim", "firer", "change"),
    [
        ("pistol", {}, {"skill": -2}, -2),
        ("gatling", {}, {"active_targets": 3}, 2),
        ("gatling", {}, {"active_targets": 0}, 0),
        ("assault_rifle", {}, {"active_targets": 3}, 0),
        ("pistol", {}, {"autoranger": True}, 1),
        ("pistol", {}, {"wounded": True}, -1),
        ("pistol", {"smoke": 3}, {}, -3),
        ("pistol", {"hexes_flown": 4}, {}, -4),
        ("pistol", {"snap": True}, {}, -2),
        ("pistol", {"in_small_vehicle": True}, {}, -2),
        ("pistol", {"distortion": True}, {}, -3),
        ("pistol", {"beside_vehicle": True}, {}, -1),
        ("pistol", {"beside_vehicle": True, "terrain": "woods"}, {}, -3),
        ("pistol", {"other": 2, "unseen": True, "charge": True}, {}, 2),
        ("smoke_grenade", {"terrain": "woods", "smoke": 2, "snap": True}, {"skill": 1}, 1),
        ("smoke_grenade", {}, {"wounded": True}, -2),
        ("smoke_grenade", {"far_aperture": True}, {}, -3),
        ("vortex_missile", {"unseen": True}, {}, -3),
        ("vortex_missile", {"unseen": True, "far_aperture": True}, {"support_autoranger": True}, -3),
    ],
)
def test_every_other_modifier(key, aim, firer, change):
    chance = fire_chance if key in GUNS else throw_chance
    assert chance(RULES, WEAPONS[key], Aim(2, target=Target.CROUCHING, **aim), **firer).whole == 5 + change


@pytest.mark.parametrize(
    ("soldiers", "chance"),
    [
        ({"attacker_skill": 2, "defender_skill": 1}, 8),
        ({"attacker_skill": -1, "defender_skill": -2}, 6),
        ({"defender_skill": 2, "defender_shaken": True}, 7),
        ({"attacker_armor": Armor.FLAK, "defender_armor": Armor.DREADNOUGHT}, 4),
        ({"attacker_armor": Armor.POWER, "defender_armor": Armor.CARAPACE}, 8),
        ({"attacker_armor": Armor.DREADNOUGHT, "wounded": True}, 8),
    ],
)
def test_every_assault_modifier(soldiers, chance):
    assert assault_chance(RULES, Aim(), **soldiers).whole == chance
    assert assault_chance(RULES, Aim(charge=True), **soldiers).whole == chance - 3


def test_every_face_of_the_dice_for_pierced_armor():
    def after(armor, key="gyro_rifle", jetpack="", **faces):
        target = Fighter("b", "B", Kit(armor=Armor(armor), jetpack=jetpack), State())
        attack = Attack(duel(key).attacker, WEAPONS[key], Aim(2), (target,))
        return resolve(RULES, Labeled(Effect=(0,), **faces), attack).targets[0].state

    for armor in ("carapace", "power", "dreadnought"):
        assert [bool(after(armor, Armor=(face,)).malfunctions) for face in range(10)] == [True] * 5 + [False] * 5
    kinds = [after("power", Armor=(0,), Which=(face,)).malfunctions for face in range(10)]
    assert kinds == [{"maneuver"}] * 3 + [{"combat"}] * 3 + [{"power"}] * 3 + [{"maneuver", "combat", "power"}]
    assert not after("flak", Armor=(0,)).malfunctions
    assert not after("power", "concussion_missile", Armor=(0,)).malfunctions
    wrecked = [
        "jetpack_wrecked" in after("flak", jetpack="standard_jetpack", Jetpack=(f,)).conditions for f in range(10)
    ]
    assert wrecked == [False] * 8 + [True] * 2
    assert not after("flak", "knock_out_gas_grenade", "standard_jetpack").conditions
