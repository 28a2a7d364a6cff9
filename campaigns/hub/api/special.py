"""The pages whose forms live otherwise than by `core.form_pages.answer`."""

import re
from collections.abc import Collection
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.urls import resolve
from rest_framework.parsers import JSONParser, MultiPartParser
from rest_framework.response import Response

from campaigns.core.access import member_of
from campaigns.core.call import Call
from campaigns.core.pages import Undrawn
from campaigns.hub.api.exchange import Exchange, Values
from campaigns.hub.api.shapes import Saved, bill, call_at
from campaigns.imports.forces.force_form import Row
from campaigns.squads.log import earlier_deed
from campaigns.squads.tasks import DeedOut
from campaigns.tracks.pack_views import import_pack
from rules.refusal import Refusal
from rules.working import number

MOST_ROWS_SHOWN = 100


class Undo(Exchange):
    extras = {"later": "The numbers of the later entries to undo with it, apart by spaces. A GET lists them."}

    def about(self, values: Values) -> Values:
        return {"later": [{"id": each.pk, "number": each.number, "summary": each.summary} for each in values["later"]]}


class HouseRules(Exchange):
    extras = {"table": "Which table to change: a figure's `table`. For a GET, send it as `?table=`."}

    def form_in(self, reply: HttpResponse) -> Values:
        # The page falls back on its first table.
        values = super().form_in(reply)
        if self.inner.GET.get("table") not in (None, values["form"].initial["table"]):
            raise Refusal("There is no such table of rules. Each figure in `rules/` names its `table`.")
        return values


class Generator(Exchange):
    def about(self, values: Values) -> Values:
        return {"tracks": [track.terms() for track in values["drafts"]]}


class DroppedPack(Generator):
    """The page only previews the file's text, and sends that on to the import."""

    def run(self, data: QueryDict | None = None, *, form_only: bool = False) -> HttpResponse:
        if data is None:
            return super().run(QueryDict())
        self.view, self.arguments = import_pack, {"campaign_id": self.arguments["campaign_id"]}
        return super().run(data)


class Report(Exchange):
    """Its defaults are the shared draft. The page saves that with every POST; here only one that succeeds does."""

    def names(self, values: Values) -> list[str]:
        names: list[str] = values["form"].names_for(
            {row.deployment.unit_id for row in values["rows"]() if row.editable}
        )
        return names

    def carried(self, values: Values) -> Values:
        return {"seen": values["seen"]}

    def about(self, values: Values) -> Values:
        form = values["form"]
        units = {str(each.unit_id): str(each) for each in form.deployments}
        return {"units": units, "objectives": {name: goal.name for name, goal, _ in form.objectives()}}

    def _keeping(self, data: QueryDict, *, keep: bool) -> HttpResponse:
        with transaction.atomic():
            reply = self.run(data)
            transaction.set_rollback(not keep or reply.status_code >= 400 or bool(self._warning(reply)))
        return reply

    def _warning(self, reply: HttpResponse) -> str:
        return reply.values["warning"] if isinstance(reply, Undrawn) else ""

    def _look(self, *, keep: bool) -> Response:
        data = self.filled()
        data["preview"] = "1"
        return self.outcome(self._keeping(data, keep=keep), previewing=True)

    def preview(self) -> Response:
        return self._look(keep=False)

    def write(self) -> Response:
        reply = self._keeping(self.filled(), keep=True)
        return self.receipt() or self.outcome(reply, previewing=False)


class Draft(Report):
    answer = None

    def write(self) -> Response:
        return self._look(keep=True)


class Unjournaled(Exchange):
    """It succeeds by leading to another page."""

    answer = Saved
    previews = takes_word = False

    def moved_on(self, reply: HttpResponse) -> Response:
        if any(level != messages.SUCCESS for level, _ in self.said):
            raise self.led_away(reply)
        page, summary = reply["Location"], " ".join(message for _, message in self.said)
        upload = resolve(page.partition("?")[0]).kwargs.get("upload_id")
        saved = {"summary": summary or "The file is kept for a day.", "page": page, "call": call_at(page)}
        return Response(saved | ({"upload": upload} if upload else {}))


class Drop(Unjournaled):
    parsers = [JSONParser, MultiPartParser]

    def names(self, values: Values) -> list[str]:
        return ["files", "text"]


class Import(Unjournaled):
    """Designs and tables. The digest of the plan serves as its price."""

    answer = (Exchange.answer, Saved)
    previews = True

    def bill(self, values: Values) -> Values:
        plan = values["preview"]
        return bill(plan["digest"], plan["summary"], notes=[f"Read as {plan['read_as']}."])

    def about(self, values: Values) -> Values:
        return {verdict: rows[:MOST_ROWS_SHOWN] for verdict, rows in values["preview"]["rows"].items()}

    def preview(self) -> Response:
        data = self.filled()
        data["preview"] = "1"
        reply = self.run(data)
        return self.outcome(reply if isinstance(reply, Undrawn) else self.run(), previewing=True)

    def write(self) -> Response:
        data = self.filled()
        data["shown"] = self.price or ""
        reply = self.run(data)
        if self.price is None and isinstance(reply, Undrawn) and reply.values.get("warning"):
            data["shown"] = reply.values["preview"]["digest"]
            reply = self.run(data)
        return self.receipt() or self.outcome(reply, previewing=False)


def _unreadable(values: Values) -> Refusal:
    return Refusal(str(values.get("fault") or "No column names the unit. Send `mapped`, and say which does."))


class Record(Unjournaled):
    def formless(self, values: Values) -> Refusal:
        return _unreadable(values)


def _row_of_a_list(row: Row) -> Values:
    return {
        "place": row.place,
        "line": row.machine.line,
        "name": row.machine.name,
        "design": row.design and row.design.name,
        "guesses": list(row.match.guesses),
        "bar": row.bar,
        "notes": row.notes,
        "options": dict(row.options),
        "chosen": row.chosen,
    }


class ForceFile(Exchange):
    extras = {
        "sheet": "Which sheet of a workbook, from 0.",
        "mapped": "Any text, to say what the columns hold: `c0` for the first, `c1` and so on.",
        "headed": "Any text, if the first row has headings that were not recognized.",
    }

    def steering(self) -> Collection[str]:
        return [name for name in self.body if name in self.extras or re.fullmatch(r"c\d{1,3}", name)]

    def carried(self, values: Values) -> Values:
        return dict(values["sheet"].kept) if values["sheet"] else {}

    def formless(self, values: Values) -> Refusal:
        return _unreadable(values)

    def about(self, values: Values) -> Values:
        columns = values["sheet"].columns if values["sheet"] else []
        read_as = {f"c{each.place}": {"heading": each.heading, "holds": each.figure} for each in columns}
        rows = [_row_of_a_list(row) for row in values["form"].rows]
        return {"warnings": list(values["found"].warnings), "columns": read_as, "rows": rows}


class Deed(Exchange):
    """A line of a firefight's log."""

    answer = DeedOut
    previews = takes_word = False

    def carried(self, values: Values) -> Values:
        return {"was": values["was"]} if "was" in values else {}

    def receipt(self) -> Response | None:
        campaign = member_of(self.user, self.arguments["campaign_id"]).campaign
        deed = earlier_deed(Call(campaign, self.user, self.key, self.fingerprint))
        return Response(DeedOut(deed).data) if deed else None


class Attack(Deed):
    """Its odds serve as its bill."""

    previews = True

    def bill(self, values: Values) -> Values | None:
        if "odds" not in values:
            return None
        odds, typed = values["odds"], [values.get("outcome"), values.get("prompt")]
        notes = [f"{each.label} ({each.dice}): {number(each.percent)}%" for each in odds.prospects]
        return bill(values["token"], "", [odds.chance], [*notes, *map(str, filter(None, typed))], awaits_dice=True)

    def outcome(self, reply: HttpResponse, *, previewing: bool) -> Response:
        values: dict[str, Any] = reply.values if isinstance(reply, Undrawn) else {}
        # Real dice that fall short of the sequence leave a `prompt`.
        if (bar := values.get("bar") or (not previewing and values.get("prompt"))) and not values["form"].errors:
            raise Refusal(bar)
        return super().outcome(reply, previewing=previewing)
