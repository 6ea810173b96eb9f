"""Contests and their tracks."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from contests.editing import save_contest, versions_for
from contests.models import Contest, Track
from contests.times import in_zone
from values.messages import Refusal, say
from web.api.fields import TypedTimeField
from web.api.resources import Resource, with_changes


class ContestSerializer(serializers.ModelSerializer[Contest]):
    opens_at = TypedTimeField(required=False)
    closes_at = TypedTimeField(required=False)

    class Meta:
        model = Contest
        fields = [
            *("id", "name", "description", "time_zone", "opens_at", "closes_at"),
            *("grace_minutes", "quota", "spending_limit"),
        ]
        extra_kwargs = {"spending_limit": {"write_only": True}}  # organisers read it on the dashboard


class Contests(mixins.ListModelMixin, mixins.RetrieveModelMixin, Resource[Contest]):
    queryset = Contest.objects.none()
    serializer_class = ContestSerializer

    def visible(self) -> QuerySet[Contest]:
        return Contest.objects.visible_to(self.user)

    def create(self, request: Request) -> Response:
        if not self.user.is_staff:
            raise PermissionDenied
        return Response(self._save(Contest()), status=201)

    def partial_update(self, request: Request, pk: str) -> Response:
        return Response(self._save(get_object_or_404(self.organised, pk=pk)))

    def _save(self, contest: Contest) -> Any:
        changes = self.valid(ContestSerializer, partial=bool(contest.pk))
        for name in ("opens_at", "closes_at"):
            if changes.get(name):
                changes[name] = in_zone(changes[name], changes.get("time_zone", contest.time_zone))
        save_contest(with_changes(contest, changes), self.user, changes)
        return ContestSerializer(contest).data


class TrackSerializer(serializers.ModelSerializer[Track]):
    contest = serializers.IntegerField(source="contest_id", help_text="Cannot be changed.")
    version = serializers.IntegerField(source="version_id", help_text="A published version of a Standard.")
    tag = serializers.CharField(source="version.tag", read_only=True)

    class Meta:
        model = Track
        fields = ["id", "contest", "name", "version", "tag"]
        validators = ()  # `with_changes` checks that the name is free


class Tracks(mixins.ListModelMixin, mixins.RetrieveModelMixin, Resource[Track]):
    queryset = Track.objects.none()
    serializer_class = TrackSerializer
    filters = {"contest": "contest"}

    def visible(self) -> QuerySet[Track]:
        return Track.objects.visible_to(self.user).prefetch_related("version")

    def create(self, request: Request) -> Response:
        return Response(self._save(Track(contest=self.named_contest())), status=201)

    def partial_update(self, request: Request, pk: str) -> Response:
        return Response(self._save(self._own(pk)))

    def destroy(self, request: Request, pk: str) -> Response:
        track = self._own(pk)
        if track.entries.exists():
            raise Refusal(say("A track that has entries cannot be deleted."))
        track.delete()
        return Response(status=204)

    @extend_schema(responses=dict)
    @action(detail=True)
    def standard(self, request: Request, pk: str) -> Response:
        """The dimensions, criteria and rules that the track is scored by."""
        shown = {"tag", "version", "title", "needs_base", "dimensions"}
        return Response(self.get_object().version.rubric.model_dump(mode="json", include=shown))

    def _own(self, pk: str) -> Track:
        return get_object_or_404(Track.objects.organised_by(self.user), pk=pk)

    def _save(self, track: Track) -> Any:
        changes = self.valid(TrackSerializer, partial=bool(track.pk)) | {"contest_id": track.contest_id}
        version = changes.get("version_id", track.version_id)
        if not versions_for(self.user, track.contest).filter(pk=version).exists():
            raise Refusal(say("You have no published Standard with that id."))
        with_changes(track, changes).save()
        return TrackSerializer(track).data
