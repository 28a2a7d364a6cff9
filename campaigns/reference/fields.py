"""Strict fields for the calculators. None guesses at a value of the wrong type, or repeats it in a message."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any

from drf_spectacular.extensions import OpenApiSerializerFieldExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ResolvedComponent
from drf_spectacular.utils import Direction
from rest_framework import serializers

from rules.names import listed
from rules.working import Number, number

# More than a double ever prints, and few enough that no sum grows long.
MOST_DECIMALS = 30


def json_number(value: Number) -> int | float:
    return int(value) if value.denominator == 1 else float(value)


class Described(serializers.Field):
    """A field that writes its own part of the OpenAPI schema."""

    def schema(self, auto_schema: AutoSchema) -> dict[str, Any]:
        raise NotImplementedError

    def to_representation(self, value: Any) -> Any:
        return value


class DescribedSchema(OpenApiSerializerFieldExtension):  # type: ignore[no-untyped-call]
    target_class = Described
    match_subclasses = True

    def map_serializer_field(self, auto_schema: AutoSchema, direction: Direction) -> dict[str, Any]:
        field: Described = self.target
        return field.schema(auto_schema)


class Amount(Described):
    """A number in an answer."""

    def schema(self, auto_schema: AutoSchema) -> dict[str, Any]:
        return {"type": "number"}

    def to_representation(self, value: Number) -> int | float:
        return json_number(value)


class Exact(Amount):
    """A number from `least` to `most`, as a `Fraction`."""

    noun, json_type = "a number", "number"

    def __init__(self, least: Number, most: Number, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.least, self.most = least, most

    def schema(self, auto_schema: AutoSchema) -> dict[str, Any]:
        return {"type": self.json_type, "minimum": json_number(self.least), "maximum": json_number(self.most)}

    def refusal(self) -> serializers.ValidationError:
        return serializers.ValidationError(f"Send {self.noun} from {number(self.least)} to {number(self.most)}.")

    def to_internal_value(self, data: Any) -> Number:
        # The range and the exponent are checked first: as a Fraction, 1e999999999 would fill the memory.
        if not (isinstance(data, Decimal) and data.is_finite() and self.least <= data <= self.most):
            raise self.refusal()
        if int(data.as_tuple().exponent) < -MOST_DECIMALS:
            raise serializers.ValidationError(f"Send {MOST_DECIMALS} decimal places at most.")
        return Fraction(data) if data else Fraction(0)


class Whole(Exact):
    noun, json_type = "a whole number", "integer"

    def to_internal_value(self, data: Any) -> int:
        value = super().to_internal_value(data)
        if value.denominator != 1:
            raise self.refusal()
        return int(value)


class Flag(Described):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(default=False, **kwargs)

    def schema(self, auto_schema: AutoSchema) -> dict[str, Any]:
        return {"type": "boolean"}

    def to_internal_value(self, data: Any) -> bool:
        if not isinstance(data, bool):
            raise serializers.ValidationError("Send true or false.")
        return data


class Choice(Described):
    """One of `keys`, which the schema lists once under `name`. The members of an enum come back as members."""

    def __init__(self, name: str, keys: Iterable[str], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.name = f"{name}Choice"
        self.keys = {str(key): key for key in keys}

    def schema(self, auto_schema: AutoSchema) -> dict[str, Any]:
        component = ResolvedComponent(  # type: ignore[no-untyped-call]
            self.name, ResolvedComponent.SCHEMA, {"type": "string", "enum": list(self.keys)}, self.name
        )
        auto_schema.registry.register_on_missing(component)
        return dict(component.ref)

    def to_representation(self, value: str) -> str:
        return str(value)

    def to_internal_value(self, data: Any) -> str:
        if not isinstance(data, str) or data not in self.keys:
            raise serializers.ValidationError(f"Choose {listed(self.keys, 'or')}.")
        return self.keys[data]


class Many(serializers.ListField):
    """A list, empty by default, whose length is checked before its items are."""

    default_error_messages = {"not_a_list": "Send a list.", "max_length": "Send {max_length} items at most."}

    def __init__(self, child: serializers.Field, most: int, **kwargs: Any) -> None:
        super().__init__(child=child, max_length=most, default=list, **kwargs)
        self.most = most

    def to_internal_value(self, data: Any) -> list[Any]:
        if isinstance(data, list) and len(data) > self.most:
            self.fail("max_length", max_length=self.most)
        return super().to_internal_value(data)
