import pytest
from click.testing import CliRunner
from django.apps import apps
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from contests.models import Contest
from entries.models import contest_folder
from jobs.working import claim, perform
from operations.erasing import erase_contest
from operations.options import BucketOptions
from proofmark.cli.delete_contest import command
from reviews.models import Review
from tests.operations.sample_data import fill
from tests.support.world import run_workers

NOT_A_CONTESTS = {"accounts.User", "reviews.ModelSlot", "reviews.SlotDemand", "auditlog.LogEntry"}
NOR_THESE_APPS = {"auth", "contenttypes", "standards"}


@pytest.fixture(params=["disk", "s3"])
def storage(request, settings, monkeypatch, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"
    if request.param == "s3":
        for name, value in request.getfixturevalue("s3").new_bucket().items():
            monkeypatch.setenv(name, value)
        settings.STORAGES = settings.STORAGES | {"default": BucketOptions().storage()}


def test_nothing_of_a_deleted_contest_is_left(storage, world, connected_model):
    fill(world)
    world.submit(imported=True)
    folder = contest_folder(world.contest.pk)
    default_storage.save(f"{folder}entries/left-by-a-dead-worker", ContentFile(b"code"))
    others = default_storage.save(
        f"{contest_folder(world.contest.pk * 10)}entries/kept", ContentFile(b"code")
    )

    assert erase_contest(world.contest) == 5
    assert [default_storage.listdir(folder + part)[1] for part in ("entries", "reviews")] == [[], []]
    assert default_storage.exists(others)
    with_rows = [model._meta for model in apps.get_models() if model._base_manager.exists()]
    assert {meta.label for meta in with_rows if meta.app_label not in NOR_THESE_APPS} <= NOT_A_CONTESTS
    logged = apps.get_model("auditlog.LogEntry").objects.values_list("content_type__model", flat=True)
    assert set(logged) == {"standardversion"}


def test_a_worker_in_the_middle_of_a_deleted_contest_brings_nothing_back(world):
    world.submit()
    fetching = claim("fetch")
    erase_contest(world.contest)
    perform(fetching)
    run_workers()
    assert not Review.objects.exists()


def test_the_command_deletes_a_contest_only_by_its_name(world, transactional_db):
    number = str(world.contest.pk)
    assert world.other_organiser
    assert "Nothing was deleted" in str(CliRunner().invoke(command, [number], input="yes\n").exception)
    assert CliRunner().invoke(command, [number], input="Spring contest\n").exit_code == 0
    assert [contest.name for contest in Contest.objects.all()] == ["Another contest"]
    assert "no contest" in str(CliRunner().invoke(command, [number]).exception)
