"""A contest's read-only accounts on git hosts."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.sealing import seal
from contests.models import Contest, GitCredential
from web.api.organising.fields import with_changes
from web.api.organising.resources import Organised
from web.api.views import by_id


class GitCredentialSerializer(serializers.ModelSerializer[GitCredential]):
    contest = serializers.IntegerField(source="contest_id")
    token = serializers.CharField(write_only=True, max_length=2000)

    class Meta:
        model = GitCredential
        fields = ["id", "contest", "host", "username", "token"]
        validators = ()  # `with_changes` checks that the host is free


@extend_schema_view(list=extend_schema(parameters=by_id("contest")))
class GitCredentials(mixins.ListModelMixin, mixins.DestroyModelMixin, Organised[GitCredential]):
    """A token is never shown again. To change one, delete it and give the new one."""

    queryset = GitCredential.objects.none()
    serializer_class = GitCredentialSerializer

    def visible(self) -> QuerySet[GitCredential]:
        return GitCredential.objects.filter(contest__in=Contest.objects.organised_by(self.user)).order_by(
            "pk"
        )

    def create(self, request: Request) -> Response:
        contest, fields = self.named_contest(), self.valid(GitCredentialSerializer)
        credential = GitCredential(contest=contest, sealed_token=seal(fields.pop("token")))
        with_changes(credential, fields).save()
        return Response(GitCredentialSerializer(credential).data, status=201)
