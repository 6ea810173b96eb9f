import pytest
from django.contrib.auth import get_user_model
from django.contrib.auth.models import AnonymousUser

from standards.loading import load_rubric, presets
from standards.models import LibraryItem, Standard, StandardVersion
from standards.problems import Faulty
from standards.publishing import install_presets, preset_version, publish_standard

SMALL = "## Code (10 pts)\n1. Tests (4 pts)\n2. Style (6 pts)\n"


@pytest.fixture(autouse=True)
def _installed(db):
    install_presets()


def organiser(name, **fields):
    return get_user_model().objects.create_user(name, f"{name}@example.org", is_staff=True, **fields)


def own_copy(owner, tag="track2-ide-new"):
    return Standard.objects.create(name="Ours", source=presets()[tag], tags=tag, owner=owner)


def demo_guideline(version):
    return next(d.guideline.text for d in version.rubric.dimensions if d.name == "演示与文档")


def test_a_published_preset_is_the_rubric_that_the_command_line_loads():
    for tag in presets():
        assert preset_version(tag).rubric == load_rubric(tag)


def test_installing_again_changes_nothing():
    def rows():
        return [list(model.objects.values()) for model in (Standard, StandardVersion, LibraryItem)]

    before = rows()
    install_presets()
    assert rows() == before


def test_an_upgrade_renews_built_in_items_but_keeps_a_superusers_edit():
    edited, stale = LibraryItem.objects.filter(kind="guidelines")[:2]
    shipped = stale.body
    edited.shipped_body, edited.body = edited.body | {"text": "old"}, edited.body | {"text": "edited"}
    stale.shipped_body = stale.body = stale.body | {"text": "old"}
    edited.save()
    stale.save()
    install_presets()
    assert LibraryItem.objects.get(pk=edited.pk).body["text"] == "edited"
    assert LibraryItem.objects.get(pk=stale.pk).body == shipped


def test_publishing_makes_a_version_for_each_category():
    ada = organiser("ada")
    standard = Standard.objects.create(name="Ours", source=presets()["track2-ide-new"], owner=ada)
    versions = publish_standard(standard, ada)
    assert [(v.tag, v.number, v.rubric.needs_base) for v in versions] == [
        ("track2-ide-new", 1, False),
        ("track2-ide-upgrade", 1, True),
    ]


def test_only_a_change_makes_a_new_version_and_the_old_one_stays_as_it_was():
    ada = organiser("ada")
    standard = Standard.objects.create(name="Ours", source=SMALL, owner=ada)
    [first] = publish_standard(standard, ada)
    assert publish_standard(standard, ada) == [first]
    standard.source = f"---\nweights: {{Code: 2}}\n---\n{SMALL}"
    [second] = publish_standard(standard, ada)
    assert (second.number, second.rubric.max) == (2, 20)
    assert StandardVersion.objects.get(pk=first.pk).rubric.max == 10


def test_a_version_cannot_be_changed():
    with pytest.raises(TypeError, match="never changes"):
        preset_version("general").save()
    with pytest.raises(TypeError, match="never changes"):
        StandardVersion.objects.update(source="")


def test_a_faulty_standard_publishes_nothing():
    ada = organiser("ada")
    standard = Standard.objects.create(name="Ours", source=SMALL.replace("6 pts", "5 pts"), owner=ada)
    with pytest.raises(Faulty, match="add up"):
        publish_standard(standard, ada)
    assert not standard.versions.exists()


def test_an_organisers_library_item_overrides_the_built_in_one_for_them_alone():
    ada, bo = organiser("ada"), organiser("bo")
    body = {"category": "track2-ide", "key": "演示与文档", "text": "Ada's, of ${dim.maxScore}"}
    LibraryItem.objects.create(
        kind="guidelines", key=body["key"], category="track2-ide", body=body, owner=ada
    )
    assert demo_guideline(publish_standard(own_copy(ada), ada)[0]) == "Ada's, of 5"
    built_in = demo_guideline(preset_version("track2-ide-new"))
    assert demo_guideline(publish_standard(own_copy(bo), ada)[0]) == built_in


def test_an_organiser_sees_their_own_and_the_presets_and_a_contestant_sees_nothing():
    ada, bo, root = organiser("ada"), organiser("bo"), organiser("root", is_superuser=True)
    contestant = get_user_model().objects.create_user("cy", "cy@example.org")
    standard = own_copy(ada)
    item = LibraryItem.objects.create(kind="filters", key="x", body={"key": "x", "patterns": []}, owner=ada)
    for row in (standard, publish_standard(standard, ada)[0], item):
        rows = type(row).objects
        assert set(rows.visible_to(ada)) == set(rows.visible_to(root)) == set(rows.all())
        assert set(rows.visible_to(bo)) == set(rows.all()) - {row}
        assert not rows.visible_to(contestant)
        assert not rows.visible_to(AnonymousUser())
