"""What the campaign brings to a table, as one member may see it: sides, units, objectives and clauses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from uuid import UUID

from campaigns.battles.engagement import Goal, Salvage, terms_of
from campaigns.battles.models import Battle, Deployment
from campaigns.core.models import Member
from campaigns.core.seals import forces_played
from campaigns.opposition.models import Muster, NpcUnit
from campaigns.opposition.selectors import commander_of, units_seen
from campaigns.tracker.engagements import TableRules, table_rules
from campaigns.tracker.models import Game
from campaigns.tracker.provisions import ENEMY, SIDES, US, Piece, Provisions
from campaigns.tracker.sheets import blanks
from rules.names import listed, name_of
from rules.units import TROOPS, Damage, Kind, RulesLevel

Subject = Battle | Game
NOT_AT_THE_TABLE = (Battle.Status.DEPLOYING, Battle.Status.CALLED_OFF)
_FILED = "The report is filed. Take it back to go on with the battle."
_ARCHIVED = "The campaign is archived. A GM can reopen it."
_CLOSED: dict[str, str] = {
    Battle.Status.DEPLOYING: "Nobody is deployed. The table opens, with all that it has recorded, once someone is.",
    Battle.Status.FILED: _FILED,
    Battle.Status.DISPUTED: _FILED,
    Battle.Status.SETTLED: "This battle is over.",
    Battle.Status.CALLED_OFF: "This battle was called off.",
}


@dataclass(frozen=True)
class Scene:
    subject: Subject
    fight: UUID
    names: dict[str, str]
    provisions: Provisions
    goals: Sequence[Goal]
    pieces: Sequence[Piece] = ()
    battles: Sequence[Battle] = ()
    # The viewer's side, and the battle whose report is theirs to fill in.
    side: str = ""
    own_battle: Battle | None = None
    # The sides that players run, and the member who runs a generated enemy.
    played: tuple[str, ...] = ()
    commander: Member | None = None
    # The generated sides that are not revealed yet, each with the address that reveals it, if the viewer may.
    unrevealed: Mapping[str, str] = field(default_factory=dict)
    salvage: Salvage = field(default_factory=Salvage)
    # By a piece's key.
    sheets: Mapping[str, blanks.Blank] = field(default_factory=dict)
    # Why it takes no taps, if it does not.
    closed: str = ""
    engagement: TableRules = field(default_factory=TableRules)

    @property
    def one_off(self) -> bool:
        return isinstance(self.subject, Game)

    @property
    def path(self) -> str:
        return self.url("")

    def url(self, page: str) -> str:
        return self.subject.url(f"{'game' if self.one_off else 'tracker'}{page and '_'}{page}")


def _deployed(deployment: Deployment, battle: Battle, *, label: str) -> Piece:
    unit, crew = deployment.unit, deployment.crew
    # Once the report is confirmed, the roster holds this battle's wounds and losses too.
    before = deployment.open
    notes = [f"Came with {unit.damage} damage"] if before and unit.damage != Damage.NONE and not unit.troops else []
    fires = unit.kind != Kind.INFANTRY or "artillerists" in crew.specializations
    ammo = RulesLevel.INTRODUCTORY if unit.rules_level == RulesLevel.INTRODUCTORY else RulesLevel.STANDARD
    return Piece(
        str(unit.pk),
        deployment.unit_name,
        ENEMY if unit.force_id == battle.opponent_id else US,
        unit.kind,
        crew=deployment.crew_name,
        skills=crew.skills,
        role=label,
        note=" · ".join([*map(name_of, crew.abilities), *notes]),
        size=unit.troopers,
        casualties=unit.casualties * before,
        wounds=crew.wounds * (before and crew.piloted),
        edge=crew.edge * before,
        battle=str(battle.pk),
        owner=str(unit.owner_id or ""),
        ammo=ammo if fires else "",
    )


def _generated(unit: NpcUnit) -> Piece:
    muster = unit.muster
    foe = muster.revealed and not muster.allied
    notes = ["Comes on top of the Force Points"] * unit.extra
    notes += [f"Came with {unit.damage} damage"] * (unit.damage != Damage.NONE and unit.kind not in TROOPS)
    return Piece(
        str(unit.pk),
        str(unit),
        US if muster.allied else ENEMY,
        unit.kind,
        crew=unit.pilot,
        skills=unit.skills,
        role="Not revealed" if not muster.revealed else "Ally" if muster.allied else "",
        note=" · ".join(notes),
        size=unit.troopers,
        casualties=unit.casualties,
        design=unit.name if foe and unit.kind not in TROOPS else "",
        foe=foe,
        arrives=unit.arrives,
        hidden=not muster.revealed,
    )


def _unrevealed(member: Member, battle: Battle, seen: Sequence[NpcUnit]) -> dict[str, str]:
    musters = {unit.muster for unit in seen}
    enemy_unseen = not battle.opponent_id and all(each.allied for each in musters)
    unseen = Muster.objects.filter(battle=battle.fight_id, revealed=False) if enemy_unseen else ()
    return {
        US if each.allied else ENEMY: each.url("opposition_reveal") if member.is_gm or each in musters else ""
        for each in (*musters, *unseen)
        if not each.revealed
    }


def _of_battle(member: Member, asked: Battle) -> Scene:
    battles = list(asked.in_the_fight().select_related("force", "opponent"))
    asked = next((battle for battle in battles if battle.pk == asked.pk), asked)
    first, forces = next(iter(battles), asked), forces_played(member)
    present = {battle.pk: battle for battle in battles if battle.status not in NOT_AT_THE_TABLE}
    engagement = table_rules().get(first.engagement, TableRules()) if present else TableRules()
    provisions = engagement.provisions(first, member)
    pieces, sheets = [], dict[str, blanks.Blank]()
    for each in Deployment.objects.filter(battle__in=present).select_related("unit", "crew"):
        battle = present[each.battle_id]
        pieces.append(_deployed(each, battle, label=battle.force.name if len(present) > 1 else ""))
        sheets[pieces[-1].key] = partial(blanks.of_deployed, pieces[-1], each, battle)
    generated, commander = ([], None) if first.opponent else (list(units_seen(first, member)), commander_of(first))
    for unit in generated:
        pieces.append(_generated(unit))
        sheets[pieces[-1].key] = partial(blanks.of_generated, pieces[-1], unit)
    enemy = first.opponent or next((unit.muster.enemy for unit in generated if unit.muster.enemy), "The enemy")
    terms = terms_of(first) if battles else None
    own = next((battle for battle in (asked, *battles) if forces & set(battle.sides)), None)
    fighting = any(battle.status == Battle.Status.FIGHTING for battle in battles)
    return Scene(
        asked,
        asked.fight_id,
        {US: listed(battle.force.name for battle in battles or [asked]), ENEMY: str(enemy)},
        provisions,
        terms.goals if terms else [],
        [*pieces, *provisions.pieces],
        list(present.values()),
        side=US if own and own.force_id in forces else ENEMY if own or member == commander else "",
        own_battle=own,
        played=SIDES if first.opponent or commander else (US,),
        commander=commander,
        unrevealed=_unrevealed(member, first, generated),
        salvage=terms.salvage if terms else Salvage(),
        sheets=sheets,
        engagement=engagement,
        closed="" if fighting else _CLOSED.get(asked.status, _CLOSED[Battle.Status.CALLED_OFF]),
    )


def scene_of(member: Member, subject: Subject) -> Scene:
    scene = _of_battle(member, subject) if isinstance(subject, Battle) else _of_game(member, subject)
    return replace(scene, closed=scene.closed or _ARCHIVED) if member.campaign.archived_at else scene


def _of_game(member: Member, subject: Game) -> Scene:
    return Scene(
        subject,
        subject.pk,
        {US: subject.first_side, ENEMY: subject.second_side},
        Provisions(subject.turn_limit),
        [Goal(name, "", "") for name in subject.objectives],
        side=US if subject.host_id == member.pk else "",
    )
