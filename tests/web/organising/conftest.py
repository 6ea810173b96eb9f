import pytest
from django.core.files.uploadedfile import SimpleUploadedFile


@pytest.fixture
def importing(world):
    """Sends a file to the API as the organiser, and returns the answer's JSON."""
    assert world.track

    def send(content, name="entries.csv", **fields):
        file = SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)
        fields = {"contest": world.contest.pk, "file": file, **fields}
        return world.api(world.organiser).post("/api/v1/imports/", fields, format="multipart").json()

    return send
