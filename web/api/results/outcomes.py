"""A contest's results as a whole: readiness, publishing, exports and the audit log."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils import timezone
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from contests.models import Contest
from results.audit import KINDS, event_of, log_of
from results.publishing import Terms, publish_results
from results.readiness import cautions_of, obstacles_of, standings_by_track
from web.api.resources import Resource
from web.api.results.access import check_may_see_scores
from web.api.results.published import PublicationSerializer
from web.pages.results.exports import FILES, exported


class ObstacleSerializer(serializers.Serializer[Any]):
    entry = serializers.IntegerField(source="entry_id", allow_null=True)
    team = serializers.CharField()
    track = serializers.CharField()
    reason = serializers.CharField()


class ReadinessSerializer(serializers.Serializer[Any]):
    obstacles = ObstacleSerializer(many=True, help_text="Any of these blocks publishing.")
    cautions = serializers.ListField(child=serializers.CharField())


class TermsSerializer(serializers.Serializer[Any]):
    embargo_until = serializers.DateTimeField(required=False, allow_null=True)
    appeals_until = serializers.DateTimeField(required=False, allow_null=True)
    public = serializers.BooleanField(required=False)
    note = serializers.CharField(required=False, allow_blank=True, max_length=2000)


class AuditChangeSerializer(serializers.Serializer[Any]):
    field = serializers.CharField()
    before = serializers.CharField()
    after = serializers.CharField()


class AuditEventSerializer(serializers.Serializer[Any]):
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
