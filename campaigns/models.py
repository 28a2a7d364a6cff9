"""Django looks for an app's models here; each feature keeps its own."""

from campaigns.battles import models as battles
from campaigns.catalogue import models as catalogue
from campaigns.contracts import models as contracts
from campaigns.core import models as core
from campaigns.market import models as market
from campaigns.roster import models as roster
from campaigns.tracks import models as tracks

__all__ = ["battles", "catalogue", "contracts", "core", "market", "roster", "tracks"]
