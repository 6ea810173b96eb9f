import pytest

from operations.database import database_at
from operations.installation import join_installation
from operations.options import BucketOptions
from values.messages import Refusal


def test_a_machine_with_another_secret_key_is_refused_until_the_change_is_meant(db, settings):
    join_installation()
    settings.SECRET_KEY = "another"
    with pytest.raises(Refusal, match="PROOFMARK_SECRET_KEY"):
        join_installation()
    join_installation(new_key=True)
    join_installation()


def test_a_machine_that_cannot_see_the_others_files_is_refused(db, settings, tmp_path):
    join_installation()
    settings.MEDIA_ROOT = tmp_path
    with pytest.raises(Refusal, match="not in this machine's storage"):
        join_installation()


def test_a_bucket_that_does_not_exist_is_refused_at_the_start(db, settings, s3, monkeypatch):
    for name, value in (s3.new_bucket() | {"PROOFMARK_S3_BUCKET": "mistyped"}).items():
        monkeypatch.setenv(name, value)
    settings.STORAGES = settings.STORAGES | {"default": BucketOptions().storage()}
    with pytest.raises(Refusal, match="NoSuchBucket"):
        join_installation()


def test_a_bucket_without_its_keys_is_refused():
    with pytest.raises(Refusal, match="PROOFMARK_S3_ACCESS_KEY, PROOFMARK_S3_SECRET_KEY"):
        BucketOptions(bucket="entries")


@pytest.mark.parametrize(
    "url", ["mysql://name:hunter22@host/db", "postgres://name:hunter22/x@host/db", "postgres://host"]
)
def test_a_database_address_that_cannot_work_is_refused_without_being_repeated(url):
    with pytest.raises(Refusal, match="DATABASE_URL must look like") as refused:
        database_at(url, 6)
    assert "hunter22" not in str(refused.value)
