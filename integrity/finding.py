"""From what is known of each submission to the flags. This loads numpy, so only jobs import it."""

import hashlib
from collections.abc import Callable, Hashable, Iterator
from datetime import UTC, datetime, timedelta

from django.utils import timezone

from contests.models import Contest
from entries.models import Submission
from entries.snapshot import Snapshot
from entries.storing import open_snapshot
from integrity.models import Flag, Traits
from integrity.similarity.fingerprints import Fingerprints, fingerprint
from integrity.similarity.pairs import find_similar
from reviews.corpus import Corpus
from values.messages import Refusal, Text, say

CLOCKS_DIFFER = timedelta(days=1)


def traits_of(submission: Submission) -> Traits:
    try:
        with open_snapshot(submission) as snapshot:
            blobs = " ".join(sorted(file.blob for file in snapshot.files.values()))
            return Traits(
                submission=submission,
                fingerprints=stored_fingerprints(snapshot),
                content=hashlib.sha256(blobs.encode()).hexdigest(),
                first_commit_at=_believable(snapshot.first_commit_at),
            )
    except (Refusal, FileNotFoundError):
        return Traits(submission=submission)


def _believable(date: int | None) -> int | None:
    """A commit may claim any date. One that is still to come says nothing of when the work began."""
    return date if date is not None and date <= (timezone.now() + CLOCKS_DIFFER).timestamp() else None


def stored_fingerprints(snapshot: Snapshot) -> bytes:
    return fingerprint(Corpus(snapshot)).dump()


def find_flags(contest: Contest, submissions: list[Submission]) -> list[Flag]:
    """`submissions` come oldest first, with their traits. Two entries get one flag: the plainest."""
    readable = [each for each in submissions if each.traits.fingerprints]
    by_pair: dict[frozenset[Submission], Flag] = {}
    for flag in (*_same_repository(submissions), *_same_content(readable), *_similar(contest, readable)):
        kept = by_pair.setdefault(frozenset(flag.sides), flag)
        kept.passages = flag.passages
    unread = say("The stored files could not be read, so nothing is known of this entry.")
    flags = [
        *by_pair.values(),
        *_early(contest, readable),
        *(_about(each, Flag.Kind.UNREAD, unread) for each in submissions if not each.traits.fingerprints),
    ]
    for flag in flags:
        flag.contest = contest
    return flags


def _about(submission: Submission, kind: Flag.Kind, detail: Text) -> Flag:
    return Flag(submission=submission, kind=kind, detail=detail)


def _repeats(
    submissions: list[Submission], key: Callable[[Submission], Hashable]
) -> Iterator[tuple[Submission, Submission]]:
    """Each repeat is paired with the first of its kind, so that ten copies make nine flags."""
    firsts: dict[Hashable, Submission] = {}
    for submission in submissions:
        first = firsts.setdefault(key(submission), submission)
        if first != submission:
            yield first, submission


def _repository(submission: Submission) -> Hashable:
    if not submission.pin:
        return submission.pk
    return submission.pin.url.casefold().removesuffix(".git"), submission.pin.folder


def _same_repository(submissions: list[Submission]) -> Iterator[Flag]:
    for first, repeat in _repeats(submissions, _repository):
        assert first.pin
        detail = say("Both entries were submitted from %(url)s.", url=first.pin.url)
        yield Flag(kind=Flag.Kind.SAME_REPOSITORY, submission=first, other=repeat, detail=detail, share=1)


def _same_content(submissions: list[Submission]) -> Iterator[Flag]:
    detail = say("Every file of one entry is in the other, byte for byte.")
    for first, repeat in _repeats(submissions, lambda each: each.traits.content):
        yield Flag(kind=Flag.Kind.SAME_CONTENT, submission=first, other=repeat, detail=detail, share=1)


def _similar(contest: Contest, submissions: list[Submission]) -> Iterator[Flag]:
    # Exact copies count once: enough of them would make their code look like a starter.
    originals = list({each.traits.content: each for each in reversed(submissions)}.values())
    originals.sort(key=lambda each: (each.arrived_at, each.pk))
    prints = {number: _load(each.traits.fingerprints) for number, each in enumerate(originals)}
    starters = [_load(starter.fingerprints) for starter in contest.starters.exclude(fingerprints=None)]
    for pair in find_similar(prints, starters):
        yield Flag(
            kind=Flag.Kind.SIMILAR,
            submission=originals[pair.first],
            other=originals[pair.second],
            detail=say(
                "The shared code is %(first)s of the first entry and %(second)s of the second.",
                first=f"{pair.first_share:.0%}",
                second=f"{pair.second_share:.0%}",
            ),
            share=pair.share,
            passages=pair.passages,
        )


def _load(stored: bytes | memoryview | None) -> Fingerprints:
    assert stored
    return Fingerprints.load(bytes(stored))


def _early(contest: Contest, submissions: list[Submission]) -> Iterator[Flag]:
    if not contest.opens_at:
        return
    upgrades = {track.pk for track in contest.tracks.all() if track.version.rubric.needs_base}
    for submission in submissions:
        if submission.entry.track_id in upgrades:
            continue
        began = submission.traits.first_commit_at
        if began is None:
            detail = say("There is no history to read: it is a zip, or its history was not fetched.")
            yield _about(submission, Flag.Kind.NO_HISTORY, detail)
        elif began < contest.opens_at.timestamp():
            detail = say(
                "Its first commit is dated %(began)s, and the contest opened at %(opened)s.",
                began=contest.local_time(datetime.fromtimestamp(began, UTC)),
                opened=contest.local_time(contest.opens_at),
            )
            yield _about(submission, Flag.Kind.EARLY, detail)
