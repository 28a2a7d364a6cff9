from campaigns.roster.lances import actions
from campaigns.roster.models import Lance, Unit


def _lance(m, force):
    units = m.some(Unit.objects.filter(force=force, status="active").order_by("created_at"))
    name = m.one("Alpha", "alpha", "Bravo", "Fire Lance", "Recon", "")
    return {"name": name, "units": units, "leader": m.one(None, *(unit.crew for unit in units), m.crew())}


MOVES = {
    actions.form_lance: (2, lambda m: {"force": (force := m.force()), **_lance(m, force)}),
    actions.change_lance: (2, lambda m: {"lance": (lance := m.row(Lance)), **_lance(m, lance.force)}),
    actions.dissolve_lance: (1, lambda m: {"lance": m.row(Lance)}),
}
