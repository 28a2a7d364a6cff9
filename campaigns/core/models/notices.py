"""Telling people what waits for them. None of this is journaled: it follows from the campaign, or is private."""

from django.db import models
from django.utils import timezone

from campaigns.core.models.campaign import Campaign, Member


class Notice(models.Model):
    """Something that waits for a member. The row goes when it no longer does."""

    member = models.ForeignKey(Member, models.PROTECT, related_name="notices")
    title = models.TextField()
    detail = models.TextField()
    button = models.TextField()
    path = models.TextField()
    deadline = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)
    mail_at = models.DateTimeField(null=True, db_index=True, help_text="When to mail it, if it still waits then.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.title


class NoMail(models.Model):
    member = models.OneToOneField(Member, models.PROTECT, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return f"No mail for {self.member}"


class Topic(models.TextChoices):
    """What a channel can hear."""

    CHORES = "chores", "Who is needed for what"
    RESULTS = "results", "Battle results, with their photos"
    REVEALS = "reveals", "Revealed bids and other reveals, byes and voids"
    PEOPLE = "people", "Deaths, promotions and awards"
    STANDINGS = "standings", "The standings"
    NIGHTS = "nights", "The next game night, and its reminder"
    ANNOUNCEMENTS = "announcements", "A GM's announcements"


class Webhook(models.Model):
    """A Discord channel. Whoever knows `secret` can post there, so it is never shown, journaled or exported."""

    campaign = models.OneToOneField(Campaign, models.PROTECT, primary_key=True, related_name="+")
    secret = models.CharField(max_length=300, help_text="The address after /webhooks/.")
    origin = models.CharField(max_length=300, help_text="The site's address as the GM saw it, for links.")
    quiet_until = models.DateTimeField(default=timezone.now, help_text="Discord's rate limit.")
    told_counter = models.BigIntegerField(default=0, help_text="Of the last reveal that was posted.")
    told_entry = models.BigIntegerField(null=True, help_text="The last journal entry that was looked at for news.")
    muted = models.JSONField(default=list, help_text="The topics that a GM has switched off.")
    fault = models.TextField(blank=True, default="", help_text="Why nothing more is posted, until a GM connects anew.")

    def __str__(self) -> str:
        return f"Discord webhook of {self.campaign}"

    def hears(self, topic: Topic) -> bool:
        return topic not in self.muted


class Letter(models.Model):
    """A row of the outbox: a mail, or with no member a post to Discord."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        FAILED = "failed"

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="+")
    member = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    subject = models.TextField(blank=True)
    text = models.TextField()
    entry_number = models.BigIntegerField(null=True, help_text="Of the entry that it tells of, which may be undone.")
    picture = models.UUIDField(null=True, help_text="The one that goes with a post.")
    status = models.CharField(max_length=12, choices=Status, default=Status.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]
        indexes = [models.Index(fields=["status", "due_at"], name="letters_due")]

    def __str__(self) -> str:
        return f"Mail to {self.member}" if self.member_id else "Post to Discord"
