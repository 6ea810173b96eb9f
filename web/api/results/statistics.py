"""Today's ranks in a track, and what they say of its entries and judges."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from contests.models import Track
from judging.standings import standings_of
from results.overview import Overview
from web.api.fields import RangeField
from web.api.resources import Resource
from web.api.results.access import check_may_see_scores


class LeaderboardRowSerializer(serializers.Serializer[Any]):
    entry = serializers.IntegerField(source="entry_id")
    team_name = serializers.CharField(source="team")
    rank = serializers.IntegerField(allow_null=True)
    unranked = serializers.CharField(allow_null=True, help_text="Why there is no rank.")
    shared = serializers.BooleanField()
    prize_tie = serializers.BooleanField()
    finalist = serializers.BooleanField()
    total = RangeField(source="summary.total", help_text="Final only where there is a rank.")
    machine = RangeField(source="summary.machine")


class SpreadSerializer(serializers.Serializer[Any]):
    dimension = serializers.CharField()
    max = serializers.FloatField()
    entries = serializers.IntegerField()
    lowest = serializers.FloatField()
    lower_quartile = serializers.FloatField()
    median = serializers.FloatField()
    upper_quartile = serializers.FloatField()
    highest = serializers.FloatField()


class BiasSerializer(serializers.Serializer[Any]):
    judge = serializers.IntegerField(source="judge_id")
    entries = serializers.IntegerField()
    mean = serializers.FloatField()
    deviation = serializers.FloatField(allow_null=True)
    shared = serializers.IntegerField(help_text="Entries that another judge scored too.")
    bias = serializers.FloatField(allow_null=True, help_text="Their total less the others' mean, on those.")


class AgreementSerializer(serializers.Serializer[Any]):
    dimension = serializers.CharField()
    criterion = serializers.CharField()
    max = serializers.FloatField()
    marks = serializers.IntegerField()
    agreed = serializers.IntegerField()
    difference = serializers.FloatField(allow_null=True, help_text="The judges' mean less the machine's.")


class AgreementSampleSerializer(serializers.Serializer[Any]):
    size = serializers.IntegerField(help_text="How many of the judged entries were read.")
    judged = serializers.IntegerField()
    criteria = AgreementSerializer(many=True)


class StatisticsSerializer(serializers.Serializer[Any]):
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
        standings = standings_of(self.get_object())
        response = self.paged(standings, LeaderboardRowSerializer)
        standings.clear()  # the paginator is in a reference cycle, and would keep them for the collector
        return response

    def retrieve(self, request: Request, pk: str) -> Response:
        overview = Overview(self.get_object())
        statistics = {
            "close_calls": [row.entry_id for row in overview.close_calls],
            "spreads": overview.spreads,
            "biases": [bias for _, bias in overview.biases],
            "agreement": overview.agreement,
        }
        return Response(StatisticsSerializer(statistics).data)
