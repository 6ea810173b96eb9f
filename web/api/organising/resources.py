"""Rows that belong to a contest, and that only its organisers may touch."""

from typing import Any, Generic

from django.shortcuts import get_object_or_404
from rest_framework import serializers

from contests.models import Contest
from web.api.views import M, Resource


class ContestId(serializers.Serializer[None]):
    contest = serializers.IntegerField()


class Organised(Resource[M], Generic[M]):
    filters = {"contest": "contest"}

    def organised(self, pk: Any) -> Contest:
        return get_object_or_404(Contest.objects.organised_by(self.user), pk=pk)

    def named_contest(self) -> Contest:
        """Found before the other fields are checked, so that their errors tell an outsider nothing."""
        return self.organised(self.valid(ContestId)["contest"])
