"""ECM against ECCM, and probes against minefields."""

from rules.ruleset import Ruleset
from rules.working import Mark, Worked


def ecm_margin(
    rules: Ruleset,
    *,
    ecm: int = 0,
    angel_ecm: int = 0,
    eccm: int = 0,
    angel_eccm: int = 0,
    light_gear: int = 0,
    heavy_gear: int = 0,
) -> Worked:
    """One side's ECM in a hex, less the other's ECCM. The ECM works only if this is above 0. An Angel that is split
    between the two modes is one plain suite of each."""
    margin = Worked("ECM over ECCM", "suites")
    for label, units, row in (
        ("ECM suites", ecm, ""),
        ("Angels on ECM", angel_ecm, "angel"),
        ("ECCM suites", -eccm, ""),
        ("Angels on ECCM", -angel_eccm, "angel"),
        ("Units with 3 to 6 tons of communication gear", -light_gear, "light_gear"),
        ("Units with 7 tons or more", -heavy_gear, "heavy_gear"),
    ):
        if units and row:
            each = rules[f"electronics.{row}"]
            margin = margin.plus(f"{label}: {abs(units)} × {each}", units * each.value, each.mark)
        elif units:
            margin = margin.plus(label, units, Mark.PRINTED)
    if light_gear or heavy_gear:
        margin = margin.note("Gear that makes ECCM loses its other bonuses", Mark.PRINTED)
    return margin


def probe_target(rules: Ruleset, *, weapon_delivered: bool) -> Worked:
    needed = rules["probe_roll.weapon_delivered" if weapon_delivered else "probe_roll.laid_beforehand"]
    title = "Mines delivered by a weapon" if weapon_delivered else "Mines laid before the battle"
    return Worked(f"{title}, on 2d6").plus("To reveal them", needed.value, needed.mark).rounded_up()
