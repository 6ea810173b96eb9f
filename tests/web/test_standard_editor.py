import html
import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from standards.draft import read_draft
from standards.loading import load_rubric
from standards.models import LibraryItem, Standard
from standards.publishing import install_presets, preset_version

SMALL = "## Code (10 pts)\n1. Tests (4 pts)\n2. Style (6 pts)\n"
FAULTY = SMALL.replace("6 pts", "5 pts")
NO_TESTS = {"when_fact": "tests.files", "when_truth": "false", "when_operator": "<", "when_value": "1"}


def url(name, *args):
    return reverse(f"admin:standards_{name}", args=args)


@pytest.fixture
def organiser(world):
    install_presets()
    return world.client(world.organiser)


@pytest.fixture
def superuser(world, organiser):
    user = world.person("root")
    user.is_staff = user.is_superuser = True
    user.save()
    return world.client(user)


def save(client, source, button="_publish", standard=None, **fields):
    address = url("standard_change", standard.pk) if standard else url("standard_add")
    return client.post(address, {"name": "Ours", "source": source, button: "", **fields}, follow=True)


def ours():
    return Standard.objects.get(name="Ours")


def use_tool(client, tool, source=SMALL, **fields):
    """The new text, or else the dialog with its complaint."""
    page = client.post(url("standard_tool", tool), {"source": source, "apply": "1", **fields}).text
    found = re.search(r'id="new-source" hidden>\n(.*)</textarea>', page, re.S)
    return html.unescape(found[1] if found else page)


def built_in(kind, key, category="general"):
    return LibraryItem.objects.get(owner=None, kind=kind, key=key, category=category)


def test_an_organiser_publishes_a_standard_that_is_then_theirs(world, organiser):
    assert "Published cup v1" in save(organiser, SMALL, tags="Cup").text
    version = ours().versions.get()
    assert (ours().owner, version.published_by, version.rubric.max) == (world.organiser, world.organiser, 10)


def test_a_faulty_text_is_kept_as_a_draft_and_not_published(organiser):
    page = save(organiser, f"\r\n{FAULTY}").text
    assert "not published" in page
    assert 'data-line="2"' in page
    assert (ours().source, ours().versions.count()) == (f"\n{FAULTY}", 0)


def test_a_text_over_the_limit_is_refused_by_name_and_stays_in_the_editor(organiser):
    page = save(organiser, SMALL + "字" * 350_000).text
    assert "at most 1048576 bytes" in page
    assert "字" * 350_000 in page
    assert not Standard.objects.filter(name="Ours")


def test_an_organisers_words_stay_text_in_the_preview(organiser):
    source = "---\nguidelines: [{key: b, text: <i>g</i>}]\n---\n## <b>D</b> (1 pt)\n<script>x</script>"
    page = organiser.post(url("standard_preview"), {"source": source}).text
    assert "&lt;b&gt;D" in page
    assert not re.search("<b>D|<i>|<script>", page)


def test_a_preset_can_be_copied_but_not_changed_or_deleted(organiser, superuser):
    preset = preset_version("general").standard
    assert "Engineering craft" in organiser.get(url("standard_add"), {"copy": preset.pk}).text
    for client in (organiser, superuser):
        assert "Make my own copy" in client.get(url("standard_change", preset.pk)).text
        assert save(client, SMALL, standard=preset).status_code == 403
        assert client.post(url("standard_delete", preset.pk), {"post": "yes"}).status_code == 403


def test_only_a_standard_that_was_never_published_can_be_deleted(organiser):
    save(organiser, SMALL, "_save")
    organiser.post(url("standard_delete", ours().pk), {"post": "yes"})
    assert not Standard.objects.filter(name="Ours")
    save(organiser, SMALL)
    assert organiser.post(url("standard_delete", ours().pk), {"post": "yes"}).status_code == 403


def test_another_organiser_can_reach_nothing_of_a_standard(world, organiser):
    save(organiser, SMALL.replace("Style", "Secret"))
    pk, version = ours().pk, ours().versions.get().pk
    other = world.client(world.other_organiser)
    pages = [
        other.get(url("standard_changelist")),
        other.get(url("standardversion_changelist")),
        other.get(url("standard_add"), {"copy": pk}),
        other.post(url("standard_preview"), {"standard": pk, "source": SMALL}),
        other.get(url("standardversion_change", preset_version("general").pk), {"against": version}),
        *(other.get(url(f"standard_{view}", pk)) for view in ("change", "export", "history")),
        *(other.get(url(f"standardversion_{view}", version)) for view in ("change", "export")),
    ]
    assert not [page.request["PATH_INFO"] for page in pages if re.search("Secret|Ours", page.text)]
    save(other, FAULTY, standard=ours())
    assert "Secret" in ours().source


def test_a_version_shows_how_it_differs_from_the_one_before(organiser):
    save(organiser, SMALL)
    save(organiser, SMALL.replace("Style", "Speed"), standard=ours())
    page = organiser.get(url("standardversion_change", ours().versions.get(number=2).pk)).text
    assert re.findall(r'class="(added|removed)">. +(.*?)<', page) == [
        ("removed", "Style (6)"),
        ("added", "Speed (6)"),
    ]


def test_an_export_carries_its_tag_and_loads_as_the_same_rubric(organiser, tmp_path):
    save(organiser, SMALL, tags="cup")
    version = ours().versions.get()
    for address in (url("standard_export", ours().pk), url("standardversion_export", version.pk)):
        (tmp_path / "a.md").write_bytes(organiser.get(address).content)
        assert load_rubric(str(tmp_path / "a.md")) == version.rubric


def test_an_uploaded_table_replaces_even_a_faulty_text(organiser):
    upload = SimpleUploadedFile("a.csv", "评审维度,评分项,分值\r\n代码质量,单元测试,4\r\n".encode("gbk"))
    [dimension] = read_draft(use_tool(organiser, "open", FAULTY, file=upload)).outline.dimensions
    assert (dimension.name, dimension.max) == ("代码质量", 4)


def test_the_dialogs_add_a_fact_a_rule_on_it_a_filter_and_journeys(organiser):
    source = use_tool(organiser, "fact", name="slides", kind="exists", patterns="*.pdf\r\n*.key")
    source = use_tool(
        organiser,
        "rule",
        source,
        id="no-slides",
        target="0.1",
        at_most="0",
        **NO_TESTS | {"when_fact": "slides"},
    )
    source = use_tool(organiser, "filter", source, key="Code", patterns="src/")
    cases = SimpleUploadedFile("cases.json", json.dumps([{"id": "a", "expect": ["no"]}]).encode())
    save(organiser, use_tool(organiser, "journeys", source, file=cases))
    rubric = ours().versions.get().rubric
    [rule] = rubric.dimensions[0].criteria[1].rules
    assert (str(rule.when[0]), rule.at_most) == ("slides == false", 0)
    assert rubric.declared_facts[0].files == ("*.pdf", "*.key")
    assert (rubric.dimensions[0].filter.patterns, rubric.journeys[0].expect) == (("src/",), ("no",))


@pytest.mark.parametrize(
    ("source", "fields", "words"),
    [
        (SMALL, {"at_most": "30"}, "add a percent sign"),
        (SMALL, {"at_most": "3", "when_value": "many"}, "with a number"),
        (SMALL, {"at_most": "3", "when_value": ""}, "each comparison a value"),
        (SMALL, {}, "or both"),
        (FAULTY, {"at_most": "3"}, "First mend the text"),
    ],
)
def test_a_rule_that_would_not_work_is_not_added(organiser, source, fields, words):
    assert words in use_tool(organiser, "rule", source, id="r", target="0", **NO_TESTS | fields)


def test_a_library_rule_serves_its_owners_standards_alone(world, organiser):
    fields = {"id": "no-tests", "dimension": "code", "at_most": "50%", **NO_TESTS}
    organiser.post(url("libraryitem_add") + "?kind=rules", fields)
    assert "already have" in organiser.post(url("libraryitem_add") + "?kind=rules", fields).text
    for client, applies in ((organiser, True), (world.client(world.other_organiser), False)):
        page = client.post(url("standard_preview"), {"source": SMALL}).text
        assert ("at most 5 when tests.files &lt; 1" in page) == applies


def test_every_kind_of_built_in_item_can_be_read_and_copied(organiser):
    for kind in LibraryItem.Kind:
        item = LibraryItem.objects.filter(kind=kind).first()
        assert "item-content" in organiser.get(url("libraryitem_change", item.pk)).text
        form = organiser.get(url("libraryitem_add"), {"copy": item.pk}).context["adminform"].form
        assert {name: form[name].initial for name in item.body} == item.body


def test_only_a_superuser_edits_a_built_in_item_and_the_presets_follow(organiser, superuser):
    item = built_in("guidelines", "Working product")
    address, fields = url("libraryitem_change", item.pk), item.body | {"text": "Out of ${dim.maxScore}."}
    assert organiser.post(address, fields).status_code == 403
    assert "no variable" in superuser.post(address, fields | {"text": "${x}"}).text
    assert "keeps its name" in superuser.post(address, fields | {"key": "Other"}).text
    superuser.post(address, fields)
    version = preset_version("general")
    assert (version.number, version.rubric.dimensions[1].guideline.text) == (2, "Out of 30.")


def test_an_edit_that_would_break_a_preset_is_refused(superuser):
    item = built_in("rules", "licence-present")
    page = superuser.post(url("libraryitem_change", item.pk), item.body | NO_TESTS | {"at_least": "50"}).text
    assert "worth only 3 points" in page
    assert built_in("rules", "licence-present").body == item.body
