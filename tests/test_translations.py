import gettext
import re
from functools import cache

import pytest
from django.template import Context, Template
from django.utils import translation

from translations import COMPILED, in_python, in_template, untranslated, updated_catalogue
from values.messages import LOCALE_FOLDER, say

catalogue = cache(updated_catalogue)


def messages():
    return [message for message in catalogue() if message.id]


def last_form(text):
    return text if isinstance(text, str) else text[-1]


def placeholders(text):
    return set(re.findall(r"%\(\w+\)\w|%[%sd]?|\$\{[\w.]+\}|PROOFMARK_[A-Z0-9_]+", last_form(text)))


def looked_up(message, translator):
    if message.pluralizable and message.context:
        return translator.npgettext(message.context, *message.id, 2)
    if message.pluralizable:
        return translator.ngettext(*message.id, 2)
    if message.context:
        return translator.pgettext(message.context, message.id)
    return translator.gettext(message.id)


def misread_by(translator):
    return [each.id for each in messages() if looked_up(each, translator) != last_form(each.string)]


def test_every_message_is_translated():
    assert [message.id for message in untranslated(catalogue())] == [], "Run `python translations.py`."


def test_a_translation_keeps_the_placeholders_and_option_names_of_its_message():
    assert [each.id for each in messages() if placeholders(each.id) != placeholders(each.string)] == []


def test_the_command_line_reads_every_translation_from_the_compiled_catalogue():
    translator = gettext.translation("django", LOCALE_FOLDER, languages=["zh_CN.UTF-8"])
    assert misread_by(translator) == [], f"Run `python translations.py` to compile {COMPILED.name}."


def test_pages_read_every_translation_in_preference_to_those_of_libraries():
    with translation.override("zh-hans"):
        assert misread_by(translation) == []


def test_messages_are_found_inside_other_calls_and_f_strings():
    source = """
say("Outer %(a)s %(b)s", a=str(say("First")), b=say("Second"))
f"{say('Inside')}"
translation.ngettext_lazy("One", "Many", count)
pgettext("verb", "Open")
"""
    assert [(message.context, message.id) for message in in_python(source)] == [
        (None, "Outer %(a)s %(b)s"),
        (None, "First"),
        (None, "Second"),
        (None, "Inside"),
        (None, ("One", "Many")),
        ("verb", "Open"),
    ]


def test_a_message_that_is_not_a_literal_is_refused():
    with pytest.raises(ValueError, match="Only a literal"):
        list(in_python('say(f"Hello {name}")'))


def test_a_templates_messages_are_found_as_they_are_looked_up():
    source = """{% load i18n %}
      <p title="It's">{% translate "The team's grounds" %}</p>
        {% blocktranslate trimmed count count=2 %}
          {{ count }} entry
        {% plural %}
          {{ count }} entries
        {% endblocktranslate %}
    {{ missing|default:_("none") }}"""
    assert [message.id for message in in_template(source)] == [
        "The team's grounds",
        ("%(count)s entry", "%(count)s entries"),
        "none",
    ]
    with translation.override("zh-hans"):
        page = Template(source).render(Context())
    assert page.split() == ["<p", 'title="It\'s">队伍的申诉理由</p>', "2", "个作品", "无"]


def test_a_stored_message_is_read_in_each_readers_language():
    message = say("Total: %(score)s of %(max)s", score="3–20", max=20)
    stored = type(message).model_validate_json(message.model_dump_json())
    with translation.override("zh-hans"):
        assert str(stored) == "总分：3–20 / 20"
    assert str(stored) == "Total: 3–20 of 20"
