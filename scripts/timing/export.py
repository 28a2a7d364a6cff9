"""Time and peak memory of exporting and importing the demo. Run it as `python -m scripts.timing.export [SCALE]`.

It is measured as it is, and then with all the pictures that a campaign may hold. Each step is one request
through the whole Django stack, in a new process, on a throwaway SQLite site.
"""

import json
import resource
import subprocess
import sys
import time
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile

import django
import httpx
from django.http import HttpResponseBase
from django.test import Client

from scripts.timing.site import MANAGE, throwaway_site


def fill_with_photos(folder: Path) -> None:
    from PIL import Image

    from campaigns.battles.models import Battle
    from campaigns.core.call import Call
    from campaigns.core.models import Member
    from campaigns.pictures.actions import add_photos
    from campaigns.pictures.encoding import encode
    from campaigns.pictures.models import Picture
    from campaigns.pictures.storing import SIZES
    from rules.refusal import Refusal

    gm = Member.objects.get(campaign=json.loads((folder / "demo.json").read_text())["campaign"]["id"], role="gm")
    Image.effect_noise((1280, 960), 20).save(file := BytesIO(), "JPEG")
    photo = encode(file, SIZES[Picture.Kind.PHOTO])
    for battle in Battle.objects.filter(campaign=gm.campaign, status=Battle.Status.SETTLED):
        with suppress(Refusal):
            while True:
                add_photos(Call(gm.campaign, gm.user), battle=battle, pictures=[photo])


def upload(client: Client, file: Path) -> HttpResponseBase:
    """From the disk, as a server would: `client.post` would keep several copies in the memory that is measured."""
    form = httpx.Request("POST", "http://localhost/", data={"as_exporter": "on"}, files={"file": file.open("rb")})
    with TemporaryFile() as body:
        assert isinstance(form.stream, httpx.SyncByteStream)
        body.writelines(form.stream)
        body.seek(0)
        sent = {"CONTENT_TYPE": form.headers["Content-Type"], "CONTENT_LENGTH": form.headers["Content-Length"]}
        return client.request(REQUEST_METHOD="POST", PATH_INFO="/campaigns/import/", **sent, **{"wsgi.input": body})


def measure(step: str, folder: Path) -> None:
    from campaigns.core.models import Member

    campaign = json.loads((folder / "demo.json").read_text())["campaign"]
    client, file = Client(headers={"host": "localhost"}), folder / "export.json"
    client.force_login(Member.objects.get(campaign=campaign["id"], role="gm").user)
    client.get(campaign["path"])
    start = time.process_time()
    if step == "export":
        reply = client.get(f"{campaign['path']}export/?download")
        with file.open("wb") as saved:
            saved.writelines(reply)
    else:
        reply = upload(client, file)
    if reply.status_code != {"export": 200, "import": 302}[step]:
        sys.exit(f"The {step} answered {reply.status_code}.")
    seconds, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{step}: {file.stat().st_size / 2**20:.1f} MB file, {seconds:.1f} CPU-seconds, {peak:.0f} MB at its peak")


def main(scale: str = "10") -> None:
    with throwaway_site() as folder:
        (folder / "demo.json").write_bytes(subprocess.check_output([*MANAGE, "demo", "--scale", scale, "--json"]))
        for step in ("export", "import", "photos", "export", "import"):
            subprocess.run([sys.executable, "-m", "scripts.timing.export", step, folder], check=True)


if __name__ == "__main__":
    if len(sys.argv) < 3:
        main(*sys.argv[1:])
    elif sys.argv[1] == "photos":
        django.setup()
        fill_with_photos(Path(sys.argv[2]))
    else:
        django.setup()
        measure(sys.argv[1], Path(sys.argv[2]))
