"""Roles, invitations and extensions for teams."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from contests.invitations import addresses_in, invite
from contests.models import Invitation, Role
from contests.roles import revoke_role
from contests.times import in_zone, useless_extension
from entries.models import Team
from entries.teams import accept_invitation
from values.messages import Refusal
from web.api.fields import ContestId, TypedTimeField
from web.api.resources import Resource


def role_field() -> serializers.CharField:
    return serializers.RegexField(f"^({'|'.join(Role.Kind.values)})$", help_text=", ".join(Role.Kind.values))


class RoleSerializer(serializers.ModelSerializer[Role]):
    kind = role_field()
    username = serializers.CharField(source="user.username")
    email = serializers.CharField(source="user.email", help_text="As the person gave it: it is not verified.")

    class Meta:
        model = Role
        fields = ["id", "contest", "kind", "user", "username", "email"]


class Roles(mixins.ListModelMixin, mixins.DestroyModelMixin, Resource[Role]):
    """A role is given only by an invitation."""

    queryset = Role.objects.none()
    serializer_class = RoleSerializer
    filters = {"contest": "contest"}

    def visible(self) -> QuerySet[Role]:
        return Role.objects.filter(contest__in=self.organised).select_related("user").order_by("pk")

    def perform_destroy(self, instance: Role) -> None:
        revoke_role(instance)


class InvitationSerializer(serializers.ModelSerializer[Invitation]):
    kind = role_field()
    link = serializers.CharField()
    single_use = serializers.BooleanField()

    class Meta:
        model = Invitation
        fields = ["id", "contest", "kind", "email", "team_name", "code", "link", "single_use"]


class NewInvitationsSerializer(ContestId):
    kind = role_field()
    emails = serializers.ListField(
        child=serializers.CharField(),
        default=list,
        max_length=5000,
        help_text="Leave out for a link to share.",
    )


class CodeSerializer(serializers.Serializer[None]):
    code = serializers.CharField()


class Invitations(mixins.ListModelMixin, mixins.DestroyModelMixin, Resource[Invitation]):
    """Those that can still be accepted. Deleting one revokes it."""

    queryset = Invitation.objects.none()
    serializer_class = InvitationSerializer
    filters = {"contest": "contest"}

    def visible(self) -> QuerySet[Invitation]:
        return Invitation.objects.visible_to(self.user).open()

    @extend_schema(request=NewInvitationsSerializer, responses={201: InvitationSerializer(many=True)})
    def create(self, request: Request) -> Response:
        contest, fields = self.named_contest(), self.valid(NewInvitationsSerializer)
        addresses = dict.fromkeys(address for text in fields["emails"] for address in addresses_in(text))
        made = invite(contest, fields["kind"], list(addresses))
        return Response(InvitationSerializer(made, many=True).data, status=201)

    @extend_schema(request=CodeSerializer, responses=ContestId)
    @action(detail=False, methods=["post"])
    def accept(self, request: Request) -> Response:
        invitation = get_object_or_404(Invitation.objects.open(), code=self.valid(CodeSerializer)["code"])
        accept_invitation(invitation, self.user)
        return Response({"contest": invitation.contest_id})


class ExtensionSerializer(serializers.Serializer[Team]):
    extended_until = TypedTimeField()


class Extensions(Resource[Team]):
    """A team's own deadline, by the team's id. Null takes it away."""

    queryset = Team.objects.none()
    serializer_class = ExtensionSerializer

    def visible(self) -> QuerySet[Team]:
        return Team.objects.filter(contest__in=self.organised)

    def update(self, request: Request, pk: str) -> Response:
        team, typed = self.get_object(), self.valid(ExtensionSerializer)["extended_until"]
        team.extended_until = typed and in_zone(typed, team.contest.time_zone)
        if problem := useless_extension(team.contest, team.extended_until):
            raise Refusal(problem)
        team.save(update_fields=["extended_until"])
        return Response(ExtensionSerializer(team).data)
