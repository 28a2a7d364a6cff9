"""Track packs, in and out."""

from collections.abc import Sequence
from functools import partial
from itertools import count

from django.http import HttpResponse

from campaigns.core.commands import Visit, command, download
from campaigns.core.pages import attachment, require_gm
from campaigns.core.tasks import Attempt, Submission, Task
from campaigns.formats.listed import Unreadable
from campaigns.formats.track_pack_values import slug
from campaigns.formats.track_pack_writer import written_pack
from campaigns.formats.track_packs import PACK_BYTES, pack_text
from campaigns.tracks import authoring
from campaigns.tracks.desk_forms import ImportForm
from campaigns.tracks.desk_views import PackTask, pack_preview, with_values
from campaigns.tracks.shared_rules import own_rules
from campaigns.tracks.sight import Sight
from rules.chaos.packs import Pack, Packed
from rules.chaos.special_rules import SharedRule
from rules.names import listed


class ImportTask(Task):
    """A file only fills the form's text. Nothing is imported until that text has been previewed.

    `chosen` says that the file came with the form, and takes the place of any text in it."""

    def __init__(self, content: bytes | None = None, *, chosen: bool = False) -> None:
        self.has_file, self.chosen, self.text, self.unread = content is not None, chosen, "", "It is empty."
        try:
            self.text = pack_text(content) if content else ""
        except Unreadable as error:
            self.unread = str(error)
        make_form = partial(ImportForm, initial={"text": self.text} if self.text else {})
        super().__init__(authoring.import_pack, make_form, template="tracks/import.html", section="all_tracks")

    def attempt(self, submission: Submission) -> Attempt:
        from_file = self.has_file and (self.chosen or submission.data is None)
        result = super().attempt(with_values(submission, text=self.text) if from_file else submission)
        if submission.data is None:
            result.status = 200
        form = result.form
        assert isinstance(form, ImportForm)
        if from_file and not self.text:
            form.errors["text"] = form.error_class([f"That file cannot be read. {self.unread}"])
        result.context |= {
            "pack": form.pack,
            **pack_preview(form.pack.tracks if form.pack and not result.entry else ()),
        }
        return result


class DroppedPackTask(ImportTask, PackTask):
    """The API lists its tracks too."""


def import_task(visit: Visit, content: bytes) -> Task:
    """For a pack that was sent to another page."""
    require_gm(visit)
    return DroppedPackTask(content)


@command("tracks/import/", "track_import", "Import a track pack", "Tracks", ImportForm)
def import_pack(visit: Visit) -> Task:
    require_gm(visit)
    upload = visit.files.get("file")
    return ImportTask(upload.read(PACK_BYTES + 1), chosen=True) if upload else ImportTask()


@command("tracks/sampler/", "track_sampler", "Import the six sample tracks", "Tracks", ImportForm)
def import_sampler(visit: Visit) -> Task:
    require_gm(visit)
    return ImportTask(authoring.SAMPLER.read_bytes())


def _offered_to_one(sight: Sight, name: str) -> str:
    """What the pack loses, for its description, which an import shows."""
    if not (alone := [track.name for track in sight.visible if track.only_for_id]):
        return ""
    some = listed([*alone[:10], *([f"{len(alone) - 10} more"] if alone[10:] else [])])
    return (
        f"Offered to one force alone in {name}: {some}. A pack does not say to whom, so here any force can take them."
    )


def pack_of(sight: Sight, name: str, rules: Sequence[SharedRule] = ()) -> Pack:
    """It holds these `rules`, besides those that its tracks use."""
    keys: dict[object, str] = {}
    for track in sight.visible:
        stem = slug(track.name)[:80] or "track"
        numbered = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        keys[track.pk] = next(key for key in numbered if key not in keys.values())
    tracks = []
    for track in sight.visible:
        routes = {keys[later.pk]: condition for later, condition in sight.onward(track).routes}
        conditions = {key: condition for key, condition in routes.items() if condition}
        tracks.append(Packed(keys[track.pk], track.terms(), tuple(routes), track.opening, track.hidden, conditions))
    return Pack(name, tuple(tracks), _offered_to_one(sight, name), tuple(rules))


@download("tracks/export/", "track_export", "The tracks as a pack", "Tracks", "application/toml")
def export_pack(visit: Visit) -> HttpResponse:
    sight = Sight.of(visit.member, as_player=visit.query.get("view") == "players", whole=True)
    remarks = ["A Warchest track pack. It does not say who has played a track, or who alone is offered one."]
    if len(sight.visible) < len(sight.tracks):
        remarks.append("Tracks that are still hidden from players are left out.")
    rules = own_rules(visit.campaign) if sight.sees_all else ()
    text = written_pack(pack_of(sight, visit.campaign.name, rules), remarks)
    name = f"{slug(visit.campaign.name) or 'campaign'}_tracks.toml"
    return attachment(name, text, "application/toml; charset=utf-8")
