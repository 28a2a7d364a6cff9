"""Times `warchest import` of a folder of 10,000 design files into a new site.

Run it as `python -m scripts.timing.designs DESIGNS.zip`. The zip's files are repeated under other chassis names.
"""

import re
import sys
import zipfile
from itertools import cycle, islice
from pathlib import Path

from scripts.timing.catalogue import timed_import
from scripts.timing.site import throwaway_site

FILES = 10_000
CHASSIS = re.compile(rb"^(chassis:|<name>\s+)", re.IGNORECASE | re.MULTILINE)


def fill(folder: Path, archive: zipfile.ZipFile) -> None:
    names = [name for name in archive.namelist() if name.endswith((".mtf", ".blk"))]
    folder.mkdir()
    for number, name in enumerate(islice(cycle(names), FILES)):
        content, copy = archive.read(name), number // len(names)
        renamed = CHASSIS.sub(rb"\1Copy%d " % copy, content, count=1) if copy else content
        (folder / f"{number}{Path(name).suffix}").write_bytes(renamed)


if __name__ == "__main__":
    with throwaway_site() as site, zipfile.ZipFile(sys.argv[1]) as designs:
        fill(site / "mekfiles", designs)
        print(f"{FILES:,} files: {timed_import(site / 'mekfiles')}")
