"""How each mission is played. The original briefs are lost, so these are ours."""

from dataclasses import dataclass

from rules.fortune.contracts import Mission
from rules.ruleset import Ruleset
from rules.working import number


@dataclass(frozen=True)
class Brief:
    """`attacker` and `defender` say what counts as that side's success. Both may succeed, and both may fail."""

    story: str
    deployment: str
    special: str
    attacker: str
    defender: str


BRIEFS = {
    Mission.DIVERSION: Brief(
        story="Make enough noise at the front gate that nobody watches the back.",
        deployment="The defender sets up first, anywhere more than ten hexes from the attacker's home edge. The "
        "attacker splits in two: a diversionary force of at least half its tons sets up within three hexes of its "
        "home edge, and the raiders, at least one unit, wait off the map.",
        special="The raiders enter on turn 3, from the attacker's half of either long edge. Rapid Assault moves "
        "only the diversionary force forward. Support units cannot be raiders.",
        attacker="At least half of the raiders leave by the defender's home edge.",
        defender="No raider leaves by your home edge, or half of the diversionary force is crippled or destroyed.",
    ),
    Mission.ASSASSINATION: Brief(
        story="An officer with a price on their head is out on patrol, and the escort is thin.",
        deployment="The defender sets up first, within three hexes of the line where the mapsheets meet, on its own "
        "side. The attacker sets up within three hexes of its home edge.",
        special="After deployment the defender names one of its 'Mechs, or a vehicle if it has none, as the target. "
        "The target cannot be a support unit or start hidden, and ignores forced withdrawal. It may leave by its "
        "home edge in the last two turns. Support units may attack it.",
        attacker="The target is destroyed, or its crew is killed.",
        defender="The target survives, on the map as time runs out or by leaving in the last two turns.",
    ),
    Mission.ESCORT: Brief(
        story="A convoy has to cross ground that the enemy holds, and there is no other road.",
        deployment="The defender sets up first, anywhere more than ten hexes from the attacker's home edge. The "
        "attacker sets up within three hexes of that edge, with four haulers that cost no tons and no BV.",
        special="A hauler is an unarmed tracked vehicle with 5 MP that never flanks, and it is wrecked by 30 points "
        "of damage, with no location or critical rolls. Haulers move after all other units and are not salvage. One "
        "can leave the map only within six hexes of an attacking unit, and support units do not count for that.",
        attacker="At least two haulers leave by the defender's home edge.",
        defender="At least two haulers are wrecked, or none gets through.",
    ),
    Mission.EXTRACTION: Brief(
        story="A courier went down between the lines with a case that your employer badly wants.",
        deployment="The defender places the case in a clear or wooded hex of its own mapsheet, three to five hexes "
        "from where the mapsheets meet, and sets up within three hexes of its home edge. The attacker then sets up "
        "within three hexes of its own.",
        special="An attacking unit that ends a turn in that hex, having made no attack, picks up the case. Support "
        "units and defenders cannot. A carrier cannot jump, and drops the case in its hex if it falls or is "
        "destroyed. The case cannot be damaged.",
        attacker="The case leaves by your home edge.",
        defender="The case is still on the map when the game ends.",
    ),
    Mission.RECON: Brief(
        story="Something is being built behind the lines. Get close enough to learn what.",
        deployment="The defender marks four sites on its own mapsheet, at least five hexes apart and three from any "
        "edge, and sets up anywhere more than ten hexes from the attacker's home edge. The attacker sets up within "
        "three hexes of that edge.",
        special="In place of its attacks, a unit within three hexes of a site and in sight of it may make a Recon "
        "roll: 7+ on 2d6 scans the site, or 5+ with an active probe. Scans are radioed home at once. Support units "
        "cannot scan.",
        attacker="Three sites are scanned, and at least one unit that scanned survives.",
        defender="No more than two sites are scanned, or half of the attacker's units are crippled or destroyed.",
    ),
    Mission.OPEN_ENGAGEMENT: Brief(
        story="Both employers want the other's hired guns off this world, and neither cares how.",
        deployment="Roll off. Starting with the loser, take turns to place one unit within three hexes of your home "
        "edge.",
        special="The game runs until one side has left the map or has nothing that can fight. Support units count "
        "toward neither side's tons.",
        attacker="You hold the field, or two thirds of the defender's tons are crippled or destroyed.",
        defender="You hold the field, or two thirds of the attacker's tons are crippled or destroyed.",
    ),
    Mission.SABOTAGE: Brief(
        story="A depot keeps the enemy's whole front supplied. Burn it and go.",
        deployment="The defender places four buildings on its own mapsheet, at least three hexes from each other and "
        "from any edge, and sets up anywhere more than ten hexes from the attacker's home edge. The attacker sets up "
        "within three hexes of that edge.",
        special="Each building fills one hex, is two levels high and has CF 40. Units cannot enter one. Weapons harm "
        "it only from six hexes or closer, though clauses work as usual. Support units may attack the buildings.",
        attacker="At least three buildings are destroyed.",
        defender="At least two buildings stand when the game ends.",
    ),
    Mission.TAKE_THE_POSITION: Brief(
        story="One patch of high ground commands the valley, and the other side got there first.",
        deployment="The defender marks a hex within three of the middle of its own mapsheet, and sets up anywhere "
        "more than ten hexes from the attacker's home edge. The attacker sets up within three hexes of that edge.",
        special="The position is the marked hex and all within two of it. When the game ends, add up each side's "
        "tons there, leaving out support units and any that are crippled or airborne. The side with more controls "
        "the position and holds the field. The defender wins a tie, unless nobody is there.",
        attacker="You control the position when the game ends.",
        defender="You control the position when the game ends.",
    ),
    Mission.RAPID_RECON: Brief(
        story="The offensive starts at dawn, and the maps are a year old. There is time for one fast pass.",
        deployment="Starting with the defender, take turns to mark three waypoints on the defender's mapsheet, at "
        "least six hexes apart and three from any edge. The defender sets up within three hexes of its home edge, "
        "and then the attacker within three of its own.",
        special="A unit that ends its move within two hexes of a waypoint may make a Recon roll, and still attack: "
        "6+ on 2d6 scans the waypoint, or 4+ with an active probe. Support units cannot scan.",
        attacker="All three waypoints are scanned.",
        defender="A waypoint is left unscanned, or every unit that scanned is crippled or destroyed.",
    ),
}

_AFTER_THE_BATTLE = (
    "A side that retreats succeeds only if it had already done so beyond undoing. Its enemy succeeds, unless that had "
    "already become impossible.",
    "Holding the field: a side holds it if the other retreats, and nobody does if both retreat at once. When time "
    "runs out the defender holds it, unless the brief says otherwise.",
    "A unit that is destroyed or immobile on a field that the enemy holds is lost, but its surviving crew comes home.",
)
GENERAL_RULES = (
    "The defender chooses two mapsheets, and lays them end to end along their short edges. The attacker chooses one "
    "of the far ends as its home edge, and the defender has the other. Where a brief asks for half, round up.",
    "A unit may leave the field only to meet an objective, once the objectives are complete, or under Forced "
    "Withdrawal. A 'Mech is under Forced Withdrawal when it is crippled, or when any two of its head, legs and front "
    "torsos have no armor left. If you do not track armor, heavy damage or worse stands for it.",
    "General Retreat: the first of a company's own units to leave under Forced Withdrawal signals one. From then on "
    "each of its units under Forced Withdrawal must leave, except its commander.",
    *_AFTER_THE_BATTLE,
)
# A contract that was rolled under these rules keeps them.
RULES_OF_FREE_RETREAT = (
    "Lay two mapsheets end to end, along their short edges. The defender picks one of the far ends as its home edge, "
    "and the attacker has the other. Where a brief asks for half of something, round up.",
    "General Retreat: a side may call one at the end of any turn. The game ends and that side yields the field, but "
    "its units that can still move get away.",
    "Forced withdrawal: a unit that is crippled, or whose MechWarrior has four wounds, must head for its home edge "
    "each turn and leave there, and may fire as it goes. A side whose last own unit leaves or is destroyed has made "
    "a General Retreat.",
    *_AFTER_THE_BATTLE,
)


def breach_rule(rules: Ruleset, *, timed: bool = True) -> str:
    percent, multiple = rules["broken_contract.losses_share"].value * 100, rules["broken_contract.faction_multiple"]
    times = "twice" if multiple.value == 2 else f"{multiple} times"
    return (
        f"A side that gives up the field {'before time runs out ' * timed}with its objectives unmet breaks its "
        f"contract, unless this battle has destroyed {number(percent)}% of its own tons or put them under Forced "
        "Withdrawal. It gets no pay, bonus, salvage, compensation or XP, pays its own transport, and loses "
        f"{times} the faction points. No time passes for its repairs."
    )


SUPPORT_RULES = (
    "Support units always obey forced withdrawal. Their leaving never brings on a General Retreat.",
    "They cannot claim, contest or be an objective: they make no Recon rolls, carry nothing and count for neither "
    "side at a position.",
    "They may attack anything, including the target of an Assassination and the buildings of a Sabotage.",
    "Borrowed units have 4/5 crews and follow the same rules. Neither kind is ever salvage, and neither earns pay "
    "or compensation.",
)
