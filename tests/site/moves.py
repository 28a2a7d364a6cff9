"""Random moves for the property tests. Most are plausible, so that a game gets somewhere; many are not."""

import random
from decimal import Decimal

from campaigns.battles.actions import confirm_report, file_report, reopen_report
from campaigns.battles.deployment import deploy
from campaigns.battles.models import Battle
from campaigns.battles.report import Capture, Fate, Holder, Report, UnitReport
from campaigns.catalogue.models import Design
from campaigns.catalogue.starter import install_starter_designs
from campaigns.core.approvals import approve, decline, withdraw
from campaigns.core.call import Call
from campaigns.core.force_actions import found_force, seat_player, set_purse
from campaigns.core.models import Approval, Campaign, Entry, Force, Member
from campaigns.core.undo import dependents_of, undo
from campaigns.market import purchases, searches
from campaigns.market.models import Search
from campaigns.market.sales import sell_units
from campaigns.roster import corrections, refits
from campaigns.roster.actions import assign_crew, dismiss_crew
from campaigns.roster.construction import acceptance, planning, rolling
from campaigns.roster.models import Crew, Unit
from campaigns.roster.purse import convert
from campaigns.roster.ready_made import take_ready_made
from campaigns.roster.repairs import do_work, rebuild_troops
from campaigns.roster.selectors import roster_of
from campaigns.roster.training import specialize, train
from campaigns.roster.wishes import Wish
from campaigns.tracks import hard_times
from campaigns.tracks.authoring import open_track, remove_track
from campaigns.tracks.buying import buy_track, take_refit_track
from campaigns.tracks.models import Track
from rules.chaos.construction import Recruit
from rules.dice import RandomDice
from rules.units import Damage, Kind
from tests import play
from tests.cast import Cast


class NothingToPick(Exception):
    pass


class Mover:
    def __init__(self, cast, seed, moves):
        self.moves = moves
        self.cast, self.random, self.dice = cast, random.Random(seed), RandomDice(seed)
        self.designs = list(Design.objects.order_by("key"))
        self.first_entry = Campaign.objects.get().last_entry

    def call(self, person):
        return Call(Campaign.objects.get(), person.user, dice=self.dice)

    def one(self, *options):
        return self.random.choice(options)

    def some(self, options, chance=0.5):
        return [option for option in options if self.random.random() < chance]

    def row(self, model, **usually):
        """Usually a fitting row, and now and then any at all, even one that was undone."""
        rows = model.objects.filter(**usually) if self.random.random() < 0.9 else model._base_manager.all()
        if not (rows := list(rows.order_by("created_at"))):
            raise NothingToPick
        return self.random.choice(rows)

    def force(self):
        return self.row(Force, stage="active", in_battle="")

    def unit(self, **usually):
        return self.row(Unit, **{"status": "active", "provisional": False, "force__in_battle": "", **usually})

    def crew(self, **usually):
        return self.row(Crew, status="active", force__in_battle="", **usually)

    def design(self, like=None):
        alike = [design for design in self.designs if like and (design.kind, design.tons) == (like.kind, like.tons)]
        return self.random.choice(alike or self.designs)

    def wish(self):
        kind, weight = self.one("mech", "mech", "vehicle", *Kind), self.one("light", "light", "medium", "assault")
        design = self.one(None, None, None, self.design())
        return Wish(
            kind, weight, self.one(*"ddfcba"), self.one("", "", "clan_wolf"), design, self.random.random() < 0.2
        )

    def faces(self):
        return self.one(None, None, (6, 6), (1, 1), (0, 7))

    def unit_report(self, unit):
        if unit.troops:
            return UnitReport(casualties=self.one(0, 0, 1, 1, unit.strength * 4 // 5, unit.strength))
        return UnitReport(
            damage=self.one("none", "minor", *Damage),
            fate=self.one(*[""] * 12, *Fate),
            wounds=self.one(0, 0, 0, 0, 1, 2, 3, 6),
            kills=self.one(0, 1, 9),
            ammo=self.one({}, {"standard": "1.5"}),
            edge=self.one(*[0] * 40, 1),
        )

    def report(self):
        battle = self.row(Battle, status__in=("fighting", "filed"))
        rows = {str(each.unit_id): self.unit_report(each.unit) for each in battle.deployments.all()}
        captures = tuple(Capture(self.design(), self.one(*Damage)) for _ in range(self.one(*[0] * 7, 1)))
        return {"battle": battle, "report": Report(self.one(*Holder), tuple(self.some([0, 1])), rows, captures)}

    def deployment(self):
        battle = self.row(Battle, status="deploying")
        units = list(Unit.objects.filter(force=battle.force_id))
        ready = [unit for unit in units if not unit.bar_to_fielding]
        return {"battle": battle, "units": self.some(self.one(ready, ready, ready, units), 0.6)}

    def work(self):
        force = self.force()
        jobs = roster_of(self.cast.campaign.rules, force).jobs
        return {"force": force, "orders": {job.key: self.one(*[None] * 9, 1) for job in self.some(jobs)}}

    def undoing(self):
        # What the game starts with is never undone, so that there is a start to come back to.
        if not (latest := list(Entry.objects.filter(number__gt=self.first_entry)[:6])):
            raise NothingToPick
        entry = self.random.choice(latest)
        later = [each.pk for each in dependents_of(entry)]
        return {"entry_id": entry.pk, "together_with": self.one(later, later, [])}

    def choose(self):
        while True:
            action = self.random.choices(list(self.moves), [weight for weight, _ in self.moves.values()])[0]
            try:
                arguments = self.moves[action][1](self)
            except NothingToPick:
                continue
            cast = self.cast
            if (insider := arguments.pop("by", None)) and self.random.random() < 0.9:
                return action, cast.rival if insider.seats.filter(member=cast.rival.member) else cast.player, arguments
            return (
                action,
                self.one(*[cast.gm] * 8, *[cast.player] * 4, cast.partner, cast.rival, cast.spectator),
                arguments,
            )


def _sale(m):
    unit = m.unit()
    return {"force": unit.force, "units": [unit]}


def _refit(m):
    unit = m.unit(kind="mech")
    return {"unit": unit, "refit": m.one("ab", "cd", "ef", "omni"), "design": m.design(like=unit)}


def _assignment(m):
    unit = m.unit()
    return {"unit": unit, "crew": m.one(None, m.crew(force=unit.force_id)), "swap": m.one(True, False)}


def _conversion(m):
    source, target = m.one(("wp", "sp"), ("sp", "wp"), ("sp", "cbills"), ("cbills", "sp"), ("wp", "cbills"))
    return {"force": m.force(), "amount": m.one(1, 7, 133, 25_000), "source": source, "target": target}


def _purse(m):
    wp, debt = m.one((0, 0), (40, 0), (3000, 0), (0, 150), (5, 5))
    return {
        "force": m.force(),
        "wp": wp,
        "sp": m.one(0, 3),
        "cbills": m.one(0, 125_000),
        "debt": debt,
        "reason": "Fate",
    }


def _plan(m):
    recruit = Recruit(m.one(5, 4, 1), m.one(6, 5), m.one((), (), ("sniper",)))
    kind, weight = m.one("mech", "vehicle", *Kind), m.one("light", "assault")
    return {"force": m.row(Force), "kind": kind, "weight_class": weight, "recruit": recruit}


def _veteran(m):
    crew = m.crew()
    skills = {"gunnery": 2, "piloting": None if crew.kind == "infantry" else 3}
    return {"crew": crew, **skills, "xp": Decimal(20), "kills": 0, "wounds": m.one(0, 0, 6), "reason": "Seasoned"}


def _waiting(m):
    return {"approval": m.row(Approval, status="waiting")}


def _offer(sought):
    return lambda m: {"search": m.row(Search, status="offered", sought=sought)}


# Each action's weight, and how to pick its arguments.
MOVES = {
    undo: (6, Mover.undoing),
    approve: (14, _waiting),
    decline: (1, _waiting),
    withdraw: (1, _waiting),
    buy_track: (9, lambda m: {"force": m.force(), "track": m.row(Track), "options": m.some([0])}),
    take_refit_track: (4, lambda m: {"force": m.force(), "skipped": m.row(Track), "track": m.row(Track)}),
    deploy: (12, Mover.deployment),
    file_report: (4, Mover.report),
    reopen_report: (1, lambda m: {"battle": m.row(Battle, status="filed")}),
    confirm_report: (14, Mover.report),
    do_work: (5, Mover.work),
    rebuild_troops: (2, lambda m: {"unit": m.unit(casualties__gt=2), "troopers": m.one(1, 4, 20), "faces": m.faces()}),
    convert: (3, _conversion),
    sell_units: (2, _sale),
    searches.buy_rolls: (1, lambda m: {"force": m.force()}),
    searches.ask_for_unit: (4, lambda m: {"force": m.force(), "wish": m.wish(), "own_dice": m.one(False, True)}),
    searches.ask_for_equipment: (
        1,
        lambda m: {"force": m.force(), "sought": m.one("item", "infantry_gear"), "name": "X"},
    ),
    searches.roll_search: (8, lambda m: {"search": m.row(Search, status="approved"), "faces": m.faces()}),
    searches.enter_find: (4, lambda m: {"search": m.row(Search, status="found"), "design": m.design()}),
    purchases.buy_unit: (8, _offer("unit")),
    purchases.buy_item: (4, _offer("item")),
    purchases.hire_crew: (2, lambda m: {"force": (unit := m.unit(crew=None)).force, "unit": unit, "faces": m.faces()}),
    purchases.hire_infantry: (1, lambda m: {"force": m.force(), "troopers": m.one(1, 21), "bonus": m.one(0, 2, 5)}),
    refits.refit_unit: (2, _refit),
    refits.refit_infantry: (1, lambda m: {"unit": m.unit(kind="infantry"), "equipment": "Lasers"}),
    train: (
        3,
        lambda m: {"crew": m.crew(xp_halves__gt=7), "improve": m.some(["gunnery", "piloting"]), "edge": m.one(0, 1)},
    ),
    specialize: (1, lambda m: {"crew": m.crew(kind="infantry"), "specialization": m.one("paramedics", "anti_mech")}),
    assign_crew: (2, _assignment),
    dismiss_crew: (0.5, lambda m: {"crew": m.crew()}),
    set_purse: (2, _purse),
    corrections.add_unit: (1, lambda m: {"force": m.force(), "design": m.design(), "crewed": True, "reason": "Gift"}),
    corrections.correct_crew: (1, _veteran),
    found_force: (
        0.7,
        lambda m: {"name": m.one(*"ABC"), "faction": m.one("mercenary", "clan_wolf"), "formation": "star"},
    ),
    seat_player: (0.7, lambda m: {"force": m.row(Force), "member": m.row(Member)}),
    planning.plan_unit: (3, _plan),
    planning.drop_plan: (1, lambda m: {"unit": m.row(Unit, provisional=True), "reason": m.one("", "Wrong")}),
    rolling.roll_design: (5, lambda m: {"unit": m.row(Unit, awaits="roll"), "wish": m.wish(), "faces": m.faces()}),
    take_ready_made: (1, lambda m: {"force": m.row(Force, stage="building")}),
    rolling.roll_remaining: (3, lambda m: {"force": m.row(Unit, awaits="roll").force}),
    acceptance.submit_force: (4, lambda m: {"force": m.row(Unit, provisional=True).force}),
    hard_times.halt_sale: (2, lambda m: {"force": m.row(Force, debt__gt=0), "reason": "Mercy"}),
    hard_times.stand_down: (0.5, lambda m: {"force": m.force()}),
    hard_times.disband: (0.2, lambda m: {"force": m.row(Force)}),
    open_track: (0.5, lambda m: {"force": m.force(), "track": m.row(Track)}),
    remove_track: (0.2, lambda m: {"track": m.row(Track)}),
}


def set_the_table(economy):
    install_starter_designs()
    cast = Cast(economy=economy)
    mixed = (*play.LANCE, "Foot Platoon (Rifle)", "Elemental Battle Armor [Laser]", "Mad Cat (Timber Wolf) Prime")
    play.share(cast, play.field_force(cast, cast.player, units=mixed, wp=2500))
    play.field_force(cast, cast.rival, "Paupers", units=play.LANCE[:3], wp=150)
    first = play.track(cast, bonuses=(75, -100), share_percent=70)
    second = play.track(cast, opening=False, follows=[first], leads_to=[first], bonuses=(-400,), cost=500)
    play.track(cast, opening=False, follows=[first, second], leads_to=[first, second], rewards=(900, 900), cost=200)
    return cast
