"""Every calculator, by rule set. One that is listed here gets its route and its place in the schema."""

from campaigns.reference import ambush, chaos, fortune, strategic, table
from campaigns.reference.calculator import Calculator

RULE_SETS: dict[str, tuple[Calculator, ...]] = {
    "chaos": chaos.CALCULATORS,
    "fortune": fortune.CALCULATORS,
    "strategic": strategic.CALCULATORS,
    "table": table.CALCULATORS,
    "ambush": ambush.CALCULATORS,
}
CALCULATORS = {calculator.name: calculator for calculators in RULE_SETS.values() for calculator in calculators}
