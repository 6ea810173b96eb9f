import pytest
from django.urls import reverse

from contests.invitations import addresses_in, invite, use_invitation
from contests.roles import revoke_role, roles_of
from tests.support.world import run_workers
from values.messages import Refusal


def test_addresses_are_read_as_people_paste_them():
    pasted = '"Sample, A" <A@example.org>; b@example.org，mailto:c@example.org\r\na@example.org'
    assert addresses_in(pasted) == ["a@example.org", "b@example.org", "c@example.org"]


@pytest.mark.parametrize("text", ["a@", "a.example.org", "a@example.org\nb.example.org"])
def test_a_mistyped_address_is_refused_and_not_dropped(text):
    with pytest.raises(Refusal, match="is not a mail address"):
        addresses_in(text)


def test_a_shared_link_serves_many_until_it_is_revoked(world):
    [link] = invite(world.contest, "judge", [])
    first, second, late = (world.person(name) for name in ("first", "second", "late"))
    for user in (first, second):
        world.client(user).post(link.link)
    world.client(world.organiser).post(reverse("revoke-invitation", args=[link.pk]))
    assert world.client(late).post(link.link).status_code == 404
    assert [roles_of(user, world.contest) for user in (first, second, late)] == [{"judge"}, {"judge"}, set()]


@pytest.mark.parametrize(("kind", "addresses"), [("organiser", []), ("judge", ["a@example.org"])])
def test_organiser_and_mailed_invitations_work_once(world, kind, addresses):
    [invitation] = invite(world.contest, kind, addresses)
    use_invitation(invitation, world.person("first"))
    with pytest.raises(Refusal, match="used or revoked"):
        use_invitation(invitation, world.person("second"))


def test_an_account_gains_nothing_by_claiming_the_invited_address(world, mailoutbox):
    claimant = world.person("claimant")
    [invitation] = invite(world.contest, "organiser", [claimant.email])
    run_workers()
    assert roles_of(claimant, world.contest) == set()
    assert [(letter.to, invitation.link in letter.body) for letter in mailoutbox] == [
        ([claimant.email], True)
    ]


def test_a_link_signs_nobody_in_but_lets_them_make_an_account(world, client):
    [invitation] = invite(world.contest, "judge", [world.rival.email])
    client.post(invitation.link)
    assert "_auth_user_id" not in client.session
    fields = {"username": "newcomer", "email": "new@example.org", "password1": "tin-kettle-9"}
    client.post(reverse("account_signup"), fields)
    client.post(invitation.link)
    assert world.contest.roles.get(user__username="newcomer").kind == "judge"


def test_inviting_an_address_again_mails_the_same_link(world):
    assert invite(world.contest, "judge", ["a@example.org"]) == invite(
        world.contest, "judge", ["a@example.org"]
    )


def test_a_contest_s_name_stays_text_in_mail(world, mailoutbox):
    world.contest.name = "Spring\r\nBcc: b@example.org"
    invite(world.contest, "judge", ["a@example.org"])
    run_workers()
    assert mailoutbox[0].subject == "You are invited to Spring Bcc: b@example.org"


def test_a_contest_cannot_lose_its_last_organiser(world):
    with pytest.raises(Refusal, match="needs an organiser"):
        revoke_role(world.organiser.roles.get())


def test_a_removed_organiser_loses_the_admin_and_the_links_that_they_saw(world):
    second = world.person("second", "organiser")
    [copied] = invite(world.contest, "organiser", [])
    revoke_role(second.roles.get())
    second.refresh_from_db()
    assert not second.is_staff
    assert world.client(second).post(copied.link).status_code == 404


def test_a_removed_contestant_leaves_the_team(world):
    team = world.team()
    revoke_role(world.contestant.roles.get())
    assert not team.members.exists()
