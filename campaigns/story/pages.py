"""The story's pages, for any `Reader`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import DateTimeField, F, OuterRef, Q, QuerySet, Subquery
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaigns.battles.models import Battle, Deployment
from campaigns.core.models import Currency, Entry, Force, Seat
from campaigns.core.pages import paged
from campaigns.core.versions import version
from campaigns.pictures.models import Picture
from campaigns.pictures.serving import picture_response
from campaigns.roster.models import Crew, Unit
from campaigns.story import history
from campaigns.story.careers import careers
from campaigns.story.chapters import chapters
from campaigns.story.plots import MOST_LINES, Clock, Plot, Subject, plot
from campaigns.story.reading import Reader

STRENGTH = "The designs' own BV, before skills and damage; an unknown BV counts 0."
READY = f"Units that could deploy: crewed, out of the shop, and neither crippled nor destroyed. {STRENGTH}"
MOST_LOSSES = 100


def _writes_for(reader: Reader) -> set[UUID]:
    """The forces whose battles the reader may write up."""
    if not (reader.member and reader.member.plays):
        return set()
    if reader.member.is_gm:
        return set(Force.objects.filter(campaign=reader.campaign).values_list("pk", flat=True))
    return set(Seat.objects.filter(member=reader.member).values_list("force", flat=True))


def timeline(reader: Reader) -> HttpResponse:
    rows = paged(reader.request, reader.past.moments[::-1], 10)
    told = {"chapters": chapters(list(rows)), "writes_for": _writes_for(reader)}
    return reader.page("story/timeline.html", tab="battles", rows=rows, **told)


def chapter(reader: Reader, battle_id: UUID) -> HttpResponse:
    found = chapters([moment for moment in reader.past.moments if moment.battle_id == battle_id])
    if found:
        return reader.page("story/chapter.html", chapter=found[0], writes_for=_writes_for(reader))
    if not reader.member:
        raise Http404
    return redirect(get_object_or_404(Battle.objects, campaign=reader.campaign, pk=battle_id).path)


def _forces(reader: Reader) -> QuerySet[Force]:
    return Force.objects.filter(campaign=reader.campaign).exclude(stage=Force.Stage.BUILDING)


def _clock(reader: Reader) -> Clock:
    return Clock([moment.entry for moment in reader.past.moments], reader.campaign.last_entry)


def _chest(reader: Reader) -> Currency:
    return Currency(reader.campaign.rules.economy.warchest_currency)


def _plots_of_all(reader: Reader, forces: list[Force]) -> list[Plot]:
    clock, unit = _clock(reader), reader.campaign.owed_in
    series = history.purses(forces) | history.kept_strengths(reader.campaign, forces)

    def each(measure: str) -> list[Subject]:
        return [
            Subject(
                force.name,
                series[force.pk, measure],
                style,
                f"{reader.root}forces/{force.pk}/",
                measure == Currency.DEBT,
                force.color,
            )
            for style, force in enumerate(forces)
        ]

    return [
        plot("Warchests", unit, "", each(_chest(reader)), clock),
        plot("Strength", "BV", READY, each(history.READY), clock),
        replace(
            plot("Debt", unit, "Only forces that have owed are drawn.", each(Currency.DEBT), clock),
            if_empty="None of these forces has ever owed anything.",
        ),
    ]


def _plots_of_one(reader: Reader, force: Force) -> list[Plot]:
    clock = _clock(reader)
    series = history.purses([force]) | history.kept_strengths(reader.campaign, [force])

    def these(*measures: tuple[str, str]) -> list[Subject]:
        return [
            Subject(name, series[force.pk, key], style, rises=key == Currency.DEBT)
            for style, (name, key) in enumerate(measures)
        ]

    money = these(("Warchest", _chest(reader)), ("Debt", Currency.DEBT))
    strength = these(("Ready to deploy", history.READY), ("Whole roster, less wrecks", history.WHOLE))
    return [
        plot("Warchest and debt", reader.campaign.owed_in, "", money, clock),
        plot("Strength", "BV", STRENGTH, strength, clock),
        *(
            plot(title, purse.label, "", these((title, purse)), clock)
            for title, purse in (("Support Points", Currency.SP), ("Cash", Currency.CBILLS))
            if purse != _chest(reader) and series[force.pk, purse].values
        ),
    ]


def _charts_page(reader: Reader, drawn: list[Force], plots: Callable[[], list[Plot]], **more: Any) -> HttpResponse:
    """The template keeps its drawings until the next entry, and calls for the figures only when it must draw."""
    flows, stamp = partial(history.flows, drawn), version(reader.campaign, Entry)
    return reader.page("story/charts.html", tab="charts", plots=plots, flows=flows, version=stamp, **more)


def charts(reader: Reader) -> HttpResponse:
    every = list(_forces(reader).order_by("stage", "created_at"))
    rows = paged(reader.request, every, MOST_LINES)
    return _charts_page(reader, list(rows), partial(_plots_of_all, reader, list(rows)), rows=rows, forces=every)


def force_charts(reader: Reader, force_id: UUID) -> HttpResponse:
    every = Force.objects.filter(campaign=reader.campaign) if reader.member else _forces(reader)
    force, forces = get_object_or_404(every, pk=force_id), _forces(reader).order_by("stage", "created_at")
    return _charts_page(reader, [force], partial(_plots_of_one, reader, force), shown=force, forces=forces)


def _crews(reader: Reader) -> QuerySet[Crew]:
    crews = Crew.objects.filter(campaign=reader.campaign).exclude(force__stage=Force.Stage.BUILDING)
    return crews.select_related("force")


def pilots(reader: Reader) -> HttpResponse:
    served = _crews(reader).exclude(status=Crew.Status.GONE, battles=0, kills=0)
    rows = paged(reader.request, served.order_by("-kills", "-battles", "created_at"), 25)
    found = careers(list(rows), reader.past.moments)
    return reader.page("story/pilots.html", tab="pilots", rows=rows, careers=found)


def pilot(reader: Reader, crew_id: UUID) -> HttpResponse:
    """For the public. Members have the crew's own page, which holds the same career."""
    crew = get_object_or_404(_crews(reader), pk=crew_id)
    return reader.page("story/pilot.html", crew=crew, unit=Unit.objects.filter(crew=crew).first())


def picture(reader: Reader, picture_id: UUID) -> HttpResponse:
    """For the public: only those that the story shows."""
    settled = Battle.objects.filter(campaign=reader.campaign, status=Battle.Status.SETTLED)
    shown = Picture.objects.filter(Q(about__in=settled.values("pk")) | Q(about__in=_crews(reader).values("pk")))
    return picture_response(get_object_or_404(shown, pk=picture_id), small="small" in reader.request.GET)


def memorial(reader: Reader) -> HttpResponse:
    last = Deployment.objects.filter(battle__status=Battle.Status.SETTLED).order_by("-created_at")
    dead = _crews(reader).filter(status=Crew.Status.DEAD)
    dead = dead.alias(last=Subquery(last.filter(crew=OuterRef("pk")).values("created_at")[:1], DateTimeField()))
    rows = paged(reader.request, dead.order_by(F("last").desc(nulls_last=True), "created_at"), 24)
    left = last.filter(campaign=reader.campaign, unit__status=Unit.Status.LOST, unit_lost=True)
    machines = list(left.values("unit_name", "unit__force__name", "battle", "battle__name")[: MOST_LOSSES + 1])
    return reader.page(
        "story/memorial.html",
        tab="memorial",
        rows=rows,
        careers=careers(list(rows), reader.past.moments),
        machines=machines[:MOST_LOSSES],
        more_machines=len(machines) > MOST_LOSSES,
    )
