"""Standards: checking, drafting and publishing them, and their published versions."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.permissions import IsAdminUser
from rest_framework.request import Request
from rest_framework.response import Response

from standards.describing import as_data
from standards.draft import tidy
from standards.files import source_of
from standards.limits import StandardLimits
from standards.models import Standard, StandardVersion
from standards.problems import Faulty, Problem
from standards.publishing import publish_standard, resolve_standard
from web.api.resources import Resource


class StandardSerializer(serializers.ModelSerializer[Standard]):
    source = serializers.CharField(trim_whitespace=False, help_text="Markdown.")  # type: ignore[assignment]
    is_preset = serializers.BooleanField(read_only=True)

    class Meta:
        model = Standard
        fields = ["id", "name", "tags", "source", "is_preset", "updated_at"]

    def validate_source(self, source: str) -> str:
        StandardLimits().check_size(len(source.encode()))
        return tidy(source)


class DraftSerializer(serializers.Serializer[None]):
    source = serializers.CharField(trim_whitespace=False, default="")  # type: ignore[assignment]
    file = serializers.FileField(required=False, help_text="Instead of `source`: Markdown, CSV or .xlsx.")
    tags = serializers.CharField(default="", allow_blank=True, max_length=500)


class ProblemSerializer(serializers.Serializer[Problem]):
    line = serializers.IntegerField(help_text="0 where no one line is to blame.")
    message = serializers.CharField()


class CheckedSerializer(serializers.Serializer[object]):
    source = serializers.CharField(help_text="The text that was checked.")  # type: ignore[assignment]
    problems = ProblemSerializer(many=True)
    categories = serializers.ListField(
        child=serializers.DictField(), help_text="For each, what `proofmark standard check --json` prints."
    )


class VersionSerializer(serializers.ModelSerializer[StandardVersion]):
    class Meta:
        model = StandardVersion
        fields = ["id", "standard", "tag", "number", "published_at"]


class Standards(
    mixins.ListModelMixin, mixins.RetrieveModelMixin, mixins.CreateModelMixin, Resource[Standard]
):
    queryset = Standard.objects.none()
    serializer_class = StandardSerializer
    permission_classes = [IsAdminUser]

    def visible(self) -> QuerySet[Standard]:
        return Standard.objects.visible_to(self.user)

    def perform_create(self, serializer: serializers.BaseSerializer[Standard]) -> None:
        serializer.save(owner=self.user)

    def partial_update(self, request: Request, pk: str) -> Response:
        serializer = StandardSerializer(self._own(pk), data=request.data, partial=True)
        serializer.is_valid(raise_exception=True)
        serializer.save()
        return Response(serializer.data)

    @extend_schema(request=DraftSerializer, responses=CheckedSerializer)
    @action(detail=False, methods=["post"])
    def check(self, request: Request) -> Response:
        """What a text would be published as, or what is wrong with it. Nothing is saved."""
        fields = self.valid(DraftSerializer)
        draft = Standard(owner=self.user, source=fields["source"], tags=fields["tags"])
        checked: dict[str, Any] = {"problems": [], "categories": []}
        try:
            if file := fields.get("file"):
                draft.source = source_of(file.name, file.read(StandardLimits().max_bytes + 1))
            for rubric, warnings in resolve_standard(draft):
                checked["categories"].append(as_data(rubric) | {"warnings": [str(each) for each in warnings]})
        except Faulty as faulty:
            checked["problems"] = faulty.problems
        return Response(CheckedSerializer(checked | {"source": draft.source}).data)

    @extend_schema(request=None, responses=VersionSerializer(many=True))
    @action(detail=True, methods=["post"], pagination_class=None)
    def publish(self, request: Request, pk: str) -> Response:
        """The current version for each category: a new one only where the scoring has changed."""
        standard = self._own(pk)
        try:
            return Response(VersionSerializer(publish_standard(standard, self.user), many=True).data)
        except Faulty as faulty:
            raise faulty.in_file(standard.name) from faulty

    def _own(self, pk: str) -> Standard:
        return get_object_or_404(self.visible().exclude(owner=None), pk=pk)


class Versions(mixins.ListModelMixin, Resource[StandardVersion]):
    queryset = StandardVersion.objects.none()
    serializer_class = VersionSerializer
    permission_classes = [IsAdminUser]
    filters = {"standard": "standard"}

    def visible(self) -> QuerySet[StandardVersion]:
        return StandardVersion.objects.visible_to(self.user).defer("source", "rubric_json")

    @extend_schema(responses=dict)
    def retrieve(self, request: Request, pk: str) -> Response:
        """With its text, and the dimensions that it was resolved to."""
        version = self.get_object()
        whole = {"source": version.source, "rubric": as_data(version.rubric)}
        return Response(VersionSerializer(version).data | whole)
