"""A campaign with something in every state, and the address of every page about each of those things."""

from itertools import product

from django.urls import reverse

from campaigns.battles.actions import agree_to_report, file_report
from campaigns.battles.models import Battle
from campaigns.battles.report import Report, UnitReport
from campaigns.catalogue.starter import install_starter_designs
from campaigns.contracts.bidding import place_bid
from campaigns.contracts.clauses import lock_clauses
from campaigns.contracts.lists import choose_support, lock_list
from campaigns.contracts.making import make_contract
from campaigns.contracts.models import Contract
from campaigns.core.approvals import approve
from campaigns.core.force_actions import found_force
from campaigns.core.models import Approval, Entry, Force, Invitation
from campaigns.market.models import Search
from campaigns.market.sales import sell_units
from campaigns.market.searches import ask_for_equipment, ask_for_unit
from campaigns.roster.construction.planning import plan_unit
from campaigns.roster.construction.rolling import roll_design
from campaigns.roster.corrections import add_crew, add_unit
from campaigns.roster.models import Unit
from campaigns.roster.wishes import Wish
from campaigns.tracks.hard_times import disband
from tests import play
from tests.cast import Cast
from tests.features import modules_named
from tests.site.reading import campaign_routes

MIXED = (*play.LANCE, "Bulldog Medium Tank", "Foot Platoon (Rifle)", "Elemental Battle Armor [Laser]")


def _scars(force):
    hurt = UnitReport(damage="heavy", wounds=1, kills=1, ammo={"introductory": "1"})
    units = Unit.objects.filter(force=force, status="active")
    return {unit: UnitReport(casualties=int(not unit.casualties)) if unit.troops else hurt for unit in units}


def _contract_steps(cast, contract, ours, theirs):
    sides = ((cast.partner, theirs), (cast.player, ours))

    def bid():
        for amount, (person, force) in enumerate(sides):
            place_bid(person.call(), contract=contract, force=force, amount=amount)

    def choose_forces():
        for person, force in sides:
            lock_list(person.call(), contract=contract, force=force, units=list(force.units.all()))

    def sign():
        choose_support(cast.player.call(), contract=contract, force=ours, units=[])
        lock_clauses(cast.partner.call(), contract=contract, force=theirs, spent={})
        mines = {"spent": {"minefields": 1}, "hexes": {"minefields": "0101"}}
        lock_clauses(cast.player.call(), contract=contract, force=ours, **mines)

    def file():
        rows = {str(unit.pk): row for unit, row in (_scars(ours) | _scars(theirs)).items()}
        file_report(cast.partner.call(), battle=play.fresh(contract).battle, report=Report("us", (0,), rows))

    return (
        bid,
        choose_forces,
        sign,
        file,
        lambda: agree_to_report(cast.player.call(), battle=play.fresh(contract).battle),
    )


class World:
    """`size` multiplies the units, the battles and the requests, and changes nothing else.

    Each `tests/*/world.py` adds to it in `furnish(world)`. A route is read with every row in `rows[kind]` for each
    `<kind_id>` in it, unless `combinations` has {state: (row, ...)} under the route's name or its tuple of parameters.
    """

    def __init__(self, size=1, prefix=""):
        install_starter_designs()
        self.size, self.cast = size, Cast(prefix=prefix)
        self.rows, self.combinations = {}, {}
        self._between_battles()
        self._at_war()
        self._unfinished()
        self._contracts()
        campaign = self.cast.campaign
        entries = Entry.objects.filter(campaign=campaign)
        self.rows["entry"] = {kind: entries.filter(kind=kind).last() for kind in ("battle.confirm", "member.join")}
        self.rows["member"] = {"player": self.cast.player.member, "gm": self.cast.gm.member}
        self.rows["invitation"] = {"open": Invitation.objects.filter(campaign=campaign).first()}
        self.rows["design"] = {"atlas": play.design(self.cast, "Atlas AS7-D")}
        self.rows["track"] = self.rows["skipped"] = {"opening": self.track}
        for feature in modules_named("world").values():
            feature.furnish(self)

    def _force(self, name):
        return play.field_force(self.cast, self.cast.player, name, MIXED * self.size, wp=90_000)

    def _between_battles(self):
        cast, force = self.cast, self._force("Wolfmen")
        units = list(Unit.objects.filter(force=force).select_related("crew"))
        for _ in range(self.size):
            play.fight(cast, force, _scars(force), met=[0])
        self.track = play.track(cast, bonuses=(50, -100))
        play.open_track(cast.gm.call(), force=force, track=self.track)
        sell_units(cast.player.call(), force=force, units=units[1 :: len(MIXED)])
        searches = {}
        for _ in range(self.size):
            asked = {
                "offered": ask_for_unit(cast.player.call(), force=force, wish=Wish("mech", "light")),
                "approved": ask_for_unit(cast.player.call(), force=force, wish=Wish("mech", "light"), own_dice=True),
                "found": ask_for_unit(cast.player.call(), force=force, wish=Wish("mech", "light", own_book=True)),
                "troops": ask_for_unit(cast.player.call(), force=force, wish=Wish("battle_armor")),
                "gun": ask_for_equipment(cast.player.call(), force=force, sought="field_gun", name="Gauss rifle"),
                "item": ask_for_equipment(cast.player.call(), force=force, sought="item", name="Null signature"),
            }
            for approval in Approval.objects.filter(force=force, status="waiting"):
                approve(cast.gm.call(6, 6), approval=approval)
            searches = {state: Search.objects.get(pk=entry.answer["id"]) for state, entry in asked.items()}
        for _ in range(self.size):
            ask_for_unit(cast.player.call(), force=force, wish=Wish("mech", "heavy"))
        play.fund(cast, force, wp=90_000)
        approvals = Approval.objects.filter(force=force)
        self.rows |= {
            "force": {"resting": force},
            "unit": {"mech": units[0], "sold": units[1], "platoon": units[5], "squad": units[6]},
            "crew": {"pilot": units[0].crew, "spare": units[1].crew, "platoon": units[5].crew},
            "search": searches,
            "approval": {"granted": approvals.first(), "waiting": approvals.last()},
            "battle": {"settled": Battle.objects.filter(force=force).last()},
        }

    def _at_war(self):
        cast, forces, battles = self.cast, self.rows["force"], self.rows["battle"]
        forces |= {state: self._force(state) for state in ("deploying", "fighting", "filed", "indebted")}
        battles["deploying"] = play.take(cast, forces["deploying"])
        for state in ("fighting", "filed"):
            battles[state] = play.engage(cast, forces[state])
        rows = {str(unit.pk): row for unit, row in _scars(forces["filed"]).items()}
        file_report(cast.player.call(), battle=battles["filed"], report=Report("us", (0,), rows))
        play.fund(cast, forces["indebted"], debt=400)

    def _unfinished(self):
        cast, forces = self.cast, self.rows["force"]
        for state in ("building", "entering", "disbanded"):
            entry = found_force(
                cast.player.call(), name=state, faction="mercenary", formation="lance", carried_over=state == "entering"
            )
            forces[state] = Force.objects.get(pk=entry.answer["id"])
        disband(cast.player.call(), force=forces["disbanded"])
        for _ in range(self.size):
            add_unit(cast.player.call(), force=forces["entering"], design=play.design(cast, play.LANCE[0]), crewed=True)
            add_crew(cast.player.call(), force=forces["entering"], kind="mech", crew_name="", gunnery=4, piloting=5)
            for state in ("planned", "rolled", "from the book"):
                entry = plan_unit(cast.player.call(), force=forces["building"], kind="vehicle", weight_class="light")
                self.rows["unit"][state] = unit = Unit.objects.get(pk=entry.answer["id"])
                if state != "planned":
                    roll_design(cast.player.call(), unit=unit, wish=Wish("vehicle", own_book=state != "rolled"))

    def _contracts(self):
        """At each stage, one in which the player's company is the weaker side and defends against the partner's."""
        cast, self.rows["contract"], self.parties = self.cast, {}, {}
        stages = ("bidding", "lists", "clauses", "battle", "filed", "settled")
        for reached, stage in enumerate(stages):
            ours = play.field_force(cast, cast.player, f"Ours, {stage}", ["Wasp WSP-1A"] * self.size)
            theirs = play.field_force(cast, cast.partner, f"Theirs, {stage}", ["Jenner JR7-D"] * self.size)
            entry = make_contract(cast.gm.call(), size="large", forces=[ours, theirs])
            contract = self.rows["contract"][stage] = Contract.objects.get(pk=entry.answer["id"])
            self.parties[stage] = ours
            self.combinations.setdefault(("contract_id", "force_id"), {})[stage] = (contract, ours)
            for step in _contract_steps(cast, contract, ours, theirs)[:reached]:
                step()
            if stage == "filed":
                self.rows["battle"]["between players"] = play.fresh(contract).battle

    def choices(self, route, parameters):
        """{states: ids} for each way to fill the route."""
        if listed := self.combinations.get(route) or self.combinations.get(parameters):
            return {(state,): [row.pk for row in rows] for state, rows in listed.items()}
        kinds = [parameter.removesuffix("_id") for parameter in parameters]
        assert set(kinds) <= set(self.rows), f"{route} needs rows for {kinds}: add them in a tests/*/world.py"
        every = product(*(self.rows[kind].items() for kind in kinds))
        return {tuple(state for state, _ in chosen): [row.pk for _, row in chosen] for chosen in every}

    def pages(self):
        """Each route under a campaign, with each kind of row that it can name: {(route, states...): address}."""
        return {
            (name, *states): reverse(name, args=[self.cast.campaign.pk, *ids])
            for name, parameters in campaign_routes()
            for states, ids in self.choices(name, parameters).items()
        }
