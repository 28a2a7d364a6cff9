"""Every kind of tap, by the name that a button sends as `do`."""

from campaigns.tracker.pending import Verb
from campaigns.tracker.verbs import clauses, helpers, statuses, turns, units

VERBS: dict[str, Verb] = {
    verb.__name__: verb for module in (units, statuses, turns, helpers, clauses) for verb in module.VERBS
}
