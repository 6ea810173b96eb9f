"""A contest's read-only accounts on git hosts."""

from django.db.models import QuerySet
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.sealing import seal
from contests.models import GitCredential
from web.api.resources import Resource, with_changes


class GitCredentialSerializer(serializers.ModelSerializer[GitCredential]):
    contest = serializers.IntegerField(source="contest_id")
    token = serializers.CharField(write_only=True, max_length=2000)

    class Meta:
        model = GitCredential
        fields = ["id", "contest", "host", "username", "token"]
        validators = ()  # `with_changes` checks that the host is free


class GitCredentials(mixins.ListModelMixin, mixins.DestroyModelMixin, Resource[GitCredential]):
    """A token is never shown again. To change one, delete it and give the new one."""

    queryset = GitCredential.objects.none()
    serializer_class = GitCredentialSerializer
    filters = {"contest": "contest"}

    def visible(self) -> QuerySet[GitCredential]:
        return GitCredential.objects.filter(contest__in=self.organised).order_by("pk")

    def create(self, request: Request) -> Response:
        contest, fields = self.named_contest(), self.valid(GitCredentialSerializer)
        credential = GitCredential(contest=contest, sealed_token=seal(fields.pop("token")))
        with_changes(credential, fields).save()
        return Response(GitCredentialSerializer(credential).data, status=201)
