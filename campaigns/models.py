"""Django looks for an app's models here; each feature keeps its own."""

import campaigns.battles.models
import campaigns.catalogue.models
import campaigns.contracts.models
import campaigns.core.models
import campaigns.hub.story.models
import campaigns.hub.transfer.models
import campaigns.hub.uploads.models
import campaigns.market.models
import campaigns.opposition.models
import campaigns.roster.models
import campaigns.squads.models
import campaigns.strategic.models
import campaigns.tracker.models
import campaigns.tracks.models  # noqa: F401
