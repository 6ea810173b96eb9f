import re

from django.test import Client
from django.urls import reverse

from accounts.mail import sender
from accounts.models import User
from tests.support.world import run_workers

PASSWORD = "tin-kettle-9"


def sign_in(name, password=PASSWORD):
    return Client().post(reverse("account_login"), {"login": name, "password": password})


def account(name):
    return User.objects.create_user(name, f"{name}@example.org", PASSWORD)


def test_five_wrong_passwords_lock_that_account_for_a_while(db):
    account("guessed")
    for _ in range(5):
        sign_in("guessed", "wrong")
    assert "Too many failed login attempts" in sign_in("guessed").text


def test_a_venue_full_of_slips_behind_one_address_locks_nobody_else_out(db):
    account("careful")
    for number in range(40):
        assert sign_in(f"person-{number}", "wrong").status_code == 200
    assert sign_in("careful").status_code == 302


def test_a_forgotten_password_is_reset_by_a_mailed_link_that_works_once(db, client, mailoutbox):
    account("forgetful")
    client.post(reverse("account_reset_password"), {"email": "Forgetful@example.org"})
    run_workers()
    [letter] = mailoutbox
    link = re.search(r"http://\S+/key/\S+", letter.body)[0]
    client.post(client.get(link).url, {"password1": "brass-lamp-4", "password2": "brass-lamp-4"})
    assert sign_in("forgetful", "brass-lamp-4").status_code == 302
    assert "Bad Token" in Client().get(link, follow=True).text


def test_a_reset_for_an_unknown_address_looks_the_same_and_mails_nobody(db, client, mailoutbox):
    response = client.post(reverse("account_reset_password"), {"email": "nobody@example.org"})
    run_workers()
    assert (response.url, mailoutbox) == (reverse("account_reset_password_done"), [])


def test_resets_for_one_address_are_throttled(db, client):
    for _ in range(4):
        response = client.post(reverse("account_reset_password"), {"email": "flooded@example.org"})
    assert (response.status_code, "Too many tries" in response.text) == (429, True)


def test_nobody_signs_up_without_an_invitation(db, client):
    client.post(reverse("account_signup"), {"username": "x", "email": "x@example.org", "password1": PASSWORD})
    assert not User.objects.exists()


def test_mail_comes_from_the_account_that_signs_in_to_the_mail_server(settings, monkeypatch):
    settings.EMAIL_HOST_USER = "robot@example.org"
    assert sender() == "robot@example.org"
    monkeypatch.setenv("PROOFMARK_MAIL_SENDER", "contest@example.org")
    assert sender() == "contest@example.org"
