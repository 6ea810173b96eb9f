"""Published versions, the public leaderboard, teams' results, and appeals."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response

from contests.models import Contest
from entries.models import Team
from results.appealing import answer_appeal, file_appeal
from results.fix_list import feedback_on
from results.models import Appeal, Publication, Result
from results.publishing import cancel_publication, lift_embargo, public_version, set_public
from values.messages import PLAIN
from web.api.fields import PointsField
from web.api.resources import Resource
from web.pages.results.published import fix_list_file
from web.visibility import appeals_for, contests_overseen_by, publications_overseen_by, results_for


class PublicationSerializer(serializers.ModelSerializer[Publication]):
    average = serializers.CharField()
    tie_break = serializers.CharField()
    embargoed = serializers.BooleanField()

    class Meta:
        model = Publication
        fields = [
            *("id", "contest", "number", "note", "average", "tie_break"),
            *("released_at", "embargoed", "appeals_until", "public"),
        ]


class PublicitySerializer(serializers.Serializer[None]):
    public = serializers.BooleanField()


class Publications(
    mixins.ListModelMixin, mixins.RetrieveModelMixin, mixins.DestroyModelMixin, Resource[Publication]
):
    """Only a version under embargo can be deleted."""

    queryset = Publication.objects.none()
    serializer_class = PublicationSerializer
    filters = {"contest": "contest"}

    def visible(self) -> QuerySet[Publication]:
        return publications_overseen_by(self.user)

    def perform_destroy(self, instance: Publication) -> None:
        cancel_publication(instance)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def release(self, request: Request, pk: str) -> Response:
        """End the embargo now."""
        lift_embargo(self.get_object())
        return self.retrieve(request, pk)

    @extend_schema(request=PublicitySerializer)
    @action(detail=True, methods=["post"])
    def publicity(self, request: Request, pk: str) -> Response:
        set_public(self.get_object(), self.valid(PublicitySerializer)["public"])
        return self.retrieve(request, pk)


class PlacingSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(source="publication.number")
    track_name = serializers.CharField()
    team_name = serializers.CharField()
    rank = serializers.IntegerField()
    shared = serializers.BooleanField()
    total = serializers.FloatField(source="total.low")
    out_of = serializers.FloatField()


class Leaderboards(Resource[Result]):
    """The id is the contest's. Anyone may read a leaderboard that its organiser has made public."""

    queryset = Result.objects.none()
    serializer_class = PlacingSerializer
    permission_classes = [AllowAny]

    @extend_schema(responses=PlacingSerializer(many=True))
    @action(detail=True)
    def placings(self, request: Request, pk: str) -> Response:
        if not (publication := public_version(get_object_or_404(Contest, pk=pk))):
            raise Http404
        return self.paged(publication.results.defer("rulings"), PlacingSerializer)


class ResultSerializer(PlacingSerializer):
    id = serializers.IntegerField()
    publication = serializers.IntegerField(source="publication_id")
    entry = serializers.IntegerField(source="entry_id")
    appeals_until = serializers.DateTimeField(source="publication.appeals_until", allow_null=True)


class AppealSerializer(serializers.ModelSerializer[Appeal]):
    points = serializers.FloatField(allow_null=True, help_text="Null unless the score was corrected.")

    class Meta:
        model = Appeal
        fields = [
            *("id", "result", "key", "dimension", "criterion", "grounds", "created_at"),
            *("answer", "points", "answered_at"),
        ]


class GroundsSerializer(serializers.Serializer[None]):
    key = serializers.CharField(help_text="The criterion's key, from the report.")
    grounds = serializers.CharField(max_length=5000)


class Results(mixins.ListModelMixin, mixins.RetrieveModelMixin, Resource[Result]):
    """Newest version first."""

    queryset = Result.objects.none()
    serializer_class = ResultSerializer
    filters = {"contest": "publication__contest", "publication": "publication", "entry": "entry"}

    def visible(self) -> QuerySet[Result]:
        return results_for(self.user).prefetch_related("publication").defer("rulings")

    @extend_schema(responses=dict)
    @action(detail=True)
    def report(self, request: Request, pk: str) -> Response:
        """The team's report and its fix list."""
        return Response(feedback_on(self.get_object()).model_dump(mode="json", context=PLAIN))

    @extend_schema(responses={(200, "text/markdown"): OpenApiTypes.STR})
    @action(detail=True, url_path="fix-list")
    def fix_list(self, request: Request, pk: str) -> HttpResponse:
        return fix_list_file(self.get_object())

    @extend_schema(request=GroundsSerializer, responses={201: AppealSerializer})
    @action(detail=True, methods=["post"])
    def appeal(self, request: Request, pk: str) -> Response:
        result = get_object_or_404(self.visible(), pk=pk, entry__team__in=Team.objects.of(self.user))
        appeal = file_appeal(result, by=self.user, **self.valid(GroundsSerializer))
        return Response(AppealSerializer(appeal).data, status=201)


class AppealAnswerSerializer(serializers.Serializer[None]):
    answer = serializers.CharField(max_length=5000)
    points = PointsField(
        required=False, allow_null=True, help_text="Corrects the score, and publishes a new version."
    )


class Appeals(mixins.ListModelMixin, mixins.RetrieveModelMixin, Resource[Appeal]):
    queryset = Appeal.objects.none()
    serializer_class = AppealSerializer
    filters = {"contest": "result__publication__contest"}

    def visible(self) -> QuerySet[Appeal]:
        return appeals_for(self.user)

    @extend_schema(request=AppealAnswerSerializer)
    @action(detail=True, methods=["post"])
    def answer(self, request: Request, pk: str) -> Response:
        overseen = contests_overseen_by(self.user)
        appeal = get_object_or_404(self.visible(), pk=pk, result__publication__contest__in=overseen)
        given = self.valid(AppealAnswerSerializer)
        answer_appeal(appeal, given["answer"], given.get("points"), self.user)
        return self.retrieve(request, pk)
