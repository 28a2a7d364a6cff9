from campaigns.core.models import Force
from campaigns.formats.track_packs import read_pack
from campaigns.tracks.authoring import SAMPLER, import_pack
from campaigns.tracks.generating import NEW_LANCES, generate_next_tracks, generate_tracks
from campaigns.tracks.models import SpecialRule, Track
from campaigns.tracks.revising import CHANGES, change_tracks
from campaigns.tracks.shared_rules import remove_rule, write_rule
from tests import play
from tests.formats.test_track_packs import FROZEN

PACKS = (read_pack(FROZEN.encode()), read_pack(SAMPLER.read_bytes()))


def prepare(cast):
    """A force at the end of its story."""
    play.fight(cast, play.field_force(cast, cast.partner, "Finished", units=play.LANCE[:1]))
    write_rule(cast.gm.call(), name="Fog", text="+2 to hit.")


def _generation(m):
    return {
        "seed": m.random.randrange(1000),
        "sized_for": m.one(m.force(), *NEW_LANCES),
        "stages": m.one(1, 1, 2, 0),
        "hidden": m.one(True, False),
        "private": m.one(True, False),
        "begins": m.one("next", "opening", "nowhere", m.row(Track)),
    }


MOVES = {
    generate_tracks: (1, _generation),
    generate_next_tracks: (2, lambda m: {"force": m.one(m.force(), m.row(Force, name="Finished"))}),
    import_pack: (1, lambda m: {"pack": m.one(*PACKS), "replace": m.one(True, False)}),
    write_rule: (1, lambda m: {"name": m.one("Night", "Dust", "ECCM"), "text": "+1 to hit.", "tracks": [m.row(Track)]}),
    remove_rule: (1, lambda m: {"rule": m.row(SpecialRule)}),
    change_tracks: (2, lambda m: {"tracks": [m.row(Track)], "change": m.one(*CHANGES), "sized_for": m.force()}),
}
