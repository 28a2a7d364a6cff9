"""Forms for the time between battles."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django import forms

from campaigns.core.fields import LineField, ProseField, RowField, RowsField, WholeField
from campaigns.core.forms import ActionForm, DiceForm
from campaigns.core.models import Campaign, Force, Member
from campaigns.roster.actions import may_set_quirk
from campaigns.roster.forms.shared import add_bonus, add_owner, checkboxes, design_field, radio
from campaigns.roster.models import Crew, Gear, Unit
from campaigns.roster.next_actions import NextActions
from campaigns.roster.repairs import Job, count_field
from campaigns.roster.selectors import Roster, may_handle
from rules.chaos import infantry, repairs, training
from rules.chaos.money import Money
from rules.chaos.repairs import Refit
from rules.names import choices, name_of
from rules.ruleset import Ruleset
from rules.units import Kind, Motive, Quirk
from rules.working import number


class ConvertForm(ActionForm):
    way = radio(
        "Convert",
        [
            (f"{source}-{target}", f"{name_of(source)} to {name_of(target)}")
            for source, target in (
                (Money.WP, Money.SP),
                (Money.SP, Money.WP),
                (Money.SP, Money.CBILLS),
                (Money.CBILLS, Money.SP),
            )
        ],
        initial="wp-sp",
    )
    amount = WholeField(label="Amount", min_value=1)

    def arguments(self) -> dict[str, Any]:
        source, target = self.cleaned_data["way"].split("-")
        return {"amount": self.cleaned_data["amount"], "source": source, "target": target}


@dataclass(frozen=True)
class JobRow:
    job: Job
    ticked: bool
    count: forms.BoundField | None


class RepairsForm(ActionForm):
    jobs = checkboxes(
        "Work", error_messages={"invalid_choice": "Some of that work is no longer needed. Check the list again."}
    )

    def __init__(self, data: Any, jobs: list[Job], ticked: Sequence[str] = ()) -> None:
        usual = [job.key for job in jobs if (job.key in ticked if ticked else job.usual)]
        super().__init__(data, initial={"jobs": usual})
        self.offered = jobs
        self.set_choices("jobs", ((job.key, job.label) for job in jobs))
        for job in jobs:
            if job.count > 1:
                label = f"How many {'wounds' if isinstance(job.subject, Crew) else 'troopers'}"
                self.fields[count_field(job.key)] = WholeField(
                    label=label, min_value=1, max_value=job.count, initial=job.count
                )

    def matters(self, name: str) -> bool:
        return name == "jobs" or name in map(count_field, self["jobs"].value() or ())

    def rows(self) -> list[JobRow]:
        ticked = set(self["jobs"].value() or ())
        return [
            JobRow(job, job.key in ticked, self[count_field(job.key)] if job.count > 1 else None)
            for job in self.offered
        ]

    def arguments(self) -> dict[str, Any]:
        return {"orders": {key: self.cleaned_data.get(count_field(key)) for key in self.cleaned_data["jobs"]}}


class RebuildForm(DiceForm):
    def __init__(self, data: Any, campaign: Campaign, unit: Unit) -> None:
        super().__init__(data)
        self.fields["troopers"] = WholeField(
            label="Troopers to hire", min_value=1, max_value=unit.troopers, initial=unit.casualties
        )
        add_bonus(self, campaign)


class RefitForm(ActionForm):
    refit = radio("Class", [], rows=True)

    def __init__(self, data: Any, campaign: Campaign, unit: Unit) -> None:
        super().__init__(data, initial={"refit": "" if unit.built else Refit.OMNI if unit.omni else Refit.AB})
        rules = campaign.rules
        meanings = {
            Refit.OMNI: "Omni: another configuration of the same chassis",
            Refit.AB: "A/B: swap weapons for others no bulkier, or move them",
            Refit.CD: "C/D: armor, ammunition, bulkier or new equipment, heat sinks, engine rating",
            Refit.EF: "E/F: anything, such as CASE, engine type, gyro, cockpit, myomer or structure",
        }
        classes = [
            (refit, f"{meaning} ({rules.economy.format_price(repairs.refit_cost(rules, unit.spec, refit).sp.value)})")
            for refit, meaning in meanings.items()
            if unit.omni or refit != Refit.OMNI
        ]
        self.set_choices("refit", [*[("", "Work it out from the two designs")] * bool(unit.built), *classes])
        self.fields["refit"].required = not unit.built
        stores = list(Gear.objects.filter(force=unit.force_id, unit=None))
        design_field(self, campaign, kind=unit.kind, label="The design that it becomes", required=not stores)
        if stores:
            self.fields["gear"] = RowsField(label="Install from stores", required=False)
            self.offer("gear", stores)
        self.order_fields(["design", "gear"])


class InfantryRefitForm(ActionForm):
    equipment = LineField(
        label="New equipment",
        help_text="Such as “Laser rifles and flak armor”. Faction armor kits, and armor whose last availability code "
        "is D, E or F, count as Advanced: look for those on the market.",
    )

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        design_field(
            self, campaign, kind=Kind.INFANTRY, label="The design that it becomes, if it is listed", required=False
        )


class FieldGunForm(ActionForm):
    weapon = LineField(label="Weapon", help_text="Such as “AC/5”. Each comes with a ton of ammunition.")
    guns = WholeField(label="How many", min_value=1, max_value=50, initial=1)
    cbills_each = WholeField(label="C-bills each", min_value=1, max_value=10**9)


def _price(rules: Ruleset, course: training.Course) -> str:
    return f"{number(course.xp.value)} XP, {rules.economy.format_price(course.sp.value)}"


def _priced(rules: Ruleset, name: str, course: training.Course) -> str:
    return f"{name} ({_price(rules, course)})"


class TrainForm(ActionForm):
    improve = checkboxes("Skills", help_text="Each can rise one step between two tracks.")
    edge = WholeField(label="Edge points", max_value=99, required=False)
    abilities = checkboxes("Abilities")

    def __init__(self, data: Any, rules: Ruleset, crew: Crew) -> None:
        super().__init__(data)
        second = "Anti-'Mech" if crew.troops else "Piloting"
        skills = (("gunnery", "Gunnery", crew.gunnery), ("piloting", second, crew.piloting))
        steps = (
            (key, f"{name} {level} → {level - 1}", training.skill_step(rules, name, level))
            for key, name, level in skills
            if level
        )
        self.set_choices("improve", ((key, _priced(rules, label, course)) for key, label, course in steps))
        if crew.kind not in training.MAY_HAVE_ABILITIES:
            self.drop("abilities", "edge")
            return
        unlearned = sorted(key for key in rules.table("cp.ability") if key not in crew.abilities)
        self.set_choices(
            "abilities", ((key, _priced(rules, name_of(key), training.ability_course(rules, key))) for key in unlearned)
        )
        point = _price(rules, training.edge_course(rules, 1))
        self.fields["edge"].help_text = f"{point} each. {training.EDGE_REMINDER}"

    def arguments(self) -> dict[str, Any]:
        return {**super().arguments(), "edge": self.cleaned_data.get("edge") or 0}


class SpecializeForm(ActionForm):
    specialization = radio("Specialization", [], rows=True)

    def __init__(self, data: Any, rules: Ruleset, crew: Crew, platoon: Unit | None) -> None:
        super().__init__(data)
        if platoon is None:
            return
        spec, options = platoon.spec, []
        for key, text in infantry.REMINDERS.items():
            if key not in crew.specializations and spec.motive in infantry.MOTIVES.get(key, tuple(Motive)):
                # The price is the same at any Gunnery. Whether there is room for one more is the action's to say.
                price = infantry.specialization_cost(rules, key, spec, gunnery=0, held=0)
                options.append(
                    (key, f"{name_of(key)} ({rules.economy.format_price(price.value)}): {rules.worded(text)}")
                )
        self.set_choices("specialization", options)


class AssignForm(ActionForm):
    crew = RowField(label="Crew", required=False)
    swap = forms.BooleanField(label="Swap, if they are in another unit", required=False)

    def __init__(self, data: Any, roster: Roster, unit: Unit, member: Member) -> None:
        seats = {other.crew_id: other for other in roster.everything}
        fitting = [c for c in roster.people if c.kind == unit.kind and not (c.pk in seats and seats[c.pk].provisional)]
        fitting = [crew for crew in fitting if crew.pk == unit.crew_id or may_handle(member, crew)]
        spare = NextActions(roster, member).spare_for(unit)
        super().__init__(data, initial={"crew": unit.crew_id or (spare and spare.pk)})
        self.offer(
            "crew",
            fitting,
            blank="Nobody",
            label=lambda crew: f"{crew}, {crew.skills} ({f'in {seats[crew.pk]}' if crew.pk in seats else 'spare'})",
        )


class UnitNotesForm(ActionForm):
    nickname = LineField(label="Nickname", max_length=60, required=False)
    quirk = forms.ChoiceField(
        label="Quirk", choices=[("", "None"), *choices(Quirk)], required=False, help_text="It changes repair bills."
    )
    notes = ProseField(label="Notes")

    def __init__(self, data: Any, force: Force, unit: Unit, member: Member) -> None:
        super().__init__(data, initial={"nickname": unit.nickname, "quirk": unit.quirk, "notes": unit.notes})
        if not may_set_quirk(member, force):
            self.drop("quirk")
        if unit.bv is None and not unit.awaits:
            self.fields["bv"] = WholeField(
                label="BV", min_value=1, max_value=10**6, required=False, help_text="Contracts need it."
            )
        if unit.active and not unit.provisional:
            add_owner(self, force, unit.owner_id)


class CrewNotesForm(ActionForm):
    name = LineField(label="Name")
    callsign = LineField(label="Callsign", max_length=40, required=False)
    rank = LineField(label="Rank", max_length=40, required=False, help_text="Such as Sergeant or Star Commander.")
    commander = forms.BooleanField(
        label="Commands the force", required=False, help_text="A force has one commander, so this replaces any other."
    )
    notes = ProseField(label="Notes")

    def __init__(self, data: Any, force: Force, crew: Crew) -> None:
        names = ("name", "callsign", "rank", "commander", "notes")
        super().__init__(data, initial={name: getattr(crew, name) for name in names})
        if crew.active:
            add_owner(self, force, crew.owner_id)
        else:
            self.drop("commander")
