"""Importing entries and judges."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from contests.models import ImportedEntry
from entries.importing.applying import IMPORTABLE, import_table
from entries.importing.planning import Choices, Plan, RowError
from web.api.fields import ContestId
from web.api.resources import Resource


class ImportSerializer(ContestId):
    of = serializers.ChoiceField(IMPORTABLE, default="entries")
    file = serializers.FileField(help_text="CSV or .xlsx.")
    confirm = serializers.BooleanField(default=False, help_text="Without it, nothing changes: a preview.")
    track = serializers.IntegerField(required=False, help_text="For rows that name none.")
    mail = serializers.BooleanField(default=False, help_text="Mail each person their invitation.")
    replace = serializers.BooleanField(
        default=False, help_text="Replace entries whose repository has changed."
    )
    vouched = serializers.BooleanField(
        default=False, help_text="Each repository is its team's own, so the git credential may read it."
    )


class RowErrorSerializer(serializers.Serializer[RowError]):
    row = serializers.IntegerField()
    message = serializers.CharField()


class ImportOutcomeSerializer(serializers.Serializer[Plan]):
    new = serializers.IntegerField()
    changed = serializers.IntegerField()
    unchanged = serializers.IntegerField()
    skipped = serializers.IntegerField(help_text="Drafts, and rows that only repeat an earlier one.")
    invitations = serializers.SerializerMethodField()
    row_errors = RowErrorSerializer(source="errors", many=True, help_text="These rows are left out.")
    unused_columns = serializers.ListField(child=serializers.CharField())

    def get_invitations(self, plan: Plan) -> int:
        return len(plan.invitees)


class Imports(Resource[ImportedEntry]):
    queryset = ImportedEntry.objects.none()

    @extend_schema(request=ImportSerializer, responses=ImportOutcomeSerializer)
    def create(self, request: Request) -> Response:
        contest, fields = self.named_contest(), self.valid(ImportSerializer)
        track = get_object_or_404(contest.tracks.all(), pk=fields["track"]) if "track" in fields else None
        choices = Choices(track, replace=fields["replace"], vouched=fields["vouched"], mail=fields["mail"])
        plan = import_table(contest, fields["of"], fields["file"], choices, self.user, fields["confirm"])
        return Response(ImportOutcomeSerializer(plan).data)
