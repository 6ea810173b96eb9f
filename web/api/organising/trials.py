"""Trials of a Standard's draft on one repository."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from standards.models import Standard
from trials.models import Trial
from trials.trying import start_trial
from values.messages import Refusal, say
from web.api.resources import Resource
from web.offers import offer_from


class StandardTrialSerializer(serializers.ModelSerializer[Trial]):
    url = serializers.CharField(source="pin.url")
    commit = serializers.CharField(source="pin.commit")
    state = serializers.CharField(help_text=", ".join(Trial.State.values))
    problem = serializers.CharField(allow_null=True)

    class Meta:
        model = Trial
        fields = ["id", "standard", "url", "commit", "state", "problem", "created_at"]


class NewStandardTrialSerializer(serializers.Serializer[None]):
    standard = serializers.IntegerField()
    category = serializers.CharField(default="", help_text="Needed where the Standard has several.")
    url = serializers.CharField()
    ref = serializers.CharField(required=False, max_length=2000)
    base_branch = serializers.CharField(required=False, max_length=2000)
    token = serializers.CharField(required=False, max_length=2000)
    token_user = serializers.CharField(required=False, max_length=2000)


class Trials(mixins.ListModelMixin, mixins.RetrieveModelMixin, Resource[Trial]):
    queryset = Trial.objects.none()
    serializer_class = StandardTrialSerializer
    filters = {"standard": "standard"}

    def visible(self) -> QuerySet[Trial]:
        return Trial.objects.visible_to(self.user).defer("rubric", "report")

    @extend_schema(request=NewStandardTrialSerializer, responses={201: StandardTrialSerializer})
    def create(self, request: Request) -> Response:
        fields = self.valid(NewStandardTrialSerializer)
        standard = get_object_or_404(Standard.objects.visible_to(self.user), pk=fields["standard"])
        trial = start_trial(standard, fields["category"], offer_from(fields), self.user)
        return Response(StandardTrialSerializer(trial).data, status=201)

    @extend_schema(responses={200: dict, 202: None})
    @action(detail=True)
    def report(self, request: Request, pk: str) -> Response:
        """The same JSON as `proofmark review --json`; 202 until there is one."""
        trial = self.get_object()
        if trial.problem:
            raise Refusal(say("The trial failed. %(reason)s", reason=trial.problem))
        return Response(trial.report.public()) if trial.report else Response(status=202)
