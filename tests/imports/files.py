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
