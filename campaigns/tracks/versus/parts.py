"""What these fights add to the feature of tracks."""

from campaigns.core.audit import Deployments
from campaigns.core.situation import CardPart
from campaigns.tracks.versus import views
from campaigns.tracks.versus.actions import CHALLENGE
from campaigns.tracks.versus.audit import faults
from campaigns.tracks.versus.engagement import VersusEngagement, VersusTableRules
from campaigns.tracks.versus.export import TABLES
from campaigns.tracks.versus.models import ENGAGEMENT
from campaigns.tracks.versus.selectors import held
from campaigns.tracks.versus.todos import fill_card, todos
from campaigns.tracks.versus.watcher import VersusWatcher

__all__ = ["CHALLENGE", "ENGAGEMENTS", "PROVIDES", "TABLES", "faults", "todos", "views"]

ENGAGEMENTS = {ENGAGEMENT: VersusEngagement()}
PROVIDES = [VersusWatcher(), VersusTableRules(), CardPart(fill_card), Deployments(held)]
