"""Each quick path gives what Django's own would."""

import re
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from uuid import uuid4

import pytest
from django import forms
from django.db import connection
from django.db.models import Model
from django.forms.renderers import DjangoTemplates
from django.test.utils import CaptureQueriesContext
from django.urls import NoReverseMatch, reverse
from django.utils.safestring import mark_safe

from campaigns.core.addresses import address
from campaigns.core.force_actions import found_force
from campaigns.core.models import Force, Member, Role, Row, Seat
from campaigns.core.prepared import Text, prepared, rows_where
from campaigns.core.snapshots import journaled_models
from campaigns.core.together import read_together, wanted
from campaigns.core.widgets import Renderer
from tests import play
from tests.cast import Cast

NASTY = "\"><b onclick='x'>&amp; Ü"


class Everything(forms.Form):
    text = forms.CharField(widget=forms.TextInput(attrs={"title": NASTY, "on": True, "off": False, "size": 0}))
    whole = forms.IntegerField(min_value=-1, required=False)
    hidden = forms.CharField(widget=forms.HiddenInput)
    tick = forms.BooleanField(disabled=True, initial=True)
    one = forms.ChoiceField(
        choices=[(None, ""), (NASTY, NASTY), (1, Decimal("1.5")), (NASTY + "!", [(2, mark_safe("&lt;")), (3, 3000)])]
    )
    many = forms.MultipleChoiceField(choices=Role.choices)


@pytest.mark.parametrize("data", [None, {}, dict.fromkeys(Everything.base_fields, NASTY) | {"many": ["gm", "player"]}])
def test_widgets_are_written_as_djangos_templates_write_them(data):
    def written(renderer):
        return [re.sub(r"\n\s*", "", f"{field}{field.errors}") for field in Everything(data, renderer=renderer)]

    assert written(Renderer()) == written(DjangoTemplates())


def test_an_address_is_what_reverse_gives():
    ids = [uuid4(), uuid4()]
    assert address("force", *ids) == address("force", *map(str, ids)) == reverse("force", args=ids)
    with pytest.raises(NoReverseMatch):
        address("force", ids[0], None)


def test_a_prepared_query_is_built_once_and_read_afresh(cast):
    built = []

    @prepared
    def names(campaign_id, user_id):
        built.append(1)
        return Member.objects.filter(user=user_id, campaign=campaign_id).values_list("name", flat=True)

    members = list(Member.objects.filter(campaign=cast.campaign))
    assert len(members) > 1
    assert [names(each.campaign_id, each.user_id) for each in members] == [[each.name] for each in members]
    assert names(uuid4(), members[0].user_id) == []
    assert built == [1]
    first, again = (rows_where(Member, pk=members[0].pk)[0] for _ in range(2))
    assert first == again
    assert first is not again


@pytest.mark.parametrize("equal", [{"role": Role.GM}, {"role": "player"}, {"removed_at": None}, {"present": False}])
def test_rows_where_filters_as_django_does(cast, equal):
    expected = list(Member.objects.filter(campaign=cast.campaign, **equal))
    assert rows_where(Member, campaign=cast.campaign.pk, **equal) == expected


def test_one_prepared_query_serves_every_text(cast):
    built = []

    @prepared
    def roles(name):
        built.append(1)
        return Member.objects.filter(name=name).values_list("role", flat=True)

    names = (cast.gm.member.name, cast.player.member.name, NASTY + "%s")
    assert ([roles(Text(name)) for name in names], built) == ([["gm"], ["player"], []], [1])


def test_a_prepared_query_runs_on_the_connection_of_its_own_thread(db):
    def elsewhere():
        try:
            return rows_where(Member, pk=uuid4()), connection.connection is not None
        finally:
            connection.close()

    rows_where(Member, pk=uuid4())
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(elsewhere).result() == ([], True)


def test_rows_read_together_are_those_that_django_reads_table_by_table(world):
    def held(rows):
        return {row.pk: {name: repr(value) for name, value in vars(row).items() if name != "_state"} for row in rows}

    campaign, models = world.cast.campaign, [model for model in journaled_models() if issubclass(model, Row)]
    expected = [held(model._base_manager.filter(campaign=campaign)) for model in models]
    assert sum(map(bool, expected)) > 25
    for order in (1, -1):
        with CaptureQueriesContext(connection) as made:
            found = read_together(campaign.pk, *(wanted(model, retired_too=True) for model in models[::order]))
        assert (len(made), [held(rows) for rows in found]) == (1, expected[::order])


def test_each_part_of_a_joint_read_keeps_to_its_own_campaign_and_filter(game, force):
    Cast(prefix="other-")
    play.take_back(game.gm, found_force(game.gm.call(), name="Undone", faction="mercenary", formation="lance"))
    roles = [Role.GM, Role.SPECTATOR]
    parts = wanted(Member, role=roles, present=True), wanted(Seat, force=force), wanted(Seat, force=[]), wanted(Force)
    assert read_together(game.campaign.pk, *parts) == [
        list(Member.objects.filter(campaign=game.campaign, role__in=roles)),
        list(force.seats.all()),
        [],
        [force],
    ]


def test_a_loaded_row_is_what_django_would_make(cast):
    names = [field.attname for field in Member._meta.concrete_fields]
    values = Member.objects.values_list(*names)[0]
    ours, djangos = Member.from_db("default", names, values), Model.from_db.__func__(Member, "default", names, values)
    for name in ("adding", "db", "fields_cache"):
        assert getattr(ours._state, name) == getattr(djangos._state, name)
    assert vars(ours) | {"_state": None} == vars(djangos) | {"_state": None}
    partial = Member.objects.only("role").get(pk=ours.pk)
    assert "name" in partial.get_deferred_fields()
    assert partial.name == ours.name


def test_the_benchmarks_bare_page_is_not_served(client, db):
    assert client.get("/bare/").status_code == 404
