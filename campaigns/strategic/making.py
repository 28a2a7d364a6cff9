"""Starting a game, mustering its sides, and typing in a design's costs."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count as numbers
from urllib.parse import urlencode

from campaigns.catalogue.models import Design, Figures
from campaigns.catalogue.selectors import require_allowed
from campaigns.core import approvals
from campaigns.core.action import action
from campaigns.core.campaign_actions import require_rule_set
from campaigns.core.errors import Forbidden
from campaigns.core.force_actions import MOST_FORCES, free_insignia
from campaigns.core.models import Force, Member, Seat
from campaigns.core.operation import Operation
from campaigns.core.rights import players_of, require_between_battles
from campaigns.roster.construction.acceptance import ACCEPT
from campaigns.roster.models import Unit
from campaigns.strategic import armies
from campaigns.strategic.models import StrategicGame, TypedCosts, columns
from campaigns.strategic.pricing import quotes, typed_in
from campaigns.strategic.writer import GameWriter, live_games_of
from rules.names import count
from rules.refusal import Refusal
from rules.strategic import moves, storage
from rules.strategic.costs import POINTS, Profile, Sheet, Way
from rules.strategic.state import Game as State
from rules.strategic.state import Recruit, Settings
from rules.units import Damage, Kind
from rules.working import Worked

FIELDS = ("first", "second")
# After their colors. A force's name may be shown outside the campaign, so it holds no account's.
BATTALIONS = {"Gold Battalion": "amber", "Blue Battalion": "sky"}
MOST_TURNS = 50


def _raise_battalion(op: Operation, member: Member, stem: str, game_name: str) -> Force:
    forces = op.rows(Force)
    if len(forces) >= MOST_FORCES:
        raise Refusal(f"A campaign holds {MOST_FORCES} forces at most.")
    taken = {force.name.casefold() for force in forces}
    name = next(n for n in (f"{stem} {i}" if i > 1 else stem for i in numbers(1)) if n.casefold() not in taken)
    insignia = free_insignia(forces) | {"color": BATTALIONS[stem]}
    force = Force(name=name, faction="mercenary", formation="lance", raised=True, **insignia)
    op.save(Seat(force=op.save(force, stage=Force.Stage.ACTIVE, in_battle=game_name), member=member))
    op.note(f"{member} raises {name}, which disbands when the game ends.")
    return force


def _players(op: Operation, side: Force | Member, field: str) -> set[Member]:
    if isinstance(side, Member):
        if not side.plays:
            raise Refusal(f"{side} is not a player in this campaign.", field=field)
        return {side}
    if not side.active or not (players := players_of(op, side)):
        raise Refusal(f"{side} is not in play.", field=field)
    for game in live_games_of(op, side.pk):
        raise Refusal(f"{side} is already in {game}.", field=field)
    return set(players)


@action("strategic.start")
def start_game(
    op: Operation,
    *,
    first: Force | Member,
    second: Force | Member,
    way: str = Way.BEAN_COUNTING,
    turns: int = 6,
    budget: int | None = None,
    incomes: Sequence[int | None] = (None, None),
    objective_factor: Fraction = Fraction(1),
    replacement: Fraction | None = None,
    case: bool = False,
    gauss: bool = False,
    hours: int | None = None,
) -> None:
    """A side is a campaign force, which brings its roster, or a player, who raises a battalion."""
    require_rule_set(op, "strategic")
    ours, theirs = (_players(op, side, field) for side, field in zip((first, second), FIELDS, strict=True))
    if ours & theirs:
        raise Refusal("Those sides share a player, and nobody plays both.", field="second")
    if not op.member.is_gm and op.member not in ours | theirs:
        raise Forbidden("Only a GM starts a game for others. Take one of its sides.")
    if not 1 <= turns <= MOST_TURNS:
        raise Refusal(f"A game lasts 1 to {MOST_TURNS} turns.", field="turns")
    budget = budget or int(op.rules["strategic.turn.battalion"])
    number = max((game.number for game in op.rows(StrategicGame)), default=0) + 1
    row = StrategicGame(number=number, house_rules=op.campaign.house_rules, hours=hours)
    row.raised = [place for place, side in enumerate((first, second)) if isinstance(side, Member)]
    forces = [
        _raise_battalion(op, side, name, str(row)) if isinstance(side, Member) else side
        for side, name in zip((first, second), BATTALIONS, strict=True)
    ]
    each = tuple(budget if income is None else income for income in incomes)
    settings = Settings(Way(way), turns, budget, each, objective_factor, replacement, case, gauss)
    op.save(row, first=forces[0], second=forces[1], **columns(State(settings, tuple(f.name for f in forces))))
    op.note(f"Each side musters up to {budget:,} production points of 'Mechs, in secret, for {count(turns, 'turn')}.")
    writer = GameWriter(op, row)
    writer.wind_clock()
    writer.record(f"{op.member} started {row}: {forces[0]} against {forces[1]}")


def recruits(writer: GameWriter, designs: Sequence[Figures]) -> list[Recruit]:
    settings, campaign = writer.game.settings, writer.op.campaign
    for design in designs:
        if isinstance(design, Design):
            require_allowed(campaign, design)
    found = quotes(campaign, writer.rules, designs, case=settings.case, gauss=settings.gauss)
    return [Recruit(design.name, found[design.name].profile, armies.source_of(design)) for design in designs]


def bar_to_mustering(unit: Unit) -> str:
    """The game repairs and rearms at its own prices, so nothing may come to it for that."""
    if unit.kind != Kind.MECH:
        return "is not a 'Mech"
    worn = unit.damage != Damage.NONE or unit.damaged_items or unit.ammo_tons
    return unit.bar_to_fielding or ("needs repairs or ammunition first" if worn else "")


def _hold_roster(writer: GameWriter, units: Sequence[Unit]) -> None:
    op, force = writer.op, writer.force
    for unit in units:
        if unit.force_id != force.pk:
            raise Refusal(f"{unit} is not with {force}.", field="units")
        if bar := bar_to_mustering(unit):
            raise Refusal(f"{unit} {bar}.", field="units")
    if force.in_battle != str(writer.row):
        op.save(require_between_battles(force), in_battle=str(writer.row))
        approvals.lapse(op, force, keep=ACCEPT.kind)
        op.note(f"{force} takes no track or contract, and does not trade, until the game ends.")


@action("strategic.muster")
def muster(
    op: Operation, *, game: StrategicGame, designs: Sequence[Design] = (), units: Sequence[Unit] = (), at: str = ""
) -> None:
    """A new battalion buys `designs`, one unit for each mention. A campaign force brings `units`."""
    writer = GameWriter.of(op, game, at)
    raised, units = writer.side in game.raised, list(dict.fromkeys(units))
    if units if raised else designs:
        raise Refusal(f"{writer.force} {'buys its units' if raised else 'brings units from its roster'}.")
    chosen = recruits(writer, designs if raised else units)
    after = moves.muster(writer.rules, writer.game, writer.side, chosen)
    if not raised:
        _hold_roster(writer, units)
    if op.previewing:
        bought, ready = Worked("Production", POINTS), sum(each.profile.ready for each in chosen)
        for name, cost in dict.fromkeys((each.design, each.profile.production) for each in chosen):
            many = sum(each.design == name for each in chosen)
            bought = bought.plus(f"{many} × {name}", many * cost)
        op.show(bought)
        op.note(
            f"Their ready costs come to {ready:,}, and their active costs to {sum(e.profile.active for e in chosen):,}."
        )
        op.outcome.headline = f"{count(len(chosen), 'unit')}: {bought.whole:,} of {after.settings.budget:,}"
    writer.play(after, f"{writer.force} mustered for {game}")


@action("strategic.costs")
def type_costs(
    op: Operation,
    *,
    design: Design,
    price: int | None = None,
    profile: Profile | None = None,
    sheet: Sheet | None = None,
) -> None:
    """A price completes a file's figures. A profile stands in for them, with the four values of its `sheet` if it has
    one. With none of these, what was typed is dropped. Units already in a game keep their costs."""
    if design.kind != Kind.MECH:
        raise Refusal("Only 'Mechs take part in strategic turns.", field="design")
    now, earlier = quotes(op.campaign, op.rules, [design])[design.name], op.rows(TypedCosts, design=design.name)
    if profile:
        typed = typed_in(op.rules, replace(profile, tons=int(design.tons)), sheet)
        if not typed.profile.production:
            raise Refusal("A design costs at least 1 production point.")
        profile = typed.profile
        op.show(*typed.workings)
    elif price is not None and (not now.costed or (earlier and earlier[0].profile)):
        raise Refusal(f"A price alone will not do for {design}. Type in its four values, or its record sheet.")
    elif price is None and not earlier:
        raise Refusal(f"Nothing has been typed in for {design}.")
    elif price is not None:
        op.note(f"Its repairs are worked out from a price of {price:,} C-bills.")
    if not now.problem:
        with op.overridable():
            raise Refusal(f"{design} has its costs already. Only a GM changes them.")
    for each in earlier:
        op.retire(each)
    if kept := profile or price is not None:
        op.save(TypedCosts(design=design.name, price=price, profile=storage.dump(profile), sheet=storage.dump(sheet)))
    page = op.campaign.url("strategic_costs") + "?" + urlencode({"search": design.name})
    op.record(f"{op.member} {'typed in' if kept else 'dropped the typed'} strategic costs of {design}", page=page)
