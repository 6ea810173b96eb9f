"""The way in to every resource that shows an organiser unpublished scores."""

from rest_framework.exceptions import PermissionDenied

from accounts.models import User
from contests.models import Contest
from web.visibility import why_withheld


def check_may_see_scores(user: User, contest: Contest) -> None:
    if reason := why_withheld(user, contest):
        raise PermissionDenied(str(reason))
