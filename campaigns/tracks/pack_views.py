"""Track packs, in and out."""

from itertools import count

from django.http import HttpResponse

from campaigns.core.form_pages import answer, attempt
from campaigns.core.pages import CampaignRequest, attachment, campaign_view, require_gm
from campaigns.formats.listed import Unreadable
from campaigns.formats.track_pack_writer import written_pack
from campaigns.formats.track_packs import PACK_BYTES, pack_text, slug
from campaigns.tracks import authoring
from campaigns.tracks.desk_forms import ImportForm
from campaigns.tracks.desk_views import pack_preview, with_values
from campaigns.tracks.sight import Sight
from rules.chaos.packs import Pack, Packed


def _import_page(request: CampaignRequest, content: bytes | None) -> HttpResponse:
    """A file only fills the form's text. Nothing is imported until that text has been previewed."""
    require_gm(request)
    unread = ""
    if content is not None:
        try:
            with_values(request, text=pack_text(content), preview="1")
        except Unreadable as error:
            unread = str(error)
            with_values(request, text="", preview="1")
    result = attempt(request, authoring.import_pack, ImportForm, {})
    form = result.form
    assert isinstance(form, ImportForm)
    if unread or (content is not None and not request.POST["text"]):
        form.errors["text"] = form.error_class([f"That file cannot be read. {unread or 'It is empty.'}"])
    return answer(
        request,
        result,
        "tracks/import.html",
        pack=form.pack,
        section="all_tracks",
        **pack_preview(form.pack.tracks if form.pack and not result.entry else ()),
    )


@campaign_view
def import_pack(request: CampaignRequest) -> HttpResponse:
    upload = request.FILES.get("file")
    return _import_page(request, upload.read(PACK_BYTES + 1) if upload else None)


def dropped(request: CampaignRequest, content: bytes) -> HttpResponse:
    """The preview of a pack that was sent to another page."""
    return _import_page(request, content)


def pack_of(sight: Sight, name: str) -> Pack:
    keys: dict[object, str] = {}
    for track in sight.visible:
        stem = slug(track.name)[:80] or "track"
        numbered = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        keys[track.pk] = next(key for key in numbered if key not in keys.values())
    tracks = (
        Packed(keys[t.pk], t.terms(), tuple(keys[later.pk] for later in sight.onward(t).tracks), t.opening, t.hidden)
        for t in sight.visible
    )
    return Pack(name, tuple(tracks))


@campaign_view
def export_pack(request: CampaignRequest) -> HttpResponse:
    sight = Sight.of(request.member, as_player=request.GET.get("view") == "players", whole=True)
    remarks = ["A Warchest track pack. It does not say who has played a track, or who alone is offered one."]
    if len(sight.visible) < len(sight.tracks):
        remarks.append("Tracks that are still hidden from players are left out.")
    text = written_pack(pack_of(sight, request.campaign.name), remarks)
    name = f"{slug(request.campaign.name) or 'campaign'}_tracks.toml"
    return attachment(name, text, "application/toml; charset=utf-8")
