"""Reviews: their reports, transcripts and cited source."""

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from entries.storing import open_snapshot
from reviews.corpus import Corpus
from reviews.models import Review
from reviews.reviewing import cancel_review, retry_review
from web.api.fields import RangeField
from web.api.resources import Resource
from web.visibility import reviews_with_scores, reviews_with_source


class ReviewSerializer(serializers.ModelSerializer[Review]):
    problem = serializers.CharField(allow_null=True)
    total = RangeField()

    class Meta:
        model = Review
        fields = [
            *("id", "entry", "submission", "version", "standing"),
            *("state", "problem", "total", "created_at", "finished_at"),
        ]


class Reviews(mixins.ListModelMixin, mixins.RetrieveModelMixin, Resource[Review]):
    queryset = Review.objects.none()
    serializer_class = ReviewSerializer
    filters = {"contest": "entry__track__contest", "entry": "entry"}

    def visible(self) -> QuerySet[Review]:
        return reviews_with_scores(self.user)

    @extend_schema(responses={200: dict, 202: None})
    @action(detail=True)
    def report(self, request: Request, pk: str) -> Response:
        """The same JSON as `proofmark review --json`; 202 until there is one."""
        report = self.get_object().report
        return Response(report.public()) if report else Response(status=202)

    @extend_schema(responses=dict)
    @action(detail=True)
    def transcripts(self, request: Request, pk: str) -> Response:
        """What the model was told and said, by the dimension's position."""
        judged = self.get_object().judged.order_by("position")
        return Response(
            {each.position: [turn.model_dump() for turn in each.judgement.transcript] for each in judged}
        )

    @extend_schema(parameters=[OpenApiParameter("path", str, required=True)], responses=dict)
    @action(detail=True)
    def source(self, request: Request, pk: str) -> Response:
        """One file of the frozen commit, with secrets hidden."""
        review = get_object_or_404(reviews_with_source(self.user), pk=pk)
        path = request.query_params.get("path", "")
        with open_snapshot(review.submission) as snapshot:
            if (text := Corpus(snapshot).text(path)) is None:
                raise Http404
        return Response({"path": path, "text": text})

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, pk: str) -> Response:
        cancel_review(self._organised(pk), self.user)
        return self.retrieve(request, pk)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def retry(self, request: Request, pk: str) -> Response:
        retry_review(self._organised(pk))
        return self.retrieve(request, pk)

    def _organised(self, pk: str) -> Review:
        return get_object_or_404(self.visible(), pk=pk, entry__track__contest__in=self.organised)
