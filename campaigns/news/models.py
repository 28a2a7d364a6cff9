from django.db import models

from campaigns.core.models import Campaign, Member, Row


class Announcement(Row):
    author = models.ForeignKey(Member, models.PROTECT, related_name="+")
    text = models.TextField()
    until = models.DateTimeField(null=True, help_text="When it leaves Home. With none, a GM takes it down.")

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return f"by {self.author}"


class Coverage(models.Model):
    """What the channel has heard of the news that no single journal entry makes."""

    campaign = models.OneToOneField(Campaign, models.PROTECT, primary_key=True, related_name="+")
    standings_at = models.DateTimeField(null=True, db_index=True, help_text="When to post the standings.")
    night = models.UUIDField(null=True, help_text="The game night that was last posted as the next one.")
    night_text = models.TextField(blank=True, default="", help_text="What was said of it.")

    def __str__(self) -> str:
        return f"News of {self.campaign}"
