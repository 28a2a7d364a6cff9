"""The charts as a campaign plays them, house rules included."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.ambush import damage
from rules.ambush.actions import CREW_ACTIONS, WHOLE_CREW
from rules.ambush.chances import TERRAINS, Target, reach
from rules.ambush.d10 import span
from rules.ambush.movement import HEXSIDES, STEPS, Mover, step_cost
from rules.ambush.weapons import ARMS, BLADES, GEAR, JETPACKS, NAMES, WEAPONS, Armor, Weapon
from rules.ruleset import Figure, Ruleset
from rules.working import Mark, signed, weakest


@dataclass(frozen=True)
class Cell:
    text: str = "–"
    # Only where it is not as printed.
    mark: Mark | None = None


@dataclass(frozen=True)
class Chart:
    title: str
    heads: tuple[str, ...]
    rows: list[tuple[str, list[Cell]]]
    notes: tuple[str, ...] = ()


def _cell(text: str, *figures: Figure | None) -> Cell:
    mark = weakest(Mark.PRINTED, *(figure.mark for figure in figures if figure is not None))
    return Cell(text, None if mark == Mark.PRINTED else mark)


def _plain(figure: Figure | None, prefix: str = "") -> Cell:
    return Cell() if figure is None else _cell(f"{prefix}{figure}", figure)


def _figure(rules: Ruleset, key: str) -> Cell:
    return _plain(rules.figures.get(f"ambush.{key}"))


def _modifier(rules: Ruleset, key: str) -> Cell:
    figure = rules.figures.get(f"ambush.{key}")
    return Cell() if figure is None else _cell(signed(int(figure)), figure)


def _bands(rules: Ruleset, weapon: Weapon) -> list[Cell]:
    short, medium, long = reach(rules, weapon)
    row = weapon.family.value if weapon.lobbed else weapon.key
    figures = [rules.figures.get(f"ambush.range.{band}.{row}") for band in ("short", "medium", "long")]
    ends = zip((2, short + 1, medium + 1), (short, medium, long), figures, strict=True)
    return [
        _cell(f"{low}+" if high is None else str(low) if low == high else f"{low}–{high}", figure)
        for low, high, figure in ends
    ]


def _name(weapon: Weapon) -> str:
    return weapon.name + " (auto)" * weapon.automatic


def ranges(rules: Ruleset, keys: Iterable[str] = WEAPONS) -> Chart:
    base = {band: rules[f"ambush.base_chance.{band}"] for band in ("same_hex", "adjacent", "short", "medium", "long")}
    rows: dict[str, list[Cell]] = {}
    for weapon in (WEAPONS[key] for key in keys if key not in BLADES):
        out = rules.figures.get(f"ambush.percent.{weapon.family}_run_out")
        spent = Cell("Always") if out is None else _cell(f"{out}%", out)
        rows[weapon.family.title() if weapon.lobbed else _name(weapon)] = [*_bands(rules, weapon), spent]
    return Chart(
        "Range, in hexes",
        ("Weapon", *(f"{band.title()} ({base[band]})" for band in ("short", "medium", "long")), "Ammo out"),
        list(rows.items()),
        (
            f"Base chance in brackets; {base['same_hex']} in the same hex, {base['adjacent']} adjacent. "
            "A die of 0–9 hits at or under the chance.",
            f"Roll for a jam ({rules['ambush.percent.jam']}%) or dud ({rules['ambush.percent.dud']}%), to hit, "
            "to pierce, for effect, and for ammunition.",
        ),
    )


def piercing(rules: Ruleset, keys: Iterable[str] = WEAPONS) -> Chart:
    def cell(weapon: Weapon, armor: Armor) -> Cell:
        least = damage.least_to_pierce(rules, weapon, armor)
        text = "–" if least is None else span(least, 9) if damage.must_pierce(rules, weapon, armor) else "Ignored"
        return _cell(text, damage.lowest(rules, weapon, armor))

    rows = [(_name(WEAPONS[key]), [cell(WEAPONS[key], armor) for armor in damage.ARMORS]) for key in keys]
    fails = span(0, int(rules["ambush.pierced.malfunction"]))
    edges = [int(rules[f"ambush.pierced.{each}"]) for each in damage.MALFUNCTIONS]
    faults = (
        f"{span(low + 1, high)} {damage.malfunction_effect(rules, each)}"
        for each, low, high in zip(damage.MALFUNCTIONS, [-1, *edges], edges, strict=False)
    )
    return Chart(
        "Die that pierces armor",
        ("Weapon", "Flak", "Carapace", "Power", "Dread."),
        rows,
        (
            f"Pierced armor heavier than Flak/Mesh malfunctions on {fails}: "
            f"{', '.join(faults)}, {span(edges[-1] + 1, 9)} all three.",
            f"Under any pierced armor, a jetpack survives on {span(0, int(rules['ambush.pierced.jetpack_survives']))}.",
        ),
    )


def effects(rules: Ruleset, keys: Iterable[str] = WEAPONS) -> Chart:
    rows = []
    for weapon in (WEAPONS[key] for key in keys):
        faces, columns = damage.faces_for(rules, weapon), (*damage.EFFECTS, *damage.ON_TOP)
        rows.append(
            (_name(weapon), [_cell(faces.get(each, "–"), damage.lowest(rules, weapon, each)) for each in columns])
        )
    note = "Knock-out (KO) and Blind come on top. An automatic weapon strikes again while each effect die is lower."
    return Chart("Effect die", ("Weapon", "Panic", "Wound", "Incap.", "Kill", "KO", "Blind"), rows, (note,))


def terrain(rules: Ruleset) -> Chart:
    targets = [each for each in Target if each != Target.WALL]
    rows = [
        (label.partition(":")[0], [_modifier(rules, f"terrain.{target}.{key}") for target in targets])
        for key, label in TERRAINS.items()
    ]
    note = (
        "A dash allows no shot. Open is clear, sand, stream, bridge, road, ford or air; beside a vehicle it is cover."
    )
    return Chart(
        "Fire, by terrain", ("Target in", "Stand", "Crouch", "Prone", "Small veh.", "Large veh."), rows, (note,)
    )


MODIFIERS = {
    "Fire, other modifiers": {
        "fire.at_a_wall": "At a wall, in place of terrain",
        "fire.each_extra_target": "Automatic, each further active target",
        "fire.autoranger": "Autoranger Display",
        "fire.wounded": "Firer wounded",
        "fire.each_hex_of_smoke": "Each hex of smoke",
        "fire.each_hex_flown": "Each hex the target flew",
        "fire.snap": "Snap fire",
        "fire.in_small_vehicle": "In a small vehicle",
        "fire.distortion": "Distortion field",
    },
    "Grenades and missiles": {
        "throw.wounded": "Soldier wounded",
        "throw.far_aperture": "Through a distant aperture",
        "throw.unseen_hex": "Hex out of sight, with no Support Autoranger",
    },
    "Assault": {
        **{f"assault.{armor}": f"{armor.label} (minus, on the defender)" for armor in damage.ARMORS[1:]},
        "assault.wounded": "Attacker wounded",
        "assault.charge": "Charge",
    },
}


def modifiers(rules: Ruleset) -> list[Chart]:
    skill = "Add weapon skill."
    defense = (
        f"The base chance is {rules['ambush.base_chance.assault']}. {skill} "
        "Subtract the defender's if it is positive, unless they are panicked, wounded or unaware."
    )
    return [
        Chart(
            title,
            ("Modifier", "Chance"),
            [(label, [_modifier(rules, key)]) for key, label in rows.items()],
            (defense if title == "Assault" else skill,),
        )
        for title, rows in MODIFIERS.items()
    ]


def equipment(rules: Ruleset) -> list[Chart]:
    limit = {key: int(figure) for key, figure in rules.table("ambush.squad").items()}
    bonus = {**{each.value: each.label for each in damage.ARMORS}, **JETPACKS, "full_automedic": GEAR["full_automedic"]}
    items = [
        (NAMES[key], [_figure(rules, f"{table}.{key}") for table in ("weapon_points", "port_boxes")])
        for key in (*ARMS, *BLADES, *GEAR)
        if key != "full_automedic"
    ]
    packs = [
        (pack.title(), [_figure(rules, f"{table}.{pack}") for table in ("pack", "weapon_points", "ammunition_boxes")])
        for pack in ("clips", "grenades", "missiles")
    ]
    squad = f"Not official: a squad of up to {limit['soldiers']} has {limit['weapon_points']} weapon points"
    return [
        Chart(
            "Weapons and equipment",
            ("Item", "Weapon points", "Port boxes"),
            items,
            (f"{squad}, and a soldier {limit['port_boxes']} port boxes.",),
        ),
        Chart(
            "Ammunition",
            ("Kind", "In a pack", "Weapon points", "Boxes each"),
            packs,
            (f"Not official: a soldier has {limit['ammunition_boxes']} ammunition boxes. The squad shares its packs.",),
        ),
        Chart(
            "Armor and jetpacks",
            ("Item", "Bonus points"),
            [(name, [_figure(rules, f"bonus_points.{key}")]) for key, name in bonus.items()],
            (
                f"Not official: a squad has {limit['bonus_points']} bonus points.",
                "A Heavy Jetpack and a Full Automedic System need Power or Dreadnought armor.",
            ),
        ),
    ]


def movement(rules: Ruleset) -> Chart:
    rows = [
        (label, [_plain(step_cost(rules, mover, step, tracked=True), "+" * (step in HEXSIDES)) for mover in Mover])
        for step, label in STEPS.items()
    ]
    return Chart(
        "Movement points",
        ("Terrain", "Soldier", "Walker", "Small veh.", "Large veh.", "Hoverer"),
        rows,
        (
            "A dash bars the way. Only tracked vehicles cross a wall. A bridge is entered at its end.",
            "A stream is unsafe without armor or a suit: no crouching or lying prone, and the hurt drown.",
            "A flyer has a minimum move, speeds up and slows down, and turns one hexside for each half move.",
        ),
    )


def crew(rules: Ruleset) -> Chart:
    rows = [
        (label, [Cell("All") if key in WHOLE_CREW else _figure(rules, f"crew_points.{key}")])
        for key, label in CREW_ACTIONS.items()
    ]
    return Chart("Rounds: large vehicles", ("Action", "Crew points"), rows)
