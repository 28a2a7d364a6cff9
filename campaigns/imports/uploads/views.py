from functools import partial
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse, HttpResponseRedirect, JsonResponse
from django.urls import reverse

from campaigns.catalogue import importing
from campaigns.catalogue.importing import NOTHING_NEW, READING, Meter, PlanChanged
from campaigns.catalogue.plans import Verdict
from campaigns.core.errors import ONLY_WATCHES
from campaigns.core.form_pages import call_from, refuse
from campaigns.core.pages import CampaignRequest, campaign_view, done, is_preview, page, paged
from campaigns.formats import cpnx_tree, limits
from campaigns.formats.listed import Unreadable
from campaigns.formats.parcel import Parcel
from campaigns.formats.reading import is_unmistakable
from campaigns.formats.text import decoded
from campaigns.imports.forces import dropped
from campaigns.imports.models import Upload
from campaigns.imports.uploads import previews
from campaigns.imports.uploads.forms import MOST_FILES, DropForm, OptionsForm, hints_in, options_of
from campaigns.imports.uploads.keeping import keep, remember, upload_of
from campaigns.imports.uploads.progress import metered, progress_of
from campaigns.imports.uploads.recognition import RULESET, TRACK_PACK, CampaignExport, own_format, parcel_of
from campaigns.reference.house_views import import_page
from campaigns.tracks import pack_views
from rules.refusal import Refusal

OWN_PAGES = {RULESET: "upload_rules", TRACK_PACK: "upload_tracks"}
TABS = {
    Verdict.ADDED: "New",
    Verdict.CHANGED: "Changed",
    Verdict.SKIPPED: "Skipped",
    Verdict.UNCHANGED: "Already there",
}


@campaign_view
def drop(request: CampaignRequest) -> HttpResponse:
    if not request.member.plays and not request.user.is_owner:
        raise PermissionDenied(ONLY_WATCHES)
    form = DropForm(request.POST, files=request.FILES) if request.method == "POST" else DropForm()
    is_export = False
    if form.is_valid():
        name, content = form.mekhq_campaign() or form.dropped()
        try:
            if not isinstance(content, bytes):
                upload = dropped.keep_campaign(request, name, content, hints_in(request.GET))
                return HttpResponseRedirect(dropped.page_for(request, upload))
            with metered(request) as meter:
                return HttpResponseRedirect(_receive(request, name, content, meter))
        except Unreadable as error:
            is_export = isinstance(error, CampaignExport)
            form.add_error("files" if request.FILES else "text", f"Cannot import {name}. {error}")
    return page(
        request,
        "imports/uploads/drop.html",
        status=400 if form.errors else 200,
        section="files",
        form=form,
        imports=bool(previews.scopes_of(request)),
        most_files=MOST_FILES,
        most_bytes=limits.FILE_BYTES,
        most_campaign_bytes=cpnx_tree.MOST_BYTES,
        is_export=is_export,
    )


def _receive(request: CampaignRequest, name: str, content: bytes, meter: Meter) -> str:
    if own := own_format(content):
        if not request.member.is_gm:
            raise Unreadable("It holds house rules or tracks, which only a GM can set. Send it to one of them.")
        upload = keep(request.campaign, request.user, name, content)
        return reverse(OWN_PAGES[own["format"]], args=[request.campaign.pk, upload.pk])
    # Sent from a force's page, rows that could be either are a roster.
    hints = hints_in(request.GET)
    roster = hints and not is_unmistakable(content, tables=False) and dropped.accepts(content)
    parcel = None if roster else parcel_of(content, name, partial(meter, READING))
    if parcel and not previews.scopes_of(request):
        raise Unreadable(previews.NOT_A_GM)
    upload = keep(request.campaign, request.user, name, content, hints)
    if parcel is None:
        return dropped.page_for(request, upload)
    remember(upload, previews.preview_of(request, parcel, previews.first_values(request, parcel), meter))
    return reverse("upload_preview", args=[request.campaign.pk, upload.pk])


@campaign_view
def progress(request: CampaignRequest) -> HttpResponse:
    return JsonResponse(progress_of(request))


@campaign_view
def house_rules(request: CampaignRequest, upload_id: UUID) -> HttpResponse:
    upload = upload_of(request, upload_id)
    try:
        return import_page(request, decoded(bytes(upload.content)))
    except Unreadable:
        raise Http404 from None


@campaign_view
def track_pack(request: CampaignRequest, upload_id: UUID) -> HttpResponse:
    return pack_views.dropped(request, bytes(upload_of(request, upload_id).content))


@campaign_view
def preview(request: CampaignRequest, upload_id: UUID) -> HttpResponse:
    upload = upload_of(request, upload_id)
    if not previews.scopes_of(request):
        raise PermissionDenied(previews.NOT_A_GM)
    if dropped.KEPT_FORCE in upload.preview:
        return HttpResponseRedirect(dropped.page_for(request, upload))
    if upload.preview and request.method != "POST":
        return _show(request, upload)
    try:
        with metered(request) as meter:
            parcel = parcel_of(bytes(upload.content), upload.name, partial(meter, READING))
            if parcel is None:
                return HttpResponseRedirect(dropped.page_for(request, upload))
            values = previews.first_values(request, parcel)
            upload.preview = upload.preview or previews.preview_of(request, parcel, values, meter)
            if request.method != "POST":
                return _show(request, upload)
            form = OptionsForm(request.POST, asks=previews.asks_of(request, parcel))
            if not form.is_valid():
                return _show(request, upload, form, status=400)
            return _answer(request, upload, parcel, form, {**values, **form.cleaned_data}, meter)
    except Unreadable as error:
        messages.error(request, f"Cannot import {upload}. {error}")
        return HttpResponseRedirect(request.campaign.url("upload"))


def _answer(
    request: CampaignRequest, upload: Upload, parcel: Parcel, form: OptionsForm, values: dict[str, Any], meter: Meter
) -> HttpResponse:
    if is_preview(request):
        remember(upload, previews.preview_of(request, parcel, values, meter))
        return HttpResponseRedirect(request.path)
    try:
        response = _import(request, upload, parcel, values, meter)
    except PlanChanged as changed:
        remember(upload, previews.shown(request, parcel, values, changed.plan))
        return _show(request, upload, form, warning=changed.message)
    except Refusal as refusal:
        remember(upload, previews.preview_of(request, parcel, values, meter))
        return _show(request, upload, form, status=refuse(form, refusal))
    remember(upload, {})
    return response


def _import(
    request: CampaignRequest, upload: Upload, parcel: Parcel, values: dict[str, Any], meter: Meter
) -> HttpResponse:
    options, agreed = options_of(values), request.POST.get("shown", "")
    if previews.target_of(request, values):
        call = call_from(request, request.campaign, priced=False)
        entry = importing.import_for_campaign(
            call, name=upload.name, parcel=parcel, options=options, agreed=agreed, meter=meter
        )
        return done(request, entry)
    plan = importing.import_for_site(parcel, options, meter, agreed=agreed)
    messages.success(request, f"Imported {upload} for the whole site: {plan.summary}." if plan else NOTHING_NEW)
    return HttpResponseRedirect(request.campaign.url("imported_tables" if plan.tables else "designs"))


def _show(request: CampaignRequest, upload: Upload, form: OptionsForm | None = None, **context: Any) -> HttpResponse:
    preview = upload.preview
    tabs = [(verdict, title, len(preview["rows"][verdict])) for verdict, title in TABS.items()]
    filled = [verdict for verdict, _, total in tabs if total] or [Verdict.ADDED]
    tab = next((verdict for verdict in filled if verdict == request.GET.get("show")), filled[0])
    return page(
        request,
        "imports/uploads/preview.html",
        section="files",
        upload=upload,
        preview=preview,
        form=form or OptionsForm(asks=preview["asks"], initial=preview["values"]),
        tabs=tabs,
        tab=tab,
        rows=paged(request, preview["rows"][tab]),
        **context,
    )
