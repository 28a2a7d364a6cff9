"""Who may open each of its pages. See `tests/site/rights.py`."""

OPEN_TO = {
    "members": "force_tracks tracks track track_export special_rules",
    "owner_and_gm": "disband generate_next_tracks buy_track refit_track join_track stand_down",
    "gm": """
        halt_sale open_track track_new track_generate tracks_change track_import track_pack track_edit track_copy
        track_remove track_sampler special_rule_new special_rule_edit special_rule_remove
    """,
}
