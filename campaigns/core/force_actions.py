"""Founding a force, seating its players, and setting its purse."""

from collections.abc import Sequence

from campaigns.core.action import action
from campaigns.core.approvals import lapse
from campaigns.core.errors import Conflict, Forbidden, NothingAsked
from campaigns.core.features import provided
from campaigns.core.insignia import COLORS, EMBLEMS, least_used
from campaigns.core.models import Category, Currency, Force, Member, Seat
from campaigns.core.operation import Can, Operation
from campaigns.core.rights import command, seat_of
from campaigns.core.watchers import Watcher
from rules.refusal import Refusal
from rules.working import signed

MOST_FORCES = 100


def add_seat(op: Operation, force: Force, member: Member) -> None:
    if not member.plays:
        raise Refusal(f"{member} is not a player in this campaign.", field="member")
    if force.stage == Force.Stage.DISBANDED:
        raise Refusal(f"{force} has disbanded.")
    if seat_of(op, force, member.pk):
        raise Conflict(f"{member} already plays {force}.", field="member")
    for watcher in provided(Watcher):
        watcher.seating(op, force, member)
    seat = op.save(Seat(force=force, member=member))
    if not being_entered(force) and op.rules.economy.has_cp:
        cp = op.rules["start.cp"]
        op.post(seat, Currency.CP, int(cp.value * 2), Category.START, f"Construction Points for {member}")
        op.note(f"{member} has {cp} CP to build with.")
    op.record(f"{member} joined {force}", page=force.path)


def require_free_name(op: Operation, name: str, force: Force | None = None) -> None:
    if any(other.name.casefold() == name.casefold() and other != force for other in op.rows(Force)):
        raise Refusal(f"This campaign already has a force called {name}.", field="name")


def free_insignia(forces: Sequence[Force]) -> dict[str, str]:
    """A color and an emblem that set a new force apart from these."""
    return {
        "color": least_used(COLORS, (force.color for force in forces)),
        "emblem": least_used(EMBLEMS, (force.emblem for force in forces)),
    }


def _insignia(otherwise: dict[str, str], color: str, emblem: str) -> dict[str, str]:
    for field, chosen, offered in (("color", color, COLORS), ("emblem", emblem, EMBLEMS)):
        if chosen and chosen not in offered:
            raise Refusal(f"Choose the {field} from: {', '.join(offered)}.", field=field)
    return {"color": color or otherwise["color"], "emblem": emblem or otherwise["emblem"]}


@action("force.found")
def found_force(
    op: Operation,
    *,
    name: str,
    faction: str,
    formation: str,
    carried_over: bool = False,
    color: str = "",
    emblem: str = "",
) -> None:
    require_free_name(op, name)
    if len(op.rows(Force)) >= MOST_FORCES:
        raise Refusal(f"A campaign holds {MOST_FORCES} forces at most.")
    insignia = _insignia(free_insignia(op.rows(Force)), color, emblem)
    force = op.save(Force(name=name, faction=faction, formation=formation, carried_over=carried_over, **insignia))
    if not carried_over:
        economy = op.rules.economy
        op.post(force, Currency(economy.warchest_currency), economy.starting_purse, Category.START, "Starting warchest")
    add_seat(op, force, op.member)
    for watcher in provided(Watcher):
        watcher.founded(op, force)
    op.record(f"{op.member} founded {force}", page=force.url("build"), id=str(force.pk))


@action("force.seat", needs=Can.GM)
def seat_player(op: Operation, *, force: Force, member: Member) -> None:
    add_seat(op, force, member)


@action("force.edit")
def edit_force(
    op: Operation,
    *,
    force: Force,
    name: str,
    formation: str,
    notes: str,
    color: str = "",
    emblem: str = "",
    reason: str = "",
) -> None:
    command(op, force)
    worn = {"color": force.color, "emblem": force.emblem}
    insignia = _insignia(worn, color, emblem)
    if (name, formation, notes, insignia) == (force.name, force.formation, force.notes, worn):
        raise NothingAsked()
    require_free_name(op, name, force)
    if formation != force.formation and not force.building:
        # It sets the size modifier, and so the rate of exchange.
        require_word(op, reason, "change the formation of an accepted force")
    old_name = force.name
    op.save(force, name=name, formation=formation, notes=notes, **insignia)
    op.record(
        f"{old_name} is now called {name}" if name != old_name else f"{op.member} edited {force}", page=force.path
    )


def require_word(op: Operation, reason: str, what: str) -> None:
    """The GM's word beats the rules, with a reason that everyone sees."""
    if not op.member.is_gm:
        raise Forbidden(f"Only a GM can {what}.")
    if not reason:
        raise Refusal("Give a reason. Everyone will see it in the journal.", field="reason")
    op.outcome.reason = reason


def in_own_right(op: Operation) -> None:
    """A GM who does what only a GM may do stands in for nobody."""
    op.players_own = False


def being_entered(force: Force) -> bool:
    """Until it is accepted, a force from a campaign under way is whatever its players say."""
    return force.carried_over and force.building


@action("force.purse")
def set_purse(
    op: Operation, *, force: Force, wp: int = 0, sp: int = 0, cbills: int, debt: int, reason: str = ""
) -> None:
    in_own_right(op)
    command(op, force)
    if being_entered(force):
        lapse(op, force)
    else:
        require_word(op, reason, "set a force's purse")
    economy = op.rules.economy
    held: dict[str, int] = {Currency.WP: wp, Currency.SP: sp, Currency.CBILLS: cbills}
    if any(amount and currency not in economy.currencies for currency, amount in held.items()):
        raise Refusal(f"This campaign keeps its books in {economy.money} alone.")
    if debt and held[economy.warchest_currency]:
        advice = "Enter what is left of one."
        raise Refusal(f"{op.campaign.owed_in} repay debt first, so a force cannot hold both. {advice}", field="debt")
    category, label = (Category.START, "Carried over") if being_entered(force) else (Category.GM, reason)
    moved = []
    for currency, wanted in ((Currency.WP, wp), (Currency.SP, sp), (Currency.CBILLS, cbills), (Currency.DEBT, debt)):
        if amount := wanted - getattr(force, currency):
            op.post(force, currency, amount, category, label)
            moved.append(f"{signed(amount)} {currency.label}")
    if not moved:
        raise NothingAsked()
    page = force.url("build") if force.building else force.path
    op.record(f"{op.member} set the purse of {force}: {', '.join(moved)}", page=page)


@action("force.purse", needs=Can.GM)
def grant_cp(op: Operation, *, force: Force, member: Member, cp: int, reason: str) -> None:
    """Negative `cp` are taken away."""
    command(op, force)
    require_word(op, reason, "grant Construction Points")
    if not op.rules.economy.has_cp:
        raise Refusal("There are no Construction Points in this campaign.")
    if not (seat := seat_of(op, force, member.pk)):
        raise Refusal(f"{member} does not play {force}.", field="member")
    if not cp:
        raise Refusal("Enter the points to give, or a negative number to take some.", field="cp")
    op.post(seat, Currency.CP, cp * 2, Category.GM, reason)
    op.record(f"{op.member} gave {member} {signed(cp)} CP in {force}", page=force.url("build"))
