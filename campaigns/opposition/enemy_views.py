"""The named enemies' pages."""

from collections.abc import Iterator
from functools import partial
from uuid import UUID

from django.http import HttpResponse

from campaigns.battles.views import TAG
from campaigns.core.commands import Visit, command
from campaigns.core.menu import Area, GmLink, Group, Tab
from campaigns.core.models import Member
from campaigns.core.pages import CampaignRequest, campaign_view, find, page, require_gm
from campaigns.core.tasks import Task
from campaigns.opposition import enemies, forms
from campaigns.opposition.history import histories, history_of
from campaigns.opposition.models import Muster, NamedEnemy

_task = partial(Task, priced=False, quiet=True, section="enemies")


def menu(member: Member) -> Iterator[Tab | GmLink]:
    if member.campaign.rules.economy.has_tracks:
        yield Tab(Area.MISSIONS, "Enemies", ("enemies",), ("enemies",), 90)
        yield GmLink(Group.MISSIONS, "Name an enemy", "battle", "enemy_new")


@campaign_view
def every_enemy(request: CampaignRequest) -> HttpResponse:
    named = list(NamedEnemy.objects.filter(campaign=request.campaign).order_by("disbanded", "created_at"))
    return page(request, "opposition/enemies.html", histories=histories(named), section="enemies")


@campaign_view
def one_enemy(request: CampaignRequest, enemy_id: UUID) -> HttpResponse:
    enemy = find(request, NamedEnemy, enemy_id)
    return page(request, "opposition/enemy.html", enemy=enemy, history=history_of(enemy), section="enemies")


def _enemy(visit: Visit, enemy_id: UUID) -> NamedEnemy:
    require_gm(visit)
    return find(visit, NamedEnemy, enemy_id)


@command("enemies/new/", "enemy_new", "Name an enemy", TAG, forms.EnemyForm)
def new(visit: Visit) -> Task:
    require_gm(visit)
    return _task(
        enemies.name_enemy,
        forms.EnemyForm,
        title="Name an enemy",
        intro="Choose it when you generate a track's enemy. Its survivors then return, with their damage.",
        submit="Name it",
        back=visit.campaign.url("enemies"),
        back_label="Enemies",
    )


@command(
    "sides/<uuid:muster_id>/name/", "opposition_name", "Make an opposing force a named enemy", TAG, forms.AdoptForm
)
def adopt(visit: Visit, muster_id: UUID) -> Task:
    require_gm(visit)
    muster = find(visit, Muster, muster_id)
    return _task(
        enemies.adopt_muster,
        forms.AdoptForm,
        {"muster": muster},
        title="Give this enemy a name",
        intro="Its survivors can then return in later tracks, with their damage.",
        submit="Name it",
        back=muster.path,
        back_label="Opposing force",
    )


@command("enemies/<uuid:enemy_id>/edit/", "enemy_edit", "Change a named enemy", TAG, forms.EnemyForm)
def edit(visit: Visit, enemy_id: UUID) -> Task:
    enemy = _enemy(visit, enemy_id)
    form = partial(forms.EnemyForm, enemy=enemy)
    return _task(
        enemies.edit_enemy, form, {"enemy": enemy}, edits=True, title=f"Change {enemy}", submit="Save", back=enemy
    )


@command("enemies/<uuid:enemy_id>/repair/", "enemy_repair", "Let a named enemy repair", TAG)
def repair(visit: Visit, enemy_id: UUID) -> Task:
    enemy = _enemy(visit, enemy_id)
    intro = "Every survivor is mended, and its troops are brought up to strength."
    return _task(
        enemies.repair_enemy,
        fixed={"enemy": enemy},
        back=enemy,
        title=f"Let {enemy} repair?",
        intro=intro,
        submit="Repair them",
    )
