from django.utils import timezone

from web.pages.organising.checklist import contest_items, service_items


def states(items):
    return [item.state for item in items]


def test_the_contest_s_items_follow_what_has_been_set(world):
    contest = world.other_organiser.roles.get().contest
    assert states(contest_items(world.other_organiser, contest)) == ["optional", "to_do", "to_do", "to_do"]
    contest.tracks.create(name="Main", version=world.track.version)
    contest.closes_at = timezone.now()
    for kind in ("contestant", "judge"):
        contest.invitations.create(kind=kind)
    assert states(contest_items(world.other_organiser, contest)) == ["done"] * 4


def test_the_server_s_items_follow_its_settings_and_show_no_secret(db, settings, monkeypatch):
    settings.EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    assert states(service_items()) == ["to_do", "optional", "optional", "optional"]
    settings.SITE_URL, settings.GIT_ALLOW = "https://contest.example.org", ("https://git.example.org",)
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    model = {"BASE_URL": "https://llm.example.org", "MODEL": "m", "API_KEY": "hunter2"}
    for name, value in (model | {"INPUT_PRICE": "1", "OUTPUT_PRICE": "1"}).items():
        monkeypatch.setenv(f"PROOFMARK_LLM_{name}", value)
    assert states(service_items()) == ["done"] * 4
    assert "hunter2" not in repr(service_items())
