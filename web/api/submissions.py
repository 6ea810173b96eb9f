"""Submitting, receipts and dry runs."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from contests.models import Contest, Role, Track
from entries.models import Submission
from entries.submitting import submit_entry
from entries.teams import create_team, team_of
from reviews.rehearsal import rehearsal_of
from values.messages import PLAIN, Refusal, say
from web.api.resources import Resource
from web.offers import offer_from


def _text(help_text: str = "") -> serializers.CharField:
    return serializers.CharField(required=False, allow_blank=True, max_length=2000, help_text=help_text)


class OfferSerializer(serializers.Serializer[None]):
    track = serializers.IntegerField()
    team_name = serializers.CharField(
        required=False, max_length=200, help_text="Starts a team if you have none."
    )
    url = _text("The repository. Give this or `upload`.")
    ref = _text("A branch, tag or commit.")
    base_branch = _text("For an upgrade.")
    token = _text("A read-only token for a private repository.")
    token_user = _text()
    upload = serializers.FileField(required=False, help_text="A zip, sent as multipart/form-data.")
    install = _text()
    build = _text()
    test = _text()
    start = _text()
    port = serializers.IntegerField(required=False, min_value=1, max_value=65535)
    dry_run = serializers.BooleanField(default=False)


class SubmissionSerializer(serializers.ModelSerializer[Submission]):
    tag = serializers.CharField(source="entry.track.version.tag")
    problem = serializers.CharField(allow_null=True)
    url = serializers.CharField(source="pin.url", allow_null=True)
    ref = serializers.CharField(source="pin.ref", allow_null=True)
    folder = serializers.CharField(source="pin.folder", allow_null=True)
    base_branch = serializers.CharField(source="pin.base_branch", allow_null=True)
    base_commit = serializers.CharField(source="pin.base_commit", allow_null=True)

    class Meta:
        model = Submission
        fields = [
            *("id", "entry", "tag", "arrived_at", "dry_run", "state", "problem"),
            *("url", "ref", "folder", "commit", "base_branch", "base_commit"),
        ]


class Submissions(mixins.ListModelMixin, mixins.RetrieveModelMixin, Resource[Submission]):
    queryset = Submission.objects.none()
    serializer_class = SubmissionSerializer
    filters = {"entry": "entry"}

    def visible(self) -> QuerySet[Submission]:
        visible = Submission.objects.visible_to(self.user)
        return visible.select_related("entry").prefetch_related("entry__track__version")

    @extend_schema(request=OfferSerializer, responses={201: SubmissionSerializer})
    def create(self, request: Request) -> Response:
        fields = self.valid(OfferSerializer)
        arrived_at = timezone.now()
        entered = Contest.objects.where(self.user, Role.Kind.CONTESTANT)
        track = get_object_or_404(Track, pk=fields["track"], contest__in=entered)
        team = team_of(self.user, track.contest)
        if not team and "team_name" not in fields:
            raise Refusal(say("You are in no team yet. Join one, or give team_name to start one."))
        team = team or create_team(track.contest, self.user, fields["team_name"])
        submission = submit_entry(team, track, offer_from(fields), self.user, arrived_at)
        return Response(SubmissionSerializer(submission).data, status=201)

    @extend_schema(responses={200: dict, 202: None})
    @action(detail=True, url_path="dry-run")
    def dry_run(self, request: Request, pk: str) -> Response:
        """What a dry run found; 202 while it is under way."""
        submission = get_object_or_404(self.visible(), pk=pk, dry_run=True)
        review = submission.reviews.first()
        if problem := submission.problem or (review and review.problem):
            raise Refusal(say("The dry run failed. %(reason)s", reason=problem))
        if not (review and (report := review.report)):
            return Response(status=202)
        return Response(rehearsal_of(report).model_dump(mode="json", context=PLAIN))
