"""A strategic fight, as its battle sees it: the report's questions, and what the answers do to the game."""

from campaigns.battles.aftermath import Combatant
from campaigns.battles.engagement import Extra, Limits, Terms
from campaigns.battles.models import Battle
from campaigns.battles.report import Holder, Report
from campaigns.core.errors import Conflict
from campaigns.core.models import Member
from campaigns.core.operation import Operation
from campaigns.strategic.models import Encounter, StrategicGame
from campaigns.strategic.writer import ENGAGEMENT, GameWriter
from campaigns.tracker.engagements import TableRules
from campaigns.tracker.provisions import Exits, Provisions
from rules.refusal import Refusal
from rules.strategic import fights, moves
from rules.strategic.state import SIDES, Aim, Clash, Exit
from rules.units import Damage

MOST_HEXES = 99_999
EXITS = {
    Clash.SCOUTS: (
        "Still on the map, or off a side edge",
        "Advanced off the enemy's edge",
        "Fell back off its own edge",
    ),
    Clash.MAIN: (
        "Still on the map",
        "Advanced off the enemy's edge",
        "Fell back off its own edge",
        "Powered down, or off a side edge",
    ),
}


def _extras(encounter: Encounter, battle: Battle) -> list[Extra]:
    extras, exits = [], EXITS.get(encounter.setup.clash)
    if encounter.aim in (Aim.TERRITORY, Aim.GRAB):
        what, most = (
            ("Points carried off by", encounter.value) if encounter.aim == Aim.GRAB else ("Hexes of", MOST_HEXES)
        )
        for side, force in enumerate((battle.force, battle.opponent)):
            extras.append(Extra(f"tally-{side}", f"{what} {force}", most=max(most, 1)))
    return extras + [
        Extra(f"{pk}-exit", f"Where {name} ended", choices=exits, prompted=True)
        for pk, name in encounter.units
        if exits
    ]


class StrategicEngagement:
    def terms(self, battle: Battle) -> Terms:
        encounter = Encounter._base_manager.get(battle=battle)
        return Terms(Limits(100, 0), [], "", extras=_extras(encounter, battle), page=encounter.path, skirmish=True)

    def settle(self, op: Operation, battle: Battle, report: Report, combatants: list[Combatant]) -> str:
        if not (encounter := next(iter(op.rows(Encounter, battle=battle)), None)):
            raise Conflict(f"The move that started {battle} was undone meanwhile.")
        writer = GameWriter.of(op, op.get(StrategicGame, encounter.game_id))
        writer.settling, game = battle, writer.game
        fight = moves.open_fight(game, encounter.number)
        units = {str(each.unit.pk): each.unit for each in combatants}
        fought = {key: units[game.pieces[key].recruit.source] for key in fight.pieces}
        exits = {key: report.extras.get(f"{unit.pk}-exit", 0) for key, unit in fought.items()}
        if max(exits.values()) >= len(EXITS.get(fight.clash, "-")):
            raise Refusal("The report has a unit end where none can.")
        result = fights.Result(
            holder={Holder.US: 0, Holder.ENEMY: 1}.get(Holder(report.holder)),
            tally=tuple(report.extras.get(f"tally-{side}", 0) for side in SIDES),
            damage={key: Damage(unit.damage) for key, unit in fought.items()},
            gone=frozenset(key for key, unit in fought.items() if not unit.active),
            exits={key: Exit(place) for key, place in exits.items()},
        )
        after = fights.report(writer.rules, game, fight, result)
        if (verdict := next(each.verdict for each in after.turn.fights if each.number == fight.number)) is not None:
            won = "A draw" if verdict.winner is None else f"{game.names[verdict.winner]} wins"
            op.outcome.headline = "" if fight.clash == Clash.SCOUTS else won
        summary = f"{battle} is settled"
        writer.play(after, summary)
        return summary


class StrategicTableRules(TableRules):
    engagement = ENGAGEMENT

    def provisions(self, battle: Battle, member: Member) -> Provisions:
        encounter = Encounter._base_manager.get(battle=battle)
        if not (labels := EXITS.get(encounter.setup.clash)):
            return Provisions(encounter.turns)
        # Among scouts, a unit that is powered down or off a side edge counts as one that stayed.
        aside = str(int(Exit.POWERED_DOWN if len(labels) > Exit.POWERED_DOWN else Exit.STAYED))
        edges = [(str(int(way)), labels[way]) for way in (Exit.ADVANCED, Exit.FELL_BACK)]
        exits = Exits((*edges, (aside, "Left by a side edge")), stayed=str(int(Exit.STAYED)), shut_down=aside)
        return Provisions(encounter.turns, exits=exits)
