from tempfile import TemporaryFile

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.http import require_http_methods

from accounts.models import User
from campaigns.core.api.shapes import Saved
from campaigns.core.commands import Visit, command
from campaigns.core.fields import LineField
from campaigns.core.forms import ActionForm
from campaigns.core.pages import CampaignRequest, campaign_view, done, page, require_gm
from campaigns.core.tasks import Attempt, Done, Submission, Task, refuse
from campaigns.transfer import archiving, importing, sight, writing
from campaigns.transfer.deleting import delete_campaign
from campaigns.transfer.reading import MOST_BYTES, too_large
from rules.refusal import Refusal


def _export_page(request: CampaignRequest, **more: bool) -> HttpResponse:
    notes = {"left_out": sight.left_out(request.member), "set_back": sight.set_back(request.member)}
    return page(request, "transfer/export.html", status=200, section="export", **notes, **more)


@campaign_view
def export(request: CampaignRequest) -> HttpResponseBase:
    if "download" not in request.GET:
        return _export_page(request)
    name = f"{slugify(request.campaign.name, allow_unicode=True) or 'campaign'}-{timezone.now():%Y-%m-%d}.json"
    # By way of the disk, which keeps megabytes out of the worker's memory. The response closes it.
    file = TemporaryFile()  # noqa: SIM115
    writing.export_to(request.member, file)
    file.seek(0)
    if request.GET["download"] != "anyway" and too_large(file):
        file.close()
        return _export_page(request, too_large=True)
    file.seek(0)
    return FileResponse(file, as_attachment=True, filename=name, content_type="application/json")


class ImportForm(ActionForm):
    file = forms.FileField(
        label="The campaign's file",
        help_text=f"From the campaign's Export page, on this site or another. Up to {MOST_BYTES // 2**20} MB.",
        widget=forms.FileInput(attrs={"accept": ".json,application/json"}),
    )
    as_exporter = forms.BooleanField(
        label="I exported it, so give me my own place",
        help_text="Untick this to join as a new GM. Then whoever exported it gets a link, like everyone else.",
        required=False,
        initial=True,
    )


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def import_campaign(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = ImportForm(request.POST, files=request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        content, own = form.cleaned_data["file"].read(MOST_BYTES + 1), form.cleaned_data["as_exporter"]
        try:
            key = request.POST.get("key", "")
            return done(request, importing.import_campaign(request.user, content, as_exporter=own, key=key))
        except Refusal as refusal:
            refuse(form, refusal)
    return render(request, "transfer/import.html", {"form": form}, status=400 if form.errors else 200)


@command("archive/", "archive", "Archive the campaign", "Campaign")
def archive(visit: Visit) -> Task:
    require_gm(visit)
    return Task(
        archiving.archive,
        title=f"Archive {visit.campaign}?",
        intro="Everyone can still read and export it, but nobody can change it. Its deadlines stand still, it sends "
        "no notifications, and it moves under Archived in the list of campaigns. A GM can reopen it at any time.",
        submit="Archive",
        quiet=True,
        back=visit.campaign.url("export"),
        back_label="Export",
        section="run",
    )


@command("reopen/", "campaign_reopen", "Reopen an archived campaign", "Campaign")
def reopen(visit: Visit) -> Task:
    require_gm(visit)
    return Task(
        archiving.reopen,
        title=f"Reopen {visit.campaign}?",
        intro="Play goes on from where it stopped, and each deadline has as long left as it had then.",
        submit="Reopen",
        quiet=True,
        back=visit.campaign,
        section="run",
    )


class DeleteForm(ActionForm):
    name = LineField(label="The campaign's name", help_text="Type it, to confirm that you mean to delete this one.")


class Deletion(Task):
    def attempt(self, submission: Submission) -> Attempt:
        result, call = Attempt(self.make_form(submission.data)), submission.call
        if result.form.is_valid() and submission.commits:
            try:
                delete_campaign(call.campaign, call.actor, typed_name=result.form.cleaned_data["name"])
            except Refusal as refusal:
                refuse(result.form, refusal)
            else:
                result.done = Done(f"{call.campaign} is deleted.", reverse("front"))
        result.status = 400 if result.form.errors else 200
        return result


@command(
    "delete/",
    "campaign_delete",
    "Delete the campaign for good",
    "Campaign",
    DeleteForm,
    answers=[Saved],
    previews=False,
    takes_word=False,
)
def delete(visit: Visit) -> Task:
    require_gm(visit)
    return Deletion(None, DeleteForm, template="transfer/delete.html", section="run")
