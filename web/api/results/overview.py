"""What organisers read of unpublished results: statistics, readiness, exports and the audit log."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils import timezone
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from contests.models import Contest, Track
from judging.standings import standings_of
from results.audit import KINDS, event_of, log_of
from results.overview import Overview
from results.publishing import Terms, publish_results
from results.readiness import cautions_of, obstacles_of, standings_by_track
from web.api.fields import RangeField
from web.api.resources import Resource
from web.api.results.published import PublicationSerializer
from web.pages.results.exports import FILES, exported
from web.visibility import why_withheld

Plain = serializers.Serializer[Any]


def check_may_see_scores(user: User, contest: Contest) -> None:
    if reason := why_withheld(user, contest):
        raise PermissionDenied(str(reason))


class LeaderboardRowSerializer(Plain):
    entry = serializers.IntegerField(source="entry_id")
    team_name = serializers.CharField(source="team")
    rank = serializers.IntegerField(allow_null=True)
    unranked = serializers.CharField(allow_null=True, help_text="Why there is no rank.")
    shared = serializers.BooleanField()
    prize_tie = serializers.BooleanField()
    finalist = serializers.BooleanField()
    total = RangeField(source="summary.total", help_text="Final only where there is a rank.")
    machine = RangeField(source="summary.machine")


class SpreadSerializer(Plain):
    dimension = serializers.CharField()
    max = serializers.FloatField()
    entries = serializers.IntegerField()
    lowest = serializers.FloatField()
    lower_quartile = serializers.FloatField()
    median = serializers.FloatField()
    upper_quartile = serializers.FloatField()
    highest = serializers.FloatField()


class BiasSerializer(Plain):
    judge = serializers.IntegerField(source="judge_id")
    entries = serializers.IntegerField()
    mean = serializers.FloatField()
    deviation = serializers.FloatField(allow_null=True)
    shared = serializers.IntegerField(help_text="Entries that another judge scored too.")
    bias = serializers.FloatField(allow_null=True, help_text="Their total less the others' mean, on those.")


class AgreementSerializer(Plain):
    dimension = serializers.CharField()
    criterion = serializers.CharField()
    max = serializers.FloatField()
    marks = serializers.IntegerField()
    agreed = serializers.IntegerField()
    difference = serializers.FloatField(allow_null=True, help_text="The judges' mean less the machine's.")


class AgreementSampleSerializer(Plain):
    size = serializers.IntegerField(help_text="How many of the judged entries were read.")
    judged = serializers.IntegerField()
    criteria = AgreementSerializer(many=True)


class StatisticsSerializer(Plain):
    close_calls = serializers.ListField(child=serializers.IntegerField(), help_text="Entries' ids.")
    spreads = SpreadSerializer(many=True)
    biases = BiasSerializer(many=True)
    agreement = AgreementSampleSerializer()


class Statistics(Resource[Track]):
    """The id is the track's."""

    queryset = Track.objects.none()
    serializer_class = StatisticsSerializer

    def visible(self) -> QuerySet[Track]:
        return Track.objects.organised_by(self.user)

    def get_object(self) -> Track:
        track = super().get_object()
        check_may_see_scores(self.user, track.contest)
        return track

    @extend_schema(responses=LeaderboardRowSerializer(many=True))
    @action(detail=True)
    def leaderboard(self, request: Request, pk: str) -> Response:
        """As judging stands now, best first."""
        return self.paged(standings_of(self.get_object()), LeaderboardRowSerializer)

    def retrieve(self, request: Request, pk: str) -> Response:
        overview = Overview(self.get_object())
        statistics = {
            "close_calls": [row.entry_id for row in overview.close_calls],
            "spreads": overview.spreads,
            "biases": [bias for _, bias in overview.biases],
            "agreement": overview.agreement,
        }
        return Response(StatisticsSerializer(statistics).data)


class ObstacleSerializer(Plain):
    entry = serializers.IntegerField(source="entry_id", allow_null=True)
    team = serializers.CharField()
    track = serializers.CharField()
    reason = serializers.CharField()


class ReadinessSerializer(Plain):
    obstacles = ObstacleSerializer(many=True, help_text="Any of these blocks publishing.")
    cautions = serializers.ListField(child=serializers.CharField())


class TermsSerializer(Plain):
    embargo_until = serializers.DateTimeField(required=False, allow_null=True)
    appeals_until = serializers.DateTimeField(required=False, allow_null=True)
    public = serializers.BooleanField(required=False)
    note = serializers.CharField(required=False, allow_blank=True, max_length=2000)


class AuditChangeSerializer(Plain):
    field = serializers.CharField()
    before = serializers.CharField()
    after = serializers.CharField()


class AuditEventSerializer(Plain):
    at = serializers.DateTimeField()
    actor = serializers.CharField(allow_null=True)
    kind = serializers.CharField()
    verb = serializers.CharField()
    subject = serializers.CharField()
    changes = AuditChangeSerializer(many=True)


class Outcomes(Resource[Contest]):
    """The id is the contest's."""

    queryset = Contest.objects.none()
    serializer_class = ReadinessSerializer

    def visible(self) -> QuerySet[Contest]:
        return self.organised

    def get_object(self) -> Contest:
        contest = super().get_object()
        check_may_see_scores(self.user, contest)
        return contest

    @action(detail=True)
    def readiness(self, request: Request, pk: str) -> Response:
        contest = self.get_object()
        standings = standings_by_track(contest)
        found = {"obstacles": obstacles_of(contest, standings), "cautions": cautions_of(contest, standings)}
        return Response(ReadinessSerializer(found).data)

    @extend_schema(request=TermsSerializer, responses={201: PublicationSerializer})
    @action(detail=True, methods=["post"])
    def publish(self, request: Request, pk: str) -> Response:
        """A time with no offset is read in the contest's zone."""
        contest = self.get_object()
        with timezone.override(contest.time_zone):
            terms = Terms(**self.valid(TermsSerializer))
        return Response(PublicationSerializer(publish_results(contest, terms, self.user)).data, status=201)

    @extend_schema(
        parameters=[OpenApiParameter("file", enum=FILES, default=FILES[0])],
        responses={(200, "*/*"): OpenApiTypes.BINARY},
    )
    @action(detail=True)
    def export(self, request: Request, pk: str) -> HttpResponse:
        return exported(self.get_object(), request.query_params.get("file", FILES[0]))

    @extend_schema(
        parameters=[OpenApiParameter("kind", enum=list(KINDS))], responses=AuditEventSerializer(many=True)
    )
    @action(detail=True)
    def audit(self, request: Request, pk: str) -> Response:
        page = self.paginate_queryset(log_of(self.get_object(), request.query_params.get("kind", ""))) or []
        events = [event_of(entry) for entry in page]
        return self.get_paginated_response(AuditEventSerializer(events, many=True).data)
