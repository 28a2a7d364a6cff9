"""JSON whose numbers keep the digits that were sent."""

import json
from collections.abc import Mapping
from decimal import Decimal, InvalidOperation
from typing import IO, Any

from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

MOST_BYTES = 256 * 1024


def _decimal(digits: str) -> Decimal:
    try:
        return Decimal(digits)
    except InvalidOperation:
        # An exponent too long even for a Decimal. The field that holds it refuses it by name.
        return Decimal("NaN")


class ExactJSONParser(JSONParser):
    """Every number becomes a `Decimal`, so 0.1 is one tenth."""

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        body = stream.read(MOST_BYTES + 1)
        if len(body) > MOST_BYTES:
            raise ParseError(f"A calculator takes {MOST_BYTES // 1024} kB of JSON at most.")
        try:
            return json.loads(body, parse_float=_decimal, parse_int=_decimal, parse_constant=_decimal)
        except ValueError as error:
            raise ParseError(f"The body is not valid JSON: {error}.") from error
