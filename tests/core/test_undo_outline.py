from campaigns.core.models import Entry
from campaigns.core.undo import dependents_of, undo
from campaigns.core.undo_outline import MOST_LISTED
from campaigns.roster.purse import convert
from tests import play
from tests.site.reading import PageReader


def test_a_long_chain_is_outlined_with_the_real_sums_and_a_newer_entry_still_stops_it(game, force):
    def change():
        return convert(game.player.call(), force=force, amount=2, source="wp", target="sp")

    first, *later = (change() for _ in range(MOST_LISTED + 3))
    client, path = game.player.client, f"{first.path}undo/"
    page = client.get(path)
    played = undo.preview(game.player.call(), entry_id=first.pk, together_with=[each.pk for each in later])
    sums = [
        {(each.currency, each.before, each.after) for each in shown.shifts}
        for shown in (page.context["outcome"], played)
    ]
    assert sums == [{("WP", 934, 1000), ("SP", 33, 0)}] * 2
    assert f"2 newer ones, up to entry {later[-1].number}" in page.text

    change()
    stopped = client.post(path, PageReader(page.text).values)
    assert (stopped.status_code, len(dependents_of(first))) == (400, MOST_LISTED + 3)
    assert client.post(path, PageReader(stopped.text).values).status_code == 302
    assert (play.purse(force), Entry.objects.first().kind) == ((1000, 0, 0), "undo")
