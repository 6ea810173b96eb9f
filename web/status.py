"""Where entries stand, as lists, the entry's page and the API all tell it."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from entries.models import Entry, EntryQuerySet, Submission
from reviews.models import Review
from web.visibility import reviews_with_scores


class Out(TextChoices):
    NOTHING = "nothing", _("Nothing submitted")
    WITHDRAWN = "withdrawn", _("Withdrawn")
    DISQUALIFIED = "disqualified", _("Disqualified")


class Status(NamedTuple):
    entry: Entry
    review: Review | None  # the standing one
    shows_scores: bool

    @property
    def state(self) -> TextChoices:
        entry = self.entry
        if entry.disqualified_because:
            return Out.DISQUALIFIED
        if entry.withdrawn_at:
            return Out.WITHDRAWN
        if entry.latest is None:
            return Out.NOTHING
        if entry.latest.state == Submission.State.PINNED or self.review is None:
            return Submission.State(entry.latest.state)
        return Review.State(self.review.state)

    @property
    def under_way(self) -> bool:
        return self.state in (Submission.State.PINNED, *Review.UNFINISHED)

    @property
    def tone(self) -> str:
        if self.under_way:
            return "open"
        if self.state in (Review.State.FAILED, Review.State.CANCELLED, Out.DISQUALIFIED):
            return "bad"
        return "good" if self.state == Review.State.DONE else ""

    @property
    def scored(self) -> Review | None:
        """The standing review, if it has a report that this user may read."""
        return self.review if self.review and self.review.total and self.shows_scores else None


def entries_for(user: User) -> EntryQuerySet:
    return Entry.objects.visible_to(user).select_related("team__contest", "track", "latest", "submission")


def statuses_of(entries: Iterable[Entry], user: User) -> list[Status]:
    entries = list(entries)
    standing = Review.objects.filter(entry__in=entries, standing=True).defer("spending")
    reviews = {review.entry_id: review for review in standing.prefetch_related("version")}
    readable = set(
        reviews_with_scores(user).filter(entry__in=entries, standing=True).values_list("entry", flat=True)
    )
    return [Status(entry, reviews.get(entry.pk), entry.pk in readable) for entry in entries]
