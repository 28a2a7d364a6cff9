from campaigns.market.models import Search
from tests import play
from tests.formats.lists import REAL_MEKBAY, real_data, real_list
from tests.site.table import DESK


def test_a_gm_imports_the_mercenary_tables_and_a_purchase_is_rolled_on_them(game, force, sit, tmp_path):
    folder = real_data("rat/(3067) - FM Updates/Inner Sphere/Mercenaries")
    light = (folder / "Mech/Light/Mercenaries Light 'Mech F.txt").read_text()
    names = [row.partition(",")[0] for row in light.splitlines()[1:]]
    # Only the rows that this table needs, which keeps the test short.
    header, *rows = real_list(REAL_MEKBAY).read_text("utf-8-sig").splitlines()
    needed = (row for row in rows if " ".join(row.split(",")[:2]) in names)
    (tmp_path / "units.csv").write_text("\n".join([header, *needed]))
    play.fund(game, force, sp=500)

    gm = sit(game.gm, f"{game.campaign.path}designs/", viewport=DESK)
    gm.follow("Import files")
    gm.look("catalogue-drop")
    gm.main.get_by_label("Files").set_input_files(tmp_path / "units.csv")
    gm.press("Read it")
    gm.press("Import")
    gm.follow("Import files")
    with gm.page.expect_file_chooser() as chooser:
        gm.main.get_by_role("button", name="Choose a folder").click()
    chooser.value.set_files(folder)
    gm.page.wait_for_function("() => document.querySelector('[name=paths]').value")
    gm.press("Read it")
    gm.sees("24 tables added")
    gm.look("catalogue-preview")
    gm.press("Import")
    gm.sees("Imported Mercenaries: 24 tables added")
    gm.follow("Mercenaries Light F 'Mech")
    gm.look("catalogue-table")

    player = sit(game.player, force.url("market"))
    player.follow("Look for a unit")
    player.tick("Light")
    player.tick("F", exact=True)
    player.total("2+ on 2d6, 100%")
    player.sees("The design will be rolled on Mercenaries Light F 'Mech. An imported table.")
    player.press("Ask for the roll")
    gm.menu("Home")
    gm.press("Approve")
    player.sees("On offer")
    offer = Search.objects.get()
    assert offer.name in names
    player.sees(offer.name)
    assert gm.errors == player.errors == []
