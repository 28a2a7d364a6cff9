"""What each abbreviation and mark means, for the glossary page and for any hint."""

from rules.working import Mark

TERMS = {
    "WP": "Warchest Points: they buy tracks, and convert to SP",
    "SP": "Support Points: they pay for repairs, units and training",
    "CP": "Construction Points: they build a starting force",
    "FP": "Force Points: a unit's rough combat power",
    "BV": "Battle Value: that of the design, before its crew's skills",
    "Adjusted BV": "Battle Value, adjusted for the crew's Gunnery and Piloting",
    "XP": "Experience points",
    "GM": "Gamemaster",
    "G/P": "Gunnery and Piloting skills; lower is better",
    "MP": "Movement Points",
    "CF": "Construction Factor: the damage that a building can take",
    "CASE": "Cellular Ammunition Storage Equipment: it contains an ammunition explosion",
    "ECM": "Electronic countermeasures",
    "ECCM": "Electronic counter-countermeasures",
    "EW": "Electronic warfare",
    "TAG": "Target Acquisition Gear",
    "AC": "Autocannon",
    "PPC": "Particle projector cannon",
    "LRM": "Long-range missiles",
    "SRM": "Short-range missiles",
    "KO": "Knocked out",
    "Loc": "Location",
    "Dmg": "Damage. 2×6 is 2 for each of up to 6 that hit",
    "Min": "Minimum range",
    "Sht": "Short range",
    "Med": "Medium range",
    "Lng": "Long range",
    "2d6": "The sum of two six-sided dice",
}
MARKS = {
    Mark.PRINTED: ("printed", "This value stands in the rules as printed."),
    Mark.DERIVED: ("derived", "A worked example in the rules forces this value."),
    Mark.OURS: ("ours", "Not official: the original is lost or silent, and this is Warchest's default."),
    Mark.HOUSE: ("house rule", "A house rule of this campaign."),
}
