"""Contests and their tracks."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from contests.models import Contest, Track
from web.api.views import Resource, by_id


class ContestSerializer(serializers.ModelSerializer[Contest]):
    class Meta:
        model = Contest
        fields = ["id", "name", "description", "time_zone", "opens_at", "closes_at", "grace_minutes", "quota"]


class Contests(mixins.ListModelMixin, mixins.RetrieveModelMixin, Resource[Contest]):
    queryset = Contest.objects.none()
    serializer_class = ContestSerializer

    def visible(self) -> QuerySet[Contest]:
        return Contest.objects.visible_to(self.user)


class TrackSerializer(serializers.ModelSerializer[Track]):
    tag = serializers.CharField(source="version.tag", read_only=True)

    class Meta:
        model = Track
        fields = ["id", "contest", "name", "version", "tag"]


@extend_schema_view(list=extend_schema(parameters=by_id("contest")))
class Tracks(mixins.ListModelMixin, mixins.RetrieveModelMixin, Resource[Track]):
    queryset = Track.objects.none()
    serializer_class = TrackSerializer
    filters = {"contest": "contest"}

    def visible(self) -> QuerySet[Track]:
        return Track.objects.visible_to(self.user).prefetch_related("version")

    @extend_schema(responses=dict)
    @action(detail=True)
    def standard(self, request: Request, pk: str) -> Response:
        """The dimensions, criteria and rules that the track is scored by."""
        shown = {"tag", "version", "title", "needs_base", "dimensions"}
        return Response(self.get_object().version.rubric.model_dump(mode="json", include=shown))
