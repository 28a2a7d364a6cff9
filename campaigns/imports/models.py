from uuid import uuid4

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaigns.core.models import Campaign


class Upload(models.Model):
    """A dropped file, between its preview and the confirmation. Only its sender sees it, and it is not journaled."""

    id = models.UUIDField(primary_key=True, default=uuid4)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    name = models.CharField(max_length=200)
    content = models.BinaryField(help_text="Several files are packed as one zip.")
    hints = models.JSONField(default=dict, help_text="The ids of the force or battle from whose page it was sent.")
    preview = models.JSONField(default=dict, help_text="What importing it would do, so that paging reads it only once.")

    def __str__(self) -> str:
        return self.name
