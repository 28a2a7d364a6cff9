"""The audit finds each kind of fault that is put into the database behind the journal's back."""

from uuid import uuid4

import pytest
from django.core.management import execute_from_command_line
from django.db import transaction
from django.db.models import F

from campaigns.battles.models import Battle, Deployment
from campaigns.core.audit import faults_in
from campaigns.core.force_actions import found_force
from campaigns.core.models import Approval, Campaign, Entry, Force, Line, Member, Seat
from campaigns.core.undo import undo
from campaigns.market.searches import ask_for_equipment
from campaigns.roster.models import Crew, Unit
from campaigns.tracks.models import Purchase, Track
from tests import play
from tests.cast import Cast
from tests.core.clients import buy_sp


def wolfmen():
    return Force.objects.filter(name="Wolfmen")


def griffin():
    return Unit.objects.filter(name__startswith="Griffin")


FAULTS = {
    "Wolfmen holds 1 C-bills, but its ledger sums to 0": lambda: wolfmen().update(cbills=1),
    "half CP, but the ledger sums to": lambda: Seat.objects.update(cp=1),
    "but the ledger to there sums to": lambda: Line.objects.update(balance=F("balance") + 1),
    "An undo does not exactly reverse": lambda: Entry.objects.update(undone_by=None),
    "The journal jumps to entry": lambda: Entry.objects.filter(number=2).update(number=1000),
    "and should hold": lambda: Campaign.objects.update(last_entry=F("last_entry") + 1),
    "differs from the journal in nickname": lambda: griffin().update(nickname="Forged"),
    "The campaign Test campaign differs from the journal in year": lambda: Campaign.objects.update(year=3025),
    "is in no journal entry": lambda: Track.objects.bulk_create(
        [Track(id=uuid4(), campaign=Campaign.objects.get(), name="Forged", cost=0)]
    ),
    "belongs to a force that was undone": lambda: wolfmen().update(retired=True),
    "has a crew that cannot serve in it": lambda: Crew.objects.update(kind="vehicle"),
    "do not add up": lambda: griffin().update(kind="infantry", troopers=21, casualties=21),
    "was accepted without a design": lambda: griffin().update(awaits="roll"),
    "serves with 6 wounds": lambda: Crew.objects.update(wounds=6),
    "not those that the units cost": lambda: griffin().update(cp_halves=2),
    "holds WP while it owes": lambda: wolfmen().update(debt=1),
    "disagree on whether it is deployed": lambda: wolfmen().update(in_battle=""),
    "is out of step with its battle.": lambda: Deployment.objects.update(open=False),
    "is deployed, but could not be": lambda: griffin().update(damage="destroyed"),
    "is out of step with its battle or its track": lambda: Battle.objects.update(status="settled"),
    "is a second track running on debt": lambda: Purchase.objects.update(funding="debt"),
    "The campaign has no GM": lambda: Member.objects.update(role="player"),
    "not those in the GM's queue": lambda: Approval.objects.update(status="declined"),
}


def test_each_kind_of_fault_is_found(game, force):
    undo(game.player.call(), entry_id=buy_sp(game.player, force).pk)
    play.fight(game, force)
    play.engage(game, force)
    rivals = play.field_force(game, game.rival, "Rivals", play.LANCE[:1])
    ask_for_equipment(game.rival.call(), force=rivals, sought="item", name="Laser AMS")
    assert faults_in(game.campaign) == []
    missed = []
    for words, corrupt in FAULTS.items():
        with transaction.atomic():
            corrupt()
            if not any(words in fault for fault in faults_in(game.campaign)):
                missed.append(words)
            transaction.set_rollback(True)
    assert missed == []


@pytest.mark.django_db(transaction=True)
def test_the_command_exits_with_1_on_a_fault(capsys, monkeypatch):
    # The tests' database has no record of migrations.
    monkeypatch.setattr("campaigns.management.commands.audit.prepare", lambda create: None)
    found_force(Cast().player.call(), name="Wolfmen", faction="mercenary", formation="lance")
    execute_from_command_line(["warchest", "audit"])
    assert capsys.readouterr().out == "The books balance in 1 campaign.\n"
    wolfmen().update(wp=999)
    with pytest.raises(SystemExit) as stopped:
        execute_from_command_line(["warchest", "audit"])
    assert stopped.value.code == 1
    assert capsys.readouterr().out == "Test campaign: Wolfmen holds 999 WP, but its ledger sums to 1000.\n"
