"""Teams: forming, joining and leaving."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from contests.models import Contest, Role
from entries.models import Team
from entries.teams import create_team, join_team, leave_team, renew_invitation
from web.api.resources import Resource


class TeamSerializer(serializers.ModelSerializer[Team]):
    members = serializers.ListField(source="members.all", child=serializers.CharField(), read_only=True)

    class Meta:
        model = Team
        fields = ["id", "contest", "name", "members", "extended_until", "join_code"]


class NewTeamSerializer(serializers.Serializer[None]):
    contest = serializers.IntegerField()
    name = serializers.CharField(max_length=200)


class JoinSerializer(serializers.Serializer[None]):
    join_code = serializers.CharField()


class Teams(mixins.ListModelMixin, mixins.RetrieveModelMixin, Resource[Team]):
    queryset = Team.objects.none()
    serializer_class = TeamSerializer
    filters = {"contest": "contest"}

    def visible(self) -> QuerySet[Team]:
        return Team.objects.visible_to(self.user).prefetch_related("members__user")

    @extend_schema(request=NewTeamSerializer, responses={201: TeamSerializer})
    def create(self, request: Request) -> Response:
        fields = self.valid(NewTeamSerializer)
        contest = get_object_or_404(
            Contest.objects.where(self.user, Role.Kind.CONTESTANT), pk=fields["contest"]
        )
        return Response(TeamSerializer(create_team(contest, self.user, fields["name"])).data, status=201)

    @extend_schema(request=JoinSerializer)
    @action(detail=False, methods=["post"])
    def join(self, request: Request) -> Response:
        team = get_object_or_404(Team, join_code=self.valid(JoinSerializer)["join_code"])
        join_team(team, self.user)
        return Response(TeamSerializer(team).data)

    @extend_schema(request=None, responses={204: None})
    @action(detail=True, methods=["post"])
    def leave(self, request: Request, pk: str) -> Response:
        leave_team(get_object_or_404(Team.objects.of(self.user), pk=pk), self.user)
        return Response(status=204)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"], url_path="renew-invitation")
    def renew_invitation(self, request: Request, pk: str) -> Response:
        team = self.get_object()
        renew_invitation(team)
        return Response(TeamSerializer(team).data)
