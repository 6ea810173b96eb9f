"""What a contest needs before it opens, each item with its state and the next step."""

from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse
from django.utils import timezone

from accounts.mail import has_mail_server, sender, stuck_letters
from accounts.models import User
from contests.models import Contest, Role
from reviews.model.endpoint import Endpoint
from values.messages import Text, say

LOOPBACK = ("127.0.0.1", "localhost", "::1")


class Item(NamedTuple):
    title: Text
    state: Literal["done", "optional", "to_do"]
    detail: Text
    lines: tuple[str, ...] = ()  # for the .env file
    action: Text = ""
    url: str = ""


def service_items() -> list[Item]:
    return [_address(), _mail(), _git_servers(), _model()]


def contest_items(user: User, contest: Contest | None) -> list[Item]:
    return [_standard(user, contest), _tracks(contest), _dates(contest), _people(contest)]


def _address() -> Item:
    title, url = say("Public address"), settings.SITE_URL
    if urlsplit(url).hostname not in LOOPBACK:
        return Item(title, "done", say("Links and mail point to %(url)s.", url=url))
    detail = say(
        "Links point to %(url)s, which only this machine can open. Give the address that people will use, "
        "and lead it here with a reverse proxy or with “proofmark serve --host 0.0.0.0”.",
        url=url,
    )
    return Item(title, "to_do", detail, ("PROOFMARK_URL=https://contest.example.org",))


def _mail() -> Item:
    title, lines = say("Mail"), ("EMAIL_URL=smtp+tls://user:password@smtp.example.org:587",)
    if not has_mail_server():
        detail = say(
            "No mail is sent, so you pass on invitation links yourself, and nobody can reset a password."
        )
        return Item(title, "optional", detail, lines)
    if stuck := stuck_letters():
        detail = say("The mail server is not taking mail. Letters waiting: %(count)s.", count=stuck)
        return Item(title, "to_do", detail, (*lines, "PROOFMARK_MAIL_SENDER=contest@example.org"))
    return Item(title, "done", say("Mail is sent from %(sender)s.", sender=sender()))


def _git_servers() -> Item:
    title = say("Git servers")
    if allowed := ", ".join(settings.GIT_ALLOW):
        return Item(title, "done", say("Entries may come from public servers and from %(own)s.", own=allowed))
    detail = say(
        "Entries may come from any public https server. Name your own server if it is a private one."
    )
    return Item(title, "optional", detail, ("PROOFMARK_GIT_ALLOW=https://git.example.org",))


def _model() -> Item:
    title, endpoint = say("Model"), Endpoint()
    if not endpoint.configured:
        detail = say("With no model, programs settle what they can, and judges score the rest.")
        lines = ("BASE_URL=https://llm.example.org/v1", "MODEL=model-name", "API_KEY=your-key")
        return Item(title, "optional", detail, tuple(f"PROOFMARK_LLM_{line}" for line in lines))
    if endpoint.price(0, 0, 0) is None:
        detail = say(
            "Reviews ask %(model)s. To see and limit what they cost, give its prices for a million tokens.",
            model=endpoint.model,
        )
        return Item(title, "optional", detail, ("PROOFMARK_LLM_INPUT_PRICE=", "PROOFMARK_LLM_OUTPUT_PRICE="))
    return Item(title, "done", say("Reviews ask %(model)s, and its prices are set.", model=endpoint.model))


def _standard(user: User, contest: Contest | None) -> Item:
    title, url = say("Standard"), reverse("admin:standards_standard_changelist")
    used = contest.tracks.values_list("version__standard__name", flat=True) if contest else []
    if names := ", ".join(dict.fromkeys(used)):
        return Item(
            title, "done", say("Entries are scored by %(names)s.", names=names), (), say("Standards"), url
        )
    if user.standards.filter(versions__isnull=False).exists():
        return Item(title, "done", say("You have published a Standard."), (), say("Standards"), url)
    detail = say(
        "A Standard says how entries are scored. Use a preset as it is, or write and publish your own."
    )
    return Item(
        title, "optional", detail, (), say("Write a Standard"), reverse("admin:standards_standard_add")
    )


def _tracks(contest: Contest | None) -> Item:
    title, url = say("Tracks"), _form_of(contest)
    if contest is None:
        detail = say("Name the contest, and give it a track: a category that is scored by one Standard.")
        return Item(title, "to_do", detail, (), say("Create the contest"), url)
    if names := ", ".join(contest.tracks.values_list("name", flat=True)):
        return Item(title, "done", names, (), say("Edit the tracks"), f"{url}#tracks-group")
    detail = say("Nobody can submit until there is a track.")
    return Item(title, "to_do", detail, (), say("Add a track"), f"{url}#tracks-group")


def _dates(contest: Contest | None) -> Item:
    title, url = say("Dates"), _form_of(contest)
    if contest is None:
        return Item(title, "to_do", say("You set the time zone and the deadline with the contest."))
    if contest.closes_at is None:
        return Item(title, "to_do", say("There is no deadline."), (), say("Set the deadline"), url)
    time = contest.local_time(contest.closes_at)
    if contest.closes_at < timezone.now():
        return Item(
            title, "done", say("Submissions closed at %(time)s.", time=time), (), say("Edit the dates"), url
        )
    return Item(
        title, "done", say("Submissions close at %(time)s.", time=time), (), say("Edit the dates"), url
    )


def _people(contest: Contest | None) -> Item:
    title = say("People")
    if contest is None:
        return Item(title, "to_do", say("Once there is a contest, invite its contestants and judges."))
    url = reverse("people", args=[contest.pk])
    kinds = {
        *contest.roles.values_list("kind", flat=True),
        *contest.invitations.values_list("kind", flat=True),
    }
    if Role.Kind.CONTESTANT not in kinds and not contest.teams.exists():
        detail = say("Make a link for contestants, or import their entries.")
        return Item(title, "to_do", detail, (), say("Invite contestants"), f"{url}?kind=contestant")
    if Role.Kind.JUDGE not in kinds:
        return Item(
            title, "to_do", say("No judge is invited yet."), (), say("Invite judges"), f"{url}?kind=judge"
        )
    return Item(title, "done", say("Contestants and judges are invited."), (), say("Invite more"), url)


def _form_of(contest: Contest | None) -> str:
    if contest is None:
        return reverse("admin:contests_contest_add")
    return reverse("admin:contests_contest_change", args=[contest.pk])
