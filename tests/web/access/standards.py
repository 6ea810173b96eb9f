from standards.models import LibraryItem, Standard
from tests.support.access import NOBODY, ORGANISER, STAFF, Row


def draft(world):
    return [Standard.objects.create(name="Draft", source="## D (1 pt)", owner=world.organiser).pk]


def version(world):
    return [world.track.version_id]


def item(world):
    body = {"key": "D", "text": "Be fair."}
    return [LibraryItem.objects.create(kind="guidelines", key="D", body=body, owner=world.organiser).pk]


ROWS = [
    Row("admin:standards_standard_changelist", STAFF),
    Row("admin:standards_standard_add", STAFF),
    Row("admin:standards_standard_preview", STAFF, method="post"),
    Row("admin:standards_standard_tool", STAFF, lambda world: ["open"], method="post"),
    *(
        Row(f"admin:standards_standard_{view}", ORGANISER, draft)
        for view in ("change", "delete", "history", "export")
    ),
    Row("admin:standards_standardversion_changelist", STAFF),
    Row("admin:standards_standardversion_add", NOBODY),
    Row("admin:standards_standardversion_delete", NOBODY, version),
    *(
        Row(f"admin:standards_standardversion_{view}", ORGANISER, version)
        for view in ("change", "history", "export")
    ),
    Row("admin:standards_libraryitem_changelist", STAFF),
    Row("admin:standards_libraryitem_add", STAFF),
    *(
        Row(f"admin:standards_libraryitem_{view}", ORGANISER, item)
        for view in ("change", "delete", "history")
    ),
]
