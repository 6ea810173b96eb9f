"""Entries, and how far their reviews have come."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from entries.models import Entry, Team
from entries.submitting import withdraw_entry
from reviews.progress import progress_of
from web.api.fields import RangeField
from web.api.resources import Resource
from web.status import Status, entries_for, statuses_of


class EntrySerializer(serializers.Serializer[Status | list[Status]]):
    id = serializers.IntegerField(source="entry.pk")
    team = serializers.IntegerField(source="entry.team_id")
    team_name = serializers.CharField(source="entry.team.name")
    track = serializers.IntegerField(source="entry.track_id")
    state = serializers.CharField(source="state.value")
    submission = serializers.IntegerField(source="entry.submission_id", allow_null=True)
    commit = serializers.CharField(source="entry.submission.commit", allow_null=True)
    review = serializers.IntegerField(source="review.pk", allow_null=True)
    problem = serializers.CharField(source="review.problem", allow_null=True)
    total = RangeField(source="scored.total", help_text="Null for those who may not see scores.")


class DimensionProgressSerializer(serializers.Serializer[None]):
    name = serializers.CharField()
    done = serializers.BooleanField()


class ProgressSerializer(serializers.Serializer[object]):
    inspected = serializers.BooleanField()
    ran = serializers.BooleanField()
    dimensions = DimensionProgressSerializer(many=True)


class Entries(Resource[Entry]):
    queryset = Entry.objects.none()
    serializer_class = EntrySerializer  # type: ignore[assignment]
    filters = {"contest": "track__contest", "track": "track"}

    def visible(self) -> QuerySet[Entry]:
        return entries_for(self.user)

    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(self.filter_queryset(self.visible().exclude(latest=None))) or []
        return self.get_paginated_response(EntrySerializer(statuses_of(page, self.user), many=True).data)

    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(EntrySerializer(statuses_of([self.get_object()], self.user)[0]).data)

    @extend_schema(responses=ProgressSerializer)
    @action(detail=True)
    def progress(self, request: Request, pk: str) -> Response:
        review = get_object_or_404(self.get_object().reviews, standing=True)
        return Response(ProgressSerializer(progress_of(review)).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def withdraw(self, request: Request, pk: str) -> Response:
        withdraw_entry(get_object_or_404(Entry, pk=pk, team__in=Team.objects.of(self.user)))
        return self.retrieve(request, pk)
