"""What a judge has to decide, and their ways of looking through the entry."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from judging.looking import list_folder, search_entry
from judging.worksheet import Attention, Item, Worksheet
from reviews.models import Review
from web.api.fields import LinesSerializer, PointsField, RangeField, WordsField
from web.api.resources import Resource
from web.visibility import reviews_with_source


class FactAnswerSerializer(serializers.Serializer[None]):
    name = serializers.CharField()
    answer = serializers.CharField(max_length=200, help_text="yes, no, a number, a word, or n/a.")
    reason = WordsField()
    revision = serializers.IntegerField(default=0, help_text="The fact's own: 0 until it is settled.")


class QuestionSerializer(serializers.Serializer[object]):
    name = serializers.CharField()
    answers = serializers.ListField(child=serializers.CharField(), help_text="Empty where any will do.")
    unknown_because = serializers.CharField(source="unknown.reason")
    answer = serializers.CharField(help_text="Empty until it is settled.")
    reason = serializers.CharField(source="settled.fact.reason", default="")
    revision = serializers.IntegerField(source="settled.revision", default=0)


class WorksheetItemSerializer(serializers.Serializer[Item]):
    key = serializers.CharField(source="place.key")
    dimension = serializers.CharField(source="place.dimension.name")
    criterion = serializers.CharField(source="place.criterion.name")
    out_of = PointsField(source="place.criterion.max")
    attention = serializers.ChoiceField(Attention.choices)
    room = RangeField(help_text="What the rules leave to a judge.")
    proposal = PointsField(allow_null=True, help_text="Null where the machine has none, or it is hidden.")
    points = PointsField(allow_null=True)
    due = serializers.BooleanField()
    evidence = LinesSerializer(many=True)


class WorksheetSerializer(serializers.Serializer[Worksheet]):
    review = serializers.IntegerField(source="case.review.pk")
    sees_machine = serializers.BooleanField()
    total = RangeField(source="figures.total")
    questions = QuestionSerializer(many=True)
    items = WorksheetItemSerializer(many=True)


class ListedSerializer(serializers.Serializer[object]):
    path = serializers.CharField()
    folder = serializers.BooleanField()


class FoundSerializer(LinesSerializer):
    text = serializers.CharField()


class Evidence(Resource[Review]):
    """By the review's id."""

    queryset = Review.objects.none()
    pagination_class = None

    def visible(self) -> QuerySet[Review]:
        return reviews_with_source(self.user)

    @extend_schema(parameters=[OpenApiParameter("folder", str)], responses=ListedSerializer(many=True))
    @action(detail=True)
    def files(self, request: Request, pk: str) -> Response:
        listed = list_folder(self.get_object(), request.query_params.get("folder", ""))
        return Response(ListedSerializer(listed, many=True).data)

    @extend_schema(
        parameters=[OpenApiParameter("q", str, required=True)], responses=FoundSerializer(many=True)
    )
    @action(detail=True)
    def search(self, request: Request, pk: str) -> Response:
        found = search_entry(self.get_object(), request.query_params.get("q", ""))
        return Response(FoundSerializer(found, many=True).data)

    @extend_schema(responses=dict)
    @action(detail=True)
    def run(self, request: Request, pk: str) -> Response:
        """The parts of the report that programs found. Judges may read them before the machine's scores."""
        review = get_object_or_404(Review.objects.visible_to(self.user), pk=pk, state=Review.State.DONE)
        report = review.report
        assert report
        public = report.public()
        return Response({part: public[part] for part in ("facts", "flags", "not_read", "diff", "run")})
