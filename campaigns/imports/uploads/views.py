"""The drop page, and the files that it hands on to other features' forms."""

from functools import partial
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse, JsonResponse
from django.urls import reverse

from campaigns.catalogue.importing import READING, Meter
from campaigns.core.api.shapes import Saved, call_at
from campaigns.core.commands import Visit, command
from campaigns.core.errors import ONLY_WATCHES
from campaigns.core.forms import ActionForm
from campaigns.core.pages import CampaignRequest, campaign_view
from campaigns.core.tasks import Attempt, Done, Submission, Task
from campaigns.formats import cpnx_tree, limits
from campaigns.formats.listed import Unreadable
from campaigns.formats.reading import is_unmistakable
from campaigns.formats.text import decoded
from campaigns.imports.forces import dropped
from campaigns.imports.models import Upload
from campaigns.imports.uploads import previews
from campaigns.imports.uploads.forms import MOST_FILES, DropForm, hints_in
from campaigns.imports.uploads.keeping import keep, remember, upload_of
from campaigns.imports.uploads.progress import metered, progress_of
from campaigns.imports.uploads.recognition import RULESET, TRACK_PACK, CampaignExport, own_format, parcel_of
from campaigns.reference import house_views
from campaigns.reference.house_views import RulesetForm
from campaigns.tracks import pack_views
from campaigns.tracks.desk_forms import ImportForm

OWN_PAGES = {RULESET: "upload_rules", TRACK_PACK: "upload_tracks"}


def _receive(visit: Visit, name: str, content: bytes, meter: Meter) -> tuple[Upload, str]:
    """Keeps the file, and gives the page that previews it."""
    if own := own_format(content):
        if not visit.member.is_gm:
            raise Unreadable("It holds house rules or tracks, which only a GM can set. Send it to one of them.")
        upload = keep(visit.campaign, visit.user, name, content)
        return upload, reverse(OWN_PAGES[own["format"]], args=[visit.campaign.pk, upload.pk])
    # Sent from a force's page, rows that could be either are a roster.
    hints = hints_in(visit.query)
    roster = hints and not is_unmistakable(content, tables=False) and dropped.accepts(content)
    parcel = None if roster else parcel_of(content, name, partial(meter, READING))
    if parcel and not previews.scopes_of(visit):
        raise Unreadable(previews.NOT_A_GM)
    upload = keep(visit.campaign, visit.user, name, content, hints)
    if parcel is None:
        return upload, dropped.page_for(visit, upload)
    remember(upload, previews.preview_of(visit, parcel, previews.first_values(visit, parcel), meter))
    return upload, reverse("upload_preview", args=[visit.campaign.pk, upload.pk])


class Drop(Task):
    def __init__(self, visit: Visit) -> None:
        super().__init__(
            None,
            DropForm,
            template="imports/uploads/drop.html",
            section="files",
            imports=bool(previews.scopes_of(visit)),
            most_files=MOST_FILES,
            most_bytes=limits.FILE_BYTES,
            most_campaign_bytes=cpnx_tree.MOST_BYTES,
        )
        self.visit = visit

    def attempt(self, submission: Submission) -> Attempt:
        if not submission.commits:
            return Attempt(DropForm())
        visit, form = self.visit, DropForm(submission.data, files=self.visit.files)
        if not form.is_valid():
            return Attempt(form, status=400)
        name, content = form.mekhq_campaign() or form.dropped()
        try:
            if isinstance(content, bytes):
                with metered(submission.call) as meter:
                    upload, page = _receive(visit, name, content, meter)
            else:
                upload = dropped.keep_campaign(visit, name, content, hints_in(visit.query))
                page = dropped.page_for(visit, upload)
        except Unreadable as error:
            form.add_error("files" if visit.files else "text", f"Cannot import {name}. {error}")
            return Attempt(form, status=400, context={"is_export": isinstance(error, CampaignExport)})
        answer = {"summary": "The file is kept for a day.", "page": page, "call": call_at(page), "upload": upload.pk}
        return Attempt(form, done=Done("", page, answer))

    def names(self, form: ActionForm) -> list[str]:
        return ["files", "text"]


@command(
    "files/",
    "upload",
    "Import a file from MegaMek, MekHQ or a spreadsheet",
    "Designs and files",
    DropForm,
    answers=[Saved],
    previews=False,
    takes_word=False,
    takes_files=True,
)
def drop(visit: Visit) -> Task:
    if not visit.member.plays and not visit.user.is_owner:
        raise PermissionDenied(ONLY_WATCHES)
    return Drop(visit)


@campaign_view
def progress(request: CampaignRequest) -> HttpResponse:
    return JsonResponse(progress_of(request.user, request.GET.get("key", "")))


@command(
    "files/<uuid:upload_id>/rules/", "upload_rules", "Import a file's house rules", "Designs and files", RulesetForm
)
def house_rules(visit: Visit, upload_id: UUID) -> Task:
    try:
        return house_views.import_task(visit, decoded(bytes(upload_of(visit, upload_id).content)))
    except Unreadable:
        raise Http404 from None


@command("files/<uuid:upload_id>/tracks/", "upload_tracks", "Import a file's tracks", "Designs and files", ImportForm)
def track_pack(visit: Visit, upload_id: UUID) -> Task:
    return pack_views.import_task(visit, bytes(upload_of(visit, upload_id).content))
