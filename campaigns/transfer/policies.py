"""For every model, whether an export carries it. A test fails for a model, or a JSON column, that is missing here."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from django.apps import apps
from django.db import models

from campaigns.battles.engagement import ENGAGEMENTS
from campaigns.battles.models import Battle, Deployment, Draft
from campaigns.catalogue.models import AssignmentTable, Design, Filing, Import, RenameList
from campaigns.contracts.models import Bye, Contract, Envelope, Party, Standing
from campaigns.core import models as core
from campaigns.core.insignia import COLORS, EMBLEMS
from campaigns.core.rule_sets import OPTIONAL
from campaigns.imports.models import Upload
from campaigns.market.models import RollStock, Search
from campaigns.opposition.models import Muster, NpcUnit
from campaigns.roster.models import Crew, Gear, Unit
from campaigns.squads.models import Deed, Fielded, Firefight, ReportedLosses, Soldier, Squad
from campaigns.story.models import Award, PublicLink, WriteUp
from campaigns.strategic.models import Encounter, PastTurn, StrategicGame, TypedCosts
from campaigns.tracker.models import Game, Tap
from campaigns.tracks.models import Opening, Purchase, Track
from campaigns.transfer import json_fields as held
from campaigns.transfer.json_fields import FIGURES, PLACE, WORKING, house_rules
from campaigns.transfer.models import Claim, PastStrength
from campaigns.transfer.shapes import ID, SMALL, Check, Shape, check_of, coded, either, mapping, or_blank
from rules.chaos.opposition import MIXES, WEIGHTS
from rules.chaos.training import SKILLS
from rules.factions import FACTIONS
from rules.fortune.contracts import Mission, Side, Size
from rules.strategic import state
from rules.strategic.costs import Profile, Sheet
from rules.units import Damage, Formation, Kind, Quirk, Rating, WeightClass


@dataclass
class Policy:
    """`via` leads from a row to its campaign. `withheld` are columns that stay behind, and `shapes` narrows the rest.
    `fits` checks a row's columns against each other. Rows that a reader may not see are taken out in `sight`."""

    model: Any
    shapes: Mapping[str, Shape] = field(default_factory=dict)
    withheld: tuple[str, ...] = ()
    via: str = "campaign"
    carried: bool = True
    fits: Callable[[Any], bool] = lambda row: True

    @property
    def name(self) -> str:
        return str(self.model._meta.model_name)

    @cached_property
    def columns(self) -> dict[str, models.Field]:
        """A serial id only orders its rows, which the file's own order does."""
        return {
            each.name: each
            for each in self.model._meta.concrete_fields
            if each.name not in ("campaign", *self.withheld) and not isinstance(each, models.AutoField)
        }

    @cached_property
    def checks(self) -> dict[str, Check]:
        return {name: check_of(shape) for name, shape in self.shapes.items()}

    def rows_of(self, campaign: core.Campaign) -> models.QuerySet[Any]:
        """Retired ones too."""
        rows: models.QuerySet[Any] = self.model._base_manager.filter(**{self.via: campaign.pk})
        return rows


def _stays(model: type[models.Model], via: str = "campaign") -> Policy:
    return Policy(model, via=via, carried=False)


_TEXTS = [str]
_NAMED = {"name": re.compile(r"[^\r\n]*\S[^\r\n]*")}
_STORED = {"state": held.GAME, "pieces": held.GAME["pieces?"]}
_SKILL = either(None, range(100))

_POLICIES = (
    Policy(
        core.Campaign,
        {"economy": {"chaos", "fortune"}, "rule_sets": [set(OPTIONAL)], "house_rules": house_rules}
        | {"year": range(1, 10_000), **_NAMED},
        withheld=("counter", "last_entry", "wake_at", "noticed_entry", "news", "archived_at"),
        via="pk",
    ),
    Policy(core.Member, _NAMED, withheld=("user",)),
    Policy(
        core.Force,
        {"faction": set(FACTIONS), "formation": Formation, "color": set(COLORS), "emblem": set(EMBLEMS), **_NAMED},
    ),
    Policy(core.Seat),
    Policy(
        core.Approval,
        {"kind": set(held.PAYLOADS), "payload": held.PAYLOAD, "awaited": [ID], "workings": [WORKING], "notes": _TEXTS},
        fits=lambda row: held.payload_fits(row.kind, row.payload),
    ),
    Policy(
        core.Entry,
        {"notes": _TEXTS, "workings": [WORKING]},
        withheld=("user", "key", "fingerprint", "page", "answer", "changes", "schema"),
    ),
    Policy(core.Touch, withheld=("changed",), via="entry__campaign"),
    Policy(core.Line),
    Policy(core.Roll, {"faces": held.FACES}, via="entry__campaign"),
    *map(_stays, (core.Invitation, core.Webhook, core.Letter, Upload, PublicLink, Claim)),
    _stays(core.Notice, "member__campaign"),
    _stays(core.NoMail, "member__campaign"),
    Policy(Import),
    Policy(Design, {**FIGURES, "build": held.BUILD, "weight_class": or_blank(WeightClass), "key": held.KEY}),
    Policy(RenameList, {"pairs": [(str, str)]}),
    Policy(AssignmentTable, {**PLACE, "key": held.KEY, "entries": [(str, range(1, 2**53))], "references": _TEXTS}),
    Policy(Filing, {**PLACE, "table_key": held.KEY}),
    Policy(
        Crew,
        {"kind": Kind, "gunnery": _SKILL, "piloting": _SKILL, "raised": [set(SKILLS)]}
        | {"abilities": _TEXTS, "specializations": _TEXTS},
    ),
    Policy(Unit, {**FIGURES, "damage": Damage, "quirk": or_blank(Quirk), "spent_ammo": held.AMMO}),
    Policy(Gear),
    Policy(Battle, {"workings": [WORKING], "report": held.REPORT}, fits=lambda row: row.engagement in ENGAGEMENTS),
    Policy(Deployment),
    Policy(Draft, {"values": mapping(str, str)}, via="battle__campaign"),
    Policy(Muster, {"rating": Rating, "mix": set(MIXES), "weight": set(WEIGHTS), "missing": _TEXTS}),
    Policy(NpcUnit, {**FIGURES, "gunnery": _SKILL, "piloting": _SKILL, "origin": _TEXTS}),
    Policy(Game, {"objectives": _TEXTS}),
    Policy(Tap, {"effects": [held.EFFECT], "rolls": [held.TAP_ROLL], "workings": [WORKING]}, withheld=("key",)),
    Policy(RollStock),
    Policy(Search, {**FIGURES, **PLACE, "working": WORKING}),
    Policy(Track, {**held.TRACK, "next_ids": [ID]}),
    Policy(Opening),
    Policy(Purchase, {"terms": held.TERMS, "chosen": [SMALL]}),
    Policy(Contract, {"size": Size, "mission": Mission, "house_rules": house_rules, "workings": [WORKING]}),
    Policy(
        Party,
        {"side": or_blank(Side), "bv": WORKING, "budget": WORKING, "support": [held.LISTED], "statement": [WORKING]}
        | {"seals": mapping(held.CLAUSE, str), "opened": [held.CLAUSE]},
    ),
    Policy(
        Envelope,
        {"units": [held.LISTED], "clauses": mapping(held.CLAUSE, SMALL), "choices": held.CHOICES}
        | {"hexes": mapping(held.CLAUSE, str)},
    ),
    Policy(Standing),
    Policy(Bye),
    Policy(
        StrategicGame, {**_STORED, "raised": [{0, 1}], "levies": [ID], "house_rules": house_rules, "spoiled": [int]}
    ),
    Policy(PastTurn, _STORED),
    Policy(Encounter, {"fight": coded(state.Fight), "aim": or_blank(state.Aim), "units": [(ID, str)]}),
    Policy(TypedCosts, {"sheet": coded(Sheet), "profile": coded(Profile)}),
    Policy(Squad),
    Policy(Soldier, {"loadout": held.KIT}),
    Policy(Firefight),
    Policy(Fielded, {"soldiers": [{"id": ID, "name": str, "kit": held.KIT}]}),
    Policy(
        Deed,
        {"involved": [ID], "after": mapping(ID, held.SOLDIER_STATE), "details": held.DEED_DETAILS},
        withheld=("key", "fingerprint"),
    ),
    Policy(ReportedLosses, via="side__campaign"),
    Policy(WriteUp),
    Policy(Award),
    Policy(PastStrength, via="force__campaign"),
)
POLICIES = {policy.model: policy for policy in _POLICIES}
CARRIED = [policy for policy in _POLICIES if policy.carried]


def undeclared() -> list[str]:
    """The models, and the JSON columns of carried ones, that nobody has decided on."""
    missing = [model.__name__ for model in apps.get_app_config("campaigns").get_models() if model not in POLICIES]
    return missing + [
        f"{policy.model.__name__}.{name}"
        for policy in CARRIED
        for name, column in policy.columns.items()
        if isinstance(column, models.JSONField) and name not in policy.shapes
    ]
