"""Publishing Standards, and installing the presets and the built-in library."""

from typing import TYPE_CHECKING, Any

from django.db import transaction
from django.db.models import F, Q

from standards.draft import read_draft
from standards.items import Item, Library, split_tags
from standards.library import built_in_library
from standards.loading import presets
from standards.models import LibraryItem, Standard, StandardVersion
from standards.resolving import Resolution, resolve, tags_of
from values.messages import Refusal, say
from values.text import fold

if TYPE_CHECKING:
    from accounts.models import User


def library_of(owner_id: int | None, *unsaved: LibraryItem) -> Library:
    """The built-in items, each replaced by the owner's item of the same key and prefix, and their others."""
    rows = LibraryItem.objects.filter(Q(owner=None) | Q(owner=owner_id))
    in_order = [*rows.order_by(F("owner").asc(nulls_first=True), "pk"), *unsaved]
    chosen = {(row.kind, row.category, fold(row.key)): row for row in in_order}
    bodies: dict[str, list[Any]] = {}
    for row in chosen.values():
        bodies.setdefault(row.kind, []).append(row.body)
    return Library.model_validate(bodies)


def resolve_standard(standard: Standard, library: Library | None = None) -> list[Resolution]:
    """What publishing would freeze now, for each category. Raises `Faulty`."""
    draft, library = read_draft(standard.source), library or library_of(standard.owner_id)
    return [resolve(draft, library, tag) for tag in tags_of(draft, library, split_tags(standard.tags))]


def publish_standard(standard: Standard, user: "User | None") -> list[StandardVersion]:
    """The current version for each category: a new one only where the rubric has changed."""
    rubrics = [resolution.rubric for resolution in resolve_standard(standard)]
    versions = []
    with transaction.atomic():
        Standard.objects.select_for_update().get(pk=standard.pk)  # two publishers must not share a number
        for rubric in rubrics:
            latest = standard.versions.filter(tag=rubric.tag).first()
            if latest is None or latest.rubric.version != rubric.version:
                latest = standard.versions.create(
                    tag=rubric.tag,
                    number=latest.number + 1 if latest else 1,
                    source=standard.source,
                    rubric_json=rubric.model_dump(mode="json"),
                    published_by=user,
                )
            versions.append(latest)
    return versions


def preset_version(tag: str) -> StandardVersion:
    version = StandardVersion.objects.filter(standard__owner=None, tag=tag).order_by("-pk").first()
    if version is None:
        raise Refusal(say("There is no preset “%(tag)s”.", tag=tag))
    return version


@transaction.atomic
def install_presets() -> None:
    _install_library()
    for source, tag in {source: tag for tag, source in presets().items()}.items():
        name = read_draft(source).outline.title
        standard = Standard.objects.filter(owner=None, versions__tag=tag).first() or Standard()
        if (standard.name, standard.source) != (name, source):
            standard.name, standard.source = name, source
            standard.save()
        publish_standard(standard, None)


def body_of(item: Item) -> dict[str, Any]:
    return item.model_dump(mode="json", exclude_defaults=True)


def _install_library() -> None:
    """Brings the built-in items up to date, but leaves alone any that a superuser has edited."""
    rows = {(row.kind, row.category, row.key): row for row in LibraryItem.objects.filter(owner=None)}
    new_rows = []
    for kind, items in built_in_library():
        for item in items:
            body = body_of(item)
            row = rows.pop((kind, item.category, item.identity), None)
            if row is None:
                new_rows.append(
                    LibraryItem(
                        kind=kind, category=item.category, key=item.identity, body=body, shipped_body=body
                    )
                )
            elif row.shipped_body != body:
                row.body = body if row.body == row.shipped_body else row.body
                row.shipped_body = body
                row.save()
    LibraryItem.objects.bulk_create(new_rows)
    retired = [row.pk for row in rows.values() if row.body == row.shipped_body]
    LibraryItem.objects.filter(pk__in=retired).delete()
