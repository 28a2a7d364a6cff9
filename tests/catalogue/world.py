from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaigns.catalogue.imported_tables import tables_of
from campaigns.formats.rulesets import write_ruleset
from campaigns.imports.models import Upload
from campaigns.imports.uploads.keeping import keep
from tests import play
from tests.catalogue.files import LIGHTS, for_campaign, mtf, rat


def furnish(world):
    """The tables are ComStar's, on which no force here rolls."""
    cast = world.cast
    rows = [*LIGHTS[:10], "Badger BGR-1"]
    tables = [rat(f"ComStar Light B 'Mech {number}", rows) for number in range(world.size)]
    for_campaign(cast, mtf(), rat("ComStar mixed", ["@ComStar Light B 'Mech 0", "Nothing N-1"]), *tables)
    stored = tables_of(cast.campaign).order_by("title")
    world.rows["table"] = {"2d6": stored.get(title__endswith="0"), "referring": stored.get(title="ComStar mixed")}
    unpriced = play.design(cast, "Badger BGR-1")
    world.rows["design"]["from a file"] = unpriced
    world.combinations["design_figures"] = {"unpriced": (unpriced,)}
    file = SimpleUploadedFile("table.txt", rat("Taurian Light C 'Mech"))
    sent = cast.gm.client.post(f"{cast.campaign.path}files/", {"files": file})
    upload = Upload.objects.get(pk=sent.url.split("/")[-2])
    world.rows.setdefault("upload", {})["table"] = upload
    world.combinations["upload_preview"] = {"table": (upload,)}
    rules = keep(cast.campaign, cast.gm.user, "rules.toml", write_ruleset({"market.sp": "80"}).encode())
    world.combinations["upload_rules"] = {"rules": (rules,)}
    pack = cast.gm.client.get(reverse("track_export", args=[cast.campaign.pk])).content
    world.combinations["upload_tracks"] = {"tracks": (keep(cast.campaign, cast.gm.user, "tracks.toml", pack),)}
