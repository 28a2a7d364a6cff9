"""Starting a campaign that is ready to play."""

from collections.abc import Callable

from campaigns.catalogue.starter import install_starter_designs
from campaigns.core.call import Call
from campaigns.core.campaign_actions import found_campaign
from campaigns.core.models import Entry
from campaigns.core.operation import Operation
from campaigns.tracks.authoring import add_shipped_tracks


def start_campaign(call: Call, *, shipped_tracks: bool = True) -> Entry:
    """The call carries the unsaved campaign."""
    install_starter_designs()
    furnish: Callable[[Operation], None] | None = add_shipped_tracks if shipped_tracks else None
    return found_campaign(call, furnish=furnish)
