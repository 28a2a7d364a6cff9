"""Short ways to bring a campaign to the point that a test is about, through the real actions."""

from campaigns.battles.actions import confirm_report
from campaigns.battles.deployment import deploy
from campaigns.battles.models import Battle
from campaigns.battles.report import Report
from campaigns.catalogue.selectors import design_named
from campaigns.core.approvals import approve
from campaigns.core.force_actions import found_force, seat_player, set_purse
from campaigns.core.models import Approval, Force
from campaigns.core.undo import dependents_of, undo
from campaigns.roster.actions import edit_crew, edit_unit
from campaigns.roster.construction.acceptance import submit_force
from campaigns.roster.corrections import add_unit
from campaigns.roster.models import Unit
from campaigns.tracks.authoring import open_track, write_track
from campaigns.tracks.buying import buy_track
from campaigns.tracks.models import Track

# 75, 50, 55 and 55 tons, all Introductory.
LANCE = ("Marauder MAD-3R", "Hunchback HBK-4G", "Griffin GRF-1N", "Wolverine WVR-6R")
# The variant that a test means by a chassis alone.
USUAL = {
    name.split()[0]: name
    for name in ("Wasp WSP-1A", "Wolverine WVR-6R", "Thunderbolt TDR-5S", "Enforcer ENF-4R", "Scorpion Light Tank")
}


def fresh(row):
    return type(row)._base_manager.get(pk=row.pk)


def purse(force):
    """WP, SP and debt."""
    force = fresh(force)
    return force.wp, force.sp, force.debt


def design(cast, name):
    return design_named(cast.campaign, USUAL.get(name, name))


def unit(force, name):
    return Unit.objects.select_related("crew").get(force=force, name__startswith=name)


def waiting(force):
    return Approval.objects.get(force=force, status="waiting")


def field_force(cast, person, name="Wolfmen", units=LANCE, faction="mercenary", wp=1000):
    """An accepted force with these designs, each with a 4/5 crew."""
    entry = found_force(person.call(), name=name, faction=faction, formation="lance", carried_over=True)
    force = Force.objects.get(pk=entry.answer["id"])
    for each in units:
        add_unit(person.call(), force=force, design=design(cast, each), crewed=True)
    funds = {"cbills": wp * 10_000} if cast.campaign.fortune else {"wp": wp, "cbills": 0}
    set_purse(person.call(), force=force, debt=0, **funds)
    submit_force(person.call(), force=force)
    if fresh(force).building:
        approve(cast.gm.call(), approval=waiting(force))
    return fresh(force)


def share(cast, force):
    partner, wolverine = cast.partner.member, unit(force, "Wolverine")
    seat_player(cast.gm.call(), force=force, member=partner)
    edit_unit(cast.player.call(), unit=wolverine, nickname="", notes="", owner=partner)
    edit_crew(cast.player.call(), crew=wolverine.crew, name=wolverine.crew.name, notes="", owner=partner)
    return fresh(force)


def give(cast, force, name, **options):
    options = {"crewed": True, "reason": "For the test", **options}
    entry = add_unit(cast.gm.call(), force=force, design=design(cast, name), **options)
    return Unit.objects.select_related("crew").get(pk=entry.answer["id"])


def fund(cast, force, wp=0, sp=0, cbills=0, debt=0):
    set_purse(cast.gm.call(), force=force, wp=wp, sp=sp, cbills=cbills, debt=debt, reason="For the test")


def track(cast, name=None, *, rewards=(200, 300), bonuses=(), opening=True, follows=(), leads_to=(), **terms):
    terms = {
        "name": name or f"Track {Track.objects.count() + 1}",
        "cost": 300,
        "objectives": [{"name": f"Objective {n}", "reward": wp, "text": ""} for n, wp in enumerate(rewards, 1)],
        "options": [{"name": f"Option {n}", "bonus": wp, "text": ""} for n, wp in enumerate(bonuses, 1)],
        **terms,
    }
    entry = write_track(cast.gm.call(), terms=terms, opening=opening, follows=list(follows), leads_to=list(leads_to))
    return Track.objects.get(pk=entry.answer["id"])


def take(cast, force, options=(), **terms):
    """Write a track, open it to the force, and buy it as the GM, who needs nobody's consent."""
    written = track(cast, opening=False, **terms)
    open_track(cast.gm.call(), force=force, track=written)
    entry = buy_track(cast.gm.call(), force=force, track=written, options=list(options))
    return Battle.objects.get(pk=entry.answer["battle"])


def engage(cast, force, units=None, **terms):
    """Take a track and deploy these units to it, or all that can go."""
    battle = take(cast, force, **terms)
    units = units or [each for each in Unit.objects.filter(force=force) if not each.bar_to_fielding]
    deploy(cast.gm.call(), battle=battle, units=list(units))
    return fresh(battle)


def settle(cast, battle, rows=None, *, met=(), holder="neither", **more):
    """`rows` maps units to their `UnitReport`."""
    rows = {str(each.pk): row for each, row in (rows or {}).items()}
    return confirm_report(cast.gm.call(), battle=battle, report=Report(holder, tuple(met), rows, **more))


def fight(cast, force, rows=None, *, units=None, met=(), holder="neither", **terms):
    """A whole track, free unless it is given a cost."""
    return settle(cast, engage(cast, force, units, **{"cost": 0, **terms}), rows, met=met, holder=holder)


def take_back(person, entry):
    """Undo the entry, and all that depends on it."""
    return undo(person.call(), entry_id=entry.pk, together_with=[later.pk for later in dependents_of(entry)])
