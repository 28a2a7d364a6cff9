from campaigns.tracker.engagements import table_rules
from campaigns.tracker.pending import Verb
from campaigns.tracker.verbs import helpers, statuses, turns, units


def verbs() -> dict[str, Verb]:
    """Every kind of tap, the engagements' included, by the name that a button sends as `do`."""
    added = (verb for rules in table_rules().values() for verb in rules.verbs)
    return {verb.name: verb for verb in (*units.VERBS, *statuses.VERBS, *turns.VERBS, *added, *helpers.VERBS)}
