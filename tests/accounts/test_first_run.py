from django.urls import reverse

from accounts.first_run import new_first_run_token
from accounts.models import User

FIELDS = {
    "username": "first",
    "email": "first@example.org",
    "password1": "tin-kettle-9",
    "password2": "tin-kettle-9",
}


def test_the_link_makes_one_superuser_and_signs_them_in(db, client):
    link = reverse("first-run", args=[new_first_run_token()])
    assert "Open your first contest" in client.post(link, FIELDS, follow=True).text
    assert client.post(link, FIELDS | {"username": "second"}).status_code == 404
    [user] = User.objects.all()
    assert (user.username, user.is_superuser, user.check_password("tin-kettle-9")) == ("first", True, True)


def test_a_link_from_another_installation_makes_nobody(db, client, settings):
    token = new_first_run_token()
    settings.SECRET_KEY = "another"
    assert client.post(reverse("first-run", args=[token]), FIELDS).status_code == 404
    assert not User.objects.exists()


def test_a_weak_or_mistyped_password_is_refused(db, client):
    link = reverse("first-run", args=[new_first_run_token()])
    assert "too common" in client.post(link, FIELDS | {"password1": "password", "password2": "password"}).text
    assert "differ" in client.post(link, FIELDS | {"password1": "tin-kettle-8"}).text
    assert not User.objects.exists()
