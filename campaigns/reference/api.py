from django.urls import URLPattern, path, reverse
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaigns.core.api_base import Problem
from campaigns.reference.calculator import Calculator
from campaigns.reference.parser import ExactJSONParser
from campaigns.reference.registry import CALCULATORS, RULE_SETS
from rules.ruleset import default_ruleset


class OpenToAll(APIView):
    # A token is not even looked at, so a bot's stale one does no harm here.
    authentication_classes = ()
    permission_classes = (AllowAny,)
    parser_classes = (ExactJSONParser,)


class ListedCalculator(serializers.Serializer):
    name = serializers.CharField()
    rule_set = serializers.CharField()
    summary = serializers.CharField()
    url = serializers.URLField()


class CalculatorPage(serializers.Serializer):
    results = ListedCalculator(many=True)
    next = serializers.URLField(allow_null=True, help_text="Always null: they all fit on one page.")


class Calculators(OpenToAll):
    @extend_schema(operation_id="rules_list", summary="Every calculator.", responses=CalculatorPage)
    def get(self, request: Request) -> Response:
        rows = [
            {
                "name": calculator.name,
                "rule_set": rule_set,
                "summary": calculator.summary,
                "url": request.build_absolute_uri(reverse(_route_name(calculator))),
            }
            for rule_set, calculators in RULE_SETS.items()
            for calculator in calculators
        ]
        return Response(CalculatorPage({"results": rows, "next": None}).data)


def _route_name(calculator: Calculator) -> str:
    return f"rules_{calculator.name.replace('-', '_')}"


def _route(calculator: Calculator) -> URLPattern:
    class Calculate(OpenToAll):
        @extend_schema(
            operation_id=_route_name(calculator),
            summary=calculator.summary,
            request=calculator.question,
            responses={200: calculator.answer, 400: Problem},
        )
        def post(self, request: Request) -> Response:
            question = calculator.question(data=request.data)
            question.is_valid(raise_exception=True)
            return Response(calculator.answer(calculator.work(default_ruleset(), question.validated_data)).data)

    return path(f"rules/{calculator.name}/", Calculate.as_view(), name=_route_name(calculator))


urlpatterns = [path("rules/", Calculators.as_view(), name="rules_list"), *map(_route, CALCULATORS.values())]
