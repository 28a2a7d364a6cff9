import json
import lzma

from tests.release import played_site
from tests.release.records import for_each_release


@for_each_release
def test_a_site_played_on_the_release_opens_whole_and_plays_on(record, tmp_path):
    expected = json.loads(lzma.decompress((record / played_site.ANSWERS).read_bytes()))
    with played_site.opened(record, tmp_path) as visit:
        assert {path: status for path in expected.pop("pages") if (status := visit.status_of(path)[0]) != 200} == {}
        answers = visit.play_on()
        # The upgrade adds one entry, in which the units gain their builds.
        for who in ("gm", "rival"):
            assert answers["as it was left"][who]["journal/"].pop(0)["kind"] == "catalogue.builds"
        assert list(played_site.differences(expected, answers)) == []
