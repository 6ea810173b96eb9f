import json
import os
import subprocess
import sys
from zipfile import ZipFile

import pytest
from django.core.files.storage import default_storage

from entries.models import Submission
from operations.backup import back_up
from standards.publishing import install_presets
from tests.operations.first_schema import DATA_SET
from tests.operations.opening import everything_shown
from tests.operations.sample_data import RANKS, SOURCE, TOKEN, fill
from tests.support.service import proofmark
from values.messages import Refusal


def home(tmp_path, name="empty"):
    return {"PROOFMARK_HOME": str(tmp_path / name)}


def restored(backup, env):
    done = proofmark("restore", backup, env=env)
    assert done.returncode == 0, done.stderr


def shown_by(env):
    command = [sys.executable, "-m", "tests.operations.opening"]
    return json.loads(subprocess.check_output(command, env=os.environ | env))


def test_a_backup_opens_every_report_on_an_empty_machine_with_another_database_and_storage(
    world, connected_model, tmp_path, postgresql, s3
):
    install_presets()
    fill(world)
    assert back_up(tmp_path / "first.zip") == (4, [])
    assert (tmp_path / "first.zip").stat().st_mode & 0o777 == 0o600

    large = home(tmp_path) | {"DATABASE_URL": postgresql.new_database()} | s3.new_bucket()
    restored(tmp_path / "first.zip", large)
    assert proofmark("backup", tmp_path / "second.zip", env=large).returncode == 0
    with ZipFile(tmp_path / "first.zip") as first, ZipFile(tmp_path / "second.zip") as second:
        assert first.namelist() == second.namelist()
        for name in first.namelist():
            assert sorted(first.read(name).splitlines()) == sorted(second.read(name).splitlines()), name
    assert shown_by(large) == everything_shown()
    assert not (tmp_path / "empty/files").exists()


def test_a_data_set_from_the_first_schema_opens_after_migration_and_is_never_restored_over(tmp_path):
    restored(DATA_SET, home(tmp_path))
    again = proofmark("restore", DATA_SET, env=home(tmp_path))
    assert (again.returncode, "This installation is in use" in again.stderr) == (2, True)
    shown = shown_by(home(tmp_path))
    assert (shown["ranks"], shown["tokens"]) == (RANKS, [TOKEN])
    assert [each["report"]["total"]["low"] for each in shown["reviews"]] == [14, 20]
    assert [each["source"] for each in shown["reviews"]] == [SOURCE, SOURCE]


def test_a_backup_that_was_cut_short_is_refused(tmp_path):
    (tmp_path / "half.zip").write_bytes(DATA_SET.read_bytes()[:9000])
    done = proofmark("restore", tmp_path / "half.zip", env=home(tmp_path))
    assert (done.returncode, "is damaged" in done.stderr) == (2, True)


def test_a_backup_is_not_restored_under_another_secret_key(tmp_path):
    done = proofmark("restore", DATA_SET, env=home(tmp_path) | {"PROOFMARK_SECRET_KEY": "another"})
    assert (done.returncode, "another secret key" in done.stderr) == (2, True)


def test_a_backup_names_a_lost_file_and_replaces_no_earlier_backup(world, transactional_db, tmp_path):
    lost = Submission.objects.get(pk=world.review.submission_id).snapshot.name
    default_storage.delete(lost)
    assert back_up(tmp_path / "backup.zip") == (1, [lost])
    with pytest.raises(Refusal, match="already exists"):
        back_up(tmp_path / "backup.zip")
    with pytest.raises(Refusal, match="No backup was written"):
        back_up(tmp_path / "no such folder/backup.zip")
