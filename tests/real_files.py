"""Real files and published examples, which are kept outside the repository."""

import os
from pathlib import Path

_FOLDER = Path(os.environ.get("WARCHEST_SHARED") or Path(__file__).resolve().parents[2] / "shared")
DATA = _FOLDER / "data"
EXAMPLES = _FOLDER / "examples" / "calculators.json"
