"""Who may see what, where the answer spans several apps. Pages, the API and exports all ask here."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest

from accounts.models import User
from contests.models import Contest, Role, Track
from entries.models import Entry, EntryQuerySet, Team
from integrity.models import Flag
from judging.models import Policy, Sheet, SheetQuerySet, Waiver
from judging.rulings import COMPETES
from results.models import Appeal, Publication, Result
from reviews.models import Review, ReviewQuerySet
from values.messages import Message, say


class SignedInRequest(HttpRequest):
    """Every view gets one, unless it is marked `login_not_required`."""

    user: User


def reviews_with_source(user: User) -> ReviewQuerySet:
    """Reviews whose files, diff and screenshots the user may open. A team may open its own."""
    return Review.objects.visible_to(user) | Review.objects.filter(entry__team__in=Team.objects.of(user))


def reviews_with_scores(user: User) -> ReviewQuerySet:
    """Reviews whose machine scores, reasons and transcripts the user may read.

    A contest may hide them from a judge until they have finished a sheet on that very submission. That
    binds an organiser too, on the entries that they have still to judge.
    """
    own = Sheet.objects.filter(judge=user, submission=OuterRef("submission"))
    hiding = Q(entry__track__contest__in=Policy.objects.filter(hides_machine=True).values("contest"))
    scored = Exists(own.filter(state=Sheet.State.FINISHED))
    organised = Q(entry__track__contest__in=Contest.objects.organised_by(user))
    to_judge = Exists(own.filter(state=Sheet.State.OPEN))
    return Review.objects.visible_to(user).filter(~hiding | Q(scored) | (organised & ~Q(to_judge)))


def entries_organised_by(user: User) -> EntryQuerySet:
    """Nobody rules on their own team's entry, or reads its scores early."""
    organised = Entry.objects.filter(track__contest__in=Contest.objects.organised_by(user))
    return organised.exclude(team__in=Team.objects.of(user))


def entries_with_final_scores(user: User) -> EntryQuerySet:
    """A final score gives the judges' away, so an organiser who also judges must finish their sheet first."""
    to_judge = Sheet.objects.current().filter(judge=user, state=Sheet.State.OPEN)
    overseen = entries_organised_by(user).filter(track__contest__in=contests_overseen_by(user))
    return overseen.exclude(pk__in=to_judge.values("entry"))


def waivers_organised_by(user: User) -> QuerySet[Waiver]:
    for_tracks = Q(
        entry=None, track__in=Track.objects.organised_by(user).exclude(entries__in=_competing(user))
    )
    return Waiver.objects.filter(for_tracks | Q(entry__in=entries_organised_by(user)))


def own_sheets(user: User) -> SheetQuerySet:
    judged = Contest.objects.where(user, Role.Kind.JUDGE)
    sheets = Sheet.objects.filter(judge=user, entry__track__contest__in=judged)
    return sheets.exclude(entry__team__in=Team.objects.of(user))


def sheets_with_scores(user: User) -> SheetQuerySet:
    """A judge reads another's finished sheet only after finishing their own, in the same round."""
    own = own_sheets(user)
    beside = own.filter(submission=OuterRef("submission"), final=OuterRef("final"))
    after_own = Q(Exists(beside.filter(state=Sheet.State.FINISHED)), state=Sheet.State.FINISHED)
    return Sheet.objects.filter(Q(pk__in=own) | after_own | Q(entry__in=entries_with_final_scores(user)))


def sees_machine(user: User, entry: Entry) -> bool:
    return reviews_with_scores(user).filter(entry=entry, standing=True).exists()


def flags_organised_by(user: User) -> QuerySet[Flag]:
    own = Team.objects.of(user)
    flags = Flag.objects.filter(contest__in=Contest.objects.organised_by(user))
    on_others = flags.exclude(submission__entry__team__in=own).exclude(other__entry__team__in=own)
    return on_others.select_related("submission__entry__team", "other__entry__team", "decided_by")


def contests_overseen_by(user: User) -> QuerySet[Contest]:
    """The contests whose results the user handles: an organiser who competes does not."""
    return Contest.objects.organised_by(user).exclude(pk__in=_competing(user).values("team__contest"))


def contests_with_scores(user: User) -> QuerySet[Contest]:
    """The contests whose unpublished results the user may read as a whole."""
    to_judge = Sheet.objects.competing().filter(judge=user, state=Sheet.State.OPEN)
    return contests_overseen_by(user).exclude(pk__in=to_judge.values("entry__track__contest"))


def why_withheld(organiser: User, contest: Contest) -> Message | None:
    if contests_with_scores(organiser).contains(contest):
        return None
    if contests_overseen_by(organiser).contains(contest):
        return say("Results would show you other judges' scores. Finish or hand on your own judging first.")
    return COMPETES


def publications_overseen_by(user: User) -> QuerySet[Publication]:
    out = Publication.objects.released().filter(contest__in=contests_overseen_by(user))
    return out | Publication.objects.filter(contest__in=contests_with_scores(user))


def results_for(user: User) -> QuerySet[Result]:
    own = Q(entry__team__in=Team.objects.of(user), publication__in=Publication.objects.released())
    return Result.objects.filter(own | Q(publication__in=publications_overseen_by(user)))


def appeals_for(user: User) -> QuerySet[Appeal]:
    own = Q(result__entry__team__in=Team.objects.of(user))
    appeals = Appeal.objects.filter(own | Q(result__publication__contest__in=contests_overseen_by(user)))
    return appeals.select_related("result__publication__contest").defer("result__rulings")


def _competing(user: User) -> EntryQuerySet:
    return Entry.objects.eligible().filter(team__in=Team.objects.of(user))
