from uuid import UUID, uuid5

from django.db import models

from campaigns.core.models import Member, Row


class Picture(Row):
    """Who put which picture where. Its bytes are in a `PictureFile`, which the journal does not copy."""

    class Kind(models.TextChoices):
        PORTRAIT = "portrait"
        MINIATURE = "miniature"
        EMBLEM = "emblem"
        PHOTO = "photo"
        MAP = "map"

    kind = models.CharField(max_length=12, choices=Kind)
    # No foreign key: undoing a battle must not take its photos along.
    about = models.UUIDField(db_index=True, help_text="The crew, unit, force, battle or campaign.")
    author = models.ForeignKey(Member, models.PROTECT, related_name="+")
    caption = models.CharField(max_length=200, blank=True)
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()

    undo_shows = {"kind": "kind"}

    class Meta:
        ordering = ["created_at"]

    def __str__(self) -> str:
        return self.caption or self.get_kind_display()

    @property
    def path(self) -> str:
        return self.url("picture")

    def subjects(self) -> set[UUID]:
        """Pictures that replace one another are undone in order."""
        return {self.pk} if self.kind == self.Kind.PHOTO else {self.pk, uuid5(self.about, self.kind)}


class PictureFile(models.Model):
    """WebP, in the database so that every server and every backup has it. That of a picture which was taken down
    stays, for undo, until its room is needed."""

    picture = models.OneToOneField(Picture, models.PROTECT, primary_key=True, related_name="file")
    full = models.BinaryField()
    small = models.BinaryField(help_text="For lists.")

    def __str__(self) -> str:
        return f"File of {self.picture_id}"
