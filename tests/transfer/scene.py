"""A small campaign with no secrets, and a row in every table that an export carries."""

from datetime import date
from decimal import Decimal

from campaigns.atlas.actions import move_force, pin_world
from campaigns.atlas.models import World
from campaigns.battles.report import UnitReport, Victim
from campaigns.catalogue.actions import file_table, type_in_design
from campaigns.catalogue.imported_tables import tables_of
from campaigns.contracts.making import pair_league_night
from campaigns.contracts.models import Contract
from campaigns.core.approvals import approve
from campaigns.core.force_actions import edit_force, found_force
from campaigns.core.house_rules import set_house_rules
from campaigns.core.member_actions import remove_member
from campaigns.core.undo import undo
from campaigns.deals.offers import offer_unit
from campaigns.formats.filing import Place
from campaigns.formats.listed import Listed
from campaigns.market.models import Search
from campaigns.market.purchases import buy_item
from campaigns.market.searches import ask_for_equipment, ask_for_unit
from campaigns.news.actions import announce
from campaigns.nights.actions import answer_night
from campaigns.nights.models import Night
from campaigns.opposition.commanders import name_commander
from campaigns.pictures.actions import set_emblem
from campaigns.roster.lances.actions import form_lance
from campaigns.roster.wishes import Wish
from campaigns.squads.models import Soldier
from campaigns.story import actions as story
from campaigns.story.dating import set_date
from campaigns.strategic import actions as moves
from campaigns.strategic.making import type_costs
from campaigns.tracker.actions import set_up_game
from campaigns.tracker.models import Game
from campaigns.tracks.shared_rules import write_rule
from campaigns.tracks.versus.actions import challenge
from campaigns.tracks.versus.sealing import seal_deployment
from rules.units import Kind
from tests import play
from tests.catalogue.files import LIGHTS, for_campaign, mtf, rat
from tests.contracts.deal import Deal, company
from tests.miniatures.shelves import keep
from tests.opposition.sides import generate, jackals, npcs
from tests.pictures.images import encoded
from tests.squads.fights import form, shoot, start
from tests.strategic.war import RADIO, War
from tests.tracker.phones import Phone

WASP = ["Wasp WSP-1A"]


def _catalogue(cast):
    for_campaign(cast, mtf(), rat("ComStar Light B 'Mech", [*LIGHTS[:10], "Badger BGR-1"]), b"Badger B-0|Badger BGR-1")
    file_table(cast.gm.call(), table_id=tables_of(cast.campaign).get().pk, place=Place("comstar", "a", "mech", "light"))
    type_in_design(cast.player.call(), unit=Listed("Ō'Mole", "M-1", Kind.MECH, Decimal(55), bv=1200))
    type_costs(cast.gm.call(), design=play.design(cast, "Ō'Mole M-1"), profile=RADIO)


def _a_track_and_the_market(cast, force):
    wolverine = play.unit(force, "Wolverine")
    battle = play.engage(cast, force, [wolverine], name="Dawn raid")
    generate(cast.gm, battle, reveal=True, enemy=jackals(cast))
    name_commander(cast.gm.call(), battle=battle, member=cast.rival.member)
    foe = npcs(cast, battle)[0]
    rows = {wolverine: UnitReport(damage="heavy", kills=1, ammo={"introductory": "1"})}
    play.settle(cast, battle, rows, met=[0], holder="us", victims=(Victim(str(foe.pk), foe.name, str(wolverine.pk)),))
    story.write_up(cast.player.call(), battle=battle, text=f"We *held*. [The battle]({battle.path})")
    story.bestow(cast.gm.call(), crew=wolverine.crew, title="Star of the Dawn")
    asked = ask_for_equipment(cast.player.call(), force=force, sought="item", name="Null signature")
    approve(cast.gm.call(6, 6), approval=play.waiting(force))
    buy_item(cast.player.call(), search=Search.objects.get(pk=asked.answer["id"]))


def _a_battle_under_way(cast, force):
    battle = play.engage(cast, force, name="The gate")
    ours = form(cast.player, "Ours", "rifle", play.unit(force, "Foot"))
    theirs = form(cast.gm, "Theirs", "armored")
    gunner, rifleman = (Soldier.objects.filter(squad=squad).first() for squad in (theirs, ours))
    shoot(cast.gm, start(cast.gm, ours, theirs), gunner, "gatling", rifleman, "50 0 9 9 99")
    phone = Phone(cast.player, battle)
    phone.hit(phone.card("Wolverine").key, "body")
    phone.back()
    phone.tap("damage_die", card=phone.add("Locust"))


def _a_contract(cast):
    hawks, owls = company(cast, cast.rival, "Hawks", WASP), company(cast, cast.partner, "Owls", ["Jenner JR7-D"])
    resting = company(cast, cast.gm, "Larks", WASP)
    pair_league_night(cast.gm.call(), forces=[hawks.force, owls.force, resting.force], size="small")
    answer_night(cast.rival.call(), night=Night.objects.get(campaign=cast.campaign), answer="yes")
    announce(cast.gm.call(), text="The league opens.")
    deal = Deal.__new__(Deal)
    deal.cast, deal.pk = cast, (contract := Contract.objects.get(campaign=cast.campaign)).pk
    deal.companies = [each for each in (hawks, owls, resting) if contract.parties.filter(force=each.force)]
    deal.reach("clauses", bid=1000)
    for each in deal.companies:
        deal.sign(each, {"recon": 1})
    deal.settle()
    return hawks.force


def _a_strategic_game(cast):
    war = War(cast).begin(WASP, WASP)
    war.orders(0, "alpha main"), war.orders(1, "alpha main")
    war.open("alpha")
    war.fight("us")
    war.play_out()
    war.do(0, moves.end_turn), war.do(1, moves.end_turn)
    war.do(1, moves.concede_game)


def _force_against_force(cast):
    ours, theirs = play.field_force(cast, cast.player, "Stoats", WASP), play.field_force(cast, cast.rival, "Mink", WASP)
    challenge(cast.gm.call(), force=theirs, battle=(battle := play.take(cast, ours)))
    for person, force in ((cast.player, ours), (cast.rival, theirs)):
        seal_deployment(person.call(), battle=battle, force=force, units=list(force.units.all()))
    play.settle(cast, play.fresh(battle))
    return ours, theirs


def _the_club(cast, force, other):
    units = list(force.units.all())
    form_lance(cast.player.call(), force=force, name="First", units=units, leader=units[0].crew)
    offer_unit(cast.player.call(), unit=units[0], to=other, price=5)
    set_emblem(cast.player.call(), force=force, picture=encoded())
    pin_world(cast.gm.call(), name="Sian", across=1, down=2, holder=force)
    move_force(cast.player.call(), force=force, world=World.objects.get(campaign=cast.campaign))
    set_date(cast.gm.call(), day=date(3068, 2, 29), track_days=7, contract_days=60)
    write_rule(cast.gm.call(), name="Night", text="Attacks take **+1** to hit.")
    keep(cast.player, "2 Atlas")


def play_scene(cast):
    set_house_rules(cast.gm.call(), figures={"market.sp": "80"})
    _catalogue(cast)
    force = play.field_force(cast, cast.player, units=["Wolverine WVR-6R", "Foot Platoon (Rifle)"], wp=90_000)
    play.share(cast, force)
    edit_force(cast.player.call(), force=force, name="Wolfmen", formation="lance", notes="<b>Ō'Brien & Söhne</b>")
    _a_track_and_the_market(cast, force)
    _a_battle_under_way(cast, force)
    hawks = _a_contract(cast)
    play.open_track(cast.gm.call(), force=hawks, track=play.track(cast, opening=False, leads_to=[play.track(cast)]))
    play.fund(cast, hawks, wp=9000)
    ask_for_unit(cast.rival.call(), force=hawks, wish=Wish("mech", "light"))
    _a_strategic_game(cast)
    _the_club(cast, *_force_against_force(cast))
    made = set_up_game(cast.player.call(), name="Pickup", first_side="Blue", second_side="Red", objectives=["Win"])
    Phone(cast.player, Game.objects.get(pk=made.answer["id"])).add("Atlas")
    mistake = found_force(cast.rival.call(), name="A mistake", faction="mercenary", formation="lance")
    undo(cast.rival.call(), entry_id=mistake.pk)
    leaver = cast.admit("leaver", "player")
    remove_member(leaver.call(), member=leaver.member)
