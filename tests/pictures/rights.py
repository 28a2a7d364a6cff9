"""Who may open each of its pages. See `tests/site/rights.py`."""

OPEN_TO = {
    "members": "picture picture_file",
    "owner_and_gm": "portrait miniature_photo own_emblem photos photo_take_down",
}
