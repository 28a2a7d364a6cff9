"""What a design comes to in a campaign."""

from campaigns.catalogue.models import Figures
from rules import economy
from rules.chaos.rating import force_points
from rules.ruleset import Ruleset
from rules.working import Worked


def purchase_price(rules: Ruleset, design: Figures) -> Worked:
    return economy.unit_value(rules, design.spec, design.cost).rounded_up()


def workings_of(rules: Ruleset, design: Figures) -> list[Worked]:
    """Force Points size tracks, which a `fortune` campaign does not have."""
    return [purchase_price(rules, design), *([] if rules.fortune else [force_points(rules, [design.spec])])]
