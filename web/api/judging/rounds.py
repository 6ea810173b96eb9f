"""For organisers: a contest's judging settings and progress, and each track's panel and final."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from contests.models import Contest, Role, Track
from contests.roles import people
from judging.assigning import assign_judges, panel_of, seat_judges
from judging.models import Policy
from judging.rounds import (
    cancel_final,
    progress_of,
    remind_judges,
    save_policy,
    start_final,
    workloads_of,
)
from web.api.resources import Resource, with_changes
from web.pages.judging.forms import PolicyForm


class JudgingPolicySerializer(serializers.ModelSerializer[Policy]):
    class Meta:
        model = Policy
        fields = PolicyForm.Meta.fields


class WorkloadSerializer(serializers.Serializer[object]):
    judge = serializers.IntegerField(source="judge.pk")
    name = serializers.CharField(source="judge")
    assigned = serializers.IntegerField()
    finished = serializers.IntegerField()


class RemindedSerializer(serializers.Serializer[None]):
    reminded = serializers.IntegerField()


class ContestJudging(Resource[Contest]):
    """By the contest's id. Everyone in the contest may read the settings."""

    queryset = Contest.objects.none()
    serializer_class = JudgingPolicySerializer  # type: ignore[assignment]
    pagination_class = None

    def visible(self) -> QuerySet[Contest]:
        if self.action == "retrieve":
            return Contest.objects.visible_to(self.user)
        return self.organised

    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(JudgingPolicySerializer(Policy.of(self.get_object().pk)).data)

    def partial_update(self, request: Request, pk: str) -> Response:
        policy = Policy.of(self.get_object().pk)
        save_policy(with_changes(policy, self.valid(JudgingPolicySerializer, partial=True)))
        return self.retrieve(request, pk)

    @extend_schema(responses=WorkloadSerializer(many=True))
    @action(detail=True)
    def progress(self, request: Request, pk: str) -> Response:
        return Response(WorkloadSerializer(workloads_of(self.get_object()), many=True).data)

    @extend_schema(request=None, responses=RemindedSerializer)
    @action(detail=True, methods=["post"])
    def remind(self, request: Request, pk: str) -> Response:
        return Response({"reminded": remind_judges(self.get_object())})


class PanelSerializer(serializers.Serializer[None]):
    judges = serializers.ListField(child=serializers.IntegerField(), help_text="Empty for every judge.")


class TrackJudgingSerializer(PanelSerializer):
    entries = serializers.IntegerField()
    ranked = serializers.IntegerField()
    short_of_judges = serializers.IntegerField()
    finalists = serializers.ListField(child=serializers.IntegerField())


class TrackJudging(Resource[Track]):
    """By the track's id."""

    queryset = Track.objects.none()
    serializer_class = TrackJudgingSerializer  # type: ignore[assignment]

    def visible(self) -> QuerySet[Track]:
        return Track.objects.organised_by(self.user)

    def retrieve(self, request: Request, pk: str) -> Response:
        track = self.get_object()
        chosen = {
            "judges": panel_of(track).values_list("pk", flat=True),
            "finalists": track.entries.filter(finalist__isnull=False).values_list("pk", flat=True),
        }
        return Response(self.get_serializer(progress_of(track)._asdict() | chosen).data)

    @extend_schema(request=PanelSerializer)
    @action(detail=True, methods=["put"])
    def panel(self, request: Request, pk: str) -> Response:
        track = self.get_object()
        judges = people(track.contest, Role.Kind.JUDGE)
        seat_judges(
            track, [get_object_or_404(judges, pk=each) for each in self.valid(PanelSerializer)["judges"]]
        )
        return self.retrieve(request, pk)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def assign(self, request: Request, pk: str) -> Response:
        """Share out the entries. Sheets that were begun, or assigned by hand, stay."""
        assign_judges(self.get_object())
        return self.retrieve(request, pk)

    @extend_schema(request=None)
    @action(detail=True, methods=["post", "delete"])
    def final(self, request: Request, pk: str) -> Response:
        """Begin the final round, or cancel it."""
        if request.method == "POST":
            start_final(self.get_object())
        else:
            cancel_final(self.get_object())
        return self.retrieve(request, pk)
