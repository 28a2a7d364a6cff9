from campaigns.tracker.engagements import table_rules
from campaigns.tracker.pending import Verb
from campaigns.tracker.sheets import attack
from campaigns.tracker.sheets import verbs as sheets
from campaigns.tracker.verbs import helpers, statuses, turns, units


def verbs() -> dict[str, Verb]:
    """Every kind of tap, the engagements' included, by the name that a button sends as `do`."""
    added = (verb for rules in table_rules().values() for verb in rules.verbs)
    own = (*units.VERBS, *sheets.VERBS, attack.VERB, *statuses.VERBS, *turns.VERBS)
    return {verb.name: verb for verb in (*own, *added, *helpers.VERBS)}
