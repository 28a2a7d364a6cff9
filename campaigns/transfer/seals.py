"""Takes the sealed choices out of a copy, and puts each contract and game back to where it can go on without them.

A file is made to be handed on, so it holds what an onlooker sees: not even the asker's own sealed choices."""

from collections import defaultdict
from dataclasses import replace
from uuid import UUID

from campaigns.battles.models import Battle, Deployment
from campaigns.contracts.models import Contract, Envelope, Party
from campaigns.contracts.selectors import papers_of
from campaigns.core.models import Force
from campaigns.strategic.models import Encounter, PastTurn, Stored, StrategicGame, columns
from campaigns.strategic.selectors import dossier_of
from campaigns.transfer.copies import Copy
from rules.fortune.clauses import CLAUSES
from rules.strategic import ending
from rules.strategic.costs import Role
from rules.strategic.state import SIDES, UNDER_ORDERS, Post, Stage
from rules.strategic.state import Game as State


def _free(copy: Copy, force_id: UUID, held_by: object) -> None:
    if (force := copy.table(Force)[force_id]).in_battle == str(held_by):
        force.in_battle = ""


def _restart_bidding(copy: Copy, contract: Contract, parties: list[Party]) -> None:
    if contract.rebidding or any(party.answered for party in parties):
        copy.notes.append(f"{contract} goes back to the start of its bidding: the bids are sealed.")
    if contract.minutes:
        copy.notes.append(f"{contract} loses its deadline.")
    contract.rebidding, contract.minutes, contract.deadline = False, None, None
    for party in parties:
        party.answered = party.bidding = party.tied = False
        party.open = party.open and not contract.open_board


def _restart_step(copy: Copy, contract: Contract, parties: list[Party]) -> None:
    for party in parties:
        name = copy.table(Force)[party.force_id]
        if contract.stage == Contract.Stage.LISTS and party.list_locked:
            party.list_locked = False
            _free(copy, party.force_id, contract)
            copy.notes.append(f"{name} chooses its force for {contract} again: its list is sealed.")
        elif contract.stage == Contract.Stage.CLAUSES and party.clauses_locked:
            party.clauses_locked = False
            copy.notes.append(f"{name} chooses its clauses for {contract} again: they are sealed.")
        elif contract.stage == Contract.Stage.BATTLE:
            for key in (key for key in CLAUSES if key in party.seals and key not in party.opened):
                del party.seals[key]
                copy.notes.append(
                    f"The hexes of the {CLAUSES[key].name} of {name} in {contract} are sealed. "
                    "Its players should note them on paper: the battle goes on without them."
                )


def empty_envelopes(copy: Copy) -> None:
    contracts = copy.table(Contract)
    for envelope in copy.rows(Envelope):
        envelope.party = copy.table(Party)[envelope.party_id]
        papers = papers_of(contracts[envelope.contract_id], envelope, played=())
        envelope.bid, envelope.rebid, envelope.units = papers.bid, papers.rebid, papers.units
        envelope.clauses, envelope.choices, envelope.hexes = papers.spent, papers.choices, papers.hexes


def set_contracts_back(copy: Copy) -> None:
    parties = defaultdict(list)
    for party in copy.rows(Party, retired=False):
        parties[party.contract_id].append(party)
    for contract in copy.rows(Contract, retired=False):
        if contract.live:
            restart = _restart_bidding if contract.stage == Contract.Stage.BIDDING else _restart_step
            restart(copy, contract, parties[contract.pk])
        elif contract.void:
            copy.notes.append(f"{contract} is void, and whatever it had sealed stays behind.")


def _call_off_fights(copy: Copy, row: StrategicGame) -> None:
    for encounter in copy.rows(Encounter, game_id=row.pk, retired=False):
        if (battle := copy.table(Battle)[encounter.battle_id]).status in Battle.OPEN:
            battle.status = Battle.Status.CALLED_OFF
            copy.notes.append(f"“{battle}” is called off with that turn.")


def release_called_off(copy: Copy) -> None:
    battles = copy.table(Battle)
    for deployment in copy.rows(Deployment, open=True, retired=False):
        deployment.open = battles[deployment.battle_id].status != Battle.Status.CALLED_OFF


def _playable(copy: Copy, row: StrategicGame, seen: State) -> State:
    """From what an onlooker knows of a game under way."""
    turn, answered = f"Turn {seen.number} of {row}", len(seen.waiting) < len(SIDES)
    if seen.stage == Stage.MUSTER:
        for side in (side for side in SIDES if side not in row.raised):
            _free(copy, row.force_ids[side], row)
        copy.notes += [f"Both sides of {row} muster again: a list is sealed."] * answered
        return seen.at(Stage.MUSTER, SIDES)
    if seen.stage == Stage.ORDERS:
        copy.notes += [f"{turn} keeps its objectives, and both sides give their sealed orders again."] * answered
        return seen.with_turn(posts={}).at(Stage.ORDERS, SIDES)
    if seen.stage in UNDER_ORDERS:
        copy.notes.append(f"{turn} starts over: its orders are sealed. Damage and losses stand.")
        _call_off_fights(copy, row)
        return ending.void_turn(seen)
    if seen.stage == Stage.ROLL:
        return seen
    copy.notes.append(
        f"{turn} keeps its results, but its orders are sealed. Units that were never seen count as inactive, and a "
        "side that has yet to end the turn pays for no travel. A GM can correct its points."
    )
    unseen = {piece.key: Post(Role.INACTIVE, shown=True) for side in SIDES for piece in seen.army(side)}
    return seen.with_turn(posts=unseen | dict(seen.turn.posts))


def _store(stored: Stored, game: State) -> None:
    for name, value in columns(replace(game, payments=(), ended=None)).items():
        setattr(stored, name, value)


def veil_past_turns(copy: Copy) -> None:
    games = copy.table(StrategicGame)
    for past in copy.rows(PastTurn):
        if not games[past.game_id].over:
            _store(past, dossier_of(games[past.game_id], (), past).game)


def set_games_back(copy: Copy) -> None:
    for row in copy.rows(StrategicGame, over=False):
        seen = dossier_of(row, ()).game
        if not row.retired and (row.void or seen.number > 1):
            copy.notes.append(
                f"{row} was not played to its end, so its past orders come only as far as they were seen."
            )
        _store(row, _playable(copy, row, seen) if row.live and not row.retired else seen)
        row.deadline = None
