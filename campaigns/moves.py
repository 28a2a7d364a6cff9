"""Where what a release offered has gone. The old paths still import, with a warning, and our own code uses none."""

MOVES = {
    "campaigns.catalogue.rollable:Table": "campaigns.catalogue.rollable:RollableTable",
    "campaigns.contracts.at_the_table": "campaigns.contracts.table.provisions",
    "campaigns.core.notify:UNSUBSCRIBE": "campaigns.core.letters:UNSUBSCRIBE",
    "campaigns.hub.advice": "campaigns.advice",
    "campaigns.hub.demo": "campaigns.demo",
    "campaigns.hub.forcefiles": "campaigns.imports.forces",
    "campaigns.hub.founding": "campaigns.core.founding",
    "campaigns.hub.paper": "campaigns.printing",
    "campaigns.hub.story": "campaigns.story",
    "campaigns.hub.transfer": "campaigns.transfer",
    "campaigns.hub.transfer.models:PastStrength": "campaigns.story.models:PastStrength",
    "campaigns.hub.uploads": "campaigns.imports.uploads",
    "campaigns.hub.uploads.models": "campaigns.imports.models",
    "campaigns.tracker.clause_panels": "campaigns.contracts.table.panels",
    "campaigns.tracker.table:Table": "campaigns.tracker.table:TrackerState",
    "campaigns.tracker.told": "campaigns.tracker.log_lines",
}
