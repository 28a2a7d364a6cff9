"""Django looks for an app's models here; each feature keeps its own."""

from campaigns.catalogue import models as catalogue
from campaigns.core import models as core

__all__ = ["catalogue", "core"]
