"""Staged re-reviews."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from contests.editing import versions_for
from contests.models import Track
from judging.models import Rereview
from judging.rereviews import apply_rereview, discard_rereview, retry_rereview, stage_rereview
from judging.standings import Standing
from web.api.fields import RangeField
from web.api.resources import Resource
from web.pages.judging.showing import moves_for


class RereviewSerializer(serializers.Serializer[Rereview]):
    id = serializers.IntegerField(read_only=True)
    track = serializers.IntegerField(source="track_id")
    version = serializers.IntegerField(source="version_id")
    model = serializers.CharField(default="", allow_blank=True, max_length=200)
    state = serializers.CharField(read_only=True, help_text="staged, applied or discarded.")


class RereviewStandingSerializer(serializers.Serializer[Standing]):
    review = serializers.IntegerField(source="review_id", allow_null=True)
    total = RangeField(source="summary.total")
    machine = RangeField(source="summary.machine")
    rank = serializers.IntegerField(allow_null=True)
    unranked = serializers.CharField(allow_null=True)


class MoveSerializer(serializers.Serializer[object]):
    entry = serializers.IntegerField(source="before.entry_id")
    team_name = serializers.CharField(source="before.team")
    moves = serializers.BooleanField()
    before = RereviewStandingSerializer()
    after = RereviewStandingSerializer()


class Rereviews(mixins.ListModelMixin, mixins.RetrieveModelMixin, Resource[Rereview]):
    queryset = Rereview.objects.none()
    serializer_class = RereviewSerializer
    filters = {"track": "track"}

    def visible(self) -> QuerySet[Rereview]:
        return Rereview.objects.filter(track__contest__in=self.organised)

    def create(self, request: Request) -> Response:
        asked = self.valid(RereviewSerializer)
        track = get_object_or_404(Track.objects.organised_by(self.user), pk=asked["track_id"])
        version = get_object_or_404(versions_for(self.user, track.contest), pk=asked["version_id"])
        return Response(
            RereviewSerializer(stage_rereview(track, version, asked["model"], self.user)).data, status=201
        )

    @extend_schema(responses=MoveSerializer(many=True))
    @action(detail=True)
    def moves(self, request: Request, pk: str) -> Response:
        """Each eligible entry's score and rank, now and if this were applied. Empty once it is closed."""
        return self.paged(moves_for(self.user, self.get_object()), MoveSerializer)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def apply(self, request: Request, pk: str) -> Response:
        apply_rereview(self.get_object())
        return self.retrieve(request, pk)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def retry(self, request: Request, pk: str) -> Response:
        """Start again those of its reviews that stopped."""
        retry_rereview(self.get_object())
        return self.retrieve(request, pk)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def discard(self, request: Request, pk: str) -> Response:
        discard_rereview(self.get_object(), self.user)
        return self.retrieve(request, pk)
