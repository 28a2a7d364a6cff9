from campaigns.catalogue.actions import enter_figures, file_table
from campaigns.catalogue.imported_tables import tables_of
from campaigns.catalogue.importing import import_for_campaign
from campaigns.catalogue.selectors import known_to
from campaigns.formats.filing import Place
from tests.catalogue.files import LIGHTS, mtf, parcel, rat
from tests.formats.lists import megamek, megamek_row
from tests.site.moves import NothingToPick


def _any(mover, rows):
    if not (rows := list(rows)):
        raise NothingToPick
    return mover.one(*rows).pk


def importing(mover):
    model = f"BGR-{mover.one(1, 2, 3)}"
    content = mover.one(
        mtf(model=model),
        mtf(model=model, era=2810),
        megamek(megamek_row(model=model, bv=mover.one(900, 1000), cost="")),
        rat(f"Mercenaries Light {mover.one(*'ABCDF')} 'Mech", [*mover.some(LIGHTS, 0.9), "Nothing N-1"]),
        b"Badger BGR-1|Badger BGR-2",
    )
    return {"name": "file", "parcel": parcel(content)}


def entering(mover):
    design = _any(mover, known_to(mover.cast.campaign).filter(cost=None).order_by("key"))
    return {"design_id": design, "bv": mover.one(None, 700), "cost": mover.one(None, 5000)}


def filing(mover):
    place = Place(mover.one("", "mercenary"), mover.one("", "d"), mover.one("", "mech"), mover.one("", "light"))
    return {"table_id": _any(mover, tables_of(mover.cast.campaign).order_by("key")), "place": place}


MOVES = {import_for_campaign: (3, importing), enter_figures: (1, entering), file_table: (1, filing)}
