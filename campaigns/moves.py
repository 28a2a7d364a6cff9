"""Where what a release offered has gone. The old paths still import, with a warning, and our own code uses none."""

MOVES = {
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
}
