"""Integrity checks, starter repositories and flags."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from contests.models import Contest
from integrity.checking import add_starter, coverage_of, decide_flag, remove_starter, start_check
from integrity.models import Flag, Starter
from web.api.fields import LinesSerializer
from web.api.resources import Resource
from web.visibility import flags_organised_by


class CoverageSerializer(serializers.Serializer[object]):
    running = serializers.BooleanField()
    finished_at = serializers.DateTimeField(allow_null=True)
    problem = serializers.CharField(allow_null=True)
    entries = serializers.IntegerField()
    read = serializers.IntegerField()
    unchecked = serializers.IntegerField(help_text="Entries that no check has compared yet.")
    open_flags = serializers.IntegerField()


class Checks(Resource[Contest]):
    """The id is the contest's."""

    queryset = Contest.objects.none()
    serializer_class = CoverageSerializer  # type: ignore[assignment]

    def visible(self) -> QuerySet[Contest]:
        return self.organised

    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(CoverageSerializer(coverage_of(self.get_object())).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def check(self, request: Request, pk: str) -> Response:
        start_check(self.get_object())
        return self.retrieve(request, pk)


class StarterSerializer(serializers.Serializer[Starter]):
    id = serializers.IntegerField(read_only=True)
    contest = serializers.IntegerField(source="contest_id")
    url = serializers.CharField(source="pin.url")
    commit = serializers.CharField(source="pin.commit", read_only=True)
    fetching = serializers.BooleanField(read_only=True)
    problem = serializers.CharField(read_only=True, allow_null=True)


class Starters(mixins.ListModelMixin, mixins.DestroyModelMixin, Resource[Starter]):
    queryset = Starter.objects.none()
    serializer_class = StarterSerializer
    filters = {"contest": "contest"}

    def visible(self) -> QuerySet[Starter]:
        return Starter.objects.filter(contest__in=self.organised)

    def create(self, request: Request) -> Response:
        given = self.valid(StarterSerializer)
        contest = get_object_or_404(self.organised, pk=given["contest_id"])
        return Response(StarterSerializer(add_starter(contest, given["pin"]["url"])).data, status=201)

    def perform_destroy(self, instance: Starter) -> None:
        remove_starter(instance)


class PassageSerializer(serializers.Serializer[None]):
    first = LinesSerializer()
    second = LinesSerializer()


class IntegrityFlagSerializer(serializers.ModelSerializer[Flag]):
    entry = serializers.IntegerField(source="submission.entry_id")
    other_entry = serializers.IntegerField(source="other.entry_id", allow_null=True)
    kind = serializers.CharField()
    state = serializers.CharField()
    detail = serializers.CharField()
    passages = PassageSerializer(many=True)
    superseded = serializers.BooleanField()

    class Meta:
        model = Flag
        fields = [
            *("id", "contest", "kind", "entry", "other_entry", "detail", "share", "passages"),
            *("superseded", "state", "note", "decided_by", "decided_at"),
        ]


class FlagNoteSerializer(serializers.Serializer[None]):
    note = serializers.CharField(max_length=5000)


class Flags(mixins.ListModelMixin, mixins.RetrieveModelMixin, Resource[Flag]):
    queryset = Flag.objects.none()
    serializer_class = IntegrityFlagSerializer
    filters = {"contest": "contest"}

    def visible(self) -> QuerySet[Flag]:
        return flags_organised_by(self.user)

    @extend_schema(request=FlagNoteSerializer)
    @action(detail=True, methods=["post"])
    def confirm(self, request: Request, pk: str) -> Response:
        return self._decide(Flag.State.CONFIRMED)

    @extend_schema(request=FlagNoteSerializer)
    @action(detail=True, methods=["post"])
    def dismiss(self, request: Request, pk: str) -> Response:
        return self._decide(Flag.State.DISMISSED)

    def _decide(self, state: Flag.State) -> Response:
        flag = self.get_object()
        decide_flag(flag, state, self.valid(FlagNoteSerializer)["note"], self.user)
        return Response(IntegrityFlagSerializer(flag).data)
