"""Sheets: a judge's assignments, and their work on them."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from contests.models import Role
from contests.roles import people
from judging.assigning import assign_by_hand, declare_conflict, unassign
from judging.marking import Marking, check_current, comment_on, finish_sheet, mark_criterion
from judging.models import Mark, Sheet
from judging.rulings import settle_fact
from web.api.fields import GivenReasonSerializer, PointsField, WordsField
from web.api.judging.worksheets import FactAnswerSerializer, WorksheetSerializer
from web.api.resources import Resource
from web.pages.judging.showing import worksheet_for
from web.visibility import entries_organised_by, own_sheets, sees_machine, sheets_with_scores


class MarkSerializer(serializers.ModelSerializer[Mark]):
    points = PointsField(allow_null=True)
    out_of = PointsField()

    class Meta:
        model = Mark
        fields = ["key", "dimension", "criterion", "points", "out_of", "reason", "comment"]


class SheetSerializer(serializers.ModelSerializer[Sheet]):
    state = serializers.CharField(help_text="open, finished, recused or removed.")
    stale = serializers.BooleanField(help_text="The team has submitted again, so this no longer counts.")

    class Meta:
        model = Sheet
        fields = [
            *("id", "entry", "submission", "judge", "final", "state", "stale", "needs_look"),
            *("revision", "finished_at"),
        ]


class MarkedSheetSerializer(SheetSerializer):
    marks = MarkSerializer(many=True)

    class Meta(SheetSerializer.Meta):
        fields = [*SheetSerializer.Meta.fields, "comment", "marks"]


class AssignmentSerializer(serializers.Serializer[None]):
    entry = serializers.IntegerField()
    judge = serializers.IntegerField()


class SheetRevisionSerializer(serializers.Serializer[None]):
    revision = serializers.IntegerField(help_text="The sheet's, as you last read it. An old one gets a 409.")


class SheetCommentSerializer(SheetRevisionSerializer):
    comment = WordsField()


class MarkingSerializer(SheetRevisionSerializer):
    key = serializers.CharField(help_text="The criterion's, from the worksheet.")
    points = PointsField(allow_null=True, help_text="Null for a comment alone.")
    reason = WordsField(default="")
    comment = WordsField(default="")


class Sheets(mixins.RetrieveModelMixin, Resource[Sheet]):
    queryset = Sheet.objects.none()
    serializer_class = MarkedSheetSerializer
    filters = {
        "contest": "entry__track__contest",
        "track": "entry__track",
        "entry": "entry",
        "judge": "judge",
    }

    def visible(self) -> QuerySet[Sheet]:
        sheets = sheets_with_scores(self.user).select_related("entry")
        return sheets.due() if self.request.query_params.get("due") in ("true", "1") else sheets

    @extend_schema(parameters=[OpenApiParameter("due", bool)], responses=SheetSerializer)
    def list(self, request: Request) -> Response:
        return self.paged(self.filter_queryset(self.visible()), SheetSerializer)

    @extend_schema(request=AssignmentSerializer, responses={201: SheetSerializer})
    def create(self, request: Request) -> Response:
        """Assign a judge by hand."""
        asked = self.valid(AssignmentSerializer)
        entry = get_object_or_404(entries_organised_by(self.user), pk=asked["entry"])
        judge = get_object_or_404(people(entry.track.contest, Role.Kind.JUDGE), pk=asked["judge"])
        return Response(SheetSerializer(assign_by_hand(entry, judge)).data, status=201)

    def destroy(self, request: Request, pk: str) -> Response:
        """Take the judge off the entry. Their work is kept."""
        unassign(get_object_or_404(Sheet, pk=pk, entry__in=entries_organised_by(self.user)))
        return Response(status=204)

    @extend_schema(responses=WorksheetSerializer)
    @action(detail=True)
    def worksheet(self, request: Request, pk: str) -> Response:
        """What there is to decide on your own sheet, in the order of the judging page."""
        sheet = self._own(pk)
        check_current(sheet)
        return Response(WorksheetSerializer(worksheet_for(self.user, sheet)).data)

    @extend_schema(request=MarkingSerializer)
    @action(detail=True, methods=["post"])
    def mark(self, request: Request, pk: str) -> Response:
        """Score or comment on a criterion. To accept the machine's points, give them."""
        sheet, said = self._own(pk), self.valid(MarkingSerializer)
        marking = Marking(said["points"], said["reason"], said["comment"])
        mark_criterion(sheet, said["revision"], said["key"], marking, sees_machine(self.user, sheet.entry))
        return self.retrieve(request, pk)

    @extend_schema(request=SheetCommentSerializer)
    @action(detail=True, methods=["post"])
    def comment(self, request: Request, pk: str) -> Response:
        comment_on(self._own(pk), **self.valid(SheetCommentSerializer))
        return self.retrieve(request, pk)

    @extend_schema(request=FactAnswerSerializer)
    @action(detail=True, methods=["post"])
    def fact(self, request: Request, pk: str) -> Response:
        """Settle an unknown fact, for every judge of the entry."""
        sheet = self._own(pk)
        check_current(sheet)
        settle_fact(sheet.entry, by=self.user, **self.valid(FactAnswerSerializer))
        return self.retrieve(request, pk)

    @extend_schema(request=SheetRevisionSerializer)
    @action(detail=True, methods=["post"])
    def finish(self, request: Request, pk: str) -> Response:
        """Make the sheet count. It accepts the machine's points wherever you saw them and gave no others."""
        sheet = self._own(pk)
        finish_sheet(
            sheet, self.valid(SheetRevisionSerializer)["revision"], sees_machine(self.user, sheet.entry)
        )
        return self.retrieve(request, pk)

    @extend_schema(request=GivenReasonSerializer)
    @action(detail=True, methods=["post"])
    def recuse(self, request: Request, pk: str) -> Response:
        declare_conflict(self._own(pk).entry.team, self.user, **self.valid(GivenReasonSerializer))
        return self.retrieve(request, pk)

    def _own(self, pk: str) -> Sheet:
        return get_object_or_404(own_sheets(self.user), pk=pk)
