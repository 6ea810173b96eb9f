"""When an organiser must not see scores that are not yet published."""

from accounts.models import User
from contests.models import Contest
from judging.models import Sheet
from results.models import overseen_by
from values.messages import Message, say


def why_withheld(organiser: User, contest: Contest) -> Message | None:
    if not overseen_by(organiser).filter(pk=contest.pk).exists():
        return say("Your own team competes here, so the results are for the other organisers to handle.")
    sheets = Sheet.objects.filter(judge=organiser, state=Sheet.State.OPEN, entry__track__contest=contest)
    if sheets.competing().exists():
        return say("Results would show you other judges' scores. Finish or hand on your own judging first.")
    return None
