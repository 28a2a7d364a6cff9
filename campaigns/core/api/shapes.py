"""The answers that many calls share."""

from fractions import Fraction
from typing import Any

from django.urls import Resolver404, resolve
from rest_framework import serializers
from rest_framework.serializers import BooleanField, CharField, DictField, IntegerField, JSONField, ListField, UUIDField

from accounts.links import absolute
from campaigns.core.api_base import Problem

ROOT = "/api/v1"


def shape(name: str, base: type[serializers.Serializer] = serializers.Serializer, /, **fields: Any) -> Any:
    """A serializer. Written as a class, it could not have a field called `label`, `required` or `fields`."""
    return type(name, (base,), fields)


class Figure(serializers.FloatField):
    """A whole number stays one."""

    def to_representation(self, value: Any) -> Any:
        return int(value) if Fraction(value).denominator == 1 else float(value)


class Address(CharField):
    """A path, given with the site's address, for use outside the site."""

    def to_representation(self, value: str) -> str:
        return absolute(self.context["request"], value)


def texts(**options: Any) -> ListField:
    return ListField(child=CharField(), **options)


def ids(**options: Any) -> ListField:
    return ListField(child=UUIDField(), **options)


def call_at(page: str) -> str | None:
    """The API's twin of a page, if it has one."""
    try:
        resolve(ROOT + page.partition("?")[0].partition("#")[0])
    except Resolver404:
        return None
    return ROOT + page.partition("#")[0]


def call_field() -> CharField:
    return CharField(allow_null=True, help_text="The call that stands for `page`, if there is one.")


Step = shape("SumStep", label=CharField(), amount=Figure(allow_null=True), mark=CharField(allow_null=True))
Working = shape("Sum", title=CharField(), unit=CharField(), value=Figure(), steps=Step(many=True))
Shift = shape("Shift", currency=CharField(), before=Figure(), after=Figure(), whose=CharField())
Bill = shape(
    "Bill",
    price=CharField(help_text="Stands for this bill. Send it back as `?price=` to be held to it."),
    summary=CharField(),
    workings=Working(many=True),
    notes=texts(),
    shifts=Shift(many=True, help_text="Each purse, before and after."),
    awaits_dice=BooleanField(help_text="The preview stops where the dice would fall."),
)
Choice = shape("Choice", value=CharField(), label=CharField())
Condition = shape("Condition", field=CharField(), values=texts(help_text="A flag is `on`, or empty."))
FormField = shape(
    "FormField",
    name=CharField(),
    label=CharField(),
    kind=CharField(help_text="`text`, `whole`, `decimal`, `flag`, `choice`, `choices`, `design` (a name) or `files`."),
    required=BooleanField(),
    default=JSONField(allow_null=True),
    help=CharField(),
    choices=Choice(many=True, required=False),
    min=Figure(required=False),
    max=Figure(required=False),
    max_length=IntegerField(required=False),
    only_when=Condition(required=False, help_text="Otherwise the field is ignored."),
)
FormOut = shape(
    "Form",
    title=CharField(),
    intro=CharField(),
    fields=FormField(many=True),
    preview=Bill(allow_null=True, help_text="Of the defaults, if they are enough and the rules allow it."),
    refusal=CharField(allow_null=True, help_text="Why the defaults would be refused."),
    word=texts(help_text="The parts of `word` that a GM can give here, as far as the preview got."),
    about=DictField(help_text="What else the page shows beside this form."),
)
Refused = shape(
    "Refused",
    Problem,
    overridable=BooleanField(required=False, help_text="A GM can send it again with `word.reason`."),
    preview=Bill(required=False, help_text="The bill as it now is, when it is not the `price` that was sent."),
)
Saved = shape(
    "Saved",
    summary=CharField(),
    page=CharField(help_text="Where a browser would go next."),
    call=call_field(),
    upload=UUIDField(required=False, help_text="The id of the file that was sent."),
)
