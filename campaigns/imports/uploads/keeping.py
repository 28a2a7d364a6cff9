"""Keeps dropped files for a day."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from django.utils import timezone

from accounts.models import User
from campaigns.core.models import Campaign
from campaigns.core.pages import Asker
from campaigns.formats.cells import printable
from campaigns.imports.models import Upload

KEPT_FOR = timedelta(days=1)
KEPT_FOR_EACH = 20


def keep(campaign: Campaign, user: User, name: str, content: bytes, hints: dict[str, str] | None = None) -> Upload:
    own = Upload.objects.filter(user=user).order_by("-created_at").values_list("pk", flat=True)
    Upload.objects.filter(pk__in=list(own[KEPT_FOR_EACH - 1 :])).delete()
    Upload.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
    name = printable(name[:200])
    return Upload.objects.create(campaign=campaign, user=user, name=name, content=content, hints=hints or {})


def remember(upload: Upload, preview: dict[str, Any]) -> None:
    upload.preview = preview
    Upload.objects.filter(pk=upload.pk).update(preview=preview)


def upload_of(asker: Asker, upload_id: UUID) -> Upload:
    upload = get_object_or_404(Upload, pk=upload_id, campaign=asker.campaign)
    if upload.user_id != asker.member.user_id:
        raise PermissionDenied("Only whoever sent a file can open it.")
    # PostgreSQL may give a memoryview.
    upload.content = bytes(upload.content)
    return upload
