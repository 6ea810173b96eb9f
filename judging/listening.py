"""What judging does when reviews, teams and roles change."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from contests.models import Role
from entries.models import Member
from judging.assigning import declare_conflict, fill_places, refill
from judging.models import Sheet, Tally
from judging.rereviews import follow_submission
from judging.tallying import open_tally, recount_judges, retally_entry
from reviews.models import Review
from reviews.signals import review_finished, standing_changed


@receiver(review_finished)
def tally_finished_review(review_id: int, **signal: Any) -> None:
    review = Review.objects.select_related("entry__track", "submission", "version").get(pk=review_id)
    if not review.submission.dry_run:
        open_tally(review)
        if review.standing:
            refill(review.entry)


@receiver(standing_changed)
def follow_standing_review(review: Review, **signal: Any) -> None:
    if review.rereviews.exists():
        return  # `apply_rereview` counts the whole track at once
    follow_submission(review)
    if Tally.objects.filter(review=review).exists():
        retally_entry(review.entry)
        refill(review.entry)


@receiver(post_save, sender=Member)
def bar_judge_from_own_team(instance: Member, created: bool, **signal: Any) -> None:
    """The conflict outlasts their leaving the team."""
    judges = Role.objects.filter(contest=instance.contest_id, user=instance.user_id, kind=Role.Kind.JUDGE)
    if created and (judges.exists() or instance.user.sheets.filter(entry__team=instance.team_id).exists()):
        declare_conflict(instance.team, instance.user, "")


@receiver(post_save, sender=Role)
def give_new_judge_the_unjudged(instance: Role, created: bool, **signal: Any) -> None:
    if created and instance.kind == Role.Kind.JUDGE:
        for team in instance.contest.teams.of(instance.user):
            declare_conflict(team, instance.user, "")
        for track in instance.contest.tracks.all():
            judged = Sheet.objects.current().filter(entry__track=track).values("entry")
            with transaction.atomic():
                fill_places(track, track.entries.exclude(pk__in=judged))


@receiver(post_delete, sender=Role)
def hand_on_departed_judges_work(instance: Role, origin: Any, **signal: Any) -> None:
    """Their finished sheets go on counting. Nothing is done when the whole contest is being deleted."""
    deleted = origin.model if isinstance(origin, QuerySet) else type(origin)
    if deleted is Role and instance.kind == Role.Kind.JUDGE:
        sheets = Sheet.objects.current().filter(judge=instance.user_id, state=Sheet.State.OPEN)
        for track in instance.contest.tracks.all():
            left = sheets.filter(entry__track=track)
            entries = list(left.values_list("entry", flat=True))
            left.update(state=Sheet.State.REMOVED)
            recount_judges(entries)
            fill_places(track, track.entries.filter(pk__in=entries))
