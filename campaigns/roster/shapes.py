"""A roster as the API gives it."""

from rest_framework import serializers
from rest_framework.serializers import CharField, IntegerField, UUIDField

from campaigns.catalogue.models import Design
from campaigns.core.api.shapes import Figure, shape, texts
from campaigns.roster.models import Crew, Unit


class CrewOut(serializers.ModelSerializer):
    xp = Figure()
    abilities = texts()
    specializations = texts()

    class Meta:
        model = Crew
        fields = [
            *("id", "name", "callsign", "rank", "commander", "kind", "owner", "gunnery", "piloting", "abilities"),
            *("specializations", "edge", "xp", "wounds", "kills", "battles", "notes"),
        ]


class UnitOut(serializers.ModelSerializer):
    tons = Figure()
    awaits = CharField(help_text="`roll` or `book`, while a planned unit has no design.")
    bar_to_fielding = CharField(help_text="Why it cannot deploy, if it cannot.")

    class Meta:
        model = Unit
        fields = [
            *("id", *Design().figures(), "nickname", "crew", "owner", "provisional", "awaits", "damage", "downtime"),
            *("casualties", "damaged_suits", "spent_ammo", "quirk", "kills", "notes", "bar_to_fielding"),
            "lance",
        ]


GearOut = shape(
    "Gear",
    id=UUIDField(),
    name=CharField(),
    sort=CharField(),
    count=IntegerField(),
    unit=UUIDField(source="unit_id", allow_null=True),
)
