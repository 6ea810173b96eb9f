import pytest

from tests.support.servers import S3, PostgreSQL


@pytest.fixture(scope="package")
def postgresql():
    with PostgreSQL(durable=False) as server:
        yield server


@pytest.fixture(scope="package")
def s3():
    with S3() as server:
        yield server
