"""What a feature says about its tables in a campaign's file. `campaigns.transfer` writes and reads the file."""

from campaigns.core.export.policy import Copy, Exported, SiteRows
from campaigns.core.export.tables import TABLES

__all__ = ["TABLES", "Copy", "Exported", "SiteRows"]
