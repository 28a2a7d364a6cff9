"""Generated tracks: a GM's, with a preview, and a force's next ones, in one tap."""

from collections.abc import Sequence
from dataclasses import replace

from campaigns.core.action import action
from campaigns.core.call import digest
from campaigns.core.errors import Conflict, Forbidden
from campaigns.core.models import Campaign, Force, Member, Role, Seat
from campaigns.core.operation import Can, Operation
from campaigns.core.rights import between_battles, command
from campaigns.roster.steps import units_of
from campaigns.tracks.authoring import require_room, unpack
from campaigns.tracks.buying import ready_for_a_track, require_tracks
from campaigns.tracks.cautions import note_still_visible
from campaigns.tracks.models import Purchase, Track
from campaigns.tracks.sight import Sight
from rules.chaos.packs import Packed
from rules.dice import RandomDice
from rules.generator import tracks as generator
from rules.generator.cast import Place, Setting
from rules.generator.figures import Means, means_of, new_lance, rewards_total
from rules.names import count, listed
from rules.refusal import Refusal
from rules.ruleset import Ruleset
from rules.units import Formation

# What rewards can be sized for besides a real force, each with its number of 'Mechs of Standard rules.
NEW_LANCES = {"A new lance, rated D": 1, "A new lance, all Introductory": 0}


def lance_means(rules: Ruleset, lance: str) -> Means:
    if lance not in NEW_LANCES:
        raise Refusal("Choose a force to size the rewards for.", field="sized_for")
    return means_of(rules, new_lance(modern=NEW_LANCES[lance]), Formation.LANCE)


def means_in(op: Operation, sized_for: Force | str) -> Means:
    if isinstance(sized_for, str):
        return lance_means(op.rules, sized_for)
    return means_of(op.rules, (unit.spec for unit in units_of(op, sized_for)), Formation(sized_for.formation))


def _order(op: Operation, sized_for: Force | str, *, harsh: bool) -> generator.Order:
    """It draws only on what players know, so that a new briefing gives no hidden track away."""
    tracks = op.rows(Track)
    known = Sight.within(op).visible
    factions = [force.faction for force in op.rows(Force) if force.stage != Force.Stage.DISBANDED]
    faction = sized_for.faction if isinstance(sized_for, Force) else next(iter(factions), "mercenary")
    enemies = [*(track.opposing_faction for track in known), *(other for other in factions if other != faction)]
    places = {track.place.casefold(): Place(track.place, track.realm) for track in known if track.place}
    setting = Setting(op.campaign.year, faction, [enemy for enemy in enemies if enemy], [*places.values()])
    return generator.Order(means_in(op, sized_for), setting, harsh, taken=[track.name for track in tracks])


def _install(
    op: Operation, packed: Sequence[Packed], *, after: Track | None, opening: bool, only_for: Force | None
) -> list[Track]:
    tracks = unpack(op, [replace(each, opening=each.opening and opening) for each in packed], only_for=only_for)
    if after:
        firsts = [str(track.pk) for track, each in zip(tracks, packed, strict=True) if each.opening]
        op.save(after, next_ids=[*after.next_ids, *firsts])
    return tracks


def _last_track(op: Operation, force: Force) -> Track | None:
    bought = op.rows(Purchase, force=force)
    return op.get(Track, bought[-1].track_id) if bought else None


@action("track.generate", needs=Can.GM)
def generate_tracks(
    op: Operation,
    *,
    seed: int,
    sized_for: Force | str,
    stages: int = 1,
    mission: str = "",
    enemy: str = "",
    places: Sequence[str] = (),
    harsh: bool = False,
    hidden: bool = False,
    begins: Track | str = "next",
    private: bool = False,
) -> None:
    """`begins` is the track to follow, or `next` for where the force stands, `opening` or `nowhere`.

    The seed is in no journal, since it would give hidden tracks away.
    """
    require_tracks(op)
    force = command(op, sized_for) if isinstance(sized_for, Force) else None
    order = _order(op, sized_for, harsh=harsh)
    known = {place.name.casefold(): place for place in order.setting.places}
    order = replace(order, enemy=enemy, places=[known.get(name.casefold(), Place(name)) for name in places])
    dice = RandomDice(seed)
    if stages == 1:
        packed = [generator.one_track(op.rules, dice, order, mission)]
    else:
        packed = generator.arc(op.rules, dice, order, stages)
    packed = [replace(each, hidden=hidden) for each in packed]
    after = begins if isinstance(begins, Track) else _last_track(op, force) if force and begins == "next" else None
    opening = not after and begins != "nowhere"
    tracks = _install(op, packed, after=after, opening=opening, only_for=force if private else None)
    op.outcome.quotes.append(digest(repr((packed, after and after.pk, opening))))
    op.outcome.headline = f"Adds {count(len(packed), 'track')}"
    if op.previewing:
        op.outcome.answer["packed"] = packed
        _explain(op, order, packed[0])
        way = "A force that has played no track may start here." if opening else "No track leads here yet."
        op.note(f"It comes after {after}." if after else way)
        note_still_visible(op, tracks)
    what = f"an arc of {len(tracks)} tracks" if stages > 1 else tracks[0].public_name
    page = f"{op.campaign.url('tracks')}?force={force.pk if force else 'all'}" if stages > 1 else tracks[0].path
    op.record(f"{op.member} generated {what}", page=page, ids=[str(track.pk) for track in tracks])


def _explain(op: Operation, order: generator.Order, track: Packed) -> None:
    total = rewards_total(op.rules, order.means, track.terms["cost"], track.terms["share_percent"], harsh=order.harsh)
    if odd := Track(**track.terms).rewards - total.value:
        total = total.plus("Each objective rounded, and kept within its limits", odd)
    op.show(total.titled(f"{track.name} pays up to"))


def may_generate(member: Member, campaign: Campaign) -> bool:
    return member.is_gm or players_may_generate(campaign)


def players_may_generate(campaign: Campaign) -> bool:
    """If the house rules say so, or if every GM plays a force."""
    if campaign.rules["generator.switch.players_may_generate"]:
        return True
    seats = Seat.objects.filter(campaign=campaign).exclude(force__stage=Force.Stage.DISBANDED)
    gms = Member.objects.filter(campaign=campaign, role=Role.GM, present=True)
    return not gms.exclude(pk__in=seats.values("member")).exists()


@action("track.generate_next")
def generate_next_tracks(op: Operation, *, force: Force) -> None:
    """The dice choose them, so a player can neither see them first nor undo them for others."""
    if ready_for_a_track(op, between_battles(op, force)).next_tracks:
        raise Conflict(f"{force} has next tracks already. New ones are generated when it has none.")
    if not may_generate(op.member, op.campaign):
        raise Forbidden("This campaign has a GM who plays no force, so ask them for your next tracks.")
    require_room(op, generator.how_many_offers(op.rules))
    op.note("The new tracks are sized for this force, and offered to it alone.")
    order = _order(op, force, harsh=bool(op.rules["generator.switch.harsh_rewards"]))
    op.roll("New tracks", count=4, sides=20)
    seed = int(digest(f"{op.outcome.rolls[-1].faces} {len(order.taken)}"), 16)
    packed, after = generator.offers(op.rules, RandomDice(seed), order), _last_track(op, force)
    tracks = _install(op, packed, after=after, opening=not after, only_for=force)
    for each in packed:
        _explain(op, order, each)
    op.record(
        f"{force} is offered {listed(track.name for track in tracks)}",
        page=force.url("force_tracks"),
        ids=[str(track.pk) for track in tracks],
    )
