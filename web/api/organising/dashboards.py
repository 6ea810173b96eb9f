"""A contest's dashboard, by the contest's id."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from contests.models import Contest
from contests.pausing import pause_by_hand, resume_reviews
from dashboard.failures import KINDS, Failure, failures_in, retry_failures
from dashboard.overview import overview_of
from dashboard.suggestions import Suggestion, suggestions_for
from web.api.resources import Resource


class SuggestionSerializer(serializers.Serializer[Suggestion]):
    track = serializers.CharField()
    dimension = serializers.CharField()
    criterion = serializers.CharField()
    advice = serializers.CharField()
    reviews = serializers.IntegerField()
    out_of = serializers.IntegerField()


class DashboardSerializer(serializers.Serializer[object]):
    states = serializers.DictField(child=serializers.IntegerField(), help_text="Entries, by state.")
    to_do = serializers.IntegerField()
    waiting_since = serializers.DateTimeField(allow_null=True)
    spent = serializers.FloatField(allow_null=True, help_text="Null where the model's prices are not set.")
    spending_limit = serializers.FloatField(allow_null=True)
    forecast_cost = serializers.FloatField(allow_null=True)
    forecast_finish = serializers.DateTimeField(allow_null=True)
    paused_because = serializers.CharField(allow_null=True)
    suggestions = SuggestionSerializer(many=True)


class FailureSerializer(serializers.Serializer[Failure]):
    stage = serializers.ChoiceField(KINDS, source="kind")
    id = serializers.IntegerField()
    team = serializers.CharField()
    entry = serializers.IntegerField(allow_null=True)
    problem = serializers.CharField()


class RetrySerializer(serializers.Serializer[None]):
    stage = serializers.ChoiceField(KINDS, required=False)
    id = serializers.IntegerField(required=False, min_value=1, help_text="Leave out to retry them all.")

    def validate(self, fields: dict[str, object]) -> dict[str, object]:
        if "id" in fields and "stage" not in fields:
            raise serializers.ValidationError({"stage": self.fields["stage"].error_messages["required"]})
        return fields


class Dashboards(Resource[Contest]):
    queryset = Contest.objects.none()
    serializer_class = DashboardSerializer  # type: ignore[assignment]

    def visible(self) -> QuerySet[Contest]:
        return self.organised

    def retrieve(self, request: Request, pk: str) -> Response:
        contest = self.get_object()
        figures = overview_of(contest)._asdict() | {
            "spending_limit": contest.spending_limit,
            "paused_because": contest.paused_because,
            "suggestions": suggestions_for(contest),
        }
        return Response(DashboardSerializer(figures).data)

    @extend_schema(responses=FailureSerializer(many=True))
    @action(detail=True)
    def failures(self, request: Request, pk: str) -> Response:
        return self.paged(failures_in(self.get_object()), FailureSerializer)

    @extend_schema(request=RetrySerializer)
    @action(detail=True, methods=["post"])
    def retry(self, request: Request, pk: str) -> Response:
        contest, fields = self.get_object(), self.valid(RetrySerializer)
        retry_failures(contest, fields.get("stage", ""), fields.get("id"))
        return self.retrieve(request, pk)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def pause(self, request: Request, pk: str) -> Response:
        pause_by_hand(self.get_object(), self.user)
        return self.retrieve(request, pk)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def resume(self, request: Request, pk: str) -> Response:
        resume_reviews(self.get_object())
        return self.retrieve(request, pk)
