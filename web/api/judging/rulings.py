"""For organisers: conflicts, waivers, facts and disqualification."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from contests.models import Role, Track
from contests.roles import people
from entries.models import Entry, Team
from judging.assigning import declare_conflict, lift_conflict
from judging.marking import Case
from judging.models import Conflict, Waiver
from judging.rulings import disqualify, reinstate, revoke_waiver, settle_fact, waive_rule
from judging.worksheet import questions_of
from web.api.fields import GivenReasonSerializer, WordsField
from web.api.judging.worksheets import FactAnswerSerializer, QuestionSerializer
from web.api.resources import Resource
from web.visibility import entries_organised_by, waivers_organised_by


class ConflictSerializer(serializers.Serializer[Conflict]):
    id = serializers.IntegerField(read_only=True)
    team = serializers.IntegerField(source="team_id")
    judge = serializers.IntegerField(source="judge_id")
    reason = WordsField(default="")


class Conflicts(mixins.ListModelMixin, Resource[Conflict]):
    queryset = Conflict.objects.none()
    serializer_class = ConflictSerializer
    filters = {"contest": "team__contest", "team": "team"}

    def visible(self) -> QuerySet[Conflict]:
        return Conflict.objects.filter(team__in=self._teams())

    def create(self, request: Request) -> Response:
        asked = self.valid(ConflictSerializer)
        team = get_object_or_404(self._teams(), pk=asked["team_id"])
        judge = get_object_or_404(people(team.contest, Role.Kind.JUDGE), pk=asked["judge_id"])
        return Response(ConflictSerializer(declare_conflict(team, judge, asked["reason"])).data, status=201)

    def destroy(self, request: Request, pk: str) -> Response:
        lift_conflict(self.get_object())
        return Response(status=204)

    def _teams(self) -> QuerySet[Team]:
        organised = Team.objects.filter(contest__in=self.organised)
        return organised.exclude(pk__in=Team.objects.of(self.user))


class WaiverSerializer(serializers.Serializer[Waiver]):
    id = serializers.IntegerField(read_only=True)
    track = serializers.IntegerField(source="track_id")
    entry = serializers.IntegerField(
        source="entry_id", default=None, allow_null=True, help_text="Null for all."
    )
    rule = serializers.CharField()
    reason = WordsField()
    by = serializers.IntegerField(source="by_id", read_only=True)


class Waivers(mixins.ListModelMixin, Resource[Waiver]):
    queryset = Waiver.objects.none()
    serializer_class = WaiverSerializer
    filters = {"track": "track", "entry": "entry"}

    def visible(self) -> QuerySet[Waiver]:
        return waivers_organised_by(self.user)

    def create(self, request: Request) -> Response:
        asked = self.valid(WaiverSerializer)
        track = get_object_or_404(Track.objects.organised_by(self.user), pk=asked["track_id"])
        entry = None
        if asked["entry_id"] is not None:
            entry = get_object_or_404(entries_organised_by(self.user), pk=asked["entry_id"])
        waiver = waive_rule(track, entry, asked["rule"], asked["reason"], self.user)
        return Response(WaiverSerializer(waiver).data, status=201)

    def destroy(self, request: Request, pk: str) -> Response:
        revoke_waiver(self.get_object())
        return Response(status=204)


class EntryJudging(Resource[Entry]):
    """By the entry's id."""

    queryset = Entry.objects.none()
    pagination_class = None

    def visible(self) -> QuerySet[Entry]:
        return entries_organised_by(self.user)

    @extend_schema(request=FactAnswerSerializer, responses=QuestionSerializer(many=True))
    @action(detail=True, methods=["get", "post"])
    def facts(self, request: Request, pk: str) -> Response:
        """The facts that rules need and programs left unknown. A post settles one."""
        entry = self.get_object()
        if request.method == "POST":
            settle_fact(entry, by=self.user, **self.valid(FactAnswerSerializer))
        case = Case.of(entry)
        return Response(QuestionSerializer(questions_of(case, case.report()), many=True).data)

    @extend_schema(request=GivenReasonSerializer, responses={204: None})
    @action(detail=True, methods=["post"])
    def disqualify(self, request: Request, pk: str) -> Response:
        disqualify(self.get_object(), **self.valid(GivenReasonSerializer))
        return Response(status=204)

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def reinstate(self, request: Request, pk: str) -> Response:
        reinstate(self.get_object())
        return Response(status=204)
