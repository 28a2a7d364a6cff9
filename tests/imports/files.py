"""Small files, written as MegaMek and spreadsheets write them."""

import io

from openpyxl import Workbook

HD, CT, RT, LT, RA, LA, RL, LL = range(8)


def _attributes(values):
    return "".join(f' {name}="{value}"' for name, value in values.items() if value is not None)


def entity(name, *inside, moves="Biped", id=None, pilot="Ann", gunnery=4, piloting=5, **crew):
    chassis, _, model = name.rpartition(" ")
    head = _attributes({"chassis": chassis, "model": model, "type": moves, "externalId": id})
    seat = _attributes({"name": pilot, "gunnery": gunnery, "piloting": piloting, **crew})
    return f"<entity{head}>\n<pilot{seat}/>\n{''.join(inside)}</entity>\n"


def at(index, *slots, armor=None, structure=None, gone=False):
    inside = [f'<armor points="{armor}"/>'] * (armor is not None)
    inside += [f'<armor points="{structure}" type="Internal"/>'] * (structure is not None)
    head = _attributes({"index": index, "isDestroyed": "true" if gone else None})
    return f"<location{head}>{''.join([*inside, *slots])}</location>\n"


def hit(index, name="System"):
    return f'<slot index="{index}" type="{name}" isHit="true" isDestroyed="false"/>'


def ammo(index, name, shots):
    return f'<slot index="{index}" type="{name}" shots="{shots}"/>'


def mul(*entities):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<unit>\n{"".join(entities)}</unit>\n'.encode()


def record(kills=(), **sections):
    """`kills` pairs a victim's name with its killer's id."""
    parts = [f"<{name}>\n{''.join(entities)}</{name}>\n" for name, entities in sections.items()]
    lines = "".join(f'<kill killed="{victim} (Pirates)" killer="{killer}"/>' for victim, killer in kills)
    return f"<record>\n{''.join(parts)}<kills>{lines}</kills></record>".encode()


def workbook(**sheets):
    book, saved = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def tag(name, *inside, **attributes):
    return f"<{name}{_attributes(attributes)}>{''.join(map(str, inside))}</{name}>\n"


def person(id, name, role="MEKWARRIOR", skills=(("Gunnery/Mek", 4), ("Piloting/Mek", 3)), **more):
    given, _, surname = name.partition(" ")
    values = {"givenName": given, "surname": surname, "primaryRole": role, "status": "ACTIVE", **more}
    learned = (tag("skill", tag("type", skill), tag("level", level), tag("bonus", 0)) for skill, level in skills)
    return tag("person", *(tag(*each) for each in values.items()), *learned, id=id)


def hangar_unit(name, *inside, moves="Biped", gunners=(), drivers=None):
    chassis, _, model = name.rpartition(" ")
    seats = [tag("gunnerId", each) for each in gunners]
    seats += [tag("driverId", each) for each in (gunners if drivers is None else drivers)]
    return tag("unit", tag("entity", *inside, chassis=chassis, model=model, type=moves), *seats)


MEKHQ_SKILLS = (
    *("Gunnery/Mek", "Piloting/Mek", "Gunnery/Vehicle", "Piloting/Ground Vehicle", "Piloting/VTOL", "Small Arms"),
    *("Gunnery/BattleArmor", "Anti-Mek (Climbing)"),
)


def mekhq(units=(), people=(), kills=(), amounts=(), target=8, more=""):
    """`kills` pairs a person's id with a victim's name."""
    parts = (
        tag("info", tag("calendar", "3051-02-03"), tag("name", "Kestrel Lancers")),
        tag("units", *units),
        tag("humanResources", tag("personnel", *people)),
        tag("finances", tag("transactions", *(tag("transaction", tag("amount", each)) for each in amounts))),
        tag("kills", *(tag("kill", tag("pilotId", by), tag("killed", victim)) for by, victim in kills)),
        tag("skillTypes", *(tag("skillType", tag("name", name), tag("target", target)) for name in MEKHQ_SKILLS)),
    )
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tag("campaign", *parts, more, version="0.51.00")}'.encode()
