"""Moving a campaign to another site, archiving it and deleting it."""
