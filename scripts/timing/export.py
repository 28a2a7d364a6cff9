"""Time and peak memory of exporting and importing the demo. Run it as `python -m scripts.timing.export [SCALE]`.

Each step is one request through the whole Django stack, in a new process, on a throwaway SQLite site.
"""

import json
import resource
import subprocess
import sys
import time
from pathlib import Path

from scripts.timing.site import MANAGE, throwaway_site


def measure(step: str, folder: Path) -> None:
    import django

    django.setup()
    from django.test import Client

    from campaigns.core.models import Member

    campaign = json.loads((folder / "demo.json").read_text())["campaign"]
    client, file = Client(headers={"host": "localhost"}), folder / "export.json"
    client.force_login(Member.objects.get(campaign=campaign["id"], role="gm").user)
    client.get(campaign["path"])
    start = time.process_time()
    if step == "export":
        reply = client.get(f"{campaign['path']}export/?download")
        file.write_bytes(reply.getvalue())
    else:
        with file.open("rb") as upload:
            reply = client.post("/campaigns/import/", {"file": upload, "as_exporter": "on"})
    if reply.status_code != {"export": 200, "import": 302}[step]:
        sys.exit(f"The {step} answered {reply.status_code}.")
    seconds, peak = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{step}: {file.stat().st_size / 2**20:.1f} MB file, {seconds:.1f} CPU-seconds, {peak:.0f} MB at its peak")


def main(scale: str = "10") -> None:
    with throwaway_site() as folder:
        (folder / "demo.json").write_bytes(subprocess.check_output([*MANAGE, "demo", "--scale", scale, "--json"]))
        for step in ("export", "import"):
            subprocess.run([sys.executable, "-m", "scripts.timing.export", step, folder], check=True)


if __name__ == "__main__":
    if len(sys.argv) == 3:
        measure(sys.argv[1], Path(sys.argv[2]))
    else:
        main(*sys.argv[1:])
