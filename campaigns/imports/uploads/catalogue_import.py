"""Importing a dropped file's designs and tables. The digest of the plan serves as its price."""

from dataclasses import replace
from functools import partial
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.urls import reverse

from campaigns.catalogue import importing
from campaigns.catalogue.importing import NOTHING_NEW, READING, Meter, PlanChanged, unmetered
from campaigns.catalogue.plans import Verdict
from campaigns.core.api.shapes import Saved
from campaigns.core.api_base import Written
from campaigns.core.call import Call
from campaigns.core.commands import NotOpen, Visit, command
from campaigns.core.tasks import Attempt, Done, Quote, Submission, Task, refuse
from campaigns.formats.listed import Unreadable
from campaigns.formats.parcel import Parcel
from campaigns.imports.forces import dropped
from campaigns.imports.models import Upload
from campaigns.imports.uploads import previews
from campaigns.imports.uploads.forms import OptionsForm, options_of
from campaigns.imports.uploads.keeping import remember, upload_of
from campaigns.imports.uploads.progress import metered
from campaigns.imports.uploads.recognition import parcel_of
from rules.refusal import Refusal

ROWS_ON_A_PAGE = 40
MOST_ROWS_FOR_THE_API = 100
TABS = {
    Verdict.ADDED: "New",
    Verdict.CHANGED: "Changed",
    Verdict.SKIPPED: "Skipped",
    Verdict.UNCHANGED: "Already there",
}


class CatalogueImport(Task):
    def __init__(self, visit: Visit, upload: Upload) -> None:
        super().__init__(None, self._form, template="imports/uploads/preview.html", section="files", upload=upload)
        self.visit, self.upload = visit, upload
        self.parcel: Parcel | None = None
        if not upload.preview:
            parcel = self._read(unmetered)
            upload.preview = previews.preview_of(visit, parcel, previews.first_values(visit, parcel), unmetered)

    def _form(self, data: Any) -> OptionsForm:
        return OptionsForm(data, asks=self.upload.preview["asks"], initial=self.upload.preview["values"])

    def _read(self, meter: Meter) -> Parcel:
        upload = self.upload
        try:
            self.parcel = self.parcel or parcel_of(bytes(upload.content), upload.name, partial(meter, READING))
            if self.parcel is None:
                raise NotOpen(dropped.page_for(self.visit, upload))
        except Unreadable as error:
            raise NotOpen(self.visit.campaign.url("upload"), f"Cannot import {upload}. {error}", fault=True) from None
        return self.parcel

    def attempt(self, submission: Submission) -> Attempt:
        if submission.data is None:
            result = Attempt(self._form(None))
        else:
            with metered(submission.call) as meter:
                result = self._send(submission, meter)
        if not (result.entry or result.done):
            result.context = self._tabs()
        return result

    def _send(self, submission: Submission, meter: Meter) -> Attempt:
        visit, upload, parcel = self.visit, self.upload, self._read(meter)
        result = Attempt(OptionsForm(submission.data, asks=previews.asks_of(visit, parcel)))
        if not result.form.is_valid():
            result.status = 400
            return result
        values = {**previews.first_values(visit, parcel), **result.form.cleaned_data}
        try:
            if submission.commits:
                self._import(result, submission.call, parcel, values, meter)
                remember(upload, {})
                return result
        except PlanChanged as changed:
            remember(upload, previews.preview_from(visit, parcel, values, changed.plan))
            result.warning = changed.message
            return result
        except Refusal as refusal:
            result.status = refuse(result.form, refusal)
        remember(upload, previews.preview_of(visit, parcel, values, meter))
        if submission.interactive and not submission.commits:
            # Its tabs and pages are links, so the browser must be back at a plain address.
            result.done = Done("", reverse("upload_preview", args=[visit.campaign.pk, upload.pk]))
        return result

    def _import(self, result: Attempt, call: Call, parcel: Parcel, values: dict[str, Any], meter: Meter) -> None:
        options, upload = options_of(values), self.upload
        if previews.target_of(self.visit, values):
            result.entry = importing.import_for_campaign(
                replace(call, shown=None),
                name=upload.name,
                parcel=parcel,
                options=options,
                agreed=call.shown,
                meter=meter,
            )
        else:
            plan = importing.import_for_site(parcel, options, meter, agreed=call.shown)
            summary = f"Imported {upload} for the whole site: {plan.summary}." if plan else NOTHING_NEW
            result.done = Done(summary, self.visit.campaign.url("imported_tables" if plan.tables else "designs"))

    def _tabs(self) -> dict[str, Any]:
        preview, query = self.upload.preview, self.visit.query
        tabs = [(verdict, title, len(preview["rows"][verdict])) for verdict, title in TABS.items()]
        filled = [verdict for verdict, _, total in tabs if total] or [Verdict.ADDED]
        tab = next((verdict for verdict in filled if verdict == query.get("show")), filled[0])
        rows = Paginator(preview["rows"][tab], ROWS_ON_A_PAGE).get_page(query.get("page", "1")[:12])
        return {"preview": preview, "tabs": tabs, "tab": tab, "rows": rows}

    def about(self, result: Attempt) -> dict[str, Any]:
        return {verdict: rows[:MOST_ROWS_FOR_THE_API] for verdict, rows in self.upload.preview["rows"].items()}

    def quote(self, result: Attempt) -> Quote:
        preview = self.upload.preview
        return Quote(preview["digest"], preview["summary"], notes=[f"Read as {preview['read_as']}."])


@command(
    "files/<uuid:upload_id>/",
    "upload_preview",
    "Import a file's designs and tables",
    "Designs and files",
    OptionsForm,
    answers=[Written, Saved],
    takes_word=False,
)
def import_catalogue(visit: Visit, upload_id: UUID) -> Task:
    upload = upload_of(visit, upload_id)
    if not previews.scopes_of(visit):
        raise PermissionDenied(previews.NOT_A_GM)
    if dropped.KEPT_FORCE in upload.preview:
        raise NotOpen(dropped.page_for(visit, upload))
    return CatalogueImport(visit, upload)
