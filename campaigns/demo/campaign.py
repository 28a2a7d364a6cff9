"""The demo's people, forces and tracks, and the order in which the other features play."""

import random
import secrets
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from django.db import transaction

from accounts.models import User
from accounts.tokens import issue_token
from campaigns.battles.actions import confirm_report, file_report
from campaigns.battles.correction.actions import correct_report
from campaigns.battles.deployment import deploy
from campaigns.battles.models import Battle
from campaigns.battles.report import Holder, Report, UnitReport
from campaigns.catalogue.selectors import designs_in
from campaigns.core.approvals import approve
from campaigns.core.call import Call
from campaigns.core.force_actions import found_force, seat_player, set_purse
from campaigns.core.founding import start_campaign
from campaigns.core.member_actions import accept_invitation, invite
from campaigns.core.models import Approval, Campaign, Force, Invitation, Member, Role
from campaigns.demo import club, enemies
from campaigns.demo.contracts import DemoContracts
from campaigns.demo.lances import form_lances
from campaigns.demo.marks import mark_sheets
from campaigns.demo.nights import plan_nights
from campaigns.demo.shared_tracks import SharedTracks
from campaigns.demo.squads import play_squads
from campaigns.demo.story import tell_story
from campaigns.demo.strategic import DemoStrategic
from campaigns.demo.tracker import track_battle
from campaigns.demo.tracks import offer_sample_tracks
from campaigns.market.searches import ask_for_unit
from campaigns.roster.actions import edit_crew
from campaigns.roster.company import buy_first_unit
from campaigns.roster.construction import acceptance, planning, rolling
from campaigns.roster.corrections import add_unit
from campaigns.roster.models import Unit
from campaigns.roster.purse import convert
from campaigns.roster.refits import refit_unit
from campaigns.roster.repairs import do_work
from campaigns.roster.selectors import Roster, roster_of
from campaigns.roster.training import train
from campaigns.roster.wishes import Wish
from campaigns.tracks.authoring import open_track
from campaigns.tracks.buying import buy_track
from campaigns.tracks.models import Track
from campaigns.tracks.position import positions
from rules.chaos.crews import PILOTED
from rules.chaos.rating import force_points
from rules.chaos.tracks import fp_limit
from rules.dice import RandomDice
from rules.units import SHIPS, Damage, Kind, RulesLevel

SEED = 3067
UNITS = 12
BATTLES = 10
# Each force's name, faction and players. The first two are left free for a newcomer to try anything.
FORCES = (
    ("Varga's Vultures", "mercenary", ("vulture",)),
    ("The Iron Orchard", "lyran_commonwealth", ("orchard",)),
    ("Ninth Ash Lancers", "draconis_combine", ("lancer",)),
    ("Saltwind Irregulars", "periphery", ("salt", "wind")),
    ("The Glass Hammers", "free_worlds_league", ("hammer",)),
    ("Last Call Company", "federated_suns", ("lastcall",)),
)
CALLSIGNS = (
    *("Talon", "Crumb", "Cider", "Graft", "Ember", "Soot"),
    *("Brine", "Gull", "Anvil", "Shard", "Nightcap", "Tab"),
)
COMPANIES = ("Red Ledger", "Kowal's Collectors", "The Late Fees", "Brandt and Daughters")
FREE_FORCES = 2
# The one that meets a named enemy.
HUNTED = FORCES[4][0]
# The two that play a strategic game, and so are given 'Mechs whose costs are known.
STRATEGISTS = (3, 5)
BORROWED_WP = 240
LEAST_FREE_WP = 300


@dataclass
class Account:
    user: User
    password: str
    role: str
    forces: list[Force] = field(default_factory=list)


class Demo:
    def __init__(self, scale: int) -> None:
        self.scale = scale
        self.random, self.dice = random.Random(SEED), RandomDice(SEED)
        self.campaign = Campaign(name="The Thirsty War", year=3067)
        self.accounts: list[Account] = []
        self.players: dict[Force, list[User]] = {}
        # The first run's names are plain; later runs' take a number.
        taken = set(User.objects.filter(username__startswith="demo").values_list("username", flat=True))
        prefixes = (f"demo{number if number > 1 else ''}-" for number in range(1, len(taken) + 2))
        self.prefix = next(prefix for prefix in prefixes if not any(name.startswith(prefix) for name in taken))
        self.gm = self._account("gm", Role.GM).user

    def _account(self, name: str, role: str) -> Account:
        password = secrets.token_urlsafe(9)
        self.accounts.append(Account(User.objects.create_user(self.prefix + name, password=password), password, role))
        return self.accounts[-1]

    def by(self, user: User) -> Call:
        return Call(self.campaign, user, dice=self.dice)

    def _roster(self, force: Force) -> Roster:
        force.refresh_from_db()
        return roster_of(self.campaign.rules, force)

    def _approve(self, force: Force) -> None:
        for approval in Approval.objects.filter(force=force, status=Approval.Status.WAITING):
            approve(self.by(self.gm), approval=approval)

    def _build(self, name: str, faction: str, names: tuple[str, ...], invitation: Invitation) -> Force:
        accounts = [self._account(player, Role.PLAYER) for player in names]
        users = [account.user for account in accounts]
        for user in users:
            accept_invitation(self.by(user), invitation=invitation)
        force = Force.objects.get(
            pk=found_force(self.by(users[0]), name=name, faction=faction, formation="lance").answer["id"]
        )
        self.players[force] = users
        members = [Member.objects.get(campaign=self.campaign, user=user) for user in users]
        for account, member in zip(accounts, members, strict=True):
            account.forces.append(force)
            if member != members[0]:
                seat_player(self.by(self.gm), force=force, member=member)
            planning.plan_standard_lance(self.by(account.user), force=force)
            rolling.roll_remaining(self.by(account.user), force=force)
        acceptance.submit_force(self.by(users[0]), force=force)
        self._approve(force)
        self._reinforce(force, members)
        self._name_callsigns(force)
        return force

    def _reinforce(self, force: Force, members: list[Member]) -> None:
        listed = designs_in(self.campaign).filter(starter=True, tech_base="inner_sphere").exclude(kind__in=SHIPS)
        if force.name in (FORCES[place][0] for place in STRATEGISTS):
            listed = listed.filter(kind="mech").exclude(build={})
        designs = list(listed.exclude(rules_level=RulesLevel.EXPERIMENTAL).order_by("key"))
        for place in range(UNITS * self.scale - force.units.count()):
            gunnery = self.random.choice((3, 4, 4, 5))
            design, owner = self.random.choice(designs), members[place % len(members)]
            reason = "The Water Compact's signing bonus"
            add_unit(
                self.by(self.gm),
                force=force,
                design=design,
                crewed=True,
                gunnery=gunnery,
                piloting=gunnery + 1,
                owner=owner,
                reason=reason,
            )

    def _name_callsigns(self, force: Force) -> None:
        """For its first two pilots, of whom the first commands."""
        for place, crew in enumerate(self._roster(force).people[:2]):
            assert crew.owner
            callsign = CALLSIGNS[2 * (len(self.players) - 1) + place]
            edit_crew(
                self.by(crew.owner.user), crew=crew, name=crew.name, notes="", callsign=callsign, commander=not place
            )

    def _go_to_battle(self, force: Force, *, on_debt: bool = False) -> Battle:
        user, roster = self.players[force][0], self._roster(force)
        (position,) = positions(self.campaign, [roster])
        if position.next_tracks:
            track = self.random.choice(position.next_tracks)
        else:
            track = self.random.choice(list(Track.objects.filter(campaign=self.campaign, opening=True)))
            open_track(self.by(self.gm), force=force, track=track)
        if on_debt:
            wp, reason = max(track.cost - BORROWED_WP, 0), "The bank calls in the loan on its DropShip"
            set_purse(self.by(self.gm), force=force, wp=wp, sp=0, cbills=0, debt=0, reason=reason)
        else:
            self._top_up(force, track.cost)
        battle = Battle.objects.get(pk=buy_track(self.by(user), force=force, track=track, options=[0]).answer["battle"])
        room, units = fp_limit(roster.fp.value, track.share_percent).value, []
        for unit in roster.ready[:UNITS]:
            if (fp := force_points(roster.rules, [unit.spec]).value) <= room:
                room -= fp
                units.append(unit)
        deploy(self.by(user), battle=battle, units=units)
        return battle

    def _row(self, unit: Unit) -> UnitReport:
        kills = self.random.choice((0, 0, 0, 1, 1, 2))
        if unit.troops:
            return UnitReport(casualties=self.random.randint(0, unit.strength // 4), kills=kills)
        damage = self.random.choice([Damage.NONE] * 4 + [Damage.MINOR] * 5 + [Damage.HEAVY] * 2 + [Damage.CRIPPLED])
        hurt = damage in (Damage.HEAVY, Damage.CRIPPLED) and unit.crew is not None and unit.crew.wounds < 3
        ammo = {"introductory": "1"} if self.random.random() < 0.3 else {}
        wounds = self.random.randint(0, 2) if hurt else 0
        # The report's form knows a vehicle's crew only as hurt or not.
        return UnitReport(
            damage=damage, wounds=wounds if unit.kind in PILOTED else min(wounds, 1), kills=kills, ammo=ammo
        )

    def _report(self, battle: Battle) -> Report:
        rows = {str(each.unit_id): self._row(each.unit) for each in battle.deployments.select_related("unit__crew")}
        met = self.random.choice([(0,), (0, 1), (0, 1)])
        return Report(Holder.US if len(met) > 1 else Holder.NEITHER, met, rows)

    def _fight(self, force: Force) -> None:
        battle = self._go_to_battle(force)
        report = self._report(battle)
        if force.name == FORCES[0][0] and force.battles.filter(opponent=None).count() == 1:
            # It is corrected later, and a correction that gives is never refused.
            report = replace(report, holder=Holder.NEITHER, met=(0,))
        if force.name == HUNTED and force.battles.filter(opponent=None).count() == 1:
            report = enemies.meet_first(self.by, self.gm, self.players[force][0], battle, report)
        file_report(self.by(self.players[force][0]), battle=battle, report=report)
        confirm_report(self.by(self.gm), battle=battle, report=report)

    def _correct_a_report(self, force: Force) -> None:
        """That of its first track, which much has followed."""
        battle = Battle.objects.filter(force=force, opponent=None).earliest("created_at")
        report = Report.from_json(battle.report)
        reason = "We misread the map: the second objective was met after all"
        correct_report(self.by(self.gm), battle=battle, report=replace(report, met=(0, 1)), reason=reason)

    def _recover(self, force: Force) -> None:
        """Mend what half the warchest covers, and train the pilot who has earned it most."""
        roster = self._roster(force)
        budget = force.sp + force.wp * roster.rates.current / 2
        orders: dict[str, int | None] = {}
        for job in sorted(roster.jobs, key=lambda job: job.cost.value):
            if job.cost.value <= budget:
                budget -= job.cost.value
                orders[job.key] = None
        if orders:
            do_work(self.by(self.players[force][0]), force=force, orders=orders)
        pupils = (crew for crew in roster.people if crew.kind == Kind.MECH and (crew.gunnery, crew.piloting) == (4, 5))
        if budget >= 100 and (pupil := next((crew for crew in pupils if crew.xp >= 4 and crew.owner), None)):
            assert pupil.owner
            train(self.by(pupil.owner.user), crew=pupil, improve=["piloting"])

    def _top_up(self, force: Force, wp: int) -> None:
        force.refresh_from_db()
        if force.wp < wp:
            set_purse(
                self.by(self.gm),
                force=force,
                wp=wp,
                sp=force.sp,
                cbills=force.cbills,
                debt=0,
                reason="An advance from the Water Compact",
            )

    def _leave_things_waiting(self, forces: list[Force]) -> None:
        first, second, reporting, _, fighting, _ = forces
        for force in (first, second):
            self._top_up(force, LEAST_FREE_WP + 500)
            convert(self.by(self.players[force][0]), force=force, amount=100, source="wp", target="sp")
        for weight in ("light", "medium"):
            ask_for_unit(self.by(self.players[first][0]), force=first, wish=Wish(Kind.MECH, weight))
            self._approve(first)
        ask_for_unit(self.by(self.players[second][0]), force=second, wish=Wish(Kind.MECH, "heavy", "b"))

        battle = self._go_to_battle(reporting, on_debt=True)
        file_report(self.by(self.players[reporting][0]), battle=battle, report=self._report(battle))
        battle = self._go_to_battle(fighting)
        enemies.meet_again(self.by, self.gm, battle, commander=self.players[reporting][0])
        track_battle(self.by, self.players[fighting][0], battle)

        variants = designs_in(self.campaign).filter(starter=True, kind=Kind.MECH).order_by("key")
        refits = (
            (unit, design)
            for unit in self._roster(second).ready
            for design in variants.filter(chassis=unit.chassis, tons=unit.tons, tech_base=unit.tech_base).exclude(
                name=unit.name
            )
        )
        for unit, design in islice(refits, 1):
            refit_unit(self.by(self.players[second][0]), unit=unit, design=design)

    def _mend_everything(self, force: Force) -> tuple[User, Force]:
        roster, user = self._roster(force), self.players[force][0]
        if roster.jobs:
            self._top_up(force, int(sum(job.cost.value for job in roster.jobs) / roster.rates.current) + LEAST_FREE_WP)
            do_work(self.by(user), force=force, orders=dict.fromkeys(job.key for job in roster.jobs))
        return user, force

    def play(self) -> None:
        start_campaign(self.by(self.gm))
        invitation = Invitation.objects.get(pk=invite(self.by(self.gm), role=Role.PLAYER).answer["id"])
        forces = [self._build(name, faction, players, invitation) for name, faction, players in FORCES]
        form_lances(self.by, self.gm, self.players)
        contracts = DemoContracts(self.by, self.gm, self.players, self.random, self._row)
        contracts.fight(forces[2], forces[4])
        # Two more of the battles are left open: one being fought, and one reported.
        settled = BATTLES * self.scale - 3
        for number in range(settled):
            force = forces[number % len(forces)]
            self._fight(force)
            if number < settled - FREE_FORCES:
                self._recover(force)
        self._correct_a_report(forces[0])
        shared = SharedTracks(self.by, self.gm, self.players, self._top_up)
        shared.against(forces[2], forces[4])
        shared.together(forces[5], forces[3])
        mark_sheets(self.by, self.gm)
        self._leave_things_waiting(forces)
        offer_sample_tracks(self.by, self.gm, self.players)
        contracts.post()
        play_squads(self.by, self.gm, self.players)
        DemoStrategic(self.by, *(self._mend_everything(forces[place]) for place in STRATEGISTS)).play()
        for step in (tell_story, club.show_pictures, club.draw_map, club.make_deals):
            step(self.by, self.gm, self.players)
        plan_nights(self.by, self.gm, self.players)

    def play_league(self) -> None:
        """A second, small campaign for the same people, in C-bills."""
        self.campaign, players, self.players = (
            Campaign(name="Outreach Hiring Hall", year=3055, economy="fortune"),
            self.players,
            {},
        )
        start_campaign(self.by(self.gm), shipped_tracks=False)
        invitation = Invitation.objects.get(pk=invite(self.by(self.gm), role=Role.PLAYER).answer["id"])
        designs = list(
            designs_in(self.campaign).filter(starter=True, kind=Kind.MECH, cost__lt=6_000_000).order_by("key")
        )
        for name, (user, *_) in zip(COMPANIES, players.values(), strict=False):
            accept_invitation(self.by(user), invitation=invitation)
            force = Force.objects.get(
                pk=found_force(self.by(user), name=name, faction="mercenary", formation="lance").answer["id"]
            )
            self.players[force] = [user]
            for design in self.random.sample(designs, 6):
                buy_first_unit(self.by(user), force=force, design=design)
            acceptance.submit_force(self.by(user), force=force)
            self._approve(force)
        contracts, (first, second, third, fourth) = (
            DemoContracts(self.by, self.gm, self.players, self.random, self._row),
            self.players,
        )
        contracts.fight(first, third)
        contracts.fight(second, fourth, flees=True)
        contracts.post(third)
        tell_story(self.by, self.gm, self.players)
        plan_nights(self.by, self.gm, self.players)


def play_demo(scale: int = 1, *, league: bool = False) -> dict[str, Any]:
    """A new campaign with new users, and how to sign in as each."""
    with transaction.atomic():
        demo = Demo(scale)
        demo.play()
        campaign = demo.campaign
        if league:
            demo.play_league()
        users = [
            {
                "username": account.user.username,
                "password": account.password,
                "token": issue_token(account.user, "Demo"),
                "role": str(account.role),
                "forces": [str(force.pk) for force in account.forces],
            }
            for account in demo.accounts
        ]
    return {"campaign": {"id": str(campaign.pk), "path": campaign.path}, "users": users}
